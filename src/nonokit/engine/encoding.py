"""Puzzles, clues and cells as the numbers that core/nonokit.h describes."""

import sys
from array import array
from functools import lru_cache

from nonokit.clues import Block, Clue
from nonokit.grid import UNKNOWN, Grid, Planes, cut_into_rows, to_planes
from nonokit.packed import COLOR_SHIFT, END, TOP_BYTE, WITHHELD, length_code
from nonokit.palette import MAX_COLORS
from nonokit.puzzle import Puzzle, geometry_of, packed_clues

_TRIDDLER = 0


def encode_puzzle(puzzle: Puzzle) -> "array[int]":
    (lengths, colors), letters = packed_clues(puzzle), puzzle.symbols[1:]
    blocks = bytearray(lengths)
    blocks[TOP_BYTE::4] = colors.translate(_color_codes(letters)).encode()
    numbers = array("I", [*_outline(puzzle), len(letters)])
    numbers.frombytes(blocks)
    numbers.append(puzzle.givens is not None)
    if puzzle.givens:
        numbers += encode_planes(to_planes(puzzle.givens, puzzle.symbols), puzzle)
    return numbers


@lru_cache(maxsize=64)
def _color_codes(letters: str) -> dict[int, int]:
    codes = {ord(letter): code for code, letter in enumerate(letters)}
    return codes | {ord(END): 0, ord(WITHHELD): MAX_COLORS}


def _outline(puzzle: Puzzle) -> list[int]:
    if (geometry := geometry_of(puzzle)).bend is None:
        return [geometry.width, geometry.height]
    return [_TRIDDLER, *map(len, geometry.directions), geometry.bend]


@lru_cache(maxsize=4096)  # a picture under repair goes back and forth between the same few
def encode_clue(clue: Clue | None, symbols: str) -> "array[int]":
    if clue is None:
        return array("I", [MAX_COLORS << COLOR_SHIFT])
    return array("I", [*[_block_code(block, symbols) for block in clue], 0])


def _block_code(block: Block, symbols: str) -> int:
    color = 0 if block.capped else symbols.index(block.color) - 1
    return length_code(block) + (color << COLOR_SHIFT)


def encode_text(text: str) -> "array[int]":
    return array("I", text.encode("utf-32"))[1:]  # in this machine's order, after the mark of it


def encode_planes(planes: Planes, puzzle: Puzzle) -> "array[int]":
    size = _plane_bytes(puzzle)
    return _little_endian(
        array("I", b"".join([cells.to_bytes(size, "little") for cells in planes]))
    )


def empty_planes(count: int, puzzle: Puzzle) -> "array[int]":
    return array("I", bytes(count * _plane_bytes(puzzle)))


def decode_grid(colors: "array[int]", puzzle: Puzzle) -> Grid:
    """From a byte for each cell: the number of its colour, or 255 if it is undecided."""
    signs = puzzle.symbols.ljust(256, UNKNOWN)
    grid = cut_into_rows(colors.tobytes().decode("latin-1").translate(signs), puzzle.width)
    return geometry_of(puzzle).outlined(grid)


def decode_cells(plane: "array[int]") -> int:
    return int.from_bytes(_little_endian(plane), "little")


def decode_planes(words: "array[int]", puzzle: Puzzle) -> Planes:
    data, size = _little_endian(words).tobytes(), _plane_bytes(puzzle)
    return tuple(int.from_bytes(data[i : i + size], "little") for i in range(0, len(data), size))


def _plane_bytes(puzzle: Puzzle) -> int:
    return (puzzle.width * puzzle.height + 31) // 32 * 4


def _little_endian(words: "array[int]") -> "array[int]":
    if sys.byteorder == "big":
        words.byteswap()
    return words
