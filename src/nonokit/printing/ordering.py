"""Puts a booklet's puzzles in order, and divides them into sections."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby

from nonokit.drawing.rendering import Solved, puzzle_of
from nonokit.engine.limits import Limits
from nonokit.errors import LimitError
from nonokit.logic.grading import Difficulty, solve_for_difficulty
from nonokit.logic.levels import Level
from nonokit.printing.items import Item, Section, checked_minutes, one_for_each_puzzle
from nonokit.printing.words import Words
from nonokit.puzzle import Puzzle

TIMEOUT = 10.0
"""By default, grading one puzzle may take this many seconds."""
_RANKS = {str(level): level.rank for level in Level}

Figures = Sequence[float | None]


def grades_and_order(
    subjects: Sequence[Puzzle | Solved],
    grades: Iterable[str | None] | None,
    efforts: Iterable[float | None] | None,
    minutes: Iterable[float | None] | None,
    sort: str | None,
    sections: bool,
    timeout: float | None,
) -> tuple[Iterable[str | None] | None, Figures | None, Figures | None]:
    """Returns the grades and minutes to print, and the figures to sort by.

    The puzzles are graded only if the order needs something that was not given.
    """
    count, figures = len(subjects), None
    if minutes is not None:
        minutes = checked_minutes(minutes, count)
    if sort == "minutes":
        figures = minutes
    elif sort == "effort" and efforts is not None:
        figures = one_for_each_puzzle(efforts, "efforts", count)
    if (sort and figures is None) or (sections and grades is None):
        found = [_difficulty(puzzle_of(subject), timeout) for subject in subjects]
        if sort and figures is None:
            figures = [getattr(difficulty, sort) for difficulty in found]
        # A publisher's own grades could be at odds with these times, so they get none unasked.
        if grades is None:
            grades = [difficulty.level for difficulty in found]
            minutes = minutes or [difficulty.minutes for difficulty in found]
    return grades, minutes, figures


def _difficulty(puzzle: Puzzle, timeout: float | None) -> Difficulty:
    """If the time runs out, each field is None."""
    try:
        return solve_for_difficulty(puzzle, Limits(timeout))
    except LimitError:
        return Difficulty()


def in_sections(
    items: Sequence[Item], figures: Figures | None, by_grade: bool, words: Words
) -> list[Section]:
    """Sorts the items by their figures, renumbers them, and groups them into named sections.

    Those that have no grade or figure come last.
    """
    if figures:
        items = sorted(items, key=lambda item: figures[item.number - 1] or math.inf)
    if by_grade:
        # Grades that are not nonokit's own keep the order in which they first come.
        ranks = {
            name: len(_RANKS) + i
            for i, name in enumerate(dict.fromkeys(item.grade for item in items))
        }
        ranks |= _RANKS | {"": len(_RANKS) + len(ranks)}
        items = sorted(items, key=lambda item: ranks[item.grade])
    numbered = [item._replace(number=number) for number, item in enumerate(items, 1)]
    if not by_grade:
        return [Section("", "", numbered)]
    runs = groupby(numbered, lambda item: item.grade)
    return [_section_of_grade(grade, [*run], words) for grade, run in runs]


def _section_of_grade(grade: str, items: Sequence[Item], words: Words) -> Section:
    if not grade:
        return Section(words.say("grade_headings.ungraded"), "", items)
    if grade not in _RANKS:
        return Section(grade[0].upper() + grade[1:], "", items)
    name, description = (
        words.say(f"grade_headings.{grade}"),
        words.say(f"grade_descriptions.{grade}"),
    )
    return Section(name, description, items)
