"""Which block covers a run, and where a block has to lie, in words and with their difficulty."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nonokit.bitsets import union
from nonokit.clues import Line
from nonokit.logic.across.difficulty import AT_A_GLANCE, COVERING, EACH_BLOCK, PUSHING
from nonokit.logic.across.phrases import block_at_end, block_noun, size_of
from nonokit.logic.line.cell_sets import around, between, cover, lowest, starts
from nonokit.logic.line.state import LineState
from nonokit.logic.wording import a_block, block_name, cells, listed, the_cells


class Owner(NamedTuple):
    difficulty: float
    words: str
    """These words follow "the", and say which block covers a run."""
    link: str
    """These words go on from them to the block, as the subject of a verb."""


class Whereabouts:
    """The line must be able to meet its clue, with the `supposed` blocks held to their places."""

    def __init__(
        self, line: Line, state: LineState, names: Sequence[str], supposed: Mapping[int, int]
    ) -> None:
        self._line, self._names, self.supposed = line, names, supposed
        self._state = LineState(state.blocks, state.size, state.possible)
        self._state.fits(supposed)
        self.places = self._state.places()
        self._pushed = state.past_crosses({j: lowest(at) for j, at in supposed.items()})
        self.remaining = [j for j in range(len(state.blocks)) if not self._is_finished(j)]
        self._crowding = PUSHING + EACH_BLOCK * len(self.remaining)

    def reach(self, block: int) -> int:
        return cover(self.places[block], self._state.blocks[block].length)

    def owners(self, start: int, end: int, color: int) -> list[int]:
        """Returns the blocks that can cover a run."""
        return [
            j
            for j, block in enumerate(self._state.blocks)
            if block.color == color and self.places[j] & between(end - block.length, start + 1)
        ]

    def owner(self, start: int, end: int, color: int) -> Owner:
        state, names, owners = self._state, self._names, self.owners(start, end, color)
        if owners[0] in self.supposed:
            return Owner(AT_A_GLANCE / 2, self.name(owners[0]), "")
        for side, outside in enumerate((between(0, start), between(end, state.size))):
            if not state.open & outside:
                which = block_at_end(self._line, state, owners[0], side)
                # Past the first block, the reader has to count off those that are finished.
                counting = 0 if owners[0] == (0, len(state.blocks) - 1)[side] else 0.25
                words = f"{which} is {size_of(state, owners[0], names)}"
                return Owner(AT_A_GLANCE + counting, words, ", so it")
        rivals = [j for j in self.remaining if state.blocks[j].color == color]
        if len(rivals) == 1:
            return Owner(AT_A_GLANCE + 0.5, self._only(rivals[0]), ", so it")
        lengths = sorted({state.blocks[j].length for j in owners})
        if len(owners) == 1:
            which = block_name(state, owners[0], names)
        else:
            which = listed([a_block(length, color, names) for length in lengths], "or")
        run = the_cells(between(start, end), self._line, names[color]).removeprefix("the ")
        words = f"{run} could only be {'' if lengths == [end - start] else 'part of '}{which}"
        others = [j for j in rivals if state.blocks[j].length not in lengths]
        if others:
            rest = listed(dict.fromkeys(size_of(state, j, names) for j in others), "or")
            words += f", as {rest} could not lie there and let the rest fit"
        difficulty = AT_A_GLANCE + (self._crowding if others else 1)
        if any(self._seems_to_cover(j, start, end) for j in others):
            difficulty += COVERING
        return Owner(difficulty, words, ". That block")

    def lying(self, block: int) -> tuple[float, str]:
        """Says where a block has to lie and why, as in "would only fit within rows 2 to 5"."""
        state, places = self._state, self.places[block]
        length, color, _ = state.blocks[block]
        first, last = lowest(places), places.bit_length() - 1
        room = cells(between(first, last + length), self._line)
        if block in self.supposed:
            return 0, f"would be at {room}"
        if not self.reach(block) & state.open:
            # The reader has to see that those filled cells are this block and no other.
            if (seeing := self.owner(first, first + length, color).difficulty) < AT_A_GLANCE + 1:
                return 0, f"would be at {room}"
            return seeing, f"would be at {room}, as no other block could lie there"
        finished = union(self.reach(j) for j in range(len(state.blocks)) if j not in self.remaining)
        fitting = starts(state.possible[color] & ~finished, length)
        if not fitting & ~between(first, last + 1):
            return 0, f"would only fit {'in' if first == last else 'within'} {room}"
        where = f"would have to {'go in' if first == last else 'stay within'} {room}"
        own = union(between(*run[:2]) for run in state.runs() if self.owners(*run) == [block])
        on_own = fitting & between(own.bit_length() - length, lowest(own) + 1) if own else 0
        if self._pushed[block] == (first, last) and on_own != places:
            neighbours = []
            if fitting & between(0, first):
                neighbours.append(f"the {self.name(block - 1)} before it")
            if fitting >> last + 1:
                neighbours.append(f"the {self.name(block + 1)} after it")
            return self._crowding, f"{where}, to leave room for {listed(neighbours)}"
        if own:
            difficulty = 0 if self.remaining == [block] else self._crowding + 1
            why = f"to cover {the_cells(own, self._line, self._names[color])}"
            if len(self.remaining) > 1:
                why += ", which no other block could do"
            return difficulty, f"{where}, {why}"
        return self._crowding + 2 * COVERING, f"{where}, for every filled cell to have a block"

    def subject(self, block: int) -> str:
        """Returns words that follow "the", and make a block the subject of a verb."""
        return f"{self._only(block)}. It" if self.remaining == [block] else self.name(block)

    def name(self, block: int) -> str:
        """Returns a phrase such as "second 3"."""
        return block_name(self._state, block, self._names).removeprefix("the ")

    def _only(self, block: int) -> str:
        state, names = self._state, self._names
        noun = block_noun(state.blocks[block].color, names) if len(self.remaining) > 1 else "block"
        only = "only remaining" if len(state.blocks) > 1 else "only"
        return f"{only} {noun} is {size_of(state, block, names)}"

    def _seems_to_cover(self, block: int, start: int, end: int) -> bool:
        """Tells whether a block could cover a run if the other filled cells did not matter."""
        (length, color, _), (first, last) = self._state.blocks[block], self._pushed[block]
        near = between(max(first, end - length), min(last, start) + 1)
        return bool(starts(self._state.possible[color], length) & near)

    def _is_finished(self, block: int) -> bool:
        """Tells whether a block is all filled in, and closed at both ends."""
        reach, state = self.reach(block), self._state
        is_closed = not around(reach) & state.possible[state.blocks[block].color]
        return self.places[block].bit_count() == 1 and not reach & state.open and is_closed
