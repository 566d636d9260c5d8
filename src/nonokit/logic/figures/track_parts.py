"""The pushes, reaches and tries that the tracks of several rules share."""

from collections.abc import Iterable, Mapping, Sequence

from nonokit.bitsets import positions, union
from nonokit.clues import Axis
from nonokit.drawing.figures.figure import CLAIMS, Bar, Kind, Track
from nonokit.logic.line.cell_sets import between, stretches
from nonokit.logic.line.line_facts import LineFacts, Rule, Run
from nonokit.logic.line.obstacles import is_by_supposing, rivals_of, supposed_run
from nonokit.logic.line.piece_views import view_of
from nonokit.logic.line.state import CellsByColor, LineState
from nonokit.logic.line.views import END, START, Depth
from nonokit.logic.wording import DIRECTIONS, any_of, block_name


class TrackParts:
    """`line` is as it stands before the step, and `lost` is what the step takes from it."""

    def __init__(
        self,
        facts: LineFacts,
        line: LineState,
        lost: CellsByColor,
        axis: Axis,
        symbols: str,
        names: Sequence[str],
    ) -> None:
        self._facts, self._line, self._changed = facts, line, union(lost)
        self._lost = lost
        self._directions, self._symbols, self._names = DIRECTIONS[axis], symbols, names
        self._view = view_of(line, Depth.FILLED if facts.covers_filled else Depth.CROSSES)
        self._side = END if facts.side == "end" else START
        self._colors = [symbols.index(color) for color in facts.colors]
        self._extents = {j: (first, last) for j, first, last, _ in facts.blocks}
        self._left = [j for j in range(len(line.blocks)) if j not in facts.done]
        self.lit = self._lit()
        """The reason is about these blocks."""

    def _lit(self) -> list[int]:
        rule, line = self._facts.rule, self._line
        if rule in (Rule.ALL_FILLED, Rule.NO_CELL_TO_SPARE):
            colors = self._colors or self._view.colors
            return [j for j in self._left if any(self._line.has_color(j, c) for c in colors)]
        if rule is Rule.SLACK:
            return [
                j
                for j, (first, last) in self._extents.items()
                if any(cells & self._changed for _, cells in self._line.overlaps(j, first, last))
            ]
        if is_by_supposing(self._facts, line, self._lost):
            return self._view.left_of_color(supposed_run(self._line, self._lost)[2])
        lit = [j for j in self._extents if j in self._left]
        # Where a run has several owners, the words speak only of their lengths.
        if any(len(run.owners) > 1 for run in self._facts.runs):
            kinds = set(map(line.kind, lit))
            return [j for j in self._left if line.kind(j) in kinds]
        return lit

    def _length(self, j: int) -> int:
        return self._line.blocks[j].length

    def _shortest(self) -> int:
        return min(self.lit, key=self._length)

    def _name(self, j: int) -> str:
        """Names a block, or only its length if it stands for several that are lit."""
        alike = [i for i in self.lit if self._line.kind(i) == self._line.kind(j)]
        return any_of(self._line, alike, self._names)

    def _bar(self, j: int, start: int, end: int | None = None) -> Bar:
        """Unless it is given an end, a blot has just one cell."""
        length, color, _ = self._line.blocks[j]
        kind = Kind.LIT if j in self.lit else Kind.OTHER
        return Bar(start, end - start if end else length, self._symbols[color], kind, j)

    def _arranged(self, j: int, side: int) -> Bar:
        """Returns a block as it lies in the first arrangement, or in the last."""
        return self._bar(j, *self._line.pushed_span(j, side))

    def _on_its_runs(self, j: int, side: int) -> Bar | None:
        """Pushes a block that alone can cover some runs. A blot stretches from them."""
        if not (own := [run for run in self._facts.runs if run.owners == (j,)]):
            return None
        at = self._extents[j][side]
        if not self._line.is_blot(j):
            return self._bar(j, at)
        return self._bar(j, min(at, own[0].start), max(at + 1, own[-1].end))

    def _pushed(self, side: int, bars: Iterable[Bar], who: str = "") -> Track:
        return Track(CLAIMS[side], f"{who} pushed {self._directions[side]}".lstrip(), tuple(bars))

    def _furthest(self, j: int, side: int, who: str = "", is_rival: bool = False) -> Track:
        """Pushes a block to one side, along with the others if they are what stops it."""
        if bar := self._on_its_runs(j, side):
            return self._pushed(side, [bar], who)
        extremes, real = self._view.extremes, self._line.as_arrangements()
        moved = [i for i in self._left if (i <= j if side == START else i >= j)]
        if self._facts.covers_filled:
            moved = self._left
        # Where it makes no difference to this block, the others are drawn on their filled cells.
        if real[j][side] == extremes[j][side]:
            bars = [self._arranged(i, side) for i in moved]
        else:
            bars = [self._bar(i, extremes[i][side]) for i in moved]
        # A track is about one block, even where the reason is about several.
        kind = Kind.RULED_OUT if is_rival else Kind.LIT
        bars = [bar._replace(kind=kind if bar.block == j else Kind.OTHER) for bar in bars]
        return self._pushed(side, bars, who)

    def _all_pushed(self, extremes: Mapping[int, tuple[int, int]]) -> list[Track]:
        first, last = (
            [self._bar(j, at[side]) for j, at in extremes.items()] for side in (START, END)
        )
        if self._facts.covers_filled:
            first, last = ([self._arranged(j, side) for j in extremes] for side in (START, END))
        if first == last:
            return [Track("only", "no room to slide", tuple(first))]
        real, tracks = self._line.as_arrangements(), []
        for side, bars in enumerate((first, last)):
            track = self._pushed(side, bars)
            if any(at[side] != real[j][side] for j, at in extremes.items()):
                track = track._replace(label=f"{track.label}, at the very most")
            tracks.append(track)
        return tracks

    def _reach(self, color: int) -> Track:
        """Shows the cells that the blocks can give one colour."""
        blocks = [j for j in self._extents if self._line.has_color(j, color)]
        cells = union(dict(self._line.reach(j, self._view.places[j]))[color] for j in blocks)
        symbol, kind = self._symbols[color], self._bar(blocks[0], 0).kind
        bars = (Bar(start, end - start, symbol, kind) for start, end in stretches(cells))
        return Track("reach", "", tuple(bars))

    def _rivals(self) -> list[Track]:
        """Shows that the nearest rivals fall short of some cells, if the reason rules them out."""
        if not (disputed := self._disputed()):
            return []
        color = self._symbols.index(disputed.color)
        rivals = rivals_of(self._view, color, disputed.owners)
        rivals = [j for j in rivals if self._view.longest(j, color) >= disputed.length]
        start, end = disputed.start, disputed.end
        extremes = self._view.extremes
        earlier = [j for j in rivals if extremes[j].last + self._length(j) < end]
        later = [j for j in rivals if extremes[j].first > start]
        nearest = [(j, END) for j in earlier[-1:]] + [(j, START) for j in later[:1]]
        # A rival that the filled cells hold further back could only be drawn where it cannot be.
        real = self._line.as_arrangements()
        tracks = []
        for j, side in nearest:
            if real[j][side] == extremes[j][side]:
                name = block_name(self._line, j, self._names)
                label = f"{name} gets no further {self._directions[side]}"
                tracks.append(self._furthest(j, side, is_rival=True)._replace(label=label))
        return tracks

    def _disputed(self) -> Run | None:
        """Returns the run, real or supposed, for which blocks are tried one by one."""
        facts = self._facts
        for run in facts.runs:
            if run.because == "fit":
                return run
        if is_by_supposing(facts, self._line, self._lost) or facts.rule is Rule.SHORT_INNER_GAP:
            start, end, color = supposed_run(self._line, self._lost)
            return Run(start, end - start, self._symbols[color])
        return None

    def _overgrown(self, j: int, start: int) -> Track:
        """Tries a block in a place where it touches runs of its own colour."""
        end, known = start + self._length(j), self._line.known(self._line.blocks[j].color)
        grown = next(run for run in stretches(known | between(start, end)) if run[1] >= end)
        faults = tuple(positions(between(*grown) & ~between(start, end)))
        label = f"{self._name(j)} would grow to {grown[1] - grown[0]}"
        return Track("fails", label, (self._bar(j, start),), faults)
