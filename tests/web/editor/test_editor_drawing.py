"""The editor's tools, by mouse, touch and keyboard. None of this needs Python."""

import pytest
from playwright.sync_api import expect
from pypdfium2 import PdfDocument

from tests.web.editor.drawing import (
    blank,
    double_press,
    drag,
    load,
    panel,
    picture,
    settled,
    signed,
)
from tests.web.visiting import PHONE, Visit, cell, hold, in_view, middle, press, touch

STEP = ("##...", "#....", ".....", ".....")


@pytest.fixture(scope="module")
def editor(browser, address):
    with Visit(browser, address.replace("/path/", "/no-python/")) as visit:
        yield visit, visit.open("make.html")


@pytest.fixture
def page(editor):
    visit, page = editor
    page.reload()
    blank(page, 5, 4)
    yield page
    visit.check()


def test_the_pencil_leaves_no_gaps_and_the_clues_and_the_thumbnail_follow_it(page):
    page.mouse.move(*middle(page, 0, 0))
    page.mouse.down()
    page.mouse.move(*middle(page, 0, 3))
    expect(page.get_by_label("Row 1: 4")).to_have_text("4")
    first_row = "canvas => [...canvas.getContext('2d').getImageData(0, 0, 5, 1).data]"
    assert page.locator("#thumbnail canvas").evaluate(first_row)[3::4] == [255, 255, 255, 255, 0]
    page.mouse.move(*middle(page, 2, 3))
    page.mouse.up()
    assert picture(page) == ("####.", "...#.", "...#.", ".....")
    cell(page, 0, 1).click()
    drag(page, (1, 3), (2, 3), button="right")
    assert picture(page) == ("#.##.", ".....", ".....", ".....")
    expect(page.get_by_label("Row 1: 1 2")).to_be_visible()


@pytest.mark.parametrize(
    ("buttons", "cells", "result"),
    [
        (["Line"], [(0, 0), (0, 4), (3, 3)], ("#....", ".#...", "..#..", "...#.")),
        (["Rectangle"], [(2, 3), (0, 0), (1, 1)], (".....", ".###.", ".###.", ".....")),
        (["Mirror left and right"], [(0, 0), (0, 1)], ("##.##", ".....", ".....", ".....")),
        (
            ["Mirror left and right", "Mirror top and bottom"],
            [(0, 0)],
            ("#...#", ".....", ".....", "#...#"),
        ),
    ],
)
def test_a_stroke_is_one_step(page, buttons, cells, result):
    for name in buttons:
        press(page, name)
    drag(page, *cells)
    assert picture(page) == result
    press(page, "Undo")
    assert picture(page) == (".....",) * 4
    press(page, "Redo")
    assert picture(page) == result


def test_fill_stops_at_a_diagonal_and_at_the_sides(page):
    load(page, ["..#..", ".#...", "#....", "....."])
    press(page, "Fill")
    cell(page, 0, 0).click()
    assert picture(page) == ("###..", "##...", "#....", ".....")


def test_a_selection_floats_over_what_it_passes(page):
    load(page, ["##...", "#..#.", ".....", "....."])
    press(page, "Select")
    drag(page, (0, 0), (1, 1))
    drag(page, (0, 0), (1, 2))
    assert picture(page) == (".....", "..##.", "..#..", ".....")
    drag(page, (1, 2), (2, 0))
    press(page, "Flip left to right")
    assert picture(page) == (".....", "...#.", "##...", ".#...")
    press(page, "Copy")
    page.keyboard.press("Shift+ArrowRight")
    assert picture(page) == (".....", "...#.", "####.", ".#.#.")
    press(page, "Erase")
    assert picture(page) == (".....", "...#.", "##...", ".#...")


def test_locked_cells_resist_every_tool(page):
    load(page, STEP)
    press(page, "Lock")
    drag(page, (0, 0), (0, 2))
    assert signed(page, "locked") == {(0, 0), (0, 1), (0, 2)}
    press(page, "Select")
    drag(page, (0, 0), (1, 1))
    drag(page, (0, 0), (2, 2))
    panel(page, "Size")
    press(page, "Remove a row at the top")
    assert picture(page) == STEP
    press(page, "Clear")
    press(page, "Fill")
    cell(page, 3, 3).click()
    assert picture(page) == ("##.##", "#####", "#####", "#####")
    expect(page.locator("#toast")).to_contain_text("Locked cells stay")


def test_resizing_from_any_side_takes_the_locks_and_the_given_cells_along(page):
    load(page, STEP, locked=[1], given=[5])
    panel(page, "Size")
    for name in "Add a row at the top", "Add a column at the left", "Remove a row at the bottom":
        press(page, name)
    press(page, "Remove a column at the right")
    assert picture(page) == (".....", ".##..", ".#...", ".....")
    assert (signed(page, "locked"), signed(page, "given")) == ({(1, 2)}, {(2, 1)})
    press(page, "Trim the margins")
    assert picture(page) == ("##", "#.")
    page.fill("#width", "100")
    press(page, "Resize")
    press(page, "Add a column at the left")
    expect(page.locator("#toast")).to_have_text("A side has from 1 to 100 cells.")
    expect(page.locator("#name")).to_have_text("Untitled · 100×2")


def test_colours_are_added_changed_merged_and_removed(page):
    cell(page, 0, 0).click()
    for column in 1, 2:
        press(page, "Colours…")
        press(page, "Add a colour")
        press(page, "Done")
        cell(page, 0, column).click()
    assert picture(page)[0] == "#rb.."
    expect(page.get_by_label("Row 1: 1 black, 1 red, 1 blue")).to_be_visible()
    press(page, "Colours…")
    page.get_by_label("Change colour 3").fill("#ffffff")
    expect(page.locator("#color-fault")).to_contain_text("could not tell white")
    page.get_by_label("Change colour 3").fill("#000000")
    assert picture(page)[0] == "#r#.."
    press(page, "Remove colour 2")
    assert picture(page)[0] == "#.#.."


def test_the_keyboard_alone_draws(page):
    cell(page, 0, 0).focus()
    keys = page.keyboard
    keys.press("r")
    keys.down("Space")
    for key in "ArrowRight", "ArrowRight", "ArrowDown":
        keys.press(key)
    keys.up("Space")
    keys.press("Delete")
    assert picture(page) == ("###..", "##...", ".....", ".....")
    for key in "Control+a", "Shift+ArrowDown", "Shift+ArrowRight", "z", "Control+z", "y":
        keys.press(key)
    assert picture(page) == (".....", "###..", "##...", ".....")
    panel(page, "Finish")
    page.get_by_label("Title", exact=True).press_sequentially("zzz")
    assert picture(page) == (".....", "###..", "##...", ".....")


def test_the_keys_work_from_any_control_that_has_no_use_for_them(page):
    cell(page, 0, 0).click()
    panel(page, "Mend")
    page.press("#aim", "z")
    assert picture(page)[0] == "....."
    panel(page, "Size")
    page.fill("#width", "3")
    cell(page, 0, 1).click()
    page.press("#width", "Enter")
    assert picture(page)[0] == ".#."
    page.keyboard.press("Control+z")
    assert picture(page)[0] == ".#..."
    cell(page, 0, 1).hover()
    page.press("#undo", "x")
    assert picture(page)[0] == "....."


def test_a_double_click_does_not_go_through_a_dialog_that_it_closes(page):
    press(page, "New…")
    double_press(page, page.get_by_role("button", name="Blank grid"))
    expect(page.locator("#undo")).to_be_disabled()
    for _ in range(2):
        cell(page, 0, 0).click()
        press(page, "Colours…")
        press(page, "Add a colour")
        page.keyboard.press("Escape")
    press(page, "Colours…")
    double_press(page, page.get_by_label("Remove colour 1"))
    expect(page.locator("#color-list li")).to_have_count(2)


def test_the_browsers_own_print_gives_the_puzzle_alone(page):
    blank(page, 60, 60)
    drag(page, (0, 0), (0, 56))
    (sheet,) = PdfDocument(page.pdf())
    words = sheet.get_textpage().get_text_range().split()
    assert "57" in words
    others = " ".join(word for word in words if not word.isdigit())
    assert others.startswith("Time: about") and others.endswith("griddlers.net.")
    expect(page.locator(".board")).to_have_count(1)


def test_there_is_nothing_to_press_until_the_script_has_run(visit):
    page = visit("techniques.html")
    release = hold(page, "make.js")
    page.goto(page.url.replace("techniques", "make"), wait_until="commit")
    expect(page.locator("#loading")).to_be_visible()
    expect(page.locator("#new")).to_be_hidden()
    release()
    press(page, "New…")
    expect(page.locator("#starter")).to_be_visible()


def test_the_grid_stays_still_and_the_layers_lie_on_it(page):
    blank(page, 20, 20)
    before = cell(page, 19, 19).bounding_box()
    for column in 0, 2, 4, 6:
        cell(page, 0, column).click()
    assert cell(page, 19, 19).bounding_box() == before
    over = page.locator(".over").bounding_box()
    assert over["x"] + over["width"] == pytest.approx(before["x"] + before["width"], abs=0.5)
    assert over["y"] + over["height"] == pytest.approx(before["y"] + before["height"], abs=0.5)


def test_on_a_phone_all_is_in_reach_and_a_second_finger_zooms(visit):
    page = visit("make.html", **PHONE)
    touch(page, *([middle(page, 2, column)] for column in (2, 4, 6)))
    assert picture(page)[2].startswith("..#####.")
    assert settled(page).startswith("Fair")
    for name in "#pencil", "#mirror-down", "#colors", "#undo", "#headline":
        assert in_view(page.locator(name))
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    before, side = picture(page), cell(page, 0, 0).bounding_box()["width"]
    touch(page, [(150, 350), (200, 350)], [(120, 350), (230, 350)], [(90, 350), (260, 350)])
    assert picture(page) == before
    assert cell(page, 0, 0).bounding_box()["width"] > side
    panel(page, "Mend")
    assert in_view(page.locator("#undo"))
    assert in_view(page.locator("#aim"))
