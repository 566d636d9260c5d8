"""Draws a grid with its clues for a terminal. A cell is two characters wide, to look square."""

import re
import textwrap
from collections.abc import Collection, Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from nonokit.caps import CAPS, OPENING
from nonokit.clues import Block, Clue
from nonokit.grid import BLANK, FILLED, UNKNOWN, Cell, Grid
from nonokit.puzzle import Puzzle
from nonokit.variants import Variant, refuse_variant

DIM, _BOLD, _AMBER = "2", "1", "33"
_PAPER = "38;5;250;48;2;255;255;255"
# Each of these letters is heaviest in the corner that its cap fills.
_ASCII_CAPS = str.maketrans(CAPS, "dbPY")
_CORNERS = "lower right", "lower left", "upper left", "upper right"

Word = tuple[str, str | None]
"""A word is some text and its style. Above a column, it may have several lines."""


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
    check_drawable(puzzle)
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
    lines = above_columns([*map(painter.stack, puzzle.columns)], ends, screen)
    lines.append(" " * margin + screen.styled(top_left + rule + top_right, DIM))
    for r, row in enumerate(grid):
        clue = "".join(screen.styled(text, style) + " " for text, style in sides[r])
        cells = "".join(painter.cell(symbol, (r, c) in marked) for c, symbol in enumerate(row))
        lines.append(" " * (margin - widths[r]) + clue + edge + cells + edge)
    lines.append(" " * margin + screen.styled(low_left + rule + low_right, DIM))
    lines += screen.flowed(painter.key(), "   ")
    return "\n".join(lines) + "\n"


def check_drawable(puzzle: Puzzle) -> None:
    refuse_variant(puzzle.variant, "drawing in a terminal", Variant.BLOTS, Variant.TRIANGLES)


def columns_needed(puzzle: Puzzle, screen: Screen) -> int:
    """Returns how wide a screen must be for `draw` to show the clues."""
    check_drawable(puzzle)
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
        self.caps = CAPS if puzzle.variant is Variant.TRIANGLES else ""
        """The symbols that are half cells. In any other puzzle, they could only be colours."""
        # A question mark would pass for a withheld clue.
        self._blot = screen.choose("●", "@") if puzzle.variant is Variant.BLOTS else ""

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
            return [(self._spelled(Block(length)), self.paint(color)) for length, color in clue]
        return [(self._spelled(block), None) for block in clue]

    def stack(self, clue: Clue | None) -> list[Word]:
        """Returns a column's words. Caps stand over and under a number, clear of other blocks."""
        words = self.words(clue)
        if not (clue and self.caps):
            return words
        stack = []
        for place, (block, (text, style)) in enumerate(zip(clue, words, strict=True)):
            needs_space = place and (block.capped or clue[place - 1].capped)
            lines = [""] if needs_space else []
            stack.append(("\n".join(lines + re.findall(r"\d+|.", text)), style))
        return stack

    def with_caps_shown(self, text: str) -> str:
        """Puts letters in place of half cells, if the screen has only ASCII."""
        return text.translate(_ASCII_CAPS) if self.caps and not self.screen.unicode else text

    def key(self) -> list[str]:
        """Explains a variant's signs, unless they speak for themselves."""
        if self._blot:
            return [f"{self._blot} any length"]
        if self.caps and not self.screen.unicode:
            signs = zip(self.with_caps_shown(CAPS), _CORNERS, strict=True)
            return [f"{sign} {corner} half" for sign, corner in signs]
        return []

    def room(self, clue: Clue | None) -> int:
        return sum(len(text) + 1 for text, _ in self.words(clue))

    def cell(self, symbol: str, marked: bool, width: int = 2) -> str:
        text, style = self._look(symbol, marked)
        if symbol in self.caps and width == 1 and not marked:
            text = symbol
        return self.screen.styled(self.with_caps_shown(text[-width:]), style)

    def halves(self, upper: str, lower: str) -> str:
        if not self.palette:
            if upper == BLANK:
                return " " if lower == BLANK else "▄"
            return "▀" if lower == BLANK else "█"
        colors = "38;2;{};{};{};48;2;{};{};{}".format(*self.rgb(upper), *self.rgb(lower))
        return self.screen.styled("▀", colors)

    def _spelled(self, block: Block) -> str:
        if block.blotted:
            return self._blot + block.color.replace(FILLED, "")
        return self.with_caps_shown(str(block))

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
        if symbol in self.caps:  # A cap lies against the rest of its block.
            return (f" {symbol}" if symbol in OPENING["row"] else f"{symbol} "), None
        return (choose("██", "##") if symbol == FILLED else symbol * 2), None


def above_columns(
    stacks: Sequence[Sequence[Word]], ends: Iterable[int], screen: Screen
) -> list[str]:
    """Stacks words above columns that end at `ends`. One that would touch another goes higher."""
    lines: list[str] = []
    used: list[int] = []  # This counts the characters taken in each line, from the lowest line up.
    for words, end in zip(stacks, ends, strict=True):
        height = 0
        for word, style in reversed(words):
            parts = word.split("\n")[::-1]
            while any(
                taken and taken >= end - len(text)
                for text, taken in zip(parts, used[height:], strict=False)
            ):
                height += 1
            for text in parts:
                if height == len(lines):
                    lines.append("")
                    used.append(0)
                if text:
                    indent = " " * (end - len(text) - used[height])
                    lines[height] += indent + screen.styled(text, style)
                    used[height] = end
                height += 1
    return lines[::-1]


def _without_clues(painter: Painter, grid: Grid, marked: Collection[Cell]) -> str:
    """Draws the cells alone. A grid wider than the screen is cut up, as wrapping garbles it."""
    screen, everything = painter.screen, range(grid.width)
    strips = [everything[c : c + screen.columns] for c in everything[:: screen.columns]]
    # Half blocks put two rows on a line, but cannot show marks, open cells, caps or letters.
    has_signs = marked or painter.caps or (painter.palette and not screen.color)
    halved = screen.unicode and grid.complete and not has_signs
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
    if painter.caps:
        lines += screen.flowed(painter.key(), "   ")
    return "\n".join(lines) + "\n"
