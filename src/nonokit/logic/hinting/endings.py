"""The moves on one line with which a hint can end, and the choice among the hints that they give.

The plainest move comes first, however little it marks. It gives way only if its hint is long: to a
part of itself, or else to another move that asks no more of the player.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from math import ceil

from nonokit.bitsets import union
from nonokit.errors import LimitError
from nonokit.grid import BLANK, FILLED
from nonokit.logic.hinting.hints import Hint
from nonokit.logic.levels import LINE_LEVELS, Level
from nonokit.logic.line.cell_sets import between, stretches
from nonokit.logic.line.state import CellsByColor, LineState
from nonokit.logic.line.views import Depth
from nonokit.logic.working_board import RankedMove, WorkingBoard

_MOST_WORDS = 70
_MOST_REASONS = 2
_MOST_TRIES = 24


def first_short_hint(hints: Iterator[Hint]) -> Hint | None:
    """Returns the first hint with few words and few reasons, or else the one that comes nearest."""
    best = next(hints, None)
    # In black and white a step stands by itself, and reads best when it is whole.
    if best is None or best.puzzle.symbols == BLANK + FILLED:
        return best
    # A long hint is better than none, so running out of time only ends the search.
    with suppress(LimitError):
        others = islice(hints, _MOST_TRIES)
        while any(_excess(best)) and (other := next(others, None)):
            best = min(best, other, key=_excess)
    return best


def _excess(hint: Hint) -> tuple[int, int]:
    # Three scenes are no reasons: where to look, the step itself and its conclusion.
    reasons = len(hint.scenes) - 3
    # A hint that is too long anyway does not give up cells to save only a word or two.
    tens = ceil((len(hint.text.split()) - _MOST_WORDS) / 10)
    return max(tens, 0), max(reasons - _MOST_REASONS, 0)


def marked_by(state: LineState, lost: CellsByColor, painting: bool = False) -> int:
    """Returns the cells that a loss decides. With `painting`, crosses do not count."""
    after = state.without(lost)
    return (after.filled if painting else after.all) & ~after.open & state.open


def only(lost: CellsByColor, which: int) -> CellsByColor:
    return tuple([gone & which for gone in lost])


def marking_moves(
    board: WorkingBoard, line: int, highest: Level, wanted: CellsByColor, painting: bool
) -> Iterator[RankedMove]:
    """Yields the moves that mark a wanted cell all by themselves, starting with the plainest."""
    state = board.states[line]
    for level in LINE_LEVELS[: highest.rank + 1]:
        if not marked_by(state, state.lost_at(level), painting):
            continue
        for ranked in board.ranked_moves(line, level, wanted):
            # Going through every arrangement is no reason for what a lower level decides.
            if ranked.depth is Depth.EVERYTHING and level is not Level.EXPERT:
                break
            if marked_by(state, ranked.lost, painting):
                yield ranked


def parts_of(marked: int, after: LineState) -> Iterable[int]:
    """Returns ever smaller parts of the cells that a move marks, starting with all of them."""
    by_color = sorted(filter(None, only(after.possible, marked)), key=int.bit_count, reverse=True)
    half_the_colors = union(by_color[: (len(by_color) + 1) // 2])
    longest = max((between(*stretch) for stretch in stretches(by_color[0])), key=int.bit_count)
    first, last = marked & -marked, 1 << marked.bit_length() - 1
    return dict.fromkeys([marked, half_the_colors, by_color[0], longest, first, last])
