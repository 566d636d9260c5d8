"""The cells of a grid, and the lines through them.

Cells are numbered row by row. Lines are numbered rows first, and then columns, as in the core.
A triddler's geometry, in `hexagon.py`, answers the same questions.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

from nonokit.bitsets import digits, from_digits
from nonokit.clues import Line
from nonokit.grid import Cell, Grid, Planes

Place = tuple[int, int]
"""A line, and a position along it."""


class Geometry:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height, self.area = width, height, width * height
        self.numbers = range(height + width)
        """The number of every line."""
        self.rows, self.columns = range(height), range(height, height + width)
        self.directions: tuple[range, ...] = (self.rows, self.columns)
        """The sets of parallel lines. Each cell lies on one line of each."""
        self.bend: int | None = None
        """In a hexagon, how many rows lie above the corner on the left."""

    @cached_property
    def inside(self) -> int:
        """The set of all the cells."""
        return (1 << self.area) - 1

    def line(self, number: int) -> Line:
        return Line("row", number) if number < self.height else Line("column", number - self.height)

    def number(self, line: Line) -> int:
        return line.number if line.axis == "row" else self.height + line.number

    def size(self, line: int) -> int:
        return self.width if line < self.height else self.height

    def cell_numbers(self, line: int) -> Sequence[int]:
        """A line's cells, in order."""
        return range(self.area)[self.stride(line)]

    def stride(self, line: int) -> slice:
        """In a rectangle, picks a line from any sequence of all the cells."""
        if line < self.height:
            return slice(line * self.width, (line + 1) * self.width)
        return slice(line - self.height, self.area, self.width)

    def texts(self, cells: str) -> list[str]:
        """Each line's characters, from those of all the cells."""
        return [cells[self.stride(line)] for line in self.numbers]

    def places(self, row: int, column: int) -> tuple[Place, ...]:
        """Each line through a cell, with the cell's position along it."""
        return (row, column), (self.height + column, row)

    def lines_through(self, cell: int) -> list[int]:
        return [line for line, _ in self.places(*divmod(cell, self.width))]

    def across(self, line: int, position: int) -> list[Place]:
        """The places that one cell of a line has on its other lines."""
        if line < self.height:
            return [(self.height + position, line)]
        return [(position, line - self.height)]

    def shared_cells(self, line: int, other: int) -> Sequence[tuple[int, int]]:
        """For each cell that two different lines share, its position along each of them."""
        if (line < self.height) == (other < self.height):
            return ()
        if line < self.height:
            return ((other - self.height, line),)
        return ((other, line - self.height),)

    def crossings(self, line: int) -> tuple[range, int]:
        """In a rectangle, the other line through each of a line's cells, and its position there."""
        if line < self.height:
            return self.columns, line
        return self.rows, line - self.height

    def cell_at(self, line: int, position: int) -> Cell:
        """The row and the column of the cell at a position along a line."""
        return (line, position) if line < self.height else (position, line - self.height)

    def planes_by_line(self, planes: Planes) -> Iterator[Planes]:
        """For each line, its own part of a grid's planes, with a bit for each position."""
        by_color = [self.texts(digits(cells, self.area)) for cells in planes]
        return (tuple(map(from_digits, texts)) for texts in zip(*by_color, strict=True))

    def whole_planes(self, by_line: Sequence[Sequence[int]]) -> Planes:
        """The reverse of `planes_by_line`."""
        rows = (by_line[row] for row in self.rows)
        return tuple(
            from_digits("".join([digits(cells, self.width) for cells in color]))
            for color in zip(*rows, strict=True)
        )

    def outlined(self, grid: Grid) -> Grid:
        """A grid from planes or from the core, with a space wherever it has no cell."""
        return grid
