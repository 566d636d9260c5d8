"""What can be seen at once to be wrong with a line whose clue has blots or caps."""

from collections.abc import Iterator, Sequence

from nonokit.bitsets import union
from nonokit.clues import Line
from nonokit.logic.across.difficulty import AT_A_GLANCE, PUSHING
from nonokit.logic.across.exhibits import Fault, Placing
from nonokit.logic.across.phrases import block_noun, way
from nonokit.logic.line.cell_sets import between, stretches
from nonokit.logic.line.piece_views import view_of
from nonokit.logic.line.state import LineState
from nonokit.logic.wording import block_name, cells, spelled, the_cells


def faults_of_pieces(line: Line, state: LineState, names: Sequence[str]) -> Iterator[Fault]:
    yield from _runs_of_no_block(line, state, names)
    yield from _lack_of_room(line, state, names)
    if state.blots:
        yield from _too_many_blocks(line, state, names)


def _runs_of_no_block(line: Line, state: LineState, names: Sequence[str]) -> Iterator[Fault]:
    view, clear = view_of(state), state.clear_places()
    for start, end, color in state.runs():
        run, name = the_cells(between(start, end), line), names[color]
        blocks = [j for j in range(len(state.blocks)) if state.has_color(j, color)]
        longest = max((view.longest(j, color) for j in blocks), default=0)
        reaches = {j: view.reach_from(j, start, end, color) for j in blocks}
        if not blocks:
            clause = f"{run} would be {name}, and its clue has no {name}"
        elif longest < end - start:
            clause = (
                f"{run} would make {end - start} {name} cells together,"
                f" and no block in its clue has more than {longest}"
            )
        elif any(
            clear[j] & between(low, high - state.blocks[j].length + 1)
            for j, (low, high) in reaches.items()
        ):
            continue
        else:
            clause = f"{run} would be {name}, and the marks would let no block lie there"
        placing = Placing("no block of the clue fits here", faults=between(start, end))
        yield Fault(AT_A_GLANCE + (0.5 if blocks else 0), clause, placing=placing)


def _lack_of_room(line: Line, state: LineState, names: Sequence[str]) -> Iterator[Fault]:
    for j, places in enumerate(state.clear_places()):
        if not places:
            name = block_name(state, j, names)
            clause, placing = f"no place would be left for {name}", Placing(f"no room for {name}")
            yield Fault(AT_A_GLANCE + 0.5, clause, blocks=(j,), placing=placing)
    if 0 < (count := len(pushed := state.past_crosses())) < len(state.blocks):
        earlier, last = (block_name(state, j, names) for j in (count - 1, count))
        reached = cells(1 << pushed[-1].first + state.blocks[count - 1].length - 1, line)
        short = ", and each blot only 1 long" if state.blots & between(0, count) else ""
        gap = " and a gap" if state.blocks[count - 1].gap else ""
        clause = (
            f"even with the blocks pushed {way(line, 0)} as far as possible{short},"
            f" {earlier} would reach {reached}. After that{gap}, no place would be left for {last}"
        )
        firsts = tuple(enumerate(first for first, _ in pushed))
        placing = Placing(f"pushed {way(line, 0)}: no room for {last}", firsts, "first")
        yield Fault(AT_A_GLANCE + PUSHING + count / 2, clause, blocks=(count,), placing=placing)


def _too_many_blocks(line: Line, state: LineState, names: Sequence[str]) -> Iterator[Fault]:
    """However long a blot is, it lies within one gap."""
    for color in range(1, len(names)):
        known = state.known(color)
        apart = [own for gap in stretches(state.possible[color]) if (own := known & between(*gap))]
        count = sum(block.color == color for block in state.blocks)
        if len(apart) > count > 0:
            needed = f"{spelled(len(apart))} separate {block_noun(color, names)}s"
            clause = (
                f"{the_cells(known, line, names[color])} would be kept apart in at least {needed},"
                f" and its clue has only {spelled(count)}"
            )
            placing = Placing(f"these need {needed}", faults=union(apart))
            yield Fault(AT_A_GLANCE + 0.5, clause, placing=placing)
