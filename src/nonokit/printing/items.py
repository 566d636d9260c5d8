"""Prepares the puzzles to be printed, each with its answer and its captions."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple, TypeVar

from nonokit.arguments import as_real
from nonokit.chosen_cells import Cells, cells_in
from nonokit.drawing.fonts import Fonts
from nonokit.drawing.layout import starting_grid
from nonokit.drawing.lettering import tidied
from nonokit.drawing.rendering import Solved, puzzle_of
from nonokit.errors import PuzzleError, quoted
from nonokit.grid import Cell, Grid, GridLike
from nonokit.logic.minutes import minutes_note, minutes_text
from nonokit.printing.cards import DOT, Card
from nonokit.puzzle import Puzzle, check_grid

_WARNINGS = {
    "multiple": "several solutions",
    "none": "no solution",
    "solved": "may have several solutions",
    "unknown": "not solved",
}

Warn = Callable[[str], object]
_Value = TypeVar("_Value")


class Item(NamedTuple):
    """A puzzle that is ready to print. The fonts are known to have all of its text."""

    number: int
    puzzle: Puzzle
    grid: Grid
    answer: Grid | None
    marked: Collection[Cell]
    title: str
    grade: str
    time: str
    warning: str
    credits: str

    def card(self, numbered: bool, titled: bool) -> Card:
        number = f"No. {self.number}" if numbered else ""
        title = self.title if titled else ""
        size = f"{self.puzzle.width}×{self.puzzle.height}"
        heading = joined_by_dots(number, title, size, self.grade, self.time, self.warning)
        return Card(self.number, heading, self.puzzle, self.grid, self.marked, self.credits)

    def answer_card(self, page: int) -> Card:
        heading = joined_by_dots(f"No. {self.number}", self.title)
        warning = self.warning
        if not warning and not self.answer:
            warning = "no answer given"
        note = joined_by_dots(f"Puzzle on page {page}", warning)
        return Card(
            self.number, heading, self.puzzle, self.answer, self.marked, note, has_clues=False
        )


def nonempty_list(subjects: Iterable[Puzzle | Solved]) -> list[Puzzle | Solved]:
    every = list(subjects) if isinstance(subjects, Iterable) else [subjects]
    if not every:
        raise PuzzleError("there is no puzzle to print")
    return every


def items_of(
    subjects: Sequence[Puzzle | Solved],
    grades: Iterable[str | None] | None,
    minutes: Iterable[float | None] | None,
    grids: Iterable[GridLike | None] | None,
    marked: Iterable[Cells] | None,
    titled: bool,
    fonts: Fonts | None,
    warn: Warn,
) -> list[Item]:
    given = {"grades": grades, "grids": grids, "sets of marked cells": marked}
    details = [one_for_each_puzzle(values, name, len(subjects)) for name, values in given.items()]
    items = []
    each = zip(subjects, checked_minutes(minutes, len(subjects)), *details, strict=True)
    for number, (subject, estimate, grade, grid, cells) in enumerate(each, 1):
        puzzle = puzzle_of(subject)
        cells = [] if cells is None else cells_in(cells, puzzle.width, puzzle.height, "marked")
        grid = starting_grid(puzzle) if grid is None else check_grid(puzzle, grid, "drawn")
        answer = puzzle.goal if puzzle.goal and puzzle.is_solution(puzzle.goal) else None
        warning = ""
        if isinstance(subject, Solved):
            answer = answer or next(iter(subject.solutions), None)
            warning = _WARNINGS.get(subject.verdict, "")
            if len(subject.solutions) > 1 and cells:
                warning += ", which differ where outlined"
        texts = {
            "title": puzzle.title if titled else None,
            "grade": grade and str(grade),
            "author": puzzle.author and f"by {puzzle.author}",
            "copyright": puzzle.copyright,
            "licence": puzzle.license,
        }
        title, level, *credits = (
            text_to_print(text, f"Puzzle {number}'s {name}", fonts, warn)
            for name, text in texts.items()
        )
        shown = grid, answer, cells
        time = "" if estimate is None else minutes_text(estimate, level)
        captions = title, level, time, warning, joined_by_dots(*credits)
        items.append(Item(number, puzzle, *shown, *captions))
    return items


def note_on_times(items: Iterable[Item]) -> str:
    """Says whose times are printed, or returns nothing if none are."""
    grades = [item.grade for item in items if item.time]
    return minutes_note(grades) if grades else ""


def checked_minutes(minutes: Iterable[float | None] | None, count: int) -> list[float | None]:
    entries = one_for_each_puzzle(minutes, "entries of minutes", count)
    for number, entry in enumerate(entries, 1):
        if entry is not None and not 0 < (as_real(entry) or 0) < math.inf:
            raise PuzzleError(
                f"puzzle {number}'s minutes must be a number above 0 or None, not {quoted(entry)}"
            )
    return list(map(as_real, entries))


def one_for_each_puzzle(
    values: Iterable[_Value] | None, name: str, count: int
) -> list[_Value | None]:
    entries: list[_Value | None] = [None] * count if values is None else list(values)
    if len(entries) != count:
        raise PuzzleError(f"there are {len(entries):,} {name} for {count:,} puzzles")
    # A data frame holds a missing value as NaN, which would be printed, and would upset a sort.
    return [None if math.isnan(as_real(entry) or 0) else entry for entry in entries]


def text_to_print(text: str | None, name: str, fonts: Fonts | None, warn: Warn) -> str:
    """Returns the text, or warns and returns nothing if it would be boxes or in the wrong order."""
    text = tidied(text or "")
    if fonts and (reason := fonts.why_unprintable(text)):
        warn(f"{name} is left out: {reason}.")
        return ""
    return text


def joined_by_dots(*parts: str) -> str:
    return DOT.join(filter(None, parts))
