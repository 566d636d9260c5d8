"""Puzzles with known answers, seeded random ones, and Hypothesis strategies."""

import json
import random
from functools import cache

from hypothesis import strategies as st

from nonokit import Grid, Puzzle
from tests.support.oracles import runs

LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ!$%&*+=@^~é"

EASY = Puzzle([[1, 1], [3], [1]], [[2], [1], [3]])
EASY_ROWS = ("#.#", "###", "..#")
AMBIGUOUS = Puzzle([[1], [1]], [[1], [1]])
IMPOSSIBLE = Puzzle([[2], []], [[2], []])
# This is unique, though line logic decides only the middle row.
NEEDS_SEARCH = Puzzle([[2], [1], [1, 1]], [[1], [1], [1], [2]])
NEEDS_SEARCH_ROWS = (".##.", "...#", "#..#")


def palette_of(letters):
    return {letter: f"#{4 * i:02x}8040" for i, letter in enumerate(letters) if letter != "#"}


def puzzle_of(rows, letters="#"):
    """Returns the puzzle of a picture, without that picture as its goal."""
    columns = zip(*rows, strict=True)
    return Puzzle(map(runs, rows), map(runs, columns), palette=palette_of(letters))


def random_picture(seed, width, height, density, letters="#"):
    rng = random.Random(seed)
    return [
        "".join(rng.choice(letters) if rng.random() < density else "." for _ in range(width))
        for _ in range(height)
    ]


def rooks(side):
    """Returns the puzzle with one cell in each line, which has `side` factorial solutions."""
    return Puzzle([[1]] * side, [[1]] * side)


@cache
def hopeless():
    """Returns a puzzle that has a solution, but is far too large and hard for the engine."""
    return puzzle_of(random_picture(1, 150, 150, 0.45))


def as_json(puzzle, **more):
    fields = {"rows": puzzle.rows, "columns": puzzle.columns, "palette": puzzle.palette}
    return json.dumps(fields | more) + "\n"


@st.composite
def tiny_puzzles(draw, letters="#", most_cells=20):
    """Draws puzzles of any shape, some with shuffled, foreign or withheld clues, or givens."""
    rng = random.Random(draw(st.integers(0, 2**32)))
    width = draw(st.integers(1, 6))
    height = draw(st.integers(1, min(6, most_cells // width)))
    density = draw(st.sampled_from([0.3, 0.45, 0.6]))
    picture, other = (random_picture(rng.random(), width, height, density, letters) for _ in "12")
    puzzle = puzzle_of(picture, letters)
    rows, columns = list(puzzle.rows), list(puzzle.columns)
    damage = draw(st.sampled_from(["none", "none", "shuffled", "foreign"]))
    if damage == "shuffled":
        rng.shuffle(rows)
    elif damage == "foreign":
        rows[rng.randrange(height)] = runs(other[0])
    if draw(st.booleans()):
        for clues in draw(st.sampled_from([[rows], [columns], [rows, columns], [columns] * 3])):
            clues[rng.randrange(len(clues))] = None
    givens = None
    if draw(st.booleans()):
        source = draw(st.sampled_from([picture, picture, other]))
        givens = some_cells(rng, source, 0.2, "." + letters)
    return puzzle.replace(rows=rows, columns=columns, givens=givens)


def some_cells(rng, picture, share, symbols):
    """Returns a grid that gives away a share of a picture and, in colour, narrows other cells."""
    rows = ["".join(cell if rng.random() < share else "?" for cell in row) for row in picture]
    narrowed = {
        (r, c): cell + rng.choice(symbols.replace(cell, ""))
        for r, row in enumerate(picture if len(symbols) > 2 else ())
        for c, cell in enumerate(row)
        if rows[r][c] == "?" and rng.random() < share
    }
    return Grid(rows, narrowed)


def any_tiny_puzzle():
    return tiny_puzzles() | tiny_puzzles("ab", 12) | tiny_puzzles("abc", 9)
