"""The rules of blots and of glued triangles, each with a worked example and its first positions."""

from typing import NamedTuple

from nonokit.clues import ClueLike
from nonokit.logic.figures.illustrations import illustrated
from nonokit.logic.hinting.asking import hint
from nonokit.logic.lessons import Lesson
from nonokit.logic.scenes import Scene
from nonokit.puzzle import Puzzle
from nonokit.variants import Variant


class _Text(NamedTuple):
    rule: str
    solved: Puzzle
    """Its goal shows how such clues are read."""
    reading: str
    example: Puzzle
    """The solver's own words explain its easiest move."""


def _row(clue: ClueLike, cells: str) -> Puzzle:
    return Puzzle([clue], [None] * len(cells), givens=[cells])


def _column(clue: ClueLike, cells: str) -> Puzzle:
    return Puzzle([None] * len(cells), [clue], givens=[*cells])


_BLOT = "?", "#"
_TEXTS = {
    Variant.BLOTS: _Text(
        "A blot of ink hides a number. Its block is still there, in its place among the others"
        " and with the usual gaps, but it may have any length from 1. So when you push"
        " blocks, count a blot as 1. Never cross the cell next to it just because it looks done.",
        Puzzle(
            [[_BLOT], [1, _BLOT], [5]],
            [[3], [_BLOT, 1], [1, 1], [3], [2]],
            goal=["####.", "#..##", "#####"],
        ),
        "The blot in row 1 hides a 4. In row 2 it is a 2, and in column 2 only a 1.",
        _row([_BLOT, 4], "????????"),
    ),
    Variant.TRIANGLES: _Text(
        "A block may have a half cell glued to either end, and its clue shows its shape. The"
        " number counts only the full cells, so ◢2◣ takes four cells. Two blocks need no gap if"
        " either has a half cell where they meet. A half cell is in the clues of both its row and"
        " its column. To paint one, choose its shape first.",
        Puzzle.from_goal([".◢◣..", "◢##◣◢", "◥##◤◥"]),
        "Row 2 has ◢2◣ and a lone ◢, which touch. Column 2 has ◢2, read downwards.",
        _row(["◢2◣", "◢1"], "??????"),
    ),
}

FIRST_POSITIONS = {
    Variant.BLOTS: (
        _row([3, _BLOT], "??????"),
        _row([_BLOT], "??#???#?"),
        _column([_BLOT, 3], "###?????"),
    ),
    Variant.TRIANGLES: (
        _row(["◢2◣"], ".????."),
        _row(["◥1◤", 2], "?????"),
        _column(["◢3◥"], "???????"),
        Puzzle.from_goal([".◢#◣.", "◢###◣", ".#.#."], givens=["?????"] * 3).replace(goal=None),
    ),
}
"""Each shows one side of its rule, which a position found by chance might not."""


def variant_lesson(variant: Variant) -> Lesson:
    rule, solved, reading, puzzle = _TEXTS[variant]
    found = hint(puzzle)
    assert found.step
    example = illustrated(solved, solved.goal, [Scene(reading)])
    example += illustrated(puzzle, None, found.scenes[1:])
    return Lesson(variant.value, rule, puzzle, found.step.level, tuple(example))
