"""Finds practice positions. A lesson's name and a number seed each, so they never run out."""

from collections.abc import Iterator
from itertools import islice, product
from random import Random

from nonokit.course.exercises import Exercise, exercise_in
from nonokit.course.marks import certain_cells, is_line
from nonokit.course.random_puzzles import random_puzzle
from nonokit.course.stalled import stalled_positions
from nonokit.course.syllabus import COLOR, Shape, Topic, shape_of
from nonokit.course.variant_lessons import FIRST_POSITIONS
from nonokit.engine.limits import Limits
from nonokit.grid import UNKNOWN, Grid, with_marks
from nonokit.logic.steps import Mark
from nonokit.logic.working_board import WorkingBoard
from nonokit.puzzle import Puzzle

_CHOICES = 4
"""A lesson's first position is the plainest of this many. Each later one has fewer rivals."""
_UNCLUTTERED = 2
"""So many of a lesson's first positions have no known cell that the move does not need."""
_SECONDS = 120
"""A search takes a small part of this, which only ends one that cannot succeed."""


def practice(topic: Topic, number: int) -> Exercise:
    """Returns a lesson's position, counting from 0."""
    if topic.variant and number < len(FIRST_POSITIONS[topic.variant]):
        first = exercise_in(topic, FIRST_POSITIONS[topic.variant][number])
        assert first, "each was chosen for its move"
        return first
    random, limits = Random(f"{topic.name} {number}"), Limits(_SECONDS)
    shape = shape_of(topic, number)
    if topic.across:
        puzzles = stalled_positions(topic.name, shape, random, limits)
    else:
        puzzles = _line_positions(topic, shape, random, limits)
    exercises = filter(None, (exercise_in(topic, puzzle) for puzzle in puzzles))
    choices = 1 if topic.rare else max(1, _CHOICES - number)
    exercise = min(islice(exercises, choices), key=_hardness)
    return _uncluttered(exercise) if shape.is_line and number < _UNCLUTTERED else exercise


def _uncluttered(exercise: Exercise) -> Exercise:
    """Takes back each known cell of a line without which the position is no harder."""
    for row, column in product(range(exercise.puzzle.height), range(exercise.puzzle.width)):
        fewer = with_marks(exercise.hint.marks, [Mark(row, column, UNKNOWN)])
        plainer = exercise_in(exercise.topic, exercise.puzzle.replace(givens=fewer))
        if plainer and _hardness(plainer)[:2] <= _hardness(exercise)[:2]:
            exercise = plainer
    return exercise


def _hardness(exercise: Exercise) -> tuple[int, int, int]:
    """Other cells to paint distract most. Next come the level, and all there is to take in."""
    hint, others = exercise.hint, 0
    if is_line(exercise.puzzle):
        painted = with_marks(hint.marks, hint.cells).to_bools()
        others = sum(map(sum, certain_cells(exercise.puzzle).to_bools())) - sum(map(sum, painted))
    marked = sum(len(row) - row.count(UNKNOWN) for row in hint.marks)
    return others, exercise.step.level.rank, len(hint.text.split()) + 2 * marked


def _line_positions(topic: Topic, shape: Shape, random: Random, limits: Limits) -> Iterator[Puzzle]:
    """Solves random puzzles by the easiest moves, and yields from each a moment that may suit."""
    while True:
        limits.check()
        if puzzle := random_puzzle(topic, shape, random):
            moments = [*_moments(puzzle, topic)]
            if moments:
                yield puzzle.replace(givens=random.choice(moments))


def _moments(puzzle: Puzzle, topic: Topic) -> Iterator[Grid]:
    board = WorkingBoard(puzzle)
    # Near its end a puzzle is finished by counting, whichever technique a step names.
    while 3 * board.open_cells >= puzzle.width * puzzle.height and (move := board.easiest_move()):
        if topic.variant or topic.name in (move.technique, COLOR):
            # A player cannot write down that a cell has lost a colour.
            yield Grid(board.grid().rows)
        board.write(move.line, move.lost)
