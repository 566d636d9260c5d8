"""Sets of cells as integers, with a bit for each. Every operation here is linear in the cells."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from operator import or_

_BYTES = bytes.maketrans(b"01", b"\0\1")


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def in_several(sets: Iterable[int]) -> int:
    """The cells that are in more than one of the sets."""
    once = twice = 0
    for cells in sets:
        twice |= once & cells
        once |= cells
    return twice


def digits(cells: int, size: int) -> str:
    """A 0 or a 1 for each cell, from the first."""
    return f"{cells:0{size}b}"[::-1]


def from_digits(text: str) -> int:
    return int(text[::-1], 2)


def members(cells: int) -> Iterator[int]:
    return (one.start() for one in re.finditer("1", digits(cells, 1)))


def set_of(cells: Iterable[int], size: int) -> int:
    text = bytearray(b"0" * size)
    for cell in cells:
        text[cell] = ord("1")
    return from_digits(text.decode())


def spread(cells: int) -> int:
    """The same set with a byte for each cell, in place of a bit."""
    return int.from_bytes(f"{cells:b}".encode().translate(_BYTES))


def positions(cells: int) -> Iterator[int]:
    """The same as `members`, but quicker for a set no larger than a line."""
    while cells:
        yield (cells & -cells).bit_length() - 1
        cells &= cells - 1


def slide_right(places: int, blanks: int) -> int:
    """The places reached by stepping right over blanks. One addition's carry walks them all."""
    return (((places & blanks) + blanks) ^ blanks) | places


@lru_cache(maxsize=4096)  # The same few come up again and again.
def slide_left(places: int, blanks: int) -> int:
    """The places reached by stepping left over blanks, in jumps that double in length."""
    jump = 1
    while more := blanks & places >> jump:
        places |= more
        blanks &= blanks >> jump
        jump *= 2
    return places
