"""Weighs the boards and the palettes that some digits allow, each with its likeliest clues."""

from math import inf
from typing import NamedTuple

from nonokit.clues import Clue, Line
from nonokit.engine.limits import Limits
from nonokit.puzzle import Puzzle
from nonokit.scanning.boards import Board
from nonokit.scanning.choosing import INFERRED, MARGIN, Choice, Options, choose
from nonokit.scanning.digits import Digits
from nonokit.scanning.inks import BLACK_AND_WHITE, colorings, options_of, plain_clues
from nonokit.scanning.lanes import Lanes, read_lanes

EACH_LINE = 8.0  # the cost of a board that bears out one line fewer than the best
_MOST_BOARDS = 5
_WORK = 1_200  # for each line of the likeliest board


class Candidate(NamedTuple):
    board: Board
    lanes: Lanes
    blank: Puzzle
    """Of its size and palette, with every clue withheld."""
    plain: dict[Line, Clue]
    options: Options
    choice: Choice
    cost: float
    """Infinite if no reading has a solution."""


def weigh(boards: list[Board], digits: Digits, limits: Limits) -> list[Candidate]:
    """The plausible candidates, best first. If none has a solution, it is the plainest alone."""
    weighed: list[Candidate] = []
    best, tried = inf, []
    for rank, board in enumerate(boards[:_MOST_BOARDS]):
        handicap = EACH_LINE * (boards[0].merit - board.merit)
        if handicap >= best + MARGIN:
            break
        lanes, width, height = read_lanes(board, digits), len(board.columns), len(board.rows)
        # Empty lines at the edges make no difference to the solver.
        words = [wordings[0].numbers for wordings in lanes.values() if wordings[0].numbers]
        if words in tried:
            continue
        tried.append(words)
        palettes = colorings(lanes, digits)
        even = [coloring for coloring in palettes if coloring.uneven < 0.03]
        for coloring in *even, BLACK_AND_WHITE, *palettes[len(even) :]:
            blank = Puzzle([None] * height, [None] * width, palette=coloring.palette)
            options = options_of(lanes, coloring, width, height)
            work = limits.within(budget=_WORK * (width + height) // (1 + 3 * rank))
            # Given enough changes, anything has a solution.
            ceiling = min(best + MARGIN, INFERRED + 6 + 0.6 * (width + height)) - handicap
            choice = choose(blank, options, work, ceiling)
            cost = handicap + choice.wholes[0].cost if choice.wholes else inf
            weighed.append(
                Candidate(board, lanes, blank, plain_clues(lanes, coloring), options, choice, cost)
            )
            best = min(best, cost)
    weighed.sort(key=lambda candidate: candidate.cost)
    return [candidate for candidate in weighed if candidate.cost < best + MARGIN] or weighed[:1]
