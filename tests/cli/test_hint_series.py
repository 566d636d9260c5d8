"""Several hints in a row, and the marks that they leave, on the command and in Python."""

import json
import os
import random
from pathlib import Path

import pytest
from PIL import Image

from nonokit import Grid, NonogramError, Puzzle, PuzzleError, hint, read, to_text
from nonokit.cli import main
from nonokit.formats.marks import read_marks
from nonokit.formats.saving_marks import marks_file
from tests.support.puzzles import (
    AMBIGUOUS,
    EASY,
    EASY_ROWS,
    IMPOSSIBLE,
    as_json,
    puzzle_of,
    random_picture,
    some_cells,
)


@pytest.fixture
def run(file, capsys):
    """Runs `hint` here, and returns its exit code, its output and its messages."""
    file(as_json(EASY), "easy.json")

    def run_here(arguments):
        return main(["hint", *arguments.split()]), *capsys.readouterr()

    return run_here


def rows_in(name):
    return tuple(Path(name).read_text().split())


def files():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("skip_obvious", [False, True])
@pytest.mark.parametrize("letters", ["#", "xb"])
def test_a_series_is_what_a_player_gets_by_marking_each_hint(letters, skip_obvious):
    puzzle = puzzle_of(random_picture(3, 7, 6, 0.75, letters), letters)
    series = hint(puzzle, count=999, skip_obvious=skip_obvious)
    marks = [["?"] * 7 for _ in range(6)]
    for found in series:
        assert found == hint(puzzle, map("".join, marks), skip_obvious=skip_obvious)
        for row, column, value in found.cells:
            marks[row][column] = value
    assert [found.kind for found in series] == ["step"] * (len(series) - 1) + ["solved"]
    assert hint(puzzle, count=2, skip_obvious=skip_obvious) == series[:2]
    assert hint(puzzle, count=1) == [hint(puzzle)]


def test_wrong_marks_are_rubbed_out_and_the_series_goes_on(file):
    mistake, step = hint(EASY, ["##?", "???", "#??"], count=2)
    assert (mistake.kind, step.kind, step.marks.rows) == ("mistake", "step", ("#??", "???", "???"))
    hint(EASY, mistake.marks, save_marks=Path("mine.txt"))
    assert hint(EASY, Path("mine.txt")).marks.rows == tuple(Path("mine.txt").read_text().split())
    assert rows_in("mine.txt") == step.marks.rows


@pytest.mark.parametrize(
    ("puzzle", "marks", "kind"),
    [
        (AMBIGUOUS, ("##", "??"), "mistake"),
        (AMBIGUOUS, ("??", "??"), "stuck"),
        (IMPOSSIBLE, ("#?", "??"), "stuck"),
        (EASY, EASY_ROWS, "solved"),
    ],
)
def test_a_hint_that_changes_no_mark_ends_the_series(file, puzzle, marks, kind):
    assert [found.kind for found in hint(puzzle, marks, count=5, save_marks="mine")] == [kind]
    assert rows_in("mine") == marks


def test_obvious_crosses_are_not_saved_and_given_cells_are(file):
    found = hint(EASY, ["???", "###", "???"], skip_obvious=True, save_marks="mine.txt")
    assert found.understood and "." not in "".join(rows_in("mine.txt"))
    hint(EASY.replace(givens=["#??", "???", ".??"]), count=99, save_marks="mine.txt")
    assert rows_in("mine.txt") == EASY_ROWS


def test_the_loop_on_one_file_gives_the_same_hints_as_a_count(run, file):
    _, together, _ = run("easy.json --count 99 --json")
    file("???\n???\n???\n", "mine.txt")
    loop = "easy.json --json --marks mine.txt --save-marks mine.txt"
    assert [run(loop) for _ in together.splitlines()] == [
        (0, line, "") for line in together.splitlines(keepends=True)
    ]
    assert (rows_in("mine.txt"), set(files())) == (EASY_ROWS, {"easy.json", "mine.txt"})


def test_a_stage_shortens_each_hint_but_not_the_marks_that_it_leaves(run):
    series = hint(EASY, count=3)
    _, words, _ = run("easy.json --count 2 --stage 1 --save-marks mine.txt")
    assert words.splitlines() == [found.stages[0] for found in series[:2]]
    assert rows_in("mine.txt") == series[2].marks.rows


def test_each_of_several_puzzles_gets_its_series_but_none_is_saved(run, file):
    file(as_json(EASY) + as_json(IMPOSSIBLE), "both.json")
    status, lines, _ = run("both.json --count 2 --json")
    assert (status, [json.loads(line)["index"] for line in lines.splitlines()]) == (1, [0, 0, 1])
    status, _, said = run("both.json --save-marks mine.txt")
    assert (status, "for one puzzle" in said, Path("mine.txt").exists()) == (2, True, False)


def test_marks_saved_in_the_puzzle_are_the_start_and_survive_a_timeout(run, file):
    file(as_json(EASY, saved=["#??", "???", "???"]), "game.json")
    status, words, _ = run("game.json --count 9 --timeout 0 --save-marks mine.txt")
    assert (status, words.count("\n"), rows_in("mine.txt")) == (3, 1, ("#??", "???", "???"))


def test_a_game_is_kept_if_the_player_forgets_to_go_on_from_it(run, file):
    file("#.#\n###\n???\n", "mine.txt")
    status, _, said = run("easy.json --save-marks mine.txt")
    assert (status, rows_in("mine-2.txt"), "mine-2.txt" in said) == (0, ("#.#", "###", "???"), True)
    assert rows_in("mine.txt") == hint(EASY, count=2)[1].marks.rows
    assert run("easy.json --count 2 --save-marks mine.txt")[2] == ""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("easy.json --count 0", "--count must be 1 or more"),
        ("easy.json --save-marks easy.json", "one of the inputs"),
        ("easy.json --save-marks hard", "one of the inputs"),
        ("picture.txt --marks picture.txt --save-marks picture.txt", "one of the inputs"),
        ("--rows rows.txt --columns 2/1/3 --save-marks rows.txt", "one of the inputs"),
        ("easy.json --save-marks other.txt", "holds a puzzle"),
        ("easy.json --save-marks photo", "not text"),
        ("easy.json --save-marks new.PNG", "not as .png"),
        ("easy.json --save-marks new.non", "not as .non"),
        ("easy.json --save-marks locked.txt", "read-only"),
        ("easy.json --save-marks games/", "folder"),
        ("easy.json --save-marks -", "a file's name"),
        ("easy.json --marks rows.txt --save-marks rows.txt", "not a mark"),
    ],
)
def test_a_refusal_comes_before_any_hint_and_changes_no_file(run, file, arguments, cause):
    os.link("easy.json", "hard")
    file("\n".join(EASY_ROWS), "picture.txt")
    file("1 1\n3\n1", "rows.txt")
    file(to_text(AMBIGUOUS, "non"), "other.txt")
    Path(file("???\n???\n???", "locked.txt")).chmod(0o444)
    Image.new("L", (9, 9)).save("photo", "JPEG")
    before = files()
    status, words, said = run(arguments)
    assert (status, words, files()) == (2, "", before)
    assert cause in said


@pytest.mark.parametrize("text", [as_json(EASY), "\n".join(EASY_ROWS)])
def test_python_does_not_save_over_the_puzzle_either(file, text):
    name = file(text, "puzzle.txt")
    with pytest.raises(NonogramError, match="holds a puzzle"):
        hint(read(name), save_marks=name)
    assert Path(name).read_text() == text


@pytest.mark.parametrize("options", [{"count": 0}, {"count": 1.5}, {"save_marks": 3}], ids=str)
def test_bad_values_in_python(options):
    with pytest.raises(PuzzleError, match=r"count must be|a file's name"):
        hint(EASY, **options)


@pytest.mark.parametrize("letters", ["#", "xX", "×■_", "BZh", ",;é", '["\\', "rc:", "a\ufe0f"])
@pytest.mark.parametrize(
    ("name", "encoding"), [("mine.txt", None), ("mine.txt", "utf-16"), ("mine.json", None)]
)
def test_saved_marks_read_back_the_same(file, letters, name, encoding):
    width = len(letters) + 1
    picture = [f"{letters}.", *random_picture(0, width, 3, 0.6, letters)]
    puzzle = puzzle_of(picture, letters)
    if name == "mine.json" and "[" in letters:
        with pytest.raises(PuzzleError, match="cannot hold"):
            hint(puzzle, save_marks=name)
        return
    partial = some_cells(random.Random(1), picture, 0.5, puzzle.symbols)
    plain = [Grid([symbol * width] * 4) for symbol in f"?.{letters}"]
    for marks in Grid(picture), partial, *plain:
        with marks_file(name, puzzle, encoding) as save:
            save(marks)
        assert read_marks(name, puzzle, encoding) == marks


def test_marks_are_saved_in_the_encoding_that_will_read_them(run, file):
    puzzle = Puzzle.from_goal(["жя"], palette={"ж": "#ffee00", "я": "#0000ff"})
    file(as_json(puzzle), "flag.json")
    assert run("flag.json --count 9 --encoding cp1251 --save-marks mine.txt")[0] == 0
    assert Path("mine.txt").read_bytes() == "жя\n".encode("cp1251")
    assert "cannot hold" in run("flag.json --encoding ascii --save-marks new.txt")[2]
