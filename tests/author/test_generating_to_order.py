"""Random fills, exact densities, the grade search, and orders that cannot be met."""

from collections import Counter
from itertools import combinations, pairwise

import pytest

import nonokit
from nonokit import LimitError, Puzzle, generate
from nonokit.author.gate import is_fair
from nonokit.author.generating import series, supply
from nonokit.author.generating.order import Order
from tests.support.oracles import all_solutions, line_logic, sat_solutions


def filled_cells(puzzle):
    return Counter("".join(puzzle.goal).replace(".", ""))


def smoothness(puzzles):
    """How much more often than by chance neighbours are alike: 0 for noise, and at most 1."""
    cells = Counter("".join(row for puzzle in puzzles for row in puzzle.goal))
    chance = sum((count / cells.total()) ** 2 for count in cells.values())
    lines = [line for puzzle in puzzles for line in puzzle.goal.rows + puzzle.goal.columns]
    alike = [one == other for line in lines for one, other in pairwise(line)]
    return (sum(alike) / len(alike) - chance) / (1 - chance)


@pytest.mark.parametrize("grade", ["easy", "medium", "hard", "expert", "lookahead"])
@pytest.mark.parametrize(("style", "colors"), [("random", 1), ("random", 3), ("shapes", 2)])
def test_a_density_is_exact_at_every_grade(style, colors, grade):
    (puzzle,) = generate((9, 8), grade=grade, colors=colors, style=style, density=0.45)
    counts = filled_cells(puzzle)
    assert (counts.total(), len(counts)) == (32, colors)
    assert nonokit.grade(puzzle).level == puzzle.grade == grade
    assert sat_solutions(puzzle, 2) == {puzzle.goal.rows}


def test_a_fill_too_sparse_to_be_fair_by_chance_is_still_noise():
    puzzles = list(generate(20, count=6, style="random", density=0.35, jobs=1))
    assert {filled_cells(puzzle).total() for puzzle in puzzles} == {140}
    assert abs(smoothness(puzzles)) < 0.04  # edits that ignore the texture give 0.1
    assert sat_solutions(puzzles[0], 2) == {puzzles[0].goal.rows}


def test_series_at_two_densities_have_nothing_in_common():
    sparse, full = (
        "".join(next(generate(15, style="random", density=density)).goal) for density in (0.6, 0.7)
    )
    assert 25 < list(zip(sparse, full, strict=True)).count(("#", ".")) < 55  # chance gives 40


def test_shapes_at_a_density_are_still_shapes():
    puzzles = list(generate(15, count=3, density=0.4, jobs=1))
    assert {filled_cells(puzzle).total() for puzzle in puzzles} == {90}
    assert smoothness(puzzles) > 0.4


def test_a_shape_may_fill_all_but_one_cell():
    assert filled_cells(next(generate((10, 6), density=0.99))).total() == 59


def test_a_random_fill_is_half_full_and_needs_only_line_logic():
    for puzzle in generate(8, count=5, style="random"):
        assert filled_cells(puzzle).total() == 32
        assert line_logic(puzzle)[0] == [[{cell} for cell in row] for row in puzzle.goal]


@pytest.mark.parametrize(
    ("style", "colors"),
    [
        ("random", 1),
        pytest.param("random", 2, marks=pytest.mark.slow),
        pytest.param("shapes", 1, marks=pytest.mark.slow),
        pytest.param("shapes", 2, marks=pytest.mark.slow),
    ],
)
def test_a_search_puzzle_is_unique_and_beyond_lookahead(style, colors):
    (puzzle,) = generate(14, grade="search", style=style, colors=colors)
    assert sat_solutions(puzzle, 2) == {puzzle.goal.rows}
    assert nonokit.grade(puzzle).level == puzzle.grade == "search"
    assert not is_fair(puzzle, lookahead=True)


@pytest.mark.parametrize(
    ("size", "options", "cause"),
    [
        (5, {"density": 0.01}, "fills no cell"),
        (5, {"density": 0.1, "colors": 3}, "more colours than filled cells"),
        (5, {"density": 0.04}, "cannot reach every border"),
        ("50x1", {"grade": "search"}, "a single line is always easy"),
        (50, {"grade": "hard", "density": 1, "style": "random"}, "no blank cell is always easy"),
    ],
)
def test_a_plainly_impossible_order_is_given_its_cause(size, options, cause):
    with pytest.raises(LimitError, match=cause):
        next(generate(size, **options))


def test_an_order_for_more_puzzles_than_there_are_stops_early(monkeypatch):
    monkeypatch.setattr(series, "_ENOUGH_OF_TOO_FEW", 5)
    made = []
    with pytest.raises(LimitError, match=r"stopped at 5 of 100,000 .* fewer than [\d,]{5};"):
        made.extend(generate(4, count=100_000, jobs=1))
    assert made == list(generate(4, count=5))


def test_the_estimate_of_how_many_puzzles_there_are_is_a_little_too_high():
    puzzles = []
    for filled in combinations(range(9), 5):
        cells = "".join("#" if cell in filled else "." for cell in range(9))
        puzzles.append(Puzzle.from_goal([cells[:3], cells[3:6], cells[6:]]))
    unique = [puzzle for puzzle in puzzles if len(all_solutions(puzzle)) == 1]
    different = sum(not report.duplicate for report in nonokit.check(unique, jobs=1))
    order = Order.checked(3, count=1000, density=5 / 9, margins=True)
    assert different < supply.too_few(order) <= 1.25 * different
    assert supply.too_few(order._replace(quantity=different)) is None


def test_one_puzzle_that_is_not_found_does_not_end_a_series_that_has_others():
    first, second = generate(8, count=2)

    def series_from(*puzzles):
        return series.distinct(Order.checked(8, count=2), lambda _: (each for each in puzzles))

    assert list(series_from(first, None, second)) == [first, second]
    with pytest.raises(LimitError, match="only 1 of 2"):
        list(series_from(first, None, None, second))
