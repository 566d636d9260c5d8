"""Generating a series of puzzles on several processes or a cluster."""

import itertools
from collections.abc import Generator
from typing import TYPE_CHECKING

from nonokit.author.generating.series import Recipe
from nonokit.batch.running import run_each
from nonokit.puzzle import Puzzle

if TYPE_CHECKING:
    from concurrent.futures import Executor

# A series with fewer cells than this in all is made sooner than other processes could start.
_FEW_CELLS = 5_000


def series_of(
    recipe: Recipe, count: int, jobs: int | None, executor: "Executor | None"
) -> Generator[Puzzle | None, None, None]:
    """Yields the recipe's puzzles in order, for `Recipe.distinct` to take `count` of them."""
    if jobs is None and executor is None and count * recipe.width * recipe.height < _FEW_CELLS:
        jobs = 1
    # The series goes on past `count` only if there were duplicates.
    for numbers in range(count), itertools.count(count):
        yield from run_each(recipe.puzzle, numbers, jobs, executor, processes=True)
