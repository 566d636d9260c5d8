"""The techniques for clues with blots or caps, and the choice of techniques for any clue.

A line with blots keeps all the usual ones. Most of those take a block to have one colour, so a line
with caps has its own glue and punctuating.
"""

from collections.abc import Iterable, Iterator, Sequence

from nonokit.bitsets import positions
from nonokit.logic.levels import Level
from nonokit.logic.line.cell_sets import between
from nonokit.logic.line.easy import all_done, finished_color, finished_line, simple_boxes
from nonokit.logic.line.line_facts import Rule
from nonokit.logic.line.moves import Move, Moves, combined
from nonokit.logic.line.pieces import PieceLine
from nonokit.logic.line.state import CellsByColor, LineState
from nonokit.logic.line.support import all_places
from nonokit.logic.line.techniques import (
    BEYOND_EASY,
    EASY,
    SPACES,
    Technique,
    at_depth,
    every_arrangement,
    only_plain,
)
from nonokit.logic.line.views import END, START, Depth, KnownRun, LineView


def glue_to_caps(view: LineView) -> Moves:
    """A run fixes the cells on which all the ways to lay a block over it agree."""
    for run in _unsettled_runs(view):
        lost = _agreed(_laid(view.line, j, start) for j, start in _ways_over(view, run))
        if any(lost):
            yield Move(lost, Rule.GLUE, runs=(run,), support=all_places(view))


def beside_caps(view: LineView) -> Moves:
    """A cell next to a block is blank, unless the neighbouring block may touch it there."""
    line = view.line
    for run in _unsettled_runs(view):
        ways = _ways_over(view, run)
        lost = _agreed(combined(_laid(line, *way), _closed(line, *way)) for way in ways)
        is_placed = len({(start, line.kind(j)) for j, start in ways}) == 1
        # Glue comes first, and paints a block that has only one place.
        if any(lost) and not any(_agreed(_laid(line, *way) for way in ways)):
            rule = Rule.FULL_LENGTH if is_placed else Rule.GLUE
            yield Move(lost, rule, runs=(run,), support=all_places(view))


def _unsettled_runs(view: LineView) -> Iterator[KnownRun]:
    """Passes over the runs of blocks that are painted and closed, which soon are most of them."""
    for run in view.runs:
        reaches = (view.reach_from(j, *run[:3]) for j in run.owners)
        if any(between(low - 1, high + 1) & view.line.open for low, high in reaches):
            yield run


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


def overlap_of_pieces(view: LineView) -> Moves:
    """Each piece of a capped block covers the cells that it covers in both extreme places."""
    for j in view.left:
        if any(lost := view.line.paint_overlaps(j, *view.extremes[j])):
            yield Move(lost, Rule.OVERLAP, (j,), pushed=((j, START), (j, END)))


def overlap_of_blot(view: LineView) -> Moves:
    """A blot covers the cells from its latest start to its earliest end."""
    line = view.line
    assert isinstance(line, PieceLine)
    for j in filter(line.is_blot, view.left):
        if any(lost := line.paint(view.blocks[j].color, line.surely_covered(j))):
            yield Move(lost, Rule.OVERLAP, (j,), support=all_places(view))


_BLOTS_BEYOND_EASY: Sequence[Technique] = (
    Technique("finished line", all_done),
    *(technique for technique in BEYOND_EASY if technique.depth is not Depth.EVERYTHING),
    Technique("joining", overlap_of_blot, Depth.FILLED),
    *(technique for technique in BEYOND_EASY if technique.depth is Depth.EVERYTHING),
)

_AROUND_CAPS = (("glue", glue_to_caps), ("punctuating", beside_caps))
_CAPS_PAST_CROSSES = at_depth(Depth.CROSSES, *_AROUND_CAPS, ("forcing", overlap_of_pieces), *SPACES)
_CAPS_EASY: Sequence[Technique] = (
    # Counting mostly just rules shapes out, which is dull when the blocks can be painted at once.
    only_plain(Technique("simple boxes", simple_boxes)),
    Technique("finished line", finished_line),
    Technique("finished line", finished_color),
    only_plain(Technique("glue", glue_to_caps)),
    only_plain(Technique("forcing", overlap_of_pieces)),
    Technique("simple boxes", simple_boxes),
)
_CAPS_BEYOND_EASY: Sequence[Technique] = (
    *map(only_plain, _CAPS_PAST_CROSSES),
    *_CAPS_PAST_CROSSES,
    *at_depth(Depth.FILLED, *_AROUND_CAPS, ("simple boxes", overlap_of_pieces), *SPACES),
    *at_depth(Depth.EVERYTHING, *_AROUND_CAPS),
    Technique("every arrangement", every_arrangement, Depth.EVERYTHING),
)


def techniques_for(line: LineState, level: Level) -> Sequence[Technique]:
    """Returns the techniques that hold for a line's clue, starting with the plainest."""
    if line.is_capped:
        return _CAPS_EASY if level is Level.EASY else _CAPS_BEYOND_EASY
    if level is Level.EASY:
        return EASY
    return _BLOTS_BEYOND_EASY if line.blots else BEYOND_EASY
