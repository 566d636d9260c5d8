"""Making puzzles with blots and glued triangles, and refusing what does not apply to them."""

import io
from itertools import groupby, product
from pathlib import Path

import pytest
from PIL import Image

import nonokit
from nonokit import Puzzle, PuzzleError
from nonokit.author.aim import Aim
from nonokit.author.blotting import blotted
from nonokit.author.draft import Draft
from nonokit.author.gate import is_fair
from nonokit.author.options import GRADES
from nonokit.blots import with_blots
from nonokit.engine.limits import Limits
from nonokit.logic.levels import Level
from nonokit.triddler import Triddler
from tests.support import puzzles
from tests.support.command import objects, run

HOUSE = ["...#...", "..###..", ".#####.", "#######", ".#.#.#.", ".#####.", ".##.##."]
BOAT = ["..◢◣..", "..##◣.", "..#...", "◥####◤"]
SWITCH = ["◢.", ".◢"]
FLAG = Puzzle.from_goal(["rrbb.", "rbbb.", "r.b.r", "rr..r"], palette=puzzles.palette_of("rb"))


def numbers_left(puzzle):
    return [
        (line, place)
        for line, clue in enumerate(puzzle.clues)
        for place, block in enumerate(clue)
        if not block.blotted
    ]


def is_within(puzzle, grade):
    level = nonokit.grade(puzzle).level
    return level is not None and level.rank <= Level(grade).rank


def every_solution(puzzle):
    """By brute force, with its own reading of a blot."""

    def fits(cells, clue):
        runs = [(len(list(run)), color) for color, run in groupby(cells) if color != "."]
        return len(runs) == len(clue) and all(
            color == block.color and (block.blotted or length == block.length)
            for (length, color), block in zip(runs, clue, strict=True)
        )

    lines = ["".join(cells) for cells in product(puzzle.symbols, repeat=puzzle.width)]
    choices = [[line for line in lines if fits(line, clue)] for clue in puzzle.rows]
    return [
        rows
        for rows in product(*choices)
        if all(map(fits, zip(*rows, strict=True), puzzle.columns))
    ]


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("picture", [HOUSE, FLAG], ids=["black", "colour"])
def test_no_further_number_can_be_blotted(picture, grade):
    made = nonokit.make(picture, grade=grade, blots=True)
    assert made.blots
    assert made.after == nonokit.make(picture, grade=grade).after
    assert (made.grade, made.minutes) == (nonokit.grade(made.puzzle).level, None)
    assert is_within(made.puzzle, grade)
    for place in numbers_left(made.puzzle):
        assert not is_within(with_blots(made.puzzle, [place]), grade)


@pytest.mark.parametrize("seed", range(12))
def test_brute_force_finds_only_the_picture(seed):
    picture = puzzles.random_picture(seed, 4, 4, 0.6)
    made = nonokit.make(picture, blots=True, seed=seed, grade=GRADES[seed % len(GRADES)])
    assert every_solution(made.puzzle) == [made.after.rows]


def test_the_gate_stops_one_blot_too_many():
    puzzle = nonokit.make(HOUSE, blots=True).puzzle
    assert is_fair(puzzle)
    assert not any(is_fair(with_blots(puzzle, [place])) for place in numbers_left(puzzle))


def test_the_seed_chooses_the_blots_and_effort_finds_more():
    found = [nonokit.make(HOUSE, blots=True, seed=seed).blots for seed in (0, 0, 1, 2, 3)]
    assert found[0] == found[1]
    assert len(set(found)) > 2
    longer = [nonokit.make(HOUSE, blots=True, seed=seed, effort=8).blots for seed in (0, 1, 2, 3)]
    assert sum(map(len, longer)) > sum(map(len, found[1:]))


def test_a_count_is_the_most_that_there_may_be():
    assert nonokit.make(HOUSE, blots=0).puzzle == nonokit.make(HOUSE, blots=False).puzzle
    one, three = (nonokit.make(HOUSE, blots=count) for count in (1, 3))
    assert (len(one.blots), len(three.blots)) == (1, 3)
    more = nonokit.make(three.puzzle, blots=5, seed=9)
    assert len(more.blots) == 5
    assert set(more.blots) > set(three.blots)
    kept = nonokit.make(three.puzzle, blots=2)
    assert (kept.puzzle, kept.warnings[0].kind) == (three.puzzle, "few_blots")
    for wrong in -1, 1.5, "all":
        with pytest.raises(PuzzleError, match="blots"):
            nonokit.make(HOUSE, blots=wrong)


def test_blots_reach_an_exact_grade_without_changing_a_cell():
    assert nonokit.make(HOUSE).grade.rank < Level.HARD.rank
    made = nonokit.make(HOUSE, blots=True, grade="hard", exact_grade=True)
    assert (made.grade, made.changes) == (Level.HARD, ())


def test_words_and_many_pictures_are_blotted_too():
    assert nonokit.make(text="Hi", blots=True).blots
    assert [len(made.blots) for made in nonokit.make_many([HOUSE, FLAG], blots=2, jobs=1)] == [2, 2]


def test_blotting_that_runs_out_of_work_is_still_fair():
    puzzle, aim = nonokit.make(HOUSE).puzzle, Aim(Level.EXPERT)
    whole = blotted(puzzle, aim, limits := Limits())
    cut = blotted(puzzle, aim, Limits(budget=limits.spent // 2))
    assert (whole.is_hurried, cut.is_hurried) == (False, True)
    assert 0 < cut.blots < whole.blots
    assert is_fair(cut.puzzle)


def test_the_command_blots_and_says_how_many(tmp_path):
    path = tmp_path / "house.txt"
    path.write_text("\n".join(HOUSE), encoding="utf-8")
    made = nonokit.make(path, blots=True)
    done = run("make", str(path), "--blots")
    assert nonokit.parse(done.stdout) == made.puzzle
    assert f"graded {made.grade}, {len(made.blots)} of " in done.stderr
    (fields,) = objects(run("make", str(path), "--blots", "2", "--json"))
    assert (len(fields["blots"]), fields["minutes"]) == (2, None)
    assert "name it before --blots" in run("make", "--blots", str(path)).stderr


def test_a_drawing_with_half_cells_gives_glued_triangles(tmp_path):
    path, sheet = tmp_path / "boat.txt", tmp_path / "sheet.png"
    path.write_text("\n".join(BOAT), encoding="utf-8")
    (made,) = nonokit.make_many([path], contact_sheet=sheet, jobs=1)
    assert made.puzzle.to_fields()["rows"] == [["◢◣"], ["2◣"], [1], ["◥4◤"]]
    assert (made.changes, made.minutes) == ((), None)
    assert made.grade is nonokit.grade(made.puzzle).level is not None
    assert Image.open(io.BytesIO(Path(sheet).read_bytes())).width > 300


@pytest.mark.parametrize(
    ("picture", "options", "message"),
    [
        (SWITCH, {}, "row 1, column 1 at the grade expert, and repair does not apply"),
        (BOAT, {"blots": True}, "blotting does not apply"),
        (BOAT, {"size": 12}, "another size or in another style does not apply"),
        (BOAT, {"colors": 2}, "another size or in another style does not apply"),
        (BOAT, {"locked": [(0, 0)]}, "locking cells does not apply"),
        (BOAT, {"grade": "lookahead", "exact_grade": True}, "hardening does not apply"),
    ],
)
def test_what_make_cannot_do_to_triangles_is_refused_by_name(picture, options, message):
    with pytest.raises(PuzzleError, match=f"{message} to a puzzle with glued triangles"):
        nonokit.make(picture, **options)


def test_repair_and_suggestions_refuse_every_variant():
    triddler = Triddler(
        topleft=[[3]], bottomleft=[[3]], top=[[3]], topright=[[3]], bottom=[[3]], bottomright=[[3]]
    )
    for puzzle in with_blots(FLAG, [(0, 0)]), Puzzle.from_goal(BOAT), triddler:
        for job in nonokit.repair, Draft.of:
            with pytest.raises(PuzzleError, match=f"does not apply to {puzzle.variant.phrase}"):
                job(puzzle)
    for job in nonokit.make, nonokit.from_picture:
        with pytest.raises(PuzzleError, match="does not apply to a triddler"):
            job(triddler)
