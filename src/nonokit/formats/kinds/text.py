"""Clues as people type and paste them: one a line, in two lists. `typed` reads them."""

from collections.abc import Iterator

from nonokit.formats.arbiter.scoring import best_reading
from nonokit.formats.base import Format, Found, Reading, TextLine, deferred
from nonokit.formats.spelling.numbers import clue_lines, one_line
from nonokit.formats.spelling.sections import SEPARATOR
from nonokit.formats.typed.framing import clue_candidates
from nonokit.formats.typed.puzzle_boundaries import typed_puzzles
from nonokit.puzzle import CREDITS, Puzzle
from nonokit.variants import Variant


def _read(lines: Iterator[TextLine]) -> Found:
    return deferred(_read_one, typed_puzzles(lines))


def _read_one(part: list[TextLine]) -> Reading:
    return best_reading(clue_candidates(part))


def _write(puzzle: Puzzle) -> str:
    credits = {name: getattr(puzzle, name) for name in CREDITS}
    above = "".join(f"{name.title()}: {one_line(text)}\n" for name, text in credits.items() if text)
    lists = f"Rows\n{clue_lines(puzzle.rows)}\nColumns\n{clue_lines(puzzle.columns)}"
    return f"{above}\n{lists}" if above else lists


FORMAT = Format(
    _read,
    _write,
    ("clues", "withheld", *CREDITS, Variant.BLOTS, Variant.TRIANGLES),
    between=SEPARATOR + "\n",
    credit=one_line,
)
