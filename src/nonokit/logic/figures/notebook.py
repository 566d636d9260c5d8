"""Hints, steps and explanations as HTML, for a notebook."""

from collections.abc import Iterable

from nonokit.drawing.diagrams import panel_drawing
from nonokit.drawing.panel import Panel
from nonokit.drawing.plain import printable
from nonokit.grid import Grid, with_marks
from nonokit.logic.explaining import Explanation
from nonokit.logic.figures.illustrations import Illustration, Picture, illustrated
from nonokit.logic.hinting.hints import Hint
from nonokit.logic.scenes import scenes_of
from nonokit.logic.steps import Step
from nonokit.puzzle import Puzzle
from nonokit.variants import Variant

MOST_PICTURES = 60
"""A notebook stores what it shows, so an explanation stops after about this many pictures."""
LARGEST_SIDE = 100
"""A larger board could not be read on a screen, and is left out."""

_STYLE = (
    "<style>.nonokit{display:flex;flex-wrap:wrap;gap:1em 2em}"
    ".nonokit figure{margin:0;flex:1 1 28em;max-width:44em}"
    ".nonokit figcaption{margin-bottom:.4em;text-align:left}"
    ".nonokit svg{max-width:100%;height:auto;margin:0 .6em .4em 0;vertical-align:top}</style>"
)


def hint_html(hint: Hint) -> str:
    grid = with_marks(hint.marks, hint.understood)
    if hint.step:
        return _html(_named(illustrated(hint.puzzle, _if_small(grid), hint.scenes), hint.step))
    wrong = [(row, column) for row, column, _ in (*hint.cells, *hint.conflict)]
    label = "The board, with the wrong marks outlined." if wrong else "The board."
    return _html([Illustration(hint.text, _board(hint.puzzle, Panel(grid, wrong=wrong), label))])


def step_html(step: Step) -> str:
    """A step does not know the board, so one that uses several lines has only its words."""
    if not step.change:
        return _html(_named([Illustration(step.text, ())], step))
    return _html(_named(illustrated(step.change.puzzle, None, scenes_of(step)), step))


def explanation_html(explanation: Explanation) -> str:
    puzzle, grid, steps = explanation.puzzle, explanation.start, explanation.steps
    untitled = f"A {puzzle.width}×{puzzle.height} nonogram"
    if puzzle.variant is Variant.TRIDDLER:
        untitled = "A triddler"
    title = printable(puzzle.title or untitled)
    shown = [Illustration(title, _board(puzzle, Panel(grid), "The board at the start."))]
    for number, step in enumerate(steps, 1):
        if sum(len(each.pictures) or 1 for each in shown) >= MOST_PICTURES:
            note = f"Only the first {number - 1} of the {len(steps):,} steps are shown here."
            shown.append(Illustration(f"{note} The list `steps` has them all.", ()))
            break
        # A figure shows all that a step on one line uses, and other steps need the board.
        board = None if step.facts else _if_small(grid)
        first, *rest = _named(illustrated(puzzle, board, scenes_of(step)), step)
        shown += [first._replace(text=f"Step {number}. {first.text}"), *rest]
        grid = with_marks(grid, step.cells)
    end = _board(puzzle, Panel(explanation.end), "The board after the last step.")
    return _html([*shown, Illustration(explanation.text, end)])


def _named(illustrations: list[Illustration], step: Step) -> list[Illustration]:
    """Gives the technique's name after the words."""
    *most, last = illustrations
    return [*most, last._replace(text=f"{last.text} Technique: {step.technique}.")]


def _if_small(grid: Grid) -> Grid | None:
    return grid if max(grid.width, grid.height) <= LARGEST_SIDE else None


def _board(puzzle: Puzzle, panel: Panel, label: str) -> tuple[Picture, ...]:
    return (Picture(panel_drawing(puzzle, panel), label),) if _if_small(panel.grid) else ()


def _html(illustrations: Iterable[Illustration]) -> str:
    return f'<div class="nonokit">{_STYLE}{"".join(each.html for each in illustrations)}</div>'
