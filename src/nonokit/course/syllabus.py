"""The course's lessons in order, with what each asks for and the shapes that it is practised on."""

from typing import NamedTuple

from nonokit.variants import Variant

COLOR = "colour"


class Shape(NamedTuple):
    """A position's size. A shape that is one cell wide or high is a line by itself."""

    width: int
    height: int
    blocks: int = 0
    """A line by itself has this many blocks."""

    @property
    def is_line(self) -> bool:
        return 1 in (self.width, self.height)


class Topic(NamedTuple):
    name: str
    """This is the name of its `Lesson`, and but for colour and variants also of a technique."""
    gist: str
    task: str
    """The player is asked this. `{where}` stands for the lines or the block to look at."""
    shapes: tuple[Shape, ...]
    """The first positions have these shapes in order, and the later ones go round the last few."""
    board_task: str = "Find the row or column yourself. {task}"
    """This takes the task's place where a lesson goes on from single lines to boards."""
    across: bool = False
    """Whether the technique uses several lines together."""
    further: bool = False
    """Whether it lies beyond the course proper."""
    rare: bool = False
    """Whether a position takes so long to find that there is no time to choose among several."""
    variant: Variant | None = None
    """The lesson teaches this variant's rule, with whichever technique a position needs."""

    @property
    def needed(self) -> int:
        """The lesson is done when the player has found so many moves."""
        if self.variant:
            return 4
        return 2 if self.across else 3


# Nine columns or eight rows, with their clues, leave cells that a finger can hit on a small phone.
def _row(blocks: int, cells: int = 8) -> Shape:
    return Shape(cells, 1, blocks)


def _column(blocks: int) -> Shape:
    return Shape(1, 8, blocks)


def _then_boards(first_blocks: int) -> tuple[Shape, ...]:
    return _row(first_blocks), _column(2), Shape(5, 5), _row(3, 9), Shape(6, 5), Shape(6, 6)


# On a small board, some line nearly always has an easier move than the techniques with these.
_LINES_ONLY = _row(2), _column(2), _row(2, 9), _column(2), _row(2, 9)
_SMALL_BOARDS = Shape(5, 4), Shape(4, 5), Shape(5, 5), Shape(6, 5), Shape(6, 6)
_TRY_THE_BLOCK = "Try {where} in each of its places. Mark what follows from those that fail."

TOPICS = (
    Topic(
        "simple boxes",
        "A long block always covers its middle",
        "Paint the cells that are covered however the blocks slide.",
        _then_boards(1),
    ),
    Topic(
        "finished line",
        "Count the cells, and complete the line",
        "Count the cells against the clue, and complete a line.",
        _then_boards(1),
    ),
    Topic(
        "punctuating",
        "Close a block that is whole",
        "Find a block that has its full length, and cross the cells next to it.",
        _then_boards(2),
    ),
    Topic(
        "glue",
        "A block near a wall spreads away from it",
        "A painted cell is near an edge or a cross. Mark what its block must do.",
        _then_boards(1),
    ),
    Topic(
        "simple spaces",
        "Cross what no block can reach",
        "Cross the cells that no block can reach.",
        _then_boards(1),
    ),
    Topic(
        "forcing",
        "Crosses leave a block few places",
        "See which spaces between crosses can hold which blocks, and mark what follows.",
        _then_boards(1),
    ),
    Topic(
        "joining",
        "Two pieces of one block",
        "Find two pieces of the same block, and paint the cells between them.",
        (_row(1), _column(1), _row(2, 9), _column(2), _row(2, 9)),
    ),
    Topic(
        "splitting",
        "Two pieces that must stay apart",
        "Cross the cell that would join two pieces into a block that cannot be.",
        _LINES_ONLY,
    ),
    Topic(
        "mercury",
        "A block pulls away from the edge",
        "Where would a block touch a painted cell and grow too long? Cross what it must leave.",
        _LINES_ONLY,
    ),
    Topic(
        "every arrangement",
        "List the ways, and compare them",
        "Go through every way to place the blocks, and mark what they agree on.",
        _LINES_ONLY,
        rare=True,
    ),
    Topic(
        COLOR,
        "Blocks that touch, and colours that cross",
        "Blocks of different colours may touch. Mark the cells that you can be sure of.",
        (_row(2, 6), Shape(1, 7, 3), Shape(4, 4), _row(3, 8), Shape(5, 4), Shape(5, 5)),
        board_task="See which colours the crossing lines allow in {where}. Mark what follows.",
    ),
    Topic(
        "edge logic",
        "Try a block along the edge",
        _TRY_THE_BLOCK,
        _SMALL_BOARDS,
        across=True,
    ),
    Topic(
        "internal edge logic",
        "Try a block away from the edge",
        _TRY_THE_BLOCK,
        (Shape(5, 5), Shape(6, 5), Shape(5, 6), Shape(6, 6)),
        across=True,
        further=True,
    ),
    Topic(
        "two-way logic",
        "Two places, one outcome",
        "Try {where} in both of its places. Mark what comes out the same.",
        _SMALL_BOARDS,
        across=True,
        further=True,
    ),
    Topic(
        "smile logic",
        "Two lines that are opposites",
        "In their empty cells, {where} must be opposites. Mark what follows.",
        _SMALL_BOARDS,
        across=True,
        further=True,
    ),
    Topic(
        "summing",
        "Add up the clues at one edge",
        "Add up {where}, and see what the crossing lines can give. Mark what follows.",
        _SMALL_BOARDS,
        across=True,
        further=True,
    ),
    Topic(
        "lookahead",
        "Suppose, and follow it until it breaks",
        "Suppose something of a cell in {where}. If a clue then breaks, mark the opposite.",
        (Shape(6, 6), Shape(7, 6), Shape(6, 6)),
        across=True,
        further=True,
        rare=True,
    ),
)
_ALL_IN_THE_LINE = "Mark all that the clue of {where} decides."
VARIANT_TOPICS = (
    Topic(
        Variant.BLOTS.value,
        "Blocks whose lengths are hidden",
        "A blot is a block of any length from 1. Mark all the cells that you can be sure of.",
        (_row(2), _row(1), _column(2), Shape(5, 5), _row(3, 9), Shape(6, 5)),
        board_task=_ALL_IN_THE_LINE,
        variant=Variant.BLOTS,
    ),
    Topic(
        Variant.TRIANGLES.value,
        "Half cells, glued to the ends of blocks",
        "The number counts only full cells. Mark all that you can be sure of, half cells too.",
        (_row(1, 6), _row(2, 6), Shape(1, 7, 1), Shape(5, 4), _row(2, 7), Shape(5, 5)),
        board_task=_ALL_IN_THE_LINE,
        variant=Variant.TRIANGLES,
    ),
)
"""No ordinary puzzle needs these, so they stand apart from the techniques."""
BY_NAME = {topic.name: topic for topic in (*TOPICS, *VARIANT_TOPICS)}

_SHAPES_REPEATED = 3


def shape_of(topic: Topic, number: int) -> Shape:
    """Returns the shape of a lesson's position. The first has the number 0."""
    if number < len(topic.shapes):
        return topic.shapes[number]
    repeated = topic.shapes[-_SHAPES_REPEATED:]
    return repeated[(number - len(topic.shapes)) % len(repeated)]
