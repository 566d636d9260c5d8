"""What a repair must leave of a picture: its reach to each side, and its thin parts."""

from functools import cache, cached_property

from nonokit.author.draft import Changes, Draft
from nonokit.author.harm import is_link


class Shape:
    """A picture as it was drawn, against which the changes to a draft of it are judged.

    Clearing a tail or a border line is often the shortest way to a fair puzzle, and each cell of it
    looks harmless by itself. So these are rules, and not costs that a search could choose to pay.
    """

    def __init__(self, picture: Draft) -> None:
        self._drawn, self._width = bytes(picture.cells), picture.width
        self._ink = [cell for cell, color in enumerate(self._drawn) if color]
        self._around = cache(lambda cell: tuple(picture.around(cell)))

    def allows(self, draft: Draft, changes: Changes) -> bool:
        """Whether a draft that has kept the shape so far still keeps it after these changes."""
        if all(changes.values()):
            return True
        cells = draft.cells.copy()
        # The painting comes first, as it may stand in for what is then cleared.
        for cell in sorted(changes, key=lambda cell: not changes[cell]):
            is_cleared = cells[cell] and not changes[cell]
            cells[cell] = changes[cell]
            if is_cleared and (self._empties_border(cells, cell) or self._amputates(cells, cell)):
                return False
        return True

    def _empties_border(self, cells: bytearray, cleared: int) -> bool:
        return any(
            cleared in border and not any(cells[border.start : border.stop : border.step])
            for border in self._borders
        )

    def _amputates(self, cells: bytearray, cleared: int) -> bool:
        """A part may grow thinner, or shorter by a cell, as there is then still ink beside it."""
        drawn, around = self._drawn, self._around
        lost = [cell for cell in (cleared, *around(cleared)) if drawn[cell] and not cells[cell]]
        for cell in lost:
            is_bare = not any(map(cells.__getitem__, around(cell)))
            if is_bare and any(map(drawn.__getitem__, around(cell))):
                return True
        return bool(lost) and not self._is_line_drawing and is_link(cells, self._width, cleared)

    @cached_property
    def _borders(self) -> list[range]:
        """The outermost rows and columns that have ink."""
        if not self._ink:
            return []
        width, size = self._width, len(self._drawn)
        rows, columns = zip(*(divmod(cell, width) for cell in self._ink), strict=True)
        return [
            *(range(row * width, (row + 1) * width) for row in (min(rows), max(rows))),
            *(range(column, size, width) for column in (min(columns), max(columns))),
        ]

    @cached_property
    def _is_line_drawing(self) -> bool:
        """Whether it is mostly thin lines. Those may get small gaps, which the eye closes.

        Without any gaps, a thin outline needs about twice as many changes.
        """
        ink, width = set(self._ink), self._width
        squares = (
            {cell, cell + 1, cell + width, cell + width + 1} for cell in ink if (cell + 1) % width
        )
        solid = {cell for square in squares if square <= ink for cell in square}
        return len(solid) < len(ink) / 3
