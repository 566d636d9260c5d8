"""Checking whether the puzzles of a collection are fit to print."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from itertools import count
from typing import Any, Generic, NamedTuple, TypeVar

from nonokit.arguments import is_list
from nonokit.batch.backlog import Backlog
from nonokit.batch.duplicates import Duplicate, Fingerprint, Originals, fingerprint_of
from nonokit.batch.report import Report, Requirement, failure, report_on
from nonokit.batch.resuming import pass_over
from nonokit.engine.limits import Limits
from nonokit.engine.options import check_timeout, thread_count
from nonokit.errors import NonogramError, ParseError, PuzzleError, quoted
from nonokit.formats.contents import ReadOptions
from nonokit.formats.reading import Entry, Piece, Warn, pieces_in, place
from nonokit.formats.signatures import FormatName
from nonokit.puzzle import Puzzle
from nonokit.remedies import IN_PYTHON

Input = Puzzle | str | os.PathLike[str]
Shown = TypeVar("Shown")

TIMEOUT = 60.0


def check(
    inputs: Input | Iterable[Input],
    *,
    require: Requirement = "line",
    timeout: float | None = TIMEOUT,
    format: FormatName | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    columns_first: bool = False,
    encoding: str | None = None,
    undecided: bool = False,
    resume: Iterable[Mapping[str, Any]] = (),
    warn: Warn | None = None,
) -> Generator[Report, None, None]:
    """Yields a report on each puzzle, file or folder's worth of puzzles, in input order.

    What cannot be read, or runs out of its `timeout`, is reported and not raised. The work goes to
    `jobs` processes, by default one for each core, or to `executor`. Closing the iterator stops it.
    With `undecided`, the report on a puzzle that fails lists the cells that line logic leaves open.
    `warn` is called with what was assumed in reading a puzzle, as for `read`.

    `resume` takes the `to_fields()` of the reports from an interrupted check of the same inputs.
    Only the puzzles after those are checked, and PuzzleError says so if one of those has changed.
    """
    if require not in ("line", "unique"):
        raise PuzzleError(f"require must be 'line' or 'unique', not {quoted(require)}")
    timeout = check_timeout(timeout)
    every = [inputs] if isinstance(inputs, Puzzle | str | os.PathLike) else inputs
    if not isinstance(every, Iterable):
        raise PuzzleError(f"expected puzzles or paths, not {quoted(inputs)}")
    if not is_list(resume):
        raise PuzzleError(f"resume takes the fields of earlier reports, not {quoted(resume)}")
    backlog = Backlog(_pieces(every, ReadOptions(format, columns_first, encoding)))
    originals = Originals()
    pass_over(resume, backlog, require, originals)
    checker = Checker(require, timeout, _with_remark, undecided)
    return _reports(checker.each(backlog, thread_count(jobs), executor, originals), warn)


def _with_remark(entry: Entry, report: Report) -> tuple[Report, str]:
    return report, entry.remark(IN_PYTHON)


def _reports(
    outcomes: Generator[tuple[tuple[Report, str], Duplicate | None], None, None], warn: Warn | None
) -> Generator[Report, None, None]:
    with closing(outcomes):
        for (report, remark), original in outcomes:
            if warn and remark:
                warn(f"{place(report.source or '', report.index)}: {remark}")
            yield replace(report, duplicate=original) if original else report


def _pieces(inputs: Iterable[Input], options: ReadOptions) -> Iterator[Piece]:
    numbers = count()
    for given in inputs:
        if isinstance(given, Puzzle):
            yield Entry("", next(numbers), given)
        elif isinstance(given, str | os.PathLike):
            yield from pieces_in(os.fspath(given), options)
        else:
            raise PuzzleError(f"expected a Puzzle or a path, not {quoted(given)}")


class _Checked(NamedTuple, Generic[Shown]):
    shown: Shown
    fingerprint: Fingerprint | None
    source: str | None
    number: int


class Checker(NamedTuple, Generic[Shown]):
    """`present` runs on the worker, and turns each report into whatever the caller wants back."""

    require: Requirement
    timeout: float | None
    present: Callable[[Entry, Report], Shown]
    wants_undecided: bool = False

    def each(
        self, backlog: Backlog, jobs: int | None, executor: Executor | None, originals: Originals
    ) -> Generator[tuple[Shown, Duplicate | None], None, None]:
        """`originals` holds the puzzles that came before these, and takes in each new one."""
        work = backlog.run(self.examine, jobs, executor, processes=True, lost=self.give_up)
        with closing(work) as outcomes:
            for shown, fingerprint, source, number in outcomes:
                yield shown, fingerprint and originals.add(fingerprint, source, number)

    def examine(self, entry: Entry, limits: Limits) -> _Checked[Shown]:
        if isinstance(puzzle := entry.puzzle, ParseError):
            return self.give_up(entry, puzzle)
        source, fingerprint = entry.source or None, fingerprint_of(puzzle)
        report = report_on(
            puzzle,
            fingerprint,
            source,
            entry.number,
            self.require,
            self.timeout,
            limits,
            self.wants_undecided,
        )
        return _Checked(self.present(entry, report), fingerprint, source, entry.number)

    def give_up(self, entry: Entry, error: NonogramError) -> _Checked[Shown]:
        source, puzzle = entry.source or None, entry.puzzle
        cause = puzzle if isinstance(puzzle, ParseError) else error
        report = failure(source, entry.number, self.require, cause)
        fingerprint = fingerprint_of(puzzle) if isinstance(puzzle, Puzzle) else None
        return _Checked(self.present(entry, report), fingerprint, source, entry.number)
