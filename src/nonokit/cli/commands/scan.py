"""`nonokit scan`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import count
from pathlib import Path

from nonokit.cli.console import Exit, complain, error_exit, is_input_typed, say, screen_of
from nonokit.cli.inputs import add_scan_timeout, input_error, is_input, label, tell
from nonokit.cli.output import Output, add_output, added
from nonokit.cli.remedies import message_of
from nonokit.cli.settings import settings_in
from nonokit.cli.verdicts import SOLUTIONS
from nonokit.drawing.terminal import draw
from nonokit.engine.options import check_whole
from nonokit.errors import ParseError, PuzzleError
from nonokit.formats.files.opening import files_in, picture_in, source_of
from nonokit.formats.reading import Entry
from nonokit.grid import UNKNOWN, Grid
from nonokit.scanning.overlay_files import OverlayFiles, check_overlay_name
from nonokit.scanning.pages import passed_over, scanned
from nonokit.scanning.scans import Scan, unclear_marks_text

_OVERLAY_KEY = "what was read in blue, corrections in purple and doubts in orange"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    pictures = "a screenshot, a photo, a PDF, a folder of them, or - (the default) for stdin"
    add("inputs", nargs="*", metavar="PICTURE", help=pictures)
    add("--page", type=int, metavar="N", help="read only this page or frame of each file")
    add_scan_timeout(parser)
    add("--overlay", metavar="PATH", help="draw what was read over the picture, doubts marked")
    add("--json", action="store_true", help="one JSON object a line, with the marks and doubts")
    add_output(parser)
    parser.set_defaults(rows=None)


def run(arguments: Namespace) -> int:
    _check(arguments)
    output = Output(arguments, keeps_partial=True)
    drawn = not (arguments.json or arguments.to or output.name) and screen_of(sys.stdout)
    exits = {Exit.DONE}
    with (
        output.text() if arguments.json else nullcontext() as out,
        nullcontext() if arguments.json or drawn else output.puzzles() as writer,
    ):
        for entry, found, page in _scans(arguments):
            if isinstance(found, ParseError):
                complain(message_of(found))
                fields, output.failed = {"error": message_of(found), "page": page}, True
                exits.add(error_exit(found))
            else:
                fields, output.has_results = found.to_fields(), True
                exits.add(Exit.DONE if found.sure else Exit.GAVE_UP)
                if drawn:
                    untouched = Grid([UNKNOWN * found.puzzle.width] * found.puzzle.height)
                    grid = found.puzzle.saved or untouched
                    print(draw(found.puzzle, grid, drawn), end="", flush=True)
                if writer and not added(writer, entry, found.puzzle):
                    output.failed = True
                    exits.add(Exit.BAD_INPUT)
                if not arguments.json:
                    _tell(entry, found)
            if out:
                print(
                    json.dumps({"source": entry.source, "index": entry.number, **fields}),
                    file=out,
                    flush=True,
                )
    return max(exits)


def _check(arguments: Namespace) -> None:
    settings_in(arguments)
    if arguments.page is not None:
        check_whole("--page", arguments.page, 1)
    if arguments.json and arguments.to:
        raise PuzzleError("--json and --to are two ways to write the result; choose one")
    if not arguments.inputs and is_input_typed():
        raise PuzzleError("name a picture to scan (see 'nonokit scan --help')")
    if name := arguments.overlay:
        check_overlay_name(name)
        if Path(name).exists() and is_input(name, arguments):
            raise input_error(name)


def _scans(arguments: Namespace) -> Iterator[tuple[Entry, Scan | ParseError, int | None]]:
    """Yields each puzzle or error with its page, which is None for a fault of the whole file."""
    overlays = OverlayFiles(arguments.overlay) if arguments.overlay else None
    only = arguments.page and arguments.page - 1
    for given in arguments.inputs or ["-"]:
        for name in [*files_in(given)] or [given]:
            source, numbers, empty = source_of(name), count(), []
            try:
                for page in scanned(picture_in(name), only, arguments.timeout):
                    for found in page.found:
                        yield *_entry(source, next(numbers), found), page.number
                    if not page.found:
                        empty.append(page.number)
                    elif overlays and page.picture:
                        written = overlays.save(page.picture, page.found)
                        say(f"Wrote {written}, with {_OVERLAY_KEY}.")
            except ParseError as error:
                yield *_entry(source, next(numbers), error), None
            else:
                if empty:
                    tell(source, passed_over(empty))


def _entry(source: str, number: int, found: Scan | ParseError) -> tuple[Entry, Scan | ParseError]:
    if isinstance(found, Scan):
        return Entry(source, number, found.puzzle), found
    error = found.in_source(source)
    return Entry(source, number, error), error


def _tell(entry: Entry, found: Scan) -> None:
    puzzle, where = found.puzzle, f" (page {found.page + 1})" if found.page else ""
    facts = [
        f"{puzzle.width}×{puzzle.height}",
        f"{len(puzzle.palette)} colours" if puzzle.palette else "",
        "with marks" if found.marks else "",
        SOLUTIONS[found.verdict],
    ]
    sure = "Sure of every clue." if found.sure else "Not sure, so check these against the picture:"
    say(f"{label(entry)}{where}: {', '.join(filter(None, facts))}. {sure}")
    for text in dict.fromkeys(doubt.text for doubt in found.doubts + found.corrections):
        say(f"- {text}")
    if found.doubtful_marks:
        say(f"- {unclear_marks_text(found.doubtful_marks)}.")
