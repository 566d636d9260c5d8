"""Works out the size of a page and its margins, in points."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, Self, TypeAlias

from nonokit.errors import PuzzleError, quoted
from nonokit.printing import kdp
from nonokit.printing.kdp import INCH, MILLIMETRE

PaperName: TypeAlias = Literal["a4", "letter"]
PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
_UNITS = {
    "in": INCH,
    "inch": INCH,
    "inches": INCH,
    '"': INCH,
    "mm": MILLIMETRE,
    "cm": 10 * MILLIMETRE,
}
_LENGTH = r'\s*(\d{1,9}(?:[.,]\d{0,9})?|[.,]\d{1,9})\s*(in|inch|inches|"|mm|cm)?\s*'
_SHORTEST, _LONGEST = 3 * INCH, 50 * INCH
_LEAST_ROOM = 2 * INCH  # The margins must leave this width.
_LOOSE_MARGIN, _BOOK_MARGIN = 15 * MILLIMETRE, 0.375 * INCH  # These are the outer margins.
# This is added to the least gutter, so that a pencil reaches the first cells.
_EXTRA_GUTTER = 0.125 * INCH
_HEADER, _FOOTER = 26, 18


class Paper(NamedTuple):
    width: float
    height: float
    is_bound: bool = False
    gutter: float | None = None
    """The gutter is the inner margin. Unless it is given, it depends on a book's thickness."""

    @classmethod
    def checked(cls, paper: str, trim: str | None, gutter: str | None) -> Self:
        if not isinstance(paper, str) or paper.lower() not in PAPERS:
            raise PuzzleError(f"the paper must be 'a4' or 'letter', not {quoted(paper)}")
        width, height = PAPERS[paper.lower()]
        if trim is not None:
            width, height = _lengths(
                trim,
                2,
                "the trim must be a width and a height with a unit, as in 6x9in or 148x210mm",
            )
            if not all(_SHORTEST <= round(side, 2) <= _LONGEST for side in (width, height)):
                raise PuzzleError(
                    f"each side of the trim must be from 3 to 50 in, but it is {quoted(trim)}"
                )
        if gutter is None:
            return cls(width, height, trim is not None)
        (inner,) = _lengths(
            gutter, 1, "the gutter must be a length with a unit, as in 0.5in or 13mm"
        )
        checked = cls(width, height, True, inner)
        if checked.room[0] < _LEAST_ROOM:
            raise PuzzleError(
                f"a gutter of {quoted(gutter)} leaves under 2 in for the puzzles,"
                f" on a page {width / INCH:.3g} in wide"
            )
        return checked

    @property
    def room(self) -> tuple[float, float]:
        """Returns the width and height that the margins, heading and page number leave."""
        _, top, _, bottom = self.margins(1)
        return self.width - self._inner - self._outer, self.height - top - bottom

    def margins(self, page: int) -> tuple[float, float, float, float]:
        """Returns the left, top, right and bottom margins. An odd page lies on the right."""
        left, right = (self._inner, self._outer) if page % 2 else (self._outer, self._inner)
        bottom = self._outer + _FOOTER if self.is_bound else self._outer
        return left, self._outer + _HEADER, right, bottom

    def for_pages(self, pages: int) -> Self:
        """Returns this paper with the gutter that a book of so many pages needs."""
        if not self.is_bound or self.gutter is not None:
            return self
        return self._replace(gutter=kdp.least_gutter(pages) + _EXTRA_GUTTER)

    def turned(self) -> Self:
        return self._replace(width=self.height, height=self.width)

    def faults(self, pages: int) -> Iterator[str]:
        """Yields each reason why KDP would refuse a book of this many pages."""
        sides = (self.width, kdp.WIDTHS), (self.height, kdp.HEIGHTS)
        if not all(least <= round(side / INCH, 2) <= most for side, (least, most) in sides):
            yield "KDP prints books from {}×{} to {}×{} in.".format(
                *(side for pair in zip(kdp.WIDTHS, kdp.HEIGHTS, strict=True) for side in pair)
            )
        if not kdp.LEAST_PAGES <= pages <= kdp.MOST_PAGES:
            bound = f"{kdp.LEAST_PAGES} to {kdp.MOST_PAGES}"
            yield f"The book has {pages:,} pages, and KDP binds from {bound}."
        if self._inner + 0.01 < (least := kdp.least_gutter(pages)):
            yield f"For {pages:,} pages, KDP wants a gutter of {least / INCH:g} in or more."

    @property
    def _outer(self) -> float:
        return _BOOK_MARGIN if self.is_bound else _LOOSE_MARGIN

    @property
    def _inner(self) -> float:
        return self._outer if self.gutter is None else self.gutter


def _lengths(text: str, count: int, rule: str) -> list[float]:
    """Parses lengths joined by `x` into points. A number without a unit takes the last one's."""
    found = isinstance(text, str) and re.fullmatch("[x×]".join([_LENGTH] * count), text.lower())
    if not found or not (unit := found[2 * count]):
        raise PuzzleError(f"{rule}, not {quoted(text)}")
    parts = zip(found.groups()[::2], found.groups(unit)[1::2], strict=True)
    return [float(number.replace(",", ".")) * _UNITS[name] for number, name in parts]
