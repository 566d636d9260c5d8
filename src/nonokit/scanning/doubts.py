"""Settles on a candidate's clues, and says which of them are in doubt, and why."""

from typing import NamedTuple

from nonokit.clues import Clue, Line, clue_text
from nonokit.engine.limits import Limits
from nonokit.engine.options import Settings
from nonokit.engine.result import Result
from nonokit.engine.solver import Solver
from nonokit.scanning.candidates import Candidate
from nonokit.scanning.choosing import INFERRED, MARGIN, Option, Whole, puzzle_with
from nonokit.scanning.digits import AXES
from nonokit.scanning.lanes import SLIGHT
from nonokit.scanning.scans import Doubt

_PLAIN = 6.0  # what every other reading of a clear number costs
_MOST_READINGS = 4
_MOST_UNCLEAR = 12
_WORK = 100_000


class Judgement(NamedTuple):
    result: Result
    doubts: tuple[Doubt, ...]
    corrections: tuple[Doubt, ...]


def judge(candidates: list[Candidate], limits: Limits) -> Judgement:
    best, wholes = candidates[0], candidates[0].choice.wholes
    mends = bool(wholes) and not _is_misprinted(best, wholes[0])
    clues = _clues(wholes[0]) if mends else _likeliest(best)
    with Solver(puzzle_with(best.blank, dict(clues)), Settings()) as solver:
        result = solver.solve(limits.within(budget=_WORK))
    notes = _Notes(best, clues)

    overruled = [line for line, clue in clues.items() if clue != best.plain[line]]
    corrections = tuple(notes.correction(line) for line in overruled)
    for line in overruled if mends else ():
        if wholes[0].chosen[line].cost >= SLIGHT:
            notes.add(
                line, "{line} seemed to say {other}, but was corrected to {clue}", best.plain[line]
            )
    why = "{line} was read as {clue}, but may be {other}"
    if wholes and not mends:
        why = "{line} plainly says {clue}, but may be a misprint for {other}"
    for whole in wholes:
        for line, clue in _clues(whole).items():
            if clue != clues[line]:
                notes.add(line, why, clue)
    for rival in candidates[1:]:
        _add_rival(notes, best, rival)
    if not (result.solutions and (best.choice.complete or not mends)):
        _add_unclear(notes, best, result)
    return Judgement(result, notes.doubts(), corrections)


def _clues(whole: Whole) -> dict[Line, Clue]:
    return {line: option.clue or () for line, option in whole.chosen.items()}


def _likeliest(best: Candidate) -> dict[Line, Clue]:
    return {
        line: some[0].clue or () if some and some[0].cost < SLIGHT else best.plain[line]
        for line, some in best.options.items()
    }


def _is_misprinted(best: Candidate, whole: Whole) -> bool:
    """Whether all is plain, and it takes changing a number. One that is missing may be faint."""
    changed = [line for line, option in whole.chosen.items() if option.cost >= SLIGHT]
    return bool(changed) and all(
        len(whole.chosen[line].clue or ()) == len(best.plain[line])
        and all(one.cost > _PLAIN for one in best.options[line] if _is_other(one, best.plain[line]))
        and whole.chosen[line].cost > _PLAIN
        for line in changed
    )


def _is_other(option: Option, clue: Clue) -> bool:
    return option.clue != clue and len(option.clue or ()) == len(clue)


class _Notes:
    """For each line: the first reason to doubt it, and every other reading that was put forward."""

    def __init__(self, best: Candidate, clues: dict[Line, Clue]) -> None:
        self._best, self.clues = best, clues
        self._notes: dict[Line, tuple[str, list[Clue]]] = {}

    def add(self, line: Line, why: str, *readings: Clue) -> None:
        self._notes.setdefault(line, (why, []))[1].extend(readings)

    def doubts(self) -> tuple[Doubt, ...]:
        doubts = []
        for line, (why, readings) in self._notes.items():
            readings += [one.clue or () for one in self._best.options[line] if one.cost < MARGIN]
            others = [clue for clue in dict.fromkeys(readings) if clue != self.clues[line]]
            doubts.append(self._doubt(line, why, others[:_MOST_READINGS]))
        return tuple(doubts)

    def correction(self, line: Line) -> Doubt:
        why = "{line} seemed to say {other}, but was corrected to {clue}"
        return self._doubt(line, why, [self._best.plain[line]])

    def _doubt(self, line: Line, why: str, others: list[Clue]) -> Doubt:
        clue, other = self.clues[line], clue_text(others[0]) if others else ""
        text = why.format(line=str(line).capitalize(), clue=clue_text(clue), other=other) + "."
        return Doubt(axis=line.axis, line=line.number, clue=clue, readings=tuple(others), text=text)


def _add_rival(notes: _Notes, best: Candidate, rival: Candidate) -> None:
    """Another palette, or a grid of another size."""
    if rival.board[:2] == best.board[:2] and len(rival.blank.palette) == len(best.blank.palette):
        for line, clue in _clues(rival.choice.wholes[0]).items():
            if [block.length for block in clue] != [block.length for block in notes.clues[line]]:
                notes.add(line, "{line} was read as {clue}, but may be {other}", clue)
    elif rival.board[:2] == best.board[:2]:
        colors = len(rival.blank.palette)
        instead = f"have {colors} colours" if colors else "be black and white"
        line = max(notes.clues, key=lambda line: len({block.color for block in notes.clues[line]}))
        notes.add(line, f"{{line}} was read as {{clue}}, but the puzzle may {instead}")
    for axis in AXES:
        ours, theirs = best.board.lines(axis), rival.board.lines(axis)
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


def _add_unclear(notes: _Notes, best: Candidate, result: Result) -> None:
    """Where the solver could not tell, the least clear lines are the ones to look at."""
    if best.choice.wholes and not result.solutions and notes.doubts():
        return
    clarity = {
        line: min((one.cost for one in some if one.clue != notes.clues[line]), default=INFERRED)
        * any(one.clue == notes.clues[line] for one in some)
        for line, some in best.options.items()
    }
    for rank, line in enumerate(sorted(clarity, key=clarity.__getitem__)[:_MOST_UNCLEAR]):
        if clarity[line] < MARGIN or not (rank or result.failed_line):
            notes.add(line, "{line} was read as {clue}, but is not clear")
    if result.failed_line:
        notes.add(
            result.failed_line, "{line} was read as {clue}, which does not fit the other clues"
        )
