"""Picks a library puzzle to play after each lesson."""

from collections.abc import Iterator
from functools import cache

from nonokit.course import first_lesson
from nonokit.course.syllabus import COLOR, TOPICS, Topic
from nonokit.library.catalog import CHALLENGE, Picture, pictures
from nonokit.logic.explaining import explain

_MOST_CELLS = 15 * 15


def suggestions() -> dict[str, Picture]:
    """Has a picture for the first lesson's anchor and for each topic's name.

    A picture needs nothing that is still to be taught and, if any such does, the lesson's own move.
    """
    shelf = sorted(pictures(challenges=True), key=lambda picture: (_area(picture), picture.number))
    # The first lesson has shown both of the easy level's techniques, without their names.
    taught = {"simple boxes", "finished line"}
    chosen = {first_lesson.ANCHOR: next(_within(shelf, taught))}
    for topic in TOPICS:
        taught.add(topic.name)
        fresh = [picture for picture in shelf if picture not in chosen.values()]
        chosen[topic.name] = _for_topic(topic, fresh, taught)
    return chosen


def _for_topic(topic: Topic, shelf: list[Picture], taught: set[str]) -> Picture:
    if topic.across:
        # The library has few challenges, so the last lessons may repeat one.
        challenges = [picture for picture in shelf if picture.grade == CHALLENGE]
        return challenges[0] if challenges else pictures(grade=CHALLENGE)[0]
    using = (picture for picture in _within(shelf, taught) if topic.name in _needs(picture))
    return next(using, None) or next(_within(shelf, taught))


def _within(shelf: list[Picture], taught: set[str]) -> Iterator[Picture]:
    return (each for each in shelf if _area(each) <= _MOST_CELLS and _needs(each) <= taught)


def _area(picture: Picture) -> int:
    return picture.puzzle.width * picture.puzzle.height


@cache
def _needs(picture: Picture) -> frozenset[str]:
    names = {step.technique for step in explain(picture.puzzle).steps}
    return frozenset(names | {COLOR} if picture.puzzle.palette else names)
