"""Clues in whatever layout, and what is said of how they were read."""

import json
import random
from contextlib import suppress
from pathlib import Path

import pytest

from nonokit import ParseError, Puzzle, library_puzzles, parse, read_all
from nonokit.clues import clue_text
from nonokit.formats.lists import parse_lists
from nonokit.formats.reading import entries_of
from tests.formats.layouts import LAYOUTS, clues_of
from tests.support.puzzles import puzzle_of

PICTURES = [puzzle.goal.rows for puzzle in library_puzzles().values() if 5 < puzzle.width <= 15]
BOAT = ["..#..", ".##..", "#####", ".###."]
ROWS, COLUMNS = "1\n2\n5\n3\n", "1\n3\n4\n2\n1\n"
GATE = ["####.#", "#..#.#", "######"]
ACROSS, DOWN = "[[4, 1], [1, 1, 1], [6]]", "[[3], [1, 1], [1, 1], [3], [1], [3]]"


def typed(puzzle):
    return [[list(map(str, clue)) for clue in clues] for clues in (puzzle.rows, puzzle.columns)]


def remarks(text, **options):
    said = []
    parse(text, warn=said.append, **options)
    return said


@pytest.mark.parametrize("layout", LAYOUTS)
def test_real_pictures_in_every_kind_of_layout(layout):
    for seed in range(60):
        rng = random.Random(seed)
        lists = clues_of(rng.choice(PICTURES))
        text = layout(rng, lists)
        try:
            assert typed(parse(text)) == lists, text
        except ParseError as error:
            # With nothing between the lists, an empty clue there may belong to either.
            assert "two ways" in str(error) and [] in (lists[0][-1], lists[1][0]), text


@pytest.mark.parametrize(
    "form",
    [
        "Rows\n{rows}\nColumns\n{columns}",
        "A boat\n{rows}\n\n{columns}",
        "{rows}\n-\n{columns}",
        "{height} {width}\n{rows}\n#\n{columns}",
        "width {width}\nheight {height}\nrows\n{rows}\ncolumns\n{columns}",
    ],
)
def test_a_plain_puzzle_with_a_slip_is_read_as_typed(form):
    for seed in range(100):
        rng = random.Random(seed)
        lists = clues_of(rng.choice(PICTURES))
        clue = rng.choice([clue for clue in rng.choice(lists) if clue])
        color = clue[0].lstrip("0123456789")
        clue[:] = rng.choice([clue[::-1], [*clue, f"2{color}"], [f"11{color}", *clue]])
        rows, columns = ("\n".join(" ".join(clue) or "0" for clue in clues) for clues in lists)
        text = form.format(rows=rows, columns=columns, height=len(lists[0]), width=len(lists[1]))
        (entry,) = entries_of(text)
        assert typed(entry.puzzle) == lists, text


@pytest.mark.parametrize(
    ("text", "assumed"),
    [
        (f"7\n{ROWS}\n{COLUMNS}", "line 1 is not a clue"),
        (f"2\n\n{ROWS}\n{COLUMNS}", "line 1 is not a clue"),
        (f"5\n{ROWS}{COLUMNS}", "line 1 is the size"),
        (f"4 5\nA boat\n{ROWS}{COLUMNS}", "line 2 is a note"),
        (f"4\n{ROWS}5\n{COLUMNS}", "each list starts with its length"),
        (ROWS + COLUMNS, "the second list starts at line 5"),
        (f"{ROWS}====\n{COLUMNS}", "the rows come first"),
        (f"Sorok:\n{ROWS}Oszlopok:\n{COLUMNS}", "line 6 divides the lists"),
        (f"Down\n{COLUMNS}Across\n{ROWS}", "'Down' heads the columns"),
        (f"{ROWS}\n{COLUMNS}\n0 0 1 0 0\n0 1 1 0 0", "lines 12 to 13 are a note"),
        ("1/3/4/2/1/1/2/5/3", "Pattern game ID"),
        ("1 2 5 3 | 1 3 4 2 1", "spaces divide the clues"),
        ("0,1,3,4,2,1\n1,0,0,0,0,0\n2,0,0,0,0,0\n5,0,0,0,0,0\n3,0,0,0,0,0", "printed puzzle"),
        ("  | 1 3 4 2 1\n--+----------\n1 |\n2 |\n5 |\n3 |", "printed puzzle"),
        ("Boats\n" + "\n".join(BOAT) + "\n(c) 2020", "the picture is lines 2 to 5"),
        ("4x5\n" + "\n".join(BOAT).replace("#", "1 ").replace(".", "0 "), "picture is lines 2"),
        ("BOAT\n" + "\n".join(BOAT).replace("#", "X").replace(".", "O"), "'O' is a blank cell"),
        (json.dumps({"cells": [[cell == "#" for cell in row] for row in BOAT]}), "is a picture"),
    ],
)
def test_what_was_assumed_is_said_in_one_line(text, assumed):
    assert typed(parse(text)) == clues_of(BOAT)
    (remark,) = remarks(text)
    assert assumed in remark and remark.isprintable()


@pytest.mark.parametrize(
    "text",
    [
        f'{{"Puzzle": {{"RowHints": {ACROSS}, "ColumnHints": {DOWN}}}}}',
        f"[{DOWN}, {ACROSS}]\nheight = 3\nwidth = 6",
        f"rows = np.array({ACROSS}, dtype=object)\ncols = np.array({DOWN})",
        f"let rows = {ACROSS};\nlet cols = {DOWN};".replace("[", "vec!["),
        f'{{"rows": ["4 1", "1,1,1", 6], "cols": {DOWN}}}',
        f'{{"rows": [{{"clue": [4, 1]}}, {{"clue": [1, 1, 1]}}, {{"clue": [6]}}], "cols": {DOWN}}}',
        f'# a comment\n```json\n{{"rows": {ACROSS}, "columns": {DOWN}}}\n```',
        f"rows:\n- - 4\n  - 1\n- - 1\n  - 1\n  - 1\n- - 6\ncolumns: {DOWN}",
        "(rows (4 1) (1 1 1) (6))\n(cols (3) (1 1) (1 1) (3) (1) (3))",
        "row([4,1]).\nrow([1,1,1]).\nrow([6]).\n"
        + "".join(f"col({c}).\n" for c in json.loads(DOWN)),
        "w=6 h=3\n3\n1 1\n1 1\n3\n1\n3\n\n4 1\n1 1 1\n6",
        "\n".join(GATE).replace("#", "◼\ufe0f").replace(".", "◻\ufe0f"),
        "\n".join(map(",".join, GATE)).replace("#", "x").replace(".", ""),
    ],
)
def test_a_text_that_says_which_list_is_which_needs_no_remark_and_no_option(text):
    assert typed(parse(text, columns_first=True)) == clues_of(GATE)
    assert remarks(text) == []


@pytest.mark.parametrize("format", [None, "nin"])
def test_columns_first(format):
    text = f"4 5\n{COLUMNS}{ROWS}"
    assert typed(parse(text, format)) == clues_of(BOAT)[::-1]
    assert typed(parse(text, format, columns_first=True)) == clues_of(BOAT)
    assert any("columns_first=True" in remark for remark in remarks(text, format=format)) != bool(
        format
    )
    assert not any("columns_first" in remark for remark in remarks(text, columns_first=True))


def test_the_reading_with_a_solution_beats_a_plainer_one_that_only_adds_up():
    counted = "1 4\n" * 4 + "0\n" * 2  # as it stands, each clue fits and the totals agree
    for text in f"Rows\n{counted}Columns\n{counted}", f"rows 6\n{counted}columns 6\n{counted}":
        assert parse(text) == puzzle_of(["####.."] * 4 + ["......"] * 2)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (f"# a draft\n#\n[clues]\nrows =\n{ROWS}columns =\n{COLUMNS}", None),
        (f"5x4\n{ROWS}\n{COLUMNS}", None),
        (f"Top hat\n{ROWS}\n{COLUMNS}", "Top hat"),
        ("No. 5\n" + "\n".join(BOAT), "No. 5"),
        ("Ferry\n" + "\n".join(BOAT), "Ferry"),
    ],
)
def test_titles(text, title):
    assert parse(text).replace(goal=None) == puzzle_of(BOAT).replace(title=title)


@pytest.mark.parametrize(
    "form", ['{{"{}": {}, "{}": {}, "width": 6, "height": 3}}', "width 6\nheight 3\n{}: {}\n{}: {}"]
)
def test_a_stated_size_overrules_a_direction_but_not_a_name(form):
    assert typed(parse(form.format("horizontal", DOWN, "vertical", ACROSS))) == clues_of(GATE)
    with suppress(ParseError):
        assert typed(parse(form.format("Rows", DOWN, "Columns", ACROSS))) == clues_of(GATE)[::-1]


def test_words_among_a_sheets_clues_are_not_passed_over():
    with pytest.raises(ParseError, match=r"line 1: .*mistyped"):
        parse(",1,3,NaN,2,1\n1\n2\n5\n3")


def test_a_row_of_colours_is_no_title():
    assert parse("bbbbb\n.aea.\n.eae.").height == parse("abeba\n.aba.\n.ebe.").height == 3


def test_what_solve_prints_for_a_colour_puzzle_is_read_whole():
    assert parse("  oa\n ggg\nggggg\n e e\n", "grid").goal.rows == (
        "..oa.",
        ".ggg.",
        "ggggg",
        ".e.e.",
    )
    assert parse("oXo\n  X\n", "grid").goal.rows == ("oXo", "..X")


def test_emoji_squares_keep_their_colours():
    puzzle = parse("🟥🟥⬜\n⬜🟦⬛")
    assert puzzle.goal.rows == ("rr.", ".b#")
    red, blue = (bytes.fromhex(puzzle.palette[letter][1:]) for letter in "rb")
    assert (red.index(max(red)), blue.index(max(blue))) == (0, 2)


def test_typed_colours_may_be_declared():
    assert parse("r = #102030\n2r\n\n1r\n1r").palette == {"r": "#102030"}


@pytest.mark.parametrize(
    "form",
    [
        "GRID {name}\nROWS\n{rows}COLUMNS\n{columns}\n",
        "{name}\n{rows}\n{columns}\n",
        "{name}\n{size}\n{rows}{columns}",
    ],
)
def test_several_puzzles_in_one_text(tmp_path, form):
    text = form.format(name="Boat", size="4 5", rows=ROWS, columns=COLUMNS)
    text += form.format(name="Turned", size="5 4", rows=COLUMNS, columns=ROWS)
    (tmp_path / "both").write_text(text)
    found = [(puzzle.title.split()[-1], typed(puzzle)) for puzzle in read_all(tmp_path / "both")]
    assert found == [("Boat", clues_of(BOAT)), ("Turned", clues_of(BOAT)[::-1])]


def test_a_bad_puzzle_in_a_nested_collection_is_reported_and_the_rest_go_on():
    good = {"left": json.loads(ACROSS), "top": json.loads(DOWN)}
    puzzles = [good, {"rows": [[1.5]], "cols": [[1]]}, {"left": [[1]]}, good]
    found = [entry.puzzle for entry in entries_of(json.dumps({"puzzles": puzzles}))]
    assert [isinstance(puzzle, Puzzle) for puzzle in found] == [True, False, False, True]
    assert "1.5 is not a whole number (in 'puzzles', no. 2)" in str(found[1])
    found = [entry.puzzle for entry in entries_of(json.dumps({"puzzles": puzzles[2:]}))]
    assert [isinstance(puzzle, Puzzle) for puzzle in found] == [False, True]


@pytest.mark.parametrize("date", ["1-Feb", "Feb-01", "01. Feb", "1/2/2024", "2024-02-01"])
@pytest.mark.parametrize(
    ("form", "line"),
    [
        ("{}\n1\n\n1\n1\n2", 1),
        ("Rows\n1\n{}\n1\nColumns\n1\n1\n1\n2", 3),
        ("1\n1 2\n\n1\n1\n{}", 6),
        (",1,1,2\n1,,,\n{},,,", 3),
        ("Rows;1;{}\nColumns;1;1;2", 1),
    ],
)
def test_a_clue_that_became_a_date_is_named(form, line, date):
    with pytest.raises(ParseError, match=f"'{date}' is a date") as caught:
        parse(form.format(date))
    assert caught.value.line == line


def test_a_wrong_count_among_right_ones_is_named():
    lines = [f"{len(clue)} {' '.join(clue)}" for clues in clues_of(["#.#.#"] * 5) for clue in clues]
    lines[2] = "3 1 1"
    with pytest.raises(ParseError, match=r"line 4: .*count of blocks"):
        parse("\n".join(["Rows", *lines[:5], "Columns", *lines[5:]]))


@pytest.mark.parametrize(
    ("line", "clue"), json.loads(Path(__file__).with_name("clue_lines.json").read_text())["lines"]
)
def test_a_typed_line(line, clue):
    def read():
        return parse_lists(*[f"5\n{line}" + "\n?" * 20] * 2).puzzle.rows[1]

    if clue is None:
        with pytest.raises(ParseError):
            read()
    else:
        assert clue_text(read()) == clue
