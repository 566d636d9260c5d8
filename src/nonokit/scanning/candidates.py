"""Weighs the boards and the palettes that some digits allow, each with its likeliest clues."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from nonokit.clues import Clue, Line, totals
from nonokit.engine.limits import Limits
from nonokit.puzzle import Puzzle
from nonokit.scanning.boards import Board
from nonokit.scanning.choosing import INFERRED, MARGIN, Choice, Options, Whole, choose
from nonokit.scanning.digits import Digits
from nonokit.scanning.inks import colorings, options_of, plain_clues
from nonokit.scanning.lanes import Lanes, read_lanes
from nonokit.scanning.strays import without_strays

EACH_LINE = 8.0  # the cost of a board that bears out one line fewer than the best
_STRAYS = 4.0  # and that of leaving out a line of text
_MOST_BOARDS = 5
_WORK = 1_600  # for each line of the likeliest candidate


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
    tried = []
    for board in boards[:_MOST_BOARDS]:
        handicap = EACH_LINE * (boards[0].merit - board.merit)
        for some in digits, *without_strays(board, digits):
            best = min((candidate.cost for candidate in weighed), default=inf)
            extra = handicap + _STRAYS * (some is not digits)
            if extra >= min(best + MARGIN * (some is digits), _ceiling(board)):
                break
            lanes = read_lanes(board, some)
            # Empty lines at the edges make no difference to the solver.
            words = [wordings[0].numbers for wordings in lanes.values() if wordings[0].numbers]
            if words not in tried:
                tried.append(words)
                work = _WORK * max(30, len(lanes)) // len(tried)
                weighed += _in_each_palette(
                    board, lanes, some, extra, best, limits.within(budget=work)
                )
    weighed.sort(key=lambda candidate: candidate.cost)
    return [one for one in weighed if one.cost < weighed[0].cost + MARGIN] or weighed[:1]


def _in_each_palette(
    board: Board, lanes: Lanes, digits: Digits, handicap: float, best: float, limits: Limits
) -> Iterator[Candidate]:
    width, height, most_colors = len(board.columns), len(board.rows), 0
    for coloring in colorings(lanes, digits):
        # Once colours that look different solve, there is no reason to take some of them for one.
        if 0 < len(coloring.palette) <= most_colors:
            continue
        blank = Puzzle([None] * height, [None] * width, palette=coloring.palette)
        options = options_of(lanes, coloring, width, height)
        ceiling = min(best + MARGIN, _ceiling(board)) - handicap
        choice = choose(blank, options, limits.within(budget=int(limits.work_left * 0.7)), ceiling)
        if choice.wholes and _colors_in(choice.wholes[0]) < len(coloring.palette):
            continue  # a few odd digits made a colour, and then were better read without it
        choice = choice._replace(complete=choice.complete and not coloring.blurred)
        cost = handicap + choice.wholes[0].cost if choice.wholes else inf
        yield Candidate(board, lanes, blank, plain_clues(lanes, coloring), options, choice, cost)
        best = min(best, cost)
        if cost < handicap + MARGIN:
            most_colors = max(most_colors, len(coloring.palette))


def _colors_in(whole: Whole) -> int:
    return len(totals(option.clue for option in whole.chosen.values()))


def _ceiling(board: Board) -> float:
    """Given enough changes, anything has a solution."""
    return INFERRED + 6 + 0.6 * (len(board.rows) + len(board.columns))
