"""Smile logic: where each crossing line has one cell left, two lines are each other's opposite."""

from collections.abc import Iterator
from itertools import islice

from nonokit.bitsets import positions, union
from nonokit.logic.across.deductions import Deduction
from nonokit.logic.levels import Level
from nonokit.logic.line.arrangements import arrangements
from nonokit.logic.line.moves import combined
from nonokit.logic.line.state import CellsByColor, lowest
from nonokit.logic.premises import Premise, no_new_arrangement
from nonokit.logic.steps import Argument, Case, Step
from nonokit.logic.wording import conclusions, numbered, spelled
from nonokit.logic.working_board import Elimination, WorkingBoard

_MOST_TRIED, _MOST_SHOWN = 200, 3


def smile_logic(board: WorkingBoard) -> Iterator["SmileLogic"]:
    for line, state in enumerate(board.states):
        if state.open and (partner := _partner(board, line)) is not None:
            tried = list(islice(arrangements(state), _MOST_TRIED + 1))
            ways = [way for own in tried if (way := _opposite(board, line, own, partner))]
            if len(tried) <= _MOST_TRIED and 0 < len(ways) <= _MOST_SHOWN:
                deduction = SmileLogic(board, (line, partner), ways)
                if any(any(elimination.lost) for elimination in deduction.concluded):
                    yield deduction


def _partner(board: WorkingBoard, line: int) -> int | None:
    """Returns the later line that alone shares with this one the lines through its open cells."""
    state, number = board.states[line], board.lines[line].number
    pair = board.states[board.crossing(line, lowest(state.open))[0]].open
    if pair.bit_count() != 2 or lowest(pair) != number:
        return None
    partner = line - number + pair.bit_length() - 1
    crossing = [board.crossing(line, position)[0] for position in positions(state.open)]
    clued = all(board.clues[each] is not None for each in (line, partner, *crossing))
    single = all(
        each.open == pair and each.total() == each.filled.bit_count() + 1
        for each in map(board.states.__getitem__, crossing)
    )
    return partner if clued and single and board.states[partner].open == state.open else None


def _opposite(
    board: WorkingBoard, line: int, painted: CellsByColor, partner: int
) -> tuple[CellsByColor, CellsByColor] | None:
    """Returns what both lines lose if one is painted so, or None if the other then breaks."""
    state, other = board.states[line], board.states[partner]
    own = tuple(cells & ~kept for cells, kept in zip(state.possible, painted, strict=True))
    lost = combined(other.paint(0, own[0]), other.rule_out(0, state.open & ~own[0]))
    return (own, lost) if other.without(lost).fits() else None


class SmileLogic(Deduction):
    def __init__(
        self,
        board: WorkingBoard,
        lines: tuple[int, int],
        ways: list[tuple[CellsByColor, CellsByColor]],
    ):
        self._board, self._lines, self._ways = board, lines, ways
        self._open = board.states[lines[0]].open
        self.concluded = []
        for line, losses in zip(lines, zip(*ways, strict=True), strict=True):
            kept = map(
                union, zip(*(board.states[line].without(x).possible for x in losses), strict=True)
            )
            lost = tuple(map(int.__xor__, board.states[line].possible, kept))
            self.concluded.append(Elimination(line, board.states[line].with_earlier_losses(lost)))
        self.words_needed = 45 + 5 * len(ways)

    def premises(self) -> Iterator[Premise]:
        crossing = [self._board.crossing(self._lines[0], i)[0] for i in positions(self._open)]
        return (no_new_arrangement(self._board, line) for line in (*self._lines, *crossing))

    def make_step(self, board: WorkingBoard) -> Step:
        one, other = (board.lines[line] for line in self._lines)
        across = numbered("column" if one.axis == "row" else "row", self._open).capitalize()
        count = len(self._ways)
        ways = "one way meets" if count == 1 else f"{spelled(count)} ways meet"
        cases = [
            Case(
                supposed=self._board.copy().marks_after([*map(Elimination, self._lines, way)]),
                stages=("This is the way." if count == 1 else f"This is way {number} of {count}.",),
            )
            for number, way in enumerate(self._ways, 1)
        ]
        reason = (
            f"{across} each need one more cell, in {one} or in {other}. So there {other} must fill"
            f" just what {one} leaves blank. Only {ways} both their clues."
        )
        outcome = conclusions(board.changes(self.concluded), board.names)
        return Step(
            axis=one.axis,
            line=one.number,
            technique="smile logic",
            level=Level.LOOKAHEAD,
            cells=board.marks_after(self.concluded),
            reason=reason,
            conclusion=outcome,
            argument=Argument(lines=(one, other), cases=tuple(cases)),
        )
