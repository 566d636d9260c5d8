"""These are Amazon KDP's rules for a paperback without bleed. Other printers' are much the same.

Distances are in points.
"""

INCH, MILLIMETRE = 72.0, 72 / 25.4

LEAST_FONT_SIZE, LEAST_LINE_WEIGHT = 7, 0.75
LIGHTEST_TINT = "#e4e4e4"  # This is just over 10% black.
LEAST_PAGES, MOST_PAGES = 24, 828
WIDTHS, HEIGHTS = (4, 8.5), (6, 11.69)  # These are in inches.
_GUTTERS = (150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75)
_WIDEST_GUTTER = 0.875


def least_gutter(pages: int) -> float:
    return INCH * next((inches for most, inches in _GUTTERS if pages <= most), _WIDEST_GUTTER)
