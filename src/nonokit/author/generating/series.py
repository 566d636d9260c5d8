"""New puzzles, at the grade asked for."""

import itertools
import math
from collections.abc import Iterable, Iterator
from hashlib import sha256
from random import Random
from typing import NamedTuple, Self

from nonokit.author.draft import Draft
from nonokit.author.gate import gated
from nonokit.author.generating.blobs import Draw, random_blobs
from nonokit.author.generating.patches import PALETTE, in_patches, painted, uses_every_color
from nonokit.author.generating.steering import Pausing, steer, tidy
from nonokit.author.options import Size, level_of, sides_of
from nonokit.engine.limits import Limits
from nonokit.engine.options import check_whole
from nonokit.errors import LimitError, OptionError
from nonokit.logic.grading import grade as grade_puzzle
from nonokit.logic.levels import Level
from nonokit.puzzle import Puzzle

MAX_SIDE, MAX_COLORS = 50, len(PALETTE)
# One puzzle may take this much work, and as much again for each 250 cells.
_WORK = 2_000_000
# In a grid of up to this many cells, a lone cell is a feature and not a speck.
_TINY = 36
# Generating gives up after this many repeats in a row, and ten more for each puzzle made.
_REPEATS = 500

# Each grade is most often found near this share of filled cells and this coarseness of shapes.
_STARTS = {
    None: (0.55, 0.8),
    Level.EASY: (0.6, 0.8),
    Level.MEDIUM: (0.55, 0.8),
    Level.HARD: (0.52, 0.8),
    Level.EXPERT: (0.46, 0.7),
    Level.LOOKAHEAD: (0.42, 0.7),
}


def generate(
    size: Size = 15,
    *,
    count: int = 1,
    grade: str | None = None,
    seed: int = 0,
    margins: bool = False,
    colors: int = 1,
) -> Iterator[Puzzle]:
    """Yields `count` different fair puzzles, each with its goal, the same ones for the same seed.

    They have exactly the `grade`, or without one any that line logic solves. Raises LimitError,
    after those that it could make, if the size has too few puzzles of that grade.

    A row or column at the border is empty only with `margins`. Each puzzle uses all of its
    `colors`, and with one it is black and white.
    """
    recipe = Recipe.checked(size, grade, seed, margins, colors)
    check_whole("count", count, 0)
    return recipe.distinct(map(recipe.puzzle, itertools.count(), itertools.repeat(Limits())), count)


def annotations_of(puzzle: Puzzle) -> dict[str, object]:
    """Returns what is written beside a generated puzzle, in a format that has room for it."""
    grading = grade_puzzle(puzzle)
    return {"id": id_of(puzzle), "grade": grading.level, "effort": grading.effort}


def id_of(puzzle: Puzzle) -> str:
    """The id depends on the picture alone, so a puzzle keeps it in every series and release."""
    digest = sha256("".join(puzzle.goal or ()).encode()).hexdigest()
    return f"{puzzle.width}x{puzzle.height}-{digest[:12]}"


class Recipe(NamedTuple):
    """An endless numbered series of puzzles, any of which can be made without the others."""

    width: int
    height: int
    level: Level | None
    seed: int
    margins: bool
    colors: int

    @classmethod
    def checked(cls, size: Size, grade: str | None, seed: int, margins: bool, colors: int) -> Self:
        sides = sides_of(size, MAX_SIDE)
        check_whole("seed", seed)
        check_whole("colors", colors, 1)
        if colors > MAX_COLORS:
            raise OptionError(f"{{}} must be {MAX_COLORS} or less, not {colors}", "colors")
        level = None if grade is None else level_of(grade)
        return cls(sides[0], sides[-1], level, seed, margins, colors)

    def puzzle(self, number: int, limits: Limits) -> Puzzle | None:
        """Returns the puzzle with this number, or None if the work runs out."""
        making = self.making(number, limits)
        try:
            while True:
                next(making)
        except StopIteration as end:
            puzzle: Puzzle | None = end.value
            return puzzle

    def making(self, number: int, limits: Limits) -> Pausing[Puzzle | None]:
        """The same, for a caller that has other things to do meanwhile."""
        width, height, level = self.width, self.height, self.level
        if self.colors > width * height:
            return None
        # Of Random's methods, only random() promises the same numbers in every version of Python.
        draw = Random(f"{width} {height} {level} {self.seed:x} {number}").random
        lowest, highest = (level.rank, level.rank) if level else (0, Level.EXPERT.rank)
        filled, coarseness = _STARTS[level]
        grain = coarseness * math.sqrt(math.sqrt(width * height))
        work = _WORK * (1 + width * height / 250)
        # A tiny grid needs all the variety that it can get.
        spread = max(0.1, 6 / (width * height))
        while work > 0:
            yield
            draft = self._picture(filled + spread * (draw() - 0.5), grain, draw)
            draft.limits = limits.within()
            excess = yield from steer(draft, lowest, highest, draw)
            if not excess:
                if width * height > _TINY:
                    yield from tidy(draft, lowest, highest)
                puzzle = painted(draft) if self.colors > 1 else Puzzle.from_goal(draft.grid())
                if uses_every_color(draft) and (self.margins or _reaches_borders(puzzle)):
                    return gated(puzzle, lookahead=level is Level.LOOKAHEAD, limits=limits)
            # Fuller and coarser pictures are easier.
            filled = min(max(filled + 0.01 * excess, 0.35), 0.7)
            grain = min(max(grain * (1 + 0.06 * excess), 1), max(width, height))
            work -= draft.work
        return None

    def _picture(self, filled: float, grain: float, draw: Draw) -> Draft:
        shape = random_blobs(self.width, self.height, filled, grain, draw)
        return in_patches(shape, self.colors, grain, draw) if self.colors > 1 else shape

    def distinct(self, series: Iterable[Puzzle | None], count: int) -> Iterator[Puzzle]:
        """Yields the first `count` different puzzles of the series."""
        seen: set[str] = set()
        puzzles, repeats = iter(series), 0
        while len(seen) < count:
            puzzle = next(puzzles)
            if puzzle is None or repeats > _REPEATS + 10 * len(seen):
                raise LimitError(self.shortfall(len(seen), count))
            repeats += 1
            if (picture := str(puzzle.goal)) not in seen:
                seen.add(picture)
                repeats = 0
                yield puzzle

    def shortfall(self, found: int, count: int) -> str:
        kind = f"{self.level or 'fair'} {self.width}×{self.height}"
        if self.colors > 1:
            kind += f" {self.colors}-colour"
        if found:
            return f"found only {found:,} of {count:,} different {kind} puzzles; try a larger size"
        return f"found no {kind} puzzle, and there may be none; try another size or grade"


def _reaches_borders(puzzle: Puzzle) -> bool:
    return all(lines[end] for lines in (puzzle.rows, puzzle.columns) for end in (0, -1))
