"""Hints and explanations of blots, glued triangles and triddlers, against brute force."""

import random
import re
from itertools import count
from xml.etree import ElementTree

import pytest

from nonokit import Grid, Puzzle, PuzzleError, explain, grade, hint
from nonokit.cli.hint_display import show_hint
from nonokit.drawing.figure_text import figure_text
from nonokit.drawing.figures import figure_svg
from nonokit.drawing.terminal import Screen
from nonokit.grid import with_marks
from nonokit.logic.contradictions import contradiction
from nonokit.logic.figures import figure_of
from nonokit.logic.levels import LINE_LEVELS
from nonokit.logic.working_board import WorkingBoard
from tests.logic import claims
from tests.logic.rules import LEVELS
from tests.logic.variant_rules import Sheet, check_facts, once, ways_of
from tests.review.attempts import Play
from tests.support import variants
from tests.support.command import run
from tests.support.variants import KINDS, brute_force, damaged, small_puzzle

ROW_KINDS = KINDS[:3]


def random_row(kind, seed, rightness=1):
    """Returns a puzzle of one row with some marks, of which about that share are right."""
    rng = random.Random(seed)
    while True:
        size = rng.randint(3, 10)
        if kind == "triangles":
            puzzle = variants.triangles(rng.random(), size, 1)
        else:
            puzzle = variants.blotted(rng.random(), size, 1, 0.4, "#" if kind == "blots" else "ab")
        if any(block.blotted or block.capped for block in puzzle.rows[0]):
            break
    marks, share = [], rng.choice([0.1, 0.25, 0.45])
    for column, right in enumerate(puzzle.goal[0]):
        own = right if rng.random() < rightness else rng.choice(puzzle.symbols)
        some = "".join(s for s in puzzle.symbols if s == own or rng.random() < 0.6)
        marks.append((0, column, own if rng.random() < share else rng.choice([some, "?"])))
    givens = with_marks(Grid(["?" * size]), marks)
    return puzzle.replace(columns=[None] * size, goal=None, givens=givens)


def check_words(text):
    assert re.fullmatch(r"([A-Z■◢◣◤◥][^A-Z]*[.?]( |$))+", text), text
    assert not re.search(r"-1|\?#|  |full ■", text), text


def check_figure(step):
    figure = figure_of(step)
    ElementTree.fromstring(figure_svg(figure))
    assert "-1" not in figure_text(figure, Screen(80, unicode=True, color=False))
    for track in figure.tracks:
        cells = [cell for bar in track.bars for cell in bar.cells]
        assert cells == sorted(set(cells)) and set(cells) <= set(range(len(figure.cells)))


def check_every_move(puzzle):
    """Returns the steps of all the row's moves at every level."""
    board, sheet, steps = WorkingBoard(puzzle), Sheet(puzzle, puzzle.givens), {}
    for level in LINE_LEVELS:
        state = board.states[0]
        after = state.without(state.lost_at(level)).possible
        left = [
            {s for s, cells in zip(puzzle.symbols, after, strict=True) if cells >> i & 1}
            for i in range(puzzle.width)
        ]
        assert left == once(*sheet.line(0), level)
        moves = list(board.ranked_moves(0, level))
        assert bool(moves) == sheet.has_move(level)
        for ranked in moves:
            step = board.copy().take(ranked)
            steps.setdefault(step.text, step)
    for step in steps.values():
        check_words(step.text)
        check_figure(step)
        marked = {column: set(value) for _, column, value in step.cells}
        assert all(once(*sheet.line(0), step.level)[i] <= marked[i] for i in marked)
        variant_facts = step.to_fields()["facts"]
        check_facts(*sheet.line(0), puzzle.symbols, variant_facts, marked)
    return list(steps.values())


def check_broken_row(puzzle):
    board = WorkingBoard(puzzle)
    is_broken = not ways_of(*Sheet(puzzle, puzzle.givens).line(0))
    assert (board.broken_line() == 0) == is_broken
    if is_broken:
        check_words(words := contradiction(board, 0))
        return words
    return None


def check_explanation(puzzle, solutions):
    explanation = explain(puzzle)
    assert explanation.verdict == ["none", "unique", "multiple"][min(len(solutions), 2)]
    sheet = Sheet(puzzle, explanation.start)
    for step in explanation.steps:
        lower = LEVELS[: step.level.rank]
        assert not (lower and sheet.has_move(lower[-1]))
        sheet.take(step)
        check_words(step.text)
        assert all(grid[r][c] in value for grid in solutions for r, c, value in step.cells)
    if explanation.grade and explanation.grade != "search":
        assert {explanation.end.rows} == solutions
        levels = [step.level for step in explanation.steps]
        assert max(levels, default="easy") == explanation.grade
    return explanation


def check_hint(puzzle, solutions, seed):
    """Asks for a hint from some cells of a solution, of which one may then be changed."""
    rng, solution = random.Random(seed), min(solutions)
    rows = [[c if c == " " or rng.random() < 0.3 else "?" for c in row] for row in solution]
    cells = [cell for line in variants.lines_in(puzzle) for cell in line]
    if rng.random() < 0.2:
        row, column = rng.choice(cells)
        rows[row][column] = rng.choice(puzzle.symbols)
    marks = Grid(rows)
    fitting = [s for s in solutions if all(marks[r, c] in ("?", s[r][c]) for r, c in cells)]
    found = hint(puzzle, marks, skip_obvious=rng.random() < 0.3)
    check_words(found.text)
    assert (found.kind == "mistake") == (not fitting)
    if found.kind == "mistake":
        assert all(grid[r][c] != value for grid in solutions for r, c, value in found.cells)
    elif found.step:
        made = (*found.cells, *found.understood)
        assert found.cells and all(s[r][c] == value for s in fitting for r, c, value in made)
        sheet = Sheet(puzzle, marks, found.understood)
        sheet.mark(
            (r, c, v) for r, c in cells if puzzle.givens and (v := puzzle.givens[r, c]) != "?"
        )
        for step in (*found.reasons, found.step):
            sheet.take(step)
    return found


@pytest.mark.parametrize("kind", ROW_KINDS)
def test_every_move_on_a_row_holds_at_its_level(kind):
    steps = [step for seed in range(20) for step in check_every_move(random_row(kind, seed))]
    assert {"simple boxes", "glue", "punctuating", "forcing"} <= {s.technique for s in steps}


@pytest.mark.parametrize("kind", ROW_KINDS)
def test_a_row_that_cannot_meet_its_clue_is_told_why(kind):
    assert sum(bool(check_broken_row(random_row(kind, seed, 0.5))) for seed in range(80)) > 10


@pytest.mark.parametrize("kind", KINDS)
def test_explanations_and_hints_hold_in_every_solution(kind):
    for seed in range(15):
        puzzle = damaged(small_puzzle(kind, seed), seed)
        solutions = brute_force(puzzle)
        check_explanation(puzzle, solutions)
        if solutions:
            check_hint(puzzle, solutions, seed)


@pytest.mark.parametrize(
    "puzzle",
    [
        variants.blotted(26, 6, 6, 0.15, density=0.5),
        variants.triangles(246, 7, 7, 0.15, 0.35),
        variants.triddler(44, 2, 3, 3, 2, "ab", 0.35),
    ],
    ids=lambda puzzle: puzzle.variant,
)
def test_arguments_across_lines_finish_a_puzzle_that_needs_them(puzzle):
    explanation = check_explanation(puzzle, {puzzle.goal.rows})
    assert explanation.grade == "lookahead"
    assert "<svg" in explanation._repr_html_()
    if puzzle.variant == "triddler":
        assert {step.technique for step in explanation.steps if step.argument} == {"lookahead"}
        assert "column" not in " ".join(step.text for step in explanation.steps)
        assert check_meetings(puzzle, explanation)


def check_meetings(puzzle, explanation):
    """Checks and counts the sentences which say that some cells of two lines are the same."""
    sheet, text = Sheet(puzzle, explanation.start), " ".join(s.text for s in explanation.steps)
    place = r"[Pp]ositions? (\d+(?: and \d+)?) of (row|rising|falling)(?: line)? (\d+)"

    def cells(words, axis, number):
        line = sheet.lines[sheet.number(axis, int(number) - 1)]
        return {line[position] for position in claims.positions(words)}

    meetings = re.findall(f"{place} (?:is|are) {place}", text)
    assert all(cells(*found[:3]) == cells(*found[3:]) for found in meetings)
    return len(meetings)


@pytest.mark.parametrize(
    ("clue", "cells", "technique", "words"),
    [
        (["?", 5], "????????", "simple boxes", "The blot is at least 1 long, so count it as 1."),
        ([["?", "#"]], "?#??#?", "joining", "Whatever its length, a blot has no holes"),
        ([["?", "#"]], "?#.??", "simple spaces", "However long it is, it cannot go past the cross"),
        ([["?", "#"]], "##.??", "finished line", "already has its one block, closed at both ends"),
        (["◢2◣"], "??◢??????", "glue", "the ◢ must be followed by 2 full cells and then a ◣."),
        (["◢2◣"], "?????◣???", "glue", "a ◢ and then 2 full cells must come just before the ◣."),
    ],
)
def test_the_words_name_the_blot_or_the_cap(clue, cells, technique, words):
    steps = explain(Puzzle([clue], [None] * len(cells), givens=[cells])).steps
    assert any(step.technique == technique and words in step.reason for step in steps)


def test_a_filled_cell_does_not_finish_a_blot():
    explanation = explain(Puzzle([[["?", "#"]]], [None] * 3, givens=["?#?"]))
    assert (explanation.verdict, explanation.steps) == ("multiple", ())


def test_a_triddler_on_a_terminal_has_its_figure_and_no_board(capsys):
    found = hint(variants.triddler(2, 2, 2, 3, 2))
    show_hint(found, Screen(80, color=False), stage=3, earlier=0)
    shown = capsys.readouterr().out
    assert "\nposition " in shown and found.stages[-1] in shown and "│" not in shown


@pytest.mark.parametrize("kind", ROW_KINDS)
def test_a_review_finds_logic_in_each_hinted_move(kind):
    puzzle = next(p for seed in count() if grade(p := small_puzzle(kind, seed)).level == "medium")
    play = Play(puzzle)
    for found in hint(puzzle, count=99)[:-1]:
        play.mark(*found.cells)
    assert {stop.kind for stop in play.verdicts()} == {"logic"}


def test_a_triddler_has_no_page_of_steps(tmp_path):
    puzzle, page = tmp_path / "peak.json", tmp_path / "steps.html"
    puzzle.write_text('{"topleft": [[1]], "topright": [[1]], "bottom": [[1]]}')
    done = run("explain", str(puzzle), "-o", str(page))
    assert "a page of steps does not apply to a triddler" in done.stderr
    assert done.returncode == 2 and not page.exists()


def test_a_triddler_is_not_reviewed():
    with pytest.raises(PuzzleError, match="a review does not apply to a triddler"):
        Play(variants.triddler(2, 2, 2, 3, 2)).judged()
