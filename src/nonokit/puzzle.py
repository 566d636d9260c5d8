"""A puzzle: its clues, and what may come with them."""

import re
from array import array
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any, Self

from nonokit.clues import Clue, ClueLike, Line, clue_as_lists, clue_of
from nonokit.errors import PuzzleError, quoted
from nonokit.geometry import Geometry
from nonokit.grid import (
    BLANK,
    FILLED,
    UNKNOWN,
    Cell,
    Grid,
    GridLike,
    Planes,
    as_grid,
    from_planes,
    misfits,
    symbols_in,
    to_planes,
)
from nonokit.packed import Packed

MAX_COLORS = 63
BLACK = "#000000"
CREDITS = ("title", "author", "copyright", "license")
GRIDS = ("givens", "goal", "saved")

_RGB = re.compile("#[0-9a-fA-F]{6}")
# A collection has few sizes, and a geometry is found far sooner than it is made.
_shared_geometry = lru_cache(maxsize=64)(Geometry)


class Puzzle:
    """An immutable nonogram.

    A clue is a list of blocks, each a length or a `(length, letter)` pair. `[]` and `[0]` are an
    empty line, and None is a withheld clue, which constrains nothing. `palette` maps letters to
    `#rrggbb`. `givens` are cells known at the start, `goal` is the author's picture, and `saved` is
    a player's marks, which may be wrong and do not bind the solver. Clues that are well formed but
    cannot be met still make a puzzle.
    """

    width: int
    height: int
    givens: Grid | None
    goal: Grid | None
    saved: Grid | None
    title: str | None
    author: str | None
    copyright: str | None
    license: str | None
    symbols: str
    """Every character that a cell can take: `.` first, then `#` or the palette's letters."""
    _palette: dict[str, str]
    _rows: Packed
    _columns: Packed

    def __init__(
        self,
        rows: Iterable[ClueLike],
        columns: Iterable[ClueLike],
        *,
        palette: Mapping[str, str] | None = None,
        givens: GridLike | None = None,
        goal: GridLike | None = None,
        saved: GridLike | None = None,
        title: str | None = None,
        author: str | None = None,
        copyright: str | None = None,
        license: str | None = None,
    ) -> None:
        colors = _checked_palette(palette)
        fields = vars(self)
        fields["_rows"] = Packed.checked("row", rows, colors)
        fields["_columns"] = Packed.checked("column", columns, colors)
        fields.update(width=self._columns.lines, height=self._rows.lines)
        for name, grid in zip(GRIDS, (givens, goal, saved), strict=True):
            fields[name] = None if grid is None else as_grid(grid)
        for name, text in zip(CREDITS, (title, author, copyright, license), strict=True):
            if not (text is None or isinstance(text, str)):
                raise PuzzleError(f"the {name} must be text, not {quoted(text)}")
            fields[name] = text
        if colors and FILLED not in colors and self._uses_black():
            colors = _checked_palette({FILLED: BLACK} | colors)
        fields["_palette"] = {} if colors == {FILLED: BLACK} else colors
        fields["symbols"] = BLANK + ("".join(colors) or FILLED)
        for name in GRIDS:
            if fields[name] is not None:
                check_grid(self, fields[name], name)
        if self.goal and not self.goal.complete:
            raise PuzzleError("the goal has undecided cells")

    @classmethod
    def from_goal(cls, goal: GridLike, **details: Any) -> Self:
        """The puzzle whose clues describe a picture. It may have other solutions too."""
        grid = as_grid(goal)
        if not grid.complete:
            raise PuzzleError("the goal has undecided cells")
        symbols = BLANK + "".join(symbols_in(grid) - {BLANK})
        clues: list[Any] = [map(clue_of, lines) for lines in (grid.rows, grid.columns)]
        if len(symbols) <= MAX_COLORS + 1 and symbols.isprintable():
            clues = [Packed.of_cells(lines, symbols) for lines in (grid.rows, grid.columns)]
        return cls(*clues, goal=grid, **details)

    @cached_property
    def rows(self) -> tuple[Clue | None, ...]:
        return self._rows.unpacked()

    @cached_property
    def columns(self) -> tuple[Clue | None, ...]:
        return self._columns.unpacked()

    @property
    def palette(self) -> Mapping[str, str]:
        """Each colour's letter and `#rrggbb`. It is empty for black and white."""
        return dict(self._palette)

    def replace(self, **changes: Any) -> Self:
        """A copy with some of the constructor's arguments changed."""
        return type(self)(**self._arguments() | changes)

    def with_givens(self, givens: GridLike) -> Self:
        """As `replace(givens=...)`."""
        return self.replace(givens=givens)

    def is_solution(self, grid: GridLike) -> bool:
        """Whether a complete grid meets every clue and every given cell. `score` says why not."""
        grid = as_grid(grid)
        if (grid.width, grid.height) != (self.width, self.height):
            return False
        symbols = self.symbols
        return (
            not "".join(grid.rows).translate(dict.fromkeys(map(ord, symbols)))
            and self._rows.describes(grid.rows, symbols)
            and self._columns.describes(grid.columns, symbols)
            and not (self.givens and misfits(grid, to_planes(self.givens, symbols), symbols))
        )

    def to_fields(self) -> dict[str, Any]:
        """The puzzle as JSON writes it, without the fields that are empty."""
        return fields_of(self) | annotations_of(self)

    def _uses_black(self) -> bool:
        grids = [grid for grid in (self.givens, self.goal, self.saved) if grid]
        used = self._rows.colors, self._columns.colors, *map(symbols_in, grids)
        return any(FILLED in symbols for symbols in used)

    def _arguments(self) -> dict[str, Any]:
        details = {name: getattr(self, name) for name in ("palette", *GRIDS, *CREDITS)}
        return {"rows": self._rows, "columns": self._columns, **details}

    def _annotations(self) -> dict[str, object]:
        return {}

    def __getstate__(self) -> dict[str, Any]:
        return {
            name: value for name, value in vars(self).items() if name not in ("rows", "columns")
        }

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Puzzle cannot be changed; use replace()")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("a Puzzle cannot be changed; use replace()")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Puzzle):
            return NotImplemented
        return self._arguments() == other._arguments()

    def __hash__(self) -> int:
        return hash((self._rows.lengths.tobytes(), self._columns.lengths.tobytes()))

    def _repr_svg_(self) -> str | None:
        """Jupyter's picture."""
        from nonokit.drawing.rendering import notebook_svg

        return notebook_svg(self)

    def __repr__(self) -> str:
        shown = {
            name: value for name, value in self._arguments().items() if value not in (None, {})
        }
        for name in "rows", "columns":
            shown[name] = [clue_as_lists(clue) for clue in getattr(self, name)]
        return f"Puzzle({', '.join(f'{name}={value!r}' for name, value in shown.items())})"


def geometry_of(puzzle: Puzzle) -> Geometry:
    return _shared_geometry(puzzle.width, puzzle.height)


def fields_of(puzzle: Puzzle) -> dict[str, Any]:
    """The JSON fields from which the puzzle is read back."""
    grids: dict[str, Grid] = {name: grid for name in GRIDS if (grid := getattr(puzzle, name))}
    fields = {name: getattr(puzzle, name) for name in CREDITS}
    fields["rows"] = list(map(clue_as_lists, puzzle.rows))
    fields["columns"] = list(map(clue_as_lists, puzzle.columns))
    fields["palette"] = puzzle.palette
    fields |= {name: list(grid.rows) for name, grid in grids.items()}
    fields["narrowed"] = {
        name: cells
        for name, grid in grids.items()
        if (cells := [[*cell, options] for cell, options in grid.narrowed.items()])
    }
    return {name: value for name, value in fields.items() if value}


def annotations_of(puzzle: Puzzle) -> dict[str, object]:
    """What is written beside a puzzle, in a format that has room. A generated puzzle has some."""
    return puzzle._annotations()


def lines_of(puzzle: Puzzle) -> Iterator[tuple[Line, Clue | None, int]]:
    """Each row and then each column, with its clue and its number of cells."""
    geometry = geometry_of(puzzle)
    for number, clue in enumerate(puzzle.rows + puzzle.columns):
        yield geometry.line(number), clue, geometry.size(number)


def packed_clues(puzzle: Puzzle) -> tuple["array[int]", str]:
    """The lengths and the colours of the rows and then the columns, as Packed has them."""
    rows, columns = puzzle._rows, puzzle._columns
    return rows.lengths + columns.lengths, rows.colors + columns.colors


def starting_planes(puzzle: Puzzle) -> Planes:
    """What each cell may be before any solving."""
    if puzzle.givens:
        return to_planes(puzzle.givens, puzzle.symbols)
    return ((1 << puzzle.width * puzzle.height) - 1,) * len(puzzle.symbols)


def grid_of(planes: Planes, puzzle: Puzzle) -> Grid:
    return from_planes(planes, puzzle.symbols, puzzle.width, puzzle.height)


def check_grid(puzzle: Puzzle, given: GridLike, name: str) -> Grid:
    """Returns a caller's grid, unless its size or characters do not belong to the puzzle."""
    grid = as_grid(given)
    if (grid.width, grid.height) != (puzzle.width, puzzle.height):
        raise PuzzleError(
            f"the {name} grid is {grid.width}×{grid.height},"
            f" but the puzzle is {puzzle.width}×{puzzle.height}"
        )
    if strange := symbols_in(grid) - {*puzzle.symbols, UNKNOWN}:
        symbol, (r, c) = _first_among(strange, grid)
        filled = " or ".join(puzzle.symbols[1:])
        raise PuzzleError(
            f"the {name} grid has {symbol!r} at row {r + 1}, column {c + 1}, which is not one of"
            f" its colours; write {filled} for filled and {BLANK} for blank"
        )
    return grid


def _first_among(symbols: set[str], grid: Grid) -> tuple[str, Cell]:
    """Finds the first cell that has one of the symbols, or is narrowed to it."""
    narrowed = grid.narrowed
    return next(
        (symbol, (r, c))
        for r, row in enumerate(grid)
        for c, cell in enumerate(row)
        for symbol in narrowed.get((r, c), cell)
        if symbol in symbols
    )


def _checked_palette(palette: Mapping[str, str] | None) -> dict[str, str]:
    if palette is None:
        return {}
    if not isinstance(palette, Mapping):
        raise PuzzleError(f"the palette must map letters to colours, not be {quoted(palette)}")
    if len(palette) > MAX_COLORS:
        raise PuzzleError(f"there are {len(palette)} colours, and the limit is {MAX_COLORS}")
    for letter, value in palette.items():
        single = isinstance(letter, str) and len(letter) == 1 and letter.isprintable()
        if not single or letter.isdigit() or letter in (" ", BLANK, UNKNOWN):
            raise PuzzleError(
                f"{quoted(letter)} cannot name a colour: use one character, not a digit, '.' or '?'"
            )
        if not (isinstance(value, str) and _RGB.fullmatch(value)):
            raise PuzzleError(f"colour {letter!r} is {quoted(value)}, not of the form '#rrggbb'")
    return {letter: value.lower() for letter, value in palette.items()}
