"""Time the library page of a site with many puzzles, beside one with few, on a throttled phone.

Both sites are built from generated puzzles. Every visit has a new profile, with no cache and no
kept copy, and with either no saved game or many. The library, the daily puzzle and the statistics
count from the start of a navigation, and the rest from the tap. "KB" is what the page had fetched
when its first tiles were drawn. Each figure is a median.
"""

import json
import statistics
import tempfile
import time
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import nonokit
from bench.browsing import chromium, hosted
from bench.errors import BenchError
from bench.tables import figure, ratio, table

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

_SIDES = 10, 15, 20, 25
_SLOWDOWN, _LATENCY_MS = 4, 150
# A task that is queued in a frame's callback runs once that frame has been painted.
_DRAWN = """window.drawn = (selector) => new Promise((resolve) => {
  const look = () => document.querySelector(selector)
    ? setTimeout(() => resolve(performance.now()))
    : requestAnimationFrame(look);
  requestAnimationFrame(look);
});"""
_BYTES = """(time) => performance.getEntries()
  .filter((entry) => entry.responseEnd <= time)
  .reduce((sum, entry) => sum + entry.transferSize, 0)"""
_SCROLL = """async () => {
  const start = performance.now();
  for (let screens = 0; screens < 6; screens++) {
    scrollBy(0, innerHeight);
    await drawn("body");
  }
  return performance.now() - start;
}"""
_FILTER = """async () => {
  const [start, size] = [performance.now(), document.getElementById("size")];
  size.value = "20";
  size.dispatchEvent(new Event("change"));
  return (await drawn("#tiles li:first-child [title*='20×20']")) - start;
}"""
_OPEN = """async () => {
  const start = performance.now();
  document.querySelector("#tiles .tile").click();
  return (await drawn("#game:not([hidden]) .cell")) - start;
}"""
_READING_MS = 2000
"""A visitor looks at the first screen for this long, before using it."""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--few", type=int, default=200, metavar="N", help="puzzles of one site (200)")
    add("--many", type=int, default=5000, metavar="N", help="puzzles of the other (5000)")
    add("--saved", type=int, default=150, metavar="N", help="a regular player's games (150)")
    add("--repeats", type=int, default=5, metavar="N", help="visits of each kind (5)")
    add("--megabits", type=float, default=1.6, metavar="N", help="the host's speed, a second (1.6)")


def run(arguments: Namespace) -> int:
    counts = arguments.few, arguments.many
    if not (len(_SIDES) <= counts[0] < counts[1] and arguments.saved <= counts[0]):
        raise BenchError("--few must be below --many, and at least 4 and at least --saved")
    if not (arguments.repeats > 0 and arguments.megabits > 0):
        raise BenchError("--repeats and --megabits must be above 0")
    puzzles = _collection(arguments.many)
    figures: dict[tuple[int, str], dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as scratch:
        for count in counts:
            start = time.perf_counter()
            nonokit.build_site(Path(scratch, str(count)), puzzles[:count], title="Benchmark")
            print(f"The site of {count:,} was built in {time.perf_counter() - start:.1f} s.")
        with chromium() as browser, hosted(Path(scratch), arguments.megabits) as host:
            for saved in [0, arguments.saved] * arguments.repeats:
                for count in counts:
                    site = f"{host.address}{count}/"
                    for name, value in _visits(browser, site, _games(puzzles[:saved], site)):
                        figures[saved, name][count].append(value)
    rows = []
    for (saved, name), values in figures.items():
        few, many = (statistics.median(values[count]) for count in counts)
        rows.append([str(saved), name, figure(few), figure(many), ratio(many, few)])
    print(table(["Saved", "Measure", *(f"{count:,}" for count in counts), "Ratio"], rows, labels=2))
    return 0


def _collection(count: int) -> list[nonokit.Puzzle]:
    """The sizes take turns, so that its start is like the whole."""
    series = [nonokit.generate(side, count=count // len(_SIDES) + 1, seed=1) for side in _SIDES]
    return list(islice((puzzle for turn in zip(*series, strict=True) for puzzle in turn), count))


def _games(puzzles: Sequence[nonokit.Puzzle], site: str) -> dict[str, str]:
    """Returns storage in which one game in five is unfinished, and the rest are solved."""
    items = {}
    for number, puzzle in enumerate(puzzles):
        link = nonokit.to_text(nonokit.Puzzle(puzzle.rows, puzzle.columns), "link")
        identity = link.strip().replace("play.html#v=2", "v=1").removesuffix("&end")
        marks, solved = list(puzzle.goal or ()), number % 5 > 0
        if not solved:
            marks[1:] = ["?" * puzzle.width] * (puzzle.height - 1)
        game = {"version": 1, "marks": marks, "solved": solved, "time": number + 1}
        items[f"nonokit:game:{identity}@{site.removeprefix('http://')}"] = json.dumps(game)
    return items


def _visits(browser: "Browser", site: str, games: dict[str, str]) -> Iterator[tuple[str, float]]:
    with _phone(browser, site, games, "") as page:
        painted = page.evaluate("drawn('#tiles .tile')")
        yield "First tiles, ms", painted
        yield "Fetched by then, KB", page.evaluate(_BYTES, painted) / 1000
        page.wait_for_timeout(_READING_MS)
        yield "Scroll six screens, ms", page.evaluate(_SCROLL)
        yield "Filter, ms", page.evaluate(_FILTER)
        yield "Open a puzzle, ms", page.evaluate(_OPEN)
    with _phone(browser, site, games, "#daily") as page:
        yield "Daily puzzle, ms", page.evaluate("drawn('.cell')")
    with _phone(browser, site, games, "#statistics") as page:
        yield "Statistics, ms", page.evaluate("drawn('#totals dd')")


@contextmanager
def _phone(browser: "Browser", site: str, games: dict[str, str], fragment: str) -> Iterator["Page"]:
    with browser.new_context(
        viewport={"width": 375, "height": 700}, is_mobile=True, service_workers="block"
    ) as profile:
        page = profile.new_page()
        page.goto(f"{site}manifest.json")
        page.evaluate("items => void Object.assign(localStorage, items)", games)
        page.add_init_script(_DRAWN)
        device = profile.new_cdp_session(page)
        device.send("Emulation.setCPUThrottlingRate", {"rate": _SLOWDOWN})
        # The host limits the speed, since this would not hold for the page's workers.
        unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        device.send("Network.enable")
        device.send("Network.emulateNetworkConditions", {"latency": _LATENCY_MS, **unlimited})
        page.goto(f"{site}play.html{fragment}", wait_until="commit")
        yield page
