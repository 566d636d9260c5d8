"""Functions for workers to run, and tools for watching them. Workers import this by name."""

import os
import stat
import time
from pathlib import Path

import psutil

from nonokit.batch.tasks import Split
from nonokit.engine.limits import Stopped
from tests.support.puzzles import as_json, puzzle_of, random_picture
from tests.support.waiting import GUARD


def square(number, _):
    if number == "bad":
        raise ValueError("not a number")
    return number * number


def halve(numbers, _):
    """Splits a range until single numbers are left."""
    if len(numbers) == 1:
        return numbers[0]
    return Split([numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]] if numbers else [])


def die_on(number, _):
    if number == "poison":
        psutil.Process().kill()
    return number


def read_input(*_):
    """Returns what a library would find on standard input."""
    return stat.S_ISFIFO(os.fstat(0).st_mode) or os.read(0, 1)


def meet(place, _):
    """Returns only once two processes are at work together."""
    Path(place, str(os.getpid())).touch()
    deadline = time.monotonic() + GUARD
    while len(list(Path(place).iterdir())) < 2 and time.monotonic() < deadline:
        time.sleep(0.01)
    return os.getpid()


def wait_for_stop(place, limits):
    """Leaves a file as it starts, and another when it is told to stop."""
    if place is None:
        return
    Path(place, "started").write_text(str(os.getpid()))
    deadline = time.monotonic() + GUARD
    while time.monotonic() < deadline:
        if limits.stopping:
            Path(place, "stopped").touch()
            raise Stopped
        time.sleep(0.01)


def collection(count):
    """Lines of JSON with every kind of verdict, some duplicates, and lines that cannot be read."""
    lines = []
    for seed in range(count):
        puzzle = puzzle_of(random_picture(seed % (count - 3), 5 + seed % (count - 3) % 4, 7, 0.5))
        if seed % 11 == 5:
            puzzle = puzzle.replace(rows=[*puzzle.rows[1:], puzzle.rows[0]])
        lines.append('{"rows": 1}\n' if seed % 17 == 9 else as_json(puzzle, title=f"No. {seed}"))
    return lines


def untimed(objects):
    return [{k: v for k, v in fields.items() if "seconds" not in k} for fields in objects]


def children_of(pid):
    return [child.pid for child in psutil.Process(pid).children()]


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
