"""Why a line cannot meet its clue, in words."""

from collections.abc import Iterator

from nonokit.bitsets import union
from nonokit.engine.reasons import plural
from nonokit.logic.board import Board
from nonokit.logic.line.state import between, lowest, starts
from nonokit.logic.line.views import Depth, View
from nonokit.logic.wording import cells, listed, spelled


def contradiction(board: Board, line: int) -> str:
    view = View(board.states[line], Depth.CROSSES, board.lines[line].axis, board.names)
    fault = next(fault for faults in (_counts, _runs, _spread, _room) for fault in faults(view))
    return f"{board.heading(line)}, but {fault}."


def _counts(view: View) -> Iterator[str]:
    line = view.line
    if (needed := sum(block.length + block.gap for block in view.blocks)) > line.size:
        yield f"that needs {needed:,} cells and it has only {line.size}"
    for start, end, color in view.spans:
        lengths = [block.length for block in view.blocks if block.color == color]
        if not lengths:
            yield f"{cells(between(start, end))} would be {view.state(color)}"
        elif end - start > max(lengths):
            run = cells(between(start, end))
            yield f"{run} would make a run of {end - start}, which is too long"
    for color in range(1, len(line.room)):
        total, state = line.total(color), view.state(color)
        if (known := line.known(color).bit_count()) > total:
            yield f"it would have {plural(known, f'{state} cell')} instead of {total}"
        if (room := line.room[color].bit_count()) < total:
            yield f"only {plural(room, 'cell')} could be {state}, and it needs {total}"
    if line.filled & ~union([line.room[block.color] for block in view.blocks]):
        yield "it would have a cell in a colour that its clue lacks"


def _runs(view: View) -> Iterator[str]:
    for start, end, color in view.spans:
        low, high = view.gap_around(start, color)
        lengths = [block.length for block in view.blocks if block.color == color]
        if not any(end - start <= length <= high - low for length in lengths):
            run = f"{cells(between(start, end))} would be {view.state(color)}"
            if (low, high) == (start, end):
                yield f"{run} and closed in, and there is no {end - start} in the clue"
            yield f"{run}, in a gap of {high - low} that suits no block"


def _spread(view: View) -> Iterator[str]:
    for color in range(1, len(view.names)):
        lengths = [block.length for block in view.blocks if block.color == color]
        known = uncovered = view.line.known(color)
        for _ in lengths:
            if uncovered:
                start = lowest(uncovered)
                uncovered &= -1 << min(start + max(lengths), view.gap_around(start, color)[1])
        if uncovered:
            blocks = "one block" if len(lengths) == 1 else f"{spelled(len(lengths))} blocks"
            yield f"{cells(known)} would be {view.state(color)}, which {blocks} cannot cover"


def _room(view: View) -> Iterator[str]:
    line = view.line
    for j, (length, color, _) in enumerate(view.blocks):
        if not starts(line.room[color], length):
            yield f"no gap would be long enough for {view.name(j)}"
    if (placed := len(ranges := line.past_crosses())) < len(view.blocks):
        yield f"there would be no room left for {view.name(placed)}"
    for start, end, color in view.spans:
        if not any(
            block.color == color
            and starts(line.room[color], block.length)
            & between(max(first, end - block.length), min(last, start) + 1)
            for block, (first, last) in zip(view.blocks, ranges, strict=True)
        ):
            yield f"no block could cover {cells(between(start, end))} and leave room for the rest"
    known = [f"{cells(line.filled)} filled"] if line.filled else []
    if crossed := line.known(0):
        known.append(f"{cells(crossed)} crossed")
    yield f"its blocks cannot be placed {f'with {listed(known)}' if known else 'in those colours'}"
