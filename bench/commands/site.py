"""Time the solve page's answer and steps for a link, against the page's own load, in Chromium.

Each time counts from the start of the navigation. The answer is there once the verdict, the grade
and the picture have been drawn. A first visit has a new profile, and a later one has the kept copy.
"MB" is what the host had sent when the steps were drawn. With --against, the two sites take turns.
"""

import statistics
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import nonokit
from bench.browsing import Host, chromium, hosted
from bench.errors import BenchError
from bench.tables import figure, ratio, table

if TYPE_CHECKING:
    from playwright.sync_api import BrowserContext

_VISITS = "First", "Later"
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


class _Times(NamedTuple):
    load: float
    answer: float
    steps: float
    megabytes: float


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--size", type=int, default=15, metavar="N", help="a puzzle's side (15)")
    parser.add_argument("--count", type=int, default=9, metavar="N", help="puzzles (9)")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="of the puzzles (1)")
    parser.add_argument("--against", type=Path, metavar="DIR", help="another built site")
    parser.add_argument(
        "--megabits", type=float, metavar="N", help="the host's speed, a second (no limit)"
    )


def run(arguments: Namespace) -> int:
    if arguments.count < 1:
        raise BenchError("--count must be above 0")
    if arguments.megabits is not None and not arguments.megabits > 0:
        raise BenchError("--megabits must be above 0")
    sites = {"This": None}
    if arguments.against:
        if not (arguments.against / "index.html").is_file():
            raise BenchError(f"{arguments.against} holds no site; build one with nonokit web")
        sites["Other"] = arguments.against
    puzzles = nonokit.generate(arguments.size, count=arguments.count, seed=arguments.seed)
    links = [
        nonokit.to_text(puzzle, "link").strip().replace("play", "index", 1) for puzzle in puzzles
    ]
    times = _measure(sites, links, arguments.megabits)

    headings = ["Visit", "Site", "Load ms", "Answer ms", "Answer/load", "Worst", "Steps ms"]
    headings += ["Steps/load", "MB"]
    rows = [[visit, site, *_figures(times[visit, site])] for visit in _VISITS for site in sites]
    print(table(headings, rows, labels=2))
    if arguments.against:
        for visit in _VISITS:
            ours, other = _median(times[visit, "This"]), _median(times[visit, "Other"])
            slower = ratio(other.steps, ours.steps)
            print(f"{visit} visit: the other site's steps take {slower} as long.")
    return 0


def _measure(
    sites: Mapping[str, Path | None], links: list[str], megabits: float | None
) -> dict[tuple[str, str], list[_Times]]:
    """The times for each kind of visit to each site."""
    times = defaultdict(list)
    with chromium() as browser, ExitStack() as stack:
        hosts = {name: stack.enter_context(hosted(site, megabits)) for name, site in sites.items()}
        for link in links:
            for name, host in hosts.items():
                with browser.new_context() as profile:
                    profile.add_init_script(_WATCH)
                    for visit in _VISITS:
                        times[visit, name].append(_visit(profile, host, link))
    return times


def _visit(profile: "BrowserContext", host: Host, link: str) -> _Times:
    with profile.new_page() as page:
        sent_before = host.bytes_sent
        page.goto(host.address + link)
        load, answer, steps = page.evaluate("window.times")
        megabytes = (host.bytes_sent - sent_before) / 1e6
        page.evaluate("navigator.serviceWorker.ready")
        return _Times(load, answer, steps, megabytes)


def _median(times: list[_Times]) -> _Times:
    return _Times(*map(statistics.median, zip(*times, strict=True)))


def _figures(times: list[_Times]) -> list[str]:
    median = _median(times)
    return [
        figure(median.load),
        figure(median.answer),
        ratio(median.answer, median.load),
        ratio(max(one.answer / one.load for one in times), 1),
        figure(median.steps),
        ratio(median.steps, median.load),
        f"{median.megabytes:.1f}",
    ]
