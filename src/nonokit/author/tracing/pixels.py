"""Pictures and masks as arrays, with a row of pixels first."""

from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nonokit.drawing.colors import Color
from nonokit.grid import BLANK, FILLED, Grid
from nonokit.palette import BLACK
from nonokit.puzzle import Puzzle

if TYPE_CHECKING:
    from PIL.Image import Image

Pixels: TypeAlias = NDArray[np.uint8]
Mask: TypeAlias = NDArray[np.bool_]
Sides = tuple[int, int]
"""A width and a height."""
Box = tuple[int, int, int, int]
"""Left, top, right and bottom."""

WHITE = (255, 255, 255)
FAINT = 32
"""How far from a colour a pixel can be and still be taken for it."""
_LONGEST = 4096


def pixels_of(image: "Image", longest: int = _LONGEST) -> Pixels:
    """Converts an image to an upright RGB or RGBA array that is no larger than is of use."""
    from nonokit.formats.files.images import upright

    image = upright(image)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    return np.asarray(image.reduce(-(-max(image.size) // longest)))


def painted(picture: Grid, puzzle: Puzzle) -> Pixels:
    """Returns a puzzle's picture, at one pixel a cell."""
    colors = {BLANK: "#ffffff", FILLED: BLACK, **puzzle.palette}
    data = bytes.fromhex("".join(colors[cell][1:] for cell in "".join(picture)))
    return np.frombuffer(data, np.uint8).reshape(picture.height, picture.width, 3)


def on_white(pixels: Pixels) -> Pixels:
    """Converts to RGB, as a viewer would show the picture on a white page."""
    colors, alpha = pixels[..., :3], pixels[..., 3:]
    if alpha.min(initial=255) == 255:
        return colors
    shown = (255 - ((255 - colors) * alpha.astype(np.uint16) + 127) // 255).astype(np.uint8)
    if gray(shown).min() >= 240 and alpha.min() < 128:
        # A white icon would vanish on white, so its shape is drawn in black.
        return (255 - alpha).repeat(3, 2)
    return shown


def size_of(pixels: NDArray[Any]) -> Sides:
    return pixels.shape[1], pixels.shape[0]


def gray(image: Pixels) -> Pixels:
    red, green, blue = (image[..., i].astype(np.uint16) for i in range(3))
    return np.asarray((77 * red + 150 * green + 29 * blue + 128) >> 8, np.uint8)


def contrast(one: Pixels, other: Pixels | Color) -> Pixels:
    """Returns how much two pictures differ at each pixel, in the channel where they differ most."""
    other = np.asarray(other, np.uint8)
    most = np.zeros(one.shape[:-1], np.uint8)
    for ours, theirs in zip(np.moveaxis(one, -1, 0), np.moveaxis(other, -1, 0), strict=True):
        np.maximum(most, np.maximum(ours, theirs) - np.minimum(ours, theirs), out=most)
    return most


def sampled(pixels: NDArray[Any], size: Sides) -> NDArray[Any]:
    """Resizes a picture by taking the pixel at the middle of each new one."""
    columns, rows = (
        (2 * np.arange(new) + 1) * old // (2 * new)
        for old, new in zip(size_of(pixels), size, strict=True)
    )
    return pixels[np.ix_(rows, columns)]


def box_of(mask: Mask) -> Box | None:
    columns, rows = (np.flatnonzero(mask.any(axis)).tolist() for axis in (0, 1))
    return (columns[0], rows[0], columns[-1] + 1, rows[-1] + 1) if rows else None


def cropped(pixels: NDArray[Any], box: Box) -> NDArray[Any]:
    return pixels[box[1] : box[3], box[0] : box[2]]


def packed(image: Pixels) -> NDArray[np.int32]:
    """Returns each colour as one number, `0xrrggbb`."""
    red, green, blue = (image[..., i].astype(np.int32) for i in range(3))
    return red << 16 | green << 8 | blue


def is_gray(image: Pixels) -> bool:
    thumbnail = image[:: 1 + len(image) // 200, :: 1 + image.shape[1] // 200]
    return bool((contrast(thumbnail, np.roll(thumbnail, 1, 2)) > FAINT).mean() < 0.001)


def has_few_colors(image: Pixels, most: int) -> bool:
    # A small sample is tried first, because that settles it for any photograph.
    return all(len(np.unique(packed(part))) <= most for part in (image[::16, ::16], image))
