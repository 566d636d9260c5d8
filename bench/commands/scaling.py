"""Time `nonokit check` on a collection, and on one ten times as large.

The puzzles are dense random squares, all different, in one file. Memory is the peak of the largest
process, which is the one that reads and writes, and keeps a hash of each puzzle.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bench.entrants import as_json
from bench.errors import BenchError
from bench.processes import Usage, measure, nonokit_command
from bench.sets import scattered
from bench.tables import figure, ratio, table

_DENSITY = 0.65


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--count", type=int, default=3000, metavar="N", help="puzzles in the smaller one (3000)")
    add("--side", type=int, default=15, metavar="N", help="(15)")
    add("--jobs", type=int, metavar="N", help="(every core)")


def run(arguments: Namespace) -> int:
    if min(arguments.count, arguments.side) < 1:
        raise BenchError("--count and --side must be above 0")
    usages = {count: _usage(count, arguments) for count in (arguments.count, 10 * arguments.count)}
    rows = []
    for count, usage in usages.items():
        pairs = zip(usage, usages[arguments.count], strict=True)
        rows.append([f"{count:,}", *(t for v, base in pairs for t in (figure(v), ratio(v, base)))])
    print(table(["Puzzles", "Wall s", "Ratio", "CPU s", "Ratio", "Peak MB", "Ratio"], rows, 0))
    return 0


def _usage(count: int, arguments: Namespace) -> Usage:
    random, jobs = Random(1), [] if arguments.jobs is None else ["--jobs", str(arguments.jobs)]
    with TemporaryDirectory() as folder:
        path = Path(folder, "puzzles.jsonl")
        with path.open("w") as file:
            for _ in range(count):
                print(as_json(scattered("dense", arguments.side, _DENSITY, 1, random)), file=file)
        done = measure([*nonokit_command(), "check", str(path), "--csv", *jobs])
    if done.status not in (0, 1) or done.output.count("\n") != count + 1:
        raise BenchError(f"nonokit check exited with {done.status}: {done.complaint}")
    return done.usage
