"""Nothing that is drawn is lost."""

import io

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.web.editor.drawing import blank, draft_of, load, panel, picture, signed, upload
from tests.web.visiting import NO_STORAGE, cell, follow, hold, press

FULL = """Storage.prototype.setItem = new Proxy(Storage.prototype.setItem, {
  apply(set, storage, values) {
    if (window.isFull) throw new DOMException("full", "QuotaExceededError");
    return Reflect.apply(set, storage, values);
  },
})"""


def test_a_reload_keeps_all_of_it_and_its_undo(visit):
    page = visit("make.html")
    load(page, ["r.", ".."], {"r": "#ff0000"}, locked=[1], given=[0], aim="hard")
    cell(page, 1, 0).click()
    panel(page, "Finish")
    page.fill("#credit-title", "<i>Post</i>")
    page.reload()
    assert picture(page) == ("r.", "r.")
    assert (signed(page, "locked"), signed(page, "given")) == ({(0, 1)}, {(0, 0)})
    expect(page.locator("#name")).to_have_text("<i>Post</i> · 2×2")
    expect(page.locator("#aim")).to_have_value("hard")
    press(page, "Undo")
    assert picture(page) == ("r.", "..")
    page.goto(page.url.partition("#")[0])
    assert picture(page) == ("r.", "..")


def test_two_tabs_add_to_one_drawing_and_keep_their_own(visit):
    one = visit("make.html")
    load(one, ["...", "..."])
    two = one.context.new_page()
    two.goto(one.url)
    for page, column in (one, 0), (two, 1), (one, 2):
        cell(page, 0, column).click()
        for each in one, two:
            expect(cell(each, 0, column)).to_have_attribute("data-state", "filled")
    blank(two, 2, 1)
    cell(two, 0, 0).click()
    one.reload()
    two.reload()
    assert (picture(one), picture(two)) == (("###", "..."), ("#.",))
    press(one, "Drafts")
    expect(one.locator("#list li")).to_have_count(2)


def test_drafts_are_listed_copied_deleted_and_brought_back(visit):
    page = visit("make.html")
    load(page, ["#."], credits={"title": "First"})
    blank(page, 3, 1)
    cell(page, 0, 1).click()
    page.go_back()
    expect(page.locator("#name")).to_contain_text("First")
    press(page, "Drafts")
    items = page.locator("#list li")
    items.filter(has_text="Untitled").get_by_text("Copy").click()
    expect(items).to_have_count(3)
    items.filter(has_text="First").get_by_text("Delete").click()
    press(page, "Bring back")
    page.reload()
    assert picture(page) == (".#.",)
    press(page, "Drafts")
    page.get_by_role("button", name="First").click()
    assert picture(page) == ("#.",)


def test_storage_that_is_refused_is_said_before_the_first_stroke(visit):
    page = visit("make.html", script=NO_STORAGE)
    expect(page.locator("#notices")).to_contain_text("not keeping your drawing")
    cell(page, 0, 0).click()
    blank(page, 2, 2)
    press(page, "Drafts")
    page.get_by_role("button", name="20×20").click()
    assert picture(page)[0].startswith("#.")


def test_storage_that_fills_up_is_said_at_once_and_used_again_when_it_can_be(visit):
    page = visit("make.html", script=FULL)
    load(page, ["..."])
    page.evaluate("window.isFull = true")
    cell(page, 0, 0).click()
    expect(page.locator("#notices")).to_contain_text("its storage is full")
    page.evaluate("window.isFull = false")
    cell(page, 0, 1).click()
    expect(page.locator("#notices")).to_be_empty()
    page.reload()
    assert picture(page) == ("##.",)


def test_a_start_that_waits_for_python_keeps_the_click_and_leaves_no_message(visit):
    page = visit("techniques.html", python=True)
    release = hold(page, "python-worker.js")
    follow(page, "make.html")
    upload(page, "##\n#.\n", "step.txt")
    expect(page.locator("#toast")).to_have_text("It will be read in a moment.")
    # This stops the toast's own timer from being what takes it away.
    page.evaluate("for (let timer = setTimeout(() => {}); timer; timer--) clearTimeout(timer)")
    release()
    expect(page.locator("#name")).to_contain_text("2×2")
    assert page.inner_text("#toast") == ""

    image = Image.new("RGB", (120, 120), "white")
    ImageDraw.Draw(image).ellipse((10, 10, 110, 110), fill="black")
    image.save(file := io.BytesIO(), "PNG")
    upload(page, file.getvalue(), "disc.png", "#image-file")
    box = page.get_by_role("button", name="Trace it myself").bounding_box()
    page.locator("#import-size").press_sequentially("12")
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator("#name")).to_contain_text("12×12")


@pytest.mark.parametrize(
    "stored",
    [draft_of(["#"], version=3), draft_of(["#", "##"]), draft_of(["x"]), '{"version": 1', "7"],
    ids=["newer", "ragged", "strange", "cut", "number"],
)
def test_a_draft_that_cannot_be_read_is_left_alone_and_spoils_no_other(visit, stored):
    page = visit("techniques.html")
    page.evaluate("text => (localStorage['nonokit:drawing:odd'] = text)", stored)
    follow(page, "make.html#drawing=odd")
    expect(page.locator("#notices")).to_contain_text("cannot be read")
    cell(page, 0, 0).click()
    press(page, "Drafts")
    expect(page.locator("#list")).to_contain_text("damaged, or from a newer nonokit")
    assert page.evaluate("localStorage['nonokit:drawing:odd']") == stored
