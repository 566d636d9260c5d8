"""A scene is a picture of a puzzle, with the place of everything in it. This also picks colours."""

import colorsys
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image

Rgb = tuple[int, int, int]
Box = tuple[float, float, float, float]


class Digit(NamedTuple):
    x: float
    y: float
    height: float
    value: int
    joined: bool
    """This is true if the next digit is of the same number."""


class Number(NamedTuple):
    x: float
    y: float
    height: float


class Cell(NamedTuple):
    x: float
    y: float
    pitch: float
    mark: int
    """This is 0 for untouched, 1 for filled, 2 for crossed, or -1 if the picture does not tell."""


@dataclass
class Scene:
    image: Image.Image
    digits: list[Digit] = field(default_factory=list)
    numbers: list[Number] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)
    ignored: list[Box] = field(default_factory=list)
    """In these boxes it is neither right nor wrong to detect cells."""
    grid: Box = (0, 0, 0, 0)
    whole: Box = (0, 0, 0, 0)
    """This is the box round the grid and its clues."""


def any_color(random: Random, light: float | None = None, vivid: float | None = None) -> Rgb:
    light = random.random() if light is None else light
    vivid = random.choice([0, 0.1, 0.4, 1]) * random.random() if vivid is None else vivid
    red, green, blue = colorsys.hls_to_rgb(random.random(), light, vivid)
    return round(255 * red), round(255 * green), round(255 * blue)


def brightness(color: Rgb) -> float:
    return (0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2]) / 255


def contrasting(random: Random, background: Rgb, least: float = 0.35) -> Rgb:
    """Picks a colour that stands out from the background."""
    if random.random() < 0.4:
        return (0, 0, 0) if brightness(background) > 0.45 else (255, 255, 255)
    while abs(brightness(color := any_color(random)) - brightness(background)) < least:
        pass
    return color


def mixed(one: Rgb, other: Rgb, share: float) -> Rgb:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def similar(random: Random, color: Rgb, most: float = 0.2) -> Rgb:
    return mixed(color, any_color(random), random.uniform(0, most))


def smooth_noise(
    random: Random, size: tuple[int, int], color: Rgb, spread: float, lumps: int
) -> Image.Image:
    """Returns a picture of a colour that varies smoothly."""
    noise = np.random.default_rng(random.getrandbits(32))
    coarse = color + spread * (
        noise.normal(size=(lumps, lumps, 1)) + noise.normal(size=(lumps, lumps, 3)) / 2
    )
    small = Image.fromarray(coarse.clip(0, 255).astype(np.uint8))
    return small.resize(size, Image.Resampling.BILINEAR)
