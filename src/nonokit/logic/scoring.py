"""Judging an answer by the clues."""

from dataclasses import dataclass, field
from typing import Any

from nonokit.clues import Line, is_met_by
from nonokit.engine.options import check_puzzle
from nonokit.grid import UNKNOWN, Cell, Grid, GridLike, differing_cells
from nonokit.puzzle import Puzzle, check_grid, clues_drawn, geometry_of


@dataclass(frozen=True, kw_only=True)
class Score:
    """It is true if the answer solves the puzzle."""

    solved: bool
    """Whether every cell is decided, every line is met and every given cell is kept."""
    share: float
    """The part of the lines that are met, from 0 to 1. Those with a withheld clue do not count."""
    rows: tuple[bool, ...] = field(repr=False)
    """Whether each row is decided and has the blocks of its clue. A withheld clue is always met."""
    columns: tuple[bool, ...] = field(repr=False)
    """The same for each column, or for a triddler's rising and then falling lines."""
    failed_lines: tuple[Line, ...]
    """The lines that are not met, rows first."""
    wrong_givens: tuple[Cell, ...]
    """Each `(row, column)` where the answer has what the given cells rule out."""
    undecided: tuple[Cell, ...]
    """Each `(row, column)` that the answer leaves open."""

    def __bool__(self) -> bool:
        return self.solved

    def to_fields(self) -> dict[str, Any]:
        """The score as plain values, ready for JSON or a table."""
        return {
            "solved": self.solved,
            "share": self.share,
            "rows": list(self.rows),
            "columns": list(self.columns),
            "failed_lines": [line.to_fields() for line in self.failed_lines],
            "wrong_givens": [list(cell) for cell in self.wrong_givens],
            "undecided": [list(cell) for cell in self.undecided],
        }


def score(puzzle: Puzzle, grid: GridLike) -> Score:
    """Says whether an answer solves a puzzle, and which lines it meets.

    The puzzle's goal is never looked at, so each solution of an ambiguous puzzle counts. It raises
    PuzzleError if the answer has another size, or a character that the puzzle does not use.
    """
    check_puzzle(puzzle)
    answer, clues, geometry = check_grid(puzzle, grid, "answer"), puzzle.clues, geometry_of(puzzle)
    texts, drawn = geometry.texts("".join(answer.rows)), clues_drawn(puzzle, answer)
    met = tuple(
        clue is None or (UNKNOWN not in cells and is_met_by(clue, seen))
        for clue, cells, seen in zip(clues, texts, drawn, strict=True)
    )
    failed = tuple(geometry.line(number) for number in geometry.numbers if not met[number])
    stated = len(clues) - clues.count(None)
    undecided = tuple(
        (r, c) for r, row in enumerate(answer) for c, cell in enumerate(row) if cell == UNKNOWN
    )
    wrong_givens = _wrong_givens(answer, puzzle.givens) if puzzle.givens else ()
    return Score(
        solved=not (failed or wrong_givens or undecided),
        share=(stated - len(failed)) / stated if stated else 1.0,
        rows=met[: puzzle.height],
        columns=met[puzzle.height :],
        failed_lines=failed,
        wrong_givens=wrong_givens,
        undecided=undecided,
    )


def _wrong_givens(answer: Grid, givens: Grid) -> tuple[Cell, ...]:
    narrowed = givens.narrowed

    def is_ruled_out(cell: Cell) -> bool:
        options = narrowed.get(cell, givens[cell])
        return options != UNKNOWN and answer[cell] not in options + UNKNOWN

    return tuple(filter(is_ruled_out, differing_cells(answer, givens)))
