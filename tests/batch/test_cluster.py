"""A real scheduler and real workers, as processes that listen on loopback only."""

import itertools
import json
import re
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from nonokit import EngineError, check
from nonokit.batch import cluster
from nonokit.engine.limits import Limits
from tests.batch.workloads import collection, untimed, wait_for_stop
from tests.support.command import COMMAND, environment, objects, run
from tests.support.puzzles import AMBIGUOUS, EASY
from tests.support.waiting import GUARD, wait_until

distributed = pytest.importorskip("distributed", reason="needs the [cluster] extra")

ROOT = Path(__file__).parents[2]
LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]


class Dask(ExitStack):
    """The processes run in a folder of their own, so they cannot see the puzzles' files."""

    def __init__(self, folder, nonokit=True):
        super().__init__()
        self._folder, contact = folder, folder / "scheduler.json"
        options = ["--port", "0", "--scheduler-file", contact]
        self.scheduler = self._start("scheduler", *options, nonokit=nonokit)
        try:
            wait_until(lambda: contact.exists() and contact.read_text().endswith("}"))
            self.address = json.loads(contact.read_text())["address"]
        except BaseException:
            self.close()
            raise

    def add_worker(self, nonokit=True, disguise=""):
        options = ["--no-nanny", "--nthreads", "1", "--local-directory", self._folder]
        return self._start("worker", self.address, *options, nonokit=nonokit, disguise=disguise)

    def wait_for_workers(self, count):
        with distributed.Client(self.address, set_as_default=False) as client:
            wait_until(lambda: len(client.nthreads()) == count)

    def _start(self, role, *options, nonokit, disguise=""):
        hide = "" if nonokit else "import sys; sys.modules['nonokit'] = None; "
        code = f"{hide}{disguise}from distributed.cli.dask_{role} import main; main()"
        process = subprocess.Popen(
            [sys.executable, "-c", code, *LOOPBACK, *options],
            cwd=self._folder,
            env=environment(PYTHONPATH=str(ROOT)),
            stderr=subprocess.DEVNULL,
        )
        self.enter_context(process)
        self.callback(process.kill)
        return process


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    with Dask(tmp_path_factory.mktemp("dask")) as started:
        started.add_worker()
        started.wait_for_workers(1)
        yield started


@pytest.mark.slow
def test_the_output_is_the_same_when_a_worker_is_killed(dask, tmp_path, monkeypatch):
    victim, lines = dask.add_worker(), collection(800)
    monkeypatch.chdir(tmp_path)
    Path("all.jsonl").write_text("".join(lines))
    local = run("check", "all.jsonl", "--json")
    dask.wait_for_workers(2)
    command = [*COMMAND, "check", "all.jsonl", "--json", "--scheduler", dask.address]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        # The pipe is too small for the rest, so the run cannot end before the kill.
        early = [process.stdout.readline() for _ in range(10)]
        victim.kill()
        found = untimed(map(json.loads, [*early, *process.stdout]))
        assert (process.stderr.read(), process.wait(GUARD)) == (local.stderr, local.returncode)
    assert found == untimed(objects(local))
    assert len(found) == len(lines)


@pytest.mark.parametrize("command", ["solve", "generate --size 8x8 --count 5 --seed 1"])
@pytest.mark.slow
def test_the_other_commands_run_there_too(dask, command):
    text = "".join(collection(20))
    options = [*command.split(), *(["--json"] if command == "solve" else [])]
    local = run(*options, "--jobs", 1, text=text)
    remote = run(*options, "--scheduler", dask.address, text=text)
    assert untimed(objects(remote)) == untimed(objects(local)) != []


def test_dasks_own_executor_will_do(dask):
    with distributed.Client(dask.address, set_as_default=False) as client:
        reports = check([EASY, AMBIGUOUS], executor=client.get_executor(pure=False))
        assert [report.verdict for report in reports] == ["unique", "multiple"]


@pytest.mark.slow
def test_leaving_stops_the_work_on_the_workers(dask, tmp_path):
    with cluster.Cluster(dask.address) as pool:
        running = pool.submit(wait_for_stop, tmp_path, limits=Limits())
        wait_until((tmp_path / "started").exists)
        assert not running.done()
    wait_until((tmp_path / "stopped").exists)


OTHER_PYTHON = (
    "import distributed.versions as versions; real = versions.get_system_info;"
    "versions.get_system_info = lambda: real() | {'python': '3.99.0.final.0'};"
)


@pytest.mark.parametrize(
    ("disguise", "fault"),
    [
        (OTHER_PYTHON, "runs Python 3.99"),
        ("import nonokit; nonokit.__version__ = '0.1.0';", "has nonokit 0.1.0"),
    ],
    ids=["Python", "nonokit"],
)
@pytest.mark.slow
def test_a_worker_of_another_version_is_named(tmp_path, disguise, fault):
    with Dask(tmp_path) as dask:
        dask.add_worker(disguise=disguise)
        dask.wait_for_workers(1)
        done = run("check", "--scheduler", dask.address, text="".join(collection(5)))
    assert (done.returncode, done.stdout) == (2, "")
    assert re.fullmatch(rf"nonokit: the Dask worker at tcp://\S+ {fault}.*\n", done.stderr)


def test_an_unreachable_scheduler(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))  # and never listens
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        with pytest.raises(EngineError, match=f"{address} cannot be reached"):
            cluster.Cluster(address)


@pytest.mark.slow
def test_no_workers_then_one_without_nonokit_then_no_scheduler(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "WORKER_SECONDS", 0)
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 2)
    with Dask(tmp_path, nonokit=False) as dask:  # only the workers need it
        with pytest.raises(EngineError, match="no workers"):
            cluster.Cluster(dask.address)
        bare = dask.add_worker(nonokit=False)
        dask.add_worker()
        dask.wait_for_workers(2)
        done = run("check", "--scheduler", dask.address)
        assert (done.returncode, done.stderr.count("\n")) == (2, 1)
        assert "does not have nonokit" in done.stderr
        bare.kill()
        dask.wait_for_workers(1)
        with cluster.Cluster(dask.address) as pool:
            reports = check(itertools.repeat(EASY), executor=pool)
            assert next(reports).passed
            dask.scheduler.kill()
            with pytest.raises(EngineError, match="was lost"):
                list(reports)
