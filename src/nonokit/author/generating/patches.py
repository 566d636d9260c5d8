"""Colour for a generated picture: a few large patches, in colours that anyone can tell apart."""

from random import Random

from nonokit.author.draft import Draft
from nonokit.author.generating.blobs import Draw
from nonokit.grid import BLANK, FILLED, Cell, cut_into_rows
from nonokit.puzzle import Puzzle

# Colour-blind players can tell any two of these apart. The clearest come first.
PALETTE = {
    "r": "#c8372d",
    "y": "#f7d038",
    "b": "#2f6fd0",
    "g": "#3fb58b",
    "k": "#2b2b33",
    "s": "#8fd0f7",
    "o": "#f28c28",
    "v": "#5b2a86",
}
_CLEAREST = 5
# A patch covers about this many of the squares between the picture's hills.
_PATCH_AREA = 5
# Every colour has at least this part of an equal share of the filled cells.
_LEAST_SHARE = 0.3


def in_patches(shape: Draft, colors: int, grain: float, draw: Draw) -> Draft:
    """Gives each filled cell the colour of the nearest of some scattered centres.

    A mirrored shape gets mirrored colours. A shape with too few cells lacks some colours.
    """
    rows, width = shape.grid().rows, shape.width
    is_mirrored = all(row == row[::-1] for row in rows)
    points = {}
    for cell, filled in enumerate(shape.cells):
        if filled:
            row, column = divmod(cell, width)
            points[cell] = row, min(column, width - 1 - column) if is_mirrored else column
    free = list(dict.fromkeys(points.values()))
    count = max(colors, round(len(free) / (_PATCH_AREA * grain * grain)))
    centres = _scattered(free, count, draw)
    cells = bytearray(shape.cells)
    for cell, point in points.items():
        distances = [_squared_distance(point, centre) for centre in centres]
        cells[cell] = 1 + distances.index(min(distances)) % colors
    return Draft(cells, width, symbols_for(colors))


def symbols_for(colors: int) -> str:
    """The symbols of a draft with so many colours."""
    return BLANK + ("".join(PALETTE)[:colors] if colors > 1 else FILLED)


def uses_every_color(draft: Draft) -> bool:
    """Whether each colour has a part of the picture that is worth the name."""
    counts = [draft.cells.count(color) for color in range(1, len(draft.symbols))]
    return min(counts) > _LEAST_SHARE * sum(counts) / len(counts)


def painted(draft: Draft) -> Puzzle:
    """The draft's puzzle, in colours that the picture alone decides.

    So two puzzles never differ only in their colours, which would be one puzzle to a player.
    """
    order = [0, *(color for color in dict.fromkeys(draft.cells) if color)]
    cells = [order.index(color) for color in draft.cells]
    draw, colors = Random(bytes(cells)).random, len(order) - 1
    letters = sorted(list(PALETTE)[: max(colors, _CLEAREST)], key=lambda _: draw())[:colors]
    symbols = [BLANK, *letters]
    goal = cut_into_rows("".join(symbols[color] for color in cells), draft.width)
    palette = {letter: code for letter, code in PALETTE.items() if letter in letters}
    return Puzzle.from_goal(goal, palette=palette)


def _scattered(points: list[Cell], count: int, draw: Draw) -> list[Cell]:
    """Takes up to so many points. Each is the farthest of three from those already taken."""
    taken: list[Cell] = []

    def room(point: Cell) -> int:
        return min((_squared_distance(point, other) for other in taken), default=0)

    while points and len(taken) < count:
        taken.append(max((points[int(draw() * len(points))] for _ in range(3)), key=room))
        points.remove(taken[-1])
    return taken


def _squared_distance(one: Cell, other: Cell) -> int:
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2
