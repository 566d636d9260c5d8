"""The time that people should read for a puzzle. No test may hold one, as the fit can change."""

from nonokit import grade
from nonokit.logic.minutes import minutes_text


def time_of(puzzle):
    grading = grade(puzzle)
    return minutes_text(grading.minutes, grading.level)
