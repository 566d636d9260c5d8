"""Using the solve page."""

from pathlib import Path

from playwright.sync_api import expect

import nonokit
from nonokit.clues import clue_text
from tests.web.visiting import (
    press,
)

SAILBOAT = nonokit.read(Path(__file__).parents[3] / "examples" / "sailboat.non")


def solve(page, puzzle):
    page.fill("#rows", "\n".join(map(clue_text, puzzle.rows)))
    page.fill("#columns", "\n".join(map(clue_text, puzzle.columns)))
    page.click("#solve")


def answered(page, headline):
    expect(page.locator("#headline")).to_be_visible()
    expect(page.locator("#headline")).to_contain_text(headline, timeout=1000)
    expect(page.locator("#working")).to_be_hidden()


def choose_file(page, name, content):
    press(page, "Open…")
    page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": content})


def downloaded(page, format="json"):
    press(page, "Download…")
    page.select_option("#save-as", format)
    with page.expect_download() as download:
        press(page, "Save")
    return download.value.path()
