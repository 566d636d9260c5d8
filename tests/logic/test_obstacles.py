"""What a reason says is wrong with a rival block, against brute force."""

from itertools import product

import pytest

from nonokit import Puzzle, explain
from nonokit.logic.line.obstacles import Obstacle, obstacles_to
from nonokit.logic.line.views import LineView
from nonokit.logic.working_board import WorkingBoard
from tests.logic import rules
from tests.logic.test_techniques import one_row, random_lines
from tests.support.oracles import options_of


def are_true(obstacles, clue, line, done, j, start, end):
    """`done` maps the blocks that are set aside to their starts."""
    length, color = clue[j]

    def is_clear(i, at):
        cells = line[at : at + clue[i][0]]
        return done.get(i, at) == at and all(clue[i][1] in cell for cell in cells)

    def covers(way, cells):
        drawn = rules.drawn(clue, way, len(line))
        return all(drawn[i] in line[i] for i in cells)

    def beside(at):
        return [line[i] for i in (at - 1, at + length) if 0 <= i < len(line)]

    places = [at for at in range(max(0, end - length), start + 1) if at + length <= len(line)]
    places = [at for at in places if is_clear(j, at)]
    if obstacles in [(Obstacle.TOO_SHORT,), (Obstacle.TOO_LONG,)]:
        return not places and (length < end - start) == (obstacles == (Obstacle.TOO_SHORT,))
    before, after = range(j), range(j + 1, len(clue))

    def faults_at(at):
        ways = [way for way in rules.placings(clue, len(line)) if way[j] == at]
        return {
            Obstacle.NO_ROOM_BEFORE: not any(all(is_clear(i, w[i]) for i in before) for w in ways),
            Obstacle.NO_ROOM_AFTER: not any(all(is_clear(i, w[i]) for i in after) for w in ways),
            Obstacle.TOUCHING: {color} in beside(at),
            Obstacle.UNCOVERED_BEFORE: not any(covers(w, range(at)) for w in ways),
            Obstacle.UNCOVERED_AFTER: not any(covers(w, range(at, len(line))) for w in ways),
        }

    return all(any(map(faults_at(at).get, obstacles)) for at in places)


@pytest.mark.parametrize("symbols", [".#", ".ab"])
def test_each_obstacle_is_really_there(symbols):
    seen = set()
    for clue, givens in random_lines(150, range(6, 12), symbols):
        state = WorkingBoard(one_row(clue, givens, symbols)).states[0]
        (line,) = options_of(givens, symbols)
        view = LineView(state)
        for j, start, size in product(view.left if state.open else (), range(len(line)), (1, 2)):
            length, color = clue[j]
            cells = line[start : start + size]
            is_open = len(cells) == size and all(color in cell for cell in cells)
            starts = range(max(0, start + size - length), start + 1)
            if is_open and not any(state.places()[j] >> at & 1 for at in starts):
                obstacles = obstacles_to(view, j, start, start + size)
                assert are_true(obstacles, clue, line, view.done, j, start, start + size)
                seen.update(obstacles)
    assert seen == set(Obstacle)


def test_a_reason_goes_through_the_rivals():
    puzzle = Puzzle([[1, 1, 2, 2]], [None] * 16, givens=["??#?????????????"])
    assert explain(puzzle).steps[0].reason == (
        "Row 1 reads 1 1 2 2. Which block covers the filled cell in column 3?"
        " Not a 2: it cannot get as far left as column 3 and leave room for the blocks before it."
        " So it is a 1. That block is already complete, so the cells next to it must be blank."
    )
