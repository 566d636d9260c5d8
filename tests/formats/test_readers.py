"""Each reader on a good text, and on bad ones."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nonokit import ParseError, Puzzle, parse

PUZZLE = Puzzle([[1, 1], [], [2]], [[1], [1], [1, 1]])
GOOD = {
    "json": '{"rows": [[1, 1], [], [2]], "columns": [[1], [1], [1, 1]]}\n',
    "golf": "1.1\n0\n2\n-\n1\n1\n1.1\n",
    "non": "WIDTH 3\nheight 3\n\nrows\n1,1\n0\n2\n\nColumns\n1\n1\n1,1\n",
    "taai": "$1\n1\n1\n1\t1\n1\t1\n\n2\n",
}


@pytest.mark.parametrize("name", GOOD)
def test_each_format_is_detected_or_named(name):
    windows = "\ufeff\r\n" + GOOD[name].replace("\n", "\r\n")
    assert parse(GOOD[name]) == parse(GOOD[name], name) == parse(windows) == PUZZLE


def test_json_with_hints_over_several_lines():
    fields = {"rowsHints": [[1, 1], [0], [2]], "columnsHints": [[1], [1], [1, 1]]}
    assert parse(json.dumps(fields, indent=2)) == PUZZLE


def test_non_with_credits_and_a_goal():
    text = 'title "Cat &amp; dog"\nby Me\n' + GOOD["non"] + 'goal "101000011"\n'
    assert parse(text) == Puzzle.from_goal(["#.#", "...", ".##"], title="Cat & dog", author="Me")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "empty"),
        ("hello", 1, "not a puzzle in a known format"),
        ('{"rows": [[1]],\n "columns": [[1]', 2, "not valid JSON"),
        ('{"rows": [[1]]}', 1, "no 'columns' key"),
        ('{"rows": [[1]], "rows": [[2]]}', 1, "comes twice"),
        ('{"rows": [[' + "9" * 5000 + "]]}", 1, "huge number"),
        ("1\n1\n", 2, "lone '-' divides"),
        ("Rows\n1\nColumns\n", 2, "list of columns is empty"),
        ("1\n-\n1000001\n", 3, "above the limit"),
        ("1\n-\n1\n1.0\n", 4, "column 2 has a 0"),
        ("width 1\nheight 2\nrows\n1\ncolumns\n1\n", 3, "height is 2, but 1 rows follow"),
        ("width 0\nheight 1\nrows\n1\ncolumns\n", 1, "from 1 to 1,000"),
        ("$1\n1\n1\n1\n", 1, "as many columns as rows"),
        ("$1\n1\n-1\n", 3, "not a whole number"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_text_names_the_line_and_the_cause(text, line, cause):
    with pytest.raises(ParseError, match=cause) as caught:
        parse(text)
    assert caught.value.line == line


PIECES = [*'\n\n -$019.,x"{}[]\0²', "rows", "columns 2", "goal", "width", "null"]


@settings(max_examples=500)
@given(st.sampled_from(list(GOOD.values())), st.sampled_from([None, *GOOD]), st.data())
def test_damaged_text_is_read_or_refused_but_never_crashes(text, name, data):
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(text)))
        kept = text[at + data.draw(st.integers(0, 8)) :]
        text = text[:at] + data.draw(st.sampled_from(PIECES)) + kept
    try:
        parse(text, name)
    except ParseError as error:
        assert "\n" not in str(error)
