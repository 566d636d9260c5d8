"""The INPUT arguments that commands share."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from nonokit.cli.console import say
from nonokit.errors import ParseError, PuzzleError
from nonokit.formats import registry
from nonokit.formats.reading import STANDARD_INPUT, Entry, Piece, pieces_in, text_in

TYPED = "<typed>"


def add_inputs(parser: ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="*",
        metavar="INPUT",
        help="a file, a folder, a game ID or link, or - (the default) for stdin",
    )
    parser.add_argument(
        "--from",
        dest="source_format",
        choices=registry.NAMES,
        type=str.lower,
        metavar="FORMAT",
        help=f"the input's format, instead of detecting it: {', '.join(registry.NAMES)}",
    )
    for name in "rows", "columns":
        parser.add_argument(
            f"--{name}",
            metavar="CLUES",
            help=f"the {name}' clues, as '1 1/3/1' or in a file, a clue a line",
        )


def entries(arguments: Namespace) -> Iterator[Entry]:
    return (entry for piece in pieces(arguments) for entry in piece.entries())


def pieces(arguments: Namespace) -> Iterator[Piece]:
    if arguments.rows is not None or arguments.columns is not None:
        yield _typed(arguments.rows, arguments.columns)
        if not arguments.inputs:
            return
    if not arguments.inputs and sys.stdin and sys.stdin.isatty():
        say("Type or paste a puzzle, then press Ctrl-D (Ctrl-Z and Enter on Windows).")
    for name in arguments.inputs or ["-"]:
        yield from pieces_in(name, arguments.source_format)


def _typed(rows: str | None, columns: str | None) -> Entry:
    from nonokit.formats.lists import parse_lists

    if rows is None or columns is None:
        raise PuzzleError("--rows and --columns go together")
    try:
        return Entry(TYPED, 0, parse_lists(_clues(rows), _clues(columns)))
    except ParseError as error:
        return Entry(TYPED, 0, error)


def _clues(value: str) -> str:
    """The text of the file that an option names, or else the value itself."""
    is_name = any(map(str.isalpha, value)) and not any(map(str.isspace, value)) and "[" not in value
    is_clues = not value.strip("0123456789./- ")
    if is_name or (not is_clues and os.path.exists(value)):  # noqa: PTH110
        return text_in(value)[1] + "\n"
    return value


def file_stem(entry: Entry) -> str | None:
    """What to call a puzzle's file in a folder, if it came from a file."""
    if not is_file(entry):
        return None
    stem = os.path.splitext(os.path.basename(entry.source))[0]  # noqa: PTH119, PTH122
    return f"{stem}-{entry.number + 1}" if entry.number else stem


def is_file(entry: Entry) -> bool:
    return entry.source != STANDARD_INPUT and os.path.isfile(entry.source)  # noqa: PTH113


def label(entry: Entry) -> str:
    return place(entry.source, entry.number)


def place(source: str, number: int) -> str:
    """Where a puzzle came from, for people."""
    return f"{source}, puzzle {number + 1}" if number else source
