"""A puzzle's minutes, as people read them. The site's `minutes.js` says the same."""

import math
from collections.abc import Iterable

from nonokit.logic.levels import Level

# An estimate is good only to a factor of about 1.5, so a longer time is rounded more coarsely.
# Each pair is a number of minutes, and the step to which a time below it is rounded.
_STEPS = ((10, 1), (20, 2), (60, 5), (120, 15), (240, 30), (1200, 60), (6000, 300))
# The times that the estimate was fitted to are all of puzzles that line logic solves.
_EXTRAPOLATED = (Level.LOOKAHEAD, Level.SEARCH)


def minutes_text(minutes: float, grade: str | None) -> str:
    """Returns words such as "about 12 min", or "roughly 12 min" if that is an extrapolation."""
    is_extrapolated = grade in _EXTRAPOLATED
    if minutes < 1 and not is_extrapolated:
        return "under 1 min"
    step = next((step for below, step in _STEPS if minutes < below), None)
    if step is None:
        return f"over {_STEPS[-1][0] // 60} h"
    hours, rest = divmod(max(1, step * math.floor(minutes / step + 0.5)), 60)
    words = ["roughly" if is_extrapolated else "about"]
    if hours:
        words.append(f"{hours} h")
    if rest:
        words.append(f"{rest} min")
    return " ".join(words)


def minutes_note(grades: Iterable[str | None]) -> str:
    """Says whose times are shown, for puzzles of these grades."""
    note = "Times are estimated from those of typical players on griddlers.net"
    if any(grade in _EXTRAPOLATED for grade in grades):
        return f"{note}, and extrapolated for puzzles beyond line logic."
    return f"{note}."
