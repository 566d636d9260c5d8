"""Answering a scan's doubts, and correcting the rest. The readings here are made up from goals."""

import asyncio
import json
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

import nonokit
from nonokit import Grid, Line, Puzzle, Scan
from nonokit.engine.limits import Limits
from nonokit.puzzle import lines_of
from nonokit.scanning.clues.candidates import Candidate
from nonokit.scanning.clues.doubts import judge
from nonokit.scanning.clues.search import ClueSet, Option, SearchOutcome
from nonokit.scanning.grid.regions import Region
from nonokit.scanning.review.rereading import with_corrections
from nonokit.scanning.review.reviews import Review
from nonokit.scanning.scans import SIDES, Places
from nonokit.web.browser.scan_fields import review_fields
from nonokit.web.browser.scanner import _sealed, answer

COLORS = {"r": "#d02020", "o": "#e06020", "b": "#2040d0"}
BLACK = ["###", "#..", "##."]
THREE_COLORS = ["rro", "b..", "bb."]
TWO_COLORS = ["rrr", "b..", "bb."]


def puzzle_of(goal, saved=None):
    palette = {letter: rgb for letter, rgb in COLORS.items() if letter in "".join(goal)}
    return Puzzle.from_goal(goal, palette=palette, saved=saved).replace(goal=None)


def candidate(goal, top=0, left=0):
    puzzle = puzzle_of(goal)
    clues = {line: clue for line, clue, _ in lines_of(puzzle)}
    chosen = {line: Option(0, clue) for line, clue in clues.items()}
    return Candidate(
        region=Region(
            range(left, left + puzzle.width), range(top, top + puzzle.height), -1 - 1j, 0
        ),
        strips={},
        smudges={},
        blank=puzzle.replace(rows=[None] * puzzle.height, columns=[None] * puzzle.width),
        as_seen=clues,
        options={line: [option] for line, option in chosen.items()},
        outcome=SearchOutcome([ClueSet(0, chosen, nonokit.solve(puzzle))], True),
        cost=0,
    )


def scan_of(best, *rivals, marks=None, doubtful=()):
    """Returns the scan of a picture in which a cell is 10 pixels wide."""
    result, doubts, corrections = judge([best, *rivals], Limits())
    columns, rows = best.region[:2]
    corners = [
        [complex(10 * x, 10 * y) for x in range(columns.start, columns.stop + 1)]
        for y in range(rows.start, rows.stop + 1)
    ]
    strips = {}
    for n, (first, second) in enumerate(pairwise(corners)):
        strips[Line("row", n)] = [first[0] - 30, first[0], second[0], second[0] - 30]
    for n, (first, second) in enumerate(pairwise(corners[0])):
        strips[Line("column", n)] = [first - 30j, second - 30j, second, first]
    return Scan(
        puzzle=result.puzzle,
        marks=marks and Grid(marks),
        doubtful_marks=doubtful,
        verdict=result.verdict,
        sure=not doubts,
        doubts=doubts,
        corrections=corrections,
        _places=Places(corners, strips, {line: [] for line in strips}, 6),
    )


@pytest.mark.parametrize(
    ("read", "meant", "top", "left", "kinds"),
    [
        (BLACK, ["...", *BLACK], -1, 0, ["edge"]),
        (BLACK, [f"{row}.." for row in BLACK], 0, 0, ["edge"]),
        ([f".{row}" for row in BLACK], BLACK, 0, 1, ["edge"]),
        ([*BLACK, "..."], BLACK, 0, 0, ["edge"]),
        (BLACK, [*(f"{row}." for row in BLACK), "...#"], 0, 0, ["edge", "edge"]),
        (THREE_COLORS, TWO_COLORS, 0, 0, ["palette"]),
        (TWO_COLORS, THREE_COLORS, 0, 0, ["palette"]),
        (TWO_COLORS, BLACK, 0, 0, ["palette"]),
        (BLACK, TWO_COLORS, 0, 0, ["palette"]),
        (BLACK, ["###", "#..", "###"], 0, 0, ["clue", "clue"]),
    ],
)
def test_the_answers_lead_to_the_rival_and_back(read, meant, top, left, kinds):
    scan = scan_of(candidate(read), candidate(meant, top, left))
    assert [doubt["kind"] for doubt in json.loads(json.dumps(scan.to_fields()))["doubts"]] == kinds
    review = Review(scan)
    for place, goal in (1, meant), (0, read):
        for doubt in scan.doubts:
            review.take(doubt.answers[place])
            assert review.is_settled(doubt)
            assert [review.follows(one) for one in doubt.answers] == [place == 0, place == 1]
        assert review.puzzle() == puzzle_of(goal)


def test_a_line_that_is_doubted_in_two_ways_has_both_answers():
    best = candidate(BLACK)
    taller = best._replace(region=best.region._replace(rows=range(4)))
    scan = scan_of(best, candidate(["###", "#..", "###"]), taller)
    texts = {one.kind: one.text for one in scan.doubts if (one.axis, one.line) == ("row", 2)}
    assert texts == {
        "clue": "Row 3 was read as 2, but may be 3.",
        "edge": "Row 3 may have an empty row after it.",
    }


def test_marks_places_and_names_follow_the_edges():
    marks = ["#??", "?.?", "??."]
    review = Review(scan_of(candidate(BLACK), candidate(["###", "#..", "###"]), marks=marks))
    review.move_edge("top", 2)
    review.move_edge("left", -1)
    fields = review_fields(review)
    assert review.puzzle().saved == Grid(["??", "??", "??", ".?", "?."])
    assert fields["frame"] == [10 - 20j, 30 - 20j, 30 + 30j, 10 + 30j]
    assert fields["lines"][0]["strip"] == [-30 - 20j, -20j, -10j, -30 - 10j]
    assert [card["name"] for card in fields["cards"]] == ["Row 5", "Column 2"]
    review.move_edge("top", 0)
    review.move_edge("left", 0)
    assert review.puzzle() == puzzle_of(BLACK, marks)


def test_doubtful_marks_stay_open_until_they_are_answered():
    cells = (0, 0), (0, 1), (1, 1)
    review = Review(scan_of(candidate(BLACK), marks=["###", "?.?", "???"], doubtful=cells))
    assert review_fields(review)["headline"] == "Check 3 marks"
    assert review.puzzle().saved == Grid(["??#", "???", "???"])
    review.set_marks([(0, 0)], None)
    review.set_marks([(1, 1), (2, 0)], "#")
    assert review.puzzle().saved == Grid(["#?#", "?#?", "#??"])
    assert review.doubted_cells() == [(0, 1)]


def test_clues_and_marks_follow_a_merge():
    review = Review(scan_of(candidate(["r.o", "...", "bb."]), marks=["r?o", "???", "b??"]))
    review.set_marks([(1, 1)], "o")
    review.merge_colors("o", "r")
    assert review.puzzle() == puzzle_of(["r.r", "...", "bb."], ["r?r", "?r?", "b??"])
    review.merge_colors("b", "r")
    assert review.puzzle() == puzzle_of(["#.#", "...", "##."], ["#?#", "?#?", "#??"])


def test_marks_of_a_colour_that_proves_to_be_two_are_left_open():
    scan = scan_of(candidate(TWO_COLORS), candidate(THREE_COLORS), marks=["rrr", "b..", "???"])
    review = Review(scan)
    review.take(scan.doubts[0].answers[1])
    assert review.puzzle().saved == Grid(["???", "b..", "???"])


def test_retyped_numbers_keep_their_colours():
    review, row = Review(scan_of(candidate(["rrrbbo", "b.....", "b....."]))), Line("row", 0)
    for lengths, colors in ([3, 1, 1], "rbo"), ([1, 1], "bo"), ([1, 1, 2], "boo"):
        review.set_numbers(row, lengths)
        assert review.clue(row) == tuple(zip(lengths, colors, strict=True))


def test_a_clue_that_nobody_can_read_is_withheld():
    review = Review(scan_of(candidate(BLACK)))
    review.set_numbers(Line("row", 1), None)
    assert review.puzzle() == Puzzle([[3], None, [2]], puzzle_of(BLACK).columns)
    assert review_fields(review)["imbalance"] == []


def test_a_merge_that_is_sent_twice_is_made_once():
    def sent(state):
        edit = {"action": "merge", "color": "o", "into": "r"}
        reply = asyncio.run(answer(json.dumps({"state": state, "edit": edit}), None, None))
        return json.loads(reply)["value"]

    first = sent(_sealed(Review(scan_of(candidate(THREE_COLORS))))["state"])
    assert list(sent(first["state"])["puzzle"]["palette"]) == ["r", "b"]


def test_corrections_follow_their_cells_into_a_new_reading():
    earlier = Review(scan_of(candidate(["r.o", "b..", "bb."])))
    earlier.merge_colors("o", "r")
    earlier.set_numbers(Line("row", 2), [3])
    earlier.set_marks([(1, 0)], "b")
    larger = scan_of(candidate(["....", ".r.o", ".b..", ".bb."], -1, -1))
    puzzle = with_corrections(larger, earlier).puzzle()
    assert puzzle.rows == puzzle_of(["....", ".r.r", ".b..", ".bbb"]).rows
    assert puzzle.saved == Grid(["????", "????", "?b??", "????"])

    finer = larger._places._replace(
        corners=[[x / 2 for x in row] for row in larger._places.corners]
    )
    assert with_corrections(replace(larger, _places=finer), earlier) is None
    assert with_corrections(scan_of(candidate(BLACK)), earlier) is None


@pytest.mark.parametrize("seed", range(15))
def test_any_run_of_edits_leaves_a_puzzle_that_the_page_can_draw(seed):
    random = Random(seed)
    goals = random.sample([BLACK, TWO_COLORS, THREE_COLORS], 3)
    rivals = candidate(["...", *goals[0]], -1), candidate([*goals[0][:2], goals[0][1]])
    scan = scan_of(*map(candidate, goals), *rivals, marks=goals[0], doubtful=((0, 0),))
    review = Review(scan)
    for _ in range(25):
        letters, axis = list(review.palette), random.choice(list(SIDES))
        line = Line(axis, random.choice(review.lines(axis)))
        edits = [
            (review.take, random.choice(random.choice(scan.doubts).answers)),
            (review.move_edge, random.choice(SIDES[axis]), random.randint(-3, 3)),
            (review.set_numbers, line, random.choices([1, 2], k=random.randint(0, 3))),
            (
                review.set_marks,
                [random.choice(review.cells())],
                random.choice([*letters, ".", None]),
            ),
            (review.add_color,),
            (review.drop_colors,),
        ]
        if len(letters) > 1:
            edits.append((review.merge_colors, *random.sample(letters, 2)))
        if review.clue(line):
            edits.append((review.paint_block, line, 0, random.choice(letters)))
        edit, *arguments = random.choice(edits)
        edit(*arguments)
        fields, puzzle = review_fields(review), review.puzzle()
        assert len(fields["lines"]) == puzzle.width + puzzle.height
        assert (len(fields["corners"]), len(fields["cells"][0])) == (
            puzzle.height + 1,
            puzzle.width,
        )
        assert {cell["mark"] for row in fields["cells"] for cell in row} <= {*review.palette, *".?"}
