"""Why a line cannot meet its clue, in words."""

from collections.abc import Iterator, Sequence

from nonokit.bitsets import union
from nonokit.clues import Axis
from nonokit.engine.reasons import plural
from nonokit.logic.line.state import LineState, between, lowest, starts
from nonokit.logic.wording import block_name, cells, clue_number, spelled
from nonokit.logic.working_board import WorkingBoard

UNEXPLAINED = "its blocks would not fit around its marks"


def contradiction(board: WorkingBoard, line: int) -> str:
    """Gives a line's clue, and says why the line cannot meet it."""
    fault = _fault(board.states[line], board.names, board.lines[line].axis)
    return f"{board.heading(line)}, but {fault}."


def breaking(board: WorkingBoard, line: int) -> str:
    """Ends an argument by saying why a line breaks, without giving its clue."""
    fault = _fault(board.states[line], board.names, board.lines[line].axis)
    return f"That breaks {board.lines[line]}: {fault}."


def _fault(line: LineState, names: Sequence[str], axis: Axis) -> str:
    """Returns the first fault that is found. The finders go from the plainest to the subtlest."""
    finders = _wrong_counts, _runs_of_no_block, _too_spread_out, _lack_of_room
    return next((fault for faults in finders for fault in faults(line, names, axis)), UNEXPLAINED)


def _lengths(line: LineState, color: int) -> list[int]:
    return [block.length for block in line.blocks if block.color == color]


def _wrong_counts(line: LineState, names: Sequence[str], axis: Axis) -> Iterator[str]:
    if (needed := sum(block.length + block.gap for block in line.blocks)) > line.size:
        yield f"that needs {needed:,} cells and it has only {line.size}"
    for start, end, color in line.runs():
        run, lengths = cells(between(start, end), axis), _lengths(line, color)
        if not lengths:
            yield f"{run} would be {names[color]}"
        elif end - start > max(lengths):
            yield f"{run} would make a run that is too long"
    for color in range(1, len(names)):
        total, name = line.total(color), names[color]
        if (known := line.known(color).bit_count()) > total:
            yield f"it would have {plural(known, f'{name} cell')} instead of {total}"
        if (room := line.possible[color].bit_count()) < total:
            yield f"only {plural(room, 'cell')} could be {name}, and it needs {total}"
    if line.filled & ~union([line.possible[block.color] for block in line.blocks]):
        yield "it would have a cell in a colour that its clue lacks"


def _runs_of_no_block(line: LineState, names: Sequence[str], axis: Axis) -> Iterator[str]:
    for start, end, color in line.runs():
        low, high = line.gap_around(start, color)
        if not any(end - start <= length <= high - low for length in _lengths(line, color)):
            run = cells(between(start, end), axis)
            if (low, high) == (start, end):
                number = clue_number(end - start, color, names)
                yield f"{run} would be a closed {number}, which its clue lacks"
            yield f"{run} would be {names[color]}, in a gap of {high - low} that suits no block"


def _too_spread_out(line: LineState, names: Sequence[str], axis: Axis) -> Iterator[str]:
    for color in range(1, len(names)):
        lengths = _lengths(line, color)
        known = uncovered = line.known(color)
        # Each block is given the greatest length, and starts at the first cell not yet covered.
        for _ in lengths:
            if uncovered:
                start = lowest(uncovered)
                uncovered &= -1 << min(start + max(lengths), line.gap_around(start, color)[1])
        if uncovered:
            blocks = "one block" if len(lengths) == 1 else f"{spelled(len(lengths))} blocks"
            yield f"{cells(known, axis)} would be {names[color]}, which {blocks} cannot cover"


def _lack_of_room(line: LineState, names: Sequence[str], axis: Axis) -> Iterator[str]:
    for j, (length, color, _) in enumerate(line.blocks):
        if not starts(line.possible[color], length):
            yield f"no gap would be long enough for {block_name(line, j, names)}"
    if (placed := len(extremes := line.past_crosses())) < len(line.blocks):
        yield f"there would be no room left for {block_name(line, placed, names)}"
    for start, end, color in line.runs():
        if not any(
            block.color == color
            and starts(line.possible[color], block.length)
            & between(max(first, end - block.length), min(last, start) + 1)
            for block, (first, last) in zip(line.blocks, extremes, strict=True)
        ):
            run = cells(between(start, end), axis)
            yield f"no block could cover {run} and leave room for the rest"
