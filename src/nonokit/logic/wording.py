"""Phrases for cells, blocks and conclusions. They count from 1."""

from collections.abc import Iterable, Iterator, Sequence

from nonokit.clues import Line
from nonokit.logic.line.state import CellsByColor, LineState, stretches

Change = tuple[Line, LineState, CellsByColor]
"""A line as it stands, and what it loses."""

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def listed(items: Iterable[str], word: str = "and") -> str:
    *most, last = items
    return f"{', '.join(most)} {word} {last}" if most else last


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def numbered(noun: str, which: int, word: str = "and") -> str:
    """Such as "row 4" or "rows 1, 2 and 5 to 9"."""
    parts: list[str] = []
    for start, end in stretches(which):
        parts += (
            [f"{start + 1} to {end}"] if end - start > 2 else map(str, range(start + 1, end + 1))
        )
    return f"{noun}{'s' * (which.bit_count() > 1)} {listed(parts, word)}"


def cells(which: int) -> str:
    return numbered("cell", which)


def one_of(which: int, noun: str = "cell") -> str:
    """Such as "cell 4 or 6"."""
    return numbered(noun, which, "or").replace(f"{noun}s", noun)


def spelled(count: int) -> str:
    """A count in words, so that it is not mistaken for a number in the clue."""
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def ordinal(index: int) -> str:
    if index < len(_ORDINALS):
        return _ORDINALS[index]
    number = index + 1
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if 10 < number % 100 < 14 else number % 10, "th")
    return f"{number}{ending}"


def conclusion(line: LineState, lost: CellsByColor, names: Sequence[str]) -> str:
    """What to write in the grid."""
    orders = list(_orders(line, lost, names, several=True))
    sentences = [sentence(listed(orders))] if orders else []
    for which, states, only in _narrowings(line, lost, names):
        sentences.append(sentence(f"{cells(which)} {'can only' if only else 'cannot'} be {states}"))
    return " ".join(sentences)


def conclusions(changes: Iterable[Change], names: Sequence[str]) -> str:
    """The same for several lines."""
    told = ((line, conclusion(state, lost, names)) for line, state, lost in changes)
    return " ".join(f"In {line}, {words[0].lower()}{words[1:]}" for line, words in told if words)


def effects(
    line: LineState, lost: CellsByColor, names: Sequence[str], several: bool = False
) -> str:
    """What something does to a line, such as "fills cell 2 and crosses cell 3". It may be empty."""
    parts = list(_orders(line, lost, names, several))
    for which, states, only in _narrowings(line, lost, names):
        s = "" if several else "s"
        parts.append(
            f"make{s} {cells(which)} {states}" if only else f"keep{s} {states} from {cells(which)}"
        )
    return listed(parts) if parts else ""


def _orders(
    line: LineState, lost: CellsByColor, names: Sequence[str], several: bool
) -> Iterator[str]:
    after = line.without(lost)
    fill, cross = ("fill ", "cross ") if several else ("fills ", "crosses ")
    for color in (*range(1, len(names)), 0):
        if decided := after.known(color) & line.open:
            paint = f" with {names[color]}" if color and len(names) > 2 else ""
            yield f"{fill if color else cross}{cells(decided)}{paint}"
            fill = ""


def _narrowings(
    line: LineState, lost: CellsByColor, names: Sequence[str]
) -> Iterator[tuple[int, str, bool]]:
    """Cells that stay open, with what they lose or, if that is shorter, the only things left."""
    after, losers = line.without(lost), dict[int, list[str]]()
    for color, gone in enumerate(lost):
        if gone := gone & after.open & line.possible[color]:
            losers.setdefault(gone, []).append(names[color])
    for which, states in losers.items():
        left = [name for name, room in zip(names, after.possible, strict=True) if room & which]
        only = len(left) < len(states)
        yield which, listed(left if only else states, "or"), only
