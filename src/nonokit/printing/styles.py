"""The sizes of the cells and the type on each kind of page. Distances are in points."""

from nonokit.printing.cards import Style
from nonokit.printing.kdp import MILLIMETRE
from nonokit.printing.papers import Paper

PUZZLES = Style(
    least_cell=4 * MILLIMETRE,
    most_cell=8 * MILLIMETRE,
    heading_size=11,
    credit_size=7.5,
    arrangements=((1, 2), (2, 1), (2, 2), (2, 3), (3, 3), (3, 4)),
    has_keys=True,
)
_ANSWERS = Style(
    least_cell=1.5 * MILLIMETRE,
    most_cell=4 * MILLIMETRE,
    heading_size=9,
    credit_size=7.5,
    arrangements=((1, 2), (2, 2), (2, 3), (3, 3), (3, 4), (4, 5), (5, 7)),
)


def puzzle_style(paper: Paper, has_times: bool) -> Style:
    return PUZZLES._replace(
        for_press=paper.is_bound, has_one_cell_size=paper.is_bound, has_times=has_times
    )


def answer_style(puzzles: Style) -> Style:
    """Returns the style for the answers to puzzles that are printed in the given style."""
    return _ANSWERS._replace(for_press=puzzles.for_press)
