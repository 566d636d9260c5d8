"""The solve page's answers: verdicts, typos, steps, and searches that are stopped."""

import json
import os
import re
from itertools import product
from pathlib import Path

import pytest
from playwright.sync_api import expect

import nonokit
from nonokit.drawing.figures import figure_label
from nonokit.logic.figures import figure_of
from nonokit.web.browser.bridge import MAX_FIXES
from tests.support import puzzles
from tests.support.oracles import all_solutions, fits
from tests.support.times import time_of
from tests.web.solve.solving import SAILBOAT, answered, choose_file, downloaded, index_link, solve
from tests.web.visiting import (
    IMPORT_PYTHON,
    follow,
    fragment,
    hold,
    press,
    shown,
    sketched,
    tagged,
)


def test_unique_with_no_guessing(page):
    solve(page, puzzles.EASY)
    answered(page, "One solution, with no guessing")
    expect(page.locator("#verdict")).to_contain_text("Grade: Easy")
    assert shown(page) == puzzles.EASY_ROWS


def test_unique_beyond_line_logic(page):
    solve(page, puzzles.NEEDS_SEARCH)
    answered(page, "One solution, but beyond line logic")
    expect(page.locator("#verdict")).to_contain_text("Grade: Lookahead")
    assert shown(page) == puzzles.NEEDS_SEARCH_ROWS


def test_ambiguous_outlines_where_two_solutions_differ(page):
    puzzle = puzzles.puzzle_of(["#..#", ".#.#", "...#"])
    solve(page, puzzle)
    answered(page, "Ambiguous")
    assert tagged(page, "outlined") == {(0, 0), (0, 1), (1, 0), (1, 1)}
    first = shown(page)
    press(page, "Show the other")
    assert {first, shown(page)} == set(map(tuple, all_solutions(puzzle)))
    assert nonokit.read(downloaded(page)).goal.rows == shown(page) != first


def test_the_other_solution_ends_a_replay_and_is_the_one_that_is_edited(page):
    solve(page, puzzles.puzzle_of(["#..#", ".#.#", "...#"]))
    answered(page, "Ambiguous")
    editor = page.context.new_page()
    seen = set()
    for _ in range(2):
        page.locator("#slider").fill("1")
        page.click("#playing")
        press(page, "Show the other")
        assert (page.inner_text("#title"), page.inner_text("#playing")) == ("The answer", "Play")
        seen.add(shown(page))
        editor.goto("about:blank")
        editor.goto(page.get_attribute("#edit", "href"))
        expect(editor.locator(".cell")).to_have_count(12)
        assert tuple(row.replace("?", ".") for row in shown(editor)) == shown(page)
    editor.close()
    assert len(seen) == 2


def test_impossible_names_the_line_and_mends_the_typo(page):
    picture = (".###.", "#####", "#.#.#", "#####", ".#.#.")
    right = puzzles.puzzle_of(picture)
    solve(page, right.replace(rows=[right.rows[0], [6], *right.rows[2:]]))
    answered(page, "Impossible")
    expect(page.locator("#reason")).to_contain_text("Row 2 reads 6")
    assert tagged(page, "wrong") == {(1, column) for column in range(5)}
    press(page, "Apply")
    answered(page, "One solution")
    assert page.input_value("#rows").splitlines()[1] == "5"
    assert shown(page) == picture
    page.go_back()
    expect(page.locator("#reason")).to_contain_text("Row 2 reads 6")


def mistyped(puzzle, **changes):
    """`row3=[2, 1]` gives that row, from 0, another clue."""
    rows, columns = (
        [changes.get(f"{axis}{i}", clue) for i, clue in enumerate(clues)]
        for axis, clues in [("row", puzzle.rows), ("column", puzzle.columns)]
    )
    return nonokit.Puzzle(rows, columns)


def banners(page, puzzle):
    """Every text that the banner has, from Solve until all is found."""
    page.evaluate(
        """() => {
          const said = (window.said = []);
          const note = (changes) => changes.forEach(({addedNodes}) =>
            said.push(...[...addedNodes].map((node) => node.textContent)));
          new MutationObserver(note).observe(document.getElementById("reason"), {childList: true});
        }"""
    )
    solve(page, puzzle)
    answered(page, "Impossible")
    return page.evaluate("said")


def test_no_line_is_named_when_no_fix_is_found_or_a_given_cell_is_wrong(page):
    hopeless = nonokit.Puzzle([[4]] * 4, [[1, 1, 1]] * 4)
    assert banners(page, hopeless)[-1].startswith("No small change")
    assert not re.search(r"(?i)(row|column) \d", " ".join(page.evaluate("said")))
    follow(page, index_link(puzzles.EASY.replace(givens=[".??", "???", "???"])))
    expect(page.locator("#reason")).to_contain_text("not with the given cells")
    answered(page, "Impossible")
    assert page.inner_text("#reason").startswith("The clues have a solution")
    assert tagged(page, "wrong") == set()


def test_the_red_line_is_the_likeliest_fix_and_not_where_the_solver_failed(page):
    typed = mistyped(SAILBOAT, column4=[1, 6, 2])
    assert "Column 5" not in nonokit.solve(typed).reason
    assert banners(page, typed) == ["The likeliest typo: Column 5 reads 1 6 2. Did you mean 6 1 2?"]
    assert tagged(page, "wrong") == {(row, 4) for row in range(typed.height)}
    expect(page.locator("#typos")).to_contain_text("against your paper")
    expect(page.locator("#fixes li").first).to_contain_text("Did you mean 6 1 2?")


def test_two_typos_are_marked_and_mended_together(page):
    solve(page, mistyped(SAILBOAT, column4=[1, 6, 2], row12=[3, 2, 3]))
    answered(page, "Impossible")
    places = product(range(SAILBOAT.height), range(SAILBOAT.width))
    assert tagged(page, "wrong") == {(r, c) for r, c in places if r == 12 or c == 4}
    press(page, "Apply")
    answered(page, "One solution")
    assert shown(page) == nonokit.solve(SAILBOAT).solution.rows


def test_every_fix_is_offered_with_its_picture(page):
    typed = nonokit.Puzzle([[1]] * 6, [[1], [1], [1], [1], [1], [2]])
    fixes = nonokit.diagnose(typed)
    count = len(fixes.fixes) + len(fixes.pairs)
    solve(page, typed)
    answered(page, "Impossible")
    assert page.locator("#fixes canvas").count() == 3 < count
    while page.locator("#more-fixes").is_visible():
        page.click("#more-fixes")
    assert page.locator("#fixes canvas").count() == min(count, MAX_FIXES)


def test_an_ambiguous_puzzle_is_offered_fixes_and_no_red_line(page):
    typed = puzzles.puzzle_of(["##..", ".##.", "...#", "###."])
    solve(page, typed)
    answered(page, "Ambiguous")
    expect(page.locator("#fixes li").first).to_contain_text(nonokit.diagnose(typed).fixes[0].text)
    assert tagged(page, "wrong") == set()
    press(page, "Apply")
    answered(page, "One solution")


def test_an_argument_is_replayed_a_stage_at_a_time_and_said_once(page):
    steps = nonokit.explain(puzzles.NEEDS_SEARCH).steps
    number, step = next((n, step) for n, step in enumerate(steps) if step.argument)
    solve(page, puzzles.NEEDS_SEARCH)
    answered(page, "beyond line logic")
    page.locator("#slider").fill(str(number))
    page.click("#forward")
    if step.argument.opening:
        page.click("#forward")
    assert sketched(page, "supposed") and not tagged(page, "outlined")
    while not tagged(page, "outlined"):
        page.click("#forward")
    assert " ".join(page.locator("#words > p").all_inner_texts()) == step.text
    assert tagged(page, "outlined") == {mark[:2] for mark in step.cells}
    page.locator("#slider").fill(str(len(steps) + 1))
    assert page.locator(".sketch").count() == 0


def test_the_example_replays_the_steps_that_python_gives(page, site):
    press(page, "Example")
    expect(page.locator("#totals")).to_contain_text("15×15")
    press(page, "Solve")
    answered(page, "no guessing")
    expect(page.locator("#verdict")).to_contain_text("Grade: Medium")
    puzzle = puzzles.puzzle_of(shown(page))
    steps = nonokit.explain(puzzle).steps
    page.get_by_text("List the").click()
    expect(page.locator("#steps button")).to_have_count(len(steps))
    assert page.locator("#steps button").all_text_contents() == [step.text for step in steps]
    for link in set(page.locator("#steps a").evaluate_all("links => links.map(a => a.hash)")):
        assert f'id="{link[1:]}"' in (site / "techniques.html").read_text(encoding="utf-8")

    # The figure must be that of the step at which the slider ends, whatever it has passed.
    page.locator("#slider").evaluate(
        """slider => [9, 20, 5].forEach(stop => {
          slider.value = stop;
          slider.dispatchEvent(new Event("input"));
        })"""
    )
    label = figure_label(figure_of(steps[4]))
    expect(page.locator("#figure svg")).to_have_attribute("aria-label", label)
    expect(page.locator("#step")).to_contain_text(steps[4].text)
    assert tagged(page, "outlined") == {mark[:2] for mark in steps[4].cells}
    assert {at[steps[4].axis == "column"] for at in tagged(page, "current")} == {steps[4].line}
    known = {mark[:2]: mark.value for step in steps[:5] for mark in step.cells}
    assert shown(page) == tuple(
        "".join(known.get((r, c), "?") for c in range(15)) for r in range(15)
    )
    page.locator("#steps button").nth(1).click()
    expect(page.locator("#slider")).to_have_value("2")


def test_totals_follow_the_typing_and_a_bad_line_is_marked(page):
    page.fill("#rows", "1,1\n-\n2 x\n0\n")
    page.fill("#columns", "1\n0\n1 1")
    expect(page.locator("#totals")).to_have_text("3×4Rows total 2, columns 3")
    expect(page.locator("#faults")).to_have_text("Row 3 has “x”, which is not a whole number.")
    expect(page.locator("#rows-backdrop div")).to_have_class(["", "", "bad", ""])
    press(page, "Solve")
    expect(page.locator("#rows")).to_be_focused()
    expect(page.locator("#verdict")).to_be_hidden()


def test_a_long_search_pauses_goes_on_and_stops(page):
    picture = puzzles.random_picture(1, 150, 150, 0.45)  # far beyond any engine
    picture[0] = "#" * 150
    solve(page, puzzles.puzzle_of(picture))
    answered(page, "needs a longer search")
    certain = shown(page)
    assert certain[0] == picture[0]
    pairs = zip("".join(certain), "".join(picture), strict=True)
    assert all(mark in ("?", true) for mark, true in pairs)
    scrolls = "frame => frame.scrollWidth > frame.clientWidth"
    assert not page.locator("#frame").evaluate(scrolls)
    page.locator("#choices").get_by_text("Go on").click()
    expect(page.locator("#doing")).to_contain_text("Searching")
    page.click("#stop")
    # Nothing is awaited here: the page must not wait for the worker.
    assert page.inner_text("#headline") == "Stopped"
    solve(page, puzzles.EASY)
    answered(page, "no guessing")


@pytest.mark.skipif(not os.environ.get("NONOKIT_PUZZLES"), reason="needs NONOKIT_PUZZLES")
def test_knotty(page):
    path = Path(os.environ["NONOKIT_PUZZLES"], "survey/knotty.non")
    choose_file(page, path.name, path.read_bytes())
    expect(page.locator("#totals")).to_contain_text("40×40")
    press(page, "Solve")
    expect(page.locator("#headline")).to_be_visible()
    if page.get_by_role("button", name="Go on").count():
        press(page, "Go on")
    expect(page.locator("#headline")).to_contain_text("Ambiguous")
    assert fits(nonokit.read(path), nonokit.Grid(shown(page)))


def test_python_is_started_again_when_an_abandoned_call_runs_on(page):
    with page.expect_worker():
        outcomes = page.evaluate(
            f"""async ([easy, hopeless]) => {{
              const {{ call }} = {IMPORT_PYTHON};
              const explain = (puzzle, signal) => call("explain", {{ puzzle }}, {{ signal }});
              await explain(easy);
              const stopped = explain(hopeless, AbortSignal.timeout(10)).catch((e) => e.name);
              return [await stopped, (await explain(easy)).verdict];
            }}""",
            [json.loads(nonokit.to_text(puzzle)) for puzzle in (puzzles.EASY, puzzles.hopeless())],
        )
    assert outcomes == ["TimeoutError", "unique"]


@pytest.mark.parametrize(
    ("puzzle", "headline", "missing"),
    [
        (puzzles.NEEDS_SEARCH, "beyond line logic", "steps"),
        (puzzles.puzzle_of(["ab.", "bba"], "ab"), "no guessing", "steps"),
        (puzzles.AMBIGUOUS, "Ambiguous", "steps"),
        (puzzles.IMPOSSIBLE, "Impossible", "cause"),
    ],
)
def test_the_verdict_the_picture_and_the_grade_need_no_python(visit, puzzle, headline, missing):
    page = visit(f"index.html{fragment(puzzle)}")
    answered(page, headline)
    expect(page.locator("#halted")).to_contain_text(f"Could not find the {missing}")
    assert shown(page) in (all_solutions(puzzle) or [("??", "??")])
    level = nonokit.grade(puzzle).level
    badges = [f"Grade: {str(level).title()}"] if level else []
    assert page.locator(".grade").all_inner_texts() == badges
    times = [f"Time: {time_of(puzzle)}"] if level else []
    assert page.locator(".estimate").all_inner_texts() == times


def test_a_core_that_cannot_load_is_named(visit):
    page = visit("techniques.html")
    page.route("**/core.bin", lambda route: route.fulfill(status=404))
    follow(page, f"index.html{fragment(puzzles.EASY)}")
    answered(page, "could not finish")
    expect(page.locator("#reason")).to_contain_text("wasm could not be loaded")
    assert page.input_value("#rows") == "1 1\n3\n1"


def test_stop_after_the_verdict_says_what_is_missing_and_can_go_on(visit):
    page = visit("techniques.html", python=True)
    release = hold(page, "snapshot.bin")
    follow(page, f"index.html{fragment(puzzles.EASY)}")
    expect(page.locator("#doing")).to_contain_text("steps")
    page.click("#stop")
    expect(page.locator("#halted")).to_contain_text("Stopped before finding the steps")
    release()
    press(page, "Go on")
    expect(page.locator("#slider")).to_be_visible()
    expect(page.locator("#halted")).to_be_hidden()
