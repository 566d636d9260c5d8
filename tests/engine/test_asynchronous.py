import asyncio

import pytest

from nonokit import PuzzleError, solve, solve_async
from tests.support.puzzles import AMBIGUOUS, EASY, IMPOSSIBLE, hopeless
from tests.support.waiting import GUARD


async def until(condition):
    async with asyncio.timeout(GUARD):
        while not condition():
            await asyncio.sleep(0.002)


def test_it_gives_what_solve_gives(engine):
    puzzles = [EASY, AMBIGUOUS, IMPOSSIBLE]

    async def together():
        return await asyncio.gather(*(solve_async(puzzle, engine=engine) for puzzle in puzzles))

    assert asyncio.run(together()) == [solve(puzzle, engine=engine) for puzzle in puzzles]


def test_errors_reach_the_caller():
    with pytest.raises(PuzzleError, match="timeout"):
        asyncio.run(solve_async(EASY, timeout=-1))


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_loop_runs_on_and_cancelling_stops_the_work(engines, jobs):
    async def cancel_midway():
        task = asyncio.create_task(solve_async(hopeless(), jobs=jobs, timeout=2 * GUARD))
        await until(lambda: len(engines.open) == jobs)
        assert not task.done()
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        await until(lambda: not engines.open)

    asyncio.run(cancel_midway())
