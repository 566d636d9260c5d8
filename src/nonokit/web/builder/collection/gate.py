"""What a site asks of its puzzles, beyond what `check` does."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from nonokit.batch.report import Report
from nonokit.engine.result import Verdict
from nonokit.errors import ParseError
from nonokit.formats.kinds.link import MAX_SIDE
from nonokit.formats.reading import place
from nonokit.puzzle import Puzzle
from nonokit.variants import Variant
from nonokit.web.builder.cache import Say
from nonokit.web.builder.collection.pictures import Picture


class Member(NamedTuple):
    """A puzzle of a collection that has passed the gate."""

    puzzle: Puzzle
    picture: Picture


def held_to_pages(report: Report) -> Report:
    """Returns the report with each further reason why the pages cannot take its puzzle."""
    if not report.result:
        return report
    puzzle, problems = report.result.puzzle, list(report.problems)
    if puzzle.variant is Variant.TRIDDLER:
        problems.append("It is a triddler, which the site cannot take.")
    elif max(puzzle.width, puzzle.height) > MAX_SIDE:
        problems.append(
            f"It is {puzzle.width}×{puzzle.height}, and the site takes {MAX_SIDE} cells a side."
        )
    if puzzle.givens and puzzle.givens.narrowed:
        problems.append("A given cell is narrowed to several colours, which the site cannot show.")
    if report.verdict is Verdict.UNIQUE and report.passed and not report.grade:
        problems.append("The library needs its grade, which takes a longer timeout.")
    return replace(report, problems=tuple(problems))


def fault_in(report: Report) -> str:
    """Names a puzzle that failed, and the cause."""
    if isinstance(report.error, ParseError):
        return str(report.error)  # A reader's error names its own place.
    return f"{_place_of(report)}: {' '.join(report.problems)}"


def members_of(reports: Iterable[Report], say: Say) -> list[Member]:
    """Takes the puzzles that passed. One that comes twice is taken once, as it has one game."""
    members: list[Member] = []
    places: dict[str, str] = {}
    for report in reports:
        assert report.result and report.grade, "it has passed"
        puzzle, name = report.result.puzzle, _place_of(report)
        picture = Picture.of(puzzle, report.grade.value, report.minutes)
        if picture.id in places:
            say(f"warning: {name} is left out, as it is the same puzzle as {places[picture.id]}")
            continue
        if original := report.duplicate:
            first = place(original.source or "", original.index)
            say(f"warning: {name} is a duplicate of {first} ({original.how})")
        if puzzle.saved:
            say(f"warning: {name} has a player's marks, which are left out")
        places[picture.id] = name
        members.append(Member(puzzle.replace(goal=None, saved=None), picture))
    return members


def _place_of(report: Report) -> str:
    return place(report.source or "", report.index)
