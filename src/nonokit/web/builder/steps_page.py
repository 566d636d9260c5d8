"""An explanation as one self-contained page, with the replay player in it."""

import json
from html import escape
from importlib.resources import files
from string import Template

from nonokit.drawing.plain import printable
from nonokit.formats.nested.json_fields import fields_of
from nonokit.logic.explaining import Explanation
from nonokit.web.browser.replay import replay_fields
from nonokit.web.builder.modules import data_urls

_MAIN = "js/replay/page.js"
_STYLES = "base", "board", "replay"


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
        styles="".join(_text(f"css/{name}.css") for name in _STYLES),
        replay=_text("pages/replay.html"),
        # No title, and no letter of a palette, may close the script element.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        modules=json.dumps({"imports": data_urls(_MAIN)}),
        main=_MAIN,
    )


def _text(path: str) -> str:
    return files("nonokit.web").joinpath("app", path).read_text("utf-8")
