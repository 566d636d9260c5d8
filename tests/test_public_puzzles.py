"""Verdicts on other people's puzzles, which cannot be shipped with the project."""

import os
from itertools import islice
from pathlib import Path

import pytest

from nonokit import read, read_all, solve, solve_many
from tests.support.oracles import fits

FOLDER = Path(os.environ.get("NONOKIT_PUZZLES", ""))

pytestmark = pytest.mark.skipif(
    not os.environ.get("NONOKIT_PUZZLES"),
    reason="set NONOKIT_PUZZLES to a folder of public puzzles (survey/, pictures/, tournament/)",
)


def files(pattern):
    found = sorted(FOLDER.glob(pattern))
    assert found, f"{FOLDER} has no {pattern}"
    return found


def test_the_survey():
    for path in files("survey/*.non"):
        result = solve(read(path), timeout=120)
        assert result.verdict == ("multiple" if path.stem in ("knotty", "faase") else "unique"), (
            path
        )
        assert all(fits(result.puzzle, grid) for grid in result.solutions)


def test_pictures_solve_to_their_goals(engine):
    for path in files("pictures/**/*.non"):
        puzzle = read(path)
        assert solve(puzzle, engine=engine, timeout=120).solutions == (puzzle.goal,), path


def test_a_sample_of_each_tournament():
    for path in files("tournament/*.txt"):
        puzzles = list(read_all(path))
        assert len(puzzles) == 1000
        for result in solve_many(islice(puzzles, 0, None, 20), first=True, timeout=120):
            assert fits(result.puzzle, result.solution)


def test_stubborn_puzzles_with_a_solution_are_never_said_to_have_none():
    for path in files("stubborn/random-*.non"):
        assert solve(read(path), budget=200_000).verdict != "none", path
