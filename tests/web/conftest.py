import shutil
from contextlib import ExitStack

import pytest

from tests.web.visiting import (
    GUARD_MS,
    PHONE,
    WHOLE_CHROMIUM,
    Visit,
    cleared,
    program,
    serving,
    with_python,
)

QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update"


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The built site, two folders down, so that every test uses it under a sub-path."""
    from nonokit.web.builder.building import build_site

    program("npm")
    folder = tmp_path_factory.mktemp("host") / "some" / "path"
    build_site(folder)
    shutil.copytree(folder, folder.with_name("no-python"), ignore=shutil.ignore_patterns("pyodide"))
    return folder


@pytest.fixture(scope="session")
def app_source(site, tmp_path_factory):
    """The app's modules as they are written, with the core beside them, for Node to import."""
    from nonokit.web.builder.building import SOURCE

    folder = shutil.copytree(SOURCE, tmp_path_factory.mktemp("source") / "app")
    shutil.copy(site / "nonokit.wasm", folder / "engine")
    (folder / "package.json").write_text('{"type": "module"}')
    return folder


@pytest.fixture(scope="session")
def chromium():
    # The headless shell opens no window for each profile, which halves the cost of a visit.
    return program("chromium-headless-shell", *WHOLE_CHROMIUM)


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


@pytest.fixture(scope="module")
def shared(browser, address):
    with Visit(browser, address) as visit:
        yield visit, visit.open("")


@pytest.fixture(scope="module")
def phone(browser, address):
    with Visit(browser, address, **PHONE) as visit:
        yield visit, visit.open("")


@pytest.fixture
def page(shared):
    """The solve page. A module's tests share one, to spare Python's start."""
    yield from cleared(*shared)


@pytest.fixture(scope="module")
def shared_phone(browser, address):
    """The play page on a phone. A file's tests share it, to spare Python's start."""
    with Visit(browser, address, **PHONE) as visit:
        page = visit.open("play.html")
        with_python(page)
        yield page
