"""The search for two typos.

There are millions of pairs of edits, so they are narrowed in four stages, and only the few that are
left are solved:

1. Two groups of lines are withheld. A contradiction clears every pair of lines among them.
2. For two lines that a short search cannot clear either, guesses are matched by their totals.
3. One guess is put to line logic, with the other line still withheld.
4. The other guess is put in too.

All four share one agenda, on which the likeliest task comes first. So a limit cuts off the
unlikeliest pairs, whichever lines they are in.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import combinations_with_replacement, count, product
from typing import TypeAlias

from nonokit.clues import Line
from nonokit.engine.result import Verdict
from nonokit.errors import LimitError
from nonokit.grid import UNKNOWN
from nonokit.puzzle import lines_of
from nonokit.typos.fitting import KnownLine
from nonokit.typos.fixes import Fix, cells_of
from nonokit.typos.guesses import Guess, Guesser
from nonokit.typos.ranking import Candidate, Edit, Ranker
from nonokit.typos.trials import WORK_PER_CELL, Trials

Pair: TypeAlias = tuple[Fix, Fix]
# A task yields how promising its next step is, and takes that step when nothing promises more.
_Task: TypeAlias = Iterator[float]
# A search with two lines withheld gets this much work for each cell.
_BRIEF_WORK = 4


class PairSearch:
    def __init__(self, trials: Trials, ranker: Ranker) -> None:
        self._trials, self._puzzle, self._limits = trials, trials.puzzle, trials.limits
        self._ranker, self._guesser = ranker, Guesser(trials)
        self._agenda: list[tuple[float, int, _Task]] = []
        self._turns = count()
        self._found: dict[tuple[Edit, ...], Candidate] = {}
        self._all_decided = True

    def run(self) -> bool:
        """Whether every candidate was decided."""
        lines = [line for line, clue, _ in lines_of(self._puzzle) if clue is not None]
        self._advance(self._withhold(lines, lines, 1))
        try:
            while self._agenda:
                self._limits.check()
                self._advance(heappop(self._agenda)[-1])
        except LimitError:
            return False
        return self._all_decided

    def ranked(self, rival: float) -> tuple[Pair, ...]:
        """Those that leave exactly one solution, or cost less than the `rival` single fix."""
        candidates = sorted(self._found.values(), key=lambda candidate: candidate.cost)
        return tuple(
            (first, second)
            for _, (first, second), cost in candidates
            if first.verdict is Verdict.UNIQUE or cost < rival
        )

    def _advance(self, task: _Task) -> None:
        self._limits.spend(3)
        if (promise := next(task, None)) is not None:
            heappush(self._agenda, (-promise, next(self._turns), task))

    def _withhold(self, ours: list[Line], theirs: list[Line], trust: float) -> _Task:
        """One typo is among our lines and the other among theirs, which may be the same lines."""
        lines = dict.fromkeys(ours + theirs)
        if len(lines) < 2:
            return
        yield trust * len(ours) * len(theirs)
        if self._trials.refutes(lines):
            return
        if len(lines) == 2:
            yield from self._search_without(*lines)
            return
        trust, _ = self._deduced()
        if ours is theirs:
            parts = list(combinations_with_replacement(_halves(ours), 2))
        else:
            parts = list(product(_halves(ours), _halves(theirs)))
        for one, other in parts:
            self._advance(self._withhold(one, other, trust))

    def _search_without(self, *lines: Line) -> _Task:
        """Where line logic stalls, one short search costs less than all of two lines' guesses."""
        trust, cells = self._deduced(*lines)
        yield trust
        if result := self._trials.solve(dict.fromkeys(lines), self._trials.work_for(_BRIEF_WORK)):
            self._match(dict(zip(lines, cells, strict=True)), 1 if result.solutions else trust)

    def _match(self, cells: dict[Line, str], trust: float) -> None:
        ours, theirs = (self._guesser.guesses(*line) for line in cells.items())
        known = {line: KnownLine(cells[line], self._puzzle.symbols) for line in cells}
        self._limits.spend(10 + len(ours) // 4)
        for gain, guesses in ours.items():
            if partners := theirs.get(self._guesser.shortfall - gain):
                fewer, more = sorted([guesses, partners], key=len)
                self._advance(self._guess_one(fewer, more, known, trust))

    def _guess_one(
        self,
        guesses: list[Guess],
        partners: list[Guess],
        known: dict[Line, KnownLine],
        trust: float,
    ) -> _Task:
        other = partners[0].edit.line
        yield trust * guesses[0].odds * partners[0].odds
        partners = self._fitting(partners, known[other])
        for guess in self._fitting(guesses, known[guesses[0].edit.line]) if partners else ():
            yield trust * guess.odds * partners[0].odds
            if not self._trials.refutes({guess.edit.line: guess.edit.clue, other: None}):
                more_trust, (cells,) = self._deduced(other)
                left = self._fitting(partners, KnownLine(cells, self._puzzle.symbols))
                self._advance(self._guess_other(guess, left, more_trust))

    def _guess_other(self, guess: Guess, partners: list[Guess], trust: float) -> _Task:
        for partner in partners:
            odds = guess.odds * partner.odds
            yield trust * odds
            edits = sorted([guess.edit, partner.edit], key=_rows_first)
            if not self._trials.refutes({edit.line: edit.clue for edit in edits}):
                self._advance(self._solve(tuple(edits), self._deduced()[0] * odds))

    def _solve(self, edits: tuple[Edit, ...], promise: float) -> _Task:
        for per_cell in WORK_PER_CELL:
            yield promise / per_cell
            changes = {edit.line: edit.clue for edit in edits}
            result = self._trials.solve(changes, self._trials.work_for(per_cell))
            if result and result.solutions:
                self._found[edits] = self._ranker.candidate(edits, result)
            if not (result and result.stopped_by):
                return
        self._all_decided = False

    def _deduced(self, *lines: Line) -> tuple[float, list[str]]:
        """How far to trust the last trial, and what it made of these lines.

        The further line logic goes without a contradiction, the likelier it is on the right track.
        """
        grid = self._trials.deduced()
        undecided = "".join(grid.rows).count(UNKNOWN)
        return 1 / (1 + undecided), [cells_of(grid, line) for line in lines]

    def _fitting(self, guesses: list[Guess], known: KnownLine) -> list[Guess]:
        self._limits.spend(3 * len(guesses))
        return [guess for guess in guesses if known.fits(guess.edit.clue)]


def _halves(lines: list[Line]) -> list[list[Line]]:
    middle = len(lines) // 2
    return [lines[:middle], lines[middle:]] if middle else [lines]


def _rows_first(edit: Edit) -> tuple[bool, int]:
    return edit.line.axis != "row", edit.line.number
