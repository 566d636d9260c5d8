"""Reading a picture on the solve page."""

import base64
import re
from math import dist
from pathlib import Path

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

import nonokit
from nonokit.blots import with_blots
from nonokit.clues import clue_text
from tests.support.pictures import COLORED, OTHER, PUZZLE, begun, misprinted, saved, sheet
from tests.web.visiting import Visit, cleared, in_view, press, serving, shown, touch

ROOT = Path(__file__).parents[3]


@pytest.fixture
def page(phone):
    yield from cleared(*phone)


def choose(page, data, name="picture.png"):
    if not page.is_visible("#scanner"):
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


def test_an_edge_is_answered_on_its_card_and_the_marks_follow(page):
    puzzle = nonokit.Puzzle.from_goal(["." * PUZZLE.width, *PUZZLE.goal.rows])
    image = sheet(puzzle, begun(puzzle, 4))
    first, _, last, _ = nonokit.scan(image)[0]._places.strips[nonokit.Line("row", 0)]
    ground = image.getpixel((int(first.real) - 4, int(first.imag) + 5))
    ImageDraw.Draw(image).rectangle(
        [first.real, first.imag + 3, last.real - 3, last.imag - 3], ground
    )
    choose(page, saved(image))
    expect(page.locator("#scan-headline")).to_contain_text("1 edge")
    page.get_by_role("listitem", name="Row 1").get_by_role("button", name="Remove it").tap()
    expect(page.locator("#scan-reason")).to_contain_text("10×10 puzzle with one solution")
    expect(page.locator("#scan-picture .strip")).to_have_count(20)
    expect(page.locator("#scan-picture .mark")).to_have_count(30)
    page.tap("#scan-solve")
    expect(page.locator("#rows")).to_have_value(rows_of(PUZZLE))


def test_a_doubt_about_the_colours_is_answered_on_its_card(page):
    # The two colours never touch, so the numbers solve in black and white too.
    goal = ["rrr.bbb", "r.r.b..", "rrr.bb.", "r...b..", "rr..bbb"]
    puzzle = nonokit.Puzzle.from_goal(goal, palette={"r": "#d02020", "b": "#2040d0"})
    choose(page, saved(sheet(puzzle)))
    card = page.get_by_role("listitem", name="The colours")
    expect(card.get_by_role("img", name="3 red")).to_be_visible()
    card.get_by_role("button", name="Black and white", exact=True).tap()
    expect(page.locator("#scan-headline")).to_have_text("Checked")
    page.tap("#scan-solve")
    expect(page.locator("#rows")).to_have_value("3 3\n1 1 1\n3 2\n1 1\n2 3")


def test_colours_and_marks_are_corrected_with_swatches(page):
    choose(page, saved(sheet(COLORED, begun(COLORED, 1))))
    dialog, headline = page.locator("#scanner"), page.locator("#scan-headline")
    painted = COLORED.width - COLORED.goal.rows[0].count(".")
    dialog.get_by_text("Colours", exact=True).tap()
    press(page, "Add a colour")
    page.tap("[data-line='row 1']")
    swatches = dialog.get_by_role("group", name="The block’s colour").get_by_role("button")  # noqa: RUF001
    expect(swatches).to_have_count(len(COLORED.palette) + 1)
    read_color = swatches.and_(dialog.get_by_role("button", pressed=True)).get_attribute("title")
    swatches.last.tap()
    # The marks in row 1 may now be of either colour.
    expect(headline).to_have_text(f"Check {painted} marks")
    expect(page.locator("#scan-reason")).to_contain_text("cannot be solved")
    assert not re.search(r"\d[a-z]", dialog.inner_text())
    marks = dialog.get_by_role("listitem", name="Doubtful marks")
    marks.get_by_role("button", name="Crossed").first.tap()
    expect(page.locator("#scan-picture .doubted-cell")).to_have_count(painted - 1)
    press(page, "Confirm all")
    expect(headline).to_have_text("No solution")

    dialog.get_by_role("group", name="Colours").get_by_role("button").last.tap()
    dialog.get_by_role(
        "button", name=re.compile(f"^Merge .* into {read_color.split(maxsplit=3)[-1]}$")
    ).tap()
    expect(page.locator("#scan-reason")).to_contain_text("with one solution")
    page.locator("#scan-picture .cells").tap()
    dialog.get_by_role("listitem").first.get_by_role("button", name="Crossed").tap()
    expect(page.locator("#scan-picture .mark")).to_have_count(COLORED.width + 1)
    press(page, "Make it black and white")
    expect(dialog.locator(".scan-chip")).to_have_count(0)
    dialog.get_by_text("Colours", exact=True).tap()


def test_no_new_reading_loses_a_correction(page):
    choose(page, saved(sheet().rotate(90, expand=True)))
    reason, clue = page.locator("#scan-reason"), page.get_by_label("Row 2’s clue")  # noqa: RUF001
    page.tap("[data-line='row 2']")
    clue.fill("1 1 1")
    press(page, "Set the corners")
    top_left, top_right = (page.locator(".ring").nth(n).bounding_box() for n in (0, 1))
    assert top_left["y"] == pytest.approx(top_right["y"], abs=2)

    # The loupe stays clear of the finger, and the ring snaps back when it is let go.
    x, y = top_left["x"] + 20, top_left["y"] + 20
    screen = page.context.new_cdp_session(page)
    for kind, shift in ("touchStart", 0), ("touchMove", 30), ("touchMove", 4):
        points = [{"x": x + shift, "y": y}]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(page.locator("#scan-loupe")).to_be_visible()
    loupe = page.locator("#scan-loupe").bounding_box()
    radius = loupe["width"] / 2
    assert dist((loupe["x"] + radius, loupe["y"] + radius), (x, y)) > radius + 30
    assert min(loupe["x"], loupe["y"]) >= 0
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.locator("#scan-loupe")).to_be_hidden()
    assert page.locator(".ring").first.bounding_box() == pytest.approx(top_left, abs=0.5)
    press(page, "Read this grid")
    expect(reason).to_contain_text("Your corrections were kept. A 10×10 puzzle that cannot")

    press(page, "Set the corners")
    for _ in range(12):
        page.locator(".ring").first.press("Shift+ArrowRight")
    expect(page.locator("#scan-loupe")).to_be_visible()
    press(page, "Read this grid")
    expect(reason).to_contain_text("must go clockwise")
    press(page, "Back to the reading")
    expect(reason).to_contain_text("cannot be solved")

    choose(page, saved(sheet(OTHER)))
    page.tap("#scan-undo")
    page.tap("#scan-solve")
    rows = rows_of(PUZZLE).split("\n")
    expect(page.locator("#rows")).to_have_value("\n".join([rows[0], "1 1 1", *rows[2:]]))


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


def test_an_unreadable_puzzle_is_told_of_and_its_corners_can_be_set(page):
    both = Image.new("RGB", (1100, 560), "white")
    both.paste(sheet(), (0, 0))
    # The second puzzle runs off the picture.
    both.paste(sheet(OTHER), (1100 - sheet(OTHER).width + 130, 0))
    choose(page, saved(both))
    expect(page.locator("#scan-reason")).to_contain_text("Puzzle 2 was not read")
    page.select_option("#scan-which", index=1)
    expect(page.locator("#scan-reason")).to_contain_text("only part of a puzzle")
    press(page, "Read this grid")
    expect(page.locator("#scan-which option")).to_have_text([re.compile(r"\d×10")] * 2)
    page.select_option("#scan-which", index=0)
    page.tap("#scan-solve")
    expect(page.locator("#rows")).to_have_value(rows_of(PUZZLE))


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
        touch(page, [start], [(start[0] + 30, start[1])], [(end[0] + 3, end[1] - 3)])
    press(page, "Read this grid")
    page.tap("#scan-solve")
    expect(page.locator("#rows")).to_have_value(rows_of(PUZZLE))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"not a picture", "The picture is damaged"),
        (saved(sheet(), "TIFF"), "cannot read a TIFF, so open it in a viewer, take a screenshot"),
        (saved(sheet(), "PDF"), "cannot read a PDF, so open it in a viewer, take a screenshot"),
        (saved(Image.new("1", (9000, 9000))), "more than 64,000,000 pixels"),
    ],
    ids=["damaged", "tiff", "pdf", "huge"],
)
def test_a_bad_picture_is_refused(page, data, message):
    choose(page, data)
    expect(page.locator("#scan-reason")).to_contain_text(message)


def test_a_png_with_a_pixel_for_each_cell_is_opened_and_not_scanned(page):
    image = Image.new("1", (PUZZLE.width, PUZZLE.height))
    image.putdata([cell == "." for cell in "".join(PUZZLE.goal.rows)])
    press(page, "Scan…")
    expect(page.locator("#scanner")).to_be_visible()
    page.set_input_files("#scan-file", {"name": "a.png", "mimeType": "", "buffer": saved(image)})
    expect(page.locator("#rows")).to_have_value(rows_of(PUZZLE))
    expect(page.locator("#scanner")).to_be_hidden()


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


def test_a_smudge_is_shown_as_a_blot_and_a_typed_one_is_handed_on(page):
    choose(page, saved(sheet(with_blots(OTHER, [(1, 1)]))))
    card = page.get_by_role("listitem", name="Row 2")
    expect(card).to_contain_text("must be 1 4 1")
    card.get_by_role("button", name="1 blot 1").tap()
    expect(card.get_by_role("textbox")).to_have_value("1 ? 1")
    page.tap("[data-line='row 5']")
    for text, fault in ("1◣ 6", "Row 5 has glued triangles"), ("1 ? 1", "^$"):
        page.get_by_label("Row 5’s clue").fill(text)  # noqa: RUF001
        page.keyboard.press("Enter")
        expect(page.locator("#scan-doubts .faults").first).to_have_text(re.compile(fault))
    expect(page.locator("#scan-picture .ink-blot")).to_have_count(2)
    expect(page.locator("#scan-reason")).to_contain_text("with one solution")
    page.tap("#scan-solve")
    expect(page.locator("#rows")).to_have_value(rows_of(with_blots(OTHER, [(1, 1), (4, 1)])))
    expect(page.locator("#blot-list")).to_contain_text("1 6 1")
