from itertools import chain
from pathlib import Path
from runpy import run_path
from xml.etree import ElementTree

from nonokit import explain
from nonokit.drawing.pen import CELL
from nonokit.drawing.scheme import Role
from nonokit.logic.lessons import lessons
from nonokit.web.builder.content import rules


def test_the_manual_shows_what_the_rules_do():
    script = Path(__file__).parents[2] / "docs/diagrams/generate.py"
    for path, content in run_path(str(script))["generated"]().items():
        assert path.read_text(encoding="utf-8") == content, f"run python {script}"


def test_each_diagram_is_labelled():
    for lesson in lessons():
        svgs = ElementTree.fromstring(f"<div>{lesson.html}</div>").findall(".//{*}svg")
        assert svgs and all(svg.get("aria-label") for svg in svgs)


def test_an_example_draws_every_mark_that_its_argument_makes():
    for lesson in lessons():
        steps = [step for step in explain(lesson.puzzle).steps if step.technique == lesson.name]
        if not (steps and (argument := steps[0].argument)):
            continue
        drawn = {cell for part in lesson.example for cell in marked_cells(part)}
        follows = [each.cells for case in argument.cases for each in case.follows]
        made = chain(steps[0].cells, *(case.supposed for case in argument.cases), *follows)
        assert drawn == {(row, column) for row, column, _ in made}, lesson.name


def marked_cells(illustration):
    """Yields the cells that have a mark's wash or frame, counted from the paper's corner."""
    board, _ = illustration.pictures[-1]
    paper = next(shape for shape in board.shapes if shape.color is Role.PAPER)
    for shape in board.shapes:
        if shape.color in (Role.SUPPOSED, Role.FOLLOWS, Role.DECIDED_WASH):
            yield (shape.y - paper.y) // CELL, (shape.x - paper.x) // CELL


def test_each_card_shows_its_example_and_links_to_its_lesson():
    cards = ElementTree.fromstring(f"<div>{rules()}</div>")
    for card, lesson in zip(cards, lessons(), strict=True):
        assert card.get("id") == lesson.anchor
        assert card.find("a").get("href") == f"learn.html#{lesson.anchor}"
        assert " ".join(caption.text for caption in card.iter("figcaption")) == lesson.text
        assert all(figure.findall("{*}svg") for figure in card.iter("figure"))
    assert {"pushed left", "pushed right"} <= set(cards[0].itertext())
