"""Finds the places in a strip where one number stands and cannot be read.

Numbers are evenly spaced, so such a place is a gap with room for just one, or a patch of ink one
step past the end of a clue. That is only evidence: the solver decides whether a blot is taken.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np

from nonokit.clues import BLOT, Axis, Line
from nonokit.scanning.grid.regions import Region
from nonokit.scanning.ocr.digits import AXES, NO_DIGIT, Digits
from nonokit.scanning.ocr.transcription import AGREEING_COST, Number, Transcript, Transcripts
from nonokit.scanning.pixels import Flags, Floats, Points

ColorsAt: TypeAlias = Callable[[Points], Floats]
"""It gives the picture's colours at places that are measured in cells."""

_BLOT_COST = AGREEING_COST
_STAIN_COST = 2.0  # Solid ink is likelier to hide a number, so overlooking it costs this.
# Two blots in the place of digits that were read cost too much to cast doubt on those digits.
_UNREADING_COST = 1.0
_LEAST_CLEAR_SHARE = 0.75  # With fewer clear numbers, the whole picture is poor.
# These are in steps between numbers.
_LEAST_GAP, _WIDEST_GAP, _SAME_PLACE = 1.45, 2.6, 0.5
_LEAST_ALIGNED_SHARE = 0.7
_LEAST_INK_SHARE = 0.35
# Ink differs from its ground by this share of a digit's contrast, or by this distance at least.
_INK_CONTRAST, _LEAST_INK_DISTANCE = 0.1, 18
_PATCH = np.add.outer(np.linspace(-0.35, 0.35, 7), 1j * np.linspace(-0.4, 0.4, 7)).ravel()
"""These points cover a digit. They are measured from its middle, in its heights."""
_CORE = 0.5  # A blot fills a patch of this size, and no digit's strokes do.
_SOLID_CONTRAST, _LEAST_SOLID_SHARE = 0.6, 0.85


class Smudged(NamedTuple):
    """A strip's likeliest transcript, with a blot at each smudge."""

    transcript: Transcript
    cells: Points
    """This is where each of its numbers is."""
    is_solid: bool
    """This is true if each smudge is a patch of solid ink, and no mere gap or stray mark."""

    def beside(self, transcripts: list[Transcript]) -> list[Transcript]:
        """Returns this reading of a strip together with those that overlook its smudges."""
        if not self.is_solid:
            return [*transcripts, self.transcript]
        others = [one._replace(cost=one.cost + _STAIN_COST) for one in transcripts]
        return [self.transcript._replace(cost=0), *others]


Smudges = dict[Line, Smudged]


class _Placed(NamedTuple):
    number: Number
    place: complex
    """Its real part is the distance from the grid, and its imaginary part the line."""


def without_blots(digits: Digits, colors_at: ColorsAt) -> Digits:
    """Strikes out the digits that are solid ink. The reader takes a small blot for a bold digit."""
    is_solid = _are_solid(digits.cells, digits.sizes, digits.boxes, digits.contrasts, colors_at)
    if (is_solid & digits.are_clear()).any():
        return digits  # The type is so bold that real digits are solid too.
    logits = digits.logits.copy()
    logits[is_solid, NO_DIGIT] += 100
    return digits._replace(logits=logits)


def _are_solid(
    cells: Points, sizes: Points, grounds: Floats, contrasts: Floats, colors_at: ColorsAt
) -> Flags:
    colors = _colors_round(cells, _CORE * sizes, colors_at)
    apart = np.linalg.norm(colors - grounds[:, None], axis=2)
    return np.asarray((apart > _SOLID_CONTRAST * contrasts[:, None]).mean(1) > _LEAST_SOLID_SHARE)


def _colors_round(cells: Points, sizes: Points, colors_at: ColorsAt) -> Floats:
    """Returns the colours of a patch round each place."""
    offsets = np.outer(sizes.real, _PATCH.real) + 1j * np.outer(sizes.imag, _PATCH.imag)
    return colors_at((cells[:, None] + offsets).ravel()).reshape(*offsets.shape, 3)


def smudges_in(region: Region, strips: Transcripts, digits: Digits, colors_at: ColorsAt) -> Smudges:
    found: Smudges = {}
    for axis in AXES:
        likeliest = {line: some[0] for line, some in strips.items() if line.axis == axis}
        if any(transcript.numbers for transcript in likeliest.values()):
            found |= _Side(region, axis, likeliest, digits, colors_at).smudges()
    return found


class _Side:
    """The strips of the rows, or those of the columns."""

    def __init__(
        self,
        region: Region,
        axis: Axis,
        transcripts: dict[Line, Transcript],
        digits: Digits,
        colors_at: ColorsAt,
    ) -> None:
        self._region, self._axis, self._digits, self._colors_at = region, axis, digits, colors_at
        self._places = region.to_strips(axis, digits.cells)
        self._is_clear = digits.are_clear()
        self._numbers = {
            line: sorted(map(self._placed, transcript.numbers), key=lambda one: one.place.real)
            for line, transcript in transcripts.items()
        }
        depths = [[one.place.real for one in self._clear(line)] for line in transcripts]
        steps = [far - near for some in depths for near, far in pairwise(some)]
        self._step = float(np.median(steps)) if len(steps) > 2 else 1.0
        firsts = np.array([some[0] for some in depths if some] or [0.5])
        self._first = float(np.median(firsts))
        # Some programs start every clue at the far end of its strip instead.
        is_aligned = np.abs(firsts - self._first) < _SAME_PLACE * self._step
        self._start_at_grid = bool(is_aligned.mean() > _LEAST_ALIGNED_SHARE)

    def smudges(self) -> Smudges:
        clear = sum(len(self._clear(line)) for line in self._numbers)
        if clear < _LEAST_CLEAR_SHARE * sum(map(len, self._numbers.values())):
            return {}
        places = {line: list(self._smudges_of(line)) for line in self._numbers}
        return {line: self._with_blots(line, some) for line, some in places.items() if some}

    def _placed(self, number: Number) -> _Placed:
        return _Placed(number, complex(self._places[list(number.digits)].mean()))

    def _clear(self, line: Line) -> list[_Placed]:
        return [one for one in self._numbers[line] if self._is_clear[list(one.number.digits)].all()]

    def _smudges_of(self, line: Line) -> Iterator[complex]:
        if not (clear := self._clear(line)):
            if self._has_lone_ink(place := complex(self._first, line.number), self._step, None):
                yield place
            return
        if not all(one.number.value for one in clear):
            return
        for near, far in pairwise(clear):
            # The middles of long numbers are far apart, so the room is measured between digits.
            inner, outer = (self._places[list(one.number.digits)].real for one in (near, far))
            has_room = outer.min() - inner.max() > _LEAST_GAP * self._step
            if has_room and (far.place - near.place).real < _WIDEST_GAP * self._step:
                yield (near.place + far.place) / 2
        before, after = clear[0].place - self._step, clear[-1].place + self._step
        if self._start_at_grid:
            if abs(before.real - self._first) < _SAME_PLACE * self._step:
                yield complex(self._first, before.imag)
        elif before.real > 0 and self._has_lone_ink(before, -self._step, clear[0].number):
            yield before
        if self._has_lone_ink(after, self._step, clear[-1].number):
            yield after

    def _has_lone_ink(self, place: complex, step: float, neighbour: Number | None) -> bool:
        """Says whether a place has ink, and the one a step further has none.

        The strip may end between them, so the neighbour's ground counts as bare too.
        """
        here, further = self._patch_at(place), self._patch_at(place + step)
        grounds = [np.median(further, 0)]
        if neighbour:
            grounds.append(self._digits.boxes[neighbour.digits[0]])
        return self._is_inked(here, grounds) and not self._is_inked(further, grounds)

    def _patch_at(self, place: complex) -> Floats:
        middle = self._region.from_strips(self._axis, np.array([place]))
        size = self._digits.sizes[self._nearest(place)]
        return np.asarray(_colors_round(middle, size, self._colors_at)[0])

    def _nearest(self, place: complex) -> list[int]:
        """Selects the clear digit that is nearest to a place."""
        return [int(np.where(self._is_clear, np.abs(self._places - place), np.inf).argmin())]

    def _is_solid(self, place: complex) -> bool:
        """Solid ink stands out from what lies round it. A dark page beyond the strips does not."""
        middle = self._region.from_strips(self._axis, np.array([place]))
        near = self._digits.only(np.array(self._nearest(place)))

        def stands_out(ground: Floats) -> bool:
            return bool(_are_solid(middle, near.sizes, ground, near.contrasts, self._colors_at)[0])

        further, *beside = (
            np.median(self._patch_at(place + step), 0)[None] for step in (self._step, 1j, -1j)
        )
        return stands_out(near.boxes) and stands_out(further) and any(map(stands_out, beside))

    def _is_inked(self, patch: Floats, grounds: list[Floats]) -> bool:
        contrast = float(np.median(self._digits.contrasts[self._is_clear]))
        apart = np.linalg.norm(patch[:, None] - np.array(grounds), axis=2).min(1)
        is_ink = apart > max(_LEAST_INK_DISTANCE, _INK_CONTRAST * contrast)
        return bool(is_ink.mean() > _LEAST_INK_SHARE)

    def _with_blots(self, line: Line, smudges: list[complex]) -> Smudged:
        """Puts a blot at each smudge, in the place of whatever the reader made of it."""
        kept = [
            one
            for one in self._numbers[line]
            if all(abs((one.place - at).real) > _SAME_PLACE * self._step for at in smudges)
        ]
        cost = _BLOT_COST * len(smudges)
        if len(kept) < len(self._numbers[line]):
            cost += _UNREADING_COST
        placed = [one for one in kept if one.number.value]
        placed += [_Placed(Number(BLOT, ()), place) for place in smudges]
        cells = self._region.from_strips(self._axis, np.array([one.place for one in placed]))
        order = np.argsort(cells.real if self._axis == "row" else cells.imag)
        transcript = Transcript(cost, tuple(placed[n].number for n in order))
        return Smudged(transcript, cells[order], all(map(self._is_solid, smudges)))
