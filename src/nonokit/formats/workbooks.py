"""A spreadsheet's workbook, each sheet of which is read as if its cells had been pasted."""

import io
import zipfile
from datetime import date, time

from nonokit.errors import ParseError
from nonokit.formats.base import MAX_TYPED, Found, Reading, TextLine, parsed
from nonokit.formats.decoding import MAX_TEXT
from nonokit.formats.detecting import read_detected
from nonokit.formats.layouts.tables import MAX_CELLS
from nonokit.formats.layouts.typed import read_lists
from nonokit.formats.layouts.words import heading

_NOT_ONE = "this is not a workbook, or it is damaged; unpack an archive first"


def read_workbook(data: bytes) -> Found:
    """A sheet with no number in it, such as a cover, is passed over."""
    sheets = _sheets(data)
    lists = {named.axis: lines for name, lines in sheets if (named := heading(name)) and named.bare}
    if len(lists) == 2:
        yield read_lists(lists["row"], lists["column"], {})
        return
    for name, lines in sheets:
        has_numbers = any(cell[:1].isdigit() for _, text in lines for cell in text.split("\t"))
        for found in read_detected(iter(lines), None, None):
            outcome = parsed(found)
            if isinstance(outcome, Reading) or len(sheets) == 1:
                yield outcome
            elif has_numbers:
                yield ParseError(f"{outcome.cause} (in the sheet {name[:40]!r})", outcome.line)


def _sheets(data: bytes) -> list[tuple[str, list[TextLine]]]:
    """Each that has anything in it, with its rows as lines of tabbed text."""
    from python_calamine import CalamineError, CalamineWorkbook

    sheets = []
    try:
        if data.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_TEXT:
                    raise ParseError(f"this is over the limit of {MAX_TEXT // 10**6} MB, unpacked")
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            for name in book.sheet_names:
                sheet = book.get_sheet_by_name(name, load_merged_cells=False)
                height, width = (last + 1 for last in sheet.end or (-1, -1))
                if height > MAX_TYPED or height * width > MAX_CELLS:
                    limit = f"{MAX_TYPED:,} rows or {MAX_CELLS:,} cells"
                    raise ParseError(f"the sheet {name[:40]!r} is over the limit of {limit}")
                rows = sheet.to_python(skip_empty_area=False)
                lines = list(enumerate(("\t".join(map(_text, row)) for row in rows), 1))
                sheets += [(name, lines)] * any(text.strip() for _, text in lines)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ParseError(f"{_NOT_ONE} ({str(error)[:80]!a})") from None
    return sheets


def _text(cell: object) -> str:
    if isinstance(cell, date):
        return f"{cell:%Y-%m-%d}"
    if isinstance(cell, time):
        return f"{cell:%H:%M:%S}"
    return " ".join(str(cell).removesuffix(".0").replace('"', "").split())
