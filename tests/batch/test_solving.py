import itertools
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

from nonokit import PuzzleError, solve, solve_many
from nonokit.batch.chunks import WINDOW
from nonokit.batch.running import run_each
from nonokit.engine.options import Settings, thread_count
from nonokit.engine.solving import solve_with
from tests.support.puzzles import EASY, hopeless, puzzle_of, random_picture
from tests.support.waiting import GUARD, wait_until

ROOT = Path(__file__).parents[2]
with_and_without_threads = pytest.mark.parametrize("jobs", [1, 3])


@pytest.mark.parametrize("jobs", [1, 3, None])
def test_results_come_in_input_order(jobs):
    puzzles = [puzzle_of(random_picture(seed, 2 + seed % 15, 12, 0.4)) for seed in range(100)]
    found = [(result.puzzle, result.verdict) for result in solve_many(puzzles, jobs=jobs)]
    assert found == [(puzzle, solve(puzzle).verdict) for puzzle in puzzles]


def test_order_holds_when_the_first_finishes_last():
    last_done = threading.Event()

    def work(number, _):
        if number == 0:
            assert last_done.wait(GUARD)
        elif number == 49:
            last_done.set()
        return number

    assert list(run_each(work, range(50), 2)) == list(range(50))


def test_every_core_is_used_by_default():
    cores = thread_count(None)
    everyone = threading.Barrier(cores, timeout=GUARD)
    arrivals = run_each(lambda *_: everyone.wait(), range(cores), None)
    assert sorted(arrivals) == list(range(cores))


@with_and_without_threads
def test_no_puzzles(jobs):
    assert list(solve_many([], jobs=jobs)) == []


@with_and_without_threads
def test_an_endless_input_is_read_as_needed(jobs):
    taken = itertools.count()
    results = solve_many((EASY for _ in taken), jobs=jobs)
    assert next(taken) == 0
    assert next(results).verdict == "unique"
    results.close()
    assert next(taken) <= WINDOW * jobs + 1


@with_and_without_threads
def test_limits_apply_to_each_puzzle(jobs):
    results = solve_many([EASY, hopeless(), EASY], jobs=jobs, budget=20_000)
    assert [result.verdict for result in results] == ["unique", "unknown", "unique"]


@with_and_without_threads
def test_errors_are_raised_in_their_turn(jobs):
    def failing():
        yield EASY
        raise OSError("the disk is gone")

    for puzzles, error in (failing(), OSError), ([EASY, "not a puzzle", EASY], PuzzleError):
        results = solve_many(puzzles, jobs=jobs)
        assert next(results).verdict == "unique"
        with pytest.raises(error):
            next(results)


def test_bad_options_are_refused_before_any_work():
    with pytest.raises(PuzzleError, match="jobs"):
        solve_many([EASY], jobs=0)
    with pytest.raises(PuzzleError, match="count is True or False, and limit says how far"):
        solve_many([EASY], count=5)


def test_one_puzzle_needs_no_list():
    assert list(solve_many(EASY)) == [solve(EASY)]


def test_closing_stops_the_work(engines):
    def work(puzzle, limits):
        if puzzle is EASY:
            wait_until(lambda: engines.open)
        outcomes.append(solve_with(Settings(timeout=GUARD), puzzle, limits))

    outcomes, before = [], set(threading.enumerate())
    results = run_each(work, [EASY, hopeless(), hopeless(), hopeless()], 2)
    with closing(results):
        next(results)
    assert [result.verdict for result in outcomes] == ["unique"]
    assert not engines.open
    assert set(threading.enumerate()) <= before


@pytest.mark.parametrize("count", [1, 5])
def test_idle_threads_race_on_the_last_puzzle(count):
    def work(number, limits):
        wait_until(lambda: number < count - 1 or limits.threads.count == 2)
        return limits.threads.count

    assert list(run_each(work, range(count), 3))[-1] == 2


def test_a_program_that_drops_the_results_still_exits():
    code = (
        "import nonokit; from tests.support.puzzles import EASY, hopeless;"
        "results = nonokit.solve_many([EASY, hopeless(), hopeless()], jobs=2); next(results)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True, timeout=GUARD)
