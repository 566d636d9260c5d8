"""Fewer words for a step in colour, for when a hint would otherwise be too long to follow.

They say where each block must lie and what follows from that. They leave it to the drawing to show
what becomes of the other blocks.
"""

from collections.abc import Sequence

from nonokit.bitsets import union
from nonokit.clues import Line
from nonokit.logic.line.cell_sets import between
from nonokit.logic.line.line_facts import Extent, Rule
from nonokit.logic.steps import Step
from nonokit.logic.wording import block_name, cells, spoken_line


def brief_reason(step: Step, names: Sequence[str]) -> str | None:
    """Returns None for a step that has no briefer words than its own."""
    return _Brief(step, names).reason() if step.change and step.change.before.is_plain else None


class _Brief:
    def __init__(self, step: Step, names: Sequence[str]) -> None:
        assert step.facts and step.change, "the step is on one line"
        self._facts, (puzzle, self._state, self._lost) = step.facts, step.change
        self._line, self._names = spoken_line(puzzle, Line(step.axis, step.line)), names

    def reason(self) -> str | None:
        facts = self._facts
        words = None
        if facts.rule in (Rule.SLACK, Rule.OVERLAP):
            words = next(map(self._overlap, filter(self._covers, facts.blocks)), None)
        elif facts.rule is Rule.GLUE and len(facts.blocks) == 1:
            words = self._glue(facts.blocks[0])
        elif facts.rule is Rule.OUT_OF_REACH:
            words = self._out_of_reach()
        if not words:
            return None
        if facts.covers_filled or facts.runs:
            return f"In {self._line}, for the blocks to fit the marks, {words}"
        if len(self._state.blocks) > 1:
            return f"In {self._line}, with room for every block, {words}"
        return f"In {self._line}, {words}"

    def _cells(self, which: int) -> str:
        return cells(which, self._line)

    def _name(self, extent: Extent) -> str:
        return block_name(self._state, extent.block, self._names)

    def _room(self, extent: Extent) -> int:
        return between(extent.first, extent.last + self._state.blocks[extent.block].length)

    def _covers(self, extent: Extent) -> bool:
        """Tells whether all that the step does is to paint cells that this block always covers."""
        length, color, _ = self._state.blocks[extent.block]
        covered = between(extent.last, extent.first + length)
        return not self._lost[color] and not union(self._lost) & ~covered

    def _lies(self, extent: Extent) -> str:
        is_painted = not self._state.without(self._lost).open & self._room(extent)
        where = "on" if extent.first == extent.last and is_painted else "within"
        return f"{self._name(extent)} must lie {where} {self._cells(self._room(extent))}"

    def _overlap(self, extent: Extent) -> str:
        if extent.first == extent.last:
            return f"{self._lies(extent)}."
        return f"{self._lies(extent)}, so it always covers {self._cells(union(self._lost))}."

    def _glue(self, extent: Extent) -> str | None:
        (run,), marked = self._facts.runs, union(self._lost)
        color = self._state.blocks[extent.block].color
        if self._lost[color]:
            return None
        start, end = self._state.gap_around(run.start, color)
        wall = start - 1 if self._facts.side == "start" else end
        stop = "The edge"
        if 0 <= wall < self._state.size:
            stop = f"{self._cells(1 << wall).capitalize()} cannot be {self._names[color]} and"
        own = self._cells(between(run.start, run.end))
        spreads = f"{stop} stops it, so it also covers {self._cells(marked)}"
        return f"{self._name(extent)} must cover {own}. {spreads}."

    def _out_of_reach(self) -> str:
        extents = self._facts.blocks
        lie = ", and ".join(map(self._lies, extents))
        if len(extents) == 2:
            return f"{lie}. No block goes between them."
        beyond = "before" if self._facts.side == "start" else "after"
        return f"{lie}. No block is left to go {beyond} it."
