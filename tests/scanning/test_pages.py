"""Every page and every puzzle of a file is given, or else is said to be missing."""

import io
import itertools

import pillow_heif
import pypdfium2
import pytest
from PIL import Image, ImageDraw, ImageFilter

import nonokit
from nonokit import LimitError, ParseError, PuzzleError
from nonokit.engine import limits
from nonokit.scanning import networks
from tests.support.extras import needs_scanner
from tests.support.pages import BLANK_PAGE, side_by_side, small_sheet, smudged
from tests.support.pictures import OTHER, PUZZLE, begun, clues_of, saved

pytestmark = needs_scanner


def clues_in(scans):
    return [clues_of(one.puzzle) for one in scans]


def incomplete(picture, **options):
    with pytest.raises(ParseError) as caught:
        nonokit.scan(picture, **options)
    return caught.value


def grid_alone(marks=None):
    image = small_sheet(OTHER, marks)
    side = 20 * OTHER.width + 6
    return image.crop((image.width - side, image.height - side, *image.size))


def cut_down(image):
    return image.crop((image.width - 20 * 7, 0, *image.size))


SPOILED = {
    "smudged": lambda: smudged(OTHER),
    "blurred": lambda: small_sheet(OTHER).filter(ImageFilter.GaussianBlur(2.7)),
    "too blurred for the finder": lambda: small_sheet(OTHER).filter(ImageFilter.GaussianBlur(4.5)),
    "tiny": lambda: small_sheet(OTHER).reduce(4),
    "without clues": grid_alone,
    "begun, and cut down": lambda: cut_down(small_sheet(OTHER, begun(OTHER, 4))),
}


@pytest.mark.parametrize("how", SPOILED)
def test_a_spoiled_puzzle_is_reported_and_its_neighbour_kept(how):
    error = incomplete(side_by_side(small_sheet(PUZZLE), SPOILED[how]()))
    assert clues_in(error.scans) == [clues_of(PUZZLE)]
    (fault,) = error.errors
    assert str(fault) == str(error)
    assert str(fault).startswith("puzzle 2 of 2, ")
    assert "right, cannot be read" in str(fault)


def keypad():
    image = Image.new("RGB", (181, 181), "white")
    pen = ImageDraw.Draw(image)
    for key in range(25):
        x, y = 36 * (key % 5), 36 * (key // 5)
        pen.rectangle((x, y, x + 36, y + 36), None, "black")
        pen.text((x + 18, y + 18), str(key + 1), "black", anchor="mm", font_size=18)
    return image


def test_an_answer_a_keypad_and_a_preview_are_no_puzzles():
    answer, preview = grid_alone(OTHER.goal), grid_alone().reduce(3)
    page = side_by_side(answer, small_sheet(PUZZLE), preview, keypad())
    assert clues_in(nonokit.scan(page)) == [clues_of(PUZZLE)]


def test_a_puzzle_that_is_turned_among_upright_ones_is_read_where_it_lies():
    first = small_sheet(PUZZLE)
    scans = nonokit.scan(side_by_side(first, small_sheet(OTHER).rotate(180)))
    assert clues_in(scans) == [clues_of(PUZZLE), clues_of(OTHER)]
    # Its grid is now at the top left of its sheet, and its first cell at the grid's bottom right.
    assert scans[1]._places.corners[0][0] == pytest.approx(first.width + 283 + 243j, abs=6)


@pytest.mark.slow
def test_a_printed_book_gives_its_puzzles_and_no_error():
    puzzles, said = [*nonokit.library_puzzles(size=5, color=False).values()][:6], []
    book = nonokit.booklet(puzzles, per_page=6)
    assert clues_in(nonokit.scan(book, warn=said.append)) == list(map(clues_of, puzzles))
    assert said == ["Passed over page 2, with no new puzzle."]


@pytest.mark.slow
def test_a_books_instructions_are_no_error():
    book = nonokit.booklet([PUZZLE], trim="5x8in", warn=lambda _: None)
    with pytest.raises(ParseError) as caught:
        nonokit.scan(book, page=1)
    assert not hasattr(caught.value, "errors")


def test_a_cropped_page_of_a_pdf_does_not_stop_the_next():
    book = saved(BLANK_PAGE, "PDF", save_all=True, append_images=[small_sheet(OTHER)], quality=95)
    with pypdfium2.PdfDocument(book) as document:
        document[0].set_cropbox(5000, 5000, 6000, 6000)
        document.save(file := io.BytesIO())
    error = incomplete(file.getvalue())
    assert str(error) == "page 1 is cropped to nothing"
    assert [(one.page, clues_of(one.puzzle)) for one in error.scans] == [(1, clues_of(OTHER))]


def several(kind, first, *rest, **options):
    return saved(first, kind, save_all=True, append_images=rest, **options)


@pytest.mark.parametrize("kind", ["GIF", "MPO"])
def test_frames_give_each_puzzle_once(kind):
    frames = [small_sheet(PUZZLE), small_sheet(PUZZLE, begun(PUZZLE)), small_sheet(OTHER)]
    frames, said = [side_by_side(one).crop((0, 0, 400, 400)) for one in frames], []
    scans = nonokit.scan(several(kind, *frames, quality=95), warn=said.append)
    assert [one.page for one in scans] == [0, 2]
    assert clues_in(scans) == [clues_of(PUZZLE), clues_of(OTHER)]
    assert said == ["Passed over page 2, with no new puzzle."]


def test_each_image_of_a_heic_file_is_read_whichever_is_its_primary():
    heic = pillow_heif.from_pillow(side_by_side(small_sheet(PUZZLE)))
    heic.add_from_pillow(side_by_side(small_sheet(OTHER)))
    heic.save(file := io.BytesIO(), primary_index=1, quality=90, enc_params={"preset": "ultrafast"})
    assert clues_in(nonokit.scan(file.getvalue())) == [clues_of(PUZZLE), clues_of(OTHER)]


def test_a_heic_file_with_ten_bits_is_read():
    page = side_by_side(small_sheet(PUZZLE)).convert("L").convert("I")
    deep = page.point(lambda grey: grey * 257).convert("I;16")
    pillow_heif.from_pillow(deep).save(file := io.BytesIO(), enc_params={"preset": "ultrafast"})
    assert file.getvalue()[8:12] == b"heix"
    assert clues_in(nonokit.scan(file.getvalue())) == [clues_of(PUZZLE)]


@pytest.mark.parametrize("kind", ["MPO", "TIFF"])
def test_a_photos_own_thumbnail_is_no_page(kind):
    photo, said = side_by_side(small_sheet(PUZZLE)), []
    thumbnail = photo.reduce(4)
    thumbnail.encoderinfo = {"tiffinfo": {254: 1}}
    assert len(nonokit.scan(several(kind, photo, thumbnail), warn=said.append)) == 1
    assert not said


@pytest.mark.parametrize("share", [0.52, 0.9])
def test_a_tiff_that_is_cut_short_keeps_its_whole_pages(share):
    page = side_by_side(small_sheet(PUZZLE))
    data = several("TIFF", page, page, compression="tiff_lzw")
    error = incomplete(data[: int(len(data) * share)])
    assert clues_in(error.scans) == [clues_of(PUZZLE)]
    assert str(error).startswith("on page 2, the picture is damaged or cut short")


def test_wherever_the_time_runs_out_whole_pages_are_kept_and_the_rest_named(monkeypatch):
    book = several("TIFF", small_sheet(PUZZLE), small_sheet(OTHER))
    whole, runs, run = nonokit.scan(book), [], networks.run_natively
    # The clock gains a second with each run of a network.
    monkeypatch.setattr(networks, "run_natively", lambda *given: runs.append(1) or run(*given))
    monkeypatch.setattr(limits, "perf_counter", runs.__len__)
    causes = set()
    for timeout in itertools.count(0, 4):
        runs.clear()
        try:
            assert nonokit.scan(book, timeout=timeout) == whole
            break
        except LimitError as error:
            assert len(runs) == timeout
            causes.add((str(error).partition(" came before ")[2], len(error.scans)))
            assert error.scans == whole[: len(error.scans)]
    assert causes == {("pages 1 and 2 could be scanned", 0), ("page 2 could be scanned", 1)}


def test_a_timeout_is_a_number_of_seconds():
    with pytest.raises(PuzzleError, match="timeout must be"):
        nonokit.scan(BLANK_PAGE, timeout=-1)
