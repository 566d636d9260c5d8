"""The tracks that differ where a line's clue has a blot or a cap."""

from collections.abc import Sequence

from nonokit.bitsets import positions
from nonokit.clues import Axis
from nonokit.drawing.figures.figure import Track
from nonokit.logic.figures.tracks import Tracks, under_one_label
from nonokit.logic.line.cell_sets import lowest
from nonokit.logic.line.line_facts import LineFacts
from nonokit.logic.line.state import CellsByColor, LineState
from nonokit.logic.line.views import END, START

_MOST_KINDS = 3


def tracks_for(
    facts: LineFacts,
    line: LineState,
    lost: CellsByColor,
    axis: Axis,
    symbols: str,
    names: Sequence[str],
) -> Tracks:
    """Returns the tracks of a step on a line with any clue."""
    kind = Tracks if line.is_plain else _CapTracks if line.is_capped else _BlotTracks
    return kind(facts, line, lost, axis, symbols, names)


class _BlotTracks(Tracks):
    def _both_pushes(self) -> list[Track]:
        """A blot stretches where another block would slide, so this shows its least or its most."""
        (j,), facts = self.lit, self._facts
        first, last = self._extents[j]
        if not self._line.is_blot(j) or first == last:
            return super()._both_pushes()
        name = self._name(j)
        if not self._lost[0]:
            return [Track("way", f"{name} at its longest", (self._bar(j, first, last + 1),))]
        if facts.runs:
            start, end = facts.runs[0].start, facts.runs[-1].end
        else:
            start, end = self._line.pushed_span(j, END)[0], self._line.pushed_span(j, START)[1]
        return [Track("way", f"{name} covers at least this", (self._bar(j, start, end),))]


class _CapTracks(Tracks):
    def _glue(self) -> list[Track]:
        """Lays each kind of block over the run, or the only kind as far to each side as it goes."""
        (run,) = self._facts.runs
        cells = run.start, run.end, self._symbols.index(run.color)
        places = {j: over for j in run.owners if (over := self._view.places_over(j, *cells))}
        kinds = list({self._line.kind(j): j for j in places}.values())
        if len(kinds) > 1:
            ways = [Track("way", "", (self._bar(j, lowest(places[j])),)) for j in kinds]
            return under_one_label(ways[:_MOST_KINDS], "it could be any of these")
        (j,), starts = kinds, sorted(start for over in places.values() for start in positions(over))
        if starts[0] == starts[-1]:
            return [Track("only", f"{self._name(j)} must lie here", (self._bar(j, starts[0]),))]
        return [self._pushed(side, [self._bar(j, starts[-side])]) for side in (START, END)]

    _full_length = _glue
