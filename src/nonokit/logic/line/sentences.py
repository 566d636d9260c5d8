"""The words for a step on one line, made from its facts.

A reason gives its grounds, and then what follows for the cells. If the step is only a part of a
move, the grounds are the same, but what follows names just the cells that the step marks.
"""

from nonokit.bitsets import positions, union
from nonokit.engine.reasons import plural
from nonokit.logic import wording
from nonokit.logic.line.cell_sets import between, lowest
from nonokit.logic.line.line_facts import MOST_COUNTED, Rule
from nonokit.logic.line.obstacles import is_by_supposing, supposed_run
from nonokit.logic.line.phrases import BEYOND
from nonokit.logic.line.placing import BESIDE, PlacingPhrases
from nonokit.logic.line.views import END, START
from nonokit.logic.wording import cell_noun, has_palette, listed, one_of, sentence, spelled


class Sentences(PlacingPhrases):
    """This words one step: its reason, its clause on progress, and its conclusion."""

    def reason(self) -> str:
        return str(getattr(self, _REASONS[self._facts.rule])())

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
        line = self._line
        if self._facts.rule is Rule.NO_BLOCKS and self._colors:
            is_everywhere = all(self._lost[c] == line.possible[c] for c in self._colors)
            if is_everywhere and line.without(self._lost).open == line.open:
                return f"Rule out {self._color_list('and')} all along {self._at}."
        return wording.conclusion(self._at, line, self._lost, self._names)

    # Each of the next methods words one rule.

    def _no_blocks(self) -> str:
        if self._colors:
            return f"The clue has no {self._color_list('or')}."
        return "That means it has no blocks at all."

    def _all_filled(self) -> str:
        look = self._color_list("and") if self._colors else "filled"
        total = len(self._facts.filled)
        some = {1: f"the one {look} cell", 2: f"both {look} cells"}
        has = f"The line already has {some.get(total, f'all {total} {look} cells')}"
        so = "" if self._facts.partial else f", so no other cell can be {look}"
        return f"{has} that the clue asks for{so}."

    def _no_cell_to_spare(self) -> str:
        total = self._line.total(self._colors[0] if self._colors else None)
        look = self._color_list("and") if self._colors else "filled"
        asks = f"The clue asks for {plural(total, f'{look} cell')}"
        if total == self._line.size:
            return f"{asks}, which is the whole line."
        if self._colors:
            return f"{asks}, and only {plural(total, 'cell')} can be {look}."
        return (
            f"{asks}, and only {'1 cell is' if total == 1 else f'{total} cells are'} not crossed."
        )

    def _slack(self) -> str:
        line, first, last = self._line, self._facts.blocks[0], self._facts.blocks[-1]
        start, end = first.first, last.last + self._length(last.block)
        slack, is_alone = first.last - start, len(line.blocks) == 1
        room = f"the {line.size} cells"
        if end - start < line.size:
            room = f"the {end - start} cells in {self._cells(between(start, end))}"
        takes = f"{self._name(0)} takes up" if is_alone else "the blocks take up"
        if gaps := sum(block.gap for block in line.blocks):
            takes = f"with {'the gap' if gaps == 1 else 'the gaps'} between them, {takes}"
        if not slack:
            so = "" if self._facts.partial else ", so nothing can slide"
            return sentence(f"{takes} all of {room}{so}")
        ways = " and then all the way ".join(self._directions)
        they, them = ("it", "it") if is_alone else ("they", "them")
        push = f"Push {them} all the way {ways}"
        if line.inside_ends() != line.as_arrangements():
            push = f"Even if no mark held {them} back, {they} could slide by only {slack}. {push}"
        taken = sentence(f"{takes} {end - start - slack} of {room}")
        return f"{taken} {push}: {self._slack_result()}."

    def _slack_result(self) -> str:
        is_alone, marked = len(self._line.blocks) == 1, union(self._lost)
        block = "it" if is_alone else "the same block"
        if not self._facts.partial:
            return f"any cell that {block} covers both times must be filled"
        if self._line.without(self._lost).open & marked:
            return f"the overlap {self._effects()}"
        if is_alone or marked.bit_count() == 1:
            return f"{block} covers {self._marked()} both times"
        return f"each of {self._marked()} is under the same block both times"

    def _overlap(self) -> str:
        (extent,) = self._facts.blocks
        j, first, last, _ = extent
        length, color, _ = self._line.blocks[j]
        where = self._room(extent)
        if self._is_placed(extent):
            return where + self._closed_off(color)
        if self._facts.partial:
            so = "So" if first == last else "So wherever it lies,"
            return f"{where} {so} it {self._partly(color)}."
        always = self._cells(between(last, first + length))
        return f"{where} Wherever it lies there, it covers {always}."

    def _full_length(self) -> str:
        (run,) = self._facts.runs
        beside = "cell" if union(self._lost).bit_count() == 1 else "cells"
        if self._facts.partial:
            so = f"it cannot grow into {self._marked()}"
        elif self._colored:
            so = f"the {beside} next to it cannot be {self._names[self._color_of(run)]}"
        else:
            so = f"the {beside} next to it must be blank"
        if run.because == "rest" and len(run.owners) > 1:
            look = f"{self._names[self._color_of(run)]} " if has_palette(self._names) else ""
            every = f"Every {look}block{' left' if self._facts.done else ''} is {run.length} long"
            verb = "is" if run.length == 1 else "are"
            return f"{every}, so {self._runs(run)} {verb} a complete block, and {so}."
        return f"{self._whose(run)} That block is already complete, so {so}."

    def _glue(self) -> str:
        (run,), side = self._facts.runs, self._side
        color, lengths = self._color_of(run), [*map(self._length, run.owners)]
        edge, length = self._line.gap_around(run.start, color)[side], min(lengths)
        start, end = (edge, edge + length) if side == START else (edge - length, edge)
        wall = edge - 1 if side == START else edge
        if wall in (-1, self._line.size):
            stop = f"the {self._edges[side]} edge"
        else:
            stop = self._wall(wall, color)
        after = ""
        if self._facts.partial:
            spread = self._partly(color)
        elif edge in (run.start, run.end) and max(lengths) == length:
            spread = f"lies exactly on {self._cells(between(start, end))}"
            after = self._closed_off(color)
        else:
            far, way = (end - 1, END) if side == START else (start, START)
            spread = f"reaches at least as far {self._directions[way]} as {self._cell(far)}"
        if len(set(lengths)) > 1:
            spread += f", being at least {length} long"
        return f"{self._whose(run)} That block cannot go past {stop}, so it {spread}.{after}"

    def _join(self) -> str:
        one, other = self._facts.runs
        result = "it also covers the cells in between"
        if self._facts.partial:
            result = f"it {self._partly(self._color_of(one))}"
        return f"{self._whose(one)} Only that block can cover {self._runs(other)}, so {result}."

    def _supposing(self) -> str:
        start, end, color = supposed_run(self._line, self._lost)
        look = self._names[color]
        suppose = f"Suppose that {self._marked()} were {look}."
        if end - start > 1:
            joined = self._cells(between(start, end))
            suppose += f" Then {joined} would join up into a block of at least {end - start}."
        if all(self._view.longest(j, color) < end - start for j in self._view.left_of_color(color)):
            block = f"{look} block" if has_palette(self._names) else "block"
            return f"{suppose} But no {block}{' left' if self._facts.done else ''} is that long."
        rivals = self._why_no_other(start, end, color)
        so = f"No block can lie there, so {self._marked()} is not {look}."
        return f"{suppose} Which block could lie there? {rivals} {so}"

    def _pull_away(self) -> str:
        (j,), (run,) = self._blocks, self._facts.runs
        places = one_of(union(self._lost), cell_noun(self._at))
        begins = "started" if self._side == START else "ended"
        return (
            f"{self._outermost(j, self._side)}."
            f" If that {begins} in {places}, it would run into {self._runs(run)} and be too long."
            f" So {self._unreached()}."
        )

    def _short_gap(self) -> str:
        shortest = self._any_of(self._blocks)
        if max(map(self._length, self._left)) > self._length(self._blocks[0]):
            shortest = f"even {shortest}"
        return f"{self._too_short()} {shortest}."

    def _short_outer_gap(self) -> str:
        (j,), side = self._blocks, self._side
        short = f"{self._outermost(j, side)}. {self._too_short()} it"
        if not (others := self._others(j, 1 - side)):
            return f"{short}."
        who = self._name(others[0]) if len(others) == 1 else "the rest"
        inwards = f"{who} must go {BESIDE[self._at.axis][1 - side]} {self._name(j)}"
        return f"{short}. No other block can use that space, since {inwards}."

    def _short_inner_gap(self) -> str:
        (gap,) = self._gaps()
        there = "in the space in" if union(self._lost) == gap else "on"
        # A block that covers any of the cells fails just as one that covers the first does.
        cell = next(positions(union(self._lost)))
        rivals = self._why_no_other(cell, cell + 1, 1)
        return f"Which block could lie {there} {self._marked()}? {rivals} So none can."

    def _last_block(self) -> str:
        (j,), runs, line = self._blocks, self._facts.runs, self._line
        covers = f"{self._name(j)} has to cover {self._runs(*runs)}"
        if self._facts.partial:
            return sentence(f"{covers}, so {self._unreached()}")
        reach = line.all
        for run in runs:
            reach &= between(*self._view.reach_from(j, run.start, run.end, self._color_of(run)))
        return sentence(f"{covers}, so it can reach only {self._cells(reach)}")

    def _out_of_reach(self) -> str:
        extents = self._facts.blocks
        if len(extents) == 2:
            where = "between those two"
            reaches = f"{self._reach(extents[0], END)} {self._reach(extents[1], START)}"
        else:
            where = f"{BEYOND[self._side]} it"
            reaches = self._reach(extents[0], self._side)
        if self._facts.partial:
            return f"{reaches} {sentence(self._unreached())}"
        return f"{reaches} No other block can go {where}."

    def _color_reach(self) -> str:
        line, reaches, clear = self._line, [], self._line.clear_places()
        for color in self._colors:
            reach = union(
                cells
                for j, first, last, _ in self._facts.blocks
                for own, cells in line.reach(j, clear[j] & between(first, last + 1))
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
        return f"With room for every block, {'; '.join(reaches)}."

    def _every_arrangement(self) -> str:
        if is_by_supposing(self._facts, self._line, self._lost):
            return self._supposing()
        count = self._facts.arrangements or 0
        if count == 1:
            return "There is only one way to fit the blocks around the marks."
        number = f"{count:,}" if count < MOST_COUNTED else "very many"
        ways = f"There are only {number} ways" if count < 10 else f"There are {number} ways"
        return f"{ways} to fit the blocks around the marks, and each of them {self._effects()}."


# The methods go by name, so that those for blots and caps can take their place.
_REASONS = {
    Rule.NO_BLOCKS: "_no_blocks",
    Rule.ALL_FILLED: "_all_filled",
    Rule.NO_CELL_TO_SPARE: "_no_cell_to_spare",
    Rule.SLACK: "_slack",
    Rule.OVERLAP: "_overlap",
    Rule.FULL_LENGTH: "_full_length",
    Rule.GLUE: "_glue",
    Rule.JOIN: "_join",
    Rule.SPLIT: "_supposing",
    Rule.PULL_AWAY: "_pull_away",
    Rule.TOO_LONG: "_supposing",
    Rule.SHORT_GAP: "_short_gap",
    Rule.SHORT_OUTER_GAP: "_short_outer_gap",
    Rule.SHORT_INNER_GAP: "_short_inner_gap",
    Rule.LAST_BLOCK: "_last_block",
    Rule.OUT_OF_REACH: "_out_of_reach",
    Rule.COLOR_REACH: "_color_reach",
    Rule.EVERY_ARRANGEMENT: "_every_arrangement",
}
