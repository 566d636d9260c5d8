"""webpbn's XML: a `puzzleset` of puzzles, each with colours, clues, a goal and a saved state."""

import re
from collections.abc import Callable, Iterator, Sequence
from html import escape
from typing import Any

from nonokit.clues import BLOT, Clue, ClueError, Line, shared_block
from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.formats.arbiter import assumptions as assume
from nonokit.formats.arbiter.assumptions import Assumptions
from nonokit.formats.arbiter.plausibility import slips_in
from nonokit.formats.base import (
    Format,
    Found,
    Outcome,
    Reading,
    TextLine,
    at_line,
    unsupported_variant,
)
from nonokit.formats.nested.webpbn_images import BORDERS, Colors, grid_in, hexagon_of, rows_of
from nonokit.formats.nested.xml_elements import Element, elements
from nonokit.formats.spelling.colors import (
    lost_background,
    relettered,
    without_spare_colors,
)
from nonokit.formats.spelling.numbers import whole_number
from nonokit.grid import BLANK, FILLED, UNKNOWN
from nonokit.hexagon import Hexagon, Sides
from nonokit.palette import BLACK
from nonokit.puzzle import CREDITS, Puzzle, clue_lists, geometry_of
from nonokit.triddler import Triddler
from nonokit.variants import Variant

# The format has no element for a licence, so it is a note that other programs can pass over.
_LICENSE = "License: "
_LISTS = {"grid": ("rows", "columns"), "triddler": Sides._fields}
"""The types of clues that each type of puzzle has."""


def _read(lines: Iterator[TextLine]) -> Found:
    is_empty = True
    for element, parent in elements(lines, "puzzle"):
        try:
            if parent is None:
                yield from _among_other_elements(element, is_empty)
            elif element.all("clues[@type]") or element.all("solution/image") or not len(element):
                yield _reading(element, parent)
            else:
                yield from _among_other_elements(element, is_needed=True)
        except PuzzleError as error:
            yield at_line(error, element.line)
        is_empty = False


def _among_other_elements(element: Element, is_needed: bool) -> Found:
    """Other programs have elements of their own, such as a `<row>` for each row of a picture."""
    if stray := element.all(".//clues[@type]"):
        raise ParseError("these clues are in no <puzzle> element", stray[0].line)
    found: list[Outcome] = []
    if element.all("*/*") or is_needed:
        from nonokit.formats.nested.readings import readings_in
        from nonokit.formats.nested.values import values_in

        value = element.as_value()
        found = readings_in(values_in(value, element.line)) if isinstance(value, dict) else []
    if is_needed and not found:
        where = (
            "<puzzle> has no clues and no picture" if element.tag else "XML has no <puzzle> element"
        )
        raise ParseError(f"this {where}", element.line)
    yield from found


def _reading(element: Element, puzzleset: Element) -> Reading:
    kind, colors = element.get("type", "grid").lower(), Colors(element)
    if kind not in _LISTS:
        raise unsupported_variant(f"type {quoted(kind)}", element.line)
    lists = _lists(element, _LISTS[kind])
    clues = {name: [_clue(line, colors) for line in lines] for name, lines in lists.items()}
    images: dict[str, Element] = {}
    for solution in element.all("solution[image]"):
        if (name := solution.get("type", "goal").lower()) in ("goal", "saved"):
            images.setdefault(name, solution.all("image")[0])
    for other in element.all("*[line]"):
        if other.tag != "clues":
            raise ParseError(f"{quoted(other.tag)} has lines, but is not <clues>", other.line)
    if len(lists) < 2 and (lists or "goal" not in images):
        wanted = "its rows and columns" if kind == "grid" else "its six sides"
        raise ParseError(f"a puzzle needs clues for {wanted}, or a goal", element.line)
    hexagon = None
    if kind == "triddler":
        sides = Sides(*(len(lists.get(side, ())) for side in Sides._fields))
        hexagon = Hexagon(sides) if lists else hexagon_of(images["goal"])
    details: dict[str, Any] = _credits(puzzleset) | {"title": None} | _credits(element)
    details |= {name: grid_in(image, colors, hexagon, name) for name, image in images.items()}
    details["palette"] = colors.palette.colors
    if lists:
        try:
            puzzle, assumed = _of_clues(Triddler if hexagon else Puzzle, clues, details)
        except ClueError as error:
            raise at_line(error, _element_of(error.line, lists, hexagon).line) from None
    elif hexagon:
        puzzle, assumed = Triddler.of_picture(hexagon, **details), ()
    else:
        puzzle, assumed = Puzzle.from_goal(**details), ()
    return Reading(without_spare_colors(puzzle), assumed, lost=lost_background(colors.paper))


def _lists(puzzle: Element, names: Sequence[str]) -> dict[str, list[Element]]:
    lists: dict[str, list[Element]] = {}
    for clues in puzzle.all("clues"):
        name = clues.get("type", "").lower()
        if name not in names or name in lists:
            types = f"{', '.join(names[:-1])} and {names[-1]}"
            raise ParseError(f"there must be clues of type {types}, once each", clues.line)
        lists[name] = clues.all("line")
        if clues.words or len(lists[name]) < len(clues):
            raise ParseError("clues must hold only <line> elements", clues.line)
    return lists


def _element_of(line: Line, lists: dict[str, list[Element]], hexagon: Hexagon | None) -> Element:
    if hexagon:
        return [one for side in Sides._fields for one in lists.get(side, ())][hexagon.number(line)]
    return lists[f"{line.axis}s"][line.number]


def _of_clues(
    kind: Callable[..., Puzzle], lists: dict[str, list[Clue]], details: dict[str, Any]
) -> tuple[Puzzle, Assumptions]:
    """A count of 0 is a blot, though a careless program may write one for an empty line.

    It is read that way only if blots are sure to be wrong, and empty lines would put that right.
    """
    clues = [clue for some in lists.values() for clue in some]
    blotted = [clue for clue in clues if BLOT in [length for length, _ in clue]]
    if not blotted or max(map(len, blotted)) > 1 or not all(clues):
        return kind(**lists, **details), ()
    emptied = {
        name: [() if clue[0].blotted else clue for clue in some] for name, some in lists.items()
    }
    plain = kind(**emptied, **details)
    if _is_surely_wrong(plain):
        return kind(**lists, **details), ()
    if not plain.variant and not _is_surely_wrong(puzzle := kind(**lists, **details)):
        return puzzle, assume.ZERO_IS_A_BLOT.made()
    return plain, assume.ZERO_IS_EMPTY.made()


def _is_surely_wrong(puzzle: Puzzle) -> bool:
    return bool(slips_in(puzzle) or (puzzle.goal and not puzzle.is_solution(puzzle.goal)))


def _credits(element: Element) -> dict[str, str]:
    found = {name: child.words for name in CREDITS for child in element.all(name)}
    for note in element.all("note"):
        if note.words.startswith(_LICENSE):
            found["license"] = note.words.removeprefix(_LICENSE)
    return {name: text for name, text in found.items() if text}


def _clue(line: Element, colors: Colors) -> Clue:
    if line.words or len(line.all("count")) < len(line):
        raise ParseError("a line must hold only <count> elements", line.line)
    blocks = []
    for count in line.all("count"):
        length = whole_number(count.words, count.line) or BLOT
        color = colors.named(count.get("color", colors.default), count.line)
        if color == BLANK:
            raise ParseError("a block cannot have the background's colour", count.line)
        blocks.append(shared_block(length, color))
    return tuple(blocks)


def _legal(text: str) -> str:
    return re.sub("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]", " ", text)


def _write(puzzle: Puzzle) -> str:
    is_triddler = puzzle.variant is Variant.TRIDDLER
    puzzle = relettered(puzzle, f"[]{BORDERS if is_triddler else '|'}")
    palette = puzzle.palette or {FILLED: BLACK}
    chars = {letter: letter for letter in palette} | {BLANK: BLANK, UNKNOWN: UNKNOWN}
    chars[FILLED] = FILLED if "X" in palette else "X"
    names = {letter: "black" if letter == FILLED else escape(letter) for letter in palette}
    lines = [f'<puzzle type="{"triddler" if is_triddler else "grid"}" defaultcolor="black">']
    for name in CREDITS:
        if credit := getattr(puzzle, name):
            tag, text = ("note", _LICENSE + credit) if name == "license" else (name, credit)
            lines.append(f"<{tag}>{escape(_legal(text), quote=False)}</{tag}>")
    lines.append('<color name="white" char=".">ffffff</color>')
    for c, rgb in palette.items():
        lines.append(f'<color name="{names[c]}" char="{escape(chars[c])}">{rgb[1:]}</color>')
    tags = {c: "<count>" if c == FILLED else f'<count color="{names[c]}">' for c in palette}
    for name in Sides._fields if is_triddler else ("columns", "rows"):
        lines.append(f'<clues type="{name}">')
        for clue in clue_lists(puzzle)[name]:
            counts = [f"{tags[c]}{0 if n == BLOT else n}</count>" for n, c in clue or ()]
            lines.append(f"<line>{''.join(counts)}</line>")
        lines.append("</clues>")
    for name in "goal", "saved":
        if grid := getattr(puzzle, name):
            lines += [f'<solution type="{name}">', "<image>"]
            lines += [escape(row, quote=False) for row in rows_of(grid, chars, geometry_of(puzzle))]
            lines += ["</image>", "</solution>"]
    return "\n".join([*lines, "</puzzle>\n"])


FORMAT = Format(
    _read,
    _write,
    (
        "clues",
        "colour",
        "palette",
        "goal",
        "saved",
        "narrowed",
        *CREDITS,
        Variant.BLOTS,
        Variant.TRIDDLER,
    ),
    between="",
    head='<?xml version="1.0" encoding="UTF-8"?>\n<puzzleset>\n',
    foot="</puzzleset>\n",
    credit=_legal,
)
