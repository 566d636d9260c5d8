"""Colours that a player cannot tell apart."""

import re
from itertools import combinations
from random import Random
from string import ascii_letters

import pytest

import nonokit
from nonokit import Puzzle
from nonokit.author.colors import indistinct_pairs, set_apart
from nonokit.author.gate import is_fair
from nonokit.engine.limits import Limits
from nonokit.web.builder.building import SOURCE

ROWS = ["rrrs", "rrss", "r..."]
RED, NEARLY_RED, BLUE = "#d93636", "#d93735", "#2b6fd6"
ALIKE = [(RED, NEARLY_RED), (RED, "#fefefe"), (RED, "#ffffff"), ("#000000", "#111111"), (RED, RED)]


def drawn(first, second, **more):
    return Puzzle.from_goal(ROWS, palette={"r": first, "s": second, **more})


def are_far_apart(codes):
    """By plain levels of red, green and blue, which owe nothing to the rule."""
    levels = [bytes.fromhex(code[1:]) for code in ("#ffffff", *codes)]
    gaps = (max(abs(a - b) for a, b in zip(*pair, strict=True)) for pair in combinations(levels, 2))
    return min(gaps) > 15


@pytest.mark.parametrize("pair", ALIKE)
def test_they_are_not_fair_and_a_repair_moves_the_rarer_apart(pair):
    assert not is_fair(drawn(*pair))
    mended = nonokit.repair(drawn(*pair))
    assert (mended.changes, mended.recolored) == ((), {"s": pair[1]})
    assert mended.puzzle.palette["r"] == pair[0]
    assert are_far_apart(mended.puzzle.palette.values())


def test_only_the_colours_in_use_count():
    puzzle = drawn(RED, BLUE, t=NEARLY_RED, w="#fefefe")
    assert is_fair(puzzle)
    assert nonokit.repair(puzzle).puzzle == puzzle


def test_make_says_which_colour_it_changed():
    made = nonokit.make(drawn(RED, NEARLY_RED))
    (warning,) = made.warnings
    assert warning.kind == "similar_colors"
    assert NEARLY_RED in str(warning) and made.puzzle.palette["s"] in str(warning)
    assert nonokit.from_picture(drawn(RED, NEARLY_RED)) == made.puzzle


@pytest.mark.parametrize(("second", "count"), [(NEARLY_RED, 1), ("#c42626", 2)])
def test_in_pixel_art_one_colour_to_the_eye_is_merged_and_a_shade_is_moved(tmp_path, second, count):
    nonokit.write(drawn(RED, second), tmp_path / "art.png")
    made = nonokit.make(tmp_path / "art.png", colors=4)
    assert len(made.puzzle.palette) == count
    assert are_far_apart(made.puzzle.palette.values())


def test_there_is_room_for_a_crowded_palette():
    random = Random(0)
    palette = {letter: f"#c0{random.randrange(0x4000):04x}" for letter in ascii_letters}
    assert indistinct_pairs(palette | set_apart(palette, Limits())) == []


def test_the_colours_that_the_editor_offers_can_be_told_apart():
    script = (SOURCE / "js/make/colors.js").read_text(encoding="utf-8")
    offered = dict(re.findall(r'(\w): "(#\w{6})",', script))
    assert len(offered) >= 10
    assert indistinct_pairs(offered | {"#": "#000000"}) == []
