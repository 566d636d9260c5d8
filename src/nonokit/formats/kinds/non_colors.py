"""Colour in `.non`: a letter after each length (`3b,1d`), or a name before (`green 1 1 b 1`)."""

import re
from collections.abc import Sequence
from typing import Any

from nonokit.errors import ParseError, quoted
from nonokit.formats.base import TextLine
from nonokit.formats.spelling.blocks import NAME, comes_first, respelt
from nonokit.formats.spelling.colors import (
    WHITE,
    Palette,
    lost_background,
    rgb_of,
    without_spare_colors,
)
from nonokit.formats.spelling.numbers import puzzle_from, whole_number
from nonokit.grid import BLANK, FILLED, UNKNOWN
from nonokit.palette import MAX_COLORS
from nonokit.puzzle import Puzzle

# Simpson's reader takes anything between two numbers as a separator.
_SEPARATORS = " \t,;.:/|+-\"'()[]"


def colored_puzzle(
    declared: list[TextLine],
    rows: Sequence[TextLine],
    columns: Sequence[TextLine],
    start: int,
    grids: dict[str, list[str]],
    details: dict[str, Any],
) -> tuple[Puzzle, tuple[str, ...]]:
    """Returns the puzzle, and what it cannot hold."""
    shades, lines = _shades(declared), [*rows, *columns]
    has_words = any(len(name) > 1 for name in shades)
    texts = [text.lower() if has_words else text for _, text in lines]
    names = [name for name in (*shades, "black") if name.isalnum()]
    color_first = comes_first(texts, names) and (
        has_words or any(text.lstrip()[:1].isalpha() for text in texts)
    )
    background = None
    # Where colours come first, the first to be declared is the background, and no block has it.
    first = next(iter(shades), "")
    may_be_background = color_first and (not has_words or shades.get(first) == WHITE)
    if may_be_background and first not in _names_in(texts):
        background = shades.pop(first, None)
    palette = _palette(shades)
    if has_words or color_first:
        letters = {"black": FILLED} | palette.letters
        texts = respelt("\n".join(texts), letters, color_first).split("\n")
    known: dict[str, list[tuple[int, str]]] = {}
    clues = {
        line: _clue((line[0], text), palette, known)
        for line, text in zip(lines, texts, strict=True)
    }
    for name, grid in grids.items():
        signs = dict.fromkeys(set("".join(grid)) - {BLANK, UNKNOWN, *palette.colors}, FILLED)
        table = str.maketrans(signs | ({first: BLANK} if background and len(first) == 1 else {}))
        details[name] = [row.translate(table) for row in grid]
    puzzle = puzzle_from(rows, columns, start, clues.get, palette=palette.colors, **details)
    return without_spare_colors(puzzle), lost_background(background)


def _names_in(texts: Sequence[str]) -> list[str]:
    words = set(" ".join(texts).split())
    return re.findall(NAME, " ".join(words))


def _shades(declared: list[TextLine]) -> dict[str, str]:
    shades: dict[str, str] = {}
    for number, text in declared:
        name, value, *_ = [*text.split(), "", ""]
        name = name.lower() if len(name) > 1 else name
        if not (rgb := rgb_of(value)):
            raise ParseError(f"{quoted(text)} is not a colour's name and its hex digits", number)
        if name in shades:
            raise ParseError(f"the colour {quoted(name)} is declared twice", number)
        if len(shades) > MAX_COLORS:
            raise ParseError(
                f"there are more than {MAX_COLORS} colours, which is the limit", number
            )
        shades[name] = rgb
    return shades


def _palette(shades: dict[str, str]) -> Palette:
    palette = Palette()
    for name, rgb in shades.items():
        palette.add(name, rgb, FILLED if name == "black" else name)
    return palette


def _clue(
    line: TextLine, palette: Palette, known: dict[str, list[tuple[int, str]]]
) -> list[tuple[int, str]]:
    """`known` has the blocks of each word so far, as the same few come again and again."""
    words = line[1].replace(",", " ").split()
    if not all(word[0].isdigit() for word in words) or "," in palette.letters:
        return _lettered(line, palette)
    for word in words:
        if word not in known:
            known[word] = _lettered((line[0], word), palette)
    return [block for word in words for block in known[word]]


def _lettered(line: TextLine, palette: Palette) -> list[tuple[int, str]]:
    number, text = line
    before, *parts = re.split("([0-9]+)", text)
    if before.strip(' \t,;"'):
        raise ParseError(f"{quoted(text.strip())} is not a clue", number)
    blocks, known = [], {*palette.letters, *palette.colors, FILLED}
    for digits, after in zip(parts[::2], parts[1::2], strict=True):
        suffix = after[:1] if after[:1] in known else after.strip(_SEPARATORS)
        undeclared = len(suffix) == 1 and "a" <= suffix <= "z"
        stray = after.replace(suffix, "", 1).strip(_SEPARATORS) or " -" in after or ",-" in after
        if stray or (suffix and suffix not in known and not undeclared):
            word = digits + after.rstrip(" \t,")
            raise ParseError(f"{quoted(word)} is not a number, or a number and a colour", number)
        blocks.append((whole_number(digits, number), _letter(suffix, palette)))
    return blocks


def _letter(suffix: str, palette: Palette) -> str:
    if suffix in palette.letters:
        return palette.letters[suffix]
    if not suffix:
        return FILLED
    return suffix if suffix in (FILLED, *palette.colors) else palette.letter(suffix)
