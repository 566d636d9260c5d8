"""Line logic, seen through a puzzle of one line whose crossing clues are withheld."""

import random
from itertools import product

import pytest

from nonokit import Grid, Puzzle, solve
from tests.support.oracles import arrangements, options_of, runs, settle_long_line
from tests.support.puzzles import palette_of, some_cells


def settled(clue, givens, letters, engine, upright=False):
    size, palette = givens.width, palette_of(letters)
    if upright:
        turned = Grid(givens.columns, {(c, 0): text for (_, c), text in givens.narrowed.items()})
        puzzle = Puzzle([None] * size, [clue], givens=turned, palette=palette)
    else:
        puzzle = Puzzle([clue], [None] * size, givens=givens, palette=palette)
    result = solve(puzzle, logic=True, engine=engine)
    if result.verdict == "none":
        return None
    grid = result.partial or result.solution
    return [cell for row in options_of(grid, puzzle.symbols) for cell in row]


@pytest.mark.parametrize(("size", "letters"), [(1, "#"), (2, "#"), (5, "#"), (3, "ab")])
def test_every_short_line_equals_brute_force(engine, size, letters):
    symbols = "." + letters
    clues = sorted({runs(line) for line in product(symbols, repeat=size)})
    for clue, cells in product(clues, product(symbols + "?", repeat=size)):
        givens = Grid(["".join(cells)])
        [options] = options_of(givens, symbols)
        ways = arrangements(clue, options, symbols)
        expected = [set(used) for used in zip(*ways, strict=True)] or None
        assert settled(clue, givens, letters, engine) == expected, (clue, givens)
        assert settle_long_line(clue, options) == expected


def random_line(rng, size, letters):
    longest, widest = rng.choice([(3, 2), (9, 1), (9, 9), (70, 3), (size, 2), (5, size // 3)])
    line = "." * rng.randint(0, 1)
    while len(line) < size:
        line += rng.choice(letters) * rng.randint(1, longest) + "." * rng.randint(0, widest)
    return line[:size]


SIZES = [*(word + step for word in (32, 64, 128, 256, 512) for step in (-2, -1, 0, 1)), 999, 1000]


@pytest.mark.parametrize("letters", ["#", "abc"])
@pytest.mark.parametrize("size", SIZES)
def test_lines_around_word_boundaries(size, letters):
    rng, symbols = random.Random(size), "." + letters
    for case in range(max(4, 1500 // size)):
        line = random_line(rng, size, letters)
        clue = runs(line)
        if case % 4 == 3:  # a wrong cell, which may leave no arrangement
            at = rng.randrange(size)
            line = line[:at] + rng.choice(symbols.replace(line[at], "")) + line[at + 1 :]
        givens = some_cells(rng, [line], rng.choice([0.03, 0.2, 0.6]), symbols)
        expected = settle_long_line(clue, options_of(givens, symbols)[0])
        for engine, upright in ("native", False), ("native", True), ("python", False):
            assert settled(clue, givens, letters, engine, upright) == expected, (clue, givens)


@pytest.mark.parametrize("size", SIZES)
def test_lines_with_little_or_no_slack(engine, size):
    def shown(clue):
        cells = settled(clue, Grid(["?" * size]), "#", engine)
        return cells and "".join(min(cell) if len(cell) == 1 else "?" for cell in cells)

    assert shown([]) == "." * size
    assert shown([size]) == "#" * size
    assert shown([size - 1]) == "?" + "#" * (size - 2) + "?"
    assert shown([size + 1]) is None
    assert shown([1] * ((size + 1) // 2)) == (("#." * size)[:size] if size % 2 else "?" * size)
    assert shown([1] * ((size + 3) // 2)) is None
