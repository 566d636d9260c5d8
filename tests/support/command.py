"""Runs `nonokit` as a user would: in a pipe, or on a terminal."""

import json
import os
import select
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.support.waiting import GUARD

COMMAND = [sys.executable, "-m", "nonokit"]


def environment(**changes):
    return os.environ | {"NO_COLOR": "", "TERM": "xterm", "PYTHONIOENCODING": "utf-8"} | changes


def run(*arguments, text="", **variables):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=text,
        capture_output=True,
        encoding="utf-8",
        env=environment(**variables),
        timeout=GUARD,
    )


def objects(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


class Terminal:
    def __init__(self, process, screen):
        self.process, self._screen, self._seen = process, screen, b""

    def type(self, text):
        os.write(self._screen, text.encode())

    def read(self, until=None):
        """Returns all that was shown, once it holds `until` or else once the command ends."""
        while until is None or until.encode() not in self._seen:
            assert select.select([self._screen], [], [], GUARD)[0], "the command hangs"
            try:
                more = os.read(self._screen, 65536)
            except OSError:  # This is how Linux says that the other end is closed.
                more = b""
            if not more:
                assert until is None, self._seen
                self.process.wait(GUARD)
                break
            self._seen += more
        return self._seen.decode(errors="replace").replace("\r\n", "\n")


@contextmanager
def terminal(*arguments, columns=80, **variables):
    termios = pytest.importorskip("termios", reason="needs pseudo-terminals")
    screen, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, columns))
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    command = [*COMMAND, *map(str, arguments)]
    with subprocess.Popen(command, env=environment(**variables), **streams) as process:
        os.close(theirs)
        try:
            yield Terminal(process, screen)
        finally:
            process.kill()
            os.close(screen)


def shown(*arguments, **options):
    with terminal(*arguments, **options) as screen:
        return screen.read()
