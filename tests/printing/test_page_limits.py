"""KDP's page limits, against its table of trim sizes."""

import pytest

from nonokit import Puzzle, PuzzleError, booklet
from nonokit.printing.papers import Paper
from tests.support.puzzles import EASY

STOCKS = "white", "cream", "standard-color", "premium-color"
USUAL_SIZES = "5x8 5.06x7.81 5.25x8 5.5x8.5 6x9 6.14x9.21 6.69x9.61 7x10 7.44x9.69 7.5x9.25 8x10"
TABLE = {
    USUAL_SIZES: ((24, 828), (24, 776), (72, 600), (24, 828)),
    "8.25x6 8.25x8.25": ((24, 800), (24, 750), (72, 600), (24, 800)),
    "8.5x8.5 8.5x11": ((24, 590), (24, 550), (72, 600), (24, 590)),
    "8.27x11.69": ((24, 780), (24, 730), None, (24, 590)),
}


def faults(trim, stock, pages):
    return list(Paper.checked("a4", trim, "1in").of_stock(stock).faults(pages))


def limits(trim, stock):
    paper = Paper.checked("a4", trim, "1in").of_stock(stock)
    # These are all the limits in the table, and the counts on each side of them.
    edges = 24, 72, 550, 590, 600, 730, 750, 776, 780, 800, 828
    counts = [edge + step for edge in edges for step in (-1, 0, 1)]
    allowed = [pages for pages in counts if not any(paper.faults(pages))]
    return (allowed[0], allowed[-1]) if allowed else None


@pytest.mark.parametrize("sizes", TABLE)
def test_each_size_and_stock_has_the_limits_of_the_table(sizes):
    for size in sizes.split():
        assert tuple(limits(f"{size}in", stock) for stock in STOCKS) == TABLE[sizes], size


@pytest.mark.parametrize(
    ("trim", "most"),
    [("210x297mm", 780), ("148x210mm", 828), ("8.25x11in", 590), ("8.5x11.69in", 590)],
)
def test_a_size_in_millimetres_is_known_and_a_custom_one_is_safe(trim, most):
    assert limits(trim, "white") == (24, most)


def test_a_message_has_the_limit_and_what_to_do():
    assert faults("8.5x11in", "cream", 560) == [
        "The book has 560 pages, and KDP binds from 24 to 550 at 8.5×11 in, in black ink on cream"
        " paper. Split it into volumes, or put more puzzles on each page, or set the stock option"
        " to white."
    ]
    assert faults("6x9in", None, 22)[0].endswith("Add puzzles, or put fewer on each page.")
    assert faults("210x297mm", "standard-color", 100) == [
        "KDP lists no standard colour at 8.27×11.69 in. Change the trim, or set the stock option"
        " to premium-color."
    ]


@pytest.mark.parametrize(
    ("color", "options", "is_told"),
    [
        ("#dd2222", {"trim": "6x9in"}, True),
        ("#dd2222", {"trim": "6x9in", "stock": "cream"}, True),
        ("#dd2222", {"trim": "6x9in", "stock": "premium-color"}, False),
        ("#dd2222", {}, False),
        ("#808080", {"trim": "6x9in"}, False),
    ],
)
def test_colour_in_black_ink_is_told_of(color, options, is_told):
    said = []
    booklet([EASY, Puzzle.from_goal(["r#"], palette={"r": color})], warn=said.append, **options)
    assert any(message.startswith("1 puzzle is in colour") for message in said) == is_told


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"stock": "glossy", "trim": "6x9in"}, "one of white, cream"),
        ({"stock": 3, "trim": "6x9in"}, "one of white, cream"),
        ({"stock": "cream"}, "a stock is for a book"),
    ],
)
def test_a_wrong_stock_is_refused(options, message):
    with pytest.raises(PuzzleError, match=message):
        booklet([EASY], **options)
