"""The places and tries that are drawn beside a line, to show the reason for a step."""

from collections.abc import Sequence
from itertools import islice

from nonokit.bitsets import positions
from nonokit.drawing.figures.figure import CLAIMS, Bar, Kind, Track
from nonokit.logic.figures.track_parts import TrackParts
from nonokit.logic.line.arrangements import spans_of_arrangements
from nonokit.logic.line.cell_sets import between, stretches
from nonokit.logic.line.line_facts import MOST_COUNTED, Rule
from nonokit.logic.line.obstacles import MOST_WAYS_SHOWN, is_by_supposing, supposed_run
from nonokit.logic.line.views import END, START
from nonokit.logic.wording import block_name, listed

_MOST_TRACKS = 3
_MOST_TRIES = 3


class Tracks(TrackParts):
    """This makes the tracks of one step."""

    def tracks(self) -> list[Track]:
        own = getattr(self, _TRACKS[self._facts.rule])()
        # The rivals come first, as they do in the words, but a phone has room for only so much.
        return [*self._rivals()[: max(_MOST_TRACKS - len(own), 0)], *own]

    # Each of the next methods draws one rule, or a few that are alike.

    def _no_blocks(self) -> list[Track]:
        lacking = listed([self._names[color] for color in self._colors] or ["blocks"], "or")
        return [Track("none", f"the clue has no {lacking}")]

    def _counted(self) -> list[Track]:
        if not self.lit:
            return self._no_blocks()
        bars = tuple(self._arranged(j, START) for j in self.lit)
        if self._facts.rule is Rule.NO_CELL_TO_SPARE:
            return [Track("only", "the only way to fit", bars)]
        colors = "".join(f"{self._names[color]} " for color in self._colors)
        if self._line.is_capped and colors:
            return [Track("way", f"every {colors}cell is already there", bars)]
        return [Track("only", f"every {colors}block is already there", bars)]

    def _slack(self) -> list[Track]:
        return self._all_pushed(self._extents)

    def _both_pushes(self) -> list[Track]:
        (j,) = self.lit
        return self._one_if_same(self._furthest(j, START), self._furthest(j, END))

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
        return self._one_if_same(pushes[START], pushes[END])

    def _supposed(self) -> list[Track]:
        start, end, color = supposed_run(self._line, self._lost)
        run = Bar(start, end - start, self._symbols[color], Kind.RULED_OUT)
        label = "no block can lie here"
        if run.length > max((self._view.longest(j, color) for j in self.lit), default=0):
            label = f"joined, they make {run.length}: too long"
        return [Track("fails", label, (run,))]

    def _pull_away(self) -> list[Track]:
        (j,), (run,), side = self.lit, self._facts.runs, self._side
        tried = self._overgrown(j, self._extents[j][side])
        away = self._bar(j, run.end - self._length(j) if side == START else run.start)
        return [
            tried._replace(label=f"pushed {self._directions[side]}, {tried.label}"),
            Track(CLAIMS[side], f"as far {self._directions[side]} as it can go", (away,)),
        ]

    def _short_gaps(self) -> list[Track]:
        j, line = self._shortest(), self._line
        tracks: list[Track] = []
        for start, end in stretches(line.uncrossed):
            if not between(start, end) & self._changed:
                continue
            # The block sticks out beyond the gap, or before it if the line ends too soon.
            has_room = start + self._length(j) <= line.size
            bar = self._bar(j, start if has_room else max(end - self._length(j), 0))
            faults = tuple(wall for wall in (start - 1, end) if wall in bar.cells)
            for i, track in enumerate(tracks):
                if track.bars[-1] == bar:
                    break
                if track.bars[-1].cells.stop <= bar.start:
                    tracks[i] = Track("fails", "", (*track.bars, bar), track.faults + faults)
                    break
            else:
                tracks.append(Track("fails", "", (bar,), faults))
        has_longer = len(set(self._view.lengths(self._left))) > 1
        even = "even " if has_longer and self._facts.rule is Rule.SHORT_GAP else ""
        tracks = under_one_label(tracks[:_MOST_TRIES], f"{even}{self._name(j)} does not fit")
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
        reaches = list(map(self._reach, self._colors))
        colors = listed(self._names[color] for color in self._colors)
        return [*pushes, *under_one_label(reaches, f"{colors} can only lie here")]

    def _every_arrangement(self) -> list[Track]:
        if is_by_supposing(self._facts, self._line, self._lost):
            return self._supposed()
        count = self._facts.arrangements or 0
        ways = list(islice(spans_of_arrangements(self._line), MOST_WAYS_SHOWN))
        label = f"{'both' if count == 2 else f'all {count}'} ways to place the blocks"
        if count == 1:
            label = "the only way to place the blocks"
        elif count > MOST_WAYS_SHOWN:
            ways[-1] = tuple(self._line.pushed_span(j, END) for j in range(len(ways[0])))
            number = f"{count:,}" if count < MOST_COUNTED else "very many"
            label = f"{MOST_WAYS_SHOWN} of the {number} ways to place the blocks"
        tracks = [Track("way", "", tuple(self._bar(j, *at[j]) for j in self._left)) for at in ways]
        return under_one_label(tracks, label)

    def _one_if_same(self, first: Track, last: Track) -> list[Track]:
        """Shows a block that cannot slide just once, between the blocks that hold it in."""
        (early,), (late,) = (
            [bar for bar in track.bars if bar.kind is Kind.LIT] for track in (first, last)
        )
        if early != late:
            return [first, last]
        before = [bar for bar in first.bars if bar.start < early.start]
        after = [bar for bar in last.bars if bar.start > early.start]
        name = self._line.label(early.block or 0)
        return [Track("only", f"the {name} cannot slide", (*before, early, *after))]


def under_one_label(tracks: Sequence[Track], label: str) -> list[Track]:
    return [*(track._replace(label="") for track in tracks[:-1]), tracks[-1]._replace(label=label)]


# The methods go by name, so that those for blots and caps can take their place.
_TRACKS = {
    Rule.NO_BLOCKS: "_no_blocks",
    Rule.ALL_FILLED: "_counted",
    Rule.NO_CELL_TO_SPARE: "_counted",
    Rule.SLACK: "_slack",
    Rule.OVERLAP: "_both_pushes",
    Rule.FULL_LENGTH: "_full_length",
    Rule.GLUE: "_glue",
    Rule.JOIN: "_both_pushes",
    Rule.SPLIT: "_supposed",
    Rule.PULL_AWAY: "_pull_away",
    Rule.TOO_LONG: "_supposed",
    Rule.SHORT_GAP: "_short_gaps",
    Rule.SHORT_OUTER_GAP: "_short_gaps",
    Rule.SHORT_INNER_GAP: "_short_gaps",
    Rule.LAST_BLOCK: "_both_pushes",
    Rule.OUT_OF_REACH: "_out_of_reach",
    Rule.COLOR_REACH: "_color_reach",
    Rule.EVERY_ARRANGEMENT: "_every_arrangement",
}
