"""Time one command line against another release of nonokit, and compare their answers.

The two take turns, and the ratio is of their CPU time in all, workers included. The command must
print JSON. Objects whose verdict, grade or only solution differs make the run faulty.

  python -m bench release old/bin/nonokit -- solve --json --jobs 1 pictures.jsonl
"""

import json
from argparse import ArgumentParser, Namespace
from collections import Counter

from bench.errors import BenchError
from bench.processes import Finished, measure, nonokit_command
from bench.tables import figure, ratio, table

_ANSWERS = {"verdict", "grade", "solutions"}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("other", metavar="PROGRAM", help="the other release's nonokit")
    add("words", nargs="+", metavar="WORD", help="the command and its arguments")
    add("--repeat", type=int, default=3, metavar="N", help="runs of each (3)")


def run(arguments: Namespace) -> int:
    if arguments.repeat < 1:
        raise BenchError("--repeat must be above 0")
    programs = {"This one": nonokit_command(), "The other": [arguments.other]}
    runs: dict[str, list[Finished]] = {name: [] for name in programs}
    for _ in range(arguments.repeat):
        for name, program in programs.items():
            runs[name].append(measure([*program, *arguments.words]))
    cpu = {name: sum(done.usage.cpu for done in each) / len(each) for name, each in runs.items()}
    rows = (
        [
            name,
            figure(cpu[name]),
            ratio(cpu[name], cpu["This one"]),
            figure(each[0].usage.megabytes),
        ]
        for name, each in runs.items()
    )
    print(table(["Release", "CPU s", "Ratio", "Peak MB"], rows))
    differing = differences(*(each[0].output for each in runs.values()))
    counts = ", ".join(f"{name} in {count:,}" for name, count in sorted(differing.items()))
    print(f"Fields that differ, timings aside: {counts or 'none'}.")
    return int(bool(_ANSWERS & differing.keys()))


def differences(ours: str, theirs: str) -> Counter[str]:
    """For each of the other release's fields, how many objects differ in it."""
    try:
        objects = [map(json.loads, text.splitlines()) for text in (ours, theirs)]
        pairs = list(zip(*objects, strict=True))
    except ValueError:
        raise BenchError("the two did not print the same number of JSON objects") from None
    if not pairs:
        raise BenchError("neither printed anything")
    return Counter(
        name
        for new, old in pairs
        for name, value in old.items()
        if "seconds" not in name and new.get(name) != value
        if name != "solutions" or old.get("verdict") not in ("multiple", "solved")
    )
