"""Time every command that takes --timeout, on puzzles far too large to finish within it.

Each time is that of the whole process, so it includes starting, reading and printing. The last
column is `convert`, which only does those.
"""

from argparse import ArgumentParser, Namespace
from random import Random

from bench.errors import BenchError
from bench.processes import measure, nonokit_command
from bench.tables import figure, table
from nonokit import Puzzle, to_text

_COMMANDS = ["solve", "check", "explain", "hint", "diagnose", "make"]
# Each kind is a share of filled cells and a number of colours. Line logic finishes only the
# densest.
_KINDS = [(0.95, 1), (0.5, 1), (0.3, 3)]


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--sides", type=int, nargs="+", default=[300, 1000], metavar="N", help="(300 1000)")
    add("--timeout", type=float, default=1, metavar="S", help="(1)")


def run(arguments: Namespace) -> int:
    rows, limit = [], ["--timeout", str(arguments.timeout), "--json"]
    for side in arguments.sides:
        for filled, colors in _KINDS:
            puzzle = _puzzle(side, filled, "abc"[:colors] if colors > 1 else "#")
            times = [_seconds([name, "-", *limit], puzzle) for name in _COMMANDS]
            name = f"{side}×{side}, {filled:.0%} filled"
            if colors > 1:
                name += f", {colors} colours"
            rows.append([name, *times, _seconds(["convert"], puzzle)])
    print(table(["Puzzle", *(f"`{name}`" for name in [*_COMMANDS, "convert"])], rows))
    return 0


def _puzzle(side: int, filled: float, letters: str) -> str:
    """Returns a random picture, which keeps its goal so that `make` has something to repair."""
    weights = [1 - filled, *[filled / len(letters)] * len(letters)]
    cells = "".join(Random(1).choices("." + letters, weights, k=side * side))
    rows = [cells[start : start + side] for start in range(0, len(cells), side)]
    return to_text(Puzzle.from_goal(rows, palette=dict.fromkeys(letters, "#000000")))


def _seconds(words: list[str], text: str) -> str:
    done = measure([*nonokit_command(), *words], text)
    if done.status not in (0, 1, 3):
        raise BenchError(f"nonokit {words[0]} exited with {done.status}: {done.complaint}")
    return figure(done.usage.wall)
