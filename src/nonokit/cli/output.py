"""Where results go: standard output, or a file that is written whole or not at all."""

import io
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TextIO

from nonokit.cli.console import say
from nonokit.errors import PuzzleError
from nonokit.formats import registry

if TYPE_CHECKING:
    from nonokit.formats.writing import Writer


@contextmanager
def output_to(name: str | None) -> Iterator[TextIO]:
    if name is None or name == "-":
        yield sys.stdout
        return
    from nonokit.formats.files import whole_file

    with (
        whole_file(name) as file,
        io.TextIOWrapper(file, encoding="utf-8", errors="backslashreplace") as stream,
    ):
        yield stream


def add_output(parser: ArgumentParser, default: str = "json") -> None:
    """Adds `--to` and `-o`, for `puzzle_writer`."""
    parser.add_argument(
        "--to",
        choices=registry.NAMES,
        type=str.lower,
        metavar="FORMAT",
        help=f"one of {', '.join(registry.NAMES)} (by the output's extension, or else {default})",
    )
    parser.add_argument(
        "-o", "--output", metavar="PATH", help="a file, or a folder/ to get a file for each puzzle"
    )
    parser.set_defaults(default_format=default)


@contextmanager
def puzzle_writer(arguments: Namespace) -> Iterator["Writer"]:
    """Takes puzzles for `-o` or standard output, and at the end says what the format left out."""
    from nonokit.formats.writing import NothingToWrite, Writer, is_folder, writer_to

    path = None if arguments.output == "-" else arguments.output
    if path is None:
        writer = Writer(_print, arguments.to or arguments.default_format)
        if writer.format == "png" and sys.stdout.isatty():
            raise PuzzleError("a terminal cannot show png; name a file with -o")
        yield writer
        writer.finish()
    else:
        format = arguments.to or (
            arguments.default_format if is_folder(path) else registry.for_path(path)
        )
        try:
            with writer_to(path, format) as writer:
                yield writer
        except NothingToWrite:  # the command has said why, and sets the exit code
            say(f"Nothing was written to {path}.")
    if writer.lost:
        say(f"Left out, as {writer.format} cannot hold it: {', '.join(writer.lost)}.")


def _print(data: bytes) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()
