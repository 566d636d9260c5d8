"""New puzzles are made on the device, from the library's screen and after a win."""

import pytest
from playwright.sync_api import expect

import nonokit
from tests.web.visiting import (
    CALL_PYTHON,
    PHONE,
    Visit,
    follow,
    hold,
    link_of,
    press,
    shown,
    with_python,
)

# The page draws the seeds 1, 1, 2, 2, 3 and so on, so every puzzle comes up twice.
REPEATING_SEEDS = """
let drawn = 1;
const random = crypto.getRandomValues.bind(crypto);
crypto.getRandomValues = (numbers) =>
  numbers instanceof Uint32Array && numbers.length === 1 ? [++drawn >> 1] : random(numbers);
"""
IN_RESERVE = "async () => (await (await caches.open('nonokit-new-puzzles')).keys()).length"


def choose(page, size, grade, colored=False):
    page.get_by_label("How large").select_option(f"{size}×{size}")
    page.get_by_label("How hard").select_option(grade)
    page.get_by_role("checkbox", name="Colour").set_checked(colored)


def ask_for_one(page):
    # Without a key between them, two quick taps at one place would be taken for a double tap.
    page.keyboard.press("Shift")
    page.get_by_role("button", name="New puzzle").tap()


def new_puzzle(page):
    """Taps the button, and reads the puzzle that opens from the address."""
    before = page.url
    ask_for_one(page)
    page.wait_for_url(lambda url: url != before)
    expect(page.locator("#controls")).to_be_visible()
    return nonokit.parse(page.url, "link")


def kind_of(puzzle):
    return puzzle.width, puzzle.height, nonokit.grade(puzzle).level, len(puzzle.palette) > 1


def win(page, puzzle):
    follow(page, link_of(puzzle.replace(goal=None, saved=nonokit.solve(puzzle).solution)))
    expect(page.locator("#win")).to_be_visible()


def to_library(page):
    page.evaluate("location.hash = ''")
    expect(page.locator("#shelf")).to_be_visible()


@pytest.fixture
def page(shared_phone):
    to_library(shared_phone)
    return shared_phone


def test_offline_the_remembered_choice_opens_as_an_ordinary_link(browser, address):
    with Visit(browser, address, service_workers="allow", **PHONE) as visit:
        page = visit.open("play.html")
        choose(page, 15, "Challenge", colored=True)
        page.wait_for_function("() => navigator.serviceWorker.controller")
        visit.context.set_offline(True)
        page.reload()
        # The first may have been made ahead, but the second needs Python to start offline.
        first = new_puzzle(page)
        page.go_back()
        expect(page.get_by_role("button", name="New puzzle")).to_be_focused()
        second = new_puzzle(page)
        assert first != second
        assert kind_of(first) == kind_of(second) == (15, 15, "lookahead", True)
        assert [field.split("=")[0] for field in page.url.split("&")[1:]] == [
            "rows",
            "columns",
            "palette",
            "end",
        ]
        page.locator(".cell").first.tap()
        marks = shown(page)
        page.reload()
        expect(page.locator("#name")).to_contain_text("15×15 · Challenge")
        assert shown(page) == marks != ("?" * 15,) * 15


def test_no_puzzle_comes_that_was_begun_or_has_come_before(visit):
    begun, *fresh = (
        next(nonokit.generate(5, grade="easy", seed=seed)).replace(goal=None) for seed in (2, 3, 4)
    )
    page = visit(link_of(begun), script=REPEATING_SEEDS, python=True, **PHONE)
    page.locator(".cell").first.tap()
    to_library(page)
    choose(page, 5, "Easy")
    given = []
    for _ in range(4):
        given.append(new_puzzle(page))
        page.go_back()
    assert begun not in given
    assert len(set(given)) == 4
    assert set(fresh) <= set(given)


def test_a_win_leads_to_another_of_the_same_kind_in_one_press(page):
    (puzzle,) = nonokit.generate((9, 7), grade="hard", colors=2)
    win(page, puzzle)
    expect(page.locator("#name")).to_contain_text("Hard")
    expect(page.locator("#win .primary")).to_have_text(["New puzzle"])
    assert kind_of(new_puzzle(page)) == (9, 7, "hard", True)

    picture = next(iter(nonokit.library_puzzles(size=10, grade="medium", color=False).values()))
    win(page, picture)
    expect(page.locator("#win .primary")).to_have_text(["Next puzzle"])
    assert kind_of(new_puzzle(page)) == kind_of(picture)


def test_what_cannot_be_made_is_refused_at_once(page):
    choose(page, 5, "Expert", colored=True)
    press(page, "New puzzle")
    expect(page.locator("#notice-new-puzzle")).to_contain_text("choose a larger size")
    choose(page, 5, "Expert")
    expect(page.locator("#notice-new-puzzle")).to_have_count(0)
    assert kind_of(new_puzzle(page)) == (5, 5, "expert", False)


def test_a_long_making_gives_way_to_other_calls_and_ends_as_generate_does(page):
    order = {"width": 30, "height": 30, "grade": "easy", "colors": 1, "seed": 1}
    choose(page, 5, "Expert", colored=True)  # The page then makes nothing of its own.
    turns = 1
    while not (fields := page.evaluate(CALL_PYTHON, ["new_puzzle", order, None])["value"]):
        with_python(page)
        turns += 1
    (expected,) = nonokit.generate(30, grade="easy", seed=1)
    assert fields["rows"] == [[length for length, _ in clue] for clue in expected.rows]
    assert "goal" not in fields
    assert turns > 1


def test_a_wait_that_is_cancelled_or_left_opens_nothing_later(visit):
    page = visit("techniques.html", python=True, **PHONE)
    release = hold(page, "snapshot.bin")
    follow(page, "play.html")
    press(page, "New puzzle")
    press(page, "Cancel")
    press(page, "New puzzle")
    expect(page.locator("#new-puzzle .working")).to_be_visible()
    follow(page, "play.html#daily")
    expect(page.locator("#game")).to_be_visible()
    to_library(page)
    release()
    while not page.evaluate(IN_RESERVE):
        with_python(page)
    with_python(page)
    expect(page.locator("#shelf")).to_be_visible()

    # What was made ahead opens on the next visit, without Python.
    page.context.unroute("**/snapshot.bin")
    page.context.route("**/snapshot.bin", lambda route: route.abort())
    page.reload()
    assert kind_of(new_puzzle(page)) == (10, 10, "medium", False)
    page.go_back()
    ask_for_one(page)
    expect(page.locator("#notice-new-puzzle")).to_contain_text("No puzzle was made")
    page.context.unroute("**/snapshot.bin")
    assert kind_of(new_puzzle(page)) == (10, 10, "medium", False)
