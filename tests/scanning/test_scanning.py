"""`nonokit.scan`, on pictures whose truth is known."""

import asyncio
import io
import struct
import subprocess
import sys
import zlib
from pathlib import Path
from random import Random

import pypdfium2
import pytest
from PIL import Image, ImageDraw, ImageFilter

import nonokit
from nonokit import Grid, ParseError, Puzzle, PuzzleError, Verdict
from tests.support.extras import needs_scanner
from tests.support.pictures import COLORED, OTHER, PUZZLE, begun, clues_of, misprinted, saved, sheet
from training.pictures import any_picture, large_puzzle, photo_of, scene_of

pytestmark = needs_scanner


def only(picture):
    (found,) = nonokit.scan(picture)
    return found


@pytest.mark.parametrize("puzzle", [PUZZLE, OTHER, COLORED])
def test_a_clean_sheet_is_read_surely(puzzle):
    found = only(sheet(puzzle))
    assert clues_of(found.puzzle) == clues_of(puzzle)
    assert (found.sure, found.doubts, found.marks, found.verdict) == (True, (), None, "unique")


def test_colours_are_about_what_they_look():
    found = only(sheet(COLORED)).puzzle
    for ours, theirs in zip(found.rows, COLORED.rows, strict=True):
        read, printed = found.palette[ours[0].color], COLORED.palette[theirs[0].color]
        pairs = zip(bytes.fromhex(read[1:]), bytes.fromhex(printed[1:]), strict=True)
        assert max(abs(one - other) for one, other in pairs) < 20


@pytest.mark.parametrize("puzzle", [PUZZLE, COLORED])
def test_marks_are_read_in_the_puzzles_own_letters(puzzle):
    found = only(sheet(puzzle, begun(puzzle)))
    solved = found.puzzle.replace(goal=nonokit.solve(found.puzzle).solution)
    assert found.marks == found.puzzle.saved == begun(solved)


def test_a_wrong_mark_is_read_as_it_was_made():
    rows, column = list(begun(PUZZLE, 4)), PUZZLE.goal.rows[6].index(".")
    rows[6] = "?" * column + "#" + "?" * (PUZZLE.width - column - 1)
    found = only(sheet(PUZZLE, Grid(rows)))
    assert found.marks == Grid(rows)
    assert nonokit.hint(found.puzzle).kind == "mistake"


def test_a_misprint_stays_as_printed_and_is_a_doubt():
    puzzle, row = misprinted()
    found = only(sheet(puzzle))
    assert clues_of(found.puzzle) == clues_of(puzzle)
    assert (found.sure, found.verdict, found.corrections) == (False, Verdict.NONE, ())
    doubt = next(one for one in found.doubts if (one.axis, one.line) == ("row", row))
    assert doubt.readings[0] == PUZZLE.rows[row]
    assert "misprint" in doubt.text


def test_a_blotted_clue_is_inferred_and_said_to_be():
    image = sheet()
    corners = only(image)._places.strips[nonokit.Line("row", 5)]
    inside = corners[0] + 3j, corners[2] - 3 - 3j
    ImageDraw.Draw(image).rectangle([(point.real, point.imag) for point in inside], "#876")
    found = only(image)
    assert clues_of(found.puzzle) == clues_of(PUZZLE)
    assert not found.sure
    assert [(one.axis, one.line) for one in found.corrections] == [("row", 5)]


def test_an_empty_edge_line_with_no_zero_is_kept_and_doubted():
    puzzle = Puzzle.from_goal([*PUZZLE.goal.rows, "." * PUZZLE.width])
    image = sheet(puzzle)
    assert only(image).sure
    corners = only(image)._places.strips[nonokit.Line("row", 10)]
    inside = corners[0] + 3j, corners[2] - 3 - 3j
    ground = image.getpixel((int(inside[0].real) - 4, int(inside[0].imag) + 2))
    ImageDraw.Draw(image).rectangle([(point.real, point.imag) for point in inside], ground)
    found = only(image)
    assert clues_of(found.puzzle) == clues_of(puzzle)
    assert [(one.axis, one.line) for one in found.doubts] == [("row", 10)]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_each_kind_of_file_is_turned_as_its_exif_says(kind):
    exif = Image.Exif()
    exif[0x0112] = 7  # which also mirrors, so that no search of the four turns can stand in for it
    data = saved(sheet().transpose(Image.Transpose.TRANSVERSE), kind, exif=exif)
    assert clues_of(only(data).puzzle) == clues_of(PUZZLE)


def test_without_the_decoder_a_heic_file_names_the_extra():
    script = "import sys, nonokit; sys.modules['pillow_heif'] = None; nonokit.scan(sys.argv[1])"
    heic = Path(__file__).with_name("sailboat.heic")
    done = subprocess.run([sys.executable, "-c", script, heic], capture_output=True, text=True)
    assert "MissingExtraError: this needs nonokit's [scan] extra" in done.stderr


def test_heic():
    found = only(Path(__file__).with_name("sailboat.heic"))
    assert clues_of(found.puzzle) == clues_of(
        nonokit.read(Path(__file__).parents[2] / "examples/sailboat.non")
    )


@pytest.mark.parametrize("degrees", [90, 180, 270, 12])
def test_a_picture_that_is_turned(degrees):
    image = sheet().rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    found = only(image)
    assert clues_of(found.puzzle) == clues_of(PUZZLE)
    # The grid's top edge runs the way that the picture was turned.
    first, *_, last = found._places.corners[0]
    assert (last - first) / abs(last - first) == pytest.approx(1j ** (-degrees / 90), abs=0.02)


@pytest.mark.slow
def test_a_curled_photo_of_a_large_page():
    puzzle = large_puzzle(random := Random(1), 65, 45)
    found = only(photo_of(random, scene_of(random, puzzle, pitch=38, on_paper=True)))
    assert clues_of(found.puzzle) == clues_of(puzzle)


@pytest.mark.slow
def test_most_rendered_pictures_are_right_and_none_is_sure_and_wrong():
    right = 0
    for seed in range(12):
        image, puzzle, *_ = any_picture(Random(f"test {seed}"))
        try:
            scans = nonokit.scan(image)
        except ParseError:
            continue
        for found in scans:
            assert found.sure == (not found.doubts)
            assert clues_of(found.puzzle) == clues_of(puzzle) or not found.sure
            right += clues_of(found.puzzle) == clues_of(puzzle)
    assert right >= 9


@pytest.mark.slow
def test_every_puzzle_on_every_page_of_a_pdf_in_order():
    puzzles = [*nonokit.library_puzzles(size=15, color=False).values()][:7]
    book = nonokit.booklet(puzzles, answers=False)
    scans = nonokit.scan(book)
    assert [clues_of(one.puzzle) for one in scans] == list(map(clues_of, puzzles))
    last = scans[-1].page
    assert last > 0
    assert nonokit.scan(book, page=last) == [one for one in scans if one.page == last]
    with pytest.raises(ParseError, match=f"there is no page 10, as the last is {last + 1}"):
        nonokit.scan(book, page=9)


def calendar():
    image = Image.new("RGB", (520, 400), "white")
    pen = ImageDraw.Draw(image)
    for day in range(35):
        x, y = 50 + 60 * (day % 7), 50 + 60 * (day // 7)
        pen.rectangle((x, y, x + 60, y + 60), None, "black")
        pen.text((x + 30, y + 30), str(day % 31 + 1), "black", anchor="mm", font_size=26)
    return image


def cropped(left=0.0, top=0.0, right=1.0, bottom=1.0):
    image = sheet(margin=0)
    return image.crop(
        [
            round(share * side)
            for share, side in zip((left, top, right, bottom), 2 * image.size, strict=True)
        ]
    )


def cropped_to_nothing():
    with pypdfium2.PdfDocument(saved(sheet(), "PDF")) as document:
        document[0].set_cropbox(5000, 5000, 6000, 6000)
        document.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("picture", "message"),
    [
        (lambda: Image.new("RGB", (600, 400), "white"), "no puzzle was found"),
        (lambda: Image.new("RGB", (1, 1)), "no puzzle was found"),
        (lambda: Image.new("RGB", (4000, 45)), "no puzzle was found"),
        (
            lambda: Image.frombytes("L", (300, 300), Random(0).randbytes(90_000)),
            "no puzzle was found|no clues",
        ),
        (calendar, "no puzzle was found|no clues along two of its sides"),
        (lambda: cropped(right=0.75), "only part of a puzzle"),
        (lambda: cropped(bottom=0.75), "only part of a puzzle"),
        (lambda: cropped(left=0.4), "cut off"),
        (lambda: sheet().filter(ImageFilter.GaussianBlur(4.5)), "blurred"),
        (lambda: b"1 1\n3\n1\n", "this is not a picture"),
        (lambda: saved(sheet())[:900], "damaged or cut short"),
        (lambda: b"%PDF-1.7 and no more", "the PDF is damaged"),
        (cropped_to_nothing, "page 1 is cropped to nothing"),
    ],
)
def test_what_cannot_be_read_is_said(picture, message):
    with pytest.raises(ParseError, match=message):
        nonokit.scan(picture())


def test_too_many_pixels_are_refused_from_the_header_alone():
    data = bytearray(saved(Image.new("L", (8, 8))))
    data[16:24] = struct.pack(">II", 9000, 9000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    with pytest.raises(ParseError, match="more than 64,000,000 pixels"):
        nonokit.scan(bytes(data))


def test_bad_arguments(tmp_path):
    with pytest.raises(ParseError, match=r"gone\.png: cannot be read"):
        nonokit.scan(tmp_path / "gone.png")
    with pytest.raises(PuzzleError, match="not BytesIO"):
        nonokit.scan(io.BytesIO())
    with pytest.raises(PuzzleError, match="page must be"):
        nonokit.scan(b"", page=-1)


def test_it_works_inside_an_event_loop_as_in_a_notebook():
    async def in_notebook():
        return only(sheet())

    assert asyncio.run(in_notebook()).sure
