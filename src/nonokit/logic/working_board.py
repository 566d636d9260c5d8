"""A grid being solved by hand: its lines as they stand, and the easiest move among them."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import NamedTuple

from nonokit.bitsets import digits, from_digits, positions, union
from nonokit.clues import clue_text
from nonokit.engine.limits import Limits
from nonokit.grid import Grid, Planes
from nonokit.logic import wording
from nonokit.logic.colors import state_names
from nonokit.logic.levels import LINE_LEVELS, Level
from nonokit.logic.line.moves import Move, facts_of
from nonokit.logic.line.piece_sentences import sentences_for
from nonokit.logic.line.piece_techniques import techniques_for
from nonokit.logic.line.piece_views import view_of
from nonokit.logic.line.pieces import line_state
from nonokit.logic.line.state import CellsByColor, LineState
from nonokit.logic.line.views import Depth, LineView
from nonokit.logic.steps import LineChange, Mark, Step
from nonokit.puzzle import Puzzle, geometry_of, grid_of, lines_of, starting_planes

_LONGEST_CLUE_TOLD = 3
"""A clue in colour with more blocks than this is easier to see than to read out."""


class Elimination(NamedTuple):
    """The cells of one line lose some of their options."""

    line: int
    lost: CellsByColor


class RankedMove(NamedTuple):
    """A move is ranked by its level, then its depth, then its technique's place in their list."""

    line: int
    level: Level
    depth: Depth
    rank: int
    technique: str
    lost: CellsByColor
    """This is the part of the move that a step would take."""
    move: Move
    view: LineView


class WorkingBoard:
    """Lines go by their numbers in its geometry. At a limit, work raises LimitError."""

    def __init__(
        self, puzzle: Puzzle, start: Planes | None = None, limits: Limits | None = None
    ) -> None:
        self.puzzle, self.symbols, self.limits = puzzle, puzzle.symbols, limits or Limits()
        self.names, self.geometry = state_names(puzzle), geometry_of(puzzle)
        lines, self.clues, sizes = zip(*lines_of(puzzle), strict=True)
        self.lines = tuple([wording.spoken_line(puzzle, line) for line in lines])
        possibles = self.geometry.planes_by_line(start or starting_planes(puzzle))
        self.states: list[LineState] = []
        for clue, size, possible in zip(self.clues, sizes, possibles, strict=True):
            self.limits.check()
            self.states.append(line_state(clue or (), self.symbols, size, possible))
        clued = {line for line, clue in enumerate(self.clues) if clue is not None}
        self.touched: set[int] = set()
        """These are the lines with clues that the last write changed."""
        self._unchecked = set(clued)
        # A line is looked at again only when it changes. Until then its move is remembered, and it
        # is no longer hopeful at a level where it had none.
        self._hopeful = {level: set(clued) for level in LINE_LEVELS}
        self._known_moves: dict[int, RankedMove] = {}

    def copy(self) -> "WorkingBoard":
        other = copy(self)
        other.states, other._known_moves = list(self.states), dict(self._known_moves)
        other._unchecked = set(self._unchecked)
        other._hopeful = {level: set(lines) for level, lines in self._hopeful.items()}
        return other

    def with_planes(self, planes: Planes) -> "WorkingBoard":
        """Returns a copy with other cells. Unchanged lines keep what is known about them."""
        other, changed = self.copy(), set()
        for line, possible in enumerate(self.geometry.planes_by_line(planes)):
            if possible != (state := self.states[line]).possible:
                other.states[line] = state.with_cells(possible)
                changed.add(line)
        other._touch(changed)
        return other

    @property
    def is_rectangle(self) -> bool:
        return len(self.geometry.directions) == 2

    @property
    def open_cells(self) -> int:
        return sum(self.states[row].open.bit_count() for row in self.geometry.rows)

    @property
    def is_finished(self) -> bool:
        return not any(state.open for state in self.states)

    def planes(self) -> Planes:
        blank, *colors = self.geometry.whole_planes([state.possible for state in self.states])
        outside = (1 << self.geometry.area) - 1 & ~self.geometry.inside
        return blank | outside, *colors

    def grid(self) -> Grid:
        return grid_of(self.planes(), self.puzzle)

    def crossing(self, line: int, position: int) -> tuple[int, int]:
        """Returns the other line through a cell of a rectangle, and its position along that."""
        (place,) = self.geometry.across(line, position)
        return place

    def write(self, line: int, lost: CellsByColor) -> None:
        """Takes options from a line's cells, in that line and in those that cross it."""
        self.limits.check()
        self.states[line] = self.states[line].without(lost)
        touched = {line}
        for position in positions(union(lost)):
            for other, there in self.geometry.across(line, position):
                gone = [(cells >> position & 1) << there for cells in lost]
                self.states[other] = self.states[other].without(gone)
                touched.add(other)
        self._touch(touched)

    def write_parallel(self, eliminations: Sequence[Elimination]) -> None:
        """Writes to many lines of one axis, so that each crossing line is changed only once."""
        if not self.is_rectangle:
            changed = set[int]()
            for elimination in eliminations:
                self.write(*elimination)
                changed |= self.touched
            self.touched = changed
            return
        crossings, _ = self.geometry.crossings(eliminations[0].line)
        size = len(crossings)
        texts = [["0" * size] * self.geometry.size(crossings[0]) for _ in self.symbols]
        for line, lost in eliminations:
            self.limits.check()
            self.states[line] = self.states[line].without(lost)
            for text, cells in zip(texts, lost, strict=True):
                text[self.lines[line].number] = digits(cells, size)
        planes = ["".join(text) for text in texts]
        touched = {line for line, _ in eliminations}
        for position in positions(union(union(elimination.lost) for elimination in eliminations)):
            self.limits.check()
            gone = [from_digits(plane[position::size]) for plane in planes]
            other = crossings[position]
            self.states[other] = self.states[other].without(gone)
            touched.add(other)
        self._touch(touched)

    def _touch(self, lines: set[int]) -> None:
        self.touched = {line for line in lines if self.clues[line] is not None}
        self._unchecked |= self.touched
        for hopeful in self._hopeful.values():
            hopeful |= self.touched
        for changed in self.touched:
            self._known_moves.pop(changed, None)

    def marks_after(self, eliminations: Sequence[Elimination]) -> tuple[Mark, ...]:
        """Writes the eliminations, and returns the cells that they change."""
        changed = [
            (line, union(map(int.__and__, lost, self.states[line].possible)))
            for line, lost in eliminations
        ]
        for elimination in eliminations:
            self.write(*elimination)
        return tuple(self.mark(line, i) for line, cells in changed for i in positions(cells))

    def changes(self, eliminations: Sequence[Elimination]) -> list[wording.Change]:
        return [(self.lines[line], self.states[line], lost) for line, lost in eliminations]

    def broken_line(self) -> int | None:
        """Finds a line that cannot meet its clue. There must be none when a move is asked for."""
        return min(self.broken_lines(), default=None)

    def broken_lines(self) -> set[int]:
        for line in list(self._unchecked):
            self.limits.check()
            if self.states[line].fits():
                self._unchecked.remove(line)
        return set(self._unchecked)

    def easiest_move(self) -> RankedMove | None:
        """Prefers the lowest level, then the plainest reason, then a line that has just changed."""
        for level, hopeful in self._hopeful.items():
            candidates: list[RankedMove] = []
            for lines in hopeful & self.touched, hopeful - self.touched:
                for line in sorted(lines):
                    if line not in self._known_moves or self._known_moves[line].level is not level:
                        if not (ranked := self.plainest_move(line, level)):
                            hopeful.discard(line)
                            continue
                        self._known_moves[line] = ranked
                    candidates.append(self._known_moves[line])
                if any(ranked.depth is Depth.CROSSES for ranked in candidates):
                    break
            if candidates:
                return min(candidates, key=self._hardness)
        return None

    def _hardness(self, ranked: RankedMove) -> tuple[int, ...]:
        gain = union(ranked.lost).bit_count()
        return ranked.depth, ranked.line not in self.touched, ranked.rank, -gain

    def plainest_move(
        self, line: int, level: Level, wanted: CellsByColor | None = None
    ) -> RankedMove | None:
        return next(self.ranked_moves(line, level, wanted), None)

    def ranked_moves(
        self, line: int, level: Level, wanted: CellsByColor | None = None
    ) -> Iterator[RankedMove]:
        """Yields a line's moves from the plainest, each cut down to the level and to `wanted`.

        A move that goes beyond the level would leave holes in what it shows, so it waits behind
        every named move that the level can make in full.
        """
        self.limits.check()
        state = self.states[line]
        if not state.open:
            return
        decided = state.lost_at(level)
        if not any(allowed := _common(decided, wanted)):
            return
        view = view_of(state)
        waiting: list[RankedMove] = []
        for rank, (name, moves, depth) in enumerate(techniques_for(state, level)):
            if depth is not view.depth:
                view = view_of(state, depth)
                if depth is Depth.EVERYTHING:
                    yield from waiting
            for move in moves(view):
                self.limits.check()
                if any(lost := _common(move.lost, allowed)):
                    ranked = RankedMove(line, level, depth, rank, name, lost, move, view)
                    if depth is Depth.EVERYTHING or move.is_whole(_common(move.lost, decided)):
                        yield ranked
                    else:
                        waiting.append(ranked)

    def lowest_move(self, line: int, wanted: CellsByColor) -> RankedMove | None:
        """Returns the plainest move at the lowest level that takes any of the wanted options."""
        moves = (self.plainest_move(line, level, wanted) for level in LINE_LEVELS)
        return next(filter(None, moves), None)

    def heading(self, line: int) -> str:
        """Returns a phrase such as "Row 2 reads 3 1", or "Row 2 reads 3, blot"."""
        reads, state = clue_text(self.clues[line]), self.states[line]
        if state.blots == len(state.blocks) == 1 and len(self.names) == 2:
            reads = "just a blot"
        elif state.is_capped:
            # A space alone would hardly tell `◢ 1` from `◢1`.
            reads = ", ".join(map(str, self.clues[line]))
        elif state.blots or (state.blocks and wording.has_palette(self.names)):
            reads = ", ".join(
                wording.clue_number(state.label(j), block.color, self.names)
                for j, block in enumerate(state.blocks)
            )
        return f"{str(self.lines[line]).capitalize()} reads {reads}"

    def block_name(self, line: int, block: int) -> str:
        return wording.block_name(self.states[line], block, self.names)

    def take(self, ranked: RankedMove, briefly: bool = False) -> Step:
        """Makes a move, and returns it as a step. A brief step leaves out the clue.

        The facts and the words are made here from `ranked.lost`, so that they claim no more than
        the step marks, however far the move has been cut down.
        """
        line, lost = self.lines[ranked.line], ranked.lost
        facts = facts_of(ranked.view, ranked.move, lost, self.symbols)
        words = sentences_for(facts, ranked.view.line, lost, line, self.symbols, self.names)
        why = words.reason()
        is_long = wording.has_palette(self.names) and len(ranked.view.blocks) > _LONGEST_CLUE_TOLD
        if briefly or is_long:
            reason = f"In {line}, {why[0].lower()}{why[1:]}"
        else:
            reason = f"{self.heading(ranked.line)}{words.progress()}. {why}"
        return Step(
            axis=line.axis,
            line=line.number,
            technique=ranked.technique,
            level=ranked.level,
            cells=self.marks_after([Elimination(ranked.line, lost)]),
            reason=reason,
            conclusion=words.conclusion(),
            facts=facts,
            change=LineChange(self.puzzle, ranked.view.line, lost),
        )

    def mark(self, line: int, position: int) -> Mark:
        possible = self.states[line].possible
        value = "".join(
            [s for s, cells in zip(self.symbols, possible, strict=True) if cells >> position & 1]
        )
        return Mark(*self.geometry.cell_at(line, position), value)


def _common(one: CellsByColor, other: CellsByColor | None) -> CellsByColor:
    return one if other is None else tuple(map(int.__and__, one, other))
