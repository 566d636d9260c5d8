"""The ways into the solve page and out of it: files, pastes, links, downloads and paper."""

import gzip
import io
import re

import pytest
from PIL import Image, PngImagePlugin
from playwright.sync_api import expect

import nonokit
from tests.support import puzzles
from tests.web.solve.solving import (
    SAILBOAT,
    answered,
    choose_file,
    downloaded,
    hand_over,
    linked,
    solve,
)
from tests.web.visiting import (
    fragment,
    link_of,
    paste,
    press,
    shown,
    tagged,
    with_python,
)

MARKUP = '<img src=x onerror="document.title=1"></script>&amp;'


def test_a_compressed_file_in_windows_1252(page):
    text = nonokit.to_text(puzzles.EASY.replace(title="Zoë €5"), "non")
    choose_file(page, "zoe.non.gz", gzip.compress(text.encode("cp1252")))
    expect(page.get_by_label("Title")).to_have_value("Zoë €5")
    expect(page.locator("#rows")).to_have_value("1 1\n3\n1")


def test_a_file_in_colour_and_its_title_stay_as_they_are(page):
    puzzle = nonokit.Puzzle.from_goal(["rb", "r."], palette={"r": "#ff0000", "b": "#0000ff"})
    choose_file(page, "a.xml", nonokit.to_text(puzzle.replace(title=MARKUP), "xml").encode())
    expect(page.get_by_label("Title")).to_have_value(MARKUP)
    press(page, "Solve")
    answered(page, "no guessing")
    assert shown(page) == ("rb", "r.")
    press(page, "Download…")
    page.select_option("#save-as", "nin")
    press(page, "Save")
    expect(page.locator("#save-fault")).to_contain_text("cannot hold colour")
    page.select_option("#save-as", "json")
    with page.expect_download() as download:
        press(page, "Save")
    assert nonokit.read(download.value.path()) == puzzle.replace(title=MARKUP)
    assert page.locator("img[src=x]").count() == 0


def test_a_file_that_is_no_puzzle_loses_nothing(page):
    page.fill("#rows", "1 2")
    choose_file(page, "broken.json", b'{"rows": [[1]]}')
    expect(page.locator("#open-fault")).to_contain_text("line 1: there is no 'columns' key")
    assert page.input_value("#rows") == "1 2"


def test_a_collection_offers_each_puzzle(page):
    text = puzzles.as_json(puzzles.EASY) + puzzles.as_json(puzzles.AMBIGUOUS)
    page.fill("#rows", "7")
    choose_file(page, "two.jsonl", text.encode())
    page.select_option("#collection", index=1)
    expect(page.locator("#rows")).to_have_value("1\n1")
    press(page, "Undo")
    expect(page.locator("#collection")).to_have_value(re.compile(r"^1\."))
    press(page, "Undo")
    expect(page.locator("#collection")).to_be_hidden()
    assert page.inner_text("#toast") == ""


@pytest.mark.parametrize("form", ["non", "pattern", "puzzlink", "text", "link", "nin"])
def test_pasting_a_whole_puzzle_into_a_box(page, form):
    link = f"https://example.org/play.html{fragment(puzzles.EASY)}"
    text = link if form == "link" else nonokit.to_text(puzzles.EASY, form)
    paste(page, "#rows", text)
    if form == "nin":  # which is only lines of numbers, so it could have been meant as the rows
        press(page, "Open it")
    expect(page.locator("#columns")).to_have_value("2\n1\n3")
    expect(page.locator("#rows")).to_have_value("1 1\n3\n1")


def test_dropping_a_file_saved_as_utf_16(page):
    hand_over(page, "drop", "clues.txt", nonokit.to_text(puzzles.EASY, "text").encode("utf-16"))
    expect(page.locator("#columns")).to_have_value("2\n1\n3")


def test_links_are_followed_and_shared(page, address):
    page.evaluate("hash => { location.hash = hash }", fragment(puzzles.NEEDS_SEARCH))
    answered(page, "beyond line logic")
    link = link_of(puzzles.NEEDS_SEARCH)
    expect(page.locator("#play")).to_have_attribute("href", address + link)
    press(page, "Share")
    assert page.input_value("#solve-link") == address + link.replace("play", "index")
    page.keyboard.press("Escape")
    assert downloaded(page, "link").read_text() == f"{address}{link}\n"


def test_printing_gives_one_sheet_without_the_page(page, tmp_path):
    from pypdf import PdfReader

    solve(page, puzzles.EASY)
    answered(page, "no guessing")
    page.evaluate("() => { window.print = () => { document.body.dataset.printed = 'yes' } }")
    press(page, "Print")
    expect(page.locator("body")).to_have_attribute("data-printed", "yes")
    page.pdf(path=tmp_path / "sheet.pdf")
    (sheet,) = PdfReader(tmp_path / "sheet.pdf").pages
    clues, time = sheet.extract_text().split("Time:")
    assert sorted(filter(str.isalnum, clues)) == sorted("1131213")
    assert time.split()[:3] == ["under", "1", "min"]


@pytest.mark.parametrize("way", ["Open", "drop", "paste"])
@pytest.mark.parametrize("picture", [("#..#", ".#.#"), (".#.#", "#..#"), (".r.b", "r..b")])
def test_a_png_with_a_pixel_for_each_cell_opens_with_its_picture(page, tmp_path, way, picture):
    palette = {"r": "#d93636", "b": "#3366cc"} if "r" in picture[0] else None
    file = tmp_path / "cells.png"
    nonokit.write([nonokit.Puzzle.from_goal(picture, palette=palette, title="Zoë")], file)
    hand_over(page, way, file.name, file.read_bytes(), "image/png")
    expect(page.get_by_label("Title")).to_have_value("Zoë")
    by_command = nonokit.read(file)
    assert linked(page, "#play") == by_command.replace(goal=None)
    press(page, "Solve")
    answered(page, "Ambiguous")
    assert shown(page) == by_command.goal.rows
    assert tagged(page, "outlined") == {(0, 0), (0, 1), (1, 0), (1, 1)}


def test_a_png_keeps_each_kind_of_text_and_says_that_it_has_more_frames(page):
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Title", "Zoë")
    notes.add_text("Author", "Åsa", zip=True)
    notes.add_itxt("Copyright", "© 花", zip=True)
    first, second = (Image.new("RGB", (2, 1), color) for color in ("black", "red"))
    first.save(file := io.BytesIO(), "PNG", pnginfo=notes, save_all=True, append_images=[second])
    choose_file(page, "frames.png", file.getvalue())
    expect(page.locator("#remark")).to_contain_text("Only the first frame")
    credits = {"title": "Zoë", "author": "Åsa", "copyright": "© 花"}
    assert linked(page, "#play") == nonokit.Puzzle([[2]], [[1], [1]], **credits)


def test_a_downloaded_png_opens_again(page):
    solve(page, SAILBOAT)
    answered(page, "One solution")
    content = downloaded(page, "png").read_bytes()
    press(page, "Clear")
    choose_file(page, "boat", content)
    expect(page.locator("#totals")).to_contain_text(f"{SAILBOAT.width}×{SAILBOAT.height}")
    assert linked(page, "#play") == nonokit.Puzzle(SAILBOAT.rows, SAILBOAT.columns)


def test_a_name_pasted_into_a_credit_is_only_a_name(page):
    page.fill("#rows", "1 2")
    for field, text in ("author", "Ann Example"), ("license", "https://example.org/by.html"):
        paste(page, f"#credit-{field}", text)
        with_python(page)
        assert page.input_value(f"#credit-{field}") == text
        assert page.inner_text("#toast") == page.inner_text("#notices") == ""


@pytest.mark.parametrize("way", ["into an empty box", "among clues", "by a keyboard's own key"])
def test_a_cut_link_stays_out_of_the_boxes_and_is_named_until_the_next_edit(page, address, way):
    cut = (address + link_of(SAILBOAT))[:-20]
    rows = "" if way == "into an empty box" else "1 1\n"
    page.fill("#rows", rows)
    if way == "by a keyboard's own key":
        page.keyboard.insert_text(cut)
    else:
        paste(page, "#rows", cut)
    expect(page.locator("#notices")).to_contain_text("This link is cut short")
    assert (page.input_value("#rows"), page.inner_text("#faults")) == (rows, "")
    page.keyboard.type("3")
    expect(page.locator("#notices")).to_be_empty()


@pytest.mark.parametrize("kind", ["TIFF", "PDF"])
def test_a_picture_that_browsers_cannot_show_gets_advice_that_works(page, kind):
    Image.new("RGB", (3, 3)).save(picture := io.BytesIO(), kind)
    advice = (
        "cat.img: this is not text; if it is a PDF or a picture, take a screenshot of it, and open"
        " that here."
    )
    hand_over(page, "drop", "cat.img", picture.getvalue())
    expect(page.locator("#notices")).to_contain_text(advice)
    choose_file(page, "cat.img", picture.getvalue())
    expect(page.locator("#open-fault")).to_have_text(advice)
    page.fill("#pasted", nonokit.to_text(puzzles.EASY, "non"))
    press(page, "Open")
    expect(page.locator("#rows")).to_have_value("1 1\n3\n1")


def test_a_picture_format_without_a_solution_gets_no_advice_for_the_command(page):
    solve(page, puzzles.IMPOSSIBLE)
    press(page, "Download…")
    page.select_option("#save-as", "pbm")
    press(page, "Save")
    expect(page.locator("#save-fault")).to_have_text(
        "Pbm holds only a picture, and this puzzle has no goal that meets its clues."
    )


@pytest.mark.parametrize("columns", ["2\n\n1\n3", "2\n1\n\n2\n1", "Columns\n2\n1\n\n3", "1\n-\n1"])
def test_a_paste_into_one_box_leaves_the_other_alone(page, columns):
    page.fill("#rows", "1 1\n3\n1")
    paste(page, "#columns", columns)
    expect(page.locator("#columns")).to_have_value(columns)
    with_python(page)  # which comes after any reading of the paste
    assert (page.input_value("#rows"), page.input_value("#columns")) == ("1 1\n3\n1", columns)


def test_a_whole_puzzle_pasted_over_typed_clues_can_be_undone(page):
    page.fill("#rows", "4 4")
    paste(page, "#columns", nonokit.to_text(puzzles.EASY, "non"))
    expect(page.locator("#rows")).to_have_value("1 1\n3\n1")
    press(page, "Undo")
    assert (page.input_value("#rows"), page.input_value("#columns")) == ("4 4", "")


def test_a_download_has_the_credits_that_are_shown(page):
    credited = SAILBOAT.replace(author="An artist", copyright="© 2020")
    choose_file(page, "boat.non", nonokit.to_text(credited, "non").encode())
    expect(page.get_by_label("Copyright")).to_have_value("© 2020")
    solve(page, puzzles.EASY)
    answered(page, "no guessing")
    page.get_by_label("Title").fill("Four")
    assert nonokit.read(downloaded(page)) == puzzles.EASY.replace(
        title="Four", goal=puzzles.EASY_ROWS
    )


def test_the_marks_of_a_file_go_on_to_the_game(page):
    saved = ("#??", "???", "?.?")
    choose_file(page, "begun.json", puzzles.as_json(puzzles.EASY, saved=saved).encode())
    expect(page.locator("#details")).to_contain_text("saved marks")
    game = page.context.new_page()
    expect(page.locator("#play")).to_have_attribute("href", re.compile("marks="))
    game.goto(page.get_attribute("#play", "href"))
    expect(game.locator(".cell")).to_have_count(9)
    assert shown(game) == saved
    game.close()
