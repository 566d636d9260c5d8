"""Why a line could not meet its clue, and how hard that is to see."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nonokit.bitsets import positions, union
from nonokit.clues import Line
from nonokit.engine.reasons import plural
from nonokit.logic.across.consequences import Consequences
from nonokit.logic.across.difficulty import AT_A_GLANCE
from nonokit.logic.across.exhibits import Exhibit, Fault, Placing
from nonokit.logic.across.phrases import block_at_end, block_noun, options_at, size_of, way
from nonokit.logic.across.piece_faults import faults_of_pieces
from nonokit.logic.line.cell_sets import between, lowest, starts
from nonokit.logic.line.state import LineState
from nonokit.logic.wording import (
    block_name,
    cells,
    clue_number,
    listed,
    sentence,
    spelled,
    the_cells,
)
from nonokit.logic.working_board import WorkingBoard


class Failure(NamedTuple):
    difficulty: float
    words: str
    exhibit: Exhibit | None


def failure(board: WorkingBoard, line: int, before: LineState) -> Failure:
    """Ends a supposition, which has changed a line from `before`."""
    at, state = board.lines[line], board.states[line]
    fault = plainest_fault(at, before, state, board.names)
    heading = board.heading(line)
    sentences = f"But {heading[0].lower()}{heading[1:]}.", fault.why, sentence(fault.clause)
    exhibit = fault.placing and Exhibit(board.puzzle, at, state, fault.blocks, (fault.placing,))
    return Failure(fault.difficulty, " ".join(filter(None, sentences)), exhibit)


def plainest_fault(line: Line, before: LineState, state: LineState, names: Sequence[str]) -> Fault:
    if (needed := sum(block.length + block.gap for block in state.blocks)) > state.size:
        least = "at least " if state.blots else ""
        return Fault(
            AT_A_GLANCE, f"that needs {least}{needed:,} cells and it has only {state.size}"
        )
    if state.is_plain:
        rest = _Remainder(line, state, names)
        faults = [
            *rest.wrong_at_an_end(),
            *rest.runs_of_no_block(),
            *rest.too_spread_out(),
            *rest.lack_of_room(),
            *rest.crowded_by_a_run(),
        ]
    else:
        faults = [*faults_of_pieces(line, state, names)]
    faults += _wrong_counts(state, names)
    # A clash takes long to find, and is never plainer than what can be seen at once.
    if all(fault.difficulty > AT_A_GLANCE + 1 for fault in faults):
        faults += _clashes(line, before, state, names)
    return min(faults, key=lambda fault: fault.difficulty)


def _clashes(
    line: Line, before: LineState, state: LineState, names: Sequence[str]
) -> Iterator[Fault]:
    """Makes the new marks from either end, and says why those so far forbid the one that fails."""
    gone = tuple(map(int.__xor__, before.possible, state.possible))
    changed = [*positions(union(gone))]
    for order in changed, changed[::-1]:
        fitting = before
        for cell in order:
            if not (marked := fitting.without([lost & 1 << cell for lost in gone])).fits():
                break
            fitting = marked
        wanted = tuple(options & 1 << cell for options in state.possible)
        told = [*Consequences(line, before, fitting, names).explaining(wanted)]
        marked_as = options_at(wanted, cell, names)
        opposite = f"not {marked_as}" if len(names) > 2 else options_at(gone, cell, names)
        yield Fault(
            1.5 + sum(each.difficulty for each in told),
            f"{the_cells(1 << cell, line)} would have to be both {opposite} and {marked_as}",
            " ".join(each.text for each in told),
            placing=Placing(f"both {opposite} and {marked_as}", faults=1 << cell),
        )


def _wrong_counts(state: LineState, names: Sequence[str]) -> Iterator[Fault]:
    for color in range(1, len(names)):
        total, noun = state.total(color), f"{names[color]} cell"
        difficulty = AT_A_GLANCE + total / 4
        if (known := state.known(color).bit_count()) > total > 0 and state.is_counted(color):
            yield Fault(difficulty, f"it would have {plural(known, noun)} instead of {total}")
        if (room := state.possible[color].bit_count()) < total:
            has = f"room for only {plural(room, noun)}" if room else f"no room for any {noun}"
            least = "" if state.is_counted(color) else "at least "
            yield Fault(difficulty, f"it would have {has}, and it needs {least}{total}")


def _no_space(length: int) -> str:
    return "no cell would be left for" if length == 1 else "no space would be long enough for"


class _Remainder:
    """This is what is left of a line once the finished blocks at its two ends are set aside."""

    def __init__(self, line: Line, state: LineState, names: Sequence[str]) -> None:
        self._line, self._state, self._names = line, state, names
        self._blocks, self._runs = [*range(len(state.blocks))], [*state.runs()]
        self._cells = state.all
        for side in 0, 1:
            while self._blocks and self._is_at_end(side):
                start, end, color = self._runs[-side]
                fits = state.blocks[self._blocks[-side]][:2] == (end - start, color)
                if not fits or state.gap_around(start, color) != (start, end):
                    break
                self._cells &= (between(end, state.size), between(0, start))[side]
                del self._blocks[-side], self._runs[-side]

    def wrong_at_an_end(self) -> Iterator[Fault]:
        for side in 0, 1:
            if self._blocks and self._is_at_end(side):
                (start, end, color), block = self._runs[-side], self._blocks[-side]
                length, own, _ = self._state.blocks[block]
                low, high = self._state.gap_around(start, color)
                if color != own:
                    wrong = f"would be {self._names[color]}"
                elif end - start > length:
                    wrong = f"would be at least {end - start} long"
                elif high - low < length:
                    start, end = low, high
                    wrong = f"would be shut in, with room for only {plural(high - low, 'cell')}"
                else:
                    continue
                which = block_at_end(self._line, self._state, block, side)
                size, at = size_of(self._state, block, self._names), between(start, end)
                clause = (
                    f"the block at {cells(at, self._line)} would be its {which}, which is"
                    f" {size}. Yet it {wrong}"
                )
                placing = Placing(f"this cannot be {size}", faults=at)
                yield Fault(AT_A_GLANCE + 0.25, clause, blocks=(block,), placing=placing)

    def runs_of_no_block(self) -> Iterator[Fault]:
        for start, end, color in self._runs:
            low, high = self._state.gap_around(start, color)
            length, lengths = end - start, self._lengths(color)
            if any(length <= each <= high - low for each in lengths):
                continue
            run, name = the_cells(between(start, end), self._line), self._names[color]
            noun, remaining = block_noun(color, self._names), self._remaining(color)
            if not lengths:
                # Where the colour's blocks are all set aside, counting its cells says more.
                if remaining:
                    continue
                clause = f"{run} would be {name}, and it has no {noun}"
            elif length > max(lengths):
                every = [block.length for block in self._state.blocks if block.color == color]
                if length > max(every):
                    lengths, remaining = every, ""
                clause = (
                    f"{run} would make a block at least {length} long,"
                    f" and the longest {remaining}{noun} in the clue is {max(lengths)}"
                )
            elif (low, high) == (start, end):
                number = clue_number(length, color, self._names)
                clause = (
                    f"{run} would be shut in as a block of just {length},"
                    f" and that clue has no {remaining}{number}"
                )
            else:
                gap = cells(between(low, high), self._line)
                which = " that could cover them" if min(lengths) < length else ""
                clause = (
                    f"{run} would be {name}, in a space of only {high - low} at {gap}."
                    f" That is too short for any {remaining}{noun}{which}"
                )
            placing = Placing("no block of the clue fits here", faults=between(start, end))
            yield Fault(AT_A_GLANCE + (0.5 if remaining else 0), clause, placing=placing)

    def too_spread_out(self) -> Iterator[Fault]:
        for color in range(1, len(self._names)):
            if not (lengths := self._lengths(color)):
                continue
            # Each block is given the greatest length, and starts at the first cell not yet covered.
            uncovered, apart = self._state.known(color) & self._cells, 0
            while uncovered:
                start = lowest(uncovered)
                apart |= 1 << start
                uncovered &= -1 << min(
                    start + max(lengths), self._state.gap_around(start, color)[1]
                )
            if apart.bit_count() > len(lengths):
                known = the_cells(self._state.known(color) & self._cells, self._line)
                noun = block_noun(color, self._names)
                needed = f"{spelled(apart.bit_count())} separate {noun}s"
                has = f"only {spelled(len(lengths))} {self._remaining(color)}".rstrip()
                first, second, *_ = positions(apart)
                why = f"no {self._remaining(color)}{noun} is longer than {max(lengths)}"
                if (end := self._state.gap_around(first, color)[1]) <= second:
                    why = f"{cells(1 << end, self._line)} cannot be {self._names[color]}"
                clause = f"since {why}, it would take {needed} to cover {known}. Its clue has {has}"
                placing = Placing(f"these need {needed}", faults=apart)
                yield Fault(AT_A_GLANCE + 0.5 + len(lengths) / 2, clause, placing=placing)

    def lack_of_room(self) -> Iterator[Fault]:
        state = self._state
        for j in self._blocks:
            length, color, _ = state.blocks[j]
            if not starts(state.possible[color] & self._cells, length):
                name = block_name(state, j, self._names)
                clause = f"{_no_space(length)} {name}"
                placing = Placing(f"no room for {name}")
                yield Fault(AT_A_GLANCE + 0.5, clause, blocks=(j,), placing=placing)
        inner = self._inner()
        if 0 < len(pushed := inner.past_crosses()) < len(self._blocks):
            *earlier, last = (
                block_name(state, j, self._names) for j in self._blocks[: len(pushed) + 1]
            )
            if len(earlier) > 2:
                earlier = [f"the {spelled(len(earlier))} blocks before {last}"]
            end = pushed[-1].first + inner.blocks[len(pushed) - 1].length
            blank = " and a gap" if inner.blocks[len(pushed) - 1].gap else ""
            reached = cells(1 << end - 1, self._line)
            clause = (
                f"even pushed {way(self._line, 0)} as far as possible,"
                f" {listed(earlier)} would reach {reached}."
                f" After that{blank}, {_no_space(inner.blocks[len(pushed)].length)} {last}"
            )
            firsts = tuple(zip(self._blocks, (first for first, _ in pushed), strict=False))
            placing = Placing(f"pushed {way(self._line, 0)}: no room for {last}", firsts, "first")
            left_out = (self._blocks[len(pushed)],)
            yield Fault(AT_A_GLANCE + 1 + len(pushed), clause, blocks=left_out, placing=placing)

    def crowded_by_a_run(self) -> Iterator[Fault]:
        """Finds a run that only one block is long enough for, where it leaves the rest no room."""
        inner = self._inner()
        if len(pushed := inner.past_crosses()) < len(self._blocks):
            return
        for start, end, color in self._runs:
            long = [
                i
                for i, block in enumerate(inner.blocks)
                if block.color == color and block.length >= end - start
            ]
            if len(long) != 1:
                continue
            (i,) = long
            if pushed[i].first > start:
                others, side = self._blocks[:i], "before"
            elif pushed[i].last + inner.blocks[i].length < end:
                others, side = self._blocks[i + 1 :], "after"
            else:
                continue
            if others:
                name, *rest = (
                    block_name(self._state, j, self._names) for j in (self._blocks[i], *others)
                )
                run = the_cells(between(start, end), self._line)
                clause = (
                    f"of its {self._remaining(color)}blocks, only {name} is long enough to cover"
                    f" {run},"
                    f" and there it would leave no room for {listed(rest)} {side} it"
                )
                label = f"{name} here leaves no room {side} it"
                placing = Placing(label, faults=between(start, end))
                difficulty = AT_A_GLANCE + 0.5 + len(others) / 2
                yield Fault(difficulty, clause, blocks=(self._blocks[i],), placing=placing)

    def _inner(self) -> LineState:
        state = self._state
        blocks = tuple(state.blocks[j] for j in self._blocks)
        return LineState(blocks, state.size, tuple(own & self._cells for own in state.possible))

    def _is_at_end(self, side: int) -> bool:
        """Tells whether a run is left that has no open cell between it and an end of the line."""
        if not self._runs:
            return False
        start, end, _ = self._runs[-side]
        return not self._state.open & (between(0, start), between(end, self._state.size))[side]

    def _lengths(self, color: int) -> list[int]:
        blocks = (self._state.blocks[j] for j in self._blocks)
        return [block.length for block in blocks if block.color == color]

    def _remaining(self, color: int) -> str:
        """Returns the word that limits a claim to the blocks that are not set aside, if any are."""
        is_whole = sum(self._lengths(color)) == self._state.total(color)
        return "" if is_whole else "remaining "
