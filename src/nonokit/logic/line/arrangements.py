"""The last resort on one line: what every arrangement agrees on."""

from collections.abc import Iterator
from functools import partial

from nonokit.bitsets import digits
from nonokit.grid import BLANK, FILLED
from nonokit.logic.line.moves import Move, Moves
from nonokit.logic.line.state import CellsByColor, LineState, between, positions
from nonokit.logic.line.views import LineView
from nonokit.logic.steps import Level
from nonokit.logic.wording import listed


def every_arrangement(view: LineView) -> Moves:
    yield Move(view.line.lost_at(Level.EXPERT), partial(_all_ways, view))


def _all_ways(view: LineView) -> str:
    line, ways = view.line, {0: 1}  # by the first cell that the next block may use
    for places, (length, _, gap) in zip(view.places, view.blocks, strict=True):
        ways = {at + length + gap: _ways_to(at, ways, line.filled) for at in positions(places)}
    count = _ways_to(line.size, ways, line.filled)
    if count == 1:
        return "There is only one way to place the blocks around what is known."
    number = f"{count:,}" if count < 10**6 else "very many"
    reason = f"There are {number} ways to place the blocks around what is known"
    if count > 4 or view.colored:
        return f"{reason}. They differ, but every arrangement agrees on this much."
    shown = [
        f"[{digits(way[1], line.size).replace('0', BLANK).replace('1', FILLED)}]"
        for way in arrangements(line)
    ]
    return f"{reason}: {listed(shown)}. Every arrangement agrees on this much."


def arrangements(line: LineState) -> Iterator[CellsByColor]:
    """For each, from the leftmost, the cells of each colour."""
    waiting = [(0, 0, (line.all,) + (0,) * (len(line.possible) - 1))]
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


def _ways_to(cell: int, ways: dict[int, int], filled: int) -> int:
    return sum(n for free, n in ways.items() if free <= cell and not filled & between(free, cell))
