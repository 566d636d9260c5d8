"""What is typed on the solve page is kept, and whatever replaces it can be undone."""

import json
import re
import time
from http.server import SimpleHTTPRequestHandler
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from nonokit.clues import clue_text
from tests.support import puzzles
from tests.web.solve.solving import SAILBOAT
from tests.web.test_play_page import storing
from tests.web.visiting import NO_STORAGE, Visit, fragment, hold, link_of, press, serving

TYPED = "1 1\n3\n2 x"
BOAT = link_of(SAILBOAT.replace(author="An artist", copyright="© 2020")).replace("play", "index")
# Version 1 of a draft. Visitors hold these, so it may never change.
DRAFT = {
    "version": 1,
    "time": 1800000000000,
    "typed": True,
    "solved": False,
    "before": None,
    "rows": "1r",
    "columns": "",
    "opened": {"rows": [], "columns": []},
    "credits": {"title": "Dot"},
}


def typed(visit, **options):
    page = visit("", **options)
    expect(page.locator("#totals")).to_contain_text("0×0")
    page.fill("#rows", TYPED)
    return page


def holds(page, rows):
    expect(page.locator("#rows")).to_have_value(rows)


def credits_of(page):
    return [page.get_by_label(name).input_value() for name in ("Title", "Author", "Copyright")]


def test_half_a_puzzle_outlasts_a_reload_and_the_tab(visit):
    page = typed(visit)
    page.reload()
    holds(page, TYPED)
    later = page.context.new_page()
    address = page.url
    page.close()
    later.goto(address)
    holds(later, TYPED)


def test_a_stored_draft_opens_and_a_damaged_one_is_passed_over(visit):
    broken = json.dumps(DRAFT | {"time": 1900000000000, "opened": None})
    script = storing(**{"nonokit:draft:a": json.dumps(DRAFT), "nonokit:draft:b": broken})
    page = visit("", script=script)
    holds(page, "1r")
    assert credits_of(page)[0] == "Dot"


def test_each_tab_keeps_its_own_draft(visit):
    first = typed(visit)
    second = first.context.new_page()
    second.goto(first.url)
    holds(second, TYPED)
    second.fill("#rows", "5")
    for page, rows in (first, TYPED), (second, "5"):
        page.reload()
        holds(page, rows)


def listed(page):
    return page.locator("#recent option").count() - 1


def type_more(page, text):
    page.press("#rows", "ControlOrMeta+End")
    page.keyboard.type(text)


def test_stages_of_one_puzzle_are_one_draft_and_push_no_other_out(visit):
    page = typed(visit)
    press(page, "Clear")
    rows = "4\n5"
    page.fill("#rows", rows)
    for _ in range(3):
        page.reload()
        holds(page, rows)
        type_more(page, "\n1")
        rows += "\n1"
    for _ in range(2):
        press(page, "Swap")
    assert (page.evaluate("localStorage.length"), listed(page)) == (2, 1)
    # With these, the list is full.
    others = {f"nonokit:draft:{n}": DRAFT | {"time": n, "rows": f"{n}0\n" * 3} for n in range(18)}
    page.evaluate(
        "all => Object.keys(all).forEach(key => localStorage[key] = JSON.stringify(all[key]))",
        others,
    )
    for _ in range(3):
        # Each of these visits is another tab's, for all that the page can tell.
        page.evaluate("addEventListener('pagehide', () => sessionStorage.clear())")
        page.reload()
        holds(page, rows)
        type_more(page, "\n2")
        rows += "\n2"
    assert listed(page) == 19
    page.select_option("#recent", index=1)
    holds(page, TYPED)


def test_stages_that_an_earlier_release_stored_go_before_another_puzzle(visit):
    stages = {
        f"nonokit:draft:{n}": json.dumps(DRAFT | {"time": 2 + n, "rows": "4\n" * (5 + n)})
        for n in range(19)
    }
    oldest = {"nonokit:draft:oldest": json.dumps(DRAFT | {"time": 1, "rows": TYPED})}
    page = visit("", script=storing(**stages, **oldest))
    expect(page.locator("#totals")).to_contain_text("0×23")
    press(page, "Clear")
    page.fill("#rows", "9")
    press(page, "Clear")
    assert listed(page) == 20
    page.select_option("#recent", "oldest")
    holds(page, TYPED)


@pytest.mark.parametrize("way", ["at once", "a key at a time"])
def test_a_puzzle_that_is_typed_over_keeps_its_draft(visit, way):
    page = typed(visit)
    page.fill("#columns", "2\n1\n3")
    page.reload()
    holds(page, TYPED)
    for box in "#rows", "#columns":
        page.press(box, "ControlOrMeta+a" if way == "at once" else "ControlOrMeta+End")
        while page.input_value(box):
            page.keyboard.press("Backspace")
        page.keyboard.type("7\n8")
    assert listed(page) == 1
    page.select_option("#recent", index=1)
    holds(page, TYPED)
    assert page.input_value("#columns") == "2\n1\n3"


def test_two_tabs_that_go_on_with_one_draft_both_keep_their_work(visit):
    first = typed(visit)
    with first.expect_popup() as opened:  # which, like a duplicate, copies the session's storage
        first.evaluate("open(location.href)")
    holds(opened.value, TYPED)
    for page, more in (opened.value, "\n8"), (first, "\n9"):
        type_more(page, more)
    for page, more in (opened.value, "\n8"), (first, "\n9"):
        page.reload()
        holds(page, TYPED + more)
        assert listed(page) == 1


@pytest.mark.parametrize("path", ["index.html", BOAT], ids=["a draft", "a link"])
def test_what_is_typed_before_the_script_runs_stays(visit, path):
    first = typed(visit)
    page = first.context.new_page()
    release = hold(page, "solve.js")
    page.goto(urljoin(first.url, path), wait_until="commit")
    page.fill("#rows", "6 6")
    page.get_by_label("Author").fill("Me")
    release()
    expect(page.locator("#totals")).to_contain_text("0×1")
    assert (page.input_value("#rows"), credits_of(page)[1]) == ("6 6", "Me")
    press(page, "Undo")
    holds(page, "\n".join(map(clue_text, SAILBOAT.rows)) if path == BOAT else TYPED)
    page.select_option("#recent", index=1)
    holds(page, "6 6")


@pytest.mark.parametrize("replacement", ["Example", "Clear", "a link"])
@pytest.mark.parametrize("way", ["Undo", "Back", "reload and Undo", "the list"])
def test_any_replacement_can_be_undone(visit, replacement, way):
    page = typed(visit)
    if replacement == "a link":
        page.evaluate("hash => { location.hash = hash }", fragment(puzzles.EASY))
    else:
        press(page, replacement)
    expect(page.locator("#rows")).not_to_have_value(TYPED)
    if way.startswith("reload"):
        page.reload()
    if way == "Back":
        page.go_back()
    elif way == "the list":
        page.select_option("#recent", index=1)
    else:
        press(page, "Undo")
    holds(page, TYPED)


def test_undo_outlasts_a_slow_reload_straight_after_a_replacement(browser, site):
    class Slow(SimpleHTTPRequestHandler):
        def do_GET(self):
            time.sleep(0.6 * self.path.endswith("/"))
            super().do_GET()

    with (
        serving(site, Slow) as address,
        Visit(browser, address.replace("/path/", "/no-python/")) as visit,
    ):
        page = typed(visit.open)
        press(page, "Example")
        page.wait_for_function("typed => document.querySelector('#rows').value != typed", arg=TYPED)
        page.reload()
        expect(page.locator("#rows")).not_to_have_value("", timeout=10_000)
        press(page, "Undo")
        holds(page, TYPED)


def test_browsing_pushes_no_typed_draft_out(visit):
    page = typed(visit)
    for _ in range(45):
        press(page, "Example")
    expect(page.locator("#recent option")).to_have_count(2)
    assert page.evaluate("localStorage.length") <= 22
    page.select_option("#recent", index=1)
    holds(page, TYPED)


def test_without_storage_it_says_so_and_undo_still_works(visit):
    page = typed(visit, script=NO_STORAGE)
    expect(page.locator("#notices")).to_contain_text("not keeping")
    press(page, "Clear")
    page.keyboard.press("ControlOrMeta+z")
    holds(page, TYPED)


def test_a_cut_link_in_the_address_leaves_the_answer_and_its_message_stays(visit):
    page = visit(BOAT)
    expect(page.locator("#headline")).to_contain_text("One solution")
    page.clock.install()
    page.evaluate("location.hash = '#v=2&rows=1'")
    expect(page.locator("#notices")).to_contain_text("cut short")
    page.clock.run_for(60_000)
    assert "cut short" in page.inner_text("#notices")
    assert page.is_visible("#verdict")


def test_back_to_an_empty_address_empties_the_page(visit):
    page = visit("")
    page.evaluate("hash => { location.hash = hash }", fragment(puzzles.EASY))
    expect(page.locator("#verdict")).to_be_visible()
    page.go_back()
    holds(page, "")
    expect(page.locator("#verdict")).to_be_hidden()
    page.go_forward()
    expect(page.locator("#headline")).to_contain_text("One solution")


def test_credits_stay_through_a_typo_and_leave_with_the_puzzle(visit):
    page = visit(BOAT)
    rows = list(map(clue_text, SAILBOAT.rows))
    holds(page, "\n".join(rows))
    page.fill("#rows", "\n".join(["9", *rows[1:]]))
    page.get_by_label("Title").fill("My boat")
    page.reload()
    holds(page, "\n".join(["9", *rows[1:]]))
    assert credits_of(page) == ["My boat", "An artist", "© 2020"]
    page.fill("#rows", "\n".join(reversed(rows)))
    page.reload()
    expect(page.locator("#left-off")).to_be_visible()
    assert credits_of(page) == ["My boat", "", ""]
    press(page, "Keep them")
    assert credits_of(page) == ["My boat", "An artist", "© 2020"]
    expect(page.locator("#play")).to_have_attribute("href", re.compile("author=An"))


def test_another_puzzle_typed_over_loses_the_colours_and_the_given_cells(visit):
    opened = puzzles.puzzle_of(["aab", "b.b", "aaa"], "ab").replace(givens=["a??", "???", "???"])
    page = visit(link_of(opened).replace("play", "index"))
    expect(page.locator("#details")).to_contain_text("given")
    page.fill("#rows", "1 1\n3\n1")
    page.fill("#columns", "2\n1\n3")
    expect(page.locator("#play")).to_have_attribute(
        "href", re.compile(re.escape(link_of(puzzles.EASY)))
    )
