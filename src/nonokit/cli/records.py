"""A check's report on one puzzle as a line of JSON or CSV, and such a line read back."""

import csv
import io
import json
import math
from hashlib import blake2b
from typing import Any, Literal, NamedTuple, Self

from nonokit.batch.duplicates import Duplicate, Fingerprint
from nonokit.batch.report import Report, Requirement, listing
from nonokit.cli.console import Exit
from nonokit.cli.inputs import place
from nonokit.cli.remedies import IN_COMMAND, message_of
from nonokit.cli.undecided import undecided_drawn
from nonokit.drawing.plain import printable
from nonokit.drawing.terminal import Screen
from nonokit.errors import LimitError, ParseError
from nonokit.formats.reading import Entry
from nonokit.puzzle import Puzzle

Form = Literal["json", "csv"]

# A spreadsheet's cell holds little more than this many characters.
_LONGEST_CELL = 32_000
# These signs start a formula in a spreadsheet, and so do their wide forms. A leading apostrophe is
# escaped too, so that reading can always take one off.
_RISKY = (*"=+-@'", "\uff1d", "\uff0b", "\uff0d", "\uff20")


class Row(NamedTuple):
    """A report as flat, printable text: all that the CSV, the table and the summary need."""

    source: str
    number: str
    title: str
    width: str
    height: str
    passed: str
    verdict: str
    grade: str
    line_solvable: str
    sweeps: str
    first_sweep: str
    problems: str
    ambiguous: str
    ambiguous_complete: str
    goal_fits: str
    duplicate: str
    stopped_by: str
    error: str
    seconds: str
    require: str
    digest: str
    effort: str = ""
    minutes: str = ""

    @property
    def exit(self) -> Exit:
        if self.stopped_by:
            return Exit.GAVE_UP
        if self.error:
            return Exit.BAD_INPUT
        return Exit.DONE if self.passed == "true" else Exit.FAILED

    @property
    def label(self) -> str:
        return place(self.source, int(self.number))


HEADER = ",".join(Row._fields).replace("number", "index") + "\n"
HEADERS = (HEADER.replace(",effort,minutes", ""), HEADER.replace(",minutes", ""), HEADER)
"""These are the headings that a stored report may have, oldest first. New columns go at the end."""


def digest(puzzle: Puzzle, fingerprint: Fingerprint) -> str:
    """Returns a hash that changes with anything in the puzzle that its report depends on."""
    details = ascii(
        (fingerprint.orientation, puzzle.title, puzzle.palette, puzzle.goal and puzzle.goal.rows)
    )
    return blake2b(fingerprint.hash + details.encode(), digest_size=8).hexdigest()


class Figure(NamedTuple):
    """A failing puzzle's undecided cells, for a terminal."""

    drawn: str
    replaces: str
    """The words that list those cells, which are left out when the figure is shown."""


class Record(NamedTuple):
    """A report ready to print. Workers make these, which leaves the command little to do."""

    json: str
    row: Row
    remark: str
    """What was assumed in reading the puzzle."""
    figure: Figure | None

    @classmethod
    def of(
        cls,
        require: Requirement,
        screen: Screen | None,
        entry: Entry,
        report: Report,
        fingerprint: Fingerprint | None,
    ) -> Self:
        fields, figure = _fields_of(report, fingerprint, require), None
        if screen and report.result and not report.passed:
            drawn = undecided_drawn(report.result, report.undecided, report.ambiguous, screen)
            figure = Figure(drawn, listing(report.ambiguous)) if drawn else None
        return cls(json.dumps(fields), _row_of(fields), entry.remark(IN_COMMAND), figure)

    def as_duplicate(self, original: Duplicate) -> Self:
        fields = json.loads(self.json)
        if "duplicate" in fields:
            fields["duplicate"] = {
                "source": original.source,
                "index": original.number,
                "how": original.how,
            }
        return self._replace(json=json.dumps(fields), row=_row_of(fields))

    def line(self, form: Form, columns: int | None = None) -> str:
        if form == "json":
            return self.json + "\n"
        line = io.StringIO()
        cells = ["'" + cell if cell.lstrip().startswith(_RISKY) else cell for cell in self.row]
        csv.writer(line, lineterminator="\n").writerow(cells[:columns])
        return line.getvalue()


def _fields_of(
    report: Report, fingerprint: Fingerprint | None, require: Requirement
) -> dict[str, Any]:
    fields: dict[str, Any] = {"source": report.source, "index": report.index}
    if isinstance(error := report.error, ParseError):
        if isinstance(error, LimitError):
            # Whatever gave up is shown after its label, so the message need not name the file.
            return fields | {"error": message_of(error.in_source(None)), "stopped_by": "timeout"}
        return fields | {"error": message_of(error)}
    if not (report.result and fingerprint):
        cause = "memory" if isinstance(report.error, MemoryError) else "worker"
        return fields | {"error": str(report.error), "stopped_by": cause}
    return {
        **fields,
        **report.result.to_fields(),
        "grade": report.grade,
        "effort": report.effort,
        "minutes": report.minutes,
        "sweeps": report.sweeps,
        "first_sweep": report.first_sweep,
        "passed": report.passed,
        "problems": report.problems,
        "ambiguous": report.ambiguous,
        "ambiguous_complete": report.ambiguous_complete,
        "goal_fits": report.goal_fits,
        "duplicate": None,
        "require": require,
        "digest": digest(report.result.puzzle, fingerprint),
    }


def _row_of(fields: dict[str, Any]) -> Row:
    flat = fields | {
        "number": int(fields["index"]),
        "passed": fields.get("passed", False),
        "problems": " ".join(fields.get("problems", ())),
        "ambiguous": " ".join(f"r{r + 1}c{c + 1}" for r, c in fields.get("ambiguous", ())),
    }
    if original := fields.get("duplicate"):
        how = "" if original["how"] == "identical" else f" ({original['how']})"
        flat["duplicate"] = place(original["source"], original["index"]) + how
    return Row._make([_text(flat.get(name)) for name in Row._fields])


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if value is None:
        return ""
    text = printable(str(value))
    return text if len(text) <= _LONGEST_CELL else text[:_LONGEST_CELL].rsplit(" ", 1)[0] + " ..."


def row_in(line: bytes, form: Form) -> Row | None:
    """Reads a line of a report back, or returns None if it is not one that a Record writes."""
    try:
        if form == "json":
            row = _row_of(json.loads(line))
        else:
            row = Row(*(cell.removeprefix("'") for cell in next(csv.reader([line.decode()]))))
        if not 0 <= float(row.minutes or 0) < math.inf:
            return None
    except (ValueError, TypeError, KeyError, ArithmeticError, RecursionError, csv.Error):
        return None
    return row if row.number.isdecimal() and (row.error or row.digest) else None
