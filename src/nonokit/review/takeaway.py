"""The one lesson to take from an attempt."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from nonokit.course.syllabus import BY_NAME, COLOR, TOPICS
from nonokit.engine.result import Verdict
from nonokit.logic.steps import Step
from nonokit.review.attempts import Action, without
from nonokit.review.highlights import STUCK_MS, Pause
from nonokit.review.judging import Judge
from nonokit.review.moves import Kind, Move
from nonokit.review.sentences import duration, hardest, origin

_MOST_SAMPLED = 5
"""A hint takes long to work out, so only this many guesses or hints are looked into."""
_TIMES_THE_USUAL = 3
"""A stall is worth a lesson only if it is so many times as long as the player's usual pause."""


class Takeaway(NamedTuple):
    text: str
    topic: str | None = None
    """This names a lesson of the course."""


def takeaway(judge: Judge, worst: Move | None, pauses: Sequence[Pause]) -> Takeaway:
    """Whatever ended the attempt comes first, and then whatever cost the player most."""
    if judge.solutions.verdict is Verdict.NONE:
        return Takeaway(
            "Nobody could have finished this puzzle. When sound moves break a clue, suspect the"
            " clues: the Solve page can look for a mistyped one."
        )
    return (
        _from_giving_up(judge, worst)
        or (worst and _from_mistake(judge, worst))
        or _from_guesses(judge)
        or _from_hints(judge)
        or _from_stall(judge, pauses)
        or _next_to_learn(judge)
    )


def _practise(cause: str, technique: str) -> Takeaway:
    gist = BY_NAME[technique].gist
    return Takeaway(f"{cause} Remember: {gist[0].lower()}{gist[1:]}.", technique)


def _easiest(judge: Judge, position: str) -> Step | None:
    return judge.reasoner.hint(position).step


def _from_giving_up(judge: Judge, worst: Move | None) -> Takeaway | None:
    standing = judge.standing
    if judge.solutions.is_won or (worst and standing.spoiler):
        return None
    if standing.wrong:
        return Takeaway(
            "There was a wrong mark on the board when you gave up. When nothing seems to fit, ask"
            " for a hint: it checks your marks first."
        )
    if step := _easiest(judge, standing.position):
        cause = f"When you gave up, nothing was wrong, and {_name(step)} would have led on."
        return _practise(cause, step.technique)
    return Takeaway(
        "No logic was found that leads on from where you gave up. In such a position, start a"
        " trial, suppose a cell, and see where that leads."
    )


def _from_mistake(judge: Judge, mistake: Move) -> Takeaway:
    when = origin(mistake)
    if mistake.entry.action is Action.KEEP:
        return Takeaway(
            f"The trial that you kept at {when} was wrong. A trial proves something only when it"
            " breaks a clue, so follow it until it does, and then mark the opposite.",
            "lookahead",
        )
    if mistake.broken_line and len(judge.puzzle.palette) > 1:
        return Takeaway(
            f"The clue of {mistake.broken_line} already ruled out your mark at {when}. Before you"
            " mark a cell, see which colours its row and its column both allow there.",
            COLOR,
        )
    if steps := mistake.reasoning.steps:
        step = hardest(steps)
        cause = f"Where you went wrong at {when}, {_name(step)} gave the right mark."
        return _practise(cause, step.technique)
    if easiest := _easiest(judge, without(mistake.before.right, mistake.entry.changes)):
        cause = (
            f"Mark only what you can prove. In place of the mistake at {when},"
            f" {_name(easiest)} gave a sure move."
        )
        return _practise(cause, easiest.technique)
    return Takeaway(
        f"No sure move was found at {when}. In such a position, start a trial before you guess, so"
        " that a wrong guess costs nothing."
    )


def _commonest(judge: Judge, positions: Sequence[str]) -> Step | None:
    """Samples some positions evenly, and returns an easiest move of the commonest technique."""
    sample = positions[:: len(positions) // _MOST_SAMPLED + 1]
    steps = [step for position in sample if (step := _easiest(judge, position))]
    counts = Counter(step.technique for step in steps)
    return max(steps, key=lambda step: (counts[step.technique], step.level.rank), default=None)


def _from_guesses(judge: Judge) -> Takeaway | None:
    guesses = [move for move in judge.moves if move.kind is Kind.GUESS]
    if not (step := _commonest(judge, [move.reasoning.position for move in guesses])):
        return None
    made = "You made a lucky guess. In its place"
    if len(guesses) > 1:
        made = f"You made {len(guesses):,} lucky guesses. In place of one"
    return _practise(f"{made}, {_name(step)} gave a sure move.", step.technique)


def _from_hints(judge: Judge) -> Takeaway | None:
    positions = dict.fromkeys(move.hinted_on for move in judge.moves if move.hinted_on)
    if not (step := _commonest(judge, [*positions])):
        return None
    cause = f"A hint showed you {_name(step)}, which you can learn to find by yourself."
    return _practise(cause, step.technique)


def _from_stall(judge: Judge, pauses: Sequence[Pause]) -> Takeaway | None:
    if not pauses:
        return None
    by_length = sorted(pauses, key=lambda pause: pause.ms)
    longest, usual = max(pauses, key=lambda pause: pause.ms), by_length[len(pauses) // 2].ms
    if longest.ms < max(STUCK_MS, _TIMES_THE_USUAL * usual):
        return None
    if not (step := _easiest(judge, longest.standing.position)):
        return None
    cause = f"You were stuck for {duration(longest.ms)} where {_name(step)} had a move."
    return _practise(cause, step.technique)


def _next_to_learn(judge: Judge) -> Takeaway:
    logical = [move for move in judge.moves if move.kind is Kind.LOGIC]
    if not (steps := [step for move in logical for step in move.reasoning.steps]):
        return Takeaway(
            "The record has no move of your own that followed by logic, so there is little to go"
            " on. Most puzzles open with the longest blocks.",
            TOPICS[0].name,
        )
    used, best = {step.technique for step in steps}, hardest(steps)
    praise = f"The hardest technique that your moves needed was {_name(best)}."
    unused = [topic.name for topic in TOPICS if topic.name not in {*used, COLOR}]
    later = [name for name in unused if [*BY_NAME].index(name) > [*BY_NAME].index(best.technique)]
    if not (name := next(iter(later or unused), None)):
        return Takeaway(f"{praise} The course has nothing more to teach you, so try a larger one.")
    return _practise(f"{praise} For harder puzzles, learn “{name}” next.", name)


def _name(step: Step) -> str:
    return f"“{step.technique}”"
