from collections import Counter
from itertools import pairwise, product

import pytest

import nonokit
from nonokit import LimitError, Puzzle, PuzzleError, generate
from nonokit.author.generating import order
from nonokit.drawing.colors import confusions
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
    with pytest.raises(LimitError, match="found no hard 9×1 puzzle"):
        next(generate("9x1", grade="hard"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": 51}, "from 1 to 50"),
        ({"size": "0x5"}, "from 1 to 50"),
        ({"size": "big"}, "as in 20x15"),
        ({"size": (5, 5.0)}, "as in 20x15"),
        ({"grade": "hrad"}, "grade must be one of"),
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


def test_one_colour_is_black_and_white():
    assert list(generate(8, count=3, colors=1)) == list(generate(8, count=3))


def test_more_colours_than_cells_ends_with_a_message():
    with pytest.raises(LimitError, match="found no fair 2×2 5-colour puzzle"):
        next(generate(2, colors=5))
