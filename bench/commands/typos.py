"""Measure `diagnose`: how often it ranks the true clue first, and how long it takes.

Real pictures are given one seeded slip each: half are off by one, a quarter a dropped number, and a
quarter two neighbours swapped. A slip that leaves a solution is drawn again. Pictures count whether
or not they are unique or line-solvable. They are dealt into two halves by their clues alone, so
that the ranking can be tuned on one half and reported on the other.
"""

import statistics
import time
import zlib
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import nonokit
from bench.errors import BenchError
from bench.tables import figure, table
from nonokit.clues import Block, Clue, Line
from nonokit.puzzle import Puzzle, lines_of

_KINDS = ("off by one", "dropped", "off by one", "swapped")
_HALVES = ("tuning", "report")
_PATIENCE = 2_000_000


class Typo(NamedTuple):
    kind: str
    puzzle: Puzzle
    line: Line
    meant: Clue


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("pictures", nargs="+", type=Path, metavar="PATH", help="files or folders of real puzzles")
    add("--count", type=int, default=300, metavar="N", help="how many pictures (300)")
    add("--half", choices=[*_HALVES, "both"], default="report", help="which pictures (report)")
    add("--side", type=int, default=35, metavar="N", help="the longest side allowed (35)")
    add("--seed", type=int, default=1, metavar="N", help="(1)")


def run(arguments: Namespace) -> int:
    random = Random(arguments.seed)
    outcomes: dict[str, list[tuple[int | None, float]]] = {kind: [] for kind in (*_KINDS, "all")}
    for picture in pictures(arguments.pictures, arguments.half, arguments.side, random):
        if len(outcomes["all"]) >= arguments.count:
            break
        if typo := mistyped(picture, _KINDS[len(outcomes["all"]) % len(_KINDS)], random):
            start = time.process_time()
            fixes = nonokit.diagnose(typo.puzzle).fixes
            seconds = time.process_time() - start
            edits = [(fix.action, Line(fix.axis, fix.line), fix.clue) for fix in fixes]
            truth = "replace", typo.line, typo.meant
            for kind in typo.kind, "all":
                outcomes[kind].append((edits.index(truth) if truth in edits else None, seconds))
    if not outcomes["all"]:
        raise BenchError("no picture was small enough, in that half, and open to a slip")
    headings = ["Slip", "Puzzles", "First", "Top three", "Listed", "Mean CPU s", "Worst CPU s"]
    print(table(headings, [_row(kind, found) for kind, found in outcomes.items() if found]))
    return 0


def pictures(paths: Sequence[Path], half: str, side: int, random: Random) -> Iterator[Puzzle]:
    """The puzzles in a seeded order, with nothing but their clues and colours."""
    files = [file for path in paths for file in (sorted(path.rglob("*")) or [path])]
    for file in sorted(
        filter(lambda file: not file.is_dir(), files), key=lambda _: random.random()
    ):
        for puzzle in nonokit.read_all(file):
            dealt = _HALVES[zlib.crc32(repr([*map(_lengths, puzzle.rows)]).encode()) % 2]
            if half in (dealt, "both") and max(puzzle.width, puzzle.height) <= side:
                yield Puzzle(puzzle.rows, puzzle.columns, palette=puzzle.palette)


def mistyped(puzzle: Puzzle, kind: str, random: Random) -> Typo | None:
    """The puzzle with one slip that leaves no solution, if a few tries find one."""
    lines = [(line, clue) for line, clue, _ in lines_of(puzzle) if clue]
    for _ in range(50 if lines else 0):
        line, meant = lines[int(random.random() * len(lines))]
        typed, i = list(meant), int(random.random() * len(meant))
        if kind == "dropped":
            del typed[i]
        elif kind == "swapped":
            typed[i : i + 2] = typed[i : i + 2][::-1]
        else:
            typed[i] = Block(typed[i].length + (1 if random.random() < 0.5 else -1), typed[i].color)
        if tuple(typed) == meant or any(block.length == 0 for block in typed):
            continue
        clues = list(puzzle.rows if line.axis == "row" else puzzle.columns)
        clues[line.number] = tuple(typed)
        slipped = puzzle.replace(**{f"{line.axis}s": clues})
        if nonokit.solve(slipped, first=True, budget=_PATIENCE).verdict is nonokit.Verdict.NONE:
            return Typo(kind, slipped, line, meant)
    return None


def _lengths(clue: Clue | None) -> list[int]:
    return [block.length for block in clue or ()]


def _row(kind: str, outcomes: list[tuple[int | None, float]]) -> list[str]:
    ranks = [rank for rank, _ in outcomes if rank is not None]
    seconds = [spent for _, spent in outcomes]
    hits = sum(rank < 1 for rank in ranks), sum(rank < 3 for rank in ranks), len(ranks)
    shares = [f"{count / len(outcomes):.1%}" for count in hits]
    return [
        kind,
        str(len(outcomes)),
        *shares,
        figure(statistics.mean(seconds)),
        figure(max(seconds)),
    ]
