"""Using the editor as a setter would."""

import json
import time

from playwright.sync_api import expect

from tests.web.visiting import middle, press, shown


def picture(page):
    return tuple(row.replace("?", ".") for row in shown(page))


def drag(page, *cells, button="left"):
    page.mouse.move(*middle(page, *cells[0]))
    page.mouse.down(button=button)
    for at in cells[1:]:
        page.mouse.move(*middle(page, *at))
    page.mouse.up(button=button)


def double_press(page, locator, by="mouse"):
    """Presses twice at one point of the screen, whatever is there by the second time."""
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    screen = page.context.new_cdp_session(page)
    # The events carry their own times, so that a slow machine does not part the two presses.
    start = time.time()
    for count in 1, 2:
        when = {"timestamp": start + 0.15 * count}
        if by == "mouse":
            for kind in "mousePressed", "mouseReleased":
                click = {"type": kind, "button": "left", "clickCount": count}
                screen.send("Input.dispatchMouseEvent", click | point | when)
        else:
            for kind, points in ("touchStart", [point]), ("touchEnd", []):
                touch = {"type": kind, "touchPoints": points}
                screen.send("Input.dispatchTouchEvent", touch | when)


def settled(page):
    """Waits for the last word on the drawing, and returns it."""
    expect(page.locator("#fairness")).to_have_attribute("aria-busy", "false")
    return " ".join(page.locator("#fairness").inner_text().split())


def signed(page, layer):
    """Each `(row, column)` that has a sign: ambiguous, deeper, unsettled, locked or given."""
    width, pixels = page.locator(f".over canvas.{layer}").evaluate(
        "c => [c.width, [...c.getContext('2d').getImageData(0, 0, c.width, c.height).data]]"
    )
    return {divmod(place, width) for place, alpha in enumerate(pixels[3::4]) if alpha}


def panel(page, name):
    tab = page.locator("#tabs").get_by_role("button", name=name)
    if tab.get_attribute("aria-expanded") != "true":
        tab.click()


def blank(page, width, height):
    press(page, "New…")
    page.fill("#start-width", str(width))
    page.fill("#start-height", str(height))
    press(page, "Blank grid")


def upload(page, content, name="puzzle.json", chooser="#file"):
    data = content if isinstance(content, bytes) else content.encode()
    page.set_input_files(chooser, {"name": name, "mimeType": "", "buffer": data})


def draft_of(rows, palette=None, **fields):
    """As docs/storage.md describes it."""
    colors = palette or {"#": "#000000"}
    return json.dumps({"version": 1, "time": 1, "grid": list(rows), "palette": colors} | fields)


def load(page, rows, palette=None, wait=True, **fields):
    """Opens a drawing through storage, which needs no Python."""
    name = page.evaluate(
        """draft => {
          const name = String(Math.random()).slice(2);
          localStorage[`nonokit:drawing:${name}`] = draft;
          location.hash = `drawing=${name}`;
          return new Promise((done) => addEventListener("hashchange", () => done(name)));
        }""",
        draft_of(rows, palette, **fields),
    )
    if wait:
        settled(page)
    return name


def downloaded(page, format):
    panel(page, "Finish")
    press(page, "Download…")
    page.select_option("#save-as", format)
    with page.expect_download() as download:
        press(page, "Save")
    return download.value.path().read_bytes()
