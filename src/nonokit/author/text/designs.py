"""The layouts of a text that fit the size that was asked for, with the best-looking first."""

import math
from collections.abc import Iterable, Iterator
from itertools import product
from operator import attrgetter
from typing import NamedTuple

from nonokit.author.aim import Unmet
from nonokit.author.options import MAX_SIDE
from nonokit.author.text.font import BOLD, NARROW, SMALL, words_of
from nonokit.author.text.layout import Ground, Layout
from nonokit.author.text.wrapping import wrappings
from nonokit.engine.limits import Limits
from nonokit.errors import PuzzleError

# No more characters than this could fit in the largest grid.
_LONGEST = 3000
# So many of the best-looking pairs of a font and its line breaks are varied further.
_WRAPPINGS = 9
_PLEASANT_RATIO = 1.5
# Each of these is how much something spoils a design's looks. Only their sum matters.
_FONTS = {BOLD: 0.0, SMALL: 1.0, NARROW: 2.6}
_GROUNDS = {Ground.PLAIN: 0.0, Ground.UNDERLINED: 0.6, Ground.FRAMED: 0.8, Ground.FILLED: 1.6}
_EACH_LINE, _EACH_ODD_GAP, _BOUNCE, _EACH_CELL_LONG = 0.4, 0.4, 14.0, 1 / 15
_DISTORTION, _ODD_RATIO, _SMALLNESS, _EMPTINESS, _EMPTY_BORDER = 1.3, 0.5, 2.5, 2.0, 1.5


class Design(NamedTuple):
    layout: Layout
    width: int
    height: int
    ugliness: float


def designs(text: str, sides: tuple[int, ...], invert: bool, limits: Limits) -> list[Design]:
    """With one side, that is the longer. With none, each grid is just large enough."""
    if len(text) > _LONGEST:
        raise PuzzleError(f"the text has {len(text):,} characters, which no grid could hold")
    paragraphs, grounds = words_of(text), [Ground.FILLED] if invert else list(Ground)
    tightest = [
        Layout(lines, font, ground=grounds[0])
        for font in _FONTS
        for lines in wrappings(paragraphs, font, MAX_SIDE)
    ]
    limits.check()
    enlarged = _ranked((_enlarged(layout, sides) for layout in tightest), sides)
    if not enlarged:
        raise _too_small([layout.size for layout in tightest], sides)
    layouts = [design.layout for design in enlarged]
    # Few lines make the easiest puzzle, so those layouts are kept however they look.
    flattest = sorted(layouts, key=lambda layout: len(layout.lines))[: len(_FONTS)]
    bases = dict.fromkeys([*layouts[:_WRAPPINGS], *flattest])
    return _ranked((layout for base in bases for layout in _variants(base, grounds)), sides)


def _ranked(layouts: Iterable[Layout], sides: tuple[int, ...]) -> list[Design]:
    found = [
        Design(layout, *grid, _ugliness(layout, *grid, bool(sides)))
        for layout in layouts
        if (grid := _grid_for(layout, sides))
    ]
    return sorted(found, key=attrgetter("ugliness"))


def _enlarged(layout: Layout, sides: tuple[int, ...]) -> Layout:
    """The layout at the largest scale that a size allows."""
    while sides:
        scale = layout.across + 1
        larger = layout._replace(across=scale, down=scale, gap=scale - 1)
        if not _grid_for(larger, sides):
            break
        layout = larger
    return layout


def _variants(base: Layout, grounds: list[Ground]) -> Iterator[Layout]:
    largest = base.across
    scales = sorted({max(1, largest * 2 // 3), max(1, largest - 1), largest, largest + 1})
    for across, down in product(scales, repeat=2):
        stroke = min(across, down)
        gaps = sorted({max(1, stroke - 1), stroke, stroke + 1, stroke + 2})
        for gap, ground, bounce in product(gaps, grounds, (0, stroke, 2 * stroke)):
            yield Layout(base.lines, base.font, across, down, gap, ground, bounce)


def _grid_for(layout: Layout, sides: tuple[int, ...]) -> tuple[int, int] | None:
    width, height = layout.size
    most = sides or (MAX_SIDE,)
    if width > most[0] or height > most[-1]:
        return None
    if len(sides) == 1:
        return (sides[0], height) if width >= height else (width, sides[0])
    return (sides[0], sides[1]) if sides else (width, height)


def _ugliness(layout: Layout, width: int, height: int, is_size_set: bool) -> float:
    used_width, used_height = layout.size
    total = _FONTS[layout.font] + _GROUNDS[layout.ground] + _EACH_LINE * len(layout.lines)
    total += _EACH_ODD_GAP * abs(layout.gap - layout.stroke)
    total += _BOUNCE * layout.bounce / (layout.font.height * layout.down)
    total += _DISTORTION * abs(math.log(layout.across / layout.down))
    total += _ODD_RATIO * abs(math.log(width / height / _PLEASANT_RATIO))
    if not is_size_set:
        return total + _EACH_CELL_LONG * max(width, height) + math.log(layout.across * layout.down)
    total -= _SMALLNESS * math.log(layout.font.height * math.sqrt(layout.across * layout.down))
    total += _EMPTINESS * (1 - used_width * used_height / (width * height))
    has_empty_rows = used_height < height and layout.ground in (Ground.PLAIN, Ground.UNDERLINED)
    if has_empty_rows or (used_width < width and layout.ground is Ground.PLAIN):
        total += _EMPTY_BORDER
    return total


def _too_small(sizes: list[tuple[int, int]], sides: tuple[int, ...]) -> Exception:
    possible = [size for size in sizes if max(size) <= MAX_SIDE]
    if not possible:
        return PuzzleError(f"the text does not fit the largest grid, of {MAX_SIDE} cells a side")
    needed = str(min(map(max, possible)))
    if len(sides) == 2:
        grids = ((max(width, sides[0]), max(height, sides[1])) for width, height in possible)
        needed = "{}x{}".format(*min(grids, key=math.prod))
    asked = "x".join(map(str, sides))
    return Unmet(f"the text needs a size of {needed}, not {asked}, or else shorter lines")
