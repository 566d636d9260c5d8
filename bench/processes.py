"""Running a whole process under measurement. Needs Linux or macOS."""

import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bench.errors import BenchError


class Usage(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


class Finished(NamedTuple):
    status: int
    output: str
    complaint: str
    """The last line of standard error."""
    usage: Usage


def nonokit_command() -> list[str]:
    """Returns the `nonokit` installed beside this interpreter, started as a user would start it."""
    script = Path(sysconfig.get_path("scripts"), "nonokit")
    return [str(script)] if script.exists() else [sys.executable, "-m", "nonokit"]


def measure(command: Sequence[str], text: str = "") -> Finished:
    """Runs a command on `text`. Its streams are files, so that it never waits for a reader."""
    if not shutil.which(command[0]):
        raise BenchError(f"{command[0]} is not a program that can be run")
    stopwatch = [sys.executable, "-I", "-S", str(Path(__file__).with_name("stopwatch.py"))]
    with TemporaryDirectory() as folder:
        source, output, report = (Path(folder, name) for name in ("in", "out", "report"))
        source.write_text(text)
        with source.open() as stdin, output.open("w") as stdout:
            done = subprocess.run(
                [*stopwatch, str(report), *command],
                stdin=stdin,
                stdout=stdout,
                stderr=subprocess.PIPE,
            )
        complaint = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        if not report.exists():
            raise BenchError(f"{command[0]} could not be started: {complaint}")
        usage = Usage(*map(float, report.read_text().split()))
        return Finished(done.returncode, output.read_text(errors="replace"), complaint, usage)
