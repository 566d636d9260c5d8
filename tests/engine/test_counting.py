"""Counting by independent parts, and the cells that vary."""

import json
from decimal import Decimal
from math import factorial
from random import Random

import pytest

from nonokit import Grid, Puzzle, check, solve
from nonokit.cli import main
from nonokit.engine import counting
from tests.support.oracles import runs, sat_solutions


def puzzle_of(rows, **details):
    return Puzzle(map(runs, rows), map(runs, zip(*rows, strict=True)), **details)


def switches(across, down, color="#"):
    """Pairs of cells that can lie on either diagonal, between bars that share their lines."""
    band = [(f"{color}..###." * across), (f".{color}.###." * across)]
    wall = ["." * 7 * across, *["#" * 7 * across] * 3, "." * 7 * across]
    return puzzle_of((band + wall) * down, palette={"r": "#cc0000"} if color == "r" else {})


@pytest.mark.parametrize("color", "#r")
def test_thirty_switches_are_counted_exactly(color):
    result = solve(switches(6, 5, color), count=True, budget=1_000_000)
    assert (result.count, result.count_exact, result.stopped_by) == (2**30, True, None)
    assert result.verdict == "multiple"
    assert all(map(result.puzzle.is_solution, result.solutions))


@pytest.mark.parametrize(
    ("limit", "count", "exact"),
    [
        (99, 99, False),
        (100, 100, False),
        (1000, 1000, False),
        (2**12, 2**12, False),
        (10**30, 2**12, True),
    ],
)
def test_a_limit_on_the_count(limit, count, exact):
    result = solve(switches(4, 3), count=True, limit=limit)
    assert (result.count, result.count_exact, result.stopped_by) == (count, exact, None)


def test_a_count_that_is_cut_short_is_never_too_high():
    puzzle = switches(4, 3)
    whole = solve(puzzle, count=True).work
    results = [solve(puzzle, count=True, budget=whole * tenths // 10) for tenths in range(1, 10)]
    assert all(result.stopped_by == "budget" and not result.count_exact for result in results)
    assert all(result.count <= 2**12 for result in results)


def test_one_large_part_is_listed():
    assert solve(Puzzle([[1]] * 6, [[1]] * 6), count=True).count == factorial(6)


def test_parts_agree_with_a_sat_solver(monkeypatch):
    monkeypatch.setattr(counting, "_FEW", 2)
    random, products = Random(19), 0
    for _ in range(250):
        width, height, colors = (
            random.randint(5, 11),
            random.randint(5, 11),
            random.choice(["#", "#r"]),
        )
        rows = ["".join(random.choice(".." + colors) for _ in range(width)) for _ in range(height)]
        givens = Grid(["".join(c if random.random() < 0.08 else "?" for c in row) for row in rows])
        puzzle = puzzle_of(rows, palette={"r": "#cc0000"}, givens=givens)
        if random.random() < 0.3:
            puzzle = puzzle.replace(
                rows=[None, *puzzle.rows[1:]], columns=[None, *puzzle.columns[1:]]
            )
        if len(expected := sat_solutions(puzzle, 200)) == 200:
            continue
        result = solve(puzzle, count=True)
        assert (result.count, result.count_exact) == (len(expected), True)
        cells = [(r, c) for r in range(height) for c in range(width)]
        varying = tuple((r, c) for r, c in cells if len({one[r][c] for one in expected}) > 1)
        assert next(check([puzzle])).ambiguous == varying
        products += len(expected) > 3
    assert products > 50


def test_a_count_of_any_length_is_printed(tmp_path, capsys, monkeypatch):
    path = tmp_path / "two.txt"
    path.write_text("1\n1\n-\n1\n1\n")
    result = solve(Puzzle([[1]] * 2, [[1]] * 2), count=True)
    huge = counting.replace(result, count=10**5000)
    monkeypatch.setattr(counting, "count_solutions", lambda *_: huge)
    assert main(["solve", "--count", "--json", str(path)]) == 0
    assert json.loads(capsys.readouterr().out, parse_int=Decimal)["count"] == 10**5000
    assert main(["solve", "--count", str(path)]) == 0
    assert "exactly 100,000,000" in capsys.readouterr().err
