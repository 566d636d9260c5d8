"""A picture of a puzzle, with the place of everything in it."""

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
    """Whether the next digit is of the same number."""


class Number(NamedTuple):
    x: float
    y: float
    height: float


class Cell(NamedTuple):
    x: float
    y: float
    pitch: float
    mark: int
    """Untouched, filled or crossed, as 0 to 2, or -1 where the picture does not tell."""


@dataclass
class Scene:
    image: Image.Image
    digits: list[Digit] = field(default_factory=list)
    numbers: list[Number] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)
    vague: list[Box] = field(default_factory=list)
    """Where it is neither right nor wrong to see cells."""
    board: Box = (0, 0, 0, 0)
    whole: Box = (0, 0, 0, 0)
    """The board with its clues."""


def any_color(random: Random, light: float | None = None, vivid: float | None = None) -> Rgb:
    light = random.random() if light is None else light
    vivid = random.choice([0, 0.1, 0.4, 1]) * random.random() if vivid is None else vivid
    red, green, blue = colorsys.hls_to_rgb(random.random(), light, vivid)
    return round(255 * red), round(255 * green), round(255 * blue)


def brightness(color: Rgb) -> float:
    return (0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2]) / 255


def against(random: Random, ground: Rgb, least: float = 0.35) -> Rgb:
    """A colour that stands out from another."""
    if random.random() < 0.4:
        return (0, 0, 0) if brightness(ground) > 0.45 else (255, 255, 255)
    while abs(brightness(color := any_color(random)) - brightness(ground)) < least:
        pass
    return color


def mixed(one: Rgb, other: Rgb, share: float) -> Rgb:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def near(random: Random, color: Rgb, most: float = 0.2) -> Rgb:
    return mixed(color, any_color(random), random.uniform(0, most))


def clouds(
    random: Random, size: tuple[int, int], color: Rgb, spread: float, lumps: int
) -> Image.Image:
    """A colour that varies smoothly."""
    noise = np.random.default_rng(random.getrandbits(32))
    coarse = color + spread * (
        noise.normal(size=(lumps, lumps, 1)) + noise.normal(size=(lumps, lumps, 3)) / 2
    )
    small = Image.fromarray(coarse.clip(0, 255).astype(np.uint8))
    return small.resize(size, Image.Resampling.BILINEAR)
