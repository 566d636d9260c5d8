"""What a series of puzzles is to be like."""

from typing import NamedTuple, Self

from nonokit.author.generating.patches import PALETTE
from nonokit.author.options import Size, level_of, sides_of
from nonokit.engine.options import check_whole
from nonokit.errors import OptionError
from nonokit.logic.levels import Level

MAX_SIDE, MAX_COLORS = 50, len(PALETTE)


class Order(NamedTuple):
    """The options of `generate` that decide its puzzles. Workers get it by pickle."""

    width: int
    height: int
    quantity: int
    level: Level | None
    seed: int
    margins: bool
    colors: int

    @classmethod
    def checked(
        cls,
        size: Size,
        *,
        count: int = 1,
        grade: str | None = None,
        seed: int = 0,
        margins: bool = False,
        colors: int = 1,
    ) -> Self:
        """Raises PuzzleError if an option is malformed. The order may still be impossible."""
        sides = sides_of(size, MAX_SIDE)
        check_whole("count", count, 0)
        check_whole("seed", seed)
        check_whole("colors", colors, 1)
        if colors > MAX_COLORS:
            raise OptionError(f"{{}} must be {MAX_COLORS} or less, not {colors}", "colors")
        return cls(
            width=sides[0],
            height=sides[-1],
            quantity=count,
            level=None if grade is None else level_of(grade),
            seed=seed,
            margins=margins,
            colors=colors,
        )

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def ranks(self) -> tuple[int, int]:
        """The ranks of the lowest and the highest grade that will do."""
        if self.level is None:
            return Level.EASY.rank, Level.EXPERT.rank
        return self.level.rank, self.level.rank

    def described(self, noun: str) -> str:
        """Words for messages, such as "hard 9×9 2-colour puzzles" for the noun "puzzles"."""
        words = [self.level or "fair", f"{self.width}×{self.height}"]
        if self.colors > 1:
            words.append(f"{self.colors}-colour")
        return " ".join([*words, noun])
