"""What a picture's clues are made from: its rows, and the blocks that are blotted."""

import re
from collections.abc import Mapping
from typing import NamedTuple, Self

from nonokit.blots import with_blots
from nonokit.puzzle import Puzzle

_BLOT = re.compile(r"([rc])(\d+)\.(\d+)")
"""`r3.2` is the second block of row 3, and `c1.1` the first of column 1."""
_MIRRORED_CAPS = str.maketrans("◢◣◤◥", "◣◢◥◤")


class Design(NamedTuple):
    rows: tuple[str, ...]
    palette: Mapping[str, str]
    blots: frozenset[tuple[int, int]]
    """Each is a line's number and a place in its clue, as `with_blots` takes them."""

    @classmethod
    def read(cls, rows: list[str], palette: str = "", blots: str = "") -> Self:
        """The palette and the blots are as the files in `pictures/` spell them."""
        first_line = {"r": 0, "c": len(rows)}
        blotted = frozenset(
            (first_line[axis] + int(line) - 1, int(block) - 1)
            for axis, line, block in _BLOT.findall(blots)
        )
        colors = dict(color.split() for color in palette.split(",") if color)
        return cls(tuple(rows), colors, blotted)

    def puzzle(self, title: str | None = None) -> Puzzle:
        whole = Puzzle.from_goal(self.rows, palette=self.palette, title=title)
        return with_blots(whole, self.blots) if self.blots else whole

    def mirrored(self) -> Self:
        rows = tuple(row[::-1].translate(_MIRRORED_CAPS) for row in self.rows)
        if not self.blots:
            return self._replace(rows=rows)
        clues, height = self.puzzle().clues, len(rows)
        blots = frozenset(
            (line, len(clues[line] or ()) - 1 - block)
            if line < height
            else (len(clues) - 1 - (line - height), block)
            for line, block in self.blots
        )
        return self._replace(rows=rows, blots=blots)
