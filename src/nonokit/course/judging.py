"""Answers a player's try truthfully: a mark is called wrong only if no solution has it."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from nonokit.course.exercises import Exercise
from nonokit.course.marks import (
    cell_name,
    certain_cells,
    clash,
    counterexample,
    deciding_step,
    is_line,
    new_marks,
    refutation,
    state_name,
)
from nonokit.drawing.figures.figure import Figure
from nonokit.engine.reasons import plural
from nonokit.grid import Grid
from nonokit.logic.contradictions import contradiction
from nonokit.logic.scenes import Scene, lines_of
from nonokit.logic.steps import Mark
from nonokit.logic.working_board import WorkingBoard


class Outcome(StrEnum):
    UNTRIED = "untried"
    IMPOSSIBLE = "impossible"
    """No solution has some of the marks."""
    UNPROVEN = "unproven"
    """A mark might be right, and might not."""
    ASIDE = "aside"
    """The marks all follow, but are no part of the move."""
    PARTLY = "partly"
    FOUND = "found"


class Answer(NamedTuple):
    outcome: Outcome
    scenes: tuple[Scene, ...]
    """The first is the answer itself. Any others give the reason at length."""
    doubted: tuple[Mark, ...] = ()
    figure: Figure | None = None
    """This shows an arrangement that goes against a mark."""


def judge(exercise: Exercise, grid: Grid) -> Answer:
    """`grid` is the position with the player's marks on it."""
    board = WorkingBoard(exercise.puzzle)
    tried = new_marks(board, grid)
    if not tried:
        words = "Mark a cell first. If you see no move, press Show me."
        return Answer(Outcome.UNTRIED, (Scene(words),))
    certain = certain_cells(exercise.puzzle)
    sure = [mark for mark in tried if certain[mark[:2]] == mark.value]
    if doubted := [mark for mark in tried if mark not in sure]:
        return _impossible(board, sure, doubted) or _not_following(board, doubted[0])
    move = max(exercise.moves(), key=lambda move: _progress(move, sure))
    if set(move.cells) <= set(sure):
        return found(move, has_others=len(sure) > len(move.cells))
    if set(move.cells) & set(sure):
        return _partly(move, sure)
    return _aside(exercise, board, sure[0])


def found(move: Scene, has_others: bool = False) -> Answer:
    words = f"Right. {move.text}"
    if has_others:
        words += " The rest of what you marked follows too."
    return Answer(Outcome.FOUND, (move._replace(text=words),))


def _progress(move: Scene, marks: Sequence[Mark]) -> tuple[bool, int]:
    made = set(move.cells) & set(marks)
    return len(made) == len(move.cells), len(made)


def _partly(move: Scene, marks: Sequence[Mark]) -> Answer:
    left = plural(len(set(move.cells) - set(marks)), "more cell")
    words = f"Right so far, and there is more: the same move decides {left}."
    return Answer(Outcome.PARTLY, (Scene(words, move.lines),))


def _impossible(board: WorkingBoard, sure: list[Mark], doubted: list[Mark]) -> Answer | None:
    """Answers marks that break a line as they stand."""
    if not (broken := clash(board, sure, doubted)):
        return None
    opening = "That mark cannot be right."
    if len(broken.marks) > 1:
        opening = "Those marks cannot all be right."
    words = f"{opening} {contradiction(broken.board, broken.line)}"
    scene = Scene(words, broken=board.lines[broken.line])
    return Answer(Outcome.IMPOSSIBLE, (scene,), broken.marks)


def _not_following(board: WorkingBoard, mark: Mark) -> Answer:
    """Answers a mark that breaks no line as it stands, and that is not certain."""
    figure, cell = counterexample(board, mark), cell_name(board, mark)
    state = state_name(board, mark)
    if is_line(board.puzzle):
        words = (
            "That might be right, but it does not follow: the drawing meets the clue too,"
            f" and {cell} is not {state} in it."
        )
        return Answer(Outcome.UNPROVEN, (Scene(words),), (mark,), figure)
    reasons = refutation(board, mark)
    fault = "No solution has your mark, though it takes a long search to show that."
    if reasons:
        fault = f"Followed from line to line, your mark would break {reasons[-1].broken}."
    words = f"That does not follow: {figure.line} could be as drawn, where {cell} is not {state}."
    return Answer(Outcome.IMPOSSIBLE, (Scene(f"{words} {fault}"), *reasons), (mark,), figure)


def _aside(exercise: Exercise, board: WorkingBoard, mark: Mark) -> Answer:
    """Answers a mark that follows, though not by the lesson's move."""
    onwards = "This lesson's move is still to be found."
    if step := deciding_step(board, mark):
        words = f"That follows, by {step.technique}. {step.reason} {onwards}"
        return Answer(Outcome.ASIDE, (Scene(words, lines_of(step), drawn=step),))
    if exercise.topic.across:
        words = "That is right, though not by this argument. Now find what the task asks for."
        return Answer(Outcome.ASIDE, (Scene(words, lines_of(exercise.step)),))
    figure = counterexample(board, mark)
    words = (
        f"That is right, but it takes more than one step: for now, {figure.line} could still be"
        f" as drawn. {onwards}"
    )
    return Answer(Outcome.ASIDE, (Scene(words),), figure=figure)
