"""What the editor says of a picture, against brute force and the package."""

import json
import random
from itertools import product

import pytest
from playwright.sync_api import expect

import nonokit
from nonokit import Puzzle
from tests.support import puzzles
from tests.support.oracles import line_logic, sat_solutions
from tests.support.times import time_of
from tests.web.editor.drawing import load, panel, picture, settled, signed
from tests.web.visiting import cell, in_node, press, tagged

VARIES = 255
# One runner hears them all in turn, so most come to it as edits of the one before.
SCRIPT = """
import { askFairness } from "./js/engine.js";
output = [];
for (const { goal, ...puzzle } of input) {
  const { value } = await askFairness(puzzle, goal, new AbortController().signal)();
  output.push({ ...value, depths: [...value.depths], times: [...value.times] });
}
"""


@pytest.fixture
def fairness(app_source):
    def ask(cases):
        fields = [json.loads(nonokit.to_text(case, "json")) for case in cases]
        return in_node(app_source, SCRIPT, fields)

    return ask


def case(seed):
    rng, letters = random.Random(seed), ["#", "rb"][seed // 60]
    rows = puzzles.random_picture(seed, 6, 5, rng.choice([0.25, 0.35, 0.5]), letters)
    givens = puzzles.some_cells(rng, rows, 0.08, ".#") if seed % 3 == 0 else None
    return Puzzle.from_goal(rows, palette=puzzles.palette_of(letters), givens=givens)


def test_the_live_solver_agrees_with_the_oracles_and_the_package(fairness):
    cases = [*map(case, range(120)), *nonokit.library_puzzles(challenges=True).values()]
    kinds = set()
    for puzzle, found in zip(cases, fairness(cases), strict=True):
        graded = nonokit.grade(puzzle)
        told = found["verdict"], found["grade"], found["effort"], found["minutes"]
        assert told == (graded.verdict, graded.level, graded.effort, graded.minutes)
        kinds.add(graded.level)
        if puzzle.height != 5 or puzzle.width != 6:
            continue
        solutions, stalled = sat_solutions(puzzle, 10_000), line_logic(puzzle)[0]
        for (r, c), depth in zip(product(range(5), range(6)), found["depths"], strict=True):
            assert (depth == VARIES) == (len({rows[r][c] for rows in solutions}) > 1)
            assert (depth > 3) == (len(stalled[r][c]) > 1)
        decided = [found["times"].count(i) for i in range(1, len(found["rounds"]) + 1)]
        assert decided == [each["cells"] for each in found["rounds"]]
    assert kinds >= {None, "easy", "medium", "hard", "expert", "lookahead"}


def test_ambiguous_cells_are_told_from_deeper_ones(visit):
    page = visit("make.html")
    assert settled(page).startswith("Draw a picture")
    load(page, ["#....", ".#...", "...##", "...##", "#####"])
    assert settled(page) == "Several solutions 4 cells ambiguous"
    assert signed(page, "ambiguous") == {(0, 0), (0, 1), (1, 0), (1, 1)}
    cell(page, 0, 1).click()
    drawn = Puzzle.from_goal(picture(page))
    assert (
        settled(page) == f"Fair: one solution Grade {nonokit.grade(drawn).level} · {time_of(drawn)}"
    )
    assert signed(page, "ambiguous") == set()

    load(page, puzzles.NEEDS_SEARCH_ROWS)
    assert settled(page).startswith("One solution, but too hard Grade lookahead")
    stalled = line_logic(puzzles.NEEDS_SEARCH)[0]
    deeper = {(r, c) for r, c in product(range(3), range(4)) if len(stalled[r][c]) > 1}
    assert (signed(page, "deeper"), signed(page, "ambiguous")) == (deeper, set())
    panel(page, "Mend")
    page.select_option("#aim", "lookahead")
    assert settled(page).startswith("Fair")
    assert signed(page, "deeper") == set()


def test_a_given_cell_counts(visit):
    page = visit("make.html")
    load(page, ["#.", ".#"])
    press(page, "Give")
    cell(page, 0, 0).click()
    assert settled(page).startswith("Fair")
    press(page, "Undo")
    assert settled(page).startswith("Several")


def test_the_solve_order_shows_the_start_and_the_stall(visit):
    page = visit("make.html")
    load(page, ["#....", ".#...", "...##", "...##", "#####"])
    page.get_by_label("Solve order").check()
    expect(page.locator("#round-text")).to_contain_text("84% is then solved. Then no line has a")
    page.locator("#round").fill("1")
    assert {(4, column) for column in range(5)} <= tagged(page, "outlined")
    assert (0, 0) not in tagged(page, "outlined")


def test_a_hard_picture_shows_what_is_known_and_takes_more_strokes(visit):
    page = visit("make.html")
    rows = puzzles.random_picture(1, 60, 60, 0.45)
    load(page, rows, wait=False)
    expect(page.locator("#headline")).to_have_text("Several solutions")
    expect(page.locator("#reason")).to_contain_text("unsettled")
    assert signed(page, "ambiguous")
    page.keyboard.press("Control+a")
    press(page, "Erase")
    assert settled(page).startswith("Draw a picture")
    assert signed(page, "unsettled") == set()
