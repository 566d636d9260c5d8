"""Summing: the lines at one edge need all the cells that the crossing lines can give, or as few."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from nonokit.bitsets import union
from nonokit.engine.reasons import plural
from nonokit.logic.across.deductions import Deduction
from nonokit.logic.across.difficulty import AT_A_GLANCE
from nonokit.logic.across.exhibits import Exhibit, pushes
from nonokit.logic.across.phrases import way
from nonokit.logic.levels import Level
from nonokit.logic.line.cell_sets import between
from nonokit.logic.line.state import LineState
from nonokit.logic.line.views import END, START
from nonokit.logic.premises import Premise, no_new_arrangement
from nonokit.logic.steps import Argument, Case, Mark, Step
from nonokit.logic.wording import conclusions, numbered
from nonokit.logic.working_board import Elimination, WorkingBoard


class _Cut(NamedTuple):
    """A cut lies between two lines, where the blocks of a colour must be as if pushed to a side."""

    lines: range
    crossing: range
    position: int
    color: int
    side: int


def summing(board: WorkingBoard) -> Iterator["Summing"]:
    """Yields an argument for each sum, about the crossing line of which it decides the most."""
    for alike in summing_by_line(board):
        yield max(alike, key=lambda each: union(each.concluded[0].lost).bit_count())


def summing_by_line(board: WorkingBoard) -> Iterator[list["Summing"]]:
    """Yields, for each sum, an argument about every crossing line that it changes."""
    if None in board.clues or not all(state.is_plain for state in board.states):
        return
    rows, columns = board.geometry.rows, board.geometry.columns
    for lines, crossing in (rows, columns), (columns, rows):
        for cut in _tight_cuts(board, lines, crossing):
            held = [_held(board, line, cut) for line in crossing]
            if alike := [Summing(board, cut, each) for each in held if any(each.lost)]:
                yield alike


def _tight_cuts(board: WorkingBoard, lines: range, crossing: range) -> Iterator[_Cut]:
    """Yields the cuts before which the clues have just as many cells as the pushed blocks do."""
    size, colors = len(lines), len(board.symbols)
    # For each side and colour, this is how the count of pushed cells changes from line to line.
    changes = [[[0] * (size + 1) for _ in range(colors)] for _ in (START, END)]
    for state in map(board.states.__getitem__, crossing):
        board.limits.check()
        for places, (length, color, _) in zip(state.as_arrangements(), state.blocks, strict=True):
            for side, at in enumerate(places):
                changes[side][color][at] += 1
                changes[side][color][at + length] -= 1
    for color in range(1, colors):
        wanted = [*accumulate(board.states[line].total(color) for line in lines)]
        pushed = [[*accumulate(accumulate(change[color]))] for change in changes]
        if wanted[-1] != pushed[START][-1]:
            continue
        for i in range(size - 1):
            if board.states[lines[i]].open and pushed[START][i] != pushed[END][i]:
                for side in START, END:
                    if pushed[side][i] == wanted[i]:
                        yield _Cut(lines, crossing, i + 1, color, side)


def _held(board: WorkingBoard, line: int, cut: _Cut) -> Elimination:
    """Finds what a crossing line loses by having as many cells before the cut as when pushed."""
    state = board.states[line]
    return Elimination(line, state.with_earlier_losses(state.lost_with(_kept(state, cut))))


def _kept(state: LineState, cut: _Cut) -> dict[int, int]:
    """Returns the places that keep each block on the side of the cut where pushing puts it."""
    kept = {}
    for j, places in enumerate(state.as_arrangements()):
        (length, color, _), at = state.blocks[j], places[cut.side]
        if color != cut.color:
            continue
        if at + length <= cut.position:
            kept[j] = between(0, cut.position - length + 1)
        elif at < cut.position:
            kept[j] = 1 << at
        else:
            kept[j] = between(cut.position, state.size)
    return kept


class Summing(Deduction):
    def __init__(self, board: WorkingBoard, cut: _Cut, elimination: Elimination) -> None:
        self._board, self._cut, self.concluded = board, cut, [elimination]
        before, after = cut.lines[: cut.position], cut.lines[cut.position :]
        self._edge, self._band = min(enumerate((before, after)), key=lambda band: len(band[1]))
        # Every clue in the band has to be added up, and every crossing line pushed.
        moving = sum(bool(board.states[line].open) for line in cut.crossing)
        self.least_difficulty = AT_A_GLANCE + len(self._band) + moving

    def difficulty(self) -> float:
        return self.least_difficulty

    def premises(self) -> Iterator[Premise]:
        return (no_new_arrangement(self._board, line) for line in self._cut.crossing)

    def make_step(self, board: WorkingBoard) -> Step:
        cut, band = self._cut, [board.lines[line] for line in self._band]
        axis, across = band[0].axis, board.lines[cut.crossing[0]].axis
        total = sum(board.states[line].total(cut.color) for line in self._band)
        name, inside = board.names[cut.color], union(1 << line.number for line in band)
        side = way(board.lines[cut.crossing[0]], cut.side)
        summed, is_most = numbered(axis, inside), cut.side == self._edge
        opening = (
            f"By {'its clue' if len(band) == 1 else 'their clues'}, {summed} must have"
            f" exactly {plural(total, f'{name} cell')} in all."
        )
        pushed = (
            f"Push the blocks of every {across} as far {side} as they go. That puts the"
            f" {'most' if is_most else 'fewest'} {name} cells that there can be in {summed},"
            f" and they come to exactly {total:,}."
        )
        case = Case(supposed=self._marks(board), stages=(pushed,))
        line = self.concluded[0].line
        share = (self._pushed(line) & inside).bit_count()
        needs = f"exactly {plural(share, f'{name} cell')}" if share else f"no {name} cell"
        upshot = (
            f"So every {across} must give just the share that it gives when pushed."
            f" {board.heading(line)}, and must have {needs} in {summed}."
            " That limits where its blocks can go."
        )
        state, lost = board.states[line], self.concluded[0].lost
        kept = _kept(state, cut)
        held = next(j for j, places in kept.items() if state.places()[j] & ~places)
        placings = pushes(board.lines[line], state, held, kept)
        lost = tuple(map(int.__and__, lost, state.possible))
        exhibit = Exhibit(board.puzzle, board.lines[line], state, (held,), placings, lost)
        outcome = conclusions(board.changes(self.concluded), board.names)
        return Step(
            axis=axis,
            line=band[-1 if self._edge == START else 0].number,
            technique="summing",
            level=Level.LOOKAHEAD,
            cells=board.marks_after(self.concluded),
            reason=f"{opening} {pushed}",
            conclusion=f"{upshot} {outcome}",
            argument=Argument(
                lines=tuple(band),
                color=board.symbols[cut.color],
                opening=opening,
                cases=(case,),
                closing_exhibit=exhibit,
            ),
        )

    def _marks(self, board: WorkingBoard) -> tuple[Mark, ...]:
        """Returns the open cells that the pushed blocks cover."""
        painted = [
            Elimination(line, board.states[line].paint(self._cut.color, self._pushed(line)))
            for line in self._cut.crossing
        ]
        return board.copy().marks_after(painted)

    def _pushed(self, line: int) -> int:
        """Returns the cells of the summed colour in a crossing line, when its blocks are pushed."""
        state, cut = self._board.states[line], self._cut
        return union(
            between(places[cut.side], places[cut.side] + block.length)
            for places, block in zip(state.as_arrangements(), state.blocks, strict=True)
            if block.color == cut.color
        )
