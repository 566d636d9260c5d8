"""Reading a file of words, and refusing one that is wrong."""

import pytest

from nonokit import ParseError, Puzzle, PuzzleError, Words, booklet, sheet
from nonokit.drawing.lettering import wrapped_lines
from nonokit.logic.colors import color_names
from nonokit.logic.minutes import minutes_note, minutes_text
from nonokit.printing.captions import named_colors, time_caption
from nonokit.printing.words import english
from tests.printing.translating import ENGLISH, translated
from tests.support.puzzles import EASY

NUMBER = 'number = "No. {number}"'


@pytest.fixture
def edited(tmp_path):
    def write(old, new, encoding="utf-8", newline="\n"):
        assert old in ENGLISH
        path = tmp_path / "mine.toml"
        path.write_text(ENGLISH.replace(old, new, 1), encoding, "replace", newline)
        return path

    return write


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (NUMBER, "", "the key caption.number is missing"),
        (NUMBER, 'numbr = "{number}"', "no key 'caption.numbr'; did you mean caption.number?"),
        (NUMBER, f'{NUMBER}\nzebra = "z"', "no key 'caption.zebra'"),
        ("[caption]", "[captions]", "'captions.separator'; did you mean caption.separator?"),
        ("[book]", '"book.title" = "T"\n[book]', "no key '\"book.title\"'"),
        ("[book]", "[[book]]", "book must be a table"),
        ("[book]", "[spare]\n[book]", "no key 'spare'"),
        (NUMBER, "number = 5", "caption.number must be a text in quotes, not 5"),
        (NUMBER, 'number.one = "{number}"', "caption.number must be a text"),
        (NUMBER, 'number = ""', "caption.number is empty"),
        (NUMBER, 'number = "No."', "caption.number lacks the placeholder {number}"),
        *(
            (NUMBER, f'number = "{{number}} {field}"', f"unknown placeholder '{field}'; it takes")
            for field in ("{n}", "{}", "{0}", "{number.real}", "{number!r}", "{number:9}")
        ),
        (NUMBER, 'number = "{number} }"', "caption.number has a stray brace"),
        (NUMBER, 'number = "{number"', "caption.number has a stray brace"),
        (NUMBER, 'number = "\\u001b{number}"', "caption.number has the control character U+001B"),
        (NUMBER, "number = No.", f"at line {ENGLISH.splitlines().index(NUMBER) + 1},"),
        ("version = 2", "", "the key version is missing"),
        ("version = 2", "version = 3", "version must be 1 or 2"),
        ("version = 2", "version = 1", "the table [variants] needs version = 2"),
        ("version = 2", "version = true", "version must be 1"),
        ('language = "en"', "", "the key language is missing"),
        ('language = "en"', 'language = "Plain English"', "language must be a tag"),
    ],
)
def test_a_fault_is_named_with_its_file_and_its_key(edited, old, new, message):
    with pytest.raises(ParseError) as caught:
        Words.read(path := edited(old, new))
    assert str(caught.value).startswith(f"{path}: ")
    assert message in str(caught.value)


def test_what_is_no_file_of_words_is_refused(tmp_path):
    with pytest.raises(ParseError, match=r"absent\.toml: cannot be read"):
        booklet([EASY], words=tmp_path / "absent.toml")
    (picture := tmp_path / "picture.png").write_bytes(b"\x89PNG\0\0\0\x81")
    with pytest.raises(ParseError, match="must be a TOML file"):
        Words.read(picture)
    with pytest.raises(PuzzleError, match="path of a TOML file"):
        sheet([EASY], words={"title": "T"})


@pytest.mark.parametrize(
    ("saved_as", "named"),
    [("utf-8-sig", None), ("utf-16", None), ("cp1251", "cp1251"), ("utf-8", "cp1251")],
)
def test_a_file_reads_the_same_however_it_was_saved(edited, saved_as, named):
    path = edited(NUMBER, 'number = """\n№\xa0{number}\n  ряд"""', saved_as, "\r\n")
    assert Words.read(path, named).say("caption.number", number=3) == "№\xa03 ряд"


def test_a_word_that_the_fonts_cannot_print_is_named_unless_the_format_needs_none(edited):
    path = edited(NUMBER, 'number = "\u05e9 {number}"')
    for make in lambda: booklet([EASY], words=path), lambda: sheet([EASY], "png", words=path):
        with pytest.raises(ParseError, match=r"mine\.toml: caption\.number cannot be printed"):
            make()
    assert "\u05e9 2" in sheet([EASY, EASY], words=path)


def test_braces_and_markup_stay_text(edited):
    path = edited('"by {author}"', '"{{<b>}} {author}"')
    assert "{&lt;b&gt;} {author} {0}" in sheet([EASY.replace(author="{author} {0}")], words=path)


def test_saving_the_english_words_replaces_no_file(tmp_path):
    Words.save_english(path := tmp_path / "words.toml")
    assert Words.read(path).texts == english().texts
    path.write_text("mine")
    with pytest.raises(PuzzleError, match="would be lost"):
        Words.save_english(path)
    assert path.read_text() == "mine"


def test_a_book_s_english_agrees_with_the_command_s():
    for grade in "easy", "search":
        for minutes in 0.2, 7, 60, 95, 9000:
            assert time_caption(minutes, grade, english()) == minutes_text(minutes, grade)
    assert english().say("times.note") == minutes_note(["easy"])
    assert english().say("times.note_with_roughly") == minutes_note(["search"])
    puzzle = Puzzle([None], [None], palette={"a": "#88dd88", "b": "#115511", "c": "#8b5a2b"})
    assert [name for name, _ in named_colors(puzzle, english())] == [*color_names(puzzle).values()]


def test_colours_that_a_language_calls_alike_all_stay_in_the_key(tmp_path):
    words = Words.read(translated(tmp_path / "words.toml", lambda key: "ao"))
    puzzle = Puzzle([None], [None], palette={"g": "#22bb22", "b": "#2222dd"})
    assert named_colors(puzzle, words) == [("ao", "#22bb22"), ("ao", "#2222dd")]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("1. 数字は黒マスの数です", ["1. 数字は", "黒マスの数で", "す"]),
        ("あいうえおか。き", ["あいうえお", "か。き"]),
        ("あいうえお「か」", ["あいうえお", "「か」"]),
        ("la fin : oui", ["la", "fin :", "oui"]),
        ("un 12\xa0min", ["un", "12\xa0min"]),
    ],
)
def test_lines_end_where_their_script_allows(text, lines):
    assert wrapped_lines(text, 1, 6, lambda letter: 1) == lines
