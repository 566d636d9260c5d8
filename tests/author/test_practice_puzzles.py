"""Puzzles that practise a technique. `explain` and the course's order are the judges."""

import pytest

import nonokit
from nonokit import Level, LimitError, PuzzleError, generate
from nonokit.author.generating.aims.rehearsal import Rehearsal
from nonokit.author.generating.aims.techniques import technique_named
from nonokit.author.generating.order import Order
from nonokit.course.syllabus import TOPICS
from nonokit.engine.limits import Limits
from tests.support.oracles import sat_solutions

COURSE = [topic.name for topic in TOPICS if topic.name != "colour"]
# These take a second or more to find at any size.
RARE = ["punctuating", "every arrangement", "internal edge logic", "summing", "lookahead"]
GRADES = dict.fromkeys([*COURSE[:2], "glue", "forcing", "joining"], "easy") | {
    "punctuating": "medium",
    "simple spaces": "hard",
    "splitting": "hard",
    "mercury": "hard",
    "every arrangement": "expert",
}


def assert_practises(puzzle, technique):
    steps = nonokit.explain(puzzle).steps
    known = COURSE[: max(COURSE.index(technique), 1) + 1]
    assert {step.technique for step in steps} <= set(known)
    hardest = max((step.level for step in steps), key=list(Level).index)
    assert (technique, hardest) in {(step.technique, step.level) for step in steps}
    assert hardest == puzzle.grade
    assert sat_solutions(puzzle, 2) == {puzzle.goal.rows}


@pytest.mark.parametrize(
    "technique",
    [pytest.param(name, marks=[pytest.mark.slow] if name in RARE else []) for name in COURSE],
)
def test_a_puzzle_has_the_technique_and_nothing_taught_later(technique):
    (puzzle,) = generate(8 if technique in RARE else 6, technique=technique)
    assert puzzle.grade == GRADES.get(technique, "lookahead")
    assert_practises(puzzle, technique)


def test_a_technique_goes_with_colours_a_random_fill_a_density_and_a_grade():
    options = {"colors": 2, "style": "random", "density": 0.6, "grade": "medium"}
    (puzzle,) = generate((6, 5), technique="glue", **options)
    cells = "".join(puzzle.goal).replace(".", "")
    assert (len(cells), len(set(cells)), puzzle.grade) == (18, 2, "medium")
    assert_practises(puzzle, "glue")


def test_at_a_grade_above_its_own_a_technique_comes_with_harder_ones():
    (puzzle,) = generate(6, technique="forcing", grade="lookahead")
    assert nonokit.grade(puzzle).level == "lookahead"
    assert "forcing" in {step.technique for step in nonokit.explain(puzzle).steps}


def test_the_technique_mostly_comes_up_more_than_once():
    for puzzle in generate(9, count=3, technique="glue", jobs=1):
        assert [step.technique for step in nonokit.explain(puzzle).steps].count("glue") > 1


@pytest.mark.parametrize(("grade", "technique"), [("expert", "glue"), ("lookahead", "edge logic")])
@pytest.mark.parametrize("colors", [1, 2])
def test_a_rehearsal_takes_the_steps_that_explain_does(grade, technique, colors):
    rehearsal = Rehearsal(technique, Level(grade))
    for puzzle in generate(7, count=2, grade=grade, colors=colors, jobs=1):
        steps = [step for step in nonokit.explain(puzzle).steps if grade in ("expert", step.level)]
        rehearsed = rehearsal.steps(puzzle, Limits())
        assert [step[:2] for step in rehearsed] == [(step.technique, step.level) for step in steps]


def test_a_grade_below_the_technique_s_is_refused_with_its_cause():
    with pytest.raises(LimitError, match="practising edge logic, since that takes the grade look"):
        next(generate(technique="edge logic", grade="hard"))


def test_a_grid_too_small_for_the_technique_says_so(monkeypatch):
    monkeypatch.setattr(Order, "most_work", 50_000)
    with pytest.raises(LimitError, match="no fair 3×3 puzzle for practising mercury"):
        next(generate(3, technique="mercury"))


@pytest.mark.parametrize(
    "typed", ["Two-Way Logic", "two way logic", "two_way_logic", "TWOWAYLOGIC"]
)
def test_a_name_is_taken_as_people_type_it(typed):
    assert technique_named(typed) == "two-way logic"


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("mercuy", "did you mean 'mercury'"),
        ("simple", "did you mean 'simple boxes' or 'simple spaces'"),
        ("color", "set colors above 1"),
        ("x-wing", "must be one of simple boxes, finished line, "),
        ("", "must be one of"),
        (3, "must be one of"),
    ],
)
def test_a_wrong_name_gets_advice_at_once(typed, complaint):
    with pytest.raises(PuzzleError, match=complaint):
        generate(technique=typed)
