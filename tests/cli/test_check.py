import csv
import errno
import io
import json
import os
import signal
import subprocess
from pathlib import Path
from statistics import median

import psutil
import pytest

from nonokit import grade, library_puzzles
from nonokit.cli import main
from nonokit.logic.minutes import minutes_text
from tests.batch.workloads import children_of, collection, is_running, untimed
from tests.releases.surface import RELEASES
from tests.support.command import COMMAND, objects, run, terminal
from tests.support.puzzles import AMBIGUOUS, EASY, IMPOSSIBLE, NEEDS_SEARCH, as_json, hopeless
from tests.support.times import time_of
from tests.support.waiting import GUARD, wait_until

FIRST_RELEASE = RELEASES[0] / "stored"
UNREADABLE = '{"rows": 1}\n'


@pytest.fixture
def check(capsys):
    """Runs the command in this process, which is quicker."""

    def run_here(*arguments):
        status = main(["check", "--jobs", "1", *arguments])
        return subprocess.CompletedProcess(arguments, status, *capsys.readouterr())

    return run_here


def results(name):
    text = Path(name).read_text(encoding="utf-8")
    rows = csv.DictReader(io.StringIO(text)) if name.endswith("csv") else None
    return untimed(rows or map(json.loads, text.splitlines()))


def size_of(name):
    """On Windows, this is all that can be learnt of a report while a check has it locked."""
    return Path(name).stat().st_size


@pytest.mark.parametrize(
    ("puzzles", "options", "status"),
    [
        ([EASY, EASY], "", 0),
        ([EASY, NEEDS_SEARCH], "", 1),
        ([EASY, NEEDS_SEARCH], "--require unique", 0),
        ([AMBIGUOUS, EASY], "--require unique", 1),
        ([IMPOSSIBLE, EASY], "--require unique", 1),
        ([None, IMPOSSIBLE], "", 2),
        ([None, EASY], "--timeout 0", 3),
    ],
)
@pytest.mark.parametrize("form", ["", "--json", "--csv"])
def test_exit_codes(check, file, puzzles, options, status, form):
    name = file("".join(as_json(puzzle) if puzzle else UNREADABLE for puzzle in puzzles))
    assert check(name, *options.split(), *form.split()).returncode == status


@pytest.mark.parametrize(
    "options", ["--resume", "--timeout -1", "--jobs 0", "--scheduler nowhere", "-o no/such/file"]
)
def test_bad_usage(check, file, options):
    done = check(file(as_json(EASY)), *options.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


def test_json_from_standard_input():
    done = run("check", "--json", text=as_json(AMBIGUOUS) + UNREADABLE + as_json(EASY) * 2)
    first, unreadable, easy, twin = objects(done)
    assert set(first) > set(objects(run("solve", "--json", text=as_json(AMBIGUOUS)))[0])
    assert first["ambiguous"] == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert (first["passed"], first["grade"], first["ambiguous_complete"]) == (False, None, True)
    assert set(unreadable) == {"source", "index", "error"}
    assert [easy[name] for name in ("grade", "sweeps", "first_sweep")] == ["easy", 1, 9]
    assert twin["duplicate"] == {"source": "<stdin>", "index": 2, "how": "identical"}
    assert "puzzle 4 is a duplicate of <stdin>, puzzle 3" in done.stderr


def test_effort_and_minutes_are_those_of_grade_and_come_last_in_the_csv(check, file):
    name = file("".join(map(as_json, [EASY, NEEDS_SEARCH, AMBIGUOUS])))
    figures = [[one.effort, one.minutes] for one in map(grade, [EASY, NEEDS_SEARCH, AMBIGUOUS])]
    assert [[one["effort"], one["minutes"]] for one in objects(check(name, "--json"))] == figures
    heading, *rows = csv.reader(io.StringIO(check(name, "--csv").stdout))
    first_heading = (FIRST_RELEASE / "report.csv").read_text(encoding="utf-8").splitlines()[0]
    assert heading == [*first_heading.split(","), "effort", "minutes"]
    assert [[float(cell) if cell else None for cell in row[-2:]] for row in rows] == figures


@pytest.mark.parametrize(
    ("release", "last", "kept"),
    [("0.1.0", "digest", 1), ("0.1.0", "digest", 4), ("0.2.0", "effort", 4)],
)
def test_a_csv_from_a_release_is_resumed_with_its_own_columns(check, file, release, last, kept):
    stored = FIRST_RELEASE.parents[1] / release / "stored"
    name = file((stored / "collection.jsonl").read_text(encoding="utf-8"), "collection.jsonl")
    lines = (stored / "report.csv").read_bytes().splitlines(keepends=True)
    Path("old.csv").write_bytes(b"".join(lines[:kept]))
    said = " ".join(check(name, "-o", "old.csv", "--resume").stdout.split())
    rows = list(csv.reader(Path("old.csv").read_text(encoding="utf-8").splitlines()))
    assert [len(row) for row in rows] == [len(rows[0])] * len(lines)
    assert rows[0][-1] == last
    assert ("without minutes" in said) == (kept > 1)


@pytest.mark.parametrize("minutes", ["soon", "nan", "inf", "-1"])
def test_a_report_with_damaged_minutes_is_not_resumed(check, file, minutes):
    name = file(as_json(EASY))
    text = check(name, "--csv").stdout.rpartition(",")[0] + f",{minutes}\n"
    done = check(name, "-o", file(text, "mine.csv"), "--resume")
    assert (done.returncode, Path("mine.csv").read_text()) == (2, text)
    assert "not a result that check wrote" in done.stderr


def test_the_summary_gives_each_grade_its_median_time(check, file):
    hard = [*library_puzzles(grade="hard", color=False).values()]
    puzzles = [hard[-1], hard[0], hard[-2], hard[len(hard) // 2], hard[1]]
    middle = median(grade(puzzle).minutes for puzzle in puzzles)
    lines = check(file("".join(map(as_json, [*puzzles, NEEDS_SEARCH])))).stdout.splitlines()
    times = {line.split()[0]: line.split(maxsplit=3)[-1] for line in lines if line}
    assert times["hard"] == minutes_text(middle, "hard")
    assert times["lookahead"].startswith("roughly")
    assert "extrapolated" in " ".join(lines)


def test_a_csv_with_other_columns_is_not_resumed(check, file):
    name = file(as_json(EASY))
    text = check(name, "--csv").stdout.replace("effort", "notes")
    done = check(name, "-o", file(text, "mine.csv"), "--resume")
    assert (done.returncode, Path("mine.csv").read_text()) == (2, text)


def test_people_get_the_failures_and_a_summary(check, file):
    name = file(as_json(EASY) + as_json(AMBIGUOUS, title="Two\x1b[2J") + as_json(EASY))
    time = time_of(EASY)
    assert check(name).stdout == (
        "Result   Verdict   Grade      Puzzle and reason\n"
        "FAILED   multiple  -          puzzle.json, puzzle 2 (Two\\x1b[2J):"
        " Its solutions differ in 4 cells: r1c1 r1c2 r2c1 r2c2.\n"
        f"warning  unique    easy       puzzle.json, puzzle 3 ({time}):"
        " It is a duplicate of puzzle.json.\n"
        "\n"
        "Grade              Puzzles  Passed  Median time\n"
        f"easy                     2       2  {time}\n"
        "several solutions        1       0\n"
        "\n"
        "Times are estimated from those of typical players on griddlers.net.\n"
        "\n"
        "Checked 3 puzzles: 2 passed, 1 failed. Found 1 duplicate.\n"
    )


def test_no_csv_cell_is_a_formula(check, file):
    titles = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\r=1", 'a",=1', "a\n=1", "'", "é"]
    name = file("".join(as_json(EASY, title=title) for title in titles) + UNREADABLE, "=x.json")
    rows = list(csv.DictReader(io.StringIO(check(name, "--csv").stdout)))
    assert len(rows) == len(titles) + 1
    assert [cell for row in rows for cell in row.values() if cell.strip()[:1] in set("=+-@")] == []
    assert [rows[i]["title"] for i in (0, 7, 10)] == ["'=1+1", 'a",=1', "é"]


@pytest.mark.parametrize("output", ["out.jsonl", "out.csv"])
def test_resuming_from_any_byte_loses_and_repeats_nothing(check, file, output):
    name = file("".join(collection(12)) + as_json(EASY, title="=é\n'"), "'=all.jsonl")
    whole = check(name, "-o", output)
    written, expected = Path(output).read_bytes(), results(output)
    ends = [i + 1 for i, byte in enumerate(written) if byte == 10]
    for size in 0, 5, ends[0], ends[3] - 1, ends[3] + 40, ends[-2] + 3, ends[-1]:
        Path(output).write_bytes(written[:size])
        done = check(name, "-o", output, "--resume")
        assert (done.returncode, done.stdout) == (whole.returncode, whole.stdout)
        assert results(output) == expected
        # The timings show that what was there was not done again.
        assert Path(output).read_bytes().startswith(written[: written.rfind(b"\n", 0, size) + 1])


def test_resuming_takes_in_new_puzzles_at_the_end(check, file):
    check(file(as_json(EASY)), "-o", "out.jsonl", "--resume")
    assert "Kept 1 earlier" in check(file(as_json(EASY) * 2), "-o", "out.jsonl", "--resume").stderr
    assert [bool(fields["duplicate"]) for fields in results("out.jsonl")] == [False, True]


@pytest.mark.parametrize("output", ["out.jsonl", "out.csv"])
@pytest.mark.parametrize(
    ("second", "options", "cause"),
    [
        (as_json(IMPOSSIBLE), "", "puzzle 2 has changed"),
        (as_json(AMBIGUOUS, goal=["##", ".."]), "", "puzzle 2 has changed"),
        (UNREADABLE, "", "puzzle 2 has changed"),
        ("", "", "inputs now end"),
        ("", "other.json", "inputs now have other.json"),
        (as_json(AMBIGUOUS), "--require unique", "--require line"),
    ],
)
def test_resuming_refuses_results_that_no_longer_hold(check, file, output, second, options, cause):
    check(file(as_json(EASY) + as_json(AMBIGUOUS)), "-o", output)
    before = Path(output).read_bytes()
    done = check(file(as_json(EASY) + second), *options.split(), "-o", output, "--resume")
    assert (done.returncode, Path(output).read_bytes()) == (2, before)
    assert cause in done.stderr


@pytest.mark.parametrize("text", ["my notes", "my\nnotes\n", '{"source": 1}\n', as_json(EASY)])
def test_resuming_leaves_a_strange_file_alone(check, file, text):
    done = check(file(as_json(EASY)), "-o", file(text, "notes.txt"), "--resume")
    assert (done.returncode, Path("notes.txt").read_text()) == (2, text)


def test_the_output_may_lie_among_the_inputs_but_not_be_one(check, file):
    name = file(as_json(EASY), "set/a.json")
    for options in [], [], ["--resume"]:
        assert check("set", "-o", "set/z.jsonl", *options).returncode == 0
        assert len(results("set/z.jsonl")) == 1
    for given in name, "set":
        assert (check(given, "-o", name).returncode, Path(name).read_text()) == (2, as_json(EASY))


@pytest.mark.parametrize("earlier", [None, "an earlier report"])
def test_a_report_that_cannot_be_locked_is_not_written(check, file, monkeypatch, earlier):
    def no_locks(*_, **__):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("filelock.lock_descriptor", no_locks)
    name, report = file(as_json(EASY)), Path("out.csv")
    if earlier:
        report.write_text(earlier)
    done = check(name, "-o", "out.csv")
    assert done.returncode == 2
    assert "out.csv cannot be locked against another check (no locks available)" in done.stderr
    assert (report.read_text() if report.exists() else None) == earlier


@pytest.mark.skipif(os.name == "nt", reason="Windows removes no file that is open")
def test_a_report_that_another_check_removes_before_it_is_locked(check, file, monkeypatch):
    monkeypatch.setattr("filelock.lock_descriptor", lambda *_, **__: not Path("out.csv").unlink())
    done = check(file(as_json(EASY)), "-o", "out.csv")
    assert (done.returncode, "another check" in done.stderr) == (2, True)


def with_a_slow_one(file):
    """Results stop coming at the fourth puzzle, which keeps a worker busy until its timeout."""
    lines = collection(60)
    return file("".join([*lines[:3], as_json(hopeless()), *lines[3:]]))


def test_ctrl_c_leaves_no_workers_and_the_run_can_be_resumed(check, file):
    name = with_a_slow_one(file)
    with terminal("check", name, "-o", "out.jsonl", "--jobs", 2) as screen:
        assert "━" in screen.read(until=" 3 of 61, ")
        assert "another check" in check(name, "-o", "out.jsonl").stderr
        workers = children_of(screen.process.pid)
        screen.process.send_signal(signal.SIGINT)
        shown = screen.read()
    assert (len(workers), len(results("out.jsonl"))) == (2, 3)
    wait_until(lambda: not any(map(is_running, workers)))
    assert "Traceback" not in shown
    assert ("--resume" in shown, screen.process.returncode) == (True, 130)
    assert check(name, "-o", "out.jsonl", "--resume", "--timeout", "0.3").returncode == 3
    assert [fields["index"] for fields in results("out.jsonl")] == list(range(61))


def test_a_killed_run_leaves_no_workers_and_can_be_resumed(check, file):
    name = with_a_slow_one(file)
    command = [*COMMAND, "check", ".", "-o", "out.jsonl", "--jobs", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            wait_until(lambda: children_of(process.pid) and size_of("out.jsonl"))
            assert "another check" in check(".", "-o", "out.jsonl", "--resume").stderr
            workers = children_of(process.pid)
        finally:
            process.kill()
    wait_until(lambda: not any(map(is_running, workers)))
    assert check(".", "-o", "out.jsonl", "--resume", "--timeout", "0.3").returncode == 3
    found = [(Path(fields["source"]).name, fields["index"]) for fields in results("out.jsonl")]
    assert found == [(name, index) for index in range(61)]


def test_the_output_is_the_same_when_a_worker_process_dies(check, file):
    lines = collection(900)
    expected = check("-o", "local.jsonl", file("".join(lines)))
    command = [*COMMAND, "check", "puzzle.json", "-o", "out.jsonl", "--jobs", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        wait_until(lambda: len(children_of(process.pid)) == 2 and size_of("out.jsonl") > 10_000)
        psutil.Process(children_of(process.pid)[0]).kill()
        assert size_of("out.jsonl") < 0.9 * size_of("local.jsonl")
        assert process.communicate(timeout=GUARD)[0] == expected.stdout
    assert results("out.jsonl") == results("local.jsonl")
