"""Every public function reads grids, cells and numbers the same way, numpy's among them."""

import json
import subprocess
import sys

import pytest

import nonokit
from nonokit import Grid, Level, Puzzle, PuzzleError
from tests.support.puzzles import AMBIGUOUS, EASY, EASY_ROWS, rooks

np = pytest.importorskip("numpy")

BOOLS = [[cell == "#" for cell in row] for row in EASY_ROWS]
SPELLINGS = {
    "strings": list(EASY_ROWS),
    "lines": "#.#\r\n###\r\n..#\r\n",
    "triple quotes": """
        #.#
        ###
        ..#
    """,
    "booleans": BOOLS,
    "numbers": [[*map(int, row)] for row in BOOLS],
    "characters": [[*row] for row in EASY_ROWS],
    "array of booleans": np.array(BOOLS),
    "array of bytes": np.array(BOOLS, np.uint8),
    "array of floats": np.array(BOOLS, float),
    "array of strings": np.array(EASY_ROWS),
    "list of arrays": list(np.array(BOOLS)),
}
TAKE_A_GRID = {
    "Grid": Grid,
    "from_bools": Grid.from_bools,
    "from_goal": Puzzle.from_goal,
    "Puzzle": lambda grid: Puzzle(EASY.rows, EASY.columns, goal=grid, givens=grid, saved=grid),
    "with_givens": EASY.with_givens,
    "is_solution": EASY.is_solution,
    "score": lambda grid: nonokit.score(EASY, grid),
    "hint": lambda grid: nonokit.hint(EASY, grid),
    "render": lambda grid: (nonokit.render(grid), nonokit.render(EASY, grid, marked=grid)),
    "sheet": lambda grid: nonokit.sheet([EASY], grids=[grid], marked=[grid]),
    "repair": lambda grid: (nonokit.repair(grid), nonokit.repair(rooks(3), locked=grid)),
    "make": lambda grid: (
        nonokit.make(grid),
        nonokit.make(rooks(3), locked=grid),
        nonokit.from_picture(grid),
    ),
}
# Each call gets a function that turns a Python number into the type that is tried.
TAKE_NUMBERS = {
    "Puzzle": lambda n: Puzzle([[n(1)], [(n(1), "#")]], [[n(2)]]),
    "solve": lambda n: nonokit.solve(
        AMBIGUOUS, count=True, limit=n(9), max_sweeps=n(9), memory=n(200), seed=n(200), jobs=n(1)
    ),
    "limits": lambda n: nonokit.grade(EASY, timeout=n(100), budget=n(255)),
    "hint": lambda n: nonokit.hint(EASY, count=n(2), timeout=n(100)),
    "check": lambda n: [r.ambiguous for r in nonokit.check(AMBIGUOUS, timeout=n(100), jobs=n(1))],
    "diagnose": lambda n: nonokit.diagnose(AMBIGUOUS, budget=n(255)),
    "render": lambda n: nonokit.render(EASY, cell=n(200), marked=[(n(0), n(1))]),
    "sheet": lambda n: nonokit.sheet([EASY], minutes=[n(250)], cell=n(200)),
    "library": lambda n: nonokit.library_puzzles(size=(n(5), n(5))),
    "repair": lambda n: nonokit.repair(AMBIGUOUS, effort=n(2), locked=[(n(0), n(0))]),
    "make": lambda n: nonokit.make(["#.", ".#"], n(2), effort=n(2), candidates=n(1), seed=n(200)),
    "generate": lambda n: [*nonokit.generate(n(5), count=n(2), seed=n(200), colors=n(2))],
}


@pytest.mark.parametrize("name", TAKE_A_GRID)
def test_every_spelling_of_a_grid_is_the_same_grid(name):
    expected = TAKE_A_GRID[name](Grid(EASY_ROWS))
    assert {
        kind for kind, grid in SPELLINGS.items() if TAKE_A_GRID[name](grid) != expected
    } == set()


@pytest.mark.parametrize("name", TAKE_NUMBERS)
def test_numpys_numbers_are_pythons(name):
    # The narrowest type shows any arithmetic that is done before the number is converted.
    assert TAKE_NUMBERS[name](np.uint8) == TAKE_NUMBERS[name](int)


@pytest.mark.parametrize("boolean", [bool, np.bool_])
@pytest.mark.parametrize("name", TAKE_NUMBERS)
def test_a_boolean_is_no_number(name, boolean):
    with pytest.raises(PuzzleError):
        TAKE_NUMBERS[name](boolean)


def test_arrays_of_clues_cells_and_sides_and_a_narrow_float():
    assert Puzzle(np.ones((2, 1), int), [np.array([1]), np.array([1])]) == AMBIGUOUS
    cells = np.argwhere([[0, 1], [0, 0]])
    assert Grid([".#", ".."])[cells[0]] == "#"
    assert nonokit.render(EASY, marked=cells) == nonokit.render(EASY, marked={(0, 1)})
    assert nonokit.repair(AMBIGUOUS, locked=cells) == nonokit.repair(AMBIGUOUS, locked=[(0, 1)])
    assert nonokit.library_puzzles(size=np.array([5, 5])) == nonokit.library_puzzles(size=5)
    assert nonokit.solve(EASY, timeout=np.float32(99.5)).verdict == "unique"


@pytest.mark.parametrize("rows", [EASY_ROWS, ["#?", ".."], ["rg", ".r"]])
def test_a_grid_becomes_an_array_and_comes_back(rows):
    grid = Grid(rows)
    assert np.array(grid).shape == (grid.height, grid.width)
    assert (np.array(grid).dtype == bool) == (rows is EASY_ROWS)
    assert Grid(np.array(grid)) == Grid(np.array(grid, "U1")) == grid
    assert np.array(grid, int).tolist() == grid.to_bools()


def test_a_file_does_not_get_pythons_reading_of_0_and_1():
    # Some programs write 0 for a cell that is not given, and Python would take that for a blank.
    with pytest.raises(PuzzleError):
        nonokit.parse(json.dumps(AMBIGUOUS.to_fields() | {"givens": [[1, 0], [0, 0]]}))


def test_reading_arguments_does_not_import_numpy():
    code = "import nonokit as n, sys; n.score(n.Puzzle([[1]], [[1]]), [[1]]); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "numpy" not in done.stdout.split()


def test_levels_are_ordered_by_difficulty_and_equal_their_names():
    names = ["easy", "medium", "hard", "expert", "lookahead", "search"]
    assert sorted(map(Level, sorted(names))) == names
    for i, level in enumerate(map(Level, names)):
        assert {names[i]: i}[level] == i
        for j, name in enumerate(names):
            for one, other in (level, Level(name)), (level, name), (names[i], Level(name)):
                assert (one < other, one <= other) == (i < j, i <= j)
                assert (one > other, one >= other) == (i > j, i >= j)
    with pytest.raises(PuzzleError, match="'hrad' is not a level"):
        assert Level.EASY < "hrad"
    with pytest.raises(TypeError):
        assert Level.EASY < 3
