"""The Olšáks' `.g`: a comment, a palette after `#d`, then lists that each start with `:`.

There are two lists, or six for a triddler, which has a line `#t`.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from nonokit.clues import Axis, Clue, ClueError
from nonokit.errors import ParseError, PuzzleError
from nonokit.formats.base import Format, Found, Reading, TextLine, at_line
from nonokit.formats.spelling.colors import relettered, without_spare_colors
from nonokit.formats.spelling.numbers import one_line
from nonokit.formats.spelling.olsak_colors import Declared, declarations, spelling_of
from nonokit.grid import FILLED
from nonokit.puzzle import CREDITS, Puzzle, clue_lists
from nonokit.triddler import Triddler
from nonokit.variants import Variant

_LISTS: dict[str, Axis] = {"rows": "row", "columns": "column"}
_SIDES: dict[str, Axis] = {
    "topleft": "row",
    "bottomleft": "row",
    "bottom": "falling",
    "bottomright": "falling",
    "topright": "rising",
    "top": "rising",
}
"""A triddler's lists go anticlockwise round it, and each clue is read inwards from its side."""


def _read(lines: Iterator[TextLine]) -> Found:
    declared, in_palette = Declared(), False
    credits: dict[str, str] = {}
    comment: list[TextLine] = [(0, "")]
    lists: list[tuple[int, list[TextLine]]] = []
    for number, text in lines:
        if text.startswith(":"):
            lists.append((number, []))
        elif lists:
            lists[-1][1].append((number, text))
        elif re.match("#[tT]", text):
            declared.is_triddler = True
        elif re.match("#[dD]", text):
            in_palette = True
        elif in_palette and text.strip() and not text.startswith("#"):
            declared.add((number, text))
        elif match := re.fullmatch(rf"(?i)({'|'.join(CREDITS)}): (.+)", text):
            credits[match[1].lower()] = match[2].strip()
        else:
            comment.append((number, text))
    declared.finish()
    names = _SIDES if declared.is_triddler else _LISTS
    _check_count([start for start, _ in lists], declared.is_triddler)
    start, ends = lists[0][0], lists[len(names) :]
    comment += [(start, ""), *(line for at, lines in ends for line in [(at, ""), *lines])]
    # A comment may say anything, so only a line that is nothing but a clue could be one.
    unused = tuple((n, "" if re.search(r"[^\W\d]{2}", text) else text) for n, text in comment)
    texts = {name: lines for name, (_, lines) in zip(names, lists, strict=False)}
    try:
        puzzle = _puzzle(texts, names, declared, credits)
    except PuzzleError as error:
        raise at_line(error, start) from None
    yield Reading(puzzle, unused=unused, lost=declared.lost)


def _check_count(starts: Sequence[int], is_triddler: bool) -> None:
    if len(starts) < len(_SIDES if is_triddler else _LISTS):
        lists = "a triddler's six lists" if is_triddler else "the rows and the columns"
        cause = f"{lists} must each follow a line that starts with ':'"
        raise ParseError(cause, starts[0] if starts else 1)
    if len(starts) >= len(_SIDES) and not is_triddler:
        raise ParseError("six lists make a triddler, which needs a line '#t' above them", starts[2])


def _puzzle(
    texts: dict[str, list[TextLine]],
    axes: dict[str, Axis],
    declared: Declared,
    credits: dict[str, str],
) -> Puzzle:
    lists: dict[str, Any] = {
        name: _turned([declared.clue(axis, line) for line in texts[name]], axis)
        for name, axis in axes.items()
    }
    palette = declared.palette.colors
    blocks = {block for clues in lists.values() for clue in clues for block in clue}
    if all(FILLED in block.color for block in blocks) and any(block.capped for block in blocks):
        # Colours that no block has would only stand in the way of the caps.
        palette = {}
    try:
        puzzle = (Triddler if declared.is_triddler else Puzzle)(**lists, palette=palette, **credits)
    except ClueError as error:
        lines = [line for name in axes if axes[name] == error.line.axis for line in texts[name]]
        in_order = lines[::-1] if error.line.axis == "rising" else lines
        raise at_line(error, in_order[error.line.number][0]) from None
    return without_spare_colors(puzzle)


def _turned(clues: Sequence[Clue], axis: Axis) -> Sequence[Clue]:
    """Takes a list from the file's order to the puzzle's, or back."""
    if axis == "falling":
        return [clue[::-1] for clue in clues]
    return clues[::-1] if axis == "rising" else clues


def _write(puzzle: Puzzle) -> str:
    puzzle, is_triddler = relettered(puzzle, ":"), puzzle.variant is Variant.TRIDDLER
    credits = {name: getattr(puzzle, name) for name in CREDITS}
    lines = [f"{name.title()}: {one_line(text)}" for name, text in credits.items() if text]
    lines += ["#t"] if is_triddler else []
    lines += declarations(puzzle)
    for name, axis in (_SIDES if is_triddler else _LISTS).items():
        clues = _turned([clue or () for clue in clue_lists(puzzle)[name]], axis)
        lines += [f": {name}", *(" ".join(map(spelling_of, clue)) for clue in clues)]
    return "\n".join([*lines, ": end\n"])


FORMAT = Format(
    _read,
    _write,
    ("clues", "colour", "palette", *CREDITS, Variant.TRIANGLES, Variant.TRIDDLER),
    credit=one_line,
)
