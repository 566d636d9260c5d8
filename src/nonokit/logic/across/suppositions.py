"""Following a supposition from line to line, and telling it as a case."""

from collections.abc import Mapping
from typing import NamedTuple

from nonokit.bitsets import positions
from nonokit.logic.consequences import Consequences
from nonokit.logic.contradictions import failure
from nonokit.logic.steps import Case, Inference
from nonokit.logic.working_board import Elimination, WorkingBoard


class Told(NamedTuple):
    case: Case
    difficulty: float


class Supposition:
    """A supposition works on a copy of the board. Each inference adds one stage to its case."""

    def __init__(self, board: WorkingBoard, line: int, color: int, which: int, words: str) -> None:
        """Supposes that some cells of a line have a colour."""
        self._board, self.trial = board, board.copy()
        self.trial.write(line, board.states[line].paint(color, which))
        self._supposed = tuple(self.trial.mark(line, position) for position in positions(which))
        self._stages, self._follows, self._difficulty = [words], list[Inference](), 0.0
        self.made: list[Elimination] = []

    def follow(self, wanted: Elimination, placed: Mapping[int, int] | None = None) -> None:
        """Takes options from a line for the plainest reasons, with some blocks `placed`."""
        trial, line = self.trial, self.trial.lines[wanted.line]
        before, now = self._board.states[wanted.line], trial.states[wanted.line]
        consequences = Consequences(line, before, now, trial.names, placed)
        for difficulty, text, lost in consequences.explaining(wanted.lost):
            self.made.append(Elimination(wanted.line, lost))
            self._follows.append(Inference(line, trial.marks_after(self.made[-1:])))
            self._stages.append(text)
            self._difficulty += difficulty

    def told(self, broken: int | None = None) -> Told:
        """Ends the case, in a line that cannot meet its clue if one is given."""
        difficulty, stages = self._difficulty, self._stages
        if broken is not None:
            seeing, words = failure(self.trial, broken, self._board.states[broken])
            difficulty, stages = difficulty + seeing, [*stages, words]
        case = Case(
            supposed=self._supposed,
            follows=tuple(self._follows),
            broken=None if broken is None else self.trial.lines[broken],
            stages=tuple(stages),
        )
        return Told(case, difficulty)
