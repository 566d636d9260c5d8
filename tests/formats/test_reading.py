"""From files and folders to puzzles."""

import pytest

from nonokit import ParseError, PuzzleError, parse, read, read_all
from nonokit.formats.reading import entries_in
from tests.support.puzzles import AMBIGUOUS, EASY, as_json


def test_read_wants_exactly_one_puzzle(tmp_path):
    path = tmp_path / "puzzles"
    with pytest.raises(ParseError, match="cannot be read"):
        read(path)
    path.write_text(as_json(EASY))
    assert read(path) == EASY
    path.write_text(as_json(EASY) * 2)
    with pytest.raises(ParseError, match="read_all"):
        read(path)


def test_read_all_gives_the_good_puzzles_before_a_bad_one(tmp_path):
    path = tmp_path / "puzzles"
    path.write_text(as_json(EASY) + "\n" + as_json(AMBIGUOUS) + "{oops\n")
    puzzles = read_all(path)
    assert [next(puzzles), next(puzzles)] == [EASY, AMBIGUOUS]
    with pytest.raises(ParseError) as caught:
        next(puzzles)
    assert (caught.value.source, caught.value.line) == (str(path), 4)


@pytest.mark.parametrize(
    "text",
    [
        "$1\n1\n1\n$2\nx\n1\n$3\n1\n1\n",
        as_json(EASY) + '{"rows": [[1\n' + as_json(EASY),
        as_json(EASY) + "oops\n" + as_json(EASY),
        as_json(EASY) + "[1, 2]\n" + as_json(EASY),
        " " + as_json(EASY) + " {oops\n " + as_json(EASY),
    ],
    ids=["taai", "cut short", "not JSON", "not an object", "indented"],
)
def test_a_bad_puzzle_spoils_neither_neighbour(tmp_path, text):
    (tmp_path / "puzzles").write_text(text)
    entries = entries_in(str(tmp_path))
    assert [isinstance(entry.puzzle, ParseError) for entry in entries] == [False, True, False]


def test_a_binary_file_is_refused(tmp_path):
    (tmp_path / "picture").write_bytes(bytes(range(255, -1, -1)))
    with pytest.raises(ParseError, match="known format"):
        read(tmp_path / "picture")


def test_an_unknown_format_name():
    with pytest.raises(PuzzleError, match="'yaml' is not a format"):
        parse("1\n-\n1", "yaml")
