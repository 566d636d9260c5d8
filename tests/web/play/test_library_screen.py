"""The library to pick from."""

from playwright.sync_api import expect

import nonokit
from tests.support import puzzles
from tests.support.times import time_of
from tests.web.play.shelving import PICTURES, all_but_last, finish, key_of, on_day, save_of
from tests.web.test_play_page import GAME, PICTURE, PUZZLE, filled, solve_from_library, won
from tests.web.visiting import cell


def test_the_library_filters_and_shows_what_is_solved(visit):
    page = visit("play.html")
    page.select_option("#size", "5")
    page.select_option("#grade", "easy")
    count = len(nonokit.library_puzzles(size=5, grade="easy"))
    expect(page.locator(".tile small")).to_have_text(["Easy"] * count)
    page.locator(".tile").first.click()
    title = solve_from_library(page)
    page.get_by_role("link", name="Library").click()
    expect(page.locator(".tile:has(canvas)")).to_have_text(title)
    expect(page.locator("#tally")).to_contain_text(f"1 of {count} ")


def test_the_challenges_have_a_shelf_of_their_own_and_tiles_keep_their_numbers(visit):
    page = visit("play.html")
    count = len(nonokit.library_puzzles(grade="lookahead"))
    expect(page.locator("#tiles h2").last).to_have_text("Challenges")
    expect(page.locator(".tiles").last.locator("small")).to_have_text(["Challenge"] * count)
    tile, time = page.get_by_label("No. 169,"), time_of(PICTURES[168])
    expect(tile).to_have_attribute("title", f"No. 169, 25×20, Hard, {time}")
    expect(tile).to_contain_text(time)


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
