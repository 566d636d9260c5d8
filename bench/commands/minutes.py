"""Fit the formula for minutes, and show how well it does on puzzles that it was not fitted on.

The folder holds `.non` files with an `id`, and either a typical `medium_time` or a `difficulty`
that players rated. Only the odd ids are read, so the even ones are left for others to check with.
The fitted figures go in core/questions/minutes.hpp.
"""

import re
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from math import log
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import nonokit
from bench.errors import BenchError
from bench.tables import table
from nonokit.engine.limits import Limits
from nonokit.engine.questions import last_measures
from nonokit.engine.solver import Solver
from nonokit.logic.grading import difficulty_of
from nonokit.logic.levels import LINE_LEVELS, Level

Floats = NDArray[np.float64]

# Places among the core's measures. Those of line logic come first, and end with the cells.
_CELLS = 5
_STALLED_LINES = {Level.LOOKAHEAD: 6, Level.SEARCH: 7}
# This keeps the smallest grids from pulling the power of the size their way.
_EXTRA_CELLS = 200
_FEWEST_OF_A_SIZE = 50
_STEPS = 30
_BUDGET = 2_000_000
_FIELD = re.compile(r'^(id|medium_time|difficulty) "?([\d:.]+)', re.MULTILINE)


class Sample(NamedTuple):
    number: int
    size: tuple[int, int]
    in_color: bool
    level: Level
    effort: float
    minutes: float
    measures: list[int]
    time: float
    rating: float
    """A file gives one of these two, and the other is 0."""


class Formula(NamedTuple):
    weights: Floats
    load_power: float
    size_power: float

    def log_minutes(self, samples: Sequence[Sample]) -> Floats:
        measures = _measures(samples)
        load, size = measures @ self.weights, measures[:, _CELLS] + _EXTRA_CELLS
        return np.asarray(self.load_power * np.log(load) - self.size_power * np.log(size))


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("puzzles", type=Path, help="a folder of timed and of rated puzzles")


def run(arguments: Namespace) -> int:
    paths = sorted(arguments.puzzles.rglob("*.non"))
    with ProcessPoolExecutor() as pool:
        samples = [one for one in pool.map(sample_of, paths, chunksize=200) if one]
    timed = [one for one in samples if one.time and one.level in LINE_LEVELS]
    rated = [one for one in samples if one.rating]
    if not timed or not {Level.EASY, *_STALLED_LINES} <= {one.level for one in rated}:
        raise BenchError("it needs timed puzzles, and rated ones of every grade")
    print(f"Of {len(paths):,} files, {len(timed):,} are timed and {len(rated):,} rated.\n")
    headings = ["Estimate", "Black and white", "Colour", "Within 1.5×"]
    print(table(headings, _against_times(timed)))
    formula = fitted_to_ratings(fitted_to_times(timed), rated)
    print(table(["Rated", "Puzzles", "Effort", "The core's minutes"], _against_ratings(rated)))
    print("weights", ", ".join(f"{weight:.3g}" for weight in formula.weights))
    print(f"load_power {formula.load_power:.4g}, size_power {formula.size_power:.4g}")
    return 0


def sample_of(path: Path) -> Sample | None:
    """Gives None for an even id, and for a puzzle that is unreadable or gets no grade."""
    fields = dict(_FIELD.findall(path.read_text(encoding="latin-1")))
    if int(fields.get("id", 0)) % 2 == 0:
        return None
    try:
        puzzle, limits = nonokit.read(path), Limits(budget=_BUDGET)
        with Solver(puzzle) as solver:
            level, effort, minutes = difficulty_of(solver, solver.solve(limits), limits)
            if not (level and effort and minutes):
                return None
            measures = last_measures(solver)
    except (nonokit.ParseError, nonokit.LimitError):
        return None
    hours, whole_minutes, seconds = map(int, fields.get("medium_time", "0:0:0").split(":"))
    time, rating = 60 * hours + whole_minutes + seconds / 60, float(fields.get("difficulty", 0))
    size, in_color = (puzzle.width, puzzle.height), len(puzzle.symbols) > 2
    return Sample(int(fields["id"]), size, in_color, level, effort, minutes, measures, time, rating)


def fitted_to_times(timed: Sequence[Sample]) -> Formula:
    """Least squares on the logarithms, by Gauss-Newton steps. Stalled lines get no weight yet."""
    measures, wanted = _measures(timed), _log_times(timed)
    formula = Formula(np.zeros(measures.shape[1]), 1.0, 0.0)
    used = measures[:, : _CELLS + 1]
    formula.weights[: _CELLS + 1] = 1 / used.mean(axis=0)
    log_size = np.log(measures[:, _CELLS] + _EXTRA_CELLS)
    for _ in range(_STEPS):
        loads = used * formula.weights[: _CELLS + 1]
        load = loads.sum(axis=1)
        slopes = np.c_[formula.load_power * loads / load[:, None], np.log(load), -log_size]
        step = np.linalg.lstsq(slopes, wanted - formula.log_minutes(timed), rcond=None)[0]
        step /= max(1, 2 * abs(step).max())
        # A weight changes by a ratio, so that more of anything never makes a puzzle quicker.
        formula.weights[: _CELLS + 1] *= np.exp(step[:-2])
        powers = formula.load_power + step[-2], formula.size_power + step[-1]
        formula = Formula(formula.weights, *powers)
    return formula


def fitted_to_ratings(formula: Formula, rated: Sequence[Sample]) -> Formula:
    """Weighs stalled lines so that puzzles which are rated alike get like minutes."""
    plain = [one for one in rated if one.level in LINE_LEVELS]
    log_minutes = formula.log_minutes(plain)
    rating_for = np.polynomial.Polynomial.fit(log_minutes, _ratings(plain), 2)
    for level, place in _STALLED_LINES.items():
        stalled, misses = [one for one in rated if one.level is level], {}
        for weight in np.geomspace(0.01, 100, 201):
            formula.weights[place] = weight
            known = formula.log_minutes(stalled).clip(log_minutes.min(), log_minutes.max())
            misses[weight] = np.square(rating_for(known) - _ratings(stalled)).mean()
        formula.weights[place] = min(misses, key=misses.__getitem__)
    return formula


def _against_times(timed: list[Sample]) -> Iterator[list[str]]:
    """Each half of the puzzles is estimated by a fit on the other half."""
    halves = [[one for one in timed if one.number % 4 == rest] for rest in (1, 3)]
    by_effort: list[float] = []
    by_formula: list[float] = []
    for seen, unseen in halves, halves[::-1]:
        line = np.polynomial.Polynomial.fit(_log_efforts(seen), _log_times(seen), 1)
        by_effort.extend(line(_log_efforts(unseen)))
        by_formula.extend(fitted_to_times(seen).log_minutes(unseen))
    timed = halves[1] + halves[0]
    for name, estimates in (
        ("A power of effort, held out", np.array(by_effort)),
        ("The formula, held out", np.array(by_formula)),
        ("The core's minutes, as fitted", np.log([one.minutes for one in timed])),
    ):
        near = abs(estimates - _log_times(timed)) <= np.log(1.5)
        orders = (_within_sizes(timed, estimates, in_color) for in_color in (False, True))
        yield [name, *orders, f"{near.mean():.1%}"]


def _within_sizes(timed: list[Sample], estimates: Floats, in_color: bool) -> str:
    """The rank correlation with time within each common size, averaged over the puzzles."""
    sizes = defaultdict(list)
    for one, estimate in zip(timed, estimates, strict=True):
        if one.in_color == in_color:
            sizes[one.size].append((estimate, one.time))
    common = [pairs for pairs in sizes.values() if len(pairs) >= _FEWEST_OF_A_SIZE]
    if not common:
        return "-"
    orders = [rank_correlation(*zip(*pairs, strict=True)) for pairs in common]
    return f"{np.average(orders, weights=list(map(len, common))):.3f}"


def _against_ratings(rated: list[Sample]) -> Iterator[list[str]]:
    kinds = {"line-solvable": LINE_LEVELS, **{str(level): (level,) for level in _STALLED_LINES}}
    for name, levels in (kinds | {"all": tuple(Level)}).items():
        some = [one for one in rated if one.level in levels]
        estimates = [one.effort for one in some], [one.minutes for one in some]
        orders = (rank_correlation(each, list(_ratings(some))) for each in estimates)
        yield [name, f"{len(some):,}", *(f"{order:.2f}" for order in orders)]


def rank_correlation(first: Sequence[float], second: Sequence[float]) -> float:
    """Spearman's, in which equal values share the mean of their places."""
    ranks = []
    for values in first, second:
        order = np.sort(values)
        ranks.append(order.searchsorted(values, "left") + order.searchsorted(values, "right"))
    return float(np.corrcoef(ranks)[0, 1])


def _measures(samples: Sequence[Sample]) -> Floats:
    return np.array([one.measures for one in samples], dtype=float)


def _log_times(samples: Sequence[Sample]) -> Floats:
    return np.array([log(one.time) for one in samples])


def _log_efforts(samples: Sequence[Sample]) -> Floats:
    return np.array([log(one.effort) for one in samples])


def _ratings(samples: Sequence[Sample]) -> Floats:
    return np.array([one.rating for one in samples], dtype=float)
