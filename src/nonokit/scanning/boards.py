"""Which part of a lattice is the board: the space with no numbers that the clues' lanes frame."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from nonokit.clues import Axis
from nonokit.scanning.pixels import Flags, Floats, Points

FEWEST_LINES, MOST_LINES = 3, 120
LEAST_MERIT = 4.5
_AROUND = 70  # how far from the lattice's middle, or from its cells, a clue is looked for
_DEEPEST = 14  # how far from the board a lane's first number may be
_CORNERS = 14
_UNUSUAL_SIDE = 1.0


class Board(NamedTuple):
    columns: range
    rows: range
    sides: complex
    """Which way the clues lie: -1 across for the left and -1 down for the top, or else 1."""
    merit: float
    """About how many of its lines are borne out."""

    def lines(self, axis: Axis) -> range:
        return self.rows if axis == "row" else self.columns

    def with_lines(self, axis: Axis, lines: range) -> "Board":
        return self._replace(rows=lines) if axis == "row" else self._replace(columns=lines)

    def in_lanes(self, axis: Axis, cells: Points) -> Points:
        """The real part is how far out from the board's edge, and the imaginary part the line."""
        if axis == "column":
            return self._transposed().in_lanes("row", 1j * cells.conj())
        return self.sides.real * (cells.real - self._edge()) + 1j * (cells.imag - self.rows.start)

    def lanes_hold(self, axis: Axis, cells: Points) -> Flags:
        places, count = self.in_lanes(axis, cells), len(self.lines(axis))
        return (places.real > 0) & (places.imag > -0.5) & (places.imag < count - 0.5)

    def from_lanes(self, axis: Axis, places: Points) -> Points:
        if axis == "column":
            return 1j * self._transposed().from_lanes("row", places).conj()
        across = self._edge() + self.sides.real * places.real
        return np.asarray(across + 1j * (places.imag + self.rows.start), complex)

    def _edge(self) -> float:
        return (self.columns.start if self.sides.real < 0 else self.columns.stop) - 0.5

    def _transposed(self) -> "Board":
        return Board(self.rows, self.columns, 1j * self.sides.conjugate(), self.merit)

    def overlaps(self, other: "Board") -> bool:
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


def boards_in(
    cells: Points, numbers: Points, weights: Floats, shows_zeros: bool = False
) -> list[Board]:
    """The likeliest first. `weights` are the numbers' likelihoods."""
    known = np.append(cells, 0)
    near = (np.abs(numbers.real - known.real.mean()) < _AROUND + np.ptp(known.real) / 2) & (
        np.abs(numbers.imag - known.imag.mean()) < _AROUND + np.ptp(known.imag) / 2
    )
    boards = []
    for across, down in product((-1, 1), repeat=2):
        # The lattice is mirrored so that the clues lie to the left and above.
        seen, clues = (
            -across * some.real - 1j * down * some.imag for some in (cells, numbers[near])
        )
        for columns, rows, merit in _Frames(seen, clues, weights[near], shows_zeros).framed():
            columns, rows = (
                range(1 - lines.stop, 1 - lines.start) if side > 0 else lines
                for lines, side in ((columns, across), (rows, down))
            )
            unusual = _UNUSUAL_SIDE * ((across > 0) + (down > 0))
            boards.append(Board(columns, rows, complex(across, down), merit - unusual))
    return sorted(boards, key=lambda board: -board.merit)


class _Frames:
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
        self._beside, self._above = _clued(self._numbers.T).T, _clued(self._numbers)
        self._unseen = 0.3 if len(cells) else 0.8
        # A program that writes 0 for an empty line leaves no line without a clue.
        self._unclued = -1.0 if shows_zeros else 0.2

    def framed(self) -> Iterator[tuple[range, range, float]]:
        for top, left in self._corners():
            columns = range(left, left + FEWEST_LINES)
            for _ in range(2):
                by_row = self._merits(
                    self._cells.T, self._numbers.T, self._beside[:, left], columns
                )
                rows = range(top, _ends(by_row, top)[0])
                by_column = self._merits(self._cells, self._numbers, self._above[top], rows)
                columns = range(left, _ends(by_column, left)[0])
            for right, bottom in product(_ends(by_column, left), _ends(by_row, top)):
                sums = by_column[left:right].sum(), by_row[top:bottom].sum()
                if min(sums) > 1.5:
                    yield (
                        range(left + self._left, right + self._left),
                        range(top + self._top, bottom + self._top),
                        sum(sums),
                    )

    def _corners(self) -> list[tuple[int, int]]:
        """Where lanes begin both ways, and the first cells hold no numbers."""
        clear = 1 - np.minimum(1, _ahead(_ahead(self._numbers, 2).T, 2).T / 1.5)
        across, down = _ahead((self._above * clear).T, 9).T, _ahead(self._beside * clear, 9)
        merits = np.sqrt(across * down) * clear * (1 + 0.1 * self._cells)
        best = np.argsort(-merits, None, kind="stable")[:_CORNERS]
        return [divmod(int(n), merits.shape[1]) for n in best if merits.flat[n] > 1]

    def _merits(self, cells: Floats, numbers: Floats, clued: Floats, crossing: range) -> Floats:
        """How much each column of these planes looks like a line of the board."""
        seen = cells[crossing.start : crossing.stop].mean(0)
        inside = numbers[crossing.start : crossing.stop].sum(0)
        stray = np.maximum(0, inside - 0.5) / (0.5 + 0.15 * len(crossing))
        unclued = -1 + np.where(clued > 0.2, 1.2, 1 + self._unclued) * np.minimum(1, 1.3 * seen)
        borne_out = (
            clued * (self._unseen + (1.2 - self._unseen) * np.minimum(1, 2 * seen))
            + (1 - np.minimum(1, 1.5 * clued)) * unclued
        )
        return np.asarray(borne_out - 2.5 * np.minimum(1, stray))


def _clued(numbers: Floats) -> Floats:
    """For each place, how surely a number lies above it."""
    clued = np.zeros(numbers.shape)
    for distance in range(1, _DEEPEST + 1):
        trust = max(0.3, min(1.01 - 0.01 * distance, 1.45 - 0.23 * distance))
        clued[distance:] = np.maximum(clued[distance:], trust * numbers[:-distance])
    return clued


def _ahead(values: Floats, count: int) -> Floats:
    """The sum of each row and the next few."""
    sums = np.pad(values, ((1, count - 1), (0, 0))).cumsum(0)
    return np.asarray(np.maximum(0, sums[count:] - sums[:-count]))


def _ends(merits: Floats, start: int) -> list[int]:
    """Where a run of lines may stop, best first. A long bad stretch is never crossed."""
    sums = merits[start:].cumsum()
    fallen = np.nonzero(np.maximum.accumulate(sums) - sums > 4.5)[0]
    sums = sums[FEWEST_LINES - 1 : fallen[0] if len(fallen) else None]
    order = np.argsort(-sums, kind="stable")[:3]
    return [start + FEWEST_LINES + int(n) for n in order] or [start + 1]
