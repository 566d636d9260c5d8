"""What the play page asks of nonokit for a new puzzle."""

from time import perf_counter
from typing import Any

from nonokit.author.generating.order import Order
from nonokit.author.generating.series import UnderWay, shortfall
from nonokit.engine.limits import Limits
from nonokit.puzzle import fields_of

# Calls go one at a time, so a hint may have to wait this long for its turn.
TURN_SECONDS = 0.03


class GeneratingCalls:
    _under_way: UnderWay | None = None

    def new_puzzle(
        self, width: int, height: int, grade: str, colors: int, seed: int
    ) -> dict[str, Any] | None:
        """Works for one turn on the first puzzle that `generate` gives for these options.

        It gives the clues without the picture, or None if the same call must be made again.
        """
        order = Order.checked((width, height), grade=grade, seed=seed, colors=colors)
        if self._under_way is None or self._under_way.order != order:
            self._under_way = UnderWay(order, 0, Limits())
        if not self._under_way.work_until(perf_counter() + TURN_SECONDS):
            return None
        puzzle, self._under_way = self._under_way.puzzle, None
        if puzzle is None:
            raise shortfall(order, 0)
        return fields_of(puzzle.replace(goal=None))
