"""The colours of a puzzle's numbers, or of their boxes.

Highlights and finished clues have colours too. What tells a palette from those is that each of its
colours adds up to the same in the rows as in the columns.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from nonokit.clues import Block, Clue, Line, least_room, shared_block
from nonokit.formats.spelling.colors import Palette, initials_for
from nonokit.scanning.choosing import Option, Options
from nonokit.scanning.clusters import closest_pair, distances, ever_more_centres
from nonokit.scanning.digits import Digits
from nonokit.scanning.lanes import DEAREST, Lanes, Wording
from nonokit.scanning.pixels import Floats

_MOST_COLORS = 12
_LEAST_APART = 12
_WIDEST = 60  # less is only the stripes of the lanes, or the light
_LIKELY_UNEVEN, _MOST_UNEVEN = 0.03, 0.12
_PALEST = 1.7
_MOST_OPTIONS = 40


class Coloring(NamedTuple):
    palette: dict[str, str]
    costs: Floats | None = None
    """For each digit and colour."""
    uneven: float = 0
    """The share of the cells by which the colours' totals disagree."""
    blurred: bool = False
    """Whether a colour varies so much that it may be two."""


BLACK_AND_WHITE = Coloring({})


def colorings(lanes: Lanes, digits: Digits) -> list[Coloring]:
    """The few palettes that may be meant, likeliest first. One is black and white."""
    numbers = [
        (line, number)
        for line, wordings in lanes.items()
        for number in wordings[0].numbers
        if number.value
    ]
    if len(numbers) < 4:
        return [BLACK_AND_WHITE]
    lengths = np.array(
        [number.value * (1 if line.axis == "row" else -1) for line, number in numbers]
    )
    found = []
    for looks, colors in _looks(digits.patches):
        means, shown = (
            np.array([some[list(number.digits)].mean(0) for _, number in numbers])
            for some in (looks, colors)
        )
        for centres in islice(ever_more_centres(means, _MOST_COLORS), 1, None):
            apart = distances(means, centres)
            kinds = apart.argmin(1)
            members = [kinds == kind for kind in range(len(centres))]
            in_both = all(
                lengths[kind].max(initial=0) > 0 > lengths[kind].min(initial=0) for kind in members
            )
            uneven = (
                sum(abs(lengths[kind].sum()) for kind in members) - abs(lengths.sum())
            ) / np.abs(lengths).sum()
            spread = max(4, float(np.sqrt((apart.min(1) ** 2).mean())))
            if (
                in_both
                and uneven <= _MOST_UNEVEN
                and distances(centres, centres).max() > _WIDEST
                and closest_pair(centres) > max(_LEAST_APART, 2.5 * spread)
            ):
                costs = distances(looks, centres) / spread * 2
                blurred = bool((apart.min(1) > 0.45 * min(80, closest_pair(centres))).sum() > 1)
                palette = _palette([np.median(shown[kind], 0) for kind in members])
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
    """As finished clues are."""
    return all(np.ptp(list(bytes.fromhex(rgb[1:]))) < 30 for rgb in palette.values())


def _looks(patches: Floats) -> Iterator[tuple[Floats, Floats]]:
    """For the boxes and then for the ink: what to compare digits by, and their colours."""
    rims = np.concatenate(
        [
            patches[:, [0, -1]].reshape(len(patches), -1, 3),
            patches[:, :, [0, -1]].reshape(len(patches), -1, 3),
        ],
        1,
    )
    ground = np.median(rims, 1)
    yield ground, ground
    marks = patches[:, 2:-2, 2:-2].reshape(len(patches), -1, 3) - ground[:, None]
    strengths = np.linalg.norm(marks, axis=2)
    strength = np.percentile(strengths, 95, 1)[:, None] + 1
    # Thin strokes never reach their full colour, but its direction from the ground is the same.
    hue = (marks * (strengths > 0.25 * strength)[..., None]).sum(1)
    hue /= np.linalg.norm(hue, axis=1, keepdims=True) + 1e-6
    # Most palettes have black, which shows how much paler than their ink the strokes are.
    is_black = hue.sum(1) < -0.99 * 3**0.5
    paling = (
        np.median((np.linalg.norm(ground, axis=1) / strength[:, 0])[is_black])
        if is_black.any()
        else 1
    )
    inks = ground + hue * strength * np.clip(paling, 1, _PALEST)
    yield np.hstack([200 * hue, 50 * np.log(strength)]), inks.clip(0, 255)


def _palette(colors: list[Floats]) -> dict[str, str]:
    palette = Palette()
    for number, color in enumerate(colors):
        rgb = "#" + bytes(np.round(color).astype(np.uint8)).hex()
        palette.add(str(number), rgb, initials_for(rgb))
    return palette.colors


def options_of(lanes: Lanes, coloring: Coloring, width: int, height: int) -> Options:
    """For each line, the clues that it may have and that fit it, likeliest first."""
    options: Options = {}
    for line, wordings in lanes.items():
        room, cheapest = width if line.axis == "row" else height, dict[Clue, float]()
        for cost, clue in sorted(
            each for wording in wordings for each in _colored(wording, coloring)
        ):
            if cost < DEAREST and least_room(clue) <= room:
                cheapest.setdefault(clue, cost)
        options[line] = [Option(cost, clue) for clue, cost in cheapest.items()][:_MOST_OPTIONS]
    return options


def plain_clues(lanes: Lanes, coloring: Coloring) -> dict[Line, Clue]:
    """What the lanes seem to say, whether or not it can be so."""
    return {line: _colored(wordings[0], coloring)[0][1] for line, wordings in lanes.items()}


def _colored(wording: Wording, coloring: Coloring) -> list[tuple[float, Clue]]:
    numbers = [number for number in wording.numbers if number.value]
    if coloring.costs is None:
        return [(wording.cost, tuple(shared_block(number.value) for number in numbers))]
    clues: list[tuple[float, Clue]] = [(wording.cost, ())]
    for value, digits in numbers:
        costs = coloring.costs[list(digits)].mean(0)
        prices = dict(zip(coloring.palette, (costs - costs.min()).tolist(), strict=True))
        longer = (
            (cost + price, (*clue, Block(value, color)))
            for cost, clue in clues
            for color, price in prices.items()
            if price < DEAREST
        )
        clues = sorted(longer)[:8]
    return clues
