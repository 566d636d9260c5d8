"""One solver through assumptions and changes of clue, against brute force."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nonokit import EngineError, Grid, LimitError, Line, Puzzle
from nonokit.engine.limits import Limits, Stopped
from nonokit.engine.solver import Solver
from nonokit.grid import to_planes
from nonokit.puzzle import grid_of
from tests.support.oracles import all_solutions, allows, fits, options_of, runs, verdict_for
from tests.support.puzzles import (
    any_tiny_puzzle,
    hopeless,
    puzzle_of,
    random_picture,
    rooks,
    some_cells,
)

LOOKAHEAD = 4


@settings(max_examples=150)
@given(any_tiny_puzzle(), st.integers(0, 2**32))
def test_any_sequence_of_changes_agrees_with_brute_force(puzzle, seed):
    rng, assumed, symbols = random.Random(seed), [], puzzle.symbols
    with Solver(puzzle) as solver:
        for _ in range(6):
            noise = random_picture(rng.random(), puzzle.width, puzzle.height, 0.4, symbols[1:])
            picture = rng.choice([*sorted(all_solutions(puzzle))[:3], noise])
            change = rng.choice(["assume", "assume", "retract", "clue"])
            if change == "assume":
                assumed.append(some_cells(rng, picture, 0.2, symbols))
                solver.assume(to_planes(assumed[-1], symbols))
            elif change == "retract" and assumed:
                assumed.pop()
                solver.retract()
            else:
                rows, r = list(puzzle.rows), rng.randrange(puzzle.height)
                rows[r] = rng.choice([None, runs(picture[r])])
                puzzle = puzzle.replace(rows=rows)
                solver.change_clues({Line("row", r): puzzle.rows[r]})
            expected = {
                rows
                for rows in all_solutions(puzzle)
                if all(allows(options_of(grid, symbols), rows) for grid in assumed)
            }
            result = solver.solve(Limits())
            assert (result.puzzle, result.verdict) == (puzzle, verdict_for(len(expected)))
            assert {grid.rows for grid in result.solutions} <= expected
            solver.deduce(LOOKAHEAD, Limits())
            for rows in expected:
                assert allows(options_of(grid_of(solver.deduced_planes(), puzzle), symbols), rows)


def test_a_search_goes_on_from_where_a_limit_stopped_it():
    puzzle = puzzle_of(random_picture(1, 25, 25, 0.3))
    with Solver(puzzle) as whole, Solver(puzzle) as stepped:
        expected, stops = whole.solve(Limits()), 0
        while (result := stepped.solve(Limits(budget=100))).stopped_by:
            stops += 1
        assert (result, result.work) == (expected, expected.work)
        assert stepped.statistics() == whole.statistics()
        assert stops > 1 and all(whole.statistics())


def test_what_is_learnt_outlasts_an_assumption():
    puzzle = puzzle_of(random_picture(3, 25, 25, 0.15))
    with Solver(puzzle) as solver:
        first = solver.next_solution(Limits())
        learnt = solver.statistics().learnt_clauses
        with solver.assuming(to_planes(Grid([first.rows[0], *["?" * 25] * 24]), ".#")):
            assert solver.next_solution(Limits()).rows[0] == first.rows[0]
        assert solver.statistics().learnt_clauses >= learnt > 0


@given(any_tiny_puzzle(), st.integers(0, 2**32))
def test_the_check_of_a_solution_equals_the_oracle(puzzle, seed):
    rng = random.Random(seed)
    noise = random_picture(seed, puzzle.width, puzzle.height, 0.5, puzzle.symbols[1:])
    with Solver(puzzle) as solver:
        for rows in [noise, *sorted(all_solutions(puzzle.replace(givens=None)))[:5]]:
            r, c = rng.randrange(puzzle.height), rng.randrange(puzzle.width)
            for symbol in puzzle.symbols:
                grid = Grid([*rows[:r], rows[r][:c] + symbol + rows[r][c + 1 :], *rows[r + 1 :]])
                assert solver._fits(grid) == fits(puzzle, grid)


def test_an_answer_that_breaks_an_assumption_is_never_returned(monkeypatch):
    monkeypatch.setattr(Solver, "_solution", lambda _: Grid([".#", "#."]))
    with Solver(rooks(2)) as solver, pytest.raises(EngineError, match="does not fit"):
        solver.assume(to_planes(Grid(["#?", "??"]), ".#"))
        solver.solve(Limits())


def test_a_part_spends_from_the_whole_and_ends_no_later():
    whole = Limits(timeout=1000, budget=5000)
    part = whole.within(timeout=10**6, budget=10**6)
    assert part.seconds_left <= 1000
    with Solver(hopeless()) as solver, pytest.raises(LimitError, match="budget of 5,000"):
        solver.next_solution(part)
    assert whole.spent == part.spent >= 5000


@pytest.mark.parametrize("job", ["solve", "next_solution", "sweeps", "refutable"])
def test_the_stop_flag_reaches_every_part(job):
    whole = Limits()
    part = whole.within(budget=10).share_of_time(0.5)
    whole.stop()
    with Solver(Puzzle([[1]], [[1]])) as solver, pytest.raises(Stopped):
        getattr(solver, job)(part)
