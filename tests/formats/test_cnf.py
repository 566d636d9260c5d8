"""Formulas, held against a SAT solver and brute force."""

from random import Random

import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

import nonokit
from nonokit import Grid, ParseError, Puzzle, PuzzleError
from nonokit.cli import main
from tests.support.oracles import all_solutions, runs
from tests.support.puzzles import AMBIGUOUS, IMPOSSIBLE


def models(text, puzzle):
    """Every model, as the rows that it stands for."""
    formula, width, area = CNF(from_string=text), puzzle.width, puzzle.width * puzzle.height
    header = next(line for line in text.splitlines() if line.startswith("p ")).split()
    assert formula.nv <= int(header[2])
    assert len(formula.clauses) == int(header[3])
    if not all(formula.clauses):
        return []
    every = [[v, -v] for v in range(1, int(header[2]) + 1)]
    found = []
    with Solver(name="minisat22", bootstrap_with=formula.clauses + every) as solver:
        for model in solver.enum_models():
            cells = ["."] * area
            for v in model[: area * len(puzzle.symbols[1:])]:
                if v > 0:
                    cells[(v - 1) % area] = puzzle.symbols[1 + (v - 1) // area]
            found.append(tuple("".join(cells[i : i + width]) for i in range(0, area, width)))
    return found


def small_puzzles(count):
    random = Random(4)
    for _ in range(count):
        width, height, colors = (
            random.randint(1, 4),
            random.randint(1, 4),
            random.choice(["#", "#r"]),
        )
        cells = [[random.choice(".." + colors) for _ in range(width)] for _ in range(height)]
        rows, columns = list(map(runs, cells)), list(map(runs, zip(*cells, strict=True)))
        if random.random() < 0.3:
            rows[0] = random.choice([None, rows[-1], [width + 1]])
            columns[0] = random.choice([None, columns[0]])
        givens = Grid(["".join(c if random.random() < 0.1 else "?" for c in row) for row in cells])
        yield Puzzle(
            rows, columns, palette={"r": "#cc0000"} if "r" in colors else {}, givens=givens
        )


def test_the_models_are_the_solutions_one_for_one():
    for puzzle in small_puzzles(400):
        found = models(nonokit.to_text(puzzle, "cnf"), puzzle)
        assert sorted(found) == sorted(all_solutions(puzzle))


def test_forbidding_the_solution_found_leaves_exactly_the_others(tmp_path):
    source, counts = tmp_path / "puzzle.json", set()
    for number, puzzle in enumerate(small_puzzles(80)):
        nonokit.write(puzzle, source)
        formula, expected = tmp_path / f"{number}.cnf", all_solutions(puzzle)
        status = main(["solve", str(source), "--forbid-solution", "-o", str(formula)])
        assert (status, formula.exists()) == ((0, True) if expected else (1, False))
        if expected:
            assert nonokit.to_text(puzzle, "cnf", forbid_solution=True) == formula.read_text()
            others = models(formula.read_text(), puzzle)
            assert set(others) == expected - {tuple(nonokit.solve(puzzle).solution.rows)}
        counts.add(min(len(expected), 2))
    assert counts == {0, 1, 2}


def test_forbidding_needs_a_formula(capsys):
    assert main(["solve", "examples/sailboat.non", "--forbid-solution"]) == 2
    assert "needs --to cnf" in capsys.readouterr().err
    with pytest.raises(PuzzleError, match="needs the format cnf"):
        nonokit.to_text(AMBIGUOUS, "json", forbid_solution=True)


@pytest.mark.parametrize(("goal", "other"), [("#./.#", ".#/#."), (".#/#.", "#./.#")])
def test_python_forbids_the_goal_if_that_is_a_solution(goal, other, tmp_path):
    path = tmp_path / "others.cnf"
    nonokit.write(AMBIGUOUS.replace(goal=goal.split("/")), path, forbid_solution=True)
    assert models(path.read_text(), AMBIGUOUS) == [tuple(other.split("/"))]
    nonokit.write(AMBIGUOUS.replace(goal=["##", ".."]), path, forbid_solution=True)
    assert len(models(path.read_text(), AMBIGUOUS)) == 1
    with pytest.raises(nonokit.NoSolutionError):
        nonokit.write(IMPOSSIBLE, path, forbid_solution=True)


def test_a_formula_is_not_read_and_never_replaces_its_puzzle(tmp_path):
    puzzle, path = Puzzle([[1]], [[1]]), tmp_path / "one.json"
    with pytest.raises(ParseError, match="writes but cannot read"):
        nonokit.parse(nonokit.to_text(puzzle, "cnf"))
    nonokit.write(puzzle, path)
    assert main(["convert", str(path), "--to", "cnf", "-o", str(path)]) == 2
    assert nonokit.read(path) == puzzle


def test_a_formula_that_would_be_too_large_is_refused():
    with pytest.raises(PuzzleError, match="limit of 5,000,000 clauses"):
        nonokit.to_text(Puzzle([[1] * 60] * 300, [[1] * 60] * 300), "cnf")
