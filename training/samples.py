"""Makes training samples: small crops of rendered pictures, with what a network should output."""

from collections.abc import Iterator
from math import log
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from nonokit.clues import Block, Clue
from training.cameras import View, compressed, photographed
from training.pages import Families, draw_page
from training.scenes import Scene, any_color

STRIDE = 2
IGNORED = -1
Plane = NDArray[np.float32]


class Sample(NamedTuple):
    pixels: NDArray[np.uint8]
    planes: Plane
    """These are the targets, at half the size.

    The finder's are cells, numbers, marks and the numbers' log height. The reader's are digits,
    their values and their joins.
    """


def samples(random: Random, families: Families, for_reader: bool) -> Iterator[Sample]:
    while True:
        on_paper = random.random() < 0.25
        scene = _any_scene(random, families, on_paper)
        for _ in range(6):
            photo = random.random() < (0.85 if on_paper else 0.2)
            crop = _reader_sample if for_reader else _finder_sample
            yield crop(random, scene, photo, not on_paper)


def _any_scene(random: Random, families: Families, on_paper: bool) -> Scene:
    """Draws a page with random clues, which fit no picture, so that rare numbers are seen often."""
    width, height = random.randint(5, 14), random.randint(5, 14)
    colors = "abcde"[: random.randint(2, 5)] if random.random() < 0.18 else ""
    palette = {
        letter: any_color(random, random.uniform(0.05, 0.7), random.uniform(0.4, 1))
        for letter in colors
    }
    long, most, ones = (
        random.choice([0.03, 0.2, 0.5]),
        random.randint(2, 6),
        random.choice([0, 0.15, 0.4]),
    )

    def number() -> int:
        if random.random() < long:
            return random.randint(10, random.choice([11, 19, 19, 29, 69]))
        return 1 if random.random() < ones else random.randint(1, 9)

    def clue() -> Clue:
        count = random.randint(1, most)
        if random.random() <= 0.06:
            return ()
        return tuple(Block(number(), random.choice(colors or "#")) for _ in range(count))

    untouched, marks, mark = random.choice([1, 1, 0.8, 0.5, 0.3, 0]), [], "?"
    crosses = random.choice(["?", ".", "."])
    for _ in range(width * height):
        if random.random() < 0.5:
            mark = (
                "?"
                if random.random() < untouched
                else random.choice([crosses, random.choice(colors or "#")])
            )
        marks.append(mark)
    return draw_page(
        random,
        [clue() for _ in range(height)],
        [clue() for _ in range(width)],
        ["".join(marks[start : start + width]) for start in range(0, len(marks), width)],
        pitch=round(_log_uniform(random, 18 if on_paper else 11, 44)),
        on_paper=on_paper,
        palette=palette,
        families=families,
    )


def _log_uniform(random: Random, low: float, high: float) -> float:
    return float(low * (high / low) ** random.random())


def _digit_height(scene: Scene) -> float:
    return max((digit.height for digit in scene.digits), default=10)


def _crop(
    random: Random, scene: Scene, view: View, photo: bool, of_screen: bool
) -> NDArray[np.uint8]:
    """Crops and degrades the scene at one size, and then resizes it as the view asks."""
    height = _digit_height(scene)
    zoom = 1.0
    if photo or random.random() < 0.25:
        zoom = _log_uniform(random, min(1, (9 if photo else 7) / height), 1.3)
    side = round(view.size[0] * min(2, zoom / view.zoom))
    zoom = view.zoom * side / view.size[0]
    first = View((side, side), view.centre, zoom, view.turn, view.stretch)
    edge = scene.image.getpixel((0, 0))
    assert isinstance(edge, tuple)
    beyond = random.choice([any_color(random), (edge[0], edge[1], edge[2])])
    if photo or abs(zoom - 1) > 0.02 or view.turn or view.stretch != 1:
        image = first.taken(scene.image, beyond)
    else:  # Without resampling, every pixel stays as sharp as it was drawn.
        left, top = (round(middle - side / 2) for middle in (view.centre.real, view.centre.imag))
        image = Image.new("RGB", (side, side), beyond)
        image.paste(scene.image, (-left, -top))
        view.centre, view.zoom = complex(left + side / 2, top + side / 2), view.size[0] / side
    if photo:
        image = photographed(random, image, height * zoom, of_screen)
    elif random.random() < 0.35:
        softness = max(0, random.uniform(-0.05, 0.07)) * height * zoom
        image = compressed(random, image.filter(ImageFilter.GaussianBlur(softness)))
    smoothing = random.choice([Image.Resampling.BILINEAR, Image.Resampling.BICUBIC])
    return np.asarray(image.resize(view.size, smoothing))


def _reader_sample(random: Random, scene: Scene, photo: bool, of_screen: bool) -> Sample:
    side, height = 80, _digit_height(scene)
    centre = complex(random.uniform(0, scene.image.width), random.uniform(0, scene.image.height))
    if scene.digits and random.random() < 0.88:
        centre = complex(*random.choice(scene.digits)[:2]) + height * complex(
            random.gauss(0, 0.7), random.gauss(0, 0.7)
        )
    view = View((side, side), centre, _log_uniform(random, 11.5, 17.5) / height)
    if photo:
        view.turn, view.stretch = random.gauss(0, 0.04), _log_uniform(random, 0.8, 1.2)
    pixels = _crop(random, scene, view, photo, of_screen)
    planes = np.full((3, side // STRIDE, side // STRIDE), IGNORED, np.float32)
    planes[0] = 0
    places = view.in_picture(np.array([complex(*digit[:2]) for digit in scene.digits], complex))
    for place, digit in zip(places, scene.digits, strict=True):
        _add_bump(planes, 0, place, 1.5, {1: digit.value, 2: digit.joined})
    # A digit that the crop's edge cuts could be anything.
    planes[:, :2] = planes[:, -2:] = planes[:, :, :2] = planes[:, :, -2:] = IGNORED
    return Sample(pixels, planes)


def _finder_sample(random: Random, scene: Scene, photo: bool, of_screen: bool) -> Sample:
    side = 112
    pitch = scene.cells[-1].pitch if scene.cells else 2 * _digit_height(scene)
    zoom = _log_uniform(random, 8, 30) / pitch
    if random.random() < 0.12:
        zoom = random.choice([_log_uniform(random, 30, 80), _log_uniform(random, 5, 8)]) / pitch
    centre = complex(random.uniform(0, scene.image.width), random.uniform(0, scene.image.height))
    if scene.numbers and random.random() < 0.4:
        centre = complex(*random.choice(scene.numbers)[:2])
    middle = complex(*scene.image.size) / 2
    view = View((side, side), centre + (middle - centre) * random.uniform(0, 0.4), zoom)
    if photo:
        view.turn, view.stretch = (
            random.gauss(0, random.choice([0.05, 0.25])),
            _log_uniform(random, 0.7, 1.3),
        )
    pixels = _crop(random, scene, view, photo, of_screen)
    planes = np.full((4, side // STRIDE, side // STRIDE), IGNORED, np.float32)
    planes[:2] = 0
    steps = STRIDE * (np.arange(side // STRIDE) + 0.5)
    shown = view.on_page(steps + 1j * steps[:, None])
    for left, top, right, bottom in scene.ignored:
        planes[0][
            (left < shown.real) & (shown.real < right) & (top < shown.imag) & (shown.imag < bottom)
        ] = IGNORED
    # Another level of the pyramid sees what is too large or too small for this one.
    if 7.5 <= pitch * view.zoom <= 30:
        places = view.in_picture(np.array([complex(*cell[:2]) for cell in scene.cells], complex))
        for place, cell in zip(places, scene.cells, strict=True):
            _add_bump(planes, 0, place, 0.7 + 0.08 * pitch * view.zoom, {2: cell.mark})
    elif pitch * view.zoom < 40:
        planes[0] = IGNORED
    height = _digit_height(scene) * view.zoom
    if 3 < height < 21:
        places = view.in_picture(
            np.array([complex(*number[:2]) for number in scene.numbers], complex)
        )
        for place, number in zip(places, scene.numbers, strict=True):
            _add_bump(planes, 1, place, 1 + 0.07 * height, {3: log(number.height * view.zoom)})
        if not 4.5 <= height <= 15:
            planes[1][planes[1] > 0.02] = IGNORED
    return Sample(pixels, planes)


def _add_bump(
    planes: Plane, heat: int, place: complex, spread: float, labels: dict[int, float]
) -> None:
    """Adds a Gaussian bump to one plane, and writes labels in others where the bump is high."""
    x, y, side = place.real / STRIDE - 0.5, place.imag / STRIDE - 0.5, planes.shape[1]
    if not (-3 < x < side + 2 and -3 < y < side + 2):
        return
    window = tuple(
        slice(max(0, round(middle) - 3), min(side, round(middle) + 4)) for middle in (y, x)
    )
    ys, xs = np.ogrid[window[0], window[1]]
    bump = np.exp(-((xs - x) ** 2 + (ys - y) ** 2) * (STRIDE / spread) ** 2 / 2)
    for plane, label in labels.items():
        planes[plane][window][(bump > 0.3) & (bump > planes[heat][window])] = label
    np.maximum(planes[heat][window], bump, out=planes[heat][window], casting="same_kind")
