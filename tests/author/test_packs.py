"""Packs whose minutes rise. The figures come from other puzzles, so any formula will do."""

import re
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from statistics import median

import pytest

import nonokit
from nonokit import LimitError, PuzzleError, generate
from nonokit.author.generating.aims import packs, timing
from nonokit.author.generating.aims.minutes import span_of
from tests.support.command import objects, run


@cache
def typical(side):
    return median(puzzle.minutes for puzzle in generate(side, count=9, jobs=1))


def assert_rises(puzzles, first, last, count):
    minutes = [nonokit.grade(puzzle).minutes for puzzle in puzzles]
    ratio = (last / first) ** (1 / max(count - 1, 1))
    targets = [first * ratio**place for place in range(count)]
    assert minutes == sorted(minutes) == pytest.approx(targets, rel=0.031, abs=0.005)
    sides = [puzzle.width for puzzle in puzzles]
    assert sides == sorted(sides)
    assert len({shape_of(puzzle.goal) for puzzle in puzzles}) == count


def shape_of(goal):
    """The same for a picture and for its mirror images and turns."""
    flipped = [lines[::step] for lines in (goal.rows, goal.columns) for step in (1, -1)]
    return min(tuple(line[::step] for line in lines) for lines in flipped for step in (1, -1))


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(timing, "_WORK", 60_000)


@pytest.mark.parametrize("count", [1, 2, 30])
def test_minutes_rise_evenly_on_growing_grids(count):
    first, last = typical(5), typical(15)
    puzzles = list(generate(count=count, minutes=(first, last), jobs=1))
    assert_rises(puzzles, first, last, count)
    assert puzzles[0].width <= 6
    assert count == 1 or puzzles[-1].width >= 10


def test_one_number_gives_puzzles_that_all_take_that_long():
    minutes = typical(8)
    assert_rises(list(generate(count=12, minutes=minutes, jobs=1)), minutes, minutes, 12)


def test_a_size_that_is_given_stays_even_if_it_is_the_default():
    puzzles = list(generate(15, count=3, minutes=(typical(12), typical(20)), jobs=1))
    assert_rises(puzzles, typical(12), typical(20), 3)
    assert {(puzzle.width, puzzle.height) for puzzle in puzzles} == {(15, 15)}


def test_a_pack_keeps_the_rest_of_its_order():
    options = {"grade": "medium", "colors": 2, "style": "random", "density": 0.6, "jobs": 1}
    first, *_, last = sorted(puzzle.minutes for puzzle in generate(10, count=5, **options))
    puzzles = list(generate(10, count=4, minutes=(first, last), **options))
    assert_rises(puzzles, first, last, 4)
    for puzzle in puzzles:
        cells = "".join(puzzle.goal).replace(".", "")
        assert (len(cells), len(set(cells)), nonokit.grade(puzzle).level) == (60, 2, "medium")


@pytest.mark.slow
def test_a_pack_keeps_its_technique():
    first, *_, last = sorted(
        each.minutes for each in generate(7, count=3, technique="glue", jobs=1)
    )
    puzzles = list(generate(7, count=3, minutes=(first, last), technique="glue", jobs=1))
    assert_rises(puzzles, first, last, 3)
    for puzzle in puzzles:
        used = {step.technique for step in nonokit.explain(puzzle).steps}
        assert used - {"simple boxes", "finished line"} == {"glue"}


def test_the_command_and_any_workers_give_the_same_pack():
    span = f"{typical(6)}-{typical(10)}"
    expected = [puzzle.id for puzzle in generate(count=6, minutes=span, seed=3, jobs=1)]
    with ThreadPoolExecutor(2) as executor:
        shared = generate(count=6, minutes=span, seed=3, jobs=2, executor=executor)
        assert [puzzle.id for puzzle in shared] == expected
    done = run("generate", "--minutes", span, "--count", 6, "--seed", 3, "--jobs", 2)
    assert [fields["id"] for fields in objects(done)] == expected


def test_minutes_out_of_reach_are_refused_first_with_a_range_around_the_typical(impatient):
    with pytest.raises(LimitError, match="8×8 puzzles take from about") as refusal:
        next(generate(8, count=50, minutes=(typical(8), 5000), jobs=1))
    quickest, slowest = re.search(r"about (\S+) to (\S+) minutes", str(refusal.value)).groups()
    assert float(quickest) < typical(8) < float(slowest) < 5000


def test_a_pack_that_runs_out_keeps_what_it_has(impatient):
    made = []
    with pytest.raises(LimitError, match="found only"):
        made += generate(3, count=200, minutes=typical(3), jobs=1)
    assert_rises(made, typical(3), typical(3), len(made))
    assert made


def test_a_pack_moves_on_from_a_size_that_runs_out(impatient, monkeypatch):
    monkeypatch.setattr(packs, "SIDES", (3, 4))
    monkeypatch.setattr(packs, "sides_for", lambda order, targets, make_each: [3] * len(targets))
    puzzles = list(generate(count=30, minutes=typical(4), jobs=1))
    assert_rises(puzzles, typical(4), typical(4), 30)
    assert puzzles[-1].width == 4


@pytest.mark.parametrize("given", ["2-30", " 2 to 30 ", "2..30", "2.0\N{EN DASH}30", (2, 30.0)])
def test_a_span_is_taken_as_people_type_it(given):
    assert span_of(given) == (2, 30)


@pytest.mark.parametrize(
    "given", ["", "0-5", "-5", "1-2-3", "soon", (), (1, 2, 3), True, float("nan"), (1, 10**400)]
)
def test_a_malformed_span_is_refused(given):
    with pytest.raises(PuzzleError, match="minutes must be a number above 0, or two as in 2-30"):
        generate(minutes=given)


def test_a_falling_span_is_refused_with_the_rising_one():
    with pytest.raises(PuzzleError, match=r"smaller number first, as in 2\.5-30"):
        generate(minutes="30-2.5")
