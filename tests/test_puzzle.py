import copy
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nonokit import Block, Grid, Puzzle, PuzzleError
from tests.support.oracles import all_solutions
from tests.support.puzzles import (
    EASY,
    EASY_ROWS,
    LETTERS,
    any_tiny_puzzle,
    palette_of,
    puzzle_of,
    random_picture,
)

RED = {"r": "#FF0000"}


def test_clues_take_several_spellings():
    puzzle = Puzzle([[], [0], None, (1, 2), iter([Block(3)]), [[1, "r"]]], [[1]], palette=RED)
    assert puzzle.rows == ((), (), None, (Block(1), Block(2)), (Block(3),), (Block(1, "r"),))
    assert (puzzle.width, puzzle.height, puzzle.symbols) == (1, 6, ".#r")
    assert puzzle.palette == {"#": "#000000", "r": "#ff0000"}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"rows": []}, "list of rows is empty"),
        ({"columns": "11"}, "columns must be a list"),
        ({"rows": [[1]] * 1001}, "more than 1,000 rows"),
        ({"rows": [[1], 2]}, "row 2 is 2, but a clue is a list"),
        ({"columns": [[-1]]}, "column 1 has -1"),
        ({"rows": [[1, 0]]}, "0 beside other numbers"),
        ({"rows": [[1.0]]}, "not a whole number"),
        ({"rows": [[True]]}, "not a whole number"),
        ({"rows": [[[True, "#"]]]}, "not a whole number"),
        ({"rows": [[[1, "\n"]]]}, "not in the palette"),
        ({"rows": [[[1, "?"]]]}, "not in the palette"),
        ({"rows": [[[1, ["#"]]]]}, "not in the palette"),
        ({"rows": [[1_000_001]]}, "above the limit"),
        ({"rows": [[10**5000]]}, "a huge number"),
        ({"rows": [[(1, "r")]]}, "not in the palette"),
        ({"palette": ["r"]}, "must map letters"),
        ({"palette": {"?": "#000000"}}, "cannot name a colour"),
        ({"palette": {"r": "red"}}, "#rrggbb"),
        ({"palette": palette_of(LETTERS)}, "64 colours"),
        ({"givens": ["??"]}, "2×1, but the puzzle is 1×1"),
        ({"givens": ["x"]}, "not one of its colours"),
        ({"goal": ["?"]}, "undecided"),
        ({"title": 3}, "title must be text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_well_formed_is_refused(changes, message):
    with pytest.raises(PuzzleError, match=message):
        Puzzle(**{"rows": [[1]], "columns": [[1]]} | changes)


def test_it_cannot_be_changed():
    rows = [[(1, "r")]]
    puzzle = Puzzle(rows, rows, palette=RED)
    rows[0].clear()
    puzzle.palette.clear()
    with pytest.raises(AttributeError):
        puzzle.title = "new"
    with pytest.raises(AttributeError):
        del puzzle.rows
    assert puzzle.replace(title="new") != puzzle == Puzzle([[(1, "r")]], [[(1, "r")]], palette=RED)


def test_a_colour_in_use_cannot_leave_the_palette():
    with pytest.raises(PuzzleError, match="row 1 has the colour 'r'"):
        Puzzle([[(1, "r")]], [[(1, "r")]], palette=RED).replace(palette=None)


@given(st.integers(0, 2**32), st.sampled_from(["#", "ab", LETTERS[:-1] + "猫"]))
def test_the_clues_of_a_goal_are_its_runs(seed, letters):
    picture = random_picture(seed, 1 + seed % 9, 1 + seed % 7, 0.7, letters)
    puzzle = Puzzle.from_goal(picture, palette=palette_of(letters))
    assert puzzle.replace(goal=None) == puzzle_of(picture, letters)


def test_from_goal():
    assert Puzzle.from_goal(EASY_ROWS, title="T") == EASY.replace(goal=EASY_ROWS, title="T")


@given(any_tiny_puzzle())
def test_it_survives_repr_pickle_and_copy(puzzle):
    twins = {eval(repr(puzzle)), pickle.loads(pickle.dumps(puzzle)), copy.deepcopy(puzzle)}
    assert twins == {puzzle}


@given(any_tiny_puzzle())
def test_is_solution_equals_brute_force(puzzle):
    expected = all_solutions(puzzle)
    for first, *rest in sorted(all_solutions(puzzle.replace(givens=None)))[:20]:
        for symbol in puzzle.symbols + "?":
            rows = (symbol + first[1:], *rest)
            assert puzzle.is_solution(Grid(rows)) == (rows in expected)


def test_a_grid_of_another_size_is_no_solution():
    assert not EASY.is_solution(Grid([*EASY_ROWS, "..."]))
