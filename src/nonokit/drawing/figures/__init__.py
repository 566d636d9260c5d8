"""Draws the figure of a step in one line: the clue, the numbered line, and the tracks under it."""

from nonokit.clues import clue_text
from nonokit.drawing.figures.blocks import heading_shapes, track_shapes
from nonokit.drawing.figures.cells import LINE_BOTTOM, line_shapes
from nonokit.drawing.figures.figure import Figure, stretches_of
from nonokit.drawing.figures.ruler import Ruler
from nonokit.drawing.scheme import Role
from nonokit.drawing.shapes import Box, Drawing
from nonokit.drawing.svg import to_svg
from nonokit.grid import FILLED, UNKNOWN


def figure_svg(figure: Figure) -> str:
    return to_svg(figure_drawing(figure), figure_label(figure))


def figure_label(figure: Figure) -> str:
    """Says briefly what is drawn. The step's own words, which go with it, give the reason."""
    shown = "; ".join(track.label for track in figure.tracks if track.label)
    # A screen reader would pass over a question mark.
    clue = clue_text(figure.clue).replace(UNKNOWN + FILLED, UNKNOWN).replace(UNKNOWN, "blot ")
    return f"Drawing of {figure.line}, with the clue {' '.join(clue.split())}: {shown}."


def figure_drawing(figure: Figure) -> Drawing:
    """The size does not depend on whether the figure is concluded, so a page need not jump."""
    ruler = Ruler(figure)
    tracks = track_shapes(figure, ruler, LINE_BOTTOM + 9)
    # Bands lead the eye from the decided cells down through the tracks.
    bands = [
        Box(x, LINE_BOTTOM, width, tracks.last_bar - LINE_BOTTOM + 2, Role.DECIDED_BAND)
        for x, width in map(ruler.span, stretches_of(figure.decided))
        if figure.bars
    ]
    shapes = [*bands, *heading_shapes(figure, ruler), *line_shapes(figure, ruler), *tracks.shapes]
    return Drawing(ruler.width, tracks.bottom, shapes, Role.BACKGROUND)
