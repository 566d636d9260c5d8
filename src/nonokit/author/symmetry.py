"""A picture's symmetry, which its repair should keep."""

from collections.abc import Sequence

from nonokit.grid import BLANK, Grid

MirrorImages = dict[int, tuple[int, ...]]
"""For a cell, all those that must have its colour, itself too, in order."""

# Any two dots are the same after a half turn, so a very small picture has that symmetry by chance.
_FEWEST_TURNED = 4
# Each symmetry is given by whether it reverses the rows, and whether it reverses the columns.
_TOP_TO_BOTTOM, _LEFT_TO_RIGHT, _HALF_TURN = (True, False), (False, True), (True, True)


def mirror_images(cells: Sequence[int], width: int) -> MirrorImages:
    """The images of the cells under each symmetry that the picture has about its own middle.

    It is empty if there is none, and leaves out a cell that has an image beyond the grid.
    """
    height = len(cells) // width
    inked = {divmod(cell, width): color for cell, color in enumerate(cells) if color}
    if not inked:
        return {}
    row_sum, column_sum = (min(places) + max(places) for places in zip(*inked, strict=True))

    def image(r: int, c: int, symmetry: tuple[bool, bool]) -> tuple[int, int]:
        return row_sum - r if symmetry[0] else r, column_sum - c if symmetry[1] else c

    symmetries = [
        symmetry
        for symmetry in (_TOP_TO_BOTTOM, _LEFT_TO_RIGHT, _HALF_TURN)
        if all(inked.get(image(*place, symmetry)) == color for place, color in inked.items())
    ]
    if not symmetries or (symmetries == [_HALF_TURN] and len(inked) < _FEWEST_TURNED):
        return {}
    found = {}
    for cell in range(len(cells)):
        place = divmod(cell, width)
        places = {place, *(image(*place, symmetry) for symmetry in symmetries)}
        if all(0 <= r < height and 0 <= c < width for r, c in places):
            found[cell] = tuple(sorted(r * width + c for r, c in places))
    return found


def keeps_symmetry(before: Grid, after: Grid) -> bool:
    """Whether the second picture has every symmetry of the first, about the same middle."""
    old, new = "".join(before), "".join(after)
    images = mirror_images([0 if sign == BLANK else ord(sign) for sign in old], before.width)
    return not images or all(
        cell in images and all(new[other] == sign for other in images[cell])
        for cell, sign in enumerate(new)
        if sign != old[cell]
    )
