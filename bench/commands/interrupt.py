"""Time Ctrl-C: from SIGINT to the exit of `nonokit solve`, at several moments of a search.

The puzzles are sparse random squares, and their solutions are counted, so that the work never
ends by itself. On the largest, the early moments fall in reading and in line logic.
"""

import signal
import subprocess
import sys
import time
from argparse import ArgumentParser, Namespace
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bench.entrants import as_json
from bench.errors import BenchError
from bench.processes import nonokit_command
from bench.sets import scattered
from bench.tables import figure, table

_DENSITY = 0.3
_PATIENCE = 10
_ENGINES = ["native", "python"]


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--sides", type=int, nargs="+", default=[60, 1000], metavar="N", help="(60 1000)")
    add("--engines", nargs="+", choices=_ENGINES, default=_ENGINES, help="(both)")
    add("--jobs", type=int, nargs="+", default=[1], metavar="N", help="thread counts (1)")
    text = "seconds from the start to the signal (0.2 0.5 1 2 4)"
    add("--moments", type=float, nargs="+", default=[0.2, 0.5, 1, 2, 4], metavar="S", help=text)


def run(arguments: Namespace) -> int:
    if min(arguments.sides + arguments.moments) <= 0:
        raise BenchError("--sides and --moments must be above 0")
    rows, sound = [], True
    with TemporaryDirectory() as folder:
        path = Path(folder, "puzzle.json")
        for side in arguments.sides:
            path.write_text(as_json(scattered("endless", side, _DENSITY, 1, Random(1))))
            for engine, jobs in product(arguments.engines, arguments.jobs):
                command = [*nonokit_command(), "solve", str(path), "--count"]
                command += ["--engine", engine, "--jobs", str(jobs)]
                results = [_latency(command, moment) for moment in arguments.moments]
                sound &= not any(isinstance(result, str) for result in results)
                cells = [r if isinstance(r, str) else f"{figure(r * 1000)} ms" for r in results]
                rows.append([f"{side}×{side}", engine, str(jobs), *cells])
    moments = [f"At {moment:g} s" for moment in arguments.moments]
    print(table(["Puzzle", "Engine", "Jobs", *moments], rows, labels=2))
    return 0 if sound else 1


def _latency(command: list[str], moment: float) -> float | str:
    """Returns the seconds from the signal to the exit, or what went wrong."""
    with subprocess.Popen(
        command,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        # A shell's background jobs ignore SIGINT, and their children would too.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            time.sleep(moment)
            if process.poll() is not None:
                return f"ended first, with {process.returncode}"
            start = time.perf_counter()
            process.send_signal(signal.SIGINT)
            _, errors = process.communicate(timeout=_PATIENCE)
            seconds = time.perf_counter() - start
        except subprocess.TimeoutExpired:
            return f">{_PATIENCE} s"
        finally:
            process.kill()
    if process.returncode not in (128 + signal.SIGINT, -signal.SIGINT):
        print(errors.decode(errors="replace"), end="", file=sys.stderr)
        return f"exit {process.returncode}"
    return seconds
