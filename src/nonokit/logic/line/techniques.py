"""The techniques that players know. Each looks at one line, and yields the moves that it sees."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from nonokit.bitsets import positions, union
from nonokit.logic.levels import Level
from nonokit.logic.line.cell_sets import around, between, cover, stretches
from nonokit.logic.line.easy import (
    finished_color,
    finished_line,
    pushes_are_clear,
    simple_boxes,
)
from nonokit.logic.line.line_facts import Rule
from nonokit.logic.line.moves import Move, Moves, combined
from nonokit.logic.line.support import (
    NOTHING,
    all_places,
    being_done,
    decided_beyond,
    done_blocks,
    done_on,
    owners_of,
    wall_at,
)
from nonokit.logic.line.views import END, START, Depth, KnownRun, LineView

_COLORS_IN_A_SENTENCE = 3


def punctuating(view: LineView) -> Moves:
    """A run that is as long as every block that can own it cannot grow."""
    for run in view.runs:
        beside = around(run.cells) & view.line.possible[run.color]
        if beside and _are_as_long(view, run.owners, run):
            # If all the blocks are that long, there is no need to ask which one it is.
            if _are_as_long(view, rest := view.left_of_color(run.color), run):
                run = run._replace(owners=tuple(rest))
            yield Move(view.line.rule_out(run.color, beside), Rule.FULL_LENGTH, runs=(run,))


def _are_as_long(view: LineView, blocks: Sequence[int], run: KnownRun) -> bool:
    return set(view.lengths(blocks)) == {run.length} and not (
        view.line.blots and any(map(view.line.is_blot, blocks))
    )


def glue(view: LineView) -> Moves:
    """A run near a wall belongs to a block that has to spread the other way."""
    line = view.line
    for run in view.runs:
        lengths = view.lengths(run.owners)
        length, (low, high) = min(lengths), line.gap_around(run.start, run.color)
        for side in START, END:
            if side == START:
                start, wall, reached = low, low - 1, between(run.end, low + length)
            else:
                start, wall, reached = high - length, high, between(high - length, run.start)
            if reached:
                lost = line.paint(run.color, reached)
                move = Move(lost, Rule.GLUE, runs=(run,), support=wall_at(line, wall), side=side)
                touches_wall = wall in (run.start - 1, run.end)
                closed = line.rule_out(run.color, around(between(start, start + length)))
                if touches_wall and max(lengths) == length and any(closed):
                    yield move._replace(lost=combined(lost, closed))
                # A lower level may fill the block, and leave the cross at its end for later.
                yield move


def joining(view: LineView) -> Moves:
    """Two runs that only the same block can own are joined."""
    for one, other in pairwise(view.runs):
        if len(one.owners) == 1 and one.owners == other.owners:
            lost = view.line.paint(one.color, between(one.end, other.start))
            yield Move(lost, Rule.JOIN, runs=(one, other))


def splitting(view: LineView) -> Moves:
    """Two runs with one cell between them stay apart if no block can cover both."""
    for one, other in pairwise(view.runs):
        color, length = one.color, other.end - one.start
        if one.end + 1 != other.start or other.color != color:
            continue
        lost = view.line.rule_out(color, 1 << one.end)
        if any(lost) and not view.covering(one.start, other.end, color):
            long = tuple([j for j in view.left_of_color(color) if view.longest(j, color) >= length])
            support = all_places(view) if long else done_blocks(view, color, length)
            yield Move(lost, Rule.SPLIT, long, (_unowned(one), _unowned(other)), support=support)


def _unowned(run: KnownRun) -> KnownRun:
    return run._replace(owners=())


def mercury(view: LineView) -> Moves:
    """The outermost block pulls away from its end if it would touch a run there."""
    # With one block left, simple spaces says the same and more.
    if len(view.left) < 2:
        return
    for side in START, END:
        if view.line.is_blot(j := view.outermost(side)):
            continue
        (length, color, _), at = view.blocks[j], view.extremes[j][side]
        touched = at + length if side == START else at - 1
        for run in view.runs:
            if run.color == color and run.start <= touched < run.end:
                vacated = between(at, run.end - length), between(run.start + length, at + length)
                yield Move(
                    view.line.paint(0, vacated[side]),
                    Rule.PULL_AWAY,
                    blocks=(j,),
                    runs=(_unowned(run),),
                    pushed=((j, side),),
                    support=being_done(view, done_on(view, side)),
                    side=side,
                )


def mercury_inside(view: LineView) -> Moves:
    """Away from the ends, a cell is ruled out if every block that covers it would be too long."""
    line = view.line
    for color in view.colors:
        known, covered, clear = line.known(color), 0, 0
        for j in view.left_of_color(color):
            length = view.blocks[j].length
            touching = 0 if line.is_blot(j) else known << 1 | known >> length
            covered |= cover(view.places[j], length)
            clear |= cover(view.places[j] & ~touching, length)
        for cell in positions(covered & ~clear & line.open):
            lost, blocks = line.rule_out(color, 1 << cell), view.covering(cell, cell + 1, color)
            yield Move(lost, Rule.TOO_LONG, blocks, support=all_places(view))


def _reach(view: LineView) -> list[int]:
    """Returns, for each colour, the cells that its blocks can cover."""
    reach = [0] * len(view.line.possible)
    for j, places in enumerate(view.places):
        for color, cells in view.line.reach(j, places):
            reach[color] |= cells
    return reach


def short_gaps(view: LineView) -> Moves:
    """A gap between crosses is blank if it is too short for the blocks that could go there."""
    if not view.left:
        return
    line, shortest = view.line, min(view.lengths(view.left))
    gaps = [gap for gap in stretches(line.uncrossed) if between(*gap) & line.open]
    if short := [(start, end) for start, end in gaps if end - start < shortest]:
        support = being_done(view, [j for j in view.done if view.blocks[j].length < shortest])
        for start, end in short:
            support |= wall_at(line, start - 1) | wall_at(line, end)
        lost = line.paint(0, union(between(*gap) for gap in short))
        blocks = tuple([j for j in view.left if view.blocks[j].length == shortest])
        yield Move(lost, Rule.SHORT_GAP, blocks, support=support)
    unreached = line.open & ~union(_reach(view))
    for start, end in gaps:
        if cells := unreached & between(start, end):
            yield from _short_for_some(view, start, end, cells)


def _short_for_some(view: LineView, start: int, end: int, cells: int) -> Moves:
    """Deals with a gap that would hold some block, but none of those that can get there."""
    line, extremes = view.line, view.extremes
    lost = line.paint(0, cells)
    for side, beyond in (START, between(0, start)), (END, between(end, line.size)):
        j = view.outermost(side)
        is_outside = end <= extremes[j].first if side == START else start > extremes[j].last
        if is_outside and end - start < view.blocks[j].length and not beyond & line.open:
            support = wall_at(line, start - 1) | wall_at(line, end)
            support |= decided_beyond(line, start - 1 if side == START else end, side)
            yield Move(lost, Rule.SHORT_OUTER_GAP, (j,), support=support, side=side)
    passing = tuple([j for j in view.left if extremes[j].first < start and end <= extremes[j].last])
    if not view.colored and passing and min(view.lengths(passing)) > end - start:
        yield Move(lost, Rule.SHORT_INNER_GAP, passing, support=all_places(view))


def overlap(view: LineView) -> Moves:
    """One block covers the cells that it covers in both of its extreme places."""
    line = view.line
    for j in view.left:
        (first, last), (length, color, _) = view.extremes[j], view.blocks[j]
        covered = between(last, first + length) & line.open
        beside = (
            around(between(first, first + length)) & line.possible[color] if first == last else 0
        )
        move = Move(line.paint(color, covered), Rule.OVERLAP, (j,), pushed=((j, START), (j, END)))
        if beside:
            yield move._replace(lost=combined(move.lost, line.rule_out(color, beside)))
        if covered:
            yield move


def last_block(view: LineView) -> Moves:
    """The only block left has to cover every run, and so cannot reach far from them."""
    if len(view.left) == 1 and view.runs:
        line, j = view.line, view.left[0]
        lows, highs = zip(*(view.reach_from(j, *run[:3]) for run in view.runs), strict=True)
        if unreached := line.open & ~between(max(lows), min(highs)):
            lost, support = line.paint(0, unreached), being_done(view, view.done)
            if line.is_blot(j):
                support |= wall_at(line, lows[0] - 1) | wall_at(line, highs[0])
            yield Move(lost, Rule.LAST_BLOCK, runs=tuple(view.runs), support=support)


def out_of_reach(view: LineView) -> Moves:
    """The cells that lie beyond the reach of one block, and short of the next, are blank."""
    if not view.left:
        return
    line = view.line
    for before, after in pairwise([None, *view.left, None]):
        start, run_before = (0, None) if before is None else _furthest(view, before, END)
        end, run_after = (line.size, None) if after is None else _furthest(view, after, START)
        if not (unreached := between(start, end) & line.open):
            continue
        blocks, runs, pushed, support, open_side = [], [], [], NOTHING, None
        for j, run, side, outer in (before, run_before, END, START), (after, run_after, START, END):
            if j is None:
                support, open_side = support | being_done(view, done_on(view, outer)), outer
                continue
            blocks.append(j)
            if run:
                runs.append(run)
                if line.is_blot(j):
                    support |= wall_at(line, start if side == END else end - 1)
            else:
                pushed.append((j, side))
        yield Move(
            line.paint(0, unreached),
            Rule.OUT_OF_REACH,
            blocks=tuple(blocks),
            runs=tuple(runs),
            pushed=tuple(pushed),
            support=support,
            side=open_side,
        )


def _furthest(view: LineView, j: int, side: int) -> tuple[int, KnownRun | None]:
    """Returns where a block's reach ends on one side, and any run of its own that holds it."""
    length = view.blocks[j].length
    edge = view.extremes[j].first if side == START else view.extremes[j].last + length
    if own := [run for run in view.runs if run.owners == (j,)]:
        run = own[0] if side == END else own[-1]
        limit = view.reach_from(j, *run[:3])[side]
        if limit <= edge if side == END else limit >= edge:
            return limit, run
    return edge, None


def color_reach(view: LineView) -> Moves:
    """A cell cannot take a colour if none of that colour's blocks can reach it."""
    if not view.colored:
        return
    line, reach = view.line, _reach(view)
    colors = [
        color for color in view.colors if reach[color] and line.possible[color] & ~reach[color]
    ]
    for i in range(0, len(colors), _COLORS_IN_A_SENTENCE):
        some = tuple(colors[i : i + _COLORS_IN_A_SENTENCE])
        lost = combined(*(line.rule_out(color, ~reach[color]) for color in some))
        blocks = tuple(
            [j for j in range(len(view.blocks)) if any(line.has_color(j, c) for c in some)]
        )
        yield Move(lost, Rule.COLOR_REACH, blocks, support=all_places(view), colors=some)


def every_arrangement(view: LineView) -> Moves:
    """The last resort on one line takes whatever every arrangement agrees on."""
    lost = view.line.lost_at(Level.EXPERT)
    yield Move(lost, Rule.EVERY_ARRANGEMENT, tuple(view.left), support=all_places(view))


def is_plain(view: LineView, move: Move) -> bool:
    """A move is plain if no block has to be tried out among the others to see that it holds."""
    if view.depth is not Depth.CROSSES or move.rule is Rule.SHORT_INNER_GAP:
        return False
    if move.rule is Rule.SLACK:
        return pushes_are_clear(view.line)
    if move.rule is Rule.SPLIT:
        return not move.blocks
    return all(owners_of(view, run).because != "fit" for run in move.runs if run.owners)


class Technique(NamedTuple):
    name: str
    moves: Callable[[LineView], Moves]
    depth: Depth = Depth.CROSSES


def at_depth(depth: Depth, *techniques: tuple[str, Callable[[LineView], Moves]]) -> list[Technique]:
    return [Technique(name, moves, depth) for name, moves in techniques]


def only_plain(technique: Technique) -> Technique:
    def moves(view: LineView) -> Moves:
        return (move for move in technique.moves(view) if is_plain(view, move))

    return technique._replace(moves=moves)


_AROUND_RUNS = (
    ("punctuating", punctuating),
    ("joining", joining),
    ("glue", glue),
    ("splitting", splitting),
)
SPACES = (
    ("simple spaces", last_block),
    ("simple spaces", out_of_reach),
    ("simple spaces", color_reach),
)

_PAST_CROSSES = (
    *at_depth(Depth.CROSSES, *_AROUND_RUNS, ("forcing", short_gaps), ("forcing", overlap)),
    *at_depth(Depth.CROSSES, ("mercury", mercury), *SPACES),
)

# In both lists, the plainest reason comes first.
EASY: Sequence[Technique] = (
    Technique("finished line", finished_line),
    Technique("finished line", finished_color),
    only_plain(Technique("simple boxes", simple_boxes)),
    # Pushing blocks through the marks is sound, but a player would rather argue from the marks.
    only_plain(Technique("joining", joining)),
    only_plain(Technique("glue", glue)),
    only_plain(Technique("forcing", overlap)),
    Technique("simple boxes", simple_boxes),
)
BEYOND_EASY: Sequence[Technique] = (
    *map(only_plain, _PAST_CROSSES),
    *_PAST_CROSSES,
    *at_depth(
        Depth.FILLED, *_AROUND_RUNS, ("simple boxes", overlap), ("forcing", short_gaps), *SPACES
    ),
    Technique("mercury", mercury_inside, Depth.FILLED),
    *at_depth(Depth.EVERYTHING, *_AROUND_RUNS),
    Technique("every arrangement", every_arrangement, Depth.EVERYTHING),
)
