"""`nonokit solve` in a pipe."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import nonokit
from nonokit import Puzzle
from tests.support.command import COMMAND, objects, run
from tests.support.puzzles import (
    AMBIGUOUS,
    EASY,
    EASY_ROWS,
    IMPOSSIBLE,
    NEEDS_SEARCH,
    as_json,
    hopeless,
    puzzle_of,
    rooks,
)
from tests.support.waiting import GUARD

COLOUR = puzzle_of(["ab", ".b"], "ab")


def test_golf_prints_exactly_the_picture(engine):
    done = run("solve", "--engine", engine, text="1\n1\n3\n-\n1\n1.1\n2\n")
    assert (done.stdout, done.returncode) == (" X\n  X\nXXX\n", 0)
    assert done.stderr.splitlines() == [
        "<stdin>: Assumed that the rows come first; if the columns do, add --columns-first.",
        "Unique solution. Line logic alone finds it.",
    ]


@pytest.mark.parametrize(
    ("puzzle", "options", "status", "words"),
    [
        (NEEDS_SEARCH, "", 0, "takes more than line logic"),
        (AMBIGUOUS, "", 0, "differ in 4 cells, from row 1, column 1"),
        (AMBIGUOUS, "--first --seed 3", 0, "Solved. There may be other solutions."),
        (rooks(4), "--count", 0, "exactly 24"),
        (rooks(4), "--count --limit 5", 0, "at least 5"),
        (rooks(14), "--count --budget 9000", 3, "work budget of 9,000"),
        (IMPOSSIBLE, "", 1, "No solution. Column 1 reads 2"),
        (EASY, "--max-sweeps 0", 3, "Unknown"),
        (hopeless(), "--timeout 0.05", 3, "time limit of 0.05 s"),
    ],
)
def test_verdicts_and_exit_codes(puzzle, options, status, words):
    done = run("solve", *options.split(), text=as_json(puzzle))
    assert done.returncode == status
    assert words in done.stderr
    assert len(done.stdout.splitlines()) == (0 if status == 1 else puzzle.height)


def test_plain_output_of_several_puzzles_with_the_highest_exit_code():
    done = run("solve", "--logic", text="".join(map(as_json, [COLOUR, NEEDS_SEARCH, IMPOSSIBLE])))
    assert done.stdout == "ab\n b\n====\n????\n   X\n????\n====\n"
    assert "<stdin>, puzzle 3: No solution" in done.stderr
    assert done.returncode == 3


def test_json_fields():
    text = as_json(EASY, title="Été") + as_json(AMBIGUOUS) + as_json(IMPOSSIBLE)
    done = run("solve", "--json", "--count", text=text)
    unique, multiple, none = objects(done)
    expected = {
        "source": "<stdin>",
        "index": 0,
        "title": "Été",
        "width": 3,
        "height": 3,
        "verdict": "unique",
        "line_solvable": True,
        "solutions": [list(EASY_ROWS)],
        "differing": [],
        "reason": None,
        "count": 1,
    }
    assert {name: unique[name] for name in expected} == expected
    assert isinstance(unique["seconds"], float)
    assert sorted(multiple["solutions"]) == [["#.", ".#"], [".#", "#."]]
    assert multiple["differing"] == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert (none["index"], none["verdict"], none["count"]) == (2, "none", 0)
    assert none["failed_line"] == {"axis": "column", "line": 0}
    assert (done.returncode, done.stderr) == (1, "")


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_bad_puzzle_does_not_stop_a_batch(file, jobs):
    name = file(as_json(EASY) + '{"rows": [], "columns": [[1]]}\n' + as_json(AMBIGUOUS))
    done = run("solve", name, "missing.non", "--json", name, "--jobs", jobs)
    found = objects(done)
    assert [item["index"] for item in found] == [0, 1, 2, 0, 0, 1, 2]
    assert [item.get("verdict") for item in found[3:]] == [None, "unique", None, "multiple"]
    assert set(found[1]) == {"source", "index", "error"}
    assert found[1]["error"].startswith("puzzle.json, line 2: the list of rows is empty")
    assert "missing.non: cannot be read (no such file or directory)" in done.stderr
    assert done.returncode == 2


def test_running_out_of_memory_does_not_stop_a_batch():
    big = Puzzle([[1] * 100] * 500, [[1] * 100] * 500)
    done = run("solve", "--json", "--memory", 1, text=as_json(big) + as_json(EASY))
    failed, solved = objects(done)
    assert "ran out of memory" in failed["error"]
    assert (solved["verdict"], done.returncode) == ("unique", 3)


def test_a_folder_is_read_in_order_without_hidden_files(file):
    for name in "b.json", ".hidden", "a.json":
        file(as_json(EASY), f"set/{name}")
    found = objects(run("solve", "set", "--json"))
    assert [Path(item["source"]).name for item in found] == ["a.json", "b.json"]


def test_tournament_answers_keep_their_numbers_past_puzzles_with_none():
    done = run("solve", "--to", "TAAI", text="".join(map(as_json, [IMPOSSIBLE, COLOUR, EASY])))
    assert done.stdout == "$1\n$2\n$3\n1\t0\t1\n1\t1\t1\n0\t0\t1\n"
    assert "puzzle 2: a tournament answer cannot hold colour" in done.stderr
    assert done.returncode == 2


def test_output_to_a_file_even_the_input(file):
    name = file(as_json(EASY))
    done = run("solve", name, "-o", name)
    assert (done.returncode, done.stdout) == (0, "")
    assert json.loads(Path(name).read_text())["goal"] == ["#.#", "###", "..#"]
    assert [path.name for path in Path().iterdir()] == [name]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("solve bad.txt", "bad.txt, line 2: 'x' is not a whole number"),
        ("solve", "<stdin>, line 1: there is no puzzle"),
        ("solve good.json --from golf", "good.json, line 1: no line holding only '-'"),
        ("solve good.json -o nowhere/out", "nowhere/out: no such file or directory"),
        ("solve good.json --max-sweeps -1", "--max-sweeps must be 0 or more, not -1"),
        ("solve good.json --limit 3", "--limit says how far to count, so it needs --count as"),
        ("solve good.json --first --count", "cannot be combined with --count"),
        ("solve good.json --jobs 0", "--jobs must be 1 or more"),
        ("solve good.json --json --to taai", "not allowed with"),
        ("slove", "invalid choice"),
    ],
)
def test_bad_input_gets_one_sentence(file, arguments, message):
    file("1\nx\n-\n1\n", "bad.txt")
    file(as_json(EASY), "good.json")
    done = run(*arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


def test_help_and_version():
    assert run("--version").stdout == f"nonokit {nonokit.__version__}\n"
    assert "--max-sweeps" in run("solve", "--help").stdout
    bare = run()
    assert (bare.returncode, "solve" in bare.stderr) == (2, True)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_closed_pipe_is_quiet(file, jobs):
    reading, writing = os.pipe()
    os.close(reading)
    command = [*COMMAND, "solve", "--jobs", jobs, file(as_json(EASY) * 50)]
    with os.fdopen(writing) as pipe:
        done = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, timeout=GUARD)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
@pytest.mark.parametrize(("closing", "output"), [(">&-", b""), ("2>&-", b"X X\nXXX\n  X\n")])
def test_a_closed_stream_is_no_error(file, closing, output):
    command = ["sh", "-c", f'"$@" {closing}', "sh", *COMMAND, "solve", file(as_json(EASY))]
    done = subprocess.run(command, capture_output=True, timeout=GUARD)
    assert (done.returncode, done.stdout) == (0, output)


def test_a_tiny_solve_imports_only_what_it_needs():
    script = "import sys, nonokit.cli; nonokit.cli.main(['solve']); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], input="1\n-\n1", capture_output=True, text=True, check=True
    )
    loaded = set(done.stdout.split())
    assert "nonokit.engine.solver" in loaded
    assert not loaded & {
        "asyncio",
        "rich",
        "filelock",
        "nonokit.engine.reference",
        "nonokit.drawing.terminal",
    }
