"""A pixel for each cell. It needs no Pillow, so it also serves a page, whose browser decodes."""

from collections.abc import Mapping
from typing import Any

from nonokit.errors import ParseError
from nonokit.formats.spelling.colors import WHITE, Palette
from nonokit.formats.spelling.numbers import rows_from_cells
from nonokit.grid import BLANK, FILLED
from nonokit.palette import BLACK, MAX_COLORS
from nonokit.puzzle import CREDITS, Puzzle
from nonokit.remedies import Action, Remedy

# A picture no larger than this cannot hold legible clues as well as a grid.
_LARGEST_ICON = 100


def puzzle_of_pixels(rgba: bytes, width: int, notes: Mapping[Any, object]) -> Puzzle:
    """White and transparent are blank. `notes` are a PNG's texts, which may hold the credits."""
    pixels = [rgba[i : i + 4] for i in range(0, len(rgba), 4)]
    palette, letters = Palette(), {}
    for pixel in dict.fromkeys(pixels):
        rgb = f"#{pixel[:3].hex()}"
        if pixel[3] < 128 or rgb == WHITE:
            letters[pixel] = BLANK
        elif rgb in palette.letters:
            letters[pixel] = palette.letters[rgb]
        elif len(palette.colors) == MAX_COLORS:
            fault = ParseError(f"the picture has more than {MAX_COLORS} colours")
            raise fault.remedied_by(Remedy(Action.SCAN))
        else:
            letters[pixel] = palette.add(rgb, rgb, FILLED if rgb == BLACK else "")
    cells = "".join(map(letters.__getitem__, pixels))
    rows = rows_from_cells(cells, width, len(pixels) // width, "picture", 1)
    credits = {name: str(notes[name.title()]) for name in CREDITS if notes.get(name.title())}
    return Puzzle.from_goal(rows, palette=palette.colors, **credits)


def may_be_screenshot(drawn: Puzzle) -> bool:
    """Whether the picture that gave this puzzle is large enough that it should be scanned first."""
    return max(drawn.width, drawn.height) > _LARGEST_ICON
