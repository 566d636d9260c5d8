"""Phrases for cells, blocks and conclusions. They count from 1."""

from collections import Counter
from collections.abc import Iterable, Sequence
from colorsys import rgb_to_hsv

from nonokit.logic.line.state import LineState, Masks, stretches
from nonokit.puzzle import Puzzle

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
# The hue, in degrees, at which each name ends.
_HUES = (
    (14, "red"),
    (42, "orange"),
    (68, "yellow"),
    (90, "lime"),
    (170, "green"),
    (258, "blue"),
    (305, "purple"),
    (345, "pink"),
    (360, "red"),
)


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


def state_names(puzzle: Puzzle) -> tuple[str, ...]:
    """What each colour is called, blank first. Colours that look alike add their letter."""
    if len(puzzle.symbols) == 2:
        return "blank", "filled"
    names = {letter: _color_name(value) for letter, value in puzzle.palette.items()}
    alike = Counter(names.values())
    return "blank", *(n if alike[n] == 1 else f"{n} ({letter})" for letter, n in names.items())


def _color_name(value: str) -> str:
    hue, saturation, brightness = rgb_to_hsv(*(byte / 255 for byte in bytes.fromhex(value[1:])))
    if saturation * brightness < 0.12:
        return "black" if brightness < 0.25 else "white" if brightness > 0.88 else "grey"
    name = next(name for end, name in _HUES if hue * 360 < end)
    if name == "orange" and brightness < 0.7:
        return "brown"
    if saturation < 0.45 and brightness > 0.8:
        return {"red": "pink", "pink": "pink", "orange": "tan"}.get(name, f"light {name}")
    return name


def conclusion(line: LineState, lost: Masks, names: Sequence[str]) -> str:
    """What to write in the grid."""
    after, orders = line.without(lost), []
    for color in (*range(1, len(names)), 0):
        if decided := after.known(color) & line.open:
            paint = f" with {names[color]}" if color and len(names) > 2 else ""
            orders.append(f"{'fill' if color else 'cross'} {cells(decided)}{paint}")
    sentences = [sentence(listed(orders, "and"))] if orders else []
    narrowed: dict[int, list[str]] = {}
    for color, gone in enumerate(lost):
        if gone := gone & after.open:
            narrowed.setdefault(gone, []).append(names[color])
    for gone, states in narrowed.items():
        sentences.append(sentence(f"{cells(gone)} cannot be {listed(states, 'or')}"))
    return " ".join(sentences)
