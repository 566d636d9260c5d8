"""Puzzles in frames, on a blog that has another origin."""

import os
from html import escape
from html.parser import HTMLParser
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

import nonokit
from nonokit.web.builder.serving import Handler
from tests.support import puzzles
from tests.web.visiting import (
    PHONE,
    Visit,
    cell,
    link_of,
    middle,
    press,
    serving,
    shown,
    touch,
)

MOST_BYTES = 600_000
PICTURE = ("rrb.", ".bbb", "r...")
TITLE, AUTHOR = 'A "fox" <b>', '"><script>&amp;'
PUZZLE = puzzles.puzzle_of(PICTURE, "rb").replace(goal=None, title=TITLE, author=AUTHOR)
FRAGMENT = link_of(PUZZLE).removeprefix("play.html")
IS_UNDISTURBED = "document.activeElement.id === 'comment' && scrollY === 0 && history.length === 2"


@pytest.fixture
def blog(browser, site, tmp_path):
    """It opens a post with some frames, and lists the size of each file that the site has sent."""
    sizes, visits = [], []

    class Counting(Handler):
        def copyfile(self, source, destination):
            sizes.append(os.fstat(source.fileno()).st_size)
            super().copyfile(source, destination)

    folder = tmp_path / "some" / "path"
    folder.mkdir(parents=True)
    with serving(site, Counting) as address, serving(folder) as own_address:

        def open_post(*frames, host="localhost", **options):
            (folder / "post.html").write_text(
                '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
                '<meta name="viewport" content="width=device-width,initial-scale=1">'
                f'<input id="comment" autofocus><br>{"".join(frames)}<p style="height:200vh">',
                encoding="utf-8",
            )
            place = own_address.replace("127.0.0.1", host)
            visits.append(Visit(browser, place, service_workers="allow", **options))
            sizes.clear()
            return visits[-1].open("post.html")

        def frame_of(path, attributes=""):
            return f'<iframe src="{escape(address + path)}" height=560 {attributes}></iframe>'

        yield SimpleNamespace(open=open_post, frame_of=frame_of, sizes=sizes, site=address)
        for visit in visits:
            assert visit.context.service_workers == []
            visit.context.close()
            assert visit.errors == []


def tags_in(html):
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda name, attributes: tags.append((name, dict(attributes)))
    parser.feed(html)
    return tags


def paint(frame, *places):
    for row, column in places:
        frame.locator("#palette button").nth("rb".index(PICTURE[row][column])).click()
        cell(frame, row, column).click()


def test_a_shared_puzzle_is_won_in_a_light_frame_and_python_comes_only_for_words(browser, blog):
    with Visit(browser, blog.site) as sharer:
        sharer.context.route("**/*-worker.js", lambda route: route.abort())
        page = sharer.open(f"index.html{FRAGMENT.replace('&end', '&marks=r11%3F&end')}")
        press(page, "Share")
        snippet = page.input_value("#snippet")
    ((name, attributes),) = tags_in(snippet)
    assert (name, attributes["title"], attributes["loading"]) == ("iframe", "Nonogram, 4×3", "lazy")
    assert attributes["src"].startswith(f"{blog.site}embed.html#")
    assert "fox" not in snippet
    assert "marks" not in snippet

    # The tests' browser gives no storage to a frame from another host, but does from another port.
    post = blog.open(snippet, host="127.0.0.1")
    frame = post.frame_locator("iframe")
    expect(frame.locator("#credits")).to_have_text(f"By {AUTHOR}")
    assert post.evaluate(IS_UNDISTURBED)
    assert "fox" not in frame.locator("body").inner_text()
    paint(frame, (0, 0), (0, 1), (0, 2))
    post.reload()
    press(frame, "Hint")
    expect(frame.locator("#advice")).to_contain_text("Look at")
    (link,) = frame.get_by_role("link").all()
    assert nonokit.parse(link.get_attribute("href")).saved[0] == "rrb?"
    paint(frame, (1, 1), (1, 2), (1, 3), (2, 0))
    expect(frame.locator("#win h2")).to_have_text(f"Solved: {TITLE}")
    assert sum(blog.sizes) < MOST_BYTES

    for label in "Play again", "Hint", "Why?":
        press(frame, label)
    expect(frame.locator("#advice .working")).to_be_visible()
    expect(frame.locator("#advice")).to_contain_text(" reads ")
    assert post.evaluate("history.length") == 2


def test_a_sandboxed_frame_lets_a_swipe_pass_and_is_played_by_touch(blog):
    cut = blog.frame_of(f"embed.html{FRAGMENT[:30]}")
    post = blog.open(
        blog.frame_of(f"embed.html{FRAGMENT}", 'sandbox="allow-scripts"'), cut, **PHONE
    )
    frame, cut_frame = (post.locator("iframe").nth(i).content_frame for i in range(2))
    expect(cut_frame.locator("#fault")).to_contain_text("cut short")
    x, y = middle(frame, 2, 0)
    touch(post, *([(x, y - step)] for step in range(0, 50, 10)), [(x, y - 40)], [(x, y - 40)])
    post.wait_for_function("scrollY > 0")
    assert shown(frame) == ("????",) * 3

    post.reload()
    post.evaluate("scrollTo(0, 0)")
    cell(frame, 0, 1).tap()
    touch(post, *([middle(frame, row, 0)] for row in range(3)))
    expect(cell(frame, 2, 0)).to_have_attribute("data-mark", "r")
    assert post.evaluate("scrollY") == 0
    for label in "Undo", "Hint", "Why?":
        press(frame, label)
    expect(frame.locator("#advice")).to_contain_text("only on the full site")
    expect(frame.locator("#notices")).to_be_empty()
    frame.get_by_role("link").click()
    assert nonokit.parse(frame.locator("#address").input_value()).saved[0] == "?r??"
    press(frame, "Close")
    expect(frame.locator("#leaving")).to_be_hidden()


@pytest.mark.parametrize(
    ("path", "settled"),
    [
        (f"play.html{FRAGMENT}", "#name:has-text('· 4×3 ·')"),
        (f"index.html{FRAGMENT}", "#notice-download"),
    ],
    ids=["play", "solve"],
)
def test_any_framed_page_is_as_light(blog, path, settled):
    post = blog.open(
        blog.frame_of(path),
    )
    frame = post.frame_locator("iframe")
    expect(frame.locator(settled)).to_be_visible()
    # The offline copy would be begun by now.
    frame.locator("body").evaluate("() => new Promise((resolve) => setTimeout(resolve, 400))")
    assert post.evaluate(IS_UNDISTURBED)
    assert post.workers == []
    assert sum(blog.sizes) < MOST_BYTES
