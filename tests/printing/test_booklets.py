from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import pytest
import reportlab
from pypdf import PdfReader

from nonokit import PuzzleError, solve
from nonokit.printing.booklets import booklet
from nonokit.printing.sheets import sheet
from tests.support.printed_cards import solid
from tests.support.puzzles import AMBIGUOUS, EASY, IMPOSSIBLE


def pages(*arguments, **options):
    return PdfReader(BytesIO(booklet(*arguments, **options))).pages


def texts(*arguments, **options):
    return [page.extract_text() for page in pages(*arguments, **options)]


def test_titles_are_at_the_back_and_credits_at_the_front():
    puzzle = EASY.replace(title="Hook", author="The nonokit project", license="MIT")
    front, back = texts([solve(puzzle)], grades=["easy"], title="Winter")
    assert all(words in front for words in ("Winter", "3×3", "easy", "The nonokit project", "MIT"))
    assert "Hook" not in front
    assert "Answers" in back and "Hook" in back
    (only,) = texts([puzzle], titles=True, answers=False)
    assert "Hook" in only


def test_an_unfair_puzzle_says_so():
    front, _ = texts([solve(AMBIGUOUS), solve(IMPOSSIBLE)])
    assert "several solutions" in front and "no solution" in front
    assert "no answer given" in texts([EASY.replace(goal=["..."] * 3)])[1]


@pytest.mark.parametrize(("side", "count"), [(5, 1), (15, 3), (25, 12)])
def test_smaller_puzzles_share_a_page(side, count):
    assert len(pages([solid(side, side)] * 12, answers=False)) == count


def test_paper_sizes_and_a_turned_page():
    def size(puzzle, **options):
        return [round(side) for side in pages([puzzle], **options)[0].mediabox[2:]]

    assert size(EASY) == [595, 842]
    assert size(EASY, paper="Letter") == [612, 792]
    assert size(solid(70, 10)) == [842, 595]


def test_accents_come_out_right():
    # ReportLab's own font has these, so it holds on a machine with no fonts.
    back = texts([EASY.replace(title="Cafe\u0301 Łš <b>&")])[1]
    assert "Café Łš <b>&" in back


@pytest.mark.parametrize(
    ("title", "why"),
    [("\u05e9\u05dc", "right to left"), ("\u0915\u093f", "U+09"), ("\U0001d2e0", "font option")],
)
def test_text_that_would_come_out_wrong_gets_a_message(title, why):
    said = []
    back = texts([EASY.replace(title=f"Lost {title}")], warn=said.append)[1]
    assert "Lost" not in back
    (message,) = said
    assert message.startswith("Puzzle 1's title is left out") and why in message


def test_a_message_names_a_puzzle_by_its_number_in_the_sorted_booklet():
    said = []
    booklet([EASY.replace(title="\u05e9"), EASY], minutes=[9, 1], sort="minutes", warn=said.append)
    assert [message[:16] for message in said] == ["Puzzle 2's title"]


def test_a_chosen_font_is_embedded():
    font = Path(reportlab.__path__[0], "fonts", "VeraBI.ttf")
    assert b"BoldOblique" in booklet([EASY], font=font)
    assert b"BoldOblique" not in booklet([EASY])


def test_tiny_cells_get_a_warning():
    with pytest.warns(UserWarning, match="Puzzle 2 fits a page only with cells of 1.6 mm"):
        booklet([EASY, solid(110, 110)])


def test_the_same_puzzles_give_the_same_file():
    assert booklet([EASY]) == booklet([EASY])


def test_a_title_stays_text_in_svg():
    svg = sheet([EASY.replace(title='<b>"&\x00\ud800 \u05e9')], "svg", titles=True)
    root = ElementTree.fromstring(svg.encode())
    assert {element.tag.partition("}")[2] for element in root} == {"rect", "path", "text"}
    assert '<b>"&\\x00\\ud800 \u05e9' in " ".join(root.itertext())


@pytest.mark.parametrize(
    ("puzzles", "options", "message"),
    [
        ([], {}, "no puzzle"),
        ([1], {}, "expected a Puzzle"),
        ([EASY], {"paper": "a3"}, "'a4' or 'letter'"),
        ([EASY], {"grades": []}, "0 grades for 1"),
        ([EASY], {"font": "missing.ttf"}, "no such font"),
        ([EASY], {"font": __file__}, "not a TrueType font"),
    ],
)
def test_refusals(puzzles, options, message):
    with pytest.raises(PuzzleError, match=message):
        booklet(puzzles, **options)
