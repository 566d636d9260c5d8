"""Following a supposition from line to line, and telling it as a case."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import NamedTuple

from nonokit.bitsets import positions, union
from nonokit.logic.across.consequences import Consequence, Consequences
from nonokit.logic.across.exhibits import Exhibit, pushes
from nonokit.logic.across.faults import failure
from nonokit.logic.line.state import LineState
from nonokit.logic.steps import Case, Inference
from nonokit.logic.wording import cells, listed, numbered_lines, sentence
from nonokit.logic.working_board import Elimination, WorkingBoard


class Told(NamedTuple):
    case: Case
    difficulty: float


class _Link(NamedTuple):
    inference: Inference
    reason: Consequence
    state: LineState
    """This is the line as the reason finds it."""
    placed: Mapping[int, int]


class Supposition:
    """A supposition gives some cells of a line a colour, on a copy of the board."""

    def __init__(self, board: WorkingBoard, line: int, color: int, which: int, words: str) -> None:
        self._board, self.trial, self._words = board, board.copy(), words
        self.trial.write(line, board.states[line].paint(color, which))
        self._supposed = tuple(self.trial.mark(line, position) for position in positions(which))
        self._links: list[_Link] = []
        self.made: list[Elimination] = []
        self._changed = [Elimination(line, board.states[line].paint(color, which))]
        self._met: dict[int, int] = {}
        """For each line of a triddler, the words have placed so many of the changes on it."""

    def follow(self, wanted: Elimination, placed: Mapping[int, int] | None = None) -> None:
        """Takes options from a line for the plainest reasons, with some blocks `placed`."""
        trial, line = self.trial, self.trial.lines[wanted.line]
        before, now = self._board.states[wanted.line], trial.states[wanted.line]
        for reason in Consequences(line, before, now, trial.names, placed).explaining(wanted.lost):
            if meeting := self._meeting(wanted.line):
                reason = reason._replace(text=f"{meeting} {reason.text}", effect="")
            self.made.append(Elimination(wanted.line, reason.lost))
            self._changed.append(self.made[-1])
            state = trial.states[wanted.line]
            inference = Inference(line, trial.marks_after(self.made[-1:]))
            self._links.append(_Link(inference, reason, state, placed or {}))

    def _meeting(self, line: int) -> str:
        """Says where the changed cells lie on a line. In a rectangle, their numbers show that."""
        board = self._board
        if board.is_rectangle:
            return ""
        shared: dict[int, tuple[int, int]] = {}
        for source, lost in self._changed[self._met.get(line, 0) :]:
            for own, there in board.geometry.shared_cells(line, source):
                if union(lost) >> there & 1:
                    ours, theirs = shared.get(source, (0, 0))
                    shared[source] = ours | 1 << own, theirs | 1 << there
        self._met[line] = len(self._changed)
        return " ".join(
            sentence(
                f"{cells(theirs, board.lines[source])} of {board.lines[source]}"
                f" {'is' if theirs.bit_count() == 1 else 'are'}"
                f" {cells(ours, board.lines[line])} of {board.lines[line]}"
            )
            for source, (ours, theirs) in shared.items()
        )

    def told(self, broken: int | None = None) -> Told:
        """Ends the case, in a line that cannot meet its clue if one is given."""
        by_axis = groupby(self._links, lambda link: link.inference.line.axis)
        groups = [alike for _, parallel in by_axis for alike in _gathered(parallel)]
        stages = [self._words, *map(_words, groups)]
        difficulty = sum(link.reason.difficulty for link in self._links)
        exhibits = {}
        for stage, alike in enumerate(groups, 1):
            (line, _), reason, state, placed = alike[0]
            if (block := reason.squeezed) is not None:
                placings = pushes(line, state, block, placed)
                exhibits[stage] = Exhibit(self.trial.puzzle, line, state, (block,), placings)
        if broken is not None:
            seeing, words, exhibit = failure(self.trial, broken, self._board.states[broken])
            difficulty += seeing
            if exhibit:
                exhibits[len(stages)] = exhibit
            stages.append(f"{self._meeting(broken)} {words}".lstrip())
        case = Case(
            supposed=self._supposed,
            follows=tuple(link.inference for alike in groups for link in alike),
            told_by=tuple(stage for stage, alike in enumerate(groups, 1) for _ in alike),
            broken=None if broken is None else self.trial.lines[broken],
            stages=tuple(stages),
            exhibits=exhibits,
        )
        return Told(case, difficulty)


def _gathered(parallel: Iterable[_Link]) -> Iterable[list[_Link]]:
    """Gathers the parallel lines that do alike, so that it is said only once.

    A line's later reasons lean on its first, so only that one can be told sooner.
    """
    groups: dict[str | int, list[_Link]] = {}
    seen = set()
    for index, link in enumerate(parallel):
        is_first = link.inference.line not in seen
        seen.add(link.inference.line)
        groups.setdefault((is_first and link.reason.effect) or index, []).append(link)
    return groups.values()


def _words(alike: list[_Link]) -> str:
    line, first = alike[0].inference.line, alike[0].reason
    if len(alike) == 1:
        return first.text
    if all(link.reason.block == first.block for link in alike):
        lines = numbered_lines(line.axis, union(1 << link.inference.line.number for link in alike))
        blocks = f"In each of {lines}, the {first.block}."
    else:
        blocks = sentence(listed(f"{link.inference.line}'s {link.reason.block}" for link in alike))
    return f"{blocks} So {'both' if len(alike) == 2 else 'each'} would {first.effect}."
