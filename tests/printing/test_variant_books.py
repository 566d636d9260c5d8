import re
from io import BytesIO
from xml.etree import ElementTree

import pypdfium2
import pytest

from nonokit import ParseError, booklet, sheet, solve
from nonokit.blots import with_blots
from nonokit.library.catalog import pictures
from nonokit.printing.ordering import order_of
from nonokit.printing.text_pages.lesson import VARIANT_EXAMPLES
from nonokit.printing.words import english
from tests.printing.test_books import ink_of, operands, texts
from tests.printing.translating import ENGLISH
from tests.support.puzzles import EASY
from tests.support.variants import blotted, triangles, triddler

BLOTS, TRIANGLES, TRIDDLER = VARIANT_EXAMPLES.values()
RULES = {variant: english().say(f"variants.{variant}_rule") for variant in VARIANT_EXAMPLES}


def rules_in(text):
    return [variant for variant, rule in RULES.items() if rule in " ".join(text.split())]


def test_the_lessons_examples_are_fair():
    for variant, puzzle in VARIANT_EXAMPLES.items():
        assert (puzzle.variant, solve(puzzle).verdict) == (variant, "unique")


def test_a_loose_page_states_the_rules_of_its_own_puzzles():
    pages = texts(booklet([EASY, BLOTS, TRIANGLES, TRIDDLER], per_page=1, answers=False))
    assert [*map(rules_in, pages)] == [[], ["blots"], ["triangles"], ["triddler"]]
    assert "No. 4 · triddler · 24 cells" in pages[3] and "×" not in pages[3]


@pytest.mark.parametrize("options", [{"trim": "6x9in"}, {"large_print": True}])
def test_a_lesson_states_the_rules_once(options):
    pages = texts(booklet([TRIDDLER, EASY, BLOTS], warn=[].append, **options))
    assert [variant for page in pages for variant in rules_in(page)] == ["blots", "triddler"]


def test_a_sheet_states_the_rules():
    assert rules_in(" ".join(ElementTree.fromstring(sheet([TRIANGLES])).itertext())) == [
        "triangles"
    ]


def test_variants_keep_to_the_margins_and_to_large_print():
    wide = triddler(1, 2, 1, 7, 0, "ab", density=0.95)
    puzzles = [wide, triddler(2, 0, 5, 3, 5, density=1), triangles(3, 9, 12), blotted(4, 12, 9)]
    warnings = []
    data = booklet(puzzles, trim="8.5x11in", large_print=True, warn=warnings.append)
    assert not any("has clues of" in warning for warning in warnings)
    assert min(size for page in operands(data, b"Tf") for _, size in page[1:] or [(0, 16)]) >= 16
    assert min(weight for page in operands(data, b"w") for (weight,) in page) >= 0.75
    for page in pypdfium2.PdfDocument(data):
        left, bottom, right, top = ink_of(page) or (18, 18, 18, 18)
        assert min(left, bottom, 8.5 * 72 - right, 11 * 72 - top) >= 18


def test_a_triddler_that_is_too_large_is_named():
    warnings = []
    booklet([triddler(1, 12, 12, 12, 12)], trim="4x6in", answers=False, warn=warnings.append)
    assert any(warning.startswith("Puzzle 1 is too large for the page") for warning in warnings)


def test_effort_orders_the_puzzles_that_have_no_minutes():
    def order(puzzles, minutes, sort):
        grades, efforts = ["easy", "hard", "easy"], [9, 5, 3]
        return order_of(puzzles, grades, efforts, minutes, sort, True, None)[:3:2]

    assert order([BLOTS, EASY, TRIDDLER], [None, 7, None], "minutes") == ("minutes", [3, 1, 2])
    assert order([BLOTS, EASY, TRIDDLER], [None, 7, None], "grade") == ("grade", [2, 3, 1])
    assert order([BLOTS, TRIANGLES, TRIDDLER], [None] * 3, None) == ("grade", [2, 3, 1])


def test_a_book_of_variants_claims_no_times_and_its_cover_no_squares():
    options = {"trim": "6x9in", "sections": True, "cover": (cover := BytesIO())}
    text = " ".join(texts(booklet([TRIDDLER, triddler(1, 1, 1, 1, 1)], warn=[].append, **options)))
    assert not re.search(r"\bmin\b|minute|Times|More puzzles", text)
    back = " ".join(texts(cover.getvalue())[0].split())
    assert "Grids from 6 cells to 24 cells" in back and "squares" not in back


def test_a_library_picture_is_credited_whatever_is_blotted():
    def is_credited(puzzle):
        return "nonokit's library" in " ".join(
            texts(booklet([puzzle], trim="6x9in", warn=[].append))
        )

    assert is_credited(pictures(variant="triangles")[0].puzzle)
    assert is_credited(with_blots(pictures()[-1].puzzle, [(3, 0)]))
    assert not is_credited(blotted(1, 5, 5))


def test_words_of_version_1_serve_all_but_a_variant(tmp_path):
    old = ENGLISH.partition("[variants]")[0].replace("version = 2", "version = 1")
    (path := tmp_path / "old.toml").write_text(old, "utf-8")
    assert sheet([EASY], words=path) == sheet([EASY])
    with pytest.raises(
        ParseError, match=r"old\.toml: version 1 has no words for a puzzle with blots"
    ):
        booklet([EASY, BLOTS], words=path)
