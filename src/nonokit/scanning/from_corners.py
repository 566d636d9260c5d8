"""Reads the puzzle whose grid lies inside four corners that the user has set."""

from collections.abc import Sequence

from nonokit.engine.limits import Limits
from nonokit.errors import ParseError
from nonokit.scanning.attempts import attempt_on
from nonokit.scanning.conclusions import scan_of
from nonokit.scanning.grid.detection import detect
from nonokit.scanning.grid.given_corners import region_inside
from nonokit.scanning.grid.proposals import numbers_on
from nonokit.scanning.networks import MOST_DETECTION_PIXELS, RunNetwork
from nonokit.scanning.ocr.digits import read_digits
from nonokit.scanning.pixels import Pixels, Pyramid
from nonokit.scanning.scans import Scan


async def scan_from_corners(
    run: RunNetwork, pixels: Pixels, corners: Sequence[complex], size: tuple[int, int] | None
) -> Scan:
    pyramid, limits = Pyramid(pixels), Limits()
    detections = await detect(run, pyramid, MOST_DETECTION_PIXELS)
    mesh, region = region_inside(corners, size, detections)
    digits = await read_digits(run, pyramid, mesh, region, *numbers_on(mesh, detections)[:2])
    attempt = attempt_on(mesh, digits, [region], limits)
    if not attempt.candidates:
        raise ParseError("no clear clues were found to the left of those corners and above them")
    return await scan_of(run, pyramid, attempt, limits)
