"""Verdicts, reasons, counts and options, as a caller sees them."""

import math
from itertools import islice

import pytest

import nonokit
from nonokit import Grid, Line, Puzzle, solutions, solve
from nonokit.engine import binding
from nonokit.engine.solver import Solver
from tests.support.oracles import fits
from tests.support.puzzles import (
    AMBIGUOUS,
    EASY,
    IMPOSSIBLE,
    NEEDS_SEARCH,
    NEEDS_SEARCH_ROWS,
    palette_of,
    puzzle_of,
    random_picture,
    rooks,
)


def test_unique(engine):
    result = solve(EASY, engine=engine)
    assert result.verdict is nonokit.Verdict.UNIQUE
    assert result.solution.to_bools() == [[True, False, True], [True] * 3, [False, False, True]]
    assert (result.line_solvable, result.differing, result.count) == (True, (), None)


def test_unique_by_search(engine):
    result = solve(NEEDS_SEARCH, engine=engine)
    assert (result.verdict, result.line_solvable) == ("unique", False)
    assert result.solution.rows == NEEDS_SEARCH_ROWS


def test_multiple_lists_the_cells_that_differ(engine):
    result = solve(Puzzle([[1], [], [1]], [[], [1], [1]]), engine=engine)
    assert result.verdict == "multiple"
    assert result.differing == ((0, 1), (0, 2), (2, 1), (2, 2))


@pytest.mark.parametrize(
    ("puzzle", "line", "words"),
    [
        (Puzzle([[1], [2, 1]], [[1]] * 3), Line("row", 1), "Row 2 reads 2 1, which needs 4 cells"),
        (Puzzle([[1]], [[1_000_000]]), Line("column", 0), "needs 1,000,000 cells"),
        (IMPOSSIBLE, Line("column", 0), "Column 1 reads 2, which no longer fits"),
        (AMBIGUOUS.replace(givens=["##", "??"]), Line("row", 0), "the given cells"),
        (Puzzle([[1], [1]], [[1], [2]]), None, "rows add up to 2 cells, but the columns to 3"),
        (Puzzle([[(1, "a")]], [[(1, "b")]], palette=palette_of("ab")), None, "1 cell of colour a"),
    ],
)
def test_none_says_why(engine, puzzle, line, words):
    result = solve(puzzle, engine=engine)
    assert (result.verdict, result.failed_line, result.solutions) == ("none", line, ())
    with pytest.raises(nonokit.NoSolutionError, match=words):
        _ = result.solution


def test_none_by_search(engine):
    # Each pair covers an odd column and an even one, and there are more of one kind.
    puzzle = Puzzle([[2]] * 4, [[1], [1], [2], [1], [2], [1]])
    result = solve(puzzle, engine=engine)
    assert (result.verdict, result.failed_line) == ("none", None)
    assert result.reason == "Search ruled out every case."


def test_first(engine):
    assert solve(EASY, first=True, engine=engine).verdict == "unique"
    result = solve(rooks(5), first=True, engine=engine)
    assert (result.verdict, len(result.solutions), result.stopped_by) == ("solved", 1, None)


@pytest.mark.parametrize("side", [1, 2, 6])
def test_counts_are_exact_and_solutions_do_not_repeat(engine, side):
    result = solve(rooks(side), count=True, engine=engine, jobs=2)
    assert (result.count, result.count_exact) == (math.factorial(side), True)
    found = list(solutions(rooks(side), engine=engine))
    assert len(found) == len(set(found)) == math.factorial(side)


def test_a_long_count_is_exact():
    assert solve(rooks(8), count=True).count == 40_320


@pytest.mark.parametrize(
    ("limit", "verdict", "count", "exact"),
    [(1, "solved", 1, False), (7, "multiple", 7, False), (25, "multiple", 24, True)],
)
def test_counting_stops_at_the_limit(engine, limit, verdict, count, exact):
    result = solve(rooks(4), count=True, limit=limit, engine=engine)
    assert (result.verdict, result.count, result.count_exact) == (verdict, count, exact)
    assert result.stopped_by is None


def test_solutions_are_found_lazily_and_closing_frees_the_engine(engines):
    found = solutions(rooks(30))
    assert all(fits(rooks(30), grid) for grid in islice(found, 3))
    assert engines.open
    found.close()
    assert not engines.open


def test_the_seed_varies_the_search_repeatably():
    def outcomes(seed):
        puzzles = [puzzle_of(random_picture(number, 40, 40, 0.33)) for number in range(10)]
        results = [solve(puzzle, seed=seed, budget=30_000) for puzzle in puzzles]
        return [(result.solutions, result.work) for result in results]

    assert outcomes(1) == outcomes(1) != outcomes(2)


@pytest.mark.parametrize("seed", [-1, 2**31, 2**70 + 5])
def test_any_whole_number_is_a_seed(seed):
    assert solve(NEEDS_SEARCH, seed=seed).verdict == "unique"


def test_the_largest_grid():
    picture = ["#" * r + "." * (1000 - r) for r in range(1, 1001)]
    clues = [[n] for n in range(1, 1001)]
    assert list(solve(Puzzle(clues, clues[::-1])).solution) == picture


def test_a_wrong_answer_from_the_engine_is_never_returned(monkeypatch):
    monkeypatch.setattr(Solver, "_solution", lambda _: Grid(["###"] * 3))
    with pytest.raises(nonokit.EngineError, match="does not fit the clues"):
        solve(EASY)
    with pytest.raises(nonokit.EngineError, match="does not fit the clues"):
        next(solutions(EASY))


def test_a_missing_core_is_explained_and_the_python_engine_still_works(monkeypatch):
    monkeypatch.setattr(binding, "_NAME", "no-such-library")
    binding.core.cache_clear()
    with pytest.raises(nonokit.EngineError, match="install nonokit again"):
        solve(EASY)
    assert solve(EASY, engine="python").verdict == "unique"


@pytest.mark.parametrize(
    "options",
    [
        {"timeout": -1},
        {"timeout": math.nan},
        {"timeout": "1"},
        {"budget": -1},
        {"max_sweeps": 1.5},
        {"memory": 0},
        {"seed": None},
        {"jobs": 0},
        {"engine": "fast"},
        {"limit": 3},
        {"limit": 0, "count": True},
        {"first": True, "count": True},
    ],
    ids=str,
)
def test_a_bad_option_is_refused_by_name(options):
    with pytest.raises(nonokit.PuzzleError, match=next(iter(options))):
        solve(EASY, **options)


def test_wrong_arguments():
    with pytest.raises(TypeError, match="timeuot"):
        solve(EASY, timeuot=1)
    with pytest.raises(nonokit.PuzzleError, match="expected a Puzzle"):
        solve({"rows": [[1]], "columns": [[1]]})


def test_huge_limits_are_no_limits(engine):
    huge = dict.fromkeys(["budget", "max_sweeps", "memory"], 2**64)
    assert solve(NEEDS_SEARCH, timeout=math.inf, engine=engine, **huge).verdict == "unique"
