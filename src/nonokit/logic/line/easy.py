"""The easy level's techniques, which only count cells."""

from nonokit.logic.line.cell_sets import between
from nonokit.logic.line.line_facts import Rule
from nonokit.logic.line.moves import Move, Moves, combined
from nonokit.logic.line.state import LineState
from nonokit.logic.line.support import BOTH_ENDS, Support, being_done
from nonokit.logic.line.views import LineView


def finished_line(view: LineView) -> Moves:
    """Counts the cells of all colours together."""
    line = view.line
    total, uncrossed = line.total(), line.uncrossed
    if not total:
        yield Move(line.paint(0, line.all), Rule.NO_BLOCKS)
    elif line.filled.bit_count() == total and line.is_counted():
        yield Move(line.paint(0, line.possible[0]), Rule.ALL_FILLED, support=Support(line.filled))
    # Where a colour puzzle's line has just one colour, `finished_color` says it better.
    if uncrossed.bit_count() == total and (
        not view.colored or sum(bool(line.total(color)) for color in view.colors) > 1
    ):
        crosses = Support(walls=line.all & ~uncrossed, ends=BOTH_ENDS)
        yield Move(line.rule_out(0, uncrossed), Rule.NO_CELL_TO_SPARE, support=crosses)


def finished_color(view: LineView) -> Moves:
    """Counts the cells of each colour by itself."""
    if not view.colored:
        return
    line = view.line
    totals = {color: line.total(color) for color in view.colors if line.possible[color] & line.open}
    for color, total in totals.items():
        if line.possible[color].bit_count() == total:
            walls = Support(walls=line.all & ~line.possible[color], ends=BOTH_ENDS)
            lost = line.paint(color, line.possible[color])
            yield Move(lost, Rule.NO_CELL_TO_SPARE, support=walls, colors=(color,))
    if absent := tuple([color for color, total in totals.items() if not total]):
        lost = combined(*(line.rule_out(color, line.all) for color in absent))
        yield Move(lost, Rule.NO_BLOCKS, colors=absent)
    for color in totals:
        if line.has_all(color):
            lost = line.rule_out(color, line.open)
            yield Move(lost, Rule.ALL_FILLED, support=Support(line.known(color)), colors=(color,))


def all_done(view: LineView) -> Moves:
    """Counting cannot show that a line with a blot is finished, but its done blocks can."""
    if not view.left:
        line = view.line
        yield Move(line.paint(0, line.open), Rule.ALL_FILLED, support=being_done(view, view.done))


def simple_boxes(view: LineView) -> Moves:
    """Pushes all the blocks to each side of the cells inside the crosses at the two ends."""
    line, extremes = view.line, view.line.inside_ends()
    losses = [
        line.paint_overlaps(j, first, last)
        for j, (first, last) in enumerate(extremes)
        if between(last, first + view.blocks[j].length) & line.open
    ]
    if losses:
        inside = between(extremes[0].first, extremes[-1].last + view.blocks[-1].length)
        outside = Support(walls=line.all & ~inside, ends=BOTH_ENDS)
        yield Move(combined(*losses), Rule.SLACK, tuple(range(len(extremes))), support=outside)


def pushes_are_clear(line: LineState) -> bool:
    """Tells whether simple boxes pushes no block on to a cell that cannot take its colour."""
    return all(
        clear >> start & 1
        for extremes, clear in zip(line.inside_ends(), line.clear_places(), strict=True)
        for start in extremes
    )
