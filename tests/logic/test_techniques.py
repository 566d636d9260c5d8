"""Every move of every technique, and every level's rules, against brute force."""

import random
import re
from itertools import product

import pytest

from nonokit import Block, Grid, Level, Puzzle
from nonokit.engine.limits import Limits
from nonokit.engine.solver import Solver
from nonokit.logic.contradictions import contradiction
from nonokit.logic.lessons import lessons
from nonokit.logic.levels import LINE_LEVELS
from nonokit.logic.line.state import LineState, line_blocks
from nonokit.logic.line.techniques import BEYOND_EASY, EASY
from nonokit.logic.line.views import LineView
from nonokit.logic.working_board import WorkingBoard
from nonokit.puzzle import grid_of
from tests.logic import arguments, rules
from tests.support.oracles import options_of, runs, settle_long_line
from tests.support.puzzles import palette_of, random_picture, some_cells


def state_of(clue, line, symbols):
    possible = tuple(sum(1 << i for i, cell in enumerate(line) if s in cell) for s in symbols)
    return LineState(line_blocks([Block(*block) for block in clue], symbols), len(line), possible)


def left_after(state, lost, symbols):
    possible = state.without(lost).possible
    return [
        {s for s, cells in zip(symbols, possible, strict=True) if cells >> i & 1}
        for i in range(state.size)
    ]


def one_row(clue, givens, symbols):
    return Puzzle([clue], [None] * givens.width, givens=givens, palette=palette_of(symbols[1:]))


def every_line(size, symbols):
    states = [
        {s for bit, s in enumerate(symbols) if mask >> bit & 1}
        for mask in range(1, 2 ** len(symbols))
    ]
    clues = sorted({runs(cells) for cells in product(symbols, repeat=size)})
    return product(clues, map(list, product(states, repeat=size)))


def random_lines(count, sizes, symbols):
    for seed in range(count):
        rng = random.Random(seed)
        picture = random_picture(seed, rng.choice(sizes), 1, rng.uniform(0.3, 0.8), symbols[1:])
        yield runs(picture[0]), some_cells(rng, picture, rng.uniform(0.05, 0.5), symbols)


def check_moves(state, agreed, symbols):
    """No move, before it is cut down to a level, may rule out what some arrangement has."""
    for name, moves, depth in (*EASY, *BEYOND_EASY):
        for move in moves(LineView(state, depth)):
            if any(move.lost):
                left = left_after(state, move.lost, symbols)
                assert all(map(set.issubset, agreed, left)), name


@pytest.mark.parametrize(
    ("size", "symbols"),
    [*((size, ".#") for size in range(1, 7)), (2, ".ab"), (3, ".ab"), (2, ".abc")],
)
@pytest.mark.slow
def test_all_short_lines(size, symbols):
    for clue, line in every_line(size, symbols):
        state, agreed = state_of(clue, line, symbols), rules.agreed(clue, line, symbols)
        assert state.fits() == bool(agreed)
        if agreed and state.open:
            check_moves(state, agreed, symbols)
            for level in LINE_LEVELS:
                expected = rules.once(clue, line, level, symbols)
                assert left_after(state, state.lost_at(level), symbols) == expected


@pytest.mark.parametrize("symbols", [".#", ".ab", ".abc"])
def test_moves_on_longer_lines(symbols):
    for clue, givens in random_lines(500, range(5, 30), symbols):
        (line,) = options_of(givens, symbols)
        state, agreed = state_of(clue, line, symbols), settle_long_line(clue, line)
        assert left_after(state, state.lost_at(Level.EXPERT), symbols) == agreed
        if state.open:
            check_moves(state, agreed, symbols)


@pytest.mark.parametrize("symbols", [".#", ".ab"])
def test_named_techniques_account_for_everything_below_expert(symbols):
    for clue, givens in random_lines(500, range(5, 25), symbols):
        board = WorkingBoard(one_row(clue, givens, symbols))
        while ranked := board.easiest_move():
            assert ranked.technique != "every arrangement" or ranked.level is Level.EXPERT
            board.take(ranked)


@pytest.mark.parametrize("symbols", [".#", ".abc"])
@pytest.mark.parametrize(
    "sizes", [range(1, 20), (31, 32, 33, 63, 64, 65, 127, 128, 129, 300, 1000)]
)
def test_the_core_has_the_same_rules(symbols, sizes):
    for clue, givens in random_lines(400 if max(sizes) < 20 else 50, sizes, symbols):
        state = state_of(clue, options_of(givens, symbols)[0], symbols)
        with Solver(one_row(clue, givens, symbols)) as solver:
            for level in LINE_LEVELS:
                while any(lost := state.lost_at(level)):
                    state = state.without(lost)
                solver.deduce(level.rank, Limits())
                known = grid_of(solver.deduced_planes(), solver.puzzle)
                assert options_of(known, symbols) == [left_after(state, lost, symbols)]


def test_every_impossible_line_gets_a_reason():
    clues = {runs(cells) for cells in product(".#", repeat=6)}
    for clue, cells in product(clues, map("".join, product("?.#", repeat=5))):
        board = WorkingBoard(one_row(clue, Grid([cells]), ".#"))
        if board.broken_line() is not None:
            assert re.fullmatch(r"Row 1 reads [\d ]+, but .+\.", contradiction(board, 0))


@pytest.mark.parametrize(
    ("clue", "cells", "fault"),
    [
        ([3, 2], "?????", "that needs 6 cells and it has only 5"),
        ([2, 1], "?###??", "columns 2 to 4 would make a block at least 3 long"),
        ([3], "?#??#?", "two separate blocks to cover the cells in columns 2 and 5"),
        ([1, 1], "#?#?#", "it would have 3 filled cells instead of 2"),
        ([3], "??.??", "no space would be long enough for the 3"),
        ([3, 1], "?.##.???", "columns 3 and 4 would be shut in as a block of just 2"),
    ],
)
def test_the_reason_names_the_fault(clue, cells, fault):
    assert fault in contradiction(WorkingBoard(one_row(clue, Grid([cells]), ".#")), 0)


def test_every_technique_has_a_lesson():
    names = {technique.name for technique in (*EASY, *BEYOND_EASY)} | {*arguments.CHECKS, "colour"}
    assert {lesson.name for lesson in lessons()} == names


def test_reasons_use_the_line_s_own_numbers():
    texts = {lesson.name: lesson.text for lesson in lessons()}
    assert texts["simple boxes"] == (
        "Row 1 reads 4 2. With the gap between them, the blocks take up 7 of the 9 cells. Push"
        " them all the way left and then all the way right: any cell that the same block covers"
        " both times must be filled. In row 1, fill columns 3 and 4."
    )
    assert "only 3 ways" in texts["every arrangement"]
