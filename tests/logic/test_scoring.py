import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nonokit import Line, Puzzle, PuzzleError, score
from tests.support.oracles import all_solutions, given_options, runs
from tests.support.puzzles import AMBIGUOUS, EASY, any_tiny_puzzle, puzzle_of


@given(any_tiny_puzzle(), st.integers(0, 2**32))
def test_a_score_equals_brute_force(puzzle, seed):
    rng, solutions, allowed = random.Random(seed), all_solutions(puzzle), given_options(puzzle)
    blank = ("." * puzzle.width,) * puzzle.height
    for picture in [blank, *sorted(all_solutions(puzzle.replace(givens=None)))[:3]]:
        for slips in 0, 0.2:
            rows = tuple(
                "".join(
                    rng.choice(puzzle.symbols + "?") if rng.random() < slips else c for c in row
                )
                for row in picture
            )
            found = score(puzzle, rows)
            assert found.solved is bool(found) is (rows in solutions)
            lines = [*zip(puzzle.rows + puzzle.columns, [*rows, *zip(*rows)])]  # noqa: B905
            assert [*found.rows, *found.columns] == [c in (None, runs(line)) for c, line in lines]
            stated = [clue == runs(line) for clue, line in lines if clue is not None] or [True]
            assert found.share == sum(stated) / len(stated)
            cells = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row)}
            assert found.undecided == tuple(place for place in cells if cells[place] == "?")
            assert found.wrong_givens == tuple(
                (r, c) for r, c in cells if cells[r, c] not in {"?", *allowed[r][c]}
            )


def test_the_goal_is_not_the_only_answer():
    assert score(AMBIGUOUS.replace(goal=["#.", ".#"]), [".#", "#."]).solved


def test_the_lines_that_fail_are_named():
    found = score(EASY, ["#.#", "###", "?.#"])
    assert found.failed_lines == (Line("row", 2), Line("column", 0))
    assert found.to_fields() == {
        "solved": False,
        "share": 4 / 6,
        "rows": [True, True, False],
        "columns": [False, True, True],
        "failed_lines": [{"axis": "row", "line": 2}, {"axis": "column", "line": 0}],
        "wrong_givens": [],
        "undecided": [[2, 0]],
    }


def test_an_open_cell_between_withheld_clues_is_no_solution():
    found = score(Puzzle([None], [None]), ["?"])
    assert (found.solved, found.share) == (False, 1)


@pytest.mark.parametrize(
    ("puzzle", "answer", "message"),
    [
        (EASY, ["#.#", "###"], "the answer grid is 3×2, but the puzzle is 3×3"),
        (EASY, ["#.#", "##", "..#"], "row 2 of the grid has 2 cells"),
        (EASY, ["#.#", "#x#", "A.#"], "'x' at row 2, column 2, .* write # for filled"),
        (EASY, "", "at least one cell"),
        (puzzle_of(["ab"], "ab"), [[1, 1]], "'#' at row 1, column 1, .* write a or b for filled"),
        (["#"], ["#"], "expected a Puzzle"),
    ],
)
def test_what_is_no_answer_is_refused_with_its_place(puzzle, answer, message):
    with pytest.raises(PuzzleError, match=message):
        score(puzzle, answer)
