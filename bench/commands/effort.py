"""Show how effort spreads within each grade, and how it agrees with people's ratings.

Ratings are a CSV file: a heading, and then a line for each puzzle, in the puzzles' order. Each
column is one measure, such as mean difficulty or seconds, in numbers that grow with difficulty.
Agreement is Spearman's rank correlation. Its chance is the share of random orders that agree at
least as well.
"""

import csv
from argparse import ArgumentParser, Namespace
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import permutations
from math import factorial
from operator import mul
from pathlib import Path
from random import Random
from statistics import correlation, fmean
from typing import NamedTuple

import nonokit
from bench.errors import BenchError
from bench.tables import figure, table

# This covers every order of up to 8 puzzles. Beyond that, the orders are a seeded sample.
_ORDERS = 50_000


class Graded(NamedTuple):
    effort: float
    level: nonokit.Level
    cells: int


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("puzzles", type=Path, help="a file or a folder of puzzles")
    parser.add_argument("--ratings", type=Path, metavar="CSV", help="a line for each puzzle")


def run(arguments: Namespace) -> int:
    found = list(map(_graded, nonokit.check(arguments.puzzles, jobs=1)))
    graded = [one for one in found if one]
    if not graded or (arguments.ratings and len(graded) < len(found)):
        raise BenchError(f"only {len(graded):,} of the {len(found):,} puzzles have a grade")
    headings = ["Grade", "Puzzles", "Different efforts", "10%", "Median", "90%", "Against size"]
    print(table(headings, _spreads(graded)))
    if arguments.ratings:
        efforts = [one.effort for one in graded]
        rows = (
            [name, str(len(values)), _agreement(efforts, values), f"{chance(efforts, values):.3f}"]
            for name, values in _measures(arguments.ratings, len(graded)).items()
        )
        print(table(["Measure", "Puzzles", "Agreement", "Chance"], rows))
    return 0


def ranks(values: Sequence[float]) -> list[float]:
    """Ranks the values from 1. Equal values share the mean of their places."""
    order = sorted(values)
    return [(bisect_left(order, value) + 1 + bisect_right(order, value)) / 2 for value in values]


def rank_correlation(first: Sequence[float], second: Sequence[float]) -> float:
    return correlation(ranks(first), ranks(second))


def chance(first: Sequence[float], second: Sequence[float]) -> float:
    fixed, moving, count, rng = ranks(first), ranks(second), len(first), Random(0)
    sampled = (rng.sample(moving, count) for _ in range(_ORDERS))
    orders = permutations(moving) if factorial(count) <= _ORDERS else sampled
    # Only this sum in the correlation depends on the order, and with ranks it is exact.
    seen = sum(map(mul, fixed, moving))
    return fmean(sum(map(mul, fixed, order)) >= seen for order in orders)


def _agreement(first: Sequence[float], second: Sequence[float]) -> str:
    varied = len(set(first)) > 1 and len(set(second)) > 1
    return f"{rank_correlation(first, second):.2f}" if varied else "-"


def _graded(report: nonokit.Report) -> Graded | None:
    if not (report.result and report.grade and report.effort):
        return None
    puzzle = report.result.puzzle
    return Graded(report.effort, report.grade, puzzle.width * puzzle.height)


def _spreads(graded: list[Graded]) -> Iterator[list[str]]:
    for level in nonokit.Level:
        if some := sorted(one for one in graded if one.level is level):
            efforts = [one.effort for one in some]
            counts = (f"{count:,}" for count in (len(some), len(set(efforts))))
            marks = (figure(efforts[len(some) * tenths // 10]) for tenths in (1, 5, 9))
            yield [level, *counts, *marks, _agreement(efforts, [one.cells for one in some])]


def _measures(path: Path, count: int) -> dict[str, list[float]]:
    try:
        names, *rows = filter(None, csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))
        columns = zip(names, *rows, strict=True)
        measures = {name: list(map(float, values)) for name, *values in columns}
    except ValueError:
        raise BenchError(f"{path} needs a heading, and then a number in every cell") from None
    if len(rows) != count:
        raise BenchError(f"{path} rates {len(rows):,} puzzles, but there are {count:,}")
    return measures
