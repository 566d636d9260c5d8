"""Snaps four corners that the user gave to the grid that lies there.

The corners say only roughly where the grid is. Its true lines come from the cells that were
detected, which also follow a page's curl, or else from the spacing of its clues.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from math import ceil, floor
from typing import NamedTuple

import numpy as np

from nonokit.errors import PuzzleError
from nonokit.scanning.grid.detection import Detections
from nonokit.scanning.grid.lattices import lattices_in
from nonokit.scanning.grid.meshes import Mesh
from nonokit.scanning.grid.regions import FEWEST_LINES, MOST_LINES, USUAL_SIDES, Region
from nonokit.scanning.pixels import Flags, Floats, Points

Size = tuple[int, int]

_SQUARE = np.array([0, 1, 1 + 1j, 1j])
_HALF_CELL = 0.5 + 0.5j
_FURTHEST_SNAP = 0.8  # An edge may move by this many cells to reach a rule.
_FURTHEST_CORNER = 1.5  # A corner that is this many cells from its place belongs to another grid.
_LEAST_SEEN_SHARE = 0.25
_MOST_LATTICES = 2
_CLUE_DEPTH = 0.5  # Clues are looked for this far from the grid, as a share of its side.
_UNUSUAL_SIDE_WEIGHT = 0.6


class Frame(NamedTuple):
    mesh: Mesh
    regions: list[Region]
    """The nearest to the corners is first. An edge that lay between two rules gives others."""


def check_corners(corners: Sequence[complex], size: Size | None) -> None:
    sides = np.roll(corners, -1) - np.array(corners)
    if len(corners) != 4 or not ((np.roll(sides, -1) * sides.conj()).imag > 100).all():
        raise PuzzleError("the grid's four corners must go clockwise from its top left")
    if size and not FEWEST_LINES <= min(size) <= max(size) <= MOST_LINES:
        raise PuzzleError(f"a grid must have from {FEWEST_LINES} to {MOST_LINES} cells a side")


def frames_at(corners: Points, size: Size | None, detections: Detections) -> Iterator[Frame]:
    """Yields the grids that the corners may mean, likeliest first. A `size` is binding."""
    square = Mesh(_SQUARE, corners)
    numbers = square.cells_at(detections.numbers)
    weights = detections.weights
    likely_sides = _likely_sides(numbers, weights)
    for mesh in islice(_meshes_of_cells(corners, size, detections), _MOST_LATTICES):
        for sides in likely_sides:
            yield Frame(mesh, _regions_at(mesh, corners, size, sides))
    for sides in likely_sides:
        spaced = _mesh_from_clues(square, numbers, weights, sides, size)
        if spaced and (regions := _regions_at(spaced, corners, size, sides)):
            yield Frame(spaced, regions)
    if size:
        even = _mesh_with(square, *(_Spacing(count, 0.5 / count) for count in size))
        for sides in likely_sides:
            yield Frame(even, [Region(range(size[0]), range(size[1]), sides, 0)])


def _meshes_of_cells(corners: Points, size: Size | None, detections: Detections) -> Iterator[Mesh]:
    """Yields the mesh of each lattice that has a good share of the cells inside the corners."""
    for mesh, cells in lattices_in(detections):
        regions = _regions_at(mesh, corners, size, USUAL_SIDES)
        if regions and regions[0].holds(cells).sum() > _LEAST_SEEN_SHARE * regions[0].cells().size:
            yield mesh


def _regions_at(mesh: Mesh, corners: Points, size: Size | None, sides: complex) -> list[Region]:
    """Returns the regions of a mesh whose edges lie near the corners, nearest first.

    A region's score is lower by as many cells as its edges had to move.
    """
    places = mesh.cells_at(corners) + _HALF_CELL
    xs, ys = places.real, places.imag
    width, height = size or (None, None)
    regions = [
        Region(columns, rows, sides, -(across + down))
        for (columns, across), (rows, down) in product(
            _lines_between(xs[[0, 3]], xs[[1, 2]], width),
            _lines_between(ys[[0, 1]], ys[[2, 3]], height),
        )
    ]
    return sorted(regions, key=lambda region: -region.score)


def _lines_between(starts: Floats, stops: Floats, count: int | None) -> list[tuple[range, float]]:
    """Returns the runs of lines that two edges may bound, and how far the edges move for each."""
    return [
        (range(start, stop), abs(start - starts.mean()) + abs(stop - stops.mean()))
        for start, stop in product(_rules_near(starts), _rules_near(stops))
        if FEWEST_LINES <= stop - start <= MOST_LINES and count in (None, stop - start)
    ]


def _rules_near(ends: Floats) -> list[int]:
    """Returns the rules to which an edge may snap, from where its two ends lie among them."""
    middle = float(ends.mean())
    rules = range(ceil(middle - _FURTHEST_SNAP), floor(middle + _FURTHEST_SNAP) + 1)
    return [rule for rule in rules if np.abs(ends - rule).max() < _FURTHEST_CORNER]


def _likely_sides(numbers: Points, weights: Floats) -> list[complex]:
    """Gives the usual sides for clues, and then any others where far more numbers lie."""

    def likelier(along: Floats, across: Floats) -> int:
        before, after = (weights[_beside(along, across, side)].sum() for side in (-1, 1))
        return 1 if _UNUSUAL_SIDE_WEIGHT * after > before else -1

    sides = complex(likelier(numbers.imag, numbers.real), likelier(numbers.real, numbers.imag))
    return list(dict.fromkeys([USUAL_SIDES, sides]))


def _beside(along: Floats, across: Floats, side: float) -> Flags:
    """Says which numbers lie beside one edge of a grid that runs from 0 to 1 both ways."""
    depths = -across if side < 0 else across - 1
    return (along > 0) & (along < 1) & (depths > 0) & (depths < _CLUE_DEPTH)


class _Spacing(NamedTuple):
    """Evenly spaced lines, measured so that the corners lie at 0 and 1."""

    lines: float
    first: float
    """This is the middle of the first line."""

    def middles(self) -> Floats:
        return self.first + np.arange(ceil(self.lines)) / self.lines


def _mesh_with(square: Mesh, columns: _Spacing, rows: _Spacing) -> Mesh:
    xs, ys = columns.middles(), rows.middles()
    cells = np.arange(len(xs)) + 1j * np.arange(len(ys))[:, None]
    return Mesh(cells.ravel(), square.at((xs + 1j * ys[:, None]).ravel()))


def _mesh_from_clues(
    square: Mesh, numbers: Points, weights: Floats, sides: complex, size: Size | None
) -> Mesh | None:
    spacings = []
    for along, across, side, count in zip(
        (numbers.real, numbers.imag),
        (numbers.imag, numbers.real),
        (sides.imag, sides.real),
        size or (None, None),
        strict=True,
    ):
        clues = _beside(along, across, side)
        if clues.sum() < FEWEST_LINES:
            return None
        spacings.append(_spacing_of(along[clues], weights[clues], count))
    return _mesh_with(square, *spacings)


def _spacing_of(places: Floats, weights: Floats, count: int | None) -> _Spacing:
    """Finds the even spacing on which the numbers lie, even if the corners cut a line in two."""
    fewest, most = (count, count) if count else (FEWEST_LINES, MOST_LINES)
    counts = np.arange(fewest - 2 * _FURTHEST_SNAP, most + 2 * _FURTHEST_SNAP, 0.05)
    phases = np.exp(2j * np.pi * counts[:, None] * places) @ weights
    evenness = np.abs(phases)
    # Every multiple of the true count fits as well, so the first good count is taken.
    first = np.argmax(evenness > 0.8 * evenness.max())
    best = first + evenness[first : first + 16].argmax()
    return _Spacing(
        float(counts[best]), float(np.angle(phases[best]) / (2 * np.pi) % 1 / counts[best])
    )
