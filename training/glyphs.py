"""Makes digits to print clues with, from fonts, and from skeletons like games' own lettering."""

import re
import subprocess
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

DIGITS = "0123456789"
Font = ImageFont.FreeTypeFont
Stroke = list[tuple[float, float]]

_NO_DIGITS = re.compile(
    "ding|symbol|marlett|D050000L|Z003|Initials|_I\\.|_K\\.|Hairline|OCRB[EX]", re.I
)
_SLANTED = re.compile("italic|oblique|It\\.|I\\.", re.I)
# Most programs use one of these, or something very like it.
_COMMON = ("dejavu-core", "liberation2", "roboto-unhinted", "open-sans", "inter", "wine")

# Each digit has several skeletons. A skeleton is strokes joined by `/`, and a stroke is points
# written as `xy` on a grid from 0 to 8. A corner with `!` is not rounded.
_SKELETONS = (
    ("40 80 88 08 00 40", "40 80 88 08 00 40/71 17", "40 80 88 08 00 40/44 45"),
    ("40 48", "12 40! 48", "12 40! 48/08 88", "10 40! 48", "10 40! 48/08 88",
     "10 40! 48/08 88! 86"),
    ("00 80 84 04 08! 88", "02 00 80 84 04 08! 88", "02 00 80 83 07 08! 88", "00 80 83 05 08! 88"),
    ("00 80 88 08/24 84", "00 80 84 34! 84 88 08", "02 00 80 84 34! 84 88 08 06",
     "00 80! 33! 83 88 08 07", "00 80 84 04! 84 88 08"),
    ("00 04 84/80 88", "00 06! 86/60 68", "68 60! 06! 86", "20 06! 86/62 68", "00 05 85/70 78",
     "68 60! 40 04 06! 86"),
    ("80 00! 04! 84 88 08", "80 00! 03! 83 88 08 06", "80 10! 04! 83 88 08 07"),
    ("80 00 08 88 84 04", "70 00 08 88 83 03", "82 80 00 08 88 84 04", "60 30 03 08 88 84 04",
     "50 04 08 88 83 13"),
    ("00 80! 88", "00 80! 38", "02 00! 80! 83 45 48", "00 80! 82 44 48", "02 00! 80! 88",
     "00 80! 38/24 84"),
    ("40 80 88 08 00 40/04 84", "44 84 80 00 04 44 84 88 08 04 44",
     "43 73 70 10 13 43 83 88 08 03 43"),
    ("08 88 80 00 04 84", "18 88 80 00 05 85", "06 08 88 80 00 04 84", "28 58 85 80 00 04 84",
     "88 80 00 04 84", "38 84 80 00 05 75"),
)  # fmt: skip


class Glyphs(NamedTuple):
    """A mask for each digit, centred in a common height and cropped at the sides."""

    masks: dict[str, Image.Image]
    advances: dict[str, float]
    height: float

    def scaled(self, across: float, down: float = 1) -> "Glyphs":
        masks = {
            digit: mask.resize(
                (max(1, round(mask.width * across)), round(mask.height * down)),
                Image.Resampling.LANCZOS,
            )
            for digit, mask in self.masks.items()
        }
        advances = {digit: advance * across for digit, advance in self.advances.items()}
        return Glyphs(masks, advances, self.height * down)


def installed_families() -> list[list[str]]:
    """Lists the font files of each Debian package in fonts.txt, repeating the common packages."""
    families = []
    for package in (Path(__file__).parent / "fonts.txt").read_text().split():
        listing = subprocess.run(
            ["dpkg", "-L", package], capture_output=True, text=True, check=True
        )
        files = sorted(re.findall(r"^/.*\.[ot]tf$", listing.stdout, re.M))
        files = [file for file in files if not _NO_DIGITS.search(file) and _is_scalable(file)]
        upright = [file for file in files if not _SLANTED.search(file)]
        if files:
            families += [files + 5 * upright] * (5 if package[6:] in _COMMON else 1)
    return families


def _is_scalable(file: str) -> bool:
    try:
        return all(ImageFont.truetype(file, size).getmask("8").getbbox() for size in (9, 37))
    except OSError:
        return False


def any_font(random: Random, families: Sequence[Sequence[str]], height: float) -> Font:
    """Picks a font whose digits are about this high. With no families it is Pillow's own."""
    file = random.choice(random.choice(families)) if families else None
    return _font(file, max(5, round(height / _digit_height(file))))


def _font(file: str | None, size: int) -> Font:
    if file:
        return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
    font = ImageFont.load_default(size)
    assert isinstance(font, Font)
    return font


@cache
def _digit_height(file: str | None) -> float:
    _, top, _, bottom = _font(file, 100).getbbox("8")
    return (bottom - top) / 100


def any_glyphs(random: Random, families: Sequence[Sequence[str]], height: float) -> Glyphs:
    if random.random() < 0.17:
        return _from_skeletons(random, height)
    jagged = random.random() < 0.15 and height >= 7
    zoom = random.randint(1, max(1, int(height / 8))) if jagged else 1
    font = any_font(random, families, height / zoom)
    bolder = round(height * random.uniform(0.02, 0.05)) if random.random() < 0.12 else 0
    if zoom > 1:
        bolder = 0
    _, top, _, bottom = font.getbbox("8", stroke_width=bolder)
    tall = int(bottom - top)
    masks = {}
    for digit in DIGITS:
        mask = Image.new("L", (4 * tall, tall + 2 * (pad := tall // 3)))
        pen = ImageDraw.Draw(mask)
        pen.fontmode = "1" if jagged else "L"
        pen.text((tall, pad - top), digit, 255, font, stroke_width=bolder)
        masks[digit] = _trimmed(mask, zoom)
    advances = {digit: (font.getlength(digit) + bolder) * zoom for digit in DIGITS}
    glyphs = Glyphs(masks, advances, tall * zoom)
    return glyphs.scaled(random.uniform(0.62, 1.3)) if random.random() < 0.27 else glyphs


def _from_skeletons(random: Random, height: float) -> Glyphs:
    in_pixels = random.random() < 0.4
    if in_pixels:
        tall = random.randint(5, max(5, min(11, int(height))))
        thick = 2 if tall > 6 and random.random() < 0.5 else 1
        wide = max(2 * thick + 1, round(tall * random.uniform(0.55, 1.15)))
    else:
        tall, thick = 48, random.randint(3, 12)
        wide = max(3 * thick, random.randint(22, 56))
    corner = random.choice([0, 0.1, 0.2, 0.3, 0.45]) * (wide - thick)
    slant = random.uniform(0.05, 0.2) if random.random() < 0.1 and not in_pixels else 0
    masks = {}
    for digit, ways in zip(DIGITS, _SKELETONS, strict=True):
        mask = Image.new("L", (2 * wide + tall, tall + 2 * (pad := tall // 3)))
        pen = ImageDraw.Draw(mask)
        skeleton = ways[0] if digit == "0" and wide < 4 * thick else random.choice(ways)
        for stroke in skeleton.split("/"):
            for x, y in _traced(stroke.split(), wide - thick, tall - thick, corner):
                x, y = round(x + slant * (tall - y)), round(y) + pad
                nib = pen.ellipse if corner > 8 else pen.rectangle
                nib((x, y, x + thick - 1, y + thick - 1), 255)
        masks[digit] = _trimmed(mask, max(1, round(height / tall)) if in_pixels else 1)
    zoom = masks["8"].height / (tall + 2 * pad)
    gap = zoom * (1 if in_pixels else random.uniform(3, 9))
    even = random.random() < 0.6
    advances = {digit: masks["8" if even else digit].width + gap for digit in DIGITS}
    glyphs = Glyphs(masks, advances, tall * zoom)
    shrink = height / glyphs.height
    return glyphs if 0.85 < shrink < 1.2 and in_pixels else glyphs.scaled(shrink, shrink)


def _traced(names: list[str], wide: int, tall: int, corner: float) -> Stroke:
    """Returns points close together along a stroke, with its corners cut."""
    points = [complex(int(name[0]) * wide / 8, int(name[1]) * tall / 8) for name in names]
    path = points[:1]
    for before, point, after, name in zip(points, points[1:], points[2:], names[1:], strict=False):
        for side in before - point, after - point:
            cut = 0 if "!" in name or not side else min(0.5, corner / abs(side))
            path.append(point + side * cut)
    path.append(points[-1])
    traced = []
    for start, end in pairwise(path):
        steps = 1 + int(abs(end - start))
        traced += [start + (end - start) * step / steps for step in range(steps + 1)]
    return [(point.real, point.imag) for point in traced]


def _trimmed(mask: Image.Image, zoom: int) -> Image.Image:
    left, _, right, _ = mask.getbbox() or (0, 0, 1, 1)
    size = (right - left) * zoom, mask.height * zoom
    return mask.crop((left, 0, right, mask.height)).resize(size, Image.Resampling.NEAREST)
