import os
import shutil
from contextlib import ExitStack

import pytest

from tests.web.visiting import GUARD_MS, Visit, serving

QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update"


def lacking(what):
    if os.environ.get("NONOKIT_REQUIRE_BROWSER"):
        pytest.fail(f"NONOKIT_REQUIRE_BROWSER is set, but there is no {what}")
    pytest.skip(f"the web tests need {what}")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The built site, two folders down, so that every test uses it under a sub-path."""
    from nonokit.web.building import build_site

    if not shutil.which("npm"):
        lacking("npm on PATH")
    folder = tmp_path_factory.mktemp("host") / "some" / "path"
    build_site(folder)
    shutil.copytree(folder, folder.with_name("no-python"), ignore=shutil.ignore_patterns("pyodide"))
    return folder


@pytest.fixture(scope="session")
def chromium():
    names = "chromium", "chromium-browser", "google-chrome"
    return next(filter(None, map(shutil.which, names)), None) or lacking("Chromium on PATH")


# Playwright holds this thread's event loop while it runs, so it must not outlive a module.
@pytest.fixture(scope="module")
def browser(chromium):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=GUARD_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET.split())
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def address(chromium, site):
    with serving(site) as address:
        yield address


@pytest.fixture
def visit(browser, address):
    """Opens a page in a new profile, by default on a copy of the site that lacks Pyodide."""
    with ExitStack() as visits:

        def open_page(path, python=False, **options):
            place = address if python else address.replace("/path/", "/no-python/")
            return visits.enter_context(Visit(browser, place, **options)).open(path)

        yield open_page
