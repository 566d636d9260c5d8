"""The practice positions, and the answers to tries on them, against brute force."""

from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pytest

import nonokit
from nonokit.course.judging import Outcome, judge
from nonokit.course.positions import practice
from nonokit.course.syllabus import BY_NAME, COLOR, TOPICS
from nonokit.engine.solver import Solver
from nonokit.grid import with_marks
from nonokit.logic.explaining import next_step
from nonokit.logic.lessons import lessons
from nonokit.logic.steps import Mark
from nonokit.logic.working_board import WorkingBoard
from tests.logic import rules
from tests.support import oracles

NAMES = [topic.name for topic in TOPICS]


@cache
def exercises(name):
    """The first position and one of each shape, or just two where they take long to find."""
    topic = BY_NAME[name]
    shapes = {shape: number for number, shape in enumerate(topic.shapes)}
    numbers = (0, 1) if topic.rare else sorted({0, *shapes.values()})
    return [practice(topic, number) for number in numbers]


def solutions_of(puzzle):
    if 1 in (puzzle.width, puzzle.height):
        return oracles.all_solutions(puzzle)
    return oracles.sat_solutions(puzzle, 2)


def test_the_course_has_the_manual_s_lessons_in_the_same_order():
    assert list(NAMES) == [lesson.name for lesson in lessons()]


@pytest.mark.parametrize("name", NAMES)
def test_the_technique_is_the_easiest_move_in_each_position(name):
    for exercise in exercises(name):
        puzzle, hint = exercise.puzzle, nonokit.hint(exercise.puzzle)
        options = oracles.given_options(puzzle)
        if name == COLOR:
            assert len(puzzle.palette) == 2
            for step in (*hint.reasons, hint.step):
                rules.check_sound(puzzle, options, step)
        else:
            with Solver(puzzle) as solver:
                assert next_step(WorkingBoard(puzzle), solver).technique == name
            assert hint.step.technique == name
            rules.check_step(puzzle, options, hint.step)
        assert exercise.scenes[-1].cells == hint.cells != ()
        assert "{" not in exercise.task


@pytest.mark.parametrize("name", NAMES)
def test_positions_are_small_and_different_and_could_arise_in_a_game(name):
    puzzles = [exercise.puzzle for exercise in exercises(name)]
    assert len(set(puzzles)) == len(puzzles)
    for puzzle in puzzles:
        assert puzzle.width <= 9
        assert puzzle.height <= 8
        assert solutions_of(puzzle)
        if min(puzzle.width, puzzle.height) > 1:
            assert len(solutions_of(puzzle)) == 1
            known = rules.known_at(puzzle.replace(givens=None), "expert")
            for r, c in product(range(puzzle.height), range(puzzle.width)):
                assert puzzle.givens[r, c] == "?" or known[r][c] == {puzzle.givens[r, c]}
    if not BY_NAME[name].across:
        assert puzzles[0].height == 1
        assert any(puzzle.width == 1 for puzzle in puzzles)


def test_a_number_always_gives_the_same_position_and_they_do_not_run_out():
    numbers = range(10**6, 10**6 + 12)
    puzzles = [practice(BY_NAME["glue"], number).puzzle for number in numbers]
    assert puzzles[0] == practice(BY_NAME["glue"], numbers[0]).puzzle
    assert len(set(puzzles)) > len(numbers) / 2


def tries_on(exercise, random):
    """Yields single marks, parts of the move, the move with a mark more, and marks at random."""
    puzzle, move = exercise.puzzle, list(exercise.hint.cells)
    cells = product(range(puzzle.height), range(puzzle.width))
    empty = [cell for cell in cells if puzzle.givens[cell] == "?"]
    singles = [Mark(*cell, symbol) for cell in empty for symbol in puzzle.symbols]
    yield from ([mark] for mark in random.sample(singles, min(8, len(singles))))
    yield move
    yield move[1:]
    yield [*move, random.choice(singles)]
    yield [Mark(*cell, random.choice(puzzle.symbols)) for cell in empty[:3]]


def check_figure(figure, puzzle, mark):
    """It must show an arrangement that fits the position, and that lacks the mark."""
    (track,) = figure.tracks
    drawn = ["."] * len(figure.cells)
    for bar in track.bars:
        drawn[bar.start : bar.start + bar.length] = bar.color * bar.length
    is_row = figure.line.axis == "row"
    clues, givens = (
        (puzzle.rows, puzzle.givens.rows) if is_row else (puzzle.columns, puzzle.givens.columns)
    )
    assert figure.line.number == (mark.row if is_row else mark.column)
    assert oracles.runs(drawn) == clues[figure.line.number]
    assert all(
        given in ("?", cell) for given, cell in zip(givens[figure.line.number], drawn, strict=True)
    )
    assert drawn[mark.column if is_row else mark.row] != mark.value


def check_answer(exercise, marks, solutions):
    puzzle = exercise.puzzle
    grid = with_marks(puzzle.givens, marks)
    marks = {Mark(r, c, grid[r, c]) for r, c, _ in marks}
    answer, moves = judge(exercise, grid), [set(move.cells) for move in exercise.moves()]

    def having(some):
        return [rows for rows in solutions if all(rows[r][c] == value for r, c, value in some)]

    assert set(answer.doubted) <= marks
    all_follow = len(having(marks)) == len(solutions)
    assert all_follow == (not answer.doubted)
    match answer.outcome:
        case Outcome.UNTRIED:
            assert not marks
        case Outcome.IMPOSSIBLE:
            assert not having(answer.doubted)
            assert answer.scenes[-1].broken or (answer.figure and len(answer.scenes) == 1)
        case Outcome.UNPROVEN:
            assert 0 < len(having(answer.doubted)) < len(solutions)
            assert answer.figure
        case Outcome.FOUND:
            assert any(move <= marks for move in moves)
        case Outcome.PARTLY:
            assert any(move & marks for move in moves)
            assert not any(move <= marks for move in moves)
        case Outcome.ASIDE:
            assert not any(move & marks for move in moves)
    if answer.figure:
        check_figure(answer.figure, puzzle, min(answer.doubted or marks))
    return answer.outcome


def test_every_answer_to_a_try_is_true():
    random, outcomes = Random(1), Counter()
    for name in NAMES:
        for exercise in exercises(name)[:3]:
            solutions = solutions_of(exercise.puzzle)
            assert check_answer(exercise, exercise.hint.cells, solutions) is Outcome.FOUND
            for move in exercise.moves():
                assert all(rows[r][c] == mark for rows in solutions for r, c, mark in move.cells)
            outcomes.update(
                check_answer(exercise, marks, solutions) for marks in tries_on(exercise, random)
            )
    assert set(outcomes) == set(Outcome)
