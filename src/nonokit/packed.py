"""A list of clues as two flat sequences, which is how a Puzzle holds them.

An object for each block would cost many times as much as solving. These are checked, compared,
pickled and handed to the core by built-in operations on the whole sequence.
"""

import sys
from array import array
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, Self

from nonokit.arguments import as_whole, is_list
from nonokit.caps import CAPS, CLOSING, OPENING, is_shape, read_spelled, shape_of
from nonokit.clues import (
    BLOT,
    MAX_NUMBER,
    MAX_SIDE,
    Axis,
    Block,
    Clue,
    ClueError,
    Line,
    line_noun,
    shared_block,
)
from nonokit.errors import PuzzleError, quoted
from nonokit.grid import FILLED, UNKNOWN
from nonokit.variants import Variant

END, WITHHELD = "\n", UNKNOWN
COLOR_SHIFT = 24
# As in core/nonokit.h, a blot has the largest length there is, and a block's caps lie above that.
_CAP_SHIFT = 20
_BLOTTED = (1 << _CAP_SHIFT) - 1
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
    """After each line's blocks comes a length of 0, whose colour is END or WITHHELD.

    A length is as `length_code` gives it, and a block with caps is black.
    """

    lengths: "array[int]"
    colors: str
    lines: int
    variants: tuple[Variant, ...] = ()
    """Those that its blocks belong to."""

    @classmethod
    def checked(cls, axis: Axis, clues: Iterable[Any], palette: Collection[str]) -> Self:
        """From any spelling that a Puzzle takes. Raises PuzzleError, naming the line at fault."""
        letters = FILLED + END + WITHHELD + "".join(palette)
        if type(clues) is cls:
            if not clues.colors.strip(letters):
                return clues
            clues = clues.unpacked(axis)
        noun = line_noun(axis)
        if not is_list(clues):
            raise PuzzleError(f"the {noun}s must be a list of clues, not {quoted(clues)}")
        lines = list(islice(clues, MAX_SIDE + 1))
        if len(lines) > MAX_SIDE:
            raise PuzzleError(f"there are more than {MAX_SIDE:,} {noun}s, which is the limit")
        if not lines:
            raise PuzzleError(f"the list of {noun}s is empty, and a puzzle needs at least one")
        tops = {letter: letters.index(letter) << COLOR_SHIFT for letter in (FILLED, *palette)}
        end, withheld = (letters.index(mark) << COLOR_SHIFT for mark in (END, WITHHELD))
        codes: list[int] = []
        variants: set[Variant] = set()
        for number, clue in enumerate(lines):
            start = len(codes)
            if clue is not None and not _gather(clue, tops, codes):
                del codes[start:]
                for block in _blocks(Line(axis, number), clue, palette):
                    codes.append(length_code(block) + tops[FILLED if block.capped else block.color])
                    if block.blotted or block.capped:
                        variants.add(Variant.BLOTS if block.blotted else Variant.TRIANGLES)
            codes.append(withheld if clue is None else end)
        packed = cls.of_codes(array("I", codes).tobytes(), letters)
        return packed._replace(variants=tuple(sorted(variants))) if variants else packed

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

    def unpacked(self, axis: Axis) -> tuple[Clue | None, ...]:
        block_of = partial(_decoded, axis) if self.variants else shared_block
        blocks = tuple(map(block_of, self.lengths, self.colors))
        clues: list[Clue | None] = []
        start = 0
        while start < len(blocks):
            end = self.lengths.index(0, start)
            clues.append(None if self.colors[end] == WITHHELD else blocks[start:end])
            start = end + 1
        return tuple(clues)

    def is_exact(self) -> bool:
        """Whether lines meet these clues only if `of_cells` gives just the same."""
        return WITHHELD not in self.colors and not self.variants


def length_code(block: Block) -> int:
    """A block's length as the core takes it, with its blot or its caps."""
    if block.blotted:
        return _BLOTTED
    caps = [1 << CAPS.index(cap) for cap in block.color if cap != FILLED] if block.capped else []
    return block.length + (sum(caps) << _CAP_SHIFT)


def _decoded(axis: Axis, code: int, color: str) -> Block:
    if code == _BLOTTED:
        return shared_block(BLOT, color)
    caps = "".join([cap for bit, cap in enumerate(CAPS) if code >> _CAP_SHIFT + bit & 1])
    return shared_block(code & _BLOTTED, shape_of(caps, axis) if caps else color)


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
    is_block = isinstance(item, Block) and isinstance(color, str)
    if (isinstance(item, str) and set(item) & set(CAPS)) or (is_block and _has_caps(color)):
        return _capped_block(line, item, palette)
    if (isinstance(number, str) and number == UNKNOWN) or (is_block and item.blotted):
        return Block(BLOT, _checked_color(line, color, palette))
    if (length := as_whole(number)) is None:
        raise ClueError(line, f"has {quoted(item)}, which is not a whole number")
    if length < 0:
        raise ClueError(line, f"has {quoted(length)}, but a block cannot be negative")
    if length > MAX_NUMBER:
        raise ClueError(line, f"has {quoted(length)}, above the limit of {MAX_NUMBER:,}")
    return Block(length, _checked_color(line, color, palette))


def _has_caps(color: str) -> bool:
    return FILLED in color and bool(set(color) & set(CAPS))


def _checked_color(line: Line, color: object, palette: Collection[str]) -> str:
    if not isinstance(color, str) or (color != FILLED and color not in palette):
        raise ClueError(line, f"has the colour {quoted(color)}, which is not in the palette")
    return color


def _capped_block(line: Line, item: str | Block, palette: Collection[str]) -> Block:
    if line.axis not in OPENING:
        raise ClueError(line, f"has {quoted(item)}, but a triddler cannot have glued triangles")
    if set(palette) - {FILLED}:
        raise ClueError(line, f"has {quoted(item)}, but glued triangles cannot be in colour")
    length, shape = (read_spelled(item, line.axis) or (0, "")) if isinstance(item, str) else item
    if not (is_shape(shape, line.axis) and type(length) is int and length >= len(shape) - 1):
        raise ClueError(
            line,
            f"has {quoted(item)}, but in a {line.axis} a block can only open with"
            f" {' or '.join(OPENING[line.axis])}, and close with {' or '.join(CLOSING[line.axis])}",
        )
    if length > MAX_NUMBER:
        raise ClueError(line, f"has {quoted(item)}, above the limit of {MAX_NUMBER:,}")
    return Block(length, shape)
