"""Chooses a clue for each line, so that the whole is as likely as can be and has a solution.

It is a branch and bound. Lines that are still in question are withheld, and what line logic
deduces from the others rules out most of their options.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from math import inf
from typing import NamedTuple

from nonokit.clues import Clue, Line, clue_of, totals
from nonokit.engine.limits import Limits
from nonokit.engine.result import Result, Verdict
from nonokit.errors import LimitError
from nonokit.puzzle import Puzzle
from nonokit.typos.fitting import KnownLine
from nonokit.typos.fixes import cells_of
from nonokit.typos.trials import Trials

MARGIN = 7.0
"""A whole that costs less than this much more than the best is still plausible."""
INFERRED = 13.0
"""The cost of a clue that no reading of its lane gives, and that the other lines imply."""
_NOT_UNIQUE = 3.0  # published puzzles nearly always have one solution
_EACH_EDIT = 1.5
_NEAR_MISSES = 1.5, 3.0, 6.0
_MOST_INFERRED = 3


class Option(NamedTuple):
    cost: float
    clue: Clue | None
    """None leaves it to the other lines."""


Options = dict[Line, list[Option]]


class Whole(NamedTuple):
    cost: float
    chosen: dict[Line, Option]
    result: Result


class Choice(NamedTuple):
    wholes: list[Whole]
    """The plausible ones, best first."""
    complete: bool
    """Whether every other was ruled out."""


def choose(blank: Puzzle, options: Options, limits: Limits, ceiling: float) -> Choice:
    """`blank` has the size and the palette. Nothing that costs `ceiling` or more is looked for."""
    search = _Search(options, ceiling)
    # Most errors are near misses. Finding those first also bounds the wider search.
    for dearest in _NEAR_MISSES:
        if not search.plausible():
            search.settle(blank, 0, limits.within(budget=int(limits.work_left / 4)), dearest)
    complete = search.settle(blank, 0, limits.within(budget=int(limits.work_left * 0.6)))
    for inferred in range(1, _MOST_INFERRED + 1):
        if search.best() > search.floor + inferred * INFERRED - MARGIN / 2:
            complete &= search.settle(blank, inferred, limits)
    return Choice(search.plausible(), complete)


def puzzle_with(blank: Puzzle, clues: dict[Line, Clue | None]) -> Puzzle:
    rows = [clues[Line("row", row)] for row in range(blank.height)]
    return blank.replace(rows=rows, columns=[clues[Line("column", n)] for n in range(blank.width)])


class _Search:
    def __init__(self, options: Options, ceiling: float) -> None:
        self._options = {line: some or [Option(INFERRED, None)] for line, some in options.items()}
        self._unreadable = sum(not some for some in options.values())
        self.floor = _floor(self._options)
        self._ceiling = ceiling
        self._wholes: dict[tuple[Clue | None, ...], Whole] = {}
        self._best = inf
        self._fits: dict[str, dict[Clue | None, bool]] = {}

    def best(self) -> float:
        return min(self._best, self._ceiling)

    def plausible(self) -> list[Whole]:
        wholes = sorted(self._wholes.values(), key=lambda whole: whole.cost)
        return [whole for whole in wholes if whole.cost < self._best + MARGIN]

    def settle(self, blank: Puzzle, inferred: int, limits: Limits, dearest: float = inf) -> bool:
        """Looks at the wholes with up to this many inferred clues. False if the work ran out."""
        if self._unreadable > _MOST_INFERRED:
            return True
        self._may_infer = inferred + self._unreadable
        options = {
            line: [one for one in some if one.cost - some[0].cost < dearest]
            + [Option(INFERRED, None)] * bool(inferred and some[0].clue is not None)
            for line, some in self._options.items()
        }
        with suppress(LimitError), Trials(blank, limits) as self._trials:
            self._try({line: some[:1] for line, some in options.items()})
            self._explore(options)
            return True
        return False

    def _explore(self, options: Options) -> None:
        if not (narrowed := self._narrowed(options)):
            return
        open_lines = [line for line, some in narrowed.items() if len(some) > 1]
        if not open_lines:
            self._try(narrowed)
            return
        open_lines.sort(key=lambda line: narrowed[line][0].cost - narrowed[line][1].cost)
        for branch in _branches(narrowed, open_lines[: (len(open_lines) + 1) // 2]):
            self._explore(branch)

    def _narrowed(self, options: Options) -> Options | None:
        """Without the options that cost too much or clash with line logic, if any remain."""
        settled = -1
        while (affordable := self._affordable(options)) and _may_balance(affordable):
            known = {line: some[0].clue for line, some in affordable.items() if len(some) == 1}
            if len(known) in (settled, len(options)):
                return affordable
            settled, trials = len(known), self._trials
            if trials.refutes(known):
                return None
            grid, options = trials.deduced(), dict(affordable)
            for line in affordable.keys() - known.keys():
                trials.limits.spend(3)
                options[line] = self._fitting(options[line], cells_of(grid, line))
        return None

    def _fitting(self, options: list[Option], cells: str) -> list[Option]:
        """The same cells come up again and again."""
        fits = self._fits.setdefault(cells, {None: True})
        if untried := [option.clue for option in options if option.clue not in fits]:
            self._trials.limits.spend(3 + len(untried))
            known = KnownLine(cells, self._trials.puzzle.symbols)
            fits |= {clue: known.fits(clue or ()) for clue in untried}
        return [option for option in options if fits[option.clue]]

    def _affordable(self, options: Options) -> Options | None:
        self._trials.limits.spend(len(options) // 2)
        self._trials.limits.check()
        if not all(options.values()):
            return None
        spare = min(self._best + MARGIN, self._ceiling) - _floor(options)
        may_infer = self._may_infer - sum(some[0].clue is None for some in options.values())
        if spare <= 0 or may_infer < 0:
            return None
        return {
            line: some[:1]
            + [
                one
                for one in some[1:]
                if one.cost - some[0].cost < spare and (may_infer or one.clue is not None)
            ]
            for line, some in options.items()
        }

    def _try(self, options: Options) -> None:
        chosen = {line: some[0] for line, some in options.items()}
        clues = {line: option.clue for line, option in chosen.items()}
        if tuple(clues.values()) in self._wholes or not _may_balance(options):
            return
        result = self._trials.solve(clues, self._trials.work_for(16))
        if not result or result.verdict is Verdict.NONE:
            return
        for line, clue in clues.items():
            if clue is None:
                if not result.solutions:
                    return
                chosen[line] = self._inferred(line, clue_of(cells_of(result.solution, line)))
        cost = sum(option.cost for option in chosen.values())
        cost += _NOT_UNIQUE * (result.verdict is not Verdict.UNIQUE)
        if cost < self._ceiling:
            self._wholes.setdefault(
                tuple(option.clue for option in chosen.values()), Whole(cost, chosen, result)
            )
            self._best = min(self._best, cost)

    def _inferred(self, line: Line, clue: Clue) -> Option:
        """The less that it is like what was read, the more it costs."""
        seen = self._options[line][0].clue or ()
        alike = sum(match.size for match in SequenceMatcher(None, seen, clue).get_matching_blocks())
        return Option(INFERRED + _EACH_EDIT * max(0, max(len(seen), len(clue)) - alike - 1), clue)


def _branches(options: Options, lines: list[Line]) -> Iterator[Options]:
    """All these lines take their likeliest clue, or else each in turn is the first not to."""
    for count in range(len(lines), -1, -1):
        kept = {line: options[line][:1] for line in lines[:count]}
        yield options | kept | {line: options[line][1:] for line in lines[count : count + 1]}


def _floor(options: Options) -> float:
    return sum(some[0].cost for some in options.values())


def _may_balance(options: Options) -> bool:
    """Whether the rows can still add up to what the columns do."""
    if any(some[-1].clue is None for some in options.values()):
        return True
    if all(len(some) == 1 for some in options.values()):
        rows, columns = (
            totals(some[0].clue for line, some in options.items() if line.axis == axis)
            for axis in ("row", "column")
        )
        return rows == columns
    least, most = Counter[str](), Counter[str]()
    for line, some in options.items():
        sums = [sum(block.length for block in one.clue or ()) for one in some]
        least[line.axis] += min(sums)
        most[line.axis] += max(sums)
    return least["row"] <= most["column"] and least["column"] <= most["row"]
