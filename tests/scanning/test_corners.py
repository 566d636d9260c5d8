"""Reading inside corners that the user gave, as the site does."""

import asyncio

import numpy as np
import pytest
from PIL import ImageDraw

import nonokit
from nonokit.scanning.networks import run_natively
from nonokit.scanning.pipeline import scan_pixels
from tests.support.extras import needs_scanner
from tests.support.pictures import PUZZLE, clues_of, sheet

pytestmark = needs_scanner


@pytest.fixture(scope="module")
def corners():
    top, *_, bottom = nonokit.scan(sheet())[0]._places.corners
    return [top[0], top[-1], bottom[-1], bottom[0]]


def read(image, corners, size=None):
    (found,) = asyncio.run(scan_pixels(run_natively, np.asarray(image), corners, size))
    return found


@pytest.mark.parametrize("size", [None, (10, 10)])
@pytest.mark.parametrize("has_cells", [True, False])
def test_rough_corners_are_enough(corners, size, has_cells):
    image = sheet()
    if not has_cells:
        ImageDraw.Draw(image).polygon([(point.real, point.imag) for point in corners], "white")
    rough = [point + slip for point, slip in zip(corners, [3 + 2j, -4j, -4 + 3j, 2], strict=True)]
    assert clues_of(read(image, rough, size).puzzle) == clues_of(PUZZLE)


def test_corners_round_part_of_a_grid_are_not_sure(corners):
    assert not read(sheet(), [corners[0], corners[1] - 60, corners[2] - 60, corners[3]]).sure


def test_crossed_corners_and_wild_sizes_are_refused(corners):
    with pytest.raises(nonokit.PuzzleError, match="clockwise"):
        read(sheet(), corners[::-1])
    with pytest.raises(nonokit.PuzzleError, match="from 3 to 120"):
        read(sheet(), corners, (10, 5000))
