"""Builds the site round nonokit's puzzles, or round a user's own."""

import os
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

from nonokit.arguments import one_or_many
from nonokit.batch.checking import TIMEOUT, Input, check
from nonokit.batch.report import Report, Requirement
from nonokit.engine.reasons import plural
from nonokit.errors import PuzzleError, quoted
from nonokit.formats.reading import Warn
from nonokit.formats.signatures import FormatName
from nonokit.web.builder import building
from nonokit.web.builder.cache import Say, SiteError
from nonokit.web.builder.collection.editions import check_title, own_edition, stock_edition
from nonokit.web.builder.collection.gate import fault_in, held_to_pages, members_of
from nonokit.web.builder.collection.records import Records


def build_site(
    folder: str | os.PathLike[str],
    puzzles: Input | Iterable[Input] | None = None,
    *,
    title: str | None = None,
    require: Requirement = "line",
    timeout: float | None = TIMEOUT,
    format: FormatName | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    columns_first: bool = False,
    encoding: str | None = None,
    warn: Warn | None = None,
) -> None:
    """Writes the site into a folder, for any static host. It replaces only an earlier site.

    `puzzles` are its library and its daily puzzles, in place of nonokit's. They and the options
    after `title` are those of `check`. If any puzzle fails, PuzzleError has a line for each, and
    nothing is fetched or written. `warn` is called with each line that the command would say.
    """
    if not isinstance(folder, str | os.PathLike):
        raise PuzzleError(f"expected the path of a folder, not {quoted(folder)}")
    check_title(title)

    def say(message: str) -> None:
        if warn:
            warn(message)

    if puzzles is None:
        building.build_site(Path(folder), say, stock_edition(title))
        return
    inputs: list[Any] = list(one_or_many(puzzles))
    names = [os.fspath(given) for given in inputs if isinstance(given, str | os.PathLike)]
    records = records_for(Path(folder), names)
    checked = check(
        inputs,
        require=require,
        timeout=timeout,
        format=format,
        jobs=jobs,
        executor=executor,
        columns_first=columns_first,
        encoding=encoding,
        warn=warn,
    )
    reports = list(map(held_to_pages, checked))
    if faults := [fault_in(report) for report in reports if not report.passed]:
        heading = f"no site was built, as {plural(len(faults), 'puzzle')} did not pass:"
        raise PuzzleError("\n".join([heading, *faults]))
    build_own_site(Path(folder), title, reports, records, say)


def records_for(folder: Path | None, inputs: Sequence[str]) -> Records:
    """Reads the records of the site in a folder. This comes before the gate, which may be slow."""
    for name in filter(os.path.isdir, inputs):
        if folder and folder.resolve().is_relative_to(Path(name).resolve()):
            raise SiteError(f"{folder} is within {name}, where the site would be read as puzzles")
    return Records(folder, inputs)


def build_own_site(
    folder: Path, title: str | None, reports: Sequence[Report], records: Records, say: Say
) -> None:
    """Takes the reports on a collection of which every puzzle has passed."""
    if not reports:
        raise PuzzleError("there is no puzzle to build the site from")
    edition = own_edition(title, members_of(reports, say), records, say)
    building.build_site(folder, say, edition)
    try:
        records.keep_copy(edition.calendar)
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        say(
            f"warning: {records.copy} cannot be written ({cause}), so only a build into"
            f" {folder} as it is now will keep the daily puzzles"
        )
