"""Types a player's numbered board for a terminal, with a hint on it.

Whatever a colour says, a sign says too, so that a terminal without colours loses nothing.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from nonokit.caps import OPENING
from nonokit.clues import Line
from nonokit.drawing.panel import Panel
from nonokit.drawing.terminal import (
    DIM,
    Painter,
    Screen,
    Word,
    above_columns,
    check_drawable,
    width_of,
)
from nonokit.grid import BLANK, FILLED, UNKNOWN, Cell
from nonokit.puzzle import Puzzle

_GROUP = 5
"""Cells are counted in groups of this many, and a part of the board is made of whole groups."""
_NEARBY = 2
"""A part of the board has at least this many lines on each side of those in question."""


class _Look(NamedTuple):
    """The sign that sets cells apart, with their ink and paper out of a terminal's 256 colours."""

    flag: str
    meaning: str
    ink: int
    paper: int

    @property
    def style(self) -> str:
        return f"38;5;{self.ink};48;5;{self.paper}"


_PLAIN, _LIT = _Look("", "", 16, 231), _Look("", "look here", 16, 222)
_BROKEN = _Look("", "would break", 16, 217)
_DECIDED, _WRONG = _Look("*", "to mark", 23, 122), _Look("!", "wrong", 160, 224)
_SUPPOSED, _FOLLOWS = _Look("?", "supposed", 19, 111), _Look(">", "would follow", 26, 195)
_FAINT_INK = 245


class _Spacing(NamedTuple):
    cell: int
    has_rules: bool = True
    has_row_clues: bool = True


_WITH_CLUES = _Spacing(3), _Spacing(2), _Spacing(2, has_rules=False)
_WITHOUT_CLUES = tuple(spacing._replace(has_row_clues=False) for spacing in _WITH_CLUES)


def board_text(puzzle: Puzzle, panel: Panel, screen: Screen, wrong: str = _WRONG.meaning) -> str:
    """Returns the board and its key, in which `wrong` is what is said of the wrong marks.

    A board that is too wide loses its rows' clues. If that is not enough, only the part in question
    is shown, in as many strips as it takes.
    """
    check_drawable(puzzle)
    lines = _Typist(puzzle, panel, screen, _WRONG._replace(meaning=wrong)).lines()
    return "".join(f"{line.rstrip()}\n" for line in lines)


class _Typist:
    def __init__(self, puzzle: Puzzle, panel: Panel, screen: Screen, wrong: _Look) -> None:
        self.puzzle, self.grid, self.screen = puzzle, panel.grid, screen
        self.painter = Painter(puzzle, screen)
        self.named = dict.fromkeys(panel.lit, _LIT)
        if panel.broken:
            self.named[panel.broken] = _BROKEN
        self.flagged: dict[Cell, tuple[str, _Look]] = {}
        for marks, look in (panel.follows, _FOLLOWS), (panel.decided, _DECIDED):
            for r, c, value in marks:
                self.flagged[r, c] = value if len(value) == 1 else UNKNOWN, look
        for cells, look in (panel.supposed, _SUPPOSED), (panel.wrong, wrong):
            self.flagged |= {cell: (panel.grid[cell], look) for cell in cells}
        usual = {BLANK: screen.choose("×", "x"), UNKNOWN: "_"}
        # A colour may have one of those signs as its letter, but never the marks file's own.
        self.signs = {symbol: sign for symbol, sign in usual.items() if sign not in puzzle.symbols}
        if not puzzle.palette:
            self.signs[FILLED] = screen.choose("█", "#")

    def lines(self) -> Iterator[str]:
        everything = rows, columns = range(self.puzzle.height), range(self.puzzle.width)
        strips, spacing = [columns], self._fitting(rows, [columns], _WITH_CLUES + _WITHOUT_CLUES)
        if not spacing:
            # A part has room for wide cells, over which no clue is pushed out of its line.
            rows, spacing = self._in_question(0), _WITHOUT_CLUES[0]
            strips = self._strips(rows, self._in_question(1), spacing)
            spacing = self._fitting(rows, strips, _WITH_CLUES[:1]) or spacing
        for strip in strips:
            if (rows, strip) != everything:
                yield from self._note(f"{_span('Row', rows)}, {_span('column', strip)}:")
            yield from self._strip(rows, strip, spacing)
        if not spacing.has_row_clues:
            yield from self._clues_in_question()
        yield from self.screen.flowed(self._key(), "   ")
        if (needed := self._width(*everything, _WITH_CLUES[-1])) > self.screen.columns:
            yield from self._note(f"The whole board and its clues need a terminal {needed} wide.")

    def _note(self, text: str) -> list[str]:
        return [self.screen.styled(line, DIM) for line in self.screen.wrapped(text).splitlines()]

    def _in_question(self, coordinate: int) -> range:
        """Returns the rows, or for coordinate 1 the columns, that the hint touches."""
        axis, size = (("row", self.puzzle.height), ("column", self.puzzle.width))[coordinate]
        numbers = [line.number for line in self.named] + [cell[coordinate] for cell in self.flagged]
        if not numbers or any(line.axis != axis for line in self.named):
            return range(size)
        first, last = max(min(numbers) - _NEARBY, 0), max(numbers) + _NEARBY
        return range(first - first % _GROUP, min(last - last % _GROUP + _GROUP, size))

    def _strips(self, rows: range, columns: range, spacing: _Spacing) -> list[range]:
        """Cuts the columns into strips that fit, of whole groups if there is room for one."""
        room = self.screen.columns - self._width(rows, range(0), spacing)
        groups = (room + 1) // (_GROUP * spacing.cell + 1)
        each = groups * _GROUP if groups > 0 else max((room - 1) // spacing.cell, 1)
        return [columns[start : start + each] for start in range(0, len(columns), each)]

    def _fitting(
        self, rows: range, strips: Sequence[range], spacings: Sequence[_Spacing]
    ) -> _Spacing | None:
        """Returns the first spacing in which each strip fits the screen."""
        for spacing in spacings:
            if all(self._width(rows, strip, spacing) <= self.screen.columns for strip in strips):
                return spacing
        return None

    def _margin(self, rows: range, spacing: _Spacing) -> int:
        if spacing.has_row_clues:
            return max(self.painter.room(self.puzzle.rows[r]) for r in rows)
        # The first column's words may be wider than its cells.
        return 2

    def _width(self, rows: range, columns: range, spacing: _Spacing) -> int:
        rules = sum(_is_ruled(c, columns, spacing) for c in columns)
        numbers = len(f" {self.puzzle.height} <")
        return self._margin(rows, spacing) + 2 + spacing.cell * len(columns) + rules + numbers

    def _strip(self, rows: range, columns: range, spacing: _Spacing) -> Iterator[str]:
        screen, margin = self.screen, self._margin(rows, spacing)
        widths = [spacing.cell + _is_ruled(c, columns, spacing) for c in columns]
        # Words end above a cell's second character, which is where its mark stands.
        ends = [margin + 3 + right - spacing.cell for right in accumulate(widths)]
        lines = [Line("column", c) for c in columns]
        yield from above_columns([*map(self._clue, lines)], ends, screen)
        yield " " * margin + self._edge(screen.choose("┌─┬┐", "+-++"), widths, spacing)
        for r in rows:
            yield self._row(r, columns, spacing, margin)
        yield " " * margin + self._edge(screen.choose("└─┴┘", "+-++"), widths, spacing)
        yield from reversed(above_columns([[self._number(line)] for line in lines], ends, screen))
        yield from above_columns([self._pointer(line) for line in lines], ends, screen)

    def _edge(self, signs: str, widths: Sequence[int], spacing: _Spacing) -> str:
        left, across, joint, right = list(signs)
        cells = "".join((across * spacing.cell).rjust(width, joint) for width in widths)
        return self.screen.styled(left + cells + right, DIM)

    def _row(self, r: int, columns: range, spacing: _Spacing, margin: int) -> str:
        line, bar = Line("row", r), self.screen.choose("│", "|")
        clue = f"{self._typed(self._clue(line))} " if spacing.has_row_clues else ""
        rule = self.screen.styled(bar, self.named.get(line, _PLAIN)._replace(ink=_FAINT_INK).style)
        cells = ""
        for c in columns:
            if _is_ruled(c, columns, spacing):
                cells += rule
            cells += self._cell(r, c, spacing.cell)
        edge = self.screen.styled(bar, DIM)
        number = self._typed([self._number(line), *self._pointer(line)])
        return f"{' ' * (margin - width_of(clue))}{clue}{edge}{cells}{edge} {number}"

    def _cell(self, r: int, c: int, width: int) -> str:
        looks = self.named.get(Line("row", r)), self.named.get(Line("column", c))
        wash = _BROKEN if _BROKEN in looks else _LIT if _LIT in looks else _PLAIN
        return self._mark(*self.flagged.get((r, c), (self.grid[r, c], wash)), width)

    def _mark(self, symbol: str, look: _Look, width: int = 2) -> str:
        sign, style = self.signs.get(symbol, symbol), look.style
        beside = " " if symbol in (BLANK, UNKNOWN) else sign
        if symbol == UNKNOWN and not look.flag:
            style = look._replace(ink=_FAINT_INK).style
        elif symbol in self.painter.palette and self.screen.color:
            style, beside = self.painter.paint(symbol), " "
            sign = sign if look.flag else " "
        text = f"{beside}{sign}{beside}"
        if symbol in self.painter.caps:
            cap, full = self.painter.with_caps_shown(symbol), self.signs[FILLED]
            text = f" {cap}{full}" if symbol in OPENING["row"] else f"{full}{cap} "
        text = text[len(look.flag) : width]
        if look.flag:
            return self.screen.styled(look.flag, look.style) + self.screen.styled(text, style)
        return self.screen.styled(text, style)

    def _clue(self, line: Line) -> list[Word]:
        if line.axis == "row":
            words = self.painter.words(self.puzzle.rows[line.number])
        else:
            words = self.painter.stack(self.puzzle.columns[line.number])
        lit = self.named[line].style if line in self.named else None
        return [(text, style or lit) for text, style in words]

    def _number(self, line: Line) -> Word:
        return str(line.number + 1), self.named[line].style if line in self.named else DIM

    def _pointer(self, line: Line) -> list[Word]:
        if line not in self.named:
            return []
        arrow = self.screen.choose("←", "<") if line.axis == "row" else self.screen.choose("↑", "^")
        return [("!" if self.named[line] is _BROKEN else arrow, self.named[line].style)]

    def _typed(self, words: Sequence[Word]) -> str:
        return " ".join(self.screen.styled(*word) for word in words)

    def _clues_in_question(self) -> Iterator[str]:
        for line in sorted(line for line in self.named if line.axis == "row"):
            numbers = (self.screen.styled(*word) for word in self._clue(line))
            yield from self.screen.flowed([f"Row {line.number + 1}:", *numbers])

    def _key(self) -> Iterator[str]:
        if not self.puzzle.palette:
            yield f"{self._mark(FILLED, _PLAIN)} filled"
        yield f"{self._mark(BLANK, _PLAIN)} crossed"
        yield f"{self._mark(UNKNOWN, _PLAIN)} unknown"
        yield from self.painter.key()
        for look in dict.fromkeys(look for _, look in self.flagged.values()):
            yield f"{self.screen.styled(look.flag, look.style)} {look.meaning}"
        pointers = {self._typed(self._pointer(line)): look for line, look in self.named.items()}
        yield from (f"{pointer} {look.meaning}" for pointer, look in pointers.items())


def _is_ruled(column: int, columns: range, spacing: _Spacing) -> bool:
    """Whether a rule stands before a column."""
    return spacing.has_rules and column % _GROUP == 0 and column != columns.start


def _span(noun: str, lines: range) -> str:
    if len(lines) == 1:
        return f"{noun} {lines.stop}"
    return f"{noun}s {lines.start + 1} to {lines.stop}"
