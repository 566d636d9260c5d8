"""A site that is built round a user's own puzzles."""

import json
import shutil

import pytest
from playwright.sync_api import expect

import nonokit
from nonokit.web.builder.collection.library_files import PAGE
from nonokit.web.builder.collection.records import BESIDE_COLLECTION
from tests.web.play.shelving import all_but_last, finish, key_of, save_of
from tests.web.visiting import Visit, cell, follow, in_node, link_of, press, serving, shown

TITLE = """</title></script>$app ${x} app/BUILD "שלום" 'n'"""
CREDITS = {"author": "A <b>", "copyright": "© A & B", "license": "All rights reserved"}
# One click wins each of these strips, and they fill more than a page.
STRIPS = [
    nonokit.Puzzle.from_goal(["." * at + "#" + "." * (width - at - 1)], title=TITLE, **CREDITS)
    for width in range(1, 23)
    for at in range(width)
]
UNUSUAL = nonokit.Puzzle.from_goal(
    ["~é", "*."], palette={"~": "#ff0000", "é": "#0000ff", "*": "#00aa00"}, givens=["~?", "*?"]
)
COLLECTION = [*STRIPS, UNUSUAL]


@pytest.fixture(scope="module")
def own(site, tmp_path_factory):
    """One build is served as `cats` and as `dogs`, beside the site with nonokit's puzzles."""
    mine, folder = tmp_path_factory.mktemp("mine"), site.with_name("cats")
    nonokit.write([*COLLECTION, STRIPS[0]], mine / "all.jsonl")
    said = []
    nonokit.build_site(folder, mine, title=TITLE, jobs=1, warn=said.append)
    assert "puzzle 255 is left out, as it is the same puzzle as" in "".join(said)
    assert (mine / BESIDE_COLLECTION).exists()
    shutil.rmtree(folder / "pyodide")
    shutil.copytree(folder, site.with_name("dogs"))
    return folder


@pytest.fixture
def page(own, browser, address):
    with Visit(browser, address.removesuffix("path/")) as visit:
        page = visit.open("cats/manifest.json")
        yield page


def win_daily(page):
    page.click("#daily")
    press(page, "Share")
    puzzle = nonokit.parse(page.input_value("#play-link"))
    page.keyboard.press("Escape")
    solved = puzzle.replace(goal=nonokit.solve(puzzle).solution)
    follow(page, link_of(solved.replace(saved=all_but_last(solved))))
    finish(page, solved)
    expect(page.locator("#win")).to_contain_text("Streak: 1 day")


def test_the_page_finds_each_puzzle_and_gives_each_a_day(own, app_source):
    script = """
    import { Library } from "./js/library.js";
    const { head, parts, puzzles } = input;
    const library = new Library({ ...head, parts: { ...head.parts, ...parts } });
    const dayOf = (i) => new Date(Date.now() + i * 864e5).toISOString().slice(0, 10);
    output = [
      puzzles.map((puzzle) => library.pictureOf(puzzle).number),
      puzzles.map((_, i) => library.pictureOf(library.dailyPuzzle(dayOf(i - 100))).number),
    ];
    """
    (app,) = (own / "app").iterdir()
    head, listed = (json.loads((folder / "library.json").read_bytes()) for folder in (app, own))
    parts = {
        path.stem.removeprefix("library-"): json.loads(path.read_bytes())
        for path in app.glob("library-*")
    }
    puzzles = [entry["puzzle"] for entry in listed]
    assert puzzles == [puzzle.replace(goal=None).to_fields() for puzzle in COLLECTION]
    numbers, daily = in_node(app_source, script, {"head": head, "parts": parts, "puzzles": puzzles})
    assert numbers == sorted(daily) == list(range(1, len(COLLECTION) + 1))


def test_the_root_leads_to_the_library_whose_first_page_needs_no_other(page, own):
    page.route("**/library-*", lambda route: route.abort())
    follow(page, "./")
    expect(page.locator("#tiles .tile")).to_have_count(PAGE)
    expect(page).to_have_title(f"Play · {TITLE}")
    expect(page.locator(".brand")).to_have_text(TITLE)
    assert json.loads((own / "manifest.json").read_bytes())["name"] == TITLE
    assert "$app" not in page.inner_html("#tiles")
    page.click("#next-page")
    expect(page.locator("#notices")).to_contain_text("could not be loaded")
    page.unroute("**/library-*")
    press(page, "Try again")
    expect(page.locator("#tiles .tile")).to_have_count(len(COLLECTION) - PAGE)

    page.get_by_label("No. 240,").click()
    assert nonokit.parse(page.url).license == CREDITS["license"]
    page.reload()
    expect(page.locator("#credits")).to_have_text("By A <b> · © A & B · All rights reserved")
    finish(page, STRIPS[239])
    expect(page.locator("#win h2")).to_have_text(f"Solved: {TITLE}")
    page.get_by_role("link", name="Next puzzle").click()
    expect(page.locator("#name")).to_contain_text("No. 241 ")
    page.get_by_role("link", name="Library").click()
    expect(page.get_by_label("No. 241,")).to_be_focused()
    expect(page.locator("#tally")).to_have_text("1 of 254 puzzles solved")
    follow(page, link_of(STRIPS[5]).replace("play", "index", 1))
    expect(page.locator(".grade")).to_be_visible()


def test_sites_keep_their_streaks_apart_and_a_backup_follows_one_to_another_host(
    page, browser, own
):
    follow(page, "play.html")
    win_daily(page)
    for other in "dogs", "no-python":
        follow(page, f"../{other}/play.html#statistics")
        expect(page.locator("#no-statistics")).to_be_visible()
        expect(page.locator("#totals")).to_be_hidden()
    follow(page, "../cats/play.html")
    with page.expect_download() as saving:
        page.dispatch_event("#save-backup", "click")

    def restore(page):
        page.set_input_files("#backup-file", saving.value.path())
        expect(page.locator("#backup-account")).not_to_be_empty()

    follow(page, "../dogs/play.html")
    restore(page)
    expect(page.locator("#streak")).to_contain_text("start a streak")
    with serving(own) as address, Visit(browser, address.replace("/path/", "/cats/")) as visit:
        moved = visit.open("play.html")
        restore(moved)
        expect(moved.locator("#streak")).to_have_text("Streak: 1 day")


def test_the_games_of_a_site_that_was_replaced_go_on_and_those_of_a_neighbour_do_not(page):
    puzzle = nonokit.Puzzle.from_goal(["###", "#.."])
    key, text = f"nonokit:{key_of(puzzle, '2026-05-05')}", json.dumps(save_of(["#??", "???"]))
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])
    follow(page, "play.html")
    page.click("#unfinished .tile")
    cell(page, 0, 1).click()
    assert shown(page)[0] == "##?"
    assert page.evaluate("key => localStorage[key]", key) == text
    follow(page, f"../no-python/{link_of(STRIPS[9])}")
    expect(cell(page, 0, 0)).to_be_visible()
    for name, count in ("cats", 1), ("dogs", 0):
        follow(page, f"../{name}/play.html")
        expect(page.locator("#tiles .tile")).to_have_count(PAGE)
        expect(page.locator("#unfinished .tile")).to_have_count(count)
