import random

import pytest

from nonokit import Grid, PuzzleError
from nonokit.grid import from_planes, to_planes
from tests.support.oracles import options_of


def test_views():
    grid = Grid.from_bools([[1, 0, None], [False, True, True]])
    assert (grid.rows, grid.columns) == (("#.?", ".##"), ("#.", ".#", "?#"))
    assert (grid.width, grid.height, grid[0, 2], grid.complete) == (3, 2, "?", False)
    assert grid.to_bools() == [[True, False, False], [False, True, True]]
    assert str(grid) == "#.?\n.##"


def test_narrowed_cells_count_in_equality_but_their_order_does_not():
    assert Grid(["?"], {(0, 0): "ba"}) == Grid(["?"], {(0, 0): "ab"}) != Grid(["?"])


@pytest.mark.parametrize("symbols", [".#", ".ab", ".zé#猫"])
def test_a_grid_and_its_planes_hold_the_same_options(symbols):
    rng = random.Random(1)
    masks = [rng.randrange(1, 2 ** len(symbols)) for _ in range(70)]
    planes = tuple(
        sum((mask >> i & 1) << cell for cell, mask in enumerate(masks)) for i in range(len(symbols))
    )
    grid = from_planes(planes, symbols, 7, 10)
    assert [cell for row in options_of(grid, symbols) for cell in row] == [
        {symbol for i, symbol in enumerate(symbols) if mask >> i & 1} for mask in masks
    ]
    assert to_planes(grid, symbols) == planes
    assert Grid(grid.rows, grid.narrowed) == grid


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([{"#": "#"}], "a list of rows"),
        ([[]], "at least one cell"),
        ([["#", "##"]], "row 2 of the grid has 2 cells"),
        ([[1, 0]], "row 1 of the grid is 1, not a string or a list"),
        ([[[1, 0], [0, 2]]], "row 2, column 2 of the grid is 2"),
        ([[["#", ".."]]], "row 1, column 2 of the grid is '..'"),
        ([["#"], {(0, 0): "ab"}], "not an undecided cell"),
        ([["?"], {(0, 1): "ab"}], "not an undecided cell"),
        ([["?"], {(0, 0): "a"}], "two or more options"),
    ],
)
def test_what_is_not_well_formed_is_refused(arguments, message):
    with pytest.raises(PuzzleError, match=message):
        Grid(*arguments)
