"""Checking whether the puzzles of a collection are fit to print."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from itertools import count
from typing import Generic, NamedTuple, TypeVar

from nonokit.batch.backlog import Backlog
from nonokit.batch.duplicates import Duplicate, Fingerprint, Originals, fingerprint_of
from nonokit.batch.report import Report, Requirement, failure, report_on
from nonokit.engine.limits import Limits
from nonokit.engine.options import check_timeout, thread_count
from nonokit.errors import NonogramError, ParseError, PuzzleError, quoted
from nonokit.formats.contents import ReadOptions
from nonokit.formats.reading import Entry, Piece, pieces_in
from nonokit.formats.signatures import FormatName
from nonokit.puzzle import Puzzle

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
) -> Generator[Report, None, None]:
    """Yields a report on each puzzle, file or folder's worth of puzzles, in input order.

    What cannot be read, or runs out of its `timeout`, is reported and not raised. The work goes to
    `jobs` processes, by default one for each core, or to `executor`. Closing the iterator stops it.
    With `undecided`, the report on a puzzle that fails lists the cells that line logic leaves open.
    """
    if require not in ("line", "unique"):
        raise PuzzleError(f"require must be 'line' or 'unique', not {quoted(require)}")
    timeout = check_timeout(timeout)
    every = [inputs] if isinstance(inputs, Puzzle | str | os.PathLike) else inputs
    if not isinstance(every, Iterable):
        raise PuzzleError(f"expected puzzles or paths, not {quoted(inputs)}")
    checker = Checker(require, timeout, _as_it_is, undecided)
    outcomes = checker.each(
        Backlog(_pieces(every, ReadOptions(format, columns_first, encoding))),
        thread_count(jobs),
        executor,
        Originals(),
    )
    return (
        replace(report, duplicate=original) if original else report for report, original in outcomes
    )


def _as_it_is(entry: Entry, report: Report, fingerprint: Fingerprint | None) -> Report:
    return report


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
    present: Callable[[Entry, Report, Fingerprint | None], Shown]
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
        source = entry.source or None
        report = report_on(
            puzzle, source, entry.number, self.require, self.timeout, limits, self.wants_undecided
        )
        return self._checked(entry, report)

    def give_up(self, entry: Entry, error: NonogramError) -> _Checked[Shown]:
        cause = entry.puzzle if isinstance(entry.puzzle, ParseError) else error
        return self._checked(entry, failure(entry.source or None, entry.number, cause))

    def _checked(self, entry: Entry, report: Report) -> _Checked[Shown]:
        fingerprint = fingerprint_of(entry.puzzle) if isinstance(entry.puzzle, Puzzle) else None
        return _Checked(
            self.present(entry, report, fingerprint), fingerprint, report.source, report.index
        )
