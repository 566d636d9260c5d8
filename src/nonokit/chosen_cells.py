"""The cells that a caller picks out, such as those to lock or to outline."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from nonokit.arguments import as_whole, is_list
from nonokit.errors import PuzzleError, quoted
from nonokit.grid import BLANK, FILLED, OUTSIDE, Cell, Grid, GridLike, symbols_in

Cells: TypeAlias = Iterable[Cell] | GridLike
"""`(row, column)` pairs, or a grid in which the chosen cells are filled."""


def cells_in(chosen: Cells, width: int, height: int, name: str) -> list[Cell]:
    """Checks a choice of cells. Two columns of 0 and 1 could be a grid, but are taken for pairs."""
    items: list[Any] = [chosen]
    if isinstance(chosen, Iterable) and not isinstance(chosen, str):
        items = list(chosen)
    pairs = list(map(_pair_in, items))
    if None in pairs:
        mask = _mask_in(chosen if isinstance(chosen, str) else items)
        if mask and (mask.width, mask.height) == (width, height):
            return [(r, c) for r in range(height) for c in range(width) if mask[r, c] == FILLED]
    cells = []
    for item, pair in zip(items, pairs, strict=True):
        if not (pair and 0 <= pair[0] < height and 0 <= pair[1] < width):
            raise PuzzleError(
                f"a {name} cell must be a (row, column) of the {width}×{height} grid, counted"
                f" from 0, or a {FILLED} in a grid of that size, not {quoted(pair or item)}"
            )
        cells.append(pair)
    return cells


def _pair_in(item: Any) -> Cell | None:
    match [as_whole(number) for number in item] if is_list(item) else None:
        case [int(row), int(column)]:
            return row, column
    return None


def _mask_in(rows: GridLike) -> Grid | None:
    try:
        grid = Grid(rows)
    except PuzzleError:
        return None
    return grid if symbols_in(grid) <= {FILLED, BLANK, OUTSIDE} else None
