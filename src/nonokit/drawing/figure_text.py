"""Types the figure of a step in one line for a terminal. Each of its rows says what it is."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from nonokit.caps import FULL
from nonokit.clues import Block, pieces
from nonokit.drawing.figures.figure import Bar, Figure, Kind, Track
from nonokit.drawing.figures.folding import Slots
from nonokit.drawing.terminal import Painter, Screen, Word
from nonokit.grid import BLANK, FILLED
from nonokit.puzzle import Puzzle
from nonokit.variants import Variant

_DIM, _LIT, _DECIDED, _BROKEN = "2", "1;33", "1;36", "1;31"
_GUTTER = len("column ")


class _Row(NamedTuple):
    label: str
    pieces: Mapping[int, Word]
    """These are by slot, and each is as wide as a slot."""


def figure_text(figure: Figure, screen: Screen) -> str:
    """Returns lines that are no wider than the screen, each with its newline."""
    text = "".join(f"{line.rstrip()}\n" for line in _Typist(figure, screen).lines())
    return with_shapes_shown(text, figure.puzzle, screen)


def with_shapes_shown(text: str, puzzle: Puzzle, screen: Screen) -> str:
    """Puts the board's own signs in place of the shapes of cells, if the screen has only ASCII."""
    if screen.unicode or puzzle.variant is not Variant.TRIANGLES:
        return text
    return Painter(puzzle, screen).with_caps_shown(text).replace(FULL, FILLED)


class _Typist:
    def __init__(self, figure: Figure, screen: Screen) -> None:
        self.figure, self.screen = figure, screen
        self.pitch = max(len(str(len(figure.cells))), 2) + 1
        # Labels go before their rows if that hides no cell that matters, and otherwise above them.
        narrowest = max(_GUTTER, len(figure.counted) + 1)
        self.gutter = max(narrowest, *(len(label) + 1 for label in self._labels()))
        self.slots = Slots(figure, self._room(), len(figure.cells))
        if len(self.slots) > self._room():
            self.gutter = narrowest
            self.slots = Slots(figure, self._room(), self._room())

    def _room(self) -> int:
        return max((self.screen.columns - self.gutter) // self.pitch, 1)

    def _labels(self) -> list[str]:
        figure = self.figure
        narrowings = [*_lacks(figure, _barred(figure)), *_lacks(figure, _narrowed(figure), "so ")]
        return [*(track.label for track in figure.tracks), *(label for label, _ in narrowings)]

    def lines(self) -> Iterator[str]:
        yield from self._heading()
        rows = [*self._line(), *self._tracks(), *self._conclusion()]
        # A line that is too long even when it is folded goes on underneath.
        for first in range(0, len(self.slots), self._room()):
            slots = range(first, min(first + self._room(), len(self.slots)))
            for row in rows:
                yield from self._typed(row, slots)

    def _typed(self, row: _Row, slots: range) -> Iterator[str]:
        if row.pieces and row.pieces.keys().isdisjoint(slots):
            return
        blank = " " * self.pitch, None
        cells = "".join(self.screen.styled(*row.pieces.get(slot, blank)) for slot in slots)
        if len(row.label) < self.gutter:
            yield row.label.ljust(self.gutter) + cells
        elif row.pieces:
            yield from textwrap.wrap(f"{row.label}:", self.screen.columns)
            yield " " * self.gutter + cells
        else:
            yield from textwrap.wrap(row.label, self.screen.columns)

    def _heading(self) -> Iterator[str]:
        """Gives the clue, with the lit blocks in square brackets and the done ones in round."""
        figure = self.figure
        pieces: list[Word] = [(f"{figure.line}:".capitalize(), None)]
        for j, block in enumerate(figure.clue):
            text = self._spelled(block)
            if j in figure.lit:
                pieces.append((f"[{text}]", self._paint(block.color) or _LIT))
            elif j in figure.done:
                pieces.append((f"({text})", _DIM))
            else:
                pieces.append((text, self._paint(block.color)))
        if not figure.clue:
            pieces.append(("0", None))
        if figure.done:
            pieces.append(("  ()=done", _DIM))
        yield from self.screen.flowed(self.screen.styled(*piece) for piece in pieces)

    def _spelled(self, block: Block) -> str:
        """Spells a block as the board does, but always with its colour's letter."""
        ((text, _),) = Painter(self.figure.puzzle, self.screen._replace(color=False)).words(
            (block,)
        )
        return text

    def _paint(self, symbol: str) -> str | None:
        if symbol not in self.figure.palette:
            return None
        return Painter(self.figure.puzzle, self.screen).paint(symbol)

    def _row(self, label: str, texts: Mapping[int, Word]) -> _Row:
        """Makes a row from a text for each of some cells."""
        return _Row(
            label,
            {
                self.slots.of[cell]: (text.rjust(self.pitch - 1).ljust(self.pitch), style)
                for cell, (text, style) in texts.items()
                if cell in self.slots.shown
            },
        )

    def _mark(self, options: str, style: str | None = None) -> Word:
        choose = self.screen.choose
        if len(options) > 1:
            return "_" * (self.pitch - 1), _DIM
        if options == BLANK:
            return choose("×", "x"), style
        if options == FILLED and not self.figure.palette:
            return choose("█", "#") * (self.pitch - 1), style
        if self.figure.has_half_cells:
            return options, style
        return options * (self.pitch - 1), self._paint(options)

    def _line(self) -> Iterator[_Row]:
        figure = self.figure
        dots = self.screen.choose("…", "..").rjust(self.pitch - 1).ljust(self.pitch)
        folds = dict.fromkeys(self.slots.folds, (dots, _DIM))
        numbers = self._row(
            figure.counted, {cell: (str(cell + 1), _DIM) for cell in self.slots.shown}
        )
        marks = self._row(
            "now", {cell: self._mark(figure.cells[cell]) for cell in self.slots.shown}
        )
        for row in numbers, marks:
            yield row._replace(pieces={**row.pieces, **folds})
        if leaned := self.slots.shown.intersection(figure.leaned_on):
            yield self._row("using", dict.fromkeys(leaned, ("^" * (self.pitch - 1), _LIT)))
        yield from self._lacking(_lacks(figure, _barred(figure)), None)

    def _lacking(self, lacks: Iterable[tuple[str, list[int]]], style: str | None) -> Iterator[_Row]:
        for label, cells in lacks:
            if not self.slots.shown.isdisjoint(cells):
                yield self._row(label, dict.fromkeys(cells, ("-" * (self.pitch - 1), style)))

    def _tracks(self) -> Iterator[_Row]:
        """Yields a row for each track. The label that several share goes with the first."""
        waiting: list[dict[int, Word]] = []
        for track in self.figure.tracks:
            pieces: dict[int, Word] = {}
            for bar in track.bars:
                if not self.slots.shown.isdisjoint(bar.cells):
                    pieces |= self._bar(bar, track)
            for cell in track.faults:
                pieces[self.slots.of[cell]] = ("!" * (self.pitch - 1) + " ", _BROKEN)
            waiting.append(pieces)
            if track.label:
                yield _Row(track.label, waiting[0])
                yield from (_Row("", others) for others in waiting[1:])
                waiting = []

    def _bar(self, bar: Bar, track: Track) -> dict[int, Word]:
        stroke, style = {
            Kind.LIT: (self.screen.choose("━", "="), self._paint(bar.color) or _LIT),
            Kind.OTHER: (self.screen.choose("─", "-"), self._paint(bar.color) or _DIM),
            Kind.RULED_OUT: ("!", _BROKEN),
        }[bar.kind]
        number = self._spelled(block := self.figure.block_of(bar))
        if track.claim == "reach":
            stroke, number = "~", number.removeprefix(str(bar.length))
        parts = [(bar.cells, ""), (track.clear_part(bar), number)]
        if block.capped:
            parts = list(_capped_parts(block, bar.start))
        pieces: dict[int, Word] = {}
        for cells, words in parts:
            slots = range(self.slots.of[cells[0]], self.slots.of[cells[-1]] + 1)
            text = words.center(len(slots) * self.pitch - 1, stroke).ljust(len(slots) * self.pitch)
            for i, slot in enumerate(slots):
                pieces[slot] = text[i * self.pitch : (i + 1) * self.pitch], style
        return pieces

    def _conclusion(self) -> Iterator[_Row]:
        figure = self.figure
        settled = {cell: left for cell, left in figure.decided.items() if len(left) == 1}
        if settled:
            marks = {cell: self._mark(left, _DECIDED) for cell, left in settled.items()}
            yield self._row("so", marks)
        if figure.concluded:
            yield from self._lacking(_lacks(figure, _narrowed(figure), "so "), _DECIDED)


def _capped_parts(block: Block, start: int) -> Iterator[tuple[range, str]]:
    """Yields the cells of each piece of a block, with its cap or its number."""
    for piece in pieces((block,)):
        words = str(piece.length) if piece.color == FILLED else piece.color
        yield range(start, start + piece.length), words
        start += piece.length


def _barred(figure: Figure) -> dict[int, str]:
    """Adds to the barred colours that a cell cannot be blank, which its mark does not show."""
    barred = dict(figure.barred)
    for cell, options in enumerate(figure.cells):
        matters = cell in figure.leaned_on or cell in figure.targets
        if matters and len(options) > 1 and BLANK not in options:
            barred[cell] = BLANK + barred.get(cell, "")
    return barred


def _narrowed(figure: Figure) -> dict[int, str]:
    """Returns what the step takes from each cell that it leaves undecided."""
    return {cell: figure.ruled_out(cell) for cell, left in figure.targets.items() if len(left) > 1}


def _lacks(
    figure: Figure, ruled_out: Mapping[int, str], lead: str = ""
) -> list[tuple[str, list[int]]]:
    """Returns each set of cells that cannot take some colours, after a label that says which."""
    names: dict[tuple[int, ...], list[str]] = {}
    for symbol, name in figure.names.items():
        if cells := tuple(cell for cell, symbols in ruled_out.items() if symbol in symbols):
            names.setdefault(cells, []).append(name)
    return [(f"{lead}not {' or '.join(lacking)}", list(cells)) for cells, lacking in names.items()]
