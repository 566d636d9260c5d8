"""The site on hosts that cache, fail, hang, redirect and get a new build."""

import os
import shutil
import threading
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

import pytest
from playwright.sync_api import expect

from nonokit.web.builder import building
from tests.web.test_play_page import PICTURE, PUZZLE
from tests.web.visiting import Visit, fragment, serving, shown

KEPT = """navigator.serviceWorker.controller ?? new Promise((resolve, reject) => {
  navigator.serviceWorker.addEventListener("controllerchange", resolve);
  setTimeout(reject, 90_000);
})"""
# It gives the state in which the service worker of a new build ends.
UPDATED = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  let worker;
  registration.onupdatefound = () => (worker = registration.installing);
  // A check that is already under way answers in place of a new one, and may have missed the build.
  while (!worker) await registration.update().catch(() => {});
  if (worker.state === "installing") await new Promise((end) => (worker.onstatechange = end));
  return worker.state;
}"""
CHECK_FOR_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  registration.update().catch(() => {});
}"""
NO_SERVICE_WORKERS = "delete Navigator.prototype.serviceWorker"


class Plain(SimpleHTTPRequestHandler):
    """It sends no Cache-Control, so a browser guesses from a file's age how long to keep it."""

    def log_message(self, *_):
        pass


def unreliable(released):
    class Host(Plain):
        fault = None

        def end_headers(self):
            self.send_header("Cache-Control", "no-store")
            super().end_headers()

        def do_GET(self):
            if self.fault == "502":
                self.send_error(502)
            elif self.fault == "hang":
                released.wait()
            elif self.fault == "gone":
                self.connection.close()
            elif self.fault == "new build" and self.path.endswith("offline.js"):
                self.send_response(200)
                self.send_header("Content-Type", "text/javascript")
                self.end_headers()
                self.wfile.write(Path(self.translate_path(self.path)).read_bytes() + b"// new")
            elif self.path.endswith(".html"):
                self.send_response(308)
                self.send_header("Location", self.path.removesuffix(".html").removesuffix("index"))
                self.end_headers()
            else:
                if Path(self.translate_path(f"{self.path}.html")).is_file():
                    self.path += ".html"
                super().do_GET()

    return Host


def test_after_one_visit_the_kept_copy_serves_whatever_the_host_does(browser, site):
    host = unreliable(released := threading.Event())
    with serving(site, host) as address, Visit(browser, address, service_workers="allow") as visit:
        page = visit.open("techniques.html")
        assert page.url == f"{address}techniques"
        page.evaluate(KEPT)
        try:
            for host.fault in "502", "hang", "gone":
                # A page checks by itself too, but only if it stays open for long enough.
                page.evaluate(CHECK_FOR_UPDATE)
                for name in "play.html", "play", "play?from=somewhere":
                    page.goto(address + name)
                    expect(page.locator(".tile").first).to_be_visible()
                page.goto(address + "make")
                expect(page.locator("#headline")).to_have_text("Draw a picture")
                page.goto(address + "learn#glue")
                expect(page.locator("#drawn-example svg").first).to_be_visible()
                page.goto(address + fragment(PUZZLE))
                expect(page.locator("#headline")).to_contain_text("One solution")
                assert shown(page) == PICTURE
            expect(page.locator("#slider")).to_be_visible()  # which needs Python
        finally:
            # The browser makes no new check for an update while the host still holds one.
            released.set()

        # A frame on another origin is served too, and does not make the browser fetch a build.
        with serving(site) as blog:
            page.goto(f"{blog}manifest.json")
            visit.requests.clear()  # The blog is no part of the site.
            page.set_content(f'<iframe src="{address}embed.html{fragment(PUZZLE)}"></iframe>')
            frame = page.frame_locator("iframe")
            expect(frame.locator("#name")).to_contain_text("Nonogram")
            host.fault = "new build"
            assert frame.locator("body").evaluate(UPDATED) == "redundant"


@pytest.fixture
def rebuilt(site, tmp_path, monkeypatch):
    """A site that is a year old, and what builds another with a change in a script alone."""
    folder = shutil.copytree(site, tmp_path / "some" / "path")
    for path in folder.rglob("*"):
        os.utime(path, (path.stat().st_mtime - 3e7,) * 2)
    source = shutil.copytree(building.SOURCE, tmp_path / "source")
    with (source / "js/dom.js").open("a") as file:
        file.write("document.body.dataset.build = 'new';")
    monkeypatch.setattr(building, "SOURCE", source)
    return folder, lambda: building.build_site(folder)


def build_seen(page, address):
    """Goes to the page afresh. All that it loads must be of one build."""
    page.goto("about:blank")
    page.goto(f"{address}play.html")
    expect(page.locator(".tile").first).to_be_visible()
    urls = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert len({url.split("/app/")[1].split("/")[0] for url in urls if "/app/" in url}) == 1
    return page.get_attribute("body", "data-build") or "old"


def test_a_new_build_comes_whole_after_the_old(browser, rebuilt):
    folder, rebuild = rebuilt
    with (
        serving(folder, Plain) as address,
        Visit(browser, address, service_workers="allow") as visit,
    ):
        page, left_open = visit.open("play.html"), visit.open("index.html")
        page.evaluate(KEPT)
        (old,) = (folder / "app").iterdir()
        rebuild()
        shutil.rmtree(old)  # as a host does that takes only the new files
        assert build_seen(page, address) == "old"
        expect(page.locator("#notices")).to_contain_text("A new version")
        assert build_seen(page, address) == "new"
        left_open.get_by_role("button", name="Example").click()
        expect(left_open.locator("#totals")).to_contain_text("15×15")


def test_without_service_workers_too(browser, rebuilt):
    folder, rebuild = rebuilt
    with serving(folder, Plain) as address, Visit(browser, address, NO_SERVICE_WORKERS) as visit:
        page = visit.context.new_page()

        def build_and_renewal():
            def is_renewal(request):
                return request.resource_type == "fetch" and request.url.endswith("play.html")

            with page.expect_request_finished(is_renewal):
                return build_seen(page, address)

        assert build_and_renewal() == "old"
        rebuild()
        assert [build_and_renewal(), build_and_renewal()] == ["old", "new"]
