"""The first lesson's ready answers, and the puzzles that follow each lesson."""

from itertools import product

import pytest

import nonokit
from nonokit.course import first_lesson
from nonokit.course.judging import Outcome
from nonokit.course.suggestions import suggestions
from nonokit.course.syllabus import COLOR, TOPICS
from nonokit.library.catalog import CHALLENGE, pictures
from tests.logic import rules
from tests.support import oracles


@pytest.mark.parametrize("drill", first_lesson.DRILLS, ids=lambda drill: drill.shown)
def test_a_drill_objects_to_just_the_tries_that_no_arrangement_has(drill):
    lines = ["".join(rows) for rows in oracles.all_solutions(drill.puzzle)]
    answers = drill.answers()
    assert answers[drill.shown].outcome is Outcome.FOUND
    start = "".join(drill.puzzle.givens)
    for cells in map("".join, product(*("?.#" if cell == "?" else cell for cell in start))):
        fitting = [line for line in lines if all(map(lambda a, b: a in ("?", b), cells, line))]
        outcome = answers[cells].outcome if cells in answers else None
        assert (outcome is Outcome.IMPOSSIBLE) == (not fitting)
        if outcome is Outcome.FOUND:
            assert cells.replace("?", ".") in lines
        elif fitting:
            assert "?" in cells


def test_the_guides_paint_the_picture_by_line_logic_and_answer_every_wrong_mark():
    puzzle = first_lesson.PICTURE
    (solution,) = oracles.all_solutions(puzzle)
    assert solution not in [picture.grid.rows for picture in pictures(mirrors=True)]
    options = oracles.given_options(puzzle)
    for guide in first_lesson.guides():
        empty = [(r, c) for r, c in product(range(5), repeat=2) if len(options[r][c]) > 1]
        wrong = [(r, c, "#" if solution[r][c] == "." else ".") for r, c in empty]
        assert [mark for answer in guide.wrong for mark in answer.doubted] == wrong
        assert guide.shown.cells
        (line,) = guide.shown.lines
        clue, cells = rules.lines_of(puzzle, options)[line.number + 5 * (line.axis == "column")]
        agreed = rules.agreed(clue, cells, puzzle.symbols)
        for r, c, value in guide.shown.cells:
            assert agreed[c if line.axis == "row" else r] == {value}
            options[r][c] = {value}
    painted = tuple("".join("#" if cell == {"#"} else "." for cell in row) for row in options)
    assert painted == solution


def test_a_suggested_puzzle_needs_only_what_has_been_taught():
    chosen, taught = suggestions(), {"simple boxes", "finished line"}
    assert chosen[first_lesson.ANCHOR].grade == "easy"
    for topic in TOPICS:
        taught.add(topic.name)
        picture = chosen[topic.name]
        assert bool(picture.puzzle.palette) <= (COLOR in taught)
        if topic.across:
            assert picture.grade == CHALLENGE
        else:
            assert {step.technique for step in nonokit.explain(picture.puzzle).steps} <= taught
    assert chosen[COLOR].puzzle.palette
