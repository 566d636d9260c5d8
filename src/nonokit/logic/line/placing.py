"""The phrases that say which block a run belongs to, and how far a block can go."""

from collections.abc import Sequence

from nonokit.bitsets import union
from nonokit.logic.line.cell_sets import between, lowest, starts
from nonokit.logic.line.line_facts import Extent, Run
from nonokit.logic.line.obstacles import Obstacle, obstacles_to, rivals_of
from nonokit.logic.line.phrases import BEYOND, Phrases
from nonokit.logic.line.support import free_places
from nonokit.logic.line.views import END, START
from nonokit.logic.wording import DOWNWARDS, a_block, listed, sentence, spelled

BESIDE = {"row": ("to the left of", "to the right of")} | dict.fromkeys(
    DOWNWARDS, ("above", "below")
)
_MOST_RIVALS_NAMED = 2


class PlacingPhrases(Phrases):
    def _whose(self, run: Run) -> str:
        """Says to which blocks a run can belong, and why."""
        cells, owners, color = self._runs(run), self._any_of(run.owners), self._color_of(run)
        if run.because == "rest":
            return sentence(f"{cells} must be part of {owners}")
        if run.because == "length":
            done = [j for j in self._facts.done if self._line.has_color(j, color)]
            has_long = any(self._view.longest(j, color) >= run.length for j in done)
            among = "of the blocks left, " if has_long else ""
            return sentence(f"{among}only {owners} {self._long_enough(run)} to cover {cells}")
        if run.because == "fit":
            rivals = self._why_no_other(run.start, run.end, color, run.owners)
            if not rivals:
                return sentence(f"{cells} must be part of {owners}")
            return f"Which block covers {cells}? {rivals} So it is {owners}."
        side, j = START if run.because == "first" else END, run.owners[0]
        beyond = between(0, run.start) if side == START else between(run.end, self._line.size)
        if not self._line.open & beyond:
            return f"{self._outermost(j, side)}, so that block must cover {cells}."
        name, beside = self._name(j), BESIDE[self._at.axis][side]
        them, they = ("it", "it is") if run.length == 1 else ("them", "they are")
        fits = free_places(self._view, j) & starts(beyond, self._length(j))
        gap = " and a gap" if fits else ""
        return (
            f"{self._outermost(j, side)}. If {cells} were in another block, there would be no"
            f" room {beside} {them} for {name}{gap}. So {they} part of {name}."
        )

    def _long_enough(self, run: Run) -> str:
        return (
            "can be long enough" if any(map(self._line.is_blot, run.owners)) else "is long enough"
        )

    def _outermost(self, j: int, side: int) -> str:
        """Starts a sentence by saying that no block is left to go beyond this one."""
        is_end = j == (0 if side == START else len(self._line.blocks) - 1)
        block = a_block(self._line.label(j), self._line.blocks[j].color, self._names)
        if is_end:
            return f"The clue {'starts' if side == START else 'ends'} with {block}"
        return f"From the {self._edges[side]}, the next block to place is {block}"

    def _free(self, color: int) -> int:
        """Returns the cells that can take a colour, but for those of the blocks that are done."""
        return self._line.possible[color] & ~self._view.done_cells

    def _why_no_other(self, start: int, end: int, color: int, owners: Sequence[int] = ()) -> str:
        """Says why no rival of the owners can cover all of these cells."""
        rivals: dict[tuple[Obstacle, ...], list[int]] = {}
        for j in rivals_of(self._view, color, owners):
            rivals.setdefault(obstacles_to(self._view, j, start, end), []).append(j)
        told = []
        for obstacles, blocks in rivals.items():
            faults = [self._obstacle(obstacle, blocks, start, end) for obstacle in obstacles]
            told.append(f"Not {self._rivals(blocks)}: {', or else '.join(faults)}.")
        return " ".join(told)

    def _rivals(self, blocks: list[int]) -> str:
        """Names some blocks, by their numbers alone if no other block has one of those."""
        kinds = set(map(self._line.kind, blocks))
        if blocks == [j for j in self._left if self._line.kind(j) in kinds]:
            return self._any_of(blocks)
        if len(blocks) > _MOST_RIVALS_NAMED and blocks[-1] - blocks[0] == len(blocks) - 1:
            if blocks[0] == 0 or blocks[-1] == len(self._line.blocks) - 1:
                return (
                    f"one of the {'last' if blocks[0] else 'first'} {spelled(len(blocks))} blocks"
                )
            return f"any block from {self._name(blocks[0])} to {self._name(blocks[-1])}"
        return listed(map(self._name, blocks), "or")

    def _obstacle(self, obstacle: Obstacle, blocks: list[int], start: int, end: int) -> str:
        match obstacle:
            case Obstacle.TOO_SHORT:
                return "it is too short"
            case Obstacle.TOO_LONG:
                return "that space is too short for it"
            case Obstacle.NO_ROOM_BEFORE:
                return self._no_room(blocks, START, start)
            case Obstacle.NO_ROOM_AFTER:
                return self._no_room(blocks, END, end - 1)
            case Obstacle.TOUCHING:
                look = self._names[self._line.blocks[blocks[0]].color]
                return f"it would touch another {look} cell and be too long"
            case Obstacle.UNCOVERED_BEFORE:
                return self._uncovered(blocks, START, start)
            case Obstacle.UNCOVERED_AFTER:
                return self._uncovered(blocks, END, end)

    def _others(self, j: int, side: int) -> list[int]:
        """Returns the blocks that are left to place on one side of this one."""
        return [i for i in self._left if (i < j if side == START else i > j)]

    def _those(self, others: list[int], side: int) -> str:
        """Returns a phrase such as "the 3 after it" or "the blocks before it"."""
        who = self._name(others[0]) if len(others) == 1 else "the blocks"
        return f"{who} {BEYOND[side]} it"

    def _no_room(self, rivals: list[int], side: int, cell: int) -> str:
        """`cell` is the furthest to that side of the cells in question."""
        others = self._others(rivals[0] if side == START else rivals[-1], side)
        who = f"the blocks {BEYOND[side]} it"
        if len(rivals) == 1 and others:
            who = self._those(others, side)
        far = f"as far {self._directions[side]} as {self._cell(cell)}"
        return f"it cannot get {far} and leave room for {who}"

    def _uncovered(self, rivals: list[int], side: int, edge: int) -> str:
        """`edge` is where the cells in question begin, or end, on that side."""
        others = self._others(rivals[-1] if side == START else rivals[0], side)
        if any(map(self._line.is_blot, rivals)):
            if others:
                return f"the blocks {BEYOND[side]} it could not then fit around the marks"
            # A blot could itself cover whatever it can stretch to.
            color = self._line.blocks[rivals[0]].color
            edge = self._line.gap_around(edge if side == START else edge - 1, color)[side]
        beyond = between(0, edge) if side == START else between(edge, self._line.size)
        cells = self._filled(self._undone_filled() & beyond)
        if not others:
            order = "first" if side == START else "last"
            return f"it comes {order}, so nothing would then cover {cells}"
        who = self._those(others, side) if len(rivals) == 1 else f"the blocks {BEYOND[side]} it"
        return f"{who} could not then cover {cells}"

    def _reach(self, extent: Extent, side: int) -> str:
        """Says how far a block can reach to one side, and why."""
        j, length = extent.block, self._length(extent.block)
        reach = f"reaches no further {self._directions[side]} than"
        for run in self._facts.runs:
            if run.owners == (j,):
                return f"{self._whose(run)} {self._reach_from(j, run, side)}"
        cell = extent.first if side == START else extent.last + length - 1
        limit = f"{self._name(j)} {reach} {self._cell(cell)}"
        if held := self._held_back(extent, side):
            return sentence(limit) + held
        if not self._has_space_beyond(extent, side):
            return sentence(f"{limit}, {self._too_tight(j, beyond=True)}")
        return sentence(f"{limit}, {self._crowding(j, [side])}")

    def _reach_from(self, j: int, run: Run, side: int) -> str:
        """Says how far a block can reach to one side of a run that it covers."""
        low, high = self._view.reach_from(j, run.start, run.end, self._color_of(run))
        cell = self._cell(low if side == START else high - 1)
        return f"That block reaches no further {self._directions[side]} than {cell}."

    def _too_tight(self, j: int, beyond: bool) -> str:
        """Says that a block could lie nowhere else, or no further, even if it were the only one."""
        if self._line.is_blot(j):
            return f"as no {'cell beyond' if beyond else 'other cell'} is free for it"
        if self._line.is_capped:
            return f"as the marks let it go {'no further' if beyond else 'nowhere else'}"
        return f"as no {'space beyond' if beyond else 'other space'} is long enough for it"

    def _has_space_beyond(self, extent: Extent, side: int) -> bool:
        """Tells whether a block could go further to one side, if it were the only one."""
        places = free_places(self._view, extent.block)
        return lowest(places) < extent.first if side == START else places >> extent.last > 1

    def _crowding(self, j: int, sides: Sequence[int]) -> str:
        """Says why a block cannot use the space that there is for it on these sides."""
        crowded = [side for side in sides if self._others(j, side)]
        if self._facts.covers_filled or len(crowded) < len(sides):
            return "to let the blocks fit around the marks"
        if len(crowded) == 2:
            return "to leave room for the blocks before and after it"
        (side,) = crowded
        those = self._those(self._others(j, side), side)
        return f"as further {self._directions[side]} there is no room for both it and {those}"

    def _room(self, extent: Extent) -> str:
        """Says where a block must lie, and why."""
        j, first, last, _ = extent
        room = self._cells(between(first, last + self._length(j)))
        where = f"{self._name(j)} must lie {'on' if self._is_placed(extent) else 'within'} {room}"
        if held := self._held_back(extent, START) + self._held_back(extent, END):
            return sentence(where) + held
        sides = [side for side in (START, END) if self._has_space_beyond(extent, side)]
        if not sides:
            return sentence(f"{where}, {self._too_tight(j, beyond=False)}")
        if all(order := [self._order(extent, side) for side in sides]):
            return sentence(f"{where}, as the clue puts it {listed(order)}")
        return sentence(f"{where}, {self._crowding(j, sides)}")

    def _is_placed(self, extent: Extent) -> bool:
        """Tells whether a block cannot slide, and the step leaves all of it painted."""
        cells = between(extent.first, extent.first + self._length(extent.block))
        return extent.first == extent.last and not self._line.without(self._lost).open & cells

    def _order(self, extent: Extent, side: int) -> str:
        """Names a cell of another colour that stops a block, if the clue's order is enough."""
        line, j = self._line, extent.block
        cell = extent.first - 1 if side == START else extent.last + self._length(j)
        # No block of that colour can be on the near side, so the cell is part of one beyond.
        near = {line.blocks[i].color for i in (j, *self._others(j, 1 - side))}
        for color in range(1, len(self._symbols)):
            if color not in near and line.known(color) & self._free(color) & 1 << cell:
                return f"{BEYOND[1 - side]} {self._filled(1 << cell, color)}"
        return ""

    def _held_back(self, extent: Extent, side: int) -> str:
        """Returns a sentence to append, if a filled cell keeps a block from one side."""
        line, cell = self._line, extent.held_by[side]
        if cell is None:
            return ""
        further = f" Any further {self._directions[side]}, and"
        if passed := self._first_passed(extent, side):
            order = "first" if side == END else "last"
            return f"{further} nothing could cover {self._filled(passed)}, as it comes {order}."
        runs = [between(start, end) for start, end, _ in line.runs()]
        run = next((run for run in runs if run >> cell & 1), 1 << cell)
        uncovered = self._filled(run)
        if (line.filled & ~run).bit_count() > self._view.done_cells.bit_count():
            uncovered += " as well as the others"
        return f"{further} the blocks could not cover {uncovered}."

    def _first_passed(self, extent: Extent, side: int) -> int:
        """Returns the filled cells that an outermost block would leave behind by moving on."""
        line, j = self._line, extent.block
        length, color, _ = line.blocks[j]
        if self._others(j, 1 - side):
            return 0
        known = line.known(color)
        places = starts(self._free(color), length) & ~(known << 1 | known >> length)
        if side == END:
            behind = between(0, lowest(places & -1 << extent.last + 1))
        else:
            nearest = (places & between(0, extent.first)).bit_length()
            behind = between(nearest - 1 + length, line.size) if nearest else 0
        return self._undone_filled() & behind

    def _undone_filled(self) -> int:
        return self._line.filled & union(map(self._free, range(1, len(self._symbols))))
