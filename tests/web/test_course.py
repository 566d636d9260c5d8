"""The course in a browser, and its offer to a first visitor."""

import json

import pytest
from playwright.sync_api import expect

import nonokit
from nonokit.course.syllabus import BY_NAME, VARIANT_TOPICS
from tests.web.visiting import (
    CALL_PYTHON,
    NO_STORAGE,
    PHONE,
    Visit,
    cell,
    follow,
    in_view,
    link_of,
    shown,
    tagged,
)

SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
GAME = link_of(nonokit.Puzzle(rows=[[1, 1], [3], [1]], columns=[[2], [1], [3]]))
FITS = "document.documentElement.scrollWidth <= innerWidth"


@pytest.fixture(scope="module")
def lesson(site):
    def read(anchor):
        return json.loads(next(site.glob(f"app/*/lesson-{anchor}.json")).read_bytes())

    return read


def activate(page, selector):
    """Presses a control by its key. A tap so soon after another would count as a double tap."""
    page.locator(selector).press("Enter")


def tap(page, marks):
    for row, column, value in marks:
        tool = "#cross" if value == "." else "#paint"
        if value != "." and page.locator("#palette .shape").count():
            activate(page, f"#palette .shape >> nth={'#◢◣◤◥'.index(value)}")
        if page.get_attribute(tool, "aria-pressed") != "true":
            activate(page, tool)
        cell(page, row, column).tap()


def outcome_is(page, outcome):
    expect(page.locator("#reply")).to_have_attribute("data-outcome", outcome)


def saved(page, anchor):
    return page.evaluate(f"JSON.parse(localStorage['nonokit:lesson:{anchor}'])")


def solve(page, exercise):
    expect(page.locator("#check")).to_have_text("Check")
    assert shown(page) == tuple(exercise["puzzle"]["givens"])
    tap(page, exercise["scenes"][-1]["cells"])
    activate(page, "#check")
    outcome_is(page, "found")


def test_a_first_visitor_is_offered_the_course_on_every_first_screen(visit):
    page = visit("index.html", **SMALL_PHONE)
    offer = page.locator("#invitation")
    for path in "play.html", "make.html", "index.html", GAME:
        follow(page, path)
        assert in_view(offer.locator("a"))
        assert offer.locator("p").bounding_box()["height"] <= offer.bounding_box()["height"]
        assert page.evaluate(FITS)
    assert in_view(page.locator("#hint"))
    before = cell(page, 1, 1).bounding_box()
    cell(page, 1, 1).tap()
    assert cell(page, 1, 1).bounding_box() == before
    page.reload()
    expect(cell(page, 1, 1)).to_be_visible()
    assert offer.is_hidden()

    def draw():
        cell(page, 1, 1).tap()

    def decline():
        activate(page, "#decline")

    def begin():
        activate(page, "#invitation a")
        expect(page.locator("#task")).to_be_visible()

    for act in draw, decline, begin:
        # An open game would save its time again as it is left.
        follow(page, "techniques.html")
        page.evaluate("localStorage.clear()")
        follow(page, "make.html")
        expect(offer).to_be_visible()
        act()
        follow(page, "index.html")
        assert offer.is_hidden()


def test_the_first_lesson_is_done_by_touch_without_python(visit, lesson):
    page = visit("learn.html#start", **SMALL_PHONE)
    first = lesson("start")
    tap(page, [(0, 0, "#")])
    before = cell(page, 0, 4).bounding_box()
    tap(page, [(0, 4, "#")])
    outcome_is(page, "impossible")
    assert (tagged(page, "outlined"), cell(page, 0, 4).bounding_box()) == ({(0, 0), (0, 4)}, before)
    expect(page.locator("#check")).to_be_disabled()
    tap(page, [(0, 0, "#"), (0, 4, "#")])
    for drill in first["drills"]:
        expect(page.locator("#task")).to_have_text(drill["task"])
        tap(page, drill["scenes"][0]["cells"])
        outcome_is(page, "found")
        activate(page, "#check")

    # A wrong mark that no guide covers must keep the picture from being finished.
    marks = [mark for guide in first["picture"]["guides"] for mark in guide["shown"]["cells"]]
    tap(page, [*marks[:5], (0, 2, "#")])
    page.reload()
    outcome_is(page, "impossible")
    tap(page, marks[5:])
    outcome_is(page, "impossible")
    tap(page, [(0, 2, "#")])
    outcome_is(page, "found")
    activate(page, "#check")
    expect(page.locator("#next-lesson")).to_have_attribute("href", "#simple-boxes")
    activate(page, "#suggested")
    expect(page.locator("#name")).to_contain_text("Easy")


def test_a_lesson_answers_wrong_tries_and_goes_on_beyond_its_stock(browser, address, lesson):
    stock = lesson("simple-boxes")["stock"]
    with Visit(browser, address, **SMALL_PHONE) as visit:
        page = visit.open("learn.html#simple-boxes")
        expect(page.locator("#drawn-example svg").first).to_be_visible()
        activate(page, "#practise")
        row, column, _ = stock[0]["scenes"][-1]["cells"][0]
        tap(page, [(row, column, ".")])
        activate(page, "#check")
        outcome_is(page, "impossible")
        activate(page, "#clear")
        # In simple boxes, a block may lie on a line's first open cell, and need not.
        first_open = "".join(stock[0]["puzzle"]["givens"]).index("?")
        tap(page, [(*divmod(first_open, len(stock[0]["puzzle"]["columns"])), "#")])
        activate(page, "#check")
        outcome_is(page, "unproven")
        assert in_view(page.locator("#figure svg"))

        # Cells that were shown are still to be marked, but do not count as found.
        for _ in stock[0]["scenes"]:
            activate(page, "#show")
        assert tagged(page, "outlined") == {(r, c) for r, c, _ in stock[0]["scenes"][-1]["cells"]}
        for exercise in stock:
            assert page.evaluate(FITS)
            solve(page, exercise)
            assert cell(page, 0, 0).bounding_box()["width"] >= 24
            activate(page, "#check")
        assert saved(page, "simple-boxes") | {"time": 0} == {
            "version": 1,
            "next": 4,
            "found": 3,
            "time": 0,
        }
        activate(page, "#again")
        expect(page.locator("#exercise")).to_be_visible()
        assert shown(page) not in [tuple(exercise["puzzle"]["givens"]) for exercise in stock]

        # The page's Python must see in each lesson's first position what the builder saw.
        for topic in BY_NAME.values():
            exercise = lesson(topic.name.replace(" ", "-"))["stock"][0]
            width, (cells, *_) = len(exercise["puzzle"]["columns"]), exercise["answers"][0]["tries"]
            marks = [cells[at : at + width] for at in range(0, len(cells), width)]
            fields = {"topic": topic.name, "puzzle": exercise["puzzle"], "marks": marks}
            assert (
                page.evaluate(CALL_PYTHON, ["judge", fields, None])["value"]["outcome"] == "found"
            )


@pytest.mark.parametrize("topic", VARIANT_TOPICS, ids=lambda topic: topic.name)
def test_a_variant_s_lesson_is_done_by_touch_and_leads_to_its_shelf(visit, lesson, topic):
    page = visit(f"learn.html#{topic.name}", **SMALL_PHONE)
    activate(page, "#practise")
    for exercise in lesson(topic.name)["stock"][: topic.needed]:
        solve(page, exercise)
        assert page.evaluate(FITS)
        assert cell(page, 0, 0).bounding_box()["width"] >= 24
        activate(page, "#check")
    activate(page, "#suggested")
    expect(page.get_by_role("link", name=topic.name.capitalize(), exact=True)).to_be_focused()


def test_two_tabs_add_to_each_others_progress_and_spare_a_later_version(visit, lesson):
    stock = lesson("glue")["stock"]
    page = visit("learn.html#glue", **PHONE)
    other, contents = page.context.new_page(), page.context.new_page()
    other.goto(page.url)
    contents.goto(page.url.removesuffix("#glue"))
    for tab in page, other:
        tab.bring_to_front()
        activate(tab, "#practise")
    for tab, number in (page, 0), (page, 1), (other, 0):
        tab.bring_to_front()
        solve(tab, stock[number])
        activate(tab, "#check")
    assert shown(other) == tuple(stock[2]["puzzle"]["givens"])
    expect(contents.locator("[href='#glue'] .pips")).to_have_attribute("aria-label", "2 of 3 done")
    expect(contents.locator("#carry-on")).to_have_attribute("href", "#glue")

    page.evaluate("""localStorage["nonokit:lesson:glue"] = '{"version": 2}'""")
    page.bring_to_front()
    solve(page, stock[2])
    assert saved(page, "glue") == {"version": 2}
    expect(page.locator("#notices")).to_contain_text("not keeping your progress")


def test_without_storage_a_lesson_still_goes_on_by_keyboard(visit, lesson):
    page = visit("learn.html#mercury", script=NO_STORAGE)
    expect(page.locator("#notices")).to_contain_text("not keeping your progress")
    activate(page, "#practise")
    for exercise in lesson("mercury")["stock"][:3]:
        expect(page.locator("#check")).to_have_text("Check")
        for row, column, _ in exercise["scenes"][-1]["cells"]:
            for key in "Home", "PageUp", "PageUp", *["ArrowDown"] * row, *["ArrowRight"] * column:
                page.keyboard.press(key)
            page.keyboard.press("x")
        page.keyboard.press("n")
        outcome_is(page, "found")
        page.keyboard.press("n")
    expect(page.locator("#ending-heading")).to_be_focused()


def test_a_hints_link_leads_to_its_lesson_and_back_to_the_game(browser, address):
    with Visit(browser, address) as visit:
        page = visit.open(GAME)
        cell(page, 1, 1).click()
        link = page.locator("#hint-lesson a")
        while not link.count():
            activate(page, "#hint")
        with visit.context.expect_page() as opened:
            link.first.press("Enter")
        course = opened.value
        expect(course.locator("#practise")).to_be_visible()
        activate(course, "#leave")
        expect(course.locator("#hint")).to_be_visible()
        assert shown(course) == ("???", "?#?", "???")
