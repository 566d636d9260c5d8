"""The places and tries that are drawn beside a line, to show the reason for a step."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice

from nonokit.bitsets import positions, union
from nonokit.clues import Axis
from nonokit.drawing.figures.figure import Bar, Claim, Kind, Track
from nonokit.logic.line.arrangements import arrangements
from nonokit.logic.line.line_facts import MOST_COUNTED, LineFacts, Rule
from nonokit.logic.line.state import CellsByColor, LineState, between, cover, stretches
from nonokit.logic.line.views import END, START, Depth, LineView
from nonokit.logic.wording import any_of, block_name, listed

_DIRECTIONS = {"row": ("left", "right"), "column": ("up", "down")}
_CLAIMS: tuple[Claim, Claim] = "first", "last"
_CANNOT_SLIDE = "no room to slide"
_MOST_TRIES = 3
_MOST_WAYS = 4


class Tracks:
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
        self._directions, self._symbols, self._names = _DIRECTIONS[axis], symbols, names
        self._view = LineView(line, Depth.FILLED if facts.covers_filled else Depth.CROSSES)
        self._side = END if facts.side == "end" else START
        self._colors = [symbols.index(color) for color in facts.colors]
        self._extents = {j: (first, last) for j, first, last, _ in facts.blocks}
        self._left = [j for j in range(len(line.blocks)) if j not in facts.done]
        self.lit = self._lit()
        """The reason is about these blocks."""

    def tracks(self) -> list[Track]:
        return [*_TRACKS[self._facts.rule](self), *self._rivals()]

    def _lit(self) -> list[int]:
        rule, blocks = self._facts.rule, self._line.blocks
        if rule in (Rule.ALL_FILLED, Rule.NO_CELL_TO_SPARE):
            return [j for j in self._left if not self._colors or blocks[j].color in self._colors]
        if rule is Rule.SLACK:
            return [
                j
                for j, (first, last) in self._extents.items()
                if between(last, first + blocks[j].length) & self._changed
            ]
        if rule is Rule.SPLIT and not self._extents:
            rivals = self._view.left_of_color(self._symbols.index(self._facts.runs[0].color))
            return [j for j in rivals if blocks[j].length == max(self._view.lengths(rivals))]
        return [j for j in self._extents if j in self._left]

    def _length(self, j: int) -> int:
        return self._line.blocks[j].length

    def _shortest(self) -> int:
        return min(self.lit, key=self._length)

    def _name(self, j: int) -> str:
        """Names a block, or only its length if it stands for several that are lit."""
        alike = [i for i in self.lit if self._line.blocks[i][:2] == self._line.blocks[j][:2]]
        return any_of(self._line, alike, self._names)

    def _bar(self, j: int, start: int) -> Bar:
        length, color, _ = self._line.blocks[j]
        kind = Kind.LIT if j in self.lit else Kind.OTHER
        return Bar(start, length, self._symbols[color], kind, j)

    def _pushed(self, side: int, bars: Iterable[Bar], who: str = "", passed: int = 0) -> Track:
        """The label owns up if the bars lie on a wall, or leave a filled cell in `passed` bare."""
        bars = tuple(bars)
        label = f"{who} pushed {self._directions[side]}".lstrip()
        possible = dict(zip(self._symbols, self._line.possible, strict=True))
        if any(_cells(bar) & ~possible[bar.color] for bar in bars):
            label += ", ignoring the marks" if self._view.colored else ", ignoring crosses"
        elif passed & self._line.filled & ~union(map(_cells, bars)):
            label += ", ignoring filled cells"
        return Track(_CLAIMS[side], label, bars)

    def _furthest(self, j: int, side: int, who: str = "") -> Track:
        """Pushes a block to one side, along with the others if they are what stops it."""
        if any(run.owners == (j,) for run in self._facts.runs):
            return self._pushed(side, [self._bar(j, self._extents[j][side])], who)
        moved = self._left
        if not self._facts.covers_filled:
            moved = [i for i in moved if (i <= j if side == START else i >= j)]
        bars = [self._bar(i, self._view.extremes[i][side]) for i in moved]
        # Where two blocks are lit, each has a track of its own, in which the other is plain.
        bars = [bar if bar.block == j else bar._replace(kind=Kind.OTHER) for bar in bars]
        passed = between(0, bars[-1].start) if side == START else -1 << bars[0].start
        return self._pushed(side, bars, who, passed & ~self._done_cells())

    def _all_pushed(self, extremes: Mapping[int, tuple[int, int]]) -> list[Track]:
        first, last = (
            self._pushed(
                side,
                [self._bar(j, at[side]) for j, at in extremes.items()],
                passed=~self._done_cells(),
            )
            for side in (START, END)
        )
        return (
            [Track("only", _CANNOT_SLIDE, first.bars)] if first.bars == last.bars else [first, last]
        )

    def _done_cells(self) -> int:
        return union(_cells(self._bar(j, self._view.done[j])) for j in self._facts.done)

    def _reach(self, blocks: Sequence[int], label: str, missed: int) -> Track:
        """Shows the cells that some blocks of one colour can cover, which are not the `missed`."""
        cells = union(cover(self._view.places[j], self._length(j)) for j in blocks)
        if cells & missed:
            # Pushing is not enough to show it, and only the places that really work are counted.
            cells = union(cover(self._line.places()[j], self._length(j)) for j in blocks)
        _, _, color, kind, _ = self._bar(blocks[0], 0)
        bars = (Bar(start, end - start, color, kind) for start, end in stretches(cells))
        return Track("reach", label, tuple(bars))

    def _rivals(self) -> list[Track]:
        """Shows that only the lit blocks can get to some cells, if the reason says so."""
        runs = [run for run in self._facts.runs if run.because == "fit"]
        if runs:
            color = self._symbols.index(runs[0].color)
            missed = union(between(run.start, run.end) for run in runs)
        elif self._facts.rule in (Rule.TOO_LONG, Rule.SHORT_INNER_GAP):
            color, missed = self._line.blocks[self.lit[0]].color, self._changed
        else:
            return []
        rivals = [j for j in self._view.left_of_color(color) if j not in self.lit]
        if not rivals:
            return []
        who = f"the other {self._names[color]} blocks" if self._view.colored else "the other blocks"
        if len(rivals) == 1:
            who = block_name(self._line, rivals[0], self._names)
        return [self._reach(rivals, f"{who} can only lie here", missed)]

    def _overgrown(self, j: int, start: int) -> Track:
        """Tries a block in a place where it touches runs of its own colour."""
        end, known = start + self._length(j), self._line.known(self._line.blocks[j].color)
        grown = next(run for run in stretches(known | between(start, end)) if run[1] >= end)
        faults = tuple(positions(between(*grown) & ~between(start, end)))
        label = f"{self._name(j)} would grow to {grown[1] - grown[0]}"
        return Track("fails", label, (self._bar(j, start),), faults)

    # Each of the next methods draws one rule, or a few that are alike.

    def _no_blocks(self) -> list[Track]:
        lacking = listed([self._names[color] for color in self._colors] or ["blocks"], "or")
        return [Track("none", f"the clue has no {lacking}")]

    def _counted(self) -> list[Track]:
        if not self.lit:
            return self._no_blocks()
        extremes = self._line.as_arrangements()
        bars = tuple(self._bar(j, extremes[j].first) for j in self.lit)
        if self._facts.rule is Rule.NO_CELL_TO_SPARE:
            return [Track("only", "the only way to fit", bars)]
        colors = "".join(f"{self._names[color]} " for color in self._colors)
        return [Track("only", f"every {colors}block is already there", bars)]

    def _slack(self) -> list[Track]:
        return self._all_pushed(self._extents)

    def _both_pushes(self) -> list[Track]:
        (j,) = self.lit
        return _one_if_same(self._furthest(j, START), self._furthest(j, END))

    def _full_length(self) -> list[Track]:
        (run,), j = self._facts.runs, self.lit[0]
        bars, faults = (self._bar(j, run.start),), tuple(positions(self._changed))
        return [Track("fails", f"{self._name(j)} cannot grow longer", bars, faults)]

    def _glue(self) -> list[Track]:
        (run,), side, j = self._facts.runs, self._side, self._shortest()
        low, high = self._line.gap_around(run.start, self._line.blocks[j].color)
        at_wall = self._bar(j, low if side == START else high - self._length(j))
        if len(self.lit) > 1:
            even = "even " if len(set(self._view.lengths(self.lit))) > 1 else ""
            return [self._pushed(side, [at_wall], f"{even}{self._name(j)}")]
        pushes = {side: self._pushed(side, [at_wall]), 1 - side: self._furthest(j, 1 - side)}
        return _one_if_same(pushes[START], pushes[END])

    def _split(self) -> list[Track]:
        one, other = self._facts.runs
        joined = Bar(one.start, other.end - one.start, one.color, Kind.RUN)
        if not self._extents:
            return [Track("fails", f"joined, they make {joined.length}: too long", (joined,))]
        long = any_of(self._line, self.lit, self._names)
        return [
            Track("fails", f"joined, they need {long}", (joined,)),
            self._reach(self.lit, f"{long} can only lie here", self._changed),
        ]

    def _pull_away(self) -> list[Track]:
        (j,), (run,), side = self.lit, self._facts.runs, self._side
        tried = self._overgrown(j, self._extents[j][side])
        away = self._bar(j, run.end - self._length(j) if side == START else run.start)
        return [
            tried._replace(label=f"pushed {self._directions[side]}, {tried.label}"),
            Track(_CLAIMS[side], f"as far {self._directions[side]} as it can go", (away,)),
        ]

    def _too_long(self) -> list[Track]:
        cell = self._changed.bit_length() - 1
        # Blocks of one length fail in the same way.
        tries = {
            (self._length(j), start): j
            for j in self.lit
            for start in positions(
                self._view.places[j] & between(cell + 1 - self._length(j), cell + 1)
            )
        }
        tracks = [self._overgrown(j, start) for (_, start), j in tries.items()]
        if len(tracks) <= 2:
            return tracks
        return _under_one_label(tracks[:_MOST_TRIES], f"all {len(tracks)} places make it too long")

    def _short_gaps(self) -> list[Track]:
        j, line = self._shortest(), self._line
        tracks: list[Track] = []
        for start, end in stretches(line.possible[1]):
            if not between(start, end) & self._changed:
                continue
            # The block sticks out beyond the gap, or before it if the line ends too soon.
            has_room = start + self._length(j) <= line.size
            bar = self._bar(j, start if has_room else max(end - self._length(j), 0))
            faults = tuple(wall for wall in (start - 1, end) if wall in bar.cells)
            for i, track in enumerate(tracks):
                if track.bars[-1].cells.stop <= bar.start:
                    tracks[i] = track._replace(
                        bars=(*track.bars, bar), faults=track.faults + faults
                    )
                    break
            else:
                tracks.append(Track("fails", "", (bar,), faults))
        even = "even " if len(set(self._view.lengths(self._left))) > 1 else ""
        if self._facts.rule is not Rule.SHORT_GAP:
            even = ""
        tracks = _under_one_label(tracks[:_MOST_TRIES], f"{even}{self._name(j)} does not fit")
        if self._facts.rule is Rule.SHORT_OUTER_GAP:
            tracks.append(self._furthest(j, self._side))
        return tracks

    def _out_of_reach(self) -> list[Track]:
        sides = (END, START) if len(self.lit) == 2 else (self._side,)
        return [
            self._furthest(j, side, block_name(self._line, j, self._names))
            for j, side in zip(self.lit, sides, strict=True)
        ]

    def _color_reach(self) -> list[Track]:
        pushes = self._all_pushed({j: self._view.extremes[j] for j in self._left})
        reaches = [
            self._reach(
                [j for j in self._extents if self._line.blocks[j].color == color], "", missed=0
            )
            for color in self._colors
        ]
        colors = listed(self._names[color] for color in self._colors)
        return [*pushes, *_under_one_label(reaches, f"{colors} can only lie here")]

    def _every_arrangement(self) -> list[Track]:
        count = self._facts.arrangements or 0
        ways = [
            sorted(start for cells in way[1:] for start, _ in stretches(cells))
            for way in islice(arrangements(self._line), _MOST_WAYS)
        ]
        label = f"all {count} ways to place the blocks"
        if count == 1:
            label = "the only way to place the blocks"
        elif count > _MOST_WAYS:
            ways[-1] = [last for _, last in self._line.as_arrangements()]
            number = f"{count:,}" if count < MOST_COUNTED else "very many"
            label = f"{_MOST_WAYS} of the {number} ways to place the blocks"
        tracks = [Track("way", "", tuple(self._bar(j, at[j]) for j in self._left)) for at in ways]
        return _under_one_label(tracks, label)


def _one_if_same(first: Track, last: Track) -> list[Track]:
    """Shows a block that cannot slide just once, between the blocks that hold it in."""
    (early,), (late,) = (
        [bar for bar in track.bars if bar.kind is Kind.LIT] for track in (first, last)
    )
    if early != late:
        return [first, last]
    before = [bar for bar in first.bars if bar.start < early.start]
    after = [bar for bar in last.bars if bar.start > early.start]
    return [Track("only", _CANNOT_SLIDE, (*before, early, *after))]


def _cells(bar: Bar) -> int:
    return between(bar.start, bar.cells.stop)


def _under_one_label(tracks: Sequence[Track], label: str) -> list[Track]:
    return [*(track._replace(label="") for track in tracks[:-1]), tracks[-1]._replace(label=label)]


_TRACKS: dict[Rule, Callable[[Tracks], list[Track]]] = {
    Rule.NO_BLOCKS: Tracks._no_blocks,
    Rule.ALL_FILLED: Tracks._counted,
    Rule.NO_CELL_TO_SPARE: Tracks._counted,
    Rule.SLACK: Tracks._slack,
    Rule.OVERLAP: Tracks._both_pushes,
    Rule.FULL_LENGTH: Tracks._full_length,
    Rule.GLUE: Tracks._glue,
    Rule.JOIN: Tracks._both_pushes,
    Rule.SPLIT: Tracks._split,
    Rule.PULL_AWAY: Tracks._pull_away,
    Rule.TOO_LONG: Tracks._too_long,
    Rule.SHORT_GAP: Tracks._short_gaps,
    Rule.SHORT_OUTER_GAP: Tracks._short_gaps,
    Rule.SHORT_INNER_GAP: Tracks._short_gaps,
    Rule.LAST_BLOCK: Tracks._both_pushes,
    Rule.OUT_OF_REACH: Tracks._out_of_reach,
    Rule.COLOR_REACH: Tracks._color_reach,
    Rule.EVERY_ARRANGEMENT: Tracks._every_arrangement,
}
