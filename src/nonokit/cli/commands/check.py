"""`nonokit check`."""

import os
import sys
import threading
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

from nonokit.batch.backlog import Backlog
from nonokit.batch.checking import TIMEOUT, Checker
from nonokit.batch.duplicates import Originals
from nonokit.cli.console import Exit, complain, is_terminal, say, screen_of
from nonokit.cli.inputs import Remarks, add_inputs, add_timeout, pieces, read_options_in
from nonokit.cli.journal import Journal
from nonokit.cli.output import Output
from nonokit.cli.progress import Progress
from nonokit.cli.records import HEADER, Figure, Form, Record, Row
from nonokit.cli.settings import settings_in
from nonokit.cli.summary import Summary, reasons_for
from nonokit.cli.workers import add_workers, executor_for
from nonokit.engine.reasons import plural
from nonokit.errors import PuzzleError
from nonokit.formats.files.opening import files_in
from nonokit.formats.reading import entries_in, is_game_id

# Beyond the first few, a small file is taken for one puzzle, as reading all twice would be slow.
_FILES_COUNTED, _SMALL_FILE = 100, 32_000


def add_arguments(parser: ArgumentParser) -> None:
    add_inputs(parser)
    gate = parser.add_argument_group("the gate")
    text = "what a puzzle needs to pass: line logic solves it (the default), or it is unique"
    gate.add_argument("--require", choices=["line", "unique"], default="line", help=text)
    add_timeout(gate, f"give up on a puzzle after S seconds ({TIMEOUT:g})", TIMEOUT)
    add_workers(parser.add_argument_group("how to work"))
    output = parser.add_argument_group("output")
    text = "write each result to a file as it comes: CSV for a .csv, and otherwise JSON"
    output.add_argument("-o", "--output", metavar="PATH", help=text)
    text = "keep the results that are in the -o file, and check only the rest"
    output.add_argument("--resume", action="store_true", help=text)
    add = output.add_mutually_exclusive_group().add_argument
    add("--json", action="store_true", help="one JSON object a line")
    add("--csv", action="store_true", help="CSV that is safe to open in a spreadsheet")


def run(arguments: Namespace) -> int:
    settings, form, originals = settings_in(arguments), _form(arguments), Originals()
    output = Output(arguments)
    if arguments.resume and not output.name:
        raise PuzzleError("--resume needs -o, to name the file of the earlier results")
    with ExitStack() as stack:
        executor = stack.enter_context(executor_for(arguments))
        journal = None
        if output.name and form:
            if output.replaces and not arguments.resume:
                _refuse_missing(arguments.inputs, output.name)
            journal = stack.enter_context(Journal(output, form))
        skipped = journal.is_at if journal else lambda _: False
        progress = stack.enter_context(Progress("Checking"))
        printer = _Printer(progress, form, journal)
        _count_ahead(arguments, skipped, progress)
        found = progress.watching(pieces(arguments))
        backlog = Backlog(piece for piece in found if not skipped(piece.source))
        screen = None if form and not journal else screen_of(sys.stdout)
        present = partial(Record.of, screen)
        checker = Checker(arguments.require, settings.timeout, present, screen is not None)
        try:
            if journal and arguments.resume:
                printer.recall(journal.replay(backlog, arguments.require, originals))
            printer.begin()
            columns = journal.columns if journal else None
            work = checker.each(backlog, arguments.jobs, executor, originals)
            for record, original in stack.enter_context(closing(work)):
                record = record.as_duplicate(original) if original else record
                line = form and record.line(form, columns)
                printer.show(record.row, line, record.remark, record.figure)
        except KeyboardInterrupt:
            stack.close()
            advice = " To go on, run the same command with --resume." if journal else ""
            say(f"Stopped after {plural(printer.summary.exits.total(), 'puzzle')}.{advice}")
            raise
    return printer.end()


def _refuse_missing(inputs: list[str], report: str) -> None:
    """Results are written as they come, so a mistyped name must be caught before the first."""
    for name in inputs:
        if name != "-" and not (os.path.exists(name) or is_game_id(name)):  # noqa: PTH110
            raise PuzzleError(f"{name}: there is no such file, so {report} is left as it was")


def _form(arguments: Namespace) -> Form | None:
    name = arguments.output or ""
    if arguments.csv or (name.lower().endswith(".csv") and not arguments.json):
        return "csv"
    return "json" if arguments.json or name else None


class _Printer:
    """Standard output has the lines for programs, or else the table and summary for people."""

    def __init__(self, progress: Progress, form: Form | None, journal: Journal | None) -> None:
        self._progress, self._form, self._journal = progress, form, journal
        self._piped = bool(form and not journal)
        self.summary, self._remarks = Summary(sys.stdout), Remarks()

    def recall(self, rows: Iterator[Row]) -> None:
        for row in rows:
            self.show(row, None)
        exits = self.summary.exits
        if exits:
            gave_up = exits[Exit.GAVE_UP]
            unsettled = f", and {gave_up:,} of them gave up" if gave_up else ""
            with self._progress.hidden():
                say(f"Kept {plural(exits.total(), 'earlier result')}{unsettled}.")

    def begin(self) -> None:
        if self._form == "csv" and not self._journal:
            print(HEADER, end="", flush=True)

    def show(
        self, row: Row, line: str | None, remark: str = "", figure: Figure | None = None
    ) -> None:
        if self._journal and line:
            self._journal.add(line, is_result=not row.error or bool(row.stopped_by))
        if remark:
            with self._progress.hidden():
                self._remarks.say(row.label, remark)
        self.summary.count(row)
        if self._piped:
            with self._progress.hidden(is_terminal(sys.stdout) or bool(row.error or row.duplicate)):
                print(line, end="", flush=True)
                if row.error:
                    complain(f"{row.label}: {row.error}" if row.stopped_by else row.error)
                if row.duplicate:
                    say(f"warning: {row.label} is a duplicate of {row.duplicate}")
        elif reasons := reasons_for(row):
            with self._progress.hidden():
                self.summary.list(row, reasons, figure)
        self._progress.advance()

    def end(self) -> Exit:
        if not self.summary.exits:
            raise PuzzleError("there is no puzzle to check")
        if self._journal and self._journal.is_withheld:
            say(f"{self._journal.name} is left as it was.")
        if self._piped:
            say(self.summary.sentence())
        else:
            self.summary.show_grades()
        return max(self.summary.exits)


def _count_ahead(arguments: Namespace, skipped: Callable[[str], bool], progress: Progress) -> None:
    """Finds the bar's total while the work goes on. A pipe can be read only once, so has none."""

    def count() -> None:
        total = 0
        with suppress(OSError):
            for seen, path in enumerate(Path(file) for name in names for file in files_in(name)):
                if skipped(str(path)):
                    continue
                if path.is_file() and (seen < _FILES_COUNTED or path.stat().st_size > _SMALL_FILE):
                    total += sum(1 for _ in entries_in(str(path), read_options_in(arguments)))
                else:
                    total += 1
            progress.total = total

    names = arguments.inputs
    if is_terminal(sys.stderr) and names and "-" not in names:
        threading.Thread(target=count, daemon=True).start()
