"""Works out the size of a page and its margins, in points."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, Self, TypeAlias

from nonokit.drawing.colors import color_of
from nonokit.errors import PuzzleError, quoted
from nonokit.printing import kdp
from nonokit.printing.kdp import INCH, MILLIMETRE
from nonokit.puzzle import Puzzle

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
_SHORTEST, LONGEST_SIDE = 3 * INCH, 50 * INCH
_LEAST_ROOM = 2 * INCH  # The margins must leave this width.
_LOOSE_MARGIN, _BOOK_MARGIN = 15 * MILLIMETRE, 0.375 * INCH  # These are the outer margins.
# This is added to the least gutter, so that a pencil reaches the first cells.
_EXTRA_GUTTER = 0.125 * INCH
_HEADER, _FOOTER = 26, 18
_GREY_SPREAD = 16  # A colour is a grey if its red, green and blue differ by no more than this.


class Paper(NamedTuple):
    width: float
    height: float
    is_bound: bool = False
    gutter: float | None = None
    """The gutter is the inner margin. Unless it is given, it depends on a book's thickness."""
    stock: kdp.Stock = kdp.STOCKS["white"]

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
            if not all(_SHORTEST <= round(side, 2) <= LONGEST_SIDE for side in (width, height)):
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

    def of_stock(self, name: str | None) -> Self:
        """Returns this paper with the ink and the kind of paper that a user has named, if any."""
        if name is None:
            return self
        if not isinstance(name, str) or name.lower() not in kdp.STOCKS:
            raise PuzzleError(
                f"the stock must be one of {', '.join(kdp.STOCKS)}, not {quoted(name)}"
            )
        self.require_bound("a stock")
        return self._replace(stock=kdp.STOCKS[name.lower()])

    def require_bound(self, option: str) -> None:
        if not self.is_bound:
            raise PuzzleError(f"{option} is for a book; set the trim option to a size, as in 6x9in")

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
        if fault := self._page_count_fault(pages):
            yield fault
        if self._inner + 0.01 < (least := kdp.least_gutter(pages)):
            yield f"For {pages:,} pages, KDP wants a gutter of {least / INCH:g} in or more."

    def ink_faults(self, puzzles: Iterable[Puzzle]) -> Iterator[str]:
        """Yields a warning if a book's ink would lose its puzzles' colours."""
        if self.is_bound and not self.stock.has_color and (count := sum(map(_has_hue, puzzles))):
            subject = "1 puzzle is" if count == 1 else f"{count:,} puzzles are"
            yield (
                f"{subject} in colour, which {self.stock.description} turns to greys."
                " Set the stock option to standard-color or premium-color, and choose that at KDP."
            )

    def _page_count_fault(self, pages: int) -> str | None:
        least, most = self._page_limits(self.stock)
        if least <= pages <= most:
            return None
        size = f"{round(self.width / INCH, 2):g}×{round(self.height / INCH, 2):g} in"
        fault = (
            f"The book has {pages:,} pages, and KDP binds from {least} to {most} at {size},"
            f" in {self.stock.description}."
        )
        if not most:
            fault, advice = f"KDP lists no {self.stock.description} at {size}.", "Change the trim"
        elif pages < least:
            advice = "Add puzzles, or put fewer on each page"
        else:
            advice = "Split it into volumes, or put more puzzles on each page"
        for name, stock in kdp.STOCKS.items():
            least, most = self._page_limits(stock)
            if stock.has_color == self.stock.has_color and least <= pages <= most:
                advice += f", or set the stock option to {name}"
        return f"{fault} {advice}."

    def _page_limits(self, stock: kdp.Stock) -> tuple[int, int]:
        return stock.least_pages, kdp.most_pages(self.width, self.height, stock)

    @property
    def _outer(self) -> float:
        return _BOOK_MARGIN if self.is_bound else _LOOSE_MARGIN

    @property
    def _inner(self) -> float:
        return self._outer if self.gutter is None else self.gutter


def _has_hue(puzzle: Puzzle) -> bool:
    colors = map(color_of, puzzle.palette.values())
    return any(max(color) - min(color) > _GREY_SPREAD for color in colors)


def _lengths(text: str, count: int, rule: str) -> list[float]:
    """Parses lengths joined by `x` into points. A number without a unit takes the last one's."""
    found = isinstance(text, str) and re.fullmatch("[x×]".join([_LENGTH] * count), text.lower())
    if not found or not (unit := found[2 * count]):
        raise PuzzleError(f"{rule}, not {quoted(text)}")
    parts = zip(found.groups()[::2], found.groups(unit)[1::2], strict=True)
    return [float(number.replace(",", ".")) * _UNITS[name] for number, name in parts]
