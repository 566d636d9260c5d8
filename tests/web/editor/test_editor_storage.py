"""Drafts that storage has no room for, deleted drafts, and a draft's own file."""

import base64
import io
import json

from PIL import Image
from playwright.sync_api import expect

import nonokit
from tests.web.editor.drawing import blank, double_press, load, panel, picture, signed, upload
from tests.web.visiting import NO_STORAGE, PHONE, cell, follow, link_of, press

FILL_STORAGE = """() => {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith("nonokit:moves:")) localStorage.removeItem(key);
  }
  for (let size = 2 ** 22; size >= 1; size /= 2) {
    try {
      localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size);
    } catch {}
  }
}"""
PALETTE = {"u": "#00aa00", "r": "#ff0000", "#": "#000000"}
BOX = {"left": -0.5, "top": 0, "right": 2, "bottom": 2}


def jpeg():
    Image.new("RGB", (8, 8), "blue").save(file := io.BytesIO(), "JPEG")
    return base64.b64encode(file.getvalue()).decode()


def load_whole(page, title):
    """Opens an ambiguous drawing that has everything that a draft can have."""
    credits = {"title": title, "author": "Me"}
    fields = {"locked": [1, 2], "given": [5], "aim": "hard", "underlay": BOX, "credits": credits}
    name = load(page, ["r.#", ".r."], PALETTE, **fields)
    underlay = json.dumps({"version": 1, "jpeg": jpeg()})
    page.evaluate(f"text => (localStorage['nonokit:underlay:{name}'] = text)", underlay)


def assert_whole(page, title):
    expect(page.locator("#name")).to_have_text(f"{title} · 3×2")
    assert picture(page) == ("r.#", ".r.")
    assert (signed(page, "locked"), signed(page, "given")) == ({(0, 1), (0, 2)}, {(1, 2)})
    expect(page.locator("#aim")).to_have_value("hard")
    expect(page.locator("#palette button:not(.half)")).to_have_count(1 + len(PALETTE))
    expect(page.locator(".underlay")).to_have_js_property("width", 8)
    expect(page.locator(".underlay")).to_be_visible()


def item(page, title):
    return page.locator("#list li").filter(has_text=title)


def test_with_storage_full_the_advice_gives_a_file_that_brings_all_of_it_back(visit):
    page = visit("make.html")
    load_whole(page, "")
    panel(page, "Finish")
    page.fill("#credit-title", "K")
    page.evaluate(FILL_STORAGE)
    page.fill("#credit-title", "Kite")
    with page.expect_download() as download:
        page.locator("#notices").get_by_role("button", name="Download").click()
    assert download.value.suggested_filename == "kite.json"
    text = download.value.path().read_text(encoding="utf-8")

    elsewhere = visit("make.html", script=NO_STORAGE)
    upload(elsewhere, text)
    assert_whole(elsewhere, "Kite")
    puzzle = nonokit.parse(text)
    assert (puzzle.goal.rows, puzzle.givens.rows) == (("r.#", ".r."), ("???", "??."))
    assert (puzzle.title, puzzle.author) == ("Kite", "Me")


def test_unsaved_work_is_marked_and_nothing_replaces_it(visit):
    one = visit("make.html")
    load(one, ["...", "..."], credits={"title": "Both"})
    cell(one, 1, 2).click()
    one.evaluate(FILL_STORAGE)
    before = cell(one, 0, 0).bounding_box()
    press(one, "Lock")
    for column in 0, 1:
        cell(one, 0, column).click()
    expect(one.locator("#unsaved")).to_be_visible()
    assert cell(one, 0, 0).bounding_box() == before

    # This stroke makes the draft no longer, so it is stored.
    two = one.context.new_page()
    two.goto(one.url)
    cell(two, 1, 0).click()
    expect(one.locator("#notices")).to_contain_text("Both are among your drafts")
    assert (picture(one), signed(one, "locked")) == (("...", "..#"), {(0, 0), (0, 1)})

    follow(one, link_of(nonokit.Puzzle.from_goal(["##"])).replace("play", "make"))
    expect(one.locator("#name")).to_contain_text("2×1")
    press(one, "Drafts")
    item(one, "Both").filter(has_text="Not saved").locator(".look").click()
    press(one, "Undo")
    warnings = []
    one.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    one.reload()
    assert (warnings, signed(one, "locked")) == (["beforeunload"], {(0, 0)})

    two.evaluate("localStorage.removeItem('filler')")
    one.wait_for_function("() => !localStorage.filler")
    one.reload()
    expect(one.locator("#unsaved")).to_be_hidden()
    assert (len(warnings), signed(one, "locked")) == (1, {(0, 0)})
    two.reload()
    assert (picture(two), signed(two, "locked")) == (("...", "#.#"), set())


def test_a_deleted_draft_outlasts_a_reload_and_gives_way_only_to_unsaved_work(visit):
    page = visit("make.html", **PHONE)
    load_whole(page, "Kite")
    load(page, ["#."], credits={"title": "Other"})
    page.evaluate(FILL_STORAGE)
    press(page, "Drafts")
    double_press(page, item(page, "Kite").get_by_role("button", name="Delete"), "touch")
    page.reload()
    press(page, "Drafts")
    places = [item(page, title).bounding_box() for title in ("Kite", "Other")]
    double_press(page, page.get_by_role("button", name="Bring back"), "touch")
    expect(page.get_by_role("button", name="Delete", exact=True)).to_have_count(2)
    assert [item(page, title).bounding_box() for title in ("Kite", "Other")] == places
    double_press(page, item(page, "Kite").locator(".look"), "touch")
    assert_whole(page, "Kite")

    blank(page, 3, 3)
    cell(page, 0, 0).click()
    press(page, "Drafts")
    expect(item(page, "Untitled")).to_contain_text("Not saved")
    item(page, "Kite").get_by_role("button", name="Delete").click()
    expect(item(page, "Untitled")).not_to_contain_text("Not saved")
    expect(item(page, "Kite")).to_contain_text("Goes with this page")
    press(page, "Bring back")
    item(page, "Kite").locator(".look").click()
    assert_whole(page, "Kite")
