"""A whole solve as a person would do it, step by step."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from nonokit.engine.limits import Limits
from nonokit.engine.options import check_puzzle, limits_from
from nonokit.engine.reasons import plural, unequal_totals
from nonokit.engine.result import Result, Verdict
from nonokit.engine.solver import Solver
from nonokit.errors import LimitError
from nonokit.grid import UNKNOWN, Grid
from nonokit.logic.across.best_deduction import best_deduction
from nonokit.logic.contradictions import contradiction
from nonokit.logic.grading import FIGURES, Grading, grade_with
from nonokit.logic.levels import Level
from nonokit.logic.minutes import minutes_note, minutes_text
from nonokit.logic.steps import Step
from nonokit.logic.wording import POSITIONS_NOTE, cell_name
from nonokit.logic.working_board import WorkingBoard
from nonokit.puzzle import Puzzle, geometry_of, grid_of, starting_planes
from nonokit.variants import Variant

TIMEOUT = 60.0


@dataclass(frozen=True, kw_only=True)
class Explanation:
    puzzle: Puzzle = field(repr=False)
    verdict: Verdict
    grading: Grading | None
    """This is None if the time ran out first."""
    steps: tuple[Step, ...] = field(repr=False)
    start: Grid = field(repr=False)
    end: Grid = field(repr=False)
    """This is the grid after the last step."""
    text: str
    """The closing words say how the steps end, and give the verdict, the grade and the time."""
    complete: bool
    """This is false if the time ran out before the steps, the verdict or the grade were settled."""

    @property
    def grade(self) -> Level | None:
        return self.grading.level if self.grading else None

    def _repr_html_(self) -> str:
        """Jupyter shows this."""
        from nonokit.logic.figures.notebook import explanation_html

        return explanation_html(self)

    def to_fields(self) -> dict[str, Any]:
        """Returns the explanation as JSON writes it."""
        return {
            "verdict": self.verdict.value,
            "grade": self.grade and self.grade.value,
            **{name: getattr(self.grading, name, None) for name in FIGURES},
            "text": self.text,
            "complete": self.complete,
            "start": list(self.start.rows),
            "steps": [step.to_fields() for step in self.steps],
        }


def explain(puzzle: Puzzle, *, timeout: float | None = TIMEOUT) -> Explanation:
    """Solves a puzzle with the easiest technique at each step, as far as reasoning goes.

    If the seconds run out, the steps found so far still hold.
    """
    check_puzzle(puzzle)
    limits = limits_from(timeout)
    # A hard search must leave time for the grade, and both for the steps.
    for_search, for_grade = limits.share_of_time(1 / 2), limits.share_of_time(3 / 4)
    start = grid_of(starting_planes(puzzle), puzzle)
    with Solver(puzzle) as solver:
        result = solver.solve(for_search)
        try:
            grading = grade_with(solver, result, for_grade)
        except LimitError:
            grading = None
        progress = _take_steps(solver, result, start, limits)
    verdict = result.verdict
    if progress.fault:
        verdict = Verdict.NONE
    elif progress.finished and verdict is not Verdict.NONE:
        verdict = Verdict.UNIQUE
    settled = verdict not in (Verdict.SOLVED, Verdict.UNKNOWN)
    graded = verdict is not Verdict.UNIQUE or bool(grading and grading.level)
    text = _ending(progress, result, verdict) + _grade_text(puzzle, grading, progress.finished)
    if puzzle.variant is Variant.TRIDDLER:
        text += f" {POSITIONS_NOTE}"
    return Explanation(
        puzzle=puzzle,
        verdict=verdict,
        grading=grading,
        steps=tuple(progress.steps),
        start=start,
        end=progress.end,
        text=text,
        complete=progress.in_time and settled and graded,
    )


def next_step(board: WorkingBoard, solver: Solver) -> Step | None:
    """Takes the easiest step, if there is one short of search."""
    if ranked := board.easiest_move():
        return board.take(ranked)
    deduction = None if board.is_finished else best_deduction(board, solver)
    return deduction.make_step(board) if deduction else None


class _Progress(NamedTuple):
    steps: list[Step]
    end: Grid
    fault: str | None
    """This says why there is no solution, if the steps show that."""
    in_time: bool

    @property
    def finished(self) -> bool:
        return self.in_time and self.end.complete


def _take_steps(solver: Solver, result: Result, start: Grid, limits: Limits) -> _Progress:
    """Takes steps for as long as there are any."""
    # No step would make it any clearer that the rows and columns add up differently.
    totals_differ = result.verdict is Verdict.NONE and unequal_totals(result.puzzle)
    steps: list[Step] = []
    board, fault, in_time = None, result.reason if totals_differ else None, True
    try:
        board = WorkingBoard(result.puzzle, limits=limits)
        while True:
            # A puzzle that has a solution can break no line.
            if not result.solutions and (broken := board.broken_line()) is not None:
                fault = contradiction(board, broken)
            if fault or board.is_finished or not (step := next_step(board, solver)):
                break
            steps.append(step)
    except LimitError:
        in_time = False
    return _Progress(steps, board.grid() if board else start, fault, in_time)


def _ending(progress: _Progress, result: Result, verdict: Verdict) -> str:
    if progress.fault:
        return f"{progress.fault} So the puzzle has no solution."
    if progress.finished:
        return "Every cell is decided without a guess, so this is the only solution."
    left = plural(count := "".join(progress.end).count(UNKNOWN), "cell")
    if not progress.in_time:
        stop = f"The time ran out with {left} undecided."
    else:
        which = "the one cell" if count == 1 else f"any of the {left}"
        stop = f"Neither line logic nor lookahead decides {which} left."
        if verdict is not Verdict.MULTIPLE:
            stop += " Search is needed."
    match verdict:
        case Verdict.UNIQUE:
            return f"{stop} The solver finds exactly one solution."
        case Verdict.NONE:
            return f"{stop} The solver finds that there is no solution."
        case Verdict.MULTIPLE:
            where = cell_name(result.puzzle, *result.differing[0])
            return f"{stop} Search finds several solutions: two of them differ at {where}."
        case Verdict.SOLVED:
            return f"{stop} The solver found a solution, but had no time to rule out others."
        case Verdict.UNKNOWN:
            return f"{stop} The solver had no time to find whether there is a solution."


def _grade_text(puzzle: Puzzle, grading: Grading | None, finished: bool) -> str:
    if not grading or not grading.level:
        return ""
    text = f" Grade: {grading.level}."
    if grading.minutes is not None:
        text += f" Time: {minutes_text(grading.minutes, grading.level)}."
    text += (
        f" Line logic makes {plural(grading.sweeps, 'sweep')},"
        f" and knows {grading.first_sweep:,} of {geometry_of(puzzle).inside.bit_count():,} cells"
        " after the first."
    )
    if grading.level is Level.SEARCH and finished:
        text += " The steps see further than lookahead on one cell, which sets the grade."
    if grading.tightest:
        text += f" The tightest moment has {plural(grading.tightest, 'line')} with a move."
    return text if grading.minutes is None else f"{text} {minutes_note([grading.level])}"
