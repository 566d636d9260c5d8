"""The editor's two offers: small changes, and cells to give."""

from itertools import product

import pytest

from nonokit import Grid, Level, Puzzle
from nonokit.author import suggesting
from nonokit.author.draft import Draft
from nonokit.author.giving import cells_to_give
from nonokit.author.suggesting import suggestions
from nonokit.engine.limits import Limits
from tests.author.shapes import keeps_shape
from tests.support.oracles import line_logic
from tests.support.puzzles import palette_of, random_picture

EXPERT = Level.EXPERT.rank


def left_open(rows, letters="#", givens=None):
    puzzle = Puzzle.from_goal(rows, palette=palette_of(letters), givens=givens)
    return sum(len(cell) > 1 for row in line_logic(puzzle)[0] for cell in row)


def changed(rows, changes, symbols=".#"):
    cells, width = list("".join(rows)), len(rows[0])
    for cell, color in changes.items():
        cells[cell] = symbols[color]
    return ["".join(cells[i : i + width]) for i in range(0, len(cells), width)]


def unfair(letters):
    pictures = (random_picture(seed, 6, 6, 0.3, letters) for seed in range(100))
    return [rows for rows in pictures if left_open(rows, letters)][:6]


def draft_of(rows, letters="#", limits=None, locked=()):
    return Draft.of(Puzzle.from_goal(rows, palette=palette_of(letters)), limits, locked)


@pytest.mark.parametrize("letters", ["#", "rb"])
def test_each_suggestion_settles_what_it_says_and_spares_the_locks(letters):
    for rows in unfair(letters):
        draft = draft_of(rows, letters, locked=range(0, 36, 3))
        found = suggestions(draft, EXPERT, 10)
        assert found
        assert draft.grid() == Grid(rows)
        for each in found:
            assert each.left == left_open(changed(rows, each.changes, draft.symbols), letters)
            assert each.settles == left_open(rows, letters) - each.left > 0
            assert all(cell % 3 for cell in each.changes)
        assert bool(found[0].left) == all(each.left for each in found)


def test_every_single_change_that_helps_and_keeps_the_shape_is_found():
    spoiling = 0
    for rows in unfair("#"):
        flips = ({cell: int(sign == ".")} for cell, sign in enumerate("".join(rows)))
        helpful = [flip for flip in flips if left_open(changed(rows, flip)) < left_open(rows)]
        found = [each.changes for each in suggestions(draft_of(rows), EXPERT, 1000)]
        for flip in helpful:
            is_spoilt = not keeps_shape(rows, changed(rows, flip))
            spoiling += is_spoilt
            if is_spoilt or set(flip.values()) == {1}:
                assert (flip in found) != is_spoilt
    assert spoiling


def test_two_faults_apart_get_one_set_that_mends_both():
    rows = ["#.......", ".#......", "........", "...###..", "........", "......#.", ".......#"]
    best = suggestions(draft_of(rows), EXPERT, 5)[0]
    assert (len(best.changes) > 1, best.left) == (True, 0)


def test_a_thin_ring_that_no_single_cell_helps_gets_short_strokes():
    span = range(-11, 12)
    rows = Grid.from_bools([round(abs(complex(x, y))) == 11 for x in span] for y in span).rows
    found = suggestions(draft_of(rows), EXPERT, 40)
    assert max(len(each.changes) for each in found) > 3


def test_a_fair_picture_gets_none_and_too_little_work_only_fewer(monkeypatch):
    assert suggestions(draft_of(["##", "#."]), EXPERT, 5) == []
    rows = unfair("#")[0]
    everything = len(suggestions(draft_of(rows), EXPERT, 1000))
    monkeypatch.setattr(suggesting, "_WORK", 300)
    assert len(suggestions(draft_of(rows), EXPERT, 1000)) < everything


@pytest.mark.parametrize("letters", ["#", "rb"])
def test_the_given_cells_suffice_and_none_is_needless(letters):
    def showing(rows, cells):
        signs = [rows[r][c] if 6 * r + c in cells else "?" for r, c in product(range(6), repeat=2)]
        return ["".join(signs[i : i + 6]) for i in range(0, 36, 6)]

    for rows in unfair(letters):
        cells = set(cells_to_give(draft_of(rows, letters, Limits()), EXPERT))
        assert left_open(rows, letters, showing(rows, cells)) == 0
        assert all(left_open(rows, letters, showing(rows, cells - {cell})) for cell in cells)
