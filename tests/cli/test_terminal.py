"""`nonokit solve` on a terminal."""

import re
import signal
from pathlib import Path

import pytest

from tests.support.command import run, shown, terminal
from tests.support.puzzles import AMBIGUOUS, EASY, IMPOSSIBLE, as_json, hopeless, puzzle_of, rooks

ERASE_LINE, HIDE_CURSOR, SHOW_CURSOR = "\x1b[2K", "\x1b[?25l", "\x1b[?25h"
DRAWN = """\
Fish
      2 1 3
    ┌──────┐
1 1 │██ ·██│
  3 │██████│
  1 │ · ·██│
    └──────┘
Unique solution. Line logic alone finds it.
"""


@pytest.mark.parametrize("variables", [{"NO_COLOR": "1"}, {"TERM": "dumb"}], ids=str)
def test_the_drawing_without_colour(file, variables):
    assert shown("solve", file(as_json(EASY, title="Fish")), **variables).endswith(DRAWN)


def test_colour_adds_only_styles(file):
    text = shown("solve", file(as_json(EASY, title="Fish")))
    assert "\x1b[" in text
    assert re.sub("\x1b\\[[0-9;]*m", "", text).endswith(DRAWN)


def test_an_ascii_terminal(file):
    text = shown("solve", file(as_json(EASY, title="Été")), NO_COLOR="1", PYTHONIOENCODING="ascii")
    assert "1 1 |## .##|" in text
    assert text.isascii()


def test_both_solutions_are_drawn_and_named(file):
    text = shown("solve", file(as_json(AMBIGUOUS)), NO_COLOR="1")
    first, second = text.split("Solution 1\n")[1].split("Solution 2\n")
    assert first.count("│▓▓░░│") == second.count("│░░▓▓│") == 1
    assert "Multiple solutions" in second


def test_words_fit_a_narrow_terminal(file):
    name = file(as_json(IMPOSSIBLE) + as_json(puzzle_of(["#." * 30])))
    text = shown("solve", name, columns=50, NO_COLOR="1")
    assert max(map(len, text.splitlines())) <= 50
    assert "The clues need a terminal 182 characters wide." in text


def test_control_characters_never_reach_the_terminal(file):
    name = file(as_json(EASY, title="a\x1b[2J\x07\x9b\nb"))
    assert r"a\x1b[2J\x07\x9b\nb" in shown("solve", name, NO_COLOR="1")
    assert r"no\x1bfile" in run("solve", "no\x1bfile").stderr


@pytest.mark.parametrize(
    ("puzzles", "options"),
    [
        ([hopeless()], "--jobs 1"),
        ([hopeless()], "--jobs 2"),
        ([hopeless()] * 5, "--jobs 2 --engine python"),
        ([rooks(30)], "--count -o old.txt"),
    ],
)
def test_progress_shows_and_ctrl_c_ends_it_quietly(file, puzzles, options):
    name, old = file("".join(map(as_json, puzzles))), file("kept", "old.txt")
    with terminal("solve", name, *options.split()) as screen:
        screen.read(until="Ctrl-C stops")
        screen.process.send_signal(signal.SIGINT)
        text = screen.read()
    assert screen.process.returncode == 130
    lines = re.sub(r"\x1b\[[\d;?]*[a-zA-Z]", "", text).strip().splitlines()
    assert all(re.fullmatch(r"Solving ━+ \d+ s \(Ctrl-C stops\)", line) for line in lines)
    assert text.endswith(ERASE_LINE) and text.rindex(SHOW_CURSOR) > text.rindex(HIDE_CURSOR)
    assert {path.name for path in Path().iterdir()} == {name, old}
    assert Path(old).read_text() == "kept"


def test_a_typed_puzzle_is_asked_for_and_ended_by_one_ctrl_d():
    with terminal("solve") as screen:
        assert "Ctrl-D" in screen.read(until="\n")
        screen.type("1\n-\n1\n\x04")
        assert "Unique solution" in screen.read()
