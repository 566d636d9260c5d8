"""A step or a hint a stage at a time: a few words, and what to draw beside them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from nonokit.clues import Line
from nonokit.logic.steps import LAST_RESORT, Case, Mark, Step, as_lists, line_fields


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
    cases: tuple["Scene", ...] = ()
    """The words only list these cases, and do not go through them."""
    drawn: Step | None = None
    """The reason of this step on one line is drawn beside the words."""

    def to_fields(self) -> dict[str, Any]:
        """Returns the scene as JSON writes it, without the fields that are empty."""
        fields = {
            "text": self.text,
            "lines": [line_fields(line) for line in self.lines],
            "broken": self.broken and line_fields(self.broken),
            **{name: as_lists(getattr(self, name)) for name in ("supposed", "follows", "cells")},
            "cases": [case.to_fields() for case in self.cases],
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
    reasons = _chain(step) if step.technique == LAST_RESORT else _argument(step, lines)
    return [*reasons, Scene(step.conclusion, lines, cells=step.cells, drawn=_drawn(step))]


def _drawn(step: Step) -> Step | None:
    return step if step.facts else None


def _chain(step: Step) -> Iterator[Scene]:
    scene = Scene(step.reason, supposed=(step.assumed,) if step.assumed else ())
    yield scene
    for inner in step.chain:
        line = Line(inner.axis, inner.line)
        follows = scene.follows + inner.cells
        scene = scene._replace(text=inner.text, lines=(line,), follows=follows, drawn=_drawn(inner))
        yield scene if inner.cells else scene._replace(lines=(), broken=line)


def _argument(step: Step, lines: tuple[Line, ...]) -> Iterator[Scene]:
    """Yields the cases that the reason goes through, and then the rest of the reason."""
    cases, rest = list(step.argument.cases if step.argument else ()), step.reason
    while cases and rest.startswith(cases[0].text):
        rest = rest.removeprefix(cases[0].text).lstrip()
        yield from _stages(cases.pop(0), lines[0])
    if rest:
        others = tuple(_whole(case, lines) for case in cases)
        scene = others[0] if others else Scene("", lines, drawn=_drawn(step))
        yield scene._replace(text=rest, cases=others if len(others) > 1 else ())


def _stages(case: Case, own: Line) -> Iterator[Scene]:
    """Shows the block's own line, then the lines that cross it, and then the parallel line."""
    in_own = [each for each in case.follows if each.line == own]
    crossing = [each for each in case.follows if each.line.axis != own.axis]
    parallel = [each for each in case.follows if each.line.axis == own.axis and each.line != own]
    stages = (in_own, None), (crossing, None), (parallel, case.broken)
    follows: tuple[Mark, ...] = ()
    for text, (inferences, broken) in zip(case.stages, stages, strict=False):
        follows += tuple(mark for each in inferences for mark in each.cells)
        lines = tuple(each.line for each in inferences) or (own,)
        yield Scene(text, lines, case.supposed, follows, broken)


def _whole(case: Case, lines: tuple[Line, ...]) -> Scene:
    follows = tuple(mark for each in case.follows for mark in each.cells)
    return Scene(case.text, lines, case.supposed, follows, case.broken)
