"""A list of clues as two flat sequences, which is how a Puzzle holds them.

An object for each block would cost many times as much as solving. These are checked, compared,
pickled and handed to the core by built-in operations on the whole sequence.
"""

import sys
from array import array
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple, Self

from nonokit.arguments import as_whole, is_list
from nonokit.clues import MAX_NUMBER, MAX_SIDE, Axis, Block, Clue, ClueError, Line, shared_block
from nonokit.errors import PuzzleError, quoted
from nonokit.grid import FILLED, UNKNOWN

END, WITHHELD = "\n", UNKNOWN
COLOR_SHIFT = 24
TOP_BYTE = 3 if sys.byteorder == "little" else 0
"""Where a 32-bit number has the byte that no length needs."""

_PAIRS = {list, tuple, Block}

# In `of_cells`, a cell is a byte: the number of its symbol, and a high bit if it begins a run.
_END_CODE, _FIRST = 127, 128
_IS_FIRST = bytes([0, *[_FIRST] * 255])
_BLANKS, _NOT_FIRST = bytes([0, _FIRST]), bytes(range(_FIRST))
_UNMARKED = bytes(range(_FIRST)) * 2
_OUTLINE = b"-" * _FIRST + b"|" * (_FIRST - 1) + b" "


class Packed(NamedTuple):
    """After each line's blocks comes a length of 0, whose colour is END or WITHHELD."""

    lengths: "array[int]"
    colors: str
    lines: int

    @classmethod
    def checked(cls, axis: Axis, clues: Iterable[Any], palette: Collection[str]) -> Self:
        """From any spelling that a Puzzle takes. Raises PuzzleError, naming the line at fault."""
        letters = FILLED + END + WITHHELD + "".join(palette)
        if type(clues) is cls:
            if not clues.colors.strip(letters):
                return clues
            clues = clues.unpacked()
        if not is_list(clues):
            raise PuzzleError(f"the {axis}s must be a list of clues, not {quoted(clues)}")
        lines = list(islice(clues, MAX_SIDE + 1))
        if len(lines) > MAX_SIDE:
            raise PuzzleError(f"there are more than {MAX_SIDE:,} {axis}s, which is the limit")
        if not lines:
            raise PuzzleError(f"the list of {axis}s is empty, and a puzzle needs at least one")
        tops = {letter: letters.index(letter) << COLOR_SHIFT for letter in (FILLED, *palette)}
        end, withheld = (letters.index(mark) << COLOR_SHIFT for mark in (END, WITHHELD))
        codes: list[int] = []
        for number, clue in enumerate(lines):
            start = len(codes)
            if clue is not None and not _gather(clue, tops, codes):
                del codes[start:]
                _gather(_blocks(Line(axis, number), clue, palette), tops, codes)
            codes.append(withheld if clue is None else end)
        return cls.of_codes(array("I", codes).tobytes(), letters)

    @classmethod
    def of_codes(cls, codes: bytes, letters: str) -> Self:
        """From 32-bit numbers: each a length, with its colour's place in `letters` on top."""
        data, tops = bytearray(codes), codes[TOP_BYTE::4]
        data[TOP_BYTE::4], colors = bytes(len(tops)), tops.decode().translate(letters)
        return cls(array("I", data), colors, colors.count(END) + colors.count(WITHHELD))

    @classmethod
    def of_cells(cls, lines: Sequence[str], symbols: str) -> Self:
        """The clues that describe complete lines, whose cells must all be among `symbols`."""
        codes = {ord(symbol): code for code, symbol in enumerate(symbols)} | {ord(END): _END_CODE}
        cells = (END.join(lines) + END).translate(codes).encode()
        # Arithmetic on one long number compares every cell with the one before it.
        number, size = int.from_bytes(cells), len(cells)
        firsts = (number ^ number >> 8).to_bytes(size).translate(_IS_FIRST)
        marked = (number | int.from_bytes(firsts)).to_bytes(size).translate(None, _BLANKS)
        runs = marked.translate(_OUTLINE).replace(b"|", b" -").split(b" ")[1:]
        letters = symbols.ljust(_END_CODE) + END
        colors = marked.translate(_UNMARKED, _NOT_FIRST).decode().translate(letters)
        return cls(array("I", list(map(len, runs))), colors, len(lines))

    def unpacked(self) -> tuple[Clue | None, ...]:
        blocks = tuple(map(shared_block, self.lengths, self.colors))
        clues: list[Clue | None] = []
        start = 0
        while start < len(blocks):
            end = self.lengths.index(0, start)
            clues.append(None if self.colors[end] == WITHHELD else blocks[start:end])
            start = end + 1
        return tuple(clues)

    def describes(self, lines: Sequence[str], symbols: str) -> bool:
        """Whether complete lines meet these clues. It shares nothing with either engine."""
        found = self.of_cells(lines, symbols)
        if WITHHELD not in self.colors:
            return found == self
        pairs = zip(self.unpacked(), found.unpacked(), strict=True)
        return all(clue in (None, seen) for clue, seen in pairs)


def _gather(clue: Any, tops: Mapping[str, int], codes: list[int]) -> bool:
    """Appends a well-formed list of lengths and pairs. False for a fault or a rarer spelling."""
    if type(clue) is not list and type(clue) is not tuple:
        return False
    try:
        for item in clue:
            if type(item) is int and 0 < item <= MAX_NUMBER:
                codes.append(item)
                continue
            if type(item) not in _PAIRS:
                return False
            length, color = item
            if type(length) is not int or not 0 < length <= MAX_NUMBER:
                return False
            codes.append(length + tops[color])
    except (KeyError, TypeError, ValueError):
        return False
    return True


def _blocks(line: Line, clue: Any, palette: Collection[str]) -> Clue:
    if isinstance(clue, Block) or not is_list(clue):
        raise ClueError(line, f"is {quoted(clue)}, but a clue is a list of numbers")
    blocks = tuple(_block(line, item, palette) for item in clue)
    if any(block.length == 0 for block in blocks):
        if len(blocks) > 1:
            raise ClueError(line, "has a 0 beside other numbers, but 0 means an empty line")
        return ()
    return blocks


def _block(line: Line, item: Any, palette: Collection[str]) -> Block:
    number, color = item if isinstance(item, list | tuple) and len(item) == 2 else (item, FILLED)
    if (length := as_whole(number)) is None:
        raise ClueError(line, f"has {quoted(item)}, which is not a whole number")
    if length < 0:
        raise ClueError(line, f"has {quoted(length)}, but a block cannot be negative")
    if length > MAX_NUMBER:
        raise ClueError(line, f"has {quoted(length)}, above the limit of {MAX_NUMBER:,}")
    if not isinstance(color, str) or (color != FILLED and color not in palette):
        raise ClueError(line, f"has the colour {quoted(color)}, which is not in the palette")
    return Block(length, color)
