"""Prepares the puzzles to be printed, each with its answer and its captions."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple, TypeVar

from nonokit.arguments import as_real
from nonokit.chosen_cells import Cells
from nonokit.drawing.fonts import Fonts
from nonokit.drawing.layout import starting_grid
from nonokit.drawing.lettering import tidied
from nonokit.drawing.plain import printable
from nonokit.drawing.rendering import Solved, marked_cells, puzzle_of
from nonokit.errors import PuzzleError, quoted
from nonokit.grid import Cell, Grid, GridLike
from nonokit.logic.minutes import is_extrapolated
from nonokit.printing.captions import grade_caption, size_caption, time_caption
from nonokit.printing.pages.cards import Card
from nonokit.printing.words import Words
from nonokit.puzzle import Puzzle, check_grid
from nonokit.variants import Variant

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
    """This is nonokit's name for it, or the publisher's own. `words` has what is printed."""
    time: str
    warning: str
    credits: str
    author: str
    license: str
    """The author and the licence are also in the `credits`, with any copyright."""
    words: Words
    source: str = ""
    """This says where the puzzle came from. It is for messages, and is not printed."""

    @property
    def label(self) -> str:
        """Returns the puzzle's number as it is printed, such as "No. 7"."""
        return self.words.say("caption.number", number=self.number)

    def card(self, numbered: bool, titled: bool) -> Card:
        words, puzzle = self.words, self.puzzle
        heading = words.joined(
            self.label if numbered else "",
            self.title if titled else "",
            words.say("variants.triddler") if puzzle.variant is Variant.TRIDDLER else "",
            size_caption(puzzle, words),
            grade_caption(self.grade, words),
            self.time,
            self.warning,
        )
        return Card(self.number, heading, puzzle, self.grid, self.marked, self.credits, words)

    def answer_card(self, page: int) -> Card:
        words, warning = self.words, self.warning
        if not warning and not self.answer:
            warning = words.say("answers.missing")
        heading = words.joined(self.label, self.title)
        note = words.joined(words.say("answers.page", page=page), warning)
        return Card(
            self.number,
            heading,
            self.puzzle,
            self.answer,
            self.marked,
            note,
            words,
            has_clues=False,
        )


class Section(NamedTuple):
    name: str
    """A section that has no name has no page to open it."""
    description: str
    items: Sequence[Item]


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
    words: Words,
    fonts: Fonts | None,
    warn: Warn,
    numbers: Sequence[int] | None = None,
) -> list[Item]:
    """The items are in the order given. `numbers` are those under which they will be printed."""
    numbers = numbers or range(1, len(subjects) + 1)
    given = {"grades": grades, "grids": grids, "sets of marked cells": marked}
    details = [one_for_each_puzzle(values, name, len(subjects)) for name, values in given.items()]
    items = []
    each = zip(subjects, checked_minutes(minutes, len(subjects)), *details, strict=True)
    for number, (subject, estimate, grade, grid, cells) in zip(numbers, each, strict=True):
        puzzle = puzzle_of(subject)
        words.check_covers(puzzle.variant)
        grid = starting_grid(puzzle) if grid is None else check_grid(puzzle, grid, "drawn")
        cells = [] if cells is None else marked_cells(cells, grid)
        answer = puzzle.goal if puzzle.goal and puzzle.is_solution(puzzle.goal) else None
        warning = ""
        if isinstance(subject, Solved):
            answer = answer or next(iter(subject.solutions), None)
            warning = _warning(subject, bool(cells), words)
        texts = {
            "title": puzzle.title if titled else None,
            "grade": grade and str(grade),
            "author": puzzle.author,
            "copyright": puzzle.copyright,
            "licence": puzzle.license,
        }
        title, level, author, copyright, license = (
            text_to_print(text, f"Puzzle {number}'s {name}", fonts, warn)
            for name, text in texts.items()
        )
        shown = grid, answer, cells
        time = "" if estimate is None else time_caption(estimate, level, words)
        byline = author and words.say("caption.author", author=author)
        captions = title, level, time, warning, words.joined(byline, copyright, license)
        items.append(Item(number, puzzle, *shown, *captions, author, license, words))
    return items


def with_sources(items: Sequence[Item], sources: Iterable[str | None] | None) -> list[Item]:
    """A puzzle without a source goes by its place in the input, since sorting renumbers it."""
    given = one_for_each_puzzle(sources, "sources", len(items))
    return [
        item._replace(source=printable(str(source or f"number {place} of those given")))
        for place, (item, source) in enumerate(zip(items, given, strict=True), 1)
    ]


def _warning(result: Solved, has_outlines: bool, words: Words) -> str:
    if result.verdict == "unique":
        return ""
    if len(result.solutions) > 1 and has_outlines:
        return words.say("warnings.outlined")
    return words.say(f"warnings.{result.verdict}")


def note_on_times(items: Iterable[Item], words: Words) -> str:
    """Says whose times are printed, or returns nothing if none are."""
    grades = [item.grade for item in items if item.time]
    if not grades:
        return ""
    return words.say(
        "times.note_with_roughly" if any(map(is_extrapolated, grades)) else "times.note"
    )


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
