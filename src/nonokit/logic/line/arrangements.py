"""Counting and listing the ways in which a line can meet its clue."""

from collections.abc import Iterator

from nonokit.bitsets import positions
from nonokit.logic.line.line_facts import MOST_COUNTED
from nonokit.logic.line.state import CellsByColor, LineState, between


def count_arrangements(line: LineState) -> int:
    """Counts the arrangements without listing them, up to `MOST_COUNTED`."""
    # For each cell, this counts the ways in which it is the first that the next block may use.
    ways = {0: 1}
    for places, (length, _, gap) in zip(line.places(), line.blocks, strict=True):
        ways = {at + length + gap: _ways_to(at, ways, line.filled) for at in positions(places)}
    return min(_ways_to(line.size, ways, line.filled), MOST_COUNTED)


def _ways_to(cell: int, ways: dict[int, int], filled: int) -> int:
    """Adds up the ways that reach a cell without leaving a filled cell uncovered."""
    return sum(n for free, n in ways.items() if free <= cell and not filled & between(free, cell))


def arrangements(line: LineState) -> Iterator[CellsByColor]:
    """Yields each arrangement as the cells of each colour, starting with the leftmost."""
    all_blank = (line.all,) + (0,) * (len(line.possible) - 1)
    waiting = [(0, 0, all_blank)]
    while waiting:
        j, free, painted = waiting.pop()
        if j < len(line.blocks):
            length, color, gap = line.blocks[j]
            for at in reversed([*positions(line.places()[j] >> free << free)]):
                if not line.filled & between(free, at):
                    more, covered = list(painted), between(at, at + length)
                    more[0], more[color] = more[0] & ~covered, more[color] | covered
                    waiting.append((j + 1, at + length + gap, tuple(more)))
        elif not line.filled >> free:
            yield painted
