"""The pictures themselves: fair, graded truly, varied, and never changed under a saved game."""

import re
import zlib
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest

import nonokit
from nonokit.author.gate import is_fair
from nonokit.caps import CAPS
from nonokit.grid import differing_cells
from nonokit.library.catalog import GRADES, pictures
from nonokit.logic.across.block_trials import Trials
from nonokit.logic.across.edge_logic import edge_logic
from nonokit.logic.working_board import WorkingBoard

ORIGINALS = pictures(challenges=True, variant="any")
EVERY = pictures(mirrors=True, challenges=True, variant="any")


@pytest.mark.parametrize("picture", EVERY, ids=lambda picture: picture.id)
def test_each_is_fair_and_has_its_stored_grade(picture):
    assert picture.puzzle.goal == picture.grid
    assert is_fair(picture.puzzle, lookahead=picture.grade == "lookahead")
    assert nonokit.grade(picture.puzzle).level == picture.grade


def test_there_are_enough_of_each_size():
    sizes = Counter((p.grid.width, p.grid.height) for p in pictures(color=False))
    assert sizes[5, 5] >= 30
    assert sizes[10, 10] >= 35
    assert sizes[15, 15] >= 25
    assert sum(count for (w, h), count in sizes.items() if w * h > 15 * 15) >= 10
    assert len(pictures(color=True)) >= 10


@pytest.mark.parametrize("size", [10, 15])
@pytest.mark.parametrize("grade", GRADES[:4])
def test_the_usual_sizes_have_several_of_every_grade(size, grade):
    assert len(pictures(size=size, grade=grade, color=False)) >= 3


@pytest.mark.parametrize("variant", ["blots", "triangles"])
def test_each_variant_has_a_shelf_from_small_and_easy_to_large_and_hard(variant):
    shelf = pictures(variant=variant)
    assert len(shelf) >= 8
    assert (shelf[0].grade, shelf[0].grid.width < 10) == ("easy", True)
    assert any(picture.grade == "hard" and picture.grid.width >= 15 for picture in shelf)


def test_the_large_ones_have_colour_expert_and_challenges_among_them():
    large = [p for p in ORIGINALS if min(p.grid.width, p.grid.height) >= 20]
    assert len(large) >= 40
    assert sum(bool(p.puzzle.palette) for p in large) >= 10
    assert min(Counter(p.grade for p in large)[grade] for grade in ("expert", "lookahead")) >= 5


@pytest.mark.parametrize("picture", pictures(grade="lookahead"), ids=lambda picture: picture.id)
def test_a_challenge_needs_edge_logic_and_nothing_deeper(picture):
    board, arguments = WorkingBoard(picture.puzzle), 0
    while not board.is_finished:
        if move := board.easiest_move():
            board.take(move)
        else:
            next(edge_logic_on(board)).make_step(board)
            arguments += 1
    assert arguments


def edge_logic_on(board):
    trials = Trials(board)
    for line, state in enumerate(board.states):
        for block, places in enumerate(state.places()):
            if places.bit_count() > 1:
                yield from edge_logic(board, [*trials.each_place(line, block)])


def test_no_two_are_nearly_the_same():
    for one, other in combinations(EVERY, 2):
        same_size = (one.grid.width, one.grid.height) == (other.grid.width, other.grid.height)
        if same_size and other.mirror_of != one.id:
            cells = one.grid.width * one.grid.height
            assert len(differing_cells(one.grid, other.grid)) > cells // 10, (one.id, other.id)


def test_each_has_a_title_and_an_id_of_its_own():
    assert len({picture.id for picture in EVERY}) == len(EVERY)
    assert len({picture.title for picture in EVERY}) == len(EVERY)
    for picture in ORIGINALS:
        assert picture.puzzle.title == picture.title != ""
        assert re.fullmatch(rf"([a-z]+-)+{picture.grid.width}", picture.id)


def test_a_palette_lists_only_the_colours_in_use():
    for picture in pictures(color=True, variant="any"):
        assert set(picture.puzzle.palette) == set("".join(picture.grid)) - {"."}, picture.id


def flipped(text):
    return text[::-1].translate(str.maketrans(CAPS, "◣◢◥◤"))


def test_just_the_asymmetric_ones_have_a_mirror_image():
    mirrors = {picture.mirror_of: picture for picture in EVERY if picture.mirror_of}
    for picture in ORIGINALS:
        rows = tuple(map(flipped, picture.grid.rows))
        if picture.grid.rows == rows:
            assert picture.id not in mirrors
        else:
            mirror = mirrors[picture.id]
            assert mirror.id == f"{picture.id}-mirrored"
            assert mirror.grid.rows == rows
            assert mirror.puzzle.palette == picture.puzzle.palette


def test_a_mirror_image_has_its_blots_on_the_same_blocks():
    shelf = nonokit.library_puzzles(variant="blots", mirrors=True)
    mirrors = [name for name in shelf if name.endswith("-mirrored")]
    assert mirrors
    for name in mirrors:
        mirror, original = shelf[name], shelf[name.removesuffix("-mirrored")]
        assert mirror.rows == tuple(clue[::-1] for clue in original.rows)
        assert mirror.columns == original.columns[::-1]


def checksum(picture):
    """A saved game is known by its clues, so a picture's blots must not change either."""
    blots = [
        f" {line}.{place}"
        for line, clue in enumerate(picture.puzzle.clues)
        for place, block in enumerate(clue)
        if block.blotted
    ]
    return zlib.crc32("".join([str(picture.grid), *blots]).encode())


def test_an_id_always_names_the_same_grid_and_tile():
    # Add a line to ids.txt for a new picture. Never change or remove one: saved games use them.
    recorded = Path(__file__).with_name("ids.txt").read_text(encoding="utf-8").splitlines()
    lines = {f"{p.id} {checksum(p):08x} {p.number}" for p in ORIGINALS}
    assert lines == set(recorded)
    assert sorted(p.number for p in ORIGINALS) == list(range(1, len(ORIGINALS) + 1))
