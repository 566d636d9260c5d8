"""Measure `diagnose`: how often it ranks the true clue first, and how long it takes.

Real pictures are given one seeded slip each: half are off by one, a quarter a dropped number, and a
quarter two neighbours swapped. A slip that leaves a solution is drawn again. Pictures count whether
or not they are unique or line-solvable. They are dealt into two halves by their clues alone, so
that the ranking can be tuned on one half and reported on the other.

With --pairs each picture gets two slips in different lines, drawn independently in those shares.
"""

import statistics
import time
import zlib
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import nonokit
from bench.errors import BenchError
from bench.tables import figure, table
from nonokit.clues import Block, Clue, Line
from nonokit.engine.reasons import unequal_totals
from nonokit.puzzle import Puzzle, lines_of
from nonokit.typos.diagnosis import Diagnosis
from nonokit.typos.fixes import edited

_KINDS = ("off by one", "dropped", "off by one", "swapped")
_HALVES = ("tuning", "report")
_PATIENCE = 2_000_000


class Typo(NamedTuple):
    kinds: tuple[str, ...]
    puzzle: Puzzle
    meant: dict[Line, Clue]


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("pictures", nargs="+", type=Path, metavar="PATH", help="files or folders of real puzzles")
    add("--count", type=int, default=300, metavar="N", help="how many pictures (300)")
    add("--half", choices=[*_HALVES, "both"], default="report", help="which pictures (report)")
    add("--side", type=int, default=35, metavar="N", help="the longest side allowed (35)")
    add("--seed", type=int, default=1, metavar="N", help="(1)")
    add("--pairs", action="store_true", help="give each picture two slips, and look for the pair")


def run(arguments: Namespace) -> int:
    outcomes: dict[str, list[tuple[int | None, float]]] = defaultdict(list)
    for typo in islice(typos(arguments), arguments.count):
        start = time.process_time()
        diagnosis = nonokit.diagnose(typo.puzzle)
        seconds = time.process_time() - start
        for group in *_groups(typo, diagnosis), "all":
            outcomes[group].append((rank_of(typo, diagnosis), seconds))
    if not outcomes:
        raise BenchError("no picture was small enough, in that half, and open to a slip")
    headings = ["Slip", "Puzzles", "First", "Top three", "Listed", "Mean CPU s", "Worst CPU s"]
    groups = sorted(outcomes, key=lambda group: (group == "all", " and " not in group, group))
    print(table(headings, [_row(group, outcomes[group]) for group in groups]))
    return 0


def typos(arguments: Namespace) -> Iterator[Typo]:
    random, made = Random(arguments.seed), 0
    for picture in pictures(arguments.pictures, arguments.half, arguments.side, random):
        if arguments.pairs:
            kinds = [_KINDS[int(random.random() * len(_KINDS))] for _ in range(2)]
        else:
            kinds = [_KINDS[made % len(_KINDS)]]
        if typo := mistyped(picture, kinds, random):
            made += 1
            yield typo


def rank_of(typo: Typo, diagnosis: Diagnosis) -> int | None:
    """Returns where the edits that undo the slips are listed, from 0."""
    offers = diagnosis.pairs if len(typo.meant) == 2 else [(fix,) for fix in diagnosis.fixes]
    truth = {("replace", *line, clue) for line, clue in typo.meant.items()}
    edits = [{(fix.action, fix.axis, fix.line, fix.clue) for fix in offer} for offer in offers]
    return next((rank for rank, offered in enumerate(edits) if offered == truth), None)


def pictures(paths: Sequence[Path], half: str, side: int, random: Random) -> Iterator[Puzzle]:
    """Yields the puzzles in a seeded order, with nothing but their clues and colours."""
    files = [file for path in paths for file in (sorted(path.rglob("*")) or [path])]
    for file in sorted(
        filter(lambda file: not file.is_dir(), files), key=lambda _: random.random()
    ):
        for puzzle in nonokit.read_all(file):
            dealt = _HALVES[zlib.crc32(repr([*map(_lengths, puzzle.rows)]).encode()) % 2]
            if half in (dealt, "both") and max(puzzle.width, puzzle.height) <= side:
                yield Puzzle(puzzle.rows, puzzle.columns, palette=puzzle.palette)


def mistyped(puzzle: Puzzle, kinds: Sequence[str], random: Random) -> Typo | None:
    """Returns the puzzle with these slips in different lines and no solution, if one is found."""
    lines = [(line, clue) for line, clue, _ in lines_of(puzzle) if clue]
    for _ in range(50 if lines else 0):
        slipped, meant = puzzle, {}
        for kind in kinds:
            line, clue = lines[int(random.random() * len(lines))]
            typed = _slipped(clue, kind, random)
            if typed != clue and all(block.length for block in typed):
                slipped, meant[line] = edited(slipped, "replace", line, typed), clue
        if len(meant) < len(kinds):
            continue
        if nonokit.solve(slipped, first=True, budget=_PATIENCE).verdict is nonokit.Verdict.NONE:
            return Typo(tuple(kinds), slipped, meant)
    return None


def _slipped(meant: Clue, kind: str, random: Random) -> Clue:
    typed, i = list(meant), int(random.random() * len(meant))
    if kind == "dropped":
        del typed[i]
    elif kind == "swapped":
        typed[i : i + 2] = typed[i : i + 2][::-1]
    else:
        typed[i] = Block(typed[i].length + (1 if random.random() < 0.5 else -1), typed[i].color)
    return tuple(typed)


def _groups(typo: Typo, diagnosis: Diagnosis) -> list[str]:
    """Returns the rows of the table in which this typo is counted."""
    paired = len(typo.kinds) > 1
    # One fix that gives one solution hides two typos, since pairs are then not looked for.
    hidden = any(fix.verdict is nonokit.Verdict.UNIQUE for fix in diagnosis.fixes)
    groups = {
        " and ".join(sorted(typo.kinds)): True,
        "in colour": bool(typo.puzzle.palette),
        "totals agree": paired and not unequal_totals(typo.puzzle),
        "no single fix gives one solution": paired and not hidden,
    }
    return [group for group, counts in groups.items() if counts]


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
