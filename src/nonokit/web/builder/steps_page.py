"""An explanation as one self-contained page, with the replay player in it."""

import gzip
import json
import posixpath
import re
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from string import Template

from nonokit.drawing.plain import printable
from nonokit.logic.colors import COLOR_WORDS
from nonokit.logic.explaining import Explanation
from nonokit.logic.steps import Step
from nonokit.web.browser.replay import figures_of, replay_fields

_MAIN = "js/replay/page.js"
# The page is written without a bundler, since that would need npm. So it lists the main script and
# all that it imports, and a test holds the list to what esbuild finds.
SCRIPTS = (
    _MAIN,
    "engine/caps.js",
    "engine/geometry.js",
    "js/board/board.js",
    "js/board/clue-view.js",
    "js/board/color-names.js",
    "js/board/sizing.js",
    "js/board/viewport.js",
    "js/dom.js",
    "js/puzzle.js",
    "js/replay/player.js",
    "js/replay/steps.js",
    "js/thumbnail.js",
)
_RELATIVE_IMPORT = re.compile(r'(?<= from ")\.[^"]+')
_STYLES = "base", "scheme", "board", "variants", "replay"
# A larger pack compresses better, but takes longer to unpack for the sake of one step.
_STEPS_PER_PACK = 50


def replay_page(explanation: Explanation) -> str:
    puzzle = explanation.puzzle
    data = {
        "puzzle": puzzle.replace(goal=None).to_fields(),
        "explanation": replay_fields(explanation),
        "packs": [
            _packed_figures(explanation.steps[first : first + _STEPS_PER_PACK])
            for first in range(0, len(explanation.steps), _STEPS_PER_PACK)
        ],
        "stepsPerPack": _STEPS_PER_PACK,
    }
    credits = [puzzle.author and f"By {puzzle.author}", puzzle.copyright, puzzle.license]
    return Template(_text("pages/steps.html")).substitute(
        title=escape(printable(puzzle.title or f"A {puzzle.width}×{puzzle.height} nonogram")),
        credits=escape(printable(" · ".join(filter(None, credits)))),
        styles="".join(_text(f"css/{name}.css") for name in _STYLES),
        replay=_text("pages/replay.html"),
        # Escaping "<" keeps a title or a palette's letter from closing the script element.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        modules=json.dumps({"imports": {path: _data_url(path) for path in SCRIPTS}}),
        color_words=json.dumps(COLOR_WORDS),
        main=_MAIN,
    )


def _packed_figures(steps: Sequence[Step]) -> str:
    figures = json.dumps([figures_of(step) for step in steps])
    return b64encode(gzip.compress(figures.encode(), mtime=0)).decode()


def _data_url(path: str) -> str:
    """Nothing can be relative to a data URL, so each import takes its name in the import map."""

    def mapped_name(match: re.Match[str]) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(path), match[0]))

    source = _RELATIVE_IMPORT.sub(mapped_name, _text(path))
    return f"data:text/javascript;base64,{b64encode(source.encode()).decode()}"


def _text(path: str) -> str:
    return files("nonokit.web").joinpath("app", path).read_text("utf-8")
