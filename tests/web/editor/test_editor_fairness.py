"""The editor calls nothing fair that is not, and loses nothing without a word."""

import pytest
from playwright.sync_api import expect

import nonokit
from tests.web.editor.drawing import load, panel, picture, settled, signed, upload
from tests.web.visiting import PHONE, Visit, cell, press, shown, touch

RED, NEARLY_RED = "#d93636", "#d93735"
DOTS = ("#......#", ".#....#.", "........", "...##...", "........", "..#..#..")
KITE = ("#.....", ".#....", "..###.", "..###.")


@pytest.fixture(scope="module")
def editor(browser, address):
    with Visit(browser, address, **PHONE) as visit:
        yield visit, visit.open("make.html")


def is_symmetric(rows):
    return all(row == row[::-1] for row in rows)


def test_colours_that_look_alike_are_shown_and_merged_or_set_apart(page):
    load(page, ["rrs", "rww"], {"r": RED, "s": NEARLY_RED, "w": "#fefefe"})
    assert settled(page).startswith("Colours too alike")
    expect(page.locator("#reason .color-sample")).to_have_css(
        "background-color", "rgb(254, 254, 254)"
    )
    press(page, "Fix the colours")
    press(page, "Set apart")
    expect(page.locator("#reason")).to_have_text("1 and 2 look alike")
    page.get_by_role("button", name="Merge").press("Enter")
    assert settled(page).startswith("Fair")
    assert picture(page) == ("rrr", "rww")


def test_only_colours_in_use_count_and_mend_all_sets_them_apart(page):
    load(page, ["rr.", "rbb"], {"r": RED, "s": NEARLY_RED, "b": "#0000ff"})
    assert settled(page).startswith("Fair")
    load(page, ["rr.", "rss"], {"r": RED, "s": NEARLY_RED})
    panel(page, "Mend")
    press(page, "Mend all")
    expect(page.locator("#outcome")).to_contain_text("Changed 1 colour")
    assert (settled(page).startswith("Fair"), picture(page)) == (True, ("rr.", "rss"))


@pytest.mark.parametrize("name", ["Mend all", "Accept 1"])
def test_mending_keeps_a_picture_symmetric(page, name):
    load(page, DOTS)
    panel(page, "Mend")
    page.get_by_role("button", name=name).press("Enter")
    expect(page.locator("#undo")).to_be_enabled()
    assert is_symmetric(picture(page)) and picture(page) != DOTS


def test_nothing_slides_under_a_finger_after_accept(page):
    load(page, KITE, given=[23], locked=[22])
    panel(page, "Mend")
    accept = page.get_by_role("button", name="Accept 1")
    accept.scroll_into_view_if_needed()
    box = accept.bounding_box()
    point = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    touch(page, [point])
    expect(page.locator("#outcome")).to_have_text("There is nothing to mend.")
    assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).id", point) == "accepted"
    expect(page.locator("#accepted")).to_be_focused()
    touch(page, [point])
    assert (signed(page, "given"), signed(page, "locked")) == ({(3, 5)}, {(3, 4)})
    press(page, "Undo")
    expect(page.locator("#accepted")).to_be_hidden()


def test_the_default_download_is_the_whole_draft_and_other_ways_say_what_they_lose(page):
    load(page, KITE, given=[23], locked=[22], credits={"title": "Kite"})
    panel(page, "Finish")
    press(page, "Share")
    expect(page.locator("#sharer")).to_contain_text("may give another picture")
    page.keyboard.press("Escape")
    page.locator("#download").press("Enter")
    page.select_option("#save-as", "text")
    expect(page.locator("#save-note")).to_contain_text("leaves out the picture itself")
    expect(page.locator("#save-note")).to_contain_text("the given cells and the locks")
    page.keyboard.press("Escape")
    page.locator("#download").press("Enter")
    expect(page.locator("#save-note")).to_have_text("Nothing is left out.")
    with page.expect_download() as download:
        page.locator("#save").press("Enter")
    text = download.value.path().read_text()
    assert nonokit.parse(text).goal.rows == KITE
    load(page, DOTS)
    upload(page, text)
    expect(page.locator("#name")).to_have_text("Kite · 6×4")
    assert picture(page) == KITE
    assert (signed(page, "given"), signed(page, "locked")) == ({(3, 5)}, {(3, 4)})


def test_each_test_play_starts_empty_and_spares_the_saved_game(page):
    def test_play():
        with page.expect_popup() as opened:
            page.get_by_role("link", name="Test-play").press("Enter")
        expect(opened.value.locator("#name")).to_contain_text("Your puzzle")
        return opened.value

    load(page, ["##", ".."])
    panel(page, "Finish")
    press(page, "Share")
    real = page.context.new_page()
    real.goto(page.input_value("#play-link"))
    page.keyboard.press("Escape")
    cell(real, 0, 1).click()
    first = test_play()
    assert shown(first) == ("??", "??")
    cell(first, 0, 0).click()
    first.reload()
    cell(first, 0, 1).click()
    expect(first.locator("#win")).to_be_visible()
    second = test_play()
    assert shown(second) == ("??", "??")
    real.reload()
    assert shown(real) == ("?#", "??")
    for tab in first, second, real:
        tab.close()
