"""Looks for empty lines at a grid's edge. The clues solve either way, so only cells can tell."""

from itertools import product

import numpy as np

from nonokit.clues import Axis
from nonokit.scanning.clues.candidates import Candidate
from nonokit.scanning.grid.lattices import Lattice
from nonokit.scanning.grid.regions import Region
from nonokit.scanning.ocr.digits import AXES, Digits
from nonokit.scanning.pixels import Points, Pyramid

_MOST_EMPTY = 20
# These are shares of a line's cells that were detected.
_SOME_CELLS, _NEARLY_ALL_CELLS = 0.45, 0.82
_LEAST_COLOR_DISTANCE = 40
# This far from its middle, a cell shows its background between the arms of a cross.
_BACKGROUND_OFFSET = 0.3


def with_empty_lines(
    best: Candidate, digits: Digits, lattice: Lattice, pyramid: Pyramid
) -> list[Region]:
    """Returns the likeliest region, and then a rival for each edge that may lie elsewhere."""
    chosen = best.outcome.clue_sets[0].chosen
    is_seen = np.isin(best.region.cells(), lattice.cells)
    shows_cells, seen_in = is_seen.mean() > 0.3, {"row": is_seen.mean(1), "column": is_seen.mean(0)}
    zeros = {
        line for line, some in best.strips.items() if [one.value for one in some[0].numbers] == [0]
    }
    # A ring beside the clues may be an icon, so it counts as a 0 only if its line has cells.
    rings = {
        line for line in zeros if shows_cells and seen_in[line.axis][line.number] < _SOME_CELLS
    }
    written = {
        line: transcripts[0].numbers
        for line, transcripts in best.strips.items()
        if chosen[line].clue or line in zeros - rings
    }
    if len({line.axis for line in written}) < len(AXES):
        return [best.region]
    has_zeros = any(not chosen[line].clue for line in written)
    used = digits.cells[
        [digit for numbers in written.values() for one in numbers for digit in one.digits]
    ]
    clued = best.region
    for axis in AXES:
        numbers = [best.region.lines(axis)[line.number] for line in written if line.axis == axis]
        clued = clued.with_lines(axis, range(min(numbers), max(numbers) + 1))
    colors = pyramid.colors_at(lattice.mesh.at(clued.cells().ravel() + _BACKGROUND_OFFSET))

    region, doubted = clued, []
    for axis, step in product(AXES, (-1, 1)):
        for _ in range(_MOST_EMPTY):
            cells = _beyond(clued.with_lines(axis, region.lines(axis)), axis, step)
            holds_clues = np.isin(cells, np.round(used)).mean() >= 0.2
            seen = 0 if holds_clues else np.isin(cells, lattice.cells).mean()
            color = np.median(pyramid.colors_at(lattice.mesh.at(cells + _BACKGROUND_OFFSET)), 0)
            # A bar for the cursor, or a row of labels, differs in colour from the grid's cells.
            is_alike = (
                np.linalg.norm(colors - color, axis=1) < _LEAST_COLOR_DISTANCE
            ).mean() > 0.05
            if seen > _NEARLY_ALL_CELLS and is_alike and not has_zeros:
                region = _widened(region, axis, step)
                continue
            if region.lines(axis)[0 if step < 0 else -1] not in clued.lines(axis):
                doubted.append((axis, step, -1))
            elif seen > (_NEARLY_ALL_CELLS if has_zeros else _SOME_CELLS) or not (
                shows_cells or has_zeros
            ):
                doubted.append((axis, step, 1))
            break
    rivals = [_widened(region, axis, step, count) for axis, step, count in doubted]
    if rings and region != best.region:
        rivals.append(best.region)
    return [region, *rivals]


def _widened(region: Region, axis: Axis, step: int, count: int = 1) -> Region:
    lines = region.lines(axis)
    if step < 0:
        return region.with_lines(axis, range(lines.start - count, lines.stop))
    return region.with_lines(axis, range(lines.start, lines.stop + count))


def _beyond(region: Region, axis: Axis, step: int) -> Points:
    """Returns the cells of the line that lies just outside the region."""
    cells = _widened(region, axis, step).cells()
    return np.asarray((cells if axis == "row" else cells.T)[0 if step < 0 else -1])
