"""Why a line would decide some cells under a supposition, in a sentence or two.

An argument has several of these, so each is much shorter than a step on one line.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from operator import and_
from typing import NamedTuple

from nonokit.bitsets import positions, union
from nonokit.clues import Line
from nonokit.logic.across.difficulty import AT_A_GLANCE, COVERING, PUSHING, UNEXPLAINED
from nonokit.logic.across.phrases import block_noun, outcome, way
from nonokit.logic.across.whereabouts import Owner, Whereabouts
from nonokit.logic.levels import Level
from nonokit.logic.line.cell_sets import around, between, lowest, starts
from nonokit.logic.line.line_facts import Rule
from nonokit.logic.line.moves import combined, facts_of
from nonokit.logic.line.piece_sentences import sentences_for
from nonokit.logic.line.piece_techniques import techniques_for
from nonokit.logic.line.piece_views import view_of
from nonokit.logic.line.pieces import PieceLine
from nonokit.logic.line.state import CellsByColor, LineState
from nonokit.logic.line.views import Depth
from nonokit.logic.wording import a_block, cells, listed, sentence, the_cells


class Consequence(NamedTuple):
    difficulty: float
    text: str
    lost: CellsByColor
    """These are the options that the text takes from the line's cells."""
    block: str = ""
    effect: str = ""
    """Parallel lines with one effect can share a sentence, in which each only names its `block`."""
    squeezed: int | None = None
    """The reason may rest on how little room this block has."""


class Consequences:
    """A supposition has changed a line from `before` to `state`, where it can still meet its clue.

    `supposed` holds some blocks to one place each. Each reason is worded to follow "In row 2, the"
    or "Its", and `explaining` puts one of those in front.
    """

    def __init__(
        self,
        line: Line,
        before: LineState,
        state: LineState,
        names: Sequence[str],
        supposed: Mapping[int, int] | None = None,
    ) -> None:
        self._line, self._before, self._state, self._names = line, before, state, names
        self._supposed = supposed or {}

    def explaining(self, wanted: CellsByColor) -> Iterator[Consequence]:
        """Yields the plainest reasons that take the wanted options, all of which must follow."""
        opening = self._new_walls()
        while any(wanted := tuple(map(and_, wanted, self._state.possible))):
            plainest = self._plainest(wanted)
            if not self._state.is_plain:
                words = plainest.text
                within = f"In {self._line}, {words[0].lower()}{words[1:]}"
                yield plainest._replace(text=f"{opening} {words}" if opening else within)
            elif opening:
                yield plainest._replace(text=f"{opening} Its {plainest.text}", effect="")
            else:
                yield plainest._replace(text=f"In {self._line}, the {plainest.text}")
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
            has = f"{self._line} would have {blanks} at {self._at(walls)}"
            if new := now.filled & ~before.filled:
                has += f", and {the_cells(new, self._line)} would be filled"
            return sentence(has)
        lost = tuple(options & walls for options in gone)
        return f"In {self._line}, {outcome(self._line, before, lost, self._names)}."

    def _plainest(self, wanted: CellsByColor) -> Consequence:
        def effort(reason: Consequence) -> float:
            is_enough = tuple(map(and_, reason.lost, wanted)) == wanted
            return reason.difficulty + (0 if is_enough else AT_A_GLANCE)

        if isinstance(self._state, PieceLine):
            return self._by_technique(self._state, wanted)
        self._blocks = Whereabouts(self._line, self._state, self._names, self._supposed)
        return min(
            (each for each in self._all(wanted) if any(map(and_, each.lost, wanted))), key=effort
        )

    def _by_technique(self, state: PieceLine, wanted: CellsByColor) -> Consequence:
        """The reasons below know only plain blocks, so blots and caps borrow a step's words."""
        views = {depth: view_of(state, depth) for depth in Depth}
        techniques = *techniques_for(state, Level.EASY), *techniques_for(state, Level.EXPERT)
        view, move, lost = next(
            (views[depth], move, lost)
            for _, moves, depth in techniques
            for move in moves(views[depth])
            if any(lost := tuple(map(and_, move.lost, wanted)))
        )
        facts = facts_of(view, move, lost, state.symbols)
        why = sentences_for(facts, state, lost, self._line, state.symbols, self._names).reason()
        difficulty = AT_A_GLANCE + PUSHING + (COVERING if facts.covers_filled else 0)
        if facts.rule is Rule.EVERY_ARRANGEMENT:
            difficulty = UNEXPLAINED
        return Consequence(difficulty, f"{why} Then {self._outcome(lost)}.", lost)

    def _all(self, wanted: CellsByColor) -> Iterator[Consequence]:
        for run in self._state.runs():
            yield from self._from_run(*run, union(wanted))
        yield from self._clue_complete(wanted)
        for block in self._blocks.remaining:
            if self._blocks.reach(block) & self._state.open:
                yield from self._squeezed(block, union(wanted))
        for color in range(1, len(wanted)):
            if wanted[color]:
                yield from self._no_block_fits(color, wanted[color])
                yield from self._out_of_reach(color, wanted[color])
        text = f"blocks could go in several ways, but in all of them {self._outcome(wanted)}."
        yield Consequence(UNEXPLAINED, text, wanted)

    def _from_run(self, start: int, end: int, color: int, wanted: int) -> Iterator[Consequence]:
        """Finds what follows from the length of the block that covers a run."""
        state = self._state
        spans = {
            between(at, at + length)
            for length in {state.blocks[j].length for j in self._blocks.owners(start, end, color)}
            for at in positions(
                starts(state.possible[color], length) & between(end - length, start + 1)
            )
        }
        sure, owners = reduce(and_, spans), self._blocks.owners(start, end, color)
        squeezed = owners[0] if len(owners) == 1 else None
        if len(spans) == 1 and (sure | around(sure)) & wanted:
            owner = self._blocks.owner(start, end, color)
            pinned = self._pinned(owner, between(start, end), sure, color, wanted)
            # A block that is met first from an edge needs no drawing.
            yield pinned if owner.difficulty <= AT_A_GLANCE else pinned._replace(squeezed=squeezed)
        elif covered := sure & wanted:
            difficulty, words, link = self._blocks.owner(start, end, color)
            side = int(lowest(covered) < start)
            limit = self._at(1 << (lowest(union(spans)), union(spans).bit_length() - 1)[side])
            text = (
                f"{words}{link} could go no further {way(self._line, side)} than {limit},"
                f" and would have to cover {self._at(covered)}."
            )
            yield Consequence(difficulty + 1, text, state.paint(color, covered), squeezed=squeezed)

    def _pinned(self, owner: Owner, run: int, span: int, color: int, wanted: int) -> Consequence:
        """The block that covers a run can lie only on the cells in `span`."""
        state, ends = self._state, (span & -span, 1 << span.bit_length() - 1)
        ended = state.rule_out(color, around(span) & wanted)
        shared = ""
        if span == run:
            does = "be complete"
        elif run & (ends[0] | ends[1]):
            side = int(bool(run & ends[0]))
            runs = f"run {way(self._line, side)} from {self._at(ends[1 - side])}"
            does = f"{runs} to {self._at(ends[side])}"
            if span & wanted:
                shared = f"{runs} and cover {self._at(span & wanted)}"
        else:
            does = f"fill its whole space, {self._at(span)}"
        if ended[color] & ~state.without(ended).known(0):
            does, shared = f"{does}. So {self._outcome(ended)}", ""
        elif ended[color]:
            shared = does = f"{does} and leave {self._at(ended[color])} blank"
        return Consequence(
            owner.difficulty,
            f"{owner.words}{owner.link} would {does}.",
            combined(state.paint(color, span), ended),
            owner.words,
            shared if owner.difficulty == AT_A_GLANCE else "",
        )

    def _clue_complete(self, wanted: CellsByColor) -> Iterator[Consequence]:
        state, colors = self._state, range(1, len(wanted))
        spent = [color for color in colors if state.known(color).bit_count() == state.total(color)]
        if len(spent) == len(colors):
            lost, why = state.paint(0, union(wanted)), "clue would be complete"
            if new := state.filled & self._before.open:
                filled = the_cells(new, self._line, "filled").removeprefix("the ")
                why = f"{filled} would complete the clue"
        elif spent := [color for color in spent if wanted[color]]:
            lost = tuple(gone if color in spent else 0 for color, gone in enumerate(wanted))
            why = f"clue would need no more {listed([self._names[c] for c in spent], 'or')}"
        else:
            return
        result = self._outcome(lost)
        if len(spent) == len(colors) and state.open & ~union(wanted):
            result = f"the rest would be blank, including {the_cells(union(wanted), self._line)}"
        yield Consequence(AT_A_GLANCE, f"{why}, so {result}.", lost)

    def _squeezed(self, block: int, wanted: int) -> Iterator[Consequence]:
        """Finds the cells that a block covers because it has so little room."""
        state, places = self._state, self._blocks.places[block]
        length, color, _ = state.blocks[block]
        sure = between(places.bit_length() - 1, lowest(places) + length)
        if places.bit_count() == 1 and (sure | around(sure)) & wanted:
            ended = state.rule_out(color, around(sure) & wanted)
            lost = combined(state.paint(color, sure), ended)
            ending = f" So {self._outcome(ended)}." if any(ended) else ""
        elif sure & wanted:
            lost = state.paint(color, sure & wanted)
            ending = f" Wherever it went there, it would cover {self._at(sure & wanted)}."
        else:
            return
        difficulty, lies = self._blocks.lying(block)
        text = f"{self._blocks.subject(block)} {lies}.{ending}"
        yield Consequence(AT_A_GLANCE + 0.75 + difficulty, text, lost, squeezed=block)

    def _no_block_fits(self, color: int, wanted: int) -> Iterator[Consequence]:
        """Finds whether the first wanted cell is in too short a gap, or makes too long a run."""
        state, cell, noun = self._state, lowest(wanted), block_noun(color, self._names)
        remaining = (state.blocks[j] for j in self._blocks.remaining)
        if not (lengths := [block.length for block in remaining if block.color == color]):
            return
        low, high = state.gap_around(cell, color)
        joined = state.without(state.paint(color, 1 << cell)).runs()
        length = next(end - start for start, end, _ in joined if start <= cell < end)
        if high - low < min(lengths):
            ruled_out = wanted & between(low, high)
            why = (
                f"space at {self._at(between(low, high))} would be only {high - low} long,"
                f" and the shortest {noun} left is {a_block(min(lengths), color, self._names)}"
            )
        elif length > max(lengths):
            ruled_out = 1 << cell
            why = (
                f"longest remaining {noun} is only {max(lengths)}."
                f" Filling {self._at(1 << cell)} would make one {length} long"
            )
        else:
            return
        lost = state.rule_out(color, ruled_out)
        yield Consequence(AT_A_GLANCE + 1, f"{why}, so {self._outcome(lost)}.", lost)

    def _out_of_reach(self, color: int, wanted: int) -> Iterator[Consequence]:
        """Finds whether the first wanted cell lies between the reaches of a colour's blocks."""
        state, blocks, cell = self._state, self._blocks, lowest(wanted)
        colored = [j for j, block in enumerate(state.blocks) if block.color == color]
        before = [j for j in colored if blocks.reach(j).bit_length() <= cell]
        after = [j for j in colored if lowest(blocks.reach(j)) > cell]
        if not colored or before + after != colored:
            return
        unreached = wanted & between(cell, lowest(blocks.reach(after[0])) if after else state.size)
        nearest = before[-1:] + after[:1]
        # The reader can see where a finished block is.
        nearest = [j for j in nearest if j in blocks.remaining or j in blocks.supposed] or nearest
        difficulties, lies = zip(*map(blocks.lying, nearest), strict=True)
        text = f"{blocks.subject(nearest[0])} {lies[0]}."
        if len(nearest) > 1:
            text += f" The {blocks.name(nearest[1])} {lies[1]}."
        lost = state.rule_out(color, unreached)
        those = "that cell" if unreached.bit_count() == 1 else "those cells"
        fate = self._outcome(lost).replace(the_cells(unreached, self._line), those)
        text += (
            f" No {block_noun(color, self._names)} could reach {self._at(unreached)}, so {fate}."
        )
        yield Consequence(
            AT_A_GLANCE + len(nearest) + sum(difficulties), text, lost, squeezed=nearest[0]
        )

    def _outcome(self, lost: CellsByColor) -> str:
        return outcome(self._line, self._state, lost, self._names)

    def _at(self, which: int) -> str:
        return cells(which, self._line)
