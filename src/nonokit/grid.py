"""A grid of cells, some of which may be undecided."""

from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from operator import and_
from typing import Self

from nonokit.bitsets import from_digits, in_several, members, set_of, spread, union
from nonokit.errors import PuzzleError, quoted

FILLED, BLANK, UNKNOWN = "#", ".", "?"

Cell = tuple[int, int]
Planes = tuple[int, ...]
"""For each of a puzzle's symbols, the cells that may take it, as bit `row * width + column`."""


class Grid:
    """Rows of characters: `#` filled (or a colour's letter), `.` blank, `?` undecided.

    In colour an undecided cell may have lost some of its options. `narrowed` maps each such
    `(row, column)` to the characters that it may still take.
    """

    __slots__ = ("_narrowed", "_rows")

    def __init__(self, rows: Iterable[str], narrowed: Mapping[Cell, str] | None = None) -> None:
        if isinstance(rows, str) or not isinstance(rows, Iterable):
            raise PuzzleError(f"a grid is a list of strings, one for each row, not {quoted(rows)}")
        self._rows = tuple(rows)
        if not self._rows or not self._rows[0]:
            raise PuzzleError("a grid needs at least one cell")
        for number, row in enumerate(self._rows, 1):
            if not isinstance(row, str):
                raise PuzzleError(f"row {number} of the grid is {quoted(row)}, not a string")
            if len(row) != len(self._rows[0]):
                raise PuzzleError(
                    f"row {number} of the grid has {len(row)} cells, but row 1 has {self.width}"
                )
        takers: dict[str, list[int]] = {}
        for (r, c), options in (narrowed or {}).items():
            if not (0 <= r < self.height and 0 <= c < self.width and self[r, c] == UNKNOWN):
                raise PuzzleError(f"row {r + 1}, column {c + 1} is not an undecided cell")
            if len(set(options)) < 2 or UNKNOWN in options:
                raise PuzzleError(f"row {r + 1}, column {c + 1} needs two or more options")
            for option in options:
                takers.setdefault(option, []).append(r * self.width + c)
        # For each symbol, the narrowed cells that may take it. There can be a million of them.
        self._narrowed = {s: set_of(cells, self.width * self.height) for s, cells in takers.items()}

    @classmethod
    def from_bools(cls, rows: Iterable[Iterable[object]]) -> Self:
        """A black-and-white grid: true is filled, false is blank, and None is undecided."""
        return cls(
            "".join(UNKNOWN if cell is None else FILLED if cell else BLANK for cell in row)
            for row in rows
        )

    @property
    def rows(self) -> tuple[str, ...]:
        return self._rows

    @property
    def columns(self) -> tuple[str, ...]:
        cells, width = "".join(self._rows), self.width
        return tuple([cells[c::width] for c in range(width)])

    @property
    def narrowed(self) -> Mapping[Cell, str]:
        options = dict.fromkeys(members(union(self._narrowed.values())), "")
        for symbol, cells in sorted(self._narrowed.items()):
            for cell in members(cells):
                options[cell] += symbol
        return {divmod(cell, self.width): symbols for cell, symbols in options.items()}

    @property
    def width(self) -> int:
        return len(self._rows[0])

    @property
    def height(self) -> int:
        return len(self._rows)

    @property
    def complete(self) -> bool:
        """Whether every cell is decided."""
        return not any(UNKNOWN in row for row in self._rows)

    def to_bools(self) -> list[list[bool]]:
        """True for each cell that is known to be filled, in any colour."""
        return [[cell not in (BLANK, UNKNOWN) for cell in row] for row in self._rows]

    def __getitem__(self, cell: Cell) -> str:
        return self._rows[cell[0]][cell[1]]

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Grid):
            return NotImplemented
        return (self._rows, self._narrowed) == (other._rows, other._narrowed)

    def __hash__(self) -> int:
        return hash(self._rows)

    def __str__(self) -> str:
        return "\n".join(self._rows)

    def _repr_svg_(self) -> str | None:
        """Jupyter's picture."""
        from nonokit.drawing.rendering import notebook_svg

        return notebook_svg(self)

    def __repr__(self) -> str:
        narrowed = f", {self.narrowed!r}" if self._narrowed else ""
        return f"Grid({list(self._rows)!r}{narrowed})"


def differing_cells(one: Grid, other: Grid) -> tuple[Cell, ...]:
    return tuple(
        (r, c)
        for r, (ours, theirs) in enumerate(zip(one, other, strict=True))
        if ours != theirs
        for c in range(one.width)
        if ours[c] != theirs[c]
    )


def with_marks(grid: Grid, marks: Iterable[tuple[int, int, str]]) -> Grid:
    """Gives cells, each by its row and column, a character or the several that they may take."""
    rows, narrowed = list(grid.rows), dict(grid.narrowed)
    for r, c, value in marks:
        narrowed.pop((r, c), None)
        if len(value) > 1:
            narrowed[r, c], value = value, UNKNOWN
        rows[r] = rows[r][:c] + value + rows[r][c + 1 :]
    return Grid(rows, narrowed)


def symbols_in(grid: Grid) -> set[str]:
    """Every character that a cell has or is narrowed to."""
    return set("".join(grid.rows)).union(grid._narrowed)


def cut_into_rows(cells: str, width: int) -> Grid:
    """The cells must make whole rows, which is not checked."""
    grid = object.__new__(Grid)
    grid._rows = tuple([cells[start : start + width] for start in range(0, len(cells), width)])
    grid._narrowed = {}
    return grid


def to_planes(grid: Grid, symbols: str) -> Planes:
    cells, nothing = "".join(grid.rows), dict.fromkeys(map(ord, symbols + UNKNOWN), "0")
    *decided, undecided = (
        from_digits(cells.translate(nothing | {ord(symbol): "1"})) for symbol in symbols + UNKNOWN
    )
    free = undecided & ~union(grid._narrowed.values())
    return tuple(
        own | free | grid._narrowed.get(symbol, 0)
        for symbol, own in zip(symbols, decided, strict=True)
    )


def from_planes(planes: Planes, symbols: str, width: int, height: int) -> Grid:
    undecided = in_several(planes)
    codes = sum(code * spread(cells & ~undecided) for code, cells in enumerate(planes, 1))
    cells = codes.to_bytes(width * height, "little").decode().translate(UNKNOWN + symbols)
    grid, narrowed = cut_into_rows(cells, width), undecided & ~reduce(and_, planes)
    takers = zip(symbols, (cells & narrowed for cells in planes), strict=True)
    grid._narrowed = {symbol: cells for symbol, cells in takers if cells}
    return grid


def misfits(solution: Grid, planes: Planes, symbols: str) -> int:
    """The cells in which a complete grid has a symbol that the planes rule out."""
    return union(own & ~may for own, may in zip(to_planes(solution, symbols), planes, strict=True))
