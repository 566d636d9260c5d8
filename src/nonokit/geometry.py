"""The cells of a grid, and the lines through them.

Cells are numbered row by row. Lines are numbered rows first, and then columns, as in the core.
"""

from collections.abc import Iterator, Sequence

from nonokit.bitsets import digits, from_digits
from nonokit.clues import Line
from nonokit.grid import Cell, Planes


class Geometry:
    __slots__ = ("area", "columns", "height", "numbers", "rows", "width")

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height, self.area = width, height, width * height
        self.numbers = range(height + width)
        """The number of every line."""
        self.rows, self.columns = range(height), range(height, height + width)

    def line(self, number: int) -> Line:
        return Line("row", number) if number < self.height else Line("column", number - self.height)

    def number(self, line: Line) -> int:
        return line.number if line.axis == "row" else self.height + line.number

    def size(self, line: int) -> int:
        return self.width if line < self.height else self.height

    def cells(self, line: int) -> slice:
        """Picks a line's cells, in order, from any sequence of all the cells."""
        if line < self.height:
            return slice(line * self.width, (line + 1) * self.width)
        return slice(line - self.height, self.area, self.width)

    def lines_through(self, cell: int) -> tuple[int, int]:
        row, column = divmod(cell, self.width)
        return row, self.height + column

    def crossings(self, line: int) -> tuple[range, int]:
        """The other line through each of a line's cells, and the cell's position along it."""
        if line < self.height:
            return self.columns, line
        return self.rows, line - self.height

    def cell_at(self, line: int, position: int) -> Cell:
        """The row and the column of the cell at a position along a line."""
        return (line, position) if line < self.height else (position, line - self.height)

    def planes_by_line(self, planes: Planes) -> Iterator[Planes]:
        """For each line, its own part of a grid's planes, with a bit for each position."""
        texts = [digits(cells, self.area) for cells in planes]
        for line in self.numbers:
            cells = self.cells(line)
            yield tuple([from_digits(text[cells]) for text in texts])

    def whole_planes(self, by_line: Sequence[Sequence[int]]) -> Planes:
        """The reverse of `planes_by_line`."""
        rows = (by_line[row] for row in self.rows)
        return tuple(
            from_digits("".join([digits(cells, self.width) for cells in color]))
            for color in zip(*rows, strict=True)
        )
