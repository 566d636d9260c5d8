"""Finds which part of a lattice is the puzzle's grid: a space with no numbers, framed by clues."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from nonokit.clues import Axis
from nonokit.scanning.pixels import Flags, Floats, Points

FEWEST_LINES, MOST_LINES = 3, 120
LEAST_SCORE = 4.5
USUAL_SIDES = -1 - 1j
_SEARCH_RADIUS = 70  # Clues are looked for within this many cells of the lattice.
_FURTHEST_FIRST_NUMBER = 14  # A strip's first number may be this many cells from the grid.
_MOST_CORNERS = 14
_UNUSUAL_SIDE_PENALTY = 1.0


class Region(NamedTuple):
    columns: range
    rows: range
    sides: complex
    """The real part is -1 for clues on the left, or 1. The imaginary part is -1 for above, or 1."""
    score: float
    """This is roughly how many of its lines the picture supports."""

    def lines(self, axis: Axis) -> range:
        return self.rows if axis == "row" else self.columns

    def with_lines(self, axis: Axis, lines: range) -> "Region":
        return self._replace(rows=lines) if axis == "row" else self._replace(columns=lines)

    def opposite_sides(self, axes: Iterable[Axis]) -> complex:
        """Returns the sides if the clues of these axes were across the grid from where they are."""
        moved = set(axes)
        across = -self.sides.real if "row" in moved else self.sides.real
        down = -self.sides.imag if "column" in moved else self.sides.imag
        return complex(across, down)

    def to_strips(self, axis: Axis, cells: Points) -> Points:
        """Gives cells as their distance out from the grid's edge, plus their line's number × i."""
        if axis == "column":
            return self._transposed().to_strips("row", 1j * cells.conj())
        return self.sides.real * (cells.real - self._edge()) + 1j * (cells.imag - self.rows.start)

    def strips_hold(self, axis: Axis, cells: Points) -> Flags:
        places, count = self.to_strips(axis, cells), len(self.lines(axis))
        return (places.real > 0) & (places.imag > -0.5) & (places.imag < count - 0.5)

    def from_strips(self, axis: Axis, places: Points) -> Points:
        if axis == "column":
            return 1j * self._transposed().from_strips("row", places).conj()
        across = self._edge() + self.sides.real * places.real
        return np.asarray(across + 1j * (places.imag + self.rows.start), complex)

    def _edge(self) -> float:
        return (self.columns.start if self.sides.real < 0 else self.columns.stop) - 0.5

    def _transposed(self) -> "Region":
        return Region(self.rows, self.columns, 1j * self.sides.conjugate(), self.score)

    def overlaps(self, other: "Region") -> bool:
        return all(
            ours.start < theirs.stop and theirs.start < ours.stop
            for ours, theirs in ((self.columns, other.columns), (self.rows, other.rows))
        )

    def cells(self) -> Points:
        return np.asarray(np.array(self.columns) + 1j * np.array(self.rows)[:, None])

    def holds(self, cells: Points) -> Flags:
        across = (cells.real > self.columns.start - 0.5) & (cells.real < self.columns.stop - 0.5)
        return np.asarray(
            across & (cells.imag > self.rows.start - 0.5) & (cells.imag < self.rows.stop - 0.5)
        )


def regions_in(
    cells: Points, numbers: Points, weights: Floats, shows_zeros: bool = False
) -> list[Region]:
    """Returns the possible regions, likeliest first. `weights` are the numbers' likelihoods."""
    known = np.append(cells, 0)
    near = (np.abs(numbers.real - known.real.mean()) < _SEARCH_RADIUS + np.ptp(known.real) / 2) & (
        np.abs(numbers.imag - known.imag.mean()) < _SEARCH_RADIUS + np.ptp(known.imag) / 2
    )
    regions = []
    for across, down in product((-1, 1), repeat=2):
        # The lattice is mirrored so that the clues lie to the left and above.
        seen, clues = (
            -across * some.real - 1j * down * some.imag for some in (cells, numbers[near])
        )
        for columns, rows, score in _RegionFinder(
            seen, clues, weights[near], shows_zeros
        ).regions_found():
            columns, rows = (
                range(1 - lines.stop, 1 - lines.start) if side > 0 else lines
                for lines, side in ((columns, across), (rows, down))
            )
            unusual = _UNUSUAL_SIDE_PENALTY * (across, down).count(1)
            regions.append(Region(columns, rows, complex(across, down), score - unusual))
    return sorted(regions, key=lambda region: -region.score)


class _RegionFinder:
    def __init__(self, cells: Points, numbers: Points, weights: Floats, shows_zeros: bool) -> None:
        every = np.round(np.concatenate([cells, numbers, [0]]))
        self._left, self._top = int(every.real.min()) - 1, int(every.imag.min()) - 1
        shape = int(every.imag.max()) - self._top + 3, int(every.real.max()) - self._left + 3
        self._cells, self._numbers = np.zeros(shape), np.zeros(shape)
        for plane, places, values in (self._cells, cells, 1), (self._numbers, numbers, weights):
            nodes = np.round(places)
            np.maximum.at(
                plane,
                (nodes.imag.astype(int) - self._top, nodes.real.astype(int) - self._left),
                values,
            )
        self._beside, self._above = _clue_above(self._numbers.T).T, _clue_above(self._numbers)
        self._unseen = 0.3 if len(cells) else 0.8
        # A program that writes 0 for an empty line leaves no line without a clue.
        self._unclued = -1.0 if shows_zeros else 0.2

    def regions_found(self) -> Iterator[tuple[range, range, float]]:
        for top, left in self._corners():
            columns = range(left, left + FEWEST_LINES)
            for _ in range(2):
                by_row = self._scores(
                    self._cells.T, self._numbers.T, self._beside[:, left], columns
                )
                rows = range(top, _likely_ends(by_row, top)[0])
                by_column = self._scores(self._cells, self._numbers, self._above[top], rows)
                columns = range(left, _likely_ends(by_column, left)[0])
            for right, bottom in product(_likely_ends(by_column, left), _likely_ends(by_row, top)):
                sums = by_column[left:right].sum(), by_row[top:bottom].sum()
                if min(sums) > 1.5:
                    yield (
                        range(left + self._left, right + self._left),
                        range(top + self._top, bottom + self._top),
                        sum(sums),
                    )

    def _corners(self) -> list[tuple[int, int]]:
        """Returns likely top left corners, where strips begin both ways and no number is inside."""
        clear = 1 - np.minimum(1, _window_sums(_window_sums(self._numbers, 2).T, 2).T / 1.5)
        across, down = (
            _window_sums((self._above * clear).T, 9).T,
            _window_sums(self._beside * clear, 9),
        )
        scores = np.sqrt(across * down) * clear * (1 + 0.1 * self._cells)
        best = np.argsort(-scores, None, kind="stable")[:_MOST_CORNERS]
        return [divmod(int(n), scores.shape[1]) for n in best if scores.flat[n] > 1]

    def _scores(self, cells: Floats, numbers: Floats, clued: Floats, crossing: range) -> Floats:
        """Scores how much each column of these planes looks like a line of the grid."""
        seen = cells[crossing.start : crossing.stop].mean(0)
        inside = numbers[crossing.start : crossing.stop].sum(0)
        stray = np.maximum(0, inside - 0.5) / (0.5 + 0.15 * len(crossing))
        unclued = -1 + np.where(clued > 0.2, 1.2, 1 + self._unclued) * np.minimum(1, 1.3 * seen)
        support = (
            clued * (self._unseen + (1.2 - self._unseen) * np.minimum(1, 2 * seen))
            + (1 - np.minimum(1, 1.5 * clued)) * unclued
        )
        return np.asarray(support - 2.5 * np.minimum(1, stray))


def _clue_above(numbers: Floats) -> Floats:
    """Returns how surely a number lies above each place."""
    clued = np.zeros(numbers.shape)
    for distance in range(1, _FURTHEST_FIRST_NUMBER + 1):
        trust = max(0.3, min(1.01 - 0.01 * distance, 1.45 - 0.23 * distance))
        clued[distance:] = np.maximum(clued[distance:], trust * numbers[:-distance])
    return clued


def _window_sums(values: Floats, count: int) -> Floats:
    """Returns the sum of each row and the rows after it, `count` in all."""
    sums = np.pad(values, ((1, count - 1), (0, 0))).cumsum(0)
    return np.asarray(np.maximum(0, sums[count:] - sums[:-count]))


def _likely_ends(scores: Floats, start: int) -> list[int]:
    """Returns where a run of lines may stop, best first. A long bad stretch is never crossed."""
    sums = scores[start:].cumsum()
    fallen = np.nonzero(np.maximum.accumulate(sums) - sums > 4.5)[0]
    sums = sums[FEWEST_LINES - 1 : fallen[0] if len(fallen) else None]
    order = np.argsort(-sums, kind="stable")[:3]
    return [start + FEWEST_LINES + int(n) for n in order] or [start + 1]
