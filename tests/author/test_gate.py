from random import Random

import pytest

from nonokit import EngineError, Grid, Level, Puzzle, grade
from nonokit.author import gate
from nonokit.engine.limits import Limits
from tests.support.oracles import line_logic, sat_solutions


def scattered(seed, side, symbols):
    random = Random(seed)
    rows = ["".join(random.choices(symbols, k=side)) for _ in range(side)]
    return Puzzle.from_goal(rows, palette={"r": "#ff0000"} if "r" in symbols else None)


@pytest.mark.parametrize("symbols", ["..#", "....#r"])
def test_fair_is_what_the_oracle_finishes_by_lines(symbols):
    seen = set()
    for seed in range(60):
        puzzle = scattered(seed, 5, symbols)
        finished = all(len(cell) == 1 for row in line_logic(puzzle)[0] for cell in row)
        assert gate.is_fair(puzzle) == finished
        seen.add(finished)
    assert seen == {True, False}


@pytest.mark.parametrize("symbols", ["...##", "......####r"])
def test_lookahead_agrees_with_the_core_and_passes_only_unique_puzzles(symbols):
    needed = 0
    for seed in range(250):
        puzzle = scattered(seed, 7, symbols)
        level = grade(puzzle).level
        assert gate.is_fair(puzzle, lookahead=True) == (level not in (None, Level.SEARCH))
        if level is Level.LOOKAHEAD:
            needed += 1
            assert not gate.is_fair(puzzle)
            assert gate.is_fair(puzzle.replace(goal=None), lookahead=True)
            assert sat_solutions(puzzle, 2) == {puzzle.goal.rows}
    assert needed


def test_a_long_puzzle_is_judged_like_a_short_one():
    for width in 20, 200:
        assert gate.is_fair(Puzzle.from_goal(["#" * width, "#." * (width // 2)]))
        assert not gate.is_fair(Puzzle.from_goal(["#.".ljust(width, "."), ".#".ljust(width, ".")]))


@pytest.mark.parametrize("symbols", ["..#", "......#r"])
def test_with_guesses_the_gate_passes_exactly_the_unique_puzzles(symbols):
    seen = set()
    for seed in range(25):
        puzzle = scattered(seed, 6, symbols)
        if is_unique := len(sat_solutions(puzzle, 2)) == 1:
            assert (
                gate.gated_difficulty(puzzle, Level.SEARCH, Limits()).level == grade(puzzle).level
            )
        else:
            with pytest.raises(EngineError, match="not fair"):
                gate.gated_difficulty(puzzle, Level.SEARCH, Limits())
        seen.add(is_unique)
    assert seen == {True, False}


def test_the_solution_must_be_the_goal():
    assert not gate.is_fair(Puzzle([[1]], [[1], []], goal=[".#"]))


def test_no_solution_is_not_fair():
    with pytest.raises(EngineError, match="not fair"):
        gate.gated(Puzzle([[2], []], [[2], []]), lookahead=True)


def test_engines_that_disagree_are_reported(monkeypatch):
    monkeypatch.setattr(gate, "by_line_logic", lambda *_: Grid([".#"]))
    with pytest.raises(EngineError, match="disagree"):
        gate.is_fair(Puzzle.from_goal(["#."]))
