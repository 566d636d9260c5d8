from pathlib import Path

import nonokit
from tests.support.command import objects, run, shown

SWITCH = "#.....\n.#....\n..###.\n..###.\n"


def test_the_puzzle_goes_to_standard_output_and_the_changes_to_standard_error():
    done = run("make", "-", "--title", "Kite", text=SWITCH)
    puzzle = nonokit.parse(done.stdout)
    assert (done.returncode, puzzle.title, nonokit.solve(puzzle).line_solvable) == (0, "Kite", True)
    ((r, c),) = [
        (r, c) for r in range(4) for c in range(6) if puzzle.goal[r, c] != SWITCH[7 * r + c]
    ]
    assert f"row {r + 1}, column {c + 1}:" in done.stderr
    assert done.stderr.split()[:2] == ["Before", "After"]


def test_an_image_becomes_a_file(file):
    done = run("make", file("P1 3 2 1 0 1 1 1 1\n", "cup.pbm"), "-o", "cup.non")
    assert (done.returncode, done.stdout) == (0, "")
    assert nonokit.read("cup.non").goal.rows == ("#.#", "###")


def test_a_puzzle_file_is_repaired_and_json_lists_the_changes(file):
    (made,) = objects(run("make", file('{"rows": [[1], [1]], "columns": [[1], [1]]}'), "--json"))
    ((r, c, value),) = made["changes"]
    assert made["before"][r][c] != value == made["goal"][r][c]
    assert made["grade"] == "easy"


def test_a_narrow_terminal_shows_after_below_before(file):
    lines = shown("make", file(SWITCH, "kite.txt"), "-o", "kite.json", columns=20).splitlines()
    assert (lines[0], lines[5]) == ("Before", "After")


def test_failures_write_nothing(file):
    impossible = file('{"rows": [[2], []], "columns": [[2], []]}')
    for arguments, status in ([impossible], 1), (["gone.png"], 2), ([impossible, "--size=x"], 2):
        done = run("make", *arguments, "-o", "out.json")
        assert (done.returncode, len(done.stderr.splitlines())) == (status, 1)
        assert not Path("out.json").exists()
