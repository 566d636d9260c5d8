"""Effort and minutes, against their definitions in docs/hints.md worked out by brute force."""

from collections import Counter
from fractions import Fraction
from itertools import groupby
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


def rounds_of(puzzle):
    """Yields each round's level, unfinished lines and moves. The last has no level and no moves."""
    options = given_options(puzzle)
    while True:
        lines = rules.lines_of(puzzle, options)
        unfinished = [(clue, line) for clue, line in lines if max(map(len, line)) > 1]
        for lowest in rules.LEVELS:
            tried = [(*one, rules.once(*one, lowest, puzzle.symbols)) for one in unfinished]
            if moves := [(clue, line, left) for clue, line, left in tried if left != line]:
                break
        else:
            yield None, unfinished, []
            return
        yield lowest, unfinished, moves
        for _, line, left in moves:
            for cell, kept in zip(line, left, strict=True):
                cell.intersection_update(kept)


def runs_in(cells):
    return sum(bool(value) for value, _ in groupby(cells))


def strokes_of(line, left):
    decided = zip(line, left, strict=True)
    return runs_in(len(old) > 1 and len(new) == 1 and new - {"."} for old, new in decided)


def load_of_clues(clues, size):
    numbers = sum(len(set(clue or ())) for clue, _ in groupby(clues))
    sliding = 0
    for clue in filter(None, clues):
        gaps = len(clue) - runs_in(block.color for block in clue)
        sliding += sum(block.length for block in clue) + gaps < size
    return 0.0892 * numbers + 0.0648 * sliding


def by_definition(puzzle, level):
    """The effort and the minutes."""
    cells = puzzle.width * puzzle.height
    effort, load = Fraction(cells, 5), 0.00762 * cells
    load += load_of_clues(puzzle.rows, puzzle.width) + load_of_clues(puzzle.columns, puzzle.height)
    for lowest, unfinished, moves in rounds_of(puzzle):
        if not moves:
            effort += WEIGHTS[level] * sum(step_cost(*one) for one in unfinished)
            load += (2.63 if level == "search" else 1.74) * len(unfinished)
            break
        steps = sum(step_cost(clue, line) for clue, line, _ in moves)
        effort += WEIGHTS[lowest] * (steps + Fraction(len(unfinished) - len(moves), 2))
        stretches = sum(runs_in(len(cell) > 1 for cell in line) for _, line, _ in moves)
        load += 0.152 + 0.0166 * (1 + rules.LEVELS.index(lowest)) * stretches
        load += 0.0325 * sum(strokes_of(line, left) for _, line, left in moves)
    return float(effort), max(0.01, round(load**1.778 / (cells + 200) ** 0.6541, 2))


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
            assert grading.level == level
            assert (grading.effort, grading.minutes) == by_definition(puzzle, level)
            seen[level, bool(puzzle.givens)] += 1
    assert {level for level, _ in seen} == {*rules.LEVELS, "lookahead"}


def test_a_puzzle_that_needs_search():
    puzzle = puzzle_of(random_picture(4065, 11, 11, 0.3))
    grading = grade(puzzle)
    assert grading.level == "search"
    assert (grading.effort, grading.minutes) == by_definition(puzzle, "search")


@pytest.mark.parametrize(
    ("width", "height", "letters"), [(14, 9, "#"), (70, 6, "#"), (9, 70, "abc")]
)
def test_turning_a_puzzle_changes_nothing(width, height, letters):
    graded = 0
    for seed in range(12):
        rows, figures = random_picture(seed, width, height, 0.75, letters), set()
        for _ in range(4):
            rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
            gradings = (grade(puzzle_of(form, letters)) for form in (rows, rows[::-1]))
            figures |= {(grading.effort, grading.minutes) for grading in gradings}
        assert len(figures) == 1
        graded += (None, None) not in figures
    assert graded


def test_a_puzzle_with_nothing_to_work_out_still_takes_some():
    assert grade(Puzzle([[]], [[]])).effort == 2.6
    assert grade(Puzzle([[1]], [[1]], givens=Grid(["#"]))).effort == 0.2
    assert grade(Puzzle([[1]], [[1]], givens=Grid(["#"]))).minutes == 0.01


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
