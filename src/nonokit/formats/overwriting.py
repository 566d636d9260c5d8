"""Whether a file can take the place of another, with nothing at all of that one lost."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import islice

from nonokit.errors import ParseError, PuzzleError
from nonokit.formats import registry, signatures
from nonokit.formats.base import Reading
from nonokit.formats.contents import ReadOptions
from nonokit.formats.files.decoding import Decoder
from nonokit.formats.files.opening import lines_in
from nonokit.formats.reading import Entry, entries_in
from nonokit.formats.writing import whole_text
from nonokit.grid import FILLED
from nonokit.puzzle import CREDITS, GRIDS, Puzzle, clue_lists
from nonokit.variants import Variant

# A token is a run of letters, of digits or of other signs. Mere separators do not count.
_TOKEN = r"""[^\W\d_]+|\d+|[^\w\s,;:=\[\]{}"']+"""
_SYNONYMS = {"cols": "columns"}
_HEAD_LINES = 64
_NO_OPTIONS = ReadOptions()


def keeps_all(old: str, new: str, options: ReadOptions = _NO_OPTIONS) -> bool:
    """Whether the old file was read with no guess, and all of it is in the new.

    Its puzzles are compared as puzzles. The rest is whatever it has beyond what nonokit itself
    would write for them, such as comments and other programs' keys. That is compared word by word.
    """
    options = options._replace(picture=None)
    try:
        format = options.format or _format_of(old, options.encoding)
        rest = _tokens(lines_in(old, Decoder(options.encoding)))
        spare = _tokens(lines_in(new, Decoder()))
    except ParseError:
        # One of the files is not text, so they cannot be compared.
        return False
    count = 0
    with closing(entries_in(old, options)) as before, closing(entries_in(new)) as after:
        for entry in before:
            reading = entry.reading
            if not (isinstance(reading, Reading) and reading.is_certain):
                return False
            if not _is_among(reading.puzzle, after):
                return False
            own = _tokens(_own_text(reading.puzzle, format, count))
            rest.subtract(own)
            spare.subtract(own)
            count += 1
    return count > 0 and not +rest - +spare


def _format_of(name: str, encoding: str | None) -> str:
    lines = lines_in(name, Decoder(encoding))
    with closing(lines):
        head = "".join(f"{line}\n" for line in islice(lines, _HEAD_LINES))[: signatures.HEAD_SIZE]
    return signatures.format_of(head) or registry.by_suffix(name) or "text"


def _own_text(puzzle: Puzzle, format: str, earlier: int) -> Iterator[str]:
    """Yields the text that stands for a puzzle in a file, in any of its spellings."""
    with suppress(PuzzleError):
        yield str(whole_text(puzzle, format))
    if earlier:
        yield registry.named(format).between or ""
    # JSON may have a key with nothing in it, an empty clue as [0], a black block as [3, "#"], and
    # a title or half cells with no escapes.
    if format == "json":
        yield from (
            f"{name} null" for name in ("palette", *GRIDS, *CREDITS) if not getattr(puzzle, name)
        )
        yield "0 " * puzzle.clues.count(())
        blocks = [block for clue in puzzle.clues for block in clue or ()]
        yield from (FILLED for block in blocks if block.color == FILLED)
        yield from (side for side, clues in clue_lists(puzzle).items() if not clues)
        if puzzle.variant is Variant.TRIANGLES:
            yield from (str(block) for block in blocks if block.capped)
            yield from (row for name in GRIDS for row in getattr(puzzle, name) or ())
        yield from (
            text for name in CREDITS if (text := getattr(puzzle, name)) and not text.isascii()
        )


def _is_among(puzzle: Puzzle, others: Iterator[Entry]) -> bool:
    return any(isinstance(one.puzzle, Puzzle) and _covers(one.puzzle, puzzle) for one in others)


def _covers(new: Puzzle, old: Puzzle) -> bool:
    added = [name for name in (*CREDITS, *GRIDS) if name != "givens" and getattr(old, name) is None]
    return new.replace(**dict.fromkeys(added)) == old


def _tokens(lines: Iterable[str]) -> Counter[str]:
    tokens = (token for line in lines for token in re.findall(_TOKEN, line.casefold()))
    return Counter(_SYNONYMS.get(token, token) for token in tokens)
