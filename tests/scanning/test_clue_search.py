"""The search for the likeliest set of clues, against trying every combination."""

from itertools import product
from random import Random

import pytest

from nonokit import Puzzle
from nonokit.clues import clue_of
from nonokit.engine.limits import Limits
from nonokit.puzzle import lines_of
from nonokit.scanning.clues.search import INFERRED_COST, PLAUSIBLE_MARGIN, Option, search_clues
from tests.support.oracles import all_solutions
from tests.support.pictures import PUZZLE


def any_cells(random, count):
    return "".join(random.choices("#.", k=count))


def blank_like(puzzle):
    return Puzzle([None] * puzzle.height, [None] * puzzle.width)


@pytest.mark.parametrize("seed", range(60))
def test_every_plausible_whole_is_found_and_no_other(seed):
    random = Random(seed)
    puzzle = Puzzle.from_goal([any_cells(random, 3) for _ in range(3)])
    options = {}
    for line, clue, size in lines_of(puzzle):
        clues = sorted({clue, *(clue_of(any_cells(random, size)) for _ in range(2))})
        options[line] = sorted(Option(random.uniform(0, 1.5), one) for one in clues)

    costs = {}
    for chosen in product(*options.values()):
        clues = tuple(option.clue for option in chosen)
        if count := len(all_solutions(Puzzle(clues[:3], clues[3:]))):
            costs[clues] = sum(option.cost for option in chosen) + (3 if count > 1 else 0)
    wanted = {
        clues: cost
        for clues, cost in costs.items()
        if cost < min(costs.values()) + PLAUSIBLE_MARGIN
    }

    choice = search_clues(blank_like(puzzle), options, Limits(budget=10**8), INFERRED_COST)
    found = {
        tuple(one.clue for one in clue_set.chosen.values()): clue_set.cost
        for clue_set in choice.clue_sets
    }
    assert choice.complete
    assert found == pytest.approx(
        {clues: cost for clues, cost in wanted.items() if cost < INFERRED_COST}
    )


@pytest.mark.parametrize("read_as", [[], [Option(0, clue_of("#.#.#.#.#"))]])
def test_a_clue_with_no_right_reading_is_inferred(read_as):
    options = {line: [Option(0, clue)] for line, clue, _ in lines_of(PUZZLE)}
    line = list(options)[4]
    options[line] = read_as
    best, *_ = search_clues(blank_like(PUZZLE), options, Limits(budget=10**7), 40).clue_sets
    assert best.chosen[line].clue == PUZZLE.rows[4]
    assert best.cost >= INFERRED_COST


def test_a_search_that_runs_out_of_work_does_not_claim_to_be_complete():
    options = {line: [Option(0, clue), Option(1, ())] for line, clue, _ in lines_of(PUZZLE)}
    assert not search_clues(blank_like(PUZZLE), options, Limits(budget=800), 40).complete
