"""Large print, judged by the sizes of type in the PDF."""

import re

import pytest

from nonokit import Puzzle, booklet
from tests.support.printed_cards import printed_pages, puzzle_pages, solid

FLAG = Puzzle.from_goal(["rrb"] * 11, palette={"r": "#dd2222", "b": "#2244dd"}, author="Ève")


def sizes_and_messages(puzzles, **options):
    said = []
    data = booklet(puzzles, large_print=True, answers=False, warn=said.append, **options)
    sizes = {
        number: size for page in puzzle_pages(data) for number, size in page.clue_sizes.items()
    }
    return sizes, [message for message in said if "not 16" in message]


@pytest.mark.parametrize("trim", ["8.5x11in", None])
def test_all_the_type_is_large(trim):
    # The last has large clues only on a turned page.
    puzzles = [solid(5, 5), FLAG, solid(18, 18), solid(28, 10)]
    data = booklet(puzzles, large_print=True, trim=trim, minutes=[3] * 4, warn=[].append)
    pages = printed_pages(data)
    assert [number for page in pages for number in page.clue_sizes] == [1, 2, 3, 4]
    assert min(page.least_size for page in pages) >= 16


def test_every_puzzle_that_falls_short_is_named_with_its_size():
    puzzles = [solid(27 + i % 2, 1, title=f"T{i}") for i in range(14)] + [solid(3, 3)]
    sizes, said = sizes_and_messages(
        puzzles,
        trim="5x7in",
        sort="effort",
        efforts=range(15, 0, -1),
        sources=[f"{i}.non" for i in range(15)],
    )
    assert sizes[1] >= 16
    assert len(said) == 14
    for number, message in enumerate(said, 2):
        assert message.startswith(f'Puzzle {number} ("T{15 - number}", {15 - number}.non) has')
        assert 0 <= sizes[number] - float(re.search(r"([\d.]+) pt", message)[1]) < 0.1


@pytest.mark.parametrize(
    ("puzzle", "trim"), [(solid(27, 27), None), (solid(30, 12), "6x9in"), (solid(2, 100), "6x9in")]
)
def test_the_trim_that_is_named_would_do(puzzle, trim):
    sizes, (message,) = sizes_and_messages([puzzle], trim=trim)
    assert sizes[1] < 16
    assert "number 1 of those given" in message
    sizes, said = sizes_and_messages([puzzle], trim=re.search(r"trim of (\S+)", message)[1])
    assert 16 <= sizes[1] < 16.5
    assert said == []


def test_a_strip_that_must_be_turned_still_shares_its_page():
    data = booklet([solid(6, 6), solid(30, 4)], large_print=True, answers=False)
    (page,) = puzzle_pages(data)
    assert page.size[0] > page.size[1]
    assert page.least_size >= 16


def test_a_crowded_page_is_blamed_and_not_its_size():
    _, said = sizes_and_messages([solid(15, 15)] * 4, per_page=4)
    assert [message.endswith("Fewer puzzles on a page would do.") for message in said] == [True] * 4
