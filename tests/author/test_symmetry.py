"""A symmetric picture stays symmetric when it is mended."""

from itertools import count, islice, product
from random import Random

import pytest

import nonokit
from nonokit import Level, Puzzle, repair
from nonokit.author import repairing
from nonokit.author.draft import Draft
from nonokit.author.suggesting import suggestions
from tests.support.oracles import line_logic, sat_solutions
from tests.support.puzzles import random_picture

PALETTE = {"r": "#d93636", "b": "#2b6fd6"}


def across(rows):
    return [row[::-1] for row in rows]


def down(rows):
    return list(rows[::-1])


def turned(rows):
    return across(down(rows))


KINDS = {"across": [across], "down": [down], "both": [across, down], "turned": [turned]}


@pytest.fixture(autouse=True)
def _less_work(monkeypatch):
    monkeypatch.setattr(repairing, "_WORK", 60_000)


def puzzle_of(rows):
    return Puzzle.from_goal(rows, palette=None if "#" in "".join(rows) else PALETTE)


def left_open(rows):
    return sum(len(cell) > 1 for row in line_logic(puzzle_of(rows))[0] for cell in row)


def unfair(flips, letters="#"):
    for seed in count():
        rows = random_picture(seed, 8 + seed % 2, 7 + seed % 3, 0.12, letters)
        for flip in flips:
            pairs = zip(rows, flip(rows), strict=True)
            rows = ["".join(map(_stronger, *pair)) for pair in pairs]
        if left_open(rows) and len("".join(rows).replace(".", "")) > 3:
            yield rows


def _stronger(one, other):
    return max(one, other, key=".#rb".index)


@pytest.mark.parametrize("letters", ["#", "rb"])
@pytest.mark.parametrize("flips", KINDS.values(), ids=KINDS)
def test_a_repair_keeps_the_symmetry_and_the_locks(flips, letters):
    for seed, rows in enumerate(islice(unfair(flips, letters), 4)):
        locked = Random(seed).sample([*product(range(7), range(8))], 6 * (seed % 2))
        mended = repair(puzzle_of(rows), locked=locked)
        assert all(flip(mended.after.rows) == list(mended.after) for flip in flips)
        assert set(locked).isdisjoint(mended.changes)
        assert sat_solutions(mended.puzzle, 2) == {mended.after.rows}


def test_a_picture_that_is_off_centre_keeps_its_own_axis():
    for rows in islice(unfair([across]), 4):
        made = nonokit.make([f"{row}..." for row in rows])
        assert all(row.endswith("...") for row in made.after)
        assert all(row[:-3] == row[-4::-1] for row in made.after)
        assert "lost_symmetry" not in [warning.kind for warning in made.warnings]


@pytest.mark.parametrize("free_columns", [1, 3], ids=["all ways tried", "searched"])
def test_locks_that_forbid_a_symmetric_repair_get_another_and_a_warning(free_columns):
    rows = next(
        rows
        for rows in unfair([across])
        if len(rows[0]) == 8
        and any(
            not left_open([*rows[:r], "#."[row[0] == "#"] + row[1:], *rows[r + 1 :]])
            for r, row in enumerate(rows)
        )
    )
    locked = list(product(range(len(rows)), range(free_columns, 8)))
    made = nonokit.make(rows, locked=locked)
    assert (left_open(made.after.rows), set(locked) & set(made.changes)) == (0, set())
    assert [warning.kind for warning in made.warnings] == ["lost_symmetry"]


@pytest.mark.parametrize("flips", KINDS.values(), ids=KINDS)
def test_each_suggestion_keeps_the_symmetry_and_settles_what_it_says(flips):
    rows = next(unfair(flips))
    draft = Draft.of(puzzle_of(rows)).kept_symmetric()
    found = suggestions(draft, Level.EXPERT.rank, 10)
    assert found
    for each in found:
        changed = draft.copy()
        for change in draft.mirrored(each.changes).items():
            changed.paint(*change)
        after = list(changed.grid())
        assert all(flip(after) == after for flip in flips)
        assert each.left == left_open(after)


def test_two_dots_are_not_taken_for_a_symmetric_picture():
    assert len(repair(Puzzle.from_goal(["#..", ".#.", "..."])).changes) == 1
