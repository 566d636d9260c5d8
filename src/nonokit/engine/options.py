"""The options of a solve, declared and checked once."""

import os
import sys
from typing import Literal, NamedTuple, TypedDict

from nonokit.arguments import as_real, as_whole
from nonokit.engine.limits import MEMORY, Limits
from nonokit.errors import OptionError, PuzzleError, quoted
from nonokit.puzzle import Puzzle

Engine = Literal["native", "python"]


class SolveOptions(TypedDict, total=False):
    """The keyword arguments of `solve`, `solve_async` and `solve_many`."""

    first: bool
    """Stop at one solution."""
    count: bool
    """Count the solutions."""
    limit: int | None
    """Stop counting at this many."""
    logic: bool
    """Use line logic only."""
    max_sweeps: int | None
    """Give up if line logic needs more sweeps than this."""
    timeout: float | None
    """Give up after this many seconds."""
    budget: int | None
    """Give up after this much work. Unlike a timeout, it stops at the same point every time."""
    memory: int
    """The most megabytes that the native engine may take on each thread."""
    seed: int
    """Varies the search, and so which solutions are found first."""
    engine: Engine


class Settings(NamedTuple):
    first: bool = False
    counting: bool = False
    limit: int | None = None
    logic: bool = False
    max_sweeps: int | None = None
    timeout: float | None = None
    budget: int | None = None
    memory: int = MEMORY
    seed: int = 0
    engine: Engine = "native"

    @property
    def wanted(self) -> int:
        """How many solutions answer what was asked."""
        return 1 if self.first else (self.limit or sys.maxsize) if self.counting else 2

    def within(self, limits: Limits) -> Limits:
        """The limits on one puzzle, from now."""
        return limits.within(self.timeout, self.budget, self.memory)


def settings_from(options: SolveOptions) -> Settings:
    if strange := options.keys() - SolveOptions.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(strange)!r}")
    renamed = {"counting" if name == "count" else name: value for name, value in options.items()}
    for name, least in ("limit", 1), ("max_sweeps", 0), ("budget", 0):
        if renamed.get(name) is not None:
            renamed[name] = check_whole(name, renamed[name], least)
    renamed["memory"] = check_whole("memory", options.get("memory", MEMORY), 1)
    renamed["seed"] = check_whole("seed", options.get("seed", 0))
    renamed["timeout"] = check_timeout(options.get("timeout"))
    settings = Settings(**renamed)  # type: ignore[arg-type]
    if settings.engine not in ("native", "python"):
        raise OptionError(
            f"{{}} must be 'native' or 'python', not {quoted(settings.engine)}", "engine"
        )
    if settings.counting not in (None, False, True):
        raise OptionError("{} is True or False, and {} says how far to count", "count", "limit")
    if settings.first and settings.counting:
        raise OptionError(
            "{} stops at one solution, so it cannot be combined with {}", "first", "count"
        )
    if settings.limit is not None and not settings.counting:
        raise OptionError("{} says how far to count, so it needs {} as well", "limit", "count")
    return settings


def limits_from(timeout: float | None, budget: int | None = None) -> Limits:
    """The limits of a job, from a caller's arguments."""
    return settings_from(SolveOptions(timeout=timeout, budget=budget)).within(Limits())


def thread_count(jobs: int | None) -> int:
    """`jobs`, or for None the number of cores that this process may use."""
    if jobs is not None:
        return check_whole("jobs", jobs, 1)
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def check_puzzle(puzzle: object) -> Puzzle:
    if not isinstance(puzzle, Puzzle):
        raise PuzzleError(f"expected a Puzzle, not {quoted(puzzle)}")
    return puzzle


def check_whole(name: str, value: object, least: int | None = None) -> int:
    """Returns the value as an `int`, which the caller should use in its place."""
    if (number := as_whole(value)) is None:
        raise OptionError(f"{{}} must be a whole number, not {quoted(value)}", name)
    if least is not None and number < least:
        raise OptionError(f"{{}} must be {least} or more, not {quoted(number)}", name)
    return number


def check_timeout(timeout: object) -> float | None:
    """Returns the seconds as one of Python's own numbers, or None for no limit."""
    if timeout is None:
        return None
    seconds = as_real(timeout)
    if seconds is None or not seconds >= 0:
        raise OptionError(
            f"{{}} must be a number of seconds, 0 or more, not {quoted(timeout)}", "timeout"
        )
    return seconds
