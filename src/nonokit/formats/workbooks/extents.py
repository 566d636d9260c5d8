"""How far a workbook's cells reach, found before it is opened.

python-calamine makes a cell for every place up to the last one, and copies a text into each cell
that shares it. A file of one kilobyte can so ask for gigabytes, and a failed allocation there ends
the whole process. Nothing here keeps a cell.
"""

import io
import re
import struct
from abc import ABC, abstractmethod
from collections.abc import Iterator
from xml.parsers import expat
from zipfile import ZipFile

from nonokit.errors import ParseError
from nonokit.formats.base import MAX_TYPED
from nonokit.formats.files.decoding import MAX_TEXT

MAX_CELLS = 1_600_000
MAX_FILLED = 400_000
MAX_CHARACTERS = 8_000_000

# A sheet is recognised by its contents, since its name may be anything. It may be in UTF-16.
_SHEET_OR_TEXTS = rb"sheetData|<[^\s<>]*sst\b|\A(?:\xff\xfe<|\xfe\xff\0<)"
# These are the kinds of record in the two binary formats, by Microsoft's numbers for them.
_XLS_CELLS = {0x0006, 0x00BD, 0x00D6, 0x00FD, 0x0203, 0x0204, 0x0205, 0x027E}
_XLS_START, _XLS_RUN, _XLS_SHARED = 0x0809, 0x00BD, 0x00FD
_XLS_TEXTS, _XLS_MORE = 0x00FC, 0x003C
_XLSB_ROW, _XLSB_CELLS, _XLSB_SHARED, _XLSB_TEXT = 0, range(2, 12), 7, 19


def cell_name(row: int, column: int) -> str:
    """Names a cell, such as `B2`. The row and the column both count from 1."""
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row}"


class _Extent:
    """The size of all the sheets so far, which are held in memory together."""

    def __init__(self) -> None:
        self.rows = self.columns = self._earlier = self._filled = self._characters = 0

    def next_sheet(self) -> None:
        self._earlier += self.rows * self.columns
        self.rows = self.columns = 0

    def reach(self, row: int, column: int, characters: int, cells: int = 1) -> None:
        """Counts a run of like cells that ends at this place, and raises ParseError at a limit."""
        self.rows, self.columns = max(self.rows, row), max(self.columns, column)
        self._filled += cells
        self._characters += characters * cells
        if self.rows > MAX_TYPED or self._earlier + self.rows * self.columns > MAX_CELLS:
            limit = f"{MAX_TYPED:,} rows or {MAX_CELLS:,} cells"
            place = cell_name(row, min(column, 10**6))
            raise ParseError(f"the cell {place} puts this workbook over the limit of {limit}")
        if self._filled > MAX_FILLED or self._characters > MAX_CHARACTERS:
            limit = f"{MAX_FILLED:,} filled cells or {MAX_CHARACTERS:,} characters"
            raise ParseError(f"this workbook is over the limit of {limit}")


def check_extent(data: bytes) -> None:
    """Raises ParseError if the workbook is too large, and other errors if it is damaged."""
    extent = _Extent()
    if not data.startswith(b"PK"):
        _measure_xls(data, extent)
        return
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_TEXT:
            raise ParseError(f"this is over the limit of {MAX_TEXT // 10**6} MB, unpacked")
        # The shared texts go first, as the sheets refer to them.
        members = sorted(archive.infolist(), key=lambda one: "shared" not in one.filename.lower())
        texts: list[int] = []
        for member in members:
            name, content = member.filename.lower(), archive.read(member)
            extent.next_sheet()
            if name == "content.xml":
                _OpenDocument(extent).parse(content)
            elif re.fullmatch(r"xl/.*(?:sheet|strings).*\.bin", name) and "print" not in name:
                _measure_xlsb(content, extent, texts)
            elif re.search(_SHEET_OR_TEXTS, content):
                _Excel(extent, texts).parse(content)


class _Walker(ABC):
    """Goes through an XML file, and calls `start` and `end` for each element."""

    def __init__(self, extent: _Extent) -> None:
        self.extent, self.text = extent, ""
        self.row = self.column = 0

    def parse(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = lambda name, fields: self.start(_local(name), fields)
        parser.EndElementHandler = lambda name: self.end(_local(name))
        parser.CharacterDataHandler, parser.EntityDeclHandler = self._add_text, _refuse_entity
        parser.Parse(xml, True)

    def _add_text(self, text: str) -> None:
        self.text += text

    @abstractmethod
    def start(self, name: str, fields: dict[str, str]) -> None: ...

    @abstractmethod
    def end(self, name: str) -> None: ...


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _refuse_entity(*declaration: object) -> None:
    raise ParseError("the workbook declares an entity, and those are never expanded")


class _Excel(_Walker):
    def __init__(self, extent: _Extent, texts: list[int]) -> None:
        super().__init__(extent)
        self._texts, self._kind = texts, ""
        self._inside: set[str] = set()

    def start(self, name: str, fields: dict[str, str]) -> None:
        if name == "row":
            self.row, self.column = int(fields.get("r", self.row + 1)), 0
        elif name == "c" and (place := re.fullmatch(r"(?i)([a-z]{1,7})(\d+)", fields.get("r", ""))):
            letters = enumerate(reversed(place[1].upper()))
            self.row, self.column = int(place[2]), sum((ord(c) - 64) * 26**at for at, c in letters)
        elif name == "c":
            self.column += 1
        if name in ("c", "si"):
            self._kind, self._inside, self.text = fields.get("t", ""), set(), ""
        elif name == "v":
            self.text = ""
        self._inside.add(name)

    def end(self, name: str) -> None:
        if name == "si":
            self._texts.append(len(self.text))
        elif name == "c" and self._inside & {"v", "is", "f"}:
            has_value = "v" in self._inside and (self.text.strip() or self._kind == "str")
            if "f" in self._inside and not has_value:
                cause = f"the cell {cell_name(self.row, self.column)} has a formula and no value"
                raise ParseError(f"{cause}; open the workbook in a spreadsheet, and save it")
            is_shared = self._kind == "s" and has_value
            length = self._texts[int(self.text)] if is_shared else len(self.text)
            self.extent.reach(self.row, self.column, length)


class _OpenDocument(_Walker):
    _rows = _columns = 1
    _has_value = False
    _unseen = 0
    """A cell's characters besides its text: those of its formula, and its runs of spaces."""

    def start(self, name: str, fields: dict[str, str]) -> None:
        fields = {_local(key): value for key, value in fields.items()}
        if name == "table":
            self.extent.next_sheet()
            self.row = 0
        elif name == "table-row":
            self._rows, self.column = int(fields.get("number-rows-repeated", 1)), 0
            self.row += self._rows
        elif name in ("table-cell", "covered-table-cell"):
            self._columns = int(fields.get("number-columns-repeated", 1))
            self.column += self._columns
            values = [text for key, text in fields.items() if "value" in key or key == "formula"]
            self._has_value, self.text = bool(values), fields.get("string-value", "")
            self._unseen = len(fields.get("formula", ""))
        elif name == "s":
            self._unseen += int(fields.get("c", 1))

    def end(self, name: str) -> None:
        if name in ("table-cell", "covered-table-cell") and (self._has_value or self.text):
            characters = len(self.text) + self._unseen
            self.extent.reach(self.row, self.column, characters, self._rows * self._columns)


def _measure_xls(data: bytes, extent: _Extent) -> None:
    from olefile import OleFileIO

    with OleFileIO(io.BytesIO(data)) as container:
        stream = container.openstream("Workbook" if container.exists("Workbook") else "Book").read()
    at, last, longest = 0, 0, 0
    while at + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, at)
        body, at = stream[at + 4 : at + 4 + size], at + 4 + size
        last = last if kind == _XLS_MORE else kind
        if last == _XLS_TEXTS:
            # No shared text can be longer than all of them together.
            longest = min(longest + size, 1 << 15)
        elif kind == _XLS_START:
            extent.next_sheet()
        elif kind in _XLS_CELLS:
            row, column = struct.unpack_from("<HH", body)
            last_column = struct.unpack("<H", body[-2:])[0] if kind == _XLS_RUN else column
            characters = longest if kind == _XLS_SHARED else 0
            extent.reach(row + 1, last_column + 1, characters, max(1, last_column + 1 - column))


def _measure_xlsb(data: bytes, extent: _Extent, texts: list[int]) -> None:
    row = 0
    for kind, body in _xlsb_records(io.BytesIO(data)):
        if kind == _XLSB_TEXT:
            texts.append(len(body) // 2)
        elif kind == _XLSB_ROW:
            (row,) = struct.unpack_from("<I", body)
        elif kind in _XLSB_CELLS:
            length = texts[struct.unpack_from("<I", body, 8)[0]] if kind == _XLSB_SHARED else 0
            extent.reach(row + 1, struct.unpack_from("<I", body)[0] + 1, length)


def _xlsb_records(stream: io.BytesIO) -> Iterator[tuple[int, bytes]]:
    def number() -> int:
        """Reads a number with seven bits to a byte, the lowest first.

        The eighth bit says that another byte follows.
        """
        value = 0
        for shift in range(0, 28, 7):
            (byte,) = stream.read(1)
            value |= (byte & 127) << shift
            if byte < 128:
                break
        return value

    end = len(stream.getbuffer())
    while stream.tell() < end:
        kind = number()
        yield kind, stream.read(number())
