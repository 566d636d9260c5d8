"""Puts a booklet's puzzles in order."""

import math
from collections.abc import Iterable, Sequence
from statistics import median
from typing import Literal, NamedTuple, TypeAlias, get_args

from nonokit.arguments import as_real
from nonokit.drawing.rendering import Solved, puzzle_of
from nonokit.engine.limits import Limits
from nonokit.errors import LimitError, PuzzleError, quoted
from nonokit.logic.grading import Difficulty, solve_for_difficulty
from nonokit.logic.levels import Level
from nonokit.printing.items import checked_minutes, one_for_each_puzzle
from nonokit.puzzle import Puzzle

TIMEOUT = 10.0
"""By default, grading one puzzle may take this many seconds."""
Sort: TypeAlias = Literal["minutes", "effort", "grade"]
SORTS: tuple[Sort, ...] = get_args(Sort)

Figures = Sequence[float | None]


class Order(NamedTuple):
    """A booklet's order, with the grades and minutes to print. Each list is in input order."""

    sort: Sort | None
    figures: Sequence[float]
    """These never fall through the booklet. A puzzle that has no figure has infinity."""
    numbers: Sequence[int]
    """These are the puzzles' numbers in the booklet, from 1."""
    grades: Sequence[str | None] | None
    minutes: Figures | None


def order_of(
    subjects: Sequence[Puzzle | Solved],
    grades: Iterable[str | None] | None,
    efforts: Iterable[float | None] | None,
    minutes: Iterable[float | None] | None,
    sort: Sort | None,
    sections: bool,
    timeout: float | None,
) -> Order:
    """Works out the order. The puzzles are graded only if it needs something that was not given."""
    count = len(subjects)
    grades = None if grades is None else one_for_each_puzzle(grades, "grades", count)
    efforts = None if efforts is None else _checked_efforts(efforts, count)
    minutes = None if minutes is None else checked_minutes(minutes, count)
    if sections and not sort:
        sort = "grade" if grades and not minutes else "minutes"
    if not sort:
        return Order(None, [math.inf] * count, range(1, count + 1), grades, minutes)
    # Nothing calibrates a variant's minutes, so its effort takes their place.
    variants = [puzzle_of(subject).variant for subject in subjects]
    is_untimed = all(variants) and not any(minutes or ())
    if is_untimed:
        sort, minutes = "grade" if sort == "minutes" else sort, None
    work = {"minutes": minutes, "effort": efforts, "grade": minutes or efforts}[sort]
    if work is None or (grades is None and (sections or sort == "grade")):
        found = [_difficulty(puzzle_of(subject), timeout) for subject in subjects]
        efforts = efforts or [each.effort for each in found]
        work = work or (
            efforts if sort == "effort" or is_untimed else [each.minutes for each in found]
        )
        # A publisher's own grades could be at odds with these times, so they get none unasked.
        if grades is None:
            grades = [each.level for each in found]
            minutes = minutes or [each.minutes for each in found]
    amounts = [math.inf if amount is None else amount for amount in work]
    ties = [
        effort if variant and effort is not None else math.inf
        for variant, effort in zip(variants, efforts or [None] * count, strict=True)
    ]
    figures = _ranks(grades, amounts) if grades and sort == "grade" else amounts
    numbers = [0] * count
    rising = sorted(range(count), key=lambda i: (figures[i], amounts[i], ties[i]))
    for number, index in enumerate(rising, 1):
        numbers[index] = number
    return Order(sort, figures, numbers, grades, minutes)


def _checked_efforts(efforts: Iterable[float | None], count: int) -> list[float | None]:
    entries = one_for_each_puzzle(efforts, "efforts", count)
    for number, entry in enumerate(entries, 1):
        if entry is not None and as_real(entry) is None:
            raise PuzzleError(
                f"puzzle {number}'s effort must be a number or None, not {quoted(entry)}"
            )
    return list(map(as_real, entries))


def _difficulty(puzzle: Puzzle, timeout: float | None) -> Difficulty:
    """If the time runs out, each field is None."""
    try:
        return solve_for_difficulty(puzzle, Limits(timeout))
    except LimitError:
        return Difficulty()


def _ranks(grades: Sequence[str | None], amounts: Sequence[float]) -> list[float]:
    """Gives each puzzle the rank of its grade.

    A publisher's own names have no order but that of their puzzles, so they go by the median amount
    of work. Any names that are nonokit's keep their usual order among themselves.
    """
    names = [str(grade).casefold() if grade else "" for grade in grades]
    by_name: dict[str, list[float]] = {name: [] for name in names if name}
    for name, amount in zip(names, amounts, strict=True):
        if name and amount < math.inf:
            by_name[name].append(amount)
    measured = sorted(by_name, key=lambda name: median(by_name[name] or [math.inf]))
    levels = [level.value for level in Level if level in by_name]
    next_level = iter(levels)
    rising = [next(next_level) if name in levels else name for name in measured]
    ranks = {name: rank for rank, name in enumerate(rising)}
    return [ranks.get(name, math.inf) for name in names]
