import itertools
import os
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from multiprocessing import get_context

import psutil
import pytest

from nonokit import EngineError, PuzzleError, solve_many
from nonokit.batch import chunks
from nonokit.batch.running import run_each
from tests.batch.workloads import die_on, halve, meet, read_input, square, wait_for_stop
from tests.support.puzzles import AMBIGUOUS, EASY, IMPOSSIBLE
from tests.support.waiting import wait_until


def process_pool():
    return ProcessPoolExecutor(2, get_context("spawn"))


@pytest.fixture(scope="module", params=["own processes", "thread pool", "process pool"])
def executor(request):
    if request.param == "own processes":
        yield None
        return
    with ThreadPoolExecutor(2) if request.param == "thread pool" else process_pool() as pool:
        yield pool


class Counting(ThreadPoolExecutor):
    def __init__(self):
        super().__init__(2)
        self.sizes = []

    def submit(self, function, *arguments, **named):
        self.sizes.append(len(arguments[1]))
        return super().submit(function, *arguments, **named)


def test_outcomes_come_in_input_order(executor):
    found = run_each(square, range(3000), 2, executor, processes=True)
    assert list(found) == [number**2 for number in range(3000)]


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_parts_of_an_item_come_in_its_place(executor, jobs):
    items = [range(5), range(0), range(5, 6), range(6, 100), range(100, 102)]
    assert list(run_each(halve, items, jobs, executor, processes=True)) == list(range(102))


def test_errors_are_raised_in_their_turn(executor):
    def failing():
        yield from range(50)
        raise OSError("the disk is gone")

    for items, error in (failing(), OSError), ([*range(50), "bad", 1], ValueError):
        outcomes = run_each(square, items, 2, executor, processes=True)
        assert list(itertools.islice(outcomes, 50)) == [number**2 for number in range(50)]
        with pytest.raises(error):
            next(outcomes)


def test_puzzles_are_solved_on_an_executor(executor):
    results = solve_many([EASY, AMBIGUOUS, IMPOSSIBLE], jobs=2, executor=executor, engine="python")
    assert [result.verdict for result in results] == ["unique", "multiple", "none"]


def test_something_else_is_refused_as_an_executor():
    with pytest.raises(PuzzleError, match="Executor"):
        solve_many([EASY], executor="tcp://127.0.0.1:8786")


def test_quick_items_travel_in_large_chunks():
    with Counting() as pool:
        assert len(list(run_each(square, range(5000), 2, pool))) == 5000
    assert len(pool.sizes) < 5000 / 20


def test_a_slow_chunk_gives_back_the_rest(monkeypatch):
    def work(number, _):
        clock[0] += number >= 300
        calls.append(number)
        return number

    clock, calls = [0], []
    monkeypatch.setattr(chunks, "perf_counter", lambda: clock[0])
    with Counting() as pool:
        assert list(run_each(work, range(600), 2, pool)) == list(range(600))
    assert sorted(calls) == list(range(600))
    assert sum(pool.sizes) > 600
    assert len(pool.sizes) >= 300


def test_a_slow_item_bounds_how_far_the_input_is_read():
    def work(number, _):
        if number == 0:
            wait_until(lambda: len(done) >= 2 * chunks.WINDOW - 1)
        done.append(number)

    done, source = [], itertools.count()
    with ThreadPoolExecutor(2) as pool, closing(run_each(work, source, 2, pool)) as outcomes:
        next(outcomes)
    assert next(source) <= 3 * chunks.WINDOW


def test_processes_work_side_by_side(tmp_path):
    workers = set(run_each(meet, [tmp_path] * 2, 2, processes=True))
    assert len(workers - {os.getpid()}) == 2


def test_a_worker_does_not_wait_for_tasks_on_its_standard_input():
    # On Windows, numpy could not be loaded while it did.
    assert list(run_each(read_input, [1, 2], 2, processes=True)) == [b"", b""]


def test_only_the_item_that_kills_its_workers_is_given_up():
    items = [*range(30), "poison", *range(30)]
    found = run_each(die_on, items, 2, processes=True, lost=lambda item, _: f"lost {item}")
    assert list(found) == [*range(30), "lost poison", *range(30)]
    with pytest.raises(EngineError, match="workers died"):
        list(run_each(die_on, [1, "poison"], 2, processes=True))


def test_a_broken_executor_is_reported():
    with process_pool() as pool, pytest.raises(EngineError, match="workers died"):
        list(run_each(die_on, ["poison"], 2, pool))


def test_closing_ends_the_processes(tmp_path):
    started = tmp_path / "started"
    with closing(run_each(wait_for_stop, [None, tmp_path], 2, processes=True)) as outcomes:
        next(outcomes)
        wait_until(lambda: started.exists() and started.read_text())
    assert not psutil.pid_exists(int(started.read_text()))


def test_closing_stops_the_work_on_a_thread_pool(tmp_path):
    with ThreadPoolExecutor(2) as pool:
        outcomes = run_each(wait_for_stop, [None, tmp_path], 2, pool)
        next(outcomes)
        wait_until((tmp_path / "started").exists)
        outcomes.close()
    assert (tmp_path / "stopped").exists()
