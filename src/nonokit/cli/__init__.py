"""The `nonokit` command. `commands` has the subcommands, and beside it is what they share."""

import argparse
import errno
import gc
import os
import signal
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NoReturn

from nonokit import __version__
from nonokit.cli.console import Exit, complain, prepare_streams
from nonokit.cli.remedies import message_of
from nonokit.cli.shells import with_wildcards_expanded
from nonokit.errors import NonogramError, OutOfMemoryError

COMMANDS = {
    "solve": "solve puzzles, and say how many solutions they have",
    "explain": "list the steps that solve a puzzle, and grade it",
    "hint": "find a mistake in your marks, or give the easiest next step",
    "diagnose": "rank the likely typos in a puzzle's clues",
    "scan": "read a puzzle from a screenshot or a photo",
    "check": "give each puzzle's verdict and grade, and gate a collection",
    "convert": "change a puzzle's format",
    "make": "turn a picture or a word into a fair puzzle",
    "generate": "make fair puzzles",
    "print": "make a sheet or a booklet",
    "library": "list or export the puzzles that come with nonokit",
    "web": "build the web page, and serve it on this machine",
}
_SECONDS_TO_TIDY_UP = 3


def _help_formatter(prog: str) -> argparse.HelpFormatter:
    # argparse makes a formatter on every run. Without a width, that would import shutil.
    return argparse.HelpFormatter(prog, width=80)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(formatter_class=_help_formatter, **options)

    def error(self, message: str) -> NoReturn:
        complain(f"{message} (see '{self.prog} --help')")
        sys.exit(Exit.BAD_INPUT)


def main(arguments: Sequence[str] | None = None) -> int:
    prepare_streams()
    # Each puzzle read makes hundreds of short-lived lists, none of them worth a collection.
    gc.set_threshold(20_000)
    try:
        with _tidy_termination():
            status = _run(sys.argv[1:] if arguments is None else list(arguments))
            sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
    except MemoryError as error:
        complain(str(error) if isinstance(error, OutOfMemoryError) else "out of memory")
        return Exit.GAVE_UP
    except NonogramError as error:
        complain(message_of(error))
        return Exit.BAD_INPUT
    except OSError as error:
        is_closed_pipe = _is_closed_pipe(error)
        # Python flushes standard output again as it exits, and would report the same fault.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if is_closed_pipe:
            return Exit.CLOSED_PIPE
        complain(f"{error.filename or 'the output'}: {(error.strerror or str(error)).lower()}")
        return Exit.BAD_INPUT


def _is_closed_pipe(error: OSError) -> bool:
    if error.errno == errno.EINVAL and error.filename is None:
        # Windows says only that writing to a pipe with no reader is invalid.
        return stat.S_ISFIFO(os.fstat(1).st_mode)
    return isinstance(error, BrokenPipeError)


@contextmanager
def _tidy_termination() -> Iterator[None]:
    """Turns SIGTERM and SIGHUP into KeyboardInterrupt, and dies of the signal after the block."""
    received: list[int] = []

    def interrupt(number: int, _: object) -> None:
        # The signal often comes twice, and the second must not cut the tidying short.
        if not received:
            received.append(number)
            signal.signal(signal.SIGALRM, lambda *_: _die_of(number))
            signal.alarm(_SECONDS_TO_TIDY_UP)
            raise KeyboardInterrupt

    # Windows ends a program without a signal, and `nohup` has asked for one to be ignored.
    wanted = (signal.SIGTERM, signal.SIGHUP) if os.name == "posix" else ()
    handled = [number for number in wanted if signal.getsignal(number) == signal.SIG_DFL]
    try:
        for number in handled:
            signal.signal(number, interrupt)
        yield
    finally:
        if received:
            _die_of(received[0])
        for number in handled:
            signal.signal(number, signal.SIG_DFL)


def _die_of(number: int) -> None:
    """Whoever sent the signal can then tell that it ended the command."""
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


def _run(arguments: list[str]) -> int:
    # Only the chosen command is imported and set up, which keeps the start quick.
    if not arguments or arguments[0] not in COMMANDS:
        overview = _Parser(prog="nonokit", description="A nonogram toolkit.")
        overview.add_argument("--version", action="version", version=f"nonokit {__version__}")
        commands = overview.add_subparsers(title="commands", metavar="COMMAND")
        for name, summary in COMMANDS.items():
            commands.add_parser(name, help=summary)
        overview.parse_args(arguments)
        overview.print_help(sys.stderr)
        return Exit.BAD_INPUT
    name, summary = arguments[0], COMMANDS[arguments[0]]
    command = import_module(f"nonokit.cli.commands.{name}")
    parser = _Parser(
        prog=f"nonokit {name}",
        description=f"{summary[0].upper()}{summary[1:]}.",
        allow_abbrev=False,
    )
    command.add_arguments(parser)
    parsed = parser.parse_intermixed_args(arguments[1:])
    if vars(parsed).get("inputs"):
        parsed.inputs = with_wildcards_expanded(parsed.inputs)
    status: int = command.run(parsed)
    return status
