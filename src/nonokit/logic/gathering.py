"""The way to a cell that a player can mark, with just the reasons that lead there.

A player cannot write down that a cell is not red. So steps are taken on a copy of the board until
one marks a cell, and then only those are kept that it leans on.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from nonokit.bitsets import union
from nonokit.engine.solver import UNDECIDED, Solver
from nonokit.logic.across.chains import with_chain
from nonokit.logic.across.choosing import deduction_on
from nonokit.logic.across.deductions import Deduction
from nonokit.logic.board import Board, Link, Offer
from nonokit.logic.explaining import next_step
from nonokit.logic.line.state import LineState, Masks
from nonokit.logic.line.views import Depth
from nonokit.logic.steps import LINE_LEVELS, Level, Step
from nonokit.logic.trails import Claim, decides, need
from nonokit.logic.wording import cells

_WEIGHED, _TRACED = 10, 3  # of the lines that could end a hint
_FEW = 2  # reasons, which are worth giving for the sake of more cells


class Reason(NamedTuple):
    step: Step
    spent: int = 0
    """A bit for each colour that it rules out, if its line just has none of them to place."""


class Lead(NamedTuple):
    reasons: list[Reason]
    step: Step


def lead_on(board: Board, solver: Solver, painting: bool = False) -> Lead | None:
    """Takes the steps. With `painting`, a cross by line logic is only a reason, if it can be."""
    if len(board.symbols) == 2 and not painting:  # every step marks a cell
        step = next_step(board, solver)
        return Lead([], step) if step else None
    level = _level(board, solver, painting)
    trail = _Trail(board, painting)
    while not (ends := trail.follow(level)):
        deduction = deduction_on(trail.trial, solver) if trail.trial.open_cells else None
        if not deduction:
            return lead_on(board, solver) if painting else None
        if lead := trail.argue(deduction):
            return lead
    return trail.end_on(ends, level)


def lead_to(board: Board, line: int, painting: bool) -> Lead | None:
    """The same by line logic alone, ending on a line that has already been named to the player."""
    for level in LINE_LEVELS:
        trail = _Trail(board, painting)
        if trail.reach(line, level):
            return trail.end_on([line], level)
    return None


def _level(board: Board, solver: Solver, painting: bool) -> Level:
    """The lowest at which line logic marks a cell, or else the highest."""
    marked = sum(
        _decided(state, painting).bit_count() for state in board.states[: board.puzzle.height]
    )
    with solver.assuming(board.planes()):
        for level in LINE_LEVELS:
            solver.deduce(level.rank, board.limits)
            grid = solver.deduced_cells()
            if len(grid) - grid.count(UNDECIDED) - painting * grid.count(0) > marked:
                break
    return level


def _decided(state: LineState, painting: bool = False) -> int:
    return (state.filled if painting else state.all) & ~state.open


def _marked(state: LineState, lost: Masks, painting: bool = False) -> int:
    return _decided(state.without(lost), painting) & state.open


def _marks(marked: int, lost: Masks, state: LineState) -> bool:
    return not state.without(lost).open & marked


def _only(lost: Masks, which: int) -> Masks:
    return tuple([gone & which for gone in lost])


class _Trail:
    def __init__(self, board: Board, painting: bool) -> None:
        self._board, self.trial, self._painting = board, board.copy(), painting
        self._made: list[Link] = []
        self._sources: list[Level | Deduction] = []

    def follow(self, level: Level) -> list[int]:
        """Narrows the rows and the columns in turn, and returns the lines that can mark a cell."""
        axis = "column"
        while links := [*self._moves(level)]:
            if ends := [link.line for link in links if self._marked_by(link)]:
                return ends
            axis = self._turn(links, level, axis)
        return []

    def reach(self, line: int, level: Level) -> bool:
        """The same until one line can mark a cell. The other lines leave theirs unmarked."""
        axis = "column"
        while not self._marked_by(Link(line, self.trial.states[line].lost_at(level))):
            rests = (Link(x.line, _only(x.lost, ~self._marked_by(x))) for x in self._moves(level))
            if not (links := [link for link in rests if any(link.lost)]):
                return False
            axis = self._turn(links, level, axis)
        return True

    def _marked_by(self, link: Link) -> int:
        return _marked(self.trial.states[link.line], link.lost, self._painting)

    def _turn(self, links: list[Link], level: Level, last: str) -> str:
        """Makes the moves of the axis that did not go last, if it has any, and says which went."""
        lines = self.trial.lines
        turn = [link for link in links if lines[link.line].axis != last] or links
        self.trial.write_parallel(turn)
        self._made += turn
        self._sources += [level] * len(turn)
        went: str = lines[turn[0].line].axis
        return went

    def _moves(self, level: Level) -> Iterator[Link]:
        for line, state in enumerate(self.trial.states):
            self.trial.limits.check()
            if state.open and self.trial.clues[line] is not None and any(state.lost_at(level)):
                yield Link(line, state.lost_at(level))

    def argue(self, deduction: Deduction) -> Lead | None:
        """Ends with an argument if that marks a cell, and otherwise adds it to the trail."""
        ends = [
            Claim(line, partial(_marks, marked, lost))
            for line, lost in deduction.concluded
            if (marked := _marked(self.trial.states[line], lost))
        ]
        if ends:
            reasons = self._tell(self._needed([*deduction.claims(), *ends]))
            return Lead(reasons, with_chain(deduction, self._board))
        self.trial = self.trial.copy()  # the argument keeps the board on which it was found
        for link in deduction.concluded:
            self.trial.write(*link)
            self._made.append(link)
            self._sources.append(deduction)
        return None

    def end_on(self, lines: list[int], level: Level) -> Lead:
        """Ends with the line step that takes the fewest reasons and, after that, marks most."""
        choices = []
        for link in self._endings(lines, level):
            needed = self._needed([Claim(link.line, decides(link.lost, level))])
            length = sum(
                1 / 4 if self._spent(self._made[i].line, x) else 1 for i, x in needed.items()
            )
            choices.append((max(length, _FEW), -union(link.lost).bit_count(), link, needed))
        *_, (line, wanted), needed = min(choices, key=lambda choice: choice[:2])
        board, reasons = self._board, self._tell(needed)
        while not (last := self._marking(board, line, level, wanted)):
            offer = board.lowest_offer(line, wanted)
            assert offer, "the reasons that were kept are enough to mark a cell"
            reasons.append(self._take(offer))
        state = board.states[line]
        whole = tuple(map(int.__and__, last.move.lost, state.lost_at(last.level)))
        marked = _marked(state, whole)
        step = board.take(last._replace(lost=_only(whole, marked)))
        # A move that leaves blank alone has marked its cells by elimination.
        if reasons and last.view.colored and not marked & whole[0]:
            left = "one choice" if marked & state.filled else "no colour"
            step = replace(step, reason=f"{step.reason} That leaves {left} for {cells(marked)}.")
        return Lead(reasons, step)

    def _marking(self, board: Board, line: int, highest: Level, wanted: Masks) -> Offer | None:
        """The plainest move that marks a wanted cell all by itself."""
        for level in LINE_LEVELS[: highest.rank + 1]:
            if _marked(board.states[line], board.states[line].lost_at(level), self._painting):
                for offer in board.offers(line, level, wanted):
                    # Going through every arrangement is no reason for what a lower level decides.
                    if offer.depth is Depth.EVERYTHING and level is not Level.EXPERT:
                        break
                    if _marked(board.states[line], offer.lost, self._painting):
                        return offer
        return None

    def _endings(self, lines: list[int], level: Level) -> Iterator[Link]:
        """The cells that the plainest moves mark, and the first of each by itself."""
        weighed = []
        for line in lines[:: -(-len(lines) // _WEIGHED)]:
            state = self.trial.states[line]
            lost = state.spelled_out(state.lost_at(level))
            wanted = _only(lost, _marked(state, lost, self._painting))
            at_once = self._marking(self.trial, line, level, wanted)
            offer = at_once or self.trial.lowest_offer(line, wanted)
            assert offer
            marked = _marked(state, offer.lost, self._painting) or union(offer.lost)
            effort = not at_once, not marked & lost[0], offer.depth, offer.rank, -marked.bit_count()
            weighed.append((effort, line, lost, marked))
        for _, line, lost, marked in sorted(weighed)[: _TRACED if self._made else 1]:
            yield Link(line, _only(lost, marked))
            if self._made and marked & marked - 1:
                yield Link(line, _only(lost, marked & -marked))

    def _needed(self, claims: list[Claim]) -> dict[int, Masks]:
        """What the claims need of each link, and what those need in turn."""
        needed: dict[int, Masks] = {}
        for index in range(len(self._made), -1, -1):
            if index in needed:
                source, line = self._sources[index], self._made[index].line
                if isinstance(source, Level):
                    claims = [Claim(line, decides(needed[index], source))]
                else:
                    claims, index = [*source.claims()], self._sources.index(source)
            for claim in claims:
                need(self._board, self._made[:index], claim, needed)
            claims = []
        return needed

    def _tell(self, needed: dict[int, Masks]) -> list[Reason]:
        reasons, told = [], set()
        for index, wanted in sorted(needed.items()):
            if isinstance(source := self._sources[index], Level):
                while offer := self._board.lowest_offer(self._made[index].line, wanted):
                    reasons.append(self._take(offer))
            elif source not in told:
                told.add(source)
                reasons.append(Reason(with_chain(source, self._board)))
        return reasons

    def _take(self, offer: Offer) -> Reason:
        return Reason(spent=self._spent(offer.line, offer.lost), step=self._board.take(offer, True))

    def _spent(self, line: int, lost: Masks) -> int:
        state = self._board.states[line]
        colors = [color for color, gone in enumerate(lost) if gone]
        spent = all(
            color and state.known(color).bit_count() == state.total(color) for color in colors
        )
        return union(1 << color for color in colors) if spent else 0
