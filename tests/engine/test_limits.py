"""Limits on time, work and memory. Reaching one must never look like "no solution"."""

import subprocess
import sys

import pytest

from nonokit import LimitError, OutOfMemoryError, Puzzle, solutions, solve
from nonokit.engine import limits
from tests.support.oracles import allows, options_of
from tests.support.puzzles import EASY, NEEDS_SEARCH, hopeless, puzzle_of, random_picture, rooks
from tests.support.waiting import GUARD


@pytest.mark.parametrize(
    "limit",
    [{"timeout": 0}, {"timeout": 0.05}, {"budget": 0}, {"budget": 50_000}, {"logic": True}],
    ids=str,
)
def test_a_limit_gives_unknown(engine, limit):
    result = solve(hopeless(), engine=engine, **limit)
    assert (result.verdict, result.stopped_by) == ("unknown", *limit)
    assert allows(options_of(result.partial, ".#"), random_picture(1, 150, 150, 0.45))
    with pytest.raises(LimitError) as caught:
        _ = result.solution
    assert str(caught.value) == result.reason


def test_a_timeout_stops_every_racer(engines):
    result = solve(hopeless(), timeout=0.4, jobs=3)
    assert (result.verdict, result.stopped_by) == ("unknown", "timeout")
    assert not engines.open


def test_logic_shows_where_it_stalls(engine):
    result = solve(NEEDS_SEARCH, logic=True, engine=engine)
    assert (result.partial.rows, result.line_solvable) == (("????", "...#", "????"), False)


def test_line_solvable_is_open_until_line_logic_ends(engine):
    result = solve(EASY, max_sweeps=0, engine=engine)
    assert (result.verdict, result.line_solvable) == ("unknown", None)


@pytest.mark.parametrize("letters", ["#", "aaaaaab"])
@pytest.mark.parametrize("seed", range(5))
def test_wherever_the_budget_ends_the_answer_is_sound(engine, seed, letters):
    side = 16 if engine == "native" else 8
    puzzle = puzzle_of(random_picture(seed, side, side, 0.4, letters), letters)
    whole = solve(puzzle, engine=engine)
    for budget in range(0, whole.work, whole.work // 25 + 1):
        result = solve(puzzle, budget=budget, engine=engine)
        assert result.verdict in ("unknown", "solved", whole.verdict)
        assert (result.stopped_by == "budget") == (result.verdict != whole.verdict)
        assert result.solutions == whole.solutions[: len(result.solutions)]
        if result.verdict == "unknown":
            options = options_of(result.partial, puzzle.symbols)
            assert all(allows(options, grid) for grid in whole.solutions)


def test_a_count_that_is_cut_short_is_not_exact(engine):
    result = solve(rooks(14), count=True, budget=100_000, engine=engine)
    assert (result.verdict, result.stopped_by, result.count_exact) == ("multiple", "budget", False)


def test_the_iterator_raises_at_a_limit_rather_than_ending(engine):
    with pytest.raises(LimitError, match="work budget of 5,000"):
        list(solutions(rooks(14), budget=5_000, engine=engine))
    with pytest.raises(LimitError, match="time limit"):
        list(solutions(rooks(14), timeout=0.01, engine=engine))


@pytest.mark.parametrize(
    ("puzzle", "options"),
    [
        (puzzle_of(random_picture(3, 22, 22, 0.36)), {}),
        (puzzle_of(random_picture(3, 50, 50, 0.33)), {"budget": 40_000}),
        (rooks(14), {"budget": 30_000, "count": True}),
    ],
    ids=["to the end", "in the search", "in a count"],
)
def test_neither_slices_nor_runs_change_the_result(monkeypatch, puzzle, options):
    expected = solve(puzzle, **options)
    for size in limits.SLICE, 7, 10**9:
        monkeypatch.setattr(limits, "SLICE", size)
        result = solve(puzzle, **options)
        assert (result, result.work) == (expected, expected.work)


def test_a_budget_is_repeatable_with_several_jobs():
    options = {"budget": 40_000, "puzzle": puzzle_of(random_picture(3, 25, 25, 0.35))}
    assert solve(jobs=4, **options) == solve(**options)


def test_too_small_a_memory_budget_is_an_error(engines):
    with pytest.raises(OutOfMemoryError, match="budget is 1 MB"):
        solve(Puzzle([[1] * 100] * 500, [[1] * 100] * 500), memory=1, timeout=GUARD)
    assert not engines.open


STARVED = """
import resource, nonokit
big = nonokit.Puzzle([[1] * 200] * 1000, [[1] * 200] * 1000)
small = nonokit.Puzzle([[1]], [[1]])
nonokit.solve(small)
with open("/proc/self/statm") as statm:
    used = int(statm.read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + ({spare} << 20),) * 2)
try:
    nonokit.solve(big, memory=100_000)
except nonokit.OutOfMemoryError:
    print("out of memory, then", nonokit.solve(small).verdict)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS and /proc")
@pytest.mark.parametrize("spare", [1, 12, 30])
def test_really_running_out_of_memory_is_an_error_and_not_a_crash(spare):
    command = [sys.executable, "-c", STARVED.format(spare=spare)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=GUARD)
    assert (done.stdout, done.stderr) == ("out of memory, then unique\n", "")
