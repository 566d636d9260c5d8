"""`check` and `print` draw the cells that logic cannot decide."""

import re
from pathlib import Path

import pytest

from nonokit import Puzzle
from tests.support import puzzles
from tests.support.command import run, shown

KITE = Puzzle.from_goal(["#....", ".#...", "...##", "...##", "#####"])


def drawn(screen):
    return [line.split("│")[1] for line in screen.splitlines() if line.count("│") == 2]


@pytest.mark.parametrize("command", [["check"], ["check", "-o", "r.csv"], ["print", "-o", "a.svg"]])
def test_a_terminal_shows_the_ambiguous_cells_in_place_of_a_list(file, command):
    screen = shown(*command, file(puzzles.as_json(KITE, goal=KITE.goal.rows)), NO_COLOR="1")
    assert drawn(screen) == ["▓▓░░ · · ·", "░░▓▓ · · ·", *[" · · ·████"] * 2, "█" * 10]
    assert "▓▓ and ░░ differ between solutions." in screen
    assert "r1c1" not in screen


def test_cells_beyond_line_logic_are_told_apart_and_only_on_a_failure(file):
    path = file(puzzles.as_json(puzzles.NEEDS_SEARCH))
    screen = shown("check", path, NO_COLOR="1")
    assert "? is beyond line logic." in screen
    assert " ?" in drawn(screen)[0]
    assert "differ" not in screen
    assert drawn(shown("check", path, "--require", "unique", NO_COLOR="1")) == []


def test_a_pipe_and_a_report_still_list_them(file):
    path = file(puzzles.as_json(KITE))
    assert "4 cells: r1c1 r1c2 r2c1 r2c2." in run("check", path).stdout
    shown("check", path, "-o", "report.csv")
    assert "4 cells: r1c1 r1c2 r2c1 r2c2." in Path("report.csv").read_text(encoding="utf-8")


def test_only_so_many_are_drawn(file):
    screen = shown("check", file(puzzles.as_json(KITE) * 22), NO_COLOR="1", columns=200)
    assert (len(drawn(screen)), screen.count("r1c1")) == (20 * 5, 2)
    assert "Only the first 20 are drawn" in screen


def test_a_sheet_outlines_every_cell_that_varies(file):
    sheet = run("print", file(puzzles.as_json(puzzles.rooks(3)))).stdout
    assert "which differ where outlined" in " ".join(re.findall(">([^<]*)</text>", sheet))
    assert sheet.count("#ff8c00") > 0
    assert "#ff8c00" not in run("print", file(puzzles.as_json(puzzles.NEEDS_SEARCH))).stdout
