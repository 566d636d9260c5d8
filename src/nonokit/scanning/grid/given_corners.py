"""Finds the region inside four corners that the user gave."""

from collections.abc import Sequence

import numpy as np

from nonokit.errors import PuzzleError
from nonokit.scanning.grid.detection import Detections
from nonokit.scanning.grid.lattices import lattices_in
from nonokit.scanning.grid.meshes import Mesh
from nonokit.scanning.grid.regions import FEWEST_LINES, MOST_LINES, Region
from nonokit.scanning.pixels import Floats, Points

_SQUARE = np.array([0, 1, 1 + 1j, 1j])
_HALF_CELL = 0.5 + 0.5j


def region_inside(
    corners: Sequence[complex], size: tuple[int, int] | None, detections: Detections
) -> tuple[Mesh, Region]:
    """The corners go clockwise from the top left. Without a `size`, the lines are counted."""
    points = np.array(corners)
    sides = np.roll(points, -1) - points
    if len(points) != 4 or not ((np.roll(sides, -1) * sides.conj()).imag > 100).all():
        raise PuzzleError("the grid's four corners must go clockwise from its top left")
    if size and not FEWEST_LINES <= min(size) <= max(size) <= MOST_LINES:
        raise PuzzleError(f"a grid must have from {FEWEST_LINES} to {MOST_LINES} cells a side")
    # A detected lattice is better than the corners alone, since it follows the page's curl.
    for lattice in lattices_in(detections)[:3]:
        nodes = np.round(lattice.mesh.cells_at(points) + _HALF_CELL)
        first, span = nodes[0], nodes[2] - nodes[0]
        region = _region(first, (int(span.real), int(span.imag)))
        square = (nodes == first + _stretched(_SQUARE, span)).all()
        if (
            square
            and FEWEST_LINES <= min(span.real, span.imag) <= max(span.real, span.imag) <= MOST_LINES
        ):
            seen_share = region.holds(lattice.cells).sum() / region.cells().size
            if seen_share > 0.4 and size in (None, (span.real, span.imag)):
                return lattice.mesh, region
    if not size:
        places = Mesh(_SQUARE, points).cells_at(detections.numbers)
        size = _count_lines(places.real, places.imag), _count_lines(places.imag, places.real)
    mesh = Mesh(_stretched(_SQUARE, complex(*size)), points)
    nodes = _region(0, size).cells().ravel()
    return Mesh(nodes, mesh.at(nodes + _HALF_CELL)), _region(0, size)


def _region(first: complex, size: tuple[int, int]) -> Region:
    left, top = int(first.real), int(first.imag)
    return Region(range(left, left + size[0]), range(top, top + size[1]), -1 - 1j, sum(size))


def _stretched(points: Points, span: complex) -> Points:
    return np.asarray(points.real * span.real + 1j * points.imag * span.imag)


def _count_lines(along: Floats, across: Floats) -> int:
    """Counts the grid's lines from the spacing of the numbers beside it.

    Positions are measured so that the grid runs from 0 to 1.
    """
    places = along[(along > 0) & (along < 1) & (across < 0) & (across > -0.5)]
    if len(places) < FEWEST_LINES:
        raise PuzzleError("no clues were found beside those corners; give the grid's size too")
    counts = np.arange(FEWEST_LINES, MOST_LINES + 0.4, 0.1)
    evenness = np.abs(np.exp(2j * np.pi * counts[:, None] * places).mean(1))
    # Every multiple of the true count fits as well, so the first good count is taken.
    first = np.argmax(evenness > 0.8 * evenness.max())
    return round(float(counts[first + evenness[first : first + 8].argmax()]))
