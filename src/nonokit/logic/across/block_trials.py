"""Trying a block in one place: its own line, the lines that cross it, and those beside it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from nonokit.bitsets import positions, union
from nonokit.logic.across.suppositions import Supposition, Told
from nonokit.logic.levels import Level
from nonokit.logic.line.cell_sets import between
from nonokit.logic.line.state import CellsByColor, LineState
from nonokit.logic.premises import Premise, Test, add_needed, decides, fails, lacks, passes_after
from nonokit.logic.wording import cells
from nonokit.logic.working_board import Elimination, WorkingBoard


class Trial(NamedTuple):
    """A trial puts a block in one place, and notes what follows."""

    line: int
    block: int
    start: int
    own: CellsByColor
    """The block's own line loses these options."""
    beside: dict[int, list[int]]
    """The crossing lines then take these options from each parallel line."""

    def broken(self, board: WorkingBoard) -> int | None:
        """Returns the nearest parallel line that can no longer meet its clue."""
        for line in sorted(self.beside, key=lambda line: abs(line - self.line)):
            # Line logic has stalled, so it takes two cells to break a line.
            changed = union(lost := self.beside[line])
            if changed.bit_count() > 1 and not board.states[line].without(lost).fits():
                return line
        return None


class Trials:
    """A crossing line sees one cell of a trial, so its answer serves many of them."""

    def __init__(self, board: WorkingBoard) -> None:
        self.board = board
        self._answers: dict[tuple[int, int, int], list[tuple[int, int]]] = {}

    def each_place(self, line: int, block: int) -> Iterator[Trial]:
        board, state = self.board, self.board.states[line]
        colors = len(state.possible)
        for start in positions(state.places()[block]):
            board.limits.check()
            own, gone = state.lost_with({block: 1 << start}), defaultdict[int, int](int)
            for color, lost in enumerate(own):
                for position in positions(lost):
                    gone[position] |= 1 << color
            beside = defaultdict[int, list[int]](lambda: [0] * colors)
            for position, options in gone.items():
                for other, color in self._answer(line, position, options):
                    beside[other][color] |= 1 << position
            yield Trial(line, block, start, own, beside)

    def _answer(self, line: int, position: int, options: int) -> list[tuple[int, int]]:
        """Returns each parallel line and colour that the crossing line rules out.

        `options` has a bit for each colour that the cell at `position` loses.
        """
        if (known := self._answers.get((line, position, options))) is None:
            known = self._answers[line, position, options] = []
            across, there = self.board.crossing(line, position)
            if self.board.clues[across] is not None:
                first = line - there
                for color, lost in enumerate(
                    _lost_after(self.board.states[across], there, options)
                ):
                    known += [
                        (first + other, color)
                        for other in positions(lost)
                        if self.board.clues[first + other] is not None
                    ]
        return known


# A solve makes one search after another, and most of its lines have not changed in between.
@lru_cache(maxsize=4096)
def _lost_after(state: LineState, cell: int, options: int) -> CellsByColor:
    """Returns what line logic takes from a line once one of its cells has lost some options."""
    lost = [(options >> color & 1) << cell for color in range(len(state.possible))]
    return state.without(lost).lost_at(Level.EXPERT)


class Branch(NamedTuple):
    """A branch is just the part of a trial that makes one parallel line break or decide cells."""

    trial: Trial
    target: int
    own: CellsByColor
    crossing: list[Elimination]
    outcome: CellsByColor | None
    """The target loses these options by its own clue. This is None if it breaks instead."""

    @classmethod
    def towards(
        cls, board: WorkingBoard, trial: Trial, target: int, wanted: CellsByColor | None
    ) -> "Branch":
        seen = board.states[target].with_earlier_losses(trial.beside[target])
        number = board.lines[target].number
        # The cells beside the block make the plainest picture, and the earliest are kept.
        middle = trial.start + board.states[trial.line].blocks[trial.block].length / 2
        eliminations = [
            Elimination(
                board.crossing(target, i)[0], tuple([(lost >> i & 1) << number for lost in seen])
            )
            for i in sorted(positions(union(seen)), key=lambda i: abs(i - middle))
        ]
        needed: dict[int, CellsByColor] = {}
        test: Test = fails if wanted is None else decides(wanted)
        add_needed(board, eliminations, Premise(target, test), needed)
        crossing = sorted(
            Elimination(eliminations[index].line, lost) for index, lost in needed.items()
        )
        used = union(1 << board.lines[elimination.line].number for elimination in crossing)
        own = tuple(lost & used for lost in board.states[trial.line].with_earlier_losses(trial.own))
        return cls(trial, target, own, crossing, wanted)

    def premises(self, board: WorkingBoard) -> Iterator[Premise]:
        line, block, start, *_ = self.trial

        def follows(state: LineState) -> bool:
            return lacks(state.without(state.lost_with({block: 1 << start})), self.own)

        yield Premise(line, follows)
        for across, lost in self.crossing:
            yield passes_after(board, [Elimination(line, self.own)], across, decides(lost))
        test = fails if self.outcome is None else decides(self.outcome)
        yield passes_after(board, self.crossing, self.target, test)

    def told(self, board: WorkingBoard, opening: str) -> Told:
        """`opening` is the first sentence, up to the block's cells."""
        line, block, start, *_ = self.trial
        length, color, _ = board.states[line].blocks[block]
        covered = between(start, start + length)
        words = f"{opening} {cells(covered, board.lines[line])}."
        supposition = Supposition(board, line, color, covered, words)
        supposition.follow(Elimination(line, self.own), {block: 1 << start})
        for elimination in self.crossing:
            supposition.follow(elimination)
        if self.outcome is None:
            return supposition.told(broken=self.target)
        supposition.follow(Elimination(self.target, self.outcome))
        return supposition.told()
