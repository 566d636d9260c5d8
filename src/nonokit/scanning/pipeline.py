"""From pixels to scans, or to the reason that there are none. The command and the site share it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nonokit.clues import Axis, totals
from nonokit.engine.limits import Limits
from nonokit.errors import ParseError
from nonokit.scanning.attempts import Attempt, attempt_on, attempts_on, legibility
from nonokit.scanning.choosing import INFERRED
from nonokit.scanning.corners import board_inside
from nonokit.scanning.digits import AXES, read_digits
from nonokit.scanning.doubts import judge
from nonokit.scanning.lanes import SLIGHT
from nonokit.scanning.lattices import lattices_in
from nonokit.scanning.marks import read_marks
from nonokit.scanning.networks import Run
from nonokit.scanning.pixels import Pixels, Pyramid
from nonokit.scanning.places import places_of
from nonokit.scanning.scans import NoPuzzleError, Scan
from nonokit.scanning.sightings import numbers_on
from nonokit.scanning.surveys import survey

_SURVEYED = 4_500_000  # pixels, at the finest level that is looked over whole
_SMALLEST = 40
_GRID = 20  # cells
_LEGIBLE, _PLAINLY_UPRIGHT = 0.6, 0.9

_NOTHING = (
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
_PART = (
    "the picture shows only part of a puzzle, as it runs off the edge and the clues do not add up;"
    " take it again with the whole grid and every clue in view"
)


async def scan_pixels(
    run: Run,
    pixels: Pixels,
    corners: Sequence[complex] | None = None,
    size: tuple[int, int] | None = None,
) -> list[Scan]:
    """Each puzzle, in reading order. If there is none, a ParseError says what to try."""
    if min(pixels.shape[:2]) < _SMALLEST:
        raise NoPuzzleError(_NOTHING)
    pyramid, limits = Pyramid(pixels), Limits()
    seen = await survey(run, pyramid, _SURVEYED)
    if corners:
        mesh, board = board_inside(corners, size, seen)
        digits = await read_digits(run, pyramid, mesh, board, *numbers_on(mesh, seen)[:2])
        attempt = attempt_on(mesh, digits, [board], limits)
        if not attempt.candidates:
            raise ParseError(
                "no clear clues were found to the left of those corners and above them"
            )
        return [await _scan_of(run, pyramid, attempt, limits)]

    grids = lattices_in(seen)
    attempts = await attempts_on(run, pyramid, seen, grids, limits)
    has_grid = any(len(one.cells) >= _GRID for one in grids)
    if has_grid and (scans := await _turned(run, pixels, attempts, limits)):
        return scans
    faults = [_fault(pyramid, attempt) for attempt in attempts]
    read = [attempt for attempt, fault in zip(attempts, faults, strict=True) if not fault]
    if read:
        return await _scans_of(run, pyramid, read, limits)
    if fault := next((fault for fault in faults if fault != _NOTHING), None):
        raise ParseError(fault)
    raise NoPuzzleError(_NO_CLUES if has_grid else _NOTHING)


async def _turned(run: Run, pixels: Pixels, upright: list[Attempt], limits: Limits) -> list[Scan]:
    """A phone that is held flat over a page cannot tell which way is up."""
    for attempt in upright:
        enough = _LEGIBLE if attempt.cost < np.inf else _PLAINLY_UPRIGHT
        if attempt.cost < INFERRED or legibility(attempt.digits, attempt.board) > enough:
            return []
    height, width = pixels.shape[:2]
    for turns, origin in (3, 1j * height), (1, complex(width)), (2, complex(width, height)):
        pyramid = Pyramid(np.rot90(pixels, turns))
        seen = await survey(run, pyramid, _SURVEYED)
        attempts = await attempts_on(run, pyramid, seen, lattices_in(seen), limits)
        if read := [one for one in attempts if one.cost < np.inf and not _fault(pyramid, one)]:
            scans = await _scans_of(run, pyramid, read, limits)
            return [replace(scan, _places=scan._places.turned(turns, origin)) for scan in scans]
    return []


def _fault(pyramid: Pyramid, attempt: Attempt) -> str | None:
    """Why an attempt is not worth giving as a reading, if it is not."""
    board, clear = attempt.board, legibility(attempt.digits, attempt.board)
    lines = len(board.rows) + len(board.columns)
    clues = attempt.candidates[0].plain if attempt.candidates else {}
    rows, columns = (
        totals(clue for line, clue in clues.items() if line.axis == axis).total() for axis in AXES
    )
    uneven, solved = (rows - columns) / max(1, rows, columns), attempt.cost < np.inf
    # A few numbers round some squares can be chance, as on a calendar or a keypad.
    if (board.merit < 0.7 * lines or lines < 10) and (attempt.cost > 6 or rows < lines / 2):
        return _NOTHING
    if attempt.cost < INFERRED:
        return None
    if not solved and clear < _LEGIBLE:
        return _BLURRED
    if not solved and abs(uneven) > 0.03 and _runs_off(pyramid, attempt, AXES[uneven > 0]):
        return _PART
    # Numbers round a grid are a puzzle only if they come close to one as they stand.
    options = attempt.candidates[0].options.values()
    fitting = sum(bool(some and some[0].clue and some[0].cost < SLIGHT) for some in options) / lines
    return None if fitting > 0.7 and (solved or abs(uneven) < 0.2) else _NOTHING


def _runs_off(pyramid: Pyramid, attempt: Attempt, axis: Axis) -> bool:
    """Whether more lines of an axis, or more of their numbers, could lie beyond the picture."""
    board, digits = attempt.board, attempt.digits.only(attempt.digits.presence() > 0)
    places = board.in_lanes(axis, digits.cells)
    further = board.from_lanes(axis, places[places.real > 0] + 0.9)
    step = 1.3j if axis == "row" else 1.3
    cells = np.concatenate([further, board.cells().ravel() + step, board.cells().ravel() - step])
    return not pyramid.holds(attempt.mesh.at(cells)).all()


async def _scans_of(
    run: Run, pyramid: Pyramid, attempts: list[Attempt], limits: Limits
) -> list[Scan]:
    scans = [await _scan_of(run, pyramid, attempt, limits) for attempt in attempts]
    ordered = []
    while scans:
        # Those that begin above the middle of the highest are in its row.
        highest = min(scans, key=lambda scan: scan._places.corners[0][0].imag)._places.corners
        level = highest[len(highest) // 2][0].imag
        row = [scan for scan in scans if scan._places.corners[0][0].imag <= level]
        ordered += sorted(row, key=lambda scan: scan._places.corners[0][0].real)
        scans = [scan for scan in scans if not any(scan is one for one in row)]
    return ordered


async def _scan_of(run: Run, pyramid: Pyramid, attempt: Attempt, limits: Limits) -> Scan:
    result, doubts, corrections = judge(attempt.candidates, limits)
    wholes = attempt.candidates[0].choice.wholes
    solutions = wholes[0].result.solutions if wholes else ()
    marks = await read_marks(
        run, pyramid, attempt.mesh, attempt.board, result.puzzle, next(iter(solutions), None)
    )
    return Scan(
        puzzle=result.puzzle.replace(saved=marks),
        marks=marks,
        verdict=result.verdict,
        sure=not doubts,
        doubts=doubts,
        corrections=corrections,
        _places=places_of(attempt, result.puzzle),
    )
