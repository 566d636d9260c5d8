"""Steps that use several lines, against a separate checker."""

import json
import random
import re
from copy import deepcopy
from functools import cache

import pytest

from nonokit import Puzzle, explain
from nonokit.logic.scenes import scenes_of
from tests.logic import arguments
from tests.logic.claims import CELLS, positions
from tests.logic.rules import check_chain
from tests.support import oracles
from tests.support.puzzles import puzzle_of, random_picture


@cache
def argued(letters):
    """Each such step of many small puzzles, ambiguous ones too, with the grid before it."""
    found = []
    for seed in range(500):
        rng = random.Random(seed)
        sides = rng.choices(range(4, 9 if letters == "#" else 7), k=2)
        puzzle = puzzle_of(random_picture(seed, *sides, rng.uniform(0.25, 0.5), letters), letters)
        grid = oracles.given_options(puzzle)
        for step in explain(puzzle).steps:
            if step.level == "lookahead":
                found.append((puzzle, deepcopy(grid), step))
            for r, c, value in step.cells:
                grid[r][c] = set(value)
    return found


def of(technique, letters="#"):
    return [
        (puzzle, deepcopy(grid), json.loads(json.dumps(step.to_fields())))
        for puzzle, grid, step in argued(letters)
        if step.technique == technique
    ]


@pytest.mark.parametrize("letters", ["#", "ab"])
@pytest.mark.parametrize("technique", arguments.CHECKS)
def test_each_argument_holds(technique, letters):
    found = of(technique, letters)
    assert found
    for puzzle, grid, step in found:
        arguments.check(puzzle, grid, step)


@pytest.mark.parametrize("letters", ["#", "ab"])
def test_no_argument_takes_the_solution_to_be_unique(letters):
    ambiguous = 0
    for puzzle, _, step in argued(letters)[:60]:
        solutions = oracles.sat_solutions(puzzle, 20)
        assert all(rows[r][c] in value for rows in solutions for r, c, value in step.cells)
        ambiguous += len(solutions) > 1
    assert ambiguous > 20


@pytest.mark.parametrize("technique", arguments.CHECKS)
def test_the_checker_refuses_a_wrong_conclusion(technique):
    for puzzle, grid, step in of(technique):
        step["cells"][0][2] = "#" if step["cells"][0][2] == "." else "."
        with pytest.raises(AssertionError):
            arguments.check(puzzle, grid, step)


@pytest.mark.parametrize("technique", ["edge logic", "internal edge logic", "lookahead"])
@pytest.mark.parametrize("part", ["case", "inference"])
def test_an_argument_has_nothing_to_spare(technique, part):
    for puzzle, grid, step in of(technique):
        cases = step["argument"]["cases"]
        (cases if part == "case" else cases[0]["follows"]).pop()
        with pytest.raises((AssertionError, ValueError)):
            arguments.check(puzzle, grid, step)


def test_edge_logic_is_along_an_edge():
    for technique in "edge logic", "internal edge logic":
        for _, grid, step in of(technique):
            lines = grid if step["axis"] == "row" else list(zip(*grid, strict=True))
            used = [
                inference["line"]
                for case in step["argument"]["cases"]
                for inference in case["follows"]
                if inference["axis"] != step["axis"]
            ]
            sides = lines[: step["line"]], lines[step["line"] + 1 :]
            done = any(all(len(line[i]) == 1 for line in side for i in used) for side in sides)
            assert done == (technique == "edge logic")


def test_the_scenes_say_and_show_the_whole_step():
    for _, _, step in argued("#") + argued("ab"):
        *reasons, last = scenes = scenes_of(step)
        said = " ".join(scene.text for scene in scenes)
        assert said == step.text
        assert (last.cells, last.supposed) == (step.cells, ())
        assert not any(scene.cells for scene in reasons)
        for case in step.argument.cases:
            follows = {mark[:2] for inference in case.follows for mark in inference.cells}
            assert any(
                (scene.supposed, scene.broken) == (case.supposed, case.broken)
                and {mark[:2] for mark in scene.follows} == follows
                for scene in reasons
            )


@pytest.mark.parametrize("letters", ["#", "ab"])
def test_only_the_last_resort_has_an_assumption_and_a_chain(letters):
    for puzzle, grid, step in argued(letters):
        if step.technique == "lookahead":
            check_chain(puzzle, grid, step)
        else:
            assert (step.assumed, step.chain) == (None, ())
            assert not {"assumed", "chain"} & step.to_fields().keys()


def test_an_argument_nearly_always_supposes_one_thing():
    counts = [
        len(step.argument.cases)
        for _, _, step in argued("#") + argued("ab")
        if step.technique.endswith("edge logic")
    ]
    assert counts.count(1) > 0.95 * len(counts)


def test_a_scene_names_each_line_that_it_shows_at_work():
    for _, _, step in argued("#") + argued("ab"):
        shown = ()
        for scene in scenes_of(step):
            assert not re.search(r"cells? \d", scene.text)
            at_work = scene.lines if scene.follows not in ((), shown) else ()
            for line in filter(None, (*at_work, scene.broken)):
                named = [m[1] for m in re.finditer(CELLS, scene.text) if line.axis in m[0].lower()]
                assert line.number in positions(" and ".join(named)), scene.text
            shown = scene.follows


def test_edge_logic_in_words():
    step = explain(Puzzle.from_goal(["...###", ".#.#..", "###...", "#.#..."])).steps[0]
    assert (step.technique, step.level) == ("edge logic", "lookahead")
    assert step.text == (
        "Row 1 reads 3. Suppose that the 3 goes in columns 1 to 3."
        " In each of columns 2 and 3, the only block is a 2."
        " So both would run down from row 1 and cover row 2."
        " But row 2 reads 1 1. The cells in columns 2 and 3 would make a block at least 2 long,"
        " and the longest block in the clue is 1. So the 3 cannot go in columns 1 to 3."
        " Pushed left,"
        " it now lies on columns 2 to 4, and pushed right, on columns 4 to 6."
        " So it covers column 4 wherever it goes."
        " In row 1, fill column 4."
    )


def test_arguments_about_a_puzzle_with_no_solution_end_in_saying_so():
    argued_about = 0
    for seed in range(300):
        one = puzzle_of(random_picture(seed, 6, 6, 0.4))
        columns = random.Random(seed).sample(one.columns, 6)
        explanation = explain(puzzle := one.replace(columns=columns, goal=None))
        assert (explanation.verdict == "none") == (not oracles.sat_solutions(puzzle, 1))
        argued_about += explanation.verdict == "none" and any(s.argument for s in explanation.steps)
    assert argued_about > 5
