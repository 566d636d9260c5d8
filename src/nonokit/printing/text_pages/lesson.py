"""Draws the pages that teach how to solve."""

from collections.abc import Sequence

from nonokit.blots import with_blots
from nonokit.drawing.layout import lay_out
from nonokit.drawing.pen import CELL
from nonokit.drawing.shapes import Drawing
from nonokit.grid import Grid
from nonokit.printing.pages.cards import stacked
from nonokit.printing.pages.styles import ROUNDING, Style
from nonokit.printing.text_pages.typesetting import Typesetter, space
from nonokit.printing.variant_rules import rules_for
from nonokit.printing.words import Words
from nonokit.puzzle import Puzzle
from nonokit.triddler import Triddler
from nonokit.variants import Variant

EXAMPLE = Puzzle.from_goal([".#.#.", "#####", "#####", ".###.", "..#.."])
STEPS = (
    Grid(["?????", "#####", "#####", "?????", "?????"]),
    Grid([".???.", "#####", "#####", ".???.", ".???."]),
    Grid([".#.#.", "#####", "#####", ".###.", ".???."]),
    Grid([".#.#.", "#####", "#####", ".###.", "..#.."]),
)
VARIANT_EXAMPLES = {
    Variant.BLOTS: with_blots(EXAMPLE, [(0, 1), (3, 0), (7, 0)]),
    Variant.TRIANGLES: Puzzle.from_goal(["◢◣◢◣", "####", "◥##◤", ".◥◤."]),
    Variant.TRIDDLER: Triddler.from_goal([" .##.. ", "######.", "#.##.##", " ..### "]),
}
"""Each is shown solved, beside its rule."""
_CELL = 1.25  # The example's cells are this many times the size of the text.


def how_to_solve(
    puzzles: Sequence[Puzzle], style: Style, words: Words, setter: Typesetter
) -> list[Drawing]:
    """Draws the lesson on one page if slightly smaller type allows, or else on several."""
    rules = [words.say("how_to_solve.rules")]
    if any(puzzle.palette for puzzle in puzzles):
        rules.append(words.say("how_to_solve.colors"))
    if any(puzzle.givens for puzzle in puzzles):
        rules.append(words.say("how_to_solve.givens"))

    def parts(scale: float) -> list[Drawing]:
        size = max(scale * setter.body_size, setter.least_size)
        drawings, gap = setter.heading(words.say("how_to_solve.heading"), size), space(0.6 * size)
        for text in rules:
            drawings += [*setter.paragraph(text, size), gap]
        cell = max(_CELL * size, setter.least_size / style.font_share + ROUNDING)
        for number, grid in enumerate(STEPS, 1):
            picture = lay_out(EXAMPLE, grid, pen=style.pen(cell)).scaled(cell / CELL)
            text = words.say(f"how_to_solve.step_{number}")
            drawings += [*_step(picture, text, size, setter), gap]
        drawings += setter.paragraph(words.say("how_to_solve.tip"), size)
        for variant, text in rules_for(puzzles, words).items():
            example = VARIANT_EXAMPLES[variant]
            assert example.goal, "an example is made from its picture"
            picture = lay_out(example, example.goal, pen=style.pen(cell)).scaled(cell / CELL)
            drawings += [gap, *_step(picture, text, size, setter)]
        return drawings

    return setter.fitted(parts, least_scale=0.8)


def _step(picture: Drawing, text: str, size: float, setter: Typesetter) -> list[Drawing]:
    """Sets a text beside its picture, or under it if the two would not fit a page side by side."""
    width, height = setter.room
    indent = picture.width + size
    if width - indent >= picture.width:
        beside = stacked(setter.paragraph(text, size, width=width - indent))
        if beside.height <= height:
            shapes = beside.placed(indent, max(0, picture.height - beside.height) / 2)
            return [Drawing(width, max(picture.height, beside.height), [*picture.shapes, *shapes])]
    return [picture, *setter.paragraph(text, size)]
