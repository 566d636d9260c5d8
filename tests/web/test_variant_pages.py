"""Playing and solving blots and glued triangles on the site."""

import pytest
from playwright.sync_api import expect

import nonokit
from tests.web.play.shelving import stored
from tests.web.solve.solving import answered, choose_file, solve
from tests.web.visiting import PHONE, cell, cleared, follow, link_of, press, shown, tagged

KITE = nonokit.Puzzle.from_goal(["◢#◣", "◥#◤"])
BLOTTED = nonokit.Puzzle([[["?", "#"]], [1, 1]], [[2], [1], [2], []])
SHAPES = {
    "#": "Full cell",
    "◢": "Lower right half",
    "◣": "Lower left half",
    "◤": "Upper left half",
    "◥": "Upper right half",
}


@pytest.fixture
def page(phone):
    yield from cleared(*phone)


def test_half_cells_are_painted_by_touch_and_outlast_a_reload(visit):
    page = visit(link_of(KITE), **PHONE)
    expect(page.locator(".spare-room .variant-rule")).to_contain_text("counts its full cells")
    expect(page.get_by_label("Row 1: lower right half then 1 then lower left half")).to_be_visible()

    def paint(row):
        for column, sign in enumerate(KITE.goal.rows[row]):
            page.get_by_role("button", name=SHAPES[sign], exact=True).tap()
            cell(page, row, column).tap()

    paint(0)
    page.reload()
    expect(page.locator("#name")).to_contain_text("Easy")
    assert shown(page) == ("◢#◣", "???")
    press(page, "Undo")
    assert shown(page) == ("◢#?", "???")
    press(page, "Redo")
    paint(1)
    expect(page.locator("#win")).to_contain_text("3×2 with glued triangles")
    (game,) = stored(page, "game:")
    (result,) = stored(page, "result:").values()
    assert game.startswith("v=3&")
    assert (result["version"], result["variant"]) == (2, "triangles")
    follow(page, "play.html#statistics")
    expect(page.locator("#time-rows")).to_contain_text("3×2 with glued triangles, Easy")


def test_a_line_is_not_finished_while_its_blot_may_grow(visit):
    page = visit(link_of(BLOTTED))
    expect(page.locator("#name")).to_contain_text("4×2 · ")
    row = page.get_by_label("Row 1: blot")
    expect(row.locator(".blot")).to_be_visible()
    cell(page, 0, 0).click()
    assert "finished" not in row.get_attribute("aria-label")
    assert tagged(page, "automatic") == {(0, 3), (1, 3)}
    cell(page, 0, 1).click()
    cell(page, 0, 2).click()
    expect(row).to_have_attribute("aria-label", "Row 1: blot, finished")


def test_the_solve_page_says_what_a_blot_must_be_and_seeks_no_typo(page):
    solve(page, BLOTTED)
    answered(page, "One solution")
    expect(page.locator("#blot-list li")).to_have_text(["Row 1: 3"])
    expect(page.locator("#totals .unequal")).to_have_count(0)
    expect(page.locator("#choices .estimate")).to_have_count(0)
    solve(page, BLOTTED.replace(columns=[[2], [], [2], []]))
    answered(page, "Impossible")
    expect(page.locator("#reason")).to_have_text(
        "Typo finding does not apply to a puzzle with blots."
    )
    expect(page.locator("#blots")).to_be_hidden()


def test_triangles_are_typed_on_the_keypad_and_a_triddler_leaves_them_alone(page):
    page.fill("#columns", "◢◥\n2\n◣◤")
    page.fill("#rows", "◢1◣\n")
    page.tap("#key-more")
    for sign in "◥1◤":
        if sign in SHAPES:
            page.locator("#keypad").get_by_label(SHAPES[sign]).tap()
        else:
            page.keyboard.type(sign)
    page.click("#swap")
    page.click("#solve")
    answered(page, "One solution")
    assert shown(page) == ("◢◣", "##", "◥◤")
    expect(page.locator("#replay")).to_be_visible()
    triddler = b'{"topleft": [[1]], "topright": [[1]], "bottom": [[1]]}'
    choose_file(page, "peak.json", triddler)
    expect(page.locator("#open-fault")).to_contain_text("cannot take a triddler")
    expect(page.locator("#rows")).to_have_value("◢◣\n2\n◥◤")
