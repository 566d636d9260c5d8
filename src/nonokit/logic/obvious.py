"""The crosses that many players never draw, because they see them at a glance."""

from itertools import pairwise

from nonokit.bitsets import union
from nonokit.logic.line.state import between, stretches
from nonokit.logic.line.views import LineView
from nonokit.logic.steps import Mark
from nonokit.logic.working_board import Elimination, WorkingBoard

UNDERSTOOD = (
    "The obvious crosses are taken as made:"
    " in finished lines, around finished blocks, and in gaps too short for any block."
)


def cross_the_obvious(board: WorkingBoard) -> tuple[Mark, ...]:
    """Makes them, on a board with no broken line, and returns them."""
    made: list[Mark] = []
    waiting = {line for line, clue in enumerate(board.clues) if clue is not None}
    while waiting:
        board.limits.check()
        state = board.states[line := waiting.pop()]
        if state.open and (crosses := _obvious(LineView(state)) & state.open & state.possible[0]):
            made += board.marks_after([Elimination(line, state.paint(0, crosses))])
            waiting |= board.touched
    return tuple(sorted(made))


def _obvious(view: LineView) -> int:
    line = view.line
    if line.filled.bit_count() == line.total():
        return line.all
    whole = [run for run in view.runs if set(view.lengths(run.owners)) == {run.length}]
    crosses = 0
    # Beside a block, another colour might lie.
    if len({view.blocks[j].color for j in view.left}) == 1:
        crosses = union(between(run.start - 1, run.end + 1) for run in whole)
    placed = {run.owners[0]: run for run in whole if len(run.owners) == 1}
    for before, after in pairwise([None, *view.left, None]):
        if {before, after} <= {None, *placed}:
            start = 0 if before is None else placed[before].end
            crosses |= between(start, line.size if after is None else placed[after].start)
    shortest = min(view.lengths(view.left), default=0)
    gaps = stretches(union(line.possible[1:]))
    return crosses | union(between(start, end) for start, end in gaps if end - start < shortest)
