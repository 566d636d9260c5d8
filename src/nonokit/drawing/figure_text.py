"""Types the figure of a step in one line for a terminal. Each of its rows says what it is."""

import textwrap
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from nonokit.drawing.colors import color_of
from nonokit.drawing.layout import ink_on
from nonokit.drawing.line_figure import Bar, Figure, Kind, Track, line_slots
from nonokit.drawing.terminal import Screen
from nonokit.grid import BLANK, FILLED

_DIM, _LIT, _DECIDED, _BROKEN = "2", "1;33", "1;36", "1;31"
_GUTTER = len("column ")

_Piece = tuple[str, str | None]
"""A piece is some text and its style."""


class _Row(NamedTuple):
    label: str
    pieces: Mapping[int, _Piece]
    """These are by slot, and each is as wide as a slot."""


def figure_text(figure: Figure, screen: Screen) -> str:
    """Returns lines that are no wider than the screen, each with its newline."""
    return "".join(f"{line.rstrip()}\n" for line in _Typist(figure, screen).lines())


class _Typist:
    def __init__(self, figure: Figure, screen: Screen) -> None:
        self.figure, self.screen = figure, screen
        self.pitch = max(len(str(len(figure.cells))), 2) + 1
        self.room = max((screen.columns - _GUTTER) // self.pitch, 1)
        self.slots = line_slots(figure, self.room)
        self.slot_of = [i for i, slot in enumerate(self.slots) for _ in slot]
        self.shown = {slot.start for slot in self.slots if len(slot) == 1}

    def lines(self) -> Iterator[str]:
        yield from self._heading()
        rows = [*self._line(), *map(self._track, self.figure.tracks), *self._conclusion()]
        # A line that is too long even when it is folded goes on underneath.
        for first in range(0, len(self.slots), self.room):
            slots = range(first, min(first + self.room, len(self.slots)))
            for row in rows:
                yield from self._typed(row, slots)

    def _typed(self, row: _Row, slots: range) -> Iterator[str]:
        """Puts a short label before its row, and a longer one after it or else under it."""
        used = [slot for slot in slots if slot in row.pieces]
        if row.pieces and not used:
            return
        slots = range(slots.start, used[-1] + 1 if used else slots.start)
        blank = " " * self.pitch, None
        cells = "".join(self.screen.styled(*row.pieces.get(slot, blank)) for slot in slots)
        if len(row.label) < _GUTTER:
            yield row.label.ljust(_GUTTER) + cells
        elif _GUTTER + len(slots) * self.pitch + 1 + len(row.label) <= self.screen.columns:
            yield f"{' ' * _GUTTER}{cells} {row.label}"
        else:
            if used:
                yield " " * _GUTTER + cells
            width = max(self.screen.columns - _GUTTER, 1)
            yield from (" " * _GUTTER + words for words in textwrap.wrap(row.label, width))

    def _heading(self) -> Iterator[str]:
        """Gives the clue, with the lit blocks in square brackets and the done ones in round."""
        figure = self.figure
        pieces: list[_Piece] = [(word, None) for word in f"{figure.line}:".capitalize().split()]
        for j, block in enumerate(figure.clue):
            if j in figure.lit:
                pieces.append((f"[{block}]", self._paint(block.color) or _LIT))
            elif j in figure.done:
                pieces.append((f"({block})", _DIM))
            else:
                pieces.append((str(block), self._paint(block.color)))
        notes = [] if figure.clue else ["0"]
        if figure.done:
            notes += [" (", ")", "is", "done"]
        pieces += [(note, _DIM) for note in notes]
        line, width = "", 0
        for text, style in pieces:
            if width and width + len(text) > self.screen.columns:
                yield line
                line, width = "", 0
            line += self.screen.styled(text, style) + " "
            width += len(text) + 1
        yield line

    def _paint(self, symbol: str) -> str | None:
        if not (code := self.figure.palette.get(symbol)):
            return None
        return "38;2;{};{};{};48;2;{};{};{}".format(*color_of(ink_on(code)), *color_of(code))

    def _row(self, label: str, texts: Mapping[int, _Piece]) -> _Row:
        """Makes a row from a text for each of some cells."""
        return _Row(
            label,
            {
                self.slot_of[cell]: (text.rjust(self.pitch - 1).ljust(self.pitch), style)
                for cell, (text, style) in texts.items()
                if cell in self.shown
            },
        )

    def _mark(self, options: str, style: str | None = None) -> _Piece:
        choose = self.screen.choose
        if len(options) > 1:
            return "_" * (self.pitch - 1), _DIM
        if options == BLANK:
            return choose("×", "x"), style
        if options == FILLED and not self.figure.palette:
            return choose("█", "#") * (self.pitch - 1), style
        return options * (self.pitch - 1), self._paint(options)

    def _line(self) -> Iterator[_Row]:
        figure = self.figure
        dots = self.screen.choose("…", "..").rjust(self.pitch - 1).ljust(self.pitch)
        folds = {i: (dots, _DIM) for i, slot in enumerate(self.slots) if len(slot) > 1}
        numbers = self._row(figure.counted, {cell: (str(cell + 1), _DIM) for cell in self.shown})
        marks = self._row("now", {cell: self._mark(figure.cells[cell]) for cell in self.shown})
        for row in numbers, marks:
            yield row._replace(pieces={**row.pieces, **folds})
        if leaned := self.shown.intersection(figure.leaned_on):
            yield self._row("using", dict.fromkeys(leaned, ("^" * (self.pitch - 1), _LIT)))
        yield from self._colors_ruled_out("", figure.barred, None)

    def _colors_ruled_out(
        self, lead: str, ruled_out: Mapping[int, str], style: str | None
    ) -> Iterator[_Row]:
        """Yields a row for each set of cells that cannot take some colours."""
        names: dict[tuple[int, ...], list[str]] = {}
        for symbol, name in self.figure.names.items():
            if cells := tuple(c for c in sorted(self.shown) if symbol in ruled_out.get(c, "")):
                names.setdefault(cells, []).append(name)
        for cells, lacking in names.items():
            label = f"{lead}cannot be {' or '.join(lacking)}"
            yield self._row(label, dict.fromkeys(cells, ("-" * (self.pitch - 1), style)))

    def _track(self, track: Track) -> _Row:
        pieces: dict[int, _Piece] = {}
        for bar in track.bars:
            if not self.shown.isdisjoint(bar.cells):
                pieces |= self._bar(bar, track)
        for cell in track.faults:
            pieces[self.slot_of[cell]] = ("!" * (self.pitch - 1) + " ", _BROKEN)
        return _Row(track.label, pieces)

    def _bar(self, bar: Bar, track: Track) -> dict[int, _Piece]:
        clear = [cell for cell in bar.cells if cell not in track.faults]
        slots = range(self.slot_of[clear[0]], self.slot_of[clear[-1]] + 1)
        stroke, style = {
            Kind.LIT: (self.screen.choose("━", "="), self._paint(bar.color) or _LIT),
            Kind.OTHER: (self.screen.choose("─", "-"), self._paint(bar.color) or _DIM),
            Kind.REACH: ("~", self._paint(bar.color) or _LIT),
            Kind.RUN: ("!", _BROKEN),
        }[bar.kind]
        number = "" if bar.kind is Kind.REACH else str(bar.length)
        if self.figure.palette and bar.color != FILLED:
            number += bar.color
        width = len(slots) * self.pitch
        text = number.center(width - 1, stroke).ljust(width)
        return {
            slot: (text[i * self.pitch : (i + 1) * self.pitch], style)
            for i, slot in enumerate(slots)
        }

    def _conclusion(self) -> Iterator[_Row]:
        figure = self.figure
        settled = {cell: left for cell, left in figure.decided.items() if len(left) == 1}
        if settled:
            marks = {cell: self._mark(left, _DECIDED) for cell, left in settled.items()}
            yield self._row("so", marks)
        narrowed = {cell: figure.ruled_out(cell) for cell in figure.decided.keys() - settled.keys()}
        yield from self._colors_ruled_out("so ", narrowed, _DECIDED)
