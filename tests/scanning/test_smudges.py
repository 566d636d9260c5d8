"""Smudged numbers, which are read as blots, and the variants that scanning does not read."""

from itertools import product
from random import Random

import pytest
from PIL import ImageDraw

import nonokit
from nonokit import Line, ParseError, Puzzle
from nonokit.blots import with_blots
from nonokit.clues import BLOT, clue_text
from nonokit.engine.limits import Limits
from nonokit.puzzle import lines_of
from nonokit.scanning.clues.forcing import with_forced_numbers
from nonokit.scanning.clues.search import INFERRED_COST, Option, search_clues
from tests.support.extras import needs_scanner
from tests.support.oracles import runs
from tests.support.pictures import COLORED, OTHER, clues_of, sheet

pytestmark = needs_scanner


def scan_with_blots(puzzle, *blocks):
    (found,) = nonokit.scan(sheet(with_blots(puzzle, blocks)))
    assert not found.sure
    for doubt in found.doubts:
        line = Line(doubt.axis, doubt.line)
        assert (line, doubt.clue) in [one[:2] for one in lines_of(found.puzzle)]
        assert doubt.answers[0].clues == {line: doubt.clue}
    return found


def test_more_numbers_are_worked_out_than_clues_could_be_inferred():
    found = scan_with_blots(OTHER, (1, 1), (4, 0), (8, 1), (11, 0), (17, 1))
    assert clues_of(found.puzzle) == clues_of(OTHER)
    seen = ["1 ? 1", "? 6 1", "4 ?", "? 2 2", "1 ? 4"]
    assert [clue_text(one.readings[0]) for one in found.corrections] == seen
    assert found.doubts[0].text == "Row 2 reads 1 ? 1, with a smudge, and must be 1 4 1."


def test_the_solver_tells_the_colour_of_a_blot():
    found = scan_with_blots(COLORED, (13, 2), (16, 3))
    assert clues_of(found.puzzle) == clues_of(COLORED)
    assert [sum(block.blotted for block in one.readings[0]) for one in found.doubts] == [1, 1]


def test_blots_that_the_other_numbers_solve_without_are_not_overlooked():
    goal = ["###.##.", "##..#..", "#####..", "#......", "###..##", "#......", "####..."]
    puzzle = Puzzle.from_goal(goal)
    found = scan_with_blots(puzzle, (4, 1), (12, 1), (13, 0))
    assert clues_of(found.puzzle) == clues_of(puzzle)


def test_blots_that_may_have_several_lengths_stay():
    puzzle = Puzzle.from_goal(["#####..", "######.", "##.###.", "#######", "###.###", "#######"])
    found = scan_with_blots(puzzle, (0, 0), (11, 0))
    assert found.puzzle.rows == with_blots(puzzle, [(0, 0), (11, 0)]).rows
    assert (found.verdict, found.corrections) == ("multiple", ())


def test_a_smudge_over_two_numbers_is_not_taken_for_one():
    image = sheet(OTHER)
    first, second, _ = nonokit.scan(image)[0]._places.numbers[Line("row", 4)]
    corners = first.real - 9, first.imag - 10, second.real + 9, second.imag + 10
    ImageDraw.Draw(image).rounded_rectangle(corners, 8, "#224")
    (found,) = nonokit.scan(image)
    assert clues_of(found.puzzle) == clues_of(OTHER)
    assert [one.text for one in found.doubts] == [
        "Row 5 seemed to say 1, but was corrected to 1 6 1."
    ]


def test_glued_triangles_are_refused_though_their_numbers_alone_solve():
    rows = list(OTHER.goal.rows)
    rows[0] = rows[0].replace("#", "◢", 1)
    with pytest.raises(ParseError, match="does not apply to a puzzle with glued triangles"):
        nonokit.scan(sheet(Puzzle.from_goal(rows)))


def lengths_in(rows):
    lines = *rows, *map("".join, zip(*rows, strict=True))
    return [[length for length, _ in runs(line)] for line in lines]


def test_a_blot_gets_a_number_just_when_every_solution_has_that_one():
    every = [lengths_in(rows) for rows in product(map("".join, product("#.", repeat=3)), repeat=3)]
    blank, outcomes = Puzzle([None] * 3, [None] * 3), set()
    for random in map(Random, range(60)):
        truth = random.choice(every[:-1])
        clues = [[BLOT if random.random() < 0.5 else one for one in clue] for clue in truth]
        solutions = [
            drawn
            for drawn in every
            if list(map(len, drawn)) == list(map(len, clues))
            and all(
                one in (BLOT, other)
                for clue, lengths in zip(clues, drawn, strict=True)
                for one, other in zip(clue, lengths, strict=True)
            )
        ]
        options = {
            line: [Option(0, tuple(map(nonokit.Block, clue)))]
            for (line, _, _), clue in zip(lines_of(blank), clues, strict=True)
        }
        outcome = search_clues(blank, options, Limits(budget=10**7), INFERRED_COST / 2)
        (best,) = with_forced_numbers(blank, outcome, Limits()).clue_sets
        for line, option in enumerate(best.chosen.values()):
            for place, block in enumerate(option.clue):
                lengths = {drawn[line][place] for drawn in solutions}
                assert block.length == (truth[line][place] if len(lengths) == 1 else BLOT)
                outcomes.add((clues[line][place] == BLOT, block.blotted))
    assert outcomes == {(False, False), (True, False), (True, True)}
