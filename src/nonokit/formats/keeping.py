"""Whether a file can take the place of another, with nothing of that one lost."""

import re
from collections.abc import Iterator
from contextlib import closing

from nonokit.errors import ParseError
from nonokit.formats.base import Reading
from nonokit.formats.reading import Entry, entries_in, lines_in
from nonokit.puzzle import CREDITS, GRIDS, Puzzle

# What these stand for is in the puzzle, and is compared there.
_KEYWORDS = {"rows", "columns", "cols", "width", "height", "palette", "null", *CREDITS, *GRIDS}


def keeps_all(old: str, new: str) -> bool:
    """Whether each puzzle of the old file is in the new, and each word too.

    The words stand for all that a reader passes over, such as comments and other programs' keys.
    """
    with closing(entries_in(old)) as before, closing(entries_in(new)) as after:
        kept = [_is_among(entry, after) for entry in before]
    try:
        return bool(kept) and all(kept) and _words(old) - _KEYWORDS <= _words(new)
    except ParseError:  # it is not text
        return False


def _is_among(entry: Entry, others: Iterator[Entry]) -> bool:
    reading = entry.reading
    if not isinstance(reading, Reading) or reading.lost or reading.as_typed:
        return False
    return any(isinstance(o.puzzle, Puzzle) and _covers(o.puzzle, reading.puzzle) for o in others)


def _covers(new: Puzzle, old: Puzzle) -> bool:
    added = [name for name in (*CREDITS, *GRIDS) if name != "givens" and getattr(old, name) is None]
    return new.replace(**dict.fromkeys(added)) == old


def _words(name: str) -> set[str]:
    return {
        word for line in lines_in(name) for word in re.findall(r"[^\W\d_]{2,}", line.casefold())
    }
