"""Blots, glued triangles and triddlers in the model."""

import pickle
import random
import re

import pytest

from nonokit import Block, Grid, Puzzle, PuzzleError, Triddler, Variant
from nonokit.clues import clue_text, least_room
from nonokit.puzzle import geometry_of
from tests.support.variants import (
    KINDS,
    lines_in,
    random_sides,
    small_puzzle,
    triangles,
    triddler,
)


@pytest.mark.parametrize("kind", KINDS)
def test_a_variant_is_the_same_after_every_way_of_copying(kind):
    for seed in range(30):
        puzzle = small_puzzle(kind, seed)
        copies = [
            puzzle.replace(),
            pickle.loads(pickle.dumps(puzzle)),
            eval(repr(puzzle), {"Puzzle": Puzzle, "Triddler": Triddler, "Grid": Grid}),
            type(puzzle)(**puzzle.to_fields()),
        ]
        if not isinstance(puzzle, Triddler):
            copies.append(puzzle.replace(rows=puzzle.rows, columns=puzzle.columns))
        assert {(copy, copy.variant, copy.clues) for copy in copies} == {
            (puzzle, puzzle.variant, puzzle.clues)
        }


def test_a_blot_has_three_spellings_and_a_lone_one_is_no_withheld_clue():
    puzzle = Puzzle([[3, "?"], [("?", "#")], [["?", "r"]], None], [[1]], palette={"r": "#ff0000"})
    assert puzzle.variant is Variant.BLOTS
    assert list(map(clue_text, puzzle.rows)) == ["3 ?", "?#", "?r", "?"]
    assert [block.blotted for block in puzzle.rows[0]] == [False, True]


def test_a_picture_with_half_cells_gives_capped_blocks():
    for seed in range(50):
        puzzle = triangles(seed, 7, 6)
        assert Puzzle.from_goal(puzzle.goal) == puzzle
    (row,) = Puzzle.from_goal(["◢##◣◢◢.◣#◤#"]).rows
    assert clue_text(row) == "◢2◣ ◢ ◢ ◣ 1◤ 1"
    assert (row[0], least_room(row)) == (Block(4, "◢#◣"), 11)


def test_half_cells_that_a_palette_names_are_colours():
    puzzle = Puzzle.from_goal(["◢#"], palette={"◢": "#ff0000"})
    assert (puzzle.variant, puzzle.rows) == (None, ((Block(1, "◢"), Block(1)),))


def test_a_hexagon_has_the_lines_that_its_triangles_lie_on():
    rng = random.Random(1)
    for seed in range(150):
        puzzle = triddler(seed, *random_sides(rng, 4))
        geometry = geometry_of(puzzle)
        for number, cells in enumerate(lines_in(puzzle)):
            assert [geometry.cell_at(number, i) for i in range(geometry.size(number))] == cells
            assert all((number, i) in geometry.places(*cell) for i, cell in enumerate(cells))
            assert geometry.number(geometry.line(number)) == number
        if puzzle.height > 1:
            assert Triddler.from_goal(puzzle.goal) == puzzle


def test_a_triddlers_grid_may_leave_out_its_spaces():
    puzzle = Triddler.from_goal([" # ", "#.#"])
    assert puzzle.is_solution(["#", "#.#"])
    assert not puzzle.is_solution([".#.", "#.#"])
    assert puzzle.with_givens(["?", "#??"]).givens.rows == (" ? ", "#??")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Puzzle([[-1]], [[1]]), "a block cannot be negative"),
        (lambda: Puzzle([[["?", "r"]]], [[1]]), "'r', which is not in the palette"),
        (lambda: Puzzle([["◣1"]], [[1]]), "row 1 has '◣1', but in a row a block can only open"),
        (lambda: Puzzle([[1]], [["1◣"]]), "column 1 has '1◣', but in a column"),
        (lambda: Puzzle([["◢9999999"]], [[1]]), "above the limit"),
        (lambda: Puzzle([["◢"]], [["?"]]), "glued triangles cannot also be a puzzle with blots"),
        (lambda: Puzzle.from_goal(["◢r"], palette={"r": "#ff0000"}), "cannot be in colour"),
        (lambda: Puzzle([[1]], [[1]], saved=["◢"]), "which is not one of its colours"),
        (lambda: Triddler(topleft=[["?"]], topright=[[1]], bottom=[[1]]), "cannot also be"),
        (lambda: Triddler(topleft=[["◢"]], topright=[[1]], bottom=[[1]]), "glued triangles"),
        (lambda: Triddler(topleft=[[1]], top=[[1]], bottom=[[1]]), "do not make a hexagon"),
        (lambda: Triddler(), "at least one line in each"),
        (lambda: Triddler(topleft=[[]] * 501), "at most 500 lines"),
        (lambda: Triddler(top=3), "the top side must be a list of clues"),
        (lambda: Triddler.from_goal([" # ", "#.#"]).columns, "a triddler has no columns"),
        (lambda: Triddler.from_goal([" # ", "#.#"]).with_givens(["??", "???"]), "row 1 of the"),
    ],
)
def test_a_faulty_variant_is_refused_with_its_cause(make, message):
    with pytest.raises(PuzzleError, match=re.escape(message)):
        make()
