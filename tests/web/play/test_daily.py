"""The daily puzzle and its streak."""

import json
from datetime import UTC, date, datetime, timedelta

import pytest
from playwright.sync_api import expect

import nonokit
from tests.web.play.shelving import (
    PICTURES,
    all_but_last,
    daily_of,
    finish,
    key_of,
    marks_link,
    on_day,
    save_of,
    set_day,
    stored,
)
from tests.web.test_play_page import solve_from_library, storing
from tests.web.visiting import cell, follow, in_node, link_of, press, shown

YESTERDAY, TODAY, TOMORROW = "2027-02-28", "2027-03-01", "2027-03-02"
TODAYS = daily_of(TODAY)


def test_each_day_has_the_puzzle_that_it_has_always_had(site, app_source):
    script = """
    import { Library } from "./js/library.js";
    const library = new Library(input.head);
    output = input.days.map((day) => library.dailyPuzzle(day).title);
    """
    head = json.loads(next(site.glob("app/*/library.json")).read_bytes())
    days = [str(date(2026, 6, 1) + timedelta(days)) for days in range(400)]
    titles = in_node(app_source, script, {"head": head, "days": days})
    assert titles == [daily_of(day).title for day in days]


def test_the_daily_puzzle_keeps_a_streak(visit):
    days = {f"nonokit:daily:{day}": "true" for day in ("2027-02-25", "2027-02-27", "2027-02-28")}
    page = visit("techniques.html", script=storing(**days), timezone_id="Pacific/Auckland")
    now = datetime(2027, 2, 28, 20, tzinfo=UTC)  # 1 March there
    page.clock.set_fixed_time(now)
    page.get_by_role("link", name="Play").click()
    expect(page.locator("#streak")).to_have_text("Streak: 2 days")
    page.click("#daily")
    solve_from_library(page)
    expect(page.locator("#win")).to_contain_text("Streak: 3 days")
    assert page.evaluate("localStorage['nonokit:daily:2027-03-01']") == "true"
    page.clock.set_fixed_time(now + timedelta(days=2))
    page.get_by_role("link", name="Library").click()
    expect(page.locator("#streak")).to_contain_text("start a streak")


def shared_links(page):
    press(page, "Share")
    return [page.input_value(f"#{kind}-link").rpartition("/")[2] for kind in ("play", "marks")]


def test_a_link_with_marks_counts_for_its_day_on_another_device_after_midnight(visit):
    begun = {key_of(TODAYS, TODAY): save_of(all_but_last(TODAYS))}
    plain, with_marks = shared_links(on_day(visit, TODAY, "play.html#daily", begun))
    assert nonokit.parse(plain).rows == TODAYS.rows
    assert tuple(nonokit.parse(with_marks).saved) == all_but_last(TODAYS)

    page = on_day(visit, TOMORROW, with_marks, {f"daily:{YESTERDAY}": True})
    expect(page.locator("#name")).to_contain_text("Daily, 1 March")
    page.reload()
    finish(page, TODAYS)
    expect(page.locator("#win")).to_contain_text("Streak: 2 days")
    follow(page, plain)
    expect(page.get_by_role("link", name="Play today")).to_be_visible()


def test_every_way_to_todays_puzzle_leads_to_one_game(visit):
    page = on_day(visit, TODAY, "play.html#daily")
    cell(page, 0, 0).click(button="right")
    page.get_by_role("link", name="Library").click()
    page.locator(".tile.begun").click()
    cell(page, 0, 1).click(button="right")
    follow(page, link_of(TODAYS))
    cell(page, 0, 2).click(button="right")
    follow(page, "play.html#daily")
    expect(cell(page, 0, 0)).to_be_visible()
    assert shown(page)[0].startswith("...?")
    assert len(stored(page, "game:")) == 1
    # The second release put no day in its links.
    follow(page, marks_link(TODAYS))
    finish(page, TODAYS)
    assert stored(page, "daily:") == {TODAY: True}


def test_a_game_that_was_begun_before_its_day_goes_on_as_the_daily(visit):
    page = on_day(visit, TODAY, "play.html#daily", {key_of(TODAYS): save_of(all_but_last(TODAYS))})
    finish(page, TODAYS)
    page.reload()
    expect(page.locator("#win")).to_contain_text("Streak: 1 day")
    page.get_by_role("link", name="Library").click()
    expect(page.locator("#daily canvas")).to_be_visible()


def test_a_false_or_future_day_does_not_count_and_says_so(visit):
    page = on_day(visit, TODAY, f"play.html#daily={TOMORROW}")
    expect(page.locator("#notices")).to_contain_text("2 March is not out yet")
    expect(page.locator("#shelf")).to_be_visible()
    for puzzle, day, words in [
        (daily_of(TOMORROW), TOMORROW, "not out yet"),
        (daily_of(YESTERDAY), TODAY, "do not go together"),
        (PICTURES[0], "soon", "do not go together"),
    ]:
        follow(page, marks_link(puzzle, day))
        expect(page.locator("#name")).to_contain_text(f"No. {PICTURES.index(puzzle) + 1} ")
        expect(page.locator("#notices")).to_contain_text(words)
        finish(page, puzzle)
    assert stored(page, "daily:") == {}


def test_a_future_game_that_was_saved_opens_but_counts_only_once_its_day_comes(visit):
    begun = {key_of(TODAYS, TODAY): save_of(all_but_last(TODAYS))}
    page = on_day(visit, YESTERDAY, "play.html", begun)
    page.locator("#unfinished").get_by_text("1 March").click()
    finish(page, TODAYS)
    assert stored(page, "daily:") == {}
    set_day(page, TODAY)
    page.reload()
    expect(page.locator("#win")).to_contain_text("Streak: 1 day")


@pytest.mark.parametrize("wake", ["reload", "show"])
def test_a_tab_keeps_an_unfinished_day_but_a_bookmark_gives_todays(visit, wake):
    def woken():
        if wake == "reload":
            page.reload()
        else:
            page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    begun = {key_of(TODAYS, TODAY): save_of(all_but_last(TODAYS))}
    page = on_day(visit, TODAY, f"play.html#daily={TODAY}", begun)
    name = page.locator("#name")
    expect(name).to_contain_text("Daily ·")
    bookmark = page.url
    set_day(page, TOMORROW)
    woken()
    finish(page, TODAYS)
    woken()
    expect(name).to_contain_text("Daily ·")
    assert "#" not in "".join(shown(page))

    cell(page, 0, 0).click()
    set_day(page, "2027-03-03")
    page.goto(bookmark)
    expect(page.locator("#frame .cell[data-state=filled]")).to_have_count(0)
    expect(name).to_contain_text("Daily ·")
    assert page.url == bookmark
