"""A step or a hint a stage at a time: a few words, and what to draw beside them."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from nonokit.clues import Line
from nonokit.logic.across.exhibits import Exhibit
from nonokit.logic.steps import Case, Mark, Step, as_lists


class Scene(NamedTuple):
    text: str
    lines: tuple[Line, ...] = ()
    """These are the lines to look at."""
    supposed: tuple[Mark, ...] = ()
    follows: tuple[Mark, ...] = ()
    """These marks would follow from those that are supposed."""
    broken: Line | None = None
    cells: tuple[Mark, ...] = ()
    """These marks are concluded, and hold from here on."""
    drawn: Step | None = None
    """The reason of this step on one line is drawn beside the words."""
    exhibit: Exhibit | None = None
    """In an argument, this line is drawn there instead."""

    def to_fields(self) -> dict[str, Any]:
        """Returns the scene as JSON writes it, without the fields that are empty."""
        fields = {
            "text": self.text,
            "lines": [line.to_fields() for line in self.lines],
            "broken": self.broken and self.broken.to_fields(),
            **{name: as_lists(getattr(self, name)) for name in ("supposed", "follows", "cells")},
        }
        return {name: value for name, value in fields.items() if value}


def lines_of(step: Step) -> tuple[Line, ...]:
    """Returns the lines that a step is about."""
    own = Line(step.axis, step.line)
    lines = step.argument.lines if step.argument else ()
    return lines if own in lines else (*lines, own)


def scenes_of(step: Step) -> list[Scene]:
    """Returns the scenes of a step, of which the last is the conclusion."""
    lines = lines_of(step)
    if not (argument := step.argument):
        drawn = step if step.facts else None
        ending = Scene(step.conclusion, lines, cells=step.cells, drawn=drawn)
        return [Scene(step.reason, lines, drawn=drawn), ending]
    opening = Scene(argument.opening, argument.lines, exhibit=argument.opening_exhibit)
    scenes = [opening] if opening.text else []
    for case in argument.cases:
        scenes += _scenes_of_case(case, argument.lines)
    own = Line(step.axis, step.line)
    concluded = argument.lines if own in argument.lines else (own,)
    return [
        *scenes,
        Scene(step.conclusion, concluded, cells=step.cells, exhibit=argument.closing_exhibit),
    ]


def _scenes_of_case(case: Case, lines: tuple[Line, ...]) -> Iterator[Scene]:
    """Shows the supposition, what follows from it a reason at a time, and then the broken line.

    A case has a stage for each of those, unless it is told all at once.
    """
    scene = Scene(case.stages[0], lines, case.supposed)
    if len(case.stages) == 1:
        follows = tuple(mark for inference in case.follows for mark in inference.cells)
        yield scene._replace(follows=follows, broken=case.broken, exhibit=case.exhibits.get(0))
        return
    yield scene
    for stage, told in groupby(zip(case.told_by, case.follows, strict=True), itemgetter(0)):
        inferences = [inference for _, inference in told]
        scene = scene._replace(
            text=case.stages[stage],
            exhibit=case.exhibits.get(stage),
            lines=tuple(dict.fromkeys(inference.line for inference in inferences)),
            follows=scene.follows + tuple(mark for each in inferences for mark in each.cells),
        )
        yield scene
    if case.broken:
        exhibit = case.exhibits.get(len(case.stages) - 1)
        yield scene._replace(text=case.stages[-1], lines=(), broken=case.broken, exhibit=exhibit)
