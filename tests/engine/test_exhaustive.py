"""Both engines against enumeration of every grid."""

from collections import Counter, defaultdict
from itertools import product

import pytest
from hypothesis import given, settings

from nonokit import Puzzle, solutions, solve
from tests.support.oracles import (
    all_solutions,
    allows,
    line_logic,
    options_of,
    runs,
    sat_solutions,
    verdict_for,
)
from tests.support.puzzles import LETTERS, any_tiny_puzzle, palette_of, puzzle_of, random_picture


def grids_by_clues(width, height, symbols):
    clue = {line: runs(line) for size in (width, height) for line in product(symbols, repeat=size)}
    found = defaultdict(set)
    for rows in product(product(symbols, repeat=width), repeat=height):
        clues = tuple(map(clue.get, rows)), tuple(map(clue.get, zip(*rows, strict=True)))
        found[clues].add(tuple(map("".join, rows)))
    return found


def check(result, expected):
    assert result.verdict == verdict_for(len(expected)), result.puzzle
    found = {grid.rows for grid in result.solutions}
    assert found <= expected
    assert len(found) == min(2, len(expected))


@pytest.mark.slow
def test_every_4x4_grid():
    verdicts = Counter()
    for clues, grids in grids_by_clues(4, 4, ".#").items():
        result = solve(Puzzle(*clues))
        check(result, grids)
        verdicts[result.verdict] += 1
    assert verdicts["unique"] == 52_362


@pytest.mark.parametrize(("width", "height", "letters"), [(3, 2, "#"), (1, 4, "#"), (2, 2, "ab")])
def test_every_combination_of_clues(engine, width, height, letters):
    grids = grids_by_clues(width, height, "." + letters)
    for clues in product(*(sorted(set(side)) for side in zip(*grids, strict=True))):
        puzzle = Puzzle(*clues, palette=palette_of(letters))
        check(solve(puzzle, engine=engine), grids.get(clues, set()))


def test_every_3x3_grid_in_two_colours():
    for clues, grids in grids_by_clues(3, 3, ".ab").items():
        result = solve(Puzzle(*clues, palette=palette_of("ab")), count=True)
        check(result, grids)
        assert result.count == len(grids)


@settings(max_examples=500)
@given(any_tiny_puzzle())
def test_both_engines_equal_brute_force(puzzle):
    expected = all_solutions(puzzle)
    options, _ = line_logic(puzzle)
    by_lines = options is not None and all(len(cell) == 1 for row in options for cell in row)
    for engine in "native", "python":
        result = solve(puzzle, engine=engine)
        check(result, expected)
        assert result.line_solvable == by_lines
        assert (result.reason is None) == bool(expected)
        counted = solve(puzzle, engine=engine, count=True)
        assert (counted.count, counted.count_exact) == (len(expected), True)
        assert sorted(grid.rows for grid in solutions(puzzle, engine=engine)) == sorted(expected)


@settings(max_examples=300)
@given(any_tiny_puzzle())
def test_logic_and_sweeps_equal_brute_force(puzzle):
    options, sweeps = line_logic(puzzle)
    for engine in "native", "python":
        result = solve(puzzle, engine=engine, logic=True)
        if result.verdict == "none":
            assert not all_solutions(puzzle)
            assert options is None or "add up to" in result.reason
            continue
        assert options_of(result.partial or result.solution, puzzle.symbols) == options
        assert solve(puzzle, engine=engine, logic=True, max_sweeps=sweeps) == result
        if sweeps:
            short = solve(puzzle, engine=engine, max_sweeps=sweeps - 1)
            assert (short.verdict, short.stopped_by) == ("unknown", "max_sweeps")
            shown = options_of(short.partial, puzzle.symbols)
            assert all(allows(shown, rows) for rows in all_solutions(puzzle))


@given(any_tiny_puzzle())
def test_the_two_oracles_agree(puzzle):
    expected = all_solutions(puzzle)
    found = sat_solutions(puzzle, 20)
    assert found <= expected
    assert len(found) == min(20, len(expected))


def test_63_colours(engine):
    letters = list(LETTERS)
    picture = ["".join(letters[i : i + 9]) + "." for i in range(0, 63, 9)]
    assert solve(puzzle_of(picture, LETTERS), engine=engine).solution.rows == tuple(picture)
    free = Puzzle([None], [None], palette=palette_of(LETTERS))
    assert sorted(str(grid) for grid in solutions(free, engine=engine)) == sorted("." + LETTERS)


@pytest.mark.parametrize("seed", range(4))
def test_search_among_the_highest_colours(engine, seed):
    picture = random_picture(seed, 6, 6, 0.3, LETTERS[30] + LETTERS[62])
    expected = sat_solutions(puzzle_of(picture, LETTERS[30] + LETTERS[62]), 1000)
    assert {grid.rows for grid in solutions(puzzle_of(picture, LETTERS), engine=engine)} == expected
