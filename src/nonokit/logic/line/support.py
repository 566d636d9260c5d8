"""Which of a line's marks each kind of fact leans on.

A fact still holds if every mark outside its support is rubbed out. A support is found without any
search, so it is always enough but is not always the smallest.
"""

from collections.abc import Iterable
from typing import NamedTuple

from nonokit.bitsets import union
from nonokit.logic.line.cell_sets import between, lowest, starts
from nonokit.logic.line.line_facts import Ownership
from nonokit.logic.line.state import LineState
from nonokit.logic.line.views import END, START, Depth, KnownRun, LineView


class Support(NamedTuple):
    filled: int = 0
    """These cells matter because they cannot be blank."""
    walls: int = 0
    """These cells matter because they stop a block."""
    ends: int = 0
    """Bit `START` or `END` is set if that end of the line matters."""

    def __or__(self, other: "Support") -> "Support":
        return Support(self.filled | other.filled, self.walls | other.walls, self.ends | other.ends)


NOTHING = Support()
BOTH_ENDS = 1 << START | 1 << END


def wall_at(line: LineState, position: int) -> Support:
    """Returns one wall, which is an end of the line if the position lies just outside it."""
    if position < 0:
        return Support(ends=1 << START)
    if position == line.size:
        return Support(ends=1 << END)
    return Support(walls=1 << position)


def decided_beyond(line: LineState, cell: int, side: int) -> Support:
    """Returns the cells from this one out to one end, which must all be decided."""
    cells = between(0, cell + 1) if side == START else between(cell, line.size)
    return Support(cells & line.filled, cells & ~line.filled, 1 << side)


def being_done(view: LineView, blocks: Iterable[int]) -> Support:
    """Returns the marks which show that these blocks are done."""
    support, first_open = NOTHING, lowest(view.line.open)
    for j in blocks:
        start, end = view.done_span(j)
        if start < first_open:
            support |= decided_beyond(view.line, end, START)
        else:
            support |= decided_beyond(view.line, start - 1, END)
    return support


def done_blocks(view: LineView, color: int, shortest: int) -> Support:
    """Returns the marks that set aside the done blocks of a colour, of at least some length."""
    has_color = view.line.has_color
    rivals = [j for j in view.done if has_color(j, color) and view.longest(j, color) >= shortest]
    return being_done(view, rivals)


def all_places(view: LineView) -> Support:
    """Returns everything that the view heeds in placing the blocks."""
    line = view.line
    walls = union([line.all & ~line.possible[color] for color in view.colors if line.total(color)])
    if view.depth is Depth.CROSSES:
        return Support(0, walls, BOTH_ENDS) | being_done(view, view.done)
    return Support(line.filled, walls & ~line.filled, BOTH_ENDS)


def extreme(view: LineView, j: int, side: int) -> Support:
    """Returns what stops a block when it is pushed to one side."""
    pushed, line = view.past_crosses, view.line
    if view.extremes[j][side] != pushed[j][side] or not line.is_plain:
        return all_places(view)
    # Only the walls that the blocks had to jump over matter.
    walls, free = 0, 0 if side == START else line.size
    for i in _from_the_end(view, j, side):
        length, color, _ = view.blocks[i]
        start = pushed[i][side]
        jumped = between(free, start) if side == START else between(start + length, free)
        walls |= jumped & ~line.possible[color]
        free = start + length if side == START else start
    return Support(0, walls, 1 << side)


def holding_cell(view: LineView, j: int, side: int) -> int | None:
    """Returns the filled cell that keeps a block from one side, where the walls alone do not."""
    # A blot can stretch over filled cells, and a capped block may lie on them with any piece.
    if view.line.is_capped or view.line.is_blot(j):
        return None
    if view.extremes[j][side] != view.past_crosses[j][side]:
        for i in reversed(_from_the_end(view, j, side)):
            if i not in view.done and (cell := _pulling_cell(view, i, side)) is not None:
                return cell
    return None


def _from_the_end(view: LineView, j: int, side: int) -> range:
    """Returns the blocks from one end of the line up to and including this one."""
    return range(j + 1) if side == START else range(len(view.blocks) - 1, j - 1, -1)


def _pulling_cell(view: LineView, j: int, side: int) -> int | None:
    """Returns the filled cell that keeps a block from following its neighbour to one side."""
    neighbor = j - 1 if side == START else j + 1
    pins = {neighbor: view.extremes[neighbor][side]} if 0 <= neighbor < len(view.blocks) else {}
    start = view.extremes[j][side]
    filled = view.line.filled & between(start, start + view.blocks[j].length)
    if not filled or view.line.past_crosses(pins)[j][side] == start:
        return None
    return filled.bit_length() - 1 if side == START else lowest(filled)


class Owners(NamedTuple):
    """A run can belong only to these blocks, for a reason that leans on this support."""

    blocks: tuple[int, ...]
    because: Ownership
    support: Support


def owners_of(view: LineView, run: KnownRun) -> Owners:
    """Finds the plainest reason why a run belongs to one of its owners."""
    rivals = view.left_of_color(run.color)
    support = Support(run.cells) | done_blocks(view, run.color, run.length)
    # No technique needs to know which of several equal blocks it is.
    all_alike = len(run.owners) > 1 and view.are_alike(rivals)
    if len(run.owners) == len(rivals) or all_alike:
        return Owners(tuple(rivals), "rest", support)
    if list(run.owners) == [j for j in rivals if view.longest(j, run.color) >= run.length]:
        return Owners(run.owners, "length", support)
    for side in START, END:
        if run.owners == (view.outermost(side),) and not _fits_beyond(view, run, side):
            beyond = between(0, run.start) if side == START else between(run.end, view.line.size)
            support |= Support(0, beyond & ~view.line.possible[run.color], 1 << side)
            if view.line.is_capped:
                support |= all_places(view)
            support |= being_done(view, done_on(view, side))
            return Owners(run.owners, "first" if side == START else "last", support)
    return Owners(run.owners, "fit", support | all_places(view))


def done_on(view: LineView, side: int) -> range:
    """Returns the blocks that are done at one end. Some block must be left to place."""
    return range(view.left[0]) if side == START else range(view.left[-1] + 1, len(view.blocks))


def _fits_beyond(view: LineView, run: KnownRun, side: int) -> bool:
    """Tells whether the outermost block has room between a run and one end, clear of the run."""
    j = view.outermost(side)
    # A cap lets two blocks touch.
    length, gap = view.blocks[j].length, 0 if view.line.is_capped else 1
    places = free_places(view, j)
    if side == START:
        return bool(places & between(0, run.start - length - gap + 1))
    return bool(places >> run.end + gap)


def free_places(view: LineView, j: int) -> int:
    """Returns the places that a block would have if only the blocks that are done were there."""
    line = view.line
    return line.clear_places()[j] & starts(line.all & ~view.done_cells, view.blocks[j].length)
