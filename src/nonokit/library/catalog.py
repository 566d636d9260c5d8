"""Reads the library's puzzles from the text files in `pictures/`."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from nonokit.author.options import Size, sides_of
from nonokit.clues import MAX_SIDE
from nonokit.engine.limits import Limits
from nonokit.errors import PuzzleError, quoted
from nonokit.grid import Grid
from nonokit.logic.grading import solve_for_difficulty
from nonokit.logic.levels import Grade
from nonokit.puzzle import Puzzle

PICTURE_FILES = ("5x5", "10x10", "15x15", "large", "color", "challenges")
CHALLENGE = "lookahead"
GRADES = ("easy", "medium", "hard", "expert", CHALLENGE)


class Picture(NamedTuple):
    """A puzzle of the library. Programs refer to `id`, so it never names another grid."""

    id: str
    number: int
    """The site shows this on the picture's tile, so it never changes either."""
    title: str
    grade: str
    grid: Grid
    puzzle: Puzzle
    mirror_of: str | None = None

    def minutes(self) -> float:
        """The core works these out, so that they cannot fall behind its formula."""
        minutes = solve_for_difficulty(self.puzzle, Limits()).minutes
        assert minutes is not None, "every picture has one solution"
        return minutes


def library_puzzles(
    *,
    size: Size | None = None,
    grade: Grade | None = None,
    color: bool | None = None,
    mirrors: bool = False,
    challenges: bool = False,
) -> dict[str, Puzzle]:
    """The puzzles that come with nonokit, by id. Each has a title and a goal, and is fair.

    `size` is `(width, height)`, `"20x15"`, or one number for a square. `color` keeps only the
    colour puzzles if true, and only the others if false. `mirrors` adds the mirror image of each
    asymmetric picture. Line logic alone solves them all, unless `challenges`, or the grade
    `lookahead`, asks for those that need edge logic.
    """
    chosen = pictures(size=size, grade=grade, color=color, mirrors=mirrors, challenges=challenges)
    return {picture.id: picture.puzzle for picture in chosen}


def pictures(
    *,
    size: Size | None = None,
    grade: str | None = None,
    color: bool | None = None,
    mirrors: bool = False,
    challenges: bool = False,
) -> list[Picture]:
    """Returns the pictures that `library_puzzles` chooses, each with its grade."""
    if grade is not None and grade not in GRADES:
        raise PuzzleError(f"the library's grades are {', '.join(GRADES)}, not {quoted(grade)}")
    sides = None if size is None else sides_of(size, MAX_SIDE)
    return [
        picture
        for picture in _everything()
        if (not sides or (sides[0], sides[-1]) == (picture.puzzle.width, picture.puzzle.height))
        and grade in (None, picture.grade)
        and (color is None or bool(color) == bool(picture.puzzle.palette))
        and (challenges or grade or picture.grade != CHALLENGE)
        and (mirrors or not picture.mirror_of)
    ]


@cache
def _everything() -> tuple[Picture, ...]:
    folder = files("nonokit.library") / "pictures"
    texts = [(folder / f"{name}.txt").read_text(encoding="utf-8") for name in PICTURE_FILES]
    return tuple(
        picture for text in texts for part in text.split("\n\n") for picture in _read(part)
    )


def _read(paragraph: str) -> Iterator[Picture]:
    """Yields a picture, and then its mirror image if that differs."""
    lines = paragraph.splitlines()
    fields = dict(line.split(": ", 1) for line in lines if ": " in line)
    rows = lines[len(fields) :]
    name, title = fields["id"], fields["title"]
    palette = dict(color.split() for color in fields.get("palette", "").split(",") if color)

    def picture(name: str, title: str, grid: Grid, mirror_of: str | None = None) -> Picture:
        puzzle = Puzzle.from_goal(grid, palette=palette, title=title)
        return Picture(name, int(fields["number"]), title, fields["grade"], grid, puzzle, mirror_of)

    yield picture(name, title, Grid(rows))
    if (flipped := [row[::-1] for row in rows]) != rows:
        # Every rule reads a line the same from either end, so the grade carries over.
        yield picture(f"{name}-mirrored", f"{title} (mirrored)", Grid(flipped), mirror_of=name)
