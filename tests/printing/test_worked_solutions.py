import io
import re

import pytest
from pypdf import PdfReader

from nonokit import Puzzle, PuzzleError, explain, worked_solution
from nonokit.drawing.shapes import Box, Drawing
from nonokit.logic.colors import color_names
from nonokit.logic.scenes import scenes_of
from nonokit.printing.pages.columns import Columns
from tests.support.puzzles import (
    AMBIGUOUS,
    EASY,
    IMPOSSIBLE,
    NEEDS_SEARCH,
    puzzle_of,
    random_picture,
)


def pages_of(subject, **options):
    return PdfReader(io.BytesIO(worked_solution(subject, **options))).pages


def words_in(pages):
    return " ".join(word for page in pages for word in page.extract_text().split())


def assert_in_order(text, parts):
    place = 0
    for part in parts:
        assert part in text[place:]
        place = text.index(part, place) + len(part)


@pytest.mark.parametrize(
    ("width", "height", "letters"), [(8, 8, "#"), (5, 5, "abc"), (32, 4, "#")], ids=str
)
def test_the_steps_come_in_order_between_the_puzzle_and_its_solution(width, height, letters):
    picture = random_picture(2, width, height, 0.85, letters)
    puzzle = puzzle_of(picture, letters).replace(title="Owl", author="A. Setter", license="CC0")
    explanation = explain(puzzle)
    pages = pages_of(explanation)
    text = words_in(pages)
    parts = ["Owl", "by A. Setter · CC0", *color_names(puzzle).values(), "The puzzle"]
    for number, step in enumerate(explanation.steps, 1):
        figure_heading = f"{step.axis.capitalize()} {step.line + 1}"
        parts += [f"{number}. {step.text}", step.technique, figure_heading]
    assert_in_order(text, [*parts, "The solution", explanation.text])
    spans = [range(int(a), int(b) + 1) for a, b in re.findall(r"After steps (\d+) to (\d+)", text)]
    shown = [number for span in spans for number in span]
    assert shown and shown == list(range(1, len(shown) + 1))
    for number, page in enumerate(pages, 1):
        assert str(number) in page.extract_text().split()[:2]


def test_an_argument_has_a_numbered_board_for_each_scene():
    explanation = explain(NEEDS_SEARCH)
    step = next(step for step in explanation.steps if step.argument)
    line_numbers = "1 2 3 1 2 3 4"
    parts = [part for scene in scenes_of(step) for part in (scene.text, line_numbers)]
    assert_in_order(words_in(pages_of(explanation)), parts)


def test_a_wide_board_is_drawn_once_for_each_case():
    puzzle = NEEDS_SEARCH.replace(columns=[*NEEDS_SEARCH.columns, *[[]] * 36])
    explanation = explain(puzzle)
    number, step = next(each for each in enumerate(explanation.steps, 1) if each[1].argument)
    text = words_in(pages_of(explanation))
    argument = text.rpartition(f" {number}. ")[2].partition(step.conclusion)[0]
    assert_in_order(argument, [scene.text for scene in scenes_of(step)[:-1]])
    assert argument.count("38 39 40") == len(step.argument.cases)


def test_a_puzzle_without_one_solution_is_never_shown_as_solved():
    several, none = (words_in(pages_of(puzzle)) for puzzle in (AMBIGUOUS, IMPOSSIBLE))
    assert_in_order(several, ["steps end", explain(AMBIGUOUS).text, "One solution", "Another"])
    assert explain(IMPOSSIBLE).text in none
    assert "The solution" not in several + none


def test_a_title_that_cannot_be_printed_is_reported_and_kept_in_the_file():
    warnings = []
    data = worked_solution(EASY.replace(title="קטן", author="Zoë"), warn=warnings.append)
    reader = PdfReader(io.BytesIO(data))
    assert_in_order(words_in(reader.pages), ["A 3×3 nonogram", "by Zoë"])
    assert "קטן" in reader.metadata.title
    assert ["title is left out" in warning for warning in warnings] == [True]


def test_paper_and_refusals():
    assert pages_of(EASY, paper="letter")[0].mediabox.width == 612
    for subject, options, cause in (
        ("cat", {}, "expected a Puzzle"),
        (EASY, {"paper": "a9"}, "paper must be"),
        (Puzzle([[1]] * 400, [[1]] * 400), {}, "too large"),
    ):
        with pytest.raises(PuzzleError, match=cause):
            worked_solution(subject, **options)


def test_columns_keep_every_drawing_on_its_page_and_off_the_others():
    columns, heights = Columns((216, 300)), [40, 290, 70, 70, 500, 10, 120, 120, 120, 30, 900] * 3
    for i, height in enumerate(heights):
        add, width = (columns.add, columns.width) if i % 4 else (columns.add_wide, 216)
        add(Drawing(width, height, [Box(0, 0, width, height, str(i))]))
    pages = [page.shapes for page in columns.take_pages(and_last=True)]
    assert [int(box.color) for page in pages for box in page] == list(range(len(heights)))
    for page in pages:
        for i, box in enumerate(page):
            assert box.x + box.width <= 216 and box.y + box.height <= 300.001
            assert all(
                box.y >= above.y + above.height or box.x >= above.x + above.width
                for above in page[:i]
            )
