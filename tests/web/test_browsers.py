"""A short visit to each page in Firefox and in WebKit. Playwright drives only its own builds."""

import gzip
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

import nonokit
from tests.formats.test_workbooks import xlsx
from tests.support import pictures, puzzles
from tests.web.visiting import CALL_PYTHON, GUARD_MS, fragment, program, serving

PICTURE = ("rrb.", ".bbb", "r...")
PUZZLE = puzzles.puzzle_of(PICTURE, "rb")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    driver, screen = (
        program("WebKitWebDriver"),
        [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"],
    )
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as display:
        try:
            env = os.environ | {"DISPLAY": f":{display.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(driver, env=env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                yield browser
        finally:
            display.terminate()


class Page:
    def __init__(self, driver):
        self.driver = driver

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def until(self, script, *arguments):
        # WebKit's driver returns from a navigation before the page's modules have run, and a
        # button does nothing until they have.
        script = f"return document.readyState === 'complete' && ({script})"
        wait = WebDriverWait(self.driver, GUARD_MS / 1000, poll_frequency=0.05)
        return wait.until(lambda driver: driver.execute_script(script, *arguments))

    def shown(self, selector):
        self.until("document.querySelector(arguments[0])?.offsetWidth", selector)
        return self.all(selector)

    def says(self, selector, text):
        script = "document.querySelector(arguments[0])?.textContent.includes(arguments[1])"
        self.until(script, selector, text)

    def click(self, selector, number=0):
        self.shown(selector)[number].click()

    def type(self, selector, *lines):
        self.shown(selector)[0].send_keys(webdriver.Keys.ENTER.join(lines))

    def ask_python(self, name, data, **fields):
        self.driver.set_script_timeout(GUARD_MS / 1000)
        script = f"({CALL_PYTHON})(arguments[0]).then(arguments[1])"
        answer = self.driver.execute_async_script(script, [name, fields, list(data)])
        assert "error" not in answer
        return answer["value"]

    def shows(self, marks):
        script = "[...document.querySelectorAll('.cell')].map((cell) => cell.dataset.mark).join('')"
        self.until(f"{script} === arguments[0]", marks)


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium, of its own call
@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_puzzle_is_typed_solved_explained_played_drawn_and_scanned(
    site, start, tmp_path, monkeypatch
):
    monkeypatch.setenv("HOME", str(tmp_path))
    with serving(site) as address, start() as driver:
        page = Page(driver)
        driver.set_window_size(1200, 900)
        driver.get(address)
        page.says("#totals", "0×0")
        page.type("#rows", "2r 1b", "3b", "1r")
        driver.refresh()
        page.says("#totals", "0×3")
        page.type("#columns", "1r 1r", "1r 1b", "2b", "1b")
        page.click("#solve")
        page.says("#verdict", f"Grade: {nonokit.grade(PUZZLE).level.title()}")
        page.shows("".join(PICTURE))
        page.says("#words", "only solution")

        page.click("#play")
        page.says("#name", "4×3")
        page.click(".cell", 3)
        page.click("#hint")
        page.says("#advice", "row 1, column 4 is wrong")
        page.click("#undo")
        for label in "Hint", "Why?":
            page.says("#hint", label)
            page.click("#hint")
        page.says("#advice", " reads ")
        cells = page.all(".cell")
        # The stroke finishes a row and a column, whose other cells the page crosses.
        with_crosses = "???..bbb???."
        webdriver.ActionChains(driver).drag_and_drop(cells[5], cells[7]).perform()
        page.shows(with_crosses)
        driver.refresh()
        page.shows(with_crosses)
        for color, places in enumerate([(2,), (0, 1, 8)]):
            page.click("#palette button", color)
            for place in places:
                page.click(".cell", place)
        page.says("#win", "Solved")

        # The module's worker, and the library.
        script = "import('./nonokit.mjs').then((m) => m.analyse({rows: [[1]], columns: [[1]]}))"
        assert page.until(script)["verdict"] == "unique"
        page.click("#win a")
        page.says("#tally", "0 of")

        driver.get(f"{address}make.html")
        page.says("#headline", "Draw a picture")
        for place in 0, 21:
            page.click(".cell", place)
        page.says("#reason", "4 cells ambiguous")
        driver.refresh()
        page.click("[aria-controls=mend]")
        page.click("[aria-label='Accept 1']")
        page.says("#headline", "Fair")

        page.click("#drawings")
        page.click("#back-up-drafts")
        driver.execute_script("document.getElementById('backup-file').hidden = false")
        page.type("#backup-file", str(Path(__file__).with_name("keeping") / "backup-1.json"))
        page.says("#backup-account", "Added 2 games, 1 drawing")

        if start is webkit:
            return  # it scans too, but that takes minutes
        driver.get(address)
        page.click("#scan")
        page.says("#scanner[open]", "Take a photo")
        pictures.sheet(pictures.COLORED).save(tmp_path / "picture.jpg", quality=95)
        driver.execute_script("document.getElementById('scan-file').hidden = false")
        page.type("#scan-file", str(tmp_path / "picture.jpg"))
        page.says("#scan-reason", "A 10×10 puzzle with one solution")


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")
@pytest.mark.parametrize("start", [firefox, webkit])
def test_python_starts_offline_and_loads_more_afterwards(site, start, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    black, white = bytes([0, 0, 0, 255]), bytes([255] * 4)
    # The left half of a square of 20 pixels is black. Tracing it needs numpy.
    pixels = (black * 10 + white * 10) * 20
    tracing = {"width": 20, "size": 10, "colors": None, "invert": False}
    with start() as driver:
        page = Page(driver)
        with serving(site) as address:
            driver.get(f"{address}techniques.html")
            page.until("navigator.serviceWorker.controller !== null")
            traced = page.ask_python("trace", pixels, **tracing)
            assert "#" in "".join(traced[0]["puzzle"]["goal"])

        driver.get(f"{address}index.html{fragment(PUZZLE)}")
        page.says("#words", "only solution")
        cells = [["rows"], [1, 1], [3], [1], ["columns"], [2], [1], [3]]
        packed = gzip.compress(nonokit.to_text(puzzles.EASY, "non").encode())
        for data in packed, xlsx(Sheet1=cells):
            (reading,) = page.ask_python("read", data)["readings"]
            assert reading["puzzle"]["rows"] == [[1, 1], [3], [1]]
        assert page.ask_python("trace", pixels, **tracing) == traced

        script = "import('./nonokit.mjs').then((m) => m.generate({size: 5, seed: 1}))"
        assert page.until(script) == [next(nonokit.generate(5, seed=1)).to_fields()]
