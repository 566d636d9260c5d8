"""A puzzle at exactly the grade that was asked for."""

import pytest

import nonokit
from nonokit import LimitError, Puzzle, repair
from nonokit.author import hardening
from tests.author.shapes import around, ink_of, keeps_shape
from tests.support.command import objects, run
from tests.support.oracles import sat_solutions

BIRD = [
    "..###.......",
    ".#####......",
    "###.##.....#",
    "..####....##",
    "..#####..###",
    "..#########.",
    "..########..",
    "...######...",
    "....#..#....",
    "...##.##....",
]
TREE = [
    "....###....",
    "..#######..",
    ".###.#.###.",
    "###########",
    ".##..#..##.",
    "....###....",
    "....###....",
    "..#######..",
]


@pytest.fixture(autouse=True)
def _less_work(monkeypatch):
    monkeypatch.setattr(hardening, "_WORK", 150_000)


@pytest.mark.parametrize("grade", ["medium", "hard", "expert", "lookahead"])
def test_the_grade_is_exact_and_only_edges_move(grade):
    mended = repair(Puzzle.from_goal(BIRD), grade=grade, exact_grade=True)
    assert nonokit.grade(mended.puzzle).level == grade
    assert sat_solutions(mended.puzzle, 2) == {mended.after.rows}
    assert keeps_shape(BIRD, mended.after.rows)
    ink = ink_of(BIRD)
    assert len(mended.changes) <= len(ink) // 8
    assert all(around(cell) & ink and around(cell) - ink for cell in mended.changes)


def test_a_puzzle_of_that_grade_is_left_alone():
    puzzle = Puzzle.from_goal(BIRD)
    assert repair(puzzle, grade=nonokit.grade(puzzle).level, exact_grade=True).changes == ()


def test_colours_and_locks():
    rows = [row.replace("#", "r" if r < 3 else "b") for r, row in enumerate(BIRD)]
    puzzle = Puzzle.from_goal(rows, palette={"r": "#ff0000", "b": "#0000ff"})
    free = repair(puzzle, grade="expert", exact_grade=True)
    locked = repair(puzzle, grade="expert", exact_grade=True, locked=free.changes)
    assert free.changes and set(free.changes).isdisjoint(locked.changes)
    assert nonokit.grade(free.puzzle).level == nonokit.grade(locked.puzzle).level == "expert"


def test_a_symmetric_picture_stays_so():
    mended = repair(Puzzle.from_goal(TREE), grade="hard", exact_grade=True)
    assert mended.changes and all(row == row[::-1] for row in mended.after)
    assert nonokit.grade(mended.puzzle).level == "hard"


def test_a_grade_out_of_reach_is_not_blamed_on_the_time():
    with pytest.raises(LimitError, match=r"the picture is easy, and no .* to make it expert"):
        nonokit.make(["###", "###"], grade="expert", exact_grade=True, timeout=600)


def test_the_command_gives_the_grade_or_exits_with_3():
    flags = "make", "-", "--grade", "hard", "--exact-grade", "--json"
    assert objects(run(*flags, text="\n".join(TREE)))[0]["grade"] == "hard"
    done = run(*flags, text="###\n###\n")
    assert (done.returncode, done.stdout) == (3, "")
