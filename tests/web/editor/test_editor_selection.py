"""Moving, copying and pasting a selection. None of this needs Python."""

import pytest
from playwright.sync_api import expect

import nonokit
from tests.web.editor.drawing import drag, load, picture, signed
from tests.web.visiting import Visit, cell, link_of, press

RED, BLUE = "#d93636", "#2b6fd6"


@pytest.fixture(scope="module")
def editor(browser, address):
    with Visit(browser, address.replace("/path/", "/no-python/")) as visit:
        visit.context.grant_permissions(["clipboard-read", "clipboard-write"])
        yield visit, visit.open("make.html")


@pytest.fixture
def page(editor):
    visit, page = editor
    link = link_of(nonokit.Puzzle.from_goal(["#"]))
    page.evaluate("text => navigator.clipboard.writeText(text)", link)
    press(page, "Select")
    yield page
    visit.check()


def test_a_copy_is_pasted_beside_it_or_at_the_cursor_with_its_given_cells(page):
    name = load(page, ["rb...", "r....", "....."], {"r": RED, "b": BLUE}, given=[1, 6])
    drag(page, (0, 0), (1, 1))
    page.keyboard.press("ControlOrMeta+c")
    page.keyboard.press("ControlOrMeta+v")
    assert picture(page) == ("rbrb.", "r.r..", ".....")
    page.keyboard.press("z")
    cell(page, 1, 3).hover()
    page.keyboard.press("ControlOrMeta+v")
    assert picture(page) == ("rb...", "r..rb", "...r.")
    assert signed(page, "given") == {(0, 1), (1, 1), (1, 4), (2, 4)}
    assert page.url.endswith(name)
    page.keyboard.press("z")
    assert picture(page) == ("rb...", "r....", ".....")


def test_a_cut_goes_into_another_draft_in_its_own_colours(page):
    load(page, ["rb.", "..."], {"r": RED, "b": BLUE}, given=[0])
    drag(page, (0, 0), (0, 1))
    page.keyboard.press("ControlOrMeta+x")
    assert (picture(page), signed(page, "given")) == (("...", "..."), set())
    load(page, ["....", "r..q"], {"r": "#00aa00", "q": BLUE})
    page.keyboard.press("ControlOrMeta+v")
    assert (picture(page), signed(page, "given")) == (("aq..", "r..q"), {(0, 0)})
    expect(cell(page, 0, 0)).to_have_css("--paint", RED)


def test_the_buttons_copy_and_paste_clear_of_locked_cells(page):
    load(page, ["##..", "##.."], locked=[0, 1, 4, 5])
    drag(page, (0, 0), (1, 1))
    press(page, "Copy")
    assert picture(page) == ("####", "####")
    load(page, ["..", ".."], locked=[3])
    page.keyboard.press("ControlOrMeta+v")
    expect(page.locator("#toast")).to_have_text("Locked cells leave no room for the copy.")
    load(page, ["...", "..."])
    expect(page.locator("#toast")).to_be_empty()
    press(page, "Paste")
    assert picture(page) == ("##.", "##.")


def test_a_selection_is_refused_by_locked_cells_however_it_moves(page):
    start = ("#.....", "......")
    load(page, start, locked=[4, 6], given=[0])
    drag(page, (0, 0), (0, 1))
    for move in lambda: drag(page, (0, 0), (0, 4)), lambda: page.keyboard.press("Shift+ArrowDown"):
        move()
        assert (picture(page), signed(page, "given")) == (start, {(0, 0)})
    drag(page, (0, 0), (0, 3))
    expect(page.locator("#toast")).to_be_empty()
    press(page, "Flip left to right")
    expect(page.locator("#toast")).to_contain_text("would cover locked cells")
    assert (picture(page), signed(page, "given")) == (("...#..", "......"), {(0, 3)})


def test_given_cells_move_and_flip_with_their_cells(page):
    load(page, ["#...", "##.#", "...."], given=[0, 1, 7])
    drag(page, (0, 0), (1, 1))
    drag(page, (0, 0), (1, 2))
    assert (picture(page), signed(page, "given")) == (("....", "..#.", "..##"), {(1, 2), (1, 3)})
    drag(page, (1, 2), (1, 0))
    press(page, "Flip top to bottom")
    assert picture(page) == ("....", "##.#", "#...")
    assert signed(page, "given") == {(2, 0), (2, 1), (1, 3)}
    page.keyboard.press("Delete")
    assert (picture(page), signed(page, "given")) == (("....", "...#", "...."), {(1, 3)})
