"""Settles on a candidate's clues, and says what is in doubt, why, and how to answer it."""

from typing import NamedTuple

from nonokit.clues import Axis, Clue, Line, clue_text, is_plain
from nonokit.engine.limits import Limits
from nonokit.engine.options import Settings
from nonokit.engine.reasons import plural
from nonokit.engine.result import Result
from nonokit.engine.solver import Solver
from nonokit.scanning.clues.candidates import Candidate
from nonokit.scanning.clues.recoloring import lengths_of, nearest_letters, recolored
from nonokit.scanning.clues.search import (
    INFERRED_COST,
    PLAUSIBLE_MARGIN,
    BlottedClue,
    ClueSet,
    Option,
    puzzle_with,
)
from nonokit.scanning.ocr.digits import AXES
from nonokit.scanning.ocr.transcription import AGREEING_COST
from nonokit.scanning.scans import SIDES, Answer, Doubt, DoubtKind, Side

_CLEAR_COST = 6.0  # A number is clear if every other reading of it costs more than this.
_MOST_READINGS = 4
_MOST_UNCLEAR = 12
_WORK = 100_000

_CORRECTED = "{line} seemed to say {other}, but was corrected to {clue}"
_MAY_BE_OTHER = "{line} was read as {clue}, but may be {other}"


class Judgement(NamedTuple):
    result: Result
    doubts: tuple[Doubt, ...]
    corrections: tuple[Doubt, ...]


def judge(candidates: list[Candidate], limits: Limits) -> Judgement:
    best, clue_sets = candidates[0], candidates[0].outcome.clue_sets
    is_corrected = bool(clue_sets) and not _is_misprinted(best, clue_sets[0])
    blotted = best.outcome.blotted
    seen = best.as_seen | {line: one.seen for line, one in blotted.items()}
    if is_corrected:
        clues = _clues(clue_sets[0])
    else:
        clues = _likeliest(best) | {line: _clues(clue_sets[0])[line] for line in blotted}
    with Solver(puzzle_with(best.blank, dict(clues)), Settings()) as solver:
        result = solver.solve(limits.within(budget=_WORK))
    notes = _Notes(best, clues)

    reasons = {line: _CORRECTED for line, clue in clues.items() if clue != seen[line]}
    for line, one in blotted.items():
        why = _about_blot(clues[line], one, is_corrected and _is_agreed(line, candidates))
        notes.add(line, why, one.seen, *one.drawn)
        if line in reasons:
            reasons[line] = why
    corrections = tuple(notes.correction(line, why, seen[line]) for line, why in reasons.items())
    for line in reasons if is_corrected else ():
        if clue_sets[0].chosen[line].cost >= AGREEING_COST:
            notes.add(line, _CORRECTED, seen[line])
    why = _MAY_BE_OTHER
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


def _about_blot(clue: Clue, blotted: BlottedClue, is_agreed: bool) -> str:
    if clue == blotted.seen:
        return "{line} reads {clue}, with a smudge whose number could not be worked out"
    if not is_agreed:
        return "{line} reads {other}, with a smudge, and is probably {clue}"
    if blotted.is_certain:
        return "{line} reads {other}, with a smudge, and must be {clue}"
    return "{line} reads {other}, and if its smudge hides one number it must be {clue}"


def _is_agreed(line: Line, candidates: list[Candidate]) -> bool:
    """Says whether every plausible reading of the picture gives a line the same clue.

    An inferred clue is taken from just one solution, so nothing that rests on it is certain.
    """
    outcome = candidates[0].outcome
    if any(option.cost >= INFERRED_COST for option in outcome.clue_sets[0].chosen.values()):
        return False
    clues = {clue_set.chosen[line].clue for clue_set in outcome.clue_sets}
    return outcome.complete and len(candidates) == len(clues) == 1


def _clues(clue_set: ClueSet) -> dict[Line, Clue]:
    return {line: option.clue or () for line, option in clue_set.chosen.items()}


def _likeliest(best: Candidate) -> dict[Line, Clue]:
    """It has no blot, since only a solution can confirm that a smudge hides one number."""
    agreeing = {
        line: [one.clue or () for one in some if one.cost < AGREEING_COST and is_plain(one.clue)]
        for line, some in best.options.items()
    }
    return {line: some[0] if some else best.as_seen[line] for line, some in agreeing.items()}


def _is_misprinted(best: Candidate, clue_set: ClueSet) -> bool:
    """Says whether these clues solve only by changing numbers that are clearly printed.

    Adding a number does not count, since it may be in the picture and merely faint.
    """
    changed = [
        line
        for line, option in clue_set.chosen.items()
        if option.cost >= AGREEING_COST and line not in clue_set.blotted
    ]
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


class _Subject(NamedTuple):
    """A line may be in doubt in several ways at once, and each needs its own answer."""

    kind: DoubtKind
    line: Line


class _Notes:
    """Collects each subject's first reason for doubt, and every answer put forward for it."""

    def __init__(self, best: Candidate, clues: dict[Line, Clue]) -> None:
        self._best, self.clues = best, clues
        self._reasons: dict[_Subject, str] = {}
        self._readings: dict[Line, list[Clue]] = {}
        self._answers: dict[_Subject, dict[str, Answer]] = {}

    def add(self, line: Line, why: str, *readings: Clue) -> None:
        """Doubts a line's clue."""
        self._reasons.setdefault(_Subject("clue", line), why)
        self._readings.setdefault(line, []).extend(readings)

    def offer(self, subject: _Subject, why: str, *answers: Answer) -> None:
        """Doubts an edge or the palette. Of answers that read alike, the likeliest is kept."""
        self._reasons.setdefault(subject, why)
        for answer in answers:
            self._answers.setdefault(subject, {}).setdefault(answer.text, answer)

    def doubts(self) -> tuple[Doubt, ...]:
        return tuple(
            self._clue_doubt(subject.line, why, self._other_readings(subject.line))
            if subject.kind == "clue"
            else self._doubt(subject, why, [], list(self._answers[subject].values()))
            for subject, why in self._reasons.items()
        )

    def correction(self, line: Line, why: str, seen: Clue) -> Doubt:
        return self._clue_doubt(line, why, [seen])

    def _other_readings(self, line: Line) -> list[Clue]:
        readings = list(self._readings[line])
        # Where a blot was taken, the other readings merely overlook the smudge.
        if line not in self._best.outcome.blotted:
            options = self._best.options[line]
            readings += [one.clue or () for one in options if one.cost < PLAUSIBLE_MARGIN]
        others = [clue for clue in dict.fromkeys(readings) if clue != self.clues[line]]
        return others[:_MOST_READINGS]

    def _clue_doubt(self, line: Line, why: str, others: list[Clue]) -> Doubt:
        answers = [
            Answer(text=clue_text(clue), clues={line: clue}) for clue in (self.clues[line], *others)
        ]
        return self._doubt(_Subject("clue", line), why, others, answers)

    def _doubt(
        self, subject: _Subject, why: str, others: list[Clue], answers: list[Answer]
    ) -> Doubt:
        kind, line = subject
        clue, other = self.clues[line], clue_text(others[0]) if others else ""
        template = f"{why}."
        return Doubt(
            kind=kind,
            axis=line.axis,
            line=line.number,
            clue=clue,
            readings=tuple(others),
            text=template.format(line=str(line).capitalize(), clue=clue_text(clue), other=other),
            answers=tuple(answers),
            _template=template,
        )


def _add_rival(notes: _Notes, best: Candidate, rival: Candidate) -> None:
    """Adds doubts where a rival candidate has another size, another palette or other clues."""
    if rival.region[:2] != best.region[:2]:
        for axis in AXES:
            _add_edges(notes, best, rival, axis)
    elif len(rival.blank.palette) != len(best.blank.palette):
        _add_palette(notes, best, rival)
    else:
        for line, clue in _clues_in_letters_of(best, rival).items():
            if lengths_of(clue) != lengths_of(notes.clues[line]):
                notes.add(line, _MAY_BE_OTHER, clue)


def _clues_in_letters_of(best: Candidate, rival: Candidate) -> dict[Line, Clue]:
    """Returns a rival's clues. Its palette was found separately, and may have other letters."""
    letters = nearest_letters(rival.blank.palette, best.blank.palette)
    clues = _clues(rival.outcome.clue_sets[0])
    return {line: recolored(clue, letters) for line, clue in clues.items()}


def _add_palette(notes: _Notes, best: Candidate, rival: Candidate) -> None:
    def answer(candidate: Candidate, clues: dict[Line, Clue]) -> Answer:
        palette = candidate.blank.palette
        text = plural(len(palette), "colour") if palette else "Black and white"
        return Answer(text=text, clues=clues, palette=palette)

    colors = len(rival.blank.palette)
    instead = f"have {colors} colours" if colors else "be black and white"
    line = max(notes.clues, key=lambda line: len({block.color for block in notes.clues[line]}))
    notes.offer(
        _Subject("palette", line),
        f"{{line}} was read as {{clue}}, but the puzzle may {instead}",
        answer(best, notes.clues),
        answer(rival, _clues(rival.outcome.clue_sets[0])),
    )


def _add_edges(notes: _Notes, best: Candidate, rival: Candidate, axis: Axis) -> None:
    ours, theirs = best.region.lines(axis), rival.region.lines(axis)
    # The rival's lines, numbered as the scan's are.
    numbers = range(theirs.start - ours.start, theirs.stop - ours.start)
    clues: dict[Line, Clue] = {Line(axis, number): () for number in numbers}
    # A rival that only moves an edge over empty lines has had no search of its own.
    if rival.outcome is not best.outcome:
        found = _clues_in_letters_of(best, rival)
        clues = {line: found[Line(axis, line.number - numbers.start)] for line in clues}
    before = {line: clue for line, clue in clues.items() if line.number < 0}
    after = {line: clue for line, clue in clues.items() if line.number >= len(ours)}
    first, last = SIDES[axis]
    _add_edge(notes, Line(axis, 0), first, -numbers.start, before)
    _add_edge(notes, Line(axis, len(ours) - 1), last, numbers.stop - len(ours), after)


def _add_edge(notes: _Notes, line: Line, side: Side, count: int, added: dict[Line, Clue]) -> None:
    """Offers to add `count` lines at a side, or to remove lines if it is negative."""
    if not count:
        return
    if count < 0:
        why = "{line} was read as {clue}, but may not be part of the grid"
        text = "Remove it" if count == -1 else f"Remove {plural(-count, line.axis)}"
    else:
        lines = plural(count, f"more {line.axis}")
        if count == 1 and not any(added.values()):
            lines = f"an empty {line.axis}"
        where = "before" if side == SIDES[line.axis][0] else "after"
        why, text = f"{{line}} may have {lines} {where} it", f"Add {lines}"
    notes.offer(
        _Subject("edge", line),
        why,
        Answer(text="Leave it as it is", edges={side: 0}),
        Answer(text=text, edges={side: count}, clues=added),
    )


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
