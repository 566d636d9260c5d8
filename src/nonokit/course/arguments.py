"""All that an argument across lines decides. A hint tells only the part that is easiest to follow,
and a player who does as the task says may find any other part.
"""

from collections.abc import Iterator

from nonokit.bitsets import positions, union
from nonokit.course.marks import is_refuted, state_name
from nonokit.grid import BLANK, FILLED
from nonokit.logic.across.block_trials import Trials
from nonokit.logic.across.edge_logic import edge_logic
from nonokit.logic.across.two_way import two_way_logic
from nonokit.logic.line.arrangements import arrangements
from nonokit.logic.scenes import Scene
from nonokit.logic.steps import LAST_RESORT, Argument, Mark, Step
from nonokit.logic.wording import listed
from nonokit.logic.working_board import Elimination, WorkingBoard


def blocks_with_an_argument(board: WorkingBoard) -> Iterator[tuple[int, int]]:
    """Yields the line and the place in its clue of each block that has edge or two-way logic."""
    trials = Trials(board)
    for line, state in enumerate(board.states):
        for block, places in enumerate(state.places()):
            if places.bit_count() > 1:
                tried = [*trials.each_place(line, block)]
                if any(edge_logic(board, tried)) or any(two_way_logic(board, tried)):
                    yield line, block


def argued_moves(board: WorkingBoard, step: Step) -> Iterator[Scene]:
    """Yields the moves that are argued in the same way as this step, its own among them."""
    assert step.argument
    if step.technique == LAST_RESORT:
        yield from _refutations(board)
    elif step.technique == "smile logic":
        yield Scene("No other way meets both clues.", step.argument.lines, cells=step.cells)
    else:
        words, eliminations = _decided_alike(board, step.technique, step.argument)
        for mark in board.copy().marks_after(eliminations):
            yield Scene(words, step.argument.lines, cells=(mark,))


def _decided_alike(
    board: WorkingBoard, technique: str, argument: Argument
) -> tuple[str, list[Elimination]]:
    if technique == "summing":
        return "Each crossing line must give exactly its limit.", [*_summed(board, argument)]
    assert argument.block is not None
    line = board.geometry.number(argument.lines[0])
    name = board.block_name(line, argument.block)
    trials = [*Trials(board).each_place(line, argument.block)]
    if technique == "two-way logic":
        agreed = [each for found in two_way_logic(board, trials) for each in found.concluded]
        return f"That comes out the same in both places of {name}.", agreed
    broken = {trial.start: at for trial in trials if (at := trial.broken(board)) is not None}
    lost = board.states[line].lost_with({argument.block: ~union(1 << start for start in broken)})
    lines = listed([str(board.lines[at]) for at in sorted(set(broken.values()))], "or")
    return f"Otherwise {name} would lie where it breaks {lines}.", [Elimination(line, lost)]


def _summed(board: WorkingBoard, argument: Argument) -> Iterator[Elimination]:
    """Keeps each crossing line to the arrangements that give the summed lines its limit."""
    summed = [board.geometry.number(line) for line in argument.lines]
    total = sum(board.states[line].total() for line in summed)
    band = union(1 << line.number for line in argument.lines)
    crossing, _ = board.geometry.crossings(summed[0])
    ways = {line: [*arrangements(board.states[line])] for line in crossing}
    shares = {line: [(filled & band).bit_count() for _, filled in ways[line]] for line in crossing}
    limit = max if sum(map(max, shares.values())) == total else min
    for line in crossing:
        pairs = zip(ways[line], shares[line], strict=True)
        kept = zip(*(way for way, share in pairs if share == limit(shares[line])), strict=True)
        options = zip(board.states[line].possible, map(union, kept), strict=True)
        yield Elimination(line, tuple(cells & ~left for cells, left in options))


def _refutations(board: WorkingBoard) -> Iterator[Scene]:
    """Lookahead may start from any cell, so each whose opposite breaks a line is a move."""
    for row in board.geometry.rows:
        for column in positions(board.states[row].open):
            for value, opposite in (FILLED, BLANK), (BLANK, FILLED):
                if is_refuted(board, supposed := Mark(row, column, opposite)):
                    state = state_name(board, supposed)
                    words = f"If that cell were {state}, the lines would lead to a broken clue."
                    yield Scene(words, cells=(Mark(row, column, value),))
