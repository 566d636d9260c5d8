"""Clues as people type, paste and save them."""

import bz2
import gzip
import lzma
import random

import pytest

from nonokit import ParseError, Puzzle, parse, to_text
from nonokit.clues import clue_text
from nonokit.formats.files.decoding import Decoder
from nonokit.formats.lists import parse_lists
from nonokit.formats.marks import parse_marks
from tests.formats.samples import GOOD, PUZZLE
from tests.support.puzzles import EASY, puzzle_of

SAVED_AS = {
    "a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "unmarked UTF-16": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.replace(" ", "\xa0").encode("cp1252"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "CR": lambda text: text.replace("\n", "\r"),
    "CRCRLF": lambda text: text.replace("\n", "\r\r\n"),
    "no last line end": str.rstrip,
    "blank lines around": lambda text: f"\n\n{text}\n\n",
    "trailing spaces": lambda text: text.replace("\n", " \n"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "bzip2": lambda text: bz2.compress(text.encode()),
    "xz": lambda text: lzma.compress(text.encode(), preset=0),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_every_format_however_it_was_saved(way):
    for text in GOOD.values():
        assert parse(SAVED_AS[way](text)) == parse(text), text


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_that_is_nothing_like_prose_is_decoded_rightly(encoding):
    rng = random.Random(1)
    for _ in range(300):
        letters = rng.choice(["#.?\n", "X. \n", "01\t\n", "éñ#.\n", "■□█\n", "猫Ж#\n"])
        text = "#." + "".join(rng.choices(letters, k=rng.choice([1, 3, 11, 200])))
        if encoding != "cp1252" or letters[0] not in "■猫":
            assert "".join(Decoder().text_of([text.encode(encoding)])).lstrip("\ufeff") == text


def test_a_title_in_windows_1252():
    assert parse(("Zoë’s €5\n" + GOOD["text"]).encode("cp1252")).title == "Zoë’s €5"  # noqa: RUF001


@pytest.mark.parametrize(
    "text",
    [
        "1 2\n0\n2\n\n1\n1\n1 1\n1",
        "1,2\n-\n2\n\n\n1\n1\n1;1\n1",
        "1.2\n-\n2\n-\n1\n1\n1.1\n1",
        "1.2\n\n2\n-\n1\n1\n1.1\n1",
        "1 2\n0\n2\n\n-\n\n1\n1\n1\t1\n1",
        "1 2\n\u2013\n2\n-----\n1\n1\n1\t1\n1",
        "COLS:\n1\n1\n1 1\n1\nrows:\n1 2\n0\n2",
        "1 2\n0\n2\nColumn clues\n1\n1\n1 1\n1",
        "A cat\n====\n\nRows\n====\n1 2\n0\n2\n\nColumns (4)\n====\n1\n1\n1 1\n1",
        "```text\nPuzzle 12\n1 2\n0\n2\n\n1\n1\n1 1\n1\n```",
        "4x3\n# from a magazine\n1 2\n0\n2\n\n1\n1\n1 1\n1",
        'sep=;\n"Rows";;\n"1";"2";\n"0";;\n"2";;\n;;\nColumns;;\n;;1\n;;1\n;1;1\n;;1\n;;',
        "A cat,,\n1,2,\n-,,\n2,,\n,,\n1,,\n1,,\n1,1,\n1,,",
        "Rows\n\n1 2\n\n0\n\n2\n\nColumns\n\n1\n\n1\n\n1 1\n\n1",
        "Rows\n[ 1 2 ]\n[ ]\n[ 2 ]\nColumns\n1\n1\n1 1\n1",
    ],
)
def test_typed_lists(text):
    assert parse(text).replace(title=None) == PUZZLE


def test_a_dash_beside_the_blank_line_is_an_empty_clue():
    assert parse("1 1\n-\n\n1\n-\n1") == puzzle_of(["#.#", "..."])


@pytest.mark.parametrize("divider", ["", "-", "Columns"])
def test_a_slip_still_makes_a_puzzle_to_diagnose(divider):
    puzzle = parse(f"1 3\n-\n2\n{divider}\n1\n1\n1 1\n1")
    assert puzzle == PUZZLE.replace(rows=[[1, 3], [], [2]])


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("1\n2\n", 2, "divides the rows from the columns"),
        ("1\n-\n-\n1\n", 2, "two ways, as 2×1 and as 1×2"),
        ("1\n\n1\n1\n\n7", 5, "second blank line"),
        ("Rows\n1\n\n1\nColumns\n1\n1", 3, "two ways"),
        ("Rows\n1\n\n1\nColumns\n1\n3", 3, "may be an empty clue"),
        ("1 l\n1\n\n1\n1", 1, "'l' is not a whole number"),
        ("1O\n1\n\n1\n1", 1, "'1O' is not a whole number"),
        ("NaN,2\n1\n\n2\n1", 1, "a title or a mistyped clue"),
        ("Rows\n1\n1\nColumns\n1\n1 and 2", 6, "a note or a mistyped clue"),
        ("Rows\n1\none\n1\nColumns\n2\n1", 3, "'one' is not a whole number"),
        ("Rows\n1\n1\nRows\n2", 4, "second time"),
        ("Rows\n1\n2", 3, "no list headed 'Columns'"),
        ("1\n1\n1\nRows\n1\nColumns\n2", 1, "before any heading"),
        ("Rows\n1: 1\n3: 1\nColumns\n1: 2", 3, "numbered 3, but follows 1"),
        ("3 4\n1\n1\n1\n1\n1\n2", 1, "calls for 7 clues, but 6 follow"),
        ("1\n-\n1000001\n", 3, "above the limit"),
        ("Rows\n1 0\n1 1\nColumns\n2\n2", 2, "a 0 beside other numbers"),
        ("Rows\n1 0 1\n3\nColumns\n2\n1\n2", 2, "row 1 has a 0"),
        ("9 9 9 9\n" * 3 + "\n9 9\n9 9", 1, "far too long"),
    ],
)
def test_what_cannot_be_told_is_refused(text, line, cause):
    with pytest.raises(ParseError, match=cause) as caught:
        parse(text)
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("rows", "columns"),
    [
        ("1 1/3/1", "2/1/3"),
        ("1 1, 3, 1", "2, 1, 3"),
        ("1,1;3;1", "2;1;3"),
        ("1.1 3 1", "2 1 3"),
        ("1,1\r\n3\r\n1\r\n", "2\n1\n3"),
        ("[[1, 1], [3], [1]]", "[[2], [1], [3]]"),
    ],
)
def test_lists_that_come_apart(rows, columns):
    assert parse_lists(rows, columns).puzzle == EASY


def test_a_fault_in_a_list_says_which():
    with pytest.raises(ParseError, match="the columns, line 2: 'x' is not a whole number"):
        parse_lists("1", "1\nx")
    with pytest.raises(ParseError, match="column 2 has a 0"):
        parse_lists("1", "1\n1 0 1")


@pytest.mark.parametrize(
    "text", ["#?.\n???\n??#\n", "# ? .\n? ? ?\n\n?,?,#", '["#?.","???","??#"]']
)
def test_marks(text):
    assert parse_marks(text, EASY).rows == ("#?.", "???", "??#")


@pytest.mark.parametrize(
    "text", ["#x?\n???\n??#", "#X.\n...\n..#", "■×□\n□□□\n□□■", "# × ?\n? ? ?\n? ? #"]
)
def test_beside_a_filled_sign_an_x_is_a_cross_and_a_dot_is_then_open(text):
    assert parse_marks(text, EASY).rows == ("#.?", "???", "??#")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("X??", "'X' is not a mark"),
        ("???\n??", "line 2.*2 marks"),
        ("???", "3×1"),
        ("", "one cell"),
    ],
)
def test_bad_marks(text, cause):
    with pytest.raises(ParseError, match=cause):
        parse_marks(text, EASY)


def test_tiny_clues_that_have_no_solution_are_not_made_into_some_other_puzzle():
    for seed in range(300):
        rng = random.Random(seed)
        rows, columns = (
            [rng.choices([1, 1, 2, 3], k=rng.randrange(3)) for _ in range(rng.randint(2, 3))]
            for _ in "rc"
        )
        puzzle = Puzzle(rows, columns)
        assert parse(to_text(puzzle)) == parse(to_text(puzzle, "non")) == puzzle
        slashed = ("/".join(map(clue_text, clues)) for clues in (puzzle.rows, puzzle.columns))
        assert parse_lists(*slashed).puzzle == puzzle


def test_a_withheld_clue():
    assert parse("?\n\n1") == Puzzle([None], [[1]])
