"""`nonokit convert`, and the formats that `solve` takes and gives."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from nonokit import parse, read, to_text
from tests.support.command import run
from tests.support.puzzles import EASY, EASY_ROWS, IMPOSSIBLE, as_json, puzzle_of

GAME_ID = "3x3:2/1/3/1.1/3/1"


def test_credits_are_kept_or_said_to_be_left_out(file):
    puzzle = EASY.replace(title="Four", author="Me", copyright="2020", license="MIT")
    name = file(to_text(puzzle))
    done = run("convert", name, "-o", "four.xml")
    assert (done.returncode, done.stderr, read("four.xml")) == (0, "", puzzle)
    done = run("convert", name, "--to", "pattern")
    assert (done.returncode, done.stdout) == (0, GAME_ID + "\n")
    assert "title, author, copyright, licence" in done.stderr


def test_the_rest_go_on_but_no_file_is_replaced_by_less(file):
    text = as_json(EASY) + as_json(puzzle_of(["r"], "r")) + "{oops\n" + as_json(EASY)
    done = run("convert", file(text), "--to", "pattern")
    assert (done.returncode, done.stdout.split()) == (2, [GAME_ID] * 2)
    assert "puzzle 2: pattern cannot hold colour" in done.stderr and "line 3" in done.stderr
    done = run("convert", "puzzle.json", "-o", "puzzle.json")
    assert (done.returncode, Path("puzzle.json").read_text()) == (2, text)


def test_several_puzzles_need_a_folder_in_a_format_for_one(file):
    name = file(as_json(EASY) * 2)
    done = run("convert", name, "-o", "all.nin")
    assert (done.returncode, Path("all.nin").exists()) == (2, False)
    assert "folder" in done.stderr
    assert run("convert", name, "--to", "nin", "-o", "all/").returncode == 0
    assert read("all/puzzle.nin") == read("all/puzzle-2.nin") == EASY


def test_solve_writes_the_solution_as_a_goal_or_a_picture(file):
    assert parse(run("solve", GAME_ID, "--to", "non").stdout) == EASY.replace(goal=EASY_ROWS)
    assert run("solve", GAME_ID, "-o", "four.png").returncode == 0
    assert read("four.png").goal.rows == EASY_ROWS


def test_with_no_solution_there_is_no_picture_but_there_is_advice(file):
    done = run("solve", file(as_json(IMPOSSIBLE), "my clues"), "-o", "none.pbm")
    assert (done.returncode, Path("none.pbm").exists()) == (1, False)
    assert re.search("nonokit diagnose (['\"])my clues\\1", done.stderr)


def test_rows_and_columns_typed_or_in_files(file):
    done = run("solve", "--rows", file("1 1\n3\n1", "rows.txt"), "--columns", "2/1/3")
    assert done.stdout == "X X\nXXX\n  X\n"
    assert "go together" in run("solve", "--rows", "1").stderr
    assert "absent: cannot be read" in run("solve", "--rows", "1", "--columns", "absent").stderr


@pytest.mark.parametrize(("name", "readers"), [("json", ["json"]), ("non", ["non"]), ("golf", [])])
def test_detection_imports_only_the_reader_that_it_needs(name, readers):
    code = (
        "import sys, nonokit; nonokit.parse(sys.argv[1]);"
        "from nonokit.formats.registry import NAMES;"
        "print(*(n for n in NAMES if f'nonokit.formats.kinds.{n}' in sys.modules))"
    )
    found = subprocess.check_output([sys.executable, "-c", code, to_text(EASY, name)], text=True)
    assert found.split() == readers
