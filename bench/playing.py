"""Real puzzles, and players who ask for one hint after another."""

from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from random import Random

import nonokit
from nonokit.grid import BLANK, UNKNOWN

_SCATTERED_BOARDS = 20


class Player(StrEnum):
    CAREFUL = "careful"
    """This player starts from an empty board, and marks all that each hint says."""
    PAINTER = "painter"
    """This player does the same, but draws a cross only when a hint gives nothing to paint."""
    SCATTERED = "scattered"
    """This player asks on several boards, which each have a random part of the solution marked."""


def shuffled(path: Path | None, seed: int) -> Iterator[nonokit.Puzzle]:
    """Yields the puzzles of a file, of a folder or else of the library, in a seeded order."""
    random = Random(seed)
    if path and path.is_dir():
        files = sorted(file for file in path.rglob("*") if file.is_file())
        random.shuffle(files)
        for file in files:
            yield from shuffled(file, seed)
    else:
        puzzles = list(nonokit.read_all(path) if path else nonokit.library_puzzles().values())
        random.shuffle(puzzles)
        yield from puzzles


def hints_for(
    player: Player, puzzle: nonokit.Puzzle, skip_obvious: bool, random: Random
) -> Iterator[nonokit.Hint]:
    """Yields each hint that gives the player a step."""
    if player is Player.SCATTERED:
        boards = _scattered_boards(puzzle, random)
        hints = (nonokit.hint(puzzle, board, skip_obvious=skip_obvious) for board in boards)
        yield from (hint for hint in hints if hint.kind == "step")
        return
    marks = [[UNKNOWN] * puzzle.width for _ in puzzle.rows]
    while True:
        hint = nonokit.hint(puzzle, map("".join, marks), skip_obvious=skip_obvious)
        if hint.kind != "step":
            return
        yield hint
        made = hint.cells
        if player is Player.PAINTER:
            made = tuple(mark for mark in made if mark.value != BLANK) or made
        for row, column, value in made:
            marks[row][column] = value


def _scattered_boards(puzzle: nonokit.Puzzle, random: Random) -> Iterator[list[str]]:
    solution = nonokit.solve(puzzle, first=True).solution
    if solution is None:
        return
    for number in range(_SCATTERED_BOARDS):
        share = number / _SCATTERED_BOARDS
        yield [
            "".join(cell if random.random() < share else UNKNOWN for cell in row)
            for row in solution
        ]
