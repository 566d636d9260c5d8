"""Draws several puzzles as one picture."""

import math
import warnings
from collections.abc import Iterable
from typing import Literal, TypedDict, Unpack, overload

from nonokit.chosen_cells import Cells
from nonokit.drawing.fonts import FontPath, Fonts
from nonokit.drawing.pen import CELL
from nonokit.drawing.rendering import PictureFormat, Solved, encoded
from nonokit.drawing.shapes import GREY, Drawing
from nonokit.grid import GridLike
from nonokit.printing.items import Warn, items_of, nonempty_list, note_on_times, text_to_print
from nonokit.printing.pages.cards import GAP, Block, paragraph, stacked
from nonokit.printing.pages.styles import Style
from nonokit.printing.variant_rules import rules_for
from nonokit.printing.words import Words, WordsPath, words_for
from nonokit.puzzle import Puzzle

_SHEET = Style(heading_size=13, credit_size=10)
_LEAST_WIDTH = 11 * CELL  # Text gets this much room, even beside a narrow puzzle.


class _Options(TypedDict, total=False):
    grades: Iterable[str | None] | None
    minutes: Iterable[float | None] | None
    grids: Iterable[GridLike | None] | None
    marked: Iterable[Cells] | None
    title: str | None
    titles: bool
    cell: float | None
    font: FontPath | None
    warn: Warn
    words: Words | WordsPath | None


@overload
def sheet(
    puzzles: Iterable[Puzzle | Solved], format: Literal["svg"] = ..., **options: Unpack[_Options]
) -> str: ...
@overload
def sheet(
    puzzles: Iterable[Puzzle | Solved], format: Literal["png", "pdf"], **options: Unpack[_Options]
) -> bytes: ...
def sheet(
    puzzles: Iterable[Puzzle | Solved],
    format: PictureFormat = "svg",
    *,
    grades: Iterable[str | None] | None = None,
    minutes: Iterable[float | None] | None = None,
    grids: Iterable[GridLike | None] | None = None,
    marked: Iterable[Cells] | None = None,
    title: str | None = None,
    titles: bool = False,
    cell: float | None = None,
    font: FontPath | None = None,
    warn: Warn = warnings.warn,
    words: Words | WordsPath | None = None,
) -> str | bytes:
    """Draws the puzzles and their captions as one picture, about as wide as it is high.

    `format` and `cell` are as for `render`, and the other options as for `booklet`.
    """
    fonts = Fonts(font, format)
    needed = None if format == "svg" else fonts  # An SVG's viewer finds its own fonts.
    words = words_for(words, needed)
    items = items_of(
        nonempty_list(puzzles), grades, minutes, grids, marked, titles, words, needed, warn
    )
    blocks = [Block(item.card(len(items) > 1, titles), _SHEET) for item in items]
    drawings = [block.drawn(CELL, max(block.picture_width(CELL), _LEAST_WIDTH)) for block in blocks]
    room = math.sqrt(1.5 * sum((one.width + GAP) * (one.height + GAP) for one in drawings))
    header = paragraph(text_to_print(title, "The sheet's title", needed, warn), 18, room)
    shapes = list(header.placed(GAP, GAP))
    x, right = float(GAP), GAP + header.width
    y = bottom = GAP + header.height + (GAP if header.height else 0)
    for drawing in drawings:
        if x > GAP and x + drawing.width > room:
            x, y = GAP, bottom + GAP
        shapes += drawing.placed(x, y)
        right, bottom = max(right, x + drawing.width), max(bottom, y + drawing.height)
        x += drawing.width + GAP
    size, width = _SHEET.credit_size, max(right - GAP, _LEAST_WIDTH)
    rules = rules_for((item.puzzle for item in items), words).values()
    notes = [paragraph(rule, size, width) for rule in rules]
    note = stacked([*notes, paragraph(note_on_times(items, words), size, width, GREY)])
    if note.height:
        shapes += note.placed(GAP, bottom + GAP)
        right, bottom = max(right, GAP + note.width), bottom + GAP + note.height
    return encoded(
        Drawing(right + GAP, bottom + GAP, shapes), format, cell, words.say("book.title"), fonts
    )
