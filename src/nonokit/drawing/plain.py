"""Text for pipes and logs."""

from nonokit.grid import BLANK, FILLED, Grid

_MARKS = str.maketrans({FILLED: "X", BLANK: " "})


def plain_grid(grid: Grid) -> str:
    """`X` for filled and a space for blank, with trailing spaces trimmed."""
    return "".join(row.translate(_MARKS).rstrip(" ") + "\n" for row in grid)


def printable(text: str) -> str:
    """Users' text with anything that could command a terminal, or break a line, spelt out."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
