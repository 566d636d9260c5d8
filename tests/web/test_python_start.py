"""Python starts from a snapshot, and fetches source files only for what the snapshot lacks."""

import gzip
import json
import zipfile

import pytest
from playwright.sync_api import expect

import nonokit
from nonokit.web.builder import snapshot, toolchain
from tests.support import puzzles
from tests.web.visiting import CALL_PYTHON, follow, fragment, press

EASY = nonokit.to_text(puzzles.EASY, "non").encode()


def fields(puzzle):
    return json.loads(nonokit.to_text(puzzle, "json"))


def ask(page, name, data=None, **arguments):
    return page.evaluate(CALL_PYTHON, [name, arguments, data and list(data)])


def fetched_sources(page):
    """A list that gains the name of each zip file that the page goes on to fetch."""
    names = []

    def note(request):
        if request.url.endswith(".zip"):
            names.append(request.url.rpartition("/")[2])

    page.context.on("request", note)
    return names


def test_the_usual_calls_need_only_the_snapshot(visit):
    page = visit("techniques.html", python=True)
    fetched = fetched_sources(page)
    colored = puzzles.puzzle_of(["ab.", "bba"], "ab")
    for puzzle in puzzles.EASY, puzzles.NEEDS_SEARCH, colored:
        steps = ask(page, "explain", puzzle=fields(puzzle))["value"]["steps"]
        assert [step["text"] for step in steps] == [s.text for s in nonokit.explain(puzzle).steps]
    assert ask(page, "hint", puzzle=fields(colored), marks=["???"] * 2)["value"]["kind"] == "step"
    assert ask(page, "diagnose", puzzle=fields(puzzles.IMPOSSIBLE))["value"]
    drawing = fields(nonokit.Puzzle.from_goal(["#...", ".#..", "...."]))
    for name in "suggest", "mend":
        assert ask(page, name, puzzle=drawing, grade="hard", locked=[])["value"]
    text = nonokit.to_text(puzzles.EASY.replace(title="Zoë"), "non")
    for encoding in "utf-8", "utf-16", "cp1252":
        (reading,) = ask(page, "read", text.encode(encoding))["value"]["readings"]
        assert reading["puzzle"]["title"] == "Zoë"
    assert fetched == []


def test_any_other_module_is_fetched_when_needed_and_again_after_a_failure(visit):
    page = visit("techniques.html", python=True)
    page.context.route("**/nonokit.zip", lambda route: route.abort())
    assert "needs a connection" in ask(page, "read", gzip.compress(EASY))["error"]
    plain = ask(page, "read", EASY)
    assert len(plain["value"]["readings"]) == 1

    page.context.unroute("**/nonokit.zip")
    fetched = fetched_sources(page)
    assert [ask(page, "read", gzip.compress(EASY)) for _ in range(2)] == [plain, plain]
    assert sorted(fetched) == ["nonokit.zip", "python_stdlib.zip"]


@pytest.mark.parametrize("name", ["snapshot.bin", "interpreter.bin"])
def test_a_download_that_is_cut_short_is_reported_and_can_be_tried_again(visit, site, name):
    page = visit("techniques.html", python=True)
    start = next(site.rglob(name)).read_bytes()[:100_000]
    page.context.route(f"**/{name}", lambda route: route.fulfill(body=start))
    follow(page, f"index.html{fragment(puzzles.EASY)}")
    expect(page.locator("#halted")).to_contain_text("Could not find the steps")
    page.context.unroute(f"**/{name}")
    press(page, "Try again")
    expect(page.locator("#slider")).to_be_visible()


def test_the_same_package_gives_the_same_snapshot_anywhere(site, tmp_path, monkeypatch):
    (built,) = site.glob("app/*/snapshot.bin")
    # Only Pyodide is taken from the usual cache, so the snapshot is made afresh.
    pyodide = toolchain.pyodide_files(print)
    monkeypatch.setenv("NONOKIT_CACHE", str(tmp_path))
    monkeypatch.setenv("TZ", "Pacific/Auckland")
    monkeypatch.setenv("LANG", "fr_FR.UTF-8")
    said = []
    again = snapshot.snapshot(built.with_name("nonokit.zip").read_bytes(), pyodide, said.append)
    assert len(said) == 1
    is_same = again == built.read_bytes()  # pytest would take minutes to show a difference.
    assert is_same


def test_a_package_that_cannot_be_imported_fails_the_build_with_the_cause(
    site, tmp_path, monkeypatch
):
    pyodide = toolchain.pyodide_files(print)
    monkeypatch.setenv("NONOKIT_CACHE", str(tmp_path / "cache"))
    with zipfile.ZipFile(tmp_path / "broken.zip", "w") as archive:
        archive.writestr("nonokit/__init__.py", "import no_such_package")
    with pytest.raises(nonokit.NonogramError, match="No module named 'no_such_package'"):
        snapshot.snapshot((tmp_path / "broken.zip").read_bytes(), pyodide, print)
