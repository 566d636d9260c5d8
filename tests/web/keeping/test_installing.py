"""Installing the site as an app, and being told once that the browser may delete its storage."""

import json
import re

from PIL import Image
from playwright.sync_api import expect

from nonokit.web.builder import installing
from nonokit.web.builder.building import SOURCE
from tests.web.editor.drawing import blank
from tests.web.test_play_page import GAME, PICTURE, PUZZLE, drag, filled
from tests.web.visiting import PHONE, WHOLE_CHROMIUM, cell, follow, in_view, link_of, press, program

WARNING = "This browser may delete your work"
ANSWERING = """if (isSecureContext) navigator.storage.persist = () => new Promise((answer) => {
  sessionStorage.asked = Number(sessionStorage.asked ?? 0) + 1;
  window.answer = answer;
})"""
AS_OVER_PLAIN_HTTP = "delete Navigator.prototype.storage"


def test_chromium_can_install_the_site_under_its_path(browser, address, tmp_path):
    # The other tests use the headless shell or a private window, and neither can install anything.
    chromium = program(*WHOLE_CHROMIUM)
    launch = browser.browser_type.launch_persistent_context
    with launch(tmp_path, executable_path=chromium, service_workers="block") as profile:
        page = profile.new_page()
        page.goto(f"{address}techniques.html")
        tools = profile.new_cdp_session(page)
        assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        found = tools.send("Page.getAppManifest")
        assert found["errors"] == []
        # Whoever has installed the app has these, so they may never change.
        assert found["manifest"]["id"] == found["manifest"]["startUrl"] == f"{address}play.html"
        assert found["manifest"]["scope"] == address
        page.evaluate(
            """dispatchEvent(Object.assign(new Event("beforeinstallprompt"),
              {prompt: () => (document.title = "Prompted")}))"""
        )
        press(page, "Backup and install…")
        press(page, "Install")
        expect(page).to_have_title("Prompted")


def test_the_icons_are_as_listed_and_are_kept_for_use_offline(site):
    worker = (site / "offline.js").read_text()
    assert '"manifest.json"' in worker
    for icon in json.loads((site / "manifest.json").read_text())["icons"]:
        assert f'"{icon["src"]}"' in worker
        with Image.open(site / icon["src"]) as image:
            assert f"{image.width}x{image.height}" == icon["sizes"]
            side, ground = image.width, image.getpixel((0, 0))
            points = [(x, y) for x in range(0, side, 2) for y in range(0, side, 2)]
            drawn = [complex(*point) for point in points if image.getpixel(point) != ground]
        reach = max(abs(point - complex(side, side) / 2) for point in drawn) / side
        assert reach <= (0.4 if icon["purpose"] == "maskable" else 0.5)


def test_the_window_has_the_colour_of_the_page():
    colors = re.search(r"--page: light-dark\((.*), (.*)\)", (SOURCE / "css/base.css").read_text())
    assert colors.groups() == tuple(installing.PAGE_COLORS.values())


def win(page):
    for at in filled(PICTURE):
        drag(page, at)
    expect(page.locator("#win")).to_be_visible()


def times_asked(page):
    return int(page.evaluate("sessionStorage.asked ?? 0"))


def test_a_refusal_is_told_once_after_a_win_and_moves_nothing(visit):
    finished = link_of(PUZZLE.replace(saved=PICTURE))
    page = visit(finished, script=ANSWERING, viewport=PHONE["viewport"])
    expect(page.locator("#win")).to_be_visible()
    press(page, "Start again")
    page.evaluate("scrollTo(0, 0)")
    assert times_asked(page) == 0
    win(page)
    warning = page.get_by_text(WARNING)
    expect(warning).to_be_hidden()
    box = cell(page, 3, 4).bounding_box()
    page.evaluate("answer(false)")
    expect(warning).to_be_visible()
    assert in_view(warning)
    assert cell(page, 3, 4).bounding_box() == box
    press(page, "Keep it…")
    expect(page.get_by_role("button", name="Save a backup")).to_be_focused()
    page.reload()
    expect(page.locator("#win")).to_be_visible()
    expect(warning).to_have_count(0)
    assert times_asked(page) == 1


def test_nothing_is_said_if_the_browser_agrees(visit):
    page = visit(GAME, script=ANSWERING)
    win(page)
    page.evaluate("answer(true)")
    expect(page.get_by_text(WARNING)).to_be_hidden()
    assert page.evaluate("localStorage['nonokit:setting:told-storage']") is None


def test_a_drawing_is_warned_of_once_it_has_real_work_in_it(visit):
    page = visit("make.html", script=AS_OVER_PLAIN_HTTP, viewport={"width": 320, "height": 600})
    blank(page, 5, 4)
    *first, last = filled(PICTURE)[:10]
    for at in first:
        drag(page, at)
    expect(page.get_by_text(WARNING)).to_have_count(0)
    board = page.locator(".easel").bounding_box()
    drag(page, last)
    warning = page.locator("#notice-persistence").bounding_box()
    assert warning["y"] + warning["height"] <= board["y"]
    assert page.locator(".easel").bounding_box() == board


def test_no_view_needs_the_browsers_back_button(visit):
    page = visit("techniques.html", viewport=PHONE["viewport"])
    for view, way_out in [
        ("make.html", "a[href='play.html']"),
        ("learn.html#start", "#leave"),
        (GAME, ".game-top a"),
    ]:
        follow(page, view)
        for size in PHONE["viewport"], {"width": 700, "height": 360}:
            page.set_viewport_size(size)
            expect(page.locator(way_out).filter(visible=True)).to_have_count(1)
