"""Whatever a book is sorted by never falls, and each section's name is true of its puzzles."""

import re
from math import inf
from random import Random

import pytest

import nonokit
from nonokit import PuzzleError, booklet
from nonokit.printing.items import items_of
from nonokit.printing.ordering import order_of
from nonokit.printing.sections import in_sections
from nonokit.printing.words import english
from tests.printing.test_books import solid, texts
from tests.support.command import objects, run
from tests.support.puzzles import AMBIGUOUS, EASY, as_json

DOT = solid(1, 1)


def sections_of(count, sort=None, grades=None, efforts=None, minutes=None, times=True):
    """Returns each section's name, with the input position and the printed time of its puzzles."""
    puzzles = [DOT] * count
    order = order_of(puzzles, grades, efforts, minutes, sort, True, None)
    details = order.grades, order.minutes, None, None, False
    given = items_of(puzzles, *details, english(), None, None, order.numbers)
    items = [item._replace(marked=position) for position, item in enumerate(given)]
    sections = in_sections(items, order, True, times, english())
    assert [item.number for each in sections for item in each.items] == [*range(1, count + 1)]
    return {each.name: [(item.marked, item.time) for item in each.items] for each in sections}


def positions_in(sections):
    return {name: [position for position, _ in items] for name, items in sections.items()}


def minutes_in(caption):
    return sum(int(n) * (60 if unit == "h" else 1) for n, unit in re.findall(r"(\d+) (.)", caption))


def span_of(name):
    *least, most = re.findall(r"(\d+)(?: (minute|hours))?", name)
    ends = [int(n) * (60 if (unit or most[1]) == "hours" else 1) for n, unit in (*least, most)]
    return {"Up": (0, *ends), "Over": (*ends, inf)}.get(name.split()[0], ends)


@pytest.mark.parametrize("seed", range(40))
def test_sections_by_minutes_are_few_and_rise_and_agree_with_the_printed_times(seed):
    random = Random(seed)
    count, middle = random.choice([1, 3, 12, 100]), random.uniform(-1, 7)
    minutes = [random.lognormvariate(middle, seed % 3) for _ in range(count)]
    sections = sections_of(count, grades=["hard"] * count, minutes=minutes)
    assert [minutes[i] for items in sections.values() for i, _ in items] == sorted(minutes)
    assert len(sections) <= 6
    for name, items in sections.items():
        least, most = span_of(name)
        assert all(least < minutes_in(time) <= most for _, time in items), name
        assert len(items) >= min(count, max(2, count / 24))


@pytest.mark.parametrize(
    ("minutes", "sizes"),
    [
        ([41] * 9, {"30 to 45 minutes": 9}),
        ([4] * 20 + [8] * 20 + [900], {"Up to 5 minutes": 20, "Over 5 minutes": 21}),
        ([None, 12, 5.4, 4, 13], {"Up to 5 minutes": 2, "Over 10 minutes": 2, "Ungraded": 1}),
        ([None], {"Ungraded": 1}),
        (
            [1, 100, 170, 999] * 20,
            {
                "Up to 1 minute": 20,
                "90 minutes to 2 hours": 20,
                "2 to 3 hours": 20,
                "Over 15 hours": 20,
            },
        ),
    ],
)
def test_the_bands_suit_the_collection(minutes, sizes):
    sections = sections_of(len(minutes), grades=[None] * len(minutes), minutes=minutes)
    assert [(name, len(items)) for name, items in sections.items()] == [*sizes.items()]


def test_effort_rises_across_sections_whatever_the_grades():
    sections = sections_of(
        5, "effort", ["medium", "hard", "easy", "hard", "medium"], [2425, 619, 0, None, 700]
    )
    assert positions_in(sections) == {"Part 1": [2, 1], "Part 2": [4, 0], "More puzzles": [3]}


def test_a_book_without_times_has_none_in_its_sections_names():
    sections = sections_of(4, minutes=[30, 2, 31, 1], times=False)
    assert positions_in(sections) == {"Part 1": [3, 1], "Part 2": [0, 2]}


@pytest.mark.parametrize(
    ("grades", "wanted"),
    [
        (["tough", None, "gentle", "tough"], {"Gentle": [2], "Tough": [3, 0], "Ungraded": [1]}),
        (["easy", "Hard", "first", "hard"], {"First": [2], "Easy": [0], "Hard": [1, 3]}),
    ],
)
def test_a_publisher_s_own_grades_go_by_the_work_that_they_take(grades, wanted):
    sections = sections_of(4, grades=grades, efforts=[90, 20, 10, 50])
    assert [*positions_in(sections).items()] == [*wanted.items()]


def test_a_book_that_is_not_sorted_keeps_the_publisher_s_order():
    puzzles = [EASY.replace(title=title) for title in "ABC"]
    data = booklet(puzzles, trim="6x9in", minutes=[9, 1, 5], titles=True, warn=[].append)
    assert re.findall(r"No\. \d · (\w)", " ".join(texts(data)))[:3] == [*"ABC"]


def test_an_effort_must_be_a_number():
    with pytest.raises(PuzzleError, match="puzzle 2's effort must be a number or None, not 'x'"):
        booklet([EASY, EASY], sort="effort", efforts=[1, "x"])


def test_the_command_lists_the_number_under_which_each_puzzle_is_printed(tmp_path):
    puzzles = [AMBIGUOUS.replace(title="Vague"), *[*nonokit.library_puzzles().values()][::-50]]
    source, book = tmp_path / "in.jsonl", tmp_path / "book.pdf"
    source.write_text("\n".join(as_json(each, title=each.title) for each in puzzles))
    done = run("print", "--sections", source, "-o", book, "--json", "--titles")
    *listed, last = sorted(objects(done), key=lambda fields: fields["number"])
    assert last["title"] == "Vague"
    assert [each["minutes"] for each in listed] == sorted(each["minutes"] for each in listed)
    text = " ".join(texts(book.read_bytes()))
    assert all(f"No. {each['number']} · {each['title']}" in text for each in listed)
    assert "Up to " in text
