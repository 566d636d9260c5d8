"""A picture as cells, in one style or several, before any repair."""

from typing import TYPE_CHECKING, NamedTuple

from nonokit.author.making.result import AS_DRAWN
from nonokit.author.options import THRESHOLD, TracingOptions
from nonokit.author.repairing import picture_of
from nonokit.engine.limits import Limits
from nonokit.extras import require
from nonokit.logic.levels import Level
from nonokit.puzzle import CREDITS, Puzzle
from nonokit.variants import refuse_variant

if TYPE_CHECKING:
    from PIL.Image import Image

    from nonokit.author.tracing.tracer import Candidate


class Drawing(NamedTuple):
    puzzle: Puzzle
    """It may not be fair yet."""
    traced: "Candidate | None" = None
    """This is None for a puzzle that is used as it is."""

    @property
    def style(self) -> str:
        return self.traced.style if self.traced else AS_DRAWN

    @property
    def is_resampled(self) -> bool:
        """Whether tracing chose its cells, so that a repair need only keep the likeness."""
        return self.traced is not None and not self.traced.placement.fits_own_cells


def drawings(
    found: "Image | Puzzle", options: TracingOptions, level: Level, limits: Limits, most: int = 1
) -> list[Drawing]:
    """Gives up to `most`, each in another style. The one asked for, or the best, comes first."""
    kept = []
    if isinstance(found, Puzzle):
        own = found.width, found.height
        if options.sides in ((), own, (max(own),)) and not options.repaints:
            kept, options = [Drawing(found)], options._replace(sides=own)
    if len(kept) == most:
        return kept
    limits.check()
    require("numpy", "pictures")
    from nonokit.author.tracing.pixels import painted, pixels_of
    from nonokit.author.tracing.tracer import candidates

    credits = {}
    if isinstance(found, Puzzle):
        refuse_variant(found.variant, "tracing at another size or in another style")
        credits = {name: getattr(found, name) for name in CREDITS}
        if not options.repaints:
            colors = len(found.palette) or None
            options = options._replace(colors=colors, style="shaded" if colors else THRESHOLD)
        pixels = painted(picture_of(found, limits), found)
    else:
        pixels = pixels_of(found)
    traced = candidates(pixels, options, most, level, limits)[len(kept) :]
    return kept + [Drawing(each.puzzle.replace(**credits), each) for each in traced]
