"""Parts of a puzzle that have no bearing on each other, and the cells that vary in one."""

from collections.abc import Iterator
from operator import or_

from nonokit.bitsets import set_of
from nonokit.engine.limits import Limits
from nonokit.engine.solver import Solver
from nonokit.grid import Planes, to_planes
from nonokit.puzzle import Puzzle, grid_of


def confined(puzzle: Puzzle, planes: Planes) -> Puzzle:
    """With givens, unlike an assumption, a search is only as large as the cells left open."""
    return puzzle.replace(givens=grid_of(planes, puzzle), goal=None, saved=None)


def part_alone(puzzle: Puzzle, options: Planes, solution: Planes, part: list[int]) -> Puzzle:
    """The puzzle with every cell outside one part given, as it is in a solution."""
    cells = set_of(part, puzzle.width * puzzle.height)
    pairs = zip(options, solution, strict=True)
    return confined(puzzle, tuple(free & cells | taken for free, taken in pairs))


def widening(solver: Solver, seen: Planes, limits: Limits) -> Iterator[Planes]:
    """Straight after a solution that `seen` allows: more, each of which varies in another cell."""
    while True:
        solver.differ_from(seen)
        if not (found := solver.next_solution(limits)):
            return
        planes = to_planes(found, solver.puzzle.symbols)
        seen = together(seen, planes)
        yield planes


def varied_solutions(puzzle: Puzzle, limits: Limits) -> Iterator[Planes]:
    """Enough solutions to show every cell that varies."""
    with Solver(puzzle) as solver:
        if first := solver.next_solution(limits):
            yield (planes := to_planes(first, puzzle.symbols))
            yield from widening(solver, planes, limits)


def together(one: Planes, other: Planes) -> Planes:
    return tuple(map(or_, one, other))
