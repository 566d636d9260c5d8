"""An explanation for the replay player."""

from typing import Any

from nonokit.logic.colors import color_names
from nonokit.logic.explaining import Explanation
from nonokit.logic.scenes import scenes_of
from nonokit.puzzle import Puzzle


def swatches(puzzle: Puzzle) -> dict[str, str]:
    """Maps the name that sentences give each colour to the colour's value."""
    names = color_names(puzzle) if len(puzzle.symbols) > 2 else {}
    return {name: puzzle.palette[letter] for letter, name in names.items()}


def replay_fields(explanation: Explanation) -> dict[str, Any]:
    """An explanation's JSON fields, but with scenes in place of each argument."""
    fields = explanation.to_fields()
    for shown, step in zip(fields["steps"], explanation.steps, strict=True):
        if shown.pop("argument", None):
            shown.pop("chain", None)
            shown["scenes"] = [scene.to_fields() for scene in scenes_of(step)]
    narrowed = [[*cell, value] for cell, value in explanation.start.narrowed.items()]
    return fields | {"narrowed": narrowed, "colors": swatches(explanation.puzzle)}
