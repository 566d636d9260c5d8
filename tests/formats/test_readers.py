"""Each reader on texts typed out from the formats' descriptions, and on bad ones."""

import zlib

import pytest

from nonokit import Grid, ParseError, Puzzle, parse
from tests.formats.samples import COLORED, DIALECTS, GOOD, PUZZLE

NON = GOOD["non"]


def xml(inside, attributes="", before=""):
    return f"{before}<puzzleset><puzzle {attributes}>{inside}</puzzle></puzzleset>"


def clues(count="<count>1</count>"):
    return "".join(f'<clues type="{t}"><line>{count}</line></clues>' for t in ("rows", "columns"))


def bare(puzzle):
    return Puzzle(puzzle.rows, puzzle.columns)


def png_header(width, height):
    """A PNG that ends before its pixels."""
    chunk = b"IHDR" + width.to_bytes(4) + height.to_bytes(4) + b"\1\0\0\0\0"
    return b"\x89PNG\r\n\x1a\n\0\0\0\r" + chunk + zlib.crc32(chunk).to_bytes(4) + b"\0\0\0\0IDAT"


@pytest.mark.parametrize("name", GOOD)
def test_each_format_is_detected_or_named(name):
    assert bare(parse(GOOD[name])) == bare(parse(GOOD[name], name)) == PUZZLE


@pytest.mark.parametrize("name", DIALECTS)
def test_dialects(name):
    assert bare(parse(DIALECTS[name])) == PUZZLE


def test_the_formats_that_cannot_hold_the_common_sample():
    assert parse("$1\n1\n\n1\n\n") == Puzzle([[1], []], [[1], []])
    assert parse("AA C\nB A B\n") == Puzzle([[1, 1], [3]], [[2], [1], [2]])


def test_a_link_lists_each_clue_from_the_grid_outwards():
    assert parse("https://puzz.link/p?nonogram/4/1/1g1121").rows == (Puzzle([[1, 2]], [[]]).rows)


def test_non_with_credits_a_goal_and_marks():
    text = f'title "Cat &amp; dog"\nby Me\n{NON}goal\n1011\n0000\n0110\nsaved "1???0000????"'
    assert parse(text) == Puzzle.from_goal(
        ["#.##", "....", ".##."], title="Cat & dog", author="Me", saved=["#???", "....", "????"]
    )


@pytest.mark.parametrize("name", COLORED)
def test_colour(name):
    expected = Puzzle([[1, (2, "r")]], [[1], [(1, "r")], [(1, "r")]], palette={"r": "#ff0000"})
    assert parse(COLORED[name]).replace(goal=None) == expected


def test_letters_need_no_declaration_in_non():
    puzzle = parse("width 2\nheight 1\nrows\n1a,1b\ncolumns\n1a\n1b\ngoal ab")
    assert (puzzle.goal, len(set(puzzle.palette.values()))) == (Grid(["ab"]), 2)


def test_xml_default_colour_is_not_the_background():
    colors = '<color name="blue" char="b">00f</color><color name="black" char="X">000</color>'
    image = "<solution><image>|bX|</image></solution>"
    attributes = 'defaultcolor="blue" backgroundcolor="black"'
    assert parse(xml(colors + image, attributes)).goal == Grid(["b."])
    assert parse(xml(colors + clues(), attributes)).rows == (((1, "b"),),)


def test_xml_credits_entities_and_saved_states():
    puzzle = parse(
        '<!DOCTYPE pbn SYSTEM "absent.dtd"><puzzleset><title>Set</title><author>Us</author>'
        f"<puzzle><copyright>&copy; &amp; co</copyright>{clues()}"
        '<solution type="saved"><image>|[X.]|</image></solution></puzzle></puzzleset>'
    )
    assert puzzle == Puzzle([[1]], [[1]], author="Us", copyright="© & co", saved=["?"])


def test_given_cells():
    assert parse("4x3:1/1/1.1/1/1.2//2,Aeg").givens == Grid(["#???", "?.??", "????"])
    text = '{"rows": [[1]], "columns": [[1], [0], [0]], "content": [1, 0, -1]}'
    assert parse(text).givens == Grid(["#?."])


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "empty"),
        ("hello", 1, "not a puzzle in a known format"),
        ('{"rows": [[1]],\n "columns": [[1]', 2, "not valid JSON"),
        ('{"rows": [[null, 1]], "columns": [[1], [1]]}', 1, "row 1 has None"),
        ('{"rows": [[1]]}', 1, "no 'columns' key"),
        ('{"rows": [[1]], "rows": [[2]]}', 1, "comes twice"),
        ('{"rows": [[1]], "ver": [[2]]}', 1, "come twice"),
        ('{"rows": [[' + "9" * 5000 + "]]}", 1, "huge number"),
        ("rows = [[1]] * 2\ncols = [[2]]", 1, "'\\*' changes this list"),
        ("rows = [[1]]\ncols = [[1 + 1]]", 2, "'\\+' stands where"),
        ("width 1\nheight 2\nrows\n1\ncolumns\n1\n", 3, "height is 2, but 1 rows follow"),
        ("width 0\nheight 1\nrows\n1\ncolumns\n", 1, "from 1 to 1,000"),
        ("width 1\nheight 1\nrows\n1 -1\ncolumns\n1", 4, "not a number"),
        (NON + NON, 14, "second time"),
        ("$1\n1\n1\n1\n", 1, "as many columns as rows"),
        ("$1\n1\n-1\n", 3, "not a whole number"),
        ("3x3:1/1", 1, "6 clues, not 2"),
        ("1x1:1/1,c", 1, "past the end"),
        ("10x10#123456", 1, "seed holds no clues"),
        ("https://puzz.link/p?nonogram/1/1/111", 1, "more clues than"),
        (xml(clues('<count color="red">1</count>')), 1, "not declared"),
        (xml(clues("1 2")), 1, "only <count>"),
        (xml(clues())[:-30], 1, "not well-formed"),
        ("<?xml version='1.0'?><html/>", 1, "no <puzzle>"),
        ("#d\n r:* red\n:\n1\n:\n1r", 4, "declared colour"),
        ("P1 2 2 101", 1, "3 cells, not 4"),
        (b"P4 8 2\n\xff", None, "cut short"),
        (b"\x89PNG\r\n\x1a\n", None, "damaged"),
        ("##.\n#.\n", 2, "2 cells, but the first has 3"),
        ("##?\n#..\n", 1, "undecided"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_text_names_the_line_and_the_cause(text, line, cause):
    with pytest.raises(ParseError, match=cause) as caught:
        parse(text)
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (xml("", 'type="hexagons"'), "'hexagons'"),
        ("https://puzz.link/p?cts/1/1/11", "'cts'"),
    ],
)
def test_an_unknown_variant_is_refused_by_name(text, name):
    with pytest.raises(ParseError, match=f"{name}.*variant"):
        parse(text)


@pytest.mark.parametrize(
    "text",
    [
        xml("<title>&a;</title>" + clues(), before='<!DOCTYPE p [<!ENTITY a "b">]>'),
        xml("<title>&a;</title>" + clues(), before='<!DOCTYPE p [<!ENTITY a SYSTEM "a.txt">]>'),
    ],
)
def test_declared_entities_are_refused(text):
    with pytest.raises(ParseError, match="never expanded"):
        parse(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("999999x999999:/", "1 to 1,000"),
        ("https://puzz.link/p?nonogram/999999/999999/", "1 to 1,000"),
        (b"P4 999999 999999\n", "1 to 1,000"),
        (png_header(1001, 5000), "limit of 1,000"),
        ("1\n" * 30_000, "20,000 lines"),
        ("1 " * 30_000 + "\n-\n1", "20,000 characters"),
        ("#" * 1001, "1 to 1,000"),
        ("1\n" * 1001 + "\n1001", "more than 1,000 rows"),
        ('{"rows": [[1]], "columns": [[1]], "x": ' + "[" * 32 + "]" * 32 + "}", "nested"),
        ('{"rows": ' + "[" * 100_000, "nested"),
        ("rows = " + "[" * 100_000, "nested"),
        (xml("<a>" * 40), "nested"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_limits(text, cause):
    with pytest.raises(ParseError, match=cause):
        parse(text)


@pytest.mark.parametrize(
    "start",
    ["nonogram_play", "nonogram/v:", "type=editor&nonogram", "type=player&nonogram_play/v:"],
)
def test_each_way_in_which_a_link_may_start(start):
    assert parse(GOOD["puzzlink"].replace("nonogram", start)) == PUZZLE


def test_non_as_nonny_saves_it_and_with_lines_that_mean_nothing():
    assert parse(COLORED["Nonny"].replace("red 1", "red: 1")) == parse(COLORED["Nonny"])
    assert parse(f'{NON}\n(my first)\n-----\ngoal "101100000110"').replace(goal=None) == PUZZLE


@pytest.mark.parametrize(
    ("declared", "saved_as", "title"),
    [
        ("windows-1251", "cp1251", "Кошка"),
        ("KOI8-R", "koi8_r", "Кошка"),
        ("Shift_JIS", "shift_jis", "ねこ"),
        ("ISO-8859-2", "iso8859_2", "Żółw"),
        ("ISO-8859-1", "cp1252", "€5"),
        ("windows-1251", "utf-8", "Кошка"),
    ],
)
def test_xml_in_its_declared_encoding(declared, saved_as, title):
    text = xml(
        f"<title>{title}</title>{clues()}", before=f'<?xml version="1.0" encoding="{declared}"?>'
    )
    assert parse(text.encode(saved_as)).title == title


@pytest.mark.parametrize(
    "text",
    [xml(clues(), 'backgroundcolor="navy"'), "#d\n 0:. #000080\n 1:* white\n:\n1\n:\n1\n"],
)
def test_a_background_that_is_not_white_is_said_to_be_left_out(text):
    said = []
    parse(text, warn=said.append)
    assert said == ["Left out, as nonokit cannot hold it: the background's colour (#000080)."]


@pytest.mark.parametrize("blanks", range(7))
def test_a_tournament_puzzle_with_an_empty_first_row_and_blank_lines_below(blanks):
    assert parse("$1\n1\n2\n1\n\n3\n1\n" + "\n" * blanks) == Puzzle([[], [3], [1]], [[1], [2], [1]])


def test_a_tournament_puzzle_that_ends_in_empty_lines_keeps_its_round_size():
    assert parse("$1\n1\n1\n1\n1\n\n1\n2\n1\n\n\n").width == 5
