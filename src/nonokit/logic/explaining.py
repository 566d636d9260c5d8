"""A whole solve as a person would do it, step by step."""

from dataclasses import dataclass, field
from time import perf_counter
from typing import Any

from nonokit.engine.reasons import plural, unequal_totals
from nonokit.engine.result import Result, Verdict
from nonokit.engine.solving import solve
from nonokit.errors import LimitError
from nonokit.grid import Grid
from nonokit.logic.board import Board
from nonokit.logic.chains import look_ahead
from nonokit.logic.contradictions import contradiction
from nonokit.logic.grading import Grading, check_request, grade_with, time_left
from nonokit.logic.steps import Level, Step
from nonokit.puzzle import Puzzle

TIMEOUT = 60.0


@dataclass(frozen=True, kw_only=True)
class Explanation:
    puzzle: Puzzle = field(repr=False)
    verdict: Verdict
    grading: Grading | None
    """None if the time ran out first."""
    steps: tuple[Step, ...] = field(repr=False)
    start: Grid = field(repr=False)
    end: Grid = field(repr=False)
    """The grid after the last step."""
    text: str
    """The closing words: how it ends, the verdict and the grade."""
    complete: bool
    """False if the time ran out before the steps, the verdict or the grade were settled."""

    @property
    def grade(self) -> Level | None:
        return self.grading.level if self.grading else None

    def to_fields(self) -> dict[str, Any]:
        """The explanation as JSON writes it."""
        figures = "sweeps", "first_sweep", "tightest"
        return {
            "verdict": self.verdict.value,
            "grade": self.grade and self.grade.value,
            **{name: getattr(self.grading, name, None) for name in figures},
            "text": self.text,
            "complete": self.complete,
            "start": list(self.start.rows),
            "steps": [step.to_fields() for step in self.steps],
        }


def explain(puzzle: Puzzle, *, timeout: float | None = TIMEOUT) -> Explanation:
    """Solves a puzzle with the easiest technique at each step, as far as reasoning goes.

    If the seconds run out, the steps found so far still hold.
    """
    check_request(puzzle, timeout)
    started = perf_counter()
    # A hard search must leave time for the steps.
    result = solve(puzzle, timeout=None if timeout is None else timeout / 2)
    try:
        grading = grade_with(result, time_left(timeout and timeout * 3 / 4, started))
    except LimitError:
        grading = None
    board, steps, in_time = Board(puzzle, timeout=time_left(timeout, started)), [], True
    start = board.grid()
    # No step would make it any clearer that the rows and columns add up differently.
    lopsided = result.verdict is Verdict.NONE and bool(unequal_totals(puzzle))
    try:
        # A puzzle that has a solution can break no line.
        while result.solutions or (board.broken_line() is None and not lopsided):
            if not (step := next_step(board)):
                break
            steps.append(step)
    except LimitError:
        in_time = False
    verdict = result.verdict
    if board.broken_line() is not None:
        verdict = Verdict.NONE
    elif not board.open_cells and verdict is not Verdict.NONE:
        verdict = Verdict.UNIQUE
    settled = verdict not in (Verdict.SOLVED, Verdict.UNKNOWN)
    graded = verdict is not Verdict.UNIQUE or bool(grading and grading.level)
    return Explanation(
        puzzle=puzzle,
        verdict=verdict,
        grading=grading,
        steps=tuple(steps),
        start=start,
        end=board.grid(),
        text=_ending(board, result, verdict, in_time, lopsided) + _grade_text(puzzle, grading),
        complete=in_time and settled and graded,
    )


def next_step(board: Board) -> Step | None:
    """Takes the easiest step, if there is one short of search."""
    if offer := board.easiest():
        return board.take(offer)
    return look_ahead(board) if board.open_cells else None


def _ending(board: Board, result: Result, verdict: Verdict, in_time: bool, lopsided: bool) -> str:
    if (broken := board.broken_line()) is not None:
        return f"{contradiction(board, broken)} So the puzzle has no solution."
    if lopsided:
        return f"{result.reason} So the puzzle has no solution."
    if not board.open_cells:
        return "Every cell is decided without a guess, so this is the only solution."
    left = plural(board.open_cells, "cell")
    if not in_time:
        stop = f"The time ran out with {left} undecided."
    else:
        stop = f"Neither line logic nor lookahead decides any of the {left} left."
        stop += "" if verdict is Verdict.MULTIPLE else " Search is needed."
    match verdict:
        case Verdict.UNIQUE:
            return f"{stop} The solver finds exactly one solution."
        case Verdict.NONE:
            return f"{stop} The solver finds that there is no solution."
        case Verdict.MULTIPLE:
            row, column = result.differing[0]
            where = f"row {row + 1}, column {column + 1}"
            return f"{stop} Search finds several solutions: two of them differ at {where}."
        case Verdict.SOLVED:
            return f"{stop} The solver found a solution, but had no time to rule out others."
        case Verdict.UNKNOWN:
            return f"{stop} The solver had no time to find whether there is a solution."


def _grade_text(puzzle: Puzzle, grading: Grading | None) -> str:
    if not grading or not grading.level:
        return ""
    text = (
        f" Grade: {grading.level}. Line logic makes {plural(grading.sweeps, 'sweep')},"
        f" and knows {grading.first_sweep:,} of {puzzle.width * puzzle.height:,} cells"
        " after the first."
    )
    if grading.tightest:
        text += f" The tightest moment has {plural(grading.tightest, 'line')} with a move."
    return text
