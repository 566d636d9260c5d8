"""Workbooks, as other libraries write them."""

import datetime
import io
import random
import zipfile
from xml.sax.saxutils import escape

import openpyxl
import pytest

from nonokit import ParseError, parse
from nonokit.formats.reading import entries_of
from tests.formats.layouts import clues_of, printed_cells
from tests.formats.test_layouts import BOAT, PICTURES, typed


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([int(cell) if str(cell).isdigit() else cell or None for cell in row])
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(**sheets):
    def cell(text):
        kind = f'"float" office:value="{text}"' if text.isdigit() else '"string"'
        inside = f" office:value-type={kind}><text:p>{escape(text)}</text:p>" if text else ">"
        return f"<table:table-cell{inside}</table:table-cell>"

    tables = "".join(
        f'<table:table table:name="{name}">'
        + "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        + "</table:table>"
        for name, rows in sheets.items()
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml", f"<office:document-content {spaces}>{body}</office:document-content>"
        )
    return file.getvalue()


@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_sheet_laid_out_like_the_printed_puzzle(save):
    for seed in range(20):
        rng = random.Random(seed)
        lists = clues_of(rng.choice(PICTURES))
        assert typed(parse(save(Sheet1=printed_cells(rng, lists)))) == lists


def test_each_sheet_is_a_puzzle_and_a_cover_is_none():
    cells = printed_cells(random.Random(1), clues_of(BOAT))
    entries = list(entries_of(xlsx(Cover=[["My puzzles"]], One=cells, Bad=[[1], [2]], Two=cells)))
    assert typed(entries[0].puzzle) == typed(entries[2].puzzle) == clues_of(BOAT)
    assert "in the sheet 'Bad'" in str(entries[1].puzzle)


def test_a_sheet_for_each_list():
    rows, columns = clues_of(BOAT)
    assert typed(parse(xlsx(Columns=columns, Rows=rows))) == [rows, columns]


def test_a_clue_that_became_a_date_is_named():
    cells = [["", 1, 1, 2], [1], [datetime.date(2024, 1, 2)]]
    with pytest.raises(ParseError, match="line 3: '2024-01-02' is a date"):
        parse(xlsx(Sheet1=cells))


def test_what_is_no_workbook_or_too_large_is_refused():
    with pytest.raises(ParseError, match="damaged"):
        parse(xlsx(Sheet1=[[1]])[:-50])
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("cat.non", "width 1")
    with pytest.raises(ParseError, match="unpack an archive"):
        parse(file.getvalue())
    with pytest.raises(ParseError, match="over the limit"):
        parse(xlsx(Sheet1=[[1], *[[]] * 20_000, [1]]))


def changed(data, name, old, new):
    """A workbook with some of one part's XML replaced."""
    with zipfile.ZipFile(io.BytesIO(data)) as source:
        parts = {member: source.read(member).decode() for member in source.namelist()}
    assert old in parts[name]
    parts[name] = parts[name].replace(old, new, 1)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for member, text in parts.items():
            archive.writestr(member, text)
    return file.getvalue()


@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_cell_with_an_error_is_named(save):
    with pytest.raises(ParseError, match="the cell B3 holds the error #REF!"):
        parse(save(Sheet1=[["", "", "1", "1"], ["", "1"], ["", "#REF!"]]))


def test_a_formula_that_was_never_worked_out_is_named():
    with pytest.raises(ParseError, match="the cell A2 has a formula and no value"):
        parse(xlsx(Sheet1=[["", 1], ["=B1"]]))


def test_a_hidden_sheet_is_no_puzzle_and_is_said_to_be_left_out():
    cells = printed_cells(random.Random(1), clues_of(BOAT))
    book = changed(
        xlsx(Draft=cells, Final=cells), "xl/workbook.xml", 'state="visible"', 'state="hidden"'
    )
    said = []
    assert typed(parse(book, warn=said.append)) == clues_of(BOAT)
    assert "hidden: the sheet 'Draft'" in said[0]


def test_a_far_cell_is_refused_before_any_room_is_made_for_it():
    far = changed(xlsx(Sheet1=[[1], [2]]), "xl/worksheets/sheet1.xml", 'r="A2"', 'r="XFD9000"')
    with pytest.raises(ParseError, match="the cell XFD9000 puts this workbook over the limit"):
        parse(far)
    repeated = '<table:table-row table:number-rows-repeated="1000000">'
    with pytest.raises(ParseError, match="over the limit"):
        parse(changed(ods(Sheet1=[["1"] * 100]), "content.xml", "<table:table-row>", repeated))


def test_empty_rows_to_the_end_of_a_sheet_are_not_counted():
    cells = printed_cells(random.Random(1), clues_of(BOAT))
    empty = '<table:table-cell table:number-columns-repeated="1024"/>'
    rows = f'<table:table-row table:number-rows-repeated="1048000">{empty}</table:table-row>'
    book = changed(ods(Sheet1=cells), "content.xml", "</table:table>", f"{rows}</table:table>")
    assert typed(parse(book)) == clues_of(BOAT)
