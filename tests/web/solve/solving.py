"""Using the solve page."""

from pathlib import Path

from playwright.sync_api import expect

import nonokit
from nonokit.clues import clue_text
from tests.web.visiting import link_of, press

SAILBOAT = nonokit.read(Path(__file__).parents[3] / "examples" / "sailboat.non")


def solve(page, puzzle):
    page.fill("#rows", "\n".join(map(clue_text, puzzle.rows)))
    page.fill("#columns", "\n".join(map(clue_text, puzzle.columns)))
    page.click("#solve")


def index_link(puzzle):
    return link_of(puzzle).replace("play", "index", 1)


def linked(page, link):
    """The puzzle in one of the page's own links."""
    expect(page.locator(link)).to_be_visible()
    return nonokit.parse(page.get_attribute(link, "href"))


def hand_over(page, way, name, content, kind=""):
    """Gives the page a file, by Open, or by a `drop` or a `paste` event."""
    if way == "Open":
        press(page, "Open…")
        page.set_input_files("#file", {"name": name, "mimeType": kind, "buffer": content})
        return
    page.evaluate(
        """([way, name, bytes, type]) => {
          const files = new DataTransfer();
          files.items.add(new File([new Uint8Array(bytes)], name, {type}));
          document.dispatchEvent(way === "paste"
            ? new ClipboardEvent(way, {clipboardData: files})
            : new DragEvent(way, {dataTransfer: files}));
        }""",
        [way, name, list(content), kind],
    )


def answered(page, headline):
    expect(page.locator("#headline")).to_be_visible()
    expect(page.locator("#headline")).to_contain_text(headline, timeout=1000)
    expect(page.locator("#working")).to_be_hidden()


def choose_file(page, name, content):
    hand_over(page, "Open", name, content, "text/plain")


def downloaded(page, format="json"):
    press(page, "Download…")
    page.select_option("#save-as", format)
    with page.expect_download() as download:
        press(page, "Save")
    return download.value.path()
