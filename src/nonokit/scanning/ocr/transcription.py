"""Lists the ways to read each strip's digits as numbers, by a beam search.

Each way is a transcript. Its cost is a negative log likelihood, with 0 for the likeliest.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from nonokit.clues import Axis, Line
from nonokit.scanning.grid.regions import Region
from nonokit.scanning.ocr.digits import AXES, NO_DIGIT, Digits
from nonokit.scanning.pixels import Flags, Floats, Integers, Points

MAX_READING_COST = 12.0
"""A reading of a strip that costs more than this is dropped."""
# The reader is surer of itself than it should be on fonts that it has not seen.
_READER_TRUST = 0.8
AGREEING_COST = 3.0
"""A reading that costs less than this agrees with the picture."""
_ODD_ZERO_COST = 4.0
# These are widths of gaps, in usual steps between numbers, and then the log odds that a digit past
# such a gap still belongs to the strip.
_ODDS_PAST_GAPS = (1.3, 2, 2.7, 4), (40, 3, -5, -12)
_BEAM_WIDTH = 30


class Number(NamedTuple):
    value: int
    digits: tuple[int, ...]
    """These are the indices of its digits among those that were read."""


class Transcript(NamedTuple):
    cost: float
    numbers: tuple[Number, ...]

    @property
    def digits(self) -> list[int]:
        return [digit for number in self.numbers for digit in number.digits]


Transcripts = dict[Line, list[Transcript]]


def transcribe_strips(region: Region, digits: Digits) -> Transcripts:
    """Returns each line's transcripts, likeliest first. Only the first may be too long to fit."""
    strips: Transcripts = {}
    for axis, other in AXES, AXES[::-1]:
        places, count = region.to_strips(axis, digits.cells), len(region.lines(axis))
        presence = digits.presence()
        middles = places if axis == "row" else _number_middles(places, digits)
        lines, presence = _assign_lines(middles, presence, axis == "row")
        members: list[Integers] = [
            np.nonzero((lines == line) & (places.real > 0))[0] for line in range(count)
        ]
        sizes = digits.sizes.real if axis == "row" else digits.sizes.imag
        presence = np.minimum(
            presence, _odds_of_belonging(members, places.real, presence > 0, sizes, axis == "row")
        )
        transcriber = _Transcriber(digits, presence, axis, len(region.lines(other)), members)
        transcribed = [transcriber.transcripts(strip) for strip in members]
        for end in 0, -1:
            if _are_labelled(transcribed, end):
                labels = [
                    set(transcripts[0].numbers[end].digits) if transcripts[0].numbers else set()
                    for transcripts in transcribed
                ]
                members = [
                    np.array([n for n in strip if n not in label], int)
                    for strip, label in zip(members, labels, strict=True)
                ]
                transcribed = [transcriber.transcripts(strip) for strip in members]
        strips |= {Line(axis, line): transcripts for line, transcripts in enumerate(transcribed)}
    return strips


def _number_middles(places: Points, digits: Digits) -> Points:
    """Moves the two digits of a column's number to their middle, so that they get the same line."""
    middles, free = places.copy(), (digits.presence() > -3) & (places.real > 0)
    for one in np.argsort(-digits.joins, kind="stable"):
        if free[one] and digits.joins[one] > 0:
            offsets = places - places[one]
            beside = (offsets.imag > 0) & (offsets.imag < 0.65)
            beside &= free & (np.abs(offsets.real) < 0.3 * digits.sizes[one].imag)
            if beside.any():
                pair = [one, np.where(beside, offsets.imag, np.inf).argmin()]
                middles[pair], free[pair] = places[pair].mean(), False
    return middles


def _assign_lines(places: Points, presence: Floats, in_rows: bool) -> tuple[Floats, Floats]:
    """Returns each digit's line, and its presence less a penalty for lying between two lines.

    Strips may drift from the lattice as they go out, and the drift is followed.
    """
    drift, clear = np.zeros(len(places)), (presence > 0) & (places.real > 0)
    for depth in range(int(places.real[clear].max(initial=0)) + 1):
        here, beyond = clear & (np.abs(places.real - depth - 0.5) < 1), places.real >= depth
        aside = (places.imag - drift)[here]
        nearness = np.exp(-(((places.imag[beyond, None] - aside) / 4) ** 2))
        drift[beyond] += (nearness * (aside - np.round(aside))).sum(1) / (nearness.sum(1) + 2)
    lines = np.round(places.imag - drift)
    astray = np.abs(places.imag - drift - lines) - (0.22 if in_rows else 0.38)
    return lines, presence - 40 * np.maximum(0, astray)


def _odds_of_belonging(
    members: list[Integers], depths: Floats, clear: Flags, sizes: Floats, in_rows: bool
) -> Floats:
    """Returns the log odds that each digit is of its strip, and not a timer or score beyond it."""
    odds = np.full(len(depths), np.inf)
    runs = [np.sort(depths[strip[clear[strip]]]) for strip in members]
    firsts = [run[0] for run in runs if len(run)]
    if not firsts:
        return odds
    size = float(np.median(sizes))
    steps = np.concatenate([*map(np.diff, runs)])
    steps = steps[steps > 0.5 * size]
    # In a row, many steps are the short ones within a number, so a high percentile is taken.
    step = np.percentile(steps, 80 if in_rows else 35) if len(steps) else 0
    step = np.clip(step, size, max(1.15, 2.5 * size))
    for strip in members:
        reach, inner = float(np.percentile(firsts, 85)), np.inf
        for digit in strip[np.argsort(depths[strip])]:
            odds[digit] = min(inner, np.interp((depths[digit] - reach) / step, *_ODDS_PAST_GAPS))
            if clear[digit]:
                reach, inner = max(reach, depths[digit]), odds[digit]
    return odds


def _are_labelled(transcribed: list[list[Transcript]], end: int) -> bool:
    """Says whether one end of each strip has the line's own number, as a label.

    A staircase's clues count up too, so most strips must also have other numbers.
    """
    likeliest = [transcripts[0].numbers for transcripts in transcribed]
    enough = max(4, 0.8 * len(likeliest))
    return sum(len(numbers) > 1 for numbers in likeliest) >= enough * 0.75 and any(
        sum(
            bool(numbers) and numbers[end].value == line
            for line, numbers in enumerate(likeliest, first)
        )
        >= enough
        for first in (0, 1)
    )


class _Transcriber:
    def __init__(
        self, digits: Digits, presence: Floats, axis: Axis, room: int, strips: list[Integers]
    ) -> None:
        self._in_rows, self._room = axis == "row", room
        values = digits.logits[:, :NO_DIGIT]
        self._costs = (
            _READER_TRUST
            * (values.max(1, keepdims=True) - values + np.maximum(0, -presence)[:, None])
        ).tolist()
        self._dropping = (_READER_TRUST * np.maximum(0, presence)).tolist()
        self._joins = (_READER_TRUST * digits.joins).tolist()
        self._places = (
            digits.cells.real / digits.sizes.real + 1j * digits.cells.imag / digits.sizes.imag
        ).tolist()
        pairs = [
            pair
            for strip in strips
            for pair in pairwise(self._in_order(strip[presence[strip] > 0].tolist()))
        ]
        # Digits that cannot be one number show how far the reader is misled by this spacing.
        likeliest = values.argmax(1)
        apart = [
            self._joins[one]
            for one, other in pairs
            if 10 * likeliest[one] + likeliest[other] > room
        ]
        if len(apart) > 2:
            bias = max(0, float(np.percentile(apart, 70)) + 1)
            self._joins = [odds - bias for odds in self._joins]
        spaces = [
            (self._places[other] - self._places[one]).real
            for one, other in pairs
            if self._joins[one] < 0
        ]
        self._tightest_space = float(np.percentile(spaces, 15)) if len(spaces) > 4 else 0

    def transcripts(self, strip: Integers) -> list[Transcript]:
        beam = [Transcript(0, ())]
        for digit in self._in_order(strip.tolist()):
            cheapest = min(each.cost for each in self._extended(beam[0], digit, np.inf))
            most = cheapest + MAX_READING_COST
            longer = sorted(
                each for transcript in beam for each in self._extended(transcript, digit, most)
            )
            fitting = [
                each
                for each in longer[1:]
                if sum(number.value for number in each.numbers) <= self._room
            ]
            beam = [longer[0], *fitting[:_BEAM_WIDTH]]
        ended = sorted(
            Transcript(cost + _ODD_ZERO_COST if _has_odd_zero(numbers) else cost, numbers)
            for cost, numbers in beam
        )
        return [Transcript(cost - ended[0].cost, numbers) for cost, numbers in ended]

    def _in_order(self, strip: list[int]) -> list[int]:
        if self._in_rows:
            return sorted(strip, key=lambda digit: self._places[digit].real)
        levels: list[list[int]] = []
        for digit in sorted(strip, key=lambda digit: self._places[digit].imag):
            if levels and (self._places[digit] - self._places[levels[-1][0]]).imag < 0.45:
                levels[-1].append(digit)
            else:
                levels.append([digit])
        return [
            digit for level in levels for digit in sorted(level, key=lambda n: self._places[n].real)
        ]

    def _extended(self, transcript: Transcript, digit: int, most: float) -> Iterator[Transcript]:
        cost, numbers = transcript
        if cost + self._dropping[digit] < most:
            yield Transcript(cost + self._dropping[digit], numbers)
        joining, parting = self._link_costs(numbers[-1], digit) if numbers else (np.inf, 0)
        for value, price in enumerate(self._costs[digit]):
            if cost + price + parting < most:
                yield Transcript(cost + price + parting, (*numbers, Number(value, (digit,))))
            if cost + price + joining < most:
                last = Number(10 * numbers[-1].value + value, (*numbers[-1].digits, digit))
                yield Transcript(cost + price + joining, (*numbers[:-1], last))

    def _link_costs(self, number: Number, digit: int) -> tuple[float, float]:
        """Returns what it costs for a digit to continue a number, and what to start the next."""
        offset = self._places[digit] - self._places[number.digits[-1]]
        if abs(offset.imag) > 0.45 or offset.real > 1.5:
            return np.inf, 0 if abs(offset) > 0.7 else MAX_READING_COST
        if not self._in_rows:
            return (0 if len(number.digits) == 1 else MAX_READING_COST), np.inf
        odds = self._joins[number.digits[-1]]
        # Some programs set "1 2" just as they do "12".
        alike = offset.real > 0.8 * self._tightest_space or 10 * number.value > self._room
        parting = min(max(0, odds), 0.8 * AGREEING_COST if alike else 0.75 * MAX_READING_COST)
        joining = max(0, -odds)
        if len(number.digits) > 1:
            joining += MAX_READING_COST
        return joining, parting


def _has_odd_zero(numbers: tuple[Number, ...]) -> bool:
    """Says whether there is a zero beside other numbers, or at the start of one.

    A few programs pad their clues with zeros, but a zero is more often misread or misplaced.
    """
    return any(
        (not value and len(numbers) > 1) or len(digits) > len(str(value))
        for value, digits in numbers
    )
