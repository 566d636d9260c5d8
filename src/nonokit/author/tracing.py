"""Laying a grid over a picture."""

from typing import NamedTuple

from PIL import Image

from nonokit.author.inks import black_cells, colored_cells, colored_ink, dark_ink
from nonokit.author.pixel_art import cells_in, is_enlarged_from
from nonokit.errors import PuzzleError
from nonokit.formats.pictures import on_paper
from nonokit.grid import BLANK
from nonokit.puzzle import Puzzle

_USUAL_SIDE = 25
_SMALL = 30  # pixels a side, up to which a picture is taken to be cells already
_SPRITE_SIDE, _SPRITE_COLORS = 64, 16  # and beyond that if it has few colours

Sides = tuple[int, int]


class Tracing(NamedTuple):
    """The options of `from_picture`, checked."""

    sides: tuple[int, ...]
    colors: int | None
    threshold: int | None
    invert: bool
    crop: bool
    stretch: bool

    def puzzle(self, image: Image.Image) -> Puzzle:
        """The puzzle of a picture, fair or not."""
        image = on_paper(image)
        if self.colors:
            ink = colored_ink(image, self.colors)
        else:
            ink = dark_ink(image, self.threshold, self.invert)
        if (drawn := ink.getbbox()) is None:
            raise PuzzleError("the picture is blank")
        size = exact = self._whole_cells(image, drawn)
        if size is None:
            if self.crop:
                image, ink = image.crop(drawn), ink.crop(drawn)
            exact = cells_in(image)
            size = self._fitted(exact or image.size, bool(exact))
        if exact:
            image, ink = (each.resize(exact, Image.Resampling.NEAREST) for each in (image, ink))
        if self.colors:
            cells, palette = colored_cells(image, ink, size, self.colors)
        else:
            cells, palette = black_cells(ink, size), {}
        if not cells.strip(BLANK):
            raise PuzzleError("nothing of the picture is left at this size; try a larger one")
        rows = [cells[i : i + size[0]] for i in range(0, len(cells), size[0])]
        if len(self.sides) == 2:
            rows = _centred(rows, *self.sides)
        return Puzzle.from_goal(rows, palette=palette)

    def _whole_cells(self, image: Image.Image, drawn: tuple[int, int, int, int]) -> Sides | None:
        """The size, if the picture is to be used cell for cell with its margins."""
        if self.sides:
            size = (self.sides[0], self.sides[1]) if self.sides[1:] else self._fitted(image.size)
            return size if size == image.size or is_enlarged_from(image, size) else None
        longer = max(image.size)
        sprite = longer <= _SPRITE_SIDE and image.getcolors(_SPRITE_COLORS)
        if longer <= _SMALL or (sprite and not cells_in(image.crop(drawn))):
            return image.size
        return None

    def _fitted(self, shape: Sides, in_cells: bool = False) -> Sides:
        """The cells that a picture of this shape gets."""
        if in_cells and not self.sides:
            return shape
        sides = self.sides or (_USUAL_SIDE,)
        width, height = sides[0], sides[-1]
        if self.stretch:
            return width, height
        scale = min(width / shape[0], height / shape[1])
        if in_cells and scale > 1 and len(self.sides) == 2:
            scale = int(scale)  # pixel art is spoilt by a fraction, and can be padded instead
        return max(1, round(shape[0] * scale)), max(1, round(shape[1] * scale))


def _centred(rows: list[str], width: int, height: int) -> list[str]:
    above = (height - len(rows)) // 2
    rows = [""] * above + rows + [""] * (height - above - len(rows))
    return [row.center(width, BLANK) for row in rows]
