"""Ticks, automatic crosses, flags and lights on the play page, and hints beside them."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import puzzles
from tests.web.test_hints import begin, stages
from tests.web.visiting import (
    cell,
    choose,
    follow,
    fragment,
    hold,
    middle,
    press,
    shown,
    tagged,
    touch,
)

PUZZLE = puzzles.puzzle_of(["#.#..", "##.##", ".###.", "#...#"])
LARGE = puzzles.puzzle_of(puzzles.random_picture(1, 30, 30, 0.6))


@pytest.fixture
def phone(shared_phone):
    """The shared page, with the settings of a newcomer whatever the last test chose."""
    begin(shared_phone, PUZZLE)
    choose(shared_phone, ticks=True, crossing=True, flags=True, lights=False, obvious=True)
    return shared_phone


def clue(page, name):
    return page.locator(f"th[aria-label^='{name}:']")


def heard(page, name):
    return clue(page, name).get_attribute("aria-label").partition(": ")[2]


def ticks(page, name):
    """For each number of a clue, whether it is ticked."""
    numbers = clue(page, name).locator("span")
    return numbers.evaluate_all("all => all.map(number => number.matches('.ticked'))")


def lines_with(page, look):
    names = page.locator(f"th.{look}").evaluate_all("all => all.map(head => head.ariaLabel)")
    return {name.partition(":")[0] for name in names}


def saved(page, kind, puzzle=PUZZLE):
    return json.loads(page.evaluate(f"localStorage['nonokit:{kind}:{fragment(puzzle)[1:]}']"))


def tap(page, *at):
    touch(page, [middle(page, *at)])


def test_ticks_and_crosses_follow_the_marks_and_are_never_saved(phone):
    tap(phone, 0, 2)
    assert ticks(phone, "Row 1") == [False, False]
    tap(phone, 0, 0)
    assert (ticks(phone, "Row 1"), heard(phone, "Row 1")) == ([True, True], "1 1, finished")
    assert tagged(phone, "automatic") == {(0, 1), (0, 3), (0, 4)}
    expect(cell(phone, 0, 1)).to_have_accessible_name("Row 1, column 2: crossed")
    assert heard(phone, "Column 3") == "1 1, ticked: 1st"
    assert saved(phone, "game")["marks"][0] == "#?#??"

    choose(phone, ticks=False, crossing=False)
    assert not tagged(phone, "automatic") and not phone.locator(".ticked").count()
    choose(phone, ticks=True, crossing=True)
    press(phone, "Undo")
    assert not tagged(phone, "automatic") and heard(phone, "Row 1") == "1 1"
    expect(cell(phone, 0, 1)).to_have_accessible_name("Row 1, column 2: empty")


def test_a_flag_shows_until_the_mark_behind_it_is_taken_back(phone):
    begin(phone, PUZZLE, ["??#??", *["?????"] * 3])
    tap(phone, 0, 4)
    assert lines_with(phone, "flagged") == {"Column 1"}
    assert heard(phone, "Column 1") == "2 1, cannot be met with the crosses of finished lines"
    expect(phone.locator("#flagged")).to_have_text("Column 1 cannot meet its clue.")
    tap(phone, 0, 0)
    assert lines_with(phone, "flagged") == {"Row 1"}
    assert heard(phone, "Row 1") == "1 1, cannot be met"
    choose(phone, flags=False)
    assert not lines_with(phone, "flagged")
    choose(phone, flags=True)
    tap(phone, 0, 4)
    assert not lines_with(phone, "flagged")


def test_a_line_is_not_lit_for_crosses_that_already_show(phone):
    begin(phone, PUZZLE, ["#?#??", *["?????"] * 3])
    assert not lines_with(phone, "has-move")
    choose(phone, lights=True, crossing=False)
    lit = {"Row 2", "Row 3", "Column 1", "Column 3"}
    assert lines_with(phone, "has-move") == lit | {"Row 1"}
    choose(phone, crossing=True)
    assert lines_with(phone, "has-move") == lit | {"Column 2", "Column 4", "Column 5"}
    assert heard(phone, "Row 2") == "2 2, has a move"


def test_a_tap_ticks_the_nearest_number_but_a_drag_ticks_none(phone):
    begin(phone, LARGE)
    box = clue(phone, "Row 2").locator("span").last.bounding_box()
    x, y = box["x"] + box["width"], box["y"] + box["height"]
    touch(phone, [(x, y)], [(x + 2, y - 2)])
    last = len(LARGE.rows[1]) - 1
    assert saved(phone, "game", LARGE)["ticks"] == [f"1.{last}"]
    assert ticks(phone, "Row 2") == [False] * last + [True]
    press(phone, "Undo")
    touch(phone, *[[(x, y + 90 - up)] for up in range(0, 90, 15)])
    phone.wait_for_function("document.getElementById('frame').scrollTop > 0")
    assert not phone.locator(".ticked").count()


def test_the_mouse_and_the_keys_tick_and_untick_any_number(phone):
    clue(phone, "Column 1").click(position={"x": 5, "y": 1})
    assert ticks(phone, "Column 1") == [True, False]
    phone.keyboard.press("Shift+T")
    second = phone.get_by_role("checkbox", name="Column 1, 2nd number: 1")
    expect(second).to_be_focused()
    phone.keyboard.press("Space")
    expect(second).to_be_checked()
    for key in "ArrowUp", "Space", "Escape", "ArrowDown", "t", "Enter", "t":
        phone.keyboard.press(key)
    assert (ticks(phone, "Column 1"), ticks(phone, "Row 2")) == ([False, True], [True, False])
    expect(cell(phone, 1, 0)).to_be_focused()
    assert set("".join(shown(phone))) == {"?"}


@pytest.mark.parametrize("obvious", [True, False])
def test_hints_neither_ask_for_an_automatic_cross_nor_blame_one(phone, obvious):
    choose(phone, obvious=obvious)
    begin(phone, PUZZLE, ["??#?#", *["?????"] * 3])
    press(phone, "Hint")
    expect(phone.locator("#hint")).to_have_text("Rub out")
    assert tagged(phone, "outlined") == {(0, 4)}
    press(phone, "Rub out")
    while phone.locator("#win").is_hidden():
        list(stages(phone))
        assert not tagged(phone, "outlined") & tagged(phone, "automatic")
        press(phone, "Mark them")
    kinds = [entry["kind"] for entry in saved(phone, "attempt")["log"]]
    assert kinds == ["hint", "told"] * (len(kinds) // 2)


def test_an_open_hint_takes_automatic_crosses_as_made_and_never_as_wrong(phone):
    begin(phone, puzzles.puzzle_of(["#.", ".#", "#."]), ["??", "??", "??"])
    list(stages(phone))
    assert tagged(phone, "outlined") == {(0, 0), (2, 0)}
    # This wrong mark finishes its row, which puts a cross where the hint says to paint.
    tap(phone, 0, 1)
    assert (0, 0) in tagged(phone, "automatic") and phone.inner_text("#hint") == "Mark them"

    choose(phone, obvious=False)
    begin(phone, puzzles.puzzle_of([".#..", "..##", "#..."]), ["????", "?.??", "??.?"])
    list(stages(phone))
    assert tagged(phone, "outlined") == {(1, 0)}
    tap(phone, 2, 0)
    assert (1, 0) in tagged(phone, "automatic") and not tagged(phone, "outlined")


def test_a_game_is_won_without_the_core_and_the_aids_come_when_it_does(visit):
    page = visit("techniques.html")
    release = hold(page, "core.bin")
    follow(page, f"play.html{fragment(puzzles.puzzle_of(['#.', '.#']))}")
    for at in (0, 0), (1, 1):
        cell(page, *at).click()
    expect(page.locator("#win")).to_be_visible()
    page.keyboard.press("u")
    assert not tagged(page, "automatic")
    release()
    expect(page.locator(".automatic")).to_have_count(2)


def test_a_core_that_cannot_be_loaded_is_reported_and_the_game_goes_on(visit):
    page = visit("techniques.html")
    page.context.route("**/core.bin", lambda route: route.fulfill(status=404))
    follow(page, f"play.html{fragment(PUZZLE)}")
    expect(page.locator("#notices")).to_contain_text("The aids are off")
    clue(page, "Row 3").click()
    assert ticks(page, "Row 3") == [True]
