"""Hints that follow from one line and its clue."""

from heapq import nlargest

from nonokit.bitsets import union
from nonokit.engine.solver import Solver
from nonokit.grid import UNKNOWN
from nonokit.logic.hinting.endings import marked_by, marking_moves, only
from nonokit.logic.levels import LINE_LEVELS, Level
from nonokit.logic.line.cell_sets import between, stretches
from nonokit.logic.line.state import CellsByColor, LineState
from nonokit.logic.premises import Premise, add_needed, decides
from nonokit.logic.working_board import Elimination, WorkingBoard
from nonokit.printing.hints.facts import CellsBySymbol, LineHint, Opening
from nonokit.printing.hints.progress import cells_unlocked, share_done

_MOST_STRETCHES = 3
"""A hint names no more stretches of cells than this, which keeps it to a line or two."""


def opening(board: WorkingBoard) -> Opening | None:
    """Finds the line whose clue alone paints the most cells that are not given."""
    openings = []
    for line, state in enumerate(board.states):
        board.limits.check()
        empty = state.with_cells((state.all,) * len(board.symbols))
        after = empty.without(empty.lost_at(Level.EASY))
        if painted := after.filled & ~after.open & state.open:
            named = _longest_stretches(only(after.possible, painted))
            merit = not _shows_too_much(board, line), union(named).bit_count()
            openings.append((merit, Opening(board.lines[line], _by_symbol(board, named))))
    return max(openings, key=lambda pair: pair[0])[1] if openings else None


def line_hint(board: WorkingBoard, solver: Solver, lines: list[int], level: Level) -> LineHint:
    """Chooses the most helpful move of some lines, each of which has one at this level."""

    def merit(line: int, hint: LineHint) -> tuple[int, ...]:
        state = board.states[line]
        lost = _losses(board, state, hint)
        if level is Level.EASY:
            # A player who is stuck is helped more by paint than by the crosses of a finished line.
            gain = marked_by(state, lost, painting=True).bit_count()
        else:
            lower = LINE_LEVELS[level.rank - 1]
            gain = cells_unlocked(board, solver, [Elimination(line, lost)], lower)
        unseen = union(hint.excluded.values()).bit_count()
        return not _shows_too_much(board, line), bool(hint.decided), -unseen, gain

    hints = {line: _plainest_hint(board, line, level) for line in lines}
    return hints[max(lines, key=lambda line: merit(line, hints[line]))]


def _plainest_hint(board: WorkingBoard, line: int, level: Level) -> LineHint:
    """Takes the plainest move that decides a cell, or else the plainest that rules a colour out."""
    state = board.states[line]
    moves = marking_moves(board, line, level, state.lost_at(level), painting=False)
    move = next(moves, None) or board.plainest_move(line, level)
    assert move, "the line has a move at this level"
    after = state.without(move.lost)
    marked = marked_by(state, move.lost)
    named = _longest_stretches(only(after.possible, marked) if marked else move.lost)
    lost = only(move.lost, union(named)) if marked else named
    shown, excluded = _least_shown(board, line, state.with_earlier_losses(lost), level)
    # With less known about the open cells, the same loss may take another technique.
    move = next((way for way in shown.ranked_moves(line, level, lost) if way.lost == lost), move)
    values = (board.mark(line, position).value for position in range(state.size))
    return LineHint(
        done=share_done(board),
        line=board.lines[line],
        clue=board.clues[line],
        marks="".join(value if len(value) == 1 else UNKNOWN for value in values),
        excluded=_by_symbol(board, excluded),
        technique=move.technique,
        decided=_by_symbol(board, named) if marked else {},
        ruled_out={} if marked else _by_symbol(board, named),
    )


def _least_shown(
    board: WorkingBoard, line: int, wanted: CellsByColor, level: Level
) -> tuple[WorkingBoard, CellsByColor]:
    """Gives a line's open cells back every option that a move does not need them to have lost.

    A drawing shows only the decided cells, so the other losses, which it returns, must be told.
    """
    state, shown = board.states[line], board.copy()
    drawn = state.with_cells(tuple(own | state.open for own in state.possible))
    shown.states[line] = drawn
    unseen = Elimination(line, tuple(state.open & ~own for own in state.possible))
    needed: dict[int, CellsByColor] = {}
    add_needed(shown, [unseen], Premise(line, decides(wanted, level)), needed)
    excluded = needed.get(0, (0,) * len(board.symbols))
    shown.states[line] = drawn.without(excluded)
    return shown, excluded


def _losses(board: WorkingBoard, state: LineState, hint: LineHint) -> CellsByColor:
    """Returns the options that a line loses to a player who follows a hint."""
    decided = union(hint.decided.values())
    return tuple(
        own & (decided & ~hint.decided.get(symbol, 0) | hint.ruled_out.get(symbol, 0))
        for symbol, own in zip(board.symbols, state.possible, strict=True)
    )


def _longest_stretches(cells: CellsByColor) -> CellsByColor:
    every = [(color, between(*ends)) for color, own in enumerate(cells) for ends in stretches(own)]
    kept = [0] * len(cells)
    for color, stretch in nlargest(_MOST_STRETCHES, every, key=lambda pair: pair[1].bit_count()):
        kept[color] |= stretch
    return tuple(kept)


def _shows_too_much(board: WorkingBoard, line: int) -> bool:
    """Tells whether a line is over a third of the picture, as a long line of a thin one is."""
    return 3 * board.states[line].size > board.geometry.area


def _by_symbol(board: WorkingBoard, cells: CellsByColor) -> CellsBySymbol:
    return {symbol: own for symbol, own in zip(board.symbols, cells, strict=True) if own}
