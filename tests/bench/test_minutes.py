from random import Random

import numpy as np
import pytest

from bench.commands.minutes import (
    Formula,
    Sample,
    fitted_to_ratings,
    fitted_to_times,
    rank_correlation,
    sample_of,
)
from nonokit import Level

TRUE = Formula(np.array([0.02, 0.03, 0.2, 0.1, 0.05, 0.01, 1.0, 10.0]), 1.7, 0.6)
FILE = 'id {}\nmedium_time "1:02:30"\nwidth 2\nheight 1\nrows\n1\ncolumns\n1\n0\n'


def samples(level, count):
    """Their times follow a known formula, and their ratings follow their times."""
    rng = Random(level)
    for number in range(count):
        stalled = [rng.randint(4, 9) * (level is one) for one in (Level.LOOKAHEAD, Level.SEARCH)]
        measures = [rng.randint(1, most) for most in (3000, 500, 100, 300, 100, 2500)] + stalled
        sample = Sample(number, (5, 5), False, level, 1, 1, measures, 0, 0)
        (log_minutes,) = TRUE.log_minutes([sample])
        yield sample._replace(time=np.exp(log_minutes), rating=1 + log_minutes / 2)


def test_the_fit_finds_the_formula_behind_the_times_and_the_ratings():
    timed = list(samples(Level.HARD, 200))
    rated = [*timed, *samples(Level.LOOKAHEAD, 20), *samples(Level.SEARCH, 20)]
    found = fitted_to_ratings(fitted_to_times(timed), rated)
    assert found.weights == pytest.approx(TRUE.weights, rel=0.05)
    assert found[1:] == pytest.approx(TRUE[1:])


def test_only_odd_ids_are_read(tmp_path):
    for number in 1, 2:
        (tmp_path / f"{number}.non").write_text(FILE.format(number))
    assert sample_of(tmp_path / "1.non").time == 62.5
    assert sample_of(tmp_path / "2.non") is None


def test_tied_values_share_their_ranks():
    assert rank_correlation([1, 20, 300], [9, 5, 4]) == pytest.approx(-1)
    assert rank_correlation([5, 1, 5, 9], [2, 1, 3, 4]) == pytest.approx(0.9**0.5)
