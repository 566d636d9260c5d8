"""Draws a grid: its cells, their marks, and the lines or gaps between them."""

from collections.abc import Mapping, Sequence
from random import Random

from PIL import Image, ImageDraw

from training.scenes import Cell, Rgb, Scene, any_color, brightness, contrasting, mixed, similar

_SUPERSAMPLING = 3  # Tiles are drawn this much larger and then shrunk, for smooth edges.


class GridStyle:
    def __init__(self, random: Random, background: Rgb, pitch: int, on_paper: bool) -> None:
        self.random, self.on_paper = random, on_paper
        oblong = random.uniform(0.65, 1.5) if random.random() < 0.1 and not on_paper else 1
        self.wide, self.tall = max(pitch, round(pitch * oblong)), max(pitch, round(pitch / oblong))
        kinds = ["lines", "tiles", "dashes", "chequers", "bare"]
        self.kind = "lines" if on_paper else random.choices(kinds, [60, 27, 3, 4, 6])[0]
        others = [background, similar(random, background), (255, 255, 255), any_color(random)]
        self.blank = background if on_paper else random.choice(others)
        self.ink = contrasting(random, self.blank)
        self.line = mixed(
            self.blank, contrasting(random, self.blank), random.choice([1, random.uniform(0.12, 1)])
        )
        if self.kind == "tiles" and abs(brightness(background) - brightness(self.blank)) > 0.07:
            self.line = background
        self.bold_line = random.choice([self.line, contrasting(random, self.blank)])
        self.thin = max(1, round(pitch * random.uniform(0.01, 0.08)))
        self.bold = self.thin + random.choice([0, 1, 1, max(1, round(pitch * 0.08))])
        self.every = random.choice([5, 5, 5, 5, 1000])
        # Some programs make room for a bold line, so that their cells are unevenly spaced.
        room = round(pitch * random.uniform(0.03, 0.16))
        self.room = room if random.random() < 0.25 and not on_paper else 0
        self.gap = random.uniform(0.03, 0.2) if self.kind == "tiles" else 0
        self.rounding = random.choice([0, 0, random.uniform(0, 0.3)]) if self.gap else 0
        relief = random.choice(["", "", "", "bevel", "sheen"])
        self.relief = "" if on_paper else relief
        self.fill = (
            "pencil" if on_paper else random.choices(["whole", "inset", "disc"], [70, 27, 3])[0]
        )
        self.inset = random.uniform(0.05, 0.2)
        crosses = ["x", "dot", "slash", "ring", "dash", "shade"]
        self.cross = random.choices(crosses, [58, 22, 4, 4, 3, 0 if on_paper else 9])[0]
        self.cross_ink = mixed(self.blank, contrasting(random, self.blank), random.uniform(0.3, 1))
        if random.random() < 0.25:
            self.cross_ink = any_color(random, 0.5, 1)
        self.cross_size, self.cross_weight = random.uniform(0.15, 0.5), random.uniform(0.02, 0.22)
        self.cross_rim = random.choice([None, None, None, any_color(random)])
        self.round_ends = random.random() < 0.4
        self.cross_background = random.choice(
            [self.blank, self.blank, similar(random, self.blank, 0.3)]
        )
        if self.cross == "shade":
            self.cross_background = mixed(
                self.blank, any_color(random, 0.5, 0.8), random.uniform(0.5, 1)
            )

    def edges(self, start: int, count: int, pitch: int) -> list[int]:
        return [start + n * pitch + n // self.every * self.room for n in range(count + 1)]

    def tile(self, color: Rgb, size: tuple[int, int] | None = None) -> Image.Image:
        size = size or (self.wide, self.tall)
        return self._fine_tile(color, size).reduce(_SUPERSAMPLING)

    def _fine_tile(self, color: Rgb, size: tuple[int, int]) -> Image.Image:
        wide, tall = _SUPERSAMPLING * size[0], _SUPERSAMPLING * size[1]
        tile = Image.new("RGB", (wide, tall), self.line if self.gap else color)
        pen, gap = ImageDraw.Draw(tile), self.gap * _SUPERSAMPLING * self.wide / 2
        left, top, right, bottom = box = gap, gap, wide - 1 - gap, tall - 1 - gap
        pen.rounded_rectangle(box, self.rounding * min(wide, tall), color)
        lit, dim = mixed(color, (255, 255, 255), 0.35), mixed(color, (0, 0, 0), 0.3)
        if self.relief == "bevel":
            pen.line([(left, bottom), (left, top), (right, top)], lit, wide // 9)
            pen.line([(left, bottom), (right, bottom), (right, top)], dim, wide // 9)
        elif self.relief == "sheen":
            slope = Image.linear_gradient("L").rotate(90 * (self.wide % 2)).resize(tile.size)
            tile.paste(lit if brightness(color) < 0.6 else dim, mask=slope.point(lambda v: v // 2))
        return tile

    def marked(self, mark: str, ink: Rgb) -> Image.Image:
        """Draws the tile of a cell with this mark. On paper each is a little different."""
        background = self.cross_background if mark == "." else self.blank
        whole = mark not in "?." and self.fill == "whole"
        tile = self._fine_tile(ink if whole else background, (self.wide, self.tall))
        pen, (wide, tall), random = ImageDraw.Draw(tile), tile.size, self.random

        def at(x: float, y: float) -> tuple[float, float]:
            shake = 0.06 if self.on_paper else 0
            return wide * (0.5 + random.gauss(x, shake)), tall * (0.5 + random.gauss(y, shake))

        def square(half: float) -> tuple[float, float, float, float]:
            x, y = at(0, 0)
            return x - half * wide, y - half * tall, x + half * wide, y + half * tall

        size, weight = self.cross_size, max(2, round(self.cross_weight * wide))
        if mark == ".":
            strokes = {"x": [1, -1], "slash": [-1], "dash": [0]}.get(self.cross, [])
            ends = [[at(-size, -size * slope), at(size, size * slope)] for slope in strokes]
            for color, width in (self.cross_rim, weight + wide // 12), (self.cross_ink, weight):
                for stroke in ends if color else []:
                    pen.line(stroke, color, width)
                    if self.round_ends:
                        for end in stroke:
                            pen.circle(end, width / 2, color)
            if self.cross == "dot":
                (pen.ellipse if self.wide % 3 else pen.rectangle)(
                    square(size * 0.42), self.cross_ink
                )
            elif self.cross == "ring":
                pen.ellipse(square(min(size, 0.35)), None, self.cross_ink, weight)
        elif mark != "?" and self.fill == "pencil":
            zigzag = [at(0.38 * (-1) ** n, n / 11 - 0.41) for n in range(10)]
            pen.line(
                zigzag,
                mixed(background, ink, random.uniform(0.7, 1)),
                round(wide * (0.06 + self.inset)),
            )
        elif mark != "?" and not whole:
            rounding = wide * (0.5 if self.fill == "disc" else self.rounding)
            pen.rounded_rectangle(square(0.5 - self.inset - self.gap / 4), rounding, ink)
        return tile.reduce(_SUPERSAMPLING)

    def draw_line(
        self, scene: Scene, start: tuple[int, int], end: tuple[int, int], bold: bool
    ) -> None:
        pen, width = ImageDraw.Draw(scene.image), self.bold if bold else self.thin
        (left, top), (right, bottom), back = start, end, width // 2
        color = self.bold_line if bold else self.line
        if self.kind == "dashes" and not bold:
            across = width - 1 if left == right else width
            down = width - 1 if top == bottom else width
            for x in range(left, right + 1, 3 * width):
                for y in range(top, bottom + 1, 3 * width):
                    pen.rectangle((x, y, x + across, y + down), color)
        else:
            pen.rectangle(
                (left - back, top - back, right - back + width - 1, bottom - back + width - 1),
                color,
            )


def draw_grid(
    scene: Scene,
    style: GridStyle,
    xs: list[int],
    ys: list[int],
    marks: Sequence[str],
    palette: Mapping[str, Rgb],
) -> None:
    random, image = style.random, scene.image
    image.paste(style.line if style.gap else style.blank, (xs[0], ys[0], xs[-1], ys[-1]))
    tiles = {
        mark: [
            style.marked(mark, palette.get(mark, style.ink))
            for _ in range(5 if style.on_paper else 1)
        ]
        for mark in sorted(set("".join(marks)))
    }
    shade = Image.new("L", (style.wide, style.tall), random.randint(14, 40))
    lit = random.randrange(-3 * len(ys), len(ys)), random.randrange(len(xs))
    for row, y in enumerate(ys[:-1]):
        for column, x in enumerate(xs[:-1]):
            mark = marks[row][column]
            image.paste(random.choice(tiles[mark]), (x, y))
            under_cursor = (
                lit[0] >= 0 and (row == lit[0] or column == lit[1]) and not style.on_paper
            )
            if under_cursor or (style.kind == "chequers" and (row + column) % 2):
                image.paste(style.ink, (x, y), shade)
            label = -1 if mark == "." and style.cross == "shade" else {"?": 0, ".": 2}.get(mark, 1)
            if style.kind != "bare":
                pitch = (style.wide * style.tall) ** 0.5
                scene.cells.append(Cell(x + style.wide / 2, y + style.tall / 2, pitch, label))
    if style.kind == "bare":
        scene.ignored.append((xs[0], ys[0], xs[-1], ys[-1]))
    elif style.kind in ("lines", "dashes"):
        for bold in False, True:
            for n, x in enumerate(xs):
                if bold == (n % style.every == 0 or x == xs[-1]):
                    style.draw_line(scene, (x, ys[0]), (x, ys[-1]), bold)
            for n, y in enumerate(ys):
                if bold == (n % style.every == 0 or y == ys[-1]):
                    style.draw_line(scene, (xs[0], y), (xs[-1], y), bold)
    if lit[0] >= 0 and not style.on_paper:
        x, y = xs[lit[1]], ys[lit[0]]
        cursor = x, y, x + style.wide, y + style.tall
        ImageDraw.Draw(image).rectangle(cursor, None, any_color(random, 0.5, 1), style.bold)
