"""Books are judged by what PDFium and pypdf find in the file."""

import re
from io import BytesIO
from math import nan
from random import Random
from string import ascii_letters

import pypdfium2
import pytest
from pypdf import PdfReader
from pypdfium2 import raw

import nonokit
from nonokit import Puzzle, PuzzleError, booklet
from nonokit.logic.colors import color_names
from nonokit.printing import kdp
from nonokit.printing.text_pages import lesson
from tests.support.oracles import all_solutions
from tests.support.printed_cards import solid
from tests.support.puzzles import AMBIGUOUS, EASY, NEEDS_SEARCH, puzzle_of, random_picture
from tests.support.times import time_of

FRONT = 4  # The title, the copyright, the contents and the lesson each take a page.
FLAG = Puzzle.from_goal(["rrb", "r.w"], palette={"r": "#dd2222", "b": "#2244dd", "w": "#f4f4f4"})


def book(puzzles, said=None, **options):
    return booklet(
        puzzles, warn=([] if said is None else said).append, **{"trim": "6x9in"} | options
    )


def texts(data):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data)]


def ink_of(page):
    """Left, bottom, right and top of all that is drawn."""
    boxes = [thing.get_bounds() for thing in page.get_objects()]
    return [(min, min, max, max)[i](sides) for i, sides in enumerate(zip(*boxes, strict=True))]


def operands(data, operator):
    for page in PdfReader(BytesIO(data)).pages:
        yield [values for values, name in page.get_contents().operations if name == operator]


def mixed(seed):
    random = Random(seed)
    sizes = [(random.randint(1, 14), random.randint(1, 14)) for _ in range(5)] + [(32, 4)]
    puzzles = [puzzle_of(random_picture(seed, *size, 0.7)) for size in sizes]
    wordy = FLAG.replace(title="Wide words " * 6, author="Ève " * 20, givens=["r??", "?.?"])
    return [*puzzles, wordy]


@pytest.mark.parametrize(
    ("trim", "size", "options"),
    [
        ("6x9in", (432, 648), {"sections": True, "title": "Long " * 80, "author": "A " * 200}),
        ("148 × 210 MM", (419.5, 595.3), {"per_page": 1, "titles": True}),
        ("8.5inx11in", (612, 792), {"per_page": 2, "sort": "effort"}),
        ('5x7,5"', (360, 540), {}),
    ],
)
def test_a_book_keeps_the_printer_s_rules(trim, size, options):
    said = []
    data = book(mixed(len(trim)), said, trim=trim, gutter="0.6in", stock="premium-color", **options)
    assert [message for message in said if "KDP binds from 24" not in message] == []
    pages = pypdfium2.PdfDocument(data)
    assert len(pages) % 2 == 0
    for number, (page, text) in enumerate(zip(pages, texts(data), strict=True), 1):
        assert (page.get_size(), page.get_rotation()) == (pytest.approx(size, abs=0.1), 0)
        left, bottom, right, top = ink_of(page)
        inner, outer = (left, size[0] - right)[:: 1 if number % 2 else -1]
        assert inner >= 0.6 * 72 - 0.01
        assert min(outer, bottom, size[1] - top) >= 0.25 * 72
        assert number <= 2 or str(number) in text.split()
    assert min(values[1] for page in operands(data, b"Tf") for values in page) >= 7
    assert min(values[0] for page in operands(data, b"w") for values in page) >= 0.75
    tints = {values[0] for page in operands(data, b"rg") for values in page if len({*values}) == 1}
    assert not [tint for tint in tints if 0.9 < tint < 0.95]  # the rest are the flag's own


@pytest.mark.parametrize(
    "data",
    [lambda: book([FLAG]), lambda: booklet([EASY]), lambda: nonokit.render(EASY, format="pdf")],
)
def test_every_font_is_embedded(data):
    for page in PdfReader(BytesIO(data())).pages:
        fonts = page["/Resources"]["/Font"].values()
        assert fonts
        assert all("/FontFile2" in font.get_object()["/FontDescriptor"] for font in fonts)


def test_margins_are_mirrored_and_numbers_stand_outside():
    pages = pypdfium2.PdfDocument(book([solid(30, 30)] * 2, gutter="25mm", per_page=1))
    odd, even = ink_of(pages[FRONT]), ink_of(pages[FRONT + 1])
    assert odd[0] - even[0] > 30
    assert odd[0] == pytest.approx(432 - even[2], abs=3)


def test_clues_stay_legible_for_as_long_as_they_fit_their_cells():
    for side, is_legible in (34, True), (42, False):
        said = []
        sizes = [*operands(book([solid(side, side)], said), b"Tf")][FRONT]
        assert (min(values[1] for values in sizes) >= 7) == is_legible
        assert ("too large" in said[0]) != is_legible


def test_a_wide_puzzle_is_turned_on_an_upright_page():
    page = pypdfium2.PdfDocument(book([solid(45, 8)]))[FRONT]
    rules = page.get_objects([raw.FPDF_PAGEOBJ_PATH])
    assert page.get_size() == (432, 648)
    assert max(top - bottom for _, bottom, _, top in (rule.get_bounds() for rule in rules)) > 480


@pytest.mark.parametrize("trim", ["6x9in", None])
@pytest.mark.parametrize("count", [1, 3, 4, 6])
def test_a_page_has_as_many_as_are_asked_for(count, trim):
    pages = texts(book([solid(6, 6)] * 13, per_page=count, answers=False, trim=trim))
    counts = [found for page in pages if (found := page.count("No. "))]
    assert counts == [count] * (13 // count) + ([13 % count] if count > 1 else [])


def test_sections_can_go_by_grade_and_every_page_that_is_named_is_right():
    graded = [
        puzzle.replace(title=f"{grade}{i}")
        for grade in ("hard", "easy", "medium")
        for i, puzzle in enumerate(nonokit.generate(12, count=3, grade=grade))
    ]
    gradings = {puzzle.title: nonokit.grade(puzzle) for puzzle in graded}
    wanted = sorted(gradings, key=lambda name: (gradings[name].level, gradings[name].minutes))
    puzzles = [AMBIGUOUS.replace(title="vague0"), *graded]
    pages = texts(book(puzzles, sort="grade", sections=True, titles=True))
    _, *contents = re.findall(r"(\w+) [. ]+(\d+)", pages[2])
    assert [name for name, _ in contents] == ["Easy", "Medium", "Hard", "Ungraded", "Answers"]
    assert all(name in pages[int(page) - 1] and int(page) % 2 for name, page in contents)
    answers = re.findall(r"No\. (\d+) · (\w+)\s+Puzzle on page (\d+)", " ".join(pages))
    assert [title for _, title, _ in answers] == [*wanted, "vague0"]
    assert all(f"No. {number} · {title}" in pages[int(page) - 1] for number, title, page in answers)


def test_efforts_that_are_given_decide_the_order():
    puzzles = [EASY.replace(title=title) for title in "ABC"]
    (page,) = texts(
        booklet(puzzles, sort="effort", efforts=[None, 9, 2], titles=True, answers=False)
    )
    assert re.findall(r"No\. \d · (\w)", page) == ["C", "B", "A"]


def test_an_effort_that_a_data_frame_lacks_comes_last():
    puzzles = [solid(side, side) for side in (2, 3, 4)]
    as_none, as_nan = (
        texts(book(puzzles, sort="effort", efforts=[9, missing, 1])) for missing in (None, nan)
    )
    assert as_nan == as_none


def test_a_puzzle_that_is_not_graded_in_time_is_still_printed():
    assert "Ungraded" in "".join(texts(book([NEEDS_SEARCH], sections=True, timeout=0)))


def times_in(pages):
    return re.findall(r"(?:under|about|roughly)(?: \d+ (?:h|min))+", " ".join(pages))


@pytest.mark.parametrize("options", [{"trim": "6x9in"}, {}])
def test_times_rise_when_sorted_by_minutes_and_say_whose_they_are(options):
    puzzles = [*[*nonokit.library_puzzles().values()][::-25], NEEDS_SEARCH]
    pages = texts(booklet([AMBIGUOUS, *puzzles], sort="minutes", warn=[].append, **options))
    puzzles.sort(key=lambda puzzle: nonokit.grade(puzzle).minutes)
    assert times_in(pages) == [*map(time_of, puzzles)]
    noted = [page for page in pages if "griddlers.net, and extrapolated" in " ".join(page.split())]
    assert noted == ([pages[1]] if options else [page for page in pages if times_in([page])])


@pytest.mark.parametrize(
    ("options", "times"),
    [
        ({}, []),
        ({"sections": True}, [time_of(EASY)]),
        ({"sort": "minutes", "times": False}, []),
        ({"sort": "minutes", "grades": ["gentle"]}, []),
        ({"grades": ["gentle"], "minutes": [12.2]}, ["about 12 min"]),
        ({"minutes": [12.2], "times": False}, []),
    ],
)
def test_times_go_with_the_booklets_own_grades_or_are_asked_for(options, times):
    pages = texts(booklet([EASY], **options))
    assert times_in(pages) == times
    assert ("griddlers.net" in "".join(pages)) == bool(times)


def test_only_a_book_with_colours_explains_them_and_each_puzzle_has_its_key():
    *_, rules, page = texts(book([FLAG]))[: FRONT + 1]
    assert "colour" in rules
    assert {"red", "blue", "white"} <= set(page.split())
    assert "colour" not in texts(book([EASY]))[FRONT - 1]


def test_no_two_colours_of_a_key_have_one_name():
    def names_of(palette):
        return [*color_names(Puzzle([None], [None], palette=palette)).values()]

    palette = {"a": "#88dd88", "b": "#115511", "c": "#8b5a2b", "d": "#ffb6c1", "e": "#808080"}
    assert names_of(palette) == ["light green", "dark green", "brown", "pink", "grey"]
    assert names_of({"a": "#b79277", "b": "#7d524a"}) == ["light brown", "dark brown"]
    many = {name: f"#{Random(i).randrange(1 << 24):06x}" for i, name in enumerate(ascii_letters)}
    assert len(set(names_of(many))) == 52


def test_the_worked_example_is_true():
    (solution,) = all_solutions(lesson.EXAMPLE)
    known = ["".join(grid) for grid in lesson.STEPS]
    for cells in known:
        assert all(cell in ("?", true) for cell, true in zip(cells, "".join(solution), strict=True))
    assert [cells.count("?") for cells in known] == [15, 9, 3, 0]


def test_a_thicker_book_gets_a_wider_gutter_and_one_too_narrow_is_told_of(monkeypatch):
    monkeypatch.setattr(kdp, "_GUTTERS", ((6, 0.375), (8, 0.5), (30, 1)))
    for count, inches in (1, 0.375), (30, 1):
        data = book([solid(30, 30)] * min(count, 8), per_page=1, answers=False)
        assert inches < ink_of(pypdfium2.PdfDocument(data)[FRONT])[0] / 72 < inches + 0.25
    book([EASY] * 24, said := [], per_page=1, gutter="0.5in")
    assert said == ["For 30 pages, KDP wants a gutter of 1 in or more."]
    book([EASY], said := [], trim="12x12in")
    assert said[0] == "KDP prints books from 4×6 to 8.5×11.69 in."


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *(({"trim": trim}, "as in 6x9in") for trim in ("6x9", "6in", "-6x9in", "nanxinfin", "", 6)),
        *(({"trim": trim}, "from 3 to 50 in") for trim in ("0x9in", "6x9mm", "148x210in")),
        *(({"gutter": gutter}, "as in 0.5in") for gutter in ("0.5", "-1mm", "1pt", "1x2in", 0.5)),
        ({"gutter": "5in"}, "leaves under 2 in"),
        ({"per_page": 0}, "1 or more"),
        ({"per_page": 101}, "at most 100"),
        ({"per_page": 20, "trim": "3x3in"}, "20 puzzles do not fit a page: puzzle 1 would"),
        ({"sort": "title"}, "only by 'minutes', 'effort' or 'grade'"),
        ({"sort": "effort", "efforts": [1, 2]}, "2 efforts for 1"),
        ({"minutes": [1, 2]}, "2 entries of minutes for 1"),
        *(({"minutes": [bad]}, "puzzle 1's minutes must") for bad in ("5", -1, float("inf"))),
        ({"trim": "3x3in", "titles": True}, "no room for puzzle 1"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(PuzzleError, match=message):
        book([solid(25, 25, title="W" * 400)], **options)
