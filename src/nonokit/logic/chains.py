"""Lookahead in words: an assumption, and the few steps that lead from it to a contradiction."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from nonokit.bitsets import union
from nonokit.engine.solver import Solver
from nonokit.logic.board import Board
from nonokit.logic.contradictions import contradiction
from nonokit.logic.line.state import LineState, Masks, positions
from nonokit.logic.steps import LINE_LEVELS, Level, Step

# The core ranks assumptions by how soon they fail, which only hints at the length of the chain.
_TRIED = 6
_LONGEST_SHORTENED = 30  # as the cost grows with the square of the length


class _Link(NamedTuple):
    line: int
    lost: Masks


class _Chain(NamedTuple):
    assumption: _Link
    links: list[_Link]
    broken: int


def look_ahead(board: Board, solver: Solver) -> Step | None:
    """Takes the step with the shortest chain found, on a board where line logic has stalled."""
    with solver.assuming(board.planes()):
        refutable = solver.refutable(board.limits)
    best = None
    for row, column, color in refutable[:_TRIED]:
        chain = _trace(board, _Link(row, board.states[row].paint(color, 1 << column)))
        if best is None or len(chain.links) < len(best[0].links):
            best = chain, column, color
        if len(chain.links) <= 1:
            break
    return best and _tell(board, _shortened(board, best[0]), *best[1:])


def _trace(board: Board, assumption: _Link) -> _Chain:
    """Follows line logic breadth first, and then keeps only what the contradiction needs."""
    trial = board.copy()
    trial.write(*assumption)
    made, waiting = [assumption], deque(sorted(trial.touched))
    while (broken := trial.broken_line()) is None:
        if _settle(trial, line := waiting.popleft(), made):
            waiting += sorted(trial.touched - {line, *waiting})
    return _trimmed(board, made, broken)


def _settle(trial: Board, line: int, made: list[_Link]) -> bool:
    if not any(lost := trial.states[line].lost_at(Level.EXPERT)):
        return False
    trial.write(line, lost)
    made.append(_Link(line, lost))
    return True


def _trimmed(board: Board, made: list[_Link], broken: int) -> _Chain:
    needed: dict[int, Masks] = {}
    _need(board, made, broken, _fails, needed)
    for index in range(len(made) - 1, 0, -1):
        if index in needed:
            _need(board, made[:index], made[index].line, _decides(needed[index]), needed)
    links = [_Link(made[index].line, needed[index]) for index in sorted(needed) if index]
    return _Chain(made[0], links, broken)


def _shortened(board: Board, chain: _Chain) -> _Chain:
    """Leaves out any line without which the others still reach a contradiction, by another way."""
    for skipped in range(len(chain.links)) if len(chain.links) <= _LONGEST_SHORTENED else ():
        trial, made = board.copy(), [chain.assumption]
        trial.write(*chain.assumption)
        for line, _ in chain.links[:skipped] + chain.links[skipped + 1 :]:
            if trial.broken_line() is None:
                _settle(trial, line, made)
        if (broken := trial.broken_line()) is not None:
            return _shortened(board, _trimmed(board, made, broken))
    return chain


def _fails(state: LineState) -> bool:
    return not state.fits()


def _decides(wanted: Masks) -> Callable[[LineState], bool]:
    def test(state: LineState) -> bool:
        kept = state.without(state.lost_at(Level.EXPERT)).room
        return not any(map(int.__and__, kept, wanted))

    return test


def _need(
    board: Board,
    made: list[_Link],
    line: int,
    enough: Callable[[LineState], bool],
    needed: dict[int, Masks],
) -> None:
    """Adds to `needed` the cells of earlier links without which a line's deduction would fail."""
    facts = []  # the link, the cell's position in it, and what the cell lost as `line` sees it
    for index, link in enumerate(made):
        for position in positions(union(link.lost)):
            other, there = (
                (line, position) if link.line == line else board.crossing(link.line, position)
            )
            if other == line:
                lost = tuple((cells >> position & 1) << there for cells in link.lost)
                facts.append((index, position, lost))
    # Links that are needed anyway cost nothing more, so the others are dropped first.
    for fact in sorted(facts, key=lambda fact: (fact[0] in needed, -fact[0])):
        board.limits.check()
        rest = [other for other in facts if other is not fact]
        if fact[0] and enough(board.states[line].without(_merged(board, (f[2] for f in rest)))):
            facts = rest
    for index, position, _ in facts:
        cell = tuple(cells & 1 << position for cells in made[index].lost)
        needed[index] = _merged(board, [cell, needed.get(index, cell)])


def _merged(board: Board, losses: Iterable[Masks]) -> Masks:
    return tuple(map(union, zip((0,) * len(board.symbols), *losses, strict=True)))


def _tell(board: Board, chain: _Chain, column: int, color: int) -> Step:
    row, trial, steps = chain.assumption.line, board.copy(), []
    trial.write(*chain.assumption)
    assumed = trial.mark(row, column)
    for line, wanted in chain.links:
        while trial.broken_line() is None and (
            offer := next(filter(None, (trial.offer(line, at, wanted) for at in LINE_LEVELS)), None)
        ):
            steps.append(trial.take(offer))
    broken = trial.broken_line()
    assert broken is not None
    steps.append(
        Step(
            axis=board.lines[broken].axis,
            line=board.lines[broken].number,
            technique="contradiction",
            level=Level.EXPERT,
            cells=(),
            reason=contradiction(trial, broken),
            conclusion="That is impossible.",
        )
    )
    board.write(row, board.states[row].rule_out(color, 1 << column))
    mark, symbols = board.mark(row, column), board.symbols
    cell, state = f"row {row + 1}, column {column + 1}", board.names[color]
    outcome = f"is not {state}"
    if len(mark.value) == 1:
        outcome = f"must be {board.names[symbols.index(mark.value)]}"
    return Step(
        axis="row",
        line=row,
        technique="lookahead",
        level=Level.LOOKAHEAD,
        cells=(mark,),
        reason=f"No line has a move, so suppose that the cell in {cell} is {state}.",
        conclusion=f"So the cell in {cell} {outcome}.",
        assumed=assumed,
        chain=tuple(steps),
    )
