"""Using the site as a visitor would."""

import json
import os
import shutil
import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from urllib.parse import quote, urljoin

import pytest

import nonokit
from nonokit.web.builder.serving import Server

GUARD_MS = 120_000
WHOLE_CHROMIUM = "chromium", "chromium-browser", "google-chrome"
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
IMPORT_PYTHON = "await import(new URL('python.js', document.scripts[0].src))"
# It takes a call's name, its fields and a file's bytes, and gives a `value` or an `error`.
CALL_PYTHON = f"""async ([name, fields, bytes]) => {{
  const {{ call }} = {IMPORT_PYTHON};
  const data = bytes ? new Uint8Array(bytes) : undefined;
  return call(name, fields, {{ data }}).then(
    (value) => ({{ value }}),
    (error) => ({{ error: error.message }}),
  );
}}"""
NO_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('no') }})"


def program(*names):
    """The first of these that is on PATH. Without any, the test is skipped or fails."""
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    if os.environ.get("NONOKIT_REQUIRE_BROWSER"):
        pytest.fail(f"NONOKIT_REQUIRE_BROWSER is set, but there is no {names[0]} on PATH")
    return pytest.skip(f"the web tests need {names[0]} on PATH")


@contextmanager
def serving(site, handler=None):
    with Server(site.parents[1], 0) as server:
        if handler:
            server.RequestHandlerClass = partial(handler, directory=site.parents[1])
        thread = threading.Thread(target=server.serve_forever, args=[0.02])
        thread.start()
        try:
            yield f"{server.address}some/path/"
        finally:
            server.shutdown()
            thread.join()


class Visit:
    """A browser profile that is watched for uncaught errors, and for requests to anywhere else."""

    def __init__(self, browser, address, script=None, **options):
        self.address, self.requests, self.errors = address, [], []
        defaults = {"service_workers": "block", "reduced_motion": "reduce"}
        self.context = browser.new_context(**defaults | options)
        self.context.set_default_timeout(GUARD_MS)
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.context.on("weberror", lambda error: self.errors.append(str(error.error)))
        self.context.on("console", self._heard)
        if script:
            self.context.add_init_script(script)

    def _heard(self, message):
        # The page's own policy stops a stray request before it is made, and says so here.
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def open(self, path):
        page = self.context.new_page()
        page.goto(self.address + path)
        return page

    def check(self):
        assert self.requests
        assert [url for url in self.requests if not url.startswith((self.address, "blob:"))] == []
        errors, self.errors = self.errors, []
        assert errors == []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()
        self.check()


def fragment(puzzle, title=None):
    """The link of a puzzle in version 1, written from the docs."""
    palette = puzzle.palette or {}
    endings = {"#": ""} | {letter: f"-{place}" for place, letter in enumerate(palette, 1)}
    rows, columns = (
        "_".join(".".join(f"{n}{endings[color]}" for n, color in clue) or "0" for clue in clues)
        for clues in (puzzle.rows, puzzle.columns)
    )
    colors = "".join(letter + value[1:] for letter, value in palette.items())
    extras = {"palette": colors, "title": title}
    rest = "".join(f"&{name}={quote(value)}" for name, value in extras.items() if value)
    return f"#v=1&rows={rows}&columns={columns}{rest}"


def link_of(puzzle):
    return nonokit.to_text(puzzle, "link").strip()


def follow(page, path):
    """Goes to another page of the same site."""
    page.goto(urljoin(page.url, path))


def shown(page):
    """The board, as rows of `#`, `.`, `?` and colours' letters. A screen reader hears the same.

    An automatic cross is no mark of the player's, and is given as `?`.
    """
    rows = page.locator("#frame tbody tr").evaluate_all(
        """rows => rows.map(row =>
          [...row.querySelectorAll(".cell")].map(cell => [cell.dataset.mark, cell.ariaLabel]))"""
    )
    heard = {(mark, label.partition(": ")[2]) for row in rows for mark, label in row}
    plain = {("#", "filled"), (".", "crossed"), ("?", "empty")}
    assert all(mark not in ".?" and words for mark, words in heard - plain)
    assert len(heard) == len(dict(heard)) == len({words for _, words in heard})
    automatic = tagged(page, "automatic")
    return tuple(
        "".join(
            "?" if mark == "." and (r, c) in automatic else mark for c, (mark, _) in enumerate(row)
        )
        for r, row in enumerate(rows)
    )


def tagged(page, name):
    """Each `(row, column)` whose cell has this class."""
    cells = page.locator(f".cell.{name}").evaluate_all(
        "cells => cells.map(cell => [cell.parentNode.sectionRowIndex, cell.cellIndex - 1])"
    )
    return {tuple(cell) for cell in cells}


def sketched(page, kind):
    """Each `(row, column)` that has a mark of an argument: `supposed`, `follows` or `known`."""
    return tagged(page, f"cell:has(.sketch.{kind})")


def in_view(locator):
    """Whether its middle is on the screen, with nothing over it."""
    return locator.evaluate(
        """element => {
          const {x, y, width, height} = element.getBoundingClientRect();
          return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }"""
    )


def cell(page, row, column):
    return page.get_by_label(f"Row {row + 1}, column {column + 1}:")


def middle(page, row, column):
    box = cell(page, row, column).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def choose(page, **settings):
    """Turns a game's settings on or off."""
    press(page, "Settings")
    for name, is_on in settings.items():
        page.set_checked(f"#{name}", is_on)
    press(page, "Done")
    page.evaluate("scrollTo(0, 0)")


def cleared(visit, page):
    """For a fixture: a solve page that tests share, emptied before each and checked after."""
    page.keyboard.press("Escape")
    press(page, "Clear")
    yield page
    visit.check()


def paste(page, box, text):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.press(box, "ControlOrMeta+v")


def touch(page, *moments, release=True):
    """Each moment is a list of the points at which fingers are."""
    screen = page.context.new_cdp_session(page)
    for i, points in enumerate(moments):
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        kind = "touchMove" if i else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    if release:
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def with_python(page):
    """Waits until Python has loaded, and has answered all that the page has asked of it."""
    assert "value" in page.evaluate(CALL_PYTHON, ["lists", {"rows": "1", "columns": "1"}, None])


def hold(page, name):
    """Keeps a file from the page until the function that this returns is called."""
    held = []
    page.context.route(f"**/{name}", lambda route: held.append(route))

    def release():
        while not held:
            page.wait_for_timeout(20)
        held[0].continue_()

    return release


def in_node(folder, script, value=None):
    """Runs a script that imports modules from a folder. It gets `input`, and sets `output`."""
    whole = f"""
    import {{ readFileSync }} from "node:fs";
    const input = JSON.parse(readFileSync(0, "utf8"));
    let output;
    {script}
    console.log(JSON.stringify(output));
    """
    done = subprocess.run(
        [program("node"), "--input-type=module", "-e", whole],
        input=json.dumps(value),
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        timeout=GUARD_MS / 1000,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
