"""From a picture to a fair puzzle."""

import os
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from nonokit.author.repairing import picture_of, repair_within
from nonokit.author.requests import Size, Tracing, level_of, sides_of
from nonokit.engine.limits import Limits
from nonokit.engine.options import limits_from
from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.extras import require
from nonokit.formats.base import Reading
from nonokit.formats.pictures import is_picture, load_picture
from nonokit.formats.reading import Told, entries_of
from nonokit.grid import Grid
from nonokit.puzzle import CREDITS, Puzzle

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_SIDE = 200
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
    style: str = "shaded",
    as_drawn: bool = False,
    timeout: float | None = None,
) -> Puzzle:
    """A fair puzzle, no harder than `grade`, from a file, its bytes, a Pillow image or a grid.

    `size` is the longer side, or a width and a height that the picture is centred in or, with
    `stretch`, fills. Dark pixels are filled: those below `threshold` (1 to 255) if it is given,
    and the others with `invert`. With `colors`, the puzzle has up to that many. The other styles
    are silhouette, outline, darker and lighter.

    `as_drawn` skips the repair, so that you can call `repair` yourself and see what it changes.
    `timeout` is as for `repair`.
    """
    level, limits = level_of(grade), limits_from(timeout)
    sides = () if size is None else sides_of(size, MAX_SIDE)
    options = Tracing(sides, colors, threshold, invert, crop, stretch, style).checked()
    found = loaded(picture)
    (puzzle,) = drawings(
        found.puzzle if isinstance(found, Reading) else found, options, limits
    ).values()
    return puzzle if as_drawn else repair_within(puzzle, level, 1, limits).puzzle


def drawings(
    found: "Image | Puzzle", options: Tracing, limits: Limits, most: int = 1
) -> dict[str, Puzzle]:
    """Up to `most` different puzzles, fair or not, by style. The one asked for is the first."""
    kept = {}
    if isinstance(found, Puzzle):
        own = found.width, found.height
        if options.sides in ((), own, (max(own),)) and not options.repaints:
            kept, options = {options.style: found}, options._replace(sides=own)
    if len(kept) == most:
        return kept
    require("numpy", "pictures")
    from nonokit.author.tracing.pixels import painted, pixels_of
    from nonokit.author.tracing.tracer import candidates

    credits = {}
    if isinstance(found, Puzzle):
        credits = {name: getattr(found, name) for name in CREDITS}
        if not options.repaints:
            options = options._replace(colors=len(found.palette) or None)
        pixels = painted(picture_of(found, limits), found)
    else:
        pixels = pixels_of(found)
    traced = candidates(pixels, options, most)
    return {each.style: each.puzzle.replace(**credits) for each in traced} | kept


def loaded(picture: Picture, columns_first: bool = False) -> "Image | Puzzle | Reading":
    if isinstance(picture, Puzzle):
        return picture
    if isinstance(picture, Grid | list):
        return Puzzle.from_goal(picture)
    if isinstance(picture, bytes):
        return load_picture(picture) if is_picture(picture) else _one_puzzle(picture, columns_first)
    if isinstance(picture, str | os.PathLike):
        return _read(os.fspath(picture), columns_first)
    require("PIL.Image", "pictures")
    from PIL.Image import Image

    if not isinstance(picture, Image):
        raise PuzzleError(f"expected a file, an image or a grid, not {quoted(picture)}")
    return picture


def _one_puzzle(data: bytes, columns_first: bool) -> Reading:
    found = [entry.reading for entry in islice(entries_of(data, "", Told(None, columns_first)), 2)]
    if found and isinstance(found[0], ParseError):
        raise found[0]
    if len(found) != 1 or not isinstance(found[0], Reading):
        raise ParseError(f"expected one picture or puzzle, not {'several' if found else 'none'}")
    return found[0]


def _read(name: str, columns_first: bool) -> "Image | Puzzle | Reading":
    try:
        with Path(name).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise ParseError(f"cannot be read ({cause.lower()})", None, name) from None
    if len(data) > MAX_BYTES:
        raise ParseError(f"the file is over {MAX_BYTES >> 20} MB, which is the limit", None, name)
    try:
        return loaded(data, columns_first)
    except ParseError as error:
        raise ParseError(error.cause, error.line, name) from None
