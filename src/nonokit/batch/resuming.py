"""Telling whether the results of an earlier check still hold, so that a check can go on."""

from collections.abc import Iterable, Mapping
from os.path import normcase
from typing import Any, NamedTuple, Self

from nonokit.batch.backlog import Backlog
from nonokit.batch.duplicates import Originals, fingerprint_of
from nonokit.batch.report import digest_of
from nonokit.drawing.plain import printable
from nonokit.errors import LimitError, ParseError, PuzzleError, quoted
from nonokit.formats.reading import Entry, place


class Earlier(NamedTuple):
    """What is compared of an earlier result. A field that it lacks is empty."""

    source: str
    number: int
    require: str
    digest: str
    error: str
    stopped_by: str

    @classmethod
    def from_fields(cls, fields: Mapping[str, Any]) -> Self:
        """Reads the fields of a report, which may have been through JSON, CSV or a data frame."""

        def text(name: str) -> str:
            return printable(value) if isinstance(value := fields.get(name), str) else ""

        if isinstance(fields, Mapping):
            number = str(fields.get("index"))
            if number.isdecimal() and (text("digest") or text("error")):
                return cls(text("source"), int(number), *map(text, cls._fields[2:]))
        raise PuzzleError(f"resume takes the fields of earlier reports, not {quoted(fields)}")


def pass_over(
    reports: Iterable[Mapping[str, Any]], backlog: Backlog, require: str, originals: Originals
) -> None:
    """Takes the puzzle of each earlier report from the backlog, and refuses a stale report."""
    for number, fields in enumerate(reports, 1):
        if change := change_since(Earlier.from_fields(fields), backlog.take(), require, originals):
            raise PuzzleError(f"earlier report {number} does not hold: {change}")


def change_since(
    earlier: Earlier,
    entry: Entry | None,
    require: str,
    originals: Originals,
    option: str = "require=",
) -> str | None:
    """Returns why an earlier result does not hold for the puzzle that now has its place.

    `option` is how the user gives the requirement.
    """
    label = place(earlier.source, earlier.number)
    if earlier.require not in ("", require):
        return f"it was checked with {option}{earlier.require}, not {require}"
    if entry is None:
        return f"it has {label}, but the inputs now end before that"
    source, number, puzzle = entry.source, entry.number, entry.puzzle
    # On Windows, either slash and either case name the same file.
    if (normcase(earlier.source), earlier.number) != (normcase(printable(source)), number):
        return f"it has {label}, but the inputs now have {place(source, number)} there"
    if isinstance(puzzle, ParseError):
        # The messages are not compared, because another release may word an error differently.
        same = bool(earlier.error) and bool(earlier.stopped_by) == isinstance(puzzle, LimitError)
    else:
        originals.add(fingerprint := fingerprint_of(puzzle), source or None, number)
        digest = digest_of(puzzle, fingerprint)
        same = bool(earlier.stopped_by) if earlier.error else earlier.digest == digest
    return None if same else f"{label} has changed since it was checked"
