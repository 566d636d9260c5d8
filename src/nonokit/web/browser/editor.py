"""What the editor asks of nonokit. Each puzzle comes with its goal, and cells are numbered."""

from typing import Any

from nonokit.author.repairing import repair
from nonokit.engine.limits import Limits
from nonokit.errors import LimitError
from nonokit.logic.levels import Level
from nonokit.puzzle import Puzzle
from nonokit.web.browser.remedies import ON_PAGE

MAX_SIDE = 100
_SUGGESTIONS = 40
# The visitor goes on drawing during these calls, and stopping one means starting Python again.
_SUGGESTING_SECONDS = 2
_MENDING_SECONDS = 10
_MENDING_SECONDS_PER_CELL = 0.004


class EditorCalls:
    def suggest(self, puzzle: Puzzle, grade: str, locked: list[int]) -> list[dict[str, Any]]:
        from nonokit.author.draft import Draft
        from nonokit.author.suggesting import suggestions

        draft = Draft.of(puzzle, Limits(_SUGGESTING_SECONDS), locked).kept_symmetric()

        def signed(changes: dict[int, int]) -> list[tuple[int, str]]:
            return [(cell, draft.symbols[color]) for cell, color in sorted(changes.items())]

        try:
            found = suggestions(draft, Level(grade).rank, _SUGGESTIONS)
        except LimitError:
            return []
        return [
            {
                "changes": signed(changes),
                "mirrored": signed(draft.mirrored(changes)),
                "settles": settles,
                "left": left,
            }
            for changes, settles, left, _ in found
        ]

    def mend(self, puzzle: Puzzle, grade: str, locked: list[int]) -> dict[str, Any]:
        from nonokit.author.repairing import LockedOut
        from nonokit.author.symmetry import keeps_symmetry

        cells = [divmod(cell, puzzle.width) for cell in locked]
        try:
            level = Level(grade)
            mended = repair(puzzle, grade=level, timeout=_patience(puzzle), locked=cells)
        except LockedOut:
            raise
        except LimitError:
            raise LimitError("no repair was found in good time; try bolder lines") from None
        return {
            "changes": [(r * puzzle.width + c, mended.after[r, c]) for r, c in mended.changes],
            "colors": {letter: mended.puzzle.palette[letter] for letter in mended.recolored},
            "keepsSymmetry": keeps_symmetry(mended.before, mended.after),
        }

    def indistinct(self, palette: dict[str, str]) -> list[tuple[str, str]]:
        from nonokit.author.colors import indistinct_pairs

        return indistinct_pairs(palette)

    def separate(self, puzzle: Puzzle) -> dict[str, str]:
        """New values for the colours that a player could not tell apart, as `mend` would give."""
        from nonokit.author.colors import colors_in_use, set_apart

        assert puzzle.goal
        return set_apart(colors_in_use(puzzle.palette, puzzle.goal), Limits(_MENDING_SECONDS))

    def give(self, puzzle: Puzzle, grade: str) -> list[int]:
        from nonokit.author.draft import Draft
        from nonokit.author.giving import cells_to_give

        draft = Draft.of(puzzle, Limits(_patience(puzzle)))
        return cells_to_give(draft, Level(grade).rank)

    def blot(self, puzzle: Puzzle, grade: str, seed: int) -> dict[str, Any]:
        from nonokit.author.aim import Aim
        from nonokit.author.blotting import blotted
        from nonokit.author.gate import gated

        aim = Aim(Level(grade), seed=seed)
        found = blotted(puzzle, aim, Limits(2 * _patience(puzzle)))
        fair = gated(found.puzzle, lookahead=aim.level is Level.LOOKAHEAD)
        return {"puzzle": fair.to_fields(), "isHurried": found.is_hurried}

    def picture(self, puzzle: Puzzle) -> tuple[str, ...]:
        """Finds the picture that a puzzle's clues were meant to give, as `make` does."""
        from nonokit.author.repairing import picture_of

        return picture_of(puzzle, Limits(4 * _MENDING_SECONDS)).rows

    def generate(self, width: int, height: int, grade: str | None, seed: int) -> tuple[str, ...]:
        from nonokit.author.generating.order import Order
        from nonokit.author.generating.series import numbered, shortfall

        order = Order.checked(f"{width}x{height}", grade=grade, seed=seed)
        if (puzzle := numbered(order, 0, Limits())) is None:
            raise shortfall(order, 0)
        return tuple(puzzle.goal or ())

    def trace(
        self, data: bytes, width: int, size: int | None, colors: int | None, invert: bool
    ) -> list[dict[str, Any]]:
        """Converts a canvas's pixels in each of the styles that `make` would try."""
        import numpy as np

        from nonokit.author.making.tracing_warnings import lost_detail
        from nonokit.author.options import STYLES, TracingOptions, sides_of
        from nonokit.author.tracing.tracer import candidates

        sides = () if size is None else sides_of(size, MAX_SIDE)
        pixels = np.frombuffer(data, np.uint8).reshape(-1, width, 4)
        found = candidates(
            pixels, TracingOptions(sides, colors, invert=invert).checked(), len(STYLES)
        )
        # Only the first is judged, as it is the one that `make` would take.
        lost = lost_detail(found[0], found[0].puzzle)
        return [
            {
                "style": one.style,
                "puzzle": one.puzzle.to_fields(),
                "box": one.place,
                "warning": lost.worded(ON_PAGE["make"]) if lost and one is found[0] else "",
            }
            for one in found
        ]


def _patience(puzzle: Puzzle) -> float:
    return _MENDING_SECONDS + _MENDING_SECONDS_PER_CELL * puzzle.width * puzzle.height
