"""Every command that reads clues says what it assumed, and takes `--columns-first`."""

import json

import pytest

from nonokit import parse
from tests.support.command import objects, run

UNHEADED = "1\n3\n4\n2\n1\n\n1\n2\n5\n3\n"


@pytest.mark.parametrize(
    "command",
    ["solve", "check", "check --json", "explain", "hint", "diagnose", "convert", "make", "print"],
)
def test_the_order_of_the_lists_is_said_to_be_assumed_unless_it_is_given(file, command):
    words = [*command.split(), file(UNHEADED, "boat.txt")]
    done = run(*words)
    assert done.returncode == 0
    assert [line for line in done.stderr.splitlines() if "Assumed" in line] == [
        "boat.txt: Assumed that the rows come first; if the columns do, add --columns-first."
    ]
    assert "Assumed" not in run(*words, "--columns-first").stderr


def test_columns_first_reaches_the_workers(file):
    for name in "abc":
        file(UNHEADED, f"set/{name}.txt")
    done = run("check", "set", "--json", "--columns-first", "--jobs", 2)
    assert [found["solutions"] for found in objects(done)] == [
        [["..#..", ".##..", "#####", ".###."]]
    ] * 3


def test_a_row_that_is_typed_twice_is_a_typo_for_every_command(file):
    name = file("1\n" + UNHEADED, "twice.txt")
    for command in "solve", "check", "explain", "diagnose":
        (found,) = objects(done := run(command, name, "--json"))
        assert (done.returncode, found["verdict"]) == (1, "none")
    assert ("row", "remove") in {(fix["axis"], fix["action"]) for fix in found["fixes"]}


def test_colours_in_typed_lists():
    done = run("convert", "--rows", "2r/1b.1", "--columns", "1r 1b/1r 1")
    assert [list(map(str, clue)) for clue in parse(done.stdout).rows] == [["2r"], ["1b", "1"]]


def test_a_drafts_locks_are_not_left_out_in_silence():
    draft = {
        "rows": [[1], [2]],
        "columns": [[2], [1]],
        "nonokit_draft": {"version": 1, "locked": []},
    }
    assert "left out" not in run("solve", text=json.dumps(draft)).stderr
    draft["nonokit_draft"]["locked"] = [0, 3]
    done = run("solve", text=json.dumps(draft))
    assert (done.returncode, "locks or underlay were left out" in done.stderr) == (0, True)
