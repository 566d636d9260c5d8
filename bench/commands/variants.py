"""Time puzzles with blots, glued triangles or a hexagon beside ordinary ones with as many cells.

Each is set against the median of the --nearest ordinary puzzles of --beside whose numbers of cells
are closest to its own. A puzzle's time is the least of --repeat calls of `solve`.

  python -m bench variants tkocka.g vcely.g --beside pictures/
"""

import statistics
from argparse import ArgumentParser, Namespace

import nonokit
from bench.errors import BenchError
from bench.tables import figure, ratio, table
from nonokit.puzzle import geometry_of


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", metavar="INPUT", help="files or folders of the variants")
    add("--beside", required=True, metavar="INPUT", help="a file or folder of ordinary puzzles")
    add("--nearest", type=int, default=21, metavar="N", help="(21)")
    add("--repeat", type=int, default=20, metavar="N", help="(20)")


def run(arguments: Namespace) -> int:
    if min(arguments.nearest, arguments.repeat) < 1:
        raise BenchError("--nearest and --repeat must be above 0")
    ordinary = [puzzle for puzzle in nonokit.read_all(arguments.beside) if not puzzle.variant]
    if not ordinary:
        raise BenchError(f"{arguments.beside} has no ordinary puzzle")
    rows = [
        _row(name, puzzle, ordinary, arguments)
        for name in arguments.inputs
        for puzzle in nonokit.read_all(name)
        if puzzle.variant
    ]
    if not rows:
        raise BenchError("the inputs have no variant")
    print(table(["Puzzle", "Variant", "Cells", "ms", "Ordinary ms", "Ratio"], rows, 2))
    return 0


def _row(
    name: str, puzzle: nonokit.Puzzle, ordinary: list[nonokit.Puzzle], arguments: Namespace
) -> list[str]:
    cells = _cells(puzzle)
    nearest = sorted(ordinary, key=lambda other: abs(_cells(other) - cells))[: arguments.nearest]
    own = _seconds(puzzle, arguments.repeat)
    usual = statistics.median(_seconds(other, arguments.repeat) for other in nearest)
    times = [figure(1000 * own), figure(1000 * usual), ratio(own, usual)]
    return [puzzle.title or name, str(puzzle.variant), f"{cells:,}", *times]


def _cells(puzzle: nonokit.Puzzle) -> int:
    return geometry_of(puzzle).inside.bit_count()


def _seconds(puzzle: nonokit.Puzzle, repeat: int) -> float:
    return min(nonokit.solve(puzzle).seconds for _ in range(repeat))
