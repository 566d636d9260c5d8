"""Random lines and small boards, in which practice positions are looked for."""

from random import Random

from nonokit.blots import with_blots
from nonokit.caps import CLOSING, OPENING
from nonokit.clues import BLOT, Axis, Block, Clue, least_room, pieces
from nonokit.course.syllabus import COLOR, Shape, Topic
from nonokit.engine.base import Status
from nonokit.engine.limits import Limits
from nonokit.engine.solver import Solver
from nonokit.grid import BLANK, FILLED, UNKNOWN
from nonokit.logic.levels import Level
from nonokit.puzzle import Puzzle
from nonokit.variants import Variant

# Each pair can be told apart without seeing red from green.
_PALETTES = (
    {"r": "#d1342b", "b": "#2563c9"},
    {"o": "#f08c1a", "b": "#2563c9"},
    {"y": "#f2c21b", "p": "#8c4fd0"},
)
_SHARE_BLOTTED = 0.3
_CORNERS = {(-1, -1): "◢", (-1, 1): "◣", (1, 1): "◤", (1, -1): "◥"}
"""For each corner of a cell, as steps down and across, the half cell that lacks it."""


def random_puzzle(topic: Topic, shape: Shape, random: Random) -> Puzzle | None:
    """Returns None if this try gives nothing that suits."""
    palette = random.choice(_PALETTES) if topic.name == COLOR else None
    make = _random_line if shape.is_line else _random_board
    puzzle = make(shape, palette, topic.variant, random)
    return puzzle if puzzle and puzzle.variant is topic.variant else None


def _random_line(
    shape: Shape, palette: dict[str, str] | None, variant: Variant | None, random: Random
) -> Puzzle | None:
    """Returns a line with a few of its cells known, as crossing lines would have decided them."""
    size, colors = shape.width * shape.height, "".join(palette or FILLED)
    longest = size - 2 * shape.blocks + bool(palette)
    clue = tuple(
        Block(random.randint(1, longest), random.choice(colors)) for _ in range(shape.blocks)
    )
    if variant is Variant.TRIANGLES:
        axis: Axis = "row" if shape.height == 1 else "column"
        clue = tuple(_capped(block, axis, random) for block in clue)
    if least_room(clue) > size:
        return None
    cells, givens = _laid_out(clue, size, random), [UNKNOWN] * size
    for is_blank, most in (False, 3), (True, 2):
        places = [i for i, cell in enumerate(cells) if (cell == BLANK) == is_blank]
        for i in random.sample(places, random.randint(0, min(most, len(places)))):
            givens[i] = cells[i]
    if variant is Variant.BLOTS:
        hidden = random.randrange(len(clue))
        clue = (*clue[:hidden], Block(BLOT), *clue[hidden + 1 :])
    if shape.height == 1:
        return Puzzle([clue], [None] * size, palette=palette, givens=["".join(givens)])
    return Puzzle([None] * size, [clue], palette=palette, givens=givens)


def _capped(block: Block, axis: Axis, random: Random) -> Block:
    """Makes half cells of a block's ends, or of one of them, or of neither."""
    opening, closing = (random.choice(["", *caps[axis]]) for caps in (OPENING, CLOSING))
    return Block(max(block.length, len(opening + closing)), opening + FILLED + closing)


def _laid_out(clue: Clue, size: int, random: Random) -> str:
    parts = [""]
    for piece in pieces(clue):
        parts[-1] += piece.color * piece.length + BLANK * piece.gap
        if not piece.glued:
            parts.append("")
    parts.pop()
    for _ in range(size - least_room(clue)):
        parts.insert(random.randint(0, len(parts)), BLANK)
    return "".join(parts)


def _random_board(
    shape: Shape, palette: dict[str, str] | None, variant: Variant | None, random: Random
) -> Puzzle | None:
    """Returns None unless line logic solves the puzzle, and every line has a block."""
    symbols, weights = (BLANK + "".join(palette), [3, 2, 2]) if palette else (BLANK + FILLED, None)
    if variant:
        # Longer blocks give a blot something to hide, and a picture corners to cut off.
        weights = [1, 2]
    goal = ["".join(random.choices(symbols, weights, k=shape.width)) for _ in range(shape.height)]
    if variant is Variant.TRIANGLES:
        goal = _bevelled(goal)
    puzzle = Puzzle.from_goal(goal, palette=palette).replace(goal=None)
    if not all(puzzle.clues):
        return None
    if variant is Variant.BLOTS:
        blocks = [(n, j) for n, clue in enumerate(puzzle.clues) for j in range(len(clue or ()))]
        puzzle = with_blots(puzzle, random.sample(blocks, round(_SHARE_BLOTTED * len(blocks))))
    with Solver(puzzle) as solver:
        return puzzle if solver.deduce(Level.EXPERT.rank, Limits()) is Status.FOUND else None


def _bevelled(rows: list[str]) -> list[str]:
    """Cuts off a picture's outer corners, which is where a drawing would have half cells."""
    filled = {(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == FILLED}

    def cut(r: int, c: int) -> str:
        bare = [
            half
            for (down, across), half in _CORNERS.items()
            if filled.isdisjoint([(r + down, c), (r, c + across)])
        ]
        return bare[0] if (r, c) in filled and len(bare) == 1 else rows[r][c]

    return ["".join(cut(r, c) for c in range(len(row))) for r, row in enumerate(rows)]
