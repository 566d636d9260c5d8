"""webpbn's XML: a `puzzleset` of puzzles, each with colours, clues, a goal and a saved state."""

import re
from collections.abc import Iterator
from html import escape
from typing import Any

from nonokit.clues import ClueError
from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.formats.base import (
    Format,
    Found,
    Outcome,
    Reading,
    TextLine,
    at_line,
    unsupported_variant,
)
from nonokit.formats.nested.xml_elements import Element, elements
from nonokit.formats.spelling.colors import (
    Palette,
    lost_background,
    relettered,
    rgb_of,
    without_spare_colors,
)
from nonokit.formats.spelling.numbers import whole_number
from nonokit.grid import BLANK, FILLED, UNKNOWN, Cell, Grid
from nonokit.puzzle import BLACK, CREDITS, Puzzle

# The format has no element for a licence, so it is a note that other programs can pass over.
_LICENSE = "License: "


def _read(lines: Iterator[TextLine]) -> Found:
    is_empty = True
    for element, parent in elements(lines, "puzzle"):
        try:
            if parent is None:
                yield from _among_other_elements(element, is_empty)
            elif element.all("clues[@type]") or element.all("solution/image") or not len(element):
                colors = _Colors(element)
                puzzle = _puzzle(element, parent, colors)
                yield Reading(puzzle, lost=lost_background(colors.paper))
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


def _puzzle(element: Element, puzzleset: Element, colors: "_Colors") -> Puzzle:
    kind = element.get("type", "grid").lower()
    if kind != "grid":
        name = "a triangular grid (a triddler)" if kind == "triddler" else f"type {quoted(kind)}"
        raise unsupported_variant(name, element.line)
    lists: dict[str, list[Element]] = {}
    for clues in element.all("clues"):
        axis = clues.get("type", "").lower()
        if axis not in ("rows", "columns") or axis in lists:
            raise ParseError("there must be clues of type rows and columns, once each", clues.line)
        lists[axis] = clues.all("line")
        if clues.words or len(lists[axis]) < len(clues):
            raise ParseError("clues must hold only <line> elements", clues.line)
    found = {axis: [_clue(line, colors) for line in lines] for axis, lines in lists.items()}
    details: dict[str, Any] = _credits(puzzleset) | {"title": None} | _credits(element)
    for solution in element.all("solution"):
        name = solution.get("type", "goal").lower()
        if name in ("goal", "saved") and solution.all("image"):
            details.setdefault(name, _grid(solution.all("image")[0], colors))
    for other in element.all("*[line]"):
        if other.tag != "clues":
            raise ParseError(f"{quoted(other.tag)} has lines, but is not <clues>", other.line)
    details["palette"] = colors.palette.colors
    if not lists and "goal" in details:
        return without_spare_colors(Puzzle.from_goal(**details))
    if len(lists) < 2:
        raise ParseError("a puzzle needs clues for its rows and columns, or a goal", element.line)
    try:
        return without_spare_colors(Puzzle(found["rows"], found["columns"], **details))
    except ClueError as error:
        raise at_line(error, lists[f"{error.line.axis}s"][error.line.number].line) from None


def _credits(element: Element) -> dict[str, str]:
    found = {name: child.words for name in CREDITS for child in element.all(name)}
    for note in element.all("note"):
        if note.words.startswith(_LICENSE):
            found["license"] = note.words.removeprefix(_LICENSE)
    return {name: text for name, text in found.items() if text}


class _Colors:
    """A puzzle's colours by name, as clues give them, and by character, as images do."""

    def __init__(self, puzzle: Element) -> None:
        self.default = puzzle.get("defaultcolor", "black")
        self.background = puzzle.get("backgroundcolor", "white")
        self.palette, self.paper = Palette(), rgb_of(self.background)
        self._names = {"X": "black", BLANK: "white"}
        for color in puzzle.all("color"):
            name, char = color.get("name", ""), color.get("char", "")
            self._names[char] = name
            if name == self.background:
                self.paper = rgb_of(color.words)
            else:
                preferred = FILLED if name == "black" else (char + name).replace(FILLED, "")
                self.palette.add(name, rgb_of(color.words), preferred)

    def named(self, name: str, line: int) -> str:
        if name == self.background:
            return BLANK
        if name not in self.palette.letters:
            if name not in ("black", "white"):
                raise ParseError(f"the colour {quoted(name)} is not declared", line)
            self.palette.add(name, rgb_of(name), FILLED if name == "black" else name)
        return self.palette.letters[name]

    def drawn(self, char: str, line: int) -> str:
        if char not in self._names:
            raise ParseError(f"the image has {quoted(char)}, which is no colour's character", line)
        return self.named(self._names[char], line)


def _clue(line: Element, colors: _Colors) -> list[tuple[int, str]]:
    if line.words or len(line.all("count")) < len(line):
        raise ParseError("a line must hold only <count> elements", line.line)
    blocks = []
    for count in line.all("count"):
        if not (length := whole_number(count.words, count.line)):
            raise unsupported_variant("blotted clues (blocks of unknown length)", count.line)
        color = colors.named(count.get("color", colors.default), count.line)
        if color == BLANK:
            raise ParseError("a block cannot have the background's colour", count.line)
        blocks.append((length, color))
    return blocks


def _grid(image: Element, colors: _Colors) -> Grid:
    rows = []
    narrowed: dict[Cell, str] = {}
    for r, row in enumerate(filter(None, "".join(image.words.split()).split("|"))):
        cells = []
        for c, cell in enumerate(re.findall(r"\[[^][]+\]|.", row)):
            chars = cell.strip("[]") or cell
            options = {colors.drawn(char, image.line) for char in chars if char != UNKNOWN}
            if len(options) > 1 and len(options) <= len(colors.palette.colors):
                narrowed[r, c] = "".join(options)
            cells.append(options.pop() if len(options) == 1 else UNKNOWN)
        rows.append("".join(cells))
    return Grid(rows, narrowed)


def _legal(text: str) -> str:
    return re.sub("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]", " ", text)


def _write(puzzle: Puzzle) -> str:
    puzzle = relettered(puzzle, "|[]")
    palette = puzzle.palette or {FILLED: BLACK}
    chars = {letter: letter for letter in palette} | {BLANK: BLANK, UNKNOWN: UNKNOWN}
    chars[FILLED] = FILLED if "X" in palette else "X"
    names = {letter: "black" if letter == FILLED else escape(letter) for letter in palette}
    lines = ['<puzzle type="grid" defaultcolor="black">']
    for name in CREDITS:
        if credit := getattr(puzzle, name):
            tag, text = ("note", _LICENSE + credit) if name == "license" else (name, credit)
            lines.append(f"<{tag}>{escape(_legal(text), quote=False)}</{tag}>")
    lines.append('<color name="white" char=".">ffffff</color>')
    for c, rgb in palette.items():
        lines.append(f'<color name="{names[c]}" char="{escape(chars[c])}">{rgb[1:]}</color>')
    tags = {c: "<count>" if c == FILLED else f'<count color="{names[c]}">' for c in palette}
    for axis in "columns", "rows":
        lines.append(f'<clues type="{axis}">')
        for clue in getattr(puzzle, axis):
            lines.append(f"<line>{''.join(f'{tags[c]}{n}</count>' for n, c in clue)}</line>")
        lines.append("</clues>")
    for name in "goal", "saved":
        if grid := getattr(puzzle, name):
            cells = [[chars[cell] for cell in row] for row in grid]
            for (r, c), options in grid.narrowed.items():
                cells[r][c] = f"[{''.join(map(chars.__getitem__, options))}]"
            lines += [f'<solution type="{name}">', "<image>"]
            lines += [f"|{escape(''.join(row), quote=False)}|" for row in cells]
            lines += ["</image>", "</solution>"]
    return "\n".join([*lines, "</puzzle>\n"])


FORMAT = Format(
    _read,
    _write,
    ("clues", "colour", "palette", "goal", "saved", "narrowed", *CREDITS),
    between="",
    head='<?xml version="1.0" encoding="UTF-8"?>\n<puzzleset>\n',
    foot="</puzzleset>\n",
    credit=_legal,
)
