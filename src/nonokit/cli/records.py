"""A check's report on one puzzle as a line of JSON or CSV, and such a line read back."""

import csv
import io
import json
import math
from typing import Any, Literal, NamedTuple, Self

from nonokit.batch.duplicates import Duplicate
from nonokit.batch.report import Report, listing, report_fields
from nonokit.cli.console import Exit
from nonokit.cli.remedies import IN_COMMAND
from nonokit.cli.undecided import undecided_drawn
from nonokit.drawing.plain import printable
from nonokit.drawing.terminal import Screen
from nonokit.formats.reading import Entry, place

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
    def of(cls, screen: Screen | None, entry: Entry, report: Report) -> Self:
        fields, figure = report_fields(report, IN_COMMAND), None
        if screen and report.result and not report.passed:
            drawn = undecided_drawn(report.result, report.undecided, report.ambiguous, screen)
            figure = Figure(drawn, listing(report.ambiguous)) if drawn else None
        return cls(json.dumps(fields), _row_of(fields), entry.remark(IN_COMMAND), figure)

    def as_duplicate(self, original: Duplicate) -> Self:
        fields = json.loads(self.json)
        if "duplicate" in fields:
            fields["duplicate"] = original._asdict()
        return self._replace(json=json.dumps(fields), row=_row_of(fields))

    def line(self, form: Form, columns: int | None = None) -> str:
        if form == "json":
            return self.json + "\n"
        line = io.StringIO()
        cells = ["'" + cell if cell.lstrip().startswith(_RISKY) else cell for cell in self.row]
        csv.writer(line, lineterminator="\n").writerow(cells[:columns])
        return line.getvalue()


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
