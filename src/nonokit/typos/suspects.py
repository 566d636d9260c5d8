"""The lines in which a typo could lie, each with the clues that it might have had."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from nonokit.clues import MAX_SIDE, Axis, Clue, Line, totals
from nonokit.engine.limits import Limits
from nonokit.grid import Grid
from nonokit.puzzle import Puzzle
from nonokit.typos import slips
from nonokit.typos.fitting import KnownLine
from nonokit.typos.fixes import Action, cells_of, clues_of, edited
from nonokit.typos.slips import Slip, likely_clues
from nonokit.typos.trials import Trials

_ACTIONS: tuple[Action, ...] = "replace", "remove", "insert"
_AXES: tuple[Axis, ...] = "row", "column"


@dataclass
class Suspect:
    action: Action
    line: Line
    untried: dict[Clue, Slip]
    """The clues that are neither ruled out nor known to give a solution."""
    implied: Slip | None
    """The slip to blame for a clue that the other lines imply. None once they have been asked."""

    def narrow(self, certain: Grid, symbols: str, limits: Limits) -> None:
        """Drops the clues that clash with what is certain whatever this line's clue is."""
        known = KnownLine(cells_of(certain, self.line), symbols)
        for clue in list(self.untried):
            limits.check_time()
            if not known.fits(clue):
                del self.untried[clue]


def suspects_in(trials: Trials) -> Iterator[Suspect]:
    """Every line that neither the totals nor line logic can clear."""
    puzzle = trials.puzzle
    lacking = {axis: lacking_in(puzzle, axis) for axis in _AXES}
    for action, axis in product(_ACTIONS, _AXES):
        clues, short = clues_of(puzzle, axis), lacking[axis]
        size = puzzle.width if axis == "row" else puzzle.height
        balancing = _balancing(action, clues, short, size)
        for line in _uncleared(trials, action, [Line(axis, number) for number in balancing]):
            if action == "insert":
                empty = short is not None and not any(short.values())
                slip = slips.LINE_LEFT_OUT
                yield Suspect(action, line, {(): slip} if empty else {}, None if empty else slip)
            elif (typed := clues[line.number]) is None:
                yield Suspect(action, line, {}, slips.IMPLIED)
            elif action == "remove":
                doubled = line.number and clues[line.number - 1] == typed
                slip = slips.LINE_DOUBLED if doubled else slips.LINE_STRAY
                yield Suspect(action, line, {typed: slip}, None)
            else:
                likely = likely_clues(typed, size, puzzle.symbols[1:], _wanted(typed, short))
                yield Suspect(action, line, likely, slips.IMPLIED)


def _balancing(
    action: Action, clues: Sequence[Clue | None], lacking: Counter[str] | None, size: int
) -> list[int]:
    """Where the action could make the rows and the columns add up to the same totals."""
    if action == "insert":
        return [*range(len(clues) + 1)] if _fits(lacking, size) and len(clues) < MAX_SIDE else []
    wanted = [_wanted(typed, lacking) for typed in clues]
    if action == "replace":
        return [number for number, cells in enumerate(wanted) if _fits(cells, size)]
    # Of equal neighbours it does not matter which goes, so only the last is offered.
    return [
        number
        for number, (typed, cells) in enumerate(zip(clues, wanted, strict=True))
        if len(clues) > 1
        and typed not in (None, *clues[number + 1 : number + 2])
        and not any((cells or {}).values())
    ]


def _uncleared(trials: Trials, action: Action, lines: list[Line]) -> Iterator[Line]:
    """One contradiction clears a whole group of lines, so a large puzzle takes few trials."""
    if not lines or _cleared(trials, action, lines):
        return
    if len(lines) == 1:
        yield from lines
    else:
        for half in lines[: len(lines) // 2], lines[len(lines) // 2 :]:
            yield from _uncleared(trials, action, half)


def _cleared(trials: Trials, action: Action, lines: list[Line]) -> bool:
    """Whether the other clues contradict one another, whichever of these lines is to blame."""
    if action == "replace":
        return trials.refutes(dict.fromkeys(lines))
    # Wherever among them a line comes or goes, the lines outside end up in the same places.
    first, last = lines[0], lines[-1]
    loose = range(first.number, last.number + (action == "insert"))
    # Given cells move with their lines, so they are left out too.
    puzzle = trials.puzzle.replace(givens=None) if trials.puzzle.givens else trials.puzzle
    with Trials(edited(puzzle, action, first, None), trials.limits) as resized:
        return resized.refutes({Line(first.axis, number): None for number in loose})


def lacking_in(puzzle: Puzzle, axis: Axis) -> Counter[str] | None:
    """By how many cells of each colour one axis falls short of the other, if that is known."""
    if None in puzzle.rows + puzzle.columns:
        return None
    lacking = totals(puzzle.columns if axis == "row" else puzzle.rows)
    lacking.subtract(totals(clues_of(puzzle, axis)))
    return lacking


def _wanted(typed: Clue | None, lacking: Counter[str] | None) -> Counter[str] | None:
    """What a line must add up to, if it alone is wrong."""
    if lacking is None:
        return None
    wanted = totals([typed])
    wanted.update(lacking)
    return wanted


def _fits(cells: Counter[str] | None, size: int) -> bool:
    return cells is None or (min(cells.values(), default=0) >= 0 and cells.total() <= size)
