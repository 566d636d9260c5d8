"""A nonogram toolkit. The public API is what `__all__` lists, and nothing else."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nonokit.batch.solving import solve_many
    from nonokit.engine.asynchronous import solve_async
    from nonokit.engine.options import SolveOptions
    from nonokit.engine.result import Limit, Result, Verdict
    from nonokit.engine.solving import solutions, solve
    from nonokit.errors import (
        EngineError,
        LimitError,
        NonogramError,
        NoSolutionError,
        OutOfMemoryError,
        ParseError,
        PuzzleError,
    )
    from nonokit.formats.reading import parse, read, read_all
    from nonokit.grid import Grid
    from nonokit.puzzle import Block, Line, Puzzle

__version__ = "0.1.0"

__all__ = [
    "Block",
    "EngineError",
    "Grid",
    "Limit",
    "LimitError",
    "Line",
    "NoSolutionError",
    "NonogramError",
    "OutOfMemoryError",
    "ParseError",
    "Puzzle",
    "PuzzleError",
    "Result",
    "SolveOptions",
    "Verdict",
    "parse",
    "read",
    "read_all",
    "solutions",
    "solve",
    "solve_async",
    "solve_many",
]

# Each name is imported on first use, so that a command pays only for what it needs.
_HOMES = {
    "batch.solving": "solve_many",
    "engine.asynchronous": "solve_async",
    "engine.options": "SolveOptions",
    "engine.result": "Limit Result Verdict",
    "engine.solving": "solutions solve",
    "errors": "EngineError LimitError NonogramError NoSolutionError OutOfMemoryError ParseError"
    " PuzzleError",
    "formats.reading": "parse read read_all",
    "grid": "Grid",
    "puzzle": "Block Line Puzzle",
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
