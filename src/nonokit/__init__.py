"""A nonogram toolkit. The public API is what `__all__` lists, and nothing else."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nonokit.author.generating import generate
    from nonokit.author.pictures import from_picture
    from nonokit.author.repairing import Repair, repair
    from nonokit.batch.checking import Report, check
    from nonokit.batch.solving import solve_many
    from nonokit.clues import Block, Line
    from nonokit.drawing.rendering import render
    from nonokit.engine.asynchronous import solve_async
    from nonokit.engine.options import SolveOptions
    from nonokit.engine.result import Limit, Result, Verdict
    from nonokit.engine.solving import solutions, solve
    from nonokit.errors import (
        EngineError,
        LimitError,
        MissingExtraError,
        NonogramError,
        NoSolutionError,
        OutOfMemoryError,
        ParseError,
        PuzzleError,
    )
    from nonokit.formats.reading import parse, read, read_all
    from nonokit.formats.writers import write
    from nonokit.formats.writing import to_text
    from nonokit.grid import Grid
    from nonokit.library.shelf import library_puzzles
    from nonokit.logic.explaining import Explanation, explain
    from nonokit.logic.grading import Grading, grade
    from nonokit.logic.hints import Hint, hint
    from nonokit.logic.steps import Argument, Level, Mark, Step
    from nonokit.printing.booklets import booklet
    from nonokit.puzzle import Puzzle
    from nonokit.scanning.scanner import scan
    from nonokit.scanning.scans import Doubt, Scan
    from nonokit.typos.diagnosis import Diagnosis, Fix, diagnose

__version__ = "0.2.0"

__all__ = [
    "Argument",
    "Block",
    "Diagnosis",
    "Doubt",
    "EngineError",
    "Explanation",
    "Fix",
    "Grading",
    "Grid",
    "Hint",
    "Level",
    "Limit",
    "LimitError",
    "Line",
    "Mark",
    "MissingExtraError",
    "NoSolutionError",
    "NonogramError",
    "OutOfMemoryError",
    "ParseError",
    "Puzzle",
    "PuzzleError",
    "Repair",
    "Report",
    "Result",
    "Scan",
    "SolveOptions",
    "Step",
    "Verdict",
    "booklet",
    "check",
    "diagnose",
    "explain",
    "from_picture",
    "generate",
    "grade",
    "hint",
    "library_puzzles",
    "parse",
    "read",
    "read_all",
    "render",
    "repair",
    "scan",
    "solutions",
    "solve",
    "solve_async",
    "solve_many",
    "to_text",
    "write",
]

# Each name is imported on first use, so that a command pays only for what it needs.
_HOMES = {
    "author.generating": "generate",
    "author.pictures": "from_picture",
    "author.repairing": "Repair repair",
    "batch.checking": "Report check",
    "batch.solving": "solve_many",
    "clues": "Block Line",
    "printing.booklets": "booklet",
    "drawing.rendering": "render",
    "engine.asynchronous": "solve_async",
    "engine.options": "SolveOptions",
    "engine.result": "Limit Result Verdict",
    "engine.solving": "solutions solve",
    "errors": "EngineError LimitError MissingExtraError NonogramError NoSolutionError"
    " OutOfMemoryError ParseError PuzzleError",
    "formats.reading": "parse read read_all",
    "formats.writers": "write",
    "formats.writing": "to_text",
    "grid": "Grid",
    "library.shelf": "library_puzzles",
    "typos.diagnosis": "Diagnosis Fix diagnose",
    "logic.explaining": "Explanation explain",
    "logic.grading": "Grading grade",
    "logic.hints": "Hint hint",
    "logic.steps": "Argument Level Mark Step",
    "puzzle": "Puzzle",
    "scanning.scanner": "scan",
    "scanning.scans": "Doubt Scan",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                globals()[name] = getattr(import_module(f"nonokit.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'nonokit' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
