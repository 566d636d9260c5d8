"""What a technique finds on a line, and the facts of a step that is made from it."""

from collections.abc import Iterator
from typing import NamedTuple

from nonokit.bitsets import positions, union
from nonokit.logic.line.arrangements import count_arrangements
from nonokit.logic.line.cell_sets import lowest
from nonokit.logic.line.line_facts import Extent, LineFacts, Rule, Run, Side
from nonokit.logic.line.state import CellsByColor, Extremes
from nonokit.logic.line.support import NOTHING, Support, extreme, holding_cell, owners_of
from nonokit.logic.line.views import END, START, Depth, KnownRun, LineView

_SIDES: tuple[Side, Side] = "start", "end"
# These rules deal with each of their colours separately, so one colour is a whole move by itself.
_COLOR_BY_COLOR = Rule.NO_BLOCKS, Rule.COLOR_REACH
_COUNTING = Rule.NO_BLOCKS, Rule.ALL_FILLED, Rule.NO_CELL_TO_SPARE, Rule.SLACK


class Move(NamedTuple):
    """Most moves are never made, so a move only names what `facts_of` then spells out."""

    lost: CellsByColor
    """The cells lose these options."""
    rule: Rule
    blocks: tuple[int, ...] = ()
    """The move is about these blocks, and about the owners of its runs."""
    runs: tuple[KnownRun, ...] = ()
    """It leans on these runs. A run has no owners if it does not matter whose it is."""
    pushed: tuple[tuple[int, int], ...] = ()
    """It leans on how far these blocks can be pushed. Each is paired with a side."""
    support: Support = NOTHING
    """It leans on these marks, as well as on those behind its runs and its pushed blocks."""
    colors: tuple[int, ...] = ()
    side: int | None = None

    def is_whole(self, lost: CellsByColor) -> bool:
        """Tells whether a step that takes only these options leaves none of the move undone."""
        if self.colors and self.rule in _COLOR_BY_COLOR:
            return all(lost[color] in (0, self.lost[color]) for color in self.colors)
        return lost == self.lost


Moves = Iterator[Move]


def combined(*losses: CellsByColor) -> CellsByColor:
    return tuple(map(union, zip(*losses, strict=True)))


def facts_of(view: LineView, move: Move, lost: CellsByColor, symbols: str) -> LineFacts:
    """States the facts of a step that takes `lost`, which is all or part of a move."""
    support, runs = move.support, []
    for run in move.runs:
        if run.owners:
            owners = owners_of(view, run)
            support |= owners.support
            runs.append(Run(run.start, run.length, symbols[run.color], *owners[:2]))
        else:
            support |= Support(run.cells)
            runs.append(Run(run.start, run.length, symbols[run.color]))
    for j, side in move.pushed:
        support |= extreme(view, j, side)
    colors = move.colors
    if move.rule in _COLOR_BY_COLOR:
        colors = tuple([color for color in colors if lost[color]])
    count = count_arrangements(view.line) if move.rule is Rule.EVERY_ARRANGEMENT else None
    return LineFacts(
        rule=move.rule,
        blocks=_extents(view, move, runs, colors, symbols),
        runs=tuple(runs),
        colors=tuple([symbols[color] for color in colors]),
        side=None if move.side is None else _SIDES[move.side],
        filled=tuple(positions(support.filled)),
        walls=_wall_positions(support, view.line.size),
        done=() if move.rule in _COUNTING else tuple(view.done),
        covers_filled=view.depth is not Depth.CROSSES,
        arrangements=count,
        partial=not move.is_whole(lost),
    )


def _extents(
    view: LineView, move: Move, runs: list[Run], colors: tuple[int, ...], symbols: str
) -> tuple[Extent, ...]:
    if move.rule is Rule.SLACK:
        return tuple([Extent(j, *extremes) for j, extremes in enumerate(view.line.inside_ends())])
    blocks = {*move.blocks, *[j for run in runs for j in run.owners]}
    if move.rule is Rule.COLOR_REACH:
        blocks = {j for j in blocks if any(view.line.has_color(j, color) for color in colors)}
    extents = []
    for j in sorted(blocks):
        before, after = (
            holding_cell(view, j, side) if (j, side) in move.pushed else None
            for side in (START, END)
        )
        extents.append(Extent(j, *_extremes_on_runs(view, j, runs, symbols), (before, after)))
    return tuple(extents)


def _extremes_on_runs(view: LineView, j: int, runs: list[Run], symbols: str) -> Extremes:
    """Returns a block's extreme places, among those that cover the runs which it alone can own."""
    places = view.places[j]
    for run in runs:
        if run.owners == (j,):
            places &= view.places_over(j, run.start, run.end, symbols.index(run.color))
    return Extremes(lowest(places), places.bit_length() - 1)


def _wall_positions(support: Support, size: int) -> tuple[int, ...]:
    walls = list(positions(support.walls))
    if support.ends >> START & 1:
        walls.insert(0, -1)
    if support.ends >> END & 1:
        walls.append(size)
    return tuple(walls)
