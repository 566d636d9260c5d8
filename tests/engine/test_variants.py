"""Blots, glued triangles and triddlers in both engines, against brute force and a SAT solver."""

import random

import pytest
from pysat.formula import CNF
from pysat.solvers import Solver as SatSolver

import nonokit
from nonokit import Blot, Level, Line, Puzzle, Triddler
from nonokit.engine.base import Status
from nonokit.engine.limits import Limits
from nonokit.engine.side_by_side import by_line_logic
from nonokit.engine.solver import Solver
from nonokit.grid import misfits
from tests.support.oracles import verdict_for
from tests.support.variants import (
    KINDS,
    blotted,
    brute_force,
    damaged,
    fillings,
    lines_in,
    small_puzzle,
    some_of,
    triangles,
    triddler,
)

SMALL = 60


def models_of(puzzle, most):
    """Returns up to `most` of CaDiCaL's models of the puzzle's cnf, each as a tuple of rows."""
    formula, found = CNF(from_string=nonokit.to_text(puzzle, "cnf")), []
    area, inside = puzzle.width * puzzle.height, {c for line in lines_in(puzzle) for c in line}

    def sign(true, row, column):
        first = row * puzzle.width + column + 1
        colors = [s for i, s in enumerate(puzzle.symbols[1:]) if first + i * area in true]
        return "".join(colors) or ("." if (row, column) in inside else " ")

    if [] in formula.clauses:
        return found
    every_cell = [[v, -v] for v in range(1, area * len(puzzle.symbols[1:]) + 1)]
    with SatSolver(name="cadical153", bootstrap_with=formula.clauses + every_cell) as sat:
        while len(found) < most and sat.solve():
            true = set(model := sat.get_model())
            rows, columns = range(puzzle.height), range(puzzle.width)
            found.append(tuple("".join(sign(true, r, c) for c in columns) for r in rows))
            sat.add_clause([-literal for literal in model])
    return found


def settled_by_lines(puzzle):
    """Whether brute force on one line at a time decides every cell."""
    lines, given = lines_in(puzzle), puzzle.givens
    options = {
        cell: set(given[cell] if given and given[cell] != "?" else puzzle.symbols)
        for line in lines
        for cell in line
    }
    ways, before = [fillings(puzzle, line) for line in range(len(lines))], None
    while before != (before := sum(map(len, options.values()))):
        for line, own in zip(lines, ways, strict=True):
            own[:] = [w for w in own if all(s in options[c] for c, s in zip(line, w, strict=True))]
            for position, cell in enumerate(line):
                options[cell] &= {way[position] for way in own}
    return before == len(options)


def check_against_brute_force(puzzle):
    expected = brute_force(puzzle)
    for engine in "native", "python":
        result = nonokit.solve(puzzle, engine=engine, count=True, limit=200)
        assert (result.verdict, result.count) == (
            verdict_for(len(expected)),
            min(len(expected), 200),
        )
        assert {grid.rows for grid in result.solutions} <= expected
        if len(expected) == 1:
            assert result.line_solvable == settled_by_lines(puzzle)
    if len(expected) < 200:
        assert sorted(grid.rows for grid in nonokit.solutions(puzzle)) == sorted(expected)
        assert sorted(models_of(puzzle, 200)) == sorted(expected)
    (report,) = nonokit.check([puzzle], jobs=1)
    cells = {cell for line in lines_in(puzzle) for cell in line}
    varying = {(r, c) for r, c in cells if len({rows[r][c] for rows in expected}) > 1}
    assert set(report.ambiguous) == varying
    if len(expected) == 1:
        assert (report.grade not in ("lookahead", "search")) == result.line_solvable
        assert report.minutes is None
        assert report.effort > 0
    if expected and not isinstance(puzzle, Triddler):
        assert by_line_logic(puzzle, Limits()).complete == bool(result.line_solvable)
    return result.verdict


@pytest.mark.parametrize("kind", KINDS)
def test_small_puzzles_agree_with_brute_force(kind):
    puzzles = [damaged(small_puzzle(kind, seed), seed) for seed in range(SMALL)]
    assert set(map(check_against_brute_force, puzzles)) == {"none", "unique", "multiple"}


def searched_puzzle(kind, seed):
    """Returns a puzzle that is too large for brute force, and mostly needs a search."""
    letters = "ab" if kind.startswith("colored") else "#"
    if kind == "triangles":
        return triangles(seed, 13, 13, share=0.15, density=0.35)
    if kind.endswith("blots"):
        return blotted(seed, 11, 11, 0.12, letters, density=0.5)
    return triddler(seed, 4, 5, 5, 4, letters, density=0.3 if letters == "#" else 0.25)


def check_against_a_sat_solver(puzzle, most=30):
    models = models_of(puzzle, most)
    result = nonokit.solve(puzzle, count=True, limit=most)
    assert result.count == len(models)
    assert all(map(puzzle.is_solution, models))
    if len(models) < most:
        assert {grid.rows for grid in nonokit.solutions(puzzle)} == set(models)
    return result


@pytest.mark.parametrize("kind", KINDS)
def test_searches_agree_with_a_sat_solver(kind):
    results = [check_against_a_sat_solver(searched_puzzle(kind, seed)) for seed in range(6)]
    assert not all(result.line_solvable for result in results)


@pytest.mark.parametrize("width", [31, 63, 64, 130, 300])
def test_long_lines_are_settled_alike_by_both_engines(width):
    for puzzle in blotted(width, width, 3, 0.2, "ab"), triangles(width, width, 3):
        native, python = (nonokit.solve(puzzle, logic=True, engine=e) for e in ("native", "python"))
        assert (native.verdict, native.partial) == (python.verdict, python.partial)


def test_a_triddler_with_lines_of_several_words():
    puzzle = triddler(1, 40, 0, 0, 40, density=0.93)
    assert {len(line) > 64 for line in lines_in(puzzle)} == {True, False}
    native, python = (nonokit.solve(puzzle, logic=True, engine=e) for e in ("native", "python"))
    assert (native.solutions, native.partial) == (python.solutions, python.partial)


def test_the_solver_says_what_each_blot_must_have_been():
    puzzle = Puzzle([[1, "?"], [("?", "#")]], [[2], [1], [2], [2]])
    assert nonokit.solve(puzzle).verdict == "unique"
    assert nonokit.solve(puzzle).blots == (Blot(Line("row", 0), 1, 2), Blot(Line("row", 1), 0, 4))


def test_blots_are_not_named_unless_the_solution_is_unique():
    result = nonokit.solve(Puzzle([["?"], [1]], [[1], [1]]))
    assert (result.verdict, result.blots) == ("multiple", ())


@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        (
            Puzzle([["?", 1], [2]], [[1], [1], [1]]),
            "The rows add up to at least 4 cells, but the columns to 3.",
        ),
        (
            Puzzle([[2, "?"]], [[1], [1], ["?"]]),
            "Row 1 reads 2 ?, which needs at least 4 cells, but it has only 3.",
        ),
        (Puzzle([["◢"]], [["◣"]]), "The rows add up to 1 ◢ cell, but the columns to 0."),
        (
            Triddler(topleft=[[1]], topright=[[1]], bottom=[[]]),
            "The rows add up to 1 cell, but the falling lines to 0.",
        ),
        (
            Triddler(topleft=[[2], [1]], topright=[[1], [2]], bottom=[[2], [1]]),
            "Row 1 reads 2, which needs 2 cells, but it has only 1.",
        ),
    ],
)
def test_the_reason_for_no_solution(puzzle, reason, engine):
    assert nonokit.solve(puzzle, engine=engine).reason == reason


@pytest.mark.parametrize("kind", KINDS)
def test_an_answer_is_a_solution_only_if_brute_force_finds_it(kind):
    rng, answers = random.Random(1), []
    for seed in range(SMALL):
        puzzle = small_puzzle(kind, seed)
        rows, (row, column) = list(map(list, puzzle.goal)), rng.choice(rng.choice(lines_in(puzzle)))
        rows[row][column] = rng.choice(puzzle.symbols)
        answer = tuple(map("".join, rows))
        answers.append(expected := answer in brute_force(puzzle))
        assert puzzle.is_solution(answer) == nonokit.score(puzzle, answer).solved == expected
        with Solver(puzzle) as solver:
            assert solver._fits(nonokit.Grid(answer)) == expected
    assert set(answers) == {True, False}


def level_leaves(clue, cells, level):
    """Returns a row once a level has nothing to add to it, with no clue on any column."""
    puzzle = Puzzle([clue], [None] * len(cells), givens=[cells])
    with Solver(puzzle) as solver:
        solver.deduce(Level(level).rank, Limits())
        return solver.deduced_grid()[0]


@pytest.mark.parametrize(
    ("clue", "cells", "easy", "medium", "hard"),
    [
        # A blot is pushed as one cell, and a line with one is not finished by counting.
        ([3, "?"], "??????", "?##???", "?##???", "?##???"),
        (["?"], "?#???", "?#???", "?#???", "?#???"),
        (["?", "?"], "?.?", "#.#", "#.#", "#.#"),
        ([2, "?"], "?.????", "?.????", "..##.#", "..##.#"),
        # Only real arrangements stretch it.
        (["?"], "?#?#?.?", "?#?#?.?", "?#?#?.?", "?###?.."),
        # A cap cannot leave its block.
        (["◢1◣"], "??.???", "??.???", "...◢#◣", "...◢#◣"),
        (["◢3"], "?????", "??##?", "??##?", "??##?"),
        (["◢", "◢"], "??", "◢◢", "◢◢", "◢◢"),
        (["◢", "◣"], "???", "◢.◣", "◢.◣", "◢.◣"),
    ],
)
def test_how_the_levels_extend(clue, cells, easy, medium, hard):
    found = [level_leaves(clue, cells, level) for level in ("easy", "medium", "hard")]
    assert found == [easy, medium, hard]


@pytest.mark.parametrize("kind", KINDS)
def test_the_grade_is_the_lowest_level_that_finishes_in_any_order(kind):
    grades = set()
    for seed in range(20):
        puzzle = searched_puzzle(kind, seed)
        puzzle = puzzle.with_givens(some_of(puzzle.goal, seed, seed / 20))
        grade = nonokit.grade(puzzle).level
        with Solver(puzzle) as solver:
            for level in list(Level)[:-1]:
                finished = solver.deduce(level.rank, Limits()) is Status.FOUND
                assert finished == (grade is not None and level >= grade)
                assert not misfits(puzzle.goal, solver.deduced_planes(), puzzle.symbols)
        grades.add(grade)
    assert len(grades - {None}) > 1
