"""The copyright page, the contents and the metadata, as PDFium and pypdf find them."""

import re
from datetime import date
from io import BytesIO

import pypdfium2
import pytest
from pypdf import PdfReader

from nonokit import Puzzle, PuzzleError, booklet, library_puzzles
from tests.support.puzzles import EASY


def book(puzzles, **options):
    return booklet(puzzles, warn=[].append, **{"trim": "6x9in", "answers": False} | options)


def texts(data):
    pages = pypdfium2.PdfDocument(data)
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pages]


@pytest.mark.parametrize(
    "credits", [{}, {"author": "ann lee", "copyright": "(c) Copyright 2019-21 by Ann Lee"}]
)
def test_an_author_s_own_puzzles_are_reserved(credits):
    data = book([EASY.replace(**credits)], author="Ann Lee", year=2031, isbn="978-0-306-40615-7")
    page = texts(data)[1]
    assert "Copyright © 2031 Ann Lee All rights reserved." in page
    assert page.endswith("ISBN 978-0-306-40615-7")


@pytest.mark.parametrize(
    ("puzzle", "credit"),
    [
        (EASY.replace(author="Ann Lee", license="CC0"), "Puzzles 1\u20132, 4: by Ann Lee · CC0"),
        (EASY.replace(author="Bo"), "Puzzles 1\u20132, 4: by Bo"),
        (EASY.replace(copyright="© Ann Lee and Bo"), "Puzzles 1\u20132, 4: © Ann Lee and Bo"),
        (EASY.replace(author="\u05e9"), "keeps its own copyright"),
        (library_puzzles()["bell-10"].replace(title=None, goal=None), "under the MIT licence"),
    ],
)
def test_nothing_is_claimed_that_is_licensed_or_someone_else_s(puzzle, credit):
    page = texts(book([puzzle, puzzle, EASY, puzzle], author="Ann Lee"))[1]
    assert f"Selection and arrangement © {date.today().year} Ann Lee" in page
    assert credit in page
    assert "reserved" not in page


def test_a_subtitle_stands_on_the_title_page_but_not_over_the_puzzles():
    first, copyright, *_, puzzles, _ = texts(book([EASY], title="Winter: Small Pictures"))
    assert first.startswith("Winter Small Pictures")
    assert copyright.startswith("Winter: Small Pictures")
    assert "Winter" in puzzles and "Small" not in puzzles


def test_too_many_credits_for_the_page_are_summarised():
    dot = Puzzle.from_goal(["#"])
    puzzles = [dot.replace(author=f"A{i}", license=f"L{i % 2}") for i in range(30)]
    _, page, contents, *_ = texts(book(puzzles, trim="4x5in"))
    assert {*re.findall(r"A\d+", page)} == {puzzle.author for puzzle in puzzles}
    assert "Licences: L0, L1." in page
    assert contents.startswith("3 Contents")


def test_long_contents_flow_on_and_every_page_number_and_bookmark_is_right():
    names = [f"Part{i}" for i in range(14)]
    data = book([EASY] * 14, grades=names, sections=True, answers=True, trim="4x6in")
    pages, reader = texts(data), PdfReader(BytesIO(data))
    entries = re.findall(r"(How to solve|Part\d+|Answers) [. ]+(\d+)", pages[2] + pages[3])
    assert [name for name, _ in entries] == ["How to solve", *names, "Answers"]
    assert "Answers" not in pages[2]
    assert "Puzzle 14" in pages[3]
    assert all(pages[int(page) - 1].startswith(f"{page} {name}") for name, page in entries)
    marks = [(mark.title, reader.get_destination_page_number(mark) + 1) for mark in reader.outline]
    assert marks == [(name, int(page)) for name, page in entries]


@pytest.mark.parametrize(
    ("authors", "options", "wanted"),
    [
        (["Bo", "Bo"], {"author": "Ève (ed.) \u05e9"}, "Ève (ed.) \u05e9"),
        (["Bo", "Bo"], {"trim": "6x9in"}, "Bo"),
        (["Bo", "Cy"], {}, ""),
        (["Bo", None], {}, ""),
    ],
)
def test_the_pdf_says_whose_it_is(authors, options, wanted):
    puzzles = [EASY.replace(author=author) for author in authors]
    reader = PdfReader(BytesIO(booklet(puzzles, title="Winter", warn=[].append, **options)))
    found = reader.metadata
    assert (found.author, found.title, found.creator) == (wanted, "Winter", "nonokit")
    assert reader.root_object["/Lang"] == "en"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"isbn": "978-0-306-40615-8"}, "is mistyped"),
        *(({"isbn": isbn}, "13 digits") for isbn in ("0-306-40615-2", "", 9780306406157)),
        *(({"year": year}, "four digits") for year in (27, "2027", True, 2027.5)),
        ({"year": 2027, "trim": None}, "give a trim too"),
        ({"isbn": "9780306406157", "trim": None}, "give a trim too"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(PuzzleError, match=message):
        book([EASY], **options)
