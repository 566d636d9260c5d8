"""The line of bare numbers with which several formats state their size."""

from collections.abc import Iterator

from nonokit.errors import ParseError
from nonokit.formats.base import TextLine, numbers_in, side


def size_above(lines: Iterator[TextLine], *names: str) -> tuple[int, list[int]]:
    """Takes the next written line. Returns its number, and a side for each of `names`."""
    line = next((line for line in lines if line[1].strip()), None)
    numbers = numbers_in(line) if line else []
    if not line or len(numbers) != len(names):
        cause = f"there should be a line with just the {' and the '.join(names)}"
        raise ParseError(cause, line[0] if line else None)
    return line[0], [side(size, name, line[0]) for size, name in zip(numbers, names, strict=True)]
