from itertools import product
from random import Random

import pytest

import nonokit
from nonokit import LimitError, NoSolutionError, Puzzle, PuzzleError, repair
from nonokit.author import locks, repairing
from nonokit.author.draft import Draft
from tests.support.oracles import line_logic, sat_solutions
from tests.support.puzzles import palette_of, random_picture

SWITCH = Puzzle.from_goal(["#.....", ".#....", "..###.", "..###."])


@pytest.fixture(autouse=True)
def _less_work(monkeypatch):
    monkeypatch.setattr(repairing, "_WORK", 60_000)


def cells_of(puzzle):
    return list(product(range(puzzle.height), range(puzzle.width)))


def by_lines(rows):
    return all(len(cell) == 1 for row in line_logic(Puzzle.from_goal(rows))[0] for cell in row)


def repaintings(rows, free):
    for signs in product(".#", repeat=len(free)):
        new = dict(zip(free, signs, strict=True))
        yield ["".join(new.get((r, c), s) for c, s in enumerate(row)) for r, row in enumerate(rows)]


@pytest.mark.parametrize("letters", ["#", "rb"])
@pytest.mark.parametrize("seed", range(6))
def test_locked_cells_never_change(seed, letters):
    rows = random_picture(seed, 12, 10, 0.3, letters)
    puzzle = Puzzle.from_goal(rows, palette=palette_of(letters))
    locked = {*repair(puzzle).changes, *Random(seed).sample(cells_of(puzzle), 40)}
    mended = repair(puzzle, locked=locked)
    assert locked.isdisjoint(mended.changes)
    assert sat_solutions(mended.puzzle, 2) == {mended.after.rows}


@pytest.mark.parametrize("seed", range(25))
def test_with_few_free_cells_the_answer_is_exact(seed):
    rows = random_picture(seed, 5, 5, 0.3)
    puzzle = Puzzle.from_goal(rows)
    free = Random(seed).sample(cells_of(puzzle), 3)
    locked = set(cells_of(puzzle)) - set(free)
    fair = [each for each in repaintings(rows, free) if by_lines(each)]
    if fair:
        fewest = min(sum(each[r][c] != rows[r][c] for r, c in free) for each in fair)
        assert len(repair(puzzle, locked=locked).changes) == fewest
    else:
        with pytest.raises(NoSolutionError, match="the locks leave no repair"):
            repair(puzzle, locked=locked)


def test_an_ambiguity_is_blamed_on_the_locks_only_if_no_painting_removes_it():
    blamed = 0
    for seed in range(150):
        rows = random_picture(seed, 5, 4, 0.3)
        free = Random(seed).sample(range(20), 4)
        draft = Draft.of(Puzzle.from_goal(rows), None, set(range(20)) - set(free))
        if locks.ambiguous_lock(draft) is not None:
            blamed += 1
            for each in repaintings(rows, [divmod(cell, 5) for cell in free]):
                assert nonokit.solve(Puzzle.from_goal(each)).verdict == "multiple"
    assert blamed > 3


def test_an_ambiguity_deep_in_the_locks_is_named():
    puzzle = Puzzle.from_goal(["#" + "." * 11, ".#" + "." * 10, *["." * 12] * 9, "#" * 12])
    with pytest.raises(NoSolutionError, match="round row 1, column 1 fit their clues in two ways"):
        repair(puzzle, locked=product(range(3), range(3)))
    assert repair(puzzle, locked=product(range(2), range(2))).changes


def test_a_search_that_finds_nothing_does_not_claim_a_proof():
    # Nothing in the rows and columns of these cells is free, and no rule of `easy` reaches them.
    puzzle = Puzzle.from_goal([row + "." * 6 for row in [".##.", "...#", "#..#"] + ["...."] * 6])
    locked = [(r, c) for r, c in cells_of(puzzle) if r < 3 or c < 4]
    with pytest.raises(LimitError, match="no repair that could be found at the grade easy"):
        repair(puzzle, grade="easy", locked=locked)


def test_a_fair_puzzle_needs_no_free_cell():
    puzzle = Puzzle.from_goal(["##", "#."])
    assert repair(puzzle, locked=cells_of(puzzle)).changes == ()


@pytest.mark.parametrize("locked", [[(4, 0)], [(0, -1)], [(0,)], ["ab"], (1, 2), 5, [(0.5, 1)]])
def test_a_lock_must_be_a_cell_of_the_grid(locked):
    with pytest.raises(PuzzleError, match=r"a locked cell must be a \(row, column\) of the 6×4"):
        repair(SWITCH, locked=locked)
