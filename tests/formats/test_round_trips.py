"""What is written is read back the same, both by name and by detection."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nonokit import Grid, Puzzle, PuzzleError, parse, read, read_all, to_text, write
from nonokit.formats.registry import WRITTEN
from nonokit.formats.writing import left_out
from tests.support.puzzles import EASY, EASY_ROWS, LETTERS, palette_of, puzzle_of, random_picture

COLLECTIONS = (
    "json",
    "text",
    "golf",
    "non",
    "xml",
    "pattern",
    "puzzlink",
    "taai",
    "rosetta",
    "link",
)
FOUR = Puzzle.from_goal(EASY_ROWS)


@st.composite
def pictures(draw, letters="#", square=False, empty_lines=True):
    """Of any shape, and often with the first, an inner or the last line empty."""
    width, height = draw(st.integers(1, 24)), draw(st.integers(1, 7))
    width = height if square else width
    density = draw(st.sampled_from([0.3, 0.6, 0.97]))
    rows = random_picture(draw(st.integers(0, 999)), width, height, density, letters)
    if not empty_lines:
        return ["#" * width] + ["#" + row[1:] for row in rows[1:]]
    bare_rows, bare_columns = (
        draw(st.sets(st.sampled_from([0, size // 2, size - 1]))) for size in (height, width)
    )
    return [
        "".join("." if r in bare_rows or c in bare_columns else cell for c, cell in enumerate(row))
        for r, row in enumerate(rows)
    ]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """The bytes that are written for some puzzles."""
    path = tmp_path_factory.mktemp("formats") / "puzzle"

    def save(puzzles, name):
        write(puzzles, path, name)
        return path.read_bytes()

    return save


@pytest.mark.parametrize("name", [name for name in WRITTEN if name != "cnf"])
@settings(max_examples=60)
@given(data=st.data())
def test_clues_survive(saved, name, data):
    rows = data.draw(pictures(square=name == "taai", empty_lines=name != "rosetta"))
    expected = puzzle_of(rows)
    text = saved(expected.replace(goal=rows), name)
    assert parse(text, name).replace(goal=None) == expected
    assert parse(text).replace(goal=None) == expected


@pytest.mark.parametrize("name", ["json", "non", "xml", "olsak", "link"])
@settings(max_examples=30)
@given(data=st.data(), letters=st.sampled_from(["r", "#rg", "#X<&'", LETTERS]))
def test_colour_survives(name, data, letters):
    rows = [letters[-1] + row for row in data.draw(pictures(letters))]
    puzzle = puzzle_of(rows, letters).replace(goal=None if name in ("olsak", "link") else rows)
    assert parse(to_text(puzzle, name)) == puzzle


@pytest.mark.parametrize("name", ["non", "xml", "olsak", "png"])
def test_a_letter_with_a_meaning_in_the_format_is_changed_and_keeps_its_colour(saved, name):
    letters = ',;"|[]:'
    puzzle = Puzzle.from_goal([letters + "."], palette=palette_of(letters))
    back = parse(saved(puzzle, name))
    assert [back.palette[block.color] for block in back.rows[0]] == list(puzzle.palette.values())


@pytest.mark.parametrize("name", [name for name in WRITTEN if name != "cnf"])
@pytest.mark.parametrize(
    "text", ['Café <b> &amp; "co", 猫', "rows = ((1,),)", "Rows", "5", "Height 2"]
)
def test_everything_is_kept_or_said_to_be_left_out(saved, name, text):
    credits = {"title": text, "author": "An artist", "copyright": "© 2020", "license": "CC0-1.0"}
    puzzle = FOUR.replace(givens=["#??", "???", "?.?"], saved=["?#?", "???", "???"], **credits)
    back = parse(saved(puzzle, name))
    words = {"givens": "given cells", "saved": "saved marks", "license": "licence"}
    fields = [*credits, "givens", "goal", "saved"]
    changed = [words.get(f, f) for f in fields if getattr(back, f) != getattr(puzzle, f)]
    assert changed == left_out(puzzle, name)
    assert back.rows + back.columns == puzzle.rows + puzzle.columns


@pytest.mark.parametrize("name", ["text", "non", "xml", "olsak", "gno"])
def test_a_credit_cannot_add_lines_to_the_file(name):
    puzzle = EASY.replace(title="a\n====\n: rows\n[Row clues]\nwidth 9\r\x1b\0</title>")
    assert parse(to_text(puzzle, name)).replace(title=None) == EASY
    assert left_out(puzzle, name) == ["some characters of the title"]


def test_gno_cannot_hold_brackets_and_says_so():
    assert left_out(EASY.replace(title="Cat [v2]"), "gno") == ["some characters of the title"]


def test_a_picture_of_one_colour_is_read_back():
    puzzle = Puzzle.from_goal(["...", "rrr"], palette={"r": "#ff0000"})
    assert parse(to_text(puzzle, "grid")).goal == puzzle.goal


def test_each_colour_in_g_has_the_sign_and_the_name_that_nonny_reads():
    text = to_text(puzzle_of(["r#g"], "r#g"), "olsak")
    # Nonny takes words, so a space for a sign would shift them all.
    entries = [line.split() for line in text.partition("#d\n")[2].partition("\n:")[0].splitlines()]
    assert entries[0] == ["0:.", "#ffffff", "background"]
    assert len({name for _, _, name in entries}) == 4


@pytest.mark.parametrize("name", [*COLLECTIONS, "spoj", "grid"])
def test_collections(tmp_path, name):
    puzzles = [FOUR, Puzzle.from_goal(["##", "#."]), FOUR]
    write(iter(puzzles), tmp_path / "all", name)
    assert [(p.rows, p.columns) for p in read_all(tmp_path / "all")] == [
        (p.rows, p.columns) for p in puzzles
    ]


@given(st.integers(0, 999), st.sampled_from([0.02, 0.5]))
def test_given_cells_survive_in_a_game_id(seed, share):
    rows = [
        row.replace(".", "?").replace("o", ".") for row in random_picture(seed, 13, 9, share, "#o")
    ]
    givens = ["#" + rows[0][1:], *rows[1:]]
    puzzle = puzzle_of(random_picture(seed, 13, 9, 0.5)).replace(givens=givens)
    assert parse(to_text(puzzle, "pattern")) == puzzle


def test_partly_known_cells_survive_or_are_said_to_be_left_out():
    marks = Grid(["??"], {(0, 0): ".r"})
    puzzle = Puzzle.from_goal(["rg"], palette=palette_of("rg"), saved=marks)
    assert parse(to_text(puzzle, "xml")) == puzzle
    assert parse(to_text(puzzle.replace(givens=marks))) == puzzle.replace(givens=marks)
    assert (left_out(puzzle, "json"), left_out(puzzle, "non")) == ([], ["partly known cells"])


@pytest.mark.parametrize("name", ["puzzlink", "pbm", "non"])
def test_long_lines(name):
    puzzle = Puzzle.from_goal(["#" * 300 + "." + "#" * 16 + "." * 683])
    assert parse(to_text(puzzle, name)).rows == puzzle.rows


@pytest.mark.parametrize(
    ("puzzle", "name", "cause"),
    [
        (puzzle_of(["r"], "r"), "nin", "cannot hold colour"),
        (Puzzle([None], [[1]]), "non", "withheld"),
        (EASY, "grid", "no goal"),
        (EASY.replace(goal=["###"] * 3), "pbm", "no goal that meets its clues"),
        (puzzle_of(["##"]), "taai", "square"),
        (puzzle_of(["#."]), "rosetta", "empty line"),
        (Puzzle([[1, 1]], [[1]]), "puzzlink", "no room"),
        (Puzzle.from_goal(["w."], palette={"w": "#ffffff"}), "png", "white"),
        ([EASY, EASY], "nin", "one puzzle a file"),
        ([], "json", "no puzzle"),
    ],
)
def test_a_refusal_leaves_the_file_as_it_was(tmp_path, puzzle, name, cause):
    path = tmp_path / "old"
    path.write_text("old")
    with pytest.raises(PuzzleError, match=cause):
        write(puzzle, path, name)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_the_extension_names_the_format_and_a_folder_takes_a_file_each(tmp_path):
    assert write(EASY.replace(title="Four"), tmp_path / "four.MK") == ["title"]
    assert read(tmp_path / "four.MK", "mk") == EASY
    write([EASY, EASY], f"{tmp_path}/new/", "nin")
    assert sorted(path.name for path in (tmp_path / "new").iterdir()) == ["0001.nin", "0002.nin"]
    with pytest.raises(PuzzleError, match="which format"):
        write(EASY, tmp_path / "four.what")
