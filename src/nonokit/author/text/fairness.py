"""Making a text fair by the choice of its design, so that no letter has to change."""

import math
from collections.abc import Iterator
from heapq import heappop, heappush
from random import Random

from nonokit.author.aim import Aim, Unmet
from nonokit.author.draft import Draft
from nonokit.author.gate import gated
from nonokit.author.giving import cells_to_give
from nonokit.author.text.designs import Design
from nonokit.engine.limits import Limits
from nonokit.logic.levels import Level
from nonokit.puzzle import Puzzle

_WORK = 4_000_000
# Drawing a design and starting its solver cost about this much for each cell.
_WORK_A_CELL = 3
# Bouncing letters fall differently each time, so such a design is tried again, a little later.
_EACH_RETRY = 0.3
# So many of the designs that are too hard are tried with given cells.
_TRIED_WITH_GIVENS = 6


def fair_text(designs: list[Design], colors: int | None, aim: Aim, limits: Limits) -> Puzzle:
    """Returns the first design that meets the aim or, failing that, one with a few given cells."""
    too_hard: list[tuple[float, Puzzle]] = []
    # Given cells and the gate need the rest of any time limit.
    searching = limits.share_of_time(1 / 2).within(budget=_WORK * aim.effort)
    for ugliness, puzzle in _puzzles(designs, colors, Random(aim.seed), searching):
        draft = Draft.of(puzzle, limits)
        left_open, _ = draft.stages(aim.level.rank)
        searching.spend(draft.work)
        if left_open[-1]:
            # The fewer cells are left open, the fewer will have to be given.
            too_hard.append((ugliness + math.log2(left_open[-1]), puzzle))
        elif not aim.too_easy or left_open[-2]:
            return _gated(puzzle, aim, limits)
    too_hard.sort(key=lambda pair: pair[0])
    for _, puzzle in too_hard[:_TRIED_WITH_GIVENS]:
        draft = Draft.of(puzzle, limits)
        given = cells_to_give(draft, aim.level.rank)
        if not aim.too_easy or draft.stuck_given(given, aim.too_easy.rank):
            givens = Draft(draft.cells, draft.width, draft.symbols, given).puzzle().givens
            return _gated(puzzle.replace(givens=givens), aim, limits)
    raise Unmet(
        f"no way was found to set the text so that it is exactly {aim.level};"
        " try more letters, fewer colours or another size"
    )


def _puzzles(
    designs: list[Design], colors: int | None, random: Random, limits: Limits
) -> Iterator[tuple[float, Puzzle]]:
    """Yields each design's ugliness and puzzle until a limit is reached, but always the first."""
    waiting = [(design.ugliness, number) for number, design in enumerate(designs)]
    while waiting:
        ugliness, number = heappop(waiting)
        layout, width, height, _ = designs[number]
        puzzle = layout.puzzle(width, height, colors, random)
        limits.spend(_WORK_A_CELL * width * height)
        if layout.bounce:
            heappush(waiting, (ugliness + _EACH_RETRY, number))
        # Bouncing letters may happen to leave a border empty, in a grid that they were to fill.
        if layout.size[1] < height or (puzzle.rows[0] and puzzle.rows[-1]):
            yield ugliness, puzzle
        if limits.reached():
            return


def _gated(puzzle: Puzzle, aim: Aim, limits: Limits) -> Puzzle:
    return gated(puzzle, lookahead=aim.level is Level.LOOKAHEAD, limits=limits)
