"""Decides which marks were not read clearly enough to hold against the player.

A mark that agrees with the solution needs no more proof. Any other may be a mistake, or only a
cursor, a smudge or a glint, so it must look plainly like the player's other marks of its kind.
"""

import numpy as np
from numpy.typing import NDArray

from nonokit.grid import UNKNOWN
from nonokit.scanning.marks.looks import MOST_COMPARED, Looks, differences
from nonokit.scanning.pixels import Flags, Floats

# A highlight changes a cell's colour but not its pattern, so the colour counts for less.
_COLOR_WEIGHT = 0.15
# A clear mark is at most this share as far from its own kind as from any other.
_CLEAR_SHARE = 0.6


def with_doubts(
    looks: Looks, marks: NDArray[np.str_], is_right: Flags, is_evident: Flags
) -> tuple[NDArray[np.str_], Flags]:
    """Returns the marks without those that are more like untouched cells, and which are in doubt.

    `is_right` says which agree with the solution. `is_evident` says which are clear by themselves,
    and decides for a mark that has no other of its kind.
    """
    colors = looks.insides.mean((1, 2), keepdims=True)
    patterns = looks.insides - (1 - _COLOR_WEIGHT) * colors
    is_suspect = (marks != UNKNOWN) & ~is_right
    # Without a solution no mark is known to be right, so each is compared with all the rest.
    is_model = ~is_suspect if is_right.any() else np.ones(len(marks), bool)
    suspects = np.nonzero(is_suspect)[0]
    nearest = {
        mark: _nearest(patterns, is_suspect, is_model & (marks == mark))
        for mark in {UNKNOWN, *marks.tolist()}
    }
    marks, is_doubtful = marks.copy(), np.zeros(len(marks), bool)
    for n, cell in enumerate(suspects):
        own = nearest[marks[cell]][n]
        other = min(apart[n] for mark, apart in nearest.items() if mark != marks[cell])
        if own == np.inf:
            is_doubtful[cell] = not is_evident[cell]
            continue
        is_doubtful[cell] = own > _CLEAR_SHARE * other
        if nearest[UNKNOWN][n] < own:
            marks[cell] = UNKNOWN
    return marks, is_doubtful


def _nearest(patterns: Floats, is_suspect: Flags, is_model: Flags) -> Floats:
    """Returns how far each suspect is from the nearest model, other than itself."""
    suspects, models = np.nonzero(is_suspect)[0], np.nonzero(is_model)[0]
    models = models[:: 1 + len(models) // MOST_COMPARED]
    if not (len(suspects) and len(models)):
        return np.full(len(suspects), np.inf)
    apart = differences(patterns[suspects], patterns[models])
    return np.asarray(np.where(suspects[:, None] == models, np.inf, apart).min(1))
