"""A run that is ended by a signal leaves no file and no worker behind."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from nonokit.extras import require
from tests.batch.workloads import children_of, is_running
from tests.support.command import COMMAND
from tests.support.puzzles import EASY, as_json, hopeless
from tests.support.waiting import GUARD, wait_until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")


def names():
    return sorted(path.name for path in Path().iterdir())


def started(*arguments, before=()):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([*before, *COMMAND, *arguments], text=True, **pipes)


@pytest.mark.parametrize("stop", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_file_that_was_being_written_is_as_it_was(file, stop):
    name, old = file(as_json(EASY) + as_json(hopeless())), file("kept", "old.txt")
    with started("solve", name, "-o", old, "--jobs", "2", "--engine", "python") as process:
        assert "puzzle.json: " in process.stderr.readline()
        workers = children_of(process.pid)
        process.send_signal(signal.Signals[stop])
        assert process.communicate(timeout=GUARD) == ("", "")
    assert process.returncode == -signal.Signals[stop]
    assert (names(), Path(old).read_text()) == ([old, name], "kept")
    assert workers
    wait_until(lambda: not any(map(is_running, workers)))


@pytest.mark.parametrize("stop", ["SIGTERM", "SIGHUP"])
def test_a_check_with_no_result_yet_leaves_no_report(file, stop):
    name = file(as_json(hopeless()) * 2)
    with started("check", name, "-o", "report.csv", "--jobs", "2") as process:
        wait_until(lambda: children_of(process.pid))
        process.send_signal(signal.Signals[stop])
        assert process.communicate(timeout=GUARD)[1].startswith("Stopped after 0 puzzles.")
    assert names() == [name]


def test_a_stop_while_an_extra_loads_is_not_taken_for_its_absence(file, monkeypatch):
    file('raise ImportError("initialization failed") from KeyboardInterrupt()', "compiled.py")
    monkeypatch.syspath_prepend(Path.cwd())
    with pytest.raises(KeyboardInterrupt):
        require("compiled", "scan")


def test_a_hang_up_is_still_ignored_under_nohup(file):
    os.mkfifo("pipe")
    with started("convert", "pipe", before=["nohup"]) as process:
        with Path("pipe").open("w") as pipe:
            process.send_signal(signal.SIGHUP)
            pipe.write(as_json(EASY))
        assert "rows" in process.communicate(timeout=GUARD)[0]
    assert process.returncode == 0
