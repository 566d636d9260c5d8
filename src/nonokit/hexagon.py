r"""A triddler's geometry: triangles in a convex hexagon, each on a row and two slanting lines.

The cells are numbered as in the rectangle round them. Along a row they point up and down by turns,
and each overlaps half of the next. The rows come first, then the rising `/` lines, and then the
falling `\` lines. Slanting lines are numbered from the left, and are read downwards.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple, Self, TypeVar

from nonokit.bitsets import digits, from_digits
from nonokit.clues import Axis, Line
from nonokit.errors import PuzzleError
from nonokit.geometry import Geometry, Place
from nonokit.grid import OUTSIDE, Cell, Grid, Planes, with_rows

_AXES: tuple[Axis, ...] = ("row", "rising", "falling")
_Item = TypeVar("_Item")


class Sides(NamedTuple):
    """How many lines have their clue on each side, in the order in which lines are numbered."""

    topleft: int
    bottomleft: int
    top: int
    topright: int
    bottom: int
    bottomright: int

    @classmethod
    def from_upper(cls, height: int, topleft: int, top: int, topright: int) -> Self:
        """The three upper sides and the number of rows decide the three lower ones."""
        bottomright = height - topright
        bottom = top + topleft - bottomright
        return cls(topleft, height - topleft, top, topright, bottom, bottomright)


class Hexagon(Geometry):
    def __init__(self, sides: Sides) -> None:
        _check(sides)
        height = sides.topleft + sides.bottomleft
        rising, falling = sides.top + sides.topright, sides.bottom + sides.bottomright
        super().__init__(rising + falling - 1, height)
        self.sides, self.bend = sides, sides.topleft
        self._shared: dict[int, dict[int, list[tuple[int, int]]]] = {}
        self.numbers = range(height + rising + falling)
        self.rising, self.falling = self.numbers[height:][:rising], self.numbers[height + rising :]
        self.directions = (self.rows, self.rising, self.falling)

    @classmethod
    def around(cls, picture: Grid) -> Self:
        """The hexagon of a grid that has a space wherever it has no cell."""
        height = picture.height
        topleft = _rows_that_widen(picture.rows)
        topright = _rows_that_widen([row[::-1] for row in picture.rows])
        if height == 1 and picture.width % 2 == 0:
            topright = 0
        top = (picture.width + 1 - topleft - topright) // 2
        return cls(Sides.from_upper(height, topleft, top, topright))

    @cached_property
    def inside(self) -> int:
        return self.whole_planes([[(1 << self.size(row)) - 1] for row in self.rows])[0]

    def points_up(self, row: int, column: int) -> bool:
        return (row + column + self.sides.topleft) % 2 == 1

    def line(self, number: int) -> Line:
        direction = (number >= self.rising.start) + (number >= self.falling.start)
        return Line(_AXES[direction], number - self.directions[direction].start)

    def number(self, line: Line) -> int:
        return self.directions[_AXES.index(line.axis)][line.number]

    def size(self, line: int) -> int:
        return len(self._spans[line])

    def cell_numbers(self, line: int) -> Sequence[int]:
        return self._picked(line, range(self.area))

    def texts(self, cells: str) -> list[str]:
        return ["".join(self._picked(line, cells)) for line in self.numbers]

    def cell_at(self, line: int, position: int) -> Cell:
        along = self._spans[line][position]
        if line in self.rows:
            return line, along
        row, up = divmod(along, 2)
        drift = row + up - self.sides.topleft
        if line in self.rising:
            return row, 2 * (line - self.rising.start) - drift
        return row, 2 * (line - self.falling.start) + drift

    def places(self, row: int, column: int) -> tuple[Place, ...]:
        drift = row - self.sides.topleft
        rising = self.rising[(column + drift + 1) // 2]
        falling = self.falling[(column - drift) // 2]
        half_row, spans = 2 * row + self.points_up(row, column), self._spans
        return (
            (row, column - spans[row].start),
            (rising, half_row - spans[rising].start),
            (falling, half_row - spans[falling].start),
        )

    def across(self, line: int, position: int) -> list[Place]:
        return [place for place in self.places(*self.cell_at(line, position)) if place[0] != line]

    def shared_cells(self, line: int, other: int) -> Sequence[tuple[int, int]]:
        if line not in self._shared:
            shared: dict[int, list[tuple[int, int]]] = {}
            for position in range(self.size(line)):
                for crossing, there in self.across(line, position):
                    shared.setdefault(crossing, []).append((position, there))
            self._shared[line] = shared
        return self._shared[line].get(other, ())

    def whole_planes(self, by_line: Sequence[Sequence[int]]) -> Planes:
        return tuple(
            from_digits("".join(self._padded(map(self._digits, self.rows, color), "0")))
            for color in zip(*(by_line[row] for row in self.rows), strict=True)
        )

    def outlined(self, grid: Grid) -> Grid:
        spans = self._spans[: self.height]
        rows = [row[span.start : span.stop] for row, span in zip(grid, spans, strict=True)]
        return with_rows(grid, self._padded(rows, OUTSIDE))

    def laid_out(self, rows: Sequence[str], name: str) -> list[str]:
        """Pads rows of cells into the rectangle, whatever spaces they have round them now."""
        if len(rows) != self.height:
            raise PuzzleError(
                f"the {name} grid has {len(rows):,} rows, but the triddler has {self.height:,}"
            )
        rows = [row.strip(OUTSIDE) for row in rows]
        for number, row in enumerate(rows):
            if OUTSIDE in row:
                raise PuzzleError(f"row {number + 1} of the {name} grid has a space inside it")
            if len(row) != self.size(number):
                raise PuzzleError(
                    f"row {number + 1} of the {name} grid has {len(row):,} cells,"
                    f" but the triddler's has {self.size(number):,}"
                )
        return self._padded(rows, OUTSIDE)

    def _picked(self, line: int, cells: Sequence[_Item]) -> list[_Item]:
        """A line's part of all the cells. Every second one lies a stride further on."""
        stride = 2 if line in self.rows else self.width + (-1 if line in self.rising else 1)
        picked = [cells[0]] * self.size(line)
        for position in range(min(2, len(picked))):
            row, column = self.cell_at(line, position)
            first, count = row * self.width + column, len(picked[position::2])
            picked[position::2] = cells[first : first + (count - 1) * stride + 1 : stride or 1]
        return picked

    def _digits(self, row: int, cells: int) -> str:
        return digits(cells, self.size(row))

    def _padded(self, rows: Iterable[str], filler: str) -> list[str]:
        return [
            (filler * span.start + row).ljust(self.width, filler)
            for row, span in zip(rows, self._spans[: self.height], strict=True)
        ]

    @cached_property
    def _spans(self) -> list[range]:
        """The columns of each row, and then the half rows of each slanting line.

        A slanting line has two cells in a row: one that points down, and then one that points up.
        """
        bend, rising, falling = self.sides.topleft, len(self.rising), len(self.falling)

        def half_rows(first_row: int, crossings: int) -> range:
            first = 2 * first_row - 1
            return range(max(0, first), min(2 * self.height, first + 2 * crossings))

        return [
            *(
                range(max(-drift - 1, drift), min(2 * falling + drift, 2 * rising - drift - 1))
                for drift in range(-bend, self.height - bend)
            ),
            *(half_rows(bend + line + 1 - falling, falling) for line in range(rising)),
            *(half_rows(bend - line, rising) for line in range(falling)),
        ]


def _rows_that_widen(rows: Sequence[str]) -> int:
    """How many rows lie above the corner on the left."""
    indents = [len(row) - len(row.lstrip(OUTSIDE)) for row in rows[:2]]
    return 0 if indents == [0, 1] else indents[0] + 1


def _check(sides: Sides) -> None:
    pairs = (
        ("topleft", "bottomleft", "topright", "bottomright"),
        ("topleft", "top", "bottom", "bottomright"),
    )
    counts = sides._asdict()
    if min(sides) < 0:
        raise PuzzleError("the rows do not make a hexagon")
    for first, second, third, fourth in pairs:
        ours, theirs = counts[first] + counts[second], counts[third] + counts[fourth]
        if ours != theirs:
            raise PuzzleError(
                f"the triddler's sides do not make a hexagon: {first} and {second} have {ours:,}"
                f" lines together, but {third} and {fourth} have {theirs:,}"
            )
    if not all(sides[side] + sides[side + 1] for side in (0, 2, 4)):
        raise PuzzleError("a triddler needs at least one line in each of its three directions")
