"""The phrases that the sentences of several rules share, for one step on one line."""

from collections.abc import Sequence

from nonokit.bitsets import union
from nonokit.clues import Line
from nonokit.logic import wording
from nonokit.logic.line.cell_sets import between, stretches
from nonokit.logic.line.line_facts import LineFacts, Run
from nonokit.logic.line.piece_views import view_of
from nonokit.logic.line.state import CellsByColor, LineState
from nonokit.logic.line.views import END, START
from nonokit.logic.wording import DIRECTIONS, EDGES, listed

BEYOND = "before", "after"


class Phrases:
    """`line` is as it stands before the step, and `lost` is what the step takes from it."""

    def __init__(
        self,
        facts: LineFacts,
        line: LineState,
        lost: CellsByColor,
        at: Line,
        symbols: str,
        names: Sequence[str],
    ) -> None:
        self._facts, self._line, self._lost = facts, line, lost
        self._at, self._symbols, self._names = at, symbols, names
        self._edges, self._directions = EDGES[at.axis], DIRECTIONS[at.axis]
        self._view = view_of(line)
        self._colored = len(symbols) > 2
        self._side = END if facts.side == "end" else START
        self._colors = [symbols.index(color) for color in facts.colors]
        self._blocks = [extent.block for extent in facts.blocks]
        self._left = [j for j in range(len(line.blocks)) if j not in facts.done]

    def _cells(self, which: int) -> str:
        return wording.cells(which, self._at)

    def _cell(self, position: int) -> str:
        return self._cells(1 << position)

    def _marked(self) -> str:
        return self._cells(union(self._lost))

    def _filled(self, which: int, color: int | None = None) -> str:
        """Returns a phrase such as "the filled cell in row 2" or "the red cells in rows 2 to 4"."""
        look = "filled" if color is None else self._names[color]
        return wording.the_cells(which, self._at, look)

    def _runs(self, *runs: Run) -> str:
        which = union([between(run.start, run.end) for run in runs])
        colors = set(map(self._color_of, runs))
        return self._filled(which, colors.pop() if len(colors) == 1 else None)

    def _color_of(self, run: Run) -> int:
        return self._symbols.index(run.color)

    def _length(self, j: int) -> int:
        return self._line.blocks[j].length

    def _name(self, j: int) -> str:
        return wording.block_name(self._line, j, self._names)

    def _any_of(self, blocks: Sequence[int]) -> str:
        return wording.any_of(self._line, blocks, self._names)

    def _color_list(self, word: str) -> str:
        return listed([self._names[color] for color in self._colors], word)

    def _wall(self, cell: int, color: int) -> str:
        """Names a cell that stops a block of this colour, by what the player sees in it."""
        for other in range(len(self._symbols)):
            if self._line.known(other) >> cell & 1:
                cross = f"the cross in {self._cell(cell)}"
                return self._filled(1 << cell, other) if other else cross
        return f"{self._cell(cell)}, which cannot be {self._names[color]}"

    def _gaps(self) -> list[int]:
        """Returns the gaps between crosses in which the step marks cells."""
        gaps = [between(*gap) for gap in stretches(self._line.uncrossed)]
        return [gap for gap in gaps if gap & union(self._lost)]

    def _too_short(self) -> str:
        gaps, marked = self._gaps(), union(self._lost)
        if marked == union(gaps) and not self._line.without(self._lost).open & marked:
            subject = "The space in {} is" if len(gaps) == 1 else "The spaces in {} are"
            return f"{subject.format(self._cells(marked))} too short for"
        verb = "is" if marked.bit_count() == 1 else "are"
        inside = "a space that is" if len(gaps) == 1 else "spaces that are"
        return f"{self._cells(marked).capitalize()} {verb} in {inside} too short for"

    def _closed_off(self, color: int) -> str:
        """Returns a sentence to append, if the step keeps a placed block from growing."""
        if not self._lost[color]:
            return ""
        if self._colored:
            return f" The cells next to it cannot be {self._names[color]}."
        return " The cell next to a complete block must be blank."

    def _effects(self) -> str:
        return wording.effects(self._line, self._lost, self._names, self._at)

    def _partly(self, color: int) -> str:
        """Says what a block does to just the cells that the step marks."""
        changed, missed = union(self._lost), self._lost[color]
        covered = self._line.without(self._lost).known(color) & changed
        if covered | missed != changed:
            return self._effects()
        deeds = ("covers", covered), ("cannot reach", missed)
        return listed([f"{verb} {self._cells(which)}" for verb, which in deeds if which])

    def _unreached(self) -> str:
        """Says that no block reaches just the cells that the step marks, in just their colours."""
        changed = union(self._lost)
        if not changed & ~self._line.without(self._lost).known(0):
            return f"no block can reach {self._cells(changed)}"
        losers: dict[int, list[str]] = {}
        for name, lost in zip(self._names, self._lost, strict=True):
            if lost:
                losers.setdefault(lost, []).append(name)
        noun = " block" if wording.has_palette(self._names) else ""
        return listed(
            f"no {listed(names, 'or')}{noun} can reach {self._cells(lost)}"
            for lost, names in losers.items()
        )
