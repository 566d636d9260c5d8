"""A close look at the lanes beside a board, straightened and brought to the reader's size."""

from typing import NamedTuple

import numpy as np

from nonokit.clues import Axis
from nonokit.scanning.boards import Board
from nonokit.scanning.meshes import Mesh
from nonokit.scanning.networks import Run, planes_of, spots_in
from nonokit.scanning.pixels import Flags, Floats, Pixels, Points, Pyramid

AXES: tuple[Axis, Axis] = "row", "column"
NO_DIGIT = 10
_HEIGHT = 16.5  # of a digit, in the reader's pixels
_FURTHER = 0.82
_SPARE = 2.5  # lines looked at beyond the board, in case it is larger than it first seemed
_RIM = 4  # the reader is not taught what to make of a view's very edge
_MOST_PIXELS = 3_000_000


class Digits(NamedTuple):
    """Everything that may be a digit. Each field has a row for each."""

    cells: Points
    sizes: Points
    """Its height, measured in cells across and in cells down."""
    logits: Floats
    """For 0 to 9, and for no digit."""
    joins: Floats
    """The log odds that the next digit to the right is of the same number."""
    patches: Floats
    """The pixels round it."""

    def only(self, chosen: Flags) -> "Digits":
        return Digits._make(field[chosen] for field in self)

    def presence(self) -> Floats:
        """The log odds that each is a digit."""
        return np.asarray(
            np.logaddexp.reduce(self.logits[:, :NO_DIGIT], 1) - self.logits[:, NO_DIGIT]
        )


async def read_digits(
    run: Run, pyramid: Pyramid, mesh: Mesh, board: Board, numbers: Points, heights: Floats
) -> Digits:
    """`numbers` are those of the survey, and `heights` theirs, both in cells."""
    found = []
    for axis, other in AXES, AXES[::-1]:
        depth, height = _depth_and_height(
            board.in_lanes(axis, numbers), heights, len(board.lines(axis))
        )
        box = np.array(
            [-1.5 - 1j * (_SPARE + 0.5), depth + 1j * (len(board.lines(axis)) + _SPARE - 0.5)]
        )
        digits = await _read_panel(run, pyramid, mesh, board.from_lanes(axis, box), height)
        # The two panels share the corner, which is divided along its diagonal.
        ours = board.in_lanes(axis, digits.cells).real > board.in_lanes(other, digits.cells).real
        found.append(digits.only(ours & pyramid.holds(mesh.at(digits.cells))))
    return Digits(*map(np.concatenate, zip(*found, strict=True)))


def _depth_and_height(places: Points, heights: Floats, lines: int) -> tuple[float, float]:
    """How far the lanes go out before a wide gap, and how high their numbers are."""
    ours = (places.real > 0) & (places.imag > -0.5) & (places.imag < lines - 0.5)
    if not ours.any():
        return 4, 0.5
    depths = np.sort(places.real[ours])
    gaps = np.nonzero(np.diff(depths) > 3)[0]
    gaps = gaps[gaps >= lines / 2]
    depth = depths[gaps[0] if len(gaps) else -1]
    height = float(np.median(heights[ours & (places.real <= depth)]))
    return float(depth) + 1 + 4 * height, height


async def _read_panel(run: Run, pyramid: Pyramid, mesh: Mesh, box: Points, height: float) -> Digits:
    corner = complex(box.real.min(), box.imag.min())
    span = complex(box.real.max(), box.imag.max()) - corner
    across, down = mesh.steps(np.array([corner + span / 2]))
    # Cells that are nearly square are taken to be squares seen at a slant.
    aspect = float(abs(across[0] / down[0]))
    aspect /= np.clip(aspect, 0.87, 1.15)
    step = complex(1 / aspect, 1) * height / _HEIGHT
    step *= max(1, (span.real / step.real * span.imag / step.imag / _MOST_PIXELS) ** 0.5)
    size = np.array([span.real / step.real, span.imag / step.imag])
    # Two looks, at two sizes, err in different places. The closer is better at parting digits.
    close, view = (
        pyramid.view(mesh.grid(corner, step / scale, *(size * scale).astype(int)))
        for scale in (1, _FURTHER)
    )
    planes = await planes_of(run, "reader", close)
    planes[1:] = (
        planes[1:] + _enlarged(await planes_of(run, "reader", view), planes.shape)[1:]
    ) / 2
    planes[0, :_RIM] = planes[0, -_RIM:] = planes[0, :, :_RIM] = planes[0, :, -_RIM:] = -np.inf
    spots = spots_in(planes, 0, 0.02)
    cells = corner + spots.places.real * step.real + 1j * spots.places.imag * step.imag
    sizes = np.full(len(cells), step * _HEIGHT)
    return Digits(
        cells, sizes, spots.said[:, 2:], spots.said[:, 1], _patches(view, spots.places * _FURTHER)
    )


def _enlarged(planes: Floats, shape: tuple[int, ...]) -> Floats:
    for axis in 2, 1:
        places = ((np.arange(shape[axis]) + 0.5) * _FURTHER - 0.5).clip(
            0, planes.shape[axis] - 1.001
        )
        before, after = (planes.take(places.astype(int) + n, axis) for n in (0, 1))
        planes = before + (after - before) * np.expand_dims(places % 1, [0, 3 - axis])
    return planes


def _patches(view: Pixels, places: Points) -> Floats:
    downs, acrosses = np.mgrid[-9:10, -6:7]
    ys = (places.imag.astype(int)[:, None, None] + downs).clip(0, view.shape[0] - 1)
    xs = (places.real.astype(int)[:, None, None] + acrosses).clip(0, view.shape[1] - 1)
    return np.asarray(view[ys, xs], np.float32)
