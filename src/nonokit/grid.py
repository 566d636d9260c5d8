"""A grid of cells, some of which may be undecided."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Self

from nonokit.errors import PuzzleError, quoted

FILLED, BLANK, UNKNOWN = "#", ".", "?"

Cell = tuple[int, int]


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
        self._narrowed = {}
        for (r, c), options in (narrowed or {}).items():
            if not (0 <= r < self.height and 0 <= c < self.width and self[r, c] == UNKNOWN):
                raise PuzzleError(f"row {r + 1}, column {c + 1} is not an undecided cell")
            if len(set(options)) < 2 or UNKNOWN in options:
                raise PuzzleError(f"row {r + 1}, column {c + 1} needs two or more options")
            self._narrowed[r, c] = "".join(sorted(set(options)))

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
        return dict(self._narrowed)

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
        narrowed = f", {self._narrowed!r}" if self._narrowed else ""
        return f"Grid({list(self._rows)!r}{narrowed})"


def differing_cells(one: Grid, other: Grid) -> tuple[Cell, ...]:
    return tuple(
        (r, c)
        for r, (ours, theirs) in enumerate(zip(one, other, strict=True))
        if ours != theirs
        for c in range(one.width)
        if ours[c] != theirs[c]
    )


# Engines and rules hold a cell's options as a mask, with bit i set if it may take `symbols[i]`.


def to_masks(grid: Grid, symbols: str) -> list[list[int]]:
    mask = {symbol: 1 << i for i, symbol in enumerate(symbols)} | {UNKNOWN: 2 ** len(symbols) - 1}
    masks = [[mask[cell] for cell in row] for row in grid]
    for (r, c), options in grid.narrowed.items():
        masks[r][c] = sum(mask[option] for option in options)
    return masks


def from_masks(masks: Sequence[Sequence[int]], symbols: str) -> Grid:
    symbol = {1 << i: symbol for i, symbol in enumerate(symbols)}
    anything = 2 ** len(symbols) - 1
    narrowed = {
        (r, c): "".join(letter for bit, letter in symbol.items() if mask & bit)
        for r, row in enumerate(masks if len(symbols) > 2 else ())
        for c, mask in enumerate(row)
        if mask not in symbol and mask != anything
    }
    return Grid(("".join([symbol.get(mask, UNKNOWN) for mask in row]) for row in masks), narrowed)
