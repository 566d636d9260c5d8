"""What the pages ask of nonokit, as JSON in and JSON out. It runs under Pyodide."""

import json
from collections.abc import Callable, Sequence
from itertools import islice, zip_longest
from typing import Any

from nonokit.errors import NonogramError, ParseError, PuzzleError
from nonokit.formats import registry
from nonokit.formats.base import Found, Reading
from nonokit.formats.contents import ReadOptions
from nonokit.formats.kinds.link import MAX_SIDE
from nonokit.formats.nested import json_fields
from nonokit.formats.reading import entries_of
from nonokit.puzzle import Puzzle
from nonokit.remedies import Action, Remedy, Wording
from nonokit.typos.diagnosis import Fix, diagnose
from nonokit.variants import Variant
from nonokit.web.browser.course import CourseCalls
from nonokit.web.browser.downloads import DownloadCalls
from nonokit.web.browser.editor import EditorCalls
from nonokit.web.browser.generating import GeneratingCalls
from nonokit.web.browser.module import ModuleCalls
from nonokit.web.browser.remedies import ON_ANY_PAGE, ON_PAGE
from nonokit.web.browser.replay import ReplayCalls
from nonokit.web.browser.review import ReviewCalls
from nonokit.web.browser.solving import SolveCalls

Fields = dict[str, Any]

MAX_PUZZLES = 200
MAX_FIXES = 100
_PATIENCE_SECONDS = 20


def fields_of(puzzle: Puzzle) -> Fields:
    """A puzzle's fields without the author's picture, for which the page has no use."""
    return puzzle.replace(goal=None).to_fields()


class Bridge(
    CourseCalls,
    EditorCalls,
    DownloadCalls,
    GeneratingCalls,
    ModuleCalls,
    ReplayCalls,
    ReviewCalls,
    SolveCalls,
):
    def __init__(self, page: str) -> None:
        super().__init__()
        self._wording = ON_PAGE.get(page, ON_ANY_PAGE)

    def answer(self, name: str, fields: str, data: Any = None) -> str:
        """Calls a method by name. `data` is a file's bytes, as a JavaScript array."""
        arguments = json.loads(fields)
        try:
            if "puzzle" in arguments:
                arguments["puzzle"] = json_fields.puzzle_of(arguments["puzzle"], None)
            if data is not None:
                arguments["data"] = data.to_bytes()
            method: Callable[..., Any] = getattr(self, name)
            return json.dumps({"value": method(**arguments)})
        except MemoryError:
            return json.dumps({"error": "the solver ran out of memory"})
        except NonogramError as error:
            return json.dumps({"error": error.worded(self._wording)})

    def is_workbook(self, start: Any) -> bool:
        """`start` is a file's first bytes, as a JavaScript array."""
        return bytes(start.to_bytes()).startswith(registry.WORKBOOKS)

    def read(self, data: bytes | str, source: str = "", format: str | None = None) -> Fields:
        """The first puzzles in a file or a text, and why any among them were left out."""
        entries = list(
            islice(
                entries_of(data, source, ReadOptions(format, picture=_refuse_picture)),
                MAX_PUZZLES + 1,
            )
        )
        readings, faults = [], []
        for reading in (entry.reading for entry in entries[:MAX_PUZZLES]):
            try:
                if isinstance(reading, ParseError):
                    raise reading
                readings.append(_reading_fields(reading, self._wording))
            except PuzzleError as error:
                faults.append(error.worded(self._wording))
        if not readings:
            raise PuzzleError(faults[0] if faults else "there is no puzzle")
        return {"readings": readings, "faults": faults, "more": len(entries) > MAX_PUZZLES}

    def lists(self, rows: str, columns: str, palette: dict[str, str] | None = None) -> Fields:
        """The two boxes, read as the command reads `--rows` and `--columns`."""
        from nonokit.formats.lists import parse_lists

        return _reading_fields(parse_lists(rows, columns, palette), self._wording)

    def diagnose(self, puzzle: Puzzle) -> list[Fields]:
        """The likeliest ways to mend a puzzle, each by one fix or by two."""
        found = diagnose(puzzle, timeout=_PATIENCE_SECONDS)
        # Pairs and single fixes take turns. Where there are pairs, a single fix leaves several
        # solutions, but the puzzle may have been drawn that way.
        turns = zip_longest(found.pairs, ((fix,) for fix in found.fixes))
        ways = [fixes for turn in turns for fixes in turn if fixes]
        return [_mending_fields(puzzle, fixes) for fixes in ways[:MAX_FIXES]]


def _refuse_picture(data: bytes, by_pixel: Found | None) -> Found:
    """The page knows a picture by its file's type, and has no Pillow to tell any other."""
    raise ParseError("this is not text").remedied_by(Remedy(Action.SCAN))


def _reading_fields(reading: Reading, wording: Wording) -> Fields:
    puzzle = reading.puzzle
    if puzzle.variant is Variant.TRIDDLER:
        raise PuzzleError("this site cannot take a triddler, but the nonokit command can solve it")
    if max(puzzle.width, puzzle.height) > MAX_SIDE:
        raise PuzzleError(
            f"a puzzle of {puzzle.width}×{puzzle.height} is too large for this page, which"
            f" takes {MAX_SIDE} cells a side"
        )
    return {
        "puzzle": fields_of(puzzle),
        "goal": puzzle.goal and puzzle.goal.rows,
        "remark": reading.remark(wording),
        "ordered": reading.order == "stated",
    }


def _mending_fields(puzzle: Puzzle, fixes: Sequence[Fix]) -> Fields:
    for fix in fixes:
        puzzle = fix.apply(puzzle)
    return {
        "texts": [fix.text for fix in fixes],
        "lines": [{"axis": fix.axis, "line": fix.line} for fix in fixes if fix.action != "insert"],
        "verdict": fixes[-1].verdict,
        "solution": fixes[-1].solution.rows,
        "puzzle": fields_of(puzzle),
    }
