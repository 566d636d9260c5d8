import sys
from io import BytesIO
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageColor
from pypdf import PdfReader

from nonokit import Grid, MissingExtraError, Puzzle, PuzzleError, render, solve
from tests.support.puzzles import AMBIGUOUS, EASY, IMPOSSIBLE, puzzle_of, random_picture, rooks


def elements(svg, tag):
    return ElementTree.fromstring(svg).findall("{*}" + tag)


def test_the_clues_can_be_read_back_from_where_they_stand():
    puzzle = puzzle_of(["#.##.#", "######", "......", "##...#"])
    texts = [
        (float(t.get("y")), float(t.get("x")), t.text) for t in elements(render(puzzle), "text")
    ]
    heights = sorted({y for y, _, _ in texts})[-puzzle.height :]
    rows = [[words for y, _, words in sorted(texts) if y == height] for height in heights]
    assert rows == [["1", "2", "1"], ["6"], ["0"], ["2", "1"]]
    above = sorted((x, y, words) for y, x, words in texts if y not in heights)
    assert "".join(words for _, _, words in above) == "21" + "11" + "2" + "2" + "1" + "21"


@pytest.mark.parametrize("letters", ["#", "abc"])
def test_a_png_has_each_cell_in_its_colour(letters):
    rows = random_picture(1, 12, 7, 0.6, letters)
    puzzle = puzzle_of(rows, letters)
    image = Image.open(BytesIO(render(puzzle, rows, format="png", cell=20)))
    colors = {".": "white", "#": "black", **puzzle.palette}
    for r, row in enumerate(reversed(rows)):
        for c, cell in enumerate(reversed(row)):
            middle = image.width - 14 - 20 * c, image.height - 14 - 20 * r
            assert image.getpixel(middle) == ImageColor.getrgb(colors[cell])


def test_every_fifth_rule_is_heavier():
    image = Image.open(BytesIO(render(Grid(["." * 12]), format="png"))).convert("L")
    line = "".join(" #"[image.getpixel((x, image.height // 2)) < 200] for x in range(image.width))
    assert [len(rule) for rule in line.split()] == [3, 1, 1, 1, 1, 3, 1, 1, 1, 1, 3, 1, 3]


def test_long_clues_are_not_clipped_and_do_not_touch():
    puzzle = Puzzle([[1] * 60, [1_000_000, 123, 45]], [[1] * 60, [1_000_000, 999]])
    image = Image.open(BytesIO(render(puzzle, format="png"))).convert("L")
    inked = image.point(lambda grey: 255 * (grey < 255)).getbbox()
    assert min(inked[0], inked[1], image.width - inked[2], image.height - inked[3]) > 0
    texts = elements(render(puzzle), "text")
    assert len(texts) == 125
    for one, other in pairwise(sorted(texts, key=lambda t: (t.get("y"), float(t.get("x"))))):
        if one.get("y") == other.get("y"):
            halves = sum(len(t.text) * 0.32 * float(t.get("font-size")) for t in (one, other))
            assert float(other.get("x")) - float(one.get("x")) > halves


def test_givens_crosses_and_options_are_all_told_apart():
    puzzle = puzzle_of(["ab"], "ab").replace(palette={"a": "#ffffff", "b": "#ff0000"})
    grids = [Grid([cell + "?"]) for cell in "?.ab"]
    grids.append(Grid(["??"], {(0, 0): ".b"}))
    assert len({render(puzzle, grid, format="png") for grid in grids}) == len(grids)
    assert render(puzzle.replace(givens=grids[3])) == render(puzzle, grids[3])


def test_a_puzzle_does_not_give_away_its_goal():
    assert render(EASY.replace(goal=solve(EASY).solution, title="Secret")) == render(EASY)


def test_results():
    assert render(solve(EASY)) == render(EASY, solve(EASY).solution)
    assert render(solve(IMPOSSIBLE)) == render(IMPOSSIBLE)
    both = render(solve(AMBIGUOUS))
    assert len(elements(both, "text")) == 8
    assert both.count("#ff8c00") == 2 * 4 * 4


def test_a_pdf_is_one_page_with_the_clues():
    (page,) = PdfReader(BytesIO(render(EASY, format="pdf"))).pages
    assert sorted("".join(page.extract_text().split())) == sorted("1131213")


def test_notebooks_get_a_picture_unless_it_is_huge():
    for subject in EASY, solve(EASY), solve(EASY).solution:
        assert subject._repr_svg_() == render(subject)
    assert rooks(500)._repr_svg_() is None


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (["a.non"], {}, "expected a Puzzle"),
        ([EASY, "a.png"], {}, "the drawn grid is 5×1"),
        ([EASY, ["#"]], {}, "is 1×1, but the puzzle is 3×3"),
        ([EASY], {"format": "gif"}, "'svg', 'png' or 'pdf'"),
        ([EASY], {"cell": 0}, "cell must be from 1"),
        ([EASY], {"marked": [(3, 0)]}, r"of the 3×3 grid, .* not \(3, 0\)"),
        ([rooks(20)], {"format": "png", "cell": 1000}, "above the limit"),
    ],
)
def test_refusals(arguments, options, message):
    with pytest.raises(PuzzleError, match=message):
        render(*arguments, **options)


def test_only_svg_needs_no_extra(monkeypatch):
    for module in "PIL.Image", "reportlab", "reportlab.pdfgen.canvas":
        monkeypatch.setitem(sys.modules, module, None)
    assert render(EASY).startswith("<svg")
    for format in "png", "pdf":
        with pytest.raises(MissingExtraError, match="pip install"):
            render(EASY, format=format)
