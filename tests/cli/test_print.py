from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from nonokit import grade
from tests.support.command import objects, run
from tests.support.printed_cards import solid
from tests.support.puzzles import AMBIGUOUS, EASY, NEEDS_SEARCH, as_json
from tests.support.times import time_of


def test_a_booklet_has_grades_and_goes_on_past_a_bad_puzzle(file):
    text = as_json(EASY, title="Hook") + "{}\n" + as_json(NEEDS_SEARCH) + as_json(AMBIGUOUS)
    done = run("print", file(text, "a.jsonl"), "-o", "book.PDF", "--json")
    front, back = (page.extract_text() for page in PdfReader("book.PDF").pages)
    assert "easy" in front and "lookahead" in front and "Hook" in back
    assert [fields.get("grade") for fields in objects(done)] == ["easy", None, "lookahead", None]
    assert time_of(EASY) in front and time_of(NEEDS_SEARCH) in front
    minutes = [grade(EASY).minutes, None, grade(NEEDS_SEARCH).minutes, None]
    assert [fields.get("minutes") for fields in objects(done)] == minutes
    assert "puzzle 4: Multiple solutions" in done.stderr
    assert done.returncode == 2


def test_large_print_names_a_puzzle_by_its_place_in_the_input(file):
    name = file("{}\n" + as_json(solid(45, 1), title="Rod"), "a.jsonl")
    done = run("print", name, "-o", "book.pdf", "--large-print")
    assert f'Puzzle 1 ("Rod", {name}, puzzle 2) has clues of' in done.stderr


def test_a_sheet_can_be_blank_marked_or_solved(file):
    name = file(as_json(EASY))
    choices = [], ["--no-times", "--marks", file("#??\n???\n???\n", "marks.txt")], ["--solution"]
    sheets = [run("print", name, *words).stdout for words in choices]
    assert [svg.count('height="20" fill="#000000"') for svg in sheets] == [0, 1, 4]
    assert [time_of(EASY) in svg for svg in sheets] == [True, False, True]
    assert run("print", name, "-o", "sheet.png").returncode == 0
    with Image.open("sheet.png") as image:
        assert image.format == "PNG"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["-o", "old.txt"], ".pdf, .svg or .png"),
        (["-o", "old.pdf", "--font", "old.pdf"], "not a TrueType font"),
        (["-o", "old.pdf", "--marks", "old.pdf"], "old.pdf"),
        (["-o", "no/such/book.pdf"], "no/such/book.pdf"),
        (["--json"], "name a file"),
        (["-o", "sheet.png", "--large-print"], "--large-print is for a booklet"),
    ],
)
def test_a_refusal_loses_nothing(file, words, message):
    file("kept", "old.pdf")
    done = run("print", *words, text=as_json(EASY))
    assert (done.returncode, Path("old.pdf").read_text()) == (2, "kept")
    assert message in done.stderr and "Traceback" not in done.stderr


def test_the_words_are_saved_translated_and_checked_before_any_puzzle_is_read(file):
    name = file(as_json(EASY))
    words = run("print", "--save-words", "-").stdout
    Path("words.toml").write_text(words.replace('"easy"', '"легко"'), "cp1251", "replace")
    assert "легко" in run("print", name, "--words", "words.toml", "--encoding", "cp1251").stdout
    Path("words.toml").write_text(words.replace('easy = "easy"', ""), "utf-8")
    done = run("print", "absent.non", "--words", "words.toml")
    assert done.stderr.strip().endswith("words.toml: the key grades.easy is missing")
    assert (done.returncode, "absent" in done.stderr) == (2, False)
