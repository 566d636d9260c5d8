"""An explanation as one self-contained page, with a slider that replays the steps."""

import json
from html import escape
from importlib.resources import files
from string import Template

from nonokit.drawing.plain import printable
from nonokit.logic.explaining import Explanation
from nonokit.puzzle import BLACK


def replay_page(explanation: Explanation) -> str:
    puzzle, fields = explanation.puzzle, explanation.to_fields()
    for shown, step in zip(fields["steps"], explanation.steps, strict=True):
        shown |= {"reason": step.reason, "conclusion": step.conclusion}
        del shown["text"]
    data = fields | {
        "rows": puzzle.rows,
        "columns": puzzle.columns,
        "palette": puzzle.palette or {"#": BLACK},
        "narrowed": [[*cell, value] for cell, value in explanation.start.narrowed.items()],
    }
    credits = [puzzle.author and f"By {puzzle.author}", puzzle.copyright, puzzle.license]
    page = files(__package__).joinpath("pages/replay.html").read_text("utf-8")
    return Template(page).substitute(
        title=escape(printable(puzzle.title or f"A {puzzle.width}×{puzzle.height} nonogram")),
        credits=escape(printable(" · ".join(filter(None, credits)))),
        # No letter of a palette may close the script element.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )
