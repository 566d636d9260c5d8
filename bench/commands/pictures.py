"""Time from_picture on each picture of a folder, against another release of nonokit.

python -m bench pictures old/bin/python pictures/
"""

import json
import statistics
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from operator import truediv

from bench.errors import BenchError
from bench.tables import figure, table
from nonokit.formats.files.opening import files_in

# The first picture is made twice, so that importing is not counted.
_TIMER = """
import contextlib, sys, time, nonokit
size, *names = sys.argv[1:]
seconds = []
for name in names[:1] + names:
    start = time.process_time()
    with contextlib.suppress(nonokit.NonogramError):
        nonokit.from_picture(name, size)
    seconds.append(time.process_time() - start)
print(seconds[1:])
"""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("other", metavar="PYTHON", help="one that has the other release")
    add("folder", help="of pictures")
    add("--size", default="25x25", metavar="WxH", help="of the puzzles (25x25)")
    add("--repeat", type=int, default=3, metavar="N", help="runs of each, in turn (3)")


def run(arguments: Namespace) -> int:
    names = [*files_in(arguments.folder)]
    if arguments.repeat < 1 or not names:
        raise BenchError("--repeat must be above 0, and the folder must have a picture")
    runs = [
        [_seconds(python, arguments.size, names) for python in (sys.executable, arguments.other)]
        for _ in range(arguments.repeat)
    ]
    ours, theirs = ([*map(min, zip(*each, strict=True))] for each in zip(*runs, strict=True))
    ratios = [*map(truediv, ours, theirs)]
    rows = [
        ["All together", figure(sum(ours) / sum(theirs))],
        ["The median picture", figure(statistics.median(ratios))],
        ["The worst", figure(max(ratios))],
    ]
    print(table([f"{len(names)} pictures", "CPU time, as a multiple of the other's"], rows))
    return 0


def _seconds(python: str, size: str, names: list[str]) -> list[float]:
    done = subprocess.run(
        [python, "-c", _TIMER, size, *names], capture_output=True, text=True, check=False
    )
    if done.returncode:
        raise BenchError(f"{python} failed: {done.stderr.strip()}")
    return list(json.loads(done.stdout))
