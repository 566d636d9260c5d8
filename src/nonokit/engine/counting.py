"""Counting solutions: each independent part is counted alone, and the counts are multiplied."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from time import perf_counter

from nonokit.bitsets import set_of
from nonokit.engine.limits import Limits
from nonokit.engine.options import Settings
from nonokit.engine.questions import varying_cells
from nonokit.engine.result import Result
from nonokit.engine.solver import Solver
from nonokit.errors import LimitError
from nonokit.grid import Planes, to_planes
from nonokit.puzzle import Puzzle, grid_of

_FEW = 100
"""So many are listed sooner than the parts are found."""
_SEPARATING_WORK = 2_000_000
"""For finding the cells that never vary, which can be as hard as any proof."""


def count_solutions(puzzle: Puzzle, settings: Settings, limits: Limits) -> Result:
    """A limit leaves a count that is too low, and says that it is not exact."""
    started, spent = perf_counter(), limits.spent
    with Solver(puzzle, settings._replace(limit=min(settings.limit or _FEW, _FEW))) as solver:
        listed = solver.solve(limits)
        if listed.count != _FEW or listed.count_exact or settings.limit == _FEW:
            return listed
        options, parts = _parts(solver, limits)
        if len(parts) < 2:
            solver.settings = settings
            return replace(solver.solve(limits), work=limits.spent - spent)

    solution = to_planes(listed.solution, puzzle.symbols)
    count, engine_seconds = 1, listed.engine_seconds
    for part in parts:
        enough = settings.limit and -(-settings.limit // count)
        alone = _free_only_in(part, puzzle, options, solution)
        last = count_solutions(alone, settings._replace(limit=enough, max_sweeps=None), limits)
        count *= last.count or 1
        engine_seconds += last.engine_seconds
        if not last.count_exact:
            count = max(count, _FEW)
            break
    return replace(
        listed,
        count=min(count, settings.limit or count),
        count_exact=last.count_exact,
        stopped_by=last.stopped_by,
        reason=last.reason,
        work=limits.spent - spent,
        seconds=perf_counter() - started,
        engine_seconds=engine_seconds,
    )


def _parts(solver: Solver, limits: Limits) -> tuple[Planes, list[list[int]]]:
    """What each cell may be, and the parts. There are none if a limit comes first."""
    with suppress(LimitError):
        parts = solver.parts(limits)
        if len(parts) > 1:
            return solver.deduced_planes(), parts
        # Cells that line logic leaves open may yet never vary, and then they tie nothing together.
        puzzle, separating = solver.puzzle, limits.within(budget=_SEPARATING_WORK)
        with Solver(puzzle) as afresh:
            solution = afresh.next_solution(separating)
            assert solution, "many were listed before"
            varying, complete = varying_cells(afresh, [solution], separating)
        if complete:
            planes = to_planes(solution, puzzle.symbols)
            with Solver(_free_only_in(varying, puzzle, solver.deduced_planes(), planes)) as tighter:
                parts = tighter.parts(limits)
                return tighter.deduced_planes(), parts
    return (), []


def _free_only_in(
    cells: Iterable[int], puzzle: Puzzle, options: Planes, solution: Planes
) -> Puzzle:
    """The puzzle with every other cell given, as it is in a solution.

    With givens, unlike an assumption, a search is only as large as the cells that are left open.
    """
    free = set_of(cells, puzzle.width * puzzle.height)
    planes = tuple(may & free | has for may, has in zip(options, solution, strict=True))
    return puzzle.replace(givens=grid_of(planes, puzzle), goal=None, saved=None)
