"""A grid of cells, some of which may be undecided."""

from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from operator import and_, index
from typing import Any, Self, TypeAlias, TypeGuard

from nonokit.arguments import is_list
from nonokit.bitsets import from_digits, in_several, members, set_of, spread, union
from nonokit.errors import PuzzleError, quoted

FILLED, BLANK, UNKNOWN = "#", ".", "?"
OUTSIDE = " "
"""Where a triddler's grid has no cell. In planes, such a place is a blank."""

Cell = tuple[int, int]
Planes = tuple[int, ...]
"""For each of a puzzle's symbols, the cells that may take it, as bit `row * width + column`."""
GridLike: TypeAlias = str | Iterable[Iterable[object]]
"""A Grid, or anything from which one can be made."""

# 0 and 1 of any type of number, and numpy's booleans, are equal to these keys.
_SYMBOLS: dict[object, str] = {True: FILLED, False: BLANK, None: UNKNOWN}


class Grid:
    """Rows of characters: `#` filled (or a colour's letter), `.` blank, `?` undecided.

    It is made from a list of strings, one string of lines, or rows of cells, which may be a numpy
    array. Such a cell is a character, or True or 1 for `#`, False or 0 for `.` and None for `?`.

    In colour an undecided cell may have lost some of its options. `narrowed` maps each such
    `(row, column)` to the characters that it may still take.
    """

    __slots__ = ("_narrowed", "_rows")

    def __init__(self, rows: GridLike, narrowed: Mapping[Cell, str] | None = None) -> None:
        if isinstance(rows, Grid) and narrowed is None:
            narrowed = rows.narrowed
        self._rows = rows_in(rows)
        if not self._rows or not self._rows[0]:
            raise PuzzleError("a grid needs at least one cell")
        for number, row in enumerate(self._rows, 1):
            if len(row) != len(self._rows[0]):
                raise PuzzleError(
                    f"row {number} of the grid has {len(row)} cells, but row 1 has {self.width}"
                )
        takers: dict[str, list[int]] = {}
        for (r, c), options in (narrowed or {}).items():
            r, c = index(r), index(c)
            if not (0 <= r < self.height and 0 <= c < self.width and self[r, c] == UNKNOWN):
                raise PuzzleError(f"row {r + 1}, column {c + 1} is not an undecided cell")
            if len(set(options)) < 2 or UNKNOWN in options:
                raise PuzzleError(f"row {r + 1}, column {c + 1} needs two or more options")
            for option in options:
                takers.setdefault(option, []).append(r * self.width + c)
        # For each symbol, the narrowed cells that may take it. There can be a million of them.
        self._narrowed = {s: set_of(cells, self.width * self.height) for s, cells in takers.items()}

    @classmethod
    def from_bools(cls, rows: GridLike) -> Self:
        """As `Grid(rows)`, but any true value is a filled cell, and any false one a blank."""
        if not is_list(rows):
            return cls(rows)
        return cls(list(map(_truth_of, row)) if is_list(row) else row for row in rows)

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
        return [[cell not in (BLANK, UNKNOWN, OUTSIDE) for cell in row] for row in self._rows]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """numpy gets booleans if they lose nothing, and otherwise the characters.

        With `dtype="U1"` it always gets the characters, and with a type of number `to_bools()`.
        """
        import numpy

        if copy is False:
            raise PuzzleError("a grid cannot become an array without being copied")
        if dtype is None:
            as_numbers = symbols_in(self) <= {FILLED, BLANK}
        else:
            as_numbers = numpy.dtype(dtype).kind in "biufc"
        return numpy.array(self.to_bools() if as_numbers else [*map(list, self._rows)], dtype)

    def __getitem__(self, place: Cell | int) -> str:
        """Returns the cell at `[row, column]`, or the whole of a `[row]`."""
        if isinstance(place, tuple) or is_list(place):
            row, column = place
            return self._rows[row][column]
        return self._rows[place]

    def __len__(self) -> int:
        return len(self._rows)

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


def is_meant_as_grid(value: object) -> TypeGuard[GridLike]:
    """For an argument that takes other things too. There, one line of text is a file's name."""
    return "\n" in value if isinstance(value, str) else is_list(value)


def as_grid(grid: GridLike) -> Grid:
    return grid if isinstance(grid, Grid) else Grid(grid)


def rows_in(rows: Any) -> tuple[str, ...]:
    if isinstance(rows, str):
        from textwrap import dedent

        # A string in triple quotes is indented, and has a blank line at each end.
        lines = "\n".join(line.rstrip() for line in rows.splitlines())
        return tuple(dedent(lines).strip("\n").split("\n"))
    if hasattr(rows, "to_numpy"):
        rows = rows.to_numpy()  # A data frame would otherwise give the names of its columns.
    if hasattr(rows, "tolist"):
        rows = rows.tolist()  # An array's own cells are slow to read.
    if not is_list(rows):
        raise PuzzleError(f"a grid is a list of rows or a string of lines, not {quoted(rows)}")
    return tuple([row if type(row) is str else _row_in(r, row) for r, row in enumerate(rows)])


def _row_in(r: int, row: Any) -> str:
    if isinstance(row, str):
        return str(row)
    if not is_list(row):
        raise PuzzleError(f"row {r + 1} of the grid is {quoted(row)}, not a string or a list")
    return "".join([_symbol_of(r, c, cell) for c, cell in enumerate(row)])


def _symbol_of(r: int, c: int, cell: object) -> str:
    if isinstance(cell, str) and len(cell) == 1:
        return cell
    try:
        return _SYMBOLS[cell]
    except (KeyError, TypeError):
        raise PuzzleError(
            f"row {r + 1}, column {c + 1} of the grid is {quoted(cell)},"
            " but a cell is one character, True or 1, False or 0, or None"
        ) from None


def _truth_of(cell: object) -> object:
    # A grid's own characters keep their meaning, though as text each of them is true.
    if cell is None or (isinstance(cell, str) and cell in (BLANK, UNKNOWN)):
        return cell
    return bool(cell)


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


def symbols_beyond(grid: Grid, allowed: str) -> set[str]:
    """The same, less those that are allowed. It is much quicker if that leaves few."""
    others = "".join([*grid.rows, *grid._narrowed]).translate(dict.fromkeys(map(ord, allowed)))
    return set(others)


def cut_into_rows(cells: str, width: int) -> Grid:
    """The cells must make whole rows, which is not checked."""
    grid = object.__new__(Grid)
    grid._rows = tuple([cells[start : start + width] for start in range(0, len(cells), width)])
    grid._narrowed = {}
    return grid


def with_rows(grid: Grid, rows: Iterable[str]) -> Grid:
    """The same size and the same undecided cells, which is not checked, with other rows."""
    other = cut_into_rows("".join(rows), grid.width)
    other._narrowed = grid._narrowed
    return other


def to_planes(grid: Grid, symbols: str) -> Planes:
    cells = "".join(grid.rows).replace(OUTSIDE, BLANK)
    nothing = dict.fromkeys(map(ord, symbols + UNKNOWN), "0")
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
