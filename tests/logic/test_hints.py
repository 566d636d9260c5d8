import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nonokit import Mark, Puzzle, PuzzleError, hint
from tests.logic import rules
from tests.support import oracles
from tests.support.puzzles import (
    AMBIGUOUS,
    EASY,
    EASY_ROWS,
    IMPOSSIBLE,
    NEEDS_SEARCH,
    NEEDS_SEARCH_ROWS,
    any_tiny_puzzle,
    hopeless,
    random_picture,
    some_cells,
)


def marks_in(grid):
    cells = {(r, c): cell for r, row in enumerate(grid) for c, cell in enumerate(row)}
    return [Mark(*place, value) for place, value in (cells | grid.narrowed).items() if value != "?"]


def has(rows, marks):
    return all(rows[r][c] in value for r, c, value in marks)


@settings(max_examples=400)
@given(any_tiny_puzzle(), st.integers(0, 2**32))
def test_hints_against_every_solution(puzzle, seed):
    rng, found = random.Random(seed), sorted(oracles.all_solutions(puzzle))
    noise = random_picture(seed, puzzle.width, puzzle.height, 0.5, puzzle.symbols[1:])
    sources = [rng.choice(found or [noise]), rng.choice([*found, *found, noise])]
    picture = [rng.choice(sources)[r] for r in range(puzzle.height)]
    grid = some_cells(rng, picture, rng.choice([0.2, 0.6, 1]), puzzle.symbols)
    marks, answer = marks_in(grid), hint(puzzle, grid)
    wrong = [mark for mark in marks if not any(has(rows, [mark]) for rows in found)]
    fitting = [rows for rows in found if has(rows, marks)]
    if not found:
        assert (answer.kind, answer.solvable) == ("stuck", False)
    elif not fitting:
        assert (answer.kind, list(answer.cells)) == ("mistake", wrong)
        assert bool(answer.conflict) != bool(wrong)
        for spared in answer.conflict:
            assert not any(has(rows, answer.conflict) for rows in found)
            assert any(has(rows, set(answer.conflict) - {spared}) for rows in found)
    else:
        options = oracles.given_options(puzzle)
        for r, c, value in marks:
            options[r][c] &= set(value)
        if all(len(cell) == 1 for row in options for cell in row):
            assert answer.kind == "solved"
        elif answer.kind == "step":
            rules.check_step(puzzle, options, answer.step)
            assert all(has(rows, answer.cells) for rows in fitting)
        else:
            assert answer.kind == "stuck"
            assert not list(rules.refuted(puzzle, options))


@pytest.mark.parametrize(("puzzle", "rows"), [(EASY, EASY_ROWS), (NEEDS_SEARCH, NEEDS_SEARCH_ROWS)])
def test_following_hints_solves_the_puzzle(puzzle, rows):
    marks = [["?"] * puzzle.width for _ in puzzle.rows]
    while (answer := hint(puzzle, map("".join, marks))).kind == "step":
        for row, column, value in answer.cells:
            marks[row][column] = value
    assert (answer.kind, tuple(map("".join, marks))) == ("solved", rows)


def test_the_stages_give_the_cells_last():
    assert hint(Puzzle([[3], [1]], [[1], [2], [1]]), ["###", "???"]).stages == (
        "Look at column 1.",
        "Use finished line. Column 1 reads 1. It already has its filled cell.",
        "Cross cell 2.",
    )


def test_an_alternative_to_the_stored_picture_is_no_mistake():
    puzzle = AMBIGUOUS.replace(goal=["#.", ".#"])
    assert hint(puzzle, [".#", "??"]).kind == "step"
    assert hint(puzzle, [".#", "#."]).kind == "solved"


def test_a_wrong_stored_picture_excuses_nothing():
    assert hint(EASY.replace(goal=["###"] * 3), ["?#?", "???", "???"]).cells == ((0, 1, "#"),)


def test_marks_that_fit_only_apart():
    answer = hint(AMBIGUOUS, ["#?", "?."])
    assert (answer.kind, answer.cells) == ("mistake", ())
    assert answer.conflict == ((0, 0, "#"), (1, 1, "."))
    assert "no single solution has them all" in answer.text


def test_marks_saved_with_the_puzzle_are_the_default():
    assert hint(EASY.replace(saved=["?#?", "???", "???"])).kind == "mistake"


def test_stuck_says_why():
    assert "Several solutions" in hint(AMBIGUOUS).text
    assert "no solution" in hint(IMPOSSIBLE).text


@pytest.mark.parametrize("timeout", [0, 0.2])
def test_running_out_of_time_is_never_a_mistake(timeout):
    picture = random_picture(1, 150, 150, 0.45)
    answer = hint(hopeless(), [picture[0], *["?" * 150] * 149], timeout=timeout)
    assert answer.kind in ("step", "stuck")
    assert not answer.complete


def test_marks_must_suit_the_puzzle():
    with pytest.raises(PuzzleError, match="the marks grid is 2×1"):
        hint(EASY, ["??"])
    with pytest.raises(PuzzleError, match="'X'"):
        hint(EASY, ["X??"] * 3)
