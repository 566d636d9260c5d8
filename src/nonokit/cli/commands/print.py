"""`nonokit print`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import Any

from nonokit.batch.assessing import Assessment, assess
from nonokit.cli.book_output import BookOutput
from nonokit.cli.console import Exit, complain, error_exit, say, screen_of
from nonokit.cli.inputs import Remarks, add_inputs, add_timeout, entries, label, tell
from nonokit.cli.output import Output
from nonokit.cli.print_options import checked_format, checked_options
from nonokit.cli.progress import Progress
from nonokit.cli.remedies import message_of
from nonokit.cli.undecided import MOST_DRAWN, undecided_drawn
from nonokit.cli.verdicts import verdict_exit, verdict_text
from nonokit.drawing.rendering import FORMATS, PictureFormat
from nonokit.engine.result import Result
from nonokit.errors import ParseError, PuzzleError
from nonokit.formats.marks import read_marks
from nonokit.formats.reading import place
from nonokit.grid import Cell, Grid
from nonokit.printing.booklets import booklet
from nonokit.printing.kdp import STOCKS
from nonokit.printing.ordering import SORTS, TIMEOUT, order_of
from nonokit.printing.papers import PAPERS
from nonokit.printing.sheets import sheet
from nonokit.printing.words import Words, english_file


def add_arguments(parser: ArgumentParser) -> None:
    add_inputs(parser)
    add = parser.add_argument_group("output").add_argument
    add("-o", "--output", metavar="PATH", help="a .pdf booklet, or one .svg or .png sheet")
    text = "pdf, svg or png (by the output's extension, or else svg)"
    add("--to", choices=FORMATS, type=str.lower, metavar="FORMAT", help=text)
    add("--json", action="store_true", help="with -o, list what was printed, one object a line")
    shown = parser.add_argument_group("what to show")
    add = shown.add_mutually_exclusive_group().add_argument
    add("--solution", action="store_true", help="fill in each puzzle's solution")
    add("--marks", metavar="FILE", help="fill in a player's marks")
    add = shown.add_argument
    add("--title", metavar="TEXT", help="a heading for the booklet or the sheet")
    add("--titles", action="store_true", help="put each title above its puzzle, spoiling it")
    add("--no-answers", action="store_true", help="leave out a booklet's answers")
    text = "leave out the times, which are those of typical players on griddlers.net"
    add("--no-times", action="store_true", help=text)
    _add_booklet_arguments(parser)
    how = parser.add_argument_group("how")
    add = how.add_argument
    add("--paper", choices=list(PAPERS), type=str.lower, default="a4", help="for a booklet (a4)")
    add("--cell", type=float, metavar="N", help="pixels to a cell on a sheet (SVG 20, PNG 30)")
    add("--words", metavar="FILE", help="a TOML file of every printed word, as in another language")
    add("--save-words", metavar="FILE", help="only write the English words, to be translated")
    add("--font", metavar="FILE", help="a TrueType font, for letters that no installed one has")
    add_timeout(how, f"seconds each to solve, grade and hint a puzzle ({TIMEOUT:g})", TIMEOUT)


def _add_booklet_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("a booklet or a book").add_argument
    add("--per-page", type=int, metavar="N", help="puzzles to a page (as many as are comfortable)")
    add("--large-print", action="store_true", help="set clues and all other type at 16 pt or more")
    text = "put the easiest first; by minutes, the printed times rise"
    add("--sort", choices=SORTS, type=str.lower, help=text)
    add("--sections", action="store_true", help="make sections by what is sorted by (minutes)")
    add("--hints", action="store_true", help="add hints: each start, and each hardest moment")
    add("--author", metavar="TEXT", help="a name for the PDF, and for a book's front pages")
    add = parser.add_argument_group("a book for a printer").add_argument
    add("--trim", metavar="WxH", help="make a book with pages of this size: 6x9in, 148x210mm")
    add("--gutter", metavar="LENGTH", help="the inner margin: 0.5in, 13mm (by its thickness)")
    text = f"the ink and paper at KDP: {', '.join(STOCKS)} (white)"
    add("--stock", choices=list(STOCKS), type=str.lower, metavar="NAME", help=text)
    add("--year", type=int, metavar="YYYY", help="the year on the copyright page (this year)")
    add("--isbn", metavar="NUMBER", help="an ISBN for the copyright page")
    add("--cover", metavar="PATH", help="also write the book's cover, to this .pdf")
    add("--cover-picture", metavar="FILE", help="for the cover's front (a half-solved puzzle)")


def run(arguments: Namespace) -> int:
    if arguments.save_words is not None:
        return _save_words(arguments)
    output = Output(arguments) if arguments.cover is None else BookOutput(arguments)
    format = checked_format(arguments, output.name)
    options = checked_options(arguments, format, output)
    with output.binary() as file:
        solved, listing, status = _solved(arguments)
        output.has_results = bool(solved)
        output.failed = any("error" in fields for fields in listing)
        if solved:
            printed = [fields for fields in listing if "error" not in fields]
            sources = [place(fields["source"], fields["index"]) for fields in printed]
            file.write(_printed(arguments, format, options, solved, sources))
            for fields, number in zip(printed, _numbers(arguments, solved), strict=True):
                fields["number"] = number
    for fields in listing if arguments.json else ():
        print(json.dumps(fields))
    return status


def _save_words(arguments: Namespace) -> Exit:
    if arguments.inputs or arguments.rows or arguments.output or arguments.words or arguments.cover:
        raise PuzzleError("--save-words prints no puzzles, so give it by itself")
    if arguments.save_words == "-":
        sys.stdout.buffer.write(english_file().encode())
        return Exit.DONE
    Words.save_english(arguments.save_words)
    say(f"Translate {arguments.save_words}, and then print with --words {arguments.save_words}")
    return Exit.DONE


def _printed(
    arguments: Namespace,
    format: PictureFormat,
    options: dict[str, Any],
    solved: list[Assessment],
    sources: list[str],
) -> bytes:
    results, minutes = [each.result for each in solved], [each.minutes for each in solved]
    options = options | {
        "grades": [each.grade for each in solved],
        "marked": [each.ambiguous for each in solved],
        "grids": _grids(arguments, results),
    }
    if format == "pdf":
        efforts = [each.effort for each in solved]
        return booklet(results, minutes=minutes, efforts=efforts, sources=sources, **options)
    made = sheet(results, format, minutes=None if arguments.no_times else minutes, **options)
    return made.encode() if isinstance(made, str) else made


def _numbers(arguments: Namespace, solved: list[Assessment]) -> Sequence[int]:
    """Returns the number under which each puzzle is printed."""
    return order_of(
        [each.result for each in solved],
        [each.grade for each in solved],
        [each.effort for each in solved],
        [each.minutes for each in solved],
        arguments.sort,
        arguments.sections,
        timeout=None,
    ).numbers


def _solved(arguments: Namespace) -> tuple[list[Assessment], list[dict[str, Any]], Exit]:
    solved, listing, status, failing = [], [], Exit.DONE, 0
    remarks, screen = Remarks(), screen_of(sys.stderr)
    with Progress("Solving") as progress:
        for entry in progress.watching(entries(arguments, remarks=False)):
            fields: dict[str, Any] = {"source": entry.source, "index": entry.number}
            listing.append(fields)
            if isinstance(entry.puzzle, ParseError):
                fields["error"] = message_of(entry.puzzle)
                status = max(status, error_exit(entry.puzzle))
                with progress.reporting():
                    complain(message_of(entry.puzzle))
                continue
            is_drawn = screen is not None and failing < MOST_DRAWN
            solved.append(assess(entry.puzzle, arguments.timeout, wants_undecided=is_drawn))
            result, level, effort, minutes, ambiguous, undecided = solved[-1]
            fields |= {"title": entry.puzzle.title, "verdict": result.verdict, "grade": level}
            fields |= {"effort": effort, "minutes": minutes}
            status = max(status, verdict_exit(result))
            with progress.reporting():
                remarks.on(entry)
                if not result.line_solvable:
                    say(f"{label(entry)}: {_fault(result, ambiguous)}")
                    failing += 1
                    if screen:
                        sys.stderr.write(undecided_drawn(result, undecided, ambiguous, screen))
    return solved, listing, status


def _fault(result: Result, ambiguous: tuple[Cell, ...]) -> str:
    if not ambiguous:
        return verdict_text(result)
    if len(ambiguous) == 1:
        return "Multiple solutions. The cell that was seen to vary is outlined."
    return f"Multiple solutions. The {len(ambiguous):,} cells that were seen to vary are outlined."


def _grids(arguments: Namespace, results: list[Result]) -> list[Grid | None] | None:
    if arguments.marks is not None:
        if len(results) > 1:
            raise PuzzleError(f"--marks is for one puzzle, but there are {len(results):,}")
        return [read_marks(arguments.marks, results[0].puzzle, arguments.encoding, tell)]
    if arguments.solution:
        return [result.solution if result.solutions else result.partial for result in results]
    return None
