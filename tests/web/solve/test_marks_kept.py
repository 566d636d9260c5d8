"""Marks and given cells stay on their own cells while a puzzle is mended, shared and reloaded."""

from random import Random

import pytest
from playwright.sync_api import expect

import nonokit
from nonokit.clues import clue_text
from tests.support import puzzles
from tests.web.solve.solving import answered, index_link, linked
from tests.web.visiting import follow, in_node, press

PALETTE = {"r": "#d93636", "b": "#3366cc"}
# The second and third rows have one clue, so their texts cannot tell them apart.
PICTURE = ("rrrrr", "bb...", ".bb..", "r.b.r", "rrr.b", "...bb")
SAVED = ("rr???", "bb???", "?bb.?", "?????", "r???b", "???b?")
GIVENS = ("?????", "?????", "?????", "??b??", "?????", "????b")
BEGUN = nonokit.Puzzle.from_goal(PICTURE, palette=PALETTE, saved=SAVED, givens=GIVENS).replace(
    goal=None
)
ROWS = [clue_text(clue) for clue in BEGUN.rows]


def cells(page):
    puzzle = linked(page, "#play")
    return tuple(grid and grid.rows for grid in (puzzle.saved, puzzle.givens))


def without(rows, number):
    return (*rows[:number], *rows[number + 1 :])


def go_to_line(page, box, number):
    page.press(box, "ControlOrMeta+Home")
    for _ in range(number):
        page.keyboard.press("ArrowDown")


def test_cells_follow_their_lines_through_edits_a_reload_the_list_and_share(visit):
    page = visit(index_link(BEGUN))
    answered(page, "One solution")
    for twin in 1, 2:
        go_to_line(page, "#rows", twin)
        page.keyboard.press("Shift+ArrowDown")
        page.keyboard.press("Delete")
        page.reload()
        expect(page.locator("#cells-left-off")).to_contain_text(f"row {twin + 1}")
        assert cells(page) == (without(SAVED, twin), without(GIVENS, twin))
        press(page, "Put it back")
        assert page.input_value("#rows").splitlines() == ROWS
        assert cells(page) == (SAVED, GIVENS)
        expect(page.locator("#cells-left-off")).to_be_hidden()

    # The box's own undo brings one twin back, and then the other goes a key at a time.
    go_to_line(page, "#rows", 1)
    for key in "Shift+ArrowDown", "Backspace", "ControlOrMeta+z":
        page.keyboard.press(key)
    go_to_line(page, "#rows", 2)
    for key in "End", "Backspace", "Backspace", "Backspace":
        page.keyboard.press(key)
    assert cells(page)[0] == without(SAVED, 2)
    press(page, "Put it back")

    go_to_line(page, "#columns", 1)
    page.keyboard.type("1r\n")
    page.fill("#rows", "\n".join(["4r", *ROWS[1:]]))
    widened = tuple(tuple(f"{row[0]}?{row[1:]}" for row in grid) for grid in (SAVED, GIVENS))
    assert cells(page) == widened
    press(page, "Clear")
    expect(page.locator("#recent option").nth(1)).to_contain_text("with marks")
    page.select_option("#recent", index=1)
    press(page, "Share")
    for field in "#solve-link", "#play-link":
        assert nonokit.parse(page.input_value(field)).saved.rows == widened[0]
    page.get_by_label("With the marks").uncheck()
    assert nonokit.parse(page.input_value("#play-link")).saved is None


def test_mended_lines_keep_the_cells_and_other_clues_lose_them_with_a_word(visit):
    page = visit(index_link(BEGUN))
    answered(page, "One solution")
    for number in range(BEGUN.width):
        go_to_line(page, "#columns", number)
        page.keyboard.type("1b ")
    assert cells(page) == (SAVED, GIVENS)
    page.fill("#rows", "\n".join(["1r"] * 6))
    expect(page.locator("#cells-left-off")).to_contain_text("2 given cells and 10 marks")
    assert cells(page) == (None, None)
    press(page, "Keep them")
    assert cells(page) == (SAVED, GIVENS)


def test_a_fix_that_removes_a_marked_line_says_so(page):
    right = puzzles.puzzle_of((".###.", "#####", "#.#.#", "####.", ".#.#."))
    saved = ("?#???", "?????", "#????", "??#??", "#????", "???#?")
    typed = right.replace(rows=[*right.rows[:3], *right.rows[2:]], saved=saved)
    follow(page, index_link(typed))
    answered(page, "Impossible")
    press(page, "Apply")
    answered(page, "One solution")
    assert cells(page)[0] == without(saved, 3)
    expect(page.locator("#notices")).to_contain_text("1 mark went with the line")
    page.locator("#notices").get_by_text("Undo").click()
    assert cells(page)[0] == saved
    expect(page.locator("#notices")).to_be_empty()


def edited_by_hand(random):
    """Lines with many twins, the keys' edits to them, and where each line then comes from."""
    old = [random.choice(["1", "1 1", "2"]) for _ in range(8)]
    lines, origins, edits = list(old), list(range(len(old))), []
    # Neighbouring edits could be one mended line as well as a removed and an added one.
    for number in 6, 3, 1:
        text = "\n".join(lines)
        start = sum(len(line) + 1 for line in lines[:number])
        match random.choice(["remove", "remove backwards", "add", "mend"]):
            case "remove":
                del lines[number], origins[number]
                caret = start
            case "remove backwards":
                del lines[number], origins[number]
                start = caret = start - 1
            case "add":
                lines.insert(number, random.choice(old))
                origins.insert(number, None)
                caret = start + len(lines[number]) + 1
            case "mend":
                lines[number] = random.choice(old)
                caret = start + len(lines[number])
        edits.append([{"text": text, "start": start}, {"text": "\n".join(lines), "caret": caret}])
    return {"old": old, "now": lines, "edits": edits}, origins


def replaced_whole(random):
    """Distinct lines, of which one is removed, one added and one mended, with no caret to tell."""
    old = [f"{number} {random.randint(1, 3)}" for number in range(1, 13)]
    lines, origins = list(old), list(range(len(old)))
    removed, added, mended = random.sample([1, 5, 9], 3)
    lines[mended] += " 1"
    lines[added : added + 1], origins[added : added + 1] = ["40", old[added]], [None, added]
    del lines[origins.index(removed)], origins[origins.index(removed)]
    whole = "\n".join(lines)
    edits = [[{"text": "\n".join(old), "start": 0}, {"text": whole, "caret": len(whole)}]]
    return {"old": old, "now": lines, "edits": edits}, origins


@pytest.mark.parametrize("editing", [edited_by_hand, replaced_whole])
def test_each_line_is_traced_to_the_one_that_it_was(app_source, editing):
    cases, origins = zip(*(editing(Random(seed)) for seed in range(300)), strict=True)
    script = """
    const { completed, tracked } = await import("./js/solve/alignment.js");
    output = input.map(({ old, now, edits }) => {
      const known = edits.reduce((origins, edit) => tracked(origins, ...edit), [...old.keys()]);
      return completed(known, old, now);
    });
    """
    assert in_node(app_source, script, cases) == list(origins)
