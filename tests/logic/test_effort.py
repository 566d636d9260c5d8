"""Effort, against the definition in docs/hints.md#effort worked out by brute force."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from nonokit import Grading, Grid, LimitError, Puzzle, Verdict, check, explain, grade
from nonokit.engine.limits import Limits
from nonokit.engine.solver import Solver
from nonokit.logic.grading import difficulty_of
from tests.logic import rules
from tests.support.oracles import given_options
from tests.support.puzzles import (
    AMBIGUOUS,
    EASY,
    IMPOSSIBLE,
    NEEDS_SEARCH,
    puzzle_of,
    random_picture,
    some_cells,
)

WEIGHTS = {"easy": 1, "medium": 2, "hard": 4, "expert": 8, "lookahead": 32, "search": 128}


def step_cost(clue, line):
    return 1 + len(clue) + Fraction(sum(len(cell) > 1 for cell in line), 5)


def by_definition(puzzle, level):
    options, effort = given_options(puzzle), Fraction(puzzle.width * puzzle.height, 5)
    while True:
        lines = rules.lines_of(puzzle, options)
        unfinished = [(clue, line) for clue, line in lines if max(map(len, line)) > 1]
        for lowest in rules.LEVELS:
            tried = [(*one, rules.once(*one, lowest, puzzle.symbols)) for one in unfinished]
            if moves := [(clue, line, left) for clue, line, left in tried if left != line]:
                break
        else:
            return float(effort + WEIGHTS[level] * sum(step_cost(*one) for one in unfinished))
        steps = sum(step_cost(clue, line) for clue, line, _ in moves)
        effort += WEIGHTS[lowest] * (steps + Fraction(len(unfinished) - len(moves), 2))
        for _, line, left in moves:
            for cell, kept in zip(line, left, strict=True):
                cell.intersection_update(kept)


def small_puzzle(seed, width, height, letters):
    """Some have given cells, and a withheld clue."""
    rng = Random(seed)
    picture = random_picture(seed, width, height, rng.choice([0.3, 0.5, 0.75]), letters)
    puzzle = puzzle_of(picture, letters)
    if seed % 4:
        return puzzle
    givens = some_cells(rng, picture, 0.15, "." + letters)
    return puzzle.replace(rows=[None, *puzzle.rows[1:]], givens=givens)


@pytest.mark.parametrize(("width", "height", "letters"), [(8, 7, "#"), (6, 6, "ab")])
def test_against_brute_force(width, height, letters):
    seen = Counter()
    for seed in range(1500):
        puzzle = small_puzzle(seed, width, height, letters)
        # Brute force is slow, so it gets only a few of each kind.
        if (grading := grade(puzzle)).level and seen[grading.level, bool(puzzle.givens)] < 3:
            level = rules.grade_of(puzzle)
            assert (grading.level, grading.effort) == (level, by_definition(puzzle, level))
            seen[level, bool(puzzle.givens)] += 1
    assert {level for level, _ in seen} == {*rules.LEVELS, "lookahead"}


def test_a_puzzle_that_needs_search():
    puzzle = puzzle_of(random_picture(4065, 11, 11, 0.3))
    assert (grade(puzzle).level, grade(puzzle).effort) == (
        "search",
        by_definition(puzzle, "search"),
    )


@pytest.mark.parametrize(
    ("width", "height", "letters"), [(14, 9, "#"), (70, 6, "#"), (9, 70, "abc")]
)
def test_turning_a_puzzle_changes_nothing(width, height, letters):
    graded = 0
    for seed in range(12):
        rows, efforts = random_picture(seed, width, height, 0.75, letters), set()
        for _ in range(4):
            rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
            efforts |= {grade(puzzle_of(form, letters)).effort for form in (rows, rows[::-1])}
        assert len(efforts) == 1
        graded += None not in efforts
    assert graded


def test_a_puzzle_with_nothing_to_work_out_still_takes_some():
    assert grade(Puzzle([[]], [[]])).effort == 2.6
    assert grade(Puzzle([[1]], [[1]], givens=Grid(["#"]))).effort == 0.2


@pytest.mark.parametrize("puzzle", [EASY, NEEDS_SEARCH, AMBIGUOUS, IMPOSSIBLE])
def test_every_caller_gives_the_same_and_only_with_a_grade(puzzle):
    grading, (report,) = grade(puzzle), check(puzzle, jobs=1)
    assert grading.effort == report.effort == explain(puzzle).grading.effort
    assert grading.minutes == report.minutes == explain(puzzle).to_fields()["minutes"]
    assert (grading.effort is None) == (grading.minutes is None) == (grading.level is None)


def test_it_obeys_the_limits():
    with Solver(puzzle_of(random_picture(0, 60, 60, 0.9))) as solver:
        result = solver.solve(Limits())
        assert result.verdict == "unique"
        for limits in Limits(budget=5), Limits(timeout=0):
            with pytest.raises(LimitError):
                difficulty_of(solver, result, limits)


def test_a_grading_can_be_made_without_it():
    grading = Grading(verdict=Verdict.NONE, level=None, sweeps=0, first_sweep=0, tightest=None)
    assert grading.effort is None
