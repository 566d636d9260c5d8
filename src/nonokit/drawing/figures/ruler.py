"""Where a figure's cells lie across the drawing."""

from nonokit.drawing.figures.figure import Figure
from nonokit.drawing.figures.folding import Slots

WIDTH = 340
"""A figure fits a phone's screen at its own size, unless very many of its cells matter."""
LEFT, _RIGHT = 40, 6
_ROOMY_SLOTS, _MOST_SLOTS = 20, 30
_NARROWEST, _WIDEST = 7, 24


class Ruler:
    def __init__(self, figure: Figure) -> None:
        self.slots = Slots(figure, _ROOMY_SLOTS, _MOST_SLOTS)
        # Whole and half units keep the SVG short.
        fitting = (WIDTH - LEFT - _RIGHT) * 2 // len(self.slots) / 2
        self.pitch = min(max(fitting, _NARROWEST), _WIDEST)
        self.right = LEFT + self.pitch * len(self.slots)
        self.width = max(WIDTH, self.right + _RIGHT)

    def span(self, cells: range) -> tuple[float, float]:
        """Returns the left edge and the width of some cells."""
        first, last = self.slots.of[cells[0]], self.slots.of[cells[-1]]
        return LEFT + first * self.pitch, (last + 1 - first) * self.pitch

    def middle(self, cell: int) -> float:
        return LEFT + (self.slots.of[cell] + 0.5) * self.pitch
