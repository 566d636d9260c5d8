"""What Windows does differently, imitated so that it is tested on every system."""

import errno
import io
import ntpath
import os
import stat
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import filelock
import pytest

from nonokit import read, to_text, write
from nonokit.batch.checking import Checker
from nonokit.cli import console, main, shells
from nonokit.formats.files import opening, saving
from tests.support.puzzles import AMBIGUOUS, EASY, IMPOSSIBLE, as_json
from tests.support.waiting import GUARD
from tests.support.windows import WindowsFiles


@pytest.fixture
def run(file, capsys, monkeypatch):
    """Runs a command here under Windows' rules for files, and returns its exit code and text."""
    file(as_json(EASY), "set/a.json")
    file(as_json(AMBIGUOUS), "set/b.json")
    WindowsFiles(monkeypatch)

    def run_here(command):
        return main(command.split()), "".join(capsys.readouterr())

    return run_here


@pytest.fixture
def on_windows(monkeypatch):
    """Tells one module that this is Windows. The standard library must not believe it."""

    def tell(module):
        monkeypatch.setattr(module, "sys", SimpleNamespace(**vars(sys) | {"platform": "win32"}))

    return tell


def names():
    return sorted(path.name for path in Path().iterdir())


@pytest.mark.parametrize("report", ["report.csv", "report.jsonl", "set/report.csv"])
def test_a_check_resumes_from_the_file_that_it_has_locked(run, report):
    assert run(f"check -j 1 set -o {report} --resume")[0] == 1
    *kept, last = Path(report).read_bytes().splitlines(keepends=True)
    Path(report).write_bytes(b"".join(kept) + last[:9])
    status, said = run(f"check -j 1 set -o {report} --resume")
    assert (status, "Kept 1 earlier result" in said, "Checked 2 puzzles" in said) == (1, True, True)
    assert Path(report).read_bytes().splitlines(keepends=True)[:-1] == kept


@pytest.mark.parametrize("report", ["report.csv", "set/report.csv"])
def test_a_report_that_another_check_has_locked_is_named(run, report):
    run(f"check -j 1 set -o {report}")
    with Path(report).open("ab") as theirs:
        assert filelock.lock_descriptor(theirs.fileno())
        status, said = run(f"check -j 1 set -o {report} --resume")
    assert (status, said) == (2, f"nonokit: another check is still writing to {report}\n")


def test_a_check_with_no_result_removes_its_report(run, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Checker, "each", interrupt)
    assert (run("check -j 1 set -o report.csv")[0], names()) == (130, ["set"])


def test_a_check_resumes_with_its_folder_spelt_another_way(run, monkeypatch):
    monkeypatch.setattr("nonokit.batch.resuming.normcase", ntpath.normcase)
    run("check -j 1 set/ -o report.csv")
    Path("report.csv").write_bytes(Path("report.csv").read_bytes().replace(b"set/", b"Set\\"))
    assert "Kept 2 earlier results" in run("check -j 1 set/ -o report.csv --resume")[1]


@pytest.mark.parametrize(
    "command",
    [
        "solve set/a.json --to json -o set/a.json",
        "convert set -o set/",
        "convert set --to non -o other/",
        "hint set/a.json --marks marks.txt --save-marks marks.txt",
        "print set/a.json -o marks.pdf",
    ],
)
def test_no_command_replaces_a_file_that_it_has_open(run, file, command):
    file("???\n???\n???\n", "marks.txt")
    for _ in range(2):
        status, said = run(command)
        assert status == 0, said
    assert not [*Path().rglob(".*")]


def test_a_new_file_in_a_folder_is_moved_there_and_never_copied(run, monkeypatch):
    # A copy that is interrupted would leave part of a file under the final name.
    monkeypatch.setattr("shutil.copyfile", lambda *_, **__: pytest.fail("the file was copied"))
    assert (run("convert set/a.json -o other/")[0], read("other/a.json")) == (0, EASY)


def test_results_are_kept_when_their_file_is_open_in_another_program(run, file):
    with Path(file("earlier", "book.non")).open("rb"):
        status, said = run("convert set/a.json -o book.non")
    assert (status, names()) == (2, ["book-2.non", "book.non", "set"])
    assert "another program has it open" in said and "book-2.non" in said
    assert (Path("book.non").read_text(), read("book-2.non")) == ("earlier", EASY)


def test_a_puzzle_gets_another_name_when_its_file_in_a_folder_is_open(run):
    with Path("set/a.json").open("rb"):
        status, said = run("solve set/a.json --to json -o set/")
    assert (status, "a-2.json" in said, read("set/a.json")) == (0, True, EASY)
    assert read("set/a-2.json").goal


def test_a_forbidden_folder_is_reported_before_tempfile_can_search_it(tmp_path, monkeypatch):
    def forbid(path, *_):
        raise PermissionError(errno.EACCES, "Permission denied", os.fspath(path))

    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: pytest.fail("this would not end"))
    with monkeypatch.context() as patch, pytest.raises(PermissionError, match=r"book\.non'"):
        patch.setattr(os, "open", forbid)
        write(EASY, tmp_path / "book.non")


@pytest.mark.parametrize(
    "command", ["convert set/a.json -o No1:cat.non", "check set -o No1:cat.csv"]
)
def test_a_name_that_windows_forbids_is_refused(run, on_windows, command):
    on_windows(saving)
    status, said = run(command)
    assert (status, "name cannot hold :" in said, names()) == (2, True, ["set"])


def test_a_folder_is_read_without_the_files_that_windows_hides(run, file, on_windows, monkeypatch):
    def lstat(path):
        is_hidden = path.endswith("Thumbs.db")
        return SimpleNamespace(st_file_attributes=stat.FILE_ATTRIBUTE_HIDDEN if is_hidden else 0)

    file("thumbnails", "set/Thumbs.db")
    on_windows(opening)
    monkeypatch.setattr(opening, "os", SimpleNamespace(**vars(os) | {"lstat": lstat}))
    assert [Path(name).name for name in opening.files_in("set")] == ["a.json", "b.json"]


def test_wildcards_are_expanded_for_a_shell_that_does_not(run, file, on_windows):
    file(as_json(EASY), "set [1]/c.json")
    on_windows(shells)
    assert "Checked 2 puzzles: 1 passed, 1 failed" in run("check -j 1 set/*.json")[1]
    assert run("convert " + to_text(EASY, "puzzlink").strip())[0] == 0
    assert "*.non: cannot be read" in run("convert *.non")[1]
    assert [*map(Path, shells.with_wildcards_expanded(["set [1]/?.json"]))] == [
        Path("set [1]/c.json")
    ]


def test_a_command_whose_inputs_are_optional_runs_without_them(run, on_windows):
    on_windows(shells)
    assert "--jobs goes with --puzzles" in run("web --jobs 2")[1]


def test_advice_is_quoted_for_cmd(on_windows):
    on_windows(shells)
    quoted = [shells.as_argument(name) for name in (r"set\été.non", r"Tom & Jo\a.non")]
    assert quoted == [r"set\été.non", r'"Tom & Jo\a.non"']


class Nul(io.FileIO):
    """Like every device on Windows, it says that it is a terminal."""

    def isatty(self):
        return True


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
@pytest.mark.parametrize(
    "command",
    [
        "solve set/a.json",
        "explain set/a.json",
        "hint set/a.json",
        "check -j 1 set/a.json",
        "solve set/a.json --to png",
        "print set/a.json",
        "make --text I",
    ],
)
def test_output_can_be_sent_to_nul(file, capsysbinary, monkeypatch, stream, command):
    file(as_json(EASY), "set/a.json")
    with io.TextIOWrapper(Nul(os.devnull, "w"), "cp1252") as nul, monkeypatch.context() as patch:
        patch.setattr(sys, stream, nul)
        assert main(command.split()) == 0


def test_a_report_can_be_sent_to_nul(run, monkeypatch):
    monkeypatch.setattr(saving, "is_read_only", lambda name: name == os.devnull)
    assert run(f"check -j 1 set/a.json -o {os.devnull}")[0] == 0


def test_nul_is_not_a_keyboard(monkeypatch, on_windows):
    with io.TextIOWrapper(io.BufferedReader(Nul(os.devnull))) as nul:
        monkeypatch.setattr(sys, "stdin", nul)
        on_windows(console)
        assert not console.is_input_typed()


def test_redirected_output_is_utf8_and_can_be_resumed(run, file, monkeypatch):
    file(as_json(IMPOSSIBLE, title="Été 猫"), "set/c.json")
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    with (
        Path("report.csv").open("w", encoding="cp1252", newline="\r\n") as redirected,
        monkeypatch.context() as patch,
    ):
        patch.setattr(sys, "stdout", redirected)
        main(["check", "-j", "1", "set", "--csv"])
    assert "Été 猫".encode() in Path("report.csv").read_bytes()
    assert "Kept 3 earlier results" in run("check -j 1 set -o report.csv --resume")[1]


def test_a_closed_pipe_is_known_by_the_error_that_windows_gives():
    script = (
        "import errno, sys, nonokit.cli as cli\n"
        "def run(_): raise OSError(errno.EINVAL, 'Invalid argument')\n"
        "cli._run = run\n"
        "sys.exit(cli.main())"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=GUARD)
    assert (done.returncode, done.stderr) == (141, b"")
