"""A position to practise on: what the player is asked, and the moves that answer it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from nonokit.bitsets import positions, union
from nonokit.clues import Line, is_plain
from nonokit.course.arguments import argued_moves
from nonokit.course.marks import is_line, new_marks
from nonokit.course.syllabus import COLOR, Topic
from nonokit.engine.solver import Solver
from nonokit.logic.explaining import next_step
from nonokit.logic.hinting.asking import hint
from nonokit.logic.hinting.hints import Hint
from nonokit.logic.levels import LINE_LEVELS, Level
from nonokit.logic.scenes import Scene, lines_of
from nonokit.logic.steps import Step
from nonokit.logic.wording import numbered
from nonokit.logic.working_board import WorkingBoard
from nonokit.puzzle import Puzzle
from nonokit.variants import refuse_variant


class Exercise(NamedTuple):
    topic: Topic
    puzzle: Puzzle
    """Its givens are the position. A line by itself has the crossing clues withheld."""
    hint: Hint
    step: Step
    """This is the hint's own step."""

    @property
    def task(self) -> str:
        topic = self.topic
        words = topic.task if topic.across or is_line(self.puzzle) else topic.board_task
        return words.format(task=topic.task, where=self._where() if self.lit else "")

    @property
    def lit(self) -> tuple[Line, ...]:
        """These are pointed out from the start, where a move uses several or the task names one."""
        if self.step.argument:
            return self.step.argument.lines
        is_named = self.topic.variant and not is_line(self.puzzle)
        return lines_of(self.step) if is_named or self.hint.reasons else ()

    @property
    def scenes(self) -> tuple[Scene, ...]:
        """These show the move. They say where to look only if the player had to find that out."""
        return self.hint.scenes[1:] if is_line(self.puzzle) or self.lit else self.hint.scenes

    def _where(self) -> str:
        lines, argument = self.lit, self.step.argument
        where = numbered(lines[0].axis, union(1 << line.number for line in lines))
        if not argument or argument.block is None:
            return where
        board = WorkingBoard(self.puzzle)
        return f"{board.block_name(board.geometry.number(lines[0]), argument.block)} of {where}"

    def moves(self) -> list[Scene]:
        """Returns each move that answers the task, as its cells and the words that confirm it."""
        step, board = self.step, WorkingBoard(self.puzzle)
        if step.argument:
            others = [*argued_moves(board, step)]
            # The step's own conclusion would refer to cases that the player has not been shown.
            words = next(move.text for move in others if move.cells[0] in step.cells)
        elif self.topic.variant or self.hint.reasons:
            words = " ".join(scene.text for scene in self.scenes[:-1])
            # A variant's task is the whole of one line, so no other move answers it.
            others = [] if self.topic.variant else [*_color_moves(board, lines_of(step)[0])]
        else:
            words, others = step.reason, [*_line_moves(board, step.technique)]
        drawn = step if step.facts else None
        moves = [Scene(words, lines_of(step), cells=self.hint.cells, drawn=drawn)]
        for move in sorted(others, key=lambda move: -len(move.cells)):
            # A part of a move is not a move, as the player should be told that there is more.
            if not any(set(move.cells) <= set(kept.cells) for kept in moves):
                moves.append(move)
        return moves


def exercise_in(topic: Topic, puzzle: Puzzle) -> Exercise | None:
    """Returns None unless the topic gives the easiest move, for a hint and for the steps alike."""
    allowed = [topic.variant] if topic.variant else []
    refuse_variant(puzzle.variant, f"the lesson on {topic.name}", *allowed)
    if topic.name != COLOR and not topic.variant:
        with Solver(puzzle) as solver:
            easiest = next_step(WorkingBoard(puzzle), solver)
        if not easiest or easiest.technique != topic.name:
            return None
    found = hint(puzzle, puzzle.givens)
    if not found.step or not found.cells:
        return None
    if topic.variant:
        suits = _exhausts_a_variant_clue(found, found.step)
    elif topic.name == COLOR:
        suits = _needs_color(found)
    else:
        suits = found.step.technique == topic.name
    return Exercise(topic, puzzle, found, found.step) if suits else None


def _exhausts_a_variant_clue(found: Hint, step: Step) -> bool:
    """The task asks for all that a clue with a blot or a cap decides, so the hint must be that."""
    board, (line, *others) = WorkingBoard(found.puzzle), lines_of(step)
    number = board.geometry.number(line)
    if others or step.argument or is_plain(board.clues[number]):
        return False
    if any(lines_of(reason) != (line,) for reason in found.reasons):
        return False
    after = board.copy()
    after.write(number, board.states[number].lost_at(Level.EXPERT))
    return set(found.cells) == set(new_marks(board, after.grid()))


def _needs_color(found: Hint) -> bool:
    """On one line, blocks of two colours may touch. On a board, other lines rule colours out."""
    puzzle = found.puzzle
    if not is_line(puzzle):
        return bool(found.reasons)
    (clue,) = filter(None, puzzle.rows + puzzle.columns)
    return any(one.color != other.color for one, other in pairwise(clue))


def _color_moves(board: WorkingBoard, line: Line) -> Iterator[Scene]:
    """Yields a move for each cell of a line that it decides together with the crossing lines."""
    trial, own = board.copy(), board.geometry.number(line)
    for number in (*board.geometry.crossings(own)[0], own):
        trial.write(number, trial.states[number].lost_at(Level.EXPERT))
    words = f"That is all that {line} and the lines across it leave there."
    for position in positions(board.states[own].open & ~trial.states[own].open):
        yield Scene(words, (line,), cells=(trial.mark(own, position),))


def _line_moves(board: WorkingBoard, technique: str) -> Iterator[Scene]:
    for line, clue in enumerate(board.clues):
        for level in LINE_LEVELS if clue is not None else ():
            for ranked in board.ranked_moves(line, level):
                if ranked.technique == technique:
                    step = board.copy().take(ranked)
                    cells = tuple(mark for mark in step.cells if len(mark.value) == 1)
                    yield Scene(step.reason, lines_of(step), cells=cells, drawn=step)
