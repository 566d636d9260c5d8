"""Draws a grid with its clues for a terminal. A cell is two characters wide, to look square."""

import re
import textwrap
from collections.abc import Collection, Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from nonokit.clues import Clue
from nonokit.grid import BLANK, FILLED, UNKNOWN, Cell, Grid
from nonokit.puzzle import Puzzle

DIM, _BOLD, _AMBER = "2", "1", "33"
_PAPER = "38;5;250;48;2;255;255;255"

Word = tuple[str, str | None]
"""A word is some text and its style."""


class Screen(NamedTuple):
    columns: int
    color: bool
    unicode: bool = True

    def styled(self, text: str, style: str | None) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.color and style else text

    def bold(self, text: str) -> str:
        return self.styled(text, _BOLD)

    def choose(self, fancy: str, plain: str) -> str:
        return fancy if self.unicode else plain

    def flowed(self, phrases: Iterable[str], gap: str = " ") -> list[str]:
        """Puts phrases, which may be styled, on as few lines as they fit, and breaks none."""
        lines: list[str] = []
        for phrase in phrases:
            if lines and width_of(lines[-1] + gap + phrase) <= self.columns:
                lines[-1] += gap + phrase
            else:
                lines.append(phrase)
        return lines

    def wrapped(self, text: str) -> str:
        return textwrap.fill(text, self.columns, break_on_hyphens=False) + "\n"


def draw(puzzle: Puzzle, grid: Grid, screen: Screen, marked: Collection[Cell] = ()) -> str:
    """Draws the grid with the `marked` cells set apart, and with its clues if they fit."""
    painter = Painter(puzzle, screen)
    marked = set(marked)
    if columns_needed(puzzle, screen) > screen.columns:
        return _without_clues(painter, grid, marked)
    sides = [painter.words(clue) for clue in puzzle.rows]
    widths = [painter.room(clue) for clue in puzzle.rows]
    margin = max(widths)
    top_left, top_right, low_left, low_right, across, down = list(screen.choose("┌┐└┘─│", "++++-|"))
    edge, rule = screen.styled(down, DIM), across * 2 * grid.width
    ends = (margin + 3 + 2 * c for c in range(puzzle.width))
    lines = above_columns([*map(painter.words, puzzle.columns)], ends, screen)
    lines.append(" " * margin + screen.styled(top_left + rule + top_right, DIM))
    for r, row in enumerate(grid):
        clue = "".join(screen.styled(text, style) + " " for text, style in sides[r])
        cells = "".join(painter.cell(symbol, (r, c) in marked) for c, symbol in enumerate(row))
        lines.append(" " * (margin - widths[r]) + clue + edge + cells + edge)
    lines.append(" " * margin + screen.styled(low_left + rule + low_right, DIM))
    return "\n".join(lines) + "\n"


def columns_needed(puzzle: Puzzle, screen: Screen) -> int:
    """Returns how wide a screen must be for `draw` to show the clues."""
    return max(map(Painter(puzzle, screen).room, puzzle.rows)) + 2 * puzzle.width + 2


def width_of(line: str) -> int:
    """Returns the width of a line that `draw` made, not counting its colour codes."""
    return len(re.sub(r"\x1b\[[\d;]*m", "", line))


def marks_key(screen: Screen) -> str:
    """Shows how `draw` marks a filled cell and a blank one, for a key under the grid."""
    filled, blank = screen.choose("▓▓", "%%"), screen.choose("░░", "::")
    return f"{screen.styled(filled, _AMBER)} and {screen.styled(blank, _AMBER)}"


def swatch(puzzle: Puzzle, letter: str, screen: Screen) -> str:
    """Returns a patch of a colour and a space, or nothing if the screen has no colours."""
    return screen.styled("  ", Painter(puzzle, screen).paint(letter)) + " " if screen.color else ""


class Painter:
    def __init__(self, puzzle: Puzzle, screen: Screen) -> None:
        self.screen, self.palette = screen, puzzle.palette

    def rgb(self, symbol: str) -> tuple[int, ...]:
        return tuple(bytes.fromhex(self.palette.get(symbol, "#ffffff")[1:]))

    def paint(self, symbol: str) -> str:
        """Returns a style with the symbol's colour behind black or white text, whichever shows."""
        red, green, blue = self.rgb(symbol)
        ink = 16 if 299 * red + 587 * green + 114 * blue > 128_000 else 231
        return f"38;5;{ink};48;2;{red};{green};{blue}"

    def words(self, clue: Clue | None) -> list[Word]:
        if not clue:
            return [(UNKNOWN if clue is None else "0", DIM)]
        if self.palette and self.screen.color:
            return [(str(length), self.paint(color)) for length, color in clue]
        return [(str(block), None) for block in clue]

    def room(self, clue: Clue | None) -> int:
        return sum(len(text) + 1 for text, _ in self.words(clue))

    def cell(self, symbol: str, marked: bool, width: int = 2) -> str:
        text, style = self._look(symbol, marked)
        return self.screen.styled(text[-width:], style)

    def halves(self, upper: str, lower: str) -> str:
        if not self.palette:
            if upper == BLANK:
                return " " if lower == BLANK else "▄"
            return "▀" if lower == BLANK else "█"
        colors = "38;2;{};{};{};48;2;{};{};{}".format(*self.rgb(upper), *self.rgb(lower))
        return self.screen.styled("▀", colors)

    def _look(self, symbol: str, marked: bool) -> Word:
        choose, painted = self.screen.choose, self.palette and self.screen.color
        if symbol == UNKNOWN:
            return " ?", _AMBER
        if marked:
            text = choose("░░", "::") if symbol == BLANK else choose("▓▓", "%%")
            if painted:
                return text, self.paint(symbol)
            return (text if symbol in (BLANK, FILLED) else symbol + text[0]), _AMBER
        if painted and symbol == BLANK:  # The dot tells a blank cell from a white one.
            return choose(" ·", " ."), _PAPER
        if painted:
            return "  ", self.paint(symbol)
        if symbol == BLANK:
            return choose(" ·", " ."), DIM
        return (choose("██", "##") if symbol == FILLED else symbol * 2), None


def above_columns(
    stacks: Sequence[Sequence[Word]], ends: Iterable[int], screen: Screen
) -> list[str]:
    """Stacks words above columns that end at `ends`. One that would touch another goes higher."""
    lines: list[str] = []
    used: list[int] = []  # This counts the characters taken in each line, from the lowest line up.
    for words, end in zip(stacks, ends, strict=True):
        height = 0
        for text, style in reversed(words):
            while height < len(lines) and used[height] and used[height] >= end - len(text):
                height += 1
            if height == len(lines):
                lines.append("")
                used.append(0)
            lines[height] += " " * (end - len(text) - used[height]) + screen.styled(text, style)
            used[height] = end
            height += 1
    return lines[::-1]


def _without_clues(painter: Painter, grid: Grid, marked: Collection[Cell]) -> str:
    """Draws the cells alone. A grid wider than the screen is cut up, as wrapping garbles it."""
    screen, everything = painter.screen, range(grid.width)
    strips = [everything[c : c + screen.columns] for c in everything[:: screen.columns]]
    # Half blocks put two rows on a line, but cannot show marks, open cells or colours' letters.
    halved = (
        screen.unicode and grid.complete and not marked and (screen.color or not painter.palette)
    )
    size = 2 if 2 * grid.width <= screen.columns else 1
    lines = []
    for strip in strips:
        if len(strips) > 1:
            lines.append(screen.styled(f"Columns {strip.start + 1} to {strip.stop}", DIM))
        if halved:
            pairs = zip_longest(grid.rows[::2], grid.rows[1::2], fillvalue=BLANK * grid.width)
            lines += ["".join(painter.halves(up[c], low[c]) for c in strip) for up, low in pairs]
        else:
            for r, row in enumerate(grid):
                lines.append("".join(painter.cell(row[c], (r, c) in marked, size) for c in strip))
    return "\n".join(lines) + "\n"
