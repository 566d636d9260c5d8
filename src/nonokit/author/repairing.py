"""Making an unfair puzzle fair, by changing a few cells of its picture."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise, product
from operator import ne
from typing import Any

from nonokit.author.aim import Aim, Unmet
from nonokit.author.annealing import LARGE, cheapest_changes
from nonokit.author.colors import colors_in_use, set_apart
from nonokit.author.draft import Changes, Draft
from nonokit.author.gate import gated
from nonokit.author.hardening import hardened
from nonokit.author.locks import ambiguous_lock, fewest_changes, has_few_ways, numbered
from nonokit.author.shape import Shape
from nonokit.bitsets import members
from nonokit.chosen_cells import Cells
from nonokit.clues import clue_of
from nonokit.engine.base import Status
from nonokit.engine.limits import Limits
from nonokit.engine.options import check_puzzle, limits_from
from nonokit.engine.solver import Solver
from nonokit.errors import LimitError, NoSolutionError, PuzzleError
from nonokit.grid import BLANK, Cell, Grid, GridLike, differing_cells, is_meant_as_grid
from nonokit.logic.levels import Grade, Level
from nonokit.puzzle import Puzzle, fields_of
from nonokit.variants import Variant, refuse_variant

# A repair may take this much work, and more in proportion on a large grid.
_WORK = 4_000_000
# This many solutions are looked at, to find the picture that was meant.
_SOLUTIONS = 200


class LockedOut(Unmet):
    """The search found no repair within the locks, though there may be one."""


@dataclass(frozen=True, kw_only=True)
class Repair:
    puzzle: Puzzle = field(repr=False)
    """The fair puzzle. Its goal is `after`."""
    before: Grid
    after: Grid
    recolored: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The old value of each colour that was changed, because a player could not tell it apart."""

    @property
    def changes(self) -> tuple[Cell, ...]:
        """Each `(row, column)` that was changed."""
        return differing_cells(self.before, self.after)

    def to_fields(self) -> dict[str, Any]:
        """The fair puzzle as JSON writes it, with the picture `before` and the `changes`."""
        return fields_of(self.puzzle) | {
            "before": list(self.before.rows),
            "changes": [[*cell, self.after[cell]] for cell in self.changes],
        }


def repair(
    puzzle: Puzzle | GridLike,
    *,
    grade: Grade = "expert",
    exact_grade: bool = False,
    effort: int = 1,
    seed: int = 0,
    timeout: float | None = None,
    locked: Cells | None = None,
) -> Repair:
    """Changes as few cells as it can, and the mildest, to make a puzzle fair at `grade` or below.

    A symmetric picture stays symmetric, no border line is emptied and no thin part is lost, unless
    the locks or givens forbid that. A colour that a player could not tell from another, or from the
    paper, is changed just enough.

    With `exact_grade`, a picture that is too easy is made harder by moving its edges a little. If
    that does not reach `grade`, it raises LimitError.

    An `effort` of n searches n times as long. The result is the same for the same `seed`, unless a
    `timeout` hurries the search. If that leaves no time to find a repair and check it, it raises
    LimitError.

    No cell in `locked`, which is `(row, column)` pairs or a grid, is changed. It raises
    NoSolutionError if the locks leave no repair, and LimitError if it finds none but cannot rule
    one out. It refuses a puzzle with blots or glued triangles, and a triddler.
    """
    if not isinstance(puzzle, Puzzle):
        puzzle = Puzzle.from_goal(puzzle) if is_meant_as_grid(puzzle) else check_puzzle(puzzle)
    refuse_variant(puzzle.variant, "repair")
    aim = Aim.checked(grade, exact_grade, effort, seed)
    return repair_within(puzzle, aim, limits_from(timeout), () if locked is None else locked)


def repair_within(
    puzzle: Puzzle,
    aim: Aim,
    limits: Limits,
    locked: Cells = (),
    gentle: bool = False,
) -> Repair:
    """A puzzle with blots or glued triangles is passed on if it needs no cell changed."""
    locks = numbered(locked, puzzle)
    if locks:
        refuse_variant(puzzle.variant, "locking cells")
    before = after = picture_of(puzzle, limits)
    mended = puzzle.replace(goal=before)
    if puzzle.variant:
        _refuse_unless_met(puzzle, puzzle.variant, aim, limits)
    elif not _meets(puzzle, aim, limits):
        draft = Draft.of(mended, limits, locks)
        changes = _changes(draft, aim, gentle)
        if aim.too_easy:
            changes = hardened(draft, changes, aim)
        for change in changes.items():
            draft.paint(*change)
        after = draft.grid()
        mended = puzzle.replace(
            rows=map(clue_of, after.rows),
            columns=map(clue_of, after.columns),
            goal=after,
            givens=Grid(puzzle.givens.rows) if puzzle.givens else None,
        )
    new_colors = set_apart(colors_in_use(puzzle.palette, after), limits)
    if new_colors:
        mended = mended.replace(palette={**puzzle.palette, **new_colors})
    return Repair(
        puzzle=gated(mended, lookahead=aim.level is Level.LOOKAHEAD, limits=limits),
        before=before,
        after=after,
        recolored={letter: puzzle.palette[letter] for letter in new_colors},
    )


def _refuse_unless_met(puzzle: Puzzle, variant: Variant, aim: Aim, limits: Limits) -> None:
    if aim.too_easy and _finishes(puzzle, aim.too_easy, limits):
        raise PuzzleError(
            f"the puzzle is easier than {aim.level},"
            f" and hardening does not apply to {variant.phrase}"
        )
    with Solver(puzzle) as solver:
        if solver.deduce(aim.level.rank, limits) is not Status.FOUND:
            place = _place(next(members(solver.open_cells())), puzzle.width)
            raise PuzzleError(
                f"logic stalls round {place} at the grade {aim.level},"
                f" and repair does not apply to {variant.phrase}"
            )


def _place(cell: int, width: int) -> str:
    return f"row {cell // width + 1}, column {cell % width + 1}"


def _changes(draft: Draft, aim: Aim, gentle: bool) -> Changes:
    if draft.locked and (cell := ambiguous_lock(draft)) is not None:
        place = _place(cell, draft.width)
        raise NoSolutionError(
            f"the locks leave no repair: the locked cells round {place} fit their clues in"
            " two ways, whatever the others are; unlock some there, or give one to the player"
        )
    level, tried_all = aim.level, has_few_ways(draft)
    work = int(_WORK * min(max(len(draft.cells) / LARGE, 1), 8))

    symmetric = draft.kept_symmetric()
    pictures = [symmetric, draft] if symmetric.mirrors else [draft]
    # Only fixed cells can force a repair to give up the symmetry or, last of all, the shape.
    for shape, picture in product([Shape(draft), None], pictures):
        if tried_all:
            changes = fewest_changes(picture, shape, level.rank)
        else:
            changes = cheapest_changes(picture, shape, aim, work, gentle)
        if changes is not None:
            return changes
    stuck = list(members(draft.stuck(level.rank)))
    cell = next((cell for cell in stuck if cell in draft.locked), stuck[0])
    advice = f"logic stalls round {_place(cell, draft.width)}, so unlock some cells there"
    # Lookahead may have been cut short, so its failure proves nothing.
    if tried_all and level is not Level.LOOKAHEAD:
        raise NoSolutionError(f"the locks leave no repair at the grade {level}: {advice}")
    raise LockedOut(f"the locks leave no repair that could be found at the grade {level}: {advice}")


def picture_of(puzzle: Puzzle, limits: Limits) -> Grid:
    """Returns the goal or, if there is none, the smoothest of the first solutions."""
    refuse_variant(puzzle.variant, "making a puzzle", Variant.BLOTS, Variant.TRIANGLES)
    if puzzle.goal:
        if not puzzle.is_solution(puzzle.goal):
            raise PuzzleError("the puzzle's goal does not fit its clues, so one of them is wrong")
        return puzzle.goal
    found: dict[Grid, int] = {}
    limits = limits.share_of_time(1 / 4).within(budget=2 * _WORK)
    with suppress(LimitError), Solver(puzzle) as solver:
        while len(found) < _SOLUTIONS and (solution := solver.next_solution(limits)):
            found[solution] = _roughness(solution)
        if not found:
            raise NoSolutionError(
                "the puzzle has no solution, so there is no picture to repair;"
                " diagnose looks for a mistyped clue"
            )
    if not found:
        raise LimitError("no solution was found in good time; give the puzzle its goal")
    return min(found, key=found.__getitem__)


def _meets(puzzle: Puzzle, aim: Aim, limits: Limits) -> bool:
    if aim.too_easy and _finishes(puzzle, aim.too_easy, limits):
        return False
    return _finishes(puzzle, aim.level, limits)


def _finishes(puzzle: Puzzle, level: Level, limits: Limits) -> bool:
    with suppress(LimitError), Solver(puzzle) as solver:
        return solver.deduce(level.rank, limits.within(budget=_WORK)) is Status.FOUND
    return False


def _roughness(grid: Grid) -> int:
    # Every solution has the same runs along its lines, so only the diagonals tell them apart.
    # A blank margin keeps ink on the border from seeming smoother for its fewer neighbours.
    margin = BLANK * (grid.width + 2)
    pairs = pairwise([margin, *(BLANK + row + BLANK for row in grid.rows), margin])
    return sum(sum(map(ne, up, low[1:])) + sum(map(ne, up[1:], low)) for up, low in pairs)
