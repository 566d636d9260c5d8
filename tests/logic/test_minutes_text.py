import re

import pytest

from nonokit import explain
from nonokit.logic.minutes import minutes_text
from tests.support.puzzles import AMBIGUOUS, EASY, NEEDS_SEARCH


@pytest.mark.parametrize(
    ("minutes", "grade", "text"),
    [
        (0.99, "easy", "under 1 min"),
        (1, None, "about 1 min"),
        (4.5, "hard", "about 5 min"),
        (12.9, "expert", "about 12 min"),
        (23, "hard", "about 25 min"),
        (58, "hard", "about 1 h"),
        (94, "hard", "about 1 h 30 min"),
        (377, "hard", "about 6 h"),
        (2e7, "search", "over 100 h"),
        (0.2, "lookahead", "roughly 1 min"),
        (41, "search", "roughly 40 min"),
    ],
)
def test_the_words(minutes, grade, text):
    assert minutes_text(minutes, grade) == text


def test_rounding_keeps_the_order_and_stays_close():
    last = 0
    for minutes in (4 * 1.01**power for power in range(730)):
        hours, rest = re.fullmatch(
            r"about(?: (\d+) h)?(?: (\d+) min)?", minutes_text(minutes, "hard")
        ).groups(0)
        said = 60 * int(hours) + int(rest)
        assert last <= said == pytest.approx(minutes, rel=0.125)
        last = said


def test_an_explanation_gives_the_time_and_whose_it_is_in_place_of_the_effort():
    for puzzle, is_extrapolated in (EASY, False), (NEEDS_SEARCH, True):
        found = explain(puzzle)
        assert f"Time: {minutes_text(found.grading.minutes, found.grade)}." in found.text
        assert "griddlers.net" in found.text and "Effort" not in found.text
        assert ("extrapolated" in found.text) == is_extrapolated
    assert "Time" not in explain(AMBIGUOUS).text
