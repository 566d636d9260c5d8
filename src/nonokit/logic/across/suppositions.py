"""Following a supposition from line to line, and telling it as a case."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from nonokit.bitsets import positions, union
from nonokit.logic.across.consequences import Consequence, Consequences
from nonokit.logic.across.faults import failure
from nonokit.logic.steps import Case, Inference
from nonokit.logic.wording import listed, numbered, sentence
from nonokit.logic.working_board import Elimination, WorkingBoard


class Told(NamedTuple):
    case: Case
    difficulty: float


class _Link(NamedTuple):
    inference: Inference
    reason: Consequence


class Supposition:
    """A supposition gives some cells of a line a colour, on a copy of the board."""

    def __init__(self, board: WorkingBoard, line: int, color: int, which: int, words: str) -> None:
        self._board, self.trial, self._words = board, board.copy(), words
        self.trial.write(line, board.states[line].paint(color, which))
        self._supposed = tuple(self.trial.mark(line, position) for position in positions(which))
        self._links: list[_Link] = []
        self.made: list[Elimination] = []

    def follow(self, wanted: Elimination, placed: Mapping[int, int] | None = None) -> None:
        """Takes options from a line for the plainest reasons, with some blocks `placed`."""
        trial, line = self.trial, self.trial.lines[wanted.line]
        before, now = self._board.states[wanted.line], trial.states[wanted.line]
        for reason in Consequences(line, before, now, trial.names, placed).explaining(wanted.lost):
            self.made.append(Elimination(wanted.line, reason.lost))
            self._links.append(_Link(Inference(line, trial.marks_after(self.made[-1:])), reason))

    def told(self, broken: int | None = None) -> Told:
        """Ends the case, in a line that cannot meet its clue if one is given."""
        by_axis = groupby(self._links, lambda link: link.inference.line.axis)
        stages = [self._words, *(" ".join(_sentences(links)) for _, links in by_axis)]
        difficulty = sum(link.reason.difficulty for link in self._links)
        if broken is not None:
            seeing, words = failure(self.trial, broken, self._board.states[broken])
            difficulty += seeing
            stages.append(words)
        case = Case(
            supposed=self._supposed,
            follows=tuple(link.inference for link in self._links),
            broken=None if broken is None else self.trial.lines[broken],
            stages=tuple(stages),
        )
        return Told(case, difficulty)


def _sentences(parallel: Iterator[_Link]) -> Iterator[str]:
    """Gives the reasons of parallel lines, and says only once what several of them do alike."""
    groups: dict[str | int, list[_Link]] = {}
    for index, link in enumerate(parallel):
        groups.setdefault(link.reason.effect or index, []).append(link)
    for alike in groups.values():
        (line, _), first = alike[0]
        if len(alike) == 1:
            yield first.text
            continue
        if all(reason.block == first.block for _, reason in alike):
            lines = numbered(line.axis, union(1 << each.line.number for each, _ in alike))
            yield f"In each of {lines}, the {first.block}."
        else:
            yield sentence(listed(f"{each.line}'s {reason.block}" for each, reason in alike))
        yield f"So {'both' if len(alike) == 2 else 'each'} would {first.effect}."
