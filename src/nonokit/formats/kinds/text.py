"""Clues as people type and paste them: one a line, in two lists. `layouts` reads them."""

from collections.abc import Iterator

from nonokit.formats.base import PACK, Format, Found, TextLine, clue_lines, each, one_line
from nonokit.formats.layouts.splitting import typed_puzzles
from nonokit.formats.layouts.typed import read_typed
from nonokit.puzzle import CREDITS, Puzzle


def _read(lines: Iterator[TextLine]) -> Found:
    return each(read_typed, typed_puzzles(lines))


def _write(puzzle: Puzzle) -> str:
    credits = {name: getattr(puzzle, name) for name in CREDITS}
    above = "".join(f"{name.title()}: {one_line(text)}\n" for name, text in credits.items() if text)
    lists = f"Rows\n{clue_lines(puzzle.rows)}\nColumns\n{clue_lines(puzzle.columns)}"
    return f"{above}\n{lists}" if above else lists


FORMAT = Format(
    _read, _write, ("clues", "withheld", *CREDITS), between=PACK + "\n", credit=one_line
)
