"""A sprite in black and white, in each style, and how much of it each keeps."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nonokit.author.tracing.filters import Levels, neighbours, rim_of
from nonokit.author.tracing.pixels import Mask
from nonokit.author.tracing.sprites import Sprite

# A neighbour at a side counts for more than one at a corner.
_WEIGHTS = np.array([1] * 4 + [0.3] * 4, np.float32)[:, None, None]
# A part whose lightness is below this is filled even in an outline.
_DARK = 30
# An edge is worth this much if it is only a line drawn round the subject.
_DRAWN_RIM = 0.3
# The likeness from afar has this weight, where that of the edges has 1.
_FROM_AFAR = 1.1
# Each neighbour pulls a cell that is in doubt towards its own state by this much.
_PULL = 0.25
# An edge is worth this much if its light side is the filled one.
_INVERTED = 0.75
# An invented edge, a speck and a cell of the wrong tone each cost this many edges.
_MADE_UP, _SPECK, _WRONG_TONE = 0.22, 0.25, 0.1


class Version(NamedTuple):
    style: str
    cells: NDArray[Any]
    """Whether each is filled or, with a palette, its colour counted from 1."""
    likeness: float
    palette: dict[str, str] | None = None


def versions(sprite: Sprite, gain: float, has_ground: bool) -> Iterator[Version]:
    """Yields versions of a sprite in each style.

    All of them fill the dark side of every edge that stands out, and they differ in what lies
    between the edges.
    """
    body, light = sprite.body, sprite.tones[0]
    beside = neighbours(body)
    rim = rim_of(body) if has_ground else np.zeros_like(body)
    steps = neighbours(sprite.tones) - sprite.tones
    contrasts = gain * np.linalg.norm(steps, axis=1) * (beside & body)
    contrasts *= np.where(
        (rim & (steps[:, 0] > 0)) | (neighbours(rim) & (steps[:, 0] < 0)), _DRAWN_RIM, 1
    )
    # Among many edges, as in fur or foliage, only the strongest are worth a cell.
    clutter = _blurred(_blurred(contrasts[:4].mean(0)))
    edges = np.clip((contrasts - 8 - clutter / 2) / 18, 0, 1)
    darker = (_WEIGHTS * edges * np.sign(steps[:, 0].round(2))).sum(0) + sprite.strokes

    fields = [("outline", darker + np.clip((_DARK - light) / 15, -0.7, 1))]
    for level in _levels(light[body]):
        fields.append(("shaded", darker + np.clip((level - light) / 8, -1, 1.2)))
    # A busy picture is clearer where its strokes are left to blend.
    for level in _levels(sprite.shades[body])[:-1]:
        fields.append(("shaded", np.clip((level - sprite.shades) / 8, -1.5, 1.5)))
    usual = _usual(sprite.tones[:, body])
    away = gain * np.linalg.norm(sprite.tones - usual[:, None, None], axis=0)
    farther = (_WEIGHTS * edges * np.sign((away - neighbours(away)).round(2))).sum(0)
    strokes = sprite.strokes if usual[0] > _DARK else 0
    cut = farther + strokes + np.clip((away - 35) / 12, -1.2, 1)
    fields.append(("silhouette", -cut))
    # Where all is busy, the shape says more than its markings.
    busyness = np.clip((_blurred(_blurred(edges[:4].mean(0))) - 0.22) / 0.2, 0, 1)
    fields.append(("silhouette", 5 * busyness - cut))
    fields.append(("silhouette", 1 + 3 * busyness - cut - np.clip((light - 75) / 5, 0, 3)))

    # A rim that meets only at corners is seldom fair, and a bolder one most often is.
    bold = body & ~beside.all(0)
    rims = [rim, bold, bold | _shadow(body)] if has_ground else [rim]
    stacked = np.stack([field for _, field in fields])
    filled = np.concatenate([_settled(stacked, body, each) for each in rims])
    scores = _likeness(filled, sprite, contrasts * (1 - 0.8 * busyness), steps[:, 0], has_ground)
    for (style, _), cells, score in zip(fields * len(rims), filled, scores.tolist(), strict=True):
        yield Version(style, cells, score)


def _shadow(body: Mask) -> Mask:
    """Returns a band along the underside, which gives logic some long blocks to start from."""
    below = np.pad(body, ((0, 3), (0, 0)))
    is_low = np.arange(len(body))[:, None] > 0.6 * len(body)
    shadow: Mask = body & ~(below[2:-1] & below[3:]) & is_low
    return shadow


def _blurred(levels: Levels) -> Levels:
    return np.asarray((levels + neighbours(levels).sum(0)) / 9)


def _levels(light: Levels) -> list[float]:
    """Returns levels that part dark from light: the best, and the best within each half."""
    light = np.sort(light)

    def split(part: Levels) -> int:
        count, sums = np.arange(1, len(part)), part.cumsum(dtype=float)
        return 1 + int(
            ((sums[-1] * count - sums[:-1] * len(part)) ** 2 / (count * count[::-1])).argmax()
        )

    places = [split(light)] if len(light) > 1 else []
    for start, stop in ((0, places[0]), (places[0], len(light))) if places else ():
        places += [start + split(light[start:stop])] if stop - start > 1 else []
    return [float(light[place - 1] + light[place]) / 2 for place in places] + [80]


def _usual(tones: Levels) -> Levels:
    """Returns the tone that most cells are near."""
    some = tones[:, :: 1 + tones.shape[1] // 100]
    near = np.linalg.norm(some[:, :, None] - some[:, None], axis=0) < 15
    return np.asarray(np.median(some[:, near[near.sum(1).argmax()]], 1))


def _settled(fields: Levels, body: Mask, rim: Mask) -> Mask:
    """Decides which cells are filled. A cell that is in doubt goes with its neighbours."""
    filled: Mask = (fields > 0) & body | rim
    for _ in range(2):
        around = neighbours(filled)
        pull = around[:4].sum(0) - 2 + 0.7 * (around[4:].sum(0) - 2)
        filled = (fields + _PULL * pull > 0) & body | rim
    return filled


def _likeness(
    filled: Mask, sprite: Sprite, contrasts: Levels, steps: Levels, has_ground: bool
) -> Levels:
    """Returns the share of the edges that are kept, less something for each that is made up."""
    body = sprite.body
    around = neighbours(filled)
    worth = np.clip((contrasts[:4, None] - 6) / 40, 0, 1.3)
    inner = (neighbours(body)[:4] & body)[:, None]
    # Each edge counts once, from its filled side.
    drawn = filled & ~around[:4] & inner
    kept = (drawn * worth * np.where(steps[:4, None] > -8, 1, _INVERTED)).sum((0, 2, 3))
    made_up = (drawn * np.clip(1 - 3 * worth, 0, 1)).sum((0, 2, 3))
    specks = (((around[:4] != filled).sum(0) > 2) & body).sum((1, 2))
    light = sprite.tones[0]
    wrong = np.where(filled, np.clip((light - 70) / 25, 0, 1), np.clip((70 - light) / 35, 0, 1))
    outline = 0.5 * (body & ~neighbours(body)[:4]).sum() if has_ground else 0
    faults = _MADE_UP * made_up + _SPECK * specks + _WRONG_TONE * (wrong * body).sum((1, 2))
    near = (outline + kept - faults) / max(outline + worth.sum() / 2, 1)
    return np.asarray(near + _FROM_AFAR * _likeness_from_afar(filled, sprite))


def _likeness_from_afar(filled: Mask, sprite: Sprite) -> Levels:
    """Whether the picture's large dark parts are the filled ones. It is 0 if it has none."""
    shades = _blurred(np.where(sprite.body, sprite.shades, 100))[sprite.body]
    inks = _blurred(filled.astype(np.float32))[:, sprite.body]
    return np.asarray((inks * (shades.mean() - shades)).mean(1) / 25)
