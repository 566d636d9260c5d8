"""Renders whole pictures of puzzles, with their truth, for measuring and testing the scanner."""

from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image

from nonokit import Grid, Puzzle, generate, library_puzzles
from training.cameras import View, compressed, photographed
from training.pages import Families, draw_page
from training.scenes import Rgb, Scene, any_color


class Picture(NamedTuple):
    image: Image.Image
    puzzle: Puzzle
    marks: Grid | None
    kind: str


def any_picture(random: Random, families: Families = ()) -> Picture:
    kind = random.choices(["screenshot", "photo of a screen", "photo of a page"], [6, 1, 2])[0]
    on_paper = kind == "photo of a page"
    if on_paper and random.random() < 0.4:
        puzzle = large_puzzle(random, random.randint(30, 65), random.randint(30, 65))
    else:
        puzzle = random.choice(_library(random.random() < 0.2))
    marks = played(random, puzzle) if random.random() < 0.45 else None
    pitch = random.randint(18, 44) if kind == "screenshot" else random.randint(26, 40)
    scene = scene_of(random, puzzle, marks, pitch, on_paper, families)
    if kind != "screenshot":
        return Picture(photo_of(random, scene, on_paper), puzzle, marks, kind)
    return Picture(
        compressed(random, scene.image) if random.random() < 0.2 else scene.image,
        puzzle,
        marks,
        kind,
    )


def large_puzzle(random: Random, width: int, height: int) -> Puzzle:
    """Stretches a generated picture, since those have at most 50 cells a side."""
    (small,) = generate((width * 2 // 3, height * 2 // 3), seed=random.randrange(10**6))
    rows = [list(small.goal or ())[y * small.height // height] for y in range(height)]
    return Puzzle.from_goal(
        "".join(row[x * small.width // width] for x in range(width)) for row in rows
    )


@cache
def _library(color: bool) -> list[Puzzle]:
    return list(library_puzzles(color=color).values())


def played(random: Random, puzzle: Puzzle) -> Grid | None:
    """Returns the marks of a player who has finished some lines, or None if that is none."""
    rows, columns = (
        {n for n in range(side) if random.random() < 0.3} for side in (puzzle.height, puzzle.width)
    )
    marks = [
        "".join(
            cell if row in rows or column in columns else "?" for column, cell in enumerate(cells)
        )
        for row, cells in enumerate(puzzle.goal or ())
    ]
    return Grid(marks) if rows or columns else None


def scene_of(
    random: Random,
    puzzle: Puzzle,
    marks: Grid | None = None,
    pitch: int = 28,
    on_paper: bool = False,
    families: Families = (),
) -> Scene:
    palette: dict[str, Rgb] = {
        letter: (int(rgb[1:3], 16), int(rgb[3:5], 16), int(rgb[5:], 16))
        for letter, rgb in puzzle.palette.items()
    }
    return draw_page(
        random,
        [clue or () for clue in puzzle.rows],
        [clue or () for clue in puzzle.columns],
        marks.rows if marks else ["?" * puzzle.width] * puzzle.height,
        pitch=pitch,
        on_paper=on_paper,
        palette=palette,
        families=families,
    )


def photo_of(random: Random, scene: Scene, on_paper: bool = True) -> Image.Image:
    """Photographs a scene tilted, at a slant and unevenly lit. A paper page is curled too."""
    width, height = scene.image.size
    turn, longest = random.gauss(0, 0.08), max(width, height)
    room = 0.2 * longest + abs(turn) * longest
    lean = complex(random.gauss(0, 0.07), random.gauss(0, 0.07)) / longest
    curl = complex(random.gauss(0, 0.006), random.gauss(0, 0.014)) * width
    view = View(
        (round(width + room), round(height + room)),
        complex(width, height) / 2,
        turn=turn,
        lean=lean,
        curl=curl if on_paper else 0,
        wavelength=width * random.uniform(0.9, 2.5),
        phase=random.uniform(0, 7),
    )
    detail = float(np.median([digit.height for digit in scene.digits]))
    return photographed(random, view.taken(scene.image, any_color(random)), detail, not on_paper)
