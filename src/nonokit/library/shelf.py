"""The library's puzzles, read from the text files in `pictures/`."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from nonokit.errors import PuzzleError, quoted
from nonokit.puzzle import Puzzle

SHELVES = ("5x5", "10x10", "15x15", "large", "color")
GRADES = ("easy", "medium", "hard", "expert")
MIRRORED = "-mirrored"


class Picture(NamedTuple):
    """A puzzle of the library. Saved games refer to `id`, so it never names another grid."""

    id: str
    grade: str
    puzzle: Puzzle
    mirror_of: str | None = None


def library_puzzles(
    *,
    size: int | tuple[int, int] | None = None,
    grade: str | None = None,
    color: bool | None = None,
    mirrors: bool = False,
) -> dict[str, Puzzle]:
    """The puzzles that come with nonokit, by id. Each has a title and a goal, and is fair.

    `size` is `(width, height)`, or one number for a square. `color` keeps only the colour puzzles
    if true, and only the others if false. `mirrors` adds each asymmetric picture's mirror image.
    """
    chosen = pictures(size=size, grade=grade, color=color, mirrors=mirrors)
    return {picture.id: picture.puzzle for picture in chosen}


def pictures(
    *,
    size: int | tuple[int, int] | None = None,
    grade: str | None = None,
    color: bool | None = None,
    mirrors: bool = False,
) -> list[Picture]:
    """What `library_puzzles` chooses, with each one's grade."""
    if grade is not None and grade not in GRADES:
        raise PuzzleError(f"the library's grades are {', '.join(GRADES)}, not {quoted(grade)}")
    sides = None if size is None else _sides(size)
    return [
        picture
        for picture in _everything()
        if sides in (None, (picture.puzzle.width, picture.puzzle.height))
        and grade in (None, picture.grade)
        and (color is None or bool(color) == bool(picture.puzzle.palette))
        and (mirrors or not picture.mirror_of)
    ]


def _sides(size: object) -> tuple[int, ...]:
    sides = tuple(size) if isinstance(size, tuple | list) else (size, size)
    if len(sides) != 2 or not all(type(side) is int and side > 0 for side in sides):
        raise PuzzleError(f"a size is a number or (width, height), from 1 up, not {quoted(size)}")
    return sides


@cache
def _everything() -> tuple[Picture, ...]:
    folder = files("nonokit.library") / "pictures"
    texts = [(folder / f"{shelf}.txt").read_text(encoding="utf-8") for shelf in SHELVES]
    return tuple(
        picture for text in texts for part in text.split("\n\n") for picture in _read(part)
    )


def _read(paragraph: str) -> Iterator[Picture]:
    """A picture, and then its mirror image if that differs."""
    lines = paragraph.splitlines()
    fields = dict(line.split(": ", 1) for line in lines if ": " in line)
    rows = lines[len(fields) :]
    name, title, grade = fields["id"], fields["title"], fields["grade"]
    palette = dict(color.split() for color in fields.get("palette", "").split(",") if color)
    puzzle = Puzzle.from_goal(rows, palette=palette, title=title)
    yield Picture(name, grade, puzzle)
    if (flipped := [row[::-1] for row in rows]) != rows:
        # Every rule reads a line the same from either end, so the grade carries over.
        mirror = Puzzle.from_goal(flipped, palette=palette, title=f"{title} (mirrored)")
        yield Picture(name + MIRRORED, grade, mirror, mirror_of=name)
