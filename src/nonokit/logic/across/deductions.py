"""What every argument has in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from nonokit.logic.premises import Premise
from nonokit.logic.steps import Step
from nonokit.logic.working_board import Elimination, WorkingBoard


class Deduction(ABC):
    """A deduction is an argument that has been found, and not yet made into a step."""

    concluded: list[Elimination]
    least_difficulty: float
    """The argument is hardly easier than this, which is known without putting it into words."""

    @abstractmethod
    def difficulty(self) -> float:
        """Adds up how hard its sentences are to follow, on the scale of difficulty.py."""

    @abstractmethod
    def premises(self) -> Iterator[Premise]:
        """Yields all that the argument takes from the board on which it was found."""

    @abstractmethod
    def make_step(self, board: WorkingBoard) -> Step:
        """Writes the conclusion on any board where the premises hold, and returns the step."""
