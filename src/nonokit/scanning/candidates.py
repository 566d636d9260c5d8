"""Weighs the boards and the palettes that some digits allow, each with its likeliest clues."""

from math import inf
from typing import NamedTuple

from nonokit.clues import Clue, Line
from nonokit.engine.limits import Limits
from nonokit.puzzle import Puzzle
from nonokit.scanning.boards import Board
from nonokit.scanning.choosing import INFERRED, MARGIN, Choice, Options, choose
from nonokit.scanning.digits import Digits
from nonokit.scanning.inks import colorings, options_of, plain_clues
from nonokit.scanning.lanes import Lanes, read_lanes

EACH_LINE = 8.0  # the cost of a board that bears out one line fewer than the best
_MOST_BOARDS = 5
_WORK = 1_200  # for each line of the likeliest candidate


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
    for board in boards[:_MOST_BOARDS]:
        handicap = EACH_LINE * (boards[0].merit - board.merit)
        if handicap >= min(best + MARGIN, _ceiling(board)):
            break
        lanes, width, height = read_lanes(board, digits), len(board.columns), len(board.rows)
        # Empty lines at the edges make no difference to the solver.
        words = [wordings[0].numbers for wordings in lanes.values() if wordings[0].numbers]
        if words in tried:
            continue
        tried.append(words)
        most_colors = 0
        for coloring in colorings(lanes, digits):
            # Once colours that look different solve, there is no reason to take them for one.
            if 0 < len(coloring.palette) <= most_colors:
                continue
            blank = Puzzle([None] * height, [None] * width, palette=coloring.palette)
            options = options_of(lanes, coloring, width, height)
            work = limits.within(budget=_WORK * (width + height) // (1 + 2 * len(weighed)))
            choice = choose(blank, options, work, min(best + MARGIN, _ceiling(board)) - handicap)
            cost = handicap + choice.wholes[0].cost if choice.wholes else inf
            plain = plain_clues(lanes, coloring)
            weighed.append(Candidate(board, lanes, blank, plain, options, choice, cost))
            best = min(best, cost)
            if cost < handicap + MARGIN:
                most_colors = max(most_colors, len(coloring.palette))
    weighed.sort(key=lambda candidate: candidate.cost)
    return [candidate for candidate in weighed if candidate.cost < best + MARGIN] or weighed[:1]


def _ceiling(board: Board) -> float:
    """Given enough changes, anything has a solution."""
    return INFERRED + 6 + 0.6 * (len(board.rows) + len(board.columns))
