"""Backups, saved and restored as a visitor would, and the room that a full storage makes."""

import json
import subprocess
from pathlib import Path

from playwright.sync_api import expect

from tests.web.editor.drawing import draft_of, load, picture, upload
from tests.web.editor.test_editor_storage import FILL_STORAGE
from tests.web.test_play_page import GAME, KEY, SAVE, drag
from tests.web.visiting import NO_STORAGE, follow, in_node, press, program, shown

HERE = Path(__file__).parent
# The site wrote this file, and people hold others like it, so it may never change.
VERSION_1 = (HERE / "backup-1.json").read_text(encoding="utf-8")


def open_dialog(page):
    if not page.locator("#open-backup").is_visible():
        press(page, "Drafts")
    press(page, "Backup and install…")


def saved(page):
    open_dialog(page)
    with page.expect_download() as download:
        press(page, "Save a backup")
    page.keyboard.press("Escape")
    return download.value.path().read_text(encoding="utf-8")


def restored(page, text):
    """Gives what the page says."""
    open_dialog(page)
    upload(page, text, "backup.json", "#backup-file")
    said = page.locator("#backup-account, #backup-fault").filter(has_text=".").inner_text()
    page.keyboard.press("Escape")
    return " ".join(said.split())


def storage(page):
    return page.evaluate("({...localStorage})")


def test_the_merge_and_the_file_under_node():
    done = subprocess.run([program("node"), HERE / "merging.test.mjs"], capture_output=True)
    assert done.returncode == 0, done.stdout.decode()


def test_a_backup_of_version_1_opens_whole(visit):
    page = visit(GAME)
    assert restored(page, VERSION_1) == (
        "Added 2 games, 1 drawing, 1 deleted drawing, 1 draft, 1 solved daily puzzle, 1 result"
        " and 1 setting. Brought 1 lesson up to date."
    )
    assert shown(page) == ("##???", "#????", "?????", "?????")
    press(page, "Throw away")
    assert shown(page) == ("##???", "?????", "?????", "?????")
    before = storage(page)
    assert "already has everything" in restored(page, VERSION_1)
    assert storage(page) == before
    follow(page, "make.html")
    expect(page.locator("#name")).to_have_text("<b>Zoë</b> · 3×2")
    assert picture(page) == ("r.#", ".r.")
    expect(page.locator(".underlay")).to_have_js_property("width", 8)
    follow(page, "index.html")
    expect(page.locator("#rows")).to_have_value("1 1\n3")


def test_a_game_begun_on_two_devices_keeps_both_beginnings(visit):
    one, other = visit(GAME), visit(GAME)
    drag(one, (0, 0))
    drag(other, (3, 4))
    tab = other.context.new_page()
    tab.goto(other.url)
    assert restored(other, saved(one)) == "Brought 1 game up to date."
    united = ("#????", "?????", "?????", "????#")
    expect(tab.locator(".cell[data-mark='#']")).to_have_count(2)
    assert shown(other) == shown(tab) == united
    tab.close()

    # The backup's button is at the foot of the page, which may have left the board out of view.
    one.evaluate("scrollTo(0, 0)")
    drag(one, (3, 4), button="right")
    crossed = shown(one)
    assert "Kept both versions of 1 game" in restored(other, saved(one))
    assert "Kept both versions of 1 game" in restored(one, saved(other))
    assert shown(one) == shown(other) == crossed
    one.reload()
    press(one, "Switch to it")
    assert shown(one) == united
    press(one, "Undo")
    assert shown(one) == ("?????", "?????", "?????", "????#")
    press(one, "Switch to it")
    assert shown(one) == crossed


def test_a_refused_backup_changes_nothing(visit):
    page = visit("techniques.html")
    page.evaluate("([key, text]) => (localStorage[key] = text)", [KEY, SAVE])
    page.evaluate(FILL_STORAGE)
    # This leaves room for some of the backup's records, and not for all.
    page.evaluate("localStorage.filler = localStorage.filler.slice(1500)")
    page.evaluate("localStorage['nonokit:moves:other'] = '{}'")
    before = storage(page)
    for text, cause in [
        (VERSION_1[:900], "cut short"),
        (VERSION_1.replace("r.#", "r##"), "a drawing, has changed"),
        (VERSION_1, "no room"),
    ]:
        said = restored(page, text)
        assert cause in said
        assert said.endswith("Nothing was changed.")
        assert storage(page) == before


def test_a_backup_holds_the_work_that_storage_refused(visit):
    page = visit("make.html")
    load(page, ["#..", "..."], wait=False)
    page.evaluate(FILL_STORAGE)
    drag(page, (1, 1))
    expect(page.locator("#unsaved")).to_be_visible()
    page.on("dialog", lambda dialog: dialog.accept())
    follow(page, "techniques.html")
    playing = visit(GAME, script=NO_STORAGE)
    drag(playing, (0, 1))

    other = visit(GAME)
    assert restored(other, saved(playing)) == "Added 1 game."
    assert shown(other)[0] == "?#???"
    assert restored(other, saved(page)) == "Added 1 drawing."
    follow(other, "make.html")
    expect(other.locator("#name")).to_have_text("Untitled · 3×2")
    assert picture(other) == ("#..", ".#.")


def test_an_open_drawing_and_its_other_version_are_both_kept(visit):
    one, other = visit("make.html"), visit("make.html")
    for page, rows in (one, ["##", ".."]), (other, ["#.", "#."]):
        page.evaluate("text => (localStorage['nonokit:drawing:same'] = text)", draft_of(rows))
        follow(page, "make.html#drawing=same")
    assert "Kept both versions of 1 drawing" in restored(other, saved(one))
    expect(other.locator("#list li")).to_have_count(2)
    assert picture(other) == ("#.", "#.")


def test_the_limit_on_drafts_drops_none_that_were_merged(visit):
    one, other = visit("index.html"), visit("index.html")
    for page, first in (one, 1), (other, 21):
        fields = {"version": 1, "opened": {"rows": [], "columns": []}, "credits": {}, "typed": True}
        drafts = {
            f"nonokit:draft:{n}": json.dumps(
                fields | {"rows": f"{n}", "columns": f"{n}", "time": n}
            )
            for n in range(first, first + 20)
        }
        page.evaluate("drafts => void Object.assign(localStorage, drafts)", drafts)
    assert restored(other, saved(one)) == "Added 20 drafts."
    expect(other.locator("#recent option")).to_have_count(1 + 40)
    press(other, "Example")
    expect(other.locator("#totals")).to_contain_text("15×15")
    expect(other.locator("#recent option")).to_have_count(1 + 40)


MAKING_ROOM = """
const items = {};
const size = () => Object.values(items).join("").length;
let quota = Infinity;
Object.setPrototypeOf(items, {
  getItem: (key) => items[key] ?? null,
  removeItem: (key) => delete items[key],
  setItem(key, text) {
    if (size() - (items[key]?.length ?? 0) + text.length > quota) throw new Error("Full");
    items[key] = text;
  },
});
Object.defineProperty(globalThis, "localStorage", { value: items });
const { store, storeWithRoom, storedKeys } = await import("./js/storage.js");
for (const [key, value] of Object.entries(input.records)) store(key, value);
quota = size();
output = input.writes.map(([key, length]) => [
  storeWithRoom(key, "x".repeat(length)),
  storedKeys("").filter((key) => /^(moves|attempt):/.test(key)).sort(),
]);
"""


def test_a_full_storage_drops_histories_and_then_the_logs_of_finished_games(app_source):
    won = {"version": 1, "marks": ["#"], "solved": True}
    games = {
        "new": won | {"time": 2},
        "old": won | {"time": 1},
        "again": won | {"marks": ["?"], "picture": ["#"]},
        "begun": won | {"solved": False},
    }
    records = {f"game:{name}": game for name, game in games.items()}
    records |= {f"attempt:{name}": "x" * 100 for name in games} | {"moves:begun": "x" * 100}
    live = ["attempt:again", "attempt:begun"]
    writes = [("a", 400), ("a", 100), ("b", 100), ("attempt:new", 150)]
    assert in_node(app_source, MAKING_ROOM, {"records": records, "writes": writes}) == [
        [False, [*live, "attempt:new", "attempt:old", "moves:begun"]],
        [True, [*live, "attempt:new", "attempt:old"]],
        [True, [*live, "attempt:new"]],
        [False, [*live, "attempt:new"]],
    ]
