"""What a notebook shows for a hint, a step and an explanation."""

from xml.etree import ElementTree

from nonokit import Grid, Puzzle, explain, hint, solve
from nonokit.drawing.scheme import Role
from nonokit.logic.figures.notebook import LARGEST_SIDE, MOST_PICTURES
from nonokit.logic.lessons import lessons
from tests.support.puzzles import EASY, IMPOSSIBLE, puzzle_of, random_picture


def shown(subject):
    """Returns the words and the pictures."""
    page = ElementTree.fromstring(subject._repr_html_())
    words = " ".join(caption.text for caption in page.iter("figcaption"))
    return words, page.findall(".//{*}svg")


def colors_in(svg):
    return {element.get(name) for element in svg.iter() for name in ("fill", "stroke")}


def named(text, step):
    return f"{text} Technique: {step.technique}."


def test_a_hint_has_its_words_its_figure_and_the_numbered_board():
    found = hint(Puzzle([[7], [1]], [[1], [1], [1], [2], [1], [1], [1], []]))
    words, (figure, board) = shown(found)
    assert words == named(" ".join(scene.text for scene in found.scenes), found.step)
    assert f"{found.step.axis.capitalize()} {found.step.line + 1}" in figure.itertext()
    numbers = sorted(text.text for text in board.findall(".//{*}text"))
    assert numbers == sorted("71" + "11121110" + "12" + "12345678")
    assert {Role.LIT_WASH, Role.DECIDED} <= colors_in(board)


def test_an_argument_shows_what_is_supposed_what_follows_and_what_breaks():
    puzzle = next(lesson.puzzle for lesson in lessons() if lesson.name == "edge logic")
    found = hint(puzzle)
    words, pictures = shown(found)
    assert words == named(" ".join(scene.text for scene in found.scenes), found.step)
    assert {Role.SUPPOSED, Role.FOLLOWS, Role.BROKEN} <= set().union(*map(colors_in, pictures))
    assert Role.DECIDED in colors_in(pictures[-1]) and Role.SUPPOSED not in colors_in(pictures[-1])
    assert shown(found.step)[0] == named(found.step.text, found.step)


def test_only_a_mistake_outlines_marks_as_wrong():
    right = solve(EASY).solution
    wrong = Grid(["." if right[0, 0] == "#" else "#", *"??"][r] + "??" for r in range(3))
    for found in hint(EASY, wrong), hint(EASY, right), hint(IMPOSSIBLE):
        words, (board,) = shown(found)
        assert words == found.text
        assert (Role.BROKEN in colors_in(board)) == (found.kind == "mistake")


def test_a_step_has_its_figure():
    step = explain(EASY).steps[0]
    words, (figure,) = shown(step)
    assert words == named(step.text, step)
    assert Role.DECIDED in colors_in(figure)


def test_an_explanation_keeps_its_title_as_text_and_shows_every_step():
    explanation = explain(EASY.replace(title="<b>Fish & chips\x00"))
    words, pictures = shown(explanation)
    assert words.startswith("<b>Fish & chips\\x00") and words.endswith(explanation.text)
    assert all(step.text in words for step in explanation.steps)
    assert len(pictures) == len(explanation.steps) + 2


def test_a_long_explanation_says_how_much_it_leaves_out():
    explanation = explain(puzzle_of(random_picture(1, 20, 20, 0.75)))
    words, pictures = shown(explanation)
    assert len(pictures) == MOST_PICTURES + 1
    assert f"first {MOST_PICTURES - 1} of the {len(explanation.steps)} steps" in words


def test_a_huge_board_is_left_out_but_its_figure_is_not():
    size = LARGEST_SIDE + 1
    (figure,) = shown(hint(Puzzle([[size - 1]], [None] * size)))[1]
    assert "Row 1" in figure.itertext()
