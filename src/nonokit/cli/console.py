"""Exit codes, messages, and what the terminal can show."""

import io
import os
import sys
from enum import IntEnum
from typing import TYPE_CHECKING, TextIO

from nonokit.cli.shells import turn_on_escape_codes
from nonokit.drawing.plain import printable
from nonokit.errors import LimitError, NonogramError

if TYPE_CHECKING:
    from nonokit.drawing.terminal import Screen


class Exit(IntEnum):
    DONE = 0
    FAILED = 1
    BAD_INPUT = 2
    GAVE_UP = 3
    # A shell reports these two codes for a program that SIGINT or SIGPIPE ends.
    INTERRUPTED = 130
    CLOSED_PIPE = 141


def error_exit(error: NonogramError) -> Exit:
    """Returns the exit code for a puzzle that gave an error and no result."""
    return Exit.GAVE_UP if isinstance(error, LimitError | MemoryError) else Exit.BAD_INPUT


def prepare_streams() -> None:
    """Neither a closed stream nor a title that the encoding lacks may end the run.

    A pipe or a file gets the same bytes on every system, as a file of `-o` does. Left to itself,
    Windows would write them in its local code page, which most titles in the world do not fit.
    """
    for name in "stdout", "stderr":
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            if not is_terminal(stream):
                is_chosen = bool(os.environ.get("PYTHONIOENCODING"))
                stream.reconfigure(encoding=None if is_chosen else "utf-8", newline="\n")
            stream.reconfigure(errors="backslashreplace")


def is_terminal(stream: TextIO) -> bool:
    """Whether output goes to a screen. On Windows, `isatty` is true of NUL too."""
    if not stream.isatty():
        return False
    try:
        os.get_terminal_size(stream.fileno())
    except (OSError, ValueError):
        return False
    return True


def is_input_typed() -> bool:
    """Whether standard input is a keyboard."""
    if sys.stdin is None or not sys.stdin.isatty():
        return False
    # On Windows that is true of NUL too, but Python reads a console through a class of its own.
    raw = getattr(sys.stdin.buffer, "raw", None)
    return not (sys.platform == "win32" and isinstance(raw, io.FileIO))


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def complain(message: str) -> None:
    say(f"nonokit: {message}")


def screen_of(stream: TextIO) -> "Screen | None":
    """Returns what a stream can show, or None if it is not a terminal."""
    if not is_terminal(stream):
        return None
    from nonokit.drawing.terminal import Screen

    wants_color = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Screen(
        columns=os.get_terminal_size(stream.fileno()).columns or 80,
        color=wants_color and turn_on_escape_codes(stream),
        unicode=stream.encoding.lower().startswith("utf"),
    )
