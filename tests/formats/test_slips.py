"""A file with a slip in it is the puzzle with that slip, or an error. It is never a third one."""

import random

import pytest

from nonokit import ParseError, parse, read
from nonokit.formats.reading import entries_of
from tests.formats.layouts import clues_of
from tests.formats.slips import FORMS, with_a_slip
from tests.formats.test_layouts import PICTURES

PLAIN = [picture for picture in PICTURES if set("".join(picture)) == {"#", "."}]


def lengths(puzzle):
    lists = puzzle.rows, puzzle.columns
    return [[[block.length for block in clue] for clue in clues] for clues in lists]


def numbers_of(picture):
    return [[list(map(int, clue)) for clue in clues] for clues in clues_of(picture)]


@pytest.mark.parametrize("form", FORMS)
def test_a_slip_never_makes_a_third_puzzle(form):
    errors = 0
    for seed in range(150):
        rng = random.Random(seed)
        text, slipped = with_a_slip(rng, numbers_of(rng.choice(PLAIN)), form)
        (entry,) = entries_of(text)
        if isinstance(entry.puzzle, ParseError):
            assert entry.puzzle.line, text
            errors += 1
        else:
            assert lengths(entry.puzzle) == slipped, text
    # Only the slips that change how many clues there are can clash with a stated size.
    assert errors < 75


def test_a_dropped_number_does_not_turn_golf_into_a_sized_list():
    # With a size of 1 by 3 and a dash for an empty clue, these could be parted elsewhere.
    puzzle = parse("3\n1\n2\n1.1\n1.1\n-\n1\n1\n1.2\n1.1\n1.3\n")
    assert lengths(puzzle) == [[[3], [1], [2], [1, 1], [1, 1]], [[1], [1], [1, 2], [1, 1], [1, 3]]]


def test_a_size_that_counts_both_lists_is_no_clue_however_wrong_they_are():
    puzzle = parse("4 7\n0\n2 1 1\n0\n0\n#\n2\n2\n1\n1\n2\n1\n3\n")
    assert (puzzle.height, puzzle.width) == (4, 7)


def test_an_extension_keeps_a_slip_in_its_format(tmp_path):
    (path := tmp_path / "typo.cwd").write_text("3\n1\n0\n1\n2\n\n1\n", encoding="utf-8")
    assert lengths(read(path)) == [[[], [1], [2]], [[1]]]
