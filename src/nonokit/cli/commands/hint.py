"""`nonokit hint`."""

import sys
from argparse import ArgumentParser, Namespace

from nonokit.cli.console import Exit
from nonokit.cli.inputs import tell
from nonokit.cli.reasoning import add_reasoning, answer_each, write_text
from nonokit.errors import PuzzleError
from nonokit.formats.marks import read_marks
from nonokit.logic.hinting.asking import TIMEOUT, hint
from nonokit.logic.hinting.hints import Hint
from nonokit.puzzle import Puzzle


def add_arguments(parser: ArgumentParser) -> None:
    add_reasoning(parser, TIMEOUT)
    add = parser.add_argument
    add("--marks", metavar="FILE", help="your grid, a row a line: # filled, . blank, ? unknown")
    stages = (
        "stop at 1 (which line), 2 (the technique and the reason) or 3 (the cells, the default)"
    )
    add("--stage", type=int, choices=(1, 2, 3), default=3, metavar="N", help=stages)
    obvious = "take the obvious crosses as made, such as those of finished lines"
    add("--skip-obvious", action="store_true", help=obvious)


def run(arguments: Namespace) -> int:
    from_stdin = "-" in arguments.inputs or not (arguments.inputs or arguments.rows)
    if arguments.marks == "-" and from_stdin:
        raise PuzzleError("the puzzle and the marks cannot both come from standard input")

    def answer(puzzle: Puzzle) -> Hint:
        marks = None
        if arguments.marks is not None:
            marks = read_marks(arguments.marks, puzzle, arguments.encoding, tell)
        return hint(puzzle, marks, timeout=arguments.timeout, skip_obvious=arguments.skip_obvious)

    def show(found: Hint) -> None:
        for stage in found.stages[: arguments.stage]:
            write_text(sys.stdout, stage)

    only_one = None if arguments.marks is None else "--marks"
    return answer_each(arguments, sys.stdout, answer, show, _exit, only_one).exit


def _exit(found: Hint) -> Exit:
    if found.solvable is False:
        return Exit.FAILED
    return Exit.DONE if found.complete or found.kind == "mistake" else Exit.GAVE_UP
