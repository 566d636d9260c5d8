"""The words for a step on one line, made from its facts.

A reason gives its grounds, and then what follows for the cells. If the step is only a part of a
move, the grounds are the same, but what follows names just the cells that the step marks.
"""

from nonokit.bitsets import digits, union
from nonokit.engine.reasons import plural
from nonokit.grid import BLANK, FILLED
from nonokit.logic import wording
from nonokit.logic.line.arrangements import arrangements
from nonokit.logic.line.line_facts import MOST_COUNTED, Rule
from nonokit.logic.line.phrases import Phrases
from nonokit.logic.line.state import between, cover, lowest, starts
from nonokit.logic.line.views import END, START
from nonokit.logic.wording import listed, sentence, spelled

_BEYOND = "before", "after"
_MOST_OVERLAPS_NAMED = 3
_MOST_ARRANGEMENTS_SHOWN = 4


class Sentences(Phrases):
    """This words one step: its reason, its clause on progress, and its conclusion."""

    def reason(self) -> str:
        return _REASONS[self._facts.rule](self)

    def progress(self) -> str:
        """Returns a clause on the blocks that are done, to follow the clue. It may be empty."""
        left = self._left
        if not self._facts.done or not left:
            return ""
        if len(left) == 1:
            return f", with only {self._name(left[0])} still to place"
        counts = ("first", left[0]), ("last", len(self._line.blocks) - 1 - left[-1])
        parts = [
            f"its {end} block" if count == 1 else f"its {end} {spelled(count)} blocks"
            for end, count in counts
            if count
        ]
        return f", with {listed(parts)} done"

    def conclusion(self) -> str:
        facts, line = self._facts, self._line
        if facts.rule is Rule.SLACK and not facts.partial:
            overlaps = [
                f"{self._name(j)} always covers {self._cells(covered)}"
                for j, first, last, _ in facts.blocks
                if first < last and (covered := between(last, first + self._length(j)) & line.open)
            ]
            if 0 < len(overlaps) <= _MOST_OVERLAPS_NAMED:
                return sentence("; ".join(overlaps))
        if facts.rule is Rule.NO_BLOCKS and facts.colors:
            is_everywhere = all(self._lost[c] == line.possible[c] for c in self._colors)
            if is_everywhere and line.without(self._lost).open == line.open:
                return f"Rule out {self._color_list('and')} along the whole line."
        return wording.conclusion(self._at, line, self._lost, self._names)

    # Each of the next methods words one rule.

    def _no_blocks(self) -> str:
        if self._colors:
            return f"That has no {self._color_list('or')}."
        return "It has no blocks at all."

    def _all_filled(self) -> str:
        if self._colors:
            return f"It already has all of its {self._color_list('and')} cells."
        total = len(self._facts.filled)
        few = {1: "its filled cell", 2: "both of its filled cells"}
        return f"It already has {few.get(total, f'all {total} of its filled cells')}."

    def _no_cell_to_spare(self) -> str:
        if self._colors:
            total, name = self._line.total(self._colors[0]), self._color_list("and")
            return f"That takes {plural(total, f'{name} cell')}, and only {total} can be {name}."
        total = self._line.total()
        spare = f"only {total} {'is' if total == 1 else 'are'} not crossed"
        if total == self._line.size:
            spare = "the line has no more than that"
        return f"That takes {plural(total, 'filled cell')}, and {spare}."

    def _slack(self) -> str:
        line, first, last = self._line, self._facts.blocks[0], self._facts.blocks[-1]
        start, end = first.first, last.last + self._length(last.block)
        slack = first.last - start
        room = f"its {line.size} cells"
        if end - start < line.size:
            inside = "that it can use" if self._colored else "inside the crosses"
            room = f"the {end - start} cells {inside} ({start + 1} to {end})"
        gaps = sum(block.gap for block in line.blocks)
        that = {0: "That", 1: "With the gap, that"}.get(gaps, "With the gaps, that")
        if slack:
            who = "it" if len(line.blocks) == 1 else "each block"
            needs = f"{that} needs {end - start - slack} of {room}"
            return f"{needs}, so {who} can slide by only {slack}."
        if self._facts.partial:
            return f"{that} needs all of {room}."
        return f"{that} needs all of {room}, so nothing can slide."

    def _overlap(self) -> str:
        (extent,) = self._facts.blocks
        j, first, last, _ = extent
        room = self._cells(between(first, last + self._length(j)))
        if self._facts.covers_filled:
            where = sentence(f"{self._name(j)} must lie within {room}")
            where += self._held_back(extent, START) + self._held_back(extent, END)
        else:
            causes = "The cells already ruled out" if self._colored else "The crosses"
            if len(self._left) > 1:
                causes += " and the other blocks"
            where = f"{causes} leave {self._name(j)} only {room}."
        if self._facts.partial:
            so = "So" if first == last else "So wherever it lies,"
            return f"{where} {so} it {self._partly(self._line.blocks[j].color)}."
        if first == last:
            return f"{where} So it cannot slide at all."
        return f"{where} So it can slide by only {last - first}, and always covers the middle."

    def _full_length(self) -> str:
        (run,) = self._facts.runs
        grow = f"grow into {self._marked()}" if self._facts.partial else "grow"
        return f"{self._whose(run)} That block has its full length, so it cannot {grow}."

    def _glue(self) -> str:
        (run,), side = self._facts.runs, self._side
        color, lengths = self._symbols.index(run.color), [*map(self._length, run.owners)]
        edge, length = self._line.gap_around(run.start, color)[side], min(lengths)
        start, end = (edge, edge + length) if side == START else (edge - length, edge)
        wall = edge - 1 if side == START else edge
        if wall in (-1, self._line.size):
            stop = f"The {self._edges[side]} edge"
        elif self._colored:
            stop = f"Cell {wall + 1} cannot be {self._names[color]}, which"
        else:
            stop = f"The cross at cell {wall + 1}"
        if self._facts.partial:
            spread = self._partly(color)
        elif edge in (run.start, run.end) and max(lengths) == length:
            spread = f"lies exactly on {self._cells(between(start, end))}"
        else:
            spread = f"reaches at least as far as cell {end if side == START else start + 1}"
        return f"{self._whose(run)} {stop} stops that block, so it {spread}."

    def _join(self) -> str:
        one, other = self._facts.runs
        result = "they join up"
        if self._facts.partial:
            result = f"that block {self._partly(self._symbols.index(one.color))}"
        second = self._cells_of(other)
        return f"{self._whose(one)} No other block can cover {second} either, so {result}."

    def _split(self) -> str:
        one, other = self._facts.runs
        length = other.end - one.start
        joined = (
            f"Joining {self._cells_of(one)} to {self._cells_of(other)} would make a run of {length}"
        )
        if not self._blocks:
            return f"{joined}, and no block{' left' if self._facts.done else ''} is that long."
        long = self._any_of(self._blocks)
        return f"{joined}. That takes {long}, which cannot lie there and {self._proviso()}."

    def _pull_away(self) -> str:
        (j,), (run,) = self._blocks, self._facts.runs
        vacated = self._marked() if self._facts.partial else "that end"
        return (
            f"Pushed all the way {self._directions[self._side]}, {self._name(j)} would touch"
            f" {self._cells_of(run)} and become too long, so it pulls away from {vacated}."
        )

    def _too_long(self) -> str:
        name = self._names[self._line.blocks[self._blocks[0]].color]
        return (
            f"Only {self._any_of(self._blocks)} could lie on {self._marked()} and"
            f" {self._proviso()}. But there it would touch a cell that is {name},"
            " and become too long."
        )

    def _short_gap(self) -> str:
        shortest = self._any_of(self._blocks)
        if max(map(self._length, self._left)) > self._length(self._blocks[0]):
            shortest = f"even {shortest}"
        return f"{self._too_short()} {shortest}."

    def _short_outer_gap(self) -> str:
        rest = f"no block is left to go {_BEYOND[self._side]} that"
        return f"{self._too_short()} {self._any_of(self._blocks)}, and {rest}."

    def _short_inner_gap(self) -> str:
        (gap,) = self._gaps()
        there = "there" if union(self._lost) == gap else f"on {self._marked()}"
        return (
            f"The gap at {self._cells(gap)} is too short for {self._any_of(self._blocks)},"
            f" and no other block can lie {there} and {self._proviso()}."
        )

    def _last_block(self) -> str:
        (j,), runs, line = self._blocks, self._facts.runs, self._line
        covers = f"{self._name(j)} has to cover {self._cells_of(*runs)}"
        if self._facts.partial:
            return sentence(f"{covers}, so {self._unreached()}")
        reach = between(runs[-1].end - self._length(j), runs[0].start + self._length(j))
        return sentence(f"{covers}, so it can reach only {self._cells(reach & line.all)}")

    def _out_of_reach(self) -> str:
        extents = self._facts.blocks
        if len(extents) == 2:
            where = "between them"
            reaches = f"{self._reach(extents[0], END)} {self._reach(extents[1], START)}"
        else:
            where = f"{_BEYOND[self._side]} it"
            reaches = self._reach(extents[0], self._side)
        if self._facts.partial:
            return f"{reaches} {sentence(self._unreached())}"
        return f"{reaches} No block is left to go {where}."

    def _color_reach(self) -> str:
        line, reaches = self._line, []
        for color in self._colors:
            reach = union(
                cover(starts(line.possible[color], length) & between(first, last + 1), length)
                for j, first, last, _ in self._facts.blocks
                for length, own, _ in [line.blocks[j]]
                if own == color
            )
            name, lost = self._names[color], self._lost[color]
            if not self._facts.partial:
                reaches.append(f"{name} can reach only {self._cells(reach)}")
                continue
            even = ""
            if lowest(lost) >= reach.bit_length():
                even = f" even when pushed {self._directions[END]}"
            elif lost.bit_length() <= lowest(reach):
                even = f" even when pushed {self._directions[START]}"
            reaches.append(f"{name} cannot reach {self._cells(lost)}{even}")
        if self._facts.covers_filled:
            return f"With every filled cell covered, {'; '.join(reaches)}."
        return f"With room left for every block, {'; '.join(reaches)}."

    def _every_arrangement(self) -> str:
        count, line = self._facts.arrangements or 0, self._line
        if count == 1:
            return "There is only one way to place the blocks around what is known."
        number = f"{count:,}" if count < MOST_COUNTED else "very many"
        ways = f"There are {number} ways to place the blocks around what is known"
        if count > _MOST_ARRANGEMENTS_SHOWN or self._colored:
            return f"{ways}. They differ, but every arrangement agrees on this much."
        shown = [
            f"[{digits(way[1], line.size).replace('0', BLANK).replace('1', FILLED)}]"
            for way in arrangements(line)
        ]
        return f"{ways}: {listed(shown)}. Every arrangement agrees on this much."


_REASONS = {
    Rule.NO_BLOCKS: Sentences._no_blocks,
    Rule.ALL_FILLED: Sentences._all_filled,
    Rule.NO_CELL_TO_SPARE: Sentences._no_cell_to_spare,
    Rule.SLACK: Sentences._slack,
    Rule.OVERLAP: Sentences._overlap,
    Rule.FULL_LENGTH: Sentences._full_length,
    Rule.GLUE: Sentences._glue,
    Rule.JOIN: Sentences._join,
    Rule.SPLIT: Sentences._split,
    Rule.PULL_AWAY: Sentences._pull_away,
    Rule.TOO_LONG: Sentences._too_long,
    Rule.SHORT_GAP: Sentences._short_gap,
    Rule.SHORT_OUTER_GAP: Sentences._short_outer_gap,
    Rule.SHORT_INNER_GAP: Sentences._short_inner_gap,
    Rule.LAST_BLOCK: Sentences._last_block,
    Rule.OUT_OF_REACH: Sentences._out_of_reach,
    Rule.COLOR_REACH: Sentences._color_reach,
    Rule.EVERY_ARRANGEMENT: Sentences._every_arrangement,
}
