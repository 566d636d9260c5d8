"""What the back, the spine and the front share: the book's facts, the colours and the ground."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple, Self
from zlib import crc32

from nonokit.drawing.colors import code_of, color_of
from nonokit.drawing.fonts import Fonts
from nonokit.drawing.layout import clue_reach, clue_room, grid_sides, lay_out
from nonokit.drawing.pen import CELL, MARGIN, Pen
from nonokit.drawing.shapes import WHITE, Box, Drawing, Shape
from nonokit.grid import Grid
from nonokit.logic.levels import LINE_LEVELS, Level
from nonokit.palette import BLACK
from nonokit.printing.binding import Binding, Contents
from nonokit.printing.captions import count_of_puzzles
from nonokit.printing.cover.geometry import Area, Wrap
from nonokit.printing.cover.painting import Painter
from nonokit.printing.items import Item, Warn
from nonokit.printing.kdp import LEAST_FONT_SIZE, LEAST_LINE_WEIGHT, LIGHTEST_TINT
from nonokit.printing.pages.legibility import is_all_large_print
from nonokit.printing.text_pages.titles import title_and_subtitle
from nonokit.printing.words import Words
from nonokit.puzzle import Puzzle

# Paler crosses than a page has let the picture stand out.
_PEN = Pen(number=0.72 * CELL, band=LIGHTEST_TINT, cross="#9a9a9a")
LEGIBLE_CELL = CELL * LEAST_FONT_SIZE / _PEN.number
"""In smaller cells, the clues are smaller than a printer asks type to be."""
_BAND_HEIGHT, _TILE = 15.5, 3  # These are in a cover's units.


class Book(NamedTuple):
    """What a cover says of its book. The fonts are known to have all of its text."""

    title: str
    author: str
    items: Sequence[Item]
    words: Words
    has_answers: bool
    has_hints: bool
    is_large_print: bool

    @classmethod
    def of(cls, contents: Contents, binding: Binding, warn: Warn) -> Self:
        is_large_print = contents.large_print and is_all_large_print(binding.puzzle_pages)
        if contents.large_print and not is_large_print:
            warn("The cover does not say large print, since not every puzzle has it.")
        facts = contents.answers, bool(contents.hints), is_large_print
        return cls(contents.book_title, contents.author, contents.items, contents.words, *facts)

    @property
    def title_and_subtitle(self) -> tuple[str, str]:
        return title_and_subtitle(self.title)

    @property
    def summary(self) -> str:
        return count_of_puzzles(len(self.items), self.words)

    @property
    def features(self) -> list[str]:
        """Returns the few words for each of the front's labels."""
        labels = [self.grade_range]
        if self.is_large_print:
            labels.append(self.words.say("cover.large_print"))
        if self.has_hints:
            labels.append(self.words.say("cover.with_hints"))
        return [label for label in labels if label.strip()]

    @property
    def grade_range(self) -> str:
        """Returns nothing for a publisher's own grades, whose order is not known."""
        grades = {item.grade for item in self.items if item.grade}
        if not grades or not grades <= set(Level):
            return ""
        # The names of the grades beyond line logic would mean nothing to a buyer.
        keys = [
            f"grade_headings.{level}" if level in LINE_LEVELS else "cover.beyond_expert"
            for level in sorted(map(Level, grades))
        ]
        easiest, hardest = self.words.say(keys[0]), self.words.say(keys[-1])
        if easiest == hardest:
            return easiest
        return self.words.say("cover.grades", easiest=easiest, hardest=hardest)


class Scheme(NamedTuple):
    ground: str
    """This is dark, and takes white text."""
    accent: str
    """This is light, and takes text in the ground's colour."""
    badge: str
    """This is bright, and takes white text."""

    @property
    def shadow(self) -> str:
        return mixed(self.ground, BLACK, 0.45)


# These colours are muted enough for a press's four inks.
_SCHEMES = (
    Scheme("#16305c", "#fcc72c", "#dc4433"),
    Scheme("#0c4a54", "#fbbf3b", "#d9482f"),
    Scheme("#3e1f5e", "#fdc544", "#d83a6c"),
    Scheme("#741a2c", "#f9c957", "#14818c"),
    Scheme("#14452f", "#f6d04d", "#d4512a"),
    Scheme("#1c2541", "#6fd3c7", "#dd4a48"),
)


class Design(NamedTuple):
    painter: Painter
    wrap: Wrap
    book: Book
    scheme: Scheme
    fonts: Fonts

    @property
    def band(self) -> Area:
        """The band runs along the foot of the whole sheet. This is its part above the trim."""
        front, unit = self.wrap.front, self.wrap.unit
        return front.between(front.bottom - _BAND_HEIGHT * unit, front.bottom)

    @property
    def above_band(self) -> float:
        """No tile of the band's ragged edge rises above this."""
        return self.band.y - 2 * _TILE * self.wrap.unit

    def paint_card(self, area: Area) -> None:
        unit = self.wrap.unit
        shadow = area._replace(x=area.x + unit, y=area.y + 1.3 * unit)
        self.painter.box(shadow, self.scheme.shadow, 2 * unit)
        self.painter.box(area, WHITE, 2 * unit)

    def drawn(self, puzzle: Puzzle, grid: Grid, cell: float, has_clues: bool = True) -> Drawing:
        scale = cell / CELL
        # The least weight would turn very small cells into a solid mesh.
        thin = min(max(0.8, 1.001 * LEAST_LINE_WEIGHT / scale), CELL / 6)
        pen = _PEN._replace(thin=thin, heavy=2 * thin)
        if not puzzle.palette:
            ink = self.scheme.ground
            pen = pen._replace(ink=ink, paint=mixed(ink, WHITE, 0.04), heavy_color=ink)
        return lay_out(puzzle, grid, clues=has_clues, pen=pen).scaled(scale)


def scheme_for(title: str) -> Scheme:
    """The title picks the colours, so that a book keeps them and the volumes of a series vary."""
    return _SCHEMES[crc32(title.encode()) % len(_SCHEMES)]


def cell_to_fit(puzzle: Puzzle, room: Area, has_clues: bool = True) -> float:
    beside, above = clue_room(puzzle, _PEN) if has_clues else (0, 0)
    across, down = grid_sides(puzzle)
    width, height = across * CELL + beside + 2 * MARGIN, down * CELL + above + 2 * MARGIN
    return CELL * min(room.width / width, room.height / height)


def sides_past_the_corner(puzzle: Puzzle) -> tuple[float, float]:
    """Returns the sides, in cells, of a grid with any clues that are to its right or under it."""
    (across, down), reach = grid_sides(puzzle), clue_reach(puzzle, _PEN)
    return across + reach.right / CELL, down + reach.bottom / CELL


def paint_ground(design: Design) -> None:
    """Paints squared paper and the band. Neither has an edge at a fold, as a fold may shift."""
    design.painter.shapes([*_squared_paper(design), *_band(design)])


def mixed(color: str, other: str, share: float) -> str:
    parts = zip(color_of(color), color_of(other), strict=True)
    return code_of(tuple(round(own + share * (theirs - own)) for own, theirs in parts))


def _squared_paper(design: Design) -> Iterator[Shape]:
    sheet, ground, tile = design.wrap.sheet, design.scheme.ground, _TILE * design.wrap.unit
    line = mixed(ground, WHITE, 0.06)
    yield Box(*sheet, ground)
    for column in range(1, int(sheet.width / tile) + 1):
        yield Box(column * tile, 0, LEAST_LINE_WEIGHT, design.band.y, line)
    for row in range(1, int(design.band.y / tile) + 1):
        yield Box(0, design.band.y - row * tile, sheet.width, LEAST_LINE_WEIGHT, line)


def _band(design: Design) -> Iterator[Shape]:
    """The band breaks up into tiles at its top, like a grid that is being filled in."""
    sheet, scheme, tile = design.wrap.sheet, design.scheme, _TILE * design.wrap.unit
    top, random = design.band.y, Random(0)
    yield Box(0, top, sheet.width, sheet.height - top, scheme.accent)
    for column in range(int(sheet.width / tile) + 1):
        x = column * tile
        width = min(tile + LEAST_LINE_WEIGHT, sheet.width - x)
        if random.random() < 0.3:
            color = random.choice([scheme.badge, mixed(scheme.ground, WHITE, 0.25), scheme.accent])
            yield Box(x, top - 2 * tile, width, tile + LEAST_LINE_WEIGHT, color)
        if random.random() < 0.6:
            yield Box(x, top - tile, width, 2 * tile, scheme.accent)
