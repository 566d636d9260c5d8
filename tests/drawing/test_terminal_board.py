import random
import re

import pytest

from nonokit import Grid, Line, Puzzle
from nonokit.drawing.panel import Panel
from nonokit.drawing.terminal import Screen, width_of
from nonokit.drawing.terminal_board import board_text
from tests.support.puzzles import EASY, puzzle_of, random_picture, some_cells

PLAIN = Screen(80, color=False)
ROW, COLUMN = Line("row", 0), Line("column", 2)


def cells_in(text):
    """Reads each cell's flag and mark back from a plain board, by its row and column numbers."""
    cells, lines = {}, text.splitlines()
    edges = [i for i, line in enumerate(lines) if re.fullmatch(r" *\+[-+]+", line)]
    for top, bottom in zip(edges[::2], edges[1::2], strict=True):
        columns = {
            number.end(): int(number[0]) - 1
            for line in lines[bottom + 1 : bottom + 3]
            if re.fullmatch(r"[\d ]+", line)
            for number in re.finditer(r"\d+", line)
        }
        for line in lines[top + 1 : bottom]:
            row = int(line.rpartition("|")[2].split()[0]) - 1
            cells |= {(row, column): line[end - 2 : end] for end, column in columns.items()}
    return cells


def test_a_step():
    panel = Panel(Grid(["???", "###", "?.?"]), [ROW], [(0, 0, "#"), (0, 1, ".")])
    assert board_text(EASY, panel, PLAIN).splitlines() == [
        "      2  1  3",
        "    ┌─────────┐",
        "1 1 │*██*×  _ │ 1 ←",
        "  3 │█████████│ 2",
        "  1 │ _  ×  _ │ 3",
        "    └─────────┘",
        "      1  2  3",
        "██ filled    × crossed    _ unknown   * to mark   ← look here",
    ]


def test_a_supposition_is_told_from_what_follows_and_from_the_line_that_breaks():
    grid = Grid(["?#?", "???", "???"])
    panel = Panel(grid, [ROW], supposed=[(0, 1)], follows=[(0, 2, ".")], broken=COLUMN)
    text = board_text(EASY, panel, Screen(80, color=False, unicode=False))
    assert [cells_in(text)[0, c] for c in range(3)] == [" _", "?#", ">x"]
    assert "      1  2  3\n            !\n" in text and "! would break" in text


def test_colours_add_only_styles_to_black_and_white():
    panel = Panel(Grid(["#.?", "???", "???"]), [COLUMN], wrong=[(0, 0)])
    text = board_text(EASY, panel, Screen(80, color=True))
    assert re.sub(r"\x1b\[[\d;]*m", "", text) == board_text(EASY, panel, PLAIN) != text


def test_a_colour_is_never_typed_like_a_cross_or_an_unknown_cell():
    puzzle = Puzzle([None], [None] * 4, palette={"x": "#ff0000", "_": "#0000ff"})
    panel = Panel(Grid(["x._?"]), wrong=[(0, c) for c in range(4)])
    text = board_text(puzzle, panel, Screen(80, color=False, unicode=False))
    assert [*cells_in(text).values()] == ["!x", "!.", "!_", "!?"]


@pytest.mark.parametrize("letters", ["#", "ab"])
@pytest.mark.parametrize("side", [7, 30, 50, 104])
@pytest.mark.parametrize("columns", [24, 80, 300])
def test_any_board_fits_and_shows_the_line_in_question_under_its_own_numbers(
    columns, side, letters
):
    rng, picture = random.Random(side), random_picture(side, side, side - 1, 0.7, letters)
    puzzle = puzzle_of(picture, letters)
    grid = some_cells(rng, picture, 0.6, puzzle.symbols)
    row, column = rng.randrange(side - 1), rng.randrange(side)
    for line, wanted in (
        (Line("row", row), {(row, c) for c in range(side)}),
        (Line("column", column), {(r, column) for r in range(side - 1)}),
    ):
        panel = Panel(grid, [line])
        text = board_text(puzzle, panel, Screen(columns, color=False, unicode=False))
        cells = cells_in(text)
        assert text.isascii() and wanted <= cells.keys()
        marks = {
            cell: typed[1].replace("x", ".").replace("_", "?") for cell, typed in cells.items()
        }
        assert marks == {cell: grid[cell] for cell in cells}
        colored = board_text(puzzle, panel, Screen(columns, color=True))
        assert max(map(width_of, (text + colored).splitlines())) <= columns
        if line.axis == "row":
            assert " ".join(map(str, puzzle.rows[row])) in " ".join(text.split())
