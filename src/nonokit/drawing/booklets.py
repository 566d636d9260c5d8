"""Puzzles to hand out: a PDF booklet with the answers at the back, or one sheet as a picture."""

import math
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from nonokit.drawing.cards import GAP, Card, Page, Style, paginate, paragraph
from nonokit.drawing.fonts import FontPath, Fonts
from nonokit.drawing.layout import CELL, lay_out, starting_grid
from nonokit.drawing.lettering import text_width, tidied
from nonokit.drawing.pdf import to_pdf
from nonokit.drawing.rendering import Solved, check_marked, encoded, puzzle_of
from nonokit.drawing.shapes import GREY, Drawing, Shape, Text
from nonokit.errors import PuzzleError, quoted
from nonokit.grid import Cell, Grid
from nonokit.puzzle import Puzzle, check_grid

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
_MILLIMETRE = 72 / 25.4
_MARGIN, _HEADER = 15 * _MILLIMETRE, 26
_TOO_SMALL = 2.5 * _MILLIMETRE
_PUZZLES = Style(
    least_cell=4 * _MILLIMETRE,
    most_cell=8 * _MILLIMETRE,
    heading_size=11,
    credit_size=7.5,
    arrangements=((1, 1), (1, 2), (2, 1), (2, 2), (2, 3), (3, 3), (3, 4)),
)
_ANSWERS = Style(
    least_cell=1.5 * _MILLIMETRE,
    most_cell=4 * _MILLIMETRE,
    heading_size=9,
    credit_size=7.5,
    arrangements=((1, 1), (1, 2), (2, 2), (2, 3), (3, 4), (4, 5), (5, 7)),
)
_SHEET = Style(least_cell=CELL, most_cell=CELL, heading_size=13, credit_size=10)
_WARNINGS = {
    "multiple": "several solutions",
    "none": "no solution",
    "solved": "may have several solutions",
    "unknown": "not solved",
}

Warn = Callable[[str], object]
_Value = TypeVar("_Value")


class _Item(NamedTuple):
    """A puzzle and its captions, in text that is known to print."""

    number: int
    puzzle: Puzzle
    answer: Grid | None
    title: str
    facts: str
    warning: str
    credits: str
    marked: Collection[Cell]

    def card(self, grid: Grid | None, numbered: bool, titled: bool) -> Card:
        number = f"No. {self.number}" if numbered else ""
        heading = _joined(number, self.title if titled else "", self.facts, self.warning)
        picture = lay_out(self.puzzle, grid or starting_grid(self.puzzle), marked=self.marked)
        return Card(self.number, heading, picture, self.credits)

    def answer_card(self) -> Card:
        picture = Drawing(CELL, CELL, [])
        if self.answer:
            picture = lay_out(self.puzzle, self.answer, clues=False, marked=self.marked)
        note = self.warning or ("" if self.answer else "no answer given")
        return Card(self.number, _joined(f"No. {self.number}", self.title), picture, note)


def booklet(
    puzzles: Iterable[Puzzle | Solved],
    *,
    grades: Iterable[str | None] | None = None,
    grids: Iterable[Grid | None] | None = None,
    marked: Iterable[Collection[Cell]] | None = None,
    title: str | None = None,
    paper: str = "a4",
    answers: bool = True,
    titles: bool = False,
    font: FontPath | None = None,
    warn: Warn = warnings.warn,
) -> bytes:
    """A PDF with several puzzles to a page, and their answers and titles at the back.

    Pass results to have their solutions as the answers; a bare puzzle's answer is its goal.
    `grades`, `grids` to fill in and the cells to outline as `marked` have an entry for each puzzle.
    `warn` is told of text that no font can show, which is left out, and of cells too small to use.
    """
    if not isinstance(paper, str) or paper.lower() not in PAPERS:
        raise PuzzleError(f"the paper must be 'a4' or 'letter', not {quoted(paper)}")
    size, fonts = PAPERS[paper.lower()], Fonts(font)
    items = _items(puzzles, grades, marked, titles or answers, fonts, warn)
    title = _printing(title, "The booklet's title", fonts, warn)
    cards = _cards(items, grids, True, titles)
    parts = [(title, cards, _PUZZLES)]
    if answers:
        parts.append(("Answers", [item.answer_card() for item in items], _ANSWERS))

    def pages() -> Iterator[Drawing]:
        number = 0
        for header, part, style in parts:
            for page in _pages(part, size, style):
                number += 1
                if style is _PUZZLES and page.cell < _TOO_SMALL:
                    warn(
                        f"Puzzle {page.cards[0].number} fits a page only with cells of"
                        f" {page.cell / _MILLIMETRE:.1f} mm. Print that page on larger paper."
                    )
                yield _framed(page.drawing, header, number)

    return to_pdf(pages(), title or "Nonograms", fonts)


def sheet(
    puzzles: Iterable[Puzzle | Solved],
    format: str,
    *,
    grades: Iterable[str | None] | None = None,
    grids: Iterable[Grid | None] | None = None,
    marked: Iterable[Collection[Cell]] | None = None,
    title: str | None = None,
    titles: bool = False,
    cell: float | None = None,
    font: FontPath | None = None,
    warn: Warn = warnings.warn,
) -> str | bytes:
    """The puzzles and their captions as one picture, about as wide as it is high."""
    fonts = Fonts(font)
    needed = None if format == "svg" else fonts  # a viewer finds its own
    items = _items(puzzles, grades, marked, titles, needed, warn)
    cards = _cards(items, grids, len(items) > 1, titles)
    drawings = [card.drawn(CELL, max(card.picture.width, 11 * CELL), _SHEET) for card in cards]
    room = math.sqrt(1.5 * sum((one.width + GAP) * (one.height + GAP) for one in drawings))
    header = paragraph(_printing(title, "The sheet's title", needed, warn), 18, room)
    shapes = list(header.placed(GAP, GAP))
    x, right = float(GAP), GAP + header.width
    y = bottom = GAP + header.height + (GAP if header.height else 0)
    for drawing in drawings:
        if x > GAP and x + drawing.width > room:
            x, y = GAP, bottom + GAP
        shapes += drawing.placed(x, y)
        right, bottom = max(right, x + drawing.width), max(bottom, y + drawing.height)
        x += drawing.width + GAP
    return encoded(Drawing(right + GAP, bottom + GAP, shapes), format, cell, "Nonograms", fonts)


def _items(
    subjects: Iterable[Puzzle | Solved],
    grades: Iterable[str | None] | None,
    marked: Iterable[Collection[Cell]] | None,
    titled: bool,
    fonts: Fonts | None,
    warn: Warn,
) -> list[_Item]:
    every = list(subjects) if isinstance(subjects, Iterable) else [subjects]
    if not every:
        raise PuzzleError("there is no puzzle to print")
    levels = _one_each(grades, "grades", len(every))
    outlined = _one_each(marked, "sets of marked cells", len(every))
    items = []
    for number, (subject, grade, cells) in enumerate(zip(every, levels, outlined, strict=True), 1):
        puzzle = puzzle_of(subject)
        check_marked(cells or (), puzzle.width, puzzle.height)
        answer = puzzle.goal if puzzle.goal and puzzle.is_solution(puzzle.goal) else None
        warning = ""
        if isinstance(subject, Solved):
            answer = answer or next(iter(subject.solutions), None)
            warning = _WARNINGS.get(subject.verdict, "")
            warning += ", which differ where outlined" * bool(subject.solutions[1:] and cells)
        texts = {
            "title": puzzle.title if titled else None,
            "grade": grade and str(grade),
            "author": puzzle.author and f"by {puzzle.author}",
            "copyright": puzzle.copyright,
            "licence": puzzle.license,
        }
        title, level, *credits = (
            _printing(text, f"Puzzle {number}'s {name}", fonts, warn)
            for name, text in texts.items()
        )
        facts = _joined(f"{puzzle.width}×{puzzle.height}", level)
        captions = title, facts, warning, _joined(*credits)
        items.append(_Item(number, puzzle, answer, *captions, cells or ()))
    return items


def _one_each(values: Iterable[_Value] | None, name: str, count: int) -> list[_Value | None]:
    listed: list[_Value | None] = [None] * count if values is None else list(values)
    if len(listed) != count:
        raise PuzzleError(f"there are {len(listed):,} {name} for {count:,} puzzles")
    return listed


def _cards(
    items: Sequence[_Item], grids: Iterable[Grid | None] | None, numbered: bool, titled: bool
) -> list[Card]:
    cards = []
    for item, grid in zip(items, _one_each(grids, "grids", len(items)), strict=True):
        if grid is not None:
            check_grid(item.puzzle, grid, "drawn")
        cards.append(item.card(grid, numbered, titled))
    return cards


def _printing(text: str | None, name: str, fonts: Fonts | None, warn: Warn) -> str:
    """The text, or nothing if it would come out as boxes or in the wrong order."""
    text = tidied(text or "")
    if fonts and (trouble := fonts.trouble(text)):
        warn(f"{name} is left out: {trouble}.")
        return ""
    return text


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _pages(cards: Sequence[Card], paper: tuple[float, float], style: Style) -> Iterator[Page]:
    """Upright, but for a puzzle so wide that turning its page gives it much larger cells."""
    short, long = (side - 2 * _MARGIN for side in paper)
    for page in paginate(cards, short, long - _HEADER, style):
        if page.cell < style.least_cell:
            turned = next(paginate(page.cards, long, short - _HEADER, style))
            page = turned if turned.cell > 1.1 * page.cell else page
        yield page


def _framed(body: Drawing, header: str, number: int) -> Drawing:
    width, height = body.width + 2 * _MARGIN, body.height + 2 * _MARGIN + _HEADER
    size = min(15, body.width / max(text_width(header, 1), 1))
    shapes: list[Shape] = [
        Text(_MARGIN, _MARGIN + 10, size, header),
        *body.placed(_MARGIN, _MARGIN + _HEADER),
        Text(width / 2, height - _MARGIN + 14, 9, str(number), GREY, "middle"),
    ]
    return Drawing(width, height, shapes)
