"""Draws the pages that teach how to solve."""

from collections.abc import Sequence

from nonokit.drawing.layout import lay_out
from nonokit.drawing.pen import CELL
from nonokit.drawing.shapes import Drawing
from nonokit.grid import Grid
from nonokit.printing.pages.cards import stacked
from nonokit.printing.pages.styles import ROUNDING, Style
from nonokit.printing.text_pages.typesetting import Typesetter, space
from nonokit.printing.words import Words
from nonokit.puzzle import Puzzle

EXAMPLE = Puzzle.from_goal([".#.#.", "#####", "#####", ".###.", "..#.."])
STEPS = (
    Grid(["?????", "#####", "#####", "?????", "?????"]),
    Grid([".???.", "#####", "#####", ".???.", ".???."]),
    Grid([".#.#.", "#####", "#####", ".###.", ".???."]),
    Grid([".#.#.", "#####", "#####", ".###.", "..#.."]),
)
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
        return [*drawings, *setter.paragraph(words.say("how_to_solve.tip"), size)]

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
