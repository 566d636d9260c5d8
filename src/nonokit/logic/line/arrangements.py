"""Counting and listing the ways in which a line can meet its clue."""

from collections import Counter
from collections.abc import Iterator

from nonokit.bitsets import positions
from nonokit.logic.line.cell_sets import between
from nonokit.logic.line.line_facts import MOST_COUNTED
from nonokit.logic.line.state import CellsByColor, LineState

Spans = tuple[tuple[int, int], ...]
"""These are the start and the end of each block."""


def count_arrangements(line: LineState) -> int:
    """Counts the arrangements without listing them, up to `MOST_COUNTED`."""
    # For each cell, this counts the ways in which it is the first that the next block may use.
    ways = Counter({0: 1})
    for j, firsts in enumerate(line.first_cells()):
        earlier, ways = ways, Counter()
        for start in positions(firsts):
            count = _ways_to(start, earlier, line.filled)
            for end in positions(line.ends_from(j, start)):
                ways[end + line.blocks[j].gap] += count
    return min(_ways_to(line.size, ways, line.filled), MOST_COUNTED)


def _ways_to(cell: int, ways: dict[int, int], filled: int) -> int:
    """Adds up the ways that reach a cell without leaving a filled cell uncovered."""
    return sum(n for free, n in ways.items() if free <= cell and not filled & between(free, cell))


def spans_of_arrangements(line: LineState) -> Iterator[Spans]:
    """Yields each arrangement as its blocks' spans, starting with the leftmost."""
    firsts = line.first_cells()
    waiting: list[tuple[int, Spans]] = [(0, ())]
    while waiting:
        free, spans = waiting.pop()
        if (j := len(spans)) < len(line.blocks):
            waiting += [
                (end + line.blocks[j].gap, (*spans, (start, end)))
                for start in positions(firsts[j] >> free << free)
                if not line.filled & between(free, start)
                for end in positions(line.ends_from(j, start))
            ][::-1]
        elif not line.filled >> free:
            yield spans


def arrangements(line: LineState) -> Iterator[CellsByColor]:
    """Yields each arrangement as the cells of each colour, starting with the leftmost."""
    for spans in spans_of_arrangements(line):
        painted = [line.all] + [0] * (len(line.possible) - 1)
        for j, (start, end) in enumerate(spans):
            painted[0] &= ~between(start, end)
            for color, cells in line.reach(j, between(start, end - line.blocks[j].length + 1)):
                painted[color] |= cells
        yield tuple(painted)
