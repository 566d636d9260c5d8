"""The words that differ where a line's clue has a blot or a cap."""

from collections.abc import Sequence

from nonokit.bitsets import union
from nonokit.clues import Line
from nonokit.engine.reasons import plural
from nonokit.grid import FILLED
from nonokit.logic.line.cell_sets import between, cover
from nonokit.logic.line.line_facts import Extent, LineFacts, Run
from nonokit.logic.line.phrases import BEYOND
from nonokit.logic.line.piece_techniques import may_touch
from nonokit.logic.line.piece_views import view_of
from nonokit.logic.line.pieces import PieceLine
from nonokit.logic.line.sentences import Sentences
from nonokit.logic.line.state import CellsByColor, LinePiece, LineState
from nonokit.logic.line.views import END, START, Depth
from nonokit.logic.wording import listed, sentence


def sentences_for(
    facts: LineFacts,
    line: LineState,
    lost: CellsByColor,
    at: Line,
    symbols: str,
    names: Sequence[str],
) -> Sentences:
    """Returns the words for a step on a line with any clue."""
    kind = Sentences if line.is_plain else _CapSentences if line.is_capped else _BlotSentences
    return kind(facts, line, lost, at, symbols, names)


class _BlotSentences(Sentences):
    _line: PieceLine

    def _blots(self) -> str:
        """Starts a sentence about all the blots that the step counts."""
        line = self._line
        counted = [
            j
            for j, block in enumerate(line.blocks)
            if line.is_blot(j) and (not self._colors or block.color in self._colors)
        ]
        return self._name(counted[0]) if len(counted) == 1 else "each blot"

    def _all_filled(self) -> str:
        if self._colors:
            return super()._all_filled()
        has = "its one block" if len(self._line.blocks) == 1 else "all of its blocks"
        so = "" if self._facts.partial else ", so no other cell can be filled"
        return f"The line already has {has}, closed at both ends{so}."

    def _no_cell_to_spare(self) -> str:
        color = self._colors[0] if self._colors else None
        words = super()._no_cell_to_spare()
        if self._line.is_counted(color):
            return words
        asks = words.replace("The clue asks for", "the clue asks for at least")
        return sentence(f"{self._blots()} is at least 1 long, so {asks[:-1]}")

    def _slack(self) -> str:
        them = "it" if self._line.blots.bit_count() == 1 else "each"
        least = sentence(f"{self._blots()} is at least 1 long, so count {them} as 1")
        return f"{least} {super()._slack()}"

    def _overlap(self) -> str:
        (extent,) = self._facts.blocks
        if not self._line.is_blot(j := extent.block):
            return super()._overlap()
        color = self._line.blocks[j].color
        if extent.first == extent.last:
            where = f"{self._room(extent)} So it is just 1 long"
            if self._is_placed(extent):
                return f"{where}.{self._closed_off(color)}"
            return f"{where}, and {self._partly(color)}."
        start, end = self._line.pushed_span(j, END)[0], self._line.pushed_span(j, START)[1]
        back, on = self._directions
        reaches = (
            f"reach at least as far {back} as {self._cell(start)},"
            f" and as far {on} as {self._cell(end - 1)}"
        )
        if start == end - 1:
            reaches = f"cover {self._cell(start)}"
        must = f"For every filled cell to have a block, {self._name(j)} must {reaches}."
        return must if start == end - 1 else f"{must} So it {self._partly(color)}."

    def _join(self) -> str:
        one, other = self._facts.runs
        if not self._line.is_blot(one.owners[0]):
            return super()._join()
        result = "it also covers the cells in between"
        if self._facts.partial:
            result = f"it {self._partly(self._color_of(one))}"
        return (
            f"{self._whose(one)} Only that block can cover {self._runs(other)}."
            f" Whatever its length, a blot has no holes, so {result}."
        )

    def _last_block(self) -> str:
        (j,), runs = self._blocks, self._facts.runs
        if not self._line.is_blot(j):
            return super()._last_block()
        low, high = self._line.gap_around(runs[0].start, self._color_of(runs[0]))
        beyond = between(0, low), between(high, self._line.size)
        walls = [
            self._wall(wall, self._color_of(runs[0]))
            for wall, cells in zip((low - 1, high), beyond, strict=True)
            if cells & union(self._lost)
        ]
        covers = sentence(f"{self._name(j)} has to cover {self._runs(*runs)}")
        return f"{covers} However long it is, it cannot go past {listed(walls, 'or')}."

    def _reach_from(self, j: int, run: Run, side: int) -> str:
        if not self._line.is_blot(j):
            return super()._reach_from(j, run, side)
        edge = self._line.gap_around(run.start, self._color_of(run))[side]
        wall = self._wall(edge - 1 if side == START else edge, self._color_of(run))
        return f"However long it is, it cannot go past {wall}."


class _CapSentences(Sentences):
    def _piece(self, piece: LinePiece) -> str:
        """Returns a phrase such as "2 full cells" or "a ◣"."""
        if self._symbols[piece.color] == FILLED:
            return plural(piece.length, "full cell")
        return f"a {self._names[piece.color]}"

    def _long_enough(self, run: Run) -> str:
        return "has enough full cells"

    def _whose(self, run: Run) -> str:
        if run.because == "rest" and len(self._left) > len(run.owners):
            has = "a full cell" if run.color == FILLED else f"a {run.color}"
            block = "block left" if self._facts.done else "block"
            return f"{super()._whose(run)[:-1]}, as no other {block} has {has}."
        if run.because == "fit":
            owners = self._any_of(run.owners)
            return f"For all the blocks to fit, {self._runs(run)} must be part of {owners}."
        return super()._whose(run)

    def _order(self, extent: Extent, side: int) -> str:
        return ""

    def _slack_result(self) -> str:
        verb = "is" if union(self._lost).bit_count() == 1 else "are"
        return f"{self._marked()} {verb} under the same part of the same block both times"

    def _overlap(self) -> str:
        (extent,) = self._facts.blocks
        where = self._room(extent)
        if self._is_placed(extent):
            return where
        so = "So" if extent.first == extent.last else "Wherever it lies there,"
        return f"{where} {so} it {self._effects()}."

    def _places_over(self, run: Run) -> dict[int, int]:
        """Returns the owners that can really get to a run, each with its places over it."""
        view = view_of(self._line, Depth.FILLED if self._facts.covers_filled else Depth.CROSSES)
        cells = run.start, run.end, self._color_of(run)
        return {j: places for j in run.owners if (places := view.places_over(j, *cells))}

    def _glue(self) -> str:
        (run,) = self._facts.runs
        whose, kinds = self._whose(run), {self._line.kind(j) for j in run.owners}
        if len(kinds) > 1:
            return f"{whose} Whichever it is, that block {self._effects()}."
        places = union(self._places_over(run).values())
        if places.bit_count() > 1:
            return f"{whose} Wherever that block then lies, it {self._effects()}."
        if run.color == FILLED or self._facts.partial:
            span = self._cells(cover(places, self._length(run.owners[0])))
            only = f"{whose} That block then has only one place, in {span}"
            return f"{only}, and so {self._effects()}." if self._facts.partial else f"{only}."
        pieces = self._line.pieces(run.owners[0])
        if self._symbols[pieces[0].color] == run.color:
            rest = " and then ".join(map(self._piece, pieces[1:]))
            return f"{whose} So the {run.color} must be followed by {rest}."
        rest = " and then ".join(map(self._piece, pieces[:-1]))
        return f"{whose} So {rest} must come just before the {run.color}."

    def _full_length(self) -> str:
        (run,), clauses = self._facts.runs, []
        beyond = between(0, run.start), between(run.end, self._line.size)
        for side in START, END:
            if beyond[side] & union(self._lost):
                touching = {may_touch(self._line, j, side) for j in self._places_over(run)}
                options = [self._names[color] for color in sorted(filter(None, touching))]
                allowed = listed(["a blank", *options], "or")
                clauses.append(f"only {allowed} can come just {BEYOND[side]} it")
        return f"{self._whose(run)} That block is complete, and by the clue {listed(clauses)}."

    def _color_reach(self) -> str:
        if all(len(self._line.pieces(j)) == 1 for j in self._blocks):
            return super()._color_reach()
        return f"A block and its caps move as one. {super()._color_reach()}"
