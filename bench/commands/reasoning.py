"""Time grades, hints and explanations against a solve, and count the techniques used.

Times are CPU time in this process. Hints are asked for at five moments of each explanation.
"""

import statistics
from argparse import ArgumentParser, Namespace
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from time import process_time
from typing import TypeVar

import nonokit
from bench.errors import BenchError
from bench.playing import shuffled
from bench.tables import figure, ratio, shares, table

_Answer = TypeVar("_Answer")
_MOMENTS = 5


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", nargs="?", type=Path, help="a folder of puzzles (the library's)")
    add("--side", type=int, metavar="N", help="only N×N puzzles")
    add("--line-solvable", action="store_true", help="only those that line logic solves")
    add("--count", type=int, default=100, metavar="N", help="a seeded sample of N puzzles (100)")


def run(arguments: Namespace) -> int:
    times: dict[str, list[float]] = defaultdict(list)

    def timed(name: str, call: Callable[[], _Answer]) -> _Answer:
        started = process_time()
        answer = call()
        times[name].append(1000 * (process_time() - started))
        return answer

    used: Counter[str] = Counter()
    faults = 0
    for _, puzzle in zip(range(arguments.count), _puzzles(arguments), strict=False):
        result = timed("solve", partial(nonokit.solve, puzzle))
        grading = timed("grade", partial(nonokit.grade, puzzle))
        explanation = timed("explain", partial(nonokit.explain, puzzle))
        used.update(step.technique for step in explanation.steps)
        for marks in _moments(explanation):
            faults += timed("hint", partial(nonokit.hint, puzzle, marks)).kind != "step"
        if grading.level and grading.level is not nonokit.Level.SEARCH:
            hardest = max((step.level.rank for step in explanation.steps), default=0)
            faults += explanation.end != result.solution or hardest != grading.level.rank
    if not used:
        raise BenchError("no puzzle of that kind has any steps")
    base = statistics.median(times["solve"])
    rows = (
        [name, str(len(spent)), figure(median), figure(max(spent)), ratio(median, base)]
        for name, spent in times.items()
        for median in [statistics.median(spent)]
    )
    print(table(["Call", "Calls", "Median ms", "Slowest ms", "Ratio"], rows))
    print(shares("Technique", "Steps", used))
    if faults:
        print(f"{faults} answers disagree with each other.")
    return int(faults > 0)


def _puzzles(arguments: Namespace) -> Iterator[nonokit.Puzzle]:
    """Yields the puzzles without their goals, since a goal would spare a hint its solve."""
    for puzzle in shuffled(arguments.folder, seed=0):
        if arguments.side and {puzzle.width, puzzle.height} != {arguments.side}:
            continue
        if not arguments.line_solvable or nonokit.solve(puzzle, logic=True).line_solvable:
            yield puzzle.replace(goal=None)


def _moments(explanation: nonokit.Explanation) -> Iterator[nonokit.Grid]:
    """Yields the marks of a player, who cannot write down a colour that is merely ruled out."""
    rows, steps = [list(row) for row in explanation.start], explanation.steps
    chosen = {len(steps) * i // _MOMENTS for i in range(_MOMENTS)}
    for number, step in enumerate(steps):
        if number in chosen:
            yield nonokit.Grid(map("".join, rows))
        for row, column, value in step.cells:
            if len(value) == 1:
                rows[row][column] = value
