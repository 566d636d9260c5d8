"""The phrases that the sentences of several rules share, for one step on one line."""

from collections.abc import Sequence

from nonokit.bitsets import union
from nonokit.clues import Line
from nonokit.logic import wording
from nonokit.logic.line.line_facts import Extent, LineFacts, Run
from nonokit.logic.line.state import CellsByColor, LineState, between, stretches
from nonokit.logic.line.views import END, START
from nonokit.logic.wording import listed, sentence

_EDGES = {"row": ("left", "right"), "column": ("top", "bottom")}
_DIRECTIONS = {"row": ("left", "right"), "column": ("up", "down")}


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
        self._edges, self._directions = _EDGES[at.axis], _DIRECTIONS[at.axis]
        self._colored = len(symbols) > 2
        self._side = END if facts.side == "end" else START
        self._colors = [symbols.index(color) for color in facts.colors]
        self._blocks = [extent.block for extent in facts.blocks]
        self._left = [j for j in range(len(line.blocks)) if j not in facts.done]

    def _cells(self, which: int) -> str:
        return wording.cells(which, self._at.axis)

    def _cells_of(self, *runs: Run) -> str:
        return self._cells(union([between(run.start, run.end) for run in runs]))

    def _length(self, j: int) -> int:
        return self._line.blocks[j].length

    def _name(self, j: int) -> str:
        return wording.block_name(self._line, j, self._names)

    def _any_of(self, blocks: Sequence[int]) -> str:
        return wording.any_of(self._line, blocks, self._names)

    def _color_list(self, word: str) -> str:
        return listed([self._names[color] for color in self._colors], word)

    def _marked(self) -> str:
        return self._cells(union(self._lost))

    def _proviso(self) -> str:
        """Says what else a block's place must allow."""
        if self._facts.covers_filled:
            return "let the rest cover the other filled cells"
        return "leave room for the rest"

    def _whose(self, run: Run) -> str:
        """Says to which blocks a run can belong, and why."""
        it, verb = ("it", "is") if run.length == 1 else ("them", "are")
        fact = f"{self._cells_of(run)} {verb} {self._names[self._symbols.index(run.color)]}"
        owners = self._any_of(run.owners)
        if run.because == "rest":
            return sentence(f"{fact}, and must belong to {owners}")
        if run.because == "length":
            return sentence(f"{fact}, and only {owners} is long enough for that")
        if run.because == "fit":
            return sentence(f"{fact}. Only {owners} can lie there and {self._proviso()}")
        where, beyond = f"before {it}", between(0, run.start)
        if run.because == "last":
            where, beyond = f"after {it}", between(run.end, self._line.size)
        if self._line.open & beyond:
            return sentence(f"{fact}, and must belong to {owners}, which cannot fit {where}")
        return sentence(f"{fact}, and must belong to {owners}, as nothing is open {where}")

    def _reach(self, extent: Extent, side: int) -> str:
        """Says how far a block can reach to one side, and why."""
        j, length = extent.block, self._length(extent.block)
        reach = f"can reach no further {self._directions[side]} than cell"
        for run in self._facts.runs:
            if run.owners == (j,):
                cell = run.end - length + 1 if side == START else run.start + length
                return f"{self._whose(run)} So that block {reach} {cell}."
        cell = extent.first + 1 if side == START else extent.last + length
        return sentence(f"{self._name(j)} {reach} {cell}") + self._held_back(extent, side)

    def _held_back(self, extent: Extent, side: int) -> str:
        """Returns a sentence to append, if a filled cell keeps a block from one side."""
        line, cell = self._line, extent.held_by[side]
        if cell is None:
            return ""
        runs = [between(start, end) for start, end, _ in line.runs()]
        run = next((run for run in runs if run >> cell & 1), 1 << cell)
        uncovered = self._cells(run)
        if (line.filled & ~run).bit_count() > sum(map(self._length, self._facts.done)):
            uncovered += " and the other filled cells"
        return f" Any further {self._directions[side]}, and the blocks could not cover {uncovered}."

    def _gaps(self) -> list[int]:
        """Returns the gaps between crosses in which the step marks cells."""
        gaps = [between(*gap) for gap in stretches(self._line.possible[1])]
        return [gap for gap in gaps if gap & self._lost[1]]

    def _too_short(self) -> str:
        gaps, marked = self._gaps(), self._lost[1]
        if marked == union(gaps):
            subject = "The gap at {} is" if len(gaps) == 1 else "The gaps at {} are"
            return f"{subject.format(self._cells(marked))} too short for"
        verb = "is" if marked.bit_count() == 1 else "are"
        inside = "a gap that is" if len(gaps) == 1 else "gaps that are"
        return f"{self._cells(marked).capitalize()} {verb} in {inside} too short for"

    def _partly(self, color: int) -> str:
        """Says what a block does to just the cells that the step marks."""
        changed, missed = union(self._lost), self._lost[color]
        covered = self._line.without(self._lost).known(color) & changed
        if covered | missed != changed:
            return wording.effects(self._line, self._lost, self._names, self._at.axis)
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
        return listed(
            f"no {listed(names, 'or')} block can reach {self._cells(lost)}"
            for lost, names in losers.items()
        )
