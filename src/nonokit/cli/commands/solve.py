"""`nonokit solve`."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing, nullcontext
from functools import partial
from typing import TYPE_CHECKING, TextIO

from nonokit.batch.backlog import Backlog
from nonokit.cli.console import Exit, complain, error_exit, say, screen_of
from nonokit.cli.inputs import Remarks, add_inputs, add_timeout, is_file, label, pieces
from nonokit.cli.output import Output, added
from nonokit.cli.progress import Progress
from nonokit.cli.remedies import message_of
from nonokit.cli.settings import settings_in
from nonokit.cli.shells import as_argument
from nonokit.cli.verdicts import any_digits, blots_text, verdict_exit, verdict_text
from nonokit.cli.workers import add_workers, executor_for
from nonokit.drawing.plain import plain_grid, printable
from nonokit.engine.limits import Limits
from nonokit.engine.options import Settings
from nonokit.engine.result import Result, Verdict
from nonokit.engine.solving import solve_with
from nonokit.errors import NonogramError, OutOfMemoryError, ParseError, PuzzleError
from nonokit.formats import registry
from nonokit.formats.base import FORBID_GOAL
from nonokit.formats.reading import Entry
from nonokit.grid import FILLED
from nonokit.puzzle import Puzzle, clues_drawn, with_clues
from nonokit.variants import Variant

if TYPE_CHECKING:
    from nonokit.formats.writers import Writer

Outcome = Result | NonogramError

_NO_DRAWING = "A triddler cannot be drawn in a terminal. For a picture, use: nonokit print"


def add_arguments(parser: ArgumentParser) -> None:
    add_inputs(parser)
    add = parser.add_argument_group("what to find").add_argument
    add("--first", action="store_true", help="stop at one solution")
    add("--count", action="store_true", help="count the solutions")
    add("--limit", type=int, metavar="N", help="stop counting at N")
    add("--logic", action="store_true", help="use line logic only, and show where it stalls")
    limits = parser.add_argument_group("limits on each puzzle")
    add = limits.add_argument
    add("--max-sweeps", type=int, metavar="N", help="give up if line logic needs more sweeps")
    add_timeout(limits, "give up after S seconds")
    add("--budget", type=int, metavar="N", help="give up after N units of work, repeatably")
    add("--memory", type=int, metavar="MB", help="the engine's memory on each thread (1024)")
    work = parser.add_argument_group("how to work")
    add_workers(work)
    add = work.add_argument
    add("--seed", type=int, metavar="N", help="vary the search")
    add("--engine", choices=["native", "python"], help="python is the slow reference engine")
    output = parser.add_argument_group("output")
    output.add_argument("-o", "--output", metavar="PATH", help="a file, or with --to a folder/")
    add = output.add_mutually_exclusive_group().add_argument
    add("--json", action="store_true", help="one JSON object a line")
    add(
        "--to",
        choices=registry.WRITTEN,
        type=str.lower,
        metavar="FORMAT",
        help="write answers (taai), the picture (grid, pbm, png),"
        " the puzzle with its solution as the goal (json, non, xml, gno), or a formula (cnf)",
    )
    output.add_argument(
        "--forbid-solution",
        action="store_true",
        help="in cnf, forbid the solution found, for a SAT solver to confirm that it is unique",
    )


def run(arguments: Namespace) -> int:
    settings = settings_in(arguments)
    if arguments.output and not (arguments.to or arguments.json):
        by_name = registry.by_suffix(arguments.output)
        arguments.to = None if by_name == "text" else by_name
    if arguments.forbid_solution and arguments.to != "cnf":
        raise PuzzleError("--forbid-solution adds a clause to a formula, so it needs --to cnf")
    converts = arguments.to not in (None, "taai")
    solve_one = partial(_solve_one, settings, arguments.to)
    status, output = Exit.DONE, Output(arguments, keeps_partial=True)
    with (
        executor_for(arguments) as executor,
        output.puzzles() if converts else nullcontext() as writer,
        nullcontext(sys.stdout) if converts else output.text() as out,
        Progress("Solving") as progress,
    ):
        backlog = Backlog(progress.watching(pieces(arguments)))
        printer = _Printer(arguments, out, writer, backlog.has_several())
        in_python = settings.engine == "python"
        work = backlog.run(solve_one, arguments.jobs, executor, processes=in_python)
        with closing(work) as outcomes:
            for entry, outcome in outcomes:
                with progress.reporting():
                    printer.show(entry, outcome)
                status = max(status, _exit(outcome))
                output.failed |= printer.refused or not isinstance(outcome, Result)
        output.has_results = printer.has_results
    return max(status, Exit.BAD_INPUT) if printer.refused else status


def _solve_one(
    settings: Settings, to: str | None, entry: Entry, limits: Limits
) -> tuple[Entry, Outcome]:
    if isinstance(entry.puzzle, ParseError):
        return entry, entry.puzzle
    if to == "taai" and (unheld := _beyond_tournaments(entry.puzzle)):
        return entry, PuzzleError(f"{label(entry)}: a tournament answer cannot hold {unheld}")
    try:
        return entry, solve_with(settings, entry.puzzle, limits)
    except OutOfMemoryError as error:
        return entry, OutOfMemoryError(f"{label(entry)}: {error}")


def _beyond_tournaments(puzzle: Puzzle) -> str | None:
    if puzzle.variant and puzzle.variant is not Variant.BLOTS:
        return puzzle.variant.phrase
    return None if puzzle.symbols[1:] == FILLED else "colour"


def _may_have_a_typo(result: Result) -> bool:
    """Whether `diagnose` can look for one."""
    return result.verdict is Verdict.NONE and not result.puzzle.variant


def _exit(outcome: Outcome) -> Exit:
    if isinstance(outcome, Result):
        return verdict_exit(outcome)
    return error_exit(outcome)


def _advice(entry: Entry) -> str:
    if not is_file(entry):
        return "To look for a mistyped clue, give the same clues to: nonokit diagnose"
    return f"To look for a mistyped clue, run: nonokit diagnose {as_argument(entry.source)}"


class _Printer:
    def __init__(
        self, arguments: Namespace, out: TextIO, writer: "Writer | None", several: bool
    ) -> None:
        self._writer, self._forbids, self.refused = writer, arguments.forbid_solution, False
        self._out, self._several, self._screen = out, several, screen_of(out)
        self._shown, self._advised, self._remarks = 0, False, Remarks()
        self._shows_verdicts, self.has_results = arguments.json, False
        if arguments.json:
            self._write = self._json
        elif writer:
            self._write = self._converted
        elif arguments.to:
            self._write = self._answer
        else:
            self._write = self._drawn if self._screen else self._plain

    def show(self, entry: Entry, outcome: Outcome) -> None:
        self._remarks.on(entry)
        if isinstance(outcome, Result) and not self.has_results:
            self.has_results = bool(self._shows_verdicts or outcome.solutions or outcome.partial)
        note = self._write(entry, outcome)
        self._out.flush()
        self._shown += 1
        if not isinstance(outcome, Result):
            complain(message_of(outcome))
        elif note:
            text = verdict_text(outcome)
            say(f"{label(entry)}: {text}" if self._several else text)
            for sentence in blots_text(outcome):
                say(sentence)
            if _may_have_a_typo(outcome) and not self._advised:
                say(_advice(entry))
                self._advised = True

    # Each of these returns whether the verdict is still to be said, on standard error.

    def _json(self, entry: Entry, outcome: Outcome) -> bool:
        import json

        fields = (
            outcome.to_fields() if isinstance(outcome, Result) else {"error": message_of(outcome)}
        )
        with any_digits():
            text = json.dumps({"source": entry.source, "index": entry.number, **fields})
        self._out.write(text + "\n")
        return False

    def _answer(self, entry: Entry, outcome: Outcome) -> bool:
        from nonokit.formats.kinds.taai import answer

        found = outcome.solutions if isinstance(outcome, Result) else ()
        self._out.write(answer(self._shown + 1, found[0] if found else None))
        return not found

    def _converted(self, entry: Entry, outcome: Outcome) -> bool:
        if self._writer and isinstance(outcome, Result):
            goal = outcome.solutions[0] if outcome.solutions else None
            holds_clues = "clues" in registry.named(self._writer.format).holds
            if self._forbids and not goal:
                complain(f"{label(entry)}: no solution was found, so there is none to forbid")
            elif goal or holds_clues:
                puzzle = outcome.puzzle.replace(goal=goal or outcome.puzzle.goal)
                if goal and not holds_clues:
                    # Only the picture is asked for, so blots and withheld clues are no obstacle.
                    puzzle = with_clues(puzzle, clues_drawn(puzzle, goal))
                annotations = {FORBID_GOAL: True} if self._forbids else None
                self.refused |= not added(self._writer, entry, puzzle, annotations)
        return True

    def _plain(self, entry: Entry, outcome: Outcome) -> bool:
        if self._shown:
            self._out.write("====\n")
        if isinstance(outcome, Result) and (outcome.solutions or outcome.partial):
            grid = outcome.partial or outcome.solution
            # In a triddler's grid a space is no cell, so it cannot stand for a blank too.
            is_triddler = outcome.puzzle.variant is Variant.TRIDDLER
            self._out.write(f"{grid}\n" if is_triddler else plain_grid(grid))
        return True

    def _drawn(self, entry: Entry, outcome: Outcome) -> bool:
        from nonokit.drawing.terminal import columns_needed, draw, marks_key

        screen, write = self._screen, self._out.write
        if screen is None or not isinstance(outcome, Result):
            return False
        puzzle = outcome.puzzle
        names = [label(entry) if self._several else None, puzzle.title]
        if heading := ": ".join(filter(None, names)):
            write(("\n" if self._shown else "") + screen.bold(printable(heading)) + "\n")
        grids = [outcome.partial] if outcome.partial else outcome.solutions
        if grids and puzzle.variant is Variant.TRIDDLER:
            write(screen.wrapped(printable(verdict_text(outcome))) + screen.wrapped(_NO_DRAWING))
            return False
        for number, grid in enumerate(grids, 1):
            if len(grids) > 1:
                write(f"Solution {number}\n")
            write(draw(puzzle, grid, screen, outcome.differing))
        if grids and (needed := columns_needed(puzzle, screen)) > screen.columns:
            write(screen.wrapped(f"The clues need a terminal {needed:,} characters wide."))
        write(screen.wrapped(printable(verdict_text(outcome))))
        for sentence in blots_text(outcome):
            write(screen.wrapped(printable(sentence)))
        if _may_have_a_typo(outcome):
            words, _, command = printable(_advice(entry)).partition(": ")
            # The command is not wrapped, so that it can be copied.
            write(f"{screen.wrapped(words + ':')}  {command}\n")
        if outcome.differing:
            write(f"The cells that differ are drawn as {marks_key(screen)}.\n")
        return False
