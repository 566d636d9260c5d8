"""Simulates what happens to a picture before it is scanned: scaling, a camera, compression."""

import io
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from training.scenes import Rgb, smooth_noise

Points = NDArray[np.complex128]


@dataclass
class View:
    """A mapping from the points of a picture to those of a page. Points are complex numbers."""

    size: tuple[int, int]
    centre: complex
    zoom: float = 1
    turn: float = 0
    stretch: float = 1
    lean: complex = 0
    """This gives perspective: how much nearer the page is for each pixel from the middle."""
    curl: complex = 0
    """This is the height of a wave across the page, in the page's pixels."""
    wavelength: float = 1000
    phase: float = 0

    def on_page(self, points: Points) -> Points:
        offsets = points - complex(*self.size) / 2
        offsets = offsets / (1 + (offsets * self.lean.conjugate()).real)
        offsets = offsets * np.exp(1j * self.turn) / self.zoom
        offsets = offsets.real / self.stretch + 1j * offsets.imag
        wave = np.sin(2 * np.pi * offsets.real / self.wavelength + self.phase)
        return np.asarray(self.centre + offsets + self.curl * wave)

    def in_picture(self, points: Points) -> Points:
        found = np.full(len(points), complex(*self.size) / 2)
        for _ in range(12):
            miss = points - self.on_page(found)
            miss = miss.real * self.stretch + 1j * miss.imag
            found += miss * self.zoom * np.exp(-1j * self.turn)
        return found

    def taken(self, page: Image.Image, beyond: Rgb) -> Image.Image:
        # Sampling does not average, so a page that shrinks is sampled finely first.
        fine, count = max(1, round(1.1 / self.zoom)), 24 if self.curl or self.lean else 1
        xs, ys = (np.linspace(0, side * fine, count + 1).round() for side in self.size)
        corners = self.on_page(np.asarray((xs + 1j * ys[:, None]) / fine))
        mesh = []
        for j, i in np.ndindex(count, count):
            quad = corners[[j, j + 1, j + 1, j], [i, i, i + 1, i + 1]].view(float)
            mesh.append(((int(xs[i]), int(ys[j]), int(xs[i + 1]), int(ys[j + 1])), tuple(quad)))
        size = self.size[0] * fine, self.size[1] * fine
        return page.transform(
            size, Image.Transform.MESH, mesh, Image.Resampling.BILINEAR, fillcolor=beyond
        ).reduce(fine)


def photographed(random: Random, image: Image.Image, detail: float, of_screen: bool) -> Image.Image:
    """Adds blur, uneven light, noise and moiré. `detail` is the digits' height in pixels."""
    noise = np.random.default_rng(random.getrandbits(32))
    image = image.filter(ImageFilter.GaussianBlur(random.uniform(0.01, 0.085) * detail))
    pixels: NDArray[np.floating] = np.asarray(image, np.float32)
    if random.random() < 0.3:  # This simulates a shaking hand.
        shake = [round(random.gauss(0, 0.06 * detail)) for _ in range(2)]
        pixels = (pixels + np.roll(pixels, shake, (0, 1))) / 2
        pixels = np.roll(pixels, [-int(shift / 2) for shift in shake], (0, 1))
    # A change of gamma thins or fattens the ink.
    pixels = 255 * (pixels / 255) ** random.uniform(0.6, 1.8)
    level = random.randint(130, 250)
    light = smooth_noise(
        random, image.size, (level, level, level), random.uniform(3, 25), random.randint(2, 5)
    )
    haze = random.uniform(0, 0.35)
    pixels = (pixels * (1 - haze) + 255 * haze) * (np.asarray(light, np.float32) / 255)
    ys, xs = np.ogrid[: image.height, : image.width]
    angle = random.uniform(0, 2 * np.pi)
    along = (
        (xs - random.uniform(0, image.width)) * np.cos(angle)
        + (ys - image.height / 2) * np.sin(angle)
    ).astype(np.float32)
    if random.random() < 0.25:
        shadow = random.uniform(0.1, 0.5) * np.clip(along / random.uniform(3, 60), 0, 1)
        pixels *= (1 - shadow)[..., None]
    if of_screen and random.random() < 0.7:
        waves = along[..., None] * random.uniform(0.3, 2.8) + np.float32(
            random.uniform(0, 2)
        ) * np.arange(3, dtype=np.float32)
        pixels *= 1 + random.uniform(0.02, 0.13) * np.sin(waves)
    pixels += random.uniform(0, 6) * noise.standard_normal(
        (*pixels.shape[:2], random.choice([1, 3])), np.float32
    )
    image = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    if random.random() < 0.3:
        image = image.filter(ImageFilter.UnsharpMask(2, random.randint(50, 200), 0))
    return compressed(random, image)


def compressed(random: Random, image: Image.Image) -> Image.Image:
    image.save(file := io.BytesIO(), "JPEG", quality=random.randint(40, 95))
    return Image.open(file).convert("RGB")
