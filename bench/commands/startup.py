"""Time the solving of a tiny puzzle, whole process, against `python -c pass`."""

import statistics
import sys
from argparse import ArgumentParser, Namespace

from bench.cases import from_picture
from bench.entrants import as_json
from bench.errors import BenchError
from bench.processes import measure, nonokit_command
from bench.tables import figure, ratio, table

_BASE = "python -c pass"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--repeat", type=int, default=30, metavar="N", help="runs of each (30)")


def run(arguments: Namespace) -> int:
    if arguments.repeat < 1:
        raise BenchError("--repeat must be above 0")
    puzzle = as_json(from_picture("tiny", "101111001", 3))
    commands = {
        _BASE: [sys.executable, "-c", "pass"],
        "nonokit solve": [*nonokit_command(), "solve"],
        "nonokit solve --json": [*nonokit_command(), "solve", "--json"],
    }
    times: dict[str, list[float]] = {name: [] for name in commands}
    for turn in range(arguments.repeat + 1):
        for name, command in commands.items():
            done = measure(command, puzzle)
            if done.status:
                raise BenchError(f"{name} exited with {done.status}: {done.complaint}")
            if turn:  # The first turn only warms the caches.
                times[name].append(done.usage.wall * 1000)
    medians = {name: statistics.median(values) for name, values in times.items()}
    rows = (
        [f"`{name}`", figure(min(times[name])), figure(median), ratio(median, medians[_BASE])]
        for name, median in medians.items()
    )
    print(table(["Command", "Fastest ms", "Median ms", "Ratio"], rows))
    return 0
