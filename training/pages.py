"""Puts a puzzle on a screen or a page, among the things that are found round one."""

import string
from collections.abc import Sequence
from random import Random

from PIL import Image, ImageDraw

from nonokit.clues import Clue
from training.boards import BoardStyle, draw_board
from training.glyphs import any_font
from training.lanes import ClueStyle, draw_lanes, draw_number
from training.scenes import Box, Rgb, Scene, against, any_color, clouds, near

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
    """The look is drawn by lot. `pitch` is a cell's side in pixels."""
    palette = palette or {}
    ground = _any_ground(random, on_paper or bool(palette))
    board = BoardStyle(random, ground, pitch, on_paper)
    style = ClueStyle(random, board, ground, families, palette)
    deep, high = style.depth(rows, True), style.depth(columns, False)
    margins = [2 + round(pitch * random.choice([0.3, 1.5, 4]) * random.random()) for _ in range(4)]
    on_right, below = (random.random() < 0.04 for _ in range(2))
    xs = board.edges(margins[0] + deep * (not on_right), len(columns), board.wide)
    ys = board.edges(margins[1] + high * (not below), len(rows), board.tall)
    whole = margins[0], margins[1], xs[-1] + deep * on_right, ys[-1] + high * below
    size = whole[2] + margins[2], whole[3] + margins[3]
    if on_paper or random.random() < 0.7:
        image = Image.new("RGB", size, ground)
    else:
        image = clouds(random, size, ground, random.uniform(4, 22), random.choice([2, 3, 8, 30]))
    scene = Scene(image, board=(xs[0], ys[0], xs[-1], ys[-1]), whole=whole)

    played = any(mark != "?" for row in marks for mark in row)
    finished = random.uniform(0, 0.7) * played
    across = (whole[2], xs[-1]) if on_right else (whole[0], xs[0])
    down = (whole[3], ys[-1]) if below else (whole[1], ys[0])
    corner = min(across), min(down), max(across), max(down)
    sides = [(0, 0, size[0], whole[1]), (0, whole[3], *size)]
    sides += [(0, whole[1], whole[0], whole[3]), (whole[2], whole[1], size[0], whole[3])]
    for box in corner, *sides:
        _furnish(scene, style, box, ground, families)
    draw_lanes(scene, style, rows, ys, across, True, finished)
    draw_lanes(scene, style, columns, xs, down, False, finished)
    draw_board(scene, board, xs, ys, marks, palette)
    return scene


def _any_ground(random: Random, light: bool) -> Rgb:
    lot = random.random() * (0.55 if light else 1)
    if lot < 0.55:
        return any_color(random, min(1, random.uniform(0.85, 1.08)))
    return any_color(random, max(0, random.uniform(-0.03, 0.25)) if lot < 0.8 else None)


def _furnish(scene: Scene, style: ClueStyle, box: Box, ground: Rgb, families: Families) -> None:
    """Words, icons, timers and previews, side by side in a free part of the picture."""
    random, pen = style.random, ImageDraw.Draw(scene.image)
    left, top, right, bottom = box[0] + 3, box[1] + 3, box[2] - 3, box[3] - 3
    while (room := min(right - left, bottom - top)) > 12:
        side = int(min(room, random.uniform(12, 4 * style.board.wide)))
        x, y = int(left), int(random.uniform(top, bottom - side))
        kind = random.choices(
            ["", "words", "icon", "preview", "number", "art"], [8, 4, 3, 1, 1, 1]
        )[0]
        ink, used = against(random, ground), float(side)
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
            _draw_icon(pen, random, (x, y, x + side, y + side), ground)
        elif kind == "preview":
            count = random.randint(5, 25)
            dots = Image.frombytes("L", (count, count), bytes(random.choices([0, 255], k=count**2)))
            scene.image.paste(ink, (x, y), dots.resize((side, side), Image.Resampling.NEAREST))
            scene.vague.append((x, y, x + side, y + side))
        elif kind == "art":
            scene.image.paste(
                clouds(random, (side, side), any_color(random), 60, random.randint(3, 20)), (x, y)
            )
        elif kind == "number" and side > 2.5 * style.glyphs.height:
            draw_number(
                scene,
                style,
                str(random.randrange(100)),
                (x + side / 2, y + side / 2),
                (ink, ground),
                False,
            )
        if right - left > bottom - top:
            left += used + random.uniform(3, side)
        else:
            top = y + side + 3


def _draw_icon(pen: ImageDraw.ImageDraw, random: Random, box: Box, ground: Rgb) -> None:
    left, top, right, _ = box
    side, face = right - left, random.choice([any_color(random), near(random, ground)])
    pen.rounded_rectangle(box, side * random.choice([0, 0.2, 0.5]), face)
    points = [
        (left + side * random.uniform(0.15, 0.85), top + side * random.uniform(0.15, 0.85))
        for _ in range(random.randint(2, 6))
    ]
    if random.random() < 0.5:
        pen.polygon(points, against(random, face))
    else:
        pen.line(points, against(random, face), max(1, round(side / 12)))
