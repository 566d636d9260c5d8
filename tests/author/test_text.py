"""Words as the picture."""

import re
import string
from pathlib import Path

import pytest

import nonokit
from nonokit import LimitError, PuzzleError, make, make_many
from nonokit.author.text import fairness
from nonokit.author.text.font import BOLD, NARROW, SMALL
from tests.author.reading_text import shows_whole
from tests.support.command import objects, run
from tests.support.oracles import sat_solutions

OWLS = (
    ".####..##...##.##.....####.",
    "##..##.##...##.##....##..##",
    "##..##.##...##.##....##....",
    "##..##.##.#.##.##.....####.",
    "##..##.#######.##........##",
    "##..##.###.###.##....##..##",
    ".####..##...##.#####..####.",
)
PUNCTUATION = ".,:;!?¡¿'\"-_()[]/&@#%*+=<>$€£♥★"
ACCENTED = "ÀÉÎÕÜÅÇĄČĞŐŻȘĀàéîõüåçąčğőżșāễợảÆŒØŁĐÞßæœøłđðþ"


@pytest.fixture(autouse=True)
def _less_work(monkeypatch):
    monkeypatch.setattr(fairness, "_WORK", 300_000)


def test_a_word_is_drawn_whole_and_has_no_title_to_give_it_away():
    made = make(text="OWLS")
    assert (made.puzzle.goal.rows, made.changes, made.warnings) == (OWLS, (), ())
    assert not made.puzzle.title
    assert sat_solutions(made.puzzle, 2) == {OWLS}


def test_the_check_of_letters_notices_one_wrong_cell_or_a_wrong_order():
    assert shows_whole(OWLS, "OWLS")
    assert not shows_whole(OWLS, "OLWS")
    assert not shows_whole(["#" + OWLS[0][1:], *OWLS[1:]], "OWLS")


@pytest.mark.parametrize("font", [BOLD, SMALL, NARROW])
def test_every_character_has_a_picture_of_its_own(font):
    for characters in string.ascii_letters + ACCENTED, string.digits + PUNCTUATION:
        assert len({font.glyph(each).cells for each in characters}) == len(characters)


def test_an_accent_takes_the_place_of_a_dot_however_it_is_typed():
    assert make(text="i\u0308").after.rows == ("##.##", ".....", *["..##."] * 5)
    assert make(text="Zoe\u0308\u2019s ❤\ufe0f").puzzle == make(text="Zoë's ♥").puzzle


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("José", {}),
        ("Łukasz", {"grade": "easy"}),
        ("Søren", {"size": 45}),
        ("straße", {"size": (30, 20)}),
        ("Will you marry me?", {"grade": "hard"}),
        ("I ♥\nU 2", {"colors": 3}),
        ("Zoë", {"colors": 3, "invert": True}),
        ("Max", {"grade": "hard", "exact_grade": True}),
        ("music", {"grade": "lookahead", "exact_grade": True}),
    ],
)
def test_it_is_fair_as_ordered_with_every_letter_whole(text, options):
    made = make(text=text, **options)
    puzzle, asked = made.puzzle, nonokit.Level(options.get("grade", "expert"))
    assert shows_whole(puzzle.goal.rows, text)
    assert sat_solutions(puzzle, 2) == {puzzle.goal.rows}
    assert puzzle.givens is None
    assert made.grade == nonokit.grade(puzzle).level
    assert made.grade == asked if options.get("exact_grade") else made.grade.rank <= asked.rank
    assert len(puzzle.palette) == options.get("colors", 0)
    assert options.get("size") in (None, puzzle.width, (puzzle.width, puzzle.height))
    assert make(text=text, **options) == made


def test_lines_break_where_asked_or_to_a_pleasant_shape():
    assert make(text="A B").after.height == 7
    assert make(text="A\nB").after.height == 15
    picture = make(text="many happy returns of the day").after
    assert 0.5 < picture.width / picture.height < 3


@pytest.mark.parametrize("size", [10, "12x4", "20x6"])
def test_a_refusal_names_a_size_that_will_do(size):
    with pytest.raises(LimitError, match="needs a size of") as refusal:
        make(text="HELLO THERE", size=size)
    needed = re.search(r"size of (\w+)", str(refusal.value))[1]
    assert shows_whole(make(text="HELLO THERE", size=needed).after.rows, "HELLO THERE")


def test_cells_are_given_only_if_no_layout_is_fair():
    made = make(text="%", size=5)
    assert [warning.kind for warning in made.warnings] == ["given_cells"]
    assert sat_solutions(made.puzzle, 2) == {made.after.rows}
    assert len(sat_solutions(made.puzzle.replace(givens=None), 2)) == 2
    assert make(text="%").puzzle.givens is None


def test_a_grade_out_of_reach_is_refused():
    with pytest.raises(LimitError, match="exactly expert"):
        make(text="-", grade="expert", exact_grade=True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"text": "aЖb"}, r"has no 'Ж' \(cyrillic capital letter zhe\)"),
        ({"text": "q\u0301"}, "combining acute accent"),
        ({"text": " \n"}, "the text is empty"),
        ({"text": "W" * 40}, "does not fit the largest grid"),
        ({"text": 7}, "text must be a string"),
        ({"text": "A", "picture": ["#"]}, "takes the place of a picture"),
        ({"text": "A", "style": "outline"}, "style is for a picture"),
        ({"text": "A", "locked": [(0, 0)]}, "locked is for a picture"),
        ({}, "needs a picture"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(PuzzleError, match=message):
        make(**options)


def test_many_texts_go_on_past_a_failure():
    ann, failure = make_many(text=["Ann", "Ж"], jobs=1, title="Who?")
    assert ann == make(text="Ann", title="Who?")
    assert (failure.source, type(failure.error)) == ("Ж", PuzzleError)


def test_the_command_agrees_and_names_no_file_after_its_answer(tmp_path):
    done = run("make", "--text", r"A\nB", "--text", "Bo", "-j1", "--json", "-o", f"{tmp_path}/")
    assert [tuple(fields["goal"]) for fields in objects(done)] == [
        make(text=text).after.rows for text in ("A\nB", "Bo")
    ]
    assert sorted(path.name for path in Path(tmp_path).iterdir()) == ["0001.json", "0002.json"]


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        (["--no-crop"], 2, "--no-crop is for a picture, and means nothing with --text"),
        (["--size", 5, "--to", "grid"], 3, "needs given cells, which grid cannot hold"),
    ],
)
def test_the_command_refuses_and_prints_no_puzzle(flags, status, message):
    done = run("make", "--text", "%", *flags)
    assert (done.returncode, done.stdout) == (status, "")
    assert message in done.stderr
