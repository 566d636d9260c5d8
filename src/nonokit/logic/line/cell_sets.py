"""Sets of cells along a line, each an integer with a bit for each cell."""

from collections.abc import Iterator
from functools import lru_cache

from nonokit.bitsets import positions

# The same few questions come up again and again, and looking them up is quicker than a call.
_remembered = lru_cache(maxsize=4096)


@_remembered
def between(start: int, end: int) -> int:
    """Returns the cells from `start` up to, but not including, `end`."""
    start = max(start, 0)
    return (1 << end) - (1 << start) if start < end else 0


def around(span: int) -> int:
    """Returns the cell before some neighbouring cells, and the one after them."""
    return (span << 1 | span >> 1) & ~span


def lowest(cells: int) -> int:
    return (cells & -cells).bit_length() - 1


def stretches(cells: int) -> Iterator[tuple[int, int]]:
    """Yields the start and end of each unbroken stretch."""
    return zip(positions(cells & ~(cells << 1)), positions(cells << 1 & ~cells), strict=True)


@_remembered
def starts(possible: int, length: int) -> int:
    """Returns the places from which a block of this length lies wholly in `possible`."""
    done = 1
    while done < length and possible:
        possible &= possible >> min(done, length - done)
        done *= 2
    return possible


@_remembered
def cover(places: int, length: int) -> int:
    """Returns the cells that a block covers from any of these places."""
    done = 1
    while done < length:
        places |= places << min(done, length - done)
        done *= 2
    return places
