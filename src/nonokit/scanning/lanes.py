"""The ways to read each lane's digits as numbers.

A cost is how unlikely something is: the negative of a log likelihood, with 0 for the likeliest.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from nonokit.clues import Axis, Line
from nonokit.scanning.boards import Board
from nonokit.scanning.digits import AXES, NO_DIGIT, Digits
from nonokit.scanning.pixels import Flags, Floats, Integers, Points

DEAREST = 12.0
"""No reading of a lane that costs more is kept."""
# The reader is surer of itself than it should be on type that it has not seen.
_TRUST = 0.8
SLIGHT = 3.0
"""A reading that costs less agrees with the picture."""
_ODD_ZERO = 4.0
_GAPS = (1.3, 2, 2.7, 4), (40, 3, -5, -12)  # in usual steps, and the log odds past such a gap
_BEAM = 30


class Number(NamedTuple):
    value: int
    digits: tuple[int, ...]
    """Which of those that were read."""


class Wording(NamedTuple):
    cost: float
    numbers: tuple[Number, ...]


Lanes = dict[Line, list[Wording]]


def read_lanes(board: Board, digits: Digits) -> Lanes:
    """For each line, its wordings from the likeliest. Only the first may be too long for it."""
    lanes: Lanes = {}
    for axis, other in AXES, AXES[::-1]:
        places, count = board.in_lanes(axis, digits.cells), len(board.lines(axis))
        presence = digits.presence()
        middles = places if axis == "row" else _of_numbers(places, digits)
        lines, presence = _in_lines(middles, presence, axis == "row")
        members: list[Integers] = [
            np.nonzero((lines == line) & (places.real > 0))[0] for line in range(count)
        ]
        sizes = digits.sizes.real if axis == "row" else digits.sizes.imag
        presence = np.minimum(
            presence, _belonging(members, places.real, presence > 0, sizes, axis == "row")
        )
        speller = _Speller(digits, presence, axis, len(board.lines(other)), members)
        worded = [speller.wordings(lane) for lane in members]
        for end in 0, -1:
            if _are_labelled(worded, end):
                labels = [
                    set(wordings[0].numbers[end].digits) if wordings[0].numbers else set()
                    for wordings in worded
                ]
                members = [
                    np.array([n for n in lane if n not in label], int)
                    for lane, label in zip(members, labels, strict=True)
                ]
                worded = [speller.wordings(lane) for lane in members]
        lanes |= {Line(axis, line): wordings for line, wordings in enumerate(worded)}
    return lanes


def _of_numbers(places: Points, digits: Digits) -> Points:
    """In a column's lane, two digits that join stand or fall by the middle between them."""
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


def _in_lines(places: Points, presence: Floats, in_rows: bool) -> tuple[Floats, Floats]:
    """Each digit's line. Lanes may drift from the lattice as they go out, and are followed."""
    drift, clear = np.zeros(len(places)), (presence > 0) & (places.real > 0)
    for depth in range(int(places.real[clear].max(initial=0)) + 1):
        here, beyond = clear & (np.abs(places.real - depth - 0.5) < 1), places.real >= depth
        aside = (places.imag - drift)[here]
        nearness = np.exp(-(((places.imag[beyond, None] - aside) / 4) ** 2))
        drift[beyond] += (nearness * (aside - np.round(aside))).sum(1) / (nearness.sum(1) + 2)
    lines = np.round(places.imag - drift)
    astray = np.abs(places.imag - drift - lines) - (0.22 if in_rows else 0.38)
    return lines, presence - 40 * np.maximum(0, astray)


def _belonging(
    members: list[Integers], depths: Floats, clear: Flags, sizes: Floats, in_rows: bool
) -> Floats:
    """The log odds that each digit is of its lane, and not a timer or a score far beyond it."""
    odds = np.full(len(depths), np.inf)
    runs = [np.sort(depths[lane[clear[lane]]]) for lane in members]
    firsts = [run[0] for run in runs if len(run)]
    if not firsts:
        return odds
    size = float(np.median(sizes))
    steps = np.concatenate([*map(np.diff, runs)])
    steps = steps[steps > 0.5 * size]
    # In a row, a number's own digits are closer than that.
    step = np.percentile(steps, 80 if in_rows else 35) if len(steps) else 0
    step = np.clip(step, size, max(1.15, 2.5 * size))
    for lane in members:
        reach, inner = float(np.percentile(firsts, 85)), np.inf
        for digit in lane[np.argsort(depths[lane])]:
            odds[digit] = min(inner, np.interp((depths[digit] - reach) / step, *_GAPS))
            if clear[digit]:
                reach, inner = max(reach, depths[digit]), odds[digit]
    return odds


def _are_labelled(worded: list[list[Wording]], end: int) -> bool:
    """Whether one end of each lane has the line's own number. A staircase's clues have no more."""
    plain = [wordings[0].numbers for wordings in worded]
    enough = max(4, 0.8 * len(plain))
    return sum(len(numbers) > 1 for numbers in plain) >= enough * 0.75 and any(
        sum(
            bool(numbers) and numbers[end].value == line
            for line, numbers in enumerate(plain, first)
        )
        >= enough
        for first in (0, 1)
    )


class _Speller:
    def __init__(
        self, digits: Digits, presence: Floats, axis: Axis, room: int, lanes: list[Integers]
    ) -> None:
        self._in_rows, self._room = axis == "row", room
        values = digits.logits[:, :NO_DIGIT]
        self._costs = (
            _TRUST * (values.max(1, keepdims=True) - values + np.maximum(0, -presence)[:, None])
        ).tolist()
        self._dropping = (_TRUST * np.maximum(0, presence)).tolist()
        self._joins = (_TRUST * digits.joins).tolist()
        self._places = (
            digits.cells.real / digits.sizes.real + 1j * digits.cells.imag / digits.sizes.imag
        ).tolist()
        pairs = [
            pair
            for lane in lanes
            for pair in pairwise(self._in_order(lane[presence[lane] > 0].tolist()))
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

    def wordings(self, lane: Integers) -> list[Wording]:
        beam = [Wording(0, ())]
        for digit in self._in_order(lane.tolist()):
            cheapest = min(each.cost for each in self._with(beam[0], digit, np.inf))
            most = cheapest + DEAREST
            longer = sorted(each for wording in beam for each in self._with(wording, digit, most))
            fitting = [
                each
                for each in longer[1:]
                if sum(number.value for number in each.numbers) <= self._room
            ]
            beam = [longer[0], *fitting[:_BEAM]]
        ended = sorted(
            Wording(cost + _ODD_ZERO * _has_odd_zero(numbers), numbers) for cost, numbers in beam
        )
        return [Wording(cost - ended[0].cost, numbers) for cost, numbers in ended]

    def _in_order(self, lane: list[int]) -> list[int]:
        if self._in_rows:
            return sorted(lane, key=lambda digit: self._places[digit].real)
        levels: list[list[int]] = []
        for digit in sorted(lane, key=lambda digit: self._places[digit].imag):
            if levels and (self._places[digit] - self._places[levels[-1][0]]).imag < 0.45:
                levels[-1].append(digit)
            else:
                levels.append([digit])
        return [
            digit for level in levels for digit in sorted(level, key=lambda n: self._places[n].real)
        ]

    def _with(self, wording: Wording, digit: int, most: float) -> Iterator[Wording]:
        cost, numbers = wording
        if cost + self._dropping[digit] < most:
            yield Wording(cost + self._dropping[digit], numbers)
        joining, parting = self._link(numbers[-1], digit) if numbers else (np.inf, 0)
        for value, price in enumerate(self._costs[digit]):
            if cost + price + parting < most:
                yield Wording(cost + price + parting, (*numbers, Number(value, (digit,))))
            if cost + price + joining < most:
                last = Number(10 * numbers[-1].value + value, (*numbers[-1].digits, digit))
                yield Wording(cost + price + joining, (*numbers[:-1], last))

    def _link(self, number: Number, digit: int) -> tuple[float, float]:
        """What it costs for a digit to go on a number, and to start the next."""
        offset = self._places[digit] - self._places[number.digits[-1]]
        if abs(offset.imag) > 0.45 or offset.real > 1.5:
            return np.inf, 0 if abs(offset) > 0.7 else DEAREST
        if not self._in_rows:
            return (0 if len(number.digits) == 1 else DEAREST), np.inf
        odds = self._joins[number.digits[-1]]
        # Some programs set "1 2" just as they do "12".
        alike = offset.real > 0.8 * self._tightest_space or 10 * number.value > self._room
        parting = min(max(0, odds), 0.8 * SLIGHT if alike else 0.75 * DEAREST)
        return max(0, -odds) + DEAREST * (len(number.digits) > 1), parting


def _has_odd_zero(numbers: tuple[Number, ...]) -> bool:
    """A few programs pad their clues with zeros, but a zero is more often misread or misplaced."""
    return any(
        (not value and len(numbers) > 1) or len(digits) > len(str(value))
        for value, digits in numbers
    )
