from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from itertools import pairwise, product
from pickle import dumps, loads

import pytest

import nonokit
from nonokit import LimitError, Puzzle, PuzzleError, generate
from nonokit.author.generating import order, series
from nonokit.batch import generating
from nonokit.drawing.colors import confusions
from nonokit.engine.limits import Limits
from tests.support.oracles import all_solutions, sat_solutions

GRADES = ["easy", "medium", "hard", "expert", "lookahead"]


def pattern(rows):
    """It is the same for a picture that is turned, mirrored or in other colours."""
    forms = []
    for _ in range(4):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
        for cells in "./" + "/".join(rows), "./" + "/".join(rows[::-1]):
            forms.append(tuple(map(cells.index, cells)))
    return min(forms)


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("size", [(5, 5), (14, 9)])
def test_puzzles_are_unique_and_at_exactly_the_grade(size, grade):
    for puzzle in generate(size, count=4, grade=grade):
        assert (puzzle.width, puzzle.height) == size
        assert nonokit.grade(puzzle).level == grade
        assert sat_solutions(puzzle, 2) == {puzzle.goal.rows}


@pytest.mark.parametrize("grade", GRADES)
def test_the_largest_are_shapes_and_not_static(grade):
    (puzzle,) = generate(50, grade=grade)
    assert nonokit.grade(puzzle).level == grade
    pairs = [pair for row in puzzle.goal for pair in pairwise(row)]
    assert sum(one != other for one, other in pairs) < len(pairs) / 4  # static has a half
    assert 0.25 < str(puzzle.goal).count("#") / 2500 < 0.8


@pytest.mark.parametrize("size", ["15", "20x3", "1x6"])
def test_the_picture_reaches_every_border_unless_margins_are_allowed(size):
    def reaches(margins):
        for puzzle in generate(size, count=10, margins=margins):
            rows, columns = puzzle.goal.rows, puzzle.goal.columns
            yield all("#" in line for line in (rows[0], rows[-1], columns[0], columns[-1]))

    assert all(reaches(False))
    assert not all(reaches(True))


def test_the_seed_decides_and_a_longer_run_starts_the_same():
    five = list(generate("8x6", count=5, seed=7))
    assert list(generate((8, 6), count=3, seed=7)) == five[:3]
    assert not set(five) & set(generate("8x6", count=5, seed=-7))


def test_a_size_with_too_few_puzzles_gives_them_all_and_then_says_so():
    pictures = [rows for rows in product(["..", ".#", "#.", "##"], repeat=2) if "#" in str(rows)]
    fair = [rows for rows in pictures if len(all_solutions(Puzzle.from_goal(rows))) == 1]
    made = []
    with pytest.raises(LimitError, match="only 4 of 20"):
        made.extend(puzzle.goal.rows for puzzle in generate(2, count=20, margins=True))
    assert sorted(map(pattern, made)) == sorted(set(map(pattern, fair)))


def test_an_impossible_grade_ends_with_a_message(monkeypatch):
    monkeypatch.setattr(order, "_WORK", 50_000)
    with pytest.raises(LimitError, match="found no expert 2×2 puzzle, and there may be none"):
        next(generate(2, grade="expert"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": 51}, "from 1 to 50"),
        ({"size": "0x5"}, "from 1 to 50"),
        ({"size": "big"}, "as in 20x15"),
        ({"size": (5, 5.0)}, "as in 20x15"),
        ({"grade": "hrad"}, "grade must be one of"),
        ({"style": "randm"}, "style must be shapes or random"),
        *(({"density": bad}, "density must be a share") for bad in (0, 45, "0.5", float("nan"))),
        ({"jobs": 0}, "jobs must be 1 or more"),
        ({"executor": 2}, "expected a concurrent.futures.Executor"),
        ({"count": -1}, "count must be"),
        ({"seed": "1"}, "seed must be"),
        ({"colors": 0}, "colors must be 1 or more"),
        ({"colors": 9}, "colors must be 8 or less"),
    ],
)
def test_a_bad_request_is_refused_at_once(options, message):
    with pytest.raises(PuzzleError, match=message):
        generate(**options)


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize(("size", "colors"), [((12, 9), 2), ((15, 15), 4)])
def test_colour_puzzles_are_unique_at_the_grade_with_every_colour_in_patches(size, colors, grade):
    for puzzle in generate(size, count=2, grade=grade, colors=colors):
        assert nonokit.grade(puzzle).level == grade
        assert sat_solutions(puzzle, 2) == {puzzle.goal.rows}
        counts = Counter("".join(puzzle.goal).replace(".", ""))
        assert len(counts) == len(puzzle.palette) == colors
        assert min(counts.values()) > counts.total() / colors / 4
        lines = puzzle.goal.rows + puzzle.goal.columns
        pairs = [pair for line in lines for pair in pairwise(line) if "." not in pair]
        assert sum(one != other for one, other in pairs) < len(pairs) / 3  # static has half or more


def test_colour_blind_players_can_tell_all_the_colours_apart():
    (puzzle,) = generate(12, colors=8)
    assert len(puzzle.palette) == 8
    assert list(confusions({**puzzle.palette, ".": "#ffffff"})) == []


def test_no_puzzle_of_a_series_is_another_in_different_colours():
    puzzles = list(generate(3, count=60, colors=2))
    assert len({pattern(puzzle.goal.rows) for puzzle in puzzles}) == 60
    assert len({tuple(puzzle.palette) for puzzle in puzzles}) > 3


def test_a_series_has_no_mirror_image_or_turn_and_is_otherwise_the_numbered_one():
    made = list(generate(4, count=120, jobs=1))
    assert not any(report.duplicate for report in nonokit.check(made, jobs=1))
    firsts, number = {}, 0
    while len(firsts) < len(made):
        puzzle = series.numbered(order.Order.checked(4), number, Limits())
        firsts.setdefault(pattern(puzzle.goal.rows), puzzle)
        number += 1
    assert made == list(firsts.values())


def test_the_puzzles_are_the_same_wherever_they_are_made(monkeypatch):
    options = {"count": 12, "style": "random", "density": 0.4, "grade": "hard"}
    expected = [puzzle.to_fields() for puzzle in generate(5, jobs=1, **options)]
    with ThreadPoolExecutor(2) as executor:
        assert [each.to_fields() for each in generate(5, executor=executor, **options)] == expected
    # Without `jobs`, the work moves to other processes in the middle of a puzzle.
    monkeypatch.setattr(generating, "_SECONDS_ALONE", 0.002)
    assert [puzzle.to_fields() for puzzle in generate(5, **options)] == expected


def test_a_puzzle_keeps_its_id_and_difficulty_until_its_clues_change():
    (puzzle,) = generate(6)
    grading, digest = nonokit.grade(puzzle), sha256("".join(puzzle.goal).encode()).hexdigest()
    facts = f"6x6-{digest[:12]}", grading.level, grading.effort, grading.minutes
    for kept in puzzle, puzzle.replace(title="Level 1", goal=None), loads(dumps(puzzle)):
        assert (kept.id, kept.grade, kept.effort, kept.minutes) == facts
    assert type(puzzle.replace(rows=[[1]] * 6)) is Puzzle
    assert puzzle == Puzzle.from_goal(puzzle.goal)


def test_one_colour_is_black_and_white():
    assert list(generate(8, count=3, colors=1)) == list(generate(8, count=3))


def test_more_colours_than_cells_ends_with_a_message():
    with pytest.raises(LimitError, match="found no fair 2×2 5-colour puzzle"):
        next(generate(2, colors=5))
