"""Warnings of what tracing lost of a picture, with what would keep more."""

from collections.abc import Iterator

from nonokit.author.making.result import MakeWarning
from nonokit.author.options import MAX_SIDE, STYLES, TracingOptions
from nonokit.author.tracing.palettes import main_colors
from nonokit.author.tracing.pixels import is_gray
from nonokit.author.tracing.tracer import Candidate
from nonokit.remedies import Action, Remedy

POOR_FIDELITY = 0.45
"""Below this, a picture is seldom recognised."""
# Another style is worth trying if its fidelity is higher by this much.
_BETTER = 0.08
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


def lost_detail(traced: Candidate, best: Candidate | None) -> MakeWarning:
    """`best` is the picture in whichever style keeps most of it, if that is known."""
    side, remedies = max(traced.placement.grid), []
    if side < MAX_SIDE:
        larger = min(5 * round(0.3 * side + 0.6), MAX_SIDE)
        remedies.append(Remedy(Action.USE_SIZE, str(larger)))
    if best and best.fidelity > traced.fidelity + _BETTER:
        remedies.append(Remedy(Action.USE_STYLE, best.style))
    else:
        remedies.append(Remedy(Action.COMPARE_STYLES, str(len(STYLES))))
    return MakeWarning("lost_detail", "Much of the picture was lost", tuple(remedies))
