"""Fills in the site's HTML templates."""

from pathlib import Path
from string import Template

from nonokit.drawing.diagrams import key
from nonokit.version import __version__
from nonokit.web.builder import content, course, installing, licenses
from nonokit.web.builder.bundling import Bundle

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


def page_html(source: Path, page: str, app: str, scripts: Bundle) -> str:
    """`app` is the build's folder within the site."""

    def template(name: str) -> Template:
        return Template((source / "pages" / f"{name}.html").read_text(encoding="utf-8"))

    body = template(page).substitute(
        shared_parts(source),
        app=app,
        rules=content.rules(),
        rule_links=content.rule_links(),
        key=key(),
        licenses=licenses.license_list(),
        lessons=course.lesson_list(further=False),
        further_lessons=course.lesson_list(further=True),
        formats=content.format_options(),
        replay=template("replay").template,
        shelf=template("shelf").substitute(new_puzzle=template("new-puzzle").template),
        review=template("review").template,
        statistics=template("statistics").template,
        scan=template("scan").template,
        saver=template("saver").substitute(formats=content.download_options()),
    )
    return template("layout").substitute(
        app=app,
        title=PAGES[page].capitalize(),
        page=PAGES[page],
        description=installing.DESCRIPTION,
        light=installing.PAGE_COLORS["light"],
        dark=installing.PAGE_COLORS["dark"],
        styles="".join(
            f'<link rel="stylesheet" href="{app}/{name}.css" />' for name in styles_of(page)
        ),
        scripts=_script_tags(f"{PAGES[page]}.js", app, scripts),
        links="".join(_link(other, page) for other in PAGES if other not in REACHED_FROM),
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


def _link(page: str, current_page: str) -> str:
    current = ""
    if page == current_page:
        current = " aria-current=page"
    elif page == REACHED_FROM.get(current_page):
        current = " aria-current=true"
    return f'<a href="{page}.html"{current}>{PAGES[page].capitalize()}</a>'


def _script_tags(main: str, app: str, scripts: Bundle) -> str:
    """A page asks for all its scripts and the core at once, to save round trips."""
    if main not in scripts.files:
        return ""
    tags = [f'<link rel="modulepreload" href="{app}/{name}" />' for name in scripts.imports[main]]
    tags.append(f'<link id="core" rel="preload" as="fetch" crossorigin href="{app}/core.bin" />')
    tags.append(f'<script type="module" src="{app}/{main}"></script>')
    return "\n    ".join(tags)
