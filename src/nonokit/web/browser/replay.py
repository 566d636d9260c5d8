"""Steps and hints as the pages' player shows them."""

from functools import lru_cache
from typing import Any

from nonokit.drawing.figures import figure_svg
from nonokit.logic.colors import color_names
from nonokit.logic.explaining import Explanation, explain
from nonokit.logic.figures import scene_figure
from nonokit.logic.hinting.asking import hint
from nonokit.logic.scenes import Scene, scenes_of
from nonokit.logic.steps import Step
from nonokit.puzzle import Puzzle

_EXPLAINING_SECONDS = 20


class ReplayCalls:
    def explain(self, puzzle: Puzzle) -> dict[str, Any]:
        # Time may have run out before, so each request gets a new try.
        _explanation_of.cache_clear()
        return replay_fields(_explanation_of(puzzle))

    def figures(self, puzzle: Puzzle, step: int, text: str) -> list[str]:
        """Draws one step. A puzzle may have thousands, so the page asks for each as it shows it.

        If Python has started again since it explained the puzzle, time may have cut the steps short
        elsewhere. `text` makes sure that no other step's figure is given.
        """
        steps = _explanation_of(puzzle).steps
        return figures_of(steps[step]) if step < len(steps) and steps[step].text == text else []

    def hint(self, puzzle: Puzzle, marks: list[str], skip_obvious: bool = False) -> dict[str, Any]:
        """The hint, with the scenes that show it."""
        found = hint(puzzle, marks, skip_obvious=skip_obvious)
        scenes = [scene_fields(scene) for scene in found.scenes]
        return found.to_fields() | {"scenes": scenes, "colors": swatches(puzzle)}


@lru_cache(maxsize=1)
def _explanation_of(puzzle: Puzzle) -> Explanation:
    return explain(puzzle, timeout=_EXPLAINING_SECONDS)


def swatches(puzzle: Puzzle) -> dict[str, str]:
    """Maps the name that sentences give each colour to the colour's value."""
    names = color_names(puzzle) if len(puzzle.palette) > 1 else {}
    return {name: puzzle.palette[letter] for letter, name in names.items()}


def scene_fields(scene: Scene) -> dict[str, Any]:
    """A scene's JSON fields, with its drawn reason and the cells that this is about."""
    fields = scene.to_fields()
    if figure := _figure(scene):
        fields["figure"] = figure
    if step := scene.drawn:
        fields["focus"] = [[row, column] for row, column, _ in step.cells] + _leaned_on(step)
    return fields


def replay_fields(explanation: Explanation) -> dict[str, Any]:
    """An explanation's JSON fields, but with scenes in place of each argument, and no facts."""
    fields = explanation.to_fields()
    for shown, step in zip(fields["steps"], explanation.steps, strict=True):
        shown.pop("facts", None)
        shown.pop("chain", None)
        scenes = _replayed_scenes(step)
        shown["drawn"] = any(scene.drawn or scene.exhibit for scene in scenes)
        if shown.pop("argument", None):
            shown["scenes"] = [scene.to_fields() for scene in scenes]
        else:
            shown["focus"] = _leaned_on(step)
    narrowed = [[*cell, value] for cell, value in explanation.start.narrowed.items()]
    return fields | {"narrowed": narrowed, "colors": swatches(explanation.puzzle)}


def figures_of(step: Step) -> list[str]:
    """Returns the SVG for each scene of a step in the replay. It is empty if none is drawn."""
    return [_figure(scene) for scene in _replayed_scenes(step)]


def _replayed_scenes(step: Step) -> list[Scene]:
    """A step on one line is replayed all at once, as its conclusion."""
    scenes = scenes_of(step)
    return scenes if step.argument else scenes[-1:]


def _leaned_on(step: Step) -> list[list[int]]:
    """Returns the row and the column of each painted cell that a step on one line leans on."""
    cells = step.facts.filled if step.facts else ()
    return [[step.line, cell] if step.axis == "row" else [cell, step.line] for cell in cells]


def _figure(scene: Scene) -> str:
    figure = scene_figure(scene, concluded=bool(scene.cells))
    return figure_svg(figure) if figure else ""
