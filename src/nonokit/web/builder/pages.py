"""Fills in the site's HTML templates."""

from functools import partial
from html import escape
from pathlib import Path
from string import Template

from nonokit.drawing.diagrams import key
from nonokit.logic.levels import Level
from nonokit.version import __version__
from nonokit.web.builder import content, course, installing, licenses
from nonokit.web.builder.bundling import Bundle
from nonokit.web.builder.collection.editions import Edition

PAGES = {
    "index": "solve",
    "play": "play",
    "make": "make",
    "learn": "learn",
    "techniques": "techniques",
    "licenses": "licences",
}
"""For each page's file, the name of its script and its style sheet."""
REACHED_FROM = {"techniques": "learn", "licenses": None}
"""These pages are not in the navigation, where a page that leads to one stands for it."""
_INVITING = "index", "play", "make"
"""These pages offer the course to a first visitor."""
PART_STYLES = {
    "index": ["saver"],
    "make": ["saver", "mending"],
    "play": ["aids", "trial", "shelf", "new-puzzle", "review", "statistics"],
}
"""For a page's file, the style sheets of its parts that have their own."""
_OWNERSHIP = "None of the licences below covers the puzzles of this library."


def site_pages(source: Path, app: str, scripts: Bundle, edition: Edition) -> dict[str, bytes]:
    """`app` is the build's folder within the site."""
    pages = {
        _file_of(page, edition): _page_html(source, page, app, scripts, edition) for page in PAGES
    }
    if edition.is_own:
        entrance = _template(source, "entrance")
        pages["index.html"] = entrance.substitute(_names_of(edition), app=app)
    return {name: html.encode() for name, html in pages.items()}


def _template(source: Path, name: str) -> Template:
    return Template((source / "pages" / f"{name}.html").read_text(encoding="utf-8"))


def _file_of(page: str, edition: Edition) -> str:
    """The root of a site with its own puzzles leads to them, so its solve page lies elsewhere."""
    return "solve.html" if edition.is_own and page == "index" else f"{page}.html"


def _names_of(edition: Edition) -> dict[str, str]:
    names = {
        "site": edition.title,
        "description": edition.description,
        "heading": edition.title if edition.is_own else "Play",
    }
    # Without a bare slash, no title can be taken for the path that the builder puts in later.
    return {name: escape(text).replace("/", "&#47;") for name, text in names.items()}


def _promise_of(edition: Edition) -> str:
    if any(picture.grade == Level.SEARCH for _, picture in edition.members):
        return "Every picture has one solution."
    return "Every picture has one solution, and needs no guessing."


def _page_html(source: Path, page: str, app: str, scripts: Bundle, edition: Edition) -> str:
    template, names = partial(_template, source), _names_of(edition)
    body = template(page).substitute(
        shared_parts(source),
        app=app,
        rules=content.rules(),
        rule_links=content.rule_links(),
        key=key(),
        ownership=_OWNERSHIP if edition.is_own else "",
        licenses=licenses.license_list(),
        lessons=course.lesson_list("course"),
        further_lessons=course.lesson_list("further"),
        variant_lessons=course.lesson_list("variants"),
        formats=content.format_options(),
        replay=template("replay").template,
        shelf=template("shelf").substitute(
            names, promise=_promise_of(edition), new_puzzle=template("new-puzzle").template
        ),
        review=template("review").template,
        statistics=template("statistics").template,
        scan=template("scan").template,
        saver=template("saver").substitute(formats=content.download_options()),
    )
    return template("layout").substitute(
        names,
        home="play.html" if edition.is_own else "index.html",
        app=app,
        title=PAGES[page].capitalize(),
        page=PAGES[page],
        light=installing.PAGE_COLORS["light"],
        dark=installing.PAGE_COLORS["dark"],
        styles="".join(
            f'<link rel="stylesheet" href="{app}/{name}.css" />' for name in styles_of(page)
        ),
        scripts=_script_tags(f"{PAGES[page]}.js", app, scripts),
        links=_links(page, edition),
        invitation=template("invitation").substitute(app=app) if page in _INVITING else "",
        body=body,
        backup=template("backup").template,
        version=__version__,
    )


def shared_parts(source: Path) -> dict[str, str]:
    """The pieces of HTML that several pages have, by their names in a template."""
    names = "game-bar", "game-controls", "how-to-play", "settings", "snippet"
    return {
        name.replace("-", "_"): (source / "pages" / f"{name}.html").read_text(encoding="utf-8")
        for name in names
    }


def styles_of(page: str) -> list[str]:
    return [PAGES[page], "keeping", *PART_STYLES.get(page, [])]


def _links(current_page: str, edition: Edition) -> str:
    pages = [page for page in PAGES if page not in REACHED_FROM]
    if edition.is_own:
        pages.sort(key=lambda page: page != "play")
    return "".join(_link(page, current_page, edition) for page in pages)


def _link(page: str, current_page: str, edition: Edition) -> str:
    current = ""
    if page == current_page:
        current = " aria-current=page"
    elif page == REACHED_FROM.get(current_page):
        current = " aria-current=true"
    return f'<a href="{_file_of(page, edition)}"{current}>{PAGES[page].capitalize()}</a>'


def _script_tags(main: str, app: str, scripts: Bundle) -> str:
    """A page asks for all its scripts and the core at once, to save round trips."""
    if main not in scripts.files:
        return ""
    tags = [f'<link rel="modulepreload" href="{app}/{name}" />' for name in scripts.imports[main]]
    tags.append(f'<link id="core" rel="preload" as="fetch" crossorigin href="{app}/core.bin" />')
    tags.append(f'<script type="module" src="{app}/{main}"></script>')
    return "\n    ".join(tags)
