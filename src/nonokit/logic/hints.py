"""One nudge for a player: a mistake in the marks, or the easiest next step."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Any, Literal

from nonokit.engine.result import Verdict
from nonokit.engine.solving import solve
from nonokit.errors import LimitError
from nonokit.grid import Grid
from nonokit.logic.board import Board
from nonokit.logic.explaining import next_step
from nonokit.logic.grading import check_request, time_left
from nonokit.logic.mistakes import Checker, Finding, marks_in, with_marks
from nonokit.logic.steps import Mark, Step
from nonokit.logic.wording import listed, state_names
from nonokit.puzzle import Line, Puzzle, check_grid

TIMEOUT = 10.0
_NAMED = 5  # cells in one sentence


@dataclass(frozen=True, kw_only=True)
class Hint:
    kind: Literal["mistake", "step", "solved", "stuck"]
    stages: tuple[str, ...]
    """For a step: which line, then the technique and the reason, then the cells."""
    cells: tuple[Mark, ...] = ()
    """The cells that the step decides, or the marks that no solution has."""
    step: Step | None = None
    conflict: tuple[Mark, ...] = ()
    """For a mistake that is no one mark's fault: marks that no solution has together."""
    solvable: bool | None = True
    """Whether the puzzle has a solution, or None if that is not known."""
    complete: bool = True
    """False if the time ran out before the marks were checked, or before a step was found."""

    @property
    def text(self) -> str:
        return " ".join(self.stages)

    def to_fields(self) -> dict[str, Any]:
        """The hint as JSON writes it."""
        fields: dict[str, Any] = {
            "kind": self.kind,
            "cells": [list(mark) for mark in self.cells],
            "text": self.text,
            "stages": list(self.stages),
            "complete": self.complete,
        }
        if self.conflict:
            fields["conflict"] = [list(mark) for mark in self.conflict]
        if self.step:
            fields["step"] = self.step.to_fields()
        return fields


def hint(
    puzzle: Puzzle, marks: Grid | Iterable[str] | None = None, *, timeout: float | None = TIMEOUT
) -> Hint:
    """Checks a player's marks and, if one solution has them all, gives the easiest next step.

    Without `marks`, it takes those that were saved with the puzzle, if any.
    """
    check_request(puzzle, timeout)
    started, made = perf_counter(), []
    marks = puzzle.saved if marks is None else marks
    if marks is not None:
        grid = marks if isinstance(marks, Grid) else Grid(marks)
        check_grid(puzzle, grid, "marks")
        made = marks_in(grid)
    # A hard search must leave time for the step.
    finding = Checker(puzzle, None if timeout is None else timeout / 2).check(made)
    if finding.wrong or finding.conflict:
        return _mistake(finding, puzzle)
    if finding.fit is False:
        text = "The puzzle has no solution, whatever is marked, so a clue may be mistyped."
        return Hint(kind="stuck", stages=(text,), solvable=False)
    board = Board(puzzle, start := with_marks(puzzle, made), time_left(timeout, started))
    try:
        if start is None or board.broken_line() is not None:
            raise LimitError  # only a check that was cut short lets such marks through
        if not board.open_cells:
            return Hint(kind="solved", stages=("The puzzle is solved: every clue is met.",))
        step = next_step(board)
    except LimitError:
        text = "The time ran out before a step was found."
        return Hint(kind="stuck", stages=(text,), solvable=finding.fit, complete=False)
    if step is None:
        return _stuck(puzzle.with_givens(start), finding, time_left(timeout, started))
    look = f"Look at {Line(step.axis, step.line)}."
    unchecked = finding.fit is None and bool(made)
    if unchecked:
        look = (
            f"There was no time to check your marks, so this holds only if they are right. {look}"
        )
    why = " ".join([f"Use {step.technique}.", step.reason, *(link.text for link in step.chain)])
    return Hint(
        kind="step",
        stages=(look, why, step.conclusion),
        cells=step.cells,
        step=step,
        solvable=finding.fit,
        complete=not unchecked,
    )


def _mistake(finding: Finding, puzzle: Puzzle) -> Hint:
    if len(finding.wrong) == 1:
        row, column, value = finding.wrong[0]
        names = dict(zip(puzzle.symbols, state_names(puzzle), strict=True))
        state = listed((names[symbol] for symbol in value), "or")
        text = (
            f"The mark at row {row + 1}, column {column + 1} is wrong: no solution has it {state}."
        )
    elif finding.wrong:
        text = f"{len(finding.wrong):,} marks are wrong: {_places(finding.wrong)}."
    elif finding.thorough:
        text = (
            "Each of your marks fits some solution, but no single solution has them all."
            f" Take back one of these: {_places(finding.conflict)}."
        )
    else:
        text = "No solution has all your marks, but there was no time to find which are wrong."
    if finding.wrong and not finding.thorough:
        text += " There was no time to check the other marks."
    return Hint(
        kind="mistake",
        stages=(text,),
        cells=finding.wrong,
        conflict=finding.conflict if finding.thorough else (),
        solvable=finding.thorough or None,
        complete=finding.thorough,
    )


def _places(marks: Sequence[Mark]) -> str:
    places = [f"row {row + 1}, column {column + 1}" for row, column, _ in marks[:_NAMED]]
    return "; ".join(places + [f"and {len(marks) - _NAMED:,} more"] * (len(marks) > _NAMED))


def _stuck(marked: Puzzle, finding: Finding, timeout: float | None) -> Hint:
    text = "Neither line logic nor lookahead decides another cell."
    result = solve(marked, timeout=timeout) if finding.fit else None
    if result is None:
        text += " Search is needed, and there was no time to finish it."
    elif result.verdict is Verdict.MULTIPLE:
        row, column = result.differing[0]
        text += (
            " Several solutions fit your marks, so you may choose:"
            f" two of them differ at row {row + 1}, column {column + 1}."
        )
    else:
        text += " Nothing is marked wrongly, but going on takes search: a guess within a guess."
    return Hint(kind="stuck", stages=(text,), solvable=finding.fit, complete=result is not None)
