"""`nonokit hint`."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial

from nonokit.cli.console import Exit, say, screen_of
from nonokit.cli.inputs import input_error, is_input, tell
from nonokit.cli.reasoning import add_reasoning, answer_each, write_text
from nonokit.engine.options import check_whole
from nonokit.errors import PuzzleError
from nonokit.formats.marks import read_marks
from nonokit.logic.hinting.asking import (
    TIMEOUT,
    checked_marks,
    hints_in_a_row,
    marks_after,
    seconds_for_each,
)
from nonokit.logic.hinting.hints import Hint
from nonokit.puzzle import Puzzle


def add_arguments(parser: ArgumentParser) -> None:
    add_reasoning(parser, f"{TIMEOUT:g} for each hint")
    add = parser.add_argument
    add("--marks", metavar="FILE", help="your grid, a row a line: # filled, . blank, ? unknown")
    stages = "stop at 1 (which line), 2 (the reason) or 3 (the cells, the default)"
    add("--stage", type=int, choices=(1, 2, 3), default=3, metavar="N", help=stages)
    obvious = "take the obvious crosses as made, such as those of finished lines"
    add("--skip-obvious", action="store_true", help=obvious)
    count = "give N hints in a row, each from the marks that the last one leaves"
    add("--count", type=int, default=1, metavar="N", help=count)
    saving = "write the marks after the hints; this may be the file of --marks"
    add("--save-marks", metavar="FILE", help=saving)


def run(arguments: Namespace) -> int:
    check_whole("--count", arguments.count, 1)
    from_stdin = "-" in arguments.inputs or not (arguments.inputs or arguments.rows)
    if arguments.marks == "-" and from_stdin:
        raise PuzzleError("the puzzle and the marks cannot both come from standard input")

    only_one = None
    if arguments.marks is not None:
        only_one = "--marks"
    elif arguments.save_marks is not None:
        only_one = "--save-marks"
    hints, show = partial(_hints, arguments), partial(_show, arguments.stage)
    return answer_each(arguments, sys.stdout, hints, show, _exit, only_one).exit


def _hints(arguments: Namespace, puzzle: Puzzle) -> Iterator[Hint]:
    marks = None
    if arguments.marks is not None:
        marks = read_marks(arguments.marks, puzzle, arguments.encoding, tell)
    seconds = seconds_for_each(arguments.timeout)
    start = checked_marks(puzzle, marks)
    series = hints_in_a_row(puzzle, start, arguments.count, seconds, arguments.skip_obvious)
    return series if arguments.save_marks is None else _saving(arguments, puzzle, series)


def _saving(arguments: Namespace, puzzle: Puzzle, series: Iterator[Hint]) -> Iterator[Hint]:
    """Passes the hints on, and then saves the marks that they leave."""
    from nonokit.formats.saving_marks import back_up_other_marks, marks_file

    name, encoding = arguments.save_marks, arguments.encoding
    if os.path.isfile(name) and is_input(name, arguments, apart_from="marks"):  # noqa: PTH113
        raise input_error(name)
    with marks_file(name, puzzle, encoding) as save:
        for found in series:
            yield found
        marks = marks_after(found)
        save(marks)
        # A player who forgets --marks must not lose the game that the file holds.
        if arguments.marks is None and (copy := back_up_other_marks(name, puzzle, marks, encoding)):
            say(f"{name} had other marks, which are kept in {copy}. --marks goes on from a file.")


def _show(stage: int, found: Hint, earlier: int) -> None:
    if screen := screen_of(sys.stdout):
        from nonokit.cli.hint_display import show_hint

        show_hint(found, screen, stage, earlier)
    else:
        for text in found.stages[:stage]:
            write_text(sys.stdout, text)


def _exit(found: Hint) -> Exit:
    if found.solvable is False:
        return Exit.FAILED
    return Exit.DONE if found.complete or found.kind == "mistake" else Exit.GAVE_UP
