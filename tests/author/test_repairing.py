from itertools import product
from random import Random

import pytest

import nonokit
from bench.commands.repair import greedy_changes
from nonokit import Grid, Level, NoSolutionError, Puzzle, PuzzleError, repair
from nonokit.author import repairing
from nonokit.author.draft import Draft
from nonokit.author.harm import harm
from tests.author.shapes import ink_of, keeps_shape, pieces
from tests.support.oracles import line_logic, sat_solutions

SWITCH = ["#.....", ".#....", "..###.", "..###."]


@pytest.fixture(autouse=True)
def _less_work(monkeypatch):
    monkeypatch.setattr(repairing, "_WORK", 60_000)


def scattered(seed, width, height, symbols="..#"):
    random = Random(seed)
    return ["".join(random.choices(symbols, k=width)) for _ in range(height)]


def by_lines(puzzle):
    return all(len(cell) == 1 for row in line_logic(puzzle)[0] for cell in row)


def flipped(rows, r, c):
    return [*rows[:r], rows[r][:c] + "#."[rows[r][c] == "#"] + rows[r][c + 1 :], *rows[r + 1 :]]


def test_a_fair_puzzle_is_left_alone():
    puzzle = Puzzle([[1, 1], [3], None], [[2], [1], [3]], title="Cup")
    mended = repair(puzzle)
    assert mended.changes == ()
    assert mended.puzzle == puzzle.replace(goal=["#.#", "###", "..#"])


@pytest.mark.parametrize("seed", range(15))
def test_one_change_is_found_whenever_one_is_enough(seed):
    rows = scattered(seed, 6, 5)
    mended = repair(Puzzle.from_goal(rows))
    assert by_lines(mended.puzzle)
    assert (mended.before, mended.after) == (Grid(rows), mended.puzzle.goal)
    singles = (Puzzle.from_goal(flipped(rows, *cell)) for cell in product(range(5), range(6)))
    fewest = 0 if by_lines(Puzzle.from_goal(rows)) else 1 if any(map(by_lines, singles)) else 2
    assert min(len(mended.changes), 2) == fewest


@pytest.mark.parametrize("grade", ["easy", "medium", "hard", "expert", "lookahead"])
@pytest.mark.parametrize("palette", [{}, {"r": "#ff0000", "b": "#0000ff"}])
def test_the_result_is_unique_and_no_harder_than_asked(grade, palette):
    rows = scattered(1, 12, 9, "......" + ("".join(palette) or "###"))
    mended = repair(Puzzle.from_goal(rows, palette=palette, author="Me"), grade=grade)
    assert mended.changes
    assert sat_solutions(mended.puzzle, 2) == {mended.after.rows}
    assert nonokit.grade(mended.puzzle).level.rank <= Level(grade).rank
    assert (mended.puzzle.author, mended.puzzle.palette) == ("Me", palette)


def test_it_beats_greedy_on_a_thin_ring_and_repeats_itself(monkeypatch):
    monkeypatch.setattr(repairing, "_WORK", 500_000)
    span = range(-8, 9)
    ring = Grid.from_bools([round(abs(complex(x, y))) == 8 for x in span] for y in span)
    mended = repair(Puzzle.from_goal(ring))
    assert 0 < len(mended.changes) <= 0.8 * greedy_changes(ring)
    assert repair(Puzzle.from_goal(ring)) == mended


def test_it_ends_fair_even_with_no_work_to_spend(monkeypatch):
    monkeypatch.setattr(repairing, "_WORK", 1)
    mended = repair(Puzzle.from_goal(scattered(0, 20, 20)), grade="easy")
    assert nonokit.grade(mended.puzzle).level is Level.EASY


def test_given_cells_count_and_are_kept():
    open_row = "??????"
    enough = Puzzle.from_goal(SWITCH, givens=[open_row, "?#????", open_row, open_row])
    assert repair(enough).changes == ()
    givens = Grid(["??....", "??....", "..###.", "..###."])
    mended = repair(Puzzle.from_goal(SWITCH, givens=givens))
    assert [givens[cell] for cell in mended.changes] == ["?"]
    assert mended.puzzle.givens == givens


def test_without_a_goal_the_smoothest_solution_is_the_picture():
    line = Puzzle([[1]] * 4, [[1]] * 4)
    assert repair(line).before.rows in {
        ("#...", ".#..", "..#.", "...#"),
        ("...#", "..#.", ".#..", "#..."),
    }


def test_moving_an_edge_is_milder_than_a_speck_or_a_cut():
    picture = Draft.of(
        Puzzle.from_goal(["###.....", "###.....", "########", "###.....", "........"])
    )
    edge, speck, cut = harm(picture, 3, 1), harm(picture, 38, 1), harm(picture, 21, 0)
    assert 0 <= edge < speck < cut < 1


def test_refusals():
    with pytest.raises(NoSolutionError, match="diagnose"):
        repair(Puzzle([[2], []], [[2], []]))
    with pytest.raises(PuzzleError, match="goal does not fit"):
        repair(Puzzle([[1]], [[1], []], goal=[".#"]))
    with pytest.raises(PuzzleError, match="grade must be one of"):
        repair(Puzzle.from_goal(SWITCH), grade="search")
    with pytest.raises(PuzzleError, match="expected a Puzzle"):
        repair(7)


CAT = [
    "#..#...........",
    "####..........#",
    "#.##..........#",
    "####.........#.",
    ".###........#..",
    ".#########.#...",
    ".##########....",
    ".#########.....",
    ".#.#...#.#.....",
    ".#.#...#.#.....",
    "#..#..#...#....",
]


@pytest.mark.parametrize("work", [1, 60_000])
@pytest.mark.parametrize("grade", ["easy", "medium", "expert"])
@pytest.mark.parametrize("palette", [{}, {"r": "#ff0000", "b": "#0000ff"}])
def test_a_cat_keeps_its_tail_and_legs(monkeypatch, work, grade, palette):
    monkeypatch.setattr(repairing, "_WORK", work)
    rows = CAT
    if palette:
        rows = [row[:4].replace("#", "r") + row[4:].replace("#", "b") for row in CAT]
    mended = repair(Puzzle.from_goal(rows, palette=palette), grade=grade)
    assert keeps_shape(rows, mended.after.rows)
    assert any(
        piece >= ink_of(rows) & ink_of(mended.after) for piece in pieces(ink_of(mended.after))
    )


def test_a_thin_line_is_not_wiped_out():
    diagonal = ["." * i + "#" + "." * (11 - i) for i in range(12)]
    assert keeps_shape(diagonal, repair(Puzzle.from_goal(diagonal)).after.rows)


def test_the_shape_gives_way_if_the_locks_leave_nothing_else():
    mended = repair(Puzzle.from_goal(["#.", ".#"]), locked=[(0, 1), (1, 0), (1, 1)])
    assert mended.after.rows == ("..", ".#")


def test_a_seed_repeats_its_repair_and_another_gives_another():
    puzzle = Puzzle.from_goal(CAT)
    first, again, other = (repair(puzzle, grade="easy", seed=seed) for seed in (1, 1, 2))
    assert first == again != other
