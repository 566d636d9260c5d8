"""The phrases that the sentences of several rules share, for one step on one line."""

from collections.abc import Sequence

from nonokit.bitsets import union
from nonokit.clues import Line
from nonokit.logic import wording
from nonokit.logic.line.line_facts import Extent, LineFacts, Run
from nonokit.logic.line.obstacles import Obstacle, obstacle_to
from nonokit.logic.line.state import CellsByColor, LineState, between, stretches
from nonokit.logic.line.views import END, START, LineView
from nonokit.logic.wording import listed, sentence

_EDGES = {"row": ("left", "right"), "column": ("top", "bottom")}
_DIRECTIONS = {"row": ("left", "right"), "column": ("up", "down")}
_BESIDE = {"row": ("to the left of", "to the right of"), "column": ("above", "below")}
_OUTERMOST = {"row": ("leftmost", "rightmost"), "column": ("highest", "lowest")}
_MOST_RIVALS_NAMED = 2
_MOST_OBSTACLES_TOLD = 3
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
        self._edges, self._directions = _EDGES[at.axis], _DIRECTIONS[at.axis]
        self._colored = len(symbols) > 2
        self._side = END if facts.side == "end" else START
        self._colors = [symbols.index(color) for color in facts.colors]
        self._blocks = [extent.block for extent in facts.blocks]
        self._left = [j for j in range(len(line.blocks)) if j not in facts.done]

    def _cells(self, which: int) -> str:
        return wording.cells(which, self._at.axis)

    def _cell(self, position: int) -> str:
        return self._cells(1 << position)

    def _marked(self) -> str:
        return self._cells(union(self._lost))

    def _filled(self, which: int, color: int | None = None) -> str:
        """Returns a phrase such as "the filled cell in row 2" or "the red cells in rows 2 to 4"."""
        look = "filled" if color is None else self._names[color]
        noun = "cell" if which.bit_count() == 1 else "cells"
        return f"the {look} {noun} in {self._cells(which)}"

    def _runs(self, *runs: Run) -> str:
        which = union([between(run.start, run.end) for run in runs])
        return self._filled(which, self._color_of(runs[0]))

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

    def _whose(self, run: Run) -> str:
        """Says to which blocks a run can belong, and why."""
        cells, owners = self._runs(run), self._any_of(run.owners)
        if run.because == "rest":
            return sentence(f"{cells} must be part of {owners}")
        if run.because == "length":
            return sentence(f"only {owners} is long enough to cover {cells}")
        if run.because == "fit":
            rivals = self._why_no_other(run.start, run.end, self._color_of(run), run.owners)
            return f"Which block covers {cells}? {rivals} So it is {owners}."
        side = START if run.because == "first" else END
        beyond = between(0, run.start), between(run.end, self._line.size)
        if not self._line.open & beyond[side]:
            return f"Counting from the {self._edges[side]}, {cells} must be part of {owners}."
        they = "that cell is" if run.length == 1 else "those cells are"
        where = f"{_BESIDE[self._at.axis][side]} {cells}"
        outermost = self._outermost(run.owners[0], side)
        return f"{outermost}, and there is no room for it {where}. So {they} part of it."

    def _outermost(self, j: int, side: int) -> str:
        """Starts a sentence by saying that no block is left to go beyond this one."""
        is_end = j == (0 if side == START else len(self._line.blocks) - 1)
        block = f"{_OUTERMOST[self._at.axis][side]} block{'' if is_end else ' still to place'}"
        return sentence(f"{self._name(j)} is the {block}").removesuffix(".")

    def _why_no_other(self, start: int, end: int, color: int, owners: Sequence[int] = ()) -> str:
        """Says why no block of a colour, but for the owners, can cover all of these cells."""
        view, rivals = LineView(self._line), dict[Obstacle, list[int]]()
        for j in view.left_of_color(color):
            if j not in owners:
                rivals.setdefault(obstacle_to(view, j, start, end), []).append(j)
        short = rivals.pop(Obstacle.TOO_SHORT, [])
        if len(rivals) > _MOST_OBSTACLES_TOLD:
            rivals = {Obstacle.SEVERAL: [j for blocks in rivals.values() for j in blocks]}
        told = [
            f"Not {self._rivals(blocks)}: {self._obstacle(obstacle, blocks)}."
            for obstacle, blocks in rivals.items()
        ]
        if short:
            told.append(f"Not {self._any_of(short)}: it is too short.")
        return " ".join(told)

    def _rivals(self, blocks: list[int]) -> str:
        """Names some blocks, by their numbers alone if no other block has one of those."""
        kinds = {self._line.blocks[j][:2] for j in blocks}
        if blocks == [j for j in self._left if self._line.blocks[j][:2] in kinds]:
            return self._any_of(blocks)
        if len(blocks) > _MOST_RIVALS_NAMED and blocks[-1] - blocks[0] == len(blocks) - 1:
            return f"any block from {self._name(blocks[0])} to {self._name(blocks[-1])}"
        return listed(map(self._name, blocks), "or")

    def _obstacle(self, obstacle: Obstacle, blocks: list[int]) -> str:
        match obstacle:
            case Obstacle.TOO_LONG:
                return "that gap is too short for it"
            case Obstacle.NO_ROOM_BEFORE:
                return self._no_room(blocks, START)
            case Obstacle.NO_ROOM_AFTER:
                return self._no_room(blocks, END)
            case Obstacle.TOUCHING:
                look = self._names[self._line.blocks[blocks[0]].color]
                return f"it would touch another {look} cell and be too long"
            case Obstacle.UNCOVERED_BEFORE:
                return self._uncovered(blocks, START)
            case Obstacle.UNCOVERED_AFTER:
                return self._uncovered(blocks, END)
        return "the other blocks could not then fit around the marks"

    def _others(self, j: int, side: int) -> list[int]:
        """Returns the blocks that are left to place on one side of this one."""
        return [i for i in self._left if (i < j if side == START else i > j)]

    def _no_room(self, blocks: list[int], side: int) -> str:
        others = {i for j in blocks for i in self._others(j, side)}
        if len(others) == 1:
            return f"there would be no room for {self._name(others.pop())} {BEYOND[side]} it"
        return f"there would be no room for the blocks {BEYOND[side]} it"

    def _uncovered(self, blocks: list[int], side: int) -> str:
        others = {i for j in blocks for i in self._others(j, side)}
        if not others:
            further = f"further {self._directions[side]}"
            return f"no block would be left for what is filled {further}"
        who = self._name(others.pop()) if len(others) == 1 else f"the blocks {BEYOND[side]} it"
        return f"{who} could not cover all that is filled further {self._directions[side]}"

    def _reach(self, extent: Extent, side: int) -> str:
        """Says how far a block can reach to one side, and why."""
        j, length = extent.block, self._length(extent.block)
        reach = f"reaches no further {self._directions[side]} than"
        for run in self._facts.runs:
            if run.owners == (j,):
                cell = run.end - length if side == START else run.start + length - 1
                return f"{self._whose(run)} That block {reach} {self._cell(cell)}."
        cell = extent.first if side == START else extent.last + length - 1
        limit = f"{self._name(j)} {reach} {self._cell(cell)}"
        if held := self._held_back(extent, side):
            return sentence(limit) + held
        if others := self._others(j, side):
            who = self._name(others[0]) if len(others) == 1 else "the blocks"
            return f"To leave room for {who} {BEYOND[side]} it, {limit}."
        return sentence(f"{limit}, as no gap beyond is long enough for it")

    def _held_back(self, extent: Extent, side: int) -> str:
        """Returns a sentence to append, if a filled cell keeps a block from one side."""
        line, cell = self._line, extent.held_by[side]
        if cell is None:
            return ""
        runs = [between(start, end) for start, end, _ in line.runs()]
        run = next((run for run in runs if run >> cell & 1), 1 << cell)
        uncovered = self._filled(run)
        if (line.filled & ~run).bit_count() > sum(map(self._length, self._facts.done)):
            uncovered += " as well as the others"
        return f" Any further {self._directions[side]}, and the blocks could not cover {uncovered}."

    def _gaps(self) -> list[int]:
        """Returns the gaps between crosses in which the step marks cells."""
        gaps = [between(*gap) for gap in stretches(self._line.possible[1])]
        return [gap for gap in gaps if gap & self._lost[1]]

    def _too_short(self) -> str:
        gaps, marked = self._gaps(), self._lost[1]
        if marked == union(gaps):
            subject = "The gap in {} is" if len(gaps) == 1 else "The gaps in {} are"
            return f"{subject.format(self._cells(marked))} too short for"
        verb = "is" if marked.bit_count() == 1 else "are"
        inside = "a gap that is" if len(gaps) == 1 else "gaps that are"
        return f"{self._cells(marked).capitalize()} {verb} in {inside} too short for"

    def _closed_off(self, color: int) -> str:
        """Returns a sentence to append, if the step keeps a placed block from growing."""
        if not self._lost[color]:
            return ""
        if self._colored:
            return f" The cells beside it cannot be {self._names[color]}."
        return " A complete block needs a gap beside it."

    def _effects(self) -> str:
        return wording.effects(self._line, self._lost, self._names, self._at.axis)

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
        return listed(
            f"no {listed(names, 'or')} block can reach {self._cells(lost)}"
            for lost, names in losers.items()
        )
