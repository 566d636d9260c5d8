"""Python makes the same puzzles as the command, with the same warnings."""

from pathlib import Path
from random import Random

import pytest
from PIL import Image, ImageDraw

import nonokit
from nonokit import ParseError, PuzzleError
from nonokit.author.pictures import make
from nonokit.batch.making import make_many
from nonokit.cli.remedies import IN_COMMAND
from tests.support.command import objects, run

KITE = ["#.....", ".#....", "..###.", "..###."]


@pytest.fixture(autouse=True)
def art(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("art").mkdir()
    sprite = Image.new("RGB", (8, 8), "white")
    ImageDraw.Draw(sprite).ellipse((0, 0, 7, 7), "#c0392b")
    ImageDraw.Draw(sprite).rectangle((2, 2, 4, 5), "#4f7f1f")
    sprite.save("art/red_ball.png")
    Image.frombytes("L", (40, 40), Random(1).randbytes(1600)).resize((400, 400)).save("lace.png")
    Path("art/unheaded.txt").write_text("1 1\n3\n\n2\n1\n2\n", encoding="utf-8")


@pytest.mark.parametrize(
    ("path", "options", "kinds"),
    [
        ("art/red_ball.png", {"size": 11}, ["lost_colors", "resampled"]),
        ("art/red_ball.png", {"colors": 2}, ["similar_colors"]),
        ("art/unheaded.txt", {}, ["reading"]),
        ("lace.png", {"size": 12}, ["lost_detail"]),
    ],
)
def test_the_command_and_the_function_agree(path, options, kinds):
    made = make(path, **options)
    flags = [f"--{name}={value}" for name, value in options.items()]
    done = run("make", path, "--json", *flags)
    (fields,) = objects(done)
    assert [warning.kind for warning in made.warnings] == kinds
    assert [warning.worded(IN_COMMAND) for warning in made.warnings] == fields["warnings"]
    assert not [warning for warning in made.warnings if "--" in str(warning)]
    assert (made.style, made.source) == (fields["style"], path)
    assert made.grade == fields["grade"] == nonokit.grade(made.puzzle).level
    assert made.puzzle == nonokit.parse(done.stdout)
    assert made.puzzle.goal == nonokit.from_picture(path, **options).goal


def test_following_a_remedy_ends_its_warning():
    (warning,) = make("art/red_ball.png").warnings
    assert str(warning) == "The picture's colours were dropped; colors=2 makes a colour puzzle."
    made = make("art/red_ball.png", colors=int(warning.remedies[0].subject))
    assert "lost_colors" not in [warning.kind for warning in made.warnings]


def test_the_threshold_style_is_judged_like_the_others():
    assert make("lace.png", 12, style="threshold").warnings[0].kind == "lost_detail"
    shown = make("lace.png", 12, candidates=5).candidates["threshold"]
    assert shown == nonokit.from_picture("lace.png", 12, style="threshold", as_drawn=True)


def test_many_changes_are_a_warning():
    diagonal = ["." * i + "#" + "." * (13 - i) for i in range(14)]
    assert [warning.kind for warning in make(diagonal).warnings] == ["many_changes"]
    assert make(KITE).warnings == ()


def test_locks_are_cells_or_a_file():
    Path("locks.txt").write_text("###...\n###...\n......\n......\n", encoding="utf-8")
    tail = [(row, column) for row in range(2) for column in range(3)]
    made = make(KITE, locked=iter(tail), title="Kite")
    assert made == make(KITE, locked=Path("locks.txt"), title="Kite")
    assert made.changes and set(tail).isdisjoint(made.changes)
    assert (made.puzzle.title, made.style, made.source) == ("Kite", None, None)


@pytest.mark.parametrize("jobs", [1, 2])
def test_many_pictures_go_on_past_a_failure(jobs):
    pictures = ["art", "gone.png", KITE]
    ball, unheaded, gone, kite = make_many(pictures, jobs=jobs, contact_sheet="sheet.png")
    assert ball == make(Path("art/red_ball.png"))
    assert (unheaded.puzzle.title, kite.puzzle) == ("Unheaded", make(KITE).puzzle)
    assert (gone.source, type(gone.error)) == ("gone.png", ParseError)
    assert (0xC0, 0x39, 0x2B) in {color for _, color in Image.open("sheet.png").getcolors(10**6)}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"effort": 0}, "effort must be 1 or more"),
        ({"candidates": "2"}, "candidates must be a whole number"),
        ({"timeout": -1}, "timeout must be"),
        ({"encoding": "klingon"}, "not a name for an encoding"),
        ({"jobs": 0}, "jobs must be"),
        ({"contact_sheet": "sheet.svg"}, "must end in .png"),
        ({"contact_sheet": "art/red_ball.png"}, "would be lost"),
    ],
)
def test_bad_options_are_refused_at_once(options, message):
    with pytest.raises(PuzzleError, match=message):
        make_many("art", **options)


def test_a_misspelt_option_is_refused():
    with pytest.raises(TypeError, match="'colours'"):
        make(KITE, colours=2)
