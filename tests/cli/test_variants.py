"""`solve` and `check` on blots, glued triangles and triddlers."""

import json

import pytest

import nonokit
from nonokit import Puzzle, Triddler
from tests.support.command import objects, run, shown

SMUDGED = Puzzle([[1, "?"], [("?", "#")]], [[2], [1], [2], [2]])
HEXAGON = Triddler.from_goal([" # ", "#.#"])


def as_json(*puzzles):
    return "".join(json.dumps(puzzle.to_fields()) + "\n" for puzzle in puzzles)


def test_solve_says_what_a_smudged_number_must_have_been():
    done = run("solve", "--rows", "1 ?/?#", "--columns", "2/1/2/2")
    assert done.stdout == "X XX\nXXXX\n"
    assert "Row 1 reads 1 ?, which must be 1 2.\nRow 2 reads ?#, which must be 4." in done.stderr
    (fields,) = objects(run("solve", "--json", text=as_json(SMUDGED)))
    assert fields["variant"] == "blots"
    assert fields["blots"][0] == {"axis": "row", "line": 0, "block": 1, "length": 2}


def test_the_picture_of_a_blotted_puzzle_is_written_but_the_puzzle_is_not_lost_in_one():
    assert run("solve", "--to", "grid", text=as_json(SMUDGED)).stdout == "#.##\n####\n"
    solved = as_json(SMUDGED.replace(goal=["#.##", "####"]))
    assert "cannot hold a puzzle with blots" in run("convert", "--to", "grid", text=solved).stderr


def test_a_triddler_is_solved_but_not_drawn_in_a_terminal(tmp_path):
    nonokit.write(HEXAGON, path := tmp_path / "hexagon.json")
    assert run("solve", path).stdout == " # \n#.#\n"
    assert "A triddler cannot be drawn in a terminal" in shown("solve", path)
    assert "cannot hold a triddler" in run("solve", path, "--to", "taai").stderr


def test_no_typo_finding_is_offered_for_a_variant():
    done = run("solve", "--rows", "2 ?", "--columns", "1/1")
    assert (done.returncode, "diagnose" in done.stderr) == (1, False)


@pytest.mark.parametrize("name", ["report.csv", "report.jsonl"])
def test_check_grades_variants_without_minutes_and_resumes(tmp_path, name):
    sloped = Puzzle.from_goal(["◢◣", "◥◤"])
    (puzzles := tmp_path / "p.jsonl").write_text(as_json(SMUDGED, sloped, HEXAGON))
    assert run("check", puzzles, "-o", tmp_path / name).returncode == 0
    assert "Kept 3 earlier" in run("check", puzzles, "-o", tmp_path / name, "--resume").stderr
    reports = nonokit.check(puzzles, jobs=1)
    assert {(report.passed, bool(report.grade), report.minutes) for report in reports} == {
        (True, True, None)
    }
