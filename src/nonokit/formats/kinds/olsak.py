"""The Olšáks' `.g`: a comment, a palette after `#d`, then two lists that each start with `:`."""

import re
from collections.abc import Iterator
from functools import partial

from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.formats.base import Format, Found, Reading, TextLine, at_line, unsupported_variant
from nonokit.formats.spelling.colors import (
    WHITE,
    Palette,
    lost_background,
    relettered,
    rgb_of,
    without_spare_colors,
)
from nonokit.formats.spelling.numbers import clue_lines, one_line, puzzle_from, whole_number
from nonokit.grid import BLANK, FILLED
from nonokit.puzzle import CREDITS, Puzzle

_PLAIN, _BACKGROUND = "1", "0"


def _read(lines: Iterator[TextLine]) -> Found:
    palette, in_palette, background = Palette(), False, None
    credits: dict[str, str] = {}
    comment: list[TextLine] = [(0, "")]
    lists: list[tuple[int, list[TextLine]]] = []
    for number, text in lines:
        if text.startswith(":"):
            lists.append((number, []))
        elif lists:
            lists[-1][1].append((number, text))
        elif re.match("#[tT]", text):
            raise unsupported_variant("a triangular grid (a triddler)", number)
        elif re.match("#[dD]", text):
            in_palette = True
        elif in_palette and text.strip() and not text.startswith("#"):
            background = _declare(palette, (number, text)) or background
        elif match := re.fullmatch(rf"(?i)({'|'.join(CREDITS)}): (.+)", text):
            credits[match[1].lower()] = match[2].strip()
        else:
            comment.append((number, text))
    if len(lists) < 2:
        cause = "the rows and the columns must each follow a line that starts with ':'"
        raise ParseError(cause, lists[0][0] if lists else 1)
    if len(lists) > 5:
        raise unsupported_variant("six lists of clues (a triddler)", lists[2][0])
    if not palette.letters:
        palette.add(_PLAIN, None, FILLED)
    (start, rows), (_, columns), *ends = lists
    comment += [(start, ""), *(line for at, lines in ends for line in [(at, ""), *lines])]
    # A comment may say anything, so only a line that is nothing but a clue could be one.
    unused = tuple((n, "" if re.search(r"[^\W\d]{2}", text) else text) for n, text in comment)
    clue_in = partial(_clue, palette)
    puzzle = puzzle_from(rows, columns, start, clue_in, palette=palette.colors, **credits)
    yield Reading(without_spare_colors(puzzle), unused=unused, lost=lost_background(background))


def _declare(palette: Palette, line: TextLine) -> str | None:
    """Returns the colour if it is the background's, which has no letter."""
    number, text = line
    if not (match := re.fullmatch(r"\s*(\S):.\s*(\S+)\s*(.*)", text)):
        raise ParseError(f"{quoted(text.strip())} is not a colour, such as 'r:* red'", number)
    key, value, comment = match.groups()
    if re.match("[<>]{2}", comment):
        raise unsupported_variant("triangles glued to its blocks", number)
    if key == _BACKGROUND:
        return rgb_of(value)
    try:
        palette.add(key, rgb_of(value), FILLED if key == _PLAIN else key.replace(FILLED, ""))
    except PuzzleError as error:
        raise at_line(error, number) from None
    return None


def _clue(palette: Palette, line: TextLine) -> list[tuple[int, str]]:
    number, text = line
    blocks = []
    for word in text.split():
        digits, key = (word, _PLAIN) if word[-1].isdigit() else (word[:-1], word[-1])
        if word == "0" == text.strip():
            break
        if key not in palette.letters or not digits:
            raise ParseError(f"{quoted(word)} is not a number with a declared colour", number)
        blocks.append((whole_number(digits, number), palette.letters[key]))
    return blocks


def _write(puzzle: Puzzle) -> str:
    puzzle = relettered(puzzle, ":")
    credits = {name: getattr(puzzle, name) for name in CREDITS}
    lines = [f"{name.title()}: {one_line(text)}\n" for name, text in credits.items() if text]
    if puzzle.palette:
        # Nonny needs a sign for the background, and tells colours apart by the names after them.
        lines.append(f"#d\n  {_BACKGROUND}:{BLANK} {WHITE} background\n")
        for number, (letter, rgb) in enumerate(puzzle.palette.items(), 1):
            key, name = (_PLAIN, "black") if letter == FILLED else (letter, f"colour{number}")
            lines.append(f"  {key}:{letter} {rgb} {name}\n")
    rows, columns = (clue_lines(clues, empty="") for clues in (puzzle.rows, puzzle.columns))
    return f"{''.join(lines)}: rows\n{rows}: columns\n{columns}: end\n"


FORMAT = Format(_read, _write, ("clues", "colour", "palette", *CREDITS), credit=one_line)
