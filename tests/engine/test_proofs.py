"""Puzzles whose verdict takes a long proof, or a counting argument."""

import pytest

from nonokit import Puzzle, solve
from tests.support.oracles import sat_solutions


def dominoes(n):
    """The n-Dom puzzle, which has one solution and no first step."""
    rows = [[3], [1], *[[3, 1], [1]] * (n - 1), [1]]
    return Puzzle(rows, [clue[::-1] for clue in reversed(rows)])


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_long_proof_of_uniqueness(jobs):
    result = solve(dominoes(9), jobs=jobs)
    assert (result.verdict, len(sat_solutions(dominoes(9), 2))) == ("unique", 1)


def test_weighing_proves_what_clauses_could_not():
    assert solve(dominoes(15), budget=2_000_000).verdict == "unique"


def test_counting_goes_on_rightly_after_a_long_proof():
    # Three free cells beside the dominoes make eight solutions, each of which takes a proof.
    base = dominoes(9)
    puzzle = Puzzle(
        [*base.rows, None],
        [*base.columns, [], None, None, None],
        givens=[*["?" * base.width + "...."] * base.height, "." * base.width + ".???"],
    )
    assert solve(puzzle, count=True).count == 8 == len(sat_solutions(puzzle, 20))


def test_a_band_of_columns_that_asks_too_much_is_refuted():
    # Four columns want 36 cells. Five rows can give them two each, and the 21 others one each.
    rows = [[1] * 6] * 5 + [[1]] * 21
    columns = [[1] * 9] * 4 + [[1]] * 15
    result = solve(Puzzle(rows, columns), budget=5_000_000)
    assert (result.verdict, result.reason) == ("none", "Search ruled out every case.")
