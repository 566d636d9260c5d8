"""Time the generator on one core, gate included, and check what it makes.

Random puzzles are also timed as a command, beside `check` on the same puzzles. With `--release`,
expert puzzles are timed as a command beside another release. The two commands take turns.

  python -m bench generate --release old/bin/nonokit
"""

import json
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import NamedTuple

import nonokit
from bench.errors import BenchError
from bench.processes import Finished, measure, nonokit_command
from bench.tables import figure, ratio, table
from nonokit.author.generating.order import Style
from nonokit.author.options import GRADES
from nonokit.logic.levels import Level


class _Order(NamedTuple):
    quantity: int
    side: int
    grade: Level
    style: Style = "shapes"
    density: float | None = None


_ORDERS = [
    _Order(100, 15, Level.HARD),
    _Order(10, 30, Level.EXPERT),
    *(_Order(5, 50, grade) for grade in GRADES),
    _Order(100, 20, Level.EXPERT, "random", 0.35),
    _Order(5, 50, Level.EXPERT, "random", 0.5),
    _Order(20, 15, Level.SEARCH, "random"),
]
# The count and the side of each order that is given to both releases.
_EXPERT_ORDERS = [(500, 10), (500, 15), (100, 30)]


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--seed", type=int, default=0, metavar="N", help="the generator's (0)")
    add("--count", type=int, default=10_000, metavar="N", help="random 10×10 puzzles (10000)")
    add("--release", metavar="PROGRAM", help="another release's nonokit")
    add("--repeat", type=int, default=3, metavar="N", help="runs of each command (3)")


def run(arguments: Namespace) -> int:
    if min(arguments.count, arguments.repeat) < 1:
        raise BenchError("--count and --repeat must be above 0")
    sound = [_time_orders(arguments.seed), _time_beside_check(arguments)]
    if arguments.release:
        sound.append(_time_beside_release(arguments))
    return int(not all(sound))


def _time_orders(seed: int) -> bool:
    """Returns whether every puzzle has its grade."""
    rows, is_sound = [], True
    for count, side, grade, style, density in _ORDERS:
        seconds, started = [], time.process_time()
        for puzzle in nonokit.generate(
            side, count=count, grade=grade, style=style, density=density, seed=seed, jobs=1
        ):
            seconds.append(time.process_time() - started)
            is_sound &= nonokit.grade(puzzle).level == grade
            started = time.process_time()
        kind = f"{style} at {density}" if density else style
        name = f"{count} {grade} {side}×{side}, {kind}"
        rows.append([name, figure(sum(seconds)), figure(max(seconds))])
    print(table(["Puzzles", "CPU s in all", "The slowest one"], rows))
    return is_sound


def _time_beside_check(arguments: Namespace) -> bool:
    """Returns whether `check` passes every puzzle, and finds no duplicate."""
    options = ["--style", "random", *_options(arguments.count, 10, arguments.seed)]
    made, checked = [], []
    for _ in range(arguments.repeat):
        made.append(_generated(nonokit_command(), options))
        checked.append(measure([*nonokit_command(), "check", "--jobs", "1"], made[-1].output))
    name = f"{arguments.count:,} random 10×10"
    row = [name, figure(_cpu(made)), figure(_cpu(checked)), ratio(_cpu(made), _cpu(checked))]
    print(table(["Puzzles", "`generate`, CPU s", "`check`", "Ratio"], [row]))
    return not checked[-1].status and "duplicate" not in checked[-1].output


def _time_beside_release(arguments: Namespace) -> bool:
    """Returns whether the other release's puzzles are still made, apart from its duplicates."""
    rows, is_sound = [], True
    for count, side in _EXPERT_ORDERS:
        options = ["--grade", "expert", *_options(count, side, arguments.seed)]
        ours, theirs = [], []
        for _ in range(arguments.repeat):
            ours.append(_generated(nonokit_command(), options))
            theirs.append(_generated([arguments.release], options))
        seconds = _cpu(ours), _cpu(theirs)
        rows.append(
            [f"{count} expert {side}×{side}", *map(figure, seconds), ratio(seconds[1], seconds[0])]
        )
        reports = nonokit.check(_puzzles(theirs[0]), jobs=1)
        kept = [
            puzzle
            for puzzle, report in zip(_puzzles(theirs[0]), reports, strict=True)
            if not report.duplicate
        ]
        is_sound &= _puzzles(ours[0])[: len(kept)] == kept
    print(table(["Puzzles", "This release, CPU s", "The other", "Ratio"], rows))
    if not is_sound:
        print("The two releases made different puzzles.")
    return is_sound


def _options(count: int, side: int, seed: int) -> list[str]:
    return ["--count", str(count), "--size", str(side), "--seed", str(seed), "--jobs", "1"]


def _generated(program: Sequence[str], options: Sequence[str]) -> Finished:
    done = measure([*program, "generate", *options])
    if done.status:
        raise BenchError(f"generate failed: {done.complaint}")
    return done


def _puzzles(done: Finished) -> list[nonokit.Puzzle]:
    return [nonokit.Puzzle.from_goal(json.loads(line)["goal"]) for line in done.output.splitlines()]


def _cpu(runs: Sequence[Finished]) -> float:
    return sum(done.usage.cpu for done in runs) / len(runs)
