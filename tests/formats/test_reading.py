"""From files and folders to puzzles."""

import gzip
import io

import pytest

from nonokit import ParseError, Puzzle, PuzzleError, parse, read, read_all, to_text, write
from nonokit.formats.files import opening
from nonokit.formats.reading import entries_in
from tests.formats.samples import GOOD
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
        f"{GOOD['non']}====\nwidth 1\n====\n{GOOD['non']}",
        f"{GOOD['pattern']}3x3:1\n{GOOD['pattern']}",
        as_json(EASY) + "oops\n" + as_json(EASY),
        as_json(EASY) + "[1, 2]\n" + as_json(EASY),
        " " + as_json(EASY) + " {oops\n " + as_json(EASY),
    ],
    ids=["taai", "cut short", "nonpack", "game IDs", "not JSON", "not an object", "indented"],
)
def test_a_bad_puzzle_spoils_neither_neighbour(tmp_path, text):
    (tmp_path / "puzzles").write_text(text)
    entries = entries_in(str(tmp_path))
    assert [isinstance(entry.puzzle, ParseError) for entry in entries] == [False, True, False]


def test_a_binary_file_is_refused(tmp_path):
    (tmp_path / "picture").write_bytes(bytes(range(250, -1, -1)))
    with pytest.raises(ParseError, match="not text") as caught:
        read(tmp_path / "picture")
    assert caught.value.cause.isascii()


def test_an_unknown_format_name():
    with pytest.raises(PuzzleError, match="'yaml' is not a format"):
        parse("1\n-\n1", "yaml")


def test_the_extension_is_only_a_hint(tmp_path):
    (tmp_path / "puzzle.nin").write_text(GOOD["mk"])
    assert read(tmp_path / "puzzle.nin") == parse(GOOD["mk"], "mk")


def test_the_extension_picks_the_message_when_no_reading_fits(tmp_path):
    (tmp_path / "puzzle.cwd").write_text("2" + GOOD["cwd"][1:])
    with pytest.raises(ParseError, match="the height is 2"):
        read(tmp_path / "puzzle.cwd")


def test_a_game_id_stands_for_a_file_and_other_links_are_not_fetched():
    assert read("3x3:2/1/3/1.1/3/1") == EASY
    with pytest.raises(ParseError, match="nothing is fetched"):
        read("https://example.org/puzzle.non")


@pytest.mark.parametrize("name", ["json", "non", "xml", "taai", "text", "pattern", "spoj"])
def test_collections_are_streamed(tmp_path, monkeypatch, name):
    write([EASY] * 200, tmp_path / "some", name)
    data = (tmp_path / "some").read_bytes()
    monkeypatch.setattr("nonokit.formats.files.decoding.CHUNK", 100)
    monkeypatch.setattr("nonokit.formats.nested.xml_elements._PIECE", 100)
    file = io.BytesIO(data)
    monkeypatch.setattr(opening, "opened", lambda name: io.BufferedReader(file, 100))
    puzzles = read_all("some")
    assert next(puzzles) == EASY
    assert file.tell() < len(data) / 2
    assert list(puzzles) == [EASY] * 199


@pytest.mark.parametrize("end", ["\r\n", "\r", "\r\r\n"])
def test_line_ends_and_characters_may_span_chunks(monkeypatch, end):
    text = f"Zoë 猫\n{GOOD['text']}"
    expected = parse(text)
    for size in range(4, 9):
        monkeypatch.setattr("nonokit.formats.files.decoding.CHUNK", size)
        assert parse(text.replace("\n", end)) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("shift", range(6))
def test_the_first_accent_may_come_late_and_at_the_end_of_a_chunk(tmp_path, encoding, shift):
    title, plain = "Zoë’s €5", as_json(EASY) * 400  # noqa: RUF001
    last = f'{{"title": "{title}", "rows": [[1]], "columns": [[1]]}}\n'
    text = plain.ljust(2 * 65536 - last.index("ë") - shift - 1) + "\n" + last
    (tmp_path / "all").write_text(text, encoding)
    assert [puzzle.title for puzzle in read_all(tmp_path / "all")] == [None] * 400 + [title]


def test_the_limit_on_text_is_for_each_puzzle(tmp_path, monkeypatch):
    monkeypatch.setattr("nonokit.formats.files.decoding.CHUNK", 100)
    monkeypatch.setattr("nonokit.formats.files.decoding.MAX_TEXT", 10_000)
    (tmp_path / "many").write_text(as_json(EASY) * 300)
    assert len(list(read_all(tmp_path / "many"))) == 300
    with pytest.raises(ParseError, match="over the limit"):
        parse(gzip.compress(b"{" + b" " * 20_000))


def test_damaged_compression():
    with pytest.raises(ParseError, match="damaged"):
        parse(gzip.compress(GOOD["non"].encode())[:-12])


def test_a_double_spaced_tournament_file_is_not_read_as_a_larger_puzzle():
    with pytest.raises(ParseError, match="line 2: every other line is blank"):
        parse("$1\n\n2\n\n1\n\n2\n\n1\n\n")
    striped = Puzzle(rows=[[], [1, 1], [], [1]], columns=[[], [1, 1], [], [1]])
    assert parse(to_text(striped, "taai")) == striped


@pytest.mark.parametrize("reader", [read, lambda path: list(read_all(path))])
def test_an_error_leaves_no_file_open(reader, tmp_path, monkeypatch):
    stream = io.BufferedReader(io.BytesIO(f'{{"rows": 1}}\n{as_json(EASY)}\n'.encode()))
    monkeypatch.setattr(opening, "opened", lambda name: stream)
    with pytest.raises(ParseError) as kept:  # its traceback keeps the readers alive
        reader(tmp_path / "puzzles")
    assert kept.value.line == 1 and stream.closed
