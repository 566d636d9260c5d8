"""A nonogram toolkit. The public API is what `__all__` lists, and nothing else."""

from importlib import import_module
from typing import TYPE_CHECKING

from nonokit.version import __version__ as __version__

# Type checkers read these imports, in which `as` marks a name as exported.
if TYPE_CHECKING:
    from nonokit.author.generating.generated import GeneratedPuzzle as GeneratedPuzzle
    from nonokit.author.making.job import MakeOptions as MakeOptions
    from nonokit.author.making.result import Made as Made
    from nonokit.author.making.result import MakeWarning as MakeWarning
    from nonokit.author.pictures import from_picture as from_picture
    from nonokit.author.pictures import make as make
    from nonokit.author.repairing import Repair as Repair
    from nonokit.author.repairing import repair as repair
    from nonokit.batch.checking import check as check
    from nonokit.batch.duplicates import Duplicate as Duplicate
    from nonokit.batch.generating import generate as generate
    from nonokit.batch.making import MakeFailure as MakeFailure
    from nonokit.batch.making import make_many as make_many
    from nonokit.batch.report import Report as Report
    from nonokit.batch.solving import solve_many as solve_many
    from nonokit.blots import Blot as Blot
    from nonokit.clues import Block as Block
    from nonokit.clues import Line as Line
    from nonokit.drawing.rendering import render as render
    from nonokit.engine.asynchronous import solve_async as solve_async
    from nonokit.engine.options import SolveOptions as SolveOptions
    from nonokit.engine.result import Limit as Limit
    from nonokit.engine.result import Result as Result
    from nonokit.engine.result import Verdict as Verdict
    from nonokit.engine.solving import solutions as solutions
    from nonokit.engine.solving import solve as solve
    from nonokit.errors import EngineError as EngineError
    from nonokit.errors import LimitError as LimitError
    from nonokit.errors import MissingExtraError as MissingExtraError
    from nonokit.errors import NonogramError as NonogramError
    from nonokit.errors import NoSolutionError as NoSolutionError
    from nonokit.errors import OutOfMemoryError as OutOfMemoryError
    from nonokit.errors import ParseError as ParseError
    from nonokit.errors import PuzzleError as PuzzleError
    from nonokit.formats.reading import parse as parse
    from nonokit.formats.reading import read as read
    from nonokit.formats.reading import read_all as read_all
    from nonokit.formats.signatures import FormatName as FormatName
    from nonokit.formats.writers import write as write
    from nonokit.formats.writing import to_text as to_text
    from nonokit.grid import Grid as Grid
    from nonokit.grid import GridLike as GridLike
    from nonokit.library.catalog import library_puzzles as library_puzzles
    from nonokit.logic.explaining import Explanation as Explanation
    from nonokit.logic.explaining import explain as explain
    from nonokit.logic.grading import Grading as Grading
    from nonokit.logic.grading import grade as grade
    from nonokit.logic.hinting.asking import hint as hint
    from nonokit.logic.hinting.hints import Hint as Hint
    from nonokit.logic.levels import Grade as Grade
    from nonokit.logic.levels import Level as Level
    from nonokit.logic.line.line_facts import Extent as Extent
    from nonokit.logic.line.line_facts import LineFacts as LineFacts
    from nonokit.logic.line.line_facts import Rule as Rule
    from nonokit.logic.line.line_facts import Run as Run
    from nonokit.logic.scoring import Score as Score
    from nonokit.logic.scoring import score as score
    from nonokit.logic.steps import Argument as Argument
    from nonokit.logic.steps import Mark as Mark
    from nonokit.logic.steps import Step as Step
    from nonokit.logic.technique_names import TechniqueName as TechniqueName
    from nonokit.printing.booklets import booklet as booklet
    from nonokit.printing.sheets import sheet as sheet
    from nonokit.printing.words import Words as Words
    from nonokit.printing.worked_solutions import worked_solution as worked_solution
    from nonokit.puzzle import Puzzle as Puzzle
    from nonokit.scanning.pages import IncompleteScanError as IncompleteScanError
    from nonokit.scanning.scanner import scan as scan
    from nonokit.scanning.scans import Doubt as Doubt
    from nonokit.scanning.scans import Scan as Scan
    from nonokit.triddler import Triddler as Triddler
    from nonokit.typos.diagnosis import Diagnosis as Diagnosis
    from nonokit.typos.diagnosis import Fix as Fix
    from nonokit.typos.diagnosis import diagnose as diagnose
    from nonokit.variants import Variant as Variant
    from nonokit.web.builder.sites import build_site as build_site

# At run time each name is imported from its module on first use, so that a command pays only for
# what it needs. lazy_loader would do that from a stub, but would make every start slower.
_HOMES = {
    "author.generating.generated": "GeneratedPuzzle",
    "author.making.job": "MakeOptions",
    "author.making.result": "Made MakeWarning",
    "author.pictures": "from_picture make",
    "author.repairing": "Repair repair",
    "batch.checking": "check",
    "batch.generating": "generate",
    "batch.duplicates": "Duplicate",
    "batch.making": "MakeFailure make_many",
    "batch.report": "Report",
    "batch.solving": "solve_many",
    "blots": "Blot",
    "clues": "Block Line",
    "drawing.rendering": "render",
    "engine.asynchronous": "solve_async",
    "engine.options": "SolveOptions",
    "engine.result": "Limit Result Verdict",
    "engine.solving": "solutions solve",
    "errors": "EngineError LimitError MissingExtraError NonogramError NoSolutionError"
    " OutOfMemoryError ParseError PuzzleError",
    "formats.reading": "parse read read_all",
    "formats.signatures": "FormatName",
    "formats.writers": "write",
    "formats.writing": "to_text",
    "grid": "Grid GridLike",
    "library.catalog": "library_puzzles",
    "logic.explaining": "Explanation explain",
    "logic.grading": "Grading grade",
    "logic.hinting.asking": "hint",
    "logic.hinting.hints": "Hint",
    "logic.levels": "Grade Level",
    "logic.line.line_facts": "Extent LineFacts Rule Run",
    "logic.scoring": "Score score",
    "logic.steps": "Argument Mark Step",
    "logic.technique_names": "TechniqueName",
    "printing.booklets": "booklet",
    "printing.sheets": "sheet",
    "printing.words": "Words",
    "printing.worked_solutions": "worked_solution",
    "puzzle": "Puzzle",
    "scanning.scanner": "scan",
    "scanning.pages": "IncompleteScanError",
    "scanning.scans": "Doubt Scan",
    "triddler": "Triddler",
    "typos.diagnosis": "Diagnosis Fix diagnose",
    "variants": "Variant",
    "web.builder.sites": "build_site",
}

if not TYPE_CHECKING:
    __all__ = sorted(name for names in _HOMES.values() for name in names.split())

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                globals()[name] = getattr(import_module(f"nonokit.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'nonokit' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
