"""What every argument has in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from nonokit.logic.premises import Premise
from nonokit.logic.steps import Step
from nonokit.logic.working_board import Elimination, WorkingBoard


class Deduction(ABC):
    """An argument that has been found, and not yet made."""

    concluded: list[Elimination]
    burden: float
    """Roughly how many words it takes."""

    @abstractmethod
    def premises(self) -> Iterator[Premise]:
        """All that it takes from the board on which it was found."""

    @abstractmethod
    def make_step(self, board: WorkingBoard) -> Step:
        """Makes it, on any board where its claims hold."""
