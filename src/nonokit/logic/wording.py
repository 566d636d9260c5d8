"""Phrases for cells, blocks and conclusions. They count from 1."""

from collections.abc import Iterable

from nonokit.grid import FILLED
from nonokit.logic.strips import Masks, Strip, stretches

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def listed(items: Iterable[str], word: str = "and") -> str:
    *most, last = items
    return f"{', '.join(most)} {word} {last}" if most else last


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def cells(which: int) -> str:
    """Such as "cell 4" or "cells 1, 2 and 5 to 9"."""
    parts: list[str] = []
    for start, end in stretches(which):
        parts += (
            [f"{start + 1} to {end}"] if end - start > 2 else map(str, range(start + 1, end + 1))
        )
    return f"{'cell' if which.bit_count() == 1 else 'cells'} {listed(parts)}"


def spelled(count: int) -> str:
    """A count in words, so that it is not mistaken for a number in the clue."""
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def ordinal(index: int) -> str:
    if index < len(_ORDINALS):
        return _ORDINALS[index]
    number = index + 1
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if 10 < number % 100 < 14 else number % 10, "th")
    return f"{number}{ending}"


def color_name(symbol: str) -> str:
    return "black" if symbol == FILLED else symbol


def state_name(color: int, symbols: str) -> str:
    """What a cell of this colour is called."""
    return "blank" if not color else "filled" if len(symbols) == 2 else color_name(symbols[color])


def conclusion(strip: Strip, lost: Masks, symbols: str) -> str:
    """What to write in the grid."""
    after, orders = strip.without(lost), []
    for color in (*range(1, len(symbols)), 0):
        if decided := after.known(color) & strip.open:
            paint = f" with {color_name(symbols[color])}" if color and len(symbols) > 2 else ""
            orders.append(f"{'fill' if color else 'cross'} {cells(decided)}{paint}")
    sentences = [sentence(listed(orders, "and"))] if orders else []
    narrowed: dict[int, list[str]] = {}
    for color, gone in enumerate(lost):
        if gone := gone & after.open:
            narrowed.setdefault(gone, []).append(state_name(color, symbols))
    for gone, names in narrowed.items():
        sentences.append(sentence(f"{cells(gone)} cannot be {listed(names, 'or')}"))
    return " ".join(sentences)
