"""Books in made-up languages, judged by the text that PDFium and pypdf find in them."""

import re
from io import BytesIO
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pypdfium2
import pytest
from pypdf import PdfReader

import nonokit
from nonokit import Level, Puzzle, Verdict, booklet, sheet, solve
from nonokit.logic.colors import COLOR_WORDS
from nonokit.logic.technique_names import TECHNIQUES
from nonokit.printing.hints.facts import NoHint
from nonokit.printing.text_pages.lesson import VARIANT_EXAMPLES
from tests.printing.translating import KEYS, translated
from tests.support.puzzles import AMBIGUOUS, EASY, IMPOSSIBLE, NEEDS_SEARCH

PALETTE = {"a": "#661111", "b": "#ee2222", "c": "#2244dd"}
COLORED = Puzzle.from_goal(["aab", "c.b"], palette=PALETTE, givens=["a??", "???"])
CREDITED = EASY.replace(title="ééé", author="üüü", copyright="© 1999", license="ñññ")
PUZZLES = [*map(solve, [CREDITED, COLORED, NEEDS_SEARCH, AMBIGUOUS, IMPOSSIBLE]), EASY]
DETAILS = {
    "grades": ["easy", "medium", "lookahead", None, None, "hard"],
    "minutes": [0.5, 7, 95, None, None, 180],
    "warn": [].append,
}


def texts(data):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data)]


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    """All the text of a book, its cover, a booklet and a sheet, in words that have no letters."""
    path = tmp_path_factory.mktemp("words") / "marked.toml"
    options = DETAILS | {"words": translated(path, lambda key: f"¤{KEYS.index(key)}¤")}
    book = {"trim": "6x9in", "isbn": "9780306406157", "cover": (cover := BytesIO())}
    pdfs = [
        booklet(PUZZLES, hints=True, sections=True, **book, **options),
        cover.getvalue(),
        booklet(PUZZLES, sort="grade", sections=True, **options),
    ]
    pdfs.append(booklet(VARIANT_EXAMPLES.values(), words=options["words"]))
    svg = ElementTree.fromstring(sheet(PUZZLES, **options))
    found = [*svg.itertext(), svg.get("aria-label")]
    for data in pdfs:
        reader = PdfReader(BytesIO(data))
        assert reader.root_object["/Lang"] == "xx-YY"
        found += [*texts(data), reader.metadata.title, *(mark.title for mark in reader.outline)]
    return " ".join(found)


def test_no_english_is_left(printed):
    assert re.findall("[A-Za-z]+", printed) == []
    assert all(own in printed for own in ("ééé", "üüü", "ñññ"))


def test_every_key_is_used(printed):
    """A key that these few puzzles do not call for must at least be one that the code can name."""
    seen = {KEYS[int(number)] for number in re.findall(r"¤(\d+)¤", printed)}
    assert {key.partition(".")[0] for key in seen} == {key.partition(".")[0] for key in KEYS}
    techniques = [name.replace(" ", "_") for name in TECHNIQUES]
    hues, dark, pale, shades = COLOR_WORDS.values()
    members = {
        "grades grade_headings grade_descriptions": [*Level],
        "warnings": [*Verdict],
        "times": ["under", "about", "roughly", "over"],
        "technique_names techniques": techniques,
        "no_hint": {*NoHint} - {NoHint.TRIDDLER},
        "colors": [*dict(hues).values(), *dark.values(), *pale.values(), "black", "grey", "white"],
        "shades": shades[5],
    }
    by_value = {
        f"{table}.{name}"
        for tables, names in members.items()
        for table in tables.split()
        for name in names
    }
    assert {key for key in by_value - {*KEYS} if "technique" not in key} == {"warnings.unique"}
    folder = Path(nonokit.__file__).parent / "printing"
    source = "".join(path.read_text("utf-8") for path in folder.rglob("*.py"))
    quoted = {*re.findall(r'"([a-z_.]+)"', source)}
    named = quoted | {f"hint_sentences.{name}" for name in quoted}
    assert {*KEYS} - seen - by_value - named == set()


@pytest.mark.parametrize(
    ("word", "options"),
    [
        ("Wörterwürmer " * 3, {"trim": "8.5x11in", "large_print": True}),
        ("Ø" * 36, {"trim": "6x9in"}),
        ("Wörterwürmer " * 3, {}),
    ],
    ids=["large print", "no spaces", "loose"],
)
def test_long_words_neither_leave_the_page_nor_overlap_nor_are_cut(word, options, tmp_path):
    def translate(key):
        if "separator" in key or key.startswith(("times", "hint_sentences")):
            return word * 6 + "§" if key.startswith("times.note") else "·"
        return word * (20 if key.startswith("how_to_solve.step_1") else 1) + "§"

    words = translated(tmp_path / "long.toml", translate)
    details = {"grades": ["easy"], "minutes": [3], "warn": [].append, "words": words}
    data = booklet([COLORED], sections=True, sort="grade", hints=True, **details, **options)
    for page in pypdfium2.PdfDocument(data):
        width, height = page.get_size()
        boxes = [text.get_bounds() for text in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT])]
        for left, bottom, right, top in boxes:
            assert min(left, bottom, width - right, height - top) >= 14
        for one, other in combinations(boxes, 2):
            overlaps = (min(one[i + 2], other[i + 2]) - max(one[i], other[i]) for i in (0, 1))
            assert min(overlaps) < 1
    letters = word.replace(" ", "")
    found = re.sub(f"[^{letters}§]", "", "".join(texts(data)))
    assert found and re.sub(f"({letters})+§", "", found) == ""
