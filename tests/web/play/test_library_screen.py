"""The library to pick from."""

import json

from playwright.sync_api import expect

import nonokit
from nonokit.library.catalog import pictures
from tests.support import puzzles
from tests.support.times import time_of
from tests.web.play.shelving import (
    PICTURES,
    all_but_last,
    finish,
    key_of,
    marks_link,
    on_day,
    save_of,
)
from tests.web.test_play_page import GAME, PICTURE, PUZZLE, filled, solve_from_library, won
from tests.web.visiting import PHONE, cell, follow, in_view


def shelf(page, heading):
    return page.locator(f"#tiles h2:has-text('{heading}') + p + ul .tile")


def test_the_library_filters_and_shows_what_is_solved(visit):
    page = visit("play.html")
    page.select_option("#size", "5")
    page.select_option("#grade", "easy")
    count = len(nonokit.library_puzzles(size=5, grade="easy", variant="any"))
    expect(page.locator(".tile small")).to_have_text(["Easy"] * count)
    page.locator(".tile").first.click()
    title = solve_from_library(page)
    page.get_by_role("link", name="Library").click()
    expect(page.locator(".tile:has(canvas)")).to_have_text(title)
    expect(page.locator("#tally")).to_contain_text(f"1 of {count} ")


def test_the_challenges_have_a_shelf_of_their_own_and_tiles_keep_their_numbers(visit):
    page = visit("play.html")
    count = len(nonokit.library_puzzles(grade="lookahead"))
    expect(shelf(page, "Challenges").locator("small")).to_have_text(["Challenge"] * count)
    tile, time = page.get_by_label("No. 169,"), time_of(PICTURES[168])
    expect(tile).to_have_attribute("title", f"No. 169, 25×20, Hard, {time}")
    expect(tile).to_contain_text(time)


def test_each_variant_has_a_shelf_that_its_address_or_its_button_shows(visit):
    page = visit("play.html#triangles", **PHONE)
    expect(page.get_by_role("link", name="Triangles", exact=True)).to_be_focused()
    assert in_view(shelf(page, "Triangles").first)
    page.select_option("#grade", "lookahead")
    page.get_by_role("button", name="Blots").tap()
    expect(page.get_by_role("link", name="Blots", exact=True)).to_be_focused()
    assert in_view(shelf(page, "Blots").first)
    for name in "blots", "triangles":
        grades = [each.grade.capitalize() for each in pictures(variant=name)]
        expect(shelf(page, name).locator("small")).to_have_text(grades)
        expect(shelf(page, name).locator(".estimate")).to_have_count(0)


def test_the_next_puzzle_keeps_to_the_rules_of_the_last(visit):
    page = visit("techniques.html")
    challenges, blots = pictures(grade="lookahead"), pictures(variant="blots")
    last_ordinary = max(challenges, key=lambda each: each.number)
    for won_last, name_of_next in (last_ordinary, "5×5"), (blots[-1], f"No. {blots[0].number} "):
        follow(page, marks_link(won_last.puzzle))
        finish(page, won_last.puzzle)
        page.get_by_role("link", name="Next puzzle").press("Enter")
        expect(page.locator("#name")).to_contain_text(name_of_next)
    expect(page.locator("#estimate")).not_to_contain_text("min")


def test_the_site_s_list_for_programs_has_no_variant(site):
    listed = json.loads((site / "library.json").read_bytes())
    assert [entry["puzzle"]["title"] for entry in listed] == [each.title for each in PICTURES]


def test_the_next_puzzle_is_unsolved_and_keeps_to_the_filters(visit):
    first, solved, third, *_ = sorted(
        nonokit.library_puzzles(size=5, grade="medium").values(), key=PICTURES.index
    )
    items = {
        key_of(first): save_of(all_but_last(first)),
        key_of(solved): save_of(solved.goal, solved=True),
    }
    page = on_day(visit, "2027-03-01", "play.html", items)
    page.select_option("#grade", "medium")
    page.locator(".tile.begun").click()
    finish(page, first)
    expect(page.locator("#win .primary")).to_have_text("Next puzzle")
    page.click("#win .primary")
    number = f"No. {PICTURES.index(third) + 1}"
    expect(page.locator("#name")).to_have_text(f"{number} · 5×5 · Medium")
    expect(page.locator("#estimate")).to_contain_text(time_of(third))
    page.get_by_role("link", name="Library").click()
    expect(page.get_by_label(f"{number},")).to_be_focused()


def test_unfinished_games_from_elsewhere_are_listed_and_keep_their_titles(visit):
    strips = {width: puzzles.puzzle_of(["#" * width]) for width in range(2, 9)}
    items = {
        key_of(puzzle): save_of(["#".ljust(width, "?")], time=width)
        for width, puzzle in strips.items()
    }
    items[key_of(strips[8])] = save_of(["########"], solved=True)
    items |= {"game:v=1&rows=z&columns=1": save_of(["?"]), key_of(strips[7]): "damaged"}
    page = on_day(visit, "2027-03-01", GAME, items)
    grade = nonokit.explain(PUZZLE).grade.capitalize()
    expect(page.locator("#name")).to_have_text(f"Your puzzle · 5×4 · {grade}")
    expect(page.locator("#estimate")).to_contain_text(time_of(PUZZLE))
    cell(page, 0, 0).click()
    page.get_by_role("link", name="Library").click()
    tiles = page.locator("#unfinished .tile:visible")
    expect(tiles).to_have_text(["5×4", "6×1", "5×1", "4×1"])
    page.get_by_text("2 more").click()
    expect(tiles).to_have_count(6)
    tiles.first.click()
    for at in filled(PICTURE)[1:]:
        cell(page, *at).click()
    won(page)
