"""Half cells, which are glued to the ends of a block as its caps.

A block is an optional opening cap, any number of full cells, and an optional closing cap. Its
*shape* is `#` with those caps round it, such as `◢#◣`, even if it has no full cell.
"""

import re
from collections.abc import Iterator

from nonokit.grid import FILLED

CAPS = "◢◣◤◥"
"""In the order of their colours in the core."""
FULL = "■"
"""Sentences name a full cell by its shape, as they do the half cells."""
OPENING = {"row": "◢◥", "column": "◢◣"}
CLOSING = {"row": "◣◤", "column": "◥◤"}

_SPELLING = f"([{CAPS}]?)([0-9]{{0,9}})([{CAPS}]?)"
_BLOCKS = {
    axis: f"(?=[{CAPS}{FILLED}])([{OPENING[axis]}]?){FILLED}*([{CLOSING[axis]}]?)"
    for axis in OPENING
}


def shape_of(caps: str, axis: str) -> str:
    """The shape of a block that has these caps, in any order."""
    opening = "".join([cap for cap in caps if cap in OPENING[axis]])
    closing = "".join([cap for cap in caps if cap in CLOSING[axis]])
    return opening + FILLED + closing


def is_shape(text: str, axis: str) -> bool:
    return text.count(FILLED) == 1 and bool(re.fullmatch(_BLOCKS[axis], text))


def capped_runs(cells: str, axis: str) -> Iterator[tuple[int, str]]:
    """The length and the shape of each block in a complete line. Each is as long as it can be."""
    for run in re.finditer(_BLOCKS[axis], cells):
        yield len(run[0]), run[1] + FILLED + run[2]


def count_full_cells(length: int, shape: str) -> int:
    """How many of a block's cells are not its caps."""
    return length - (len(shape) - 1)


def spelled(length: int, shape: str) -> str:
    """A block as people read it, such as `◢2◣`. The number counts only its full cells."""
    full_cells = count_full_cells(length, shape)
    return shape.replace(FILLED, str(full_cells) if full_cells else "")


def read_spelled(text: str, axis: str) -> tuple[int, str] | None:
    """The reverse of `spelled`. None unless the text is a block with its caps at the right ends."""
    if not (parts := re.fullmatch(_SPELLING, text)):
        return None
    before, number, after = parts.groups()
    is_lone_cap = not number and not after
    shape = shape_of(before, axis) if is_lone_cap else before + FILLED + after
    if shape == FILLED or not is_shape(shape, axis):
        return None
    return int(number or 0) + len(shape) - 1, shape
