"""A puzzle's minutes, as people read them. The site's `minutes.js` says the same."""

import math
from collections.abc import Iterable

from nonokit.logic.levels import Level

# An estimate is good only to a factor of about 1.5, so a longer time is rounded more coarsely.
# Each pair is a number of minutes, and the step to which a time below it is rounded.
_STEPS = ((10, 1), (20, 2), (60, 5), (120, 15), (240, 30), (1200, 60), (6000, 300))
# The times that the estimate was fitted to are all of puzzles that line logic solves.
_EXTRAPOLATED = (Level.LOOKAHEAD, Level.SEARCH)


def is_extrapolated(grade: str | None) -> bool:
    return grade in _EXTRAPOLATED


def rounded_estimate(minutes: float, grade: str | None) -> tuple[str, int]:
    """Returns "under", "about", "roughly" or "over", and the whole minutes that follow it."""
    if minutes < 1 and not is_extrapolated(grade):
        return "under", 1
    step = next((step for below, step in _STEPS if minutes < below), None)
    if step is None:
        return "over", _STEPS[-1][0]
    rounded = max(1, step * math.floor(minutes / step + 0.5))
    return "roughly" if is_extrapolated(grade) else "about", rounded


def minutes_text(minutes: float, grade: str | None) -> str:
    """Returns words such as "about 12 min", or "roughly 12 min" if that is an extrapolation."""
    qualifier, rounded = rounded_estimate(minutes, grade)
    hours, rest = divmod(rounded, 60)
    words = [qualifier]
    if hours:
        words.append(f"{hours} h")
    if rest:
        words.append(f"{rest} min")
    return " ".join(words)


def minutes_note(grades: Iterable[str | None]) -> str:
    """Says whose times are shown, for puzzles of these grades."""
    note = "Times are estimated from those of typical players on griddlers.net"
    if any(map(is_extrapolated, grades)):
        return f"{note}, and extrapolated for puzzles beyond line logic."
    return f"{note}."
