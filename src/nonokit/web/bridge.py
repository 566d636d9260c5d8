"""What the pages ask of nonokit, as JSON in and JSON out. It runs under Pyodide."""

import json
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from time import perf_counter
from typing import Any

import nonokit  # whose names load on first use, so that the first verdict does not wait for them
from nonokit.engine.attempt import Attempt
from nonokit.engine.options import Settings
from nonokit.engine.result import Result
from nonokit.errors import NonogramError, ParseError, PuzzleError
from nonokit.formats import registry
from nonokit.formats.reading import entries_of
from nonokit.formats.writing import left_out, to_text
from nonokit.grid import Grid
from nonokit.logic.grading import grade_with
from nonokit.puzzle import Puzzle

Fields = dict[str, Any]

MAX_SIDE = 150  # as in site/js/puzzle.js
MAX_PUZZLES = 200
# A browser is stingier with memory than a machine is, above all on a phone.
_SETTINGS = Settings(memory=512)
_SLICE_SECONDS = 0.15
_PATIENCE_SECONDS = 20


def fields_of(puzzle: Puzzle) -> Fields:
    """A puzzle for the page, which has no use for the author's picture."""
    fields: Fields = json.loads(to_text(puzzle.replace(goal=None), "json"))
    return fields


class Bridge:
    """It holds the page's one solve in progress."""

    def __init__(self) -> None:
        self._attempt: Attempt | None = None

    def answer(self, name: str, fields: str, data: Any = None) -> str:
        """Calls a method by name. `data` is a file's bytes, as a JavaScript array."""
        arguments = json.loads(fields)
        try:
            if "puzzle" in arguments:
                arguments["puzzle"] = Puzzle(**arguments["puzzle"])
            if data is not None:
                arguments["data"] = data.to_bytes()
            method: Callable[..., Any] = getattr(self, name)
            return json.dumps({"value": method(**arguments)})
        except MemoryError:
            self._attempt = None
            return json.dumps({"error": "the solver ran out of memory"})
        except NonogramError as error:
            return json.dumps({"error": str(error)})

    def read(self, data: bytes | str, source: str = "", format: str | None = None) -> Fields:
        """The first puzzles in a file or a text, and why any among them were left out."""
        entries = list(islice(entries_of(data, source, format), MAX_PUZZLES + 1))
        puzzles, faults = [], []
        for _, _, puzzle in entries[:MAX_PUZZLES]:
            if isinstance(puzzle, ParseError):
                faults.append(str(puzzle))
            elif max(puzzle.width, puzzle.height) > MAX_SIDE:
                faults.append(
                    f"a puzzle of {puzzle.width}×{puzzle.height} is too large for this page, which"
                    f" takes {MAX_SIDE} cells a side; the nonokit command takes it"
                )
            else:
                puzzles.append(fields_of(puzzle))
        if not puzzles:
            raise PuzzleError(faults[0] if faults else "there is no puzzle")
        return {"puzzles": puzzles, "faults": faults, "more": len(entries) > MAX_PUZZLES}

    def work(self, puzzle: Puzzle) -> Fields:
        """Solves for a moment, from where it left off, and says what is known."""
        attempt, until = self._attempt_at(puzzle), perf_counter() + _SLICE_SECONDS
        while not attempt.done:
            attempt.step()
            if perf_counter() >= until:
                break
        result = attempt.result()
        if not attempt.done:
            # A first solution does not make its cells certain.
            result = replace(result, partial=attempt.solver.certain())
        return _result_fields(result) | {"done": attempt.done}

    def grade(self, puzzle: Puzzle) -> str | None:
        """The grade of the puzzle that `work` has just finished."""
        return grade_with(self._attempt_at(puzzle).result(), _PATIENCE_SECONDS).level

    def explain(self, puzzle: Puzzle) -> Fields:
        return nonokit.explain(puzzle, timeout=_PATIENCE_SECONDS).to_fields()

    def diagnose(self, puzzle: Puzzle) -> list[Fields]:
        """The likeliest typos, each with the puzzle that mending it gives."""
        fixes = nonokit.diagnose(puzzle, timeout=_PATIENCE_SECONDS).fixes[:3]
        return [fix.to_fields() | {"puzzle": fields_of(fix.apply(puzzle))} for fix in fixes]

    def hint(self, puzzle: Puzzle, marks: list[str]) -> Fields:
        return nonokit.hint(puzzle, Grid(marks)).to_fields()

    def draw(self, puzzle: Puzzle, grid: list[str] | None = None) -> str:
        return nonokit.render(puzzle, Grid(grid) if grid else None)

    def write(self, puzzle: Puzzle, format: str, goal: list[str] | None = None) -> Fields:
        """A file's text and suffix, and what its format leaves out."""
        whole = puzzle.replace(goal=goal)
        return {
            "text": to_text(whole, format),
            "suffix": registry.suffix_of(format),
            "lost": left_out(puzzle, format),
        }

    def _attempt_at(self, puzzle: Puzzle) -> Attempt:
        if self._attempt is None or self._attempt.puzzle != puzzle:
            self._attempt = None  # which frees its memory first
            self._attempt = Attempt(puzzle, _SETTINGS)
        return self._attempt


def _result_fields(result: Result) -> Fields:
    line = result.failed_line
    return {
        "verdict": result.verdict,
        "lineSolvable": result.line_solvable,
        "solutions": [grid.rows for grid in result.solutions],
        "differing": result.differing,
        "certain": result.partial and result.partial.rows,
        "reason": result.reason,
        "fault": line and {"axis": line.axis, "line": line.number},
    }
