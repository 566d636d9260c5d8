"""Blotting numbers and drawing half cells."""

import json

import pytest
from playwright.sync_api import expect

import nonokit
from nonokit import Puzzle
from nonokit.blots import with_blots
from tests.web.editor.drawing import (
    downloaded,
    drag,
    load,
    panel,
    picture,
    settled,
    signed,
    upload,
)
from tests.web.visiting import Visit, cell, link_of, press

BOAT = ("..◢◣..", "..##◣.", "..#...", "◥####◤")
COLORS = {"r": "#d93636", "b": "#2b6fd6"}
FLAG = Puzzle.from_goal(["rrbb.", "rbbb.", "r.b.r", "rr..r"], palette=COLORS)


@pytest.fixture(scope="module")
def editor(browser, address):
    with Visit(browser, address) as visit:
        yield visit, visit.open("make.html")


def number(page, axis, line, block):
    return page.locator(f"#frame th[scope={axis}]").nth(line).locator("span").nth(block)


def clues(page, axis="row"):
    """Each clue as a screen reader hears it."""
    heads = page.locator(f"#frame th[scope={axis}]")
    return heads.evaluate_all("heads => heads.map(head => head.ariaLabel.split(': ')[1])")


def stored(page, key):
    return json.loads(page.evaluate("key => localStorage[`nonokit:${key}`]", key))


def test_a_blot_is_judged_at_once_and_stored_only_under_a_new_version(page):
    name = load(page, ["##.", "#.."])
    number(page, "row", 0, 0).click()
    assert (clues(page), settled(page)) == (["blot", "1"], "Fair: one solution Grade easy")
    cell(page, 0, 1).hover()
    page.keyboard.press("Shift+B")
    cell(page, 1, 0).hover()
    page.keyboard.press("b")
    assert (clues(page), clues(page, "col")) == (["blot", "blot"], ["2", "blot", "0"])
    assert settled(page).startswith("Several solutions")
    assert signed(page, "ambiguous") == {(0, 1), (1, 1)}
    record = stored(page, f"drawing:{name}")
    assert (record["version"], record["blots"]) == (2, {"row": [0, 3], "column": [1]})
    panel(page, "Mend")
    expect(page.locator("#mend")).to_contain_text("do not apply to a puzzle with blots")
    expect(page.locator("#mend-all")).to_be_disabled()
    press(page, "Clear 3 blots")
    assert stored(page, f"drawing:{name}")["version"] == 1
    assert stored(page, f"moves:drawing:{name}")["version"] == 2
    page.reload()
    press(page, "Undo")
    assert clues(page) == ["blot", "blot"]


def test_a_blot_follows_its_block(page):
    load(page, ["..###..", "......."], version=2, blots={"row": [2], "column": []})
    press(page, "Pencil")
    for column, clue in (0, "1 blot"), (5, "1 blot"), (3, "1 blot blot"), (2, "1 blot"):
        cell(page, 0, column).click()
        assert clues(page)[0] == clue
    page.keyboard.press("ControlOrMeta+a")
    press(page, "Flip left to right")
    press(page, "Flip top to bottom")
    assert (picture(page)[1], clues(page)) == (".##...#", ["0", "blot 1"])
    panel(page, "Size")
    for clue in "blot 1", "blot 1", "1":
        press(page, "Remove a column at the left")
        assert clues(page)[1] == clue


def test_the_button_blots_all_that_it_can(page):
    load(page, FLAG.goal, FLAG.palette, aim="hard")
    panel(page, "Mend")
    press(page, "Blot numbers")
    expect(page.locator("#outcome")).to_contain_text("No further number can be blotted up to hard")
    assert settled(page).startswith("Fair")
    text = downloaded(page, "draft")
    puzzle = nonokit.parse(text)
    assert (puzzle.variant, json.loads(text)["nonokit_draft"]["version"]) == ("blots", 2)
    assert nonokit.make(puzzle, grade="hard", blots=True).puzzle == puzzle
    before = clues(page), clues(page, "col")
    load(page, ["#"])
    upload(page, text)
    expect(page.locator("#name")).to_contain_text("5×4")
    assert (clues(page), clues(page, "col")) == before


def test_half_cells_turn_in_mirrors_and_flips(page):
    load(page, ["....."] * 4)
    press(page, "Lower right half")
    for mirror in "mn":
        page.keyboard.press(mirror)
    drag(page, (0, 1), (1, 0))
    for mirror in "mn":
        page.keyboard.press(mirror)
    assert picture(page) == (".◢.◣.", "◢...◣", "◥...◤", ".◥.◤.")
    load(page, BOAT, version=2)
    assert settled(page) == f"Fair: one solution Grade {nonokit.make(BOAT).grade}"
    page.keyboard.press("ControlOrMeta+a")
    press(page, "Flip left to right")
    assert picture(page) == ("..◢◣..", ".◢##..", "...#..", "◥####◤")
    press(page, "Flip top to bottom")
    assert picture(page) == ("◢####◣", "...#..", ".◥##..", "..◥◤..")
    panel(page, "Finish")
    link = page.locator("#play").get_attribute("href").removesuffix("&test")
    assert nonokit.parse(link) == Puzzle.from_goal(picture(page)).replace(goal=None)
    load(page, ["◢.", ".◢"], version=2)
    assert len(signed(page, "ambiguous")) == 4


def test_half_cells_exclude_colours_and_blots_without_loss(page):
    toast = page.locator("#toast")
    load(page, FLAG.goal, FLAG.palette)
    press(page, "Upper left half")
    cell(page, 0, 0).click()
    expect(toast).to_contain_text("this drawing is in colour")
    assert picture(page) == FLAG.goal.rows
    load(page, ["#."], version=2, blots={"row": [0], "column": []})
    cell(page, 0, 1).click()
    expect(toast).to_contain_text("Half cells cannot go with blots")
    assert (picture(page), clues(page)) == (("#.",), ["blot"])
    load(page, BOAT, {"#": "#000000", "r": "#d93636"}, version=2)
    number(page, "row", 2, 0).click()
    expect(toast).to_contain_text("Blots cannot go with half cells")
    page.keyboard.press("2")
    cell(page, 0, 0).click()
    expect(toast).to_contain_text("Colours cannot go with half cells")
    press(page, "Colours…")
    press(page, "Remove colour 1")
    expect(page.locator("#color-fault")).to_contain_text("Colours cannot go with half cells")
    assert (picture(page), page.locator("#undo").is_disabled()) == (BOAT, True)


def test_a_palette_that_names_a_half_cell_keeps_it_as_a_colour(page):
    name = load(page, ["◢."], {"◢": "#d93636"})
    page.keyboard.press("ControlOrMeta+a")
    press(page, "Flip left to right")
    assert (picture(page), stored(page, f"drawing:{name}")["version"]) == ((".◢",), 1)


def test_links_open_with_their_variant_and_a_triddler_is_refused(page):
    for puzzle, first_clue in (
        (with_blots(Puzzle.from_goal(["#.##", "####"]), [(0, 1)]), "1 blot"),
        (Puzzle.from_goal(BOAT), "lower right half then lower left half"),
    ):
        page.evaluate(
            "link => (location.hash = link.split('#').slice(1).join('#'))", link_of(puzzle)
        )
        expect(page.locator("#name")).to_contain_text(f"{puzzle.width}×{puzzle.height}")
        assert (picture(page), clues(page)[0]) == (puzzle.goal.rows, first_clue)
    sides = "topleft", "bottomleft", "top", "topright", "bottom", "bottomright"
    upload(page, json.dumps({side: [[3]] for side in sides}))
    expect(page.locator("#notices")).to_contain_text("cannot take a triddler")
    assert picture(page) == BOAT
