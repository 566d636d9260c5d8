import pytest
from hypothesis import given

from nonokit import Puzzle, solve
from nonokit.engine.limits import Limits
from nonokit.engine.side_by_side import by_line_logic
from tests.support.oracles import line_logic, options_of
from tests.support.puzzles import any_tiny_puzzle, puzzle_of, random_picture


@given(any_tiny_puzzle())
def test_it_keeps_what_brute_force_keeps(puzzle):
    grid = by_line_logic(puzzle, Limits())
    assert (grid and options_of(grid, puzzle.symbols)) == line_logic(puzzle)[0]


@pytest.mark.parametrize("letters", ["#", "abc"])
@pytest.mark.parametrize(("width", "height"), [(15, 15), (31, 8), (5, 64)])
def test_it_agrees_with_the_core_on_larger_grids(width, height, letters):
    for seed, density in enumerate([0.3, 0.5, 0.6, 0.9, 1]):
        puzzle = puzzle_of(random_picture(seed, width, height, density, letters), letters)
        result = solve(puzzle, logic=True)
        assert by_line_logic(puzzle, Limits()) == (result.partial or result.solution)


def test_a_clue_that_is_too_long_is_a_contradiction():
    assert by_line_logic(Puzzle([[999]], [[1]]), Limits()) is None
