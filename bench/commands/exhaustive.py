"""Solve the puzzle of every square black-and-white picture of a size, and check each verdict.

The verdicts are checked against a tally, made without any solver, of how many pictures have each
set of clues, and the total against the published count of unique puzzles, OEIS A242876.
"""

from argparse import ArgumentParser, Namespace
from array import array
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from math import prod

from bench.cases import clue_of
from bench.errors import BenchError
from bench.tables import table
from nonokit.engine.base import Status
from nonokit.engine.binding import core

PUBLISHED_UNIQUE = {1: 2, 2: 14, 3: 384, 4: 52_362, 5: 25_309_575}
Lengths = tuple[int, ...]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--side", type=int, default=5, metavar="N", help="up to 5 (5)")
    parser.add_argument("--jobs", type=int, metavar="N", help="processes (one for each core)")


def run(arguments: Namespace) -> int:
    side = arguments.side
    if side not in PUBLISHED_UNIQUE:
        raise BenchError("--side must be from 1 to 5")
    with ProcessPoolExecutor(arguments.jobs) as pool:
        counts = sum(pool.map(partial(_tally, side), _lines_by_clue(side)), Counter[str]())
    names = ["pictures", "puzzles", "unique", "line-solvable", "wrong"]
    print(
        table([name.capitalize() for name in names], [[f"{counts[name]:,}" for name in names]], 0)
    )
    print(f"The published count of unique puzzles is {PUBLISHED_UNIQUE[side]:,}.")
    right = counts["unique"] == PUBLISHED_UNIQUE[side] and counts["pictures"] == 2 ** (side * side)
    return 0 if right and not counts["wrong"] else 1


def _lines_by_clue(side: int) -> dict[Lengths, list[tuple[str, ...]]]:
    """Groups every possible line by its clue. A clue ends with a 0, as the core takes it."""
    lines = defaultdict(list)
    for line in product("01", repeat=side):
        lines[(*(length for length, _ in clue_of(line)), 0)].append(line)
    return lines


def _tally(side: int, top: Lengths) -> Counter[str]:
    """Counts the verdicts on the puzzles whose first row has this clue."""
    lines, counts = _lines_by_clue(side), Counter[str]()
    clue_for = {line: clue for clue, each in lines.items() for line in each}.__getitem__
    for rest in product(lines, repeat=side - 1):
        ways = [lines[clue] for clue in (top, *rest)]
        rows = sum(rest, (side, side, 1, *top))
        pictures = Counter(tuple(map(clue_for, zip(*one, strict=True))) for one in product(*ways))
        unique = by_lines = wrong = 0
        for columns, expected in pictures.items():
            found, stalled = _solve(array("I", (*sum(columns, rows), 0)))
            unique += found == 1
            by_lines += not stalled
            wrong += found != expected
        counts.update(pictures=prod(map(len, ways)), puzzles=len(pictures), unique=unique)
        counts.update({"line-solvable": by_lines, "wrong": wrong})
    return counts


def _solve(numbers: "array[int]") -> tuple[int, bool]:
    """How many solutions the core lists, and whether line logic stalls.

    A Puzzle and a Result for each would take ten times as long.
    """
    engine, found, stalled = core(), 0, False
    solver = engine.nk_new(numbers, len(numbers))
    while (status := engine.nk_run_briefly(solver, 10**6)) < Status.EXHAUSTED:
        found += status == Status.FOUND
        stalled |= status == Status.STALLED
    engine.nk_free(solver)
    return found, stalled
