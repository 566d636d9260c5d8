"""Time one `nonokit check` of a folder against a peer that takes one file a run.

The peer's command gets each file's path as its last argument, and as many copies run at once as
nonokit has jobs. Give it the same time limit through its own options. Its CPU time is that of its
own processes, without the cost of starting them. Its answers are not read: `compare` does that.

  python -m bench collection puzzles/ --timeout 5 --peer "pbnsolve -u -b -x5"
"""

import json
import os
import shlex
import shutil
import subprocess
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bench.errors import BenchError
from bench.processes import measure, nonokit_command
from bench.tables import figure, ratio, table
from nonokit.engine.options import thread_count


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, help="a file for each puzzle")
    add("--peer", metavar="COMMAND", help="a program that checks one file")
    add("--timeout", type=float, default=60, metavar="S", help="nonokit's limit on each (60)")
    add("--jobs", type=int, metavar="N", help="cores for each entrant (all)")


def run(arguments: Namespace) -> int:
    jobs, peer = thread_count(arguments.jobs), shlex.split(arguments.peer or "")
    files = sorted(path for path in arguments.folder.rglob("[!.]*") if path.is_file())
    if not files:
        raise BenchError(f"{arguments.folder} is not a folder of puzzles")
    if peer and not shutil.which(peer[0]):
        raise BenchError(f"{peer[0]} is not a program that can be run")
    options = ["--json", "--jobs", str(jobs), "--timeout", str(arguments.timeout)]
    done = measure([*nonokit_command(), "check", str(arguments.folder), *options])
    reports = [json.loads(line) for line in done.output.splitlines()]
    if len(reports) != len(files):
        raise BenchError(f"{len(files):,} files gave {len(reports):,} reports: {done.complaint}")
    times = {"nonokit check": (done.usage.wall, done.usage.cpu)}
    verdicts = Counter(report.get("verdict", "error") for report in reports)
    notes = ["nonokit: " + ", ".join(f"{n:,} {name}" for name, n in verdicts.most_common()) + "."]
    if cut := sum(r.get("verdict") == "multiple" and not r["ambiguous_complete"] for r in reports):
        notes.append(f"The time ran out in listing the varying cells of {cut:,}.")
    if peer:
        wall, cpu, failures = _one_by_one(peer, files, jobs)
        times[f"{Path(peer[0]).name}, one by one"] = wall, cpu
        notes.append(f"The peer exited with an error on {failures:,} of {len(files):,} files.")
    ours = done.usage
    rows = (
        [name, figure(wall), ratio(wall, ours.wall), figure(cpu), ratio(cpu, ours.cpu)]
        for name, (wall, cpu) in times.items()
    )
    print(table(["Entrant", "Wall s", "Ratio", "CPU s", "Ratio"], rows))
    print(*notes)
    return 0


def _one_by_one(command: list[str], files: list[Path], jobs: int) -> tuple[float, float, int]:
    """Returns the wall time, the CPU time, and how many runs failed."""

    def failed(path: Path) -> bool:
        nowhere = subprocess.DEVNULL
        return bool(subprocess.call([*command, path], stdout=nowhere, stderr=nowhere))

    def cpu() -> float:
        times = os.times()
        return times.children_user + times.children_system

    started, before = time.perf_counter(), cpu()
    with ThreadPoolExecutor(jobs) as pool:
        failures = sum(pool.map(failed, files))
    return time.perf_counter() - started, cpu() - before, failures
