"""Settles on a candidate's clues, and says which of them are in doubt, and why."""

from typing import NamedTuple

from nonokit.clues import Clue, Line, clue_text
from nonokit.engine.limits import Limits
from nonokit.engine.options import Settings
from nonokit.engine.result import Result
from nonokit.engine.solver import Solver
from nonokit.scanning.clues.candidates import Candidate
from nonokit.scanning.clues.search import (
    INFERRED_COST,
    PLAUSIBLE_MARGIN,
    ClueSet,
    Option,
    puzzle_with,
)
from nonokit.scanning.ocr.digits import AXES
from nonokit.scanning.ocr.transcription import AGREEING_COST
from nonokit.scanning.scans import Doubt

_CLEAR_COST = 6.0  # A number is clear if every other reading of it costs more than this.
_MOST_READINGS = 4
_MOST_UNCLEAR = 12
_WORK = 100_000


class Judgement(NamedTuple):
    result: Result
    doubts: tuple[Doubt, ...]
    corrections: tuple[Doubt, ...]


def judge(candidates: list[Candidate], limits: Limits) -> Judgement:
    best, clue_sets = candidates[0], candidates[0].outcome.clue_sets
    is_corrected = bool(clue_sets) and not _is_misprinted(best, clue_sets[0])
    clues = _clues(clue_sets[0]) if is_corrected else _likeliest(best)
    with Solver(puzzle_with(best.blank, dict(clues)), Settings()) as solver:
        result = solver.solve(limits.within(budget=_WORK))
    notes = _Notes(best, clues)

    overruled = [line for line, clue in clues.items() if clue != best.as_seen[line]]
    corrections = tuple(notes.correction(line) for line in overruled)
    for line in overruled if is_corrected else ():
        if clue_sets[0].chosen[line].cost >= AGREEING_COST:
            notes.add(
                line,
                "{line} seemed to say {other}, but was corrected to {clue}",
                best.as_seen[line],
            )
    why = "{line} was read as {clue}, but may be {other}"
    if clue_sets and not is_corrected:
        why = "{line} plainly says {clue}, but may be a misprint for {other}"
    for clue_set in clue_sets:
        for line, clue in _clues(clue_set).items():
            if clue != clues[line]:
                notes.add(line, why, clue)
    for rival in candidates[1:]:
        _add_rival(notes, best, rival)
    if not (result.solutions and (best.outcome.complete or not is_corrected)):
        _add_unclear(notes, best, result)
    return Judgement(result, notes.doubts(), corrections)


def _clues(clue_set: ClueSet) -> dict[Line, Clue]:
    return {line: option.clue or () for line, option in clue_set.chosen.items()}


def _likeliest(best: Candidate) -> dict[Line, Clue]:
    return {
        line: some[0].clue or () if some and some[0].cost < AGREEING_COST else best.as_seen[line]
        for line, some in best.options.items()
    }


def _is_misprinted(best: Candidate, clue_set: ClueSet) -> bool:
    """Says whether these clues solve only by changing numbers that are clearly printed.

    Adding a number does not count, since it may be in the picture and merely faint.
    """
    changed = [line for line, option in clue_set.chosen.items() if option.cost >= AGREEING_COST]
    return bool(changed) and all(
        len(clue_set.chosen[line].clue or ()) == len(best.as_seen[line])
        and all(
            one.cost > _CLEAR_COST
            for one in best.options[line]
            if _is_other(one, best.as_seen[line])
        )
        and clue_set.chosen[line].cost > _CLEAR_COST
        for line in changed
    )


def _is_other(option: Option, clue: Clue) -> bool:
    return option.clue != clue and len(option.clue or ()) == len(clue)


class _Notes:
    """Collects each line's first reason for doubt, and every other reading put forward for it."""

    def __init__(self, best: Candidate, clues: dict[Line, Clue]) -> None:
        self._best, self.clues = best, clues
        self._notes: dict[Line, tuple[str, list[Clue]]] = {}

    def add(self, line: Line, why: str, *readings: Clue) -> None:
        self._notes.setdefault(line, (why, []))[1].extend(readings)

    def doubts(self) -> tuple[Doubt, ...]:
        doubts = []
        for line, (why, readings) in self._notes.items():
            readings += [
                one.clue or () for one in self._best.options[line] if one.cost < PLAUSIBLE_MARGIN
            ]
            others = [clue for clue in dict.fromkeys(readings) if clue != self.clues[line]]
            doubts.append(self._doubt(line, why, others[:_MOST_READINGS]))
        return tuple(doubts)

    def correction(self, line: Line) -> Doubt:
        why = "{line} seemed to say {other}, but was corrected to {clue}"
        return self._doubt(line, why, [self._best.as_seen[line]])

    def _doubt(self, line: Line, why: str, others: list[Clue]) -> Doubt:
        clue, other = self.clues[line], clue_text(others[0]) if others else ""
        text = why.format(line=str(line).capitalize(), clue=clue_text(clue), other=other) + "."
        return Doubt(axis=line.axis, line=line.number, clue=clue, readings=tuple(others), text=text)


def _add_rival(notes: _Notes, best: Candidate, rival: Candidate) -> None:
    """Adds doubts where a rival candidate has other clues, another palette or another size."""
    if rival.region[:2] == best.region[:2] and len(rival.blank.palette) == len(best.blank.palette):
        for line, clue in _clues(rival.outcome.clue_sets[0]).items():
            if [block.length for block in clue] != [block.length for block in notes.clues[line]]:
                notes.add(line, "{line} was read as {clue}, but may be {other}", clue)
    elif rival.region[:2] == best.region[:2]:
        colors = len(rival.blank.palette)
        instead = f"have {colors} colours" if colors else "be black and white"
        line = max(notes.clues, key=lambda line: len({block.color for block in notes.clues[line]}))
        notes.add(line, f"{{line}} was read as {{clue}}, but the puzzle may {instead}")
    for axis in AXES:
        ours, theirs = best.region.lines(axis), rival.region.lines(axis)
        ends = (
            (0, theirs.start - ours.start, "before"),
            (len(ours) - 1, ours.stop - theirs.stop, "after"),
        )
        for number, shorter, side in ends:
            if shorter > 0:
                notes.add(
                    Line(axis, number), "{line} was read as {clue}, but may not be part of the grid"
                )
            elif shorter < 0:
                notes.add(Line(axis, number), f"{{line}} may have an empty {axis} {side} it")


def _clarity(clue: Clue, options: list[Option]) -> float:
    """Returns the cost of the likeliest other reading, or 0 if the clue itself is no reading."""
    if not any(option.clue == clue for option in options):
        return 0
    return min((option.cost for option in options if option.clue != clue), default=INFERRED_COST)


def _add_unclear(notes: _Notes, best: Candidate, result: Result) -> None:
    """Adds doubts for the least clear lines, for when the solver could not tell which is wrong."""
    if best.outcome.clue_sets and not result.solutions and notes.doubts():
        return
    clarity = {line: _clarity(notes.clues[line], some) for line, some in best.options.items()}
    for rank, line in enumerate(sorted(clarity, key=clarity.__getitem__)[:_MOST_UNCLEAR]):
        if clarity[line] < PLAUSIBLE_MARGIN or not (rank or result.failed_line):
            notes.add(line, "{line} was read as {clue}, but is not clear")
    if result.failed_line:
        notes.add(
            result.failed_line, "{line} was read as {clue}, which does not fit the other clues"
        )
