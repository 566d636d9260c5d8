"""Solving one puzzle."""

from collections.abc import Iterator
from typing import Unpack

from nonokit.engine.base import BaseSolver
from nonokit.engine.limits import MEMORY, Limits
from nonokit.engine.options import (
    Engine,
    Settings,
    SolveOptions,
    check_puzzle,
    settings_from,
    thread_count,
)
from nonokit.engine.result import Result
from nonokit.engine.solver import Solver
from nonokit.errors import OutOfMemoryError
from nonokit.grid import Grid
from nonokit.puzzle import Puzzle


def solve(puzzle: Puzzle, *, jobs: int | None = 1, **options: Unpack[SolveOptions]) -> Result:
    """Finds whether a puzzle has one solution, several or none.

    On one thread, the same puzzle and options give the same result. With more `jobs` (None for
    every core), threads race on a hard puzzle, which may change the solutions but not the verdict.
    """
    return solve_with(settings_from(options), puzzle, Limits(spare_threads=thread_count(jobs) - 1))


def solve_with(settings: Settings, puzzle: Puzzle, limits: Limits) -> Result:
    """Solves within both the settings' own limits and those of the job that this is part of."""
    limits = settings.within(limits)
    try:
        if settings.counting and settings.engine == "native":
            from nonokit.engine.counting import count_solutions

            check_puzzle(puzzle)
            return count_solutions(puzzle, settings, limits)
        with _solver(puzzle, settings) as solver:
            return solver.solve(limits)
    except OutOfMemoryError:
        raise
    except MemoryError:
        raise OutOfMemoryError("the solver ran out of memory") from None


def solutions(
    puzzle: Puzzle,
    *,
    timeout: float | None = None,
    budget: int | None = None,
    memory: int = MEMORY,
    seed: int = 0,
    engine: Engine = "native",
) -> Iterator[Grid]:
    """Yields every solution once, finding each only when it is asked for.

    Raises LimitError if a limit comes first, so the iterator ends only when there are no more.
    """
    settings = settings_from(
        SolveOptions(timeout=timeout, budget=budget, memory=memory, seed=seed, engine=engine)
    )
    return _each_solution(settings.within(Limits()), _solver(puzzle, settings))


def _each_solution(limits: Limits, solver: BaseSolver) -> Iterator[Grid]:
    with solver:
        while solution := solver.next_solution(limits):
            yield solution


def _solver(puzzle: Puzzle, settings: Settings) -> BaseSolver:
    check_puzzle(puzzle)
    if settings.engine == "python":
        from nonokit.engine.reference import ReferenceSolver

        return ReferenceSolver(puzzle, settings)
    return Solver(puzzle, settings)
