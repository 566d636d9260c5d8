"""The facts and the words of steps on one line, against a separate checker."""

import json
import random
import re
from functools import cache

import pytest

from nonokit import Grid, Level, Puzzle, explain
from nonokit.logic.colors import color_names
from nonokit.logic.levels import LINE_LEVELS
from nonokit.logic.line.line_facts import MOST_COUNTED, Extent, LineFacts, Rule, Run
from nonokit.logic.working_board import WorkingBoard
from tests.logic import claims, facts
from tests.logic.test_techniques import one_row, random_lines
from tests.support.oracles import options_of

INNER_GAPS = "???.??.????????????", "????.??.????????????", "???????.??.?????????"


@cache
def steps_on_lines(symbols):
    """Returns every move of many lines at every level, whole and cut down, as steps."""
    found, lines = [], list(random_lines(300 if symbols == ".#" else 150, range(4, 13), symbols))
    if symbols == ".#":
        # Random lines seldom have a gap that only some of their blocks can reach.
        lines += [(((3, "#"), (3, "#"), (3, "#"), (1, "#")), Grid([cells])) for cells in INNER_GAPS]
    else:
        lines.append((((2, "a"), (3, "b")), Grid(["???.?.??????"])))
    for seed, (clue, givens) in enumerate(lines):
        board, rng = WorkingBoard(one_row(clue, givens, symbols)), random.Random(seed)
        (line,) = options_of(givens, symbols)
        every_other = sum(1 << i for i in range(seed % 2, len(line), 2))
        some = tuple(every_other if rng.random() < 0.75 else 0 for _ in symbols)
        for level in LINE_LEVELS:
            for wanted in None, some:
                for ranked in board.ranked_moves(0, level, wanted):
                    found.append((clue, line, board.copy().take(ranked)))
    # A move is often the same at several levels.
    return list(
        {(repr(line), step.text): (clue, line, step) for clue, line, step in found}.values()
    )


def as_json(step):
    fields = json.loads(json.dumps(step.to_fields()))
    return fields["facts"], {column: set(value) for _, column, value in fields["cells"]}


@pytest.mark.parametrize("symbols", [".#", ".ab", ".abc"])
def test_the_facts_of_every_move_hold(symbols):
    for clue, line, step in steps_on_lines(symbols):
        facts.check(clue, line, symbols, *as_json(step))


@pytest.mark.parametrize("symbols", [".#", ".ab", ".abc"])
def test_every_move_marks_all_that_its_words_claim(symbols):
    colors = color_names(one_row([], Grid(["?"]), symbols))
    names = {name: letter for letter, name in colors.items()}
    for clue, line, step in steps_on_lines(symbols):
        marked = as_json(step)[1]
        after = [marked.get(i, cell) for i, cell in enumerate(line)]
        assert claims.unmarked(step.text, clue, after, names) == [], step.text
        assert re.fullmatch(r"([A-Z][^A-Z]*[.?]( |$))+", step.text)


def test_the_moves_use_every_rule_both_whole_and_in_part():
    found = [step.facts for symbols in (".#", ".ab") for _, _, step in steps_on_lines(symbols)]
    assert {each.rule for each in found if not each.partial} == set(Rule)
    # These two rules take one option from one cell, which cannot be cut down.
    assert {each.rule for each in found if each.partial} == set(Rule) - {Rule.SPLIT, Rule.TOO_LONG}


@pytest.mark.parametrize("symbols", [".#", ".ab"])
def test_no_step_speaks_of_a_numbered_cell(symbols):
    for _, _, step in steps_on_lines(symbols):
        assert not re.search(r"[Cc]ells? \d", step.text)
        assert re.findall(r"[Rr]ows? \d+", step.text) in (["Row 1", "row 1"], ["row 1", "row 1"])


def first_step(clue, cells):
    return explain(Puzzle([clue], [None] * len(cells), givens=[cells])).steps[0]


def test_the_facts_of_glue():
    step = first_step([1, 4], "#....?#???????")
    assert step.facts == LineFacts(
        rule=Rule.GLUE,
        blocks=(Extent(block=1, first=5, last=6),),
        runs=(Run(start=6, length=1, color="#", owners=(1,), because="rest"),),
        colors=(),
        side="start",
        filled=(0, 6),
        walls=(-1, 1, 4),
        done=(0,),
        covers_filled=False,
        arrangements=None,
        partial=False,
    )
    assert step.to_fields()["facts"].keys() == vars(step.facts).keys()


def test_a_move_that_its_level_cannot_finish_gives_way_to_one_that_it_can():
    # Glue sees that the 4 lies on cells 1 to 4, but the medium level decides only cell 4.
    board = WorkingBoard(Puzzle([[4]], [None] * 7, givens=["#??????"]))
    glue = next(each for each in board.ranked_moves(0, Level.MEDIUM) if each.technique == "glue")
    assert board.copy().take(glue).reason.endswith("past the left edge, so it covers column 4.")
    step = board.take(board.plainest_move(0, Level.MEDIUM))
    assert (step.technique, step.cells, step.facts.partial) == ("forcing", ((0, 3, "#"),), False)


def test_arrangements_are_counted_only_so_far():
    board = WorkingBoard(Puzzle([[1] * 20], [None] * 200, givens=["?" * 100 + "#" + "?" * 99]))
    step = board.take([*board.ranked_moves(0, Level.EXPERT)][-1])
    assert step.facts.arrangements == MOST_COUNTED
    assert "very many ways" in step.text


GLUE = [(1, "#"), (4, "#")], "#....?#???????"
EXTENT = {"block": 1, "first": 5, "last": 6, "held_by": [None, None]}
RUN = {"start": 6, "length": 1, "color": "#", "owners": [1], "because": "rest"}


@pytest.mark.parametrize(
    ("wrong", "complaint"),
    [
        ({"blocks": [EXTENT | {"first": 6}]}, "can leave its extent"),
        ({"blocks": [EXTENT | {"last": 5}]}, "can leave its extent"),
        ({"blocks": [EXTENT | {"last": 11}]}, "not in the line"),
        ({"blocks": [EXTENT | {"held_by": [5, None]}]}, "not filled"),
        ({"runs": [RUN | {"length": 2}]}, "run is not in the line"),
        ({"runs": [RUN | {"owners": [0]}]}, "another block can cover"),
        ({"runs": [RUN | {"owners": [0, 1]}]}, "not all the rest"),
        ({"done": [0, 1], "runs": []}, "not done"),
        ({"arrangements": 3}, "count of arrangements"),
        ({"filled": [0, 6, 7]}, "not filled"),
        ({"walls": [-1, 1, 4, 5]}, "stops no block"),
        ({"filled": [0]}, "not enough"),
        ({"filled": [6]}, "not enough"),
        ({"walls": [-1, 1]}, "not enough"),
    ],
)
def test_the_checker_refuses_wrong_facts(wrong, complaint):
    clue, cells = GLUE
    (line,) = options_of(Grid([cells]), ".#")
    right, marked = as_json(first_step([length for length, _ in clue], cells))
    facts.check(clue, line, ".#", right, marked)
    with pytest.raises(AssertionError, match=complaint):
        facts.check(clue, line, ".#", right | wrong, marked)


def test_the_checker_refuses_a_missing_end_or_a_hole_in_an_overlap():
    (line,) = options_of(Grid(["????"]), ".#")
    right, marked = as_json(first_step([3], "????"))
    assert right["walls"] == [-1, 4]
    for walls in [-1], [4]:
        with pytest.raises(AssertionError, match="not enough"):
            facts.check([(3, "#")], line, ".#", right | {"walls": walls}, marked)
    with pytest.raises(AssertionError, match="left unmarked"):
        facts.check([(3, "#")], line, ".#", right, {1: {"#"}})


@pytest.mark.parametrize("symbols", [".#", ".ab"])
def test_the_reader_of_claims_notices_a_cell_that_is_left_out(symbols):
    colors = color_names(one_row([], Grid(["?"]), symbols))
    names, noticed = {name: letter for letter, name in colors.items()}, set()
    for clue, line, step in steps_on_lines(symbols):
        if claims.unmarked(step.reason, clue, line, names):
            noticed.add(step.facts.rule)
    drawing = {Rule.SLACK, Rule.OVERLAP, Rule.FULL_LENGTH, Rule.GLUE, Rule.JOIN}
    drawing |= {Rule.LAST_BLOCK, Rule.OUT_OF_REACH, Rule.ALL_FILLED, Rule.PULL_AWAY}
    drawing |= {Rule.SHORT_GAP, Rule.SHORT_OUTER_GAP}
    assert noticed == drawing | {Rule.SHORT_INNER_GAP if symbols == ".#" else Rule.COLOR_REACH}
