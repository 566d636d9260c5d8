"""Puzzles that need search and learning, against a SAT solver."""

import random
from collections import Counter
from functools import cache

import pytest

from nonokit import Puzzle, solutions, solve
from nonokit.engine import limits, race, solver
from tests.support.oracles import fits, sat_solutions, verdict_for
from tests.support.puzzles import puzzle_of, random_picture, some_cells

FAMILIES = {"black": (22, 20, 0.37, "#"), "colour": (22, 20, 0.35, "a" * 50 + "b")}


@cache
def cases(family):
    """The hardest few of each kind among many puzzles, each with the SAT solver's verdict."""
    width, height, density, letters = FAMILIES[family]
    found = []
    for seed in range(10):
        rng = random.Random(seed)
        picture = random_picture(seed, width, height, density, letters)
        loose = puzzle_of(picture, letters)
        found.append(loose)
        # Exchanging clues keeps the totals equal, and mostly leaves no solution.
        found.append(loose.replace(rows=rng.sample(loose.rows, height)))
        unique = pinned(loose, picture, rng)
        found += [unique, *spoilt(unique, picture, rng)]
        givens = some_cells(rng, picture, 0.05, loose.symbols)
        found.append(loose.replace(rows=[None, *loose.rows[1:]], givens=givens))
    results = [solve(puzzle, budget=30_000) for puzzle in dict.fromkeys(found)]
    results.sort(key=lambda result: -result.work)
    hardest = [
        result.puzzle
        for verdict in ("none", "unique", "multiple")
        for result in [result for result in results if result.verdict == verdict][:4]
    ]
    return [(puzzle, verdict_for(len(sat_solutions(puzzle, 2)))) for puzzle in hardest]


def pinned(puzzle, picture, rng):
    """The puzzle with a cell given against each rival of the picture, until none is found."""
    givens = [["?"] * puzzle.width for _ in picture]
    while rivals := [grid for grid in solve(puzzle).solutions if list(grid) != picture]:
        cells = [(r, c) for r in range(puzzle.height) for c in range(puzzle.width)]
        r, c = rng.choice([(r, c) for r, c in cells if rivals[0][r, c] != picture[r][c]])
        givens[r][c] = picture[r][c]
        puzzle = puzzle.replace(givens=map("".join, givens))
    return puzzle


def spoilt(puzzle, picture, rng):
    """The puzzle with a wrong cell given, among those that line logic leaves open."""
    partial = solve(puzzle, logic=True).partial or ()
    cells = [(r, c) for r, row in enumerate(partial) for c, cell in enumerate(row) if cell == "?"]
    filled = [(r, c) for r, c in cells if picture[r][c] != "."]
    for r, c in rng.sample(filled, min(2, len(filled))):
        givens = list(puzzle.givens or ["?" * puzzle.width] * puzzle.height)
        givens[r] = givens[r][:c] + "." + givens[r][c + 1 :]
        yield puzzle.replace(givens=givens)


def check(result, verdict):
    assert result.verdict == verdict, result.puzzle
    assert result.line_solvable is False
    assert len(set(result.solutions)) == ["none", "unique", "multiple"].index(verdict)
    assert all(fits(result.puzzle, grid) for grid in result.solutions)


@pytest.mark.parametrize("family", FAMILIES)
def test_verdicts_equal_sat(family):
    verdicts = Counter(verdict for _, verdict in cases(family))
    assert all(verdicts[verdict] >= 2 for verdict in ("none", "unique", "multiple")), verdicts
    for puzzle, verdict in cases(family):
        for seed in range(3):
            check(solve(puzzle, seed=seed), verdict)


@pytest.mark.parametrize("jobs", [2, 4])
@pytest.mark.parametrize("family", FAMILIES)
def test_racing_keeps_the_verdict(family, jobs, monkeypatch):
    # Tiny slices start the race at once, and make the racers talk all the time.
    for module in limits, solver:
        monkeypatch.setattr(module, "SLICE", 10)
    racers, helps = [], race.Race._help
    monkeypatch.setattr(race.Race, "_help", lambda self, n: (racers.append(n), helps(self, n)))
    for puzzle, verdict in cases(family):
        check(solve(puzzle, jobs=jobs, seed=jobs), verdict)
    assert racers
    assert max(racers) < jobs


@pytest.mark.parametrize("letters", ["#", "aaaaaaab"])
@pytest.mark.parametrize("seed", range(5))
def test_enumeration_equals_sat(seed, letters):
    puzzle = puzzle_of(random_picture(seed, 12, 10, 0.4, letters), letters)
    expected = sat_solutions(puzzle, 10_000)
    assert solve(puzzle, count=True).count == len(expected)
    assert sorted(grid.rows for grid in solutions(puzzle)) == sorted(expected)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_pigeonhole_is_refuted(jobs):
    # Eight rows each need a column of their own, and are kept to seven of them.
    givens = ["?" * 7 + "..."] * 8 + ["?" * 10] * 2
    check(solve(Puzzle([[1]] * 10, [[1]] * 10, givens=givens), jobs=jobs), "none")


@pytest.mark.parametrize("size", [(25, 25, 0.4, "#"), (70, 9, 0.4, "#"), (9, 130, 0.45, "#")])
def test_larger_puzzles_with_a_planted_solution(size):
    for seed in range(3):
        picture = random_picture(seed, *size)
        puzzle = puzzle_of(picture, size[-1])
        result = solve(puzzle)
        assert result.verdict == "multiple" or list(result.solution) == picture
        assert all(fits(puzzle, grid) for grid in result.solutions)


@pytest.mark.parametrize("seed", range(12))
def test_the_engines_count_alike(seed):
    letters = "#" if seed % 2 else "ab"
    puzzle = puzzle_of(random_picture(seed, 9, 7, 0.33, letters), letters)
    native, python = (
        sorted(map(str, solutions(puzzle, engine=name))) for name in ("native", "python")
    )
    assert native == python != []


def test_dives_leave_room_for_learning_on_a_speckled_grid():
    # A random grid with rows exchanged. Beliefs mislead, and learning alone needs 40,000 units.
    rows = (
        "11111 1236 1211 221111111 11211 31111 11211 111121 1111311 12121 11322 32111 121"
        " 12131 2121 52111 11 121212 23231 1111 111111 1111121 11122 12122 21161"
    )
    columns = (
        "1213212 2121221 211 1111161 21112111 112222 31111 1113221 3111212 2211 215512 121211"
        " 114131 123112 112611 222131 11111 11114 132212"
    )
    puzzle = Puzzle(*([list(map(int, clue)) for clue in text.split()] for text in (rows, columns)))
    for seed in range(3):
        check(solve(puzzle, seed=seed, budget=500_000), "multiple")
