import json
import re
from itertools import product

import pytest
from hypothesis import given, settings

from nonokit import Fix, Grid, Puzzle, PuzzleError, Triddler, diagnose
from nonokit.clues import BLOT, Block, clue_of
from nonokit.engine.limits import Limits
from nonokit.typos.fitting import KnownLine
from nonokit.typos.smoothness import PictureModel
from tests.support.oracles import all_solutions, fits, runs, verdict_for
from tests.support.puzzles import (
    AMBIGUOUS,
    EASY,
    any_tiny_puzzle,
    hopeless,
    puzzle_of,
    random_picture,
)

HOUSE = puzzle_of(
    [
        ".....##.......",
        "....####..##..",
        "...######.##..",
        "..##########..",
        ".############.",
        "##############",
        ".#..........#.",
        ".#.###..##..#.",
        ".#.###..##..#.",
        ".#.###......#.",
        ".############.",
    ]
)
FLAG = puzzle_of(["abbbbbb", "abbccbb", "abbccbb", "abbbb..", "a......", "aa....."], "abc")


def typed(puzzle, axis, start, stop, *clues):
    lines = list(getattr(puzzle, f"{axis}s"))
    lines[start:stop] = clues
    return puzzle.replace(**{f"{axis}s": lines})


@pytest.mark.parametrize(
    ("puzzle", "axis", "line", "clue", "slip"),
    [
        (HOUSE, "row", 7, [1, 4, 2, 1], "a number off by one"),
        (HOUSE, "column", 3, [3, 4], "a number off by one"),
        (HOUSE, "row", 7, [1, 2, 1], "a number dropped"),
        (HOUSE, "row", 7, [1, 3, 3, 2, 1], "a number typed twice"),
        (HOUSE, "row", 0, [22], "a number typed twice"),
        (HOUSE, "row", 7, [3, 1, 2, 1], "two numbers swapped"),
        (HOUSE, "row", 7, [1, 32, 1], "two numbers run together"),
        (HOUSE, "row", 5, [1, 4], "a number split in two"),
        (HOUSE, "column", 8, [1, 2, 4], "the line reversed"),
        (HOUSE, "row", 7, [1, 1_000_000, 2, 1], "a wrong number"),
        (HOUSE, "row", 7, [5, 5], "what the other clues imply"),
        (HOUSE, "row", 7, [], "what the other clues imply"),
        (FLAG, "row", 1, [(1, "a"), (2, "b"), (2, "a"), (2, "b")], "a wrong colour"),
        (FLAG, "row", 1, [(1, "a"), (2, "b"), (2, "b")], "a number dropped"),
        (FLAG, "row", 3, [(4, "a"), (1, "b")], "two numbers swapped"),
        (FLAG, "column", 0, [(5, "a")], "a number off by one"),
    ],
)
def test_a_slip_is_undone_first(puzzle, axis, line, clue, slip):
    wrong = typed(puzzle, axis, line, line + 1, clue)
    diagnosis = diagnose(wrong)
    assert (diagnosis.verdict, diagnosis.complete) == ("none", True)
    fix = diagnosis.fixes[0]
    assert (fix.action, fix.axis, fix.line, fix.slip) == ("replace", axis, line, slip)
    assert fix.apply(wrong) == puzzle


def test_the_question_names_the_line_and_both_clues():
    fix = diagnose(typed(HOUSE, "row", 7, 8, [1, 4, 2, 1])).fixes[0]
    assert fix.text == "Row 8 reads 1 4 2 1. Did you mean 1 3 2 1?"


@pytest.mark.parametrize(("puzzle", "axis", "line"), [(HOUSE, "row", 3), (FLAG, "column", 0)])
def test_a_line_left_out_or_typed_twice(puzzle, axis, line):
    clue = getattr(puzzle, f"{axis}s")[line]
    for action, clues in ("insert", []), ("remove", [clue, clue]):
        wrong = typed(puzzle, axis, line, line + 1, *clues)
        fixes = diagnose(wrong).fixes
        assert (fixes[0].action, fixes[0].clue) == (action, clue)
        assert fixes[0].apply(wrong) == puzzle
        assert len({fix.apply(wrong) for fix in fixes}) == len(fixes)


def test_a_swap_that_leaves_several_solutions():
    puzzle = puzzle_of(["##..#", "#..#.", "..#.#", "#..#."])
    wrong = typed(puzzle, "row", 0, 1, [1, 2])
    assert len(all_solutions(wrong)) > 1
    diagnosis = diagnose(wrong)
    assert diagnosis.verdict == "multiple"
    assert diagnosis.fixes[0].apply(wrong) == puzzle


@settings(max_examples=150)
@given(any_tiny_puzzle())
def test_every_fix_does_what_it_says(puzzle):
    diagnosis = diagnose(puzzle)
    assert diagnosis.verdict == verdict_for(len(all_solutions(puzzle)))
    for fix in diagnosis.fixes[:12]:
        mended = fix.apply(puzzle)
        assert mended != puzzle
        assert fits(mended, fix.solution)
        assert fix.verdict == verdict_for(len(all_solutions(mended)))
        assert fix.verdict == "unique" or diagnosis.verdict == "none"


@pytest.mark.parametrize("letters", ["#", "ab"])
def test_no_number_off_by_one_is_missed(letters):
    expected = 0
    for seed in range(40):
        picture = random_picture(seed, 4, 4, 0.6, letters)
        other = random_picture(seed, 4, 4, 0.7, letters)[0]
        wrong = typed(puzzle_of(picture, letters), "row", 0, 1, runs(other[:3] + "."))
        if all_solutions(wrong):
            continue
        listed = [fix.apply(wrong) for fix in diagnose(wrong).fixes]
        for axis, line, i, step in product(["row", "column"], range(4), range(4), [-1, 1]):
            clue = list(getattr(wrong, f"{axis}s")[line])
            if i < len(clue) and clue[i].length + step:
                clue[i] = clue[i].length + step, clue[i].color
                if all_solutions(mended := typed(wrong, axis, line, line + 1, clue)):
                    expected += 1
                    assert mended in listed
    assert expected > 10


def test_the_goal_is_not_looked_at_and_is_kept_only_if_it_fits():
    goal = ["#.#", "###", "..#"]
    wrong = typed(EASY, "row", 2, 3, [2])
    fixes = diagnose(wrong).fixes
    assert len(fixes) > 1
    for fix in fixes:
        if fix.action == "replace":
            assert diagnose(wrong.replace(goal=fix.solution)).fixes == fixes
        kept = fix.apply(wrong.replace(goal=goal, title="T"))
        assert (kept.title, kept.goal) == ("T", Grid(goal) if fix.apply(wrong) == EASY else None)


def test_given_cells_move_with_their_lines():
    givens = Grid(["a??", "??b"], {(1, 0): "ab"})
    puzzle = puzzle_of(["aab", "abb"], "ab").replace(givens=givens)
    fields = {"clue": [], "verdict": "unique", "slip": "", "text": "", "solution": ["."]}
    insert = Fix.from_fields(fields | {"action": "insert", "axis": "row", "line": 1})
    assert insert.apply(puzzle).givens == Grid(["a??", "???", "??b"], {(2, 0): "ab"})
    remove = Fix.from_fields(fields | {"action": "remove", "axis": "column", "line": 0})
    assert remove.apply(puzzle).givens == Grid(["??", "?b"])


def test_fields_survive_json():
    diagnosis = diagnose(typed(FLAG, "column", 0, 1, [(5, "a")]))
    fields = json.loads(json.dumps(diagnosis.to_fields()))
    assert fields["fixes"][0]["clue"] == [[6, "a"]]
    assert tuple(map(Fix.from_fields, fields["fixes"])) == diagnosis.fixes
    with pytest.raises(PuzzleError, match="does not describe a fix"):
        Fix.from_fields({"clue": [1]})
    with pytest.raises(PuzzleError, match="row 8, which this puzzle does not have"):
        diagnose(typed(HOUSE, "row", 7, 8, [])).fixes[0].apply(EASY)


def test_nothing_to_offer():
    three = typed(HOUSE, "row", 0, 3, [20], [20], [20])
    for puzzle, words in (EASY, "no typo"), (AMBIGUOUS, "drawn that way"), (three, "typos"):
        diagnosis = diagnose(puzzle)
        assert (diagnosis.fixes, diagnosis.pairs, diagnosis.complete) == ((), (), True)
        assert words in diagnosis.text


@pytest.mark.parametrize("limit", [{"budget": 200_000}, {"budget": 0}, {"timeout": 0}])
def test_a_limit_is_owned_up_to(limit):
    diagnosis = diagnose(hopeless(), **limit)
    assert (diagnosis.verdict, diagnosis.fixes, diagnosis.complete) == ("unknown", (), False)


def test_bad_arguments():
    with pytest.raises(PuzzleError, match="budget"):
        diagnose(EASY, budget=-1)
    with pytest.raises(PuzzleError, match="expected a Puzzle"):
        diagnose("puzzle.non")


def test_a_flaw_in_a_texture_is_rough_though_it_removes_edges():
    checks = [("#." * 7)[r % 2 :][:12] for r in range(12)]
    flawed = [*checks[:6], checks[6][:5] + "#" + checks[6][6:], *checks[7:]]
    roughness = PictureModel(1, Limits()).roughness
    assert roughness(Grid(checks)) < roughness(Grid(flawed))
    assert roughness(Grid(Grid(flawed).columns)) == pytest.approx(roughness(Grid(flawed)))


def test_roughness_does_not_depend_on_the_pictures_before():
    picture, habits = random_picture(1, 20, 20, 0.5), PictureModel(1, Limits())
    for r in range(20):
        picture[r] = picture[r][:r] + "#" + picture[r][r + 1 :]
        assert habits.roughness(Grid(picture)) == PictureModel(1, Limits()).roughness(Grid(picture))


@pytest.mark.parametrize(("symbols", "size"), [(".#", 5), (".ab", 3)])
def test_a_clue_fits_when_it_has_an_arrangement(symbols, size):
    lines = ["".join(cells) for cells in product(symbols, repeat=size)]
    clues = {clue_of(line + last) for line in lines for last in symbols}
    for cells in map("".join, product(symbols + "?", repeat=size)):
        fitting = {clue_of(line) for line in lines if re.fullmatch(pattern_of(cells), line)}
        assert set(filter(KnownLine(cells, symbols).fits, clues)) == fitting
        blotted = {clue: (Block(BLOT, clue[0].color), *clue[1:]) for clue in clues if clue}
        fits_blotted = KnownLine(cells, symbols).fits
        assert set(filter(fits_blotted, set(blotted.values()))) == set(
            map(blotted.get, fitting - {()})
        )


def pattern_of(cells):
    return cells.replace(".", "[.]").replace("?", ".")


@pytest.mark.parametrize(("axis", "line", "error"), [("row", 390, 1), ("column", 150, -57)])
def test_a_wrong_number_in_a_large_picture(axis, line, error):
    side = range(-399, 400, 2)
    disc = puzzle_of(["".join(".#"[r * r + c * c <= 400**2] for c in side) for r in side])
    wrong = typed(disc, axis, line, line + 1, [getattr(disc, f"{axis}s")[line][0].length + error])
    diagnosis = diagnose(wrong)
    assert diagnosis.complete
    assert disc in [fix.apply(wrong) for fix in diagnosis.fixes[:3]]


def test_saved_marks_move_with_their_lines():
    wrong = typed(EASY, "row", 1, 2, [3], [3]).replace(saved=["#??", "???", "???", "??#"])
    assert diagnose(wrong).fixes[0].apply(wrong).saved == Grid(["#??", "???", "??#"])


@pytest.mark.parametrize(
    ("puzzle", "name"),
    [
        (Puzzle([[("?", "#")]], [[1]]), "a puzzle with blots"),
        (Puzzle.from_goal(["◢◣", "◥◤"]), "a puzzle with glued triangles"),
        (Triddler(topleft=[[1]], topright=[[1]], bottom=[[1]]), "a triddler"),
    ],
)
def test_a_variant_is_refused_by_name(puzzle, name):
    with pytest.raises(PuzzleError, match=f"typo finding does not apply to {name}"):
        diagnose(puzzle)
    fix = diagnose(Puzzle([[2]], [[1]])).fixes[0]
    with pytest.raises(PuzzleError, match=f"does not apply to {name}"):
        fix.apply(puzzle)
