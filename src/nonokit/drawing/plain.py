"""Makes plain text for pipes and logs."""

from nonokit.grid import BLANK, FILLED, Grid

_MARKS = str.maketrans({FILLED: "X", BLANK: " "})


def plain_grid(grid: Grid) -> str:
    """Writes `X` for a filled cell and a space for a blank one, and trims trailing spaces."""
    return "".join(row.translate(_MARKS).rstrip(" ") + "\n" for row in grid)


def printable(text: str) -> str:
    """Spells out anything in users' text that could command a terminal or break a line."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
