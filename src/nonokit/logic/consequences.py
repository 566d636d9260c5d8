"""Why a line would decide some cells under a supposition, in a sentence or two.

An argument across lines has several of these, so each is much shorter than a step on one line. Each
also has a difficulty, by which arguments are chosen. A reason that is seen at a glance counts 2.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from nonokit.bitsets import positions, union
from nonokit.clues import Line
from nonokit.logic.line.moves import combined
from nonokit.logic.line.state import CellsByColor, LineState, between, cover, lowest, starts
from nonokit.logic.wording import block_name, cells, clue_number, listed, sentence

AT_A_GLANCE = 2
UNEXPLAINED = 14
"""This is the difficulty of a claim that the reader has to check against every arrangement."""
# The reader has to push the blocks to the ends of the line.
_PUSHING = 1.5
# The reader also has to make them cover the filled cells.
_COVERING = 3
_EACH_BLOCK_LEFT = 0.3

WAYS = {"row": ("left", "right"), "column": ("up", "down")}


class Consequence(NamedTuple):
    difficulty: float
    text: str
    lost: CellsByColor
    """These are the options that the text takes from the line's cells."""


def the_cells(which: int, line: Line) -> str:
    """Returns a phrase such as "the cell in row 4", which cannot be taken for the whole row."""
    return f"the {'cell' if which.bit_count() == 1 else 'cells'} in {cells(which, line.axis)}"


def a_block(length: int, color: int, names: Sequence[str]) -> str:
    """Returns a phrase such as "a 3" or "an orange 2"."""
    number = clue_number(length, color, names)
    return f"{'an' if number[0] in '8o' or number in ('11', '18') else 'a'} {number}"


def block_at_end(state: LineState, block: int, side: int, names: Sequence[str]) -> str:
    """Names the block that is met next from the start of a line, or from its end if `side` is 1."""
    if len(state.blocks) == 1:
        return "only block"
    if block == (0, len(state.blocks) - 1)[side]:
        return ("first block", "last block")[side]
    length, color, _ = state.blocks[block + (-1, 1)[side]]
    return f"block {('after', 'before')[side]} the finished {clue_number(length, color, names)}"


def _outcome(line: Line, state: LineState, lost: CellsByColor, names: Sequence[str]) -> str:
    """Returns a phrase such as "the cell in row 2 would be blank"."""
    after, fates = state.without(lost), dict[str, int]()
    gone = tuple(map(int.__and__, lost, state.possible))
    for cell in positions(union(gone)):
        if after.open >> cell & 1:
            fate = f"could not be {options_at(gone, cell, names)}"
        else:
            fate = f"would be {options_at(after.possible, cell, names)}"
        fates[fate] = fates.get(fate, 0) | 1 << cell
    return ", and ".join(f"{the_cells(at, line)} {fate}" for fate, at in fates.items())


class Consequences:
    """A supposition has changed a line from `before` to `state`, in which it can still meet its clue.

    `supposed` holds some blocks to some places. Each reason is worded to follow "In row 2, the" or
    "Its", and `explaining` puts one of those in front.
    """

    def __init__(
        self,
        line: Line,
        before: LineState,
        state: LineState,
        names: Sequence[str],
        supposed: Mapping[int, int] | None = None,
    ) -> None:
        self._line, self._before, self._names, self._supposed = line, before, names, supposed or {}
        self._state = LineState(state.blocks, state.size, state.possible)
        self._state.fits(supposed)
        self._places = self._state.places()
        self._pushed = state.past_crosses({j: lowest(at) for j, at in self._supposed.items()})
        self._left = [j for j in range(len(state.blocks)) if not self._is_finished(j)]

    def explaining(self, wanted: CellsByColor) -> Iterator[Consequence]:
        """Yields the plainest reasons that take the wanted options, all of which must follow."""
        opening = self._new_walls()
        while any(wanted := tuple(map(int.__and__, wanted, self._state.possible))):
            plainest = self._plainest(wanted)
            start = f"{opening} Its" if opening else f"In {self._line}, the"
            yield plainest._replace(text=f"{start} {plainest.text}")
            self._state, opening = self._state.without(plainest.lost), ""

    def _new_walls(self) -> str:
        """Points to the cells that have lost colours, as a reason names only filled ones."""
        before, now = self._before, self._state
        gone = [had & ~has for had, has in zip(before.possible, now.possible, strict=True)]
        walls = union(gone[1:]) & ~now.filled
        if not walls or self._supposed:
            return ""
        if not walls & now.open:
            blanks = "a blank" if walls.bit_count() == 1 else "blanks"
            return sentence(f"{self._line} would have {blanks} at {self._at(walls)}")
        lost = tuple(options & walls for options in gone)
        return f"In {self._line}, {_outcome(self._line, before, lost, self._names)}."

    def _plainest(self, wanted: CellsByColor) -> Consequence:
        def effort(reason: Consequence) -> float:
            needs_another = any(
                each & ~lost for each, lost in zip(wanted, reason.lost, strict=True)
            )
            return reason.difficulty + (AT_A_GLANCE if needs_another else 0)

        useful = (each for each in self._all(wanted) if any(map(int.__and__, each.lost, wanted)))
        return min(useful, key=effort)

    def _all(self, wanted: CellsByColor) -> Iterator[Consequence]:
        for run in self._state.runs():
            yield from self._from_run(*run, union(wanted))
        yield from self._clue_complete(wanted)
        for block in self._left:
            yield from self._squeezed(block, union(wanted))
        for color in range(1, len(wanted)):
            if wanted[color]:
                yield from self._no_block_fits(color, lowest(wanted[color]))
                yield from self._out_of_reach(color, wanted[color])
        text = f"blocks could go in several ways, but in all of them {self._outcome(wanted)}."
        yield Consequence(UNEXPLAINED, text, wanted)

    def _clue_complete(self, wanted: CellsByColor) -> Iterator[Consequence]:
        state, colors = self._state, range(1, len(wanted))
        spent = [c for c in colors if state.known(c).bit_count() == state.total(c)]
        if len(spent) == len(colors):
            lost, why = state.paint(0, union(wanted)), "clue would be complete"
            if new := state.filled & self._before.open:
                filled = the_cells(new, self._line).removeprefix("the ")
                why = f"filled {filled} would complete the clue"
        elif spent := [color for color in spent if wanted[color]]:
            lost = tuple(gone if color in spent else 0 for color, gone in enumerate(wanted))
            why = (
                f"clue would have no {listed([self._names[c] for c in spent], 'or')} left to place"
            )
        else:
            return
        yield Consequence(AT_A_GLANCE, f"{why}, so {self._outcome(lost)}.", lost)

    def _from_run(self, start: int, end: int, color: int, wanted: int) -> Iterator[Consequence]:
        """Finds what follows from the length of the block that covers a run."""
        state, owners = self._state, self._owners(start, end, color)
        spans = {
            between(at, at + length)
            for length in {state.blocks[j].length for j in owners}
            for at in positions(
                starts(state.possible[color], length) & between(end - length, start + 1)
            )
        }
        sure = union(spans) & ~union(~span for span in spans)
        beyond = (sure << 1 | sure >> 1) & ~sure & wanted & state.possible[color]
        if len(spans) > 1:
            beyond = 0
        if not sure & wanted | beyond:
            return
        difficulty, whose = self._whose(start, end, color, owners)
        filled, ended = state.paint(color, sure), state.rule_out(color, beyond)
        if len(spans) > 1:
            side = int(lowest(sure & wanted) < start)
            limit = (lowest(union(spans)), union(spans).bit_length() - 1)[side]
            lies = f"could go no further {self._way(side)} than {self._at(1 << limit)}"
            filled = state.paint(color, sure & wanted)
            text = f"{whose} {lies}, and would have to cover {self._at(sure & wanted)}."
            yield Consequence(difficulty + 1, text, filled)
            return
        if sure & state.open:
            lies = self._spreading(sure, between(start, end))
        elif beyond.bit_count() == 1:
            lies = f"end at {self._at(sure & (beyond << 1 | beyond >> 1))}"
        else:
            lies = f"take just {self._at(sure)}"
        text = f"{whose} would {lies}{self._leaving(ended)}."
        yield Consequence(difficulty, text, combined(filled, ended))

    def _leaving(self, ended: CellsByColor) -> str:
        """Goes on from a block to the cells at its ends, if any are wanted."""
        if not (beyond := union(ended)):
            return ""
        if beyond & ~self._state.without(ended).known(0):
            return f". So {self._outcome(ended)}"
        return f" and leave {self._at(beyond)} blank"

    def _spreading(self, span: int, run: int) -> str:
        first, last = self._at(span & -span), self._at(1 << span.bit_length() - 1)
        if run & span & -span:
            return f"run {self._way(1)} from {first} to {last}"
        if run.bit_length() == span.bit_length():
            return f"run {self._way(0)} from {last} to {first}"
        return f"fill its whole gap, {self._at(span)}"

    def _whose(self, start: int, end: int, color: int, owners: list[int]) -> tuple[float, str]:
        """Says which block covers a run, and leads on to that block as the subject of a verb."""
        state, line, run = self._state, self._line, between(start, end)
        if owners[0] in self._supposed:
            return 1, self._bare_name(owners[0])
        lengths = sorted({state.blocks[j].length for j in owners})
        kinds = listed([a_block(length, color, self._names) for length in lengths], "or")
        for side, outside in enumerate((between(0, start), between(end, state.size))):
            if not state.open & outside:
                which = block_at_end(state, owners[0], side, self._names)
                return AT_A_GLANCE, f"{which} is {kinds}, so it"
        rivals = [j for j in self._left if state.blocks[j].color == color]
        if len(rivals) == 1:
            return AT_A_GLANCE + 0.5, f"{self._only_left(rivals[0])}, so it"
        if len(owners) == 1:
            kinds = self._name(owners[0])
        part = "" if lengths == [end - start] else "part of "
        filled = f"{self._names[color]} {the_cells(run, line).removeprefix('the ')}"
        whose = f"{filled} could only be {part}{kinds}. That block"
        if {state.blocks[j].length for j in rivals} == set(lengths):
            return AT_A_GLANCE + 1, whose
        return AT_A_GLANCE + self._ownership(start, end, color), whose

    def _ownership(self, start: int, end: int, color: int) -> float:
        """Returns how hard it is to see that no block of another length can cover a run."""
        state = self._state
        lengths = {state.blocks[j].length for j in self._owners(start, end, color)}
        difficulty = _PUSHING + _EACH_BLOCK_LEFT * len(self._left)
        for j in self._left:
            (length, own, _), (first, last) = state.blocks[j], self._pushed[j]
            near = between(max(first, end - length), min(last, start) + 1)
            if (
                own == color
                and length not in lengths
                and starts(state.possible[own], length) & near
            ):
                return difficulty + _COVERING
        return difficulty

    def _squeezed(self, block: int, wanted: int) -> Iterator[Consequence]:
        """Finds the cells that a block covers because it has so little room."""
        state, places = self._state, self._places[block]
        length, color, _ = state.blocks[block]
        sure = between(places.bit_length() - 1, lowest(places) + length)
        beyond = (sure << 1 | sure >> 1) & ~sure & wanted if places.bit_count() == 1 else 0
        ended = state.rule_out(color, beyond)
        if not sure & wanted | ended[color]:
            return
        difficulty, lies = self._lying(block)
        text = f"{self._subject(block)} {lies}"
        if places.bit_count() == 1:
            lost = combined(state.paint(color, sure), ended)
            text += f". So {self._outcome(ended)}." if any(ended) else "."
        else:
            lost = state.paint(color, sure & wanted)
            text += f". Wherever it went there, it would cover {self._at(sure & wanted)}."
        yield Consequence(AT_A_GLANCE + 0.75 + difficulty, text, lost)

    def _lying(self, block: int) -> tuple[float, str]:
        """Says where a block has to lie, and why."""
        state, places = self._state, self._places[block]
        length, color, _ = state.blocks[block]
        first, last = lowest(places), places.bit_length() - 1
        room = between(first, last + length)
        if block in self._supposed or not room & state.open:
            return 0, f"would be at {self._at(room)}"
        where = f"{'in' if first == last else 'within'} {self._at(room)}"
        gaps = state.possible[color] & ~self._finished_cells()
        if not starts(gaps, length) & ~between(first, last + 1):
            return 0, f"would only fit {where}"
        where = f"would have to go {where}" if first == last else f"would have to stay {where}"
        crowding = _EACH_BLOCK_LEFT * len(self._left)
        own = [run for run in state.runs() if self._owners(*run) == [block]]
        if own and self._pushed[block] != (first, last):
            covered = union(between(start, end) for start, end, _ in own)
            difficulty = 0 if len(self._left) == 1 else _PUSHING + crowding + 1
            return difficulty, f"{where}, to cover {the_cells(covered, self._line)}"
        difficulty = _PUSHING + crowding
        if self._pushed[block] != (first, last):
            return difficulty + 2 * _COVERING, where
        return difficulty, f"{where}, to leave room for the other blocks"

    def _no_block_fits(self, color: int, cell: int) -> Iterator[Consequence]:
        """Finds whether a cell's gap is too short, or filling it would make too long a run."""
        state = self._state
        lengths = [state.blocks[j].length for j in self._left if state.blocks[j].color == color]
        kind = f"{self._names[color]} block" if len(self._names) > 2 else "block"
        lost = state.rule_out(color, 1 << cell)
        low, high = state.gap_around(cell, color)
        joined = state.without(state.paint(color, 1 << cell)).runs()
        length = next(end - start for start, end, _ in joined if start <= cell < end)
        if lengths and high - low < min(lengths):
            why = f"gap at {self._at(between(low, high))} would be too short"
            text = f"{why} for any {kind} left to place, so {self._outcome(lost)}."
        elif lengths and length > max(lengths):
            why = f"{kind}s left to place are at most {max(lengths)} long"
            text = f"{why}. Filling {self._at(1 << cell)} would make one of {length}"
            text += f", so {self._outcome(lost)}."
        else:
            return
        yield Consequence(AT_A_GLANCE + 1, text, lost)

    def _out_of_reach(self, color: int, wanted: int) -> Iterator[Consequence]:
        """Finds whether the first wanted cell lies between the reaches of a colour's blocks."""
        state, cell = self._state, lowest(wanted)
        blocks = [j for j, block in enumerate(state.blocks) if block.color == color]
        reach = {j: cover(self._places[j], state.blocks[j].length) for j in blocks}
        before = [j for j in blocks if reach[j].bit_length() <= cell]
        after = [j for j in blocks if lowest(reach[j]) > cell]
        if not blocks or before + after != blocks:
            return
        low = reach[before[-1]].bit_length() if before else 0
        high = lowest(reach[after[0]]) if after else state.size
        unreached = wanted & between(low, high)
        lost = state.rule_out(color, unreached)
        nearest = before[-1:] + after[:1]
        # A block that was finished all along is no news, and the reader can see where it is.
        nearest = [j for j in nearest if j in self._left or j in self._supposed] or nearest
        difficulties, lies = zip(*map(self._lying, nearest), strict=True)
        if len(nearest) == 1:
            text = f"{self._subject(nearest[0])} {lies[0]}."
        else:
            one, other = nearest
            text = f"{self._bare_name(one)} {lies[0]}. The {self._bare_name(other)} {lies[1]}."
        kind = f"{self._names[color]} block" if len(self._names) > 2 else "block"
        fate = self._outcome(lost).replace(
            the_cells(unreached, self._line),
            "that cell" if unreached.bit_count() == 1 else "those cells",
        )
        text += f" No {kind} could reach {self._at(unreached)}, so {fate}."
        yield Consequence(AT_A_GLANCE + len(nearest) + sum(difficulties), text, lost)

    def _owners(self, start: int, end: int, color: int) -> list[int]:
        return [
            j
            for j, block in enumerate(self._state.blocks)
            if block.color == color and self._places[j] & between(end - block.length, start + 1)
        ]

    def _is_finished(self, block: int) -> bool:
        """Tells whether a block is all filled in, and closed at both ends."""
        places, (length, color, _) = self._places[block], self._state.blocks[block]
        covered, possible = cover(places, length), self._state.possible[color]
        is_closed = not (covered << 1 | covered >> 1) & ~covered & possible
        return places.bit_count() == 1 and not covered & self._state.open and is_closed

    def _finished_cells(self) -> int:
        blocks = enumerate(self._state.blocks)
        return union(cover(self._places[j], b.length) for j, b in blocks if j not in self._left)

    def _subject(self, block: int) -> str:
        if self._left == [block]:
            return f"{self._only_left(block)}. It"
        return self._bare_name(block)

    def _only_left(self, block: int) -> str:
        length, color, _ = self._state.blocks[block]
        kind = f"{self._names[color]} block" if len(self._left) > 1 else "block"
        left = " left to place" if len(self._state.blocks) > 1 else ""
        return f"only {kind}{left} is {a_block(length, color, self._names)}"

    def _outcome(self, lost: CellsByColor) -> str:
        return _outcome(self._line, self._state, lost, self._names)

    def _bare_name(self, block: int) -> str:
        return self._name(block).removeprefix("the ")

    def _name(self, block: int) -> str:
        return block_name(self._state, block, self._names)

    def _at(self, which: int) -> str:
        return cells(which, self._line.axis)

    def _way(self, side: int) -> str:
        return WAYS[self._line.axis][side]


def options_at(options: CellsByColor, cell: int, names: Sequence[str]) -> str:
    """Returns a phrase such as "blank or red"."""
    return listed([name for name, has in zip(names, options, strict=True) if has >> cell & 1], "or")
