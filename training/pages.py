"""Puts a puzzle on a screen or a page, among the things that are found round one."""

import string
from collections.abc import Sequence
from random import Random

from PIL import Image, ImageDraw

from nonokit.clues import Clue
from training.clues import ClueStyle, draw_clues, draw_line_numbers, draw_number
from training.glyphs import any_font
from training.grids import GridStyle, draw_grid
from training.scenes import Box, Rgb, Scene, any_color, contrasting, similar, smooth_noise

Families = Sequence[Sequence[str]]


def draw_page(
    random: Random,
    rows: Sequence[Clue],
    columns: Sequence[Clue],
    marks: Sequence[str],
    *,
    pitch: int,
    on_paper: bool = False,
    palette: dict[str, Rgb] | None = None,
    families: Families = (),
) -> Scene:
    """Draws a puzzle in a random style. `pitch` is a cell's side in pixels."""
    palette = palette or {}
    # Coloured ink needs a light page, but on a dark one the clues are in coloured boxes.
    background = _any_background(random, on_paper or (bool(palette) and random.random() < 0.6))
    grid = GridStyle(random, background, pitch, on_paper)
    style = ClueStyle(random, grid, background, families, palette)
    clues_width, clues_height = style.depth(rows, True), style.depth(columns, False)
    margins = [2 + round(pitch * random.choice([0.3, 1.5, 4]) * random.random()) for _ in range(4)]
    on_right, below = (random.random() < 0.04 for _ in range(2))
    # Some programs number the lines, across the grid from their clues.
    numbers_room = round(1.2 * pitch) if random.random() < 0.25 and not on_paper else 0
    room_left, room_right = (numbers_room, clues_width) if on_right else (clues_width, numbers_room)
    room_above, room_below = (numbers_room, clues_height) if below else (clues_height, numbers_room)
    xs = grid.edges(margins[0] + room_left, len(columns), grid.wide)
    ys = grid.edges(margins[1] + room_above, len(rows), grid.tall)
    whole = margins[0], margins[1], xs[-1] + room_right, ys[-1] + room_below
    size = whole[2] + margins[2], whole[3] + margins[3]
    if on_paper or random.random() < 0.7:
        image = Image.new("RGB", size, background)
    else:
        image = smooth_noise(
            random, size, background, random.uniform(4, 22), random.choice([2, 3, 8, 30])
        )
    scene = Scene(image, grid=(xs[0], ys[0], xs[-1], ys[-1]), whole=whole)

    finished = random.uniform(0, 0.7)
    if all(mark == "?" for row in marks for mark in row):
        finished = 0
    across = (whole[2], xs[-1]) if on_right else (whole[0], xs[0])
    down = (whole[3], ys[-1]) if below else (whole[1], ys[0])
    corner = min(across), min(down), max(across), max(down)
    sides = [(0, 0, size[0], whole[1]), (0, whole[3], *size)]
    sides += [(0, whole[1], whole[0], whole[3]), (whole[2], whole[1], size[0], whole[3])]
    for box in corner, *sides:
        _add_clutter(scene, style, box, background, families)
    draw_clues(scene, style, rows, ys, across, True, finished)
    draw_clues(scene, style, columns, xs, down, False, finished)
    if numbers_room:
        beside = whole[0] + numbers_room / 2 if on_right else whole[2] - numbers_room / 2
        under = whole[1] + numbers_room / 2 if below else whole[3] - numbers_room / 2
        draw_line_numbers(scene, style, ys, beside, True, background)
        draw_line_numbers(scene, style, xs, under, False, background)
    draw_grid(scene, grid, xs, ys, marks, palette)
    return scene


def _any_background(random: Random, light: bool) -> Rgb:
    chance = random.random() * (0.55 if light else 1)
    if chance < 0.55:
        return any_color(random, min(1, random.uniform(0.85, 1.08)))
    return any_color(random, max(0, random.uniform(-0.03, 0.25)) if chance < 0.8 else None)


def _add_clutter(
    scene: Scene, style: ClueStyle, box: Box, background: Rgb, families: Families
) -> None:
    """Draws words, icons, timers and previews side by side in a free part of the picture."""
    random, pen = style.random, ImageDraw.Draw(scene.image)
    left, top, right, bottom = box[0] + 3, box[1] + 3, box[2] - 3, box[3] - 3
    while (room := min(right - left, bottom - top)) > 12:
        side = int(min(room, random.uniform(12, 4 * style.grid.wide)))
        x, y = int(left), int(random.uniform(top, bottom - side))
        kind = random.choices(
            ["", "words", "icon", "preview", "number", "art"], [8, 4, 3, 1, 1, 1]
        )[0]
        ink, used = contrasting(random, background), float(side)
        if kind == "words":
            font = any_font(
                random, families, min(side / 1.6, style.glyphs.height * random.uniform(0.7, 1.6))
            )
            letters = random.choice(
                [
                    string.ascii_lowercase + "   ",
                    string.ascii_uppercase + " ",
                    string.ascii_letters + " :/%#+?",
                ]
            )
            text = "".join(random.choices(letters, k=random.randint(1, 16)))
            while (used := font.getlength(text)) > right - left:
                text = text[:-1]
            pen.text((x, y), text, ink, font, anchor="lt")
        elif kind == "icon":
            _draw_icon(pen, random, (x, y, x + side, y + side), background)
        elif kind == "preview":
            count = random.randint(5, 25)
            dots = Image.frombytes("L", (count, count), bytes(random.choices([0, 255], k=count**2)))
            scene.image.paste(ink, (x, y), dots.resize((side, side), Image.Resampling.NEAREST))
            scene.ignored.append((x, y, x + side, y + side))
        elif kind == "art":
            scene.image.paste(
                smooth_noise(random, (side, side), any_color(random), 60, random.randint(3, 20)),
                (x, y),
            )
        elif kind == "number" and side > 2.5 * style.glyphs.height:
            draw_number(
                scene,
                style,
                str(random.randrange(100)),
                (x + side / 2, y + side / 2),
                (ink, background),
                False,
            )
        if right - left > bottom - top:
            left += used + random.uniform(3, side)
        else:
            top = y + side + 3


def _draw_icon(pen: ImageDraw.ImageDraw, random: Random, box: Box, background: Rgb) -> None:
    left, top, right, _ = box
    side, face = right - left, random.choice([any_color(random), similar(random, background)])
    pen.rounded_rectangle(box, side * random.choice([0, 0.2, 0.5]), face)
    points = [
        (left + side * random.uniform(0.15, 0.85), top + side * random.uniform(0.15, 0.85))
        for _ in range(random.randint(2, 6))
    ]
    if random.random() < 0.5:
        pen.polygon(points, contrasting(random, face))
    else:
        pen.line(points, contrasting(random, face), max(1, round(side / 12)))
