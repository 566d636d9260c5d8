"""Telling a picture's ink from its paper, and turning pixels into cells."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress
from string import ascii_letters

from PIL import Image, ImageFilter, ImageOps

from nonokit.author.images import WHITE
from nonokit.author.pixel_art import contrast
from nonokit.grid import BLANK, FILLED

Color = tuple[int, ...]

_FAINT = 32  # how far from the paper's colour a pixel can be and still be paper
_THIN = 32  # of 255, the least share of a cell that a line through it covers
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
    dark = gray.point([255 * ((level < cut) != invert) for level in range(256)])
    if threshold is None and not invert and (paper := _surround(image)) and sum(paper) > 400:
        # A yellow duck on a blue sky is no darker than it, and would leave only an eye.
        figure = _unlike(image, paper, 3 * _FAINT)
        if _extent(dark) < 0.7 * _extent(figure):
            return figure
    return dark


def colored_ink(image: Image.Image, colors: int) -> Image.Image:
    """A mask of all but the paper, which is white or else a colour that surrounds the picture."""
    paper = _surround(image) or WHITE
    on_white = _unlike(image, WHITE, _FAINT)
    has_white = on_white.getextrema()[0] == 0
    framed = has_white and sum(paper) < 200
    if framed or image.getcolors(colors + has_white):  # then no colour need be given up
        return on_white
    return _unlike(image, paper, _FAINT)


def black_cells(ink: Image.Image, size: tuple[int, int]) -> str:
    """The cells in reading order. The cut adapts, or thin lines would cover no cell enough."""
    covered = ink.resize(size, Image.Resampling.BOX)
    cut = min(_split(covered.histogram()), 128)
    # Beyond the picture there is paper beside a line, but more line at its end.
    shares, ends = (ImageOps.expand(covered, 1, beyond).tobytes() for beyond in (0, 255))
    width = size[0] + 2

    def on_thin_line(cell: int, across: int, along: int) -> bool:
        crest = shares[cell - across] < shares[cell] >= max(shares[cell + across], _THIN)
        return crest and min(ends[cell - along], ends[cell + along]) >= _THIN

    return "".join(
        FILLED
        if shares[cell] >= cut or on_thin_line(cell, 1, width) or on_thin_line(cell, width, 1)
        else BLANK
        for r in range(1, size[1] + 1)
        for cell in range(r * width + 1, (r + 1) * width - 1)
    )


def colored_cells(
    image: Image.Image, ink: Image.Image, size: tuple[int, int], colors: int
) -> tuple[str, dict[str, str]]:
    """The cells in reading order, and their palette.

    Each takes its commonest colour, since an average would invent colours along every edge.
    """
    filled = black_cells(ink, size)
    fine = min(image.width, 6 * size[0]), min(image.height, 6 * size[1])
    image, ink = (each.resize(fine, Image.Resampling.NEAREST) for each in (image, ink))
    pixels = _pixels(image)
    inked = list(compress(pixels, ink.tobytes()))
    if not inked:
        return BLANK * len(filled), {}
    # Where ink meets paper the two blend, and such a fringe must not use up a colour.
    inner = list(compress(pixels, ink.filter(ImageFilter.MinFilter(3)).tobytes()))
    chosen = _main_colors(inner if fine != size and 2 * len(inner) > len(inked) else inked, colors)
    nearest = {
        pixel: min(range(len(chosen)), key=lambda i: _distance(chosen[i], pixel))
        for pixel in set(inked)
    }
    labels = Image.frombytes("L", fine, bytes(nearest.get(pixel, 255) for pixel in pixels))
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


def _surround(image: Image.Image) -> Color | None:
    """The colour of most of the picture's border, if it has one."""
    small = image.resize((min(image.width, 100), min(image.height, 100)), Image.Resampling.NEAREST)
    pixels, width = _pixels(small), small.width
    border = pixels[:width] + pixels[-width:] + pixels[::width] + pixels[width - 1 :: width]
    usual = tuple(sorted(channel)[len(border) // 2] for channel in zip(*border, strict=True))
    return usual if 4 * sum(_alike(pixel, usual) for pixel in border) >= 3 * len(border) else None


def _unlike(image: Image.Image, color: Color, least: int) -> Image.Image:
    away = contrast(image, Image.new("RGB", image.size, color))
    return away.point([255 * (step > least) for step in range(256)])


def _extent(mask: Image.Image) -> int:
    left, top, right, bottom = mask.getbbox() or (0, 0, 0, 0)
    return (right - left) * (bottom - top)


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
