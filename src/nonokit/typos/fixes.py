"""An edit to one clue, proposed to mend a puzzle."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from nonokit.clues import Axis, Block, Clue, Line, clue_as_lists, clue_text
from nonokit.engine.result import Verdict
from nonokit.errors import PuzzleError, quoted
from nonokit.grid import UNKNOWN, Grid
from nonokit.puzzle import Puzzle
from nonokit.variants import refuse_variant

Action = Literal["replace", "insert", "remove"]


@dataclass(frozen=True, kw_only=True)
class Fix:
    action: Action
    axis: Axis
    line: int
    """From 0. For `insert`, the number that the new line takes."""
    clue: Clue
    """The clue that was probably meant or, for `remove`, the one that goes."""
    verdict: Verdict
    """The verdict after the fix, or after both of a pair: `unique`, `multiple` or `solved`."""
    slip: str
    """What went wrong, such as "a number off by one"."""
    text: str
    solution: Grid = field(repr=False)
    """A picture that the puzzle then has."""

    def apply(self, puzzle: Puzzle) -> Puzzle:
        """The mended puzzle. It keeps its goal only if that still fits the clues."""
        refuse_variant(puzzle.variant, "a typo's fix")
        mended = edited(puzzle, self.action, Line(self.axis, self.line), self.clue)
        if puzzle.goal and mended.is_solution(puzzle.goal):
            return mended.replace(goal=puzzle.goal)
        return mended

    def to_fields(self) -> dict[str, Any]:
        """The fix as JSON writes it."""
        return vars(self) | {
            "clue": clue_as_lists(self.clue),
            "verdict": self.verdict.value,
            "solution": list(self.solution),
        }

    @classmethod
    def from_fields(cls, fields: Mapping[str, Any]) -> Self:
        """The fix that `to_fields` described."""
        try:
            clue = tuple(Block(*n) if isinstance(n, list) else Block(n) for n in fields["clue"])
            verdict, solution = Verdict(fields["verdict"]), Grid(fields["solution"])
            return cls(**{**fields, "clue": clue, "verdict": verdict, "solution": solution})
        except (KeyError, TypeError, ValueError):
            raise PuzzleError(f"{quoted(fields)} does not describe a fix") from None


def clues_of(puzzle: Puzzle, axis: Axis) -> tuple[Clue | None, ...]:
    return puzzle.rows if axis == "row" else puzzle.columns


def cells_of(grid: Grid, line: Line) -> str:
    if line.axis == "row":
        return grid.rows[line.number]
    return "".join(grid.rows)[line.number :: grid.width]


def edited(puzzle: Puzzle, action: Action, line: Line, clue: Clue | None) -> Puzzle:
    """The puzzle with one line changed, and without its goal."""
    rows, columns = list(puzzle.rows), list(puzzle.columns)
    clues = rows if line.axis == "row" else columns
    if not 0 <= line.number < len(clues) + (action == "insert"):
        raise PuzzleError(f"the fix is for {line}, which this puzzle does not have")
    gone = slice(line.number, line.number + (action != "insert"))
    clues[gone] = [] if action == "remove" else [clue]
    grids = {
        name: _resized(grid, line, 1 if action == "insert" else -1)
        for name, grid in (("givens", puzzle.givens), ("saved", puzzle.saved))
        if grid and action != "replace"
    }
    return puzzle.replace(rows=rows, columns=columns, goal=None, **grids)


def question_for(puzzle: Puzzle, action: Action, line: Line, clue: Clue) -> str:
    """The question that a fix asks."""
    clues, meant = clues_of(puzzle, line.axis), clue_text(clue)
    name, previous = str(line).capitalize(), Line(line.axis, line.number - 1)
    if action == "insert":
        place = f"after {previous}" if line.number else f"before {line}"
        return f"Did you leave out a {line.axis} {place}? It would read {meant}."
    if action == "remove":
        if line.number and clues[line.number - 1] == clue:
            return f"{name} reads {meant}, the same as {previous}. Did you type it twice?"
        return f"{name} reads {meant}. Does it belong in this puzzle?"
    typed = clues[line.number]
    said = "has no clue" if typed is None else f"reads {clue_text(typed)}"
    return f"{name} {said}. Did you mean {meant}?"


def _resized(grid: Grid, line: Line, change: int) -> Grid:
    """The grid with an undecided line put in, or with a line taken out."""
    across, number = line.axis == "row", line.number
    lines = list(grid.rows if across else grid.columns)
    lines[number : number + (change < 0)] = [UNKNOWN * len(lines[0])] if change > 0 else []
    narrowed = {}
    for (r, c), options in grid.narrowed.items():
        place = r if across else c
        if change > 0 or place != number:
            if place >= number:
                place += change
            narrowed[(place, c) if across else (r, place)] = options
    return Grid(lines if across else Grid(lines).columns, narrowed)
