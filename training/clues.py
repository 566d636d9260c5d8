"""Draws the clues, each in the strip that leads to its row or column."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from random import Random

from PIL import Image, ImageDraw

from nonokit.clues import Block, Clue
from training.glyphs import Glyphs, any_glyphs
from training.grids import GridStyle
from training.scenes import (
    Cell,
    Digit,
    Number,
    Rgb,
    Scene,
    any_color,
    brightness,
    contrasting,
    mixed,
    similar,
)


class ClueStyle:
    def __init__(
        self,
        random: Random,
        grid: GridStyle,
        background: Rgb,
        families: Sequence[Sequence[str]],
        palette: Mapping[str, Rgb],
    ) -> None:
        self.random, self.grid, self.palette = random, grid, palette
        pitch = min(grid.wide, grid.tall)
        kinds = ["boxes", "tiles", "ruled", "bands", "open"]
        self.kind = random.choices(
            kinds, [70, 0, 15, 0, 15] if grid.on_paper else [20, 10, 14, 24, 32]
        )[0]
        # A painted clue has its colour in its box, and not in its ink.
        self.painted = bool(palette) and (random.random() < 0.6 or brightness(background) < 0.7)
        if self.painted and self.kind != "boxes":
            self.kind = "tiles"
        self.boxed = self.kind in ("boxes", "tiles")
        share = random.uniform(0.38, 0.72) if random.random() < 0.8 else random.uniform(0.2, 0.85)
        self.glyphs = any_glyphs(random, families, max(6, pitch * share))
        height, self.tracking = (
            self.glyphs.height,
            random.choice([0, 0, random.uniform(-0.13, 0.08)]),
        )
        self.back = (
            background
            if self.kind == "open"
            else random.choice([background, similar(random, background), grid.blank])
        )
        if self.kind in ("tiles", "bands") and random.random() < 0.4:
            self.back = any_color(random)
        self.other_back = random.choice([self.back, similar(random, self.back, 0.25)])
        self.ink = contrasting(random, self.back)
        self.flowing = not self.boxed and random.random() < 0.55
        self.comma = random.choice(",,,.") if self.flowing and random.random() < 0.2 else ""
        self.space = height * random.choice([random.uniform(0.15, 0.5), random.uniform(0.3, 1.2)])
        if self.comma:
            self.space += 0.25 * height
        self.square = random.random() < (0.85 if self.boxed else 0.4) or grid.on_paper
        eight = self.glyphs.advances["8"]
        self.across = (
            grid.wide
            if self.square
            else round(eight * random.uniform(1.5 if self.boxed else 1.1, 2.8))
        )
        self.down = (
            grid.tall
            if self.square
            else round(height * random.uniform(1.4 if self.boxed else 1.12, 2))
        )
        widest = grid.wide if self.flowing else min(grid.wide, self.across)
        squeeze = min(1, random.uniform(0.8, 1) * widest / (2 * eight))
        self.narrow = self.glyphs.scaled(
            squeeze, max(squeeze, 0.75) if random.random() < 0.3 else 1
        )
        self.long_ink = contrasting(random, self.back) if random.random() < 0.08 else self.ink
        # Far clues start at the far end of their strip.
        self.far = not self.boxed and random.random() < 0.1
        adrift = random.choice([0.1, 0.3, 0.5, 1.2]) * random.random() * pitch
        self.gap = 0 if self.boxed and random.random() < 0.8 else round(adrift)
        self.drop = random.gauss(0, 0.04) * max(0, pitch - height)
        # Numbers may sit to one side of their boxes, and even touch the line.
        nudge = random.uniform(-0.9, 0.9)
        self.nudge = nudge if random.random() < 0.3 else 0
        self.zeros = random.random() < 0.7
        self.done_mark = random.choice(["", "", "fade", "fade", "tint", "/", "\\", "-", "x", "o"])
        if self.painted and random.random() < 0.5:
            self.done_mark = "fade line"
        self.fade, self.tint = random.uniform(0.15, 0.6), any_color(random, 0.5, 1)
        # Some programs fade a finished line's whole clue, with its boxes.
        self.opacity = random.uniform(0.25, 0.6)
        edging = random.choices(["", "shadow", "outline"], [86, 6, 8])[0]
        self.edging = edging if height > 10 and not grid.on_paper else ""

    def width(self, text: str, glyphs: Glyphs | None = None) -> float:
        glyphs = glyphs or (self.narrow if len(text) > 1 else self.glyphs)
        return sum(glyphs.advances[digit] for digit in text) * (1 + self.tracking)

    def steps(self, clue: Clue, in_row: bool) -> list[float]:
        """Returns how much of the strip each number takes."""
        if in_row and self.flowing:
            return [self.width(str(block.length)) + self.space for block in clue]
        return [self.across if in_row else self.down] * len(clue)

    def shown(self, clue: Clue) -> Clue:
        if not clue and self.zeros:
            return (Block(0),)
        return clue

    def depth(self, clues: Sequence[Clue], in_row: bool) -> int:
        return round(max(sum(self.steps(self.shown(clue), in_row)) for clue in clues)) + self.gap


def draw_clues(
    scene: Scene,
    style: ClueStyle,
    clues: Sequence[Clue],
    edges: list[int],
    span: tuple[int, int],
    in_row: bool,
    finished: float,
) -> None:
    """Draws one side's clues.

    `span` is the strips' far and near end, and `finished` is the share of numbers marked as done.
    """
    grid, random, pen = style.grid, style.random, ImageDraw.Draw(scene.image)
    outward = -1 if span[0] < span[1] else 1
    low, high = sorted((span[0], span[1] + outward * style.gap))
    step, pitch = (style.across, grid.tall) if in_row else (style.down, grid.wide)

    def point(along: float, aside: float) -> tuple[int, int]:
        return (round(along), round(aside)) if in_row else (round(aside), round(along))

    for n, (one, other) in enumerate(pairwise(edges)):
        back = style.other_back if n % 2 else style.back
        if style.kind == "bands":
            inset = grid.gap * pitch / 2
            band = *point(low, one + inset), *point(max(low, high - 1), other - 1 - inset)
            pen.rounded_rectangle(band, grid.rounding * pitch, back)
        elif style.kind in ("boxes", "ruled"):
            scene.image.paste(style.back, (*point(low, one), *point(high, other)))
    # Some programs highlight the strip that the cursor is in.
    if not grid.on_paper and random.random() < 0.3:
        lit = random.choice(edges[:-1])
        shade = Image.new("L", point(high - low, pitch), random.randint(30, 110))
        scene.image.paste(style.tint, point(low, lit), shade)
    in_lattice = style.kind == "boxes" and style.square
    if in_lattice:
        for middle in range(low + step // 2, high, step):
            scene.cells += [
                Cell(*point(middle, edge + pitch / 2), pitch, -1) for edge in edges[:-1]
            ]
    elif style.boxed:
        scene.ignored.append((*point(low, edges[0]), *point(high, edges[-1])))

    unclued = scene.image.copy()
    for clue, edge in zip(clues, edges, strict=False):
        blocks = style.shown(clue)
        steps = style.steps(blocks, in_row)
        along = low if style.far == (outward < 0) else high - sum(steps)
        for n, (block, room) in enumerate(zip(blocks, steps, strict=True)):
            back, ink = style.back, style.long_ink if block.length > 9 else style.ink
            if style.painted and block.length:
                back = style.palette[block.color]
                ink = (0, 0, 0) if brightness(back) > 0.5 else (255, 255, 255)
            elif style.palette and block.length:
                ink = style.palette[block.color]
            if style.kind == "tiles" or style.painted:
                scene.image.paste(grid.tile(back, point(room, pitch)), point(along, edge))
            x, y = point(along + room / 2, edge + pitch / 2)
            slack = (room if in_row else pitch) - style.width(str(block.length))
            x += round(style.nudge * max(0, min(slack, pitch / 2)) / 2)
            done = random.random() < finished and style.done_mark != "fade line"
            draw_number(scene, style, str(block.length), (x, y + style.drop), (ink, back), done)
            if (in_row or style.down % 4 == 0) and style.comma and n < len(blocks) - 1:
                _draw_comma(
                    pen, style, (x + style.width(str(block.length)) / 2, y + style.drop), ink
                )
            along += room
        if style.done_mark == "fade line" and random.random() < finished:
            strip = *point(low, edge), *point(high, edge + pitch)
            faded = Image.blend(unclued.crop(strip), scene.image.crop(strip), style.opacity)
            scene.image.paste(faded, strip)

    if style.kind in ("boxes", "ruled"):
        for n, edge in enumerate(edges):
            grid.draw_line(
                scene,
                point(low, edge),
                point(high, edge),
                n % grid.every == 0 or edge == edges[-1],
            )
    if style.kind == "boxes":
        for along in range(low, high + 1, step):
            grid.draw_line(
                scene, point(along, edges[0]), point(along, edges[-1]), along in (low, high)
            )


def draw_line_numbers(
    scene: Scene, style: ClueStyle, edges: list[int], along: float, in_row: bool, back: Rgb
) -> None:
    """Labels each line with its number, at this place along it."""
    ink = mixed(back, contrasting(style.random, back), style.random.uniform(0.5, 1))
    for number, (one, other) in enumerate(pairwise(edges), 1):
        centre = (along, (one + other) / 2) if in_row else ((one + other) / 2, along)
        draw_number(scene, style, str(number), centre, (ink, back), False)


def draw_number(
    scene: Scene,
    style: ClueStyle,
    text: str,
    centre: tuple[float, float],
    colors: tuple[Rgb, Rgb],
    done: bool,
) -> None:
    glyphs, (ink, back) = style.narrow if len(text) > 1 else style.glyphs, colors
    done_mark = style.done_mark if done else ""
    if done_mark == "tint" and abs(brightness(style.tint) - brightness(back)) > 0.15:
        ink = style.tint
    elif done_mark == "fade" or (done_mark and style.fade > 0.45):
        ink = mixed(back, ink, style.fade)
    (middle, y), width = centre, style.width(text)
    x, places = middle - width / 2, []
    for n, digit in enumerate(text):
        mask, advance = glyphs.masks[digit], style.width(digit, glyphs)
        left, top = round(x + (advance - mask.width) / 2), round(y - mask.height / 2)
        places.append((mask, left, top))
        joined = n < len(text) - 1
        scene.digits.append(
            Digit(left + mask.width / 2, top + mask.height / 2, glyphs.height, int(digit), joined)
        )
        x += advance
    scene.numbers.append(Number(middle, y, glyphs.height))
    _print(scene.image, places, ink, style.edging, max(1, round(glyphs.height / 14)))
    _strike(scene, style, done_mark, centre, width)


def _print(
    image: Image.Image,
    places: list[tuple[Image.Image, int, int]],
    ink: Rgb,
    edging: str,
    reach: int,
) -> None:
    around = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]
    rim = (0, 0, 0) if brightness(ink) > 0.4 else (255, 255, 255)
    for x, y in {"shadow": [(1, 1)], "outline": around}.get(edging, []):
        for mask, left, top in places:
            image.paste(rim, (left + x * reach, top + y * reach), mask)
    for mask, left, top in places:
        image.paste(ink, (left, top), mask)


def _strike(
    scene: Scene, style: ClueStyle, done_mark: str, centre: tuple[float, float], width: float
) -> None:
    pen, (x, y), height = ImageDraw.Draw(scene.image), centre, style.glyphs.height
    color = style.tint if style.across % 2 else mixed(style.back, style.ink, 0.4 + style.fade)
    weight = max(1, round(height * style.fade / 5))
    across, down = max(width / 2, height * 0.55), height * 0.62
    for slope in {"/": [-1], "\\": [1], "-": [0], "x": [1, -1]}.get(done_mark, []):
        shake = style.random.gauss(0, 0.12 * height if style.grid.on_paper else 0)
        pen.line(
            [(x - across, y - down * slope + shake), (x + across, y + down * slope)], color, weight
        )
    if done_mark == "o":
        pen.ellipse(
            (x - 1.3 * across, y - 1.3 * down, x + 1.3 * across, y + 1.3 * down),
            None,
            color,
            weight,
        )


def _draw_comma(
    pen: ImageDraw.ImageDraw, style: ClueStyle, after: tuple[float, float], ink: Rgb
) -> None:
    height = style.glyphs.height
    x, y, tail = (
        after[0] + 0.17 * height,
        after[1] + 0.38 * height,
        0.3 if style.comma == "," else 0.1,
    )
    pen.line([(x, y), (x - tail * height / 3, y + tail * height)], ink, max(1, round(height / 7)))
