"""Turns pixels into scans, or says why there are none. The command and the site share this."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from nonokit.clues import Axis, totals
from nonokit.engine.limits import Limits
from nonokit.errors import ParseError
from nonokit.scanning.attempts import Attempt, attempts_on, legibility
from nonokit.scanning.clues.search import INFERRED_COST
from nonokit.scanning.conclusions import scan_of
from nonokit.scanning.grid.blocks import blocks_in, paper_of
from nonokit.scanning.grid.detection import Detections, detect
from nonokit.scanning.grid.lattices import Lattice, lattices_in
from nonokit.scanning.grid.overlooked import (
    FEWEST_GRID_CELLS,
    WIDEST_EXAMPLE,
    box_round,
    overlooked_puzzles,
)
from nonokit.scanning.networks import MOST_DETECTION_PIXELS, RunNetwork, within_limits
from nonokit.scanning.ocr.digits import AXES
from nonokit.scanning.ocr.transcription import AGREEING_COST
from nonokit.scanning.pixels import Pixels, Pyramid, turned
from nonokit.scanning.scans import NoPuzzleError, Scan
from nonokit.scanning.unreadable import (
    BLURRED,
    NO_CLUES,
    NO_PUZZLE,
    PART_OF_PUZZLE,
    TRIANGLES,
    Box,
    Unread,
    UnreadablePuzzleError,
)

_SMALLEST_SIDE = 40
_LEGIBLE, _PLAINLY_UPRIGHT = 0.6, 0.9
_GAP_ROUND_PUZZLE = 0.15  # Bare paper ends a puzzle's clues, if it is this share of its grid wide.


class _View(NamedTuple):
    """A picture, turned anticlockwise by some quarters, and what was made of it so."""

    pyramid: Pyramid
    detections: Detections
    grids: list[Lattice]
    attempts: list[Attempt]
    turns: int
    origin: complex
    """This is where the turned picture's top left lies in the original."""

    @property
    def has_grid(self) -> bool:
        return any(len(one.cells) >= FEWEST_GRID_CELLS for one in self.grids)

    @property
    def solved(self) -> list[Attempt]:
        return [one for one in self.attempts if one.cost < np.inf and not _fault(self.pyramid, one)]


async def scan_pixels(
    run: RunNetwork, pixels: Pixels, limits: Limits | None = None
) -> list[Scan | ParseError]:
    """Returns each puzzle in reading order, with an error in the place of one that is unreadable.

    If the picture has no puzzle at all, a NoPuzzleError says what to try. If the time runs out,
    it raises LimitError.
    """
    height, width = pixels.shape[:2]
    if min(height, width) < _SMALLEST_SIDE:
        raise NoPuzzleError(NO_PUZZLE)
    limits = limits or Limits()
    run = within_limits(run, limits)
    view = await _upright_view(run, pixels, limits)
    found = await _found_in(run, view, limits)
    for place, one in enumerate(found):
        if isinstance(one, Unread) or (len(found) > 1 and not one.sure):
            found[place] = await _read_alone(run, view.pyramid, one, found, limits) or one
    # A search that the clock cut short gives a worse reading, and no sign of why.
    limits.check_time()
    if not found:
        raise NoPuzzleError(NO_CLUES if view.has_grid else NO_PUZZLE)
    results: list[Scan | ParseError] = []
    for number, one in enumerate(_in_reading_order(found), 1):
        if isinstance(one, Scan):
            results.append(_turned_back(one, view.turns, view.origin))
            continue
        box, cause = one.box.mapped(1j**view.turns, view.origin), one.why
        if len(found) > 1:
            which = f"puzzle {number} of {len(found)}, {box.place_in(width, height)}"
            cause = f"{which}, cannot be read: {cause}"
        results.append(UnreadablePuzzleError.at(box, cause))
    return results


async def _upright_view(run: RunNetwork, pixels: Pixels, limits: Limits) -> _View:
    """Tries the picture turned, unless it is plainly upright.

    A phone that is held flat over a page cannot tell which way is up.
    """
    given = await _view(run, pixels, 0, limits)
    if not given.has_grid or any(map(_is_plainly_upright, given.attempts)):
        return given
    for turns in 3, 1, 2:
        if (view := await _view(run, pixels, turns, limits)).solved:
            return view
    return given


async def _view(run: RunNetwork, pixels: Pixels, turns: int, limits: Limits) -> _View:
    pyramid, origin = turned(pixels, turns)
    detections = await detect(run, pyramid, MOST_DETECTION_PIXELS)
    grids = lattices_in(detections)
    limits.check_time()
    attempts = await attempts_on(run, pyramid, detections, grids, limits)
    return _View(pyramid, detections, grids, attempts, turns, origin)


def _is_plainly_upright(attempt: Attempt) -> bool:
    enough = _LEGIBLE if attempt.cost < np.inf else _PLAINLY_UPRIGHT
    return attempt.cost < INFERRED_COST or legibility(attempt.digits, attempt.region) > enough


def _turned_back(scan: Scan, turns: int, origin: complex) -> Scan:
    return replace(scan, _places=scan._places.turned(turns, origin))


async def _found_in(run: RunNetwork, view: _View, limits: Limits) -> list[Scan | Unread]:
    found: list[Scan | Unread] = []
    for attempt in view.attempts:
        fault = _fault(view.pyramid, attempt)
        if not fault:
            found.append(await scan_of(run, view.pyramid, attempt, limits))
        elif fault != NO_PUZZLE:
            found.append(Unread(box_round(attempt.mesh, attempt.region), fault))
    # A page of instructions shows a small example being solved, and has no other puzzle.
    may_instruct = all(
        isinstance(one, Scan) and one.marks and one.puzzle.width <= WIDEST_EXAMPLE for one in found
    )
    known = list(map(_extent_of, found))
    return found + await overlooked_puzzles(
        run, view.pyramid, view.detections, view.grids, known, may_instruct
    )


async def _read_alone(
    run: RunNetwork,
    pyramid: Pyramid,
    wanted: Scan | Unread,
    found: list[Scan | Unread],
    limits: Limits,
) -> Scan | None:
    """Cuts one puzzle out of a page, and returns a better reading of it if there is one.

    It may be turned another way than the rest, or have been given their numbers as its clues.
    """
    box = _box_of(wanted)
    around = box.grown(1.5 * max(box.size))
    pixels = pyramid.levels[0][around.slices].copy()
    paper = paper_of(pixels)
    for other in found:
        if other is not wanted:
            pixels[_box_of(other).mapped(1, -around.origin).slices] = paper
    gap = _GAP_ROUND_PUZZLE * min(box.size)
    blocks = (one for one in blocks_in(pixels, gap) if one.holds(box.middle - around.origin))
    if not (block := next(blocks, None)):
        return None
    block = block.grown(gap)
    pixels = pixels[block.slices]
    is_same_picture = len(found) == 1 and pixels.size > pyramid.levels[0].size / 3
    if is_same_picture or min(pixels.shape[:2]) < _SMALLEST_SIDE:
        return None
    view = await _upright_view(run, pixels, limits)
    for attempt in view.solved:
        scan = await scan_of(run, view.pyramid, attempt, limits)
        scan = _turned_back(scan, view.turns, view.origin + block.origin + around.origin)
        if _box_of(scan).meets(box) and (scan.sure or view.turns or isinstance(wanted, Unread)):
            return scan
    return None


def _fault(pyramid: Pyramid, attempt: Attempt) -> str | None:
    """Says why an attempt is not worth giving as a reading, or returns None if it is."""
    region, clear = attempt.region, legibility(attempt.digits, attempt.region)
    lines = len(region.rows) + len(region.columns)
    clues = attempt.candidates[0].as_seen if attempt.candidates else {}
    rows, columns = (
        totals(clue for line, clue in clues.items() if line.axis == axis).total() for axis in AXES
    )
    uneven, solved = (rows - columns) / max(1, rows, columns), attempt.cost < np.inf
    short_axis: Axis = "column" if uneven > 0 else "row"
    if attempt.has_caps(pyramid):
        return TRIANGLES
    # A few numbers round some squares can be chance, as on a calendar or a keypad.
    if (region.score < 0.7 * lines or lines < 10) and (attempt.cost > 6 or rows < lines / 2):
        return NO_PUZZLE
    if attempt.cost < INFERRED_COST:
        return None
    if not solved and clear < _LEGIBLE:
        return BLURRED
    if not solved and abs(uneven) > 0.03 and _runs_off(pyramid, attempt, short_axis):
        return PART_OF_PUZZLE
    # Numbers round a grid are a puzzle only if they come close to one as they stand.
    options = attempt.candidates[0].options.values()
    fitting = (
        sum(bool(some and some[0].clue and some[0].cost < AGREEING_COST) for some in options)
        / lines
    )
    return None if fitting > 0.7 and (solved or abs(uneven) < 0.2) else NO_PUZZLE


def _runs_off(pyramid: Pyramid, attempt: Attempt, axis: Axis) -> bool:
    """Says whether more lines of an axis, or more of their numbers, could lie off the picture."""
    region, digits = attempt.region, attempt.digits.only(attempt.digits.presence() > 0)
    places = region.to_strips(axis, digits.cells)
    further = region.from_strips(axis, places[places.real > 0] + 0.9)
    step = 1.3j if axis == "row" else 1.3
    cells = np.concatenate([further, region.cells().ravel() + step, region.cells().ravel() - step])
    return not pyramid.holds(attempt.mesh.at(cells)).all()


def _in_reading_order(found: list[Scan | Unread]) -> list[Scan | Unread]:
    waiting, ordered = sorted(found, key=lambda one: _extent_of(one).top), []
    while waiting:
        # Puzzles that begin above the middle of the highest one are in the same row as it.
        level = _extent_of(waiting[0]).middle.imag
        row = [one for one in waiting if _extent_of(one).top <= level]
        ordered += sorted(row, key=lambda one: _extent_of(one).left)
        waiting = waiting[len(row) :]
    return ordered


def _box_of(found: Scan | Unread) -> Box:
    return Box.around(np.array(found._places.corners)) if isinstance(found, Scan) else found.box


def _extent_of(found: Scan | Unread) -> Box:
    """Returns a box round a puzzle's clues too, where they are known. A preview may lie in it."""
    if isinstance(found, Unread):
        return found.box
    places = found._places
    return Box.around(np.concatenate([*places.corners, *places.numbers.values()])).grown(
        places.height
    )
