"""Reads the puzzle whose grid lies inside four corners that the user has set."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from math import inf
from typing import NamedTuple

import numpy as np

from nonokit.engine.limits import Limits
from nonokit.errors import ParseError
from nonokit.scanning.attempts import Attempt, attempt_on, legibility
from nonokit.scanning.clues.search import INFERRED_COST, PLAUSIBLE_MARGIN
from nonokit.scanning.conclusions import scan_of
from nonokit.scanning.grid.detection import Detections, detect
from nonokit.scanning.grid.given_corners import Frame, Size, check_corners, frames_at
from nonokit.scanning.grid.proposals import numbers_on
from nonokit.scanning.networks import MOST_DETECTION_PIXELS, RunNetwork
from nonokit.scanning.ocr.digits import read_digits
from nonokit.scanning.pixels import Pixels, Points, Pyramid, turned
from nonokit.scanning.scans import Scan
from nonokit.scanning.unreadable import TRIANGLES, Box

_CLUE_REACH = 2  # No clue lies further from its grid than this many times the grid's longer side.
_CLEARER_BY = 0.1
_PLAINLY_UPRIGHT = 0.9  # If this share of the digits is clear, the picture is not tried turned.


class _View(NamedTuple):
    """The part of the picture round the grid, turned anticlockwise by some quarters."""

    pyramid: Pyramid
    quarters: int
    origin: complex
    """This is where its top left lies in the original."""

    @classmethod
    def of(cls, pixels: Pixels, box: Box, quarters: int) -> "_View":
        pyramid, corner = turned(pixels[box.slices], quarters)
        return cls(pyramid, quarters, box.origin + corner)

    def shows(self, points: Points) -> Points:
        return np.asarray((points - self.origin) / 1j**self.quarters)


async def scan_from_corners(
    run: RunNetwork, pixels: Pixels, corners: Sequence[complex], size: Size | None
) -> Scan:
    """The corners go clockwise from the puzzle's own top left, wherever the picture has that.

    If no clues can be read that way up, each of the other corners is tried as the top left.
    """
    check_corners(corners, size)
    limits = Limits()
    # Detection skips the finest detail of a large picture, so a small puzzle is cut out first.
    grid = Box.around(np.array(corners))
    around = grid.grown(_CLUE_REACH * max(grid.size))
    upright = round(np.angle(corners[1] - corners[0]) / (np.pi / 2))
    tried: list[tuple[Attempt, _View]] = []
    for first in 0, 3, 1, 2:
        view = _View.of(pixels, around, (upright + first) % 4)
        points = view.shows(np.roll(corners, -first))
        # The size is as the user saw the grid, so it turns with the picture.
        turned_size = (size[1], size[0]) if size and first % 2 else size
        detections = await detect(run, view.pyramid, MOST_DETECTION_PIXELS)
        # A turn that the user did not ask for is unlikely, so it gets only its likeliest frame.
        frames = islice(frames_at(points, turned_size, detections), 1 if first else None)
        attempts = await _attempts_in(run, view.pyramid, detections, frames, limits)
        tried += [(attempt, view) for attempt in attempts if attempt.candidates]
        if any(one.cost < inf or _legibility(one) > _PLAINLY_UPRIGHT for one in attempts):
            break
    if not tried:
        advice = "" if size else "; if they are right, give the grid's size too"
        raise ParseError(f"no clear clues were found beside those corners{advice}")
    attempt, view = tried[0]
    for other, other_view in tried[1:]:
        if _is_clearly_better(other, attempt):
            attempt, view = other, other_view
    if attempt.has_caps(view.pyramid):
        raise ParseError(TRIANGLES)
    scan = await scan_of(run, view.pyramid, attempt, limits)
    return replace(scan, _places=scan._places.turned(view.quarters, view.origin))


async def _attempts_in(
    run: RunNetwork,
    pyramid: Pyramid,
    detections: Detections,
    frames: Iterable[Frame],
    limits: Limits,
) -> list[Attempt]:
    """Reads the clues round each frame in turn, until some plainly solve."""
    attempts = []
    for mesh, regions in frames:
        numbers, heights, _ = numbers_on(mesh, detections)
        digits = await read_digits(run, pyramid, mesh, regions[0], numbers, heights)
        attempts.append(attempt_on(pyramid, mesh, digits, regions, limits))
        if attempts[-1].cost < INFERRED_COST:
            break
    return attempts


def _legibility(attempt: Attempt) -> float:
    return legibility(attempt.digits, attempt.region)


def _is_clearly_better(attempt: Attempt, likelier: Attempt) -> bool:
    """Frames come likeliest first, and a slightly different view of the digits is no evidence."""
    if attempt.cost == likelier.cost == inf:
        return _legibility(attempt) > _legibility(likelier) + _CLEARER_BY
    return attempt.cost < likelier.cost - PLAUSIBLE_MARGIN
