"""The last step of making a puzzle: blotting its numbers, if that was asked for."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from nonokit.author.aim import Aim, Unmet
from nonokit.author.blotting import Blotting, blotted
from nonokit.author.gate import gated_difficulty
from nonokit.author.making.result import Made, MakeWarning
from nonokit.engine.limits import Limits
from nonokit.engine.options import check_whole
from nonokit.engine.reasons import plural
from nonokit.remedies import Action, Remedy


def most_blots(blots: bool | int | None) -> int | None:
    """Checks the option, and returns None if it sets no bound."""
    if blots is None or isinstance(blots, bool):
        return None if blots else 0
    return check_whole("blots", blots, 0)


def made_with_blots(
    made_for: Callable[[Aim], Made], aim: Aim, most: int | None, limits: Limits
) -> Made:
    """Blots the fair puzzle that `made_for` gives.

    Blots change no cell, so they are the first way to an exact grade, and hardening is the second.
    """
    if most == 0:
        return made_for(aim)
    made = made_for(aim._replace(is_exact=False))
    blotting = blotted(made.puzzle, aim, limits, most)
    if not blotting.is_hard_enough:
        made = made_for(aim)
        blotting = blotted(made.puzzle, aim, limits, most)
    if not blotting.is_hard_enough:
        raise Unmet(f"no blots were found that leave the puzzle {aim.level}; try another seed")
    difficulty = gated_difficulty(blotting.puzzle, aim.level, limits)
    return replace(
        made,
        puzzle=blotting.puzzle,
        grade=difficulty.level,
        minutes=difficulty.minutes,
        warnings=(*made.warnings, *_warnings(blotting, aim, most)),
    )


def _warnings(blotting: Blotting, aim: Aim, most: int | None) -> Iterator[MakeWarning]:
    if blotting.is_hurried:
        problem = "Time ran out before every number was tried as a blot"
        yield MakeWarning("few_blots", problem, (Remedy(Action.ALLOW_MORE_TIME),))
    elif not blotting.blots:
        yield MakeWarning("few_blots", f"No number can be blotted at the grade {aim.level}")
    elif most is not None and blotting.blots > most:
        problem = f"The puzzle already had {plural(blotting.blots, 'blot')}, and keeps them"
        yield MakeWarning("few_blots", problem)
