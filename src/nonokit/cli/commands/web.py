"""`nonokit web`."""

import argparse
import sys
import tempfile
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from nonokit.batch.backlog import Backlog
from nonokit.batch.checking import TIMEOUT, Checker
from nonokit.batch.duplicates import Originals
from nonokit.batch.report import Report
from nonokit.cli.console import Exit, say
from nonokit.cli.inputs import Remarks, add_reading_options, add_timeout, pieces
from nonokit.cli.progress import Progress
from nonokit.cli.records import Record
from nonokit.cli.settings import options_as_flags, settings_in
from nonokit.cli.summary import Summary, reasons_for
from nonokit.cli.workers import add_workers, executor_for
from nonokit.errors import PuzzleError, quoted
from nonokit.formats.reading import Entry
from nonokit.web.builder.collection.editions import check_title
from nonokit.web.builder.collection.gate import held_to_pages
from nonokit.web.builder.serving import Server
from nonokit.web.builder.sites import build_own_site, build_site, records_for

# Browsers keep saved games by port, so it must be the same each time, and not a common one.
PORT = 8642
_NEED_PUZZLES = {
    "source_format": "--from",
    "columns_first": "--columns-first",
    "encoding": "--encoding",
    "require": "--require",
    "scan_timeout": "--timeout",
    "jobs": "--jobs",
    "scheduler": "--scheduler",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group()
    either.add_argument(
        "--build", metavar="DIR", type=Path, help="only build the site, for any static host"
    )
    either.add_argument(
        "--port",
        metavar="N",
        type=_port,
        default=PORT,
        help=f"the port to serve on (default {PORT}; 0 takes any free one)",
    )
    parser.add_argument("--title", metavar="TEXT", help="the site's name")
    own = parser.add_argument_group("your own puzzles")
    text = "the files or folders of the site's library and daily puzzles, or - for stdin"
    own.add_argument(
        "--puzzles", dest="inputs", action="extend", nargs="+", metavar="INPUT", help=text
    )
    add_reading_options(own)
    text = "what each puzzle needs to pass: line logic solves it (the default), or it is unique"
    own.add_argument("--require", choices=["line", "unique"], help=text)
    add_timeout(own, f"give up on a puzzle after S seconds ({TIMEOUT:g})", TIMEOUT)
    add_workers(own)
    parser.set_defaults(rows=None, columns=None)


def run(arguments: argparse.Namespace) -> int:
    with options_as_flags():
        check_title(arguments.title)
    build: Callable[[Path], None] = partial(build_site, title=arguments.title, warn=say)
    if arguments.inputs:
        records = records_for(arguments.build, arguments.inputs)
        reports, status = _gate(arguments)
        if status is not Exit.DONE:
            return status
        build = partial(
            build_own_site, title=arguments.title, reports=reports, records=records, say=say
        )
    else:
        _refuse_idle_options(arguments)
    if arguments.build:
        build(arguments.build)
        say(f"The site is in {arguments.build}. Any static host can serve it.")
        return Exit.DONE
    with (
        tempfile.TemporaryDirectory(prefix="nonokit-") as folder,
        Server(Path(folder), arguments.port) as server,
    ):
        build(Path(folder))
        print(server.address, flush=True)
        say("Open that address in a browser. Ctrl-C stops the server.")
        server.serve_forever()
    return Exit.DONE


def _refuse_idle_options(arguments: argparse.Namespace) -> None:
    for name, flag in _NEED_PUZZLES.items():
        if getattr(arguments, name):
            raise PuzzleError(f"{flag} goes with --puzzles")


def _gate(arguments: argparse.Namespace) -> tuple[list[Report], Exit]:
    """Lists the puzzles that fail as `check` does, and gives its exit code."""
    checker = Checker(arguments.require or "line", settings_in(arguments).timeout, _present)
    reports, summary, remarks = [], Summary(sys.stderr), Remarks()
    with executor_for(arguments) as executor, Progress("Checking") as progress:
        backlog = Backlog(progress.watching(pieces(arguments)))
        with closing(checker.each(backlog, arguments.jobs, executor, Originals())) as outcomes:
            for (report, (_, row, remark, _)), original in outcomes:
                reports.append(replace(report, duplicate=original))
                summary.count(row)
                with progress.hidden(bool(remark) or not report.passed):
                    if remark:
                        remarks.say(row.label, remark)
                    if not report.passed:
                        summary.list(row, reasons_for(row), None)
                progress.advance()
    status = max(summary.exits, default=Exit.DONE)
    say(summary.sentence() if status is Exit.DONE else f"{summary.sentence()} No site was built.")
    return reports, status


def _present(entry: Entry, report: Report) -> tuple[Report, Record]:
    report = held_to_pages(report)
    return report, Record.of(None, entry, report)


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a port, from 0 to 65535")
    return int(text)
