"""How much a grid looks like a picture that someone drew."""

import operator

from nonokit.grid import Grid


def roughness(grid: Grid) -> float:
    """Minus the logarithm of the picture's odds, give or take a constant."""
    return 0.5 * sum(sum(map(operator.ne, line, line[1:])) for line in grid.rows + grid.columns)
