"""Proposes regions that may be a puzzle's grid, from the detections, before any clue is read."""

from typing import NamedTuple

import numpy as np

from nonokit.scanning.grid.detection import Detections
from nonokit.scanning.grid.lattices import Lattice
from nonokit.scanning.grid.meshes import Mesh
from nonokit.scanning.grid.regions import LEAST_SCORE, Region, regions_in
from nonokit.scanning.pixels import Floats, Points

_MOST_LATTICES = 60


class Proposal(NamedTuple):
    lattice: Lattice
    region: Region
    crosses: Points
    """These are the region's crossed cells, where an X may be mistaken for a digit."""

    def is_same(self, other: "Proposal") -> bool:
        if self.region.cells().shape != other.region.cells().shape:
            return False
        cells = self.lattice.mesh.cells_at(other.lattice.mesh.at(other.region.cells()))
        return bool(np.abs(cells - self.region.cells()).max() < 0.12)

    def with_sides(self, sides: complex, detections: Detections) -> "Proposal | None":
        """Returns the best proposal in the same place that has its clues on other sides."""
        regions, crosses = _regions_and_crosses(self.lattice, detections)
        for region in regions:
            if region.sides == sides and region.overlaps(self.region):
                return Proposal(self.lattice, region, crosses[region.holds(crosses)])
        return None


def proposals_on(lattices: list[Lattice], detections: Detections) -> list[Proposal]:
    """Returns the proposals on all these lattices, best first."""
    found = [
        one for lattice in lattices[:_MOST_LATTICES] for one in _on_lattice(lattice, detections)
    ]
    return sorted(found, key=lambda proposal: -proposal.region.score)


def numbers_on(mesh: Mesh, detections: Detections) -> tuple[Points, Floats, Floats]:
    """Returns the place, height and weight of each number that could be a clue on this mesh.

    Places and heights are measured in cells.
    """
    numbers = mesh.cells_at(detections.numbers)
    heights = detections.heights / np.abs(mesh.steps(numbers)[1]).clip(1)
    fit = (heights > 0.1) & (heights < 1.1)
    return numbers[fit], heights[fit], detections.weights[fit]


def _on_lattice(lattice: Lattice, detections: Detections) -> list[Proposal]:
    """Returns one lattice's proposals. Puzzles that are printed side by side may share one."""
    regions, crosses = _regions_and_crosses(lattice, detections)
    apart: list[Region] = []
    for region in regions:
        shows_cells = region.holds(lattice.cells).sum() > 0.25 * region.cells().size
        if (shows_cells or not apart) and not any(map(region.overlaps, apart)):
            apart.append(region)
    return [Proposal(lattice, region, crosses[region.holds(crosses)]) for region in apart]


def _regions_and_crosses(lattice: Lattice, detections: Detections) -> tuple[list[Region], Points]:
    """Returns a lattice's likely regions, best first, and its cells that seem to be crossed."""
    numbers, _, weights = numbers_on(lattice.mesh, detections)
    crosses = lattice.mesh.cells_at(detections.crosses)
    crosses = np.round(crosses[np.abs(crosses - np.round(crosses)) < 0.2])
    regions = regions_in(lattice.cells, numbers, weights)
    # A clue in a box may look like a cross too, so both ways are tried.
    if not (uncrossed := ~np.isin(np.round(numbers), crosses)).all():
        regions += regions_in(lattice.cells, numbers[uncrossed], weights[uncrossed])
    likely = [
        region
        for region in regions
        if region.score > max(LEAST_SCORE, 0.45 * (len(region.rows) + len(region.columns)))
    ]
    return sorted(likely, key=lambda region: -region.score), crosses
