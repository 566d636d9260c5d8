"""An explanation for the replay player, and as one self-contained page with the player in it."""

import json
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from nonokit.drawing.plain import printable
from nonokit.formats.nested.json_fields import fields_of
from nonokit.logic.colors import color_names
from nonokit.logic.explaining import Explanation
from nonokit.logic.scenes import scenes_of
from nonokit.puzzle import Puzzle
from nonokit.web.modules import data_urls

_MAIN = "js/replay/page.js"
_STYLES = "base", "board", "replay"


def swatches(puzzle: Puzzle) -> dict[str, str]:
    """For each name that sentences give a colour, its value."""
    names = color_names(puzzle) if len(puzzle.symbols) > 2 else {}
    return {name: puzzle.palette[letter] for letter, name in names.items()}


def replay_fields(explanation: Explanation) -> dict[str, Any]:
    """As JSON writes it, but with scenes in place of each argument."""
    fields = explanation.to_fields()
    for shown, step in zip(fields["steps"], explanation.steps, strict=True):
        if shown.pop("argument", None):
            shown.pop("chain", None)
            shown["scenes"] = [scene.to_fields() for scene in scenes_of(step)]
    narrowed = [[*cell, value] for cell, value in explanation.start.narrowed.items()]
    return fields | {"narrowed": narrowed, "colors": swatches(explanation.puzzle)}


def replay_page(explanation: Explanation) -> str:
    puzzle = explanation.puzzle
    data = {
        "puzzle": fields_of(puzzle.replace(goal=None)),
        "explanation": replay_fields(explanation),
    }
    credits = [puzzle.author and f"By {puzzle.author}", puzzle.copyright, puzzle.license]
    return Template(_text("pages/steps.html")).substitute(
        title=escape(printable(puzzle.title or f"A {puzzle.width}×{puzzle.height} nonogram")),
        credits=escape(printable(" · ".join(filter(None, credits)))),
        styles="".join(_text(f"app/css/{name}.css") for name in _STYLES),
        replay=_text("pages/replay.html"),
        # No title, and no letter of a palette, may close the script element.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        modules=json.dumps({"imports": data_urls(_MAIN)}),
        main=_MAIN,
    )


def _text(path: str) -> str:
    return files(__package__).joinpath(path).read_text("utf-8")
