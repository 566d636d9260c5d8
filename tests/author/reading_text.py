"""Reads a text back from a picture by matching glyphs, knowing nothing of how it was laid out."""

from itertools import product

from nonokit.author.text.font import BOLD, NARROW, SMALL
from tests.author.shapes import around


def shows_whole(rows, text):
    """Whether each character is there in reading order, in one colour and with a clear rim."""
    characters = "".join(text.split())
    signs = {(r, c): sign for r, row in enumerate(rows) for c, sign in enumerate(row)}
    for paper in {".", rows[0][0]}:
        ink = sorted(cell for cell, sign in signs.items() if sign != paper)
        for font, down in product((BOLD, SMALL, NARROW), range(1, len(rows) // 5 + 2)):
            for across in range(1, 2 * down + 1):
                shapes = (_scaled(font.glyph(each), across, down) for each in characters)
                if _are_in_order(shapes, signs, ink, paper):
                    return True
    return False


def _scaled(glyph, across, down):
    blocks = product(glyph.cells, range(down), range(across))
    return {(r * down + i, c * across + j) for (r, c), i, j in blocks}


def _are_in_order(shapes, signs, ink, paper):
    """Follows every place where the letters so far could end, as their bottom right corner."""
    ends = {(-1, -1)}
    for shape in shapes:
        places = list(_places(shape, signs, ink, paper))
        ends = {
            (max(rows), max(columns))
            for rows, columns in (zip(*cells, strict=True) for cells in places)
            if any(min(columns) > right or min(rows) > bottom for bottom, right in ends)
        }
        if not ends:
            return False
    return True


def _places(shape, signs, ink, paper):
    first_row, first_column = min(shape)
    shape = [(r - first_row, c - first_column) for r, c in shape]
    rim = set().union(*map(around, shape)).difference(shape)
    for top, left in ink:
        if all(signs.get((top + r, left + c)) == signs[top, left] for r, c in shape) and all(
            signs.get((top + r, left + c), paper) == paper for r, c in rim
        ):
            yield [(top + r, left + c) for r, c in shape]
