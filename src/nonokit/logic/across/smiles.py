"""Smile logic: where each crossing line has one cell left, two lines are each other's opposite."""

from collections.abc import Iterator
from typing import NamedTuple

from nonokit.bitsets import positions, union
from nonokit.logic.across.deductions import Deduction
from nonokit.logic.across.difficulty import AT_A_GLANCE
from nonokit.logic.across.faults import failure
from nonokit.logic.across.suppositions import Told
from nonokit.logic.levels import Level
from nonokit.logic.line.arrangements import arrangements, count_arrangements
from nonokit.logic.line.cell_sets import lowest
from nonokit.logic.line.moves import combined
from nonokit.logic.line.state import CellsByColor, LineState
from nonokit.logic.premises import Premise, no_new_arrangement
from nonokit.logic.steps import Argument, Case, Inference, Step
from nonokit.logic.wording import cells, conclusions, listed, spelled
from nonokit.logic.working_board import Elimination, WorkingBoard

_MOST_TRIED, _MOST_FITTING = 200, 3
_EACH_WAY = 0.5


class _Way(NamedTuple):
    """One line is arranged in some way, and the other takes the cells that it leaves."""

    own: CellsByColor
    opposite: CellsByColor
    fits: bool


def smile_logic(board: WorkingBoard) -> Iterator["SmileLogic"]:
    for line, state in enumerate(board.states):
        if state.open and (partner := _partner(board, line)) is not None:
            one, other = sorted((line, partner), key=lambda each: _effort(board.states[each]))
            if count_arrangements(board.states[one]) > _MOST_TRIED:
                continue
            ways = [_way(board, one, own, other) for own in arrangements(board.states[one])]
            if 0 < sum(way.fits for way in ways) <= _MOST_FITTING:
                deduction = SmileLogic(board, (one, other), ways)
                if any(any(elimination.lost) for elimination in deduction.concluded):
                    yield deduction


def _effort(state: LineState) -> tuple[int, int]:
    """The words go through the line with fewer arrangements, or else with fewer blocks to move."""
    return count_arrangements(state), sum(places.bit_count() > 1 for places in state.places())


def _partner(board: WorkingBoard, line: int) -> int | None:
    """Returns the later line that alone shares with this one the lines through its open cells."""
    state, number = board.states[line], board.lines[line].number
    pair = board.states[board.crossing(line, lowest(state.open))[0]].open
    if pair.bit_count() != 2 or lowest(pair) != number:
        return None
    partner = line - number + pair.bit_length() - 1
    crossing = [board.crossing(line, position)[0] for position in positions(state.open)]
    clued = all(
        board.clues[each] is not None and board.states[each].is_plain
        for each in (line, partner, *crossing)
    )
    single = all(
        each.open == pair and each.total() == each.filled.bit_count() + 1
        for each in map(board.states.__getitem__, crossing)
    )
    return partner if clued and single and board.states[partner].open == state.open else None


def _way(board: WorkingBoard, line: int, painted: CellsByColor, partner: int) -> _Way:
    state, other = board.states[line], board.states[partner]
    own = tuple(cells & ~kept for cells, kept in zip(state.possible, painted, strict=True))
    lost = combined(other.paint(0, own[0]), other.rule_out(0, state.open & ~own[0]))
    return _Way(own, lost, other.without(lost).fits())


class SmileLogic(Deduction):
    def __init__(self, board: WorkingBoard, lines: tuple[int, int], ways: list[_Way]) -> None:
        self._board, self._lines, self._ways = board, lines, ways
        self._open = board.states[lines[0]].open
        self.concluded = []
        fitting = [(way.own, way.opposite) for way in ways if way.fits]
        for line, losses in zip(lines, zip(*fitting, strict=True), strict=True):
            kept = map(
                union, zip(*(board.states[line].without(x).possible for x in losses), strict=True)
            )
            lost = tuple(map(int.__xor__, board.states[line].possible, kept))
            self.concluded.append(Elimination(line, board.states[line].with_earlier_losses(lost)))
        self.least_difficulty = AT_A_GLANCE + _EACH_WAY * len(ways)

    def difficulty(self) -> float:
        return self.least_difficulty + sum(told.difficulty for told in self._told(self._board))

    def premises(self) -> Iterator[Premise]:
        crossing = [self._board.crossing(self._lines[0], i)[0] for i in positions(self._open)]
        return (no_new_arrangement(self._board, line) for line in (*self._lines, *crossing))

    def make_step(self, board: WorkingBoard) -> Step:
        one, other = (board.lines[line] for line in self._lines)
        first, second = sorted((one, other))
        opening = (
            f"{cells(self._open, one).capitalize()} each need just one more filled cell,"
            f" in {first} or in {second}. So whichever of those cells {one} leaves blank,"
            f" {other} must fill. There are {spelled(len(self._ways))} ways to finish {one}."
        )
        cases = tuple(told.case for told in self._told(board))
        numbers = [str(number) for number, way in enumerate(self._ways, 1) if way.fits]
        if len(numbers) == 1:
            upshot = f"Only way {numbers[0]} works."
        else:
            upshot = f"Only ways {listed(numbers)} work, and they agree about some cells."
        outcome = conclusions(board.changes(self.concluded), board.names)
        return Step(
            axis=first.axis,
            line=first.number,
            technique="smile logic",
            level=Level.LOOKAHEAD,
            cells=board.marks_after(self.concluded),
            reason=" ".join([opening, *(case.text for case in cases)]),
            conclusion=f"{upshot} {outcome}",
            argument=Argument(lines=(first, second), opening=opening, cases=cases),
        )

    def _told(self, board: WorkingBoard) -> Iterator[Told]:
        line, partner = self._lines
        one, other = board.lines[line], board.lines[partner]
        for number, way in enumerate(self._ways, 1):
            trial = board.copy()
            supposed = trial.marks_after([Elimination(line, way.own)])
            follows = []
            for position in positions(self._open):
                across, _ = board.crossing(line, position)
                lost = tuple(gone & 1 << position for gone in way.opposite)
                marks = trial.marks_after([Elimination(partner, lost)])
                follows.append(Inference(board.lines[across], marks))
            words = (
                f"Way {number}: {one} fills {cells(self._open & way.own[0], one)},"
                f" which leaves {cells(self._open & ~way.own[0], one)} for {other}."
            )
            if way.fits:
                difficulty, ending, exhibit = 0.0, f"That fits {other}'s clue.", None
            else:
                difficulty, ending, exhibit = failure(trial, partner, board.states[partner])
            case = Case(
                supposed=supposed,
                follows=tuple(follows),
                broken=None if way.fits else other,
                stages=(f"{words} {ending}",),
                exhibits={0: exhibit} if exhibit else {},
            )
            yield Told(case, difficulty)
