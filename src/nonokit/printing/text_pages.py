"""Draws the pages that have no puzzle: the title, how to solve, and a section's opening."""

from collections.abc import Iterator, Sequence

from nonokit.drawing.layout import CELL, lay_out
from nonokit.drawing.lettering import wrapped_lines
from nonokit.drawing.shapes import GREY, Drawing, Shape, Stroke, Text
from nonokit.grid import Grid
from nonokit.printing.cards import Style, paragraph, stacked
from nonokit.printing.kdp import LEAST_FONT_SIZE, LEAST_LINE_WEIGHT
from nonokit.printing.paging import Room
from nonokit.printing.words import Words
from nonokit.puzzle import BLACK, Puzzle

EXAMPLE = Puzzle.from_goal([".#.#.", "#####", "#####", ".###.", "..#.."])
STEPS = (
    Grid(["?????", "#####", "#####", "?????", "?????"]),
    Grid([".???.", "#####", "#####", ".???.", ".???."]),
    Grid([".#.#.", "#####", "#####", ".###.", ".???."]),
    Grid([".#.#.", "#####", "#####", ".###.", "..#.."]),
)
_EXAMPLE_CELL, _SPACE = 11.5, 8


def title_page(
    title: str,
    author: str,
    summary: str,
    contents: Sequence[str],
    note: str,
    room: Room,
) -> Drawing:
    def parts(scale: float) -> Iterator[Drawing]:
        yield _centred(title, 30 * scale, room[0])
        yield _divider(room[0], 30 * scale)
        yield _centred(summary, 13 * scale, room[0], GREY)
        if author:
            yield Drawing(0, 14 * scale, [])
            yield _centred(author, 16 * scale, room[0])
        yield Drawing(0, 50 * scale, [])
        for entry in contents:
            yield _centred(entry, 11 * scale, room[0], GREY)
        if note:
            yield Drawing(0, 30 * scale, [])
            yield _centred(note, 8 * scale, room[0], GREY)

    return _largest_that_fits([stacked(parts(0.9**step)) for step in range(15)], room)


def section_page(name: str, numbers: str, description: str, room: Room) -> Drawing:
    def parts(scale: float) -> Iterator[Drawing]:
        yield _centred(name, 26 * scale, room[0])
        yield _divider(room[0], 26 * scale)
        yield _centred(numbers, 13 * scale, room[0], GREY)
        yield Drawing(0, 8 * scale, [])
        yield _centred(description, 11 * scale, room[0], GREY)

    return _largest_that_fits([stacked(parts(0.9**step)) for step in range(15)], room)


def how_to_solve(
    puzzles: Sequence[Puzzle], room: Room, style: Style, words: Words
) -> list[Drawing]:
    """Draws the lesson at the front of a book, on as many pages as it takes."""
    width, height = room
    size = min(max(LEAST_FONT_SIZE, min(width / 36, height / 57)), 13)
    texts = [words.say("how_to_solve.rules")]
    if any(puzzle.palette for puzzle in puzzles):
        texts.append(words.say("how_to_solve.colors"))
    if any(puzzle.givens for puzzle in puzzles):
        texts.append(words.say("how_to_solve.givens"))
    blocks = [paragraph(words.say("how_to_solve.heading"), 1.8 * size, width)]
    blocks += [paragraph(text, size, width) for text in texts]
    for number, grid in enumerate(STEPS, 1):
        cell = _EXAMPLE_CELL * max(1, size / 9.5)
        picture = lay_out(EXAMPLE, grid, pen=style.pen(cell)).scaled(cell / CELL)
        step = paragraph(
            words.say(f"how_to_solve.step_{number}"), size, width - picture.width - _SPACE
        )
        beside = step.placed(picture.width + _SPACE, max(0, picture.height - step.height) / 2)
        blocks.append(Drawing(width, max(picture.height, step.height), [*picture.shapes, *beside]))
    pages: list[list[Drawing]] = [[]]
    for block in [*blocks, paragraph(words.say("how_to_solve.tip"), size, width)]:
        if pages[-1] and sum(above.height for above in pages[-1]) + block.height > height:
            pages.append([])
        pages[-1].append(block._replace(height=block.height + _SPACE))
    return [Drawing(*room, stacked(page).shapes) for page in pages]


def _largest_that_fits(sizes: Sequence[Drawing], room: Room) -> Drawing:
    """Places the first of these drawings that fits, a little above the middle of the page."""
    drawing = next((one for one in sizes if one.height <= room[1]), sizes[-1])
    return Drawing(*room, [*drawing.placed(0, max(0, room[1] - drawing.height) / 3)])


def _centred(text: str, size: float, width: float, color: str = BLACK) -> Drawing:
    size = max(size, LEAST_FONT_SIZE)
    lines = wrapped_lines(text, size, width)
    shapes: list[Shape] = [
        Text(width / 2, size * (1 + 1.4 * i), size, line, color, "middle")
        for i, line in enumerate(lines)
    ]
    return Drawing(width, 1.4 * size * len(lines), shapes)


def _divider(width: float, height: float) -> Drawing:
    line = Stroke(0.4 * width, height / 2, 0.6 * width, height / 2, 2 * LEAST_LINE_WEIGHT, BLACK)
    return Drawing(width, height, [line])
