"""Why a line cannot meet its clue, in words."""

from collections.abc import Iterator

from nonokit.bitsets import union
from nonokit.engine.reasons import plural
from nonokit.logic.line.state import between, lowest, starts
from nonokit.logic.line.views import LineView
from nonokit.logic.wording import cells, spelled
from nonokit.logic.working_board import WorkingBoard

UNEXPLAINED = "its blocks would not fit around its marks"


def contradiction(board: WorkingBoard, line: int) -> str:
    return f"{board.heading(line)}, but {_fault(board.view(line))}."


def breaking(board: WorkingBoard, line: int) -> str:
    """The same without the clue, to end an argument."""
    return f"That breaks {board.lines[line]}: {_fault(board.view(line))}."


def _fault(view: LineView) -> str:
    finders = _counts, _runs, _spread, _room
    return next((fault for faults in finders for fault in faults(view)), UNEXPLAINED)


def _counts(view: LineView) -> Iterator[str]:
    line = view.line
    if (needed := sum(block.length + block.gap for block in view.blocks)) > line.size:
        yield f"that needs {needed:,} cells and it has only {line.size}"
    for start, end, color in view.spans:
        lengths = [block.length for block in view.blocks if block.color == color]
        if not lengths:
            yield f"{cells(between(start, end))} would be {view.state(color)}"
        elif end - start > max(lengths):
            run = cells(between(start, end))
            yield f"{run} would make a run that is too long"
    for color in range(1, len(line.possible)):
        total, state = line.total(color), view.state(color)
        if (known := line.known(color).bit_count()) > total:
            yield f"it would have {plural(known, f'{state} cell')} instead of {total}"
        if (room := line.possible[color].bit_count()) < total:
            yield f"only {plural(room, 'cell')} could be {state}, and it needs {total}"
    if line.filled & ~union([line.possible[block.color] for block in view.blocks]):
        yield "it would have a cell in a colour that its clue lacks"


def _runs(view: LineView) -> Iterator[str]:
    for start, end, color in view.spans:
        low, high = view.gap_around(start, color)
        lengths = [block.length for block in view.blocks if block.color == color]
        if not any(end - start <= length <= high - low for length in lengths):
            run = f"{cells(between(start, end))} would be {view.state(color)}"
            if (low, high) == (start, end):
                number = f"{view.state(color)} {end - start}" if view.colored else end - start
                closed = f"{cells(between(start, end))} would be a closed {number}"
                yield f"{closed}, which its clue lacks"
            yield f"{run}, in a gap of {high - low} that suits no block"


def _spread(view: LineView) -> Iterator[str]:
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


def _room(view: LineView) -> Iterator[str]:
    line = view.line
    for j, (length, color, _) in enumerate(view.blocks):
        if not starts(line.possible[color], length):
            yield f"no gap would be long enough for {view.name(j)}"
    if (placed := len(ranges := line.past_crosses())) < len(view.blocks):
        yield f"there would be no room left for {view.name(placed)}"
    for start, end, color in view.spans:
        if not any(
            block.color == color
            and starts(line.possible[color], block.length)
            & between(max(first, end - block.length), min(last, start) + 1)
            for block, (first, last) in zip(view.blocks, ranges, strict=True)
        ):
            yield f"no block could cover {cells(between(start, end))} and leave room for the rest"
