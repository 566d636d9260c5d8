"""Searches for the likeliest set of clues, one for each line, that has a solution.

It is a branch and bound. Lines that are still in question are withheld, and what line logic deduces
from the others rules out most of their options.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from difflib import SequenceMatcher
from math import inf
from typing import NamedTuple

from nonokit.clues import Axis, Clue, Line, clue_of, crossing_axis, is_plain, totals
from nonokit.engine.limits import Limits
from nonokit.engine.result import Result, Verdict
from nonokit.errors import LimitError
from nonokit.puzzle import Puzzle
from nonokit.typos.fitting import KnownLine
from nonokit.typos.fixes import cells_of
from nonokit.typos.trials import Trials

PLAUSIBLE_MARGIN = 7.0
"""A set of clues is still plausible if it costs less than this much more than the best."""
INFERRED_COST = 13.0
"""This is the cost of a clue that the other lines imply, but that no reading of its strip gives."""
_NOT_UNIQUE_COST = 3.0  # Published puzzles nearly always have one solution.
_EDIT_COST = 1.5
_NEAR_MISS_COSTS = 1.5, 3.0, 6.0
_MOST_INFERRED = 3
_AXES: tuple[Axis, Axis] = "row", "column"


class Option(NamedTuple):
    cost: float
    clue: Clue | None
    """None means that the clue is to be inferred from the other lines."""


Options = dict[Line, list[Option]]


class BlottedClue(NamedTuple):
    """What is known of a clue that was read with a blot."""

    seen: Clue
    drawn: list[Clue]
    """These are the line's clues in some solutions, found with and without what was seen."""
    is_certain: bool
    """This is true if the line can have no other clue, whatever its smudge hides."""


class ClueSet(NamedTuple):
    cost: float
    chosen: dict[Line, Option]
    result: Result
    blotted: Mapping[Line, BlottedClue] = {}


class SearchOutcome(NamedTuple):
    clue_sets: list[ClueSet]
    """These are the plausible sets, best first."""
    complete: bool
    """This is true if every other set was ruled out."""

    @property
    def blotted(self) -> Mapping[Line, BlottedClue]:
        """These are the clues that the best set reads with a blot."""
        return self.clue_sets[0].blotted if self.clue_sets else {}


def search_clues(blank: Puzzle, options: Options, limits: Limits, ceiling: float) -> SearchOutcome:
    """Finds the plausible sets of clues that cost less than `ceiling`.

    `blank` is a puzzle with the right size and palette.
    """
    # A blot stops the totals from pruning the search, so an unlikely one is tried only at need.
    likely = {
        line: [one for one in some if one.cost == some[0].cost or is_plain(one.clue)]
        for line, some in options.items()
    }
    search = _among_near_misses(blank, likely, limits, ceiling)
    if not search.plausible() and likely != options:
        search = _among_near_misses(blank, options, limits, ceiling)
    complete = search.run(blank, 0, limits.within(budget=int(limits.work_left * 0.6)))
    for inferred in range(1, _MOST_INFERRED + 1):
        if search.unexplained_cost() > inferred * INFERRED_COST - PLAUSIBLE_MARGIN / 2:
            complete &= search.run(blank, inferred, limits)
    return SearchOutcome(search.plausible(), complete and not search.left_undecided)


def _among_near_misses(
    blank: Puzzle, options: Options, limits: Limits, ceiling: float
) -> "_Search":
    """Most errors are near misses. Finding those first also bounds the wider search."""
    search = _Search(options, ceiling)
    for most_extra_cost in _NEAR_MISS_COSTS:
        if not search.plausible():
            search.run(blank, 0, limits.within(budget=int(limits.work_left / 4)), most_extra_cost)
    return search


def puzzle_with(blank: Puzzle, clues: dict[Line, Clue | None]) -> Puzzle:
    rows = [clues[Line("row", row)] for row in range(blank.height)]
    return blank.replace(rows=rows, columns=[clues[Line("column", n)] for n in range(blank.width)])


class _Search:
    def __init__(self, options: Options, ceiling: float) -> None:
        self._options = {
            line: some or [Option(INFERRED_COST, None)] for line, some in options.items()
        }
        self._unreadable = sum(not some for some in options.values())
        self._lower_bound = _lower_bound(self._options)
        self._ceiling = ceiling
        self._clue_sets: dict[tuple[Clue | None, ...], ClueSet] = {}
        self._best = inf
        self.left_undecided = False
        self._fits: dict[str, dict[Clue | None, bool]] = {}

    def unexplained_cost(self) -> float:
        """Returns how much inferring clues could save. It could save nothing on a blot."""
        if not (clue_sets := self.plausible()):
            return self._ceiling - self._lower_bound
        blots = sum(one.cost for one in clue_sets[0].chosen.values() if not is_plain(one.clue))
        return self._best - blots - self._lower_bound

    def plausible(self) -> list[ClueSet]:
        clue_sets = sorted(self._clue_sets.values(), key=lambda clue_set: clue_set.cost)
        return [clue_set for clue_set in clue_sets if clue_set.cost < self._best + PLAUSIBLE_MARGIN]

    def run(
        self, blank: Puzzle, inferred: int, limits: Limits, most_extra_cost: float = inf
    ) -> bool:
        """Searches the sets with up to `inferred` inferred clues, and says whether it finished."""
        if self._unreadable > _MOST_INFERRED:
            return True
        self._may_infer = inferred + self._unreadable
        options: Options = {}
        for line, some in self._options.items():
            options[line] = [one for one in some if one.cost - some[0].cost < most_extra_cost]
            if inferred and some[0].clue is not None:
                options[line].append(Option(INFERRED_COST, None))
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
        """Drops the options that cost too much or clash with line logic. None means a dead end."""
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
        """Keeps the options that fit these cells. Answers are cached, as the same cells recur."""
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
        spare = min(self._best + PLAUSIBLE_MARGIN, self._ceiling) - _lower_bound(options)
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
        if tuple(clues.values()) in self._clue_sets or not _may_balance(options):
            return
        result = self._trials.solve(clues, self._trials.work_for(16))
        if not result or result.verdict is Verdict.NONE:
            return
        # With a blot the totals prove nothing, so only a solution speaks for these clues.
        if not result.solutions and not all(map(is_plain, clues.values())):
            self.left_undecided = True
            return
        for line, clue in clues.items():
            if clue is None:
                if not result.solutions:
                    return
                chosen[line] = self._inferred(line, clue_of(cells_of(result.solution, line)))
        cost = sum(option.cost for option in chosen.values())
        if result.verdict is not Verdict.UNIQUE:
            cost += _NOT_UNIQUE_COST
        if cost < self._ceiling:
            self._clue_sets.setdefault(
                tuple(option.clue for option in chosen.values()), ClueSet(cost, chosen, result)
            )
            self._best = min(self._best, cost)

    def _inferred(self, line: Line, clue: Clue) -> Option:
        """Prices an inferred clue. The less it is like what was read, the more it costs."""
        seen = self._options[line][0].clue or ()
        alike = sum(match.size for match in SequenceMatcher(None, seen, clue).get_matching_blocks())
        return Option(
            INFERRED_COST + _EDIT_COST * max(0, max(len(seen), len(clue)) - alike - 1), clue
        )


def _branches(options: Options, lines: list[Line]) -> Iterator[Options]:
    """Splits the search into branches that do not overlap.

    Either all these lines take their likeliest clue, or each in turn is the first not to.
    """
    for count in range(len(lines), -1, -1):
        kept = {line: options[line][:1] for line in lines[:count]}
        yield options | kept | {line: options[line][1:] for line in lines[count : count + 1]}


def _lower_bound(options: Options) -> float:
    return sum(some[0].cost for some in options.values())


def _may_balance(options: Options) -> bool:
    """Says whether the rows can still add up to what the columns do."""
    if any(some[-1].clue is None for some in options.values()):
        return True
    blotted = {
        line.axis for line, some in options.items() if not all(is_plain(one.clue) for one in some)
    }
    if not blotted and all(len(some) == 1 for some in options.values()):
        rows, columns = (
            totals(some[0].clue for line, some in options.items() if line.axis == axis)
            for axis in _AXES
        )
        return rows == columns
    least, most = Counter[str](), Counter[str]()
    for line, some in options.items():
        sums = [sum(abs(block.length) for block in one.clue or ()) for one in some]
        least[line.axis] += min(sums)
        most[line.axis] += max(sums)
    return all(axis in blotted or least[crossing_axis(axis)] <= most[axis] for axis in _AXES)
