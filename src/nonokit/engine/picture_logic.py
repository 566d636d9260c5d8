"""The levels of line logic on a black-and-white picture's own clues, in one call of the core.

It needs no puzzle and no solver, and is several times as quick as they are.
"""

from collections.abc import Sequence

from nonokit.engine.binding import PinnedArray, core
from nonokit.errors import OutOfMemoryError

# The constants of core/nonokit.h.
MAX_PICTURE_SIDE = 60
_LEVELS = 4

Stages = tuple[Sequence[int], Sequence[int]]
"""How many cells each level leaves open, and the open cells of the highest level that has any."""


class PictureLogic:
    """It tries pictures of one size, quickest if each is much like the last."""

    _handle = None

    def __init__(self, width: int, height: int) -> None:
        self._core = core()
        self._cells = PinnedArray("B", bytes(width * height))
        self._cell_bytes = memoryview(self._cells)
        self._found = PinnedArray("i", bytes(4 * (_LEVELS + width * height)))
        self._handle = self._core.nk_new_picture(width, height)
        if not self._handle:
            raise OutOfMemoryError("the solver ran out of memory")

    def __del__(self) -> None:
        if self._handle:
            self._core.nk_free_picture(self._handle)

    def stages(self, cells: bytes | bytearray, highest: int) -> Stages:
        """Applies each level up to a rank. There is a byte for each cell, and 0 is blank."""
        self._cell_bytes[:] = cells
        found = self._found
        stuck = self._core.nk_try_picture(self._handle, self._cells, highest, found)
        if stuck < 0:
            raise OutOfMemoryError("the solver ran out of memory")
        return found[: highest + 1], found[_LEVELS : _LEVELS + stuck]
