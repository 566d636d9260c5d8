"""The colours of a puzzle in webpbn's XML, and the images that are drawn with them."""

import re
from collections.abc import Iterator, Mapping

from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.formats.base import at_line
from nonokit.formats.nested.xml_elements import Element
from nonokit.formats.spelling.colors import Palette, rgb_of
from nonokit.geometry import Geometry
from nonokit.grid import BLANK, FILLED, OUTSIDE, UNKNOWN, Cell, Grid
from nonokit.hexagon import Hexagon, Sides

BORDERS = "|/\\"
_CELL = r"\[[^][]+\]|."
_SLANTED_ROW = r"([|/\\])([^|/\\]+)([|/\\])"


class Colors:
    """A puzzle's colours by name, as clues give them, and by character, as images do."""

    def __init__(self, puzzle: Element) -> None:
        self.default = puzzle.get("defaultcolor", "black")
        self.background = puzzle.get("backgroundcolor", "white")
        self.palette, self.paper = Palette(), rgb_of(self.background)
        self._names = {"X": "black", BLANK: "white"}
        for color in puzzle.all("color"):
            name, char = color.get("name", ""), color.get("char", "")
            self._names[char] = name
            if name == self.background:
                self.paper = rgb_of(color.words)
            else:
                preferred = FILLED if name == "black" else (char + name).replace(FILLED, "")
                self.palette.add(name, rgb_of(color.words), preferred)

    def named(self, name: str, line: int) -> str:
        if name == self.background:
            return BLANK
        if name not in self.palette.letters:
            if name not in ("black", "white"):
                raise ParseError(f"the colour {quoted(name)} is not declared", line)
            self.palette.add(name, rgb_of(name), FILLED if name == "black" else name)
        return self.palette.letters[name]

    def drawn(self, char: str, line: int) -> str:
        if char not in self._names:
            raise ParseError(f"the image has {quoted(char)}, which is no colour's character", line)
        return self.named(self._names[char], line)


def grid_in(image: Element, colors: Colors, hexagon: Hexagon | None, name: str) -> Grid:
    """`hexagon` is a triddler's, and `name` says which of the puzzle's grids this is."""
    if hexagon:
        texts = [cells for _, cells, _ in _slanted_rows(image)]
    else:
        texts = list(filter(None, "".join(image.words.split()).split("|")))
    rows = []
    narrowed: dict[Cell, str] = {}
    for r, row in enumerate(texts):
        cells = []
        for c, cell in enumerate(re.findall(_CELL, row)):
            chars = cell.strip("[]") or cell
            options = {colors.drawn(char, image.line) for char in chars if char != UNKNOWN}
            if len(options) > 1 and len(options) <= len(colors.palette.colors):
                narrowed[r, c] = "".join(options)
            cells.append(options.pop() if len(options) == 1 else UNKNOWN)
        rows.append("".join(cells))
    if not hexagon:
        return Grid(rows, narrowed)
    try:
        rows = hexagon.laid_out(rows, name)
    except PuzzleError as error:
        raise at_line(error, image.line) from None
    return Grid(rows, {hexagon.cell_at(*place): options for place, options in narrowed.items()})


def hexagon_of(image: Element) -> Hexagon:
    """Returns the shape that a triddler's image has, by the slopes at the ends of its rows."""
    rows = _slanted_rows(image)
    left, right = ("".join([row[end] for row in rows]) for end in (0, 2))
    if not (re.fullmatch(r"/*\\*", left) and re.fullmatch(r"\\*/*", right)):
        raise ParseError("the / and \\ round the image's rows do not make a hexagon", image.line)
    topleft, topright = left.count("/"), right.count("\\")
    # The first row has two cells for each line on top, less one, and one for each end that widens.
    top = (len(re.findall(_CELL, rows[0][1])) + 1 - bool(topleft) - bool(topright)) // 2
    return Hexagon(Sides.from_upper(len(rows), topleft, top, topright))


def _slanted_rows(image: Element) -> list[tuple[str, str, str]]:
    text = "".join(image.words.split())
    if not text or re.sub(_SLANTED_ROW, "", text):
        raise ParseError(
            "each row of a triddler's image must start and end with / or \\", image.line
        )
    return re.findall(_SLANTED_ROW, text)


def rows_of(grid: Grid, chars: Mapping[str, str], geometry: Geometry) -> Iterator[str]:
    """Yields an image's rows, with their borders. `chars` has the character for each symbol."""
    cells = [[chars.get(cell, cell) for cell in row] for row in grid]
    for (r, c), options in grid.narrowed.items():
        cells[r][c] = f"[{''.join(map(chars.__getitem__, options))}]"
    for r, row in enumerate(map("".join, cells)):
        left = right = "|"
        if isinstance(geometry, Hexagon):
            left = "/" if r < geometry.sides.topleft else "\\"
            right = "\\" if r < geometry.sides.topright else "/"
        indent = row.removesuffix(row.lstrip(OUTSIDE))
        yield indent + left + row.strip(OUTSIDE) + right
