"""The course's part of the site: the list of lessons, and a file for each."""

import json
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Literal, NamedTuple

from nonokit.course import first_lesson
from nonokit.course.positions import practice
from nonokit.course.suggestions import suggestions
from nonokit.course.syllabus import TOPICS, VARIANT_TOPICS, Topic
from nonokit.course.variant_lessons import variant_lesson
from nonokit.logic.lessons import Lesson, lessons
from nonokit.web.browser.bridge import Fields, fields_of
from nonokit.web.browser.course import answer_fields, exercise_fields, ready_answers
from nonokit.web.builder.cache import Say, cached, digest

_STOCK = 4
"""Each lesson comes with this many positions, which last until the page's Python has loaded."""

_Part = Literal["course", "further", "variants"]


class _Entry(NamedTuple):
    anchor: str
    title: str
    gist: str
    needed: int
    part: _Part = "course"


def lesson_list(part: _Part) -> str:
    """Lists the lessons of the course proper, the further techniques, or the variants."""
    return "".join(
        f'<li><a href="#{escape(entry.anchor)}" data-needed="{entry.needed}">'
        f"<b>{escape(entry.title)}</b><small>{escape(entry.gist)}</small>"
        '<span class="pips"></span></a></li>'
        for entry in _entries()
        if entry.part == part
    )


def lesson_files(package: bytes, say: Say) -> dict[str, bytes]:
    """They are made again only when the package, or this file, has changed."""

    def make(scratch: Path) -> None:
        say("Finding the course's positions (ten seconds, once)...")
        for name, fields in zip(names, _lessons(), strict=True):
            (scratch / name).write_text(json.dumps(fields, separators=(",", ":")), "ascii")

    names = [f"lesson-{entry.anchor}.json" for entry in _entries()]
    key = digest({"nonokit.zip": package, "builder": Path(__file__).read_bytes()})
    return {path.name: path.read_bytes() for path in cached(f"course-{key}", names, make)}


def _entries() -> Iterator[_Entry]:
    steps = len(first_lesson.DRILLS) + 1
    yield _Entry(first_lesson.ANCHOR, first_lesson.TITLE, first_lesson.GIST, steps)
    for topic in TOPICS:
        anchor = _reference(topic).anchor
        part: _Part = "further" if topic.further else "course"
        yield _Entry(anchor, topic.name.capitalize(), topic.gist, topic.needed, part)
    for topic in VARIANT_TOPICS:
        yield _Entry(topic.name, topic.name.capitalize(), topic.gist, topic.needed, "variants")


def _reference(topic: Topic) -> Lesson:
    if topic.variant:
        return variant_lesson(topic.variant)
    return next(lesson for lesson in lessons() if lesson.name == topic.name)


def _lessons() -> Iterator[Fields]:
    contents = {first_lesson.ANCHOR: _first_lesson()}
    contents |= {topic.name: _technique_lesson(topic) for topic in TOPICS}
    for name, picture in suggestions().items():
        suggested = {"number": picture.number, "puzzle": fields_of(picture.puzzle)}
        yield contents[name] | {"suggested": suggested}
    for topic in VARIANT_TOPICS:
        yield _technique_lesson(topic) | {"shelf": topic.variant}


def _technique_lesson(topic: Topic) -> Fields:
    stock = [practice(topic, number) for number in range(_STOCK)]
    reference = _reference(topic)
    return {
        "topic": topic.name,
        "description": reference.description,
        "example": [
            {"text": part.text, "svgs": [picture.svg for picture in part.pictures]}
            for part in reference.example
        ],
        "stock": [exercise_fields(exercise) for exercise in stock],
    }


def _first_lesson() -> Fields:
    return {
        "drills": [_drill(drill) for drill in first_lesson.DRILLS],
        "picture": {
            "puzzle": fields_of(first_lesson.PICTURE),
            "task": first_lesson.PICTURE_TASK,
            "praise": first_lesson.PICTURE_PRAISE,
            "guides": [
                {
                    "scene": guide.scene.to_fields(),
                    "shown": guide.shown.to_fields(),
                    "wrong": [answer_fields(answer) for answer in guide.wrong],
                }
                for guide in first_lesson.guides()
            ],
        },
    }


def _drill(drill: first_lesson.Drill) -> Fields:
    return {
        "puzzle": fields_of(drill.puzzle),
        "task": drill.task,
        "hasTools": drill.has_tools,
        "scenes": [drill.scene.to_fields()],
        "answers": ready_answers(drill.answers()),
    }
