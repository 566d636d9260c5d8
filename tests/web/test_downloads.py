"""What the download dialog says of each format, against what the file brings back."""

import re
from random import Random

import pytest

import nonokit
from nonokit import Grid, Puzzle, PuzzleError
from nonokit.formats.registry import WRITTEN
from nonokit.web.browser.downloads import DownloadCalls
from nonokit.web.builder.content import DOWNLOADS
from tests.support.oracles import sat_solutions
from tests.support.puzzles import random_picture, some_cells

OFFERED = [name for labels in DOWNLOADS.values() for name in labels]
CREDITS = {"title": "Kite", "author": "Me", "copyright": "© Me", "license": "CC0-1.0"}
WORDS = {
    "title": "the title",
    "author": "the author",
    "copyright": "the copyright",
    "license": "the licence",
    "givens": "the given cells",
    "saved": "the marks",
}


def puzzles():
    for seed in range(32):
        random, letters = Random(seed), ["#", "#", "rb", "#r"][seed % 4]
        rows = random_picture(seed, 5, random.choice([4, 5, 5]), 0.45, letters)
        palette = {
            letter: f"#{random.randrange(1 << 23):06x}" for letter in letters if letter != "#"
        }
        details = {
            "givens": some_cells(random, rows, 0.3, "." + letters),
            "saved": some_cells(random, rows, 0.4, "." + letters),
            **CREDITS,
        }
        chosen = {name: value for name, value in details.items() if random.random() < 0.5}
        yield Puzzle.from_goal(rows, palette=palette, **chosen)


def test_every_format_that_can_be_opened_again_is_offered():
    assert set(WRITTEN) - set(OFFERED) == {"cnf"}


@pytest.mark.parametrize("format", [name for name in OFFERED if name in WRITTEN and name != "png"])
def test_a_file_differs_by_just_what_is_said(format):
    written = 0
    for puzzle in puzzles():
        try:
            file = DownloadCalls().write(puzzle.replace(goal=None), format, list(puzzle.goal))
        except PuzzleError as error:
            assert re.search("cannot hold|holds only", str(error))
            continue
        written += 1
        back, said = nonokit.parse(file["text"]), " ".join(file["losses"])
        listed = said.rpartition("It leaves out ")[2] if said else ""
        listed = "" if "other solutions" in listed else listed
        for name, words in WORDS.items():
            old, new = getattr(puzzle, name), getattr(back, name)
            if isinstance(new, Grid) and "the partly known cells" in listed:
                old = Grid(old.rows)
            assert (new != old) == (words in listed), name
        assert (back.rows, back.columns) == (puzzle.rows, puzzle.columns)
        is_recolored = dict(back.palette) != dict(puzzle.palette)
        assert is_recolored == ("the exact colours" in listed)
        pictures = {back.goal.rows} if back.goal else sat_solutions(back, 2)
        assert (pictures != {puzzle.goal.rows}) == ("the picture itself" in said)
        if back.givens != puzzle.givens:
            assert (len(sat_solutions(back, 2)) > 1) == ("other solutions" in said)
    assert written


@pytest.mark.parametrize("format", ["svg-blank", "svg-solved"])
def test_a_sheet_is_said_not_to_open_again(format):
    file = DownloadCalls().write(Puzzle([[1]], [[1]], title="Dot"), format, ["#"], ["the locks"])
    assert "cannot be opened here again" in file["losses"][0]
    assert file["losses"][1:] == ["It leaves out the title and the locks."]
    assert "Dot" not in file["text"]


def test_a_file_that_would_not_be_recognised_is_said_not_to_open():
    puzzle = Puzzle.from_goal(["rrr"] * 3, palette={"r": "#ff0000"})
    file = DownloadCalls().write(puzzle, "grid", list(puzzle.goal))
    assert file["losses"][0] == "It will not open again unless you name its format, grid."
    assert nonokit.parse(file["text"], "grid").goal == puzzle.goal


def test_a_picture_cannot_hold_a_withheld_clue():
    with pytest.raises(PuzzleError, match="withheld"):
        DownloadCalls().write(Puzzle([[1]], [None]), "png", ["#"])
