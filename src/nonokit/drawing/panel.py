"""One moment of an argument on the whole board, apart from how it is drawn or typed."""

from collections.abc import Sequence
from typing import NamedTuple

from nonokit.clues import Line
from nonokit.grid import Cell, Grid


class Panel(NamedTuple):
    grid: Grid
    lit: Sequence[Line] = ()
    decided: Sequence[tuple[int, int, str]] = ()
    """These marks are drawn as new, whether or not the grid has them."""
    supposed: Sequence[Cell] = ()
    follows: Sequence[tuple[int, int, str]] = ()
    """These marks are not in the grid, as they would only follow from those supposed."""
    broken: Line | None = None
    wrong: Sequence[Cell] = ()
