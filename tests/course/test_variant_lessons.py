"""The lessons on blots and triangles, against lines that are filled in every possible way."""

from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pytest

from nonokit import PuzzleError
from nonokit.course.exercises import exercise_in
from nonokit.course.judging import Outcome, judge
from nonokit.course.positions import practice
from nonokit.course.syllabus import BY_NAME, VARIANT_TOPICS
from nonokit.course.variant_lessons import variant_lesson
from nonokit.grid import with_marks
from nonokit.logic.steps import Mark
from tests.support import variants

NAMES = [topic.name for topic in VARIANT_TOPICS]


@cache
def exercises(name):
    return [practice(BY_NAME[name], number) for number in range(len(BY_NAME[name].shapes))]


@cache
def ways_in(puzzle, line):
    """Each way to fill a line that fits its clue and the position, as a set of marks."""
    cells = variants.lines_in(puzzle)[line]
    return [
        {Mark(*cell, sign) for cell, sign in zip(cells, way, strict=True)}
        for way in variants.fillings(puzzle, line)
        if all(puzzle.givens[cell] in ("?", sign) for cell, sign in zip(cells, way, strict=True))
    ]


def number_of(puzzle, line):
    return line.number + puzzle.height * (line.axis == "column")


def asked_line(exercise):
    puzzle = exercise.puzzle
    if 1 in (puzzle.width, puzzle.height):
        return next(number for number, clue in enumerate(puzzle.clues) if clue)
    (line,) = exercise.lit
    assert str(line) in exercise.task
    return number_of(puzzle, line)


def certain_in(exercise):
    puzzle = exercise.puzzle
    agreed = set.intersection(*ways_in(puzzle, asked_line(exercise)))
    return {mark for mark in agreed if puzzle.givens[mark[:2]] == "?"}


def solutions_of(exercise):
    puzzle = exercise.puzzle
    if 1 in (puzzle.width, puzzle.height):
        return ways_in(puzzle, asked_line(exercise))
    (rows,) = variants.brute_force(puzzle)
    return [{Mark(r, c, sign) for r, row in enumerate(rows) for c, sign in enumerate(row)}]


@pytest.mark.parametrize("name", NAMES)
def test_each_position_asks_for_all_that_a_clue_of_the_variant_decides(name):
    for exercise in exercises(name):
        clue = exercise.puzzle.clues[asked_line(exercise)]
        assert exercise.puzzle.variant == name
        assert any(block.blotted or block.capped for block in clue)
        (move,) = exercise.moves()
        assert set(move.cells) == set(exercise.scenes[-1].cells) == certain_in(exercise) != set()


def check_figure(figure, puzzle, mark):
    """It must show a way to fill the line, and one that lacks the mark."""
    line, (track,) = number_of(puzzle, figure.line), figure.tracks
    cells, drawn = variants.lines_in(puzzle)[line], ["."] * len(figure.cells)
    for bar in track.bars:
        shape = figure.block_of(bar).color
        full_cells = "#" * (bar.length - len(shape) + 1)
        drawn[bar.start : bar.start + bar.length] = shape.replace("#", full_cells)
    way = {Mark(*cell, sign) for cell, sign in zip(cells, drawn, strict=True)}
    assert way in ways_in(puzzle, line)
    assert mark[:2] in cells
    assert mark not in way


@pytest.mark.parametrize("name", NAMES)
def test_every_answer_to_a_try_is_true(name):
    random, outcomes = Random(1), Counter()
    for exercise in exercises(name):
        puzzle, wanted, solutions = exercise.puzzle, certain_in(exercise), solutions_of(exercise)
        cells = product(range(puzzle.height), range(puzzle.width))
        empty = [cell for cell in cells if puzzle.givens[cell] == "?"]
        singles = [{Mark(*cell, symbol)} for cell in empty for symbol in puzzle.symbols]
        for marks in wanted, *random.sample(singles, min(20, len(singles))):
            answer = judge(exercise, with_marks(puzzle.givens, marks))
            having = sum(marks <= solution for solution in solutions)
            if having < len(solutions):
                expected = Outcome.UNPROVEN if having else Outcome.IMPOSSIBLE
            elif wanted <= marks:
                expected = Outcome.FOUND
            else:
                expected = Outcome.PARTLY if wanted & marks else Outcome.ASIDE
            assert answer.outcome is expected
            if answer.figure:
                check_figure(answer.figure, puzzle, min(marks))
            outcomes[expected] += 1
    assert set(outcomes) == set(Outcome) - {Outcome.UNTRIED}


@pytest.mark.parametrize("topic", VARIANT_TOPICS, ids=NAMES)
def test_the_example_is_of_the_variant_and_each_part_has_a_picture(topic):
    lesson = variant_lesson(topic.variant)
    assert lesson.puzzle.variant is topic.variant
    assert len(lesson.example) > 1
    assert all(part.text and part.pictures for part in lesson.example)


@pytest.mark.parametrize("lesson", ["simple boxes", "colour", "edge logic", "triangles"])
def test_another_lesson_refuses_a_position_with_blots_by_name(lesson):
    with pytest.raises(PuzzleError, match=f"{lesson} does not apply to a puzzle with blots"):
        exercise_in(BY_NAME[lesson], exercises("blots")[0].puzzle)
