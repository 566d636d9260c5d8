"""Covers are judged by what PDFium and pypdf find in the file, against figures in inches."""

import re
from io import BytesIO, StringIO
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image
from pypdf import PdfReader
from pypdfium2 import raw

import nonokit
from nonokit import Puzzle, PuzzleError, booklet
from nonokit.drawing.fonts import Fonts
from nonokit.printing.cover.design import Book
from nonokit.printing.cover.making import Cover
from nonokit.printing.cover.showpieces import half_solved
from nonokit.printing.cover.typesetting import fitted, headline
from nonokit.printing.items import items_of
from nonokit.printing.papers import Paper
from nonokit.printing.words import Words, english
from tests.support.puzzles import AMBIGUOUS, EASY, NEEDS_SEARCH, puzzle_of, random_picture

pytestmark = pytest.mark.slow

LIBRARY = list(nonokit.library_puzzles().values())
RED, BLUE = (220, 20, 20), (20, 20, 220)


def book_and_cover(puzzles, said=None, **options):
    options = {"trim": "6x9in", "warn": ([] if said is None else said).append} | options
    interior = booklet(puzzles, cover=(cover := BytesIO()), **options)
    return interior, cover.getvalue()


def cover_of(trim, pages, title="Things in Squares", author="Ada Quill", said=None):
    """Makes the cover of a book of any thickness, without the wait for its pages."""
    fonts, warn, puzzles = Fonts(), ([] if said is None else said).append, LIBRARY[::20]
    items = items_of(puzzles, None, None, None, None, False, english(), fonts, warn)
    book = Book(title, author, items, english(), True, True, True)
    Cover(file := BytesIO(), None).write(book, Paper.checked("a4", trim, None), pages, fonts, warn)
    return file.getvalue()


def page_of(data):
    (page,) = pypdfium2.PdfDocument(data)
    return page


def text_of(data):
    return " ".join(page_of(data).get_textpage().get_text_range().split())


def bounds_of(data, kind):
    """Left, bottom, right and top of each thing of a kind, in inches."""
    return [[side / 72 for side in one.get_bounds()] for one in page_of(data).get_objects([kind])]


def is_within(box, left, bottom, right, top):
    return left <= box[0] and bottom <= box[1] and box[2] <= right and box[3] <= top


@pytest.mark.parametrize(
    ("stock", "inches_a_page"),
    [
        (None, 0.002252),
        ("cream", 0.0025),
        ("standard-color", 0.002252),
        ("premium-color", 0.002347),
    ],
)
def test_the_spine_is_that_of_the_very_interior(stock, inches_a_page):
    options = {"trim": "5.5x8.5in", "per_page": 1, "stock": stock}
    interior, cover = book_and_cover([EASY] * 9, **options)
    pages = len(PdfReader(BytesIO(interior)).pages)
    size = [side / 72 for side in page_of(cover).get_size()]
    assert size == pytest.approx([11.25 + pages * inches_a_page, 8.75], abs=0.00005)
    assert interior == booklet([EASY] * 9, warn=[].append, **options)


@pytest.mark.parametrize(
    ("width", "height", "pages", "title", "author", "texts_on_spine"),
    [
        (6, 9, 100, "Jigsaw Grids", "Ada Quill", 2),
        (5, 8, 828, "Å", "", 1),
        (8.5, 11, 200, "Picture Puzzles for Long Evenings: Volume 2", "Ada Quill", 2),
        (8.25, 6, 300, "W" * 42, "Ada Quill and Bo Reed", 1),
        (4, 6, 78, "Long words " * 36, "Ada Quill, " * 8, 0),
    ],
)
def test_a_cover_keeps_the_printer_s_rules(width, height, pages, title, author, texts_on_spine):
    data = cover_of(f"{width}x{height}in", pages, title.strip(), author.strip())
    fold, spine = 0.125 + width, pages * 0.002252
    foot, head = 0.375, height - 0.125
    areas = {
        "back": (0.375, foot, fold - 0.25, head),
        "spine": (fold + 0.0625, foot, fold + spine - 0.0625, head),
        "front": (fold + spine + 0.25, foot, fold + spine + width - 0.25, head),
    }
    places = [
        next((name for name, area in areas.items() if is_within(box, *area)), box)
        for box in bounds_of(data, raw.FPDF_PAGEOBJ_TEXT)
    ]
    assert [place for place in places if isinstance(place, list)] == []
    assert places.count("spine") == texts_on_spine
    assert re.sub("[ :]", "", title) in text_of(data).replace(" ", "")

    image = page_of(data).render(40 / 72).to_pil().convert("RGB")
    barcode = fold - 2.25, height - 1.325, fold - 0.25, height - 0.125
    inside = [round(40 * side) + step for side, step in zip(barcode, (1, 1, -1, -1), strict=True)]
    assert image.crop(inside).getextrema() == ((255, 255),) * 3
    right, bottom = image.width - 1, image.height - 1
    for edge in (0, 0, right, 1), (0, 0, 1, bottom), (0, bottom - 1, right, bottom):
        assert image.crop(edge).convert("L").getextrema()[1] < 235
    assert image.crop((right - 1, 0, right, bottom)).convert("L").getextrema()[1] < 235

    (page,) = PdfReader(BytesIO(data)).pages
    fonts = page["/Resources"]["/Font"].values()
    assert all("/FontFile2" in font.get_object()["/FontDescriptor"] for font in fonts)
    assert "/ExtGState" not in page["/Resources"]
    operations = page.get_contents().operations
    assert min(values[1] for values, name in operations if name == b"Tf") >= 7
    assert min(values[0] for values, name in operations if name == b"w") >= 0.75


def test_a_title_too_long_for_a_thick_spine_is_told_of():
    cover_of("5x8in", 300, "Long words " * 30, said=(said := []))
    assert said == [
        "The title is too long for the spine, which is blank. Put a colon before a subtitle."
    ]


def test_a_script_without_spaces_breaks_between_its_words():
    fonts = Fonts()
    if fonts.why_unprintable(title := "お絵かきロジック傑作選。"):
        pytest.skip("needs a Japanese font")
    assert fitted(title, 101, 500, 25, fonts).lines == ["お絵かき", "ロジック", "傑作選。"]


def test_a_title_shrinks_a_little_rather_than_leave_its_number_alone_on_a_line():
    assert fitted("Nonograms 2", 300, 300, 90, Fonts()).lines == ["Nonograms", "2"]
    assert headline("Nonograms 2", 300, 300, 90, Fonts(), 1).lines == ["Nonograms 2"]


def test_a_cover_says_only_what_is_true():
    grades = ["hard", "easy", "medium"]
    text = text_of(book_and_cover(LIBRARY[:3], grades=grades, author="Ada Quill")[1])
    for words in "3 picture puzzles", "Easy to Hard", "Ada Quill", "Nonograms", "All the answers":
        assert words in text
    assert "hints" not in text.lower() and "Large" not in text
    text = text_of(book_and_cover(LIBRARY[:2], grades=["search", "lookahead"])[1])
    assert "Fiendish" in text and "to Fiendish" not in text
    text = text_of(book_and_cover([EASY], grades=["gentle"], answers=False)[1])
    assert "1 picture puzzle" in text and "answers" not in text and "Easy" not in text


def test_a_cover_promises_hints_and_large_print_only_if_the_book_has_them():
    text = text_of(book_and_cover([LIBRARY[0]], hints=True, large_print=True)[1])
    assert "With hints" in text and "Large print" in text
    too_large = Puzzle.from_goal(["#" * 40] * 40)
    text = text_of(book_and_cover([EASY, too_large], said := [], large_print=True)[1])
    assert "Large" not in text
    assert said[-1] == "The cover does not say large print, since not every puzzle has it."


def test_every_word_of_a_cover_comes_from_the_file_of_words(tmp_path):
    def blotted(line):
        return line[1] + re.sub(r"\{\w+\}|\\u\w{4}|[A-Za-z]", blot, line[2])

    def blot(found):
        return "x" if len(found[0]) == 1 else found[0]

    Words.save_english(file := tmp_path / "words.toml")
    text = re.sub(r"(?m)^(?!language)(\w+ = )(.*)", blotted, file.read_text("utf-8"))
    # The badge's word is as long as the Spanish one, and the book is as small as KDP prints.
    file.write_text(text.replace('puzzles = "xxxxxxx"', f'puzzles = "{"x" * 15}"'), "utf-8")
    _, cover = book_and_cover([EASY] * 2, grades=["easy", "hard"], words=file, trim="4x6in")
    assert "x" * 15 in text_of(cover)
    assert set(re.findall("[A-Za-z]", text_of(cover))) == {"x"}


@pytest.mark.parametrize("puzzle", [*LIBRARY[5::33], NEEDS_SEARCH], ids=lambda one: one.title)
def test_a_half_solved_grid_is_about_half_of_the_solution(puzzle):
    solution = nonokit.solve(puzzle).solution
    cells = zip("".join(half_solved(puzzle, solution)), "".join(solution), strict=True)
    marks = [(mark, true) for mark, true in cells if mark != "?"]
    assert all(mark == true for mark, true in marks)
    assert 0.35 < len(marks) / (puzzle.width * puzzle.height) < 0.8


def test_the_front_has_a_fair_drawing_rather_than_noise_a_blot_or_a_strip():
    drawing = next(one for one in LIBRARY if one.width == one.height == 15)
    noise, blot = puzzle_of(random_picture(1, 15, 15, 0.5)), Puzzle.from_goal(["#" * 15] * 15)
    others = [nonokit.solve(AMBIGUOUS), noise, blot, Puzzle.from_goal(drawing.goal.rows[6:9])]
    assert "On the front: No. 5" in text_of(book_and_cover([*others, drawing])[1])


def test_a_puzzle_needs_no_goal_to_be_shown_but_needs_a_solution():
    impossible = Puzzle([[1], [0]], [[0], [0]])
    assert "front: No. 2" in text_of(book_and_cover([impossible, EASY.replace(goal=None)])[1])
    assert "On the front" not in text_of(book_and_cover([impossible])[1])


@pytest.mark.parametrize(("name", "mode"), [("a.jpg", "CMYK"), ("a.png", "RGBA"), ("a.tif", "RGB")])
def test_a_picture_is_upright_whole_and_opaque(tmp_path, name, mode):
    picture = Image.new("RGBA", (300, 200), BLUE)
    picture.paste((*RED, 0 if mode == "RGBA" else 255), (0, 0, 150, 200))
    (exif := Image.Exif())[0x112] = 6  # A viewer turns it so that its left side is on top.
    picture.convert(mode).save(tmp_path / name, exif=exif)
    _, cover = book_and_cover([EASY], said := [], cover_picture=tmp_path / name)
    ((left, bottom, right, top),) = bounds_of(cover, raw.FPDF_PAGEOBJ_IMAGE)
    assert (right - left) / (top - bottom) == pytest.approx(2 / 3, abs=0.001)
    assert f"has {200 / (right - left):.0f} dpi" in said[-1]
    image = page_of(cover).render(10 / 72).to_pil().convert("RGB")
    upper, lower = (
        image.getpixel((5 * (left + right), 10 * (9.25 - y))) for y in (top - 0.5, bottom + 0.5)
    )
    assert upper == pytest.approx((255, 255, 255) if mode == "RGBA" else RED, abs=8)
    assert lower == pytest.approx(BLUE, abs=8)
    assert b"SMask" not in cover


def test_a_large_photograph_keeps_300_dpi(tmp_path):
    Image.new("L", (4000, 4000), 90).save(tmp_path / "a.jpg")
    book_and_cover([EASY], said := [], trim="12x16in", cover_picture=tmp_path / "a.jpg")
    assert not [message for message in said if "dpi" in message]


def test_a_path_is_written_only_once_the_book_is_made(tmp_path):
    options = {"trim": "6x9in", "cover": tmp_path / "cover.pdf", "warn": [].append}
    with pytest.raises(PuzzleError, match="2 grades for 1"):
        booklet([EASY], grades=["easy", "hard"], **options)
    assert not list(tmp_path.iterdir())
    booklet([EASY], **options)
    assert Path(options["cover"]).read_bytes() == book_and_cover([EASY])[1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"trim": None}, "a cover is for a book"),
        ({"cover": "photo.jpg"}, "end its name with .pdf"),
        ({"cover": True}, "a path or a binary file"),
        ({"cover": StringIO()}, "a path or a binary file"),
        ({"cover": None, "cover_picture": "a.png"}, "needs a cover"),
        ({"cover_picture": 3}, "a path or a Pillow image"),
        ({"cover_picture": "lost.png"}, "lost.png: cannot be read"),
        ({"cover_picture": __file__}, "not a picture"),
        ({"trim": "4x6in", "author": "Ada Quill " * 39}, "no room for 'Ada Quill"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(nonokit.NonogramError, match=message):
        booklet([EASY], **{"trim": "6x9in", "cover": BytesIO(), "warn": [].append} | options)
