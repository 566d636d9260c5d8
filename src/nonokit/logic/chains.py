"""Lookahead in words: an assumption, and the few steps that lead from it to a contradiction."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from nonokit.logic.contradictions import contradiction
from nonokit.logic.deducing import Deduction
from nonokit.logic.sheets import Sheet
from nonokit.logic.steps import LINE_LEVELS, Level, Step
from nonokit.logic.strips import Masks, Strip, positions, union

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


def look_ahead(sheet: Sheet) -> Step | None:
    """Takes the step with the shortest chain found, on a sheet where line logic has stalled."""
    with Deduction(sheet.puzzle.with_givens(sheet.grid()), timeout=sheet.check_time()) as deduction:
        refutable = deduction.refutable()
    best = None
    for row, column, color in refutable[:_TRIED]:
        chain = _trace(sheet, _Link(row, sheet.strips[row].paint(color, 1 << column)))
        if best is None or len(chain.links) < len(best[0].links):
            best = chain, column, color
        if len(chain.links) <= 1:
            break
    return best and _tell(sheet, _shortened(sheet, best[0]), *best[1:])


def _trace(sheet: Sheet, assumption: _Link) -> _Chain:
    """Follows line logic breadth first, and then keeps only what the contradiction needs."""
    trial = sheet.copy()
    trial.write(*assumption)
    made, waiting = [assumption], deque(sorted(trial.touched))
    while (broken := trial.broken_line()) is None:
        if _settle(trial, line := waiting.popleft(), made):
            waiting += sorted(trial.touched - {line, *waiting})
    return _trimmed(sheet, made, broken)


def _settle(trial: Sheet, line: int, made: list[_Link]) -> bool:
    if not any(lost := trial.strips[line].lost_at(Level.EXPERT)):
        return False
    trial.write(line, lost)
    made.append(_Link(line, lost))
    return True


def _trimmed(sheet: Sheet, made: list[_Link], broken: int) -> _Chain:
    needed: dict[int, Masks] = {}
    _need(sheet, made, broken, _fails, needed)
    for index in range(len(made) - 1, 0, -1):
        if index in needed:
            _need(sheet, made[:index], made[index].line, _decides(needed[index]), needed)
    links = [_Link(made[index].line, needed[index]) for index in sorted(needed) if index]
    return _Chain(made[0], links, broken)


def _shortened(sheet: Sheet, chain: _Chain) -> _Chain:
    """Leaves out any line without which the others still reach a contradiction, by another way."""
    for skipped in range(len(chain.links)) if len(chain.links) <= _LONGEST_SHORTENED else ():
        trial, made = sheet.copy(), [chain.assumption]
        trial.write(*chain.assumption)
        for line, _ in chain.links[:skipped] + chain.links[skipped + 1 :]:
            if trial.broken_line() is None:
                _settle(trial, line, made)
        if (broken := trial.broken_line()) is not None:
            return _shortened(sheet, _trimmed(sheet, made, broken))
    return chain


def _fails(strip: Strip) -> bool:
    return not strip.fits()


def _decides(wanted: Masks) -> Callable[[Strip], bool]:
    def test(strip: Strip) -> bool:
        kept = strip.without(strip.lost_at(Level.EXPERT)).room
        return not any(map(int.__and__, kept, wanted))

    return test


def _need(
    sheet: Sheet,
    made: list[_Link],
    line: int,
    enough: Callable[[Strip], bool],
    needed: dict[int, Masks],
) -> None:
    """Adds to `needed` the cells of earlier links without which a line's deduction would fail."""
    facts = []  # the link, the cell's position in it, and what the cell lost as `line` sees it
    for index, link in enumerate(made):
        for position in positions(union(link.lost)):
            other, there = (
                (line, position) if link.line == line else sheet.crossing(link.line, position)
            )
            if other == line:
                lost = tuple((cells >> position & 1) << there for cells in link.lost)
                facts.append((index, position, lost))
    # Links that are needed anyway cost nothing more, so the others are dropped first.
    for fact in sorted(facts, key=lambda fact: (fact[0] in needed, -fact[0])):
        sheet.check_time()
        rest = [other for other in facts if other is not fact]
        if fact[0] and enough(sheet.strips[line].without(_merged(sheet, (f[2] for f in rest)))):
            facts = rest
    for index, position, _ in facts:
        cell = tuple(cells & 1 << position for cells in made[index].lost)
        needed[index] = _merged(sheet, [cell, needed.get(index, cell)])


def _merged(sheet: Sheet, losses: Iterable[Masks]) -> Masks:
    return tuple(map(union, zip((0,) * len(sheet.symbols), *losses, strict=True)))


def _tell(sheet: Sheet, chain: _Chain, column: int, color: int) -> Step:
    row, trial, steps = chain.assumption.line, sheet.copy(), []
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
            axis=sheet.lines[broken].axis,
            line=sheet.lines[broken].number,
            technique="contradiction",
            level=Level.EXPERT,
            cells=(),
            reason=contradiction(trial, broken),
            conclusion="That is impossible.",
        )
    )
    sheet.write(row, sheet.strips[row].rule_out(color, 1 << column))
    mark, symbols = sheet.mark(row, column), sheet.symbols
    cell, state = f"row {row + 1}, column {column + 1}", sheet.names[color]
    outcome = f"is not {state}"
    if len(mark.value) == 1:
        outcome = f"must be {sheet.names[symbols.index(mark.value)]}"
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
