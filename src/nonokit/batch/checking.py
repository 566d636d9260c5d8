"""Checking whether the puzzles of a collection are fit to print."""

import os
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain, count, islice

from nonokit.batch.duplicates import Fingerprint, Originals, fingerprint
from nonokit.batch.report import Report as Report
from nonokit.batch.report import Requirement, failure, report_on
from nonokit.batch.running import run_each
from nonokit.engine.crew import Crew, thread_count
from nonokit.engine.options import Settings, SolveOptions, settings_from
from nonokit.errors import EngineError, ParseError, PuzzleError, quoted
from nonokit.formats.reading import entries_in
from nonokit.puzzle import Puzzle

Input = Puzzle | str | os.PathLike[str]
Placed = tuple[str | None, int, Puzzle | ParseError]
"""A source, a number in it, and what was found there."""

TIMEOUT = 60.0


def check(
    inputs: Input | Iterable[Input],
    *,
    require: Requirement = "line",
    timeout: float | None = TIMEOUT,
    format: str | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Generator[Report, None, None]:
    """Yields a report on each puzzle, file or folder's worth of puzzles, in input order.

    What cannot be read, or runs out of its `timeout`, is reported and not raised. The work goes to
    `jobs` processes, by default one for each core, or to `executor`. Closing the iterator stops it.
    """
    if require not in ("line", "unique"):
        raise PuzzleError(f"require must be 'line' or 'unique', not {quoted(require)}")
    settings = settings_from(SolveOptions(timeout=timeout))
    every = [inputs] if isinstance(inputs, Puzzle | str | os.PathLike) else inputs
    if not isinstance(every, Iterable):
        raise PuzzleError(f"expected puzzles or paths, not {quoted(inputs)}")
    placed = _placed(every, format)
    outcomes = reports_on(placed, require, settings, thread_count(jobs), executor, Originals())
    return (report for report, _ in outcomes)


def _placed(inputs: Iterable[Input], format: str | None) -> Iterator[Placed]:
    numbers = count()
    for given in inputs:
        if isinstance(given, Puzzle):
            yield None, next(numbers), given
        elif isinstance(given, str | os.PathLike):
            name, entry = os.fspath(given), None
            for entry in entries_in(name, format):
                yield entry.source, entry.number, entry.puzzle
            if entry is None:
                yield name, 0, ParseError("there is no puzzle in it", None, name)
        else:
            raise PuzzleError(f"expected a Puzzle or a path, not {quoted(given)}")


def reports_on(
    placed: Iterator[Placed],
    require: Requirement,
    settings: Settings,
    jobs: int | None,
    executor: Executor | None,
    originals: Originals,
) -> Generator[tuple[Report, Fingerprint | None], None, None]:
    """`originals` holds the puzzles that came before these, and takes in each new one."""
    ahead = list(islice(placed, 2))  # one puzzle is not worth a process
    every = chain(ahead, placed) if len(ahead) > 1 else ahead
    work = partial(_examine, require, settings)
    with closing(run_each(work, every, jobs, executor, processes=True, lost=_lost)) as outcomes:
        for report, mark in outcomes:
            duplicate = mark and originals.add(mark, report.source, report.index)
            yield replace(report, duplicate=duplicate) if duplicate else report, mark


def _examine(
    require: Requirement, settings: Settings, placed: Placed, crew: Crew
) -> tuple[Report, Fingerprint | None]:
    source, index, puzzle = placed
    if isinstance(puzzle, ParseError):
        return failure(source, index, puzzle), None
    return report_on(puzzle, source, index, require, settings, crew), fingerprint(puzzle)


def _lost(placed: Placed, error: EngineError) -> tuple[Report, Fingerprint | None]:
    source, index, puzzle = placed
    if isinstance(puzzle, ParseError):
        return failure(source, index, puzzle), None
    return failure(source, index, error), fingerprint(puzzle)
