"""`nonokit hint` on a terminal."""

import re

import pytest

from nonokit import Puzzle, hint
from nonokit.cli.hint_display import show_hint
from nonokit.drawing.figure_text import figure_text
from nonokit.drawing.terminal import Screen
from nonokit.logic.figures import figure_of
from tests.support.command import shown
from tests.support.puzzles import (
    AMBIGUOUS,
    EASY,
    as_json,
    puzzle_of,
    random_picture,
)

SCREEN = Screen(80, color=False)
NEEDS_EDGE_LOGIC = Puzzle([[3], [1, 1], [3], [1, 1]], [[2], [2], [2], [2], [1], [1]])


@pytest.fixture
def display(capsys):
    def displayed(found, stage=3, earlier=0):
        show_hint(found, SCREEN, stage, earlier)
        return capsys.readouterr().out

    return displayed


def cells_of(text):
    """Returns what lies inside the frame of each row of each board."""
    return re.findall("│(.*)│", text)


def says(text, words):
    return words in " ".join(text.split())


def test_the_command_draws_in_ascii_on_a_narrow_terminal(file):
    options = {"columns": 30, "NO_COLOR": "1", "PYTHONIOENCODING": "ascii"}
    text = shown("hint", file(as_json(EASY)), "--count", 2, **options)
    assert "\x1b" not in text and "\\" not in text
    assert max(map(len, text.splitlines())) <= 30
    assert [part.count("to mark") for part in text.split("Hint 2\n")] == [1, 1]
    assert all(says(text, stage) for found in hint(EASY, count=2) for stage in found.stages)


@pytest.mark.parametrize("letters", ["#", "ab"])
def test_no_stage_draws_more_than_it_says(display, letters):
    puzzle = puzzle_of(random_picture(3, 7, 6, 0.75, letters), letters)
    for found in hint(puzzle, count=99)[:-1]:
        where, why, cells = (display(found, stage) for stage in (1, 2, 3))
        assert cells_of(where) == cells_of(why) and "*" not in where + why
        assert "".join(cells_of(cells)).count("*") == len(found.cells)
        open_figure, figure = (
            figure_text(figure_of(found.step, done), SCREEN) for done in (False, True)
        )
        assert open_figure.splitlines()[0] not in where
        assert open_figure in why and figure not in why and figure in cells
        assert [says(why, stage) for stage in found.stages] == [True, True, False]


def test_a_later_hint_does_not_draw_the_cells_that_an_earlier_one_kept_back(display):
    later = hint(EASY, count=2)[1]
    assert display(later, 2, earlier=1).split() == [
        "Hint",
        "2",
        *" ".join(later.stages[:2]).split(),
    ]
    assert cells_of(display(later, 3, earlier=1))


def test_an_argument_draws_what_it_supposes_from_the_second_stage(display):
    found = hint(NEEDS_EDGE_LOGIC)
    flags = [set("".join(cells_of(display(found, stage)))) & set("?>*") for stage in (1, 2, 3)]
    assert flags == [set(), set("?>"), set("?>*")]
    assert all(says(display(found), scene.text) for scene in found.scenes)
    assert says(display(found, 2), found.step.technique)


def test_wrong_marks_are_set_apart_and_a_conflict_is_not_called_wrong(display):
    text = display(hint(EASY, ["##?", "???", "???"]))
    assert cells_of(text)[0] == "███!██ _ " and "! wrong" in text
    text = display(hint(AMBIGUOUS, ["##", "??"]))
    assert cells_of(text)[0] == "!██!██" and "! cannot all be right" in text


def test_given_cells_are_on_the_board(display):
    found = hint(EASY.replace(givens=["???", "???", ".?#"]))
    assert cells_of(display(found, 1))[2] == " ×  _ ███"
