"""Colour in `.non`: nonogram-db's letters (`3b,1d`) and Nonny's names (`green 1 1 black 1`)."""

import re
from collections.abc import Sequence
from typing import Any

from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.formats.base import TextLine, placed, puzzle_from, whole_number
from nonokit.formats.colors import Palette, rgb_of, without_spare_colors
from nonokit.grid import BLANK, FILLED, UNKNOWN
from nonokit.puzzle import BLACK, Puzzle

# Simpson's reader takes anything between two numbers as a separator.
_SEPARATORS = " \t,;.:/|+-\"'()[]"


def colored_puzzle(
    declared: list[TextLine],
    rows: Sequence[TextLine],
    columns: Sequence[TextLine],
    start: int,
    grids: dict[str, list[str]],
    details: dict[str, Any],
) -> Puzzle:
    palette, by_name = _palette(declared)
    clues = {line: (_named if by_name else _lettered)(line, palette) for line in [*rows, *columns]}
    for name, grid in grids.items():
        known = {BLANK, UNKNOWN, *palette.colors}
        table = str.maketrans(dict.fromkeys(set("".join(grid)) - known, FILLED))
        details[name] = [row.translate(table) for row in grid]
    puzzle = puzzle_from(rows, columns, start, clues.get, palette=palette.colors, **details)
    return without_spare_colors(puzzle)


def _palette(declared: list[TextLine]) -> tuple[Palette, bool]:
    palette, by_name = Palette(), False
    for number, text in declared:
        name, value, *_ = [*text.split(), "", ""]
        if not (rgb := rgb_of(value)):
            raise ParseError(f"{quoted(text)} is not a colour's name and its hex digits", number)
        try:
            if len(name) == 1:
                palette.add(name, rgb, name)
            else:
                by_name = True
                palette.add(name.lower(), rgb, FILLED if name.lower() == "black" else name)
        except PuzzleError as error:
            raise placed(error, number) from None
    return palette, by_name


def _lettered(line: TextLine, palette: Palette) -> list[tuple[int, str]]:
    number, text = line
    before, *parts = re.split("([0-9]+)", text)
    if before.strip(' \t,;"'):
        raise ParseError(f"{quoted(text.strip())} is not a clue", number)
    blocks = []
    for digits, after in zip(parts[::2], parts[1::2], strict=True):
        suffix = after[:1] if after[:1] in palette.letters else after.strip(_SEPARATORS)
        undeclared = len(suffix) == 1 and "a" <= suffix <= "z"
        stray = after.replace(suffix, "", 1).strip(_SEPARATORS) or " -" in after or ",-" in after
        if stray or (suffix and suffix not in palette.letters and not undeclared):
            word = digits + after.rstrip(" \t,")
            raise ParseError(f"{quoted(word)} is not a number, or a number and a colour", number)
        blocks.append((whole_number(digits, number), palette.letter(suffix) if suffix else FILLED))
    return blocks


def _named(line: TextLine, palette: Palette) -> list[tuple[int, str]]:
    number, text = line
    blocks, color = [], FILLED
    for word in re.findall(r"[^\s,:]+", text.lower()):
        if word == "black" and word not in palette.letters:
            palette.add(word, BLACK, FILLED)
        if word in palette.letters:
            color = palette.letters[word]
        else:
            blocks.append((whole_number(word, number), color))
    return blocks
