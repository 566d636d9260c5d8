"""A triddler: a puzzle on triangular cells, with clues in three directions."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, NoReturn, Self

from nonokit.arguments import is_list
from nonokit.clues import MAX_SIDE, Axis, Clue, ClueLike, clue_of
from nonokit.errors import PuzzleError, quoted
from nonokit.grid import Grid, GridLike, as_grid, rows_in
from nonokit.hexagon import Hexagon, Sides
from nonokit.packed import Packed
from nonokit.palette import checked_palette
from nonokit.puzzle import Puzzle
from nonokit.variants import Variant

MAX_LINES = MAX_SIDE // 2
"""In each direction. A line has two cells for each line that it crosses."""
_SIDES: dict[Axis, tuple[str, str]] = {
    "row": ("topleft", "bottomleft"),
    "rising": ("top", "topright"),
    "falling": ("bottom", "bottomright"),
}
# A collection has few shapes, and a geometry is found far sooner than it is made.
_shared_hexagon = lru_cache(maxsize=64)(Hexagon)


class Triddler(Puzzle):
    r"""A puzzle whose cells are triangles in a hexagon, with a list of clues on each side.

    `topleft` and then `bottomleft` are the rows. `top` and `topright` are the `/` lines, and
    `bottom` and `bottomright` the `\` lines. Those go from left to right, and are read downwards.
    A side may have no lines. Its grids have a space wherever the hexagon has no cell, which may be
    left out of a grid that is passed in. The other arguments are those of `Puzzle`.
    """

    _counts: Sides

    def __init__(
        self,
        *,
        topleft: Iterable[ClueLike] = (),
        bottomleft: Iterable[ClueLike] = (),
        top: Iterable[ClueLike] = (),
        topright: Iterable[ClueLike] = (),
        bottom: Iterable[ClueLike] = (),
        bottomright: Iterable[ClueLike] = (),
        palette: Mapping[str, str] | None = None,
        givens: GridLike | None = None,
        goal: GridLike | None = None,
        saved: GridLike | None = None,
        title: str | None = None,
        author: str | None = None,
        copyright: str | None = None,
        license: str | None = None,
    ) -> None:
        colors = checked_palette(palette)
        given = (topleft, bottomleft, top, topright, bottom, bottomright)
        lists = dict(zip(Sides._fields, map(_listed, Sides._fields, given), strict=True))
        if any(len(lists[first] + lists[second]) > MAX_LINES for first, second in _SIDES.values()):
            raise PuzzleError(f"a triddler may have at most {MAX_LINES} lines in each direction")
        hexagon = _shared_hexagon(Sides(*map(len, lists.values())))
        packed = {
            axis: Packed.checked(axis, lists[first] + lists[second], colors)
            for axis, (first, second) in _SIDES.items()
        }
        vars(self).update(_counts=hexagon.sides, width=hexagon.width, height=hexagon.height)
        variants = [Variant.TRIDDLER, *(one for lines in packed.values() for one in lines.variants)]
        credits = (title, author, copyright, license)
        self._complete(packed, variants, colors, (givens, goal, saved), credits)

    @classmethod
    def from_goal(cls, goal: GridLike, **details: Any) -> Self:
        """The triddler whose clues describe a picture, which has spaces round its hexagon."""
        rows = rows_in(goal)
        picture = Grid([row.ljust(max(map(len, rows))) for row in rows])
        return cls.of_picture(Hexagon.around(picture), picture, **details)

    @classmethod
    def of_picture(cls, hexagon: Hexagon, goal: GridLike, **details: Any) -> Self:
        """As `from_goal`, where the hexagon is known."""
        picture = Grid(hexagon.laid_out(rows_in(goal), "goal"))
        if not picture.complete:
            raise PuzzleError("the goal has undecided cells")
        clues = map(clue_of, hexagon.texts("".join(picture.rows)))
        return cls(**_by_side(clues, hexagon.sides), goal=picture, **details)

    @cached_property
    def sides(self) -> Mapping[str, tuple[Clue | None, ...]]:
        """The clues on each side, under the constructor's names."""
        return _by_side(self.clues, self._counts)

    @property
    def columns(self) -> NoReturn:
        raise PuzzleError("a triddler has no columns, and this needs a puzzle that has")

    @property
    def _geometry(self) -> Hexagon:
        return _shared_hexagon(self._counts)

    def _grid_from(self, given: GridLike, name: str) -> Grid:
        rows = self._geometry.laid_out(rows_in(given), name)
        is_laid_out = isinstance(given, Grid) and list(given.rows) == rows
        return as_grid(given if is_laid_out else rows)

    def _clue_lists(self) -> Mapping[str, Sequence[Clue | None]]:
        return self.sides

    def _arguments(self) -> dict[str, Any]:
        return {**self.sides, **self._details()}


def _listed(side: str, clues: Iterable[ClueLike]) -> list[ClueLike]:
    if not is_list(clues):
        raise PuzzleError(f"the {side} side must be a list of clues, not {quoted(clues)}")
    return list(islice(clues, MAX_LINES + 1))


def _by_side(clues: Iterable[Clue | None], sides: Sides) -> dict[str, Any]:
    rest = iter(clues)
    return {side: tuple(islice(rest, count)) for side, count in sides._asdict().items()}
