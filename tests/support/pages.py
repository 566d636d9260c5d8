"""Lays out pages of several puzzles to scan. They are small, so that a scan is quick."""

from PIL import Image, ImageDraw

from tests.support.pictures import sheet

BLANK_PAGE = Image.new("RGB", (100, 100), "white")
_GAP = 40


def small_sheet(puzzle, marks=None):
    return sheet(puzzle, marks, cell=20, margin=0)


def smudged(puzzle):
    """Returns a sheet on which half of the rows have lost their clues."""
    image = small_sheet(puzzle)
    left, bottom = image.width - 20 * puzzle.width, image.height - 45
    ImageDraw.Draw(image).rectangle((0, bottom - 10 * puzzle.height, left, bottom), "white")
    return image


def side_by_side(*images):
    width = sum(image.width + _GAP for image in images) + _GAP
    page = Image.new("RGB", (width, max(image.height for image in images) + 2 * _GAP), "white")
    left = _GAP
    for image in images:
        page.paste(image, (left, _GAP))
        left += image.width + _GAP
    return page
