"""How steps are told where nothing moves: on a terminal, and on paper."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from nonokit.logic.scenes import Scene
from nonokit.logic.steps import Step


def technique_note(step: Step) -> str:
    """Names a step's technique, after its reason. Every argument across lines has one level."""
    level = "" if step.argument else f" ({step.level})"
    return f"Technique: {step.technique}{level}."


def case_by_case(scenes: Iterable[Scene]) -> Iterator[Scene]:
    """Joins the scenes that follow one supposition, as the last of them shows all that follows.

    The words of each keep a line of their own.
    """
    for supposed, alike in groupby(scenes, lambda scene: scene.supposed):
        case = list(alike)
        if supposed:
            text = "\n".join(scene.text for scene in case)
            yield case[-1]._replace(text=text, lines=case[0].lines or case[-1].lines)
        else:
            yield from case
