"""Reading inside corners that the user gave, as the site does."""

import asyncio

import numpy as np
import pytest
from PIL import Image, ImageDraw

import nonokit
from nonokit.scanning.from_corners import scan_from_corners
from nonokit.scanning.networks import run_natively
from tests.support.extras import needs_scanner
from tests.support.pictures import PUZZLE, clues_of, sheet

pytestmark = needs_scanner


@pytest.fixture(scope="module")
def corners():
    return corners_of(nonokit.scan(sheet())[0])


def read(image, corners, size=None):
    return asyncio.run(scan_from_corners(run_natively, np.asarray(image), corners, size))


def corners_of(scan):
    top, *_, bottom = scan._places.corners
    return [top[0], top[-1], bottom[-1], bottom[0]]


def slipped(corners):
    """Moves each corner outwards by about a third of a cell."""
    slips = -10 - 9j, 9 - 11j, 11 + 10j, -9 + 10j
    return [point + slip for point, slip in zip(corners, slips, strict=True)]


@pytest.mark.parametrize("size", [None, (10, 10)])
@pytest.mark.parametrize("has_cells", [True, False])
def test_rough_corners_snap_to_the_grid(corners, size, has_cells):
    image = sheet()
    if not has_cells:
        ImageDraw.Draw(image).polygon([(point.real, point.imag) for point in corners], "white")
    found = read(image, slipped(corners), size)
    assert clues_of(found.puzzle) == clues_of(PUZZLE)
    assert corners_of(found) == pytest.approx(corners, abs=4)


def test_an_edge_that_lies_between_two_rules_goes_where_the_clues_solve(corners):
    short = [corners[0], corners[1] - 18, corners[2] - 18, corners[3]]
    assert clues_of(read(sheet(), short).puzzle) == clues_of(PUZZLE)


@pytest.mark.parametrize(("quarters", "first"), [(1, 0), (2, 0), (3, 3)])
def test_a_turned_picture_is_read_whichever_corner_comes_first(corners, quarters, first):
    pixels = np.asarray(sheet())
    for _ in range(quarters):
        corners = [complex(point.imag, pixels.shape[1] - point.real) for point in corners]
        pixels = np.rot90(pixels)
    found = read(pixels, [point + 3 - 2j for point in corners[first:] + corners[:first]])
    assert clues_of(found.puzzle) == clues_of(PUZZLE)
    assert corners_of(found) == pytest.approx(corners, abs=2)


def test_clues_may_be_below_the_grid(corners):
    image, top, bottom = sheet(), round(corners[0].imag) - 2, round(corners[3].imag) + 2
    moved = Image.new("RGB", (image.width, bottom + 40), "white")
    moved.paste(image.crop((0, top, image.width, bottom)), (0, 40))
    moved.paste(image.crop((0, 40, image.width, top)), (0, 40 + bottom - top))
    found = read(moved, [point + (40 - top) * 1j for point in corners])
    assert clues_of(found.puzzle) == clues_of(PUZZLE)


def test_corners_round_part_of_a_grid_are_not_sure(corners):
    assert not read(sheet(), [corners[0], corners[1] - 60, corners[2] - 60, corners[3]]).sure


def test_crossed_corners_and_wild_sizes_are_refused(corners):
    with pytest.raises(nonokit.PuzzleError, match="clockwise"):
        read(sheet(), corners[::-1])
    with pytest.raises(nonokit.PuzzleError, match="from 3 to 120"):
        read(sheet(), corners, (10, 5000))
