"""Works out a puzzle's palette from the colours of its numbers, or of their boxes.

Highlights and finished clues have colours too. What tells a palette from those is that each of its
colours adds up to the same in the rows as in the columns.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from nonokit.clues import Block, Clue, Line, least_room, shared_block
from nonokit.formats.spelling.colors import Palette, initials_for
from nonokit.scanning.clues.search import Option, Options
from nonokit.scanning.kmeans import centres_for_each_count, closest_pair, distances
from nonokit.scanning.ocr.digits import Digits
from nonokit.scanning.ocr.transcription import MAX_READING_COST, Transcript, Transcripts
from nonokit.scanning.pixels import Floats

_MOST_COLORS = 12
_LEAST_COLOR_DISTANCE = 12
# Colours that all lie closer than this are only striped strips, or uneven light.
_LEAST_PALETTE_WIDTH = 60
_LIKELY_UNEVEN, _MOST_UNEVEN = 0.03, 0.12
_MOST_PALING = 1.7
_MOST_OPTIONS = 40


class Coloring(NamedTuple):
    palette: dict[str, str]
    costs: Floats | None = None
    """This holds the cost of taking each digit to be in each colour."""
    uneven: float = 0
    """This is the share of the cells by which the rows' and the columns' colour totals disagree."""
    blurred: bool = False
    """This is true if a colour varies so much that it may be two."""


BLACK_AND_WHITE = Coloring({})


def colorings(strips: Transcripts, digits: Digits) -> list[Coloring]:
    """Returns the few palettes that may be meant, likeliest first. One is black and white."""
    numbers = [
        (line, number)
        for line, transcripts in strips.items()
        for number in transcripts[0].numbers
        if number.value
    ]
    if len(numbers) < 4:
        return [BLACK_AND_WHITE]
    lengths = np.array(
        [number.value * (1 if line.axis == "row" else -1) for line, number in numbers]
    )
    found = []
    for features, colors in _color_features(digits.patches):
        means, shown = (
            np.array([some[list(number.digits)].mean(0) for _, number in numbers])
            for some in (features, colors)
        )
        for centres in islice(centres_for_each_count(means, _MOST_COLORS), 1, None):
            apart = distances(means, centres)
            clusters = apart.argmin(1)
            members = [clusters == cluster for cluster in range(len(centres))]
            in_both = all(
                lengths[cluster].max(initial=0) > 0 > lengths[cluster].min(initial=0)
                for cluster in members
            )
            uneven = (
                sum(abs(lengths[cluster].sum()) for cluster in members) - abs(lengths.sum())
            ) / np.abs(lengths).sum()
            spread = max(4, float(np.sqrt((apart.min(1) ** 2).mean())))
            if (
                in_both
                and uneven <= _MOST_UNEVEN
                and distances(centres, centres).max() > _LEAST_PALETTE_WIDTH
                and closest_pair(centres) > max(_LEAST_COLOR_DISTANCE, 2.5 * spread)
            ):
                costs = distances(features, centres) / spread * 2
                blurred = bool((apart.min(1) > 0.45 * min(80, closest_pair(centres))).sum() > 1)
                palette = _palette([np.median(shown[cluster], 0) for cluster in members])
                found.append(
                    Coloring(palette, costs - costs.min(1, keepdims=True), uneven, blurred)
                )
    found = sorted(found, key=lambda coloring: coloring.uneven - 0.004 * len(coloring.palette))[:3]
    likely = [one for one in found if one.uneven < _LIKELY_UNEVEN and not _is_grey(one.palette)]
    return [
        *likely,
        BLACK_AND_WHITE,
        *(one for one in found if not any(one is other for other in likely)),
    ]


def _is_grey(palette: dict[str, str]) -> bool:
    """Says whether every colour is a grey, as when a program fades the finished clues."""
    return all(np.ptp(list(bytes.fromhex(rgb[1:]))) < 30 for rgb in palette.values())


def _color_features(patches: Floats) -> Iterator[tuple[Floats, Floats]]:
    """Yields features to cluster the digits by, and their colours: for the boxes, then the ink."""
    rims = np.concatenate(
        [
            patches[:, [0, -1]].reshape(len(patches), -1, 3),
            patches[:, :, [0, -1]].reshape(len(patches), -1, 3),
        ],
        1,
    )
    background = np.median(rims, 1)
    yield background, background
    marks = patches[:, 2:-2, 2:-2].reshape(len(patches), -1, 3) - background[:, None]
    strengths = np.linalg.norm(marks, axis=2)
    strength = np.percentile(strengths, 95, 1)[:, None] + 1
    # Thin strokes never reach their full colour, but they differ from the background in the same
    # direction.
    hue = (marks * (strengths > 0.25 * strength)[..., None]).sum(1)
    hue /= np.linalg.norm(hue, axis=1, keepdims=True) + 1e-6
    # Most palettes have black, which shows how much paler than their ink the strokes are.
    is_black = hue.sum(1) < -0.99 * 3**0.5
    paling = (
        np.median((np.linalg.norm(background, axis=1) / strength[:, 0])[is_black])
        if is_black.any()
        else 1
    )
    inks = background + hue * strength * np.clip(paling, 1, _MOST_PALING)
    yield np.hstack([200 * hue, 50 * np.log(strength)]), inks.clip(0, 255)


def _palette(colors: list[Floats]) -> dict[str, str]:
    palette = Palette()
    for number, color in enumerate(colors):
        rgb = "#" + bytes(np.round(color).astype(np.uint8)).hex()
        palette.add(str(number), rgb, initials_for(rgb))
    return palette.colors


def options_of(strips: Transcripts, coloring: Coloring, width: int, height: int) -> Options:
    """Returns the clues that each line may have and that fit in it, likeliest first."""
    options: Options = {}
    for line, transcripts in strips.items():
        room, cheapest = width if line.axis == "row" else height, dict[Clue, float]()
        for cost, clue in sorted(
            each for transcript in transcripts for each in _colored(transcript, coloring)
        ):
            if cost < MAX_READING_COST and least_room(clue) <= room:
                cheapest.setdefault(clue, cost)
        options[line] = [Option(cost, clue) for clue, cost in cheapest.items()][:_MOST_OPTIONS]
    return options


def clues_as_seen(strips: Transcripts, coloring: Coloring) -> dict[Line, Clue]:
    """Returns what each strip seems to say, whether or not such a clue can be right."""
    return {line: _colored(transcripts[0], coloring)[0][1] for line, transcripts in strips.items()}


def _colored(transcript: Transcript, coloring: Coloring) -> list[tuple[float, Clue]]:
    numbers = [number for number in transcript.numbers if number.value]
    if coloring.costs is None:
        return [(transcript.cost, tuple(shared_block(number.value) for number in numbers))]
    clues: list[tuple[float, Clue]] = [(transcript.cost, ())]
    for value, digits in numbers:
        costs = coloring.costs[list(digits)].mean(0)
        prices = dict(zip(coloring.palette, (costs - costs.min()).tolist(), strict=True))
        longer = (
            (cost + price, (*clue, Block(value, color)))
            for cost, clue in clues
            for color, price in prices.items()
            if price < MAX_READING_COST
        )
        clues = sorted(longer)[:8]
    return clues
