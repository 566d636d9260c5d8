"""Puts a booklet's puzzles in order, and divides them into sections."""

import math
from collections.abc import Sequence
from itertools import groupby

from nonokit.errors import LimitError
from nonokit.logic.grading import grade
from nonokit.logic.levels import Level
from nonokit.printing.items import Item
from nonokit.puzzle import Puzzle

TIMEOUT = 10.0
"""Grading one puzzle may take this many seconds."""
_RANKS = {str(level): level.rank for level in Level}


def graded(puzzle: Puzzle) -> tuple[Level | None, float | None]:
    """Returns a puzzle's level and effort, or None for both if the time runs out."""
    try:
        grading = grade(puzzle, timeout=TIMEOUT)
    except LimitError:
        return None, None
    return grading.level, grading.effort


def in_sections(
    items: Sequence[Item], efforts: Sequence[float | None] | None, by_grade: bool
) -> list[tuple[str, list[Item]]]:
    """Sorts and renumbers the items, and groups them under their sections' names.

    Those that have no grade or effort come last.
    """
    if efforts:
        items = sorted(items, key=lambda item: efforts[item.number - 1] or math.inf)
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
        return [("", numbered)]
    runs = groupby(numbered, lambda item: item.grade or "ungraded")
    return [(name[0].upper() + name[1:], [*run]) for name, run in runs]
