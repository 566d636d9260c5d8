"""Telling a picture's ink from its paper, and turning pixels into cells."""

from collections import Counter
from collections.abc import Sequence
from string import ascii_letters

from PIL import Image

from nonokit.author.images import WHITE
from nonokit.author.pixel_art import contrast
from nonokit.grid import BLANK, FILLED

Color = tuple[int, ...]

_FAINT = 32  # how far from the paper's colour a pixel can be and still be paper
_NAMED = {
    "k": (0, 0, 0),
    "r": (220, 30, 30),
    "g": (40, 160, 60),
    "b": (40, 80, 220),
    "y": (250, 220, 40),
    "o": (250, 140, 20),
    "p": (140, 60, 170),
    "n": (130, 80, 40),
    "c": (90, 200, 230),
    "s": (150, 150, 150),
    "m": (250, 130, 190),
    "w": WHITE,
}


def dark_ink(image: Image.Image, threshold: int | None, invert: bool) -> Image.Image:
    """A mask of the dark pixels, or of the light ones if inverted."""
    gray = image.convert("L")
    cut = _split(gray.histogram()) if threshold is None else threshold
    return gray.point([255 * ((level < cut) != invert) for level in range(256)])


def colored_ink(image: Image.Image) -> Image.Image:
    """A mask of all but the paper, which is white or else a colour that surrounds the picture."""
    small = image.resize((min(image.width, 100), min(image.height, 100)), Image.Resampling.NEAREST)
    pixels, width = _pixels(small), small.width
    border = pixels[:width] + pixels[-width:] + pixels[::width] + pixels[width - 1 :: width]
    usual = tuple(sorted(channel)[len(border) // 2] for channel in zip(*border, strict=True))
    surrounds = 4 * sum(_alike(pixel, usual) for pixel in border) >= 3 * len(border)
    # A dark surround with white inside it is a frame.
    framed = sum(usual) < 200 and any(_alike(pixel, WHITE) for pixel in pixels)
    paper = usual if surrounds and not framed else WHITE
    away = contrast(image, Image.new("RGB", image.size, paper))
    return away.point([255 * (step > _FAINT) for step in range(256)])


def black_cells(ink: Image.Image, size: tuple[int, int]) -> str:
    """The cells in reading order. The cut adapts, or thin lines would cover no cell enough."""
    covered = ink.resize(size, Image.Resampling.BOX)
    cut = min(_split(covered.histogram()), 128)
    return "".join(FILLED if share >= cut else BLANK for share in covered.tobytes())


def colored_cells(
    image: Image.Image, ink: Image.Image, size: tuple[int, int], colors: int
) -> tuple[str, dict[str, str]]:
    """The cells in reading order, and their palette.

    Each takes its commonest colour, since an average would invent colours along every edge.
    """
    filled = black_cells(ink, size)
    fine = min(image.width, 6 * size[0]), min(image.height, 6 * size[1])
    image, ink = (each.resize(fine, Image.Resampling.NEAREST) for each in (image, ink))
    inked = [pixel for pixel, mark in zip(_pixels(image), ink.tobytes(), strict=True) if mark]
    if not inked:
        return BLANK * len(filled), {}
    chosen = _main_colors(inked, colors)
    nearest = {
        pixel: min(range(len(chosen)), key=lambda i: _distance(chosen[i], pixel))
        for pixel in set(inked)
    }
    labels = Image.frombytes("L", fine, bytes(nearest.get(pixel, 255) for pixel in _pixels(image)))
    shares = [
        labels.point([255 * (label == i) for label in range(256)])
        .resize(size, Image.Resampling.BOX)
        .tobytes()
        for i in range(len(chosen))
    ]
    letters = _letters(chosen)
    cells = "".join(
        letters[votes.index(max(votes))] if cell == FILLED and any(votes) else BLANK
        for cell, votes in zip(filled, zip(*shares, strict=True), strict=True)
    )
    named = zip(letters, chosen, strict=True)
    return cells, {letter: "#" + bytes(color).hex() for letter, color in named if letter in cells}


def _main_colors(pixels: list[Color], most: int) -> list[Color]:
    counts = Counter(pixels)
    if len(counts) <= most:
        return [color for color, _ in counts.most_common()]
    # Median cut spends its colours on the largest areas. So it is asked for plenty, and the
    # nearest are merged, which keeps a small red beak and leaves no two that a player confuses.
    strip = Image.frombytes("RGB", (len(pixels), 1), b"".join(map(bytes, pixels)))
    if len(counts) > 64:
        counts = Counter(_pixels(strip.quantize(64, kmeans=2).convert("RGB")))
    while len(counts) > 1:
        pairs = [(a, b) for a in counts for b in counts if (counts[a], a) > (counts[b], b)]
        kept, merged = min(pairs, key=lambda pair: _distance(*pair) * counts[pair[1]] ** 0.5)
        if len(counts) <= most:
            kept, merged = min(pairs, key=lambda pair: _distance(*pair))
            if not _alike(kept, merged):
                break
        counts[kept] += counts.pop(merged)
    return [color for color, _ in counts.most_common()]


def _letters(colors: Sequence[Color]) -> list[str]:
    """A letter for each colour: that of its name where that is free."""
    letters: list[str] = []
    for color in colors:
        name = min(_NAMED, key=lambda name: _distance(_NAMED[name], color))
        spare = sorted(ascii_letters, key=lambda letter: letter in _NAMED)
        letters.append(next(letter for letter in (name, *spare) if letter not in letters))
    return letters


def _split(histogram: list[int]) -> int:
    """The level that best parts the dark from the light, by Otsu's method. 128 if all are alike."""
    count, total = sum(histogram), sum(level * n for level, n in enumerate(histogram))
    below, below_total, scores = 0, 0, {}
    for level, n in enumerate(histogram):
        if 0 < below < count:
            scores[level] = (total * below - below_total * count) ** 2 / (below * (count - below))
        below, below_total = below + n, below_total + level * n
    top = max(scores.values(), default=0)
    best = [level for level, score in scores.items() if score == top]
    return best[len(best) // 2] if best else 128


def _pixels(image: Image.Image) -> list[Color]:
    data = image.tobytes()
    return list(zip(data[::3], data[1::3], data[2::3], strict=True))


def _distance(one: Color, other: Color) -> int:
    return sum((a - b) ** 2 for a, b in zip(one, other, strict=True))


def _alike(one: Color, other: Color) -> bool:
    return all(abs(a - b) <= _FAINT for a, b in zip(one, other, strict=True))
