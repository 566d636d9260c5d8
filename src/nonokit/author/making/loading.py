"""From whatever a caller gives as a picture to an image or a puzzle."""

import os
import re
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from nonokit.engine.limits import Limits
from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.extras import require
from nonokit.formats.base import Reading
from nonokit.formats.contents import ReadOptions
from nonokit.formats.files.images import is_picture, load_picture
from nonokit.formats.reading import entries_of
from nonokit.grid import GridLike, is_meant_as_grid
from nonokit.puzzle import Puzzle
from nonokit.variants import Variant, refuse_variant

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_BYTES = 256 << 20

Picture: TypeAlias = "str | os.PathLike[str] | bytes | Image | GridLike | Puzzle"


def path_of(picture: Picture) -> str | None:
    if not isinstance(picture, str | os.PathLike):
        return None
    # A file's name can have a line break too, though it is then more likely to be a grid.
    if is_meant_as_grid(picture) and not os.path.lexists(str(picture)):
        return None
    return os.fspath(picture)


def loaded(picture: Picture, options: ReadOptions, limits: Limits) -> "Image | Reading":
    found = _loaded(picture, options, limits)
    if isinstance(found, Reading):
        refuse_variant(found.puzzle.variant, "making a puzzle", Variant.BLOTS, Variant.TRIANGLES)
    return found


def _loaded(picture: Picture, options: ReadOptions, limits: Limits) -> "Image | Reading":
    if isinstance(picture, Puzzle):
        return Reading(picture)
    if isinstance(picture, bytes):
        if _is_image(picture):
            return load_picture(picture, limits=limits)
        return _one_puzzle(picture, options)
    if (path := path_of(picture)) is not None:
        return _read(path, options, limits)
    if is_meant_as_grid(picture):
        return Reading(Puzzle.from_goal(picture))
    require("PIL.Image", "pictures")
    from PIL.Image import Image

    if not isinstance(picture, Image):
        raise PuzzleError(f"expected a file, an image or a grid, not {quoted(picture)}")
    return picture


def _is_image(data: bytes) -> bool:
    """Only Netpbm's pictures can pass for text, so any other text needs no Pillow."""
    return (b"\0" in data or bool(re.match(rb"P[1-6]\s+[\d#]", data))) and is_picture(data)


def _one_puzzle(data: bytes, options: ReadOptions) -> Reading:
    found = [entry.reading for entry in islice(entries_of(data, "", options), 2)]
    if found and isinstance(found[0], ParseError):
        raise found[0]
    if len(found) != 1 or not isinstance(found[0], Reading):
        raise ParseError(f"expected one picture or puzzle, not {'several' if found else 'none'}")
    return found[0]


def _read(name: str, options: ReadOptions, limits: Limits) -> "Image | Reading":
    try:
        with Path(name).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise ParseError(f"cannot be read ({cause.lower()})", None, name) from None
    if len(data) > MAX_BYTES:
        raise ParseError(f"the file is over {MAX_BYTES >> 20} MB, which is the limit", None, name)
    try:
        return _loaded(data, options, limits)
    except ParseError as error:
        raise error.in_source(name) from None
