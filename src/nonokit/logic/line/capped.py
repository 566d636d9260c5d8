"""Glue and punctuating for blocks with caps, where one known cell can show the rest of a block."""

from collections.abc import Iterable

from nonokit.bitsets import positions
from nonokit.logic.line.line_facts import Rule
from nonokit.logic.line.moves import Move, Moves, combined
from nonokit.logic.line.state import CellsByColor, LineState
from nonokit.logic.line.support import all_places
from nonokit.logic.line.views import KnownRun, LineView


def glue_to_caps(view: LineView) -> Moves:
    """A run fixes the cells on which all the ways to lay a block over it agree."""
    for run in view.runs:
        lost = _agreed(_laid(view.line, j, start) for j, start in _ways_over(view, run))
        if any(lost):
            yield Move(lost, Rule.GLUE, runs=(run,), support=all_places(view))


def beside_caps(view: LineView) -> Moves:
    """A cell next to a block is blank, unless the neighbouring block may touch it there."""
    line = view.line
    for run in view.runs:
        ways = _ways_over(view, run)
        lost = _agreed(combined(_laid(line, *way), _closed(line, *way)) for way in ways)
        is_placed = len({(start, line.kind(j)) for j, start in ways}) == 1
        # Glue comes first, and paints a block that has only one place.
        if any(lost) and not any(_agreed(_laid(line, *way) for way in ways)):
            rule = Rule.FULL_LENGTH if is_placed else Rule.GLUE
            yield Move(lost, rule, runs=(run,), support=all_places(view))


def _ways_over(view: LineView, run: KnownRun) -> list[tuple[int, int]]:
    """Returns each block that can cover a run, with each start from which it does."""
    return [(j, start) for j in run.owners for start in positions(view.places_over(j, *run[:3]))]


def _agreed(losses: Iterable[CellsByColor]) -> CellsByColor:
    first, *others = losses
    for other in others:
        first = tuple(map(int.__and__, first, other))
    return first


def _laid(line: LineState, j: int, start: int) -> CellsByColor:
    return line.paint_overlaps(j, start, start)


def _closed(line: LineState, j: int, start: int) -> CellsByColor:
    """Returns what the two cells next to a block lose, when it lies in one place."""
    lost = [0] * len(line.possible)
    before, after = 1 << start >> 1, 1 << start + line.blocks[j].length
    for side, cell in enumerate((before, after)):
        for color in range(1, len(lost)):
            if color != may_touch(line, j, side):
                lost[color] |= line.possible[color] & cell
    return tuple(lost)


def may_touch(line: LineState, j: int, side: int) -> int | None:
    """Returns the colour with which the neighbouring block on one side may touch this one."""
    earlier = j - 1 + side
    if not 0 <= earlier < len(line.blocks) - 1 or line.blocks[earlier].gap:
        return None
    return line.pieces(j + 1)[0].color if side else line.pieces(j - 1)[-1].color
