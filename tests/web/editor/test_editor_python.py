"""The parts of the editor that need Python: mending, starting from a file, and finishing."""

import io

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

import nonokit
from nonokit import Puzzle
from nonokit.grid import differing_cells
from tests.support import puzzles
from tests.support.times import time_of
from tests.web.editor.drawing import downloaded, load, panel, picture, settled, signed, upload
from tests.web.visiting import Visit, cell, link_of, press, shown, tagged

KITE = ("#.....", ".#....", "..###.", "..###.")
SWITCH = ("#..###", ".#.###", "...###", "...###")
SPARSE = tuple(puzzles.random_picture(1, 8, 7, 0.25))
FLAG = Puzzle.from_goal(["rrb.", ".bbb", "r..."], palette=puzzles.palette_of("rb"), author="Me")


@pytest.fixture(scope="module")
def editor(browser, address):
    with Visit(browser, address) as visit:
        yield visit, visit.open("make.html")


def changes(page, before):
    return set(differing_cells(nonokit.Grid(before), nonokit.Grid(picture(page))))


def colors_of(puzzle):
    return [[puzzle.palette.get(sign) for sign in row] for row in puzzle.goal]


def test_a_suggestion_is_previewed_rejected_and_accepted(page):
    load(page, SWITCH)
    panel(page, "Mend")
    first = page.locator("#suggestions .look").first
    expect(first).to_contain_text("Settles all")
    expect(page.locator(".over .rank").last).to_have_text("1")
    first.hover()
    assert settled(page).startswith("Preview · Fair")
    rejected = changes(page, SWITCH)
    assert rejected == tagged(page, "outlined") != set()
    press(page, "Reject 1")
    page.mouse.move(0, 0)
    assert (picture(page), page.locator("#undo").is_disabled()) == (SWITCH, True)
    press(page, "Accept 1")
    assert settled(page).startswith("Fair")
    assert changes(page, SWITCH).isdisjoint(rejected)
    assert nonokit.solve(Puzzle.from_goal(picture(page))).line_solvable


def test_mending_all_keeps_to_the_grade_and_the_locks_and_is_one_step(page):
    load(page, SPARSE, locked=list(range(16)))
    panel(page, "Mend")
    page.select_option("#aim", "medium")
    press(page, "Mend all")
    expect(page.locator("#outcome")).to_contain_text("Changed")
    assert nonokit.grade(Puzzle.from_goal(picture(page))).level in ("easy", "medium")
    assert len(changes(page, SPARSE)) > 1
    assert min(changes(page, SPARSE)) >= (2, 0)
    press(page, "Undo")
    assert picture(page) == SPARSE


def test_where_the_locks_leave_no_repair_cells_can_be_given(page):
    load(page, KITE, locked=list(range(24)))
    panel(page, "Mend")
    press(page, "Mend all")
    expect(page.locator("#outcome")).to_contain_text("The locks leave no repair")
    press(page, "Give cells")
    expect(page.locator("#outcome")).to_contain_text("The picture is unchanged")
    assert settled(page).startswith("Fair")
    puzzle = nonokit.parse(downloaded(page, "json"))
    assert (puzzle.goal.rows, nonokit.solve(puzzle).line_solvable) == (KITE, True)
    assert {puzzle.givens[at] for at in signed(page, "given")} <= {"#", "."}


@pytest.mark.parametrize("format", ["xml", "link", "non"])
def test_a_puzzle_file_opens_with_its_colours_and_credits(page, format):
    load(page, KITE)
    upload(page, nonokit.to_text(FLAG.replace(title=format), format), "flag")
    expect(page.locator("#name")).to_have_text(f"{format} · 4×3")
    assert nonokit.parse(downloaded(page, "json")) == FLAG.replace(title=format)


def test_a_collection_offers_its_puzzles_and_an_ambiguous_one_says_so(page):
    upload(page, puzzles.as_json(puzzles.EASY) + puzzles.as_json(puzzles.rooks(3), title="Rooks"))
    page.get_by_role("button", name="Rooks").click()
    expect(page.locator("#notices")).to_contain_text("More than one picture")
    assert "".join(picture(page)).count("#") == 3


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ('{"rows": [[1]', "cut.json", "cut.json"),
        (puzzles.as_json(puzzles.IMPOSSIBLE), "a.json", "No picture fits these clues"),
        (puzzles.as_json(Puzzle([[101]], [[1]] * 101)), "a.json", "takes 100 cells a side"),
        (b"\x89PNG\r\n\x1a\n\0\0", "cut.heic", "cut.heic: the picture is damaged"),
    ],
    ids=["cut", "impossible", "large", "picture"],
)
def test_a_bad_file_leaves_the_drawing_alone(page, content, name, message):
    draft = load(page, KITE)
    upload(page, content, name)
    expect(page.locator("#notices")).to_contain_text(message, ignore_case=True)
    assert (picture(page), page.url.endswith(draft)) == (KITE, True)


def test_a_puzzle_is_generated_or_taken_from_the_library(page):
    press(page, "New…")
    page.fill("#start-width", "8")
    page.fill("#start-height", "6")
    page.select_option("#start-grade", "medium")
    press(page, "Generate")
    expect(page.locator("#name")).to_have_text("Untitled · 8×6")
    assert "Grade medium" in settled(page)
    press(page, "New…")
    press(page, "The library")
    page.get_by_role("button", name="Koala").click()
    expect(page.locator("#name")).to_contain_text("Koala")
    assert picture(page) == nonokit.library_puzzles(challenges=True)["koala-27"].goal.rows
    assert settled(page).startswith("Fair")


def face():
    image = Image.new("RGBA", (400, 200))
    pen = ImageDraw.Draw(image)
    pen.ellipse((10, 20, 190, 180), fill="#ff9900")
    pen.ellipse((60, 60, 100, 100), fill="#202020")
    pen.rectangle((260, 40, 380, 160), fill="#2040c0")
    return image


@pytest.mark.parametrize("colors", [None, 3])
def test_an_image_is_cropped_and_converted_as_the_command_does_it(page, colors):
    face().save(file := io.BytesIO(), "PNG")
    upload(page, file.getvalue(), "face.png", "#image-file")
    for _ in range(25):
        page.get_by_label("Crop from the top right").press("ArrowLeft")
    page.fill("#import-size", "3")
    expect(page.locator("#import-warning")).to_contain_text("was lost. Try a longer side of")
    page.fill("#import-size", "14")
    page.locator("#import-size").blur()
    expect(page.locator("#import-warning")).to_be_empty()
    page.select_option("#import-colors", str(colors or ""))
    page.locator("#candidates:not([inert])").get_by_role("button", name="Outline").click()
    half = face().crop((0, 0, 200, 200))
    made = nonokit.from_picture(half, 14, colors=colors, style="outline", as_drawn=True)
    assert nonokit.parse(downloaded(page, "json")) == made
    underlay, grid = (page.locator(name).bounding_box() for name in (".underlay", ".over"))
    assert underlay["width"] / grid["width"] == pytest.approx(200 / 181, abs=0.01)


def test_a_png_with_a_pixel_for_each_cell_comes_back_as_it_was(page, tmp_path):
    puzzle = nonokit.library_puzzles()["fire-engine-33"]
    nonokit.write(puzzle, tmp_path / "cells.png")
    page.set_input_files("#file", tmp_path / "cells.png")
    page.locator("#candidates:not([inert])").get_by_role("button", name="Shaded").click()
    assert colors_of(nonokit.parse(downloaded(page, "json"))) == colors_of(puzzle)


def test_the_link_plays_the_puzzle_and_gives_nothing_away(page):
    load(page, FLAG.goal.rows, FLAG.palette | {"g": "#00ff00"})
    panel(page, "Finish")
    credits = {"title": "Flag <b>é", "author": "Me", "license": "CC0-1.0"}
    for name, text in credits.items():
        page.fill(f"#credit-{name}", text)
    press(page, "Share")
    link = page.input_value("#play-link")
    press(page, "Close")
    assert "Flag" not in link
    assert nonokit.parse(link) == FLAG.replace(goal=None, **credits)
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Test-play").click()
    game = opened.value
    expect(game.locator("#name")).to_contain_text("Your puzzle")
    assert shown(game) == ("????",) * 3
    for key, letter in enumerate("rb", 1):
        game.keyboard.press(str(key))
        for r, row in enumerate(FLAG.goal):
            for c in [c for c, sign in enumerate(row) if sign == letter]:
                cell(game, r, c).click()
    expect(game.locator("#win")).to_contain_text("Solved: Flag <b>é")
    game.close()


def test_it_downloads_as_a_picture_and_prints(page):
    load(page, FLAG.goal.rows, FLAG.palette, credits={"title": "Flag", "author": "Me"})
    assert colors_of(nonokit.parse(downloaded(page, "png"))) == colors_of(FLAG)
    assert downloaded(page, "svg-solved").decode() == nonokit.render(FLAG, FLAG.goal)
    page.evaluate("() => { print = () => {}; }")
    press(page, "Print")
    expect(page.locator("#sheet")).to_contain_text(f"Time: {time_of(FLAG)}")
    page.get_by_label("Print how long it takes").uncheck()
    press(page, "Print")
    expect(page.locator("#sheet")).to_have_text("By Me")


def test_a_link_in_the_address_starts_a_draft(visit):
    page = visit(link_of(FLAG).replace("play", "make"))
    expect(page.locator("#name")).to_have_text("Untitled · 4×3")
    assert picture(page) == FLAG.goal.rows
    assert "#drawing=" in page.url
