"""No colour may vanish into the paper, in colour or in black ink. Pixels are the judge."""

from io import BytesIO
from itertools import product
from xml.etree import ElementTree

import pypdfium2
import pytest
from PIL import Image, ImageColor

from nonokit import Puzzle, booklet, render

LIGHT = ["#ffffff", "#efefef", "#e4e4e4", "#d3d3d3", "#fff5d6", "#ffff00", "#add8e6", "#00ff00"]
SWEEP = [f"#{bytes(levels).hex()}" for levels in product((0, 110, 180, 255), repeat=3)]


def luminance(pixel):
    shares = [((level / 255 + 0.055) / 1.055) ** 2.4 for level in pixel]
    return 0.2126 * shares[0] + 0.7152 * shares[1] + 0.0722 * shares[2]


def contrast(one, other):
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def stands_out(image):
    """Whether anything in the image has WCAG's contrast with the paper, even in black ink."""
    return all(
        max(contrast(pixel, (255, 255, 255)) for _, pixel in seen.getcolors(9999)) >= 3
        for seen in (image, image.convert("L").convert("RGB"))
    )


def one_cell(color):
    return Puzzle.from_goal(["a"], palette={"a": color})


def test_every_clue_is_a_clear_chip_with_a_readable_number():
    for color in LIGHT + SWEEP:
        svg = ElementTree.fromstring(render(one_cell(color)))
        paper, chip, _ = svg.findall("{*}rect")  # There is no stripe to take for a colour.
        assert (paper.get("fill"), chip.get("fill")) == ("#ffffff", color)
        ink = svg.find("{*}text").get("fill")
        assert contrast(ImageColor.getrgb(ink), ImageColor.getrgb(color)) >= 3
        assert contrast(*([ImageColor.getcolor(code, "L")] * 3 for code in (ink, color))) >= 3
        image = Image.open(BytesIO(render(one_cell(color), format="png", cell=20)))
        x, y = int(float(chip.get("x"))), int(float(chip.get("y")))
        assert stands_out(image.crop((x - 1, y + 5, x + 3, y + 10))), color


@pytest.mark.parametrize("color", LIGHT)
def test_a_light_colour_shows_in_an_answer(color):
    puzzle = Puzzle.from_goal(["...", ".a.", "..."], palette={"a": color})
    _, page = pypdfium2.PdfDocument(booklet([puzzle]))
    paths = [path.get_bounds() for path in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])]
    left, bottom, right, top = paths[0]  # This is the painted cell.
    width, height = page.get_size()
    crop = left - 2, bottom - 2, width - right - 2, height - top - 2
    assert stands_out(page.render(scale=4, crop=crop).to_pil().convert("RGB"))
