"""Which hint is given, and how its reasons in colour are gathered and cut down."""

import re
from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from nonokit import Puzzle, hint, library_puzzles
from nonokit.errors import LimitError
from nonokit.logic.colors import state_names
from nonokit.logic.hinting.brief import brief_reason
from nonokit.logic.hinting.endings import first_short_hint
from tests.logic import rules
from tests.logic.test_hints import following
from tests.support import oracles
from tests.support.puzzles import random_picture

PALETTE = {"r": "#ff0000", "g": "#00a000", "b": "#0000ff"}
NUMBERS = r"\d+(?:(?:, | and | to )\d+)*"


def hint_for_rows(*rows):
    """Each row is a clue and its marks. The columns have no clues, so only rows have moves."""
    clues, marks = zip(*rows, strict=True)
    return hint(Puzzle(clues, [None] * len(marks[0])), marks)


@pytest.mark.parametrize(
    ("easier", "wider", "level"),
    [
        (([2, 1], "#??????????????"), ([2, 5], "????#?????##???"), "hard"),
        (([1, 4, 1], "?????####??????"), ([2, 5], "????#?????##???"), "hard"),
        (([2], "?.?????????????"), ([3, 3, 3], "???.???.??.????"), "medium"),
        (([13], ".############?."), ([6, 6], "???????????????"), "easy"),
        (([11], "???????????????"), ([3, 5, 4], "???????????????"), "easy"),
    ],
)
def test_the_easier_of_two_lines_wins_however_little_it_marks(easier, wider, level):
    alone = [hint_for_rows(row).step for row in (easier, wider)]
    assert [step.level for step in alone] == [level, level]
    assert len(alone[0].cells) < len(alone[1].cells)
    assert hint_for_rows(easier, wider).step.line == 0
    assert hint_for_rows(wider, easier).step.line == 1


def test_the_first_hint_is_the_big_obvious_one():
    rows = [([8], "?" * 15), ([2, 1, 7], "?" * 15), ([14], "?" * 15), ([1, 1], "?" * 15)]
    assert hint_for_rows(*rows).step.line == 2


@pytest.mark.parametrize("row", [([1, 2, 1], "??..#?..??"), ([4, 2, 2], "???#?##?.?#.#??")])
def test_a_plain_reason_in_a_line_comes_before_one_that_tries_blocks_out(row):
    facts = hint_for_rows(row).step.facts
    assert not facts.covers_filled
    assert all(run.because != "fit" for run in facts.runs)


def test_a_move_on_the_marks_alone_comes_before_one_that_leans_on_ruled_out_colours():
    """Wherever some line marks a cell at the hint's level by itself, no other line is needed."""
    direct = 0
    for puzzle, marks, answer in colour_hints(False):
        level = max((step.level for step in (*answer.reasons, answer.step)), key=rules.LEVELS.index)
        for clue, line in rules.lines_of(puzzle, oracles.options_of(marks, puzzle.symbols)):
            left = rules.once(clue, line, level, puzzle.symbols)
            if any(len(now) == 1 < len(was) for was, now in zip(line, left, strict=True)):
                assert {(step.axis, step.line) for step in answer.reasons} <= {
                    (answer.step.axis, answer.step.line)
                }
                direct += level != "easy"
                break
    assert direct > 20


@cache
def colour_hints(skip_obvious):
    """Returns each hint on one line, with its puzzle and marks, for some seeded puzzles."""
    found = []
    for seed, letters in product(range(20), ("rg", "rgb")):
        picture = random_picture(seed, 7, 7, 0.45, letters)
        puzzle = Puzzle.from_goal(picture, palette={letter: PALETTE[letter] for letter in letters})
        for marks, answer in list(following(puzzle, skip_obvious=skip_obvious))[:-1]:
            if all(step.facts for step in (*answer.reasons, answer.step)):
                found.append((puzzle, marks, answer))
    return found


def numbers_in(words):
    """Reads words such as "2, 4 to 6 and 9", and counts from 0."""
    spans = re.findall(r"(\d+)(?: to (\d+))?", words)
    return {n - 1 for first, last in spans for n in range(int(first), int(last or first) + 1)}


def settled(puzzle, options, axis, number):
    clue, line = rules.lines_of(puzzle, options)[number + puzzle.height * (axis == "column")]
    return rules.agreed(clue, line, puzzle.symbols)


@pytest.mark.parametrize("skip_obvious", [False, True])
def test_the_scenes_alone_lead_from_the_marks_to_the_hinted_cells(skip_obvious):
    gathered = 0
    for puzzle, marks, answer in colour_hints(skip_obvious):
        options = oracles.options_of(marks, puzzle.symbols)
        for r, c, value in answer.understood:
            options[r][c] = {value}
        for scene in answer.scenes[1:]:
            if not scene.cells:
                continue
            (axis,) = {line.axis for line in scene.lines}
            numbers = {line.number for line in scene.lines}
            assert numbers == {mark[axis == "column"] for mark in scene.cells}
            named = re.findall(rf"(?i){axis}s? ({NUMBERS})", scene.text)
            assert numbers == numbers_in(" ".join(named))
            for r, c, value in scene.cells:
                number, position = (r, c) if axis == "row" else (c, r)
                assert settled(puzzle, options, axis, number)[position] <= set(value)
                options[r][c] &= set(value)
            gathered += len(numbers) > 1
        assert all(options[r][c] == {value} for r, c, value in answer.cells)
        assert not re.search(r"(?i)\bcells? \d", answer.text)
    assert gathered > 20


def test_a_gathered_sentence_is_true_of_every_line_and_colour_that_it_names():
    checked = {"lack": 0, "reach": 0}
    for puzzle, marks, answer in colour_hints(False):
        letters = dict(zip(state_names(puzzle), puzzle.symbols, strict=True))
        options = oracles.options_of(marks, puzzle.symbols)
        for scene in answer.scenes[1:-2]:
            axis = scene.lines[0].axis
            lacks = rf"({NUMBERS}) (?:has |have )?no ((?:(?:red|green|blue)(?:, | or )?)+)"
            for lines, colors in re.findall(lacks, scene.text):
                for number, name in product(numbers_in(lines), re.findall(r"\w{3,}", colors)):
                    clue = (puzzle.rows if axis == "row" else puzzle.columns)[number]
                    line = marks.rows[number] if axis == "row" else [row[number] for row in marks]
                    total = sum(length for length, color in clue if color == letters[name])
                    assert line.count(letters[name]) == total
                    checked["lack"] += 1
            reach = rf"In \w+ ({NUMBERS}), (\w+) cannot reach \w+ ({NUMBERS})"
            for lines, name, cells in re.findall(reach, scene.text):
                for number, position in product(numbers_in(lines), numbers_in(cells)):
                    assert letters[name] not in settled(puzzle, options, axis, number)[position]
                    checked["reach"] += 1
            for r, c, value in scene.cells:
                options[r][c] &= set(value)
    assert min(checked.values()) > 10


def test_brief_words_put_a_block_where_every_arrangement_has_it():
    briefed = set()
    for puzzle, _, answer in colour_hints(False):
        step, names = answer.step, state_names(puzzle)
        if not (words := brief_reason(step, names)):
            continue
        before = step.change.before
        line = [
            {s for s, cells in zip(puzzle.symbols, before.possible, strict=True) if cells >> i & 1}
            for i in range(before.size)
        ]
        clue = (puzzle.rows if step.axis == "row" else puzzle.columns)[step.line]
        ways = [
            starts
            for starts in rules.placings(clue, len(line))
            if all(map(set.__contains__, line, rules.drawn(clue, starts, len(line))))
        ]
        claim = rf"the (?:\w+ )?(\w+) (\d+) must (lie \w+|cover) \w+ ({NUMBERS})"
        for name, length, verb, cells in re.findall(claim, words):
            named, block = numbers_in(cells), (int(length), puzzle.symbols[names.index(name)])
            holds = set.__ge__ if verb == "cover" else set.__le__
            assert any(
                all(holds(set(range(way[j], way[j] + block[0])), named) for way in ways)
                for j in range(len(clue))
                if clue[j] == block
            )
            briefed.add(step.facts.rule)
    assert briefed == {"slack", "overlap", "glue", "out of reach"}


def test_a_row_and_a_column_that_share_no_colour():
    rows, columns = [[(1, "b")]] * 2 + [[(1, "r")]] * 2, [[(1, "r")]] * 2 + [[(1, "b")]] * 2
    answer = hint(Puzzle(rows, columns, palette=PALETTE))
    reason, step = answer.scenes[1:-1]
    assert reason.text == "Rows 1 and 2 have no red to place."
    assert [mark[:2] for mark in reason.cells] == [(0, 0), (1, 0)]
    assert (
        step.text == "Column 1 has only red to place, so no colour fits its cells in rows 1 and 2."
    )


@pytest.mark.parametrize("skip_obvious", [False, True])
def test_hints_in_colour_are_short(skip_obvious):
    puzzles = [puzzle for puzzle in library_puzzles().values() if len(puzzle.symbols) > 3]
    hints = [h for puzzle in puzzles[::4] for _, h in following(puzzle, skip_obvious=skip_obvious)]
    assert sum(len(each.text.split()) <= 70 for each in hints) >= 0.99 * len(hints) > 100


def test_a_long_hint_gives_way_to_a_part_of_itself():
    shades = ["#400000", "#ff0000", "#004000", "#00ff00", "#000040", "#0000ff"]
    row = "aabbccddeeff" * 2
    puzzle = Puzzle.from_goal([row], palette=dict(zip("abcdef", shades, strict=True)))
    puzzle = puzzle.replace(columns=[None] * len(row))
    answer = hint(puzzle)
    assert len(answer.text.split()) <= 70
    assert 4 < len(answer.cells) < len(row)


def test_running_out_of_time_keeps_the_hint_that_was_found():
    found = hint(Puzzle.from_goal(["rr"], palette={"r": "#ff0000"}))
    long = replace(found, stages=("word " * 100,))

    def hints():
        yield long
        raise LimitError

    assert first_short_hint(hints()) is long
    assert first_short_hint(iter([long, found, long])) is found
