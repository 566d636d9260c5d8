"""A puzzle: its clues, and what may come with them."""

import operator
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any, Literal, NamedTuple, Self, TypeAlias

from nonokit.errors import PuzzleError, quoted
from nonokit.grid import BLANK, FILLED, UNKNOWN, Grid, to_masks

MAX_SIDE = 1_000
MAX_NUMBER = 1_000_000
MAX_COLORS = 63
BLACK = "#000000"
CREDITS = ("title", "author", "copyright", "license")
GRIDS = ("givens", "goal", "saved")

Axis = Literal["row", "column"]


class Block(NamedTuple):
    """A run of filled cells. `color` is a letter of the palette, or `#` for plain black."""

    length: int
    color: str = FILLED

    def __str__(self) -> str:
        return str(self.length) if self.color == FILLED else f"{self.length}{self.color}"


class Line(NamedTuple):
    """A row or a column. `number` counts from 0, and its text for people from 1."""

    axis: Axis
    number: int

    def __str__(self) -> str:
        return f"{self.axis} {self.number + 1}"


Clue: TypeAlias = tuple[Block, ...]
ClueLike: TypeAlias = Iterable[int | Sequence[int | str]] | None

# Shared blocks for every length that can fit, which keeps large collections quick and small.
PLAIN_BLOCKS = {length: Block(length) for length in range(1, MAX_SIDE + 1)}
_PLAIN_IDS = frozenset(map(id, PLAIN_BLOCKS.values()))


class ClueError(PuzzleError):
    """One clue is not well formed. Readers use `line` to find the place in their text."""

    def __init__(self, line: Line, cause: str) -> None:
        super().__init__(line, cause)
        self.line, self.cause = line, cause

    def __str__(self) -> str:
        return f"{self.line} {self.cause}"


class Puzzle:
    """An immutable nonogram.

    A clue is a list of blocks, each a length or a `(length, letter)` pair. `[]` and `[0]` are an
    empty line, and None is a withheld clue, which constrains nothing. `palette` maps letters to
    `#rrggbb`. `givens` are cells known at the start, `goal` is the author's picture, and `saved` is
    a player's marks, which may be wrong and do not bind the solver. Clues that are well formed but
    cannot be met still make a puzzle.
    """

    rows: tuple[Clue | None, ...]
    columns: tuple[Clue | None, ...]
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

    def __init__(
        self,
        rows: Iterable[ClueLike],
        columns: Iterable[ClueLike],
        *,
        palette: Mapping[str, str] | None = None,
        givens: Grid | Iterable[str] | None = None,
        goal: Grid | Iterable[str] | None = None,
        saved: Grid | Iterable[str] | None = None,
        title: str | None = None,
        author: str | None = None,
        copyright: str | None = None,
        license: str | None = None,
    ) -> None:
        colors = _checked_palette(palette)
        fields = vars(self)
        fields.update(rows=_clues("row", rows, colors), columns=_clues("column", columns, colors))
        for name, grid in zip(GRIDS, (givens, goal, saved), strict=True):
            fields[name] = grid if grid is None or isinstance(grid, Grid) else Grid(grid)
        for name, text in zip(CREDITS, (title, author, copyright, license), strict=True):
            if not isinstance(text, str | None):
                raise PuzzleError(f"the {name} must be text, not {quoted(text)}")
            fields[name] = text
        if colors and FILLED not in colors and self._uses_black():
            colors = {FILLED: BLACK} | colors
        if len(colors) > MAX_COLORS:
            raise PuzzleError(f"there are {len(colors)} colours, and the limit is {MAX_COLORS}")
        fields["_palette"] = {} if colors == {FILLED: BLACK} else colors
        fields["symbols"] = BLANK + ("".join(colors) or FILLED)
        for name in GRIDS:
            if fields[name] is not None:
                check_grid(self, fields[name], name)
        if self.goal and not self.goal.complete:
            raise PuzzleError("the goal has undecided cells")

    @classmethod
    def from_goal(cls, goal: Grid | Iterable[str], **details: Any) -> Self:
        """The puzzle whose clues describe a picture. It may have other solutions too."""
        grid = goal if isinstance(goal, Grid) else Grid(goal)
        if not grid.complete:
            raise PuzzleError("the goal has undecided cells")
        return cls(map(clue_of, grid.rows), map(clue_of, grid.columns), goal=grid, **details)

    @property
    def width(self) -> int:
        return len(self.columns)

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def palette(self) -> Mapping[str, str]:
        """Each colour's letter and `#rrggbb`. It is empty for black and white."""
        return dict(self._palette)

    def replace(self, **changes: Any) -> Self:
        """A copy with some of the constructor's arguments changed."""
        return type(self)(**self._arguments() | changes)

    def with_givens(self, givens: Grid) -> Self:
        """As `replace(givens=...)`, but quick, since the clues are not checked again."""
        check_grid(self, givens, "givens")
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), givens=givens)
        return copy

    def is_solution(self, grid: Grid) -> bool:
        """Whether a complete grid meets every clue and every given cell."""
        if (grid.width, grid.height) != (self.width, self.height):
            return False
        if not set("".join(grid.rows)) <= set(self.symbols):
            return False
        describe = clue_of if self._palette else _plain_clue_of
        for clue, cells in zip(self.rows + self.columns, grid.rows + grid.columns, strict=True):
            if clue is not None and clue != describe(cells):
                return False
        if self.givens is None:
            return True
        pairs = zip(to_masks(self.givens, self.symbols), to_masks(grid, self.symbols), strict=True)
        return all(all(map(operator.and_, given, found)) for given, found in pairs)

    def _uses_black(self) -> bool:
        grids = [grid for grid in (self.givens, self.goal, self.saved) if grid]
        return any(
            block.color == FILLED for clue in self.rows + self.columns for block in clue or ()
        ) or any(FILLED in text for grid in grids for text in (*grid, *grid.narrowed.values()))

    def _arguments(self) -> dict[str, Any]:
        names = ("rows", "columns", "palette", *GRIDS, *CREDITS)
        return {name: getattr(self, name) for name in names}

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Puzzle cannot be changed; use replace()")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("a Puzzle cannot be changed; use replace()")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Puzzle):
            return NotImplemented
        return self._arguments() == other._arguments()

    def __hash__(self) -> int:
        return hash((self.rows, self.columns))

    def _repr_svg_(self) -> str | None:
        """Jupyter's picture."""
        from nonokit.drawing.rendering import notebook_svg

        return notebook_svg(self)

    def __repr__(self) -> str:
        shown = {
            name: value for name, value in self._arguments().items() if value not in (None, {})
        }
        for name in "rows", "columns":
            shown[name] = [clue_as_lists(clue) for clue in shown[name]]
        return f"Puzzle({', '.join(f'{name}={value!r}' for name, value in shown.items())})"


def lines_of(puzzle: Puzzle) -> Iterator[tuple[Line, Clue | None, int]]:
    """Each row and then each column, with its clue and its number of cells."""
    for r, clue in enumerate(puzzle.rows):
        yield Line("row", r), clue, puzzle.width
    for c, clue in enumerate(puzzle.columns):
        yield Line("column", c), clue, puzzle.height


def clue_of(cells: str) -> Clue:
    """The clue that describes a complete line."""
    return tuple(Block(len(list(run)), color) for color, run in groupby(cells) if color != BLANK)


def _plain_clue_of(cells: str) -> Clue:
    return tuple([PLAIN_BLOCKS[len(run)] for run in cells.split(BLANK) if run])


def totals(clues: Iterable[Clue | None]) -> Counter[str]:
    """How many cells of each colour the clues call for."""
    cells: Counter[str] = Counter()
    for clue in clues:
        for length, color in clue or ():
            cells[color] += length
    return cells


def least_room(clue: Clue) -> int:
    """How many cells a clue needs. Only blocks of one colour need a gap between them."""
    gaps = sum(one.color == other.color for one, other in pairwise(clue))
    return sum(block.length for block in clue) + gaps


def clue_text(clue: Clue | None) -> str:
    """A clue as people read it."""
    return UNKNOWN if clue is None else " ".join(map(str, clue)) or "0"


def clue_as_lists(clue: Clue | None) -> list[int | list[int | str]] | None:
    """A clue as JSON writes it."""
    if clue is None:
        return None
    return [length if color == FILLED else [length, color] for length, color in clue]


def check_grid(puzzle: Puzzle, grid: Grid, name: str) -> None:
    """Refuses a grid whose size or characters do not belong to the puzzle."""
    if (grid.width, grid.height) != (puzzle.width, puzzle.height):
        raise PuzzleError(
            f"the {name} grid is {grid.width}×{grid.height},"
            f" but the puzzle is {puzzle.width}×{puzzle.height}"
        )
    if strange := set().union(*grid, *grid.narrowed.values()) - {*puzzle.symbols, UNKNOWN}:
        raise PuzzleError(f"the {name} grid has {min(strange)!r}, which is not one of its colours")


def _checked_palette(palette: Mapping[str, str] | None) -> dict[str, str]:
    if palette is None:
        return {}
    if not isinstance(palette, Mapping):
        raise PuzzleError(f"the palette must map letters to colours, not be {quoted(palette)}")
    for letter, value in palette.items():
        single = isinstance(letter, str) and len(letter) == 1 and letter.isprintable()
        if not single or letter.isdigit() or letter in (" ", BLANK, UNKNOWN):
            raise PuzzleError(
                f"{quoted(letter)} cannot name a colour: use one character, not a digit, '.' or '?'"
            )
        if not (isinstance(value, str) and re.fullmatch("#[0-9a-fA-F]{6}", value)):
            raise PuzzleError(f"colour {letter!r} is {quoted(value)}, not of the form '#rrggbb'")
    return {letter: value.lower() for letter, value in palette.items()}


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | set)


def _clues(axis: Axis, clues: Iterable[Any], palette: Mapping[str, str]) -> tuple[Clue | None, ...]:
    if not _is_list(clues):
        raise PuzzleError(f"the {axis}s must be a list of clues, not {quoted(clues)}")
    checked: list[Clue | None] = []
    for number, clue in enumerate(clues):
        if number == MAX_SIDE:
            raise PuzzleError(f"there are more than {MAX_SIDE:,} {axis}s, which is the limit")
        if type(clue) is tuple and _PLAIN_IDS.issuperset(map(id, clue)):  # needs no checking
            checked.append(clue)
            continue
        if type(clue) is list:
            plain = [
                PLAIN_BLOCKS[item] for item in clue if type(item) is int and 0 < item <= MAX_SIDE
            ]
            if len(plain) == len(clue):
                checked.append(tuple(plain))
                continue
        checked.append(_clue(Line(axis, number), clue, palette))
    if not checked:
        raise PuzzleError(f"the list of {axis}s is empty, and a puzzle needs at least one")
    return tuple(checked)


def _clue(line: Line, clue: Any, palette: Mapping[str, str]) -> Clue | None:
    if clue is None:
        return None
    if isinstance(clue, Block) or not _is_list(clue):
        raise ClueError(line, f"is {quoted(clue)}, but a clue is a list of numbers")
    blocks = tuple(_block(line, item, palette) for item in clue)
    if any(block.length == 0 for block in blocks):
        if len(blocks) > 1:
            raise ClueError(line, "has a 0 beside other numbers, but 0 means an empty line")
        return ()
    return blocks


def _block(line: Line, item: Any, palette: Mapping[str, str]) -> Block:
    length, color = item if isinstance(item, list | tuple) and len(item) == 2 else (item, FILLED)
    if isinstance(length, bool) or not hasattr(length, "__index__") or _is_list(length):
        raise ClueError(line, f"has {quoted(item)}, which is not a whole number")
    length = operator.index(length)
    if length < 0:
        raise ClueError(line, f"has {quoted(length)}, but a block cannot be negative")
    if length > MAX_NUMBER:
        raise ClueError(line, f"has {quoted(length)}, above the limit of {MAX_NUMBER:,}")
    if not isinstance(color, str) or (color != FILLED and color not in palette):
        raise ClueError(line, f"has the colour {quoted(color)}, which is not in the palette")
    return Block(length, color)
