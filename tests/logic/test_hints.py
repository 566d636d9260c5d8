import random
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nonokit import Grid, Mark, Puzzle, PuzzleError, grade, hint, library_puzzles
from tests.logic import rules
from tests.support import oracles
from tests.support.puzzles import (
    AMBIGUOUS,
    EASY,
    EASY_ROWS,
    IMPOSSIBLE,
    NEEDS_SEARCH,
    NEEDS_SEARCH_ROWS,
    any_tiny_puzzle,
    hopeless,
    puzzle_of,
    random_picture,
    some_cells,
)


def marks_in(grid):
    cells = {(r, c): cell for r, row in enumerate(grid) for c, cell in enumerate(row)}
    return [Mark(*place, value) for place, value in (cells | grid.narrowed).items() if value != "?"]


def decided(options):
    return [[len(cell) == 1 for cell in row] for row in options]


def grid_with(options, puzzle):
    cells = {(r, c): "".join(cell) for r, row in enumerate(options) for c, cell in enumerate(row)}
    rows = ("".join(min(cell) if len(cell) == 1 else "?" for cell in row) for row in options)
    some = range(2, len(puzzle.symbols))
    return Grid(rows, {cell: value for cell, value in cells.items() if len(value) in some})


def check_hint(puzzle, options, answer):
    """Each reason follows from the marks and from those before it, and it ends in a mark."""
    for step in *answer.reasons, answer.step:
        rules.check_sound(puzzle, options, step)
    assert answer.cells
    assert all(options[r][c] == {value} for r, c, value in answer.cells)


def has(rows, marks):
    return all(rows[r][c] in value for r, c, value in marks)


@settings(max_examples=400)
@given(any_tiny_puzzle(), st.integers(0, 2**32))
def test_hints_against_every_solution(puzzle, seed):
    rng, found = random.Random(seed), sorted(oracles.all_solutions(puzzle))
    noise = random_picture(seed, puzzle.width, puzzle.height, 0.5, puzzle.symbols[1:])
    sources = [rng.choice(found or [noise]), rng.choice([*found, *found, noise])]
    picture = [rng.choice(sources)[r] for r in range(puzzle.height)]
    grid = some_cells(rng, picture, rng.choice([0.2, 0.6, 1]), puzzle.symbols)
    marks, answer = marks_in(grid), hint(puzzle, grid)
    wrong = [mark for mark in marks if not any(has(rows, [mark]) for rows in found)]
    fitting = [rows for rows in found if has(rows, marks)]
    if not found:
        assert (answer.kind, answer.solvable) == ("stuck", False)
    elif not fitting:
        assert (answer.kind, list(answer.cells)) == ("mistake", wrong)
        assert bool(answer.conflict) != bool(wrong)
        for spared in answer.conflict:
            assert not any(has(rows, answer.conflict) for rows in found)
            assert any(has(rows, set(answer.conflict) - {spared}) for rows in found)
    else:
        options = oracles.given_options(puzzle)
        for r, c, value in marks:
            options[r][c] &= set(value)
        painted = ["".join(min(cell & {"."} or cell) for cell in row) for row in options]
        is_plain = all(len(cell) == 1 or "." in cell for row in options for cell in row)
        if is_plain and tuple(painted) in map(tuple, fitting):
            assert answer.kind == "solved"
        elif answer.kind == "step":
            if not puzzle.palette:
                rules.check_step(puzzle, deepcopy(options), answer.step)
            check_hint(puzzle, options, answer)
            assert all(has(rows, answer.cells) for rows in fitting)
        else:
            assert answer.kind == "stuck"
            marked = puzzle.replace(givens=grid_with(options, puzzle))
            known = rules.known_at(marked, "lookahead")
            assert decided(known) == decided(options)


@pytest.mark.parametrize(("puzzle", "rows"), [(EASY, EASY_ROWS), (NEEDS_SEARCH, NEEDS_SEARCH_ROWS)])
def test_following_hints_solves_the_puzzle(puzzle, rows):
    marks = [["?"] * puzzle.width for _ in puzzle.rows]
    while (answer := hint(puzzle, map("".join, marks))).kind == "step":
        for row, column, value in answer.cells:
            marks[row][column] = value
    for row, column, value in answer.understood:
        marks[row][column] = value
    assert (answer.kind, tuple(map("".join, marks))) == ("solved", rows)


@pytest.mark.parametrize("skip_obvious", [False, True])
@pytest.mark.parametrize("letters", ["#", "ab"])
def test_a_player_who_has_painted_every_cell_has_finished(letters, skip_obvious):
    picture = random_picture(1, 7, 6, 0.6, letters)
    puzzle, marks = puzzle_of(picture, letters), [row.replace(".", "?") for row in picture]
    assert hint(puzzle, marks, skip_obvious=skip_obvious).kind == "solved"
    marks[0] = "?" * puzzle.width
    assert hint(puzzle, marks, skip_obvious=skip_obvious).kind == "step"


def following(puzzle, keeps=lambda value: True, **options):
    """Each hint, with the marks that it was given, for a player who marks only what hints say."""
    marks = [["?"] * puzzle.width for _ in puzzle.rows]
    while (answer := hint(puzzle, grid := Grid(map("".join, marks)), **options)).kind == "step":
        yield grid, answer
        for row, column, value in answer.cells:
            marks[row][column] = value if keeps(value) else "?"
        assert Grid(map("".join, marks)) != grid
    yield grid, answer


@pytest.mark.parametrize("name", library_puzzles())
@pytest.mark.slow
def test_hints_alone_finish_every_library_puzzle(name):
    puzzle = library_puzzles()[name]
    *steps, (marks, last) = following(puzzle)
    assert (last.kind, Grid(row.replace("?", ".") for row in marks)) == ("solved", puzzle.goal)
    assert max(answer.step.level.rank for _, answer in steps) <= grade(puzzle).level.rank


@pytest.mark.slow
def test_colour_hints_give_all_their_reasons():
    techniques, gathered = set(), 0
    for seed in range(150):
        puzzle = puzzle_of(random_picture(seed, 5, 5, 0.45, "abc"), "abc")
        *steps, _ = following(puzzle)
        for marks, answer in steps:
            check_hint(puzzle, oracles.options_of(marks, puzzle.symbols), answer)
            techniques.add(answer.step.technique)
            gathered += bool(answer.reasons)
    assert gathered > 200
    assert {"edge logic", "simple boxes"} <= techniques


def test_a_colour_hint_has_no_crossing_line_to_spare():
    tested = 0
    for seed in range(25):
        puzzle = puzzle_of(random_picture(seed, 5, 5, 0.7, "abc"), "abc")
        for marks, answer in list(following(puzzle))[:-1]:
            last = answer.step
            for spared in answer.reasons if last.level in rules.LEVELS else ():
                if spared.axis != last.axis:
                    rest = [
                        step
                        for step in answer.reasons
                        if step.axis == last.axis or step.line != spared.line
                    ]
                    tested += 1
                    assert not reaches(puzzle, marks, [*rest, last])
    assert tested > 50


def reaches(puzzle, marks, steps):
    """Whether these lines, each at its level and on its own cells, end as the last step does."""
    options = oracles.options_of(marks, puzzle.symbols)
    lines = rules.lines_of(puzzle, options)
    for step in steps:
        clue, line = lines[step.line + puzzle.height * (step.axis == "column")]
        left = rules.once(clue, line, step.level, puzzle.symbols)
        for r, c, value in step.cells:
            options[r][c] &= left[c if step.axis == "row" else r] | set(value)
    return all(options[r][c] == {value} for r, c, value in steps[-1].cells)


def test_a_colour_hint_in_words():
    puzzle = Puzzle.from_goal(["...b", ".bb.", "r.r."], palette={"r": "#ff0000", "b": "#0000ff"})
    answer = hint(puzzle)
    assert answer.stages == (
        "Look at column 1.",
        "Rows 1 and 2 have no red to place. Column 1 reads red 1."
        " The clue asks for 1 red cell, and only 1 cell can be red. Technique: finished line.",
        "In column 1, fill row 3 with red.",
    )
    assert [reason["cells"] for reason in answer.to_fields()["reasons"]] == [
        [[0, 0, ".b"]],
        [[1, 0, ".b"]],
    ]


@pytest.mark.parametrize("letters", ["#", "ab"])
def test_a_player_who_never_crosses_is_led_to_paint(letters):
    understood = 0
    for seed in range(40):
        picture = random_picture(seed, 7, 6, 0.65, letters)
        if grade(puzzle := puzzle_of(picture, letters)).level not in rules.LEVELS:
            continue
        *steps, (marks, last) = following(puzzle, lambda value: value != ".", skip_obvious=True)
        assert (last.kind, [row.replace("?", ".") for row in marks]) == ("solved", picture)
        for marks, answer in steps:
            assert all(picture[r][c] == value == "." for r, c, value in answer.understood)
            step = answer.step
            if any(mark[step.axis == "column"] == step.line for mark in answer.understood):
                assert "Obvious crosses" in answer.text
            assert answer.understood or "Obvious crosses" not in answer.text
            options = oracles.options_of(marks, puzzle.symbols)
            for r, c, value in answer.understood:
                options[r][c] = {value}
            check_hint(puzzle, options, answer)
            understood += len(answer.understood)
    assert understood > 500


@pytest.mark.parametrize(
    ("clue", "marks", "crosses"),
    [
        ([2], "?##??", "x  xx"),
        ([1, 3], "????###???", "   x   xxx"),
        ([2, 2], "?.??????", "x       "),
        ([3], "????#?????", "          "),
    ],
)
def test_which_crosses_are_obvious(clue, marks, crosses):
    puzzle = Puzzle([clue, [len(marks)]], [None] * len(marks))
    answer = hint(puzzle, [marks, "?" * len(marks)], skip_obvious=True)
    taken = {column for _, column, _ in answer.understood}
    assert taken == {i for i, x in enumerate(crosses) if x == "x"}


def test_the_stages_give_the_cells_last():
    assert hint(Puzzle([[3], [1]], [[1], [2], [1]]), ["###", "???"]).stages == (
        "Look at column 1.",
        "Column 1 reads 1. The line already has the one filled cell that the clue asks for,"
        " so no other cell can be filled. Technique: finished line.",
        "In column 1, cross row 2.",
    )


def test_an_alternative_to_the_stored_picture_is_no_mistake():
    puzzle = AMBIGUOUS.replace(goal=["#.", ".#"])
    assert hint(puzzle, [".#", "??"]).kind == "step"
    assert hint(puzzle, [".#", "#."]).kind == "solved"


def test_a_wrong_stored_picture_excuses_nothing():
    assert hint(EASY.replace(goal=["###"] * 3), ["?#?", "???", "???"]).cells == ((0, 1, "#"),)


def test_marks_that_fit_only_apart():
    answer = hint(AMBIGUOUS, ["#?", "?."])
    assert (answer.kind, answer.cells) == ("mistake", ())
    assert answer.conflict == ((0, 0, "#"), (1, 1, "."))
    assert "no single solution has them all" in answer.text


def test_marks_saved_with_the_puzzle_are_the_default():
    assert hint(EASY.replace(saved=["?#?", "???", "???"])).kind == "mistake"


def test_stuck_says_why():
    assert "Several solutions" in hint(AMBIGUOUS).text
    assert "no solution" in hint(IMPOSSIBLE).text


@pytest.mark.parametrize("timeout", [0, 0.2])
def test_running_out_of_time_is_never_a_mistake(timeout):
    picture = random_picture(1, 150, 150, 0.45)
    answer = hint(hopeless(), [picture[0], *["?" * 150] * 149], timeout=timeout)
    assert answer.kind in ("step", "stuck")
    assert not answer.complete


def test_marks_must_suit_the_puzzle():
    with pytest.raises(PuzzleError, match="the marks grid is 2×1"):
        hint(EASY, ["??"])
    with pytest.raises(PuzzleError, match="'X'"):
        hint(EASY, ["X??"] * 3)
