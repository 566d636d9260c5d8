"""What the play page asks of nonokit for a new puzzle."""

from time import perf_counter
from typing import Any

from nonokit.author.generating.series import Recipe
from nonokit.author.generating.steering import Pausing
from nonokit.engine.limits import Limits
from nonokit.errors import LimitError
from nonokit.formats.nested.json_fields import fields_of
from nonokit.puzzle import Puzzle

# Calls go one at a time, so a hint may have to wait this long for its turn.
_TURN_SECONDS = 0.03


class GeneratingCalls:
    _under_way: tuple[Recipe, Pausing[Puzzle | None]] | None = None

    def new_puzzle(
        self, width: int, height: int, grade: str, colors: int, seed: int
    ) -> dict[str, Any] | None:
        """Works for one turn on the first puzzle that `generate` gives for these options.

        It gives the clues without the picture, or None if the same call must be made again.
        """
        recipe = Recipe.checked((width, height), grade, seed, False, colors)
        if self._under_way is None or self._under_way[0] != recipe:
            self._under_way = recipe, recipe.making(0, Limits())
        deadline = perf_counter() + _TURN_SECONDS
        try:
            while perf_counter() < deadline:
                next(self._under_way[1])
        except StopIteration as end:
            self._under_way = None
            if end.value is None:
                raise LimitError(recipe.shortfall(0, 1)) from None
            return fields_of(end.value.replace(goal=None))
        return None
