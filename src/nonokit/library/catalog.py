"""Reads the library's puzzles from the text files in `pictures/`."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple

from nonokit.author.options import Size, sides_of
from nonokit.clues import MAX_SIDE
from nonokit.engine.limits import Limits
from nonokit.errors import PuzzleError, quoted
from nonokit.grid import Grid
from nonokit.library.designs import Design
from nonokit.logic.grading import solve_for_difficulty
from nonokit.logic.levels import Grade
from nonokit.puzzle import Puzzle
from nonokit.variants import Variant

PICTURE_FILES = ("5x5", "10x10", "15x15", "large", "color", "challenges", "blots", "triangles")
CHALLENGE = "lookahead"
GRADES = ("easy", "medium", "hard", "expert", CHALLENGE)
VARIANTS = (Variant.BLOTS.value, Variant.TRIANGLES.value, "any")
"""The choices of `variant`."""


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

    def minutes(self) -> float | None:
        """The core works these out, so that they cannot fall behind it. A variant has none."""
        return solve_for_difficulty(self.puzzle, Limits()).minutes


def library_puzzles(
    *,
    size: Size | None = None,
    grade: Grade | None = None,
    color: bool | None = None,
    mirrors: bool = False,
    challenges: bool = False,
    variant: Variant | Literal["blots", "triangles", "any"] | None = None,
) -> dict[str, Puzzle]:
    """The puzzles that come with nonokit, by id. Each has a title and a goal, and is fair.

    `size` is `(width, height)`, `"20x15"`, or one number for a square. `color` keeps only the
    colour puzzles if true, and only the others if false. `mirrors` adds the mirror image of each
    asymmetric picture. Line logic alone solves them all, unless `challenges`, or the grade
    `lookahead`, asks for those that need edge logic. They are all ordinary puzzles, unless
    `variant` asks for those with `"blots"`, those with `"triangles"`, or `"any"` kind.
    """
    chosen = pictures(
        size=size, grade=grade, color=color, mirrors=mirrors, challenges=challenges, variant=variant
    )
    return {picture.id: picture.puzzle for picture in chosen}


def pictures(
    *,
    size: Size | None = None,
    grade: str | None = None,
    color: bool | None = None,
    mirrors: bool = False,
    challenges: bool = False,
    variant: str | None = None,
) -> list[Picture]:
    """Returns the pictures that `library_puzzles` chooses, each with its grade."""
    if grade is not None and grade not in GRADES:
        raise PuzzleError(f"the library's grades are {', '.join(GRADES)}, not {quoted(grade)}")
    if variant is not None and variant not in VARIANTS:
        choices = ", ".join(VARIANTS)
        raise PuzzleError(f"the library's variants are {choices}, not {quoted(variant)}")
    sides = None if size is None else sides_of(size, MAX_SIDE)
    return [
        picture
        for picture in _everything()
        if (not sides or (sides[0], sides[-1]) == (picture.puzzle.width, picture.puzzle.height))
        and grade in (None, picture.grade)
        and (color is None or bool(color) == bool(picture.puzzle.palette))
        and (challenges or grade or picture.grade != CHALLENGE)
        and (mirrors or not picture.mirror_of)
        and variant in ("any", picture.puzzle.variant)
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
    name, title = fields["id"], fields["title"]
    design = Design.read(lines[len(fields) :], fields.get("palette", ""), fields.get("blots", ""))

    def picture(name: str, title: str, design: Design, mirror_of: str | None = None) -> Picture:
        grid, puzzle = Grid(design.rows), design.puzzle(title)
        return Picture(name, int(fields["number"]), title, fields["grade"], grid, puzzle, mirror_of)

    yield picture(name, title, design)
    if (flipped := design.mirrored()).rows != design.rows:
        # Every rule reads a line the same from either end, so the grade carries over.
        yield picture(f"{name}-mirrored", f"{title} (mirrored)", flipped, mirror_of=name)
