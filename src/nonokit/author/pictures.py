"""From a picture to a fair puzzle."""

import os
import re
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from nonokit.author.repairing import picture_of, repair_within
from nonokit.author.requests import MAX_SIDE, THRESHOLD, Size, Tracing, level_of, sides_of
from nonokit.engine.limits import Limits
from nonokit.engine.options import limits_from
from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.extras import require
from nonokit.formats.base import Reading
from nonokit.formats.contents import Told
from nonokit.formats.files.pictures import is_picture, load_picture
from nonokit.formats.reading import entries_of
from nonokit.grid import Grid
from nonokit.logic.steps import Level
from nonokit.puzzle import CREDITS, Puzzle

if TYPE_CHECKING:
    from PIL.Image import Image

    from nonokit.author.tracing.tracer import Candidate

MAX_BYTES = 256 << 20

Picture: TypeAlias = "str | os.PathLike[str] | bytes | Image | Grid | list[str] | Puzzle"


def from_picture(
    picture: Picture,
    size: Size | None = None,
    *,
    colors: int | None = None,
    grade: str = "expert",
    threshold: int | None = None,
    invert: bool = False,
    crop: bool = True,
    stretch: bool = False,
    style: str | None = None,
    as_drawn: bool = False,
    timeout: float | None = None,
    encoding: str | None = None,
) -> Puzzle:
    """A fair puzzle, no harder than `grade`, from a file, its bytes, a Pillow image or a grid.

    `size` is the longer side, or a width and a height that the picture is centred in or, with
    `stretch`, fills. With `colors`, the puzzle has up to that many. The `style` is shaded,
    silhouette, outline, negative or threshold, and by default whichever keeps most of the picture.
    The last fills the dark pixels: those below `threshold` (1 to 255), or the others with `invert`.

    `as_drawn` skips the repair, so that you can call `repair` yourself and see what it changes.
    `timeout` is as for `repair`, and `encoding` as for `read`.
    """
    level, limits = level_of(grade), limits_from(timeout)
    sides = () if size is None else sides_of(size, MAX_SIDE)
    options = Tracing(sides, colors, threshold, invert, crop, stretch, style).checked()
    found = loaded(picture, Told(encoding=encoding))
    source = found.puzzle if isinstance(found, Reading) else found
    (drawing,) = drawings(source, options, level, limits)
    if as_drawn:
        return drawing.puzzle
    return repair_within(drawing.puzzle, level, 1, limits, gentle=drawing.is_loose).puzzle


class Drawing(NamedTuple):
    puzzle: Puzzle
    """Fair or not."""
    traced: "Candidate | None" = None
    """None for a puzzle that is used as it is."""

    @property
    def style(self) -> str:
        return self.traced.style if self.traced else "as drawn"

    @property
    def is_loose(self) -> bool:
        """Whether tracing chose its cells, so that a repair need only keep the likeness."""
        return self.traced is not None and not self.traced.placing.fits_own_cells


def drawings(
    found: "Image | Puzzle", options: Tracing, level: Level, limits: Limits, most: int = 1
) -> list[Drawing]:
    """Up to `most`, each in another style. The one asked for, or else the best, is the first."""
    kept = []
    if isinstance(found, Puzzle):
        own = found.width, found.height
        if options.sides in ((), own, (max(own),)) and not options.repaints:
            kept, options = [Drawing(found)], options._replace(sides=own)
    if len(kept) == most:
        return kept
    require("numpy", "pictures")
    from nonokit.author.tracing.pixels import painted, pixels_of
    from nonokit.author.tracing.tracer import candidates

    credits = {}
    if isinstance(found, Puzzle):
        credits = {name: getattr(found, name) for name in CREDITS}
        if not options.repaints:
            colors = len(found.palette) or None
            options = options._replace(colors=colors, style="shaded" if colors else THRESHOLD)
        pixels = painted(picture_of(found, limits), found)
    else:
        pixels = pixels_of(found)
    traced = candidates(pixels, options, most, level)[len(kept) :]
    return kept + [Drawing(each.puzzle.replace(**credits), each) for each in traced]


def loaded(picture: Picture, told: Told) -> "Image | Puzzle | Reading":
    if isinstance(picture, Puzzle):
        return picture
    if isinstance(picture, Grid | list):
        return Puzzle.from_goal(picture)
    if isinstance(picture, bytes):
        return load_picture(picture) if _is_image(picture) else _one_puzzle(picture, told)
    if isinstance(picture, str | os.PathLike):
        return _read(os.fspath(picture), told)
    require("PIL.Image", "pictures")
    from PIL.Image import Image

    if not isinstance(picture, Image):
        raise PuzzleError(f"expected a file, an image or a grid, not {quoted(picture)}")
    return picture


def _is_image(data: bytes) -> bool:
    """Only Netpbm's pictures can pass for text, so any other text needs no Pillow."""
    return (b"\0" in data or bool(re.match(rb"P[1-6]\s+[\d#]", data))) and is_picture(data)


def _one_puzzle(data: bytes, told: Told) -> Reading:
    found = [entry.reading for entry in islice(entries_of(data, "", told), 2)]
    if found and isinstance(found[0], ParseError):
        raise found[0]
    if len(found) != 1 or not isinstance(found[0], Reading):
        raise ParseError(f"expected one picture or puzzle, not {'several' if found else 'none'}")
    return found[0]


def _read(name: str, told: Told) -> "Image | Puzzle | Reading":
    try:
        with Path(name).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise ParseError(f"cannot be read ({cause.lower()})", None, name) from None
    if len(data) > MAX_BYTES:
        raise ParseError(f"the file is over {MAX_BYTES >> 20} MB, which is the limit", None, name)
    try:
        return loaded(data, told)
    except ParseError as error:
        raise error.in_source(name) from None
