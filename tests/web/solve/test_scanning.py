"""Reading a picture on the solve page."""

import base64
import re
from pathlib import Path

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

import nonokit
from nonokit.clues import clue_text
from tests.support.pictures import COLORED, OTHER, PUZZLE, begun, misprinted, saved, sheet
from tests.web.visiting import Visit, cleared, in_view, press, serving, shown, touch

ROOT = Path(__file__).parents[3]


@pytest.fixture
def page(phone):
    yield from cleared(*phone)


def choose(page, data, name="picture.png"):
    press(page, "Scan…")
    with page.expect_file_chooser() as chooser:
        press(page, "Choose a picture…")
    page.evaluate("document.getElementById('scan-verdict').hidden = true")
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})
    expect(page.locator("#scan-verdict")).to_be_visible()


def rows_of(puzzle):
    return "\n".join(map(clue_text, puzzle.rows))


def test_a_misprint_is_mended_with_one_tap_and_then_solved(page):
    puzzle, row = misprinted()
    choose(page, saved(sheet(puzzle)))
    expect(page.locator("#scan-reason")).to_contain_text("cannot be solved")
    card = page.get_by_role("listitem", name=f"Row {row + 1}")
    expect(card.get_by_role("img")).to_be_visible()
    card.get_by_role("button", name=clue_text(PUZZLE.rows[row]), exact=True).tap()
    expect(page.locator("#scan-reason")).to_contain_text("with one solution")
    assert in_view(page.locator("#scan-solve"))
    page.tap("#scan-solve")
    expect(page.locator("#headline")).to_contain_text("One solution")
    expect(page.locator("#rows")).to_have_value(rows_of(PUZZLE))


def test_any_clue_can_be_retyped_and_closing_loses_nothing(page):
    choose(page, saved(sheet()))
    expect(page.locator("#scan-headline")).to_have_text("Sure of every clue")
    page.tap("[data-line='row 2']")
    for text, fault in ("2 z", "Row 2 has “z”, which is not a whole number."), ("1 1 1", ""):
        page.get_by_label("Row 2’s clue").fill(text)  # noqa: RUF001
        page.keyboard.press("Enter")
        expect(page.locator("#scan-doubts .faults")).to_have_text(fault)
    expect(page.locator("#scan-headline")).to_have_text("No solution")
    press(page, "Close")
    press(page, "Scan…")
    page.tap("#scan-solve")
    expect(page.locator("#rows")).to_have_value(re.compile(r"^.*\n1 1 1\n"))


@pytest.mark.parametrize("way", ["paste", "drop"])
def test_a_picture_is_pasted_or_dropped(page, way):
    puzzle = OTHER if way == "paste" else PUZZLE
    page.evaluate(
        """([way, encoded]) => {
          const files = new DataTransfer();
          const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
          files.items.add(new File([bytes], "shot.jpg", {type: "image/jpeg"}));
          document.getElementById("scan-uses").hidden = true;
          document.dispatchEvent(way === "paste"
            ? new ClipboardEvent(way, {clipboardData: files})
            : new DragEvent(way, {dataTransfer: files}));
        }""",
        [way, base64.b64encode(saved(sheet(puzzle), "JPEG")).decode()],
    )
    page.tap("#scan-solve")
    expect(page.locator("#rows")).to_have_value(rows_of(puzzle))


def test_heic_and_several_puzzles(page):
    choose(page, (ROOT / "tests/scanning/sailboat.heic").read_bytes(), "IMG_1.HEIC")
    page.tap("#scan-solve")
    expect(page.locator("#rows")).to_have_value(
        rows_of(nonokit.read(ROOT / "examples/sailboat.non"))
    )
    both = Image.new("RGB", (1100, 560), "white")
    for left, puzzle in (0, PUZZLE), (550, OTHER):
        both.paste(sheet(puzzle), (left, 0))
    choose(page, saved(both))
    page.select_option("#scan-which", index=1)
    page.tap("#scan-solve")
    expect(page.locator("#rows")).to_have_value(rows_of(OTHER))


def test_corners_are_dragged_when_no_grid_is_found(page):
    image = sheet().rotate(20, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    top, *_, bottom = nonokit.scan(image)[0]._places.corners
    corners = [(point.real, point.imag) for point in (top[0], top[-1], bottom[-1], bottom[0])]
    ImageDraw.Draw(image).polygon(corners, "white")  # it is tilted, and now has no cells either
    choose(page, saved(image))
    assert page.inner_text("#scan-headline") == "No puzzle was read"
    box = page.locator("#scan-picture image").bounding_box()
    for ring, (x, y) in zip(page.locator(".ring").all(), corners, strict=True):
        at, scale = ring.bounding_box(), box["width"] / image.width
        start, end = (
            (at["x"] + at["width"] / 2, at["y"] + at["height"] / 2),
            (box["x"] + x * scale, box["y"] + y * scale),
        )
        touch(page, [start], [(start[0] + 30, start[1])], [end])
    press(page, "Read this grid")
    page.tap("#scan-solve")
    expect(page.locator("#rows")).to_have_value(rows_of(PUZZLE))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"not a picture", "The picture is damaged"),
        (saved(Image.new("1", (9000, 9000))), "more than 64,000,000 pixels"),
    ],
    ids=["damaged", "huge"],
)
def test_a_bad_picture_is_refused(page, data, message):
    choose(page, data)
    expect(page.locator("#scan-reason")).to_contain_text(message)


def test_the_weight_comes_on_first_use_and_then_a_game_goes_on_offline(browser, site):
    with serving(site) as address:
        visit = Visit(browser, address, service_workers="allow")
        page = visit.open("")
        page.wait_for_function("() => navigator.serviceWorker.controller")
        assert not [url for url in visit.requests if "/scanner/" in url]
        choose(page, saved(sheet()))
        assert [url for url in visit.requests if "/scanner/" in url]
    with visit:
        page.reload()
        picture = sheet(COLORED, begun(COLORED))
        choose(page, saved(picture))
        press(page, "Play on from here")
        page.wait_for_selector("#frame .cell")
        assert shown(page) == nonokit.scan(picture)[0].marks.rows
