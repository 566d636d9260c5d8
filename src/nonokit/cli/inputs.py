"""The INPUT arguments that commands share."""

import os
import re
from argparse import Action, ArgumentParser, Namespace, _ActionsContainer
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from nonokit.cli.console import is_input_typed, say
from nonokit.cli.remedies import IN_COMMAND
from nonokit.errors import ParseError, PuzzleError
from nonokit.formats import registry
from nonokit.formats.base import Found
from nonokit.formats.contents import ReadOptions
from nonokit.formats.files.opening import STANDARD_INPUT, files_in, text_in
from nonokit.formats.reading import Entry, Piece, pieces_in, place
from nonokit.remedies import Note

TYPED = "<typed>"
_MOST_ALIKE = 20
# These options, of whichever command has them, may name a file to read.
_READ = ("locked", "rows", "columns", "marks", "font", "words", "cover_picture")


def add_inputs(parser: ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="*",
        metavar="INPUT",
        help="a file, a picture, a folder, a game ID or link, or - (the default) for stdin",
    )
    add_reading_options(parser)
    for name in "rows", "columns":
        parser.add_argument(
            f"--{name}",
            metavar="CLUES",
            help=f"""the {name}' clues, as "1 1/3/1" or in a file, a clue a line""",
        )


def add_reading_options(parser: _ActionsContainer) -> None:
    parser.add_argument(
        "--from",
        dest="source_format",
        choices=registry.NAMES,
        type=str.lower,
        metavar="FORMAT",
        help=f"the input's format, instead of detecting it: {', '.join(registry.NAMES)}",
    )
    parser.set_defaults(scan_timeout=None)
    add_text_options(parser)


def add_timeout(parser: _ActionsContainer, text: str, default: float | None = None) -> None:
    """Adds the limit on each puzzle, which also limits the scanning of each file if it is given.

    A default that suits one puzzle would cut a whole book short.
    """
    text += "; if given, it also limits the scanning of each file"
    parser.add_argument(
        "--timeout", action=_Timeout, type=float, default=default, metavar="S", help=text
    )


def add_scan_timeout(parser: ArgumentParser) -> None:
    """Adds `--timeout` to a command that has no other long work."""
    text = "stop scanning a file after S seconds, and keep the pages that were read"
    parser.add_argument("--timeout", action=_Timeout, type=float, metavar="S", help=text)


class _Timeout(Action):
    def __call__(
        self, parser: ArgumentParser, namespace: Namespace, values: Any, option: str | None = None
    ) -> None:
        namespace.timeout = namespace.scan_timeout = values


def add_text_options(parser: _ActionsContainer) -> None:
    text = "the columns come first, in a file that does not say which list is which"
    parser.add_argument("--columns-first", action="store_true", help=text)
    text = "the text's encoding, such as cp1251, if it is not Unicode"
    parser.add_argument("--encoding", metavar="NAME", help=text)


def read_options_in(arguments: Namespace) -> ReadOptions:
    """Returns what the options say of the inputs, as far as the command has them."""
    given = vars(arguments)
    options = ReadOptions(
        given.get("source_format"), bool(given.get("columns_first")), given.get("encoding")
    )
    options.check()
    return options


def tell(source: str, note: Note) -> None:
    say(f"{source}: {note.worded(IN_COMMAND)}")


class Remarks:
    """Says what was assumed in reading each puzzle, until that would only fill the screen."""

    def __init__(self) -> None:
        self._said = Counter[str]()

    def say(self, label: str, remark: str) -> None:
        self._said[remark] += 1
        if self._said[remark] <= _MOST_ALIKE:
            last = " This is not said again." if self._said[remark] == _MOST_ALIKE else ""
            say(f"{label}: {remark}{last}")

    def on(self, entry: Entry) -> None:
        if remark := entry.remark(IN_COMMAND):
            self.say(label(entry), remark)


def entries(arguments: Namespace, remarks: bool = True) -> Iterator[Entry]:
    """With `remarks`, what was assumed about each is said as it is read."""
    said = Remarks()
    for piece in pieces(arguments):
        for entry in piece.entries():
            if remarks:
                said.on(entry)
            yield entry


def pieces(arguments: Namespace) -> Iterator[Piece]:
    options = read_options_in(arguments)._replace(picture=partial(_scan, arguments.scan_timeout))
    if arguments.rows is not None or arguments.columns is not None:
        yield _typed(arguments.rows, arguments.columns, options.encoding)
        if not arguments.inputs:
            return
    if not arguments.inputs and is_input_typed():
        say("Type or paste a puzzle, then press Ctrl-D (Ctrl-Z and Enter on Windows).")
    for name in arguments.inputs or ["-"]:
        yield from pieces_in(name, options)


def _scan(timeout: float | None, data: bytes, by_pixel: Found | None) -> Found:
    from nonokit.scanning.scanner import read_picture

    return read_picture(data, by_pixel, timeout)


def is_input(path: str, arguments: Namespace, apart_from: str | None = None) -> bool:
    """Whether the command reads a file, by whatever name, link, folder or redirection.

    Reading it for the option `apart_from` does not count.
    """
    options = (option for option in _READ if option != apart_from)
    names = [name for option in options if (name := getattr(arguments, option, None))]
    if "inputs" in arguments:
        names += arguments.inputs
        if not arguments.inputs and arguments.rows is None:
            names.append("-")
    wanted = os.stat(path)  # noqa: PTH116
    for name in (file for given in names for file in files_in(given)):
        with suppress(OSError, ValueError):
            if os.path.samestat(wanted, os.stat(0 if name == "-" else name)):  # noqa: PTH116
                return True
    return False


def input_error(name: str | None) -> PuzzleError:
    return PuzzleError(f"{name} is one of the inputs, and would be lost; name another file")


def _typed(rows: str | None, columns: str | None, encoding: str | None) -> Entry:
    from nonokit.formats.lists import parse_lists

    if rows is None or columns is None:
        raise PuzzleError("--rows and --columns go together")
    try:
        return Entry(TYPED, 0, parse_lists(_clues(rows, encoding), _clues(columns, encoding)))
    except ParseError as error:
        return Entry(TYPED, 0, error)


def _clues(value: str, encoding: str | None) -> str:
    """Returns the text of the file that an option names, or else the value itself."""
    # A word is a file's name, and a lone letter after a number is a colour.
    is_name = re.search(r"[^\W\d]{2}|(?<!\d)[^\W\d]", value) and not re.search(r"[\s\[]", value)
    is_clues = not value.strip("0123456789./- ")
    if is_name or (not is_clues and os.path.exists(value)):  # noqa: PTH110
        return text_in(value, encoding, tell) + "\n"
    return value


def file_stem(entry: Entry) -> str | None:
    """Returns what to call a puzzle's file in a folder, if it came from a file."""
    if not is_file(entry):
        return None
    stem = os.path.splitext(os.path.basename(entry.source))[0]  # noqa: PTH119, PTH122
    return f"{stem}-{entry.number + 1}" if entry.number else stem


def is_file(entry: Entry) -> bool:
    return entry.source != STANDARD_INPUT and os.path.isfile(entry.source)  # noqa: PTH113


def label(entry: Entry) -> str:
    return place(entry.source, entry.number)
