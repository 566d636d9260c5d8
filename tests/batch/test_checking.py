import cmath
import itertools
import math
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings

from nonokit import Grid, ParseError, Puzzle, PuzzleError, Triddler, check, grade, write
from nonokit.batch import report as reporting
from nonokit.engine import limits
from nonokit.engine.solver import Solver
from nonokit.errors import LimitError
from nonokit.formats import base, reading
from nonokit.formats.arbiter import scoring
from tests.batch.workloads import collection
from tests.support.oracles import all_solutions, sat_solutions, verdict_for
from tests.support.puzzles import (
    AMBIGUOUS,
    EASY,
    EASY_ROWS,
    IMPOSSIBLE,
    NEEDS_SEARCH,
    any_tiny_puzzle,
    as_json,
    hopeless,
    puzzle_of,
    random_picture,
    rooks,
)
from tests.support.variants import lines_in, triangles, triddler


def checked(puzzle, **options):
    (report,) = check(puzzle, **options)
    return report


def varying_in(solutions):
    grids = list(solutions)
    cells = itertools.product(range(len(grids[0])), range(len(grids[0][0]))) if grids else ()
    return tuple((r, c) for r, c in cells if len({grid[r][c] for grid in grids}) > 1)


@pytest.mark.parametrize(
    ("require", "passed"), [("line", [1, 0, 0, 0]), ("unique", [1, 1, 0, 0])], ids=str
)
def test_the_gate(require, passed):
    reports = list(check([EASY, NEEDS_SEARCH, AMBIGUOUS, IMPOSSIBLE], require=require, jobs=1))
    assert [report.verdict for report in reports] == ["unique", "unique", "multiple", "none"]
    assert [report.passed for report in reports] == passed
    assert [report.grade for report in reports] == ["easy", grade(NEEDS_SEARCH).level, None, None]
    assert [report.index for report in reports] == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("puzzle", "goal", "problem"),
    [
        (EASY, EASY_ROWS, None),
        (EASY, ["#.#", "###", "#.."], "differs from the solution in 2 cells, from row 3, column 1"),
        (AMBIGUOUS, ["##", ".."], "row 1 reads 1, but the goal has 2"),
        (rooks(3).replace(givens=["#??", "???", "???"]), ["..#", ".#.", "#.."], "given cells"),
    ],
)
def test_the_stored_goal_must_fit(puzzle, goal, problem):
    report = checked(puzzle.replace(goal=goal))
    assert (report.goal_fits, report.passed) == (not problem, not problem)
    assert not problem or problem in report.problems[-1]


def test_any_solution_will_do_as_the_goal_of_an_ambiguous_puzzle():
    assert all(checked(rooks(3).replace(goal=goal)).goal_fits for goal in all_solutions(rooks(3)))


@settings(max_examples=300)
@given(any_tiny_puzzle())
def test_verdict_and_varying_cells_agree_with_brute_force(puzzle):
    solutions, report = all_solutions(puzzle), checked(puzzle)
    assert report.verdict == verdict_for(len(solutions))
    assert (report.ambiguous, report.ambiguous_complete) == (varying_in(solutions), True)


@pytest.mark.parametrize("letters", ["#", "abc"])
@pytest.mark.parametrize("seed", range(6))
def test_varying_cells_agree_with_a_sat_solver(seed, letters):
    puzzle = puzzle_of(random_picture(seed, 10, 9, 0.3, letters), letters)
    report = checked(puzzle)
    varying = set()
    (first,) = sat_solutions(puzzle, 1)
    for r, c in itertools.product(range(9), range(10)):
        if (r, c) not in varying:
            others = puzzle.symbols.replace(first[r][c], "")
            rows = [["?"] * 10 for _ in range(9)]
            rows[r][c] = others if len(others) == 1 else "?"
            givens = Grid(map("".join, rows), {(r, c): others} if len(others) > 1 else {})
            varying.update(varying_in([first, *sat_solutions(puzzle.replace(givens=givens), 1)]))
    assert (set(report.ambiguous), report.ambiguous_complete) == (varying, True)


def test_far_too_many_solutions_to_list():
    report = checked(rooks(20))
    assert (len(report.ambiguous), report.ambiguous_complete) == (400, True)


def test_wherever_the_time_runs_out_nothing_unproven_is_claimed(monkeypatch):
    puzzle = puzzle_of(random_picture(3, 9, 9, 0.3))
    whole, seen = checked(puzzle), set()
    for looks in itertools.count():
        monkeypatch.setattr(limits, "perf_counter", itertools.count().__next__)
        report = checked(puzzle, timeout=looks)
        seen.add((report.verdict, report.ambiguous_complete))
        assert not report.passed
        assert set(report.ambiguous) <= set(whole.ambiguous)
        if report.ambiguous_complete:
            break
        assert ("at least" if report.ambiguous else "time limit") in report.problems[0]
    assert report.ambiguous == whole.ambiguous
    assert seen == {("unknown", 0), ("solved", 0), ("multiple", 0), ("multiple", 1)}


def test_listing_varying_cells_gets_work_in_proportion_to_the_time(monkeypatch):
    monkeypatch.setattr(reporting, "_LISTING_WORK", 1)
    short, longer = (checked(rooks(20), timeout=seconds) for seconds in (100, 400))
    assert 4 <= len(short.ambiguous) < len(longer.ambiguous) < 400
    assert not (short.ambiguous_complete or longer.ambiguous_complete)
    assert all(checked(rooks(20), timeout=t).ambiguous_complete for t in (None, math.inf))


def test_a_puzzle_that_runs_out_of_time_does_not_stop_the_rest():
    slow, quick = check([hopeless(), EASY], timeout=0.3, jobs=1, require="unique")
    assert (slow.verdict, slow.passed, slow.grade) == ("unknown", False, None)
    assert quick.passed


def test_a_proven_verdict_outlives_a_grading_that_runs_out_of_time(monkeypatch):
    def slow(*_):
        raise LimitError

    monkeypatch.setattr(reporting, "difficulty_of", slow)
    report = checked(NEEDS_SEARCH, require="unique")
    assert (report.verdict, report.passed, report.grade) == ("unique", True, None)
    assert report.effort is None


def test_running_out_of_memory_is_reported(monkeypatch):
    def greedy(*_):
        raise MemoryError

    monkeypatch.setattr(Solver, "_run", greedy)
    report = checked(EASY)
    assert (report.verdict, report.passed) == (None, False)
    assert isinstance(report.error, MemoryError)


def test_files_folders_and_faults(tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "a.jsonl").write_text(as_json(EASY) + '{"rows": 1}\n' + as_json(AMBIGUOUS))
    reports = list(check([tmp_path, tmp_path / "missing", tmp_path / "empty"], jobs=1))
    assert [report.verdict for report in reports] == ["unique", None, "multiple", None, None]
    assert [report.index for report in reports] == [0, 1, 2, 0, 0]
    assert all(isinstance(reports[i].error, ParseError) for i in (1, 3, 4))


def test_the_answers_do_not_depend_on_where_the_work_is_done(tmp_path):
    def answers(**where):
        return [vars(r) | {"error": str(r.error)} for r in check(tmp_path, **where)]

    (tmp_path / "all.jsonl").write_text("".join(collection(150)))
    with ThreadPoolExecutor(3) as pool:
        assert answers(jobs=1) == answers(jobs=3) == answers(executor=pool)


@pytest.mark.parametrize("name", ["all.jsonl", "all.nonpack", "all.puzzlink", "all.txt", "all/"])
def test_workers_parse_what_they_check(tmp_path, monkeypatch, name):
    puzzles = [puzzle_of(random_picture(seed, 6, 6, 0.6)) for seed in range(40)]
    write(puzzles, f"{tmp_path}/{name}")
    parsed_here = []

    def checked_outcome(found):
        parsed_here.append(isinstance(found, base.Unparsed))
        return scoring.checked_outcome(found)

    monkeypatch.setattr(reading, "checked_outcome", checked_outcome)
    assert [report.result.puzzle for report in check(tmp_path, jobs=2)] == puzzles
    assert not any(parsed_here)


def test_small_files_of_several_puzzles_keep_their_order(tmp_path):
    counts = [1, 1, 3, 1, 40, 2, 1]
    for number, count in enumerate(counts):
        (tmp_path / f"{number}.jsonl").write_text(as_json(EASY) * count)
    found = [(Path(report.source).stem, report.index) for report in check(tmp_path, jobs=2)]
    assert found == [(str(n), index) for n, count in enumerate(counts) for index in range(count)]


def test_an_endless_input_is_streamed():
    with closing(check(itertools.repeat(EASY), jobs=2)) as reports:
        assert [next(reports).index for _ in range(3)] == [0, 1, 2]


@pytest.mark.parametrize("options", [{"require": "nice"}, {"timeout": -1}, {"jobs": 0}], ids=str)
def test_bad_options_are_refused_at_once(options):
    with pytest.raises(PuzzleError, match=next(iter(options))):
        check(EASY, **options)


def turned(rows, transposed, down, across):
    rows = list(map("".join, zip(*rows, strict=True))) if transposed else rows
    return [row[:: -1 if across else 1] for row in rows[:: -1 if down else 1]]


LIKENESSES = "identical mirrored mirrored rotated transposed rotated rotated transposed"
FORMS = dict(zip(itertools.product([0, 1], repeat=3), LIKENESSES.split(), strict=True))


@pytest.mark.parametrize("letters", ["#", "ab"])
@pytest.mark.parametrize("start", FORMS, ids=str)
def test_every_form_of_a_puzzle_is_a_duplicate(start, letters):
    picture = turned(random_picture(1, 7, 5, 0.6, letters), *start)
    givens = turned(["?" * 6 + ".", *["?" * 7] * 4], *start)
    for given_too in False, True:
        forms = [
            puzzle_of(turned(picture, *form), letters).replace(
                givens=turned(givens, *form) if given_too else None, title=str(form)
            )
            for form in [(0, 0, 0), *FORMS]
        ]
        twins = [report.duplicate for report in check([EASY, *forms], jobs=1)]
        assert twins == [None, None, *[(None, 1, how) for how in FORMS.values()]]


def test_every_form_of_a_triangle_puzzle_is_a_duplicate():
    def turned_with_caps(rows, transposed, down, across):
        # Each half cell is known by the corner that it fills.
        corners = {"◤": (0, 0), "◥": (0, 1), "◣": (1, 0), "◢": (1, 1)}
        caps = {}
        for cap, corner in corners.items():
            row, column = corner[::-1] if transposed else corner
            caps[ord(cap)] = list(corners)[2 * (row ^ down) + (column ^ across)]
        return [row.translate(caps) for row in turned(rows, transposed, down, across)]

    picture = triangles(1, 7, 5).goal.rows
    forms = [Puzzle.from_goal(turned_with_caps(picture, *form)) for form in [(0, 0, 0), *FORMS]]
    unturned_caps = Puzzle.from_goal(turned(picture, 0, 0, 1))
    twins = [report.duplicate for report in check([*forms, unturned_caps], jobs=1)]
    assert twins == [None, *[(None, 0, how) for how in FORMS.values()], None]


def test_every_form_of_a_triddler_is_a_duplicate():
    def moved(puzzle, sixths, mirrored):
        """Moves each triangle's centre in the plane, and reads the picture off again."""
        centres = {}
        for row, column in itertools.chain(*lines_in(puzzle)[: puzzle.height]):
            bend = len(puzzle.sides["topleft"])
            down = row + (1 + (row + column + bend) % 2) / 3
            centre = complex((column + 1 - bend) / 2 * (-1 if mirrored else 1), down * 3**0.5 / 2)
            centre *= cmath.rect(1, sixths * cmath.pi / 3)
            centres[centre.imag // (3**0.5 / 2), round(2 * centre.real)] = puzzle.goal[row, column]
        rows, columns = (sorted(set(places)) for places in zip(*centres, strict=True))
        return Triddler.from_goal([[centres.get((r, c), " ") for c in columns] for r in rows])

    puzzle = triddler(1, 2, 3, 4, 1)
    forms = [moved(puzzle, sixths, mirrored) for mirrored in (False, True) for sixths in range(6)]
    twins = [
        report.duplicate for report in check([puzzle, *forms, triddler(2, 2, 3, 4, 1)], jobs=1)
    ]
    hows = ["identical", *["rotated"] * 5, *["mirrored"] * 6]
    assert twins == [None, *[(None, 0, how) for how in hows], None]


def test_near_misses_are_not_duplicates():
    red, blue = {"a": "#ff0000"}, {"a": "#0000ff"}
    puzzles = [
        Puzzle([[1, 1]], [[1], [], [1]]),
        Puzzle([[11]], [[1], [], [1]]),
        Puzzle([[1, 1]], [[1], None, [1]]),
        Puzzle([[1, 1]], [[1], [], [1]], givens=["#??"]),
        Puzzle([[1, 1]], [[1], [], [1]], givens=[".??"]),
        Puzzle([[1, 2], [3]], [[1], [2], [2], [2]]),
        Puzzle([[2, 1], [3]], [[1], [2], [2], [2]]),
        Puzzle([[(1, "a")]], [[(1, "a")]], palette=red),
        Puzzle([[(1, "a")]], [[(1, "a")]], palette=blue),
        Puzzle([[(1, "r")]], [[(1, "r")]], palette={"r": "#ff0000"}),
    ]
    twins = [report.duplicate for report in check(puzzles, jobs=1)]
    assert twins == [*[None] * 9, (None, 7, "identical")]
