"""Works out a hint: checks the marks, and then finds the easiest next step."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import and_

from nonokit.bitsets import in_several, members, set_of, union
from nonokit.engine.limits import Limits
from nonokit.engine.options import limits_from
from nonokit.engine.questions import Aim, Fit, MarkCheck, check_marks, next_move
from nonokit.engine.result import Verdict
from nonokit.engine.solver import Solver
from nonokit.errors import LimitError
from nonokit.grid import BLANK, Grid, Planes, to_planes
from nonokit.logic.colors import state_names
from nonokit.logic.hinting.endings import first_short_hint
from nonokit.logic.hinting.hint_steps import HintSteps, ways_to_a_mark
from nonokit.logic.hinting.hints import Hint
from nonokit.logic.hinting.reasons import scenes_of_reasons
from nonokit.logic.scenes import Scene, lines_of, scenes_of
from nonokit.logic.steps import Mark
from nonokit.logic.wording import POSITIONS_NOTE, cell_name, listed, numbered_lines
from nonokit.logic.working_board import WorkingBoard
from nonokit.puzzle import Puzzle, geometry_of, starting_planes
from nonokit.variants import Variant

_NAMED = 5
"""The most cells that one sentence names."""
_UNDERSTOOD = "Obvious crosses count as made."


def advise(puzzle: Puzzle, grid: Grid, timeout: float | None, skip_obvious: bool) -> Hint:
    """Gives the hint for marks that are known to suit the puzzle's size and colours."""
    limits = limits_from(timeout)
    made = to_planes(grid, puzzle.symbols)
    answer = partial(Hint, puzzle=puzzle, marks=grid)
    with Solver(puzzle) as solver:
        # A hard search must leave time for the step.
        check = check_marks(solver, made, limits.share_of_time(1 / 2))
        if check.fit is Fit.MISTAKEN:
            return _mistake(check, grid, puzzle)
        if check.fit is Fit.UNSOLVABLE:
            text = "The puzzle has no solution, whatever is marked, so a clue may be mistyped."
            return answer(kind="stuck", stages=(text,), solvable=False)
        solver.assume(made)
        solvable = True if check.fit is Fit.FITTING else None
        try:
            return _onwards(answer, solver, made, solvable, limits, skip_obvious)
        except LimitError:
            text = "The time ran out before a step was found."
            return answer(kind="stuck", stages=(text,), solvable=solvable, complete=False)


def _onwards(
    answer: Callable[..., Hint],
    solver: Solver,
    marks: Planes,
    solvable: bool | None,
    limits: Limits,
    skip_obvious: bool,
) -> Hint:
    """The hint for marks in which nothing was found wrong."""
    puzzle = solver.puzzle
    move = next_move(solver, marks, Aim.UNOBVIOUS_MARK if skip_obvious else Aim.ANY_MARK, limits)
    # Only a check that ran out of time lets through marks that break a given cell or a line.
    if not move:
        raise LimitError
    blank, *colors = map(and_, marks, starting_planes(puzzle))
    obvious = set_of(move.obvious, geometry_of(puzzle).area)
    board = WorkingBoard(puzzle, (blank, *[cells & ~obvious for cells in colors]), limits)
    if not solvable and board.broken_line() is not None:
        raise LimitError
    if move.is_solved:
        text = "The puzzle is solved: every clue is met."
        undrawn = obvious | in_several(board.planes())
        return answer(kind="solved", stages=(text,), understood=_crosses(undrawn, puzzle))
    understood = _crosses(obvious, puzzle)
    unchecked = not solvable and len({cells & board.geometry.inside for cells in marks}) > 1
    worded = partial(_step_hint, partial(answer, solvable=solvable), board, understood, unchecked)
    hints = map(worded, ways_to_a_mark(board, solver, move))
    return first_short_hint(hints) or _stuck(answer, solver, solvable, limits)


def _step_hint(
    answer: Callable[..., Hint],
    board: WorkingBoard,
    understood: tuple[Mark, ...],
    unchecked: bool,
    hint_steps: HintSteps,
) -> Hint:
    step, lines = hint_steps.step, lines_of(hint_steps.step)
    look = f"Look at {numbered_lines(step.axis, union(1 << line.number for line in lines))}."
    if board.puzzle.variant is Variant.TRIDDLER:
        look += f" {POSITIONS_NOTE}"
    before = scenes_of_reasons(hint_steps.reasons, board.names)
    scenes = *before, *scenes_of(step)
    if _leans_on(board, scenes, understood):
        look += f" {_UNDERSTOOD}"
    if unchecked:
        look = (
            f"There was no time to check your marks, so this holds only if they are right. {look}"
        )
    why = [*(scene.text for scene in before), step.grounds, f"Technique: {step.technique}."]
    return answer(
        kind="step",
        stages=(look, " ".join(why), step.conclusion),
        cells=tuple(mark for mark in step.cells if len(mark.value) == 1),
        step=step,
        complete=not unchecked,
        reasons=tuple(reason.step for reason in hint_steps.reasons),
        understood=understood,
        scenes=(Scene(look, lines), *scenes),
    )


def _crosses(cells: int, puzzle: Puzzle) -> tuple[Mark, ...]:
    return tuple(Mark(*divmod(cell, puzzle.width), BLANK) for cell in members(cells))


def _leans_on(board: WorkingBoard, scenes: Sequence[Scene], crosses: Sequence[Mark]) -> bool:
    """Tells whether any of these crosses is in a line that the scenes speak of."""
    lines = {line for scene in scenes for line in (*scene.lines, scene.broken)}
    return any(
        board.lines[line] in lines
        for row, column, _ in crosses
        for line, _ in board.geometry.places(row, column)
    )


def _mistake(check: MarkCheck, marks: Grid, puzzle: Puzzle) -> Hint:
    wrong = _marks_at(marks, check.wrong)
    conflict = _marks_at(marks, check.conflict) if check.thorough else ()
    if len(wrong) == 1:
        row, column, value = wrong[0]
        names = dict(zip(puzzle.symbols, state_names(puzzle), strict=True))
        state = listed((names[symbol] for symbol in value), "or")
        text = f"The mark at {cell_name(puzzle, row, column)} is wrong: no solution has it {state}."
    elif wrong:
        text = f"{len(wrong):,} marks are wrong: {_places(puzzle, wrong)}."
    elif check.thorough:
        text = (
            "Each of your marks fits some solution, but no single solution has them all."
            f" Take back one of these: {_places(puzzle, conflict)}."
        )
    else:
        text = "No solution has all your marks, but there was no time to find which are wrong."
    if wrong and not check.thorough:
        text += " There was no time to check the other marks."
    return Hint(
        kind="mistake",
        puzzle=puzzle,
        marks=marks,
        stages=(text,),
        cells=wrong,
        conflict=conflict,
        solvable=check.thorough or None,
        complete=check.thorough,
    )


def _marks_at(grid: Grid, cells: Sequence[int]) -> tuple[Mark, ...]:
    narrowed = grid.narrowed if cells else {}
    places = (divmod(cell, grid.width) for cell in cells)
    return tuple(Mark(*place, narrowed.get(place, grid[place])) for place in places)


def _places(puzzle: Puzzle, marks: Sequence[Mark]) -> str:
    places = [cell_name(puzzle, row, column) for row, column, _ in marks[:_NAMED]]
    if len(marks) > _NAMED:
        places.append(f"and {len(marks) - _NAMED:,} more")
    return "; ".join(places)


def _stuck(
    answer: Callable[..., Hint], solver: Solver, solvable: bool | None, limits: Limits
) -> Hint:
    text = "Neither line logic nor lookahead decides another cell."
    result = solver.solve(limits) if solvable else None
    if result is None:
        text += " Search is needed, and there was no time to finish it."
    elif result.verdict is Verdict.MULTIPLE:
        text += (
            " Several solutions fit your marks, so you may choose:"
            f" two of them differ at {cell_name(solver.puzzle, *result.differing[0])}."
        )
    else:
        text += " Nothing is marked wrongly, but going on takes search: a guess within a guess."
    return answer(kind="stuck", stages=(text,), solvable=solvable, complete=result is not None)
