"""Draws puzzles to scan. The networks were not trained on the style of nonokit's own sheets."""

import io

from PIL import Image, ImageOps

import nonokit
from nonokit import Grid

_BLACK = nonokit.library_puzzles(size=10, color=False).values()
_COLORED = nonokit.library_puzzles(size=10, color=True).values()
PUZZLE, OTHER, *_ = (one for one in _BLACK if all(one.rows + one.columns))
COLORED = next(one for one in _COLORED if all(one.rows + one.columns) and len(one.palette) > 2)


def sheet(puzzle=PUZZLE, marks=None, cell=30, margin=40):
    image = Image.open(io.BytesIO(nonokit.render(puzzle, marks, format="png", cell=cell)))
    return ImageOps.expand(image.convert("RGB"), margin, "white")


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def begun(puzzle, rows=8):
    """Returns the marks of a player who has done the first rows."""
    return Grid([*puzzle.goal.rows[:rows], *["?" * puzzle.width] * (puzzle.height - rows)])


def misprinted(puzzle=PUZZLE):
    """Returns the puzzle with one number made one too small, and that number's row."""
    rows = [[block.length for block in clue] for clue in puzzle.rows]
    row = next(n for n, clue in enumerate(rows) if 4 <= clue[-1] <= 5)
    rows[row][-1] -= 1
    return nonokit.Puzzle(rows, puzzle.columns), row


def clues_of(puzzle):
    """Returns the clues, with each colour numbered in the order in which it first comes."""
    order = {}
    return [
        [[(length, order.setdefault(color, len(order))) for length, color in clue] for clue in some]
        for some in (puzzle.rows, puzzle.columns)
    ]


def colors_of(puzzle, marks):
    """Returns the red, green and blue of each clue's blocks and then of each mark, as one list."""
    looks = {"?": "#ffffff", ".": "#ff00ff", "#": "#000000", **puzzle.palette}
    blocks = [block.color for clue in puzzle.rows + puzzle.columns for block in clue]
    signs = [*blocks, *"".join(marks)]
    return [channel for sign in signs for channel in bytes.fromhex(looks[sign][1:])]
