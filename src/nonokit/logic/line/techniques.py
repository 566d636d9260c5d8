"""The techniques that players know. Each looks at one line, and yields the moves that it sees."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from nonokit.bitsets import union
from nonokit.logic.line.arrangements import every_arrangement
from nonokit.logic.line.easy import finished_color, finished_line, simple_boxes
from nonokit.logic.line.moves import Move, Moves, combined, says
from nonokit.logic.line.state import between, cover, positions, stretches
from nonokit.logic.line.views import END, START, Depth, LineView, Run
from nonokit.logic.wording import cells, sentence


def punctuating(view: LineView) -> Moves:
    for run in view.runs:
        if set(view.lengths(run.owners)) == {run.length}:
            lost = view.line.rule_out(run.color, _beside(run.start, run.end))
            yield Move(lost, partial(_complete, view, run))


def _complete(view: LineView, run: Run) -> str:
    return f"{view.whose(run)} That block has its full length, so it cannot grow."


def _beside(start: int, end: int) -> int:
    return 1 << start >> 1 | 1 << end


def glue(view: LineView) -> Moves:
    for run in view.runs:
        for side in START, END:
            yield from _glued(view, run, side)


def _glued(view: LineView, run: Run, side: int) -> Moves:
    lengths = view.lengths(run.owners)
    length, wall = min(lengths), view.gap_around(run.start, run.color)[side]
    start, end = (wall, wall + length) if side == START else (wall - length, wall)
    if not (reached := between(*((run.end, end) if side == START else (start, run.start)))):
        return
    lost = view.line.paint(run.color, reached)
    exact = wall == run[side] and max(lengths) == length
    if exact:
        lost = combined(lost, view.line.rule_out(run.color, _beside(start, end)))

    def reason() -> str:
        stop = f"The {view.ends[side]} edge"
        if 0 < wall < view.line.size:
            cell = wall if side == START else wall + 1
            stop = f"The cross at cell {cell}"
            if view.colored:
                stop = f"Cell {cell} cannot be {view.state(run.color)}, which"
        spread = f"it reaches at least as far as cell {end if side == START else start + 1}"
        if exact:
            spread = f"it lies exactly on {cells(between(start, end))}"
        return f"{view.whose(run)} {stop} stops that block, so {spread}."

    yield Move(lost, reason)


def joining(view: LineView) -> Moves:
    for one, other in pairwise(view.runs):
        if len(one.owners) == 1 and one.owners == other.owners:
            lost = view.line.paint(one.color, between(one.end, other.start))
            yield Move(lost, partial(_joined, view, one, other))


def _joined(view: LineView, one: Run, other: Run) -> str:
    return (
        f"{view.whose(one)} No other block can cover {cells(other.cells)} either, so they join up."
    )


def splitting(view: LineView) -> Moves:
    for one, other in pairwise(view.runs):
        if one.end + 1 == other.start and one.color == other.color:
            yield from _split(view, one, other)


def _split(view: LineView, one: Run, other: Run) -> Moves:
    length = other.end - one.start
    if view.covering(one.start, other.end, one.color):
        return

    def reason() -> str:
        joined = f"Joining {cells(one.cells)} to {cells(other.cells)} would make a run of {length}"
        long = [
            j for j in view.left if view.blocks[j][1] == one.color and view.blocks[j][0] >= length
        ]
        if not long:
            return f"{joined}, and no block{' left' if view.done else ''} is that long."
        return (
            f"{joined}. That takes {view.any_of(long)}, which cannot lie there and {view.proviso}."
        )

    yield Move(view.line.rule_out(one.color, 1 << one.end), reason)


def mercury(view: LineView) -> Moves:
    # With one block left, simple spaces says the same and more.
    for side in (START, END) if len(view.left) > 1 else ():
        j = view.left[-side]
        (length, color, _), at = view.blocks[j], view.ranges[j][side]
        touched = at + length if side == START else at - 1
        for run in view.runs:
            if run.color == color and run.start <= touched < run.end:
                vacated = (at, run.end - length), (run.start + length, at + length)
                reason = (
                    f"Pushed all the way {view.ways[side]}, {view.name(j)} would touch"
                    f" {cells(run.cells)} and become too long, so it pulls away from that end."
                )
                yield Move(view.line.paint(0, between(*vacated[side])), says(reason))


def mercury_inside(view: LineView) -> Moves:
    """The same, away from the ends: every block that could cover a cell would grow too long."""
    line = view.line
    for color in range(1, len(line.possible)):
        known, covered, clear = line.known(color), 0, 0
        for j in view.left:
            if (block := view.blocks[j]).color == color:
                covered |= cover(view.places[j], block.length)
                clear |= cover(view.places[j] & ~(known << 1 | known >> block.length), block.length)
        for cell in positions(covered & ~clear & line.open):
            reason = (
                f"Only {view.any_of(view.covering(cell, cell + 1, color))} could lie on cell"
                f" {cell + 1} and {view.proviso}. But there it would touch a cell that is"
                f" {view.state(color)}, and become too long."
            )
            yield Move(line.rule_out(color, 1 << cell), says(reason))


def _reach(view: LineView) -> list[int]:
    """For each colour, the cells that its blocks can cover."""
    reach = [0] * len(view.names)
    for places, (length, color, _) in zip(view.places, view.blocks, strict=True):
        reach[color] |= cover(places, length)
    return reach


def small_gaps(view: LineView) -> Moves:
    if view.colored or not view.left:
        return
    line, shortest = view.line, min(view.lengths(view.left))
    gaps = [
        (start, end)
        for start, end in stretches(line.possible[1])
        if between(start, end) & line.open
    ]
    if small := [between(start, end) for start, end in gaps if end - start < shortest]:
        gap = "The gap at {} is" if len(small) == 1 else "The gaps at {} are"
        block = view.any_of([j for j in view.left if view.blocks[j].length == shortest])
        even = "even " if max(view.lengths(view.left)) > shortest else ""
        reason = f"{gap.format(cells(union(small)))} too short for {even}{block}."
        yield Move(line.paint(0, union(small)), says(reason))
    unreached = line.open & ~_reach(view)[1]
    for start, end in gaps:
        if lost := unreached & between(start, end):
            yield from _small_gap(view, start, end, lost)


def _small_gap(view: LineView, start: int, end: int, lost: int) -> Moves:
    gap, crossed = between(start, end), view.line.paint(0, lost)
    too_short = f"The gap at {cells(gap)} is too short for"
    for side, beyond in (START, between(0, start)), (END, -1 << end):
        j = view.left[-side]
        outside = end <= view.ranges[j].first if side == START else start > view.ranges[j].last
        if outside and end - start < view.blocks[j].length and not beyond & view.line.open:
            rest = f"no block is left to go {('before', 'after')[side]} that"
            yield Move(crossed, says(f"{too_short} {view.name(j)}, and {rest}."))
    passing = [j for j in view.left if view.ranges[j].first < start and end <= view.ranges[j].last]
    if passing and min(view.lengths(passing)) > end - start:
        there = "there" if lost == gap else f"on {cells(lost)}"
        rest = f"no other block can lie {there} and {view.proviso}"
        yield Move(crossed, says(f"{too_short} {view.any_of(passing)}, and {rest}."))


def overlap(view: LineView) -> Moves:
    """Simple boxes for one block, in the room that crosses and filled cells leave it."""
    for j in view.left:
        (first, last), (length, color, _) = view.ranges[j], view.blocks[j]
        lost = view.line.paint(color, between(last, first + length))
        if first == last:
            lost = combined(lost, view.line.rule_out(color, _beside(first, first + length)))
        yield Move(lost, partial(_confined, view, j))


def _confined(view: LineView, j: int) -> str:
    first, last = view.ranges[j]
    room = cells(between(first, last + view.blocks[j].length))
    if view.depth is Depth.CROSSES:
        causes = "The cells already ruled out" if view.colored else "The crosses"
        causes += " and the other blocks" if len(view.left) > 1 else ""
        where = f"{causes} leave {view.name(j)} only {room}."
    else:
        where = sentence(f"{view.name(j)} must lie within {room}")
        where += view.held_back(j, START) + view.held_back(j, END)
    if first == last:
        return f"{where} So it cannot slide at all."
    return f"{where} So it can slide by only {last - first}, and always covers the middle."


def simple_spaces(view: LineView) -> Moves:
    """The cells that lie beyond the reach of one block, and short of the next."""
    line = view.line
    if len(view.left) == 1 and view.runs:
        j, run = view.left[0], view.runs[0]
        reach = between(
            view.runs[-1].end - view.blocks[j].length, run.start + view.blocks[j].length
        )
        filled = cells(union([run.cells for run in view.runs]))
        reason = (
            f"{view.name(j)} has to cover {filled}, so it can reach only {cells(reach & line.all)}"
        )
        yield Move(line.paint(0, line.open & ~reach), says(sentence(reason)))
    for before, after in pairwise([None, *view.left, None] if view.left else []):
        start = 0 if before is None else _furthest(view, before, END)[0]
        end = line.size if after is None else _furthest(view, after, START)[0]
        lost = line.paint(0, between(start, end) & line.open)
        yield Move(lost, partial(_out_of_reach, view, before, after))


def _furthest(view: LineView, j: int, side: int) -> tuple[int, Run | None]:
    """Where a block's reach ends on one side, and the run of its own that holds it there."""
    length = view.blocks[j].length
    edge = view.ranges[j][side] + (length if side == END else 0)
    if own := [run for run in view.runs if run.owners == (j,)]:
        if side == END and own[0].start + length <= edge:
            return own[0].start + length, own[0]
        if side == START and own[-1].end - length >= edge:
            return own[-1].end - length, own[-1]
    return edge, None


def _out_of_reach(view: LineView, before: int | None, after: int | None) -> str:
    sentences = []
    for j, side in (before, END), (after, START):
        if j is not None:
            edge, run = _furthest(view, j, side)
            reach = f"can reach no further {view.ways[side]} than cell {edge + (side == START)}"
            if run:
                sentences.append(f"{view.whose(run)} So that block {reach}.")
            else:
                sentences.append(sentence(f"{view.name(j)} {reach}") + view.held_back(j, side))
    where = "before it" if before is None else "after it" if after is None else "between them"
    return " ".join([*sentences, f"No block is left to go {where}."])


def colors_out_of_reach(view: LineView) -> Moves:
    if not view.colored:
        return
    line, reach = view.line, _reach(view)
    colors = [c for c in range(1, len(reach)) if reach[c] and line.possible[c] & ~reach[c]]
    how = "With room left for every block"
    how = how if view.depth is Depth.CROSSES else "With every filled cell covered"

    def move(*some: int) -> Move:
        def reason() -> str:
            reaches = (f"{view.state(c)} can reach only {cells(reach[c])}" for c in some)
            return f"{how}, {'; '.join(reaches)}."

        return Move(combined(*(line.rule_out(c, ~reach[c]) for c in some)), reason)

    # Three colours are as many as one sentence can hold.
    for some in (colors[i : i + 3] for i in range(0, len(colors), 3)):
        yield move(*some)._replace(parts=tuple(map(move, some)))


class Technique(NamedTuple):
    name: str
    moves: Callable[[LineView], Moves]
    depth: Depth = Depth.CROSSES


def _at(depth: Depth, *techniques: tuple[str, Callable[[LineView], Moves]]) -> list[Technique]:
    return [Technique(name, moves, depth) for name, moves in techniques]


_AROUND_RUNS = (
    ("punctuating", punctuating),
    ("glue", glue),
    ("joining", joining),
    ("splitting", splitting),
)
_SPACES = ("simple spaces", colors_out_of_reach), ("simple spaces", simple_spaces)

EASY: Sequence[Technique] = (
    Technique("finished line", finished_line),
    Technique("finished line", finished_color),
    Technique("simple boxes", simple_boxes),
)
# The plainest reason comes first.
FURTHER: Sequence[Technique] = (
    *_at(Depth.CROSSES, *_AROUND_RUNS, ("forcing", small_gaps), ("forcing", overlap)),
    *_at(Depth.CROSSES, ("mercury", mercury), *_SPACES),
    *_at(Depth.FILLED, *_AROUND_RUNS, ("simple boxes", overlap), ("forcing", small_gaps), *_SPACES),
    Technique("mercury", mercury_inside, Depth.FILLED),
    *_at(Depth.EVERYTHING, *_AROUND_RUNS),
    Technique("every arrangement", every_arrangement, Depth.EVERYTHING),
)
