"""Recognising pixel art that has been enlarged."""

import math

from PIL import Image, ImageChops, ImageStat

_MOST_CELLS = 100
_SHARP = 64  # a step in brightness that compression noise does not reach


def contrast(one: Image.Image, other: Image.Image) -> Image.Image:
    """How much two RGB pictures differ at each pixel, in the channel where they differ most."""
    red, green, blue = ImageChops.difference(one, other).split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue)


def is_enlarged_from(image: Image.Image, size: tuple[int, int]) -> bool:
    """Whether the picture is this many square cells, each of one colour."""
    square = abs(image.width * size[1] - image.height * size[0]) <= max(size)
    if not square or image.width < 2 * size[0] or _flaw(image, size):
        return False
    across, down = _edges(image, _SHARP)
    return _on_lattice(across, image.width / size[0]) and _on_lattice(down, image.height / size[1])


def cells_in(image: Image.Image) -> tuple[int, int] | None:
    """How many cells across and down a picture with no margins was enlarged from, if it was."""
    width, height = image.size
    across, down = _edges(image, 0)
    if (pitch := math.gcd(width, height, *across, *down)) > 1:
        size = width // pitch, height // pitch
        return size if 2 < max(size) <= _MOST_CELLS else None
    # Enlarging by a fraction moves each edge by up to a pixel, and JPEG adds faint ones.
    across, down = _edges(image, _SHARP)
    longer = max(width, height)
    for count in range(3, min(_MOST_CELLS, longer // 3) + 1):
        columns, rows = (max(1, round(side * count / longer)) for side in image.size)
        if (
            abs(width * rows - height * columns) <= columns + rows
            and 2 * (len(across) + len(down)) >= columns + rows
            and _on_lattice(across, width / columns)
            and _on_lattice(down, height / rows)
            and _flaw(image, (columns, rows)) < 0.02
        ):
            return columns, rows
    return None


def _edges(image: Image.Image, least: int) -> tuple[list[int], list[int]]:
    """Each x, and each y, at which some pixel differs from the one before by more than `least`."""
    found = []
    for axis, shift in enumerate([(1, 0), (0, 1)]):
        steps = contrast(image, ImageChops.offset(image, *shift))
        marks = steps.point([255 * (step > least) for step in range(256)]).getprojection()[axis]
        found.append([place for place, marked in enumerate(marks) if marked and place])
    return found[0], found[1]


def _on_lattice(edges: list[int], pitch: float) -> bool:
    return all(
        abs(math.remainder(edge, pitch)) < max(1.01, min(pitch / 5, 3)) for edge in edges
    ) and (pitch > 6 or len({round(edge / pitch) for edge in edges}) == len(edges))


def _flaw(image: Image.Image, size: tuple[int, int]) -> float:
    """The share of the cells' insides that differs from their centres."""
    # Four samples in each cell, clear of its edges, where a pixel may belong to either side.
    nearest = Image.Resampling.NEAREST
    samples = image.resize((2 * size[0], 2 * size[1]), nearest)
    centres = image.resize(size, nearest).resize(samples.size, nearest)
    unlike = contrast(samples, centres).point([step > _SHARP // 2 for step in range(256)])
    return ImageStat.Stat(unlike).mean[0]
