import pytest

from nonokit import Grid, Puzzle
from nonokit.drawing.terminal import Screen, columns_needed, draw
from tests.support.puzzles import puzzle_of, random_picture


def drawn(rows, columns, letters="#", marked=(), color=False):
    return draw(puzzle_of(rows, letters), Grid(rows), Screen(columns, color), marked).splitlines()


def test_long_numbers_in_neighbouring_columns_do_not_touch():
    assert drawn(["###"] * 12, 80)[:2] == ["     12", "   12  12"]


def test_withheld_clues_empty_lines_and_open_cells():
    text = draw(Puzzle([None, []], [[1], None]), Grid(["#?", ".."]), Screen(80, False))
    assert text == "    1 ?\n  ┌────┐\n? │██ ?│\n0 │ · ·│\n  └────┘\n"


def test_colours_are_painted_or_else_lettered():
    assert "1a 1b │aabb│" in drawn(["ab"], 80, "ab")
    assert "48;2;4;128;64m" in drawn(["ab"], 80, "ab", color=True)[-2]


def test_clues_are_dropped_only_when_they_do_not_fit():
    rows = ["#.#", "##.", ".#."]
    needed = columns_needed(puzzle_of(rows), Screen(80, False))
    assert max(map(len, drawn(rows, needed))) == needed
    assert drawn(rows, needed - 1) == ["█▄▀", " ▀ "]
    assert drawn(rows, needed - 1, marked=[(0, 0)])[0] == "▓▓ ·██"


def test_a_grid_wider_than_the_screen_comes_in_strips():
    lines = drawn(["#" * 20 + ".#"], 20)
    assert lines == ["Columns 1 to 20", "▀" * 20, "Columns 21 to 22", " ▀"]


@pytest.mark.parametrize("letters", ["#", "ab"])
@pytest.mark.parametrize("marked", [(), [(1, 1)]])
def test_no_line_is_wider_than_the_screen(letters, marked):
    for width in 5, 12, 20, 21, 40, 41, 100:
        rows = random_picture(0, width, 15, 0.7, letters)
        assert max(map(len, drawn(rows, 40, letters, marked))) <= 40
