"""Edge logic: a block cannot lie where the lines that cross it would break a parallel line."""

from collections.abc import Iterator
from functools import cached_property

from nonokit.bitsets import positions, union
from nonokit.logic.across.block_trials import Branch, Trial
from nonokit.logic.across.deductions import Deduction
from nonokit.logic.across.difficulty import AT_A_GLANCE, UNEXPLAINED
from nonokit.logic.across.exhibits import Exhibit, pushes
from nonokit.logic.across.phrases import block_noun, way
from nonokit.logic.across.suppositions import Told
from nonokit.logic.levels import Level
from nonokit.logic.line.cell_sets import between, cover, lowest
from nonokit.logic.line.state import CellsByColor, LineState
from nonokit.logic.premises import Premise, lacks
from nonokit.logic.steps import Argument, Step
from nonokit.logic.wording import cells, conclusion, spelled, the_cells
from nonokit.logic.working_board import Elimination, WorkingBoard

# A case has at least two crossing lines and a fault.
_EASIEST_CASE = 3 * AT_A_GLANCE
# A reader who starts on another case has to forget the last one.
_EACH_FURTHER_CASE = 2
_EACH_LINE_AWAY = 0.25


def edge_logic(board: WorkingBoard, trials: list[Trial]) -> Iterator["EdgeLogic"]:
    """Yields an argument for each least set of failed places that decides something.

    `trials` has one block in each of its places.
    """
    line, block, *_ = trials[0]
    state = board.states[line]
    broken = [(trial, at) for trial in trials if (at := trial.broken(board)) is not None]
    # If every place fails there is no solution, which the steps go on to show.
    broken = broken[: len(trials) - 1]
    if not broken:
        return
    lost = state.lost_with({block: ~union(1 << trial.start for trial, _ in broken)})
    # A cell loses an option once every place that allows it has failed.
    needs = {
        union(1 << trial.start for trial, _ in broken if not trial.own[color] >> cell & 1)
        for color, gone in enumerate(lost)
        for cell in positions(gone)
    }
    for failed in sorted(needs):
        if not any(other != failed and other & failed == other for other in needs):
            yield EdgeLogic(board, [each for each in broken if failed >> each[0].start & 1])


def edge_logic_against(
    board: WorkingBoard, trials: list[Trial], cell: int, color: int
) -> "EdgeLogic | None":
    """Finds whether a cell of the tried line loses a colour, as all places that allow it fail."""
    allowing = [trial for trial in trials if not trial.own[color] >> cell & 1]
    broken = [(trial, at) for trial in allowing if (at := trial.broken(board)) is not None]
    if not 0 < len(broken) == len(allowing) < len(trials):
        return None
    return EdgeLogic(board, broken, board.states[trials[0].line].rule_out(color, 1 << cell))


class EdgeLogic(Deduction):
    def __init__(
        self, board: WorkingBoard, broken: list[tuple[Trial, int]], lost: CellsByColor | None = None
    ) -> None:
        """`lost` is what it must conclude. By default, that is whatever is plainest to see."""
        self._board, self._broken = board, broken
        self._line, self._block, *_ = broken[0][0]
        self._left = ~union(1 << trial.start for trial, _ in broken)
        state = board.states[self._line]
        lost = state.with_earlier_losses(lost or self._plainly_lost())
        self.concluded = [Elimination(self._line, lost)]
        farthest = max(abs(at - self._line) for _, at in broken)
        self._overhead = _EACH_FURTHER_CASE * (len(broken) - 1) + _EACH_LINE_AWAY * min(farthest, 8)
        self.least_difficulty = self._overhead + _EASIEST_CASE * len(broken)

    def _plainly_lost(self) -> CellsByColor:
        """Keeps to what one sentence can draw from the failed places, where there is any such."""
        state = self._board.states[self._line]
        color, lost = state.blocks[self._block].color, state.lost_with({self._block: self._left})
        if any(filled := state.paint(color, self._covered(state))):
            return filled
        if any(unreached := state.rule_out(color, lost[color] & ~self._reached(state))):
            return unreached
        return lost

    def _covered(self, state: LineState) -> int:
        """Returns the cells that the block covers from every place that it has left."""
        places, length = state.places()[self._block] & self._left, state.blocks[self._block].length
        return between(places.bit_length() - 1, lowest(places) + length)

    def _reached(self, state: LineState) -> int:
        """Returns the cells that the block's colour can reach without the failed places."""
        places = [*state.places()]
        places[self._block] &= self._left
        return union(
            cover(at, block.length)
            for at, block in zip(places, state.blocks, strict=True)
            if block.color == state.blocks[self._block].color
        )

    def difficulty(self) -> float:
        cases = sum(told.difficulty for told in self._told(self._board))
        return self._overhead + cases + self._upshot(self._board)[0]

    @cached_property
    def _branches(self) -> list[Branch]:
        return [Branch.towards(self._board, trial, at, None) for trial, at in self._broken]

    def premises(self) -> Iterator[Premise]:
        def concludes(state: LineState) -> bool:
            lost = state.lost_with({self._block: self._left})
            return lacks(state.without(lost), self.concluded[0].lost)

        yield Premise(self._line, concludes)
        for branch in self._branches:
            yield from branch.premises(self._board)

    def make_step(self, board: WorkingBoard) -> Step:
        line, cases = board.lines[self._line], tuple(told.case for told in self._told(board))
        outcome = conclusion(line, board.states[self._line], self.concluded[0].lost, board.names)
        outcome = f"{self._upshot(board)[1]} {outcome}"
        argument = Argument(
            lines=(line,), block=self._block, cases=cases, closing_exhibit=self._exhibit(board)
        )
        return Step(
            axis=line.axis,
            line=line.number,
            technique="edge logic" if self._on_an_edge() else "internal edge logic",
            level=Level.LOOKAHEAD,
            cells=board.marks_after(self.concluded),
            reason=" ".join(case.text for case in cases),
            conclusion=outcome,
            argument=argument,
        )

    def _exhibit(self, board: WorkingBoard) -> Exhibit | None:
        """Shows the furthest places that are left to the block, if those decide the cells."""
        state, line = board.states[self._line], board.lines[self._line]
        lost = tuple(map(int.__and__, self.concluded[0].lost, state.possible))
        placings = pushes(line, state, self._block, {self._block: self._left})
        if union(lost) & ~self._covered(state):
            if (side := self._side_beyond_reach(state, union(lost))) is None:
                return None
            placings = [placings[-side]]
        return Exhibit(board.puzzle, line, state, (self._block,), placings, lost)

    def _side_beyond_reach(self, state: LineState, marked: int) -> int | None:
        """Finds on which side of the block's remaining places some cells lie, if on just one."""
        reach = self._reach(state)
        if marked.bit_length() <= lowest(reach):
            return 0
        return 1 if lowest(marked) >= reach.bit_length() else None

    def _reach(self, state: LineState) -> int:
        return cover(state.places()[self._block] & self._left, state.blocks[self._block].length)

    def _told(self, board: WorkingBoard) -> Iterator[Told]:
        name = board.block_name(self._line, self._block)
        opening = f"{board.heading(self._line)}. Suppose that {name} goes in"
        yield self._branches[0].told(board, opening)
        for branch in self._branches[1:]:
            yield branch.told(
                board, f"Now suppose instead that {board.lines[self._line]} has {name} in"
            )

    def _upshot(self, board: WorkingBoard) -> tuple[float, str]:
        """Says how the cells follow once the places have failed, and how hard that is to see."""
        state, line = board.states[self._line], board.lines[self._line]
        length, color, _ = state.blocks[self._block]
        places = state.places()[self._block] & self._left
        lost = tuple(map(int.__and__, self.concluded[0].lost, state.possible))
        marked, count = union(lost), len(self._broken)
        if count == 1:
            there = cells(cover(~self._left, length), line)
        else:
            there = (
                "either of those places" if count == 2 else f"any of those {spelled(count)} places"
            )
        failed = f"So {board.block_name(self._line, self._block)} cannot go in {there}."
        # The reader has to see where else the blocks can go, which is harder the more of them move.
        moving = sum(at.bit_count() > 1 for at in state.places())
        difficulty = min(moving - 1, 4) / 2
        if not marked & ~self._covered(state):
            room = cells(between(lowest(places), places.bit_length() - 1 + length), line)
            if places.bit_count() == 1:
                return difficulty, f"{failed} The only place left for it is {room}."
            first, last = (
                cells(between(start, start + length), line)
                for start in (lowest(places), places.bit_length() - 1)
            )
            pushed = (
                f"Pushed {way(line, 0)}, it now lies on {first}, and pushed {way(line, 1)}, on"
                f" {last}. So it covers {cells(marked, line)} wherever it goes."
            )
            return difficulty + 0.5, f"{failed} {pushed}"
        if not marked & (self._reached(state) | ~lost[color]):
            name = board.names[color]
            fate = f"not {name}" if len(board.names) > 2 else "blank"
            only = "That was the only way" if count == 1 else "Those were the only ways"
            they = "it is" if marked.bit_count() == 1 else "they are"
            unreached = f"{only} for {the_cells(marked, line)} to be {name}, so {they} {fate}"
            if (side := self._side_beyond_reach(state, marked)) is not None:
                reach = self._reach(state)
                limit = cells(1 << (lowest(reach), reach.bit_length() - 1)[side], line)
                unreached = f"It can now reach no further {way(line, side)} than {limit}"
                if len(state.blocks) > 1:
                    noun = block_noun(color, board.names)
                    unreached += f", and no other {noun} can reach {the_cells(marked, line)}"
            # Nothing but the nearest block can reach the cells at the end of a line.
            ends = lowest(state.open), state.open.bit_length() - 1
            if any(marked >> end & 1 for end in ends):
                difficulty = 0
            else:
                difficulty += 1.5
            return difficulty, f"{failed} {unreached}."
        agreed = f"Every other way to place the blocks agrees about {the_cells(marked, line)}."
        return UNEXPLAINED, f"{failed} {agreed}"

    def _on_an_edge(self) -> bool:
        """Tells whether, on one side of the block's places, nothing is left to decide."""
        board, number = self._board, self._board.lines[self._line].number
        used = {elimination.line for branch in self._branches for elimination in branch.crossing}
        around = union(board.states[line].open for line in used)
        return not around & between(0, number) or not around >> number + 1
