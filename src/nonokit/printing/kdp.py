"""These are Amazon KDP's rules for a paperback. Other printers' are much the same.

Distances are in points.
"""

from typing import Literal, NamedTuple, TypeAlias

INCH, MILLIMETRE = 72.0, 72 / 25.4

LEAST_FONT_SIZE, LEAST_LINE_WEIGHT = 7, 0.75
LIGHTEST_TINT = "#e4e4e4"  # This is just over 10% black.
WIDTHS, HEIGHTS = (4, 8.5), (6, 11.69)  # These are in inches.
_GUTTERS = (150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75)
_WIDEST_GUTTER = 0.875

BLEED = 0.125 * INCH
"""A cover runs this far beyond each edge at which it is trimmed."""
COVER_MARGIN, SPINE_MARGIN = 0.25 * INCH, 0.0625 * INCH
"""The barcode and a cover's text keep this far from its edges, and a spine's from its folds."""
BARCODE_SIZE = 2 * INCH, 1.2 * INCH
LEAST_PAGES_FOR_SPINE_TEXT = 80
LEAST_DPI = 300

StockName: TypeAlias = Literal["white", "cream", "standard-color", "premium-color"]


class Stock(NamedTuple):
    """One of KDP's choices of ink and paper for a book's inside."""

    description: str
    has_color: bool
    page_thickness: float
    least_pages: int
    most_pages: tuple[int, int, int, int]
    """These are for the four rows of KDP's table of sizes, and 0 is where it is not offered."""


STOCKS = {
    "white": Stock("black ink on white paper", False, 0.002252 * INCH, 24, (828, 800, 590, 780)),
    "cream": Stock("black ink on cream paper", False, 0.0025 * INCH, 24, (776, 750, 550, 730)),
    "standard-color": Stock("standard colour", True, 0.002252 * INCH, 72, (600, 600, 600, 0)),
    "premium-color": Stock("premium colour", True, 0.002347 * INCH, 24, (828, 800, 590, 590)),
}
# These are the largest sizes, in inches, in the table's first three rows. The last row is A4 alone.
_LARGEST_SIZES, _A4 = ((8, 10), (8.25, 8.25), (8.5, 11)), (8.27, 11.69)


def least_gutter(pages: int) -> float:
    return INCH * next((inches for most, inches in _GUTTERS if pages <= most), _WIDEST_GUTTER)


def most_pages(width: float, height: float, stock: Stock) -> int:
    """Returns how many pages of this size KDP binds, which is 0 if it has no such stock for them.

    Its table has no row for a custom size. That takes the limit of the first row that has a size
    at least as large, or else the lowest limit of all.
    """
    size = round(width / INCH, 2), round(height / INCH, 2)
    if size == _A4:
        return stock.most_pages[-1]
    for (widest, tallest), most in zip(_LARGEST_SIZES, stock.most_pages, strict=False):
        if size[0] <= widest and size[1] <= tallest:
            return most
    return min(stock.most_pages)
