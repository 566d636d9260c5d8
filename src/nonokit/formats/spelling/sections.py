"""Numbered lines of text, and the stretches of them that each hold one puzzle."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import dropwhile
from typing import TypeVar

from nonokit.errors import ParseError
from nonokit.formats.base import MAX_TYPED, TextLine

SEPARATOR = "===="

_Line = TypeVar("_Line")


def non_blank(lines: Iterable[TextLine]) -> list[TextLine]:
    return [line for line in lines if line[1].strip()]


def trimmed(lines: Iterable[TextLine]) -> list[TextLine]:
    """Drops the blank lines at either end."""
    return without_ends(lines, lambda line: not line[1].strip())


def without_ends(lines: Iterable[_Line], is_spare: Callable[[_Line], bool]) -> list[_Line]:
    kept = list(lines)
    while kept and is_spare(kept[-1]):
        kept.pop()
    return list(dropwhile(is_spare, kept))


def sections(
    lines: Iterable[TextLine],
    opens: Callable[[str], bool],
    keep: bool = True,
    most: int = MAX_TYPED,
) -> Iterator[list[TextLine]]:
    """Splits at each line that `opens` a puzzle, and skips sections that are all blank."""
    section: list[TextLine] = []
    for line in lines:
        if opens(line[1]):
            if any(text.strip() for _, text in section):
                yield section
            section = [line] if keep else []
        elif len(section) < most:
            section.append(line)
        else:
            raise ParseError(f"this puzzle is over the limit of {most:,} lines", section[0][0])
    if any(text.strip() for _, text in section):
        yield section


def split_at_separators(
    lines: Iterable[TextLine], most: int = MAX_TYPED
) -> Iterator[list[TextLine]]:
    """Splits typed puzzles at each `====`, unless it only underlines a title or a heading."""
    above = ""

    def divides(text: str) -> bool:
        nonlocal above
        before, above = above, text
        return text.strip() == SEPARATOR and not re.fullmatch(r"(?i)(?=.*[a-wyz]{2})[^.#]*", before)

    return sections(lines, divides, keep=False, most=most)


def joined(lines: Iterable[TextLine]) -> str:
    return "\n".join([text for _, text in lines])
