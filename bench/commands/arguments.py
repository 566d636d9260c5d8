"""Measure the steps beyond line logic, and hints, against another release of nonokit.

It takes every puzzle that is graded `lookahead`. The releases take turns, and both are asked for
hints from the same marks: those at each stall of line logic, and those at five other moments.

  python -m bench arguments old/bin/python path/to/webpbn
"""

import json
import statistics
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import nonokit
from bench.errors import BenchError
from bench.tables import figure, ratio, table

_MOMENTS = 5
Steps = list[dict[str, Any]]


class Release:
    """One release's process, and what has been measured of it."""

    def __init__(self, python: str) -> None:
        command = [python, "-I", str(Path(__file__).parents[1] / "reasoner.py")]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)
        self.named: list[bool] = []
        self.words: list[int] = []
        self.techniques: Counter[str] = Counter()
        self.seconds: dict[bool, list[float]] = {True: [], False: []}

    def explain(self, puzzle: str) -> Steps:
        steps: Steps = self._ask(puzzle=puzzle)
        beyond = list(filter(_beyond_lines, steps))
        self.named.append(all(step["technique"] != "lookahead" for step in beyond))
        self.words += (len(step["text"].split()) for step in beyond)
        self.techniques.update(step["technique"] for step in beyond)
        return steps

    def hint(self, puzzle: str, marks: list[str], stalled: bool) -> None:
        self.seconds[stalled].append(self._ask(puzzle=puzzle, marks=marks))

    def figures(self) -> dict[str, float]:
        stalled, flowing = self.seconds[True], self.seconds[False]
        return {
            "Puzzles": len(self.named),
            "Finished with named techniques alone": sum(self.named),
            "Steps beyond line logic": len(self.words),
            "Words in such a step, median": statistics.median(self.words),
            "Words in such a step, ninth decile": _ninth_decile(self.words),
            "Hint at a stall, median ms": 1000 * statistics.median(stalled),
            "Hint at a stall, mean ms": 1000 * statistics.mean(stalled),
            "Hint at a stall, ninth decile ms": 1000 * _ninth_decile(stalled),
            "Hint elsewhere, median ms": 1000 * statistics.median(flowing),
            "Hint elsewhere, mean ms": 1000 * statistics.mean(flowing),
        }

    def _ask(self, **request: Any) -> Any:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(request), file=self.process.stdin, flush=True)
        if not (line := self.process.stdout.readline()):
            raise BenchError("a release gave no answer")
        return json.loads(line)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("other", metavar="PYTHON", help="a Python that has the other release")
    add("folder", type=Path, help="a folder of real puzzles")
    add("--side", type=int, default=30, metavar="N", help="the longest side allowed (30)")
    add("--count", type=int, metavar="N", help="a seeded sample of N puzzles (all)")


def run(arguments: Namespace) -> int:
    with ExitStack() as processes:
        ours, theirs = releases = [Release(python) for python in (sys.executable, arguments.other)]
        for release in releases:
            processes.enter_context(release.process)
        for puzzle in islice(_puzzles(arguments.folder, arguments.side), arguments.count):
            text = nonokit.to_text(puzzle, "json")
            theirs.explain(text)
            for marks, stalled in _moments(puzzle, ours.explain(text)):
                for release in releases:
                    release.hint(text, marks, stalled)
    if not ours.named:
        raise BenchError("no puzzle of that size is graded lookahead")
    pairs = zip(ours.figures().items(), theirs.figures().values(), strict=True)
    rows = ([name, _shown(new), _shown(old), ratio(new, old)] for (name, new), old in pairs)
    print(table(["Measure", "This one", "The other", "Ratio"], rows))
    used = ours.techniques
    shares = ([name, f"{n:,}", f"{n / used.total():.1%}"] for name, n in used.most_common())
    print(table(["Technique", "Steps", "Share"], shares))
    return 0


def _puzzles(folder: Path, side: int) -> Iterator[nonokit.Puzzle]:
    """Yields the puzzles without their goals, since a goal would spare a hint its solve."""
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    Random(0).shuffle(files)
    for puzzle in (puzzle for file in files for puzzle in nonokit.read_all(file)):
        small = max(puzzle.width, puzzle.height) <= side
        if small and nonokit.grade(puzzle).level is nonokit.Level.LOOKAHEAD:
            yield puzzle.replace(goal=None)


def _moments(puzzle: nonokit.Puzzle, steps: Steps) -> Iterator[tuple[list[str], bool]]:
    """Yields a player's marks, and whether line logic has stalled there."""
    rows = [["?"] * puzzle.width for _ in range(puzzle.height)]
    chosen = {len(steps) * i // _MOMENTS for i in range(_MOMENTS)}
    for number, step in enumerate(steps):
        if _beyond_lines(step) or number in chosen:
            yield list(map("".join, rows)), _beyond_lines(step)
        for row, column, value in step["cells"]:
            if len(value) == 1:
                rows[row][column] = value


def _beyond_lines(step: dict[str, Any]) -> bool:
    return bool(step["level"] == nonokit.Level.LOOKAHEAD)


def _ninth_decile(values: Sequence[float]) -> float:
    return sorted(values)[len(values) * 9 // 10]


def _shown(value: float) -> str:
    return f"{value:,}" if isinstance(value, int) else figure(value)
