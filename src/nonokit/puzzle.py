"""A puzzle: its clues, and what may come with them."""

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, Self

from nonokit.caps import CAPS
from nonokit.clues import (
    Axis,
    Clue,
    ClueLike,
    Line,
    capped_clue_of,
    clue_as_lists,
    clue_of,
    is_met_by,
)
from nonokit.errors import PuzzleError, quoted
from nonokit.geometry import Geometry
from nonokit.grid import (
    BLANK,
    FILLED,
    OUTSIDE,
    UNKNOWN,
    Cell,
    Grid,
    GridLike,
    Planes,
    as_grid,
    from_planes,
    misfits,
    rows_in,
    symbols_beyond,
    symbols_in,
    to_planes,
)
from nonokit.packed import Packed
from nonokit.palette import BLACK, MAX_COLORS, checked_palette, has_half_cells
from nonokit.variants import Variant

CREDITS = ("title", "author", "copyright", "license")
GRIDS = ("givens", "goal", "saved")

# A collection has few sizes, and a geometry is found far sooner than it is made.
_shared_geometry = lru_cache(maxsize=64)(Geometry)


class Puzzle:
    """An immutable nonogram.

    A clue is a list of blocks, each a length or a `(length, letter)` pair. `[]` and `[0]` are an
    empty line, and None is a withheld clue, which constrains nothing. `palette` maps letters to
    `#rrggbb`. `givens` are cells known at the start, `goal` is the author's picture, and `saved` is
    a player's marks, which may be wrong and do not bind the solver. Clues that are well formed but
    cannot be met still make a puzzle.

    A block whose length is `"?"` is a blot. A block such as `"◢2◣"` has half cells glued to its
    full ones.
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
    variant: Variant | None
    """None for an ordinary puzzle."""
    _palette: dict[str, str]
    _packed: dict[Axis, Packed]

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
        colors = checked_palette(palette)
        across = Packed.checked("row", rows, colors)
        down = Packed.checked("column", columns, colors)
        vars(self).update(width=down.lines, height=across.lines)
        self._complete(
            {"row": across, "column": down},
            across.variants + down.variants,
            colors,
            (givens, goal, saved),
            (title, author, copyright, license),
        )

    def _complete(
        self,
        packed: dict[Axis, Packed],
        variants: Sequence[Variant],
        colors: dict[str, str],
        grids: Sequence[GridLike | None],
        credits: Sequence[str | None],
    ) -> None:
        """The part of making a puzzle that is the same for any geometry."""
        fields = vars(self)
        fields["_packed"] = packed
        fields["variant"] = _only_one(variants) if variants else None
        for name, grid in zip(GRIDS, grids, strict=True):
            fields[name] = None if grid is None else self._grid_from(grid, name)
        for name, text in zip(CREDITS, credits, strict=True):
            if not (text is None or isinstance(text, str)):
                raise PuzzleError(f"the {name} must be text, not {quoted(text)}")
            fields[name] = text
        if colors and FILLED not in colors and self._uses_black():
            colors = checked_palette({FILLED: BLACK} | colors)
        fields["_palette"] = {} if colors == {FILLED: BLACK} else colors
        fields["symbols"] = BLANK + ("".join(colors) or FILLED)
        if self.variant is Variant.TRIANGLES:
            if self._palette:
                raise PuzzleError("glued triangles cannot be in colour")
            fields["symbols"] += CAPS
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
        if has_half_cells(symbols, details.get("palette")):
            clues = [
                [capped_clue_of(row, "row") for row in grid.rows],
                [capped_clue_of(column, "column") for column in grid.columns],
            ]
        elif len(symbols) <= MAX_COLORS + 1 and symbols.isprintable():
            clues = [Packed.of_cells(lines, symbols) for lines in (grid.rows, grid.columns)]
        return cls(*clues, goal=grid, **details)

    @cached_property
    def rows(self) -> tuple[Clue | None, ...]:
        return self._packed["row"].unpacked("row")

    @cached_property
    def columns(self) -> tuple[Clue | None, ...]:
        return self._packed["column"].unpacked("column")

    @cached_property
    def clues(self) -> tuple[Clue | None, ...]:
        """The clue of every line: the rows, and then the columns or the slanting lines."""
        return sum([packed.unpacked(axis) for axis, packed in self._packed.items()], ())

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
        rows, symbols = rows_in(grid), self.symbols
        try:
            grid = check_grid(self, rows, "answer")
        except PuzzleError:
            return False
        if not grid.complete:
            return False
        if self.variant or not all(map(Packed.is_exact, self._packed.values())):
            meets = all(map(is_met_by, self.clues, clues_drawn(self, grid)))
        else:
            drawn = [Packed.of_cells(lines, symbols) for lines in (grid.rows, grid.columns)]
            meets = drawn == list(self._packed.values())
        return meets and not (
            self.givens and misfits(grid, to_planes(self.givens, symbols), symbols)
        )

    def to_fields(self) -> dict[str, Any]:
        """The puzzle as JSON writes it, without the fields that are empty."""
        return fields_of(self) | annotations_of(self)

    def _uses_black(self) -> bool:
        grids = [grid for grid in (self.givens, self.goal, self.saved) if grid]
        used = *(packed.colors for packed in self._packed.values()), *map(symbols_in, grids)
        return any(FILLED in symbols for symbols in used)

    @property
    def _geometry(self) -> Geometry:
        return _shared_geometry(self.width, self.height)

    def _grid_from(self, given: GridLike, name: str) -> Grid:
        return as_grid(given)

    def _clue_lists(self) -> Mapping[str, Sequence[Clue | None]]:
        return {"rows": self.rows, "columns": self.columns}

    def _arguments(self) -> dict[str, Any]:
        return {"rows": self._packed["row"], "columns": self._packed["column"], **self._details()}

    def _details(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("palette", *GRIDS, *CREDITS)}

    def _annotations(self) -> dict[str, object]:
        return {}

    def __getstate__(self) -> dict[str, Any]:
        unpacked = ("rows", "columns", "clues", "sides")
        return {name: value for name, value in vars(self).items() if name not in unpacked}

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Puzzle cannot be changed; use replace()")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("a Puzzle cannot be changed; use replace()")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Puzzle):
            return NotImplemented
        return self._arguments() == other._arguments()

    def __hash__(self) -> int:
        return hash(tuple([packed.lengths.tobytes() for packed in self._packed.values()]))

    def _repr_svg_(self) -> str | None:
        """Jupyter's picture."""
        from nonokit.drawing.rendering import notebook_svg

        return notebook_svg(self)

    def __repr__(self) -> str:
        shown = {
            name: value for name, value in self._arguments().items() if value not in (None, {})
        }
        for name, clues in self._clue_lists().items():
            shown[name] = list(map(clue_as_lists, clues))
        kind = "Triddler" if self.variant is Variant.TRIDDLER else "Puzzle"
        return f"{kind}({', '.join(f'{name}={value!r}' for name, value in shown.items())})"


def geometry_of(puzzle: Puzzle) -> Geometry:
    return puzzle._geometry


def clues_drawn(puzzle: Puzzle, grid: Grid) -> list[Clue]:
    """For each of a puzzle's lines, the clue that describes it in a complete grid."""
    geometry = geometry_of(puzzle)
    texts = geometry.texts("".join(grid.rows))
    if puzzle.variant is Variant.TRIANGLES:
        return [capped_clue_of(text, geometry.line(n).axis) for n, text in enumerate(texts)]
    return list(map(clue_of, texts))


def clue_lists(puzzle: Puzzle) -> Mapping[str, Sequence[Clue | None]]:
    """The rows and the columns, or a triddler's sides, under their constructor's names."""
    return puzzle._clue_lists()


def with_clues(puzzle: Puzzle, clues: Iterable[ClueLike]) -> Puzzle:
    """A copy with another clue for each of its lines, in order."""
    rest, lists = iter(clues), clue_lists(puzzle)
    return puzzle.replace(**{name: list(islice(rest, len(old))) for name, old in lists.items()})


def fields_of(puzzle: Puzzle) -> dict[str, Any]:
    """The JSON fields from which the puzzle is read back."""
    grids: dict[str, Grid] = {name: grid for name in GRIDS if (grid := getattr(puzzle, name))}
    fields = {name: getattr(puzzle, name) for name in CREDITS}
    for name, clues in clue_lists(puzzle).items():
        fields[name] = list(map(clue_as_lists, clues))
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
    """Each line in order, with its clue and its number of cells."""
    geometry = geometry_of(puzzle)
    for number, clue in enumerate(puzzle.clues):
        yield geometry.line(number), clue, geometry.size(number)


def packed_clues(puzzle: Puzzle) -> tuple["array[int]", str]:
    """The lengths and the colours of all the lines in order, as Packed has them."""
    rows, *others = puzzle._packed.values()
    lengths, colors = rows.lengths, rows.colors
    for packed in others:
        lengths, colors = lengths + packed.lengths, colors + packed.colors
    return lengths, colors


def starting_planes(puzzle: Puzzle) -> Planes:
    """What each cell may be before any solving."""
    if puzzle.givens:
        return to_planes(puzzle.givens, puzzle.symbols)
    geometry = geometry_of(puzzle)
    return ((1 << geometry.area) - 1, *[geometry.inside] * (len(puzzle.symbols) - 1))


def grid_of(planes: Planes, puzzle: Puzzle) -> Grid:
    grid = from_planes(planes, puzzle.symbols, puzzle.width, puzzle.height)
    return geometry_of(puzzle).outlined(grid)


def check_grid(puzzle: Puzzle, given: GridLike, name: str) -> Grid:
    """Returns a caller's grid, unless its size or characters do not belong to the puzzle."""
    grid = puzzle._grid_from(given, name)
    if (grid.width, grid.height) != (puzzle.width, puzzle.height):
        raise PuzzleError(
            f"the {name} grid is {grid.width}×{grid.height},"
            f" but the puzzle is {puzzle.width}×{puzzle.height}"
        )
    outside = OUTSIDE if puzzle.variant is Variant.TRIDDLER else ""
    if strange := symbols_beyond(grid, puzzle.symbols + UNKNOWN + outside):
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


def _only_one(variants: Sequence[Variant]) -> Variant:
    if len(kinds := list(dict.fromkeys(variants))) > 1:
        raise PuzzleError(f"{kinds[0].phrase} cannot also be {kinds[1].phrase}")
    return kinds[0]
