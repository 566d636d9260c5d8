"""Each board that the survey shows is read closely, and the best reading of each is kept."""

from math import inf
from typing import NamedTuple

import numpy as np

from nonokit.clues import Clue
from nonokit.engine.limits import Limits
from nonokit.scanning.boards import LEAST_MERIT, Board, boards_in
from nonokit.scanning.candidates import EACH_LINE, Candidate, weigh
from nonokit.scanning.choosing import INFERRED
from nonokit.scanning.digits import AXES, NO_DIGIT, Digits, read_digits
from nonokit.scanning.edges import with_empty_lines
from nonokit.scanning.ladders import lattices_by_clues
from nonokit.scanning.lattices import Lattice
from nonokit.scanning.meshes import Mesh
from nonokit.scanning.networks import Run, likelihood
from nonokit.scanning.pixels import Pyramid
from nonokit.scanning.sightings import Sighting, numbers_on, sightings_on
from nonokit.scanning.surveys import Survey

_MOST_FAILURES = 4
_FIRST_CELLS = Board(range(3), range(3), -1 - 1j, 0)
_MOST_READINGS = 3
_ILLEGIBLE = 0.35


class Attempt(NamedTuple):
    mesh: Mesh
    digits: Digits
    candidates: list[Candidate]
    """Best first. There are none if the digits are too unclear to be worth a search."""
    board: Board

    @property
    def cost(self) -> float:
        return self.candidates[0].cost if self.candidates else inf

    def covers(self, mesh: Mesh, board: Board) -> bool:
        """Whether another board lies on this one, or among its clues, where boxes are empty."""
        lanes = self.candidates[0].lanes.values() if self.candidates else []
        used = [n for wordings in lanes for number in wordings[0].numbers for n in number.digits]
        ours = np.round(np.append(self.board.cells(), self.digits.cells[used]))
        columns, rows = (
            range(int(some.min()) - 1, int(some.max()) + 2) for some in (ours.real, ours.imag)
        )
        whole = self.board._replace(columns=columns, rows=rows)
        return bool(whole.holds(self.mesh.cells_at(mesh.at(board.cells()))).mean() > 0.3)


async def attempts_on(
    run: Run, pyramid: Pyramid, seen: Survey, grids: list[Lattice], limits: Limits
) -> list[Attempt]:
    """The lattices of the cells that were seen come first, then those that only clues suggest."""
    made: list[Attempt] = []
    for found in grids, lattices_by_clues(seen):
        failed: list[Sighting] = []
        solved = [one for one in made if one.cost < INFERRED]
        lattices = [
            lattice
            for lattice in found
            if not any(one.covers(lattice.mesh, _FIRST_CELLS) for one in solved)
        ]
        for sighting in sightings_on(lattices, seen):
            lattice, board, _ = sighting
            if len(failed) == _MOST_FAILURES or any(map(sighting.is_same, failed)):
                continue
            better = [
                one for one in made if one.cost < INFERRED or one.board.merit > 2 * board.merit
            ]
            if any(one.covers(lattice.mesh, board) for one in better):
                continue
            digits, boards = await _read(run, pyramid, sighting, seen)
            if boards:
                attempt = attempt_on(lattice.mesh, digits, boards, limits)
                made.append(_with_edges(attempt, lattice, pyramid, limits))
            if not boards or made[-1].cost >= INFERRED:
                failed.append(sighting)
    kept: list[Attempt] = []
    for one in sorted(made, key=lambda one: min(one.cost, 45) - EACH_LINE / 2 * one.board.merit):
        if not any(other.covers(one.mesh, one.board) for other in kept):
            kept.append(one)
    return kept


async def _read(
    run: Run, pyramid: Pyramid, sighting: Sighting, seen: Survey
) -> tuple[Digits, list[Board]]:
    """If the lanes go on beyond those that were sighted, they are read again further out."""
    (lattice, board, crosses), (numbers, heights, _) = (
        sighting,
        numbers_on(sighting.lattice.mesh, seen),
    )
    for _ in range(_MOST_READINGS):
        digits = await read_digits(run, pyramid, lattice.mesh, board, numbers, heights)
        digits = digits.only(~np.isin(np.round(digits.cells), crosses))
        boards = _boards(lattice, digits, board.sides)
        if not boards or all(
            len(boards[0].lines(axis)) < len(board.lines(axis)) + 2 for axis in AXES
        ):
            break
        board = boards[0]
    return digits, boards


def attempt_on(mesh: Mesh, digits: Digits, boards: list[Board], limits: Limits) -> Attempt:
    candidates = weigh(boards, digits, limits) if legibility(digits, boards[0]) > _ILLEGIBLE else []
    return Attempt(mesh, digits, candidates, candidates[0].board if candidates else boards[0])


def _with_edges(attempt: Attempt, lattice: Lattice, pyramid: Pyramid, limits: Limits) -> Attempt:
    if attempt.cost == inf:
        return attempt
    best, *rivals = attempt.candidates
    board, *doubted = with_empty_lines(best, attempt.digits, lattice, pyramid)
    if board != best.board:
        best, *palettes = weigh([board], attempt.digits, limits)
        rivals += palettes
    if best.cost == inf:
        return attempt
    rivals = [rival for rival in rivals if _clues(rival) != _clues(best)]
    rivals += [best._replace(board=other) for other in doubted]
    return attempt._replace(candidates=[best, *rivals], board=board)


def _clues(candidate: Candidate) -> list[Clue]:
    return [option.clue for option in candidate.choice.wholes[0].chosen.values() if option.clue]


def legibility(digits: Digits, board: Board) -> float:
    """The share of the lanes' digits that are beyond doubt."""
    in_lanes = np.any([board.lanes_hold(axis, digits.cells) for axis in AXES], 0)
    logits = digits.logits[in_lanes & (digits.presence() > 0)]
    clear = logits[:, :NO_DIGIT].max(1) - np.logaddexp.reduce(logits, 1) > np.log(0.95)
    return float(clear.sum() / max(len(clear), len(board.rows) + len(board.columns)))


def _boards(lattice: Lattice, digits: Digits, sides: complex) -> list[Board]:
    presence = likelihood(digits.presence())
    zeros = digits.only((digits.logits.argmax(1) == 0) & (presence > 0.95))
    lone = (
        np.abs(zeros.cells[:, None] - digits.cells[presence > 0.5])
        < 1.2 * zeros.sizes.real[:, None]
    ).sum(1) == 1
    boards = boards_in(lattice.cells, digits.cells, presence, bool(lone.any()))
    return [board for board in boards if board.sides == sides and board.merit > LEAST_MERIT]
