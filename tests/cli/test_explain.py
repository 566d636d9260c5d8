import json
import re
import shutil
import sys
from pathlib import Path
from textwrap import indent

import pytest
from pypdf import PdfReader

from nonokit import explain
from nonokit.cli import main
from nonokit.drawing.figure_text import figure_text
from nonokit.drawing.terminal import Screen
from nonokit.logic.figures import figure_of
from tests.support.command import objects, run, shown
from tests.support.puzzles import EASY, EASY_ROWS, IMPOSSIBLE, NEEDS_SEARCH, as_json, hopeless


def test_steps_and_grade():
    done = run("explain", text=as_json(NEEDS_SEARCH))
    assert done.returncode == 0
    assert re.search(r"(?m)^ ?\d+\. .{40,} Technique: smile logic\.$", done.stdout)
    assert "Grade: lookahead." in done.stdout.splitlines()[-1]


def test_json_replays_to_the_solution_and_bad_lines_spoil_nothing():
    done = run("explain", "--json", text=as_json(EASY) + '{"rows": 1}\n' + as_json(IMPOSSIBLE))
    solved, bad, impossible = objects(done)
    grid = [list(row) for row in solved["start"]]
    for step in solved["steps"]:
        assert set(step) == {"axis", "line", "technique", "level", "cells", "text", "facts"}
        for row, column, value in step["cells"]:
            grid[row][column] = value
    assert tuple(map("".join, grid)) == EASY_ROWS
    assert (solved["verdict"], solved["grade"]) == ("unique", "easy")
    assert set(bad) == {"source", "index", "error"}
    assert (impossible["verdict"], impossible["grade"], done.returncode) == ("none", None, 2)


def test_exit_codes():
    assert run("explain", text=as_json(IMPOSSIBLE)).returncode == 1
    assert run("explain", "--timeout", 0.1, text=as_json(hopeless())).returncode == 3
    done = run("explain", "--timeout", -1, text=as_json(EASY))
    assert (done.returncode, done.stderr.split()[1]) == (2, "--timeout")


def test_a_terminal_gets_wrapped_lines_and_each_figure(file):
    text = shown("explain", file(as_json(EASY)), columns=50, NO_COLOR="1")
    assert max(map(len, text.splitlines())) <= 50
    for step in explain(EASY).steps:
        assert indent(figure_text(figure_of(step), Screen(47, color=False)), "   ") in text


def test_a_file_holds_what_its_name_says(file, capsys):
    puzzle, steps = file(as_json(EASY)), explain(EASY).steps
    for options in "a.PDF --paper letter", "a.json", "a.txt", "a":
        assert main(["explain", puzzle, "-o", *options.split()]) == 0
    assert PdfReader("a.PDF").pages[0].mediabox.width == 612
    assert len(json.loads(Path("a.json").read_text())["steps"]) == len(steps)
    assert Path("a.txt").read_text() == Path("a").read_text()
    assert Path("a").read_text().startswith(f"1. {steps[0].text} Technique: ")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        *((f"-o a.{kind}", "end the name with") for kind in ("svg", "PNG", "docx", "csv", "non")),
        ("--json -o a.svg", "end the name with"),
        ("--paper a4 -o a.html", "--paper is for"),
        ("--font lost.ttf -o a.pdf", "no such font"),
        ("puzzle.json -o a.pdf", "a PDF is for one puzzle"),
    ],
)
def test_what_cannot_be_written_is_refused(file, capsys, options, cause):
    assert main(["explain", file(as_json(EASY)), *options.split()]) == 2
    assert cause in capsys.readouterr().err
    assert [path.name for path in Path().iterdir()] == ["puzzle.json"]


def test_a_missing_extra_is_named_before_the_input_is_read(file, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "reportlab.pdfgen.canvas", None)
    assert main(["explain", "lost.non", "-o", "a.pdf"]) == 2
    assert "[print] extra" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["steps.html", "steps.txt"])
def test_bad_input_leaves_the_output_alone(file, name):
    assert run("explain", "-o", file("old", name), text="nonsense").returncode == 2
    assert Path(name).read_text() == "old"
    assert run("explain", "-o", name, text=as_json(EASY)).returncode == 0
    assert "Row 2 reads 3" in Path(name).read_text(encoding="utf-8")


def test_a_page_is_for_one_puzzle(file):
    done = run("explain", "-o", "steps.html", file(as_json(EASY) * 2))
    assert (done.returncode, Path("steps.html").exists()) == (2, False)


@pytest.mark.slow
def test_the_page_replays_the_steps_and_keeps_the_title_as_text(file):
    api = pytest.importorskip("playwright.sync_api", reason="needs Playwright")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    title = "</title><script>alert(1)</script> $data"
    name = file(as_json(NEEDS_SEARCH, title=title))
    steps = json.loads(run("explain", name, "--json", "-o", "steps.html").stdout)["steps"]
    with api.sync_playwright() as driver:
        page, faults = driver.chromium.launch(executable_path=chromium).new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(Path("steps.html").resolve().as_uri())
        assert page.inner_text("h1") == title
        for number, step in enumerate(steps, 1):
            page.fill("#slider", str(number))
            assert " ".join(page.locator("#words > p").all_inner_texts()) == step["text"]
            assert page.locator(".cell.outlined").count() == len(step["cells"])
        page.keyboard.press("Tab")
        page.keyboard.press("ArrowRight")
        assert "only solution" in page.inner_text("#words")
        page.click("#back")
        assert page.inner_text("#title").startswith(f"Step {len(steps)} of")
    assert faults == []
