"""How much a picture suffers when one of its cells changes."""

from collections.abc import Sequence

from nonokit.author.draft import Draft

# Any change costs 1. Each harm is less than that, so that one change always beats two.
_EDGE = 0.25  # Moving an edge by a cell does at most this much.
_JOIN, _SPECK, _LOSS = 0.45, 0.7, 0.95

# Clockwise from the top, so the sides have even places and the corners odd ones.
_AROUND = (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)


def harm(picture: Draft, cell: int, color: int) -> float:
    """From 0 to 1. Moving an edge is mild; a speck, a cut line or a lost detail is not."""
    old, around = picture.cells[cell], _around(picture.cells, picture.width, cell)
    sides = around[::2]
    if _is_vital(old, around):
        return _LOSS
    if old and around.count(old) == 1:
        return _SPECK  # the tip of a thin line
    if color not in sides:
        return _SPECK
    if color and _strokes(around, color) > 1:
        return _JOIN
    return _EDGE * (1 - (around.count(color) + sides.count(color)) / 12)


def moves_edge(picture: Draft, cell: int, color: int) -> bool:
    """Whether a change is of the mildest kind."""
    return harm(picture, cell, color) <= _EDGE


def is_vital(picture: Draft, cell: int) -> bool:
    """Whether it is a detail by itself, or holds a line together."""
    return _is_vital(picture.cells[cell], _around(picture.cells, picture.width, cell))


def is_link(cells: Sequence[int], width: int, cell: int) -> bool:
    """Whether separate strokes, of whatever colours, meet at a cell."""
    return _strokes([min(color, 1) for color in _around(cells, width, cell)], 1) > 1


def _is_vital(color: int, around: list[int]) -> bool:
    return (color not in around or _strokes(around, color) > 1) if color else all(around[::2])


def _around(cells: Sequence[int], width: int, cell: int) -> list[int]:
    height = len(cells) // width
    r, c = divmod(cell, width)
    return [
        cells[(r + down) * width + c + across]
        if 0 <= r + down < height and 0 <= c + across < width
        else 0
        for down, across in _AROUND
    ]


def _strokes(around: list[int], color: int) -> int:
    """How many separate strokes of a colour meet a cell. Strokes connect across corners."""
    return sum(
        around[side] != color and color in (around[side + 1], around[(side + 2) % 8])
        for side in range(0, 8, 2)
    )
