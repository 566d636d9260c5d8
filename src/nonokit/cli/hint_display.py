"""Hints on a terminal: their words, among the board and the figures that they speak of."""

import sys
from collections.abc import Iterator

from nonokit.drawing.figure_text import figure_text, with_shapes_shown
from nonokit.drawing.panel import Panel
from nonokit.drawing.plain import printable
from nonokit.drawing.terminal import Screen
from nonokit.drawing.terminal_board import board_text
from nonokit.grid import Grid, with_marks
from nonokit.logic.figures import figure_of, panel_of
from nonokit.logic.hinting.asking import with_given_cells
from nonokit.logic.hinting.hints import Hint
from nonokit.logic.scenes import Scene
from nonokit.logic.steps import Step
from nonokit.logic.telling import case_by_case, technique_note
from nonokit.puzzle import Puzzle
from nonokit.variants import Variant

_WHERE, _WHY, _WHICH_CELLS = 1, 2, 3


def show_hint(found: Hint, screen: Screen, stage: int, earlier: int) -> None:
    """Shows a hint as far as a stage. `earlier` counts the hints before it in its series."""
    if earlier:
        sys.stdout.write(f"\n{screen.bold(f'Hint {earlier + 1}')}\n")
    parts: Iterator[str]
    if earlier and stage < _WHICH_CELLS:
        # Any drawing would have the cells that the earlier hints kept back.
        parts = (_words(text, screen) for text in found.stages[:stage])
    elif found.step:
        parts = _step(found, found.step, screen, stage)
    else:
        parts = _verdict(found, screen)
    sys.stdout.write(with_shapes_shown("\n".join(filter(None, parts)), found.puzzle, screen))


def _verdict(found: Hint, screen: Screen) -> Iterator[str]:
    wrong = found.conflict or found.cells
    panel = panel_of(with_given_cells(found.puzzle, found.marks), Scene(""), wrong)
    meaning = "cannot all be right" if found.conflict else "wrong"
    yield _board(found.puzzle, panel, screen, meaning)
    yield _words(found.text, screen)


def _step(found: Hint, step: Step, screen: Screen, stage: int) -> Iterator[str]:
    """Yields the parts of a step's hint. None has a mark that the stage keeps back."""
    grid = with_given_cells(found.puzzle, found.marks)
    look, *reasons, _ = found.scenes
    if stage == _WHERE:
        yield _board(found.puzzle, Panel(grid, look.lines), screen)
        yield _words(found.stages[0], screen)
        return
    grid, is_concluded = with_marks(grid, found.understood), stage == _WHICH_CELLS
    panel = Panel(grid, look.lines, found.cells if is_concluded else ())
    supposes = any(scene.supposed for scene in reasons)
    if supposes:
        yield _words(found.stages[0], screen)
        yield from _argument(found.puzzle, grid, reasons, screen)
        yield _words(technique_note(step), screen)
    else:
        yield _board(found.puzzle, panel, screen)
        yield _words("\n".join(found.stages[:_WHY]), screen)
    if step.facts:
        yield figure_text(figure_of(step, is_concluded), screen)
    if is_concluded:
        if supposes:
            yield _board(found.puzzle, panel, screen)
        yield _words(found.stages[-1], screen)


def _argument(puzzle: Puzzle, grid: Grid, scenes: list[Scene], screen: Screen) -> Iterator[str]:
    for scene in case_by_case(scenes):
        yield _words(scene.text, screen)
        if scene.supposed:
            yield _board(puzzle, panel_of(grid, scene), screen)
        grid = with_marks(grid, scene.cells)


def _board(puzzle: Puzzle, panel: Panel, screen: Screen, wrong: str = "wrong") -> str:
    """A terminal has no cells of a triddler's shape, so its hints do without the board."""
    return "" if puzzle.variant is Variant.TRIDDLER else board_text(puzzle, panel, screen, wrong)


def _words(text: str, screen: Screen) -> str:
    return "".join(screen.wrapped(printable(line)) for line in text.splitlines())
