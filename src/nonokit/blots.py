"""A puzzle's blotted blocks, and the lengths that they have in a solution."""

from collections.abc import Container, Iterable
from typing import Any, NamedTuple

from nonokit.clues import BLOT, Block, Clue, Line
from nonokit.grid import Grid
from nonokit.puzzle import Puzzle, clues_drawn, geometry_of, with_clues


class Blot(NamedTuple):
    """A blotted block, and its length. `block` is its place in the clue, from 0."""

    line: Line
    block: int
    length: int

    def to_fields(self) -> dict[str, Any]:
        return self.line.to_fields() | {"block": self.block, "length": self.length}


def blots_in(puzzle: Puzzle, solution: Grid) -> tuple[Blot, ...]:
    geometry, drawn = geometry_of(puzzle), clues_drawn(puzzle, solution)
    return tuple(
        Blot(geometry.line(line), place, drawn[line][place].length)
        for line, clue in enumerate(puzzle.clues)
        for place, block in enumerate(clue or ())
        if block.blotted
    )


def with_blots(puzzle: Puzzle, blocks: Iterable[tuple[int, int]]) -> Puzzle:
    """Blots some blocks. Each is given by its line's number and its place in the clue."""
    chosen = set(blocks)
    clues = [blotted_clue(clue, line, chosen) for line, clue in enumerate(puzzle.clues)]
    return with_clues(puzzle, clues)


def blotted_clue(clue: Clue | None, line: int, blocks: Container[tuple[int, int]]) -> Clue | None:
    """The same for the clue of one line."""
    return clue and tuple(
        Block(BLOT, block.color) if (line, place) in blocks else block
        for place, block in enumerate(clue)
    )
