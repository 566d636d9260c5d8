"""What a piece of reasoning leans on, so that everything else can be left unsaid."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from nonokit.bitsets import positions, union
from nonokit.logic.levels import Level
from nonokit.logic.line.state import CellsByColor, LineState
from nonokit.logic.working_board import Elimination, WorkingBoard

Test = Callable[[LineState], bool]


class Premise(NamedTuple):
    """A premise must be true of one line, as it stands, for some reasoning to hold."""

    line: int
    holds: Test


def fails(state: LineState) -> bool:
    return not state.fits()


def lacks(state: LineState, lost: CellsByColor) -> bool:
    return not any(map(int.__and__, state.possible, lost))


def decides(wanted: CellsByColor, level: Level = Level.EXPERT) -> Test:
    """Returns a test of whether a level's rules take all the wanted options from a line."""
    return lambda state: lacks(state.without(state.lost_at(level)), wanted)


def no_new_arrangement(board: WorkingBoard, line: int) -> Premise:
    """Returns the premise that a line has no arrangement which it lacks on this board."""
    state = board.states[line]
    return Premise(line, decides(tuple(state.all & ~cells for cells in state.possible)))


def passes_after(
    board: WorkingBoard, eliminations: Sequence[Elimination], line: int, test: Test
) -> Premise:
    """Returns the premise that a line passes a test once these eliminations are made."""
    lost = merged(board, (loss.seen for loss in _cell_losses(board, eliminations, line)))
    return Premise(line, lambda state: test(state.without(lost)))


def merged(board: WorkingBoard, losses: Iterable[CellsByColor]) -> CellsByColor:
    return tuple(map(union, zip((0,) * len(board.symbols), *losses, strict=True)))


class _CellLoss(NamedTuple):
    """One cell lost some options to one elimination, which is given by its index."""

    elimination: int
    position: int
    """This is the cell's position along the elimination's line."""
    seen: CellsByColor
    """This is the loss as the premise's line sees it."""


def _cell_losses(
    board: WorkingBoard, made: Sequence[Elimination], line: int
) -> Iterator[_CellLoss]:
    """Yields what each cell of a line lost, to the line itself or to those that cross it."""
    for index, (source, lost) in enumerate(made):
        if source == line:
            for position in positions(union(lost)):
                yield _CellLoss(index, position, tuple([cells & 1 << position for cells in lost]))
            continue
        for there, position in board.geometry.shared_cells(line, source):
            if any(seen := tuple([(cells >> position & 1) << there for cells in lost])):
                yield _CellLoss(index, position, seen)


def add_needed(
    board: WorkingBoard,
    made: Sequence[Elimination],
    premise: Premise,
    needed: dict[int, CellsByColor],
) -> None:
    """Adds to `needed` the losses without which a premise would fail, by their index in `made`."""
    losses = list(_cell_losses(board, made, premise.line))
    # Eliminations that are needed anyway cost nothing more, so the others are dropped first.
    losses.sort(key=lambda loss: (loss.elimination in needed, -loss.elimination))
    state = board.states[premise.line]
    losses = _fewest(board, state, losses, premise.holds)
    if len(board.symbols) > 2:
        losses = _fewest(board, state, [*_by_color(losses)], premise.holds)
    for index, position, seen in losses:
        lost = tuple([1 << position if cells else 0 for cells in seen])
        needed[index] = merged(board, [lost, needed.get(index, lost)])


def _by_color(losses: list[_CellLoss]) -> Iterator[_CellLoss]:
    for loss in losses:
        for color, cells in enumerate(loss.seen):
            if cells:
                seen = (0,) * color + (cells,) + (0,) * (len(loss.seen) - color - 1)
                yield loss._replace(seen=seen)


def _fewest(
    board: WorkingBoard, state: LineState, losses: list[_CellLoss], holds: Test
) -> list[_CellLoss]:
    """Drops every loss that the test can do without. Most are not needed, so they go by halves."""
    board.limits.check()
    if not losses or holds(state):
        return []
    if len(losses) == 1:
        return losses

    def given(some: list[_CellLoss]) -> LineState:
        return state.without(merged(board, [loss.seen for loss in some]))

    sooner, later = losses[: len(losses) // 2], losses[len(losses) // 2 :]
    sooner = _fewest(board, given(later), sooner, holds)
    return sooner + _fewest(board, given(sooner), later, holds)
