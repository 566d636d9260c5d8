"""Draws a contact sheet, which shows many pictures small, each above its title and grade."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby

from nonokit.grid import FILLED
from nonokit.library.catalog import Picture
from nonokit.variants import Variant

_ACROSS = 8
_SIDE = 120  # Most pictures' sides divide this, so their cells are whole pixels.
_GAP = 24
_CAPTION = 32
_INK, _PAPER = "#222222", "#f3f1ea"
_HALF_CELLS = {"◢": "m1 0v1h-1z", "◣": "v1h1z", "◤": "h1l-1 1z", "◥": "h1v1z"}
"""Each path starts at its cell's top left corner."""


def contact_sheet(pictures: Sequence[Picture]) -> str:
    """Returns an SVG with a line of text for each picture, so that a change is easy to review."""
    step_x, step_y = _SIDE + _GAP, _SIDE + _CAPTION + _GAP
    width = min(len(pictures), _ACROSS) * step_x + _GAP
    height = -(-len(pictures) // _ACROSS) * step_y + _GAP
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">',
        f'<rect width="{width}" height="{height}" fill="#ffffff"/>',
    ]
    for number, picture in enumerate(pictures):
        down, across = divmod(number, _ACROSS)
        place = f"translate({_GAP + across * step_x} {_GAP + down * step_y})"
        lines.append(f'<g transform="{place}">{_drawing(picture)}{_caption(picture)}</g>')
    return "\n".join([*lines, "</svg>\n"])


def _drawing(picture: Picture) -> str:
    puzzle = picture.puzzle
    cell = _SIDE // max(puzzle.width, puzzle.height)
    left, top = (_SIDE - cell * puzzle.width) // 2, _SIDE - cell * puzzle.height
    paths = "".join(
        f'<path fill="{color}" d="{"".join(_runs(picture.grid.rows, symbol))}"/>'
        for symbol, color in (puzzle.palette or {FILLED: _INK}).items()
    )
    # Crisp edges would turn slopes into steps.
    edges = "auto" if puzzle.variant is Variant.TRIANGLES else "crispEdges"
    return (
        f'<g transform="translate({left} {top}) scale({cell})" shape-rendering="{edges}">'
        f'<rect width="{puzzle.width}" height="{puzzle.height}" fill="{_PAPER}"/>{paths}</g>'
    )


def _runs(rows: Sequence[str], symbol: str) -> Iterator[str]:
    for r, row in enumerate(rows):
        c = 0
        for found, run in groupby(row):
            length = len(list(run))
            if found == symbol:
                yield f"M{c} {r}h{length}v1h-{length}z"
            elif found in _HALF_CELLS:
                yield from (f"M{c + i} {r}{_HALF_CELLS[found]}" for i in range(length))
            c += length


def _caption(picture: Picture) -> str:
    middle = _SIDE // 2
    kind = ", ".join(filter(None, [picture.grade, picture.puzzle.variant]))
    return (
        f'<text x="{middle}" y="{_SIDE + 16}" font-size="12">{escape(picture.title)}</text>'
        f'<text x="{middle}" y="{_SIDE + 30}" font-size="10" fill="#555555">{kind}</text>'
    )
