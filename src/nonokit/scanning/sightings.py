"""The boards that the survey shows, before any clue is read."""

from typing import NamedTuple

import numpy as np

from nonokit.scanning.boards import LEAST_MERIT, Board, boards_in
from nonokit.scanning.lattices import Lattice
from nonokit.scanning.meshes import Mesh
from nonokit.scanning.pixels import Floats, Points
from nonokit.scanning.surveys import Survey

_MOST_LATTICES = 60


class Sighting(NamedTuple):
    lattice: Lattice
    board: Board
    crosses: Points
    """Its cells that are crossed out. An X there may look like a digit."""

    def is_same(self, other: "Sighting") -> bool:
        if self.board.cells().shape != other.board.cells().shape:
            return False
        cells = self.lattice.mesh.cells_at(other.lattice.mesh.at(other.board.cells()))
        return bool(np.abs(cells - self.board.cells()).max() < 0.12)


def sightings_on(lattices: list[Lattice], seen: Survey) -> list[Sighting]:
    """The best first."""
    found = [one for lattice in lattices[:_MOST_LATTICES] for one in _on_lattice(lattice, seen)]
    return sorted(found, key=lambda sighting: -sighting.board.merit)


def numbers_on(mesh: Mesh, seen: Survey) -> tuple[Points, Floats, Floats]:
    """Those that could be clues on this mesh: their places and heights in cells, and weights."""
    numbers = mesh.cells_at(seen.numbers)
    heights = seen.heights / np.abs(mesh.steps(numbers)[1]).clip(1)
    fit = (heights > 0.1) & (heights < 1.1)
    return numbers[fit], heights[fit], seen.weights[fit]


def _on_lattice(lattice: Lattice, seen: Survey) -> list[Sighting]:
    """Puzzles that are printed side by side may share one."""
    numbers, _, weights = numbers_on(lattice.mesh, seen)
    crosses = lattice.mesh.cells_at(seen.crosses)
    crosses = np.round(crosses[np.abs(crosses - np.round(crosses)) < 0.2])
    boards = boards_in(lattice.cells, numbers, weights)
    # A clue in a box may look like a cross too, so both ways are tried.
    if not (uncrossed := ~np.isin(np.round(numbers), crosses)).all():
        boards += boards_in(lattice.cells, numbers[uncrossed], weights[uncrossed])
    apart: list[Board] = []
    for board in sorted(boards, key=lambda board: -board.merit):
        lines = len(board.rows) + len(board.columns)
        if board.merit > max(LEAST_MERIT, 0.45 * lines) and not any(map(board.overlaps, apart)):
            shows_cells = board.holds(lattice.cells).sum() > 0.25 * board.cells().size
            apart += [board] * bool(shows_cells or not apart)
    return [Sighting(lattice, board, crosses[board.holds(crosses)]) for board in apart]
