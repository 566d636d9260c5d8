"""Works out a puzzle's palette from the colours of its numbers, or of their boxes.

Highlights and finished clues have colours too. What tells a palette from those is that each of its
colours adds up to the same in the rows as in the columns.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from nonokit.clues import BLOT, Block, Clue, Line, least_room, shared_block
from nonokit.formats.spelling.colors import Palette, initials_for
from nonokit.scanning.clues.fading import unfaded_boxes
from nonokit.scanning.clues.search import Option, Options
from nonokit.scanning.kmeans import centres_for_each_count, closest_pair, distances
from nonokit.scanning.ocr.digits import Digits
from nonokit.scanning.ocr.smudges import Smudges
from nonokit.scanning.ocr.transcription import MAX_READING_COST, Number, Transcript, Transcripts
from nonokit.scanning.pixels import Flags, Floats

_MOST_COLORS = 12
_MOST_STRAYS = 3
_MOST_TRIED = 2  # Besides these likeliest palettes, the best of each look is tried.
_LEAST_COLOR_DISTANCE = 12
# Colours that all lie closer than this are only striped strips, or uneven light.
_LEAST_PALETTE_WIDTH = 60
_LIKELY_UNEVEN, _MOST_UNEVEN = 0.03, 0.12
_MOST_PALING = 1.7
_FAINT = 0.45  # A faded digit has at most this share of the greatest contrast.
_TWIN_DISTANCE = 16
_MOST_OPTIONS = 40
_MOST_COLORED_CLUES = 8  # This many are kept of each transcript.

_PricedBlocks = list[tuple[float, Block]]


class Coloring(NamedTuple):
    palette: dict[str, str]
    costs: Floats | None = None
    """This holds the cost of taking each digit to be in each colour."""
    uneven: float = 0
    """This is the share of the cells by which the rows' and the columns' colour totals disagree."""
    blurred: bool = False
    """This is true if a colour varies so much that it may be two."""
    faded: int = 0
    """This many of the colours seem to be others that a program has faded."""


BLACK_AND_WHITE = Coloring({})


class _Look(NamedTuple):
    """One way to see the digits' colours. Each field has an entry for each digit."""

    features: Floats
    """The digits are clustered by these."""
    shown: Floats
    boxes: Floats
    faded: Floats
    """This is 1 for a digit that is seen faded, and otherwise 0."""


class _Numbers:
    """The numbers of the likeliest transcripts."""

    def __init__(self, strips: Transcripts, digits: Digits, smudges: Smudges) -> None:
        self._hidden = Counter[str](
            line.axis
            for line, smudged in smudges.items()
            for number in smudged.transcript.numbers
            if smudged.is_solid and number.value == BLOT
        )
        found = [
            (line, number)
            for line, transcripts in strips.items()
            for number in transcripts[0].numbers
            if number.value
        ]
        ends = [(number.digits[0], number.digits[-1]) for _, number in found]
        self._ends = np.array(ends, int).reshape(-1, 2)
        self.contrasts = self.means(digits.contrasts)
        # The columns' lengths are negative, so that a true colour's add up to nothing.
        self.lengths = np.array(
            [number.value if line.axis == "row" else -number.value for line, number in found]
        )

    def unmatched(self, groups: list[Flags]) -> float:
        """Returns by how much the colours' totals disagree, beyond what the whole totals do.

        Each number that a blot hides may make up what its side lacks in one colour.
        """
        excess = np.sort([self.lengths[group].sum() for group in groups])
        for side, sign, axis in (excess, -1, "row"), (excess[::-1], 1, "column"):
            shortest = side[: self._hidden[axis]]
            shortest[np.sign(shortest) == sign] = 0
        return float(np.abs(excess).sum() - abs(excess.sum()))

    def means(self, by_digit: Floats) -> Floats:
        """Averages the values of each number's first and last digit."""
        return np.asarray(by_digit[self._ends].mean(1))


def colorings(strips: Transcripts, digits: Digits, smudges: Smudges) -> list[Coloring]:
    """Returns the few palettes that may be meant, likeliest first. One is black and white."""
    numbers = _Numbers(strips, digits, smudges)
    if len(numbers.lengths) < 4:
        return [BLACK_AND_WHITE]
    found: dict[frozenset[bytes], Coloring] = {}
    leaders = []
    for look in _looks(strips, digits):
        means = numbers.means(look.features)
        counts = islice(centres_for_each_count(means, _MOST_COLORS + _MOST_STRAYS), 1, None)
        groupings = filter(None, (_grouped(numbers, look, means, centres) for centres in counts))
        # Where several looks group the numbers alike, the first has the truest colours.
        ours = [found.setdefault(groups, coloring) for groups, coloring in groupings]
        leaders += sorted(ours, key=_rank)[:1]
    best = [
        one
        for place, one in enumerate(sorted(found.values(), key=_rank))
        if place < _MOST_TRIED or any(one is leader for leader in leaders)
    ]
    likely = [one for one in best if one.uneven < _LIKELY_UNEVEN and not _is_grey(one.palette)]
    return [
        *likely,
        BLACK_AND_WHITE,
        *(one for one in best if not any(one is other for other in likely)),
    ]


def _rank(coloring: Coloring) -> float:
    """Merged colours add up as well as the true ones do, so more colours are likelier.

    But so does a faded colour, when the same cells are ticked off in their rows and their columns.
    """
    return coloring.uneven - 0.004 * (len(coloring.palette) - 2 * coloring.faded)


def _grouped(
    numbers: _Numbers, look: _Look, means: Floats, centres: Floats
) -> tuple[frozenset[bytes], Coloring] | None:
    """Takes each centre for a colour, and returns the groups and their coloring if they add up."""
    lengths, nearest = numbers.lengths, distances(means, centres).argmin(1)
    # A colour has blocks in both the rows and the columns. Other clusters are stray text.
    is_color = np.array(
        [len(set(np.sign(lengths[nearest == centre]))) == 2 for centre in range(len(centres))]
    )
    is_stray, centres = ~is_color[nearest], centres[is_color]
    if not 2 <= len(centres) <= _MOST_COLORS or is_stray.sum() > _MOST_STRAYS:
        return None
    apart = distances(means, centres)
    members = [apart.argmin(1) == centre for centre in range(len(centres))]
    uneven = numbers.unmatched([group & ~is_stray for group in members]) / np.abs(lengths).sum()
    spread = max(4, float(np.sqrt((apart.min(1)[~is_stray] ** 2).mean())))
    if (
        uneven > _MOST_UNEVEN
        or distances(centres, centres).max() <= _LEAST_PALETTE_WIDTH
        or closest_pair(centres) <= max(_LEAST_COLOR_DISTANCE, 2.5 * spread)
    ):
        return None
    costs = distances(look.features, centres) / spread * 2
    off_color, too_far = apart.min(1), 0.45 * min(80, closest_pair(centres))
    blurred = bool((off_color > too_far).sum() > 1)
    # Text beside the clues may fall into a group, and must not lend it its colour.
    typical = [
        group & (off_color <= max(too_far, np.median(off_color[group]))) for group in members
    ]
    # A colour is at its truest in the numbers that have not faded.
    vivid = [
        group & (numbers.contrasts > 0.7 * numbers.contrasts[group].max()) for group in typical
    ]
    boxes, shown = (
        np.array([np.median(colors[group], 0) for group in vivid])
        for colors in map(numbers.means, (look.boxes, look.shown))
    )
    # On boxes of different colours, the ink differs only so that it can be read.
    palette = _palette(boxes if closest_pair(boxes) > _LEAST_PALETTE_WIDTH / 2 else shown)
    # A dark box on a dark page fades too little to be restored, and leaves a twin of its colour.
    has_twin = np.sort(distances(centres, centres))[:, 1] < _TWIN_DISTANCE
    is_faint = numbers.contrasts < _FAINT * numbers.contrasts.max()
    faded = sum(
        bool(numbers.means(look.faded)[group].mean() > 0.5 or (twinned and is_faint[group].all()))
        for group, twinned in zip(members, has_twin, strict=True)
    )
    coloring = Coloring(palette, costs - costs.min(1, keepdims=True), uneven, blurred, faded)
    return frozenset(group.tobytes() for group in members), coloring


def _is_grey(palette: dict[str, str]) -> bool:
    """Says whether every colour is a grey, as when a program fades the finished clues."""
    return all(np.ptp(list(bytes.fromhex(rgb[1:]))) < 30 for rgb in palette.values())


def _looks(strips: Transcripts, digits: Digits) -> Iterator[_Look]:
    """Yields the boxes as they were before they faded, then as they are, and then the ink."""
    used = digits.only(np.array([n for some in strips.values() for n in some[0].digits]))
    has_boxes = np.ptp(used.boxes, 0).max() > _LEAST_PALETTE_WIDTH / 2
    is_faint = digits.contrasts < _FAINT * used.contrasts.max()
    faded = np.zeros_like(digits.contrasts)
    for boxes in unfaded_boxes(strips, digits) if has_boxes else ():
        yield _Look(boxes, boxes, boxes, np.zeros_like(faded))
        faded[is_faint & (boxes != digits.boxes).any(1)] = 1
    yield _Look(digits.boxes, digits.boxes, digits.boxes, faded)
    # Most palettes have black, which shows how much paler than their ink the strokes are.
    is_black = used.hues.sum(1) < -0.99 * 3**0.5
    palings = (np.linalg.norm(used.boxes, axis=1) / used.contrasts)[is_black]
    paling = np.clip(np.median(palings), 1, _MOST_PALING) if is_black.any() else 1
    inks = digits.boxes + digits.hues * digits.contrasts[:, None] * paling
    features = np.hstack([200 * digits.hues, 50 * np.log(digits.contrasts)[:, None]])
    yield _Look(features, inks.clip(0, 255), digits.boxes, faded)


def _palette(colors: Floats) -> dict[str, str]:
    palette = Palette()
    for number, color in enumerate(colors):
        rgb = "#" + bytes(np.round(color).astype(np.uint8)).hex()
        palette.add(str(number), rgb, initials_for(rgb))
    return palette.colors


def options_of(strips: Transcripts, coloring: Coloring, width: int, height: int) -> Options:
    """Returns the clues that each line may have and that fit in it, likeliest first."""
    options: Options = {}
    # A line's many transcripts are made of the same few numbers.
    blocks_for = cache(partial(_priced_blocks, coloring))
    for line, transcripts in strips.items():
        room, cheapest = width if line.axis == "row" else height, dict[Clue, float]()
        for cost, clue in sorted(
            each for transcript in transcripts for each in _colored(transcript, blocks_for)
        ):
            if cost < MAX_READING_COST and least_room(clue) <= room:
                cheapest.setdefault(clue, cost)
        options[line] = [Option(cost, clue) for clue, cost in cheapest.items()][:_MOST_OPTIONS]
    return options


def clues_as_seen(strips: Transcripts, coloring: Coloring) -> dict[Line, Clue]:
    """Returns what each strip seems to say, whether or not such a clue can be right."""
    blocks_for = partial(_priced_blocks, coloring)
    return {
        line: _colored(transcripts[0], blocks_for)[0][1] for line, transcripts in strips.items()
    }


def _priced_blocks(coloring: Coloring, number: Number) -> _PricedBlocks:
    """Returns the block in each colour that the number may have, with that colour's cost."""
    if coloring.costs is None:
        return [(0, shared_block(number.value))]
    if number.value == BLOT:
        # A smudge has a colour of its own, so the number's is left to the solver.
        return [(0, Block(BLOT, color)) for color in coloring.palette]
    costs = coloring.costs[list(number.digits)].mean(0)
    return [
        (price, Block(number.value, color))
        for color, price in zip(coloring.palette, (costs - costs.min()).tolist(), strict=True)
        if price < MAX_READING_COST
    ]


def _colored(
    transcript: Transcript, blocks_for: Callable[[Number], _PricedBlocks]
) -> list[tuple[float, Clue]]:
    clues: list[tuple[float, Clue]] = [(transcript.cost, ())]
    has_blot = any(number.value == BLOT for number in transcript.numbers)
    most = _MOST_OPTIONS if has_blot else _MOST_COLORED_CLUES
    for number in transcript.numbers:
        if number.value:
            blocks = blocks_for(number)
            longer = [
                (cost + price, (*clue, block)) for cost, clue in clues for price, block in blocks
            ]
            clues = sorted(longer)[:most]
    return clues
