"""Count the cells that repair changes, against a plain greedy search.

Greedy flips whichever undecided cell leaves the fewest undecided, until line logic finishes. The
pictures are thin outlines and diagonals, or those in a folder that are unfair as drawn.
"""

import math
import statistics
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import islice, pairwise

import nonokit
from bench.errors import BenchError
from bench.tables import figure, ratio, table
from nonokit.author.draft import Draft
from nonokit.bitsets import members
from nonokit.formats.reading import entries_in

Points = list[tuple[float, float]]

# Each shape is a list of paths in a square that runs from -1 to 1.
_TURN = [step * math.tau / 720 for step in range(721)]
_SHAPES: dict[str, list[Points]] = {
    "ring": [[(math.cos(angle), math.sin(angle)) for angle in _TURN]],
    "diagonal": [[(-1, -1), (1, 1)]],
    "cross": [[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]],
    "diamond": [[(0, -1), (1, 0), (0, 1), (-1, 0), (0, -1)]],
    "star": [[(math.sin(i * 0.4 * math.tau), -math.cos(i * 0.4 * math.tau)) for i in range(6)]],
    "wave": [[(angle / math.pi - 1, math.sin(1.5 * angle)) for angle in _TURN]],
}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", nargs="?", help="of black-and-white puzzles, instead of the thin shapes")
    add("--side", type=int, metavar="N", help="of a shape (25), or at most of a picture (30)")
    add("--count", type=int, default=100, metavar="N", help="pictures from the folder (100)")


def run(arguments: Namespace) -> int:
    if arguments.count < 1 or (arguments.side is not None and arguments.side < 2):
        raise BenchError("--count must be above 0, and --side above 1")
    if arguments.folder:
        pictures = list(islice(_unfair(arguments.folder, arguments.side or 30), arguments.count))
        if not pictures:
            raise BenchError(f"{arguments.folder} has no unfair picture of that size")
        greedy, ours, seconds = zip(*map(_measured, pictures), strict=True)
        rows = [
            _row(name, summary(greedy), summary(ours), summary(seconds))
            for name, summary in (("median", statistics.median), ("worst", max), ("all", sum))
        ]
        title = f"{len(pictures)} pictures"
    else:
        side = arguments.side or 25
        figures = {name: _measured(_drawn(paths, side)) for name, paths in _SHAPES.items()}
        rows = [_row(name, *measured) for name, measured in figures.items()]
        rows.append(_row("all", *map(sum, zip(*figures.values(), strict=True))))
        title = f"{side}×{side}"
    print(table([title, "Greedy's changes", "Repair's", "Ratio", "Repair's CPU s"], rows))
    return 0


def greedy_changes(picture: nonokit.Grid) -> int:
    draft, expert = Draft.of(nonokit.Puzzle.from_goal(picture)), nonokit.Level.EXPERT.rank
    flipped: set[int] = set()

    def left_open(cell: int) -> int:
        draft.paint(cell, 1 - draft.cells[cell])
        left = draft.stuck(expert).bit_count()
        draft.paint(cell, 1 - draft.cells[cell])
        return left

    while stuck := set(members(draft.stuck(expert))):
        if stuck <= flipped:
            break  # The greedy search has failed, so only its changes so far count against it.
        flipped.add(best := min(sorted(stuck - flipped), key=left_open))
        draft.paint(best, 1 - draft.cells[best])
    return len(flipped)


def _measured(picture: nonokit.Grid) -> tuple[int, int, float]:
    started = time.process_time()
    changes = len(nonokit.repair(nonokit.Puzzle.from_goal(picture)).changes)
    seconds = time.process_time() - started
    return greedy_changes(picture), changes, seconds


def _row(name: str, greedy: float, ours: float, seconds: float) -> list[str]:
    return [name, f"{greedy:g}", f"{ours:g}", ratio(ours, greedy), figure(seconds)]


def _unfair(folder: str, side: int) -> Iterator[nonokit.Grid]:
    for entry in entries_in(folder):
        puzzle = entry.puzzle
        if not isinstance(puzzle, nonokit.Puzzle) or puzzle.palette:
            continue
        if max(puzzle.width, puzzle.height) <= side:
            result = nonokit.solve(puzzle, budget=1_000_000)
            if result.solutions and not result.line_solvable:
                yield puzzle.goal or result.solution


def _drawn(paths: list[Points], side: int) -> nonokit.Grid:
    """Draws the paths one cell thick, with cells that touch only at corners where they can."""
    half, filled = (side - 1) / 2, set()
    for path in paths:
        cells: list[tuple[int, int]] = []
        for (x, y), (next_x, next_y) in pairwise(path):
            steps = 1 + int(4 * side * math.dist((x, y), (next_x, next_y)))
            for part in (step / steps for step in range(steps + 1)):
                r, c = y + (next_y - y) * part, x + (next_x - x) * part
                cell = round(half + half * r), round(half + half * c)
                while len(cells) > 1 and math.dist(cells[-2], cell) < 1.5:
                    cells.pop()
                cells.append(cell)
        filled.update(cells)
    return nonokit.Grid.from_bools([(r, c) in filled for c in range(side)] for r in range(side))
