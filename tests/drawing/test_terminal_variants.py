import pytest

from nonokit import Grid, Puzzle, PuzzleError, Triddler
from nonokit.clues import Line
from nonokit.drawing.diagrams import Panel
from nonokit.drawing.terminal import Screen, columns_needed, draw
from nonokit.drawing.terminal_board import board_text

PLAIN, ASCII = Screen(80, False), Screen(80, False, unicode=False)
KITE = Puzzle.from_goal(["◢◣", "##", "◥◤", "#."])


def test_a_blot_differs_from_a_withheld_clue():
    puzzle, grid = Puzzle([["?"], None], [["?"]]), Grid(["#", "."])
    assert draw(puzzle, grid, PLAIN) == "    ●\n  ┌──┐\n● │██│\n? │ ·│\n  └──┘\n● any length\n"
    assert "@ |##|" in draw(puzzle, grid, ASCII)


def test_a_blot_keeps_its_colour():
    puzzle = Puzzle([[("?", "r")]], [[(1, "r")]], palette={"r": "#cc0000"})
    assert "●r │rr│" in draw(puzzle, Grid(["r"]), PLAIN)
    assert "48;2;204;0;0m●" in draw(puzzle, Grid(["r"]), Screen(80, True))


def test_a_columns_caps_stand_over_and_under_their_number():
    assert draw(KITE, KITE.goal, PLAIN).splitlines() == [
        "     ◢",
        "     1",
        "     ◥ ◣",
        "       1",
        "     1 ◤",
        "   ┌────┐",
        "◢◣ │ ◢◣ │",
        " 2 │████│",
        "◥◤ │ ◥◤ │",
        " 1 │██ ·│",
        "   └────┘",
    ]


def test_a_block_moves_up_whole_if_its_number_would_touch_another():
    puzzle = Puzzle.from_goal(["◢◣", *["##"] * 10, "◥◤"])
    above = draw(puzzle, puzzle.goal, PLAIN).splitlines()[:5]
    assert [line[4:] for line in above] == ["   ◣", "  10", " ◢ ◤", "10", " ◥"]


def test_half_cells_survive_a_narrow_screen_and_an_ascii_one():
    assert draw(KITE, KITE.goal, Screen(3, False)) == "◢◣\n██\n◥◤\n█·\n"
    panel = Panel(Grid(["◢?", "??", "??", "??"]), [Line("row", 0)], [(0, 1, "◣")])
    assert "◢◣ │ ◢█*◣ │ 1 ←" in board_text(KITE, panel, PLAIN)
    for text in draw(KITE, KITE.goal, ASCII, [(0, 0)]), board_text(KITE, panel, ASCII):
        assert text.isascii() and "db |" in text and "b lower left half" in text


def test_a_triddler_is_refused_by_name():
    puzzle = Triddler.from_goal(["#.#", "..#"])
    for drawn in (
        lambda: draw(puzzle, puzzle.goal, PLAIN),
        lambda: columns_needed(puzzle, PLAIN),
        lambda: board_text(puzzle, Panel(puzzle.goal), PLAIN),
    ):
        with pytest.raises(PuzzleError, match="terminal does not apply to a triddler"):
            drawn()
