"""Phrases for what would be so in one line, under a supposition."""

from collections.abc import Sequence

from nonokit.bitsets import positions, union
from nonokit.clues import Line
from nonokit.logic.line.state import CellsByColor, LineState
from nonokit.logic.wording import (
    DIRECTIONS,
    EDGES,
    a_block,
    has_palette,
    listed,
    ordinal,
    the_cells,
)


def way(line: Line, side: int) -> str:
    """Returns the direction of a line's start, or of its end if `side` is 1."""
    return DIRECTIONS[line.axis][side]


def block_noun(color: int, names: Sequence[str]) -> str:
    """Returns "block" or, in a colour puzzle, a phrase such as "red block"."""
    return f"{names[color]} block" if has_palette(names) else "block"


def block_at_end(line: Line, state: LineState, block: int, side: int) -> str:
    """Names the block that is met next from one side of a line, as in "first block"."""
    if len(state.blocks) == 1:
        return "only block"
    if block == (0, len(state.blocks) - 1)[side]:
        return ("first block", "last block")[side]
    count = block if side == 0 else len(state.blocks) - 1 - block
    return f"{ordinal(count)} block from the {EDGES[line.axis][side]}"


def size_of(state: LineState, block: int, names: Sequence[str]) -> str:
    """Returns a phrase such as "a 3"."""
    return a_block(*state.blocks[block][:2], names)


def options_at(options: CellsByColor, cell: int, names: Sequence[str]) -> str:
    """Returns a phrase such as "blank or red"."""
    return listed([name for name, has in zip(names, options, strict=True) if has >> cell & 1], "or")


def outcome(line: Line, state: LineState, lost: CellsByColor, names: Sequence[str]) -> str:
    """Returns a phrase such as "the cell in row 2 would be blank"."""
    after, fates = state.without(lost), dict[str, int]()
    gone = tuple(map(int.__and__, lost, state.possible))
    for cell in positions(union(gone)):
        if after.open >> cell & 1:
            fate = f"could not be {options_at(gone, cell, names)}"
        else:
            fate = f"would be {options_at(after.possible, cell, names)}"
        fates[fate] = fates.get(fate, 0) | 1 << cell
    return ", and ".join(f"{the_cells(at, line)} {fate}" for fate, at in fates.items())
