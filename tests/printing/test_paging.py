"""How puzzles and answers share their pages, judged from the PDF."""

import pypdfium2
import pytest
from pypdfium2 import raw

from nonokit import booklet
from tests.support.printed_cards import printed_pages, puzzle_pages, solid
from tests.support.puzzles import puzzle_of, random_picture


def paged(puzzles, **options):
    return puzzle_pages(booklet(puzzles, answers=False, warn=[].append, **options))


def numbers_on(pages):
    return [[*page.clue_sizes] for page in pages]


def test_a_large_puzzle_does_not_shrink_the_others():
    small, large = paged([solid(20, 20), solid(40, 44)], trim="8.5x11in")
    assert small.clue_sizes[1] > 14 > large.clue_sizes[2] > 7
    assert all(page.ink[2] - page.ink[0] > 7.3 * 72 for page in (small, large))


def test_a_tiny_puzzle_is_not_blown_up_to_the_page():
    (page,) = paged([solid(5, 5)])
    assert 20 < page.clue_sizes[1] < 30


@pytest.mark.parametrize("trim", ["8.5x11in", "6x9in", None])
def test_a_strip_shares_a_page(trim):
    assert numbers_on(paged([solid(20, 20), solid(25, 5)], trim=trim)) == [[1, 2]]


def test_a_tall_strip_stands_beside_its_neighbour():
    (page,) = paged([solid(18, 25), solid(5, 25)], trim="8.5x11in")
    assert min(page.clue_sizes.values()) > 11


def test_a_page_is_not_shared_at_the_price_of_small_cells():
    assert numbers_on(paged([solid(22, 22)] * 2, trim="6x9in")) == [[1], [2]]


def test_the_last_page_is_not_left_with_scraps():
    assert numbers_on(paged([solid(5, 5)] * 12)) == [[*range(1, 13)]]
    pages = numbers_on(paged([solid(5, 5)] * 13))
    assert min(map(len, pages)) >= 4
    assert [number for page in pages for number in page] == [*range(1, 14)]


@pytest.mark.parametrize(
    "options", [{}, {"paper": "letter", "per_page": 2}, {"trim": "8.5x11in", "large_print": True}]
)
def test_nothing_leaves_the_margins(options):
    sizes = [(1, 1), (5, 5), (60, 2), (2, 45), (6, 4)]
    wordy = dict.fromkeys(["title", "author", "license"], "W" * 150)
    puzzles = [puzzle_of(random_picture(1, *size, 0.8)) for size in sizes]
    puzzles += [puzzle.replace(**wordy) for puzzle in puzzles[1:3]]
    data = booklet(puzzles, titles=True, warn=[].append, **options)
    side_margin = 0.375 * 72 if "trim" in options else 15 / 25.4 * 72
    for _, _, (left, bottom, right, top), (width, height) in puzzle_pages(data):
        assert min(left, width - right) >= side_margin - 0.5
        assert min(bottom, height - top) >= 0.2 * 72


@pytest.mark.parametrize("trim", ["6x9in", None])
def test_no_answer_has_grid_lines_whatever_its_size(trim):
    puzzles = [solid(side, side) for side in (3, 12, 25)]
    data = booklet(puzzles, trim=trim, warn=[].append)
    last = max(i for i, page in enumerate(printed_pages(data)) if page.clue_sizes)
    pages = [*pypdfium2.PdfDocument(data)][last + 1 :]
    paths = [path for page in pages for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH])]
    # Each has a box for each of its rows, and the four sides of its frame.
    assert len(paths) == sum(puzzle.height + 4 for puzzle in puzzles)
