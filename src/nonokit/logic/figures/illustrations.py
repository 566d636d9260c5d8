"""Scenes as a page shows them, all at once: some words, and the pictures that go with them."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from nonokit.drawing.figures import figure_drawing, figure_label
from nonokit.drawing.shapes import Drawing
from nonokit.drawing.svg import to_svg
from nonokit.grid import Grid, with_marks
from nonokit.logic.figures import board_drawing, board_label, scene_figure
from nonokit.logic.scenes import Scene
from nonokit.puzzle import Puzzle


class Picture(NamedTuple):
    drawing: Drawing
    label: str
    """This is what a screen reader says."""

    @property
    def svg(self) -> str:
        return to_svg(self.drawing, self.label)


class Illustration(NamedTuple):
    text: str
    pictures: tuple[Picture, ...]

    @property
    def html(self) -> str:
        pictures = "".join(picture.svg for picture in self.pictures)
        return f"<figure><figcaption>{escape(self.text)}</figcaption>{pictures}</figure>"


def illustrated(puzzle: Puzzle, grid: Grid | None, scenes: Sequence[Scene]) -> list[Illustration]:
    """Draws each scene's figure and, if there is a grid to start from, the board as it then is."""
    found = []
    for scene in _gathered(scenes):
        pictures = []
        if figure := scene_figure(scene):
            pictures.append(Picture(figure_drawing(figure), figure_label(figure)))
        if grid:
            # A figure shows the colours that its line has lost, so the board need not.
            board = board_drawing(puzzle, Grid(grid.rows) if scene.drawn else grid, scene)
            pictures.append(Picture(board, board_label(scene)))
            grid = with_marks(grid, scene.cells)
        found.append(Illustration(scene.text, tuple(pictures)))
    return found


def _gathered(scenes: Sequence[Scene]) -> Iterator[Scene]:
    """Tells a scene along with the next, if it has nothing to show that the next one lacks."""
    waiting: list[Scene] = []
    for scene, following in zip(scenes, [*scenes[1:], None], strict=True):
        waiting.append(scene)
        has_marks = scene.supposed or scene.follows or scene.cells or scene.broken
        if has_marks or not following or not _leads_to(scene, following):
            lines = dict.fromkeys(line for each in waiting for line in each.lines)
            yield scene._replace(text=" ".join(each.text for each in waiting), lines=tuple(lines))
            waiting = []


def _leads_to(scene: Scene, following: Scene) -> bool:
    if scene.exhibit:
        return False
    if scene.drawn:
        return scene.drawn is following.drawn
    # The board is worth seeing as it is, before anything is supposed on it.
    return not following.supposed
