"""Maps places on a grid to points in a picture. A cell's middle is at its column + its row × i."""

import numpy as np

from nonokit.scanning.pixels import Floats, Points

# These radii are in cells. The broad blur extends a page's curl past the known cells, and the fine
# ones follow it closely.
_BLURS = (6, 2.5, 1.3)
_MARGIN = 12


class Mesh:
    """A perspective transform, plus a smooth correction for a bent page, fitted to known cells."""

    def __init__(self, cells: Points, points: Points) -> None:
        self._matrix = _perspective(cells, points)
        self._origin = complex(cells.real.min() - _MARGIN, cells.imag.min() - _MARGIN)
        nodes = np.round(cells - self._origin)
        rows, columns = nodes.imag.astype(int), nodes.real.astype(int)
        known = np.zeros((rows.max() + _MARGIN + 1, columns.max() + _MARGIN + 1))
        known[rows, columns] = 1
        self._bend: Points = np.zeros(known.shape, complex)
        for blur in _BLURS:
            misses = np.zeros(known.shape, complex)
            misses[rows, columns] = points - self.at(cells)
            self._bend += _blurred(misses, blur) / (_blurred(known, blur) + 0.3)

    def at(self, cells: Points) -> Points:
        return _projected(self._matrix, cells) + self._bend_at(cells)

    def cells_at(self, points: Points) -> Points:
        inverse = np.linalg.inv(self._matrix)
        cells = _projected(inverse, points)
        for _ in range(8):
            cells = _projected(inverse, points - self._bend_at(cells))
        return cells

    def steps(self, cells: Points) -> tuple[Points, Points]:
        """Returns the vectors across each cell and down it, from side to side."""
        return self.at(cells + 0.5) - self.at(cells - 0.5), self.at(cells + 0.5j) - self.at(
            cells - 0.5j
        )

    def grid(self, corner: complex, step: complex, width: int, height: int) -> Points:
        """Returns the point for each pixel of a straightened view. A pixel is `step` cells."""
        coarse = 8
        xs, ys = (np.arange(0, side + coarse, coarse) + 0.5 for side in (width, height))
        points = self.at(corner + xs * step.real + 1j * ys[:, None] * step.imag)
        for side in height, width:
            whole, part = np.divmod(np.arange(side), coarse)
            points = (
                points[whole] + (points[whole + 1] - points[whole]) * part[:, None] / coarse
            ).T
        return points

    def _bend_at(self, cells: Points) -> Points:
        (height, width), nodes = self._bend.shape, cells - self._origin
        xs, ys = nodes.real.clip(0, width - 1.001), nodes.imag.clip(0, height - 1.001)
        left, top = xs.astype(int), ys.astype(int)
        upper, lower = (
            self._bend[row, left] * (left + 1 - xs) + self._bend[row, left + 1] * (xs - left)
            for row in (top, top + 1)
        )
        return np.asarray(upper + (lower - upper) * (ys - top))


def _perspective(cells: Points, points: Points) -> Floats:
    """Fits a homography by least squares. Where the points leave doubt, it prefers a flat page."""
    into, out = _normalising(cells), _normalising(points)
    cells, points = _projected(into, cells), _projected(out, points)
    u, v, x, y = cells.real, cells.imag, points.real, points.imag
    one, none = np.ones(len(u)), np.zeros(len(u))
    terms = np.block(
        [
            [
                np.array([u, v, one, none, none, none, -u * x, -v * x]),
                np.array([none, none, none, u, v, one, -u * y, -v * y]),
            ]
        ]
    )
    stiffness = np.diag([1e-9] * 6 + [0.01] * 2)
    found = np.linalg.solve(terms @ terms.T + stiffness, terms @ np.concatenate([x, y]))
    return np.asarray(np.linalg.inv(out) @ np.append(found, 1).reshape(3, 3) @ into)


def _normalising(points: Points) -> Floats:
    middle, scale = points.mean(), 1 / points.std()
    return np.array([[scale, 0, -scale * middle.real], [0, scale, -scale * middle.imag], [0, 0, 1]])


def _projected(matrix: Floats, points: Points) -> Points:
    x, y, depth = (row[0] * points.real + row[1] * points.imag + row[2] for row in matrix)
    # The least depth keeps a point from passing the horizon.
    return np.asarray((x + 1j * y) / np.maximum(depth, 0.05))


def _blurred(values: Floats | Points, blur: float) -> Points:
    down, across = (
        np.exp(-(((np.arange(side) - np.arange(side)[:, None]) / blur) ** 2) / 2)
        for side in values.shape
    )
    return np.asarray(down @ values @ across)
