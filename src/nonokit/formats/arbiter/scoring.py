"""The arbiter: of all the candidate readings of a text, the cheapest wins.

A reading costs what it assumes, plus what its clues show to be wrong with it. A nonogram checks
itself: its totals agree, its clues fit their lines, and it has a solution. A wrong reading seldom
manages the first two, and hardly ever all three.

The winner must then account for the whole text. A tie is an error, and so is a line that it leaves
unused though it could be a clue.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from nonokit.errors import ParseError, PuzzleError
from nonokit.formats.arbiter import assumptions as costs
from nonokit.formats.arbiter.assumptions import cost_of, objection_to
from nonokit.formats.arbiter.candidates import Candidate, as_candidate
from nonokit.formats.arbiter.plausibility import far_too_long, is_plainly_sound, slips_in
from nonokit.formats.base import Outcome, Reading, Unparsed, at_line
from nonokit.puzzle import Puzzle, geometry_of
from nonokit.variants import Variant

# Line logic refutes nearly every wrong reading. A limit on work, unlike one on time, gives the same
# answer on every run.
_WORK = 100_000
_MOST_SOLVED = 12
# A title and two headings take this many lines, so as many may be unused in any text.
_FEW = 4
_PLAIN_LAYOUT = "write a clue a line, under Rows and Columns"


class _Scored(NamedTuple):
    cost: int
    candidate: Candidate
    outcome: Outcome
    has_slip: bool


def best_reading(candidates: Iterable[Candidate | ParseError]) -> Reading:
    """Chooses among the candidates, and raises ParseError if there is no clear winner."""
    ways: list[Candidate | ParseError] = []
    for way in candidates:
        # Nearly every file is a named format as it should be, and needs no second opinion.
        if not ways and isinstance(way, Candidate) and _is_beyond_doubt(way):
            return _accounted_for(way.read())
        ways.append(way)
    ranked = _solved(_costed([way for way in ways if isinstance(way, Candidate)]))
    if not ranked:
        faults = (objection_to(way.assumed) if isinstance(way, Candidate) else way for way in ways)
        raise next(filter(None, faults), ParseError("there are no clues", 1))
    return _accounted_for(_winner(ranked))


def outcome_of(found: Puzzle | Reading | ParseError | Unparsed) -> Outcome:
    """Finishes any parsing that a format's reader put off, and returns the reading or the error."""
    if isinstance(found, Unparsed):
        reader, lines = found
        try:
            found = reader(lines)
        except PuzzleError as error:
            return at_line(error, lines[0][0])
    return Reading(found) if isinstance(found, Puzzle) else found


def checked_outcome(found: Puzzle | Reading | ParseError | Unparsed) -> Outcome:
    """Does what `outcome_of` does, and then checks that the reading accounts for its whole text."""
    outcome = outcome_of(found)
    if isinstance(outcome, ParseError) or not (outcome.assumed or outcome.unused):
        return outcome
    try:
        return best_reading([as_candidate(outcome, is_named=True)])
    except ParseError as error:
        return error


def _is_beyond_doubt(candidate: Candidate) -> bool:
    is_plain = candidate.is_named and not candidate.assumed
    return is_plain and is_plainly_sound(candidate.read().puzzle)


def _costed(candidates: Sequence[Candidate]) -> list[_Scored]:
    """Scores the candidates by their totals and lengths, and returns those that may still win."""
    scored: list[_Scored] = []
    ceiling = float("inf")
    has_named = _has_named(candidates)
    hopeful = [one for one in candidates if not (one.is_uneven and objection_to(one.assumed))]
    for candidate in sorted(hopeful, key=_least_cost):
        if _least_cost(candidate) > ceiling:
            break
        one = _scored(candidate, has_named)
        if one.has_slip and has_named and not candidate.is_named:
            continue
        if not objection_to(candidate.assumed):
            scored.append(one)
            ceiling = min(
                ceiling, one.cost + (costs.TOO_CLOSE if one.has_slip else costs.NO_SOLUTION)
            )
        elif not one.has_slip and one.cost <= costs.MOST_UNPROVEN and not _may_hide_a_clue(one):
            scored.append(one)
    scored = [one for one in scored if one.cost <= ceiling]
    return _ranked(scored) if len(scored) > 1 else scored


def _may_hide_a_clue(one: _Scored) -> bool:
    """Whether it passes over a spoilt number, whose loss a blot in a crossing line can make up."""
    has_blots = isinstance(one.outcome, Reading) and one.outcome.puzzle.variant is Variant.BLOTS
    kinds = (costs.SHEET_HAS_WORDS, costs.SHEET_HAS_TITLE, costs.MISTYPED_CLUE_IS_PROSE)
    return has_blots and any(kind.is_among(one.candidate.assumed) for kind in kinds)


def _has_named(candidates: Iterable[Candidate]) -> bool:
    """Whether a named format's reader accepts the text.

    If so, only a reading that has a solution can overrule it.
    """
    return any(
        one.is_named and not (one.is_refusal or objection_to(one.assumed)) for one in candidates
    )


def _least_cost(candidate: Candidate) -> int:
    return cost_of(candidate.assumed) + (costs.SLIP if candidate.is_uneven else 0)


def _scored(candidate: Candidate, has_named: bool) -> _Scored:
    cost = cost_of(candidate.assumed)
    try:
        reading = candidate.read()
    except ParseError as error:
        return _Scored(cost if candidate.is_refusal else cost + costs.SLIP, candidate, error, True)
    puzzle, slips = reading.puzzle, slips_in(reading.puzzle)
    is_thin = min(puzzle.width, puzzle.height) <= 2
    if is_thin and not candidate.is_named and (has_named or objection_to(candidate.assumed)):
        cost += costs.THIN
    if not slips and (puzzle.width % 5 or puzzle.height % 5):
        cost += costs.SIDES_NOT_ROUND
    reading = reading._replace(assumed=candidate.assumed + reading.assumed)
    return _Scored(cost + slips * costs.SLIP, candidate, reading, slips > 0)


def _ranked(scored: Iterable[_Scored]) -> list[_Scored]:
    """Sorts the cheapest first, and keeps only the cheapest way to find the same two lists."""
    ranked: dict[object, _Scored] = {}
    for one in sorted(scored, key=lambda one: one.cost):
        ranked.setdefault(_lists_of(one.outcome), one)
    return list(ranked.values())


def _lists_of(outcome: Outcome) -> object:
    if isinstance(outcome, ParseError):
        return outcome
    clues, height = outcome.puzzle.clues, outcome.puzzle.height
    return frozenset([clues[:height], clues[height:]])


def _solved(ranked: list[_Scored]) -> list[_Scored]:
    """Solves each reading whose verdict could change the winner, and ranks them again."""
    if _is_safe(ranked):
        return ranked
    kept = [one for one in ranked if one.has_slip]
    has_named = _has_named(one.candidate for one in ranked)
    for one in [one for one in ranked if not one.has_slip][:_MOST_SOLVED]:
        if any(other.cost < one.cost and not other.has_slip for other in kept):
            break
        assert isinstance(one.outcome, Reading)
        verdict = _verdict(one.outcome.puzzle)
        if verdict == "unique":
            kept.append(one)
        elif verdict != "none":
            kept.append(one._replace(cost=one.cost + costs.SEVERAL_SOLUTIONS))
        elif not objection_to(one.candidate.assumed) and (one.candidate.is_named or not has_named):
            kept.append(one._replace(cost=one.cost + costs.NO_SOLUTION, has_slip=True))
    return sorted(kept, key=lambda one: one.cost)


def _is_safe(ranked: Sequence[_Scored]) -> bool:
    """Whether there is one that wins whatever the solver would say."""
    return len(ranked) == 1 and not objection_to(ranked[0].candidate.assumed)


def _verdict(puzzle: Puzzle) -> str:
    from nonokit.engine.limits import Limits
    from nonokit.engine.solver import Solver

    with Solver(puzzle) as solver:
        return solver.solve(Limits(budget=_WORK)).verdict


def _winner(ranked: Sequence[_Scored]) -> Reading:
    best, *others = ranked
    if isinstance(best.outcome, ParseError):
        raise best.outcome
    for other in others:
        margin = costs.TOO_CLOSE if best.has_slip and other.has_slip else 0
        if other.cost - best.cost <= margin and not best.candidate.is_named:
            if isinstance(other.outcome, ParseError):
                raise other.outcome
            raise _ambiguity(best.outcome, other.outcome, best.has_slip)
    if best.outcome.places:
        _refuse_nonsense(best.outcome, best.has_slip)
    return best.outcome


def _ambiguity(one: Reading, other: Reading, has_slip: bool) -> ParseError:
    sizes = [f"{reading.puzzle.width}×{reading.puzzle.height}" for reading in (one, other)]
    alike = "neither has" if has_slip else "both have"
    places = one.places or other.places or (1,)
    return ParseError(
        f"this can be read in two ways, as {sizes[0]} and as {sizes[1]}, and {alike} a solution;"
        f" {_PLAIN_LAYOUT}, with 0 for an empty one",
        min({*one.places} ^ {*other.places}, default=places[one.puzzle.height % len(places)]),
    )


def _refuse_nonsense(reading: Reading, has_slip: bool) -> None:
    """Raises ParseError if the layout was not understood, since any verdict would be wrong."""
    is_mostly_unused = sum(bool(text) for _, text in reading.unused) > len({*reading.places}) + _FEW
    if is_mostly_unused and (has_slip or not any(reading.puzzle.rows)):
        raise ParseError("this is not a puzzle in a known format", reading.places[0])
    if has_slip and (far := far_too_long(reading.puzzle)):
        size = f"{reading.puzzle.height} and {reading.puzzle.width}"
        cause = f"as lists of {size} clues, this one and {len(far) - 1} more are far too long"
        place = reading.places[geometry_of(reading.puzzle).number(far[0])]
        raise ParseError(f"{cause}; {_PLAIN_LAYOUT}", place)


def _accounted_for(reading: Reading) -> Reading:
    if not reading.unused:
        return reading
    if any(text.strip() for _, text in reading.unused):
        from nonokit.formats.arbiter.leftovers import leftover_in

        if error := leftover_in(reading.unused, reading.puzzle):
            raise error
    return reading._replace(unused=())
