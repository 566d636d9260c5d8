"""Straightens and scales the strips beside a grid, and runs the reader on them."""

from typing import NamedTuple

import numpy as np

from nonokit.clues import Axis
from nonokit.scanning.grid.meshes import Mesh
from nonokit.scanning.grid.regions import Region
from nonokit.scanning.networks import RunNetwork, peaks_in, planes_of
from nonokit.scanning.ocr.digit_colors import colors_round
from nonokit.scanning.pixels import Flags, Floats, Integers, Points, Pyramid

AXES: tuple[Axis, Axis] = "row", "column"
NO_DIGIT = 10
_DIGIT_HEIGHT = 16.5  # The strips are scaled so that a digit is this many pixels high.
_SECOND_SCALE = 0.82
# This many more lines are read at each end, in case the grid is larger than it seemed.
_SPARE_LINES = 2.5
_RIM = 4  # The reader was not trained on a view's very edge, so its output there is ignored.
_BEYOND = 1.3, 1.6, 1.9  # The colour beyond a digit is sampled this many of its heights away.
_CLEAR = 0.88  # A digit is clear if the reader gives one value this likelihood.
_MOST_PIXELS = 3_000_000


class Digits(NamedTuple):
    """Everything that may be a digit. Each field is an array with an entry for each digit."""

    cells: Points
    sizes: Points
    """This is the digit's height, as a number of cell widths + a number of cell heights × i."""
    logits: Floats
    """There is one for each of 0 to 9, and a last one for no digit."""
    joins: Floats
    """These are the log odds that the next digit to the right is of the same number."""
    boxes: Floats
    """This is the colour that the digit is written on."""
    hues: Floats
    """This is the direction from that colour to the ink's, as a vector of length 1."""
    contrasts: Floats
    """This is the distance between the two colours."""
    depths: Floats
    """This grows with the distance from the grid."""
    beyond: Floats
    """This is the colour a little further out, which past a clue's end is that of its strip."""

    def only(self, chosen: Flags | Integers) -> "Digits":
        return Digits._make(field[chosen] for field in self)

    def are_clear(self) -> Flags:
        odds = self.logits[:, :NO_DIGIT].max(1) - np.logaddexp.reduce(self.logits, 1)
        return np.asarray(odds > np.log(_CLEAR))

    def presence(self) -> Floats:
        """Returns the log odds that each really is a digit."""
        return np.asarray(
            np.logaddexp.reduce(self.logits[:, :NO_DIGIT], 1) - self.logits[:, NO_DIGIT]
        )


async def read_digits(
    run: RunNetwork, pyramid: Pyramid, mesh: Mesh, region: Region, numbers: Points, heights: Floats
) -> Digits:
    """Reads the digits round a region. `numbers` and `heights` were detected, and are in cells."""
    found = []
    for axis, other in AXES, AXES[::-1]:
        depth, height = _depth_and_height(
            region.to_strips(axis, numbers), heights, len(region.lines(axis))
        )
        box = np.array(
            [
                -1.5 - 1j * (_SPARE_LINES + 0.5),
                depth + 1j * (len(region.lines(axis)) + _SPARE_LINES - 0.5),
            ]
        )
        outward = complex(region.sides.real, 0) if axis == "row" else complex(0, region.sides.imag)
        digits = await _read_panel(
            run, pyramid, mesh, region.from_strips(axis, box), height, outward
        )
        # The two panels share the corner, which is divided along its diagonal.
        ours = (
            region.to_strips(axis, digits.cells).real > region.to_strips(other, digits.cells).real
        )
        found.append(digits.only(ours & pyramid.holds(mesh.at(digits.cells))))
    return Digits(*map(np.concatenate, zip(*found, strict=True)))


def _depth_and_height(places: Points, heights: Floats, lines: int) -> tuple[float, float]:
    """Returns how far out the strips go before a wide gap, and how high their numbers are."""
    ours = (places.real > 0) & (places.imag > -0.5) & (places.imag < lines - 0.5)
    if not ours.any():
        return 4, 0.5
    depths = np.sort(places.real[ours])
    gaps = np.nonzero(np.diff(depths) > 3)[0]
    gaps = gaps[gaps >= lines / 2]
    depth = depths[gaps[0] if len(gaps) else -1]
    height = float(np.median(heights[ours & (places.real <= depth)]))
    return float(depth) + 1 + 4 * height, height


async def _read_panel(
    run: RunNetwork, pyramid: Pyramid, mesh: Mesh, box: Points, height: float, outward: complex
) -> Digits:
    corner = complex(box.real.min(), box.imag.min())
    span = complex(box.real.max(), box.imag.max()) - corner
    across, down = mesh.steps(np.array([corner + span / 2]))
    # Cells that are nearly square are taken to be squares seen at a slant.
    aspect = float(abs(across[0] / down[0]))
    aspect /= np.clip(aspect, 0.87, 1.15)
    step = complex(1 / aspect, 1) * height / _DIGIT_HEIGHT
    step *= max(1, (span.real / step.real * span.imag / step.imag / _MOST_PIXELS) ** 0.5)
    size = np.array([span.real / step.real, span.imag / step.imag])
    # Readings at two scales err in different places. The closer is better at separating digits.
    close, view = (
        pyramid.view(mesh.grid(corner, step / scale, *(size * scale).astype(int)))
        for scale in (1, _SECOND_SCALE)
    )
    planes = await planes_of(run, "reader", close)
    planes[1:] = (
        planes[1:] + _enlarged(await planes_of(run, "reader", view), planes.shape)[1:]
    ) / 2
    planes[0, :_RIM] = planes[0, -_RIM:] = planes[0, :, :_RIM] = planes[0, :, -_RIM:] = -np.inf
    peaks = peaks_in(planes, 0, 0.02)
    cells = corner + peaks.places.real * step.real + 1j * peaks.places.imag * step.imag
    sizes = np.full(len(cells), step * _DIGIT_HEIGHT)
    beyond = [pyramid.colors_at(mesh.at(cells + outward * height * way)) for way in _BEYOND]
    return Digits(
        cells,
        sizes,
        peaks.outputs[:, 2:],
        peaks.outputs[:, 1],
        *colors_round(view, peaks.places * _SECOND_SCALE),
        (cells / outward).real,
        np.median(beyond, 0),
    )


def _enlarged(planes: Floats, shape: tuple[int, ...]) -> Floats:
    for axis in 2, 1:
        places = ((np.arange(shape[axis]) + 0.5) * _SECOND_SCALE - 0.5).clip(
            0, planes.shape[axis] - 1.001
        )
        before, after = (planes.take(places.astype(int) + n, axis) for n in (0, 1))
        planes = before + (after - before) * np.expand_dims(places % 1, [0, 3 - axis])
    return planes
