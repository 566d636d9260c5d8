"""What a release's site kept in a visitor's browser opens whole in today's site.

A release's `browser.json` was recorded while its own site was used in Chromium. Each `storage` is
all that `localStorage` held at the end. Each `history` is what the page showed after every step,
and in games and drawings the last step was then undone. It also lists the module's exports.
"""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import nonokit
from tests.releases import surface
from tests.web.editor.drawing import downloaded, panel, picture, settled, signed
from tests.web.visiting import cell, follow, press, shown


@pytest.fixture(
    params=sorted(surface.HERE.glob("*/browser.json")), ids=lambda path: path.parent.name
)
def recorded(request):
    return json.loads(request.param.read_text(encoding="utf-8"))


def with_storage(visit, storage, **options):
    page = visit("techniques.html", **options)
    page.evaluate("items => void Object.assign(localStorage, items)", storage)
    return page


def assert_history(page, look, history):
    """Checks the page as it opens, then redoes the last step, and then undoes every step."""
    assert look(page) == history[-2]
    press(page, "Redo")
    for state in reversed(history[1:]):
        assert look(page) == state
        press(page, "Undo")
    assert look(page) == history[0]


def assert_fields(page, fields):
    for name, value in fields.items():
        expect(page.locator(f"#{name}")).to_have_value(value)


def test_games_open_with_their_marks_and_their_moves(visit, recorded):
    for game in recorded["games"]["games"]:
        page = with_storage(visit, recorded["games"]["storage"])
        follow(page, game["link"])
        expect(cell(page, 0, 0)).to_be_visible()
        assert_history(page, lambda page: list(shown(page)), game["history"])


def test_drafts_open_with_their_puzzle_and_the_draft_that_they_replaced(visit, recorded):
    drafts = recorded["drafts"]
    page = with_storage(visit, drafts["storage"])
    follow(page, "index.html")
    typed, opened = drafts["history"]
    assert_fields(page, opened)
    # The palette and the given cells are not in the boxes, but they are in the link.
    press(page, "Share")
    # The recorded link was shared without the marks.
    page.get_by_label("With the marks").uncheck()
    link = urlsplit(page.input_value("#solve-link"))
    assert nonokit.parse(link.fragment) == nonokit.parse(drafts["fragment"])
    page.keyboard.press("Escape")
    press(page, "Undo")
    assert_fields(page, typed)


def drawing(page):
    signs = {layer: sorted(map(list, signed(page, layer))) for layer in ("locked", "given")}
    return {"picture": list(picture(page))} | signs


def test_a_drawing_opens_with_its_colours_credits_underlay_and_moves(visit, recorded):
    drawings = recorded["drawings"]
    page = with_storage(visit, drawings["storage"], python=True)
    follow(page, "make.html")
    settled(page)
    panel(page, "Finish")
    assert_fields(page, drawings["fields"])
    assert nonokit.parse(downloaded(page, "json")).palette == drawings["palette"]

    underlay, grid = (page.locator(name).bounding_box() for name in (".underlay", ".over"))
    place = [
        (underlay["x"] - grid["x"]) / grid["width"],
        (underlay["y"] - grid["y"]) / grid["height"],
        underlay["width"] / grid["width"],
        underlay["height"] / grid["height"],
    ]
    assert place == pytest.approx(drawings["underlay"], abs=0.02)
    # The image has a red ball on the left and a blue box on the right.
    ball, box = page.locator(".underlay").evaluate(
        """canvas => [0.35, 0.7].map((across) => {
          const [x, y] = [across * canvas.width, canvas.height / 2];
          return [...canvas.getContext("2d").getImageData(x, y, 1, 1).data];
        })"""
    )
    assert ball == pytest.approx([0xD0, 0x20, 0x20, 255], abs=12)
    assert box == pytest.approx([0x20, 0x40, 0xC0, 255], abs=12)
    assert_history(page, drawing, drawings["history"])


def test_no_export_of_the_module_or_field_of_its_results_has_gone(visit, recorded):
    assert set(recorded["module"]) - set(surface.module_surface(visit("techniques.html"))) == set()
