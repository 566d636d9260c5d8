"""The easy level's techniques, which only count cells."""

from nonokit.bitsets import union
from nonokit.engine.reasons import plural
from nonokit.logic.line.moves import Move, Moves, combined, says
from nonokit.logic.line.state import between
from nonokit.logic.line.views import LineView
from nonokit.logic.wording import cells, listed, sentence


def finished_line(view: LineView) -> Moves:
    line = view.line
    total, uncrossed = line.total(), union(line.possible[1:])
    if not total:
        yield Move(line.paint(0, line.all), lambda: "It has no blocks at all.")
    elif line.filled.bit_count() == total:
        few = {1: "its filled cell", 2: "both of its filled cells"}
        has = few.get(total, f"all {total} of its filled cells")
        yield Move(line.paint(0, line.possible[0]), lambda: f"It already has {has}.")
    if uncrossed.bit_count() == total:
        needs = f"That takes {plural(total, 'filled cell')}"
        left = f"only {total} {'is' if total == 1 else 'are'} not crossed"
        left = "the line has no more than that" if total == line.size else left
        if not view.colored or len({block.color for block in view.blocks}) > 1:
            yield Move(line.rule_out(0, uncrossed), lambda: f"{needs}, and {left}.")


def finished_color(view: LineView) -> Moves:
    line = view.line
    colors = [
        c for c in range(1, len(line.possible)) if view.colored and line.possible[c] & line.open
    ]
    for color in colors:
        if line.possible[color].bit_count() == (total := line.total(color)):
            state = view.state(color)
            reason = (
                f"That takes {plural(total, f'{state} cell')}, and only {total} can be {state}."
            )
            yield Move(line.paint(color, line.possible[color]), says(reason))
    if absent := [c for c in colors if not line.total(c)]:
        lost = combined(*(line.rule_out(c, line.all) for c in absent))
        names = listed(map(view.state, absent), "or")
        briefly = says(f"Rule out {listed(map(view.state, absent))} along the whole line.")
        only_narrows = line.without(lost).open == line.open
        yield Move(lost, says(f"That has no {names}."), briefly if only_narrows else None)
    for color in colors:
        if line.known(color).bit_count() == line.total(color):
            reason = f"It already has all of its {view.state(color)} cells."
            yield Move(line.rule_out(color, line.open), says(reason))


def simple_boxes(view: LineView) -> Moves:
    line, ranges = view.line, view.line.inside_ends()
    overlaps = {
        j: found
        for j, (first, last) in enumerate(ranges)
        if (found := between(last, first + view.blocks[j].length) & line.open)
    }
    if not overlaps:
        return
    start, end = ranges[0].first, ranges[-1].last + view.blocks[-1].length
    slack = ranges[0].last - start

    def reason() -> str:
        room = f"its {line.size} cells"
        if end - start < line.size:
            inside = "that it can use" if view.colored else "inside the crosses"
            room = f"the {end - start} cells {inside} ({start + 1} to {end})"
        gaps = sum(block.gap for block in view.blocks)
        that = "That" if not gaps else f"With the {'gap' if gaps == 1 else 'gaps'}, that"
        if not slack:
            return f"{that} needs all of {room}, so nothing can slide."
        who = "it" if len(ranges) == 1 else "each block"
        return f"{that} needs {end - start - slack} of {room}, so {who} can slide by only {slack}."

    def conclusion() -> str:
        covers = [f"{view.name(j)} always covers {cells(found)}" for j, found in overlaps.items()]
        return sentence("; ".join(covers))

    lost = combined(*(line.paint(view.blocks[j].color, found) for j, found in overlaps.items()))
    yield Move(lost, reason, conclusion if slack and len(overlaps) <= 3 else None)
