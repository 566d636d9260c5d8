"""Whether a clue can be laid on a line whose cells are partly known.

Thousands of clues are tried on one line, and only yes or no is wanted, so this is the forward half
of line logic alone. A set of places is an integer, with a bit for each.
"""

from nonokit.bitsets import from_digits, slide_right
from nonokit.clues import Clue, needs_gap
from nonokit.grid import BLANK, UNKNOWN


class KnownLine:
    def __init__(self, cells: str, symbols: str) -> None:
        self._size = len(cells)
        digits = dict.fromkeys(map(ord, symbols), "0") | {ord(UNKNOWN): "1"}
        self._may = {s: from_digits(cells.translate(digits | {ord(s): "1"})) for s in symbols}

    def fits(self, clue: Clue) -> bool:
        blanks, ends, before = self._may[BLANK], 1, None
        for block in clue:
            if before and needs_gap(before, block):
                ends = (ends & blanks) << 1
            ends, cells, before = slide_right(ends, blanks), self._may[block.color], block
            for _ in range(min(abs(block.length), self._size + 1)):
                ends = (ends & cells) << 1
            if block.blotted:
                ends = slide_right(ends, cells)
            if not ends:
                return False
        return slide_right(ends, blanks) >> self._size > 0
