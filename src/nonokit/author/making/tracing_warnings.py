"""Warnings of what tracing lost of a picture, with what would keep more."""

import math
from collections.abc import Callable, Iterator

from nonokit.author.making.result import MakeWarning
from nonokit.author.options import MAX_SIDE, STYLES, TracingOptions
from nonokit.author.tracing.loss import Loss, loss_of
from nonokit.author.tracing.palettes import main_colors
from nonokit.author.tracing.pixels import is_gray
from nonokit.author.tracing.tracer import Candidate
from nonokit.puzzle import Puzzle
from nonokit.remedies import Action, Remedy

_TOLERATED_LOSS = 1.45
"""Above this score, a puzzle is seldom recognised."""
# Another style is worth trying if it loses no more than this share as much.
_BETTER = 0.85
# A size is advised that should bring the loss down to this, but it is at most this many times as
# large, and no larger than anyone would care to solve.
_AIMED_LOSS, _MOST_GROWTH, _LARGEST_SIDE = 1.0, 2.5, 100
_USUAL_COLORS = 5


def tracing_warnings(traced: Candidate, options: TracingOptions) -> Iterator[MakeWarning]:
    yield from _lost_colors(traced, options)
    yield from _resampled(traced)


def _lost_colors(traced: Candidate, options: TracingOptions) -> Iterator[MakeWarning]:
    is_pixel_art = traced.placement.own_cells is not None
    if is_gray(traced.sample) and not (is_pixel_art or options.colors):
        return
    count = len(main_colors(traced.sample, is_pixel_art))
    if options.colors and count > options.colors:
        kept = len(traced.puzzle.palette) or 1
        problem = f"The picture has {count} clear colours, which were merged into {kept}"
        yield MakeWarning("lost_colors", problem)
    elif not options.colors and (count > 1 or not is_gray(traced.sample)):
        enough = max(1, count if is_pixel_art else min(count, _USUAL_COLORS))
        remedy = Remedy(Action.USE_COLORS, str(enough))
        yield MakeWarning("lost_colors", "The picture's colours were dropped", (remedy,))


def _resampled(traced: Candidate) -> Iterator[MakeWarning]:
    own, size = traced.placement.own_cells, traced.placement.size
    if own is not None and (size[0] % own[0] or size[1] % own[1]):
        problem = f"The {own[0]}×{own[1]} pixel art was resampled to {size[0]}×{size[1]}"
        remedies = (Remedy(Action.KEEP_OWN_SIZE),) if max(own) <= MAX_SIDE else ()
        yield MakeWarning("resampled", problem, remedies)


def lost_detail(
    traced: Candidate,
    puzzle: Puzzle,
    trace_best: Callable[[], Candidate | None] = lambda: None,
) -> MakeWarning | None:
    """Warns if the puzzle, as it finally is, will hardly be known for its picture.

    `trace_best` gives the style that would be chosen if none were asked for. That takes time, so it
    is only called for a warning's advice.
    """
    loss = loss_of(traced, puzzle)
    if loss.score <= _TOLERATED_LOSS:
        return None
    remedies = [*_larger_size(traced, loss)]
    best = trace_best()
    if best and best.style != traced.style and _score(best) < _BETTER * loss.score:
        remedies.append(Remedy(Action.USE_STYLE, best.style))
    elif not loss.has_ground:
        remedies.append(Remedy(Action.CUT_OUT))
    else:
        remedies.append(Remedy(Action.COMPARE_STYLES, str(len(STYLES))))
    return MakeWarning("lost_detail", "Much of the picture was lost", tuple(remedies))


def _score(traced: Candidate) -> float:
    return loss_of(traced, traced.puzzle).score


def _larger_size(traced: Candidate, loss: Loss) -> Iterator[Remedy]:
    """The loss of a drawing falls about in proportion as its side grows."""
    side = max(traced.placement.size)
    if side < _LARGEST_SIDE and not traced.placement.fits_own_cells:
        larger = side * min(loss.score / _AIMED_LOSS, _MOST_GROWTH)
        yield Remedy(Action.USE_SIZE, str(min(5 * math.ceil(larger / 5), _LARGEST_SIDE)))
