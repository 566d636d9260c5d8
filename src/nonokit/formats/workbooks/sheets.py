"""A spreadsheet's workbook, each sheet of which is read as if its cells had been pasted."""

import io
import re
from collections.abc import Iterator, Sequence
from datetime import date, time
from typing import TYPE_CHECKING, NamedTuple

from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.formats.arbiter.scoring import checked_outcome
from nonokit.formats.base import Found, Outcome, Reading, TextLine
from nonokit.formats.detecting import read_detected
from nonokit.formats.spelling.variant_blocks import as_numbers
from nonokit.formats.spelling.words import heading
from nonokit.formats.typed.separate_lists import read_lists
from nonokit.formats.workbooks.extents import cell_name, check_extent
from nonokit.remedies import Note

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_NOT_ONE = "this is not a workbook, or it is damaged; unpack an archive first"
# OpenDocument stores an error as its text.
_ERROR = r"#(?:[A-Z/0]+[!?]|N/A)|Err:\d+"


class _Sheet(NamedTuple):
    name: str
    lines: list[TextLine]
    """Its rows, as lines of tabbed text."""
    fault: ParseError | None = None


def read_workbook(data: bytes) -> Found:
    """Reads each sheet.

    A cover or a sheet of notes is passed over. So is a hidden sheet, with a note to say so.
    """
    sheets, hidden = _sheets(data)
    notes = [Note(f"Left out, as it is hidden: the sheet {quoted(name)}") for name in hidden[:5]]
    for outcome in _outcomes(sheets):
        if isinstance(outcome, Reading):
            outcome, notes = outcome.noting(*notes), []
        yield outcome


def _outcomes(sheets: list[_Sheet]) -> Iterator[Outcome]:
    lists = {named.axis: one for one in sheets if (named := heading(one.name)) and named.bare}
    if len(lists) == 2:
        yield _of_lists(lists["row"], lists["column"])
    for sheet in sheets:
        if len(lists) < 2 or sheet not in lists.values():
            for outcome in [sheet.fault] if sheet.fault else _of_sheet(sheet):
                if isinstance(outcome, Reading) or len(sheets) == 1:
                    yield outcome
                elif sheet.fault or _may_hold_puzzle(sheet):
                    cause = f"{outcome.cause} (in the sheet {quoted(sheet.name)})"
                    yield ParseError(cause, outcome.line)


def _of_lists(rows: _Sheet, columns: _Sheet) -> Outcome:
    for sheet in rows, columns:
        if sheet.fault:
            return sheet.fault.in_source(f"the sheet {quoted(sheet.name)}")
    try:
        return read_lists(rows.lines, columns.lines, {})
    except ParseError as error:
        return error


def _of_sheet(sheet: _Sheet) -> Iterator[Outcome]:
    try:
        yield from map(checked_outcome, read_detected(iter(sheet.lines), ""))
    except ParseError as error:
        yield error


def _may_hold_puzzle(sheet: _Sheet) -> bool:
    """Whether it has a number, or the signs of a picture."""
    return any(
        re.search(r"(?:^|\t)(?:\d|[#Xx■█](?:\t|$))", as_numbers(text)) for _, text in sheet.lines
    )


def _sheets(data: bytes) -> tuple[list[_Sheet], list[str]]:
    """Returns the sheets that are shown and not empty, and the names of the hidden ones."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    sheets, hidden = [], []
    try:
        check_extent(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            for about in book.sheets_metadata:
                if about.visible == SheetVisibleEnum.Visible:
                    sheets.append(
                        _sheet(book.get_sheet_by_name(about.name, load_merged_cells=False))
                    )
                else:
                    hidden.append(about.name)
    except (PuzzleError, MemoryError):
        raise
    except Exception as error:
        # Each layer of each format has errors of its own.
        raise ParseError(f"{_NOT_ONE} ({str(error)[:80]!a})") from None
    return [
        one for one in sheets if one.fault or any(text.strip() for _, text in one.lines)
    ], hidden


def _sheet(sheet: "CalamineSheet") -> _Sheet:
    from python_calamine import CellError

    lines, margin = [], [""] * (sheet.start or (0, 0))[1]
    if not sheet.start:
        return _Sheet(sheet.name, [])
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for number, row in enumerate(rows, 1):
        cells = margin + [
            cell.value if isinstance(cell, CellError) else _text(cell) for cell in row
        ]
        lines.append((number, "\t".join(cells)))
        for column, cell in enumerate(cells, 1) if re.search(_ERROR, lines[-1][1]) else ():
            if re.fullmatch(_ERROR, cell):
                cause = f"the cell {cell_name(number, column)} holds the error {cell}"
                return _Sheet(sheet.name, [], ParseError(cause, number))
    return _Sheet(sheet.name, lines)


def _text(cell: object) -> str:
    if cell == "":
        return ""
    if isinstance(cell, date):
        return f"{cell:%Y-%m-%d}"
    if isinstance(cell, time):
        return f"{cell:%H:%M:%S}"
    return " ".join(str(cell).removesuffix(".0").replace('"', "").split())
