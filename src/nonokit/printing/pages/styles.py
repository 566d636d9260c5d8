"""The sizes of the cells and the type on each kind of page. Distances are in points."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import NamedTuple

from nonokit.drawing.fonts import Fonts
from nonokit.drawing.lettering import text_width, wrapped_lines
from nonokit.drawing.pdf import true_width
from nonokit.drawing.pen import CELL, NUMBER_SIZE, USUAL_PEN, Pen
from nonokit.printing.kdp import LEAST_FONT_SIZE, LEAST_LINE_WEIGHT, LIGHTEST_TINT, MILLIMETRE
from nonokit.printing.papers import Paper

LARGE_PRINT = 16
"""In large print, no type is smaller than this."""
ROUNDING = 1e-6
"""A size that must not fall short has this much to spare."""
# A number of two digits may take this much of its column's width.
_USUAL_FILL, _CROWDED_FILL = 0.8, 0.89
_LARGEST_FONT_SHARE = 0.85  # Beyond this share of a cell, digits are too tall for their row.
_TIGHT_GAP = 0.5
_LEAST_HEAVY_LINE, _HEAVIEST_LINE = 1.8 * LEAST_LINE_WEIGHT, 2.2


class Style(NamedTuple):
    """The sizes of one kind of page."""

    heading_size: float
    credit_size: float
    least_cell: float = CELL
    """Sharing a page never makes a card's cells smaller than this."""
    roomy_cell: float = CELL
    """Cells are smaller than this only to save a good deal of paper."""
    most_cell: float = CELL
    most_across: int = 1
    most_cards: int = 1
    is_table: bool = False
    """If this is true, cards stand in equal columns from the top, with their captions below."""
    is_centred: bool = False
    has_keys: bool = False
    least_font_size: float = 0
    for_press: bool = False
    """If this is true, lines and tints keep to what a printer of books accepts."""
    font_share: float = NUMBER_SIZE / CELL
    """This is the clues' font size as a share of a cell."""
    gap: float = USUAL_PEN.gap
    letter_width: Callable[[str], float] = partial(text_width, size=1)
    """It measures a letter at a size of 1."""

    @property
    def is_large_print(self) -> bool:
        return self.least_font_size >= LARGE_PRINT

    @property
    def digit_width(self) -> float:
        return max(map(self.letter_width, "0123456789"))

    def width_of(self, text: str, size: float) -> float:
        return size * _unit_width(text, self.letter_width)

    def wrapped(self, text: str, size: float, width: float) -> list[str]:
        if text and self.width_of(text, size) <= width:
            return [text]
        return wrapped_lines(text, size, width, self.letter_width)

    def crowded(self, digits: int) -> "Style":
        """Returns this style with clues as large as a column can hold, if they are so long."""
        number_width = min(digits, 2) * self.digit_width
        return self._replace(font_share=_font_share(number_width, _CROWDED_FILL))

    def pen(self, cell: float) -> Pen:
        """Lines grow with the cells only so far, and for a press they do not shrink with them."""
        point = CELL / cell
        thin = min(USUAL_PEN.thin, LEAST_LINE_WEIGHT * point)
        heavy = min(USUAL_PEN.heavy, _HEAVIEST_LINE * point)
        band = USUAL_PEN.band
        if self.for_press:
            thin, heavy = 1.001 * LEAST_LINE_WEIGHT * point, max(heavy, _LEAST_HEAVY_LINE * point)
            band = LIGHTEST_TINT
        return Pen(self.font_share * CELL, self.digit_width, self.gap, thin, heavy, band)


PUZZLES = Style(
    heading_size=11,
    credit_size=7.5,
    least_cell=4.5 * MILLIMETRE,
    roomy_cell=6.5 * MILLIMETRE,
    most_cell=14 * MILLIMETRE,
    most_across=3,
    most_cards=12,
    is_centred=True,
    has_keys=True,
    gap=_TIGHT_GAP,
)
_ANSWERS = Style(
    heading_size=9,
    credit_size=7.5,
    least_cell=1.2 * MILLIMETRE,
    roomy_cell=1.5 * MILLIMETRE,
    most_cell=7 * MILLIMETRE,
    most_across=5,
    most_cards=30,
    is_table=True,
    is_centred=True,
)
_LARGE_ANSWERS = _ANSWERS._replace(
    heading_size=LARGE_PRINT,
    credit_size=LARGE_PRINT,
    least_cell=2 * MILLIMETRE,
    roomy_cell=2.5 * MILLIMETRE,
    most_cell=10 * MILLIMETRE,
)


def puzzle_style(paper: Paper, fonts: Fonts, large_print: bool) -> Style:
    style = PUZZLES._replace(
        least_font_size=LEAST_FONT_SIZE if paper.is_bound else 0,
        for_press=paper.is_bound,
        letter_width=cache(partial(true_width, fonts=fonts)),
    )
    style = style._replace(font_share=_font_share(2 * style.digit_width, _USUAL_FILL))
    if not large_print:
        return style
    return style._replace(
        heading_size=LARGE_PRINT,
        credit_size=LARGE_PRINT,
        roomy_cell=9 * MILLIMETRE,
        least_font_size=LARGE_PRINT,
    ).crowded(digits=2)


def answer_style(puzzles: Style) -> Style:
    """Returns the style for the answers to puzzles that are printed in the given style."""
    style = _LARGE_ANSWERS if puzzles.is_large_print else _ANSWERS
    return style._replace(for_press=puzzles.for_press, letter_width=puzzles.letter_width)


@lru_cache(1024)
def _unit_width(text: str, letter_width: Callable[[str], float]) -> float:
    """Each caption is measured for every place that its card could have, so this is remembered."""
    return sum(map(letter_width, text))


def _font_share(number_width: float, fill: float) -> float:
    return fill / max(number_width, fill / _LARGEST_FONT_SHARE)
