"""One way to set some lines of text in a grid. Every way leaves each letter whole and clear."""

from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from itertools import cycle, product
from random import Random
from typing import NamedTuple

from nonokit.author.generating.patches import PALETTE
from nonokit.author.text.font import HEART, Font
from nonokit.grid import BLANK, FILLED, Cell, Grid
from nonokit.puzzle import Puzzle

# These are letters of the palette, with the easiest to read on that ground first.
_ON_WHITE, _ON_DARK = "rbgovksy", "ysogrbv"
_DARK, _RED = "k", "r"


class Ground(Enum):
    PLAIN = "plain"
    UNDERLINED = "underlined"
    FRAMED = "framed"
    FILLED = "filled"


class Layout(NamedTuple):
    lines: tuple[str, ...]
    font: Font
    across: int = 1
    """Each cell of the font is drawn this many cells wide."""
    down: int = 1
    gap: int = 1
    """The cells between two letters, and between two lines."""
    ground: Ground = Ground.PLAIN
    bounce: int = 0
    """A letter may stand up to this many cells higher than its line."""

    @property
    def stroke(self) -> int:
        """The thickness of a frame or an underline, and of the gap inside it."""
        return min(self.across, self.down)

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height of the smallest grid that holds it."""
        sides, top, bottom = self._margins
        width = max(map(self._width_of, self.lines))
        height = sum(len(self._rows_of(line)) + self.gap for line in self.lines) - self.gap
        return width + 2 * sides, height + top + bottom

    def puzzle(self, width: int, height: int, colors: int | None, random: Random) -> Puzzle:
        """Draws it in the middle of a grid, with the letters taking the colours in turn."""
        paper, inks = self._paints(colors)
        rows = [[paper] * width for _ in range(height)]
        has_red_heart = len(inks) > 1 and any(HEART in line for line in self.lines)
        if has_red_heart:
            inks = inks.replace(_RED, "")[: len(inks) - 1]
        top, in_turn = (height - self.size[1]) // 2, cycle(inks)
        for character, cells in self._letters(width, top + self._margins[1], random):
            ink = _RED if has_red_heart and character == HEART else next(in_turn)
            for row, column in cells:
                rows[row][column] = ink
        ink = next(in_turn)
        for row, column in self._ornament(width, height, top):
            rows[row][column] = ink
        goal = Grid(["".join(row) for row in rows])
        used = set("".join(goal))
        return Puzzle.from_goal(goal, palette={k: code for k, code in PALETTE.items() if k in used})

    @property
    def _margins(self) -> tuple[int, int, int]:
        """The room that the ground needs at each side, at the top and at the bottom."""
        strokes = {
            Ground.PLAIN: (0, 0, 0),
            Ground.UNDERLINED: (0, 0, 2),
            Ground.FRAMED: (2, 2, 2),
            Ground.FILLED: (1, 1, 1),
        }
        sides, top, bottom = strokes[self.ground]
        return sides * self.stroke, top * self.stroke, bottom * self.stroke

    def _paints(self, colors: int | None) -> tuple[str, str]:
        """The sign of the ground, and those of the letters."""
        if self.ground is not Ground.FILLED:
            return BLANK, _ON_WHITE[:colors] if colors else FILLED
        if colors and colors > 1:
            return _DARK, _ON_DARK[: colors - 1]
        return _RED if colors else FILLED, BLANK

    def _letters(self, width: int, top: int, random: Random) -> Iterator[tuple[str, list[Cell]]]:
        block = list(product(range(self.down), range(self.across)))
        for line in self.lines:
            left, rows = (width - self._width_of(line)) // 2, self._rows_of(line)
            for character in line:
                if character == " ":
                    left += self.font.space * self.across + self.gap
                    continue
                glyph = self.font.glyph(character)
                # Punctuation is told apart by its height, so it stays on the line.
                lift = random.randint(0, self.bounce) if character.isalnum() else 0
                first = top - rows.start - lift
                corners = [(first + r * self.down, left + c * self.across) for r, c in glyph.cells]
                yield character, [(r + i, c + j) for r, c in corners for i, j in block]
                left += glyph.width * self.across + self.gap
            top += len(rows) + self.gap

    def _ornament(self, width: int, height: int, top: int) -> Iterator[Cell]:
        if self.ground is Ground.UNDERLINED:
            bottom = top + self.size[1]
            yield from product(range(bottom - self.stroke, bottom), range(width))
        elif self.ground is Ground.FRAMED:
            for r, c in product(range(height), range(width)):
                if min(r, c, height - 1 - r, width - 1 - c) < self.stroke:
                    yield r, c

    def _width_of(self, line: str) -> int:
        width, _, _ = _extent(self.font, line)
        return width * self.across + (len(line) - 1) * self.gap

    def _rows_of(self, line: str) -> range:
        """The rows that a line may have ink in, counted from the top of a capital."""
        _, top, bottom = _extent(self.font, line)
        return range(top * self.down - self.bounce, bottom * self.down)


@lru_cache(1024)
def _extent(font: Font, line: str) -> tuple[int, int, int]:
    """A line's width without the gaps between its letters, and its top and bottom."""
    glyphs = [font.glyph(character) for character in line if character != " "]
    width = sum(glyph.width for glyph in glyphs) + line.count(" ") * font.space
    return width, min(glyph.top for glyph in glyphs), max(glyph.bottom for glyph in glyphs)
