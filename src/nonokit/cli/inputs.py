"""The INPUT arguments that commands share."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from nonokit.cli.console import say
from nonokit.errors import ParseError
from nonokit.formats import registry
from nonokit.formats.reading import Entry, entries_in


def add_inputs(parser: ArgumentParser) -> None:
    parser.add_argument(
        "inputs", nargs="*", metavar="INPUT", help="a file, a folder, or - (the default) for stdin"
    )
    parser.add_argument(
        "--from",
        dest="source_format",
        choices=registry.NAMES,
        type=str.lower,
        metavar="FORMAT",
        help=f"the input's format, instead of detecting it: {', '.join(registry.NAMES)}",
    )


def entries(arguments: Namespace) -> Iterator[Entry]:
    if not arguments.inputs and sys.stdin and sys.stdin.isatty():
        say("Type or paste a puzzle, then press Ctrl-D (Ctrl-Z and Enter on Windows).")
    for name in arguments.inputs or ["-"]:
        entry = None
        for entry in entries_in(name, arguments.source_format):
            yield entry
        if entry is None:
            yield Entry(name, 0, ParseError("there is no puzzle in it", None, name))


def label(entry: Entry) -> str:
    """Where a puzzle came from, for people."""
    return f"{entry.source}, puzzle {entry.number + 1}" if entry.number else entry.source
