"""Turns pixels into scans, or says why there are none. The command and the site share this."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nonokit.clues import Axis, totals
from nonokit.engine.limits import Limits
from nonokit.errors import ParseError
from nonokit.scanning.attempts import Attempt, attempts_on, legibility
from nonokit.scanning.clues.search import INFERRED_COST
from nonokit.scanning.conclusions import scan_of
from nonokit.scanning.from_corners import scan_from_corners
from nonokit.scanning.grid.detection import detect
from nonokit.scanning.grid.lattices import lattices_in
from nonokit.scanning.networks import MOST_DETECTION_PIXELS, RunNetwork
from nonokit.scanning.ocr.digits import AXES
from nonokit.scanning.ocr.transcription import AGREEING_COST
from nonokit.scanning.pixels import Pixels, Pyramid
from nonokit.scanning.scans import NoPuzzleError, Scan
from nonokit.scanning.unreadable import Box, UnreadablePuzzleError

_SMALLEST_SIDE = 40
_FEWEST_GRID_CELLS = 20  # A lattice with fewer cells may be there by chance.
_LEGIBLE, _PLAINLY_UPRIGHT = 0.6, 0.9

_NO_PUZZLE = (
    "no puzzle was found in the picture; it should show the whole grid with its clues, sharp and"
    " from straight in front"
)
_NO_CLUES = (
    "the picture has a grid, but no clues along two of its sides; if they are cut off or blurred,"
    " take it again with the whole puzzle in view and in focus"
)
_BLURRED = (
    "the clues are too blurred or too small to read; take the picture again from closer, held"
    " still and in good light"
)
_PART_OF_PUZZLE = (
    "the picture shows only part of a puzzle, as it runs off the edge and the clues do not add up;"
    " take it again with the whole grid and every clue in view"
)


async def scan_pixels(
    run: RunNetwork,
    pixels: Pixels,
    corners: Sequence[complex] | None = None,
    size: tuple[int, int] | None = None,
) -> list[Scan | ParseError]:
    """Returns each puzzle in reading order, with an error in the place of one that is unreadable.

    If the picture has no puzzle at all, a NoPuzzleError says what to try.
    """
    if min(pixels.shape[:2]) < _SMALLEST_SIDE:
        raise NoPuzzleError(_NO_PUZZLE)
    if corners:
        return [await scan_from_corners(run, pixels, corners, size)]
    pyramid, limits = Pyramid(pixels), Limits()
    detections = await detect(run, pyramid, MOST_DETECTION_PIXELS)
    grids = lattices_in(detections)
    attempts = await attempts_on(run, pyramid, detections, grids, limits)
    has_grid = any(len(one.cells) >= _FEWEST_GRID_CELLS for one in grids)
    if has_grid and (scans := await _scans_if_turned(run, pixels, attempts, limits)):
        return _in_reading_order(scans)
    found: list[Scan | UnreadablePuzzleError] = []
    height, width = pixels.shape[:2]
    for attempt in attempts:
        fault = _fault(pyramid, attempt)
        if not fault:
            found.append(await scan_of(run, pyramid, attempt, limits))
        elif fault != _NO_PUZZLE:
            box = Box.around(attempt.mesh.at(attempt.region.cells()))
            found.append(UnreadablePuzzleError.at(box, width, height, fault))
    if found:
        return _in_reading_order(found)
    raise NoPuzzleError(_NO_CLUES if has_grid else _NO_PUZZLE)


async def _scans_if_turned(
    run: RunNetwork, pixels: Pixels, upright: list[Attempt], limits: Limits
) -> list[Scan]:
    """Tries the picture turned, unless it is plainly upright.

    A phone that is held flat over a page cannot tell which way is up.
    """
    for attempt in upright:
        enough = _LEGIBLE if attempt.cost < np.inf else _PLAINLY_UPRIGHT
        if attempt.cost < INFERRED_COST or legibility(attempt.digits, attempt.region) > enough:
            return []
    height, width = pixels.shape[:2]
    for turns, origin in (3, 1j * height), (1, complex(width)), (2, complex(width, height)):
        pyramid = Pyramid(np.rot90(pixels, turns))
        detections = await detect(run, pyramid, MOST_DETECTION_PIXELS)
        attempts = await attempts_on(run, pyramid, detections, lattices_in(detections), limits)
        if read := [one for one in attempts if one.cost < np.inf and not _fault(pyramid, one)]:
            scans = [await scan_of(run, pyramid, attempt, limits) for attempt in read]
            return [replace(scan, _places=scan._places.turned(turns, origin)) for scan in scans]
    return []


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
    # A few numbers round some squares can be chance, as on a calendar or a keypad.
    if (region.score < 0.7 * lines or lines < 10) and (attempt.cost > 6 or rows < lines / 2):
        return _NO_PUZZLE
    if attempt.cost < INFERRED_COST:
        return None
    if not solved and clear < _LEGIBLE:
        return _BLURRED
    if not solved and abs(uneven) > 0.03 and _runs_off(pyramid, attempt, short_axis):
        return _PART_OF_PUZZLE
    # Numbers round a grid are a puzzle only if they come close to one as they stand.
    options = attempt.candidates[0].options.values()
    fitting = (
        sum(bool(some and some[0].clue and some[0].cost < AGREEING_COST) for some in options)
        / lines
    )
    return None if fitting > 0.7 and (solved or abs(uneven) < 0.2) else _NO_PUZZLE


def _runs_off(pyramid: Pyramid, attempt: Attempt, axis: Axis) -> bool:
    """Says whether more lines of an axis, or more of their numbers, could lie off the picture."""
    region, digits = attempt.region, attempt.digits.only(attempt.digits.presence() > 0)
    places = region.to_strips(axis, digits.cells)
    further = region.from_strips(axis, places[places.real > 0] + 0.9)
    step = 1.3j if axis == "row" else 1.3
    cells = np.concatenate([further, region.cells().ravel() + step, region.cells().ravel() - step])
    return not pyramid.holds(attempt.mesh.at(cells)).all()


def _in_reading_order(found: Sequence[Scan | UnreadablePuzzleError]) -> list[Scan | ParseError]:
    waiting = sorted(found, key=lambda one: _box_of(one).top)
    ordered: list[Scan | ParseError] = []
    while waiting:
        # Puzzles that begin above the middle of the highest one are in the same row as it.
        level = _box_of(waiting[0]).middle.imag
        row = [one for one in waiting if _box_of(one).top <= level]
        ordered += sorted(row, key=lambda one: _box_of(one).left)
        waiting = waiting[len(row) :]
    return ordered


def _box_of(found: Scan | UnreadablePuzzleError) -> Box:
    return Box.around(np.array(found._places.corners)) if isinstance(found, Scan) else found.box
