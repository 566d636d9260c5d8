"""Time the solve page's answer to a link, against the page's own load, in Chromium.

Each time counts from the start of the navigation. The answer is there once the verdict, the grade
and the picture have been drawn. A first visit has a new profile, and a second has the kept copy.
"""

import statistics
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

import nonokit
from bench.browsing import served_site
from bench.errors import BenchError
from bench.tables import figure, ratio, table

if TYPE_CHECKING:
    from playwright.sync_api import BrowserContext

_VISITS = "First", "Second"
# A task that is queued in a frame's callback runs once that frame has been painted.
_WATCH = """
const drawn = (isThere) => new Promise((resolve) => {
  const watcher = new MutationObserver(() => {
    if (!isThere()) return;
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
  });
  watcher.observe(document, { subtree: true, childList: true, attributes: true });
});
const loaded = new Promise((resolve) => addEventListener("load", () => resolve(performance.now())));
window.times = Promise.all([
  loaded,
  drawn(() => document.querySelector(".grade") && document.querySelector(".board.complete")),
  drawn(() => document.querySelector("#replay:not([hidden])")),
]);
"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--size", type=int, default=15, metavar="N", help="a puzzle's side (15)")
    parser.add_argument("--count", type=int, default=9, metavar="N", help="puzzles (9)")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="of the puzzles (1)")


def run(arguments: Namespace) -> int:
    if arguments.count < 1:
        raise BenchError("--count must be above 0")
    puzzles = nonokit.generate(arguments.size, count=arguments.count, seed=arguments.seed)
    links = [
        nonokit.to_text(puzzle, "link").strip().replace("play", "index", 1) for puzzle in puzzles
    ]
    times: dict[str, list[list[float]]] = {visit: [] for visit in _VISITS}
    with served_site() as (browser, address):
        for link in links:
            with browser.new_context() as profile:
                profile.add_init_script(_WATCH)
                for visit in _VISITS:
                    times[visit].append(_visit(profile, address + link))
    headings = "Visit", "Load ms", "Answer ms", "Ratio", "Worst ratio", "Steps ms"
    print(table(headings, (_row(visit, times[visit]) for visit in _VISITS)))
    return 0


def _visit(profile: "BrowserContext", address: str) -> list[float]:
    with profile.new_page() as page:
        page.goto(address)
        times: list[float] = page.evaluate("window.times")
        page.evaluate("navigator.serviceWorker.ready")
        return times


def _row(visit: str, times: list[list[float]]) -> list[str]:
    load, answer, steps = map(statistics.median, zip(*times, strict=True))
    worst = max(answered / loaded for loaded, answered, _ in times)
    return [
        visit,
        figure(load),
        figure(answer),
        ratio(answer, load),
        ratio(worst, 1),
        figure(steps),
    ]
