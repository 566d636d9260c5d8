"""The parts of the site that come from the package: its puzzles, its rules and its formats."""

from html import escape

from nonokit.drawing.diagrams import diagram
from nonokit.formats import registry
from nonokit.library.catalog import pictures
from nonokit.logic.lessons import Lesson, lessons
from nonokit.web.browser.bridge import Fields, fields_of


def library() -> list[Fields]:
    """The puzzles in order of number. They need no goals, as a won game's marks are the picture."""
    shelf = sorted(pictures(challenges=True), key=lambda picture: picture.number)
    return [{"grade": picture.grade, "puzzle": fields_of(picture.puzzle)} for picture in shelf]


def rules() -> str:
    return "\n".join(
        f'<article class="card rule" id="{escape(lesson.anchor)}">'
        f"<h3>{escape(lesson.name.capitalize())}</h3><p>{escape(lesson.description)}</p>"
        f"<figure>{_diagram(lesson)}"
        f"<figcaption>{escape(lesson.text)}</figcaption></figure></article>"
        for lesson in lessons()
    )


def _diagram(lesson: Lesson) -> str:
    return f'<div class="diagram">{diagram(lesson.puzzle, lesson.panels, lesson.caption)}</div>'


def rule_links() -> str:
    return "".join(
        f'<a href="#{escape(lesson.anchor)}">{escape(lesson.name.capitalize())}</a>'
        for lesson in lessons()
    )


def format_options() -> str:
    names = sorted(set(registry.WRITTEN) - {"png", "cnf"})
    return "".join(f"<option>{name}</option>" for name in names)
