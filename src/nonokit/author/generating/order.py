"""What a series of puzzles is to be like."""

from typing import Literal, NamedTuple, Self, TypeAlias, get_args

from nonokit.arguments import as_real
from nonokit.author.generating.aims.minutes import Minutes, Span, Target, span_of
from nonokit.author.generating.aims.techniques import technique_named
from nonokit.author.generating.patches import PALETTE
from nonokit.author.options import Size, level_of, sides_of
from nonokit.engine.options import check_whole
from nonokit.errors import OptionError, quoted
from nonokit.logic.levels import Level
from nonokit.logic.technique_names import TechniqueName

MAX_SIDE, MAX_COLORS = 50, len(PALETTE)
# One puzzle may take this much work, and as much again for each 250 cells.
_WORK = 2_000_000
_SEARCH_WORK = 20_000_000
_PRACTICE_WORK_PER_CELL, _PRACTICE_WORK = 200_000, 16_000_000
_TINY = 36

Style: TypeAlias = Literal["shapes", "random"]
STYLES: tuple[Style, ...] = get_args(Style)


class _Unstated(int):
    """A default that can be told from the same number given by a caller."""


DEFAULT_SIZE = _Unstated(15)


class Order(NamedTuple):
    """The options of `generate` that decide its puzzles. Workers get it by pickle."""

    width: int
    height: int
    quantity: int
    level: Level | None
    seed: int
    margins: bool
    colors: int
    style: Style
    density: float | None
    """The share of the cells that are filled, or None for whatever suits the grade."""
    technique: TechniqueName | None
    minutes: Span | None
    grows: bool
    """Whether a pack chooses its own sizes, in place of `width` and `height`."""
    target: Target | None = None
    """Only the order for one puzzle of a pack has this."""

    @classmethod
    def checked(
        cls,
        size: Size | None,
        *,
        count: int = 1,
        grade: str | None = None,
        seed: int = 0,
        margins: bool = False,
        colors: int = 1,
        style: Style = "shapes",
        density: float | None = None,
        technique: str | None = None,
        minutes: Minutes | None = None,
    ) -> Self:
        """Raises PuzzleError if an option is malformed. The order may still be impossible."""
        stated = None if size is DEFAULT_SIZE else size
        sides = sides_of(int(DEFAULT_SIZE) if stated is None else stated, MAX_SIDE)
        count = check_whole("count", count, 0)
        seed = check_whole("seed", seed)
        colors = check_whole("colors", colors, 1)
        if colors > MAX_COLORS:
            raise OptionError(f"{{}} must be {MAX_COLORS} or less, not {colors}", "colors")
        if style not in STYLES:
            raise OptionError(f"{{}} must be {' or '.join(STYLES)}, not {quoted(style)}", "style")
        return cls(
            width=sides[0],
            height=sides[-1],
            quantity=count,
            level=None if grade is None else level_of(grade, tuple(Level)),
            seed=seed,
            margins=margins,
            colors=colors,
            style=style,
            density=_checked_density(density),
            technique=None if technique is None else technique_named(technique),
            minutes=None if minutes is None else span_of(minutes),
            grows=stated is None and minutes is not None,
        )

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def is_tiny(self) -> bool:
        return self.cells <= _TINY

    @property
    def most_work(self) -> float:
        """What one puzzle may take before it is given up."""
        # Such a puzzle is rare at any size, but in the smallest grids it is not worth waiting for.
        if self.level is Level.SEARCH and not self.is_tiny:
            return _SEARCH_WORK
        if self.technique:
            work = min(_PRACTICE_WORK_PER_CELL * self.cells, _PRACTICE_WORK)
            # Some techniques across lines are rare, but any grid that is not tiny has room for all.
            return 2 * work if self.level is Level.LOOKAHEAD and not self.is_tiny else work
        return _WORK * (1 + self.cells / 250)

    @property
    def ranks(self) -> tuple[int, int]:
        """The ranks of the lowest and the highest grade that will do."""
        if self.level is None:
            return Level.EASY.rank, Level.EXPERT.rank
        return self.level.rank, self.level.rank

    def filled_at(self, density: float) -> int:
        """The whole number of cells that is nearest to a share of them."""
        return min(round(density * self.cells), self.cells)

    def described(self, noun: str) -> str:
        """Words for messages, such as "hard 9×9 2-colour puzzles" for the noun "puzzles"."""
        words = [self.level or "fair", f"{self.width}×{self.height}"]
        if self.colors > 1:
            words.append(f"{self.colors}-colour")
        if self.style == "random":
            words.append("random")
        words.append(noun)
        if self.density is not None:
            words.append(f"of density {self.density:g}")
        if self.technique:
            words.append(f"for practising {self.technique}")
        return " ".join(words)


def _checked_density(density: object) -> float | None:
    if density is None:
        return None
    share = as_real(density)
    if share is None or not 0 < share <= 1:
        complaint = f"{{}} must be a share above 0 and up to 1, as in 0.45, not {quoted(density)}"
        raise OptionError(complaint, "density")
    return share
