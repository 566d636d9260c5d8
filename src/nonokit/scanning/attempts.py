"""Reads the clues round each proposed region, and keeps the best attempt at each puzzle."""

from math import inf
from typing import NamedTuple

import numpy as np

from nonokit.clues import Axis, Clue
from nonokit.engine.limits import Limits
from nonokit.scanning.clues.candidates import LINE_COST, Candidate, rank_candidates
from nonokit.scanning.clues.empty_lines import with_empty_lines
from nonokit.scanning.clues.search import INFERRED_COST
from nonokit.scanning.grid.clue_spacing import lattices_from_clue_spacing
from nonokit.scanning.grid.detection import Detections
from nonokit.scanning.grid.lattices import Lattice
from nonokit.scanning.grid.meshes import Mesh
from nonokit.scanning.grid.proposals import Proposal, numbers_on, proposals_on
from nonokit.scanning.grid.regions import LEAST_SCORE, USUAL_SIDES, Region, regions_in
from nonokit.scanning.networks import RunNetwork, likelihood
from nonokit.scanning.ocr.caps import has_caps
from nonokit.scanning.ocr.digits import AXES, NO_DIGIT, Digits, read_digits
from nonokit.scanning.ocr.line_numbers import counts_up
from nonokit.scanning.ocr.smudges import ColorsAt
from nonokit.scanning.pixels import Pyramid

_MOST_FAILURES = 4
_FIRST_CELLS = Region(range(3), range(3), USUAL_SIDES, 0)
_MOST_READINGS = 3
_LEAST_LEGIBILITY = 0.35


class Attempt(NamedTuple):
    mesh: Mesh
    digits: Digits
    candidates: list[Candidate]
    """The best comes first. There are none if the digits are too unclear to be worth a search."""
    region: Region

    @property
    def cost(self) -> float:
        return self.candidates[0].cost if self.candidates else inf

    def has_caps(self, pyramid: Pyramid) -> bool:
        return has_caps(self.region, self.digits, _colors_on(pyramid, self.mesh))

    def covers(self, mesh: Mesh, region: Region) -> bool:
        """Says whether another region lies on this one, or on the empty boxes among its clues."""
        strips = self.candidates[0].strips.values() if self.candidates else []
        used = [digit for transcripts in strips for digit in transcripts[0].digits]
        ours = np.round(np.append(self.region.cells(), self.digits.cells[used]))
        columns, rows = (
            range(int(some.min()) - 1, int(some.max()) + 2) for some in (ours.real, ours.imag)
        )
        with_clues = self.region._replace(columns=columns, rows=rows)
        return bool(with_clues.holds(self.mesh.cells_at(mesh.at(region.cells()))).mean() > 0.3)


class _Reading(NamedTuple):
    digits: Digits
    regions: list[Region]

    def numbered_axes(self) -> list[Axis]:
        return [axis for axis in AXES if counts_up(self.regions[0], self.digits, axis)]


async def attempts_on(
    run: RunNetwork, pyramid: Pyramid, detections: Detections, grids: list[Lattice], limits: Limits
) -> list[Attempt]:
    """Tries the lattices of detected cells first, and then those that only the clues suggest."""
    attempts: list[Attempt] = []
    for found in grids, lattices_from_clue_spacing(detections):
        failed: list[Proposal] = []
        solved = [one for one in attempts if one.cost < INFERRED_COST]
        lattices = [
            lattice
            for lattice in found
            if not any(one.covers(lattice.mesh, _FIRST_CELLS) for one in solved)
        ]
        for proposal in proposals_on(lattices, detections):
            lattice, region, _ = proposal
            if len(failed) == _MOST_FAILURES or any(map(proposal.is_same, failed)):
                continue
            better = [
                one
                for one in attempts
                if one.cost < INFERRED_COST or one.region.score > 2 * region.score
            ]
            if any(one.covers(lattice.mesh, region) for one in better):
                continue
            attempt = await _attempt_at(run, pyramid, proposal, detections, limits)
            if attempt:
                attempts.append(_with_empty_edge_lines(attempt, lattice, pyramid, limits))
            if not attempt or attempts[-1].cost >= INFERRED_COST:
                failed.append(proposal)
    kept: list[Attempt] = []
    for one in sorted(
        attempts, key=lambda one: min(one.cost, 45) - LINE_COST / 2 * one.region.score
    ):
        if not any(other.covers(one.mesh, one.region) for other in kept):
            kept.append(one)
    return kept


async def _attempt_at(
    run: RunNetwork, pyramid: Pyramid, proposal: Proposal, detections: Detections, limits: Limits
) -> Attempt | None:
    """Reads a proposal's clues. If a side has the lines' numbers, it looks across the grid too."""
    mesh, readings = proposal.lattice.mesh, dict[complex, _Reading]()
    trying: Proposal | None = proposal
    while trying and (reading := await _read_proposal(run, pyramid, trying, detections)):
        readings[trying.region.sides] = reading
        sides = trying.region.opposite_sides(reading.numbered_axes())
        trying = None if sides in readings else trying.with_sides(sides, detections)
    if not readings:
        return None
    first = readings[proposal.region.sides]
    sides = min(readings, key=lambda one: (len(readings[one].numbered_axes()), one != USUAL_SIDES))
    if readings[sides] is not first:
        attempt = attempt_on(pyramid, mesh, *readings[sides], limits)
        # On the usual sides, even clues with no solution are likelier than a staircase.
        if attempt.cost < inf or (attempt.candidates and sides == USUAL_SIDES):
            return attempt
    if len(first.numbered_axes()) == len(AXES) and proposal.region.sides != USUAL_SIDES:
        return None
    return attempt_on(pyramid, mesh, *first, limits)


async def _read_proposal(
    run: RunNetwork, pyramid: Pyramid, proposal: Proposal, detections: Detections
) -> _Reading | None:
    """Reads a proposal's digits, and again further out if the grid proves to be larger."""
    lattice, region, crosses = proposal
    numbers, heights, _ = numbers_on(lattice.mesh, detections)
    for _ in range(_MOST_READINGS):
        digits = await read_digits(run, pyramid, lattice.mesh, region, numbers, heights)
        digits = digits.only(~np.isin(np.round(digits.cells), crosses))
        regions = _regions(lattice, digits, region.sides)
        if not regions or all(
            len(regions[0].lines(axis)) < len(region.lines(axis)) + 2 for axis in AXES
        ):
            break
        region = regions[0]
    return _Reading(digits, regions) if regions else None


def attempt_on(
    pyramid: Pyramid, mesh: Mesh, digits: Digits, regions: list[Region], limits: Limits
) -> Attempt:
    candidates = (
        rank_candidates(regions, digits, _colors_on(pyramid, mesh), limits)
        if legibility(digits, regions[0]) > _LEAST_LEGIBILITY
        else []
    )
    return Attempt(mesh, digits, candidates, candidates[0].region if candidates else regions[0])


def _colors_on(pyramid: Pyramid, mesh: Mesh) -> ColorsAt:
    return lambda cells: pyramid.colors_at(mesh.at(cells))


def _with_empty_edge_lines(
    attempt: Attempt, lattice: Lattice, pyramid: Pyramid, limits: Limits
) -> Attempt:
    if attempt.cost == inf:
        return attempt
    best, *rivals = attempt.candidates
    region, *doubted = with_empty_lines(best, attempt.digits, lattice, pyramid)
    if region != best.region:
        colors_at = _colors_on(pyramid, attempt.mesh)
        best, *palettes = rank_candidates([region], attempt.digits, colors_at, limits)
        rivals += palettes
    if best.cost == inf:
        return attempt
    rivals = [rival for rival in rivals if _clues(rival) != _clues(best)]
    rivals += [best._replace(region=other) for other in doubted]
    return attempt._replace(candidates=[best, *rivals], region=region)


def _clues(candidate: Candidate) -> list[Clue]:
    return [option.clue for option in candidate.outcome.clue_sets[0].chosen.values() if option.clue]


def legibility(digits: Digits, region: Region) -> float:
    """Returns the share of the digits in the strips that are beyond doubt."""
    in_strips = np.any([region.strips_hold(axis, digits.cells) for axis in AXES], 0)
    logits = digits.logits[in_strips & (digits.presence() > 0)]
    clear = logits[:, :NO_DIGIT].max(1) - np.logaddexp.reduce(logits, 1) > np.log(0.95)
    return float(clear.sum() / max(len(clear), len(region.rows) + len(region.columns)))


def _regions(lattice: Lattice, digits: Digits, sides: complex) -> list[Region]:
    presence = likelihood(digits.presence())
    zeros = digits.only((digits.logits.argmax(1) == 0) & (presence > 0.95))
    lone = (
        np.abs(zeros.cells[:, None] - digits.cells[presence > 0.5])
        < 1.2 * zeros.sizes.real[:, None]
    ).sum(1) == 1
    regions = regions_in(lattice.cells, digits.cells, presence, bool(lone.any()))
    return [region for region in regions if region.sides == sides and region.score > LEAST_SCORE]
