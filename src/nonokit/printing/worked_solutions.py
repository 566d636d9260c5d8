"""Makes a PDF that works through a puzzle, with each step's words and figure on numbered grids."""

import warnings
from collections.abc import Iterator, Sequence

from nonokit.caps import CAPS, FULL
from nonokit.drawing.diagrams import key_drawing
from nonokit.drawing.figures import figure_drawing
from nonokit.drawing.fonts import FontPath, Fonts
from nonokit.drawing.layout import clue_room, grid_sides
from nonokit.drawing.lettering import first_line, tidied
from nonokit.drawing.pdf import PdfPage, broken_into_lines, to_pdf
from nonokit.drawing.pen import CELL
from nonokit.drawing.shapes import GREY, Drawing, Shape, Text
from nonokit.engine.reasons import plural
from nonokit.engine.result import Verdict
from nonokit.engine.solving import solve
from nonokit.errors import PuzzleError, quoted
from nonokit.extras import require
from nonokit.grid import Grid, differing_cells, with_marks
from nonokit.logic.explaining import Explanation, explain
from nonokit.logic.figures import board_drawing, figure_of
from nonokit.logic.minutes import minutes_text
from nonokit.logic.scenes import Scene, scenes_of
from nonokit.logic.steps import Mark, Step
from nonokit.logic.telling import case_by_case, technique_note
from nonokit.printing.captions import named_colors, size_caption
from nonokit.printing.items import Warn, text_to_print
from nonokit.printing.pages.cards import color_key, paragraph, stacked
from nonokit.printing.pages.columns import Columns
from nonokit.printing.pages.frames import loose_frame
from nonokit.printing.papers import Paper, PaperName
from nonokit.printing.text_pages.typesetting import Typesetter
from nonokit.printing.variant_rules import rules_for
from nonokit.printing.words import english
from nonokit.puzzle import Puzzle
from nonokit.variants import Variant

_TITLE_SIZE, _HEADING_SIZE, _TEXT_SIZE, _LEADING = 20, 11, 8.5, 1.25
# A board whose cells would be less than small in one column is wide, and lies across both.
_SMALL_CELL, _LARGEST_CELL = 9, 13
_UNREADABLE_CELL = 2.5
_STEPS_FOR_EACH_LINE = 0.4
"""The board is shown again after this many steps for each line of its longer side."""
_KEY_SCALE = 0.65
_GUIDE = (
    "Rows are numbered from the top, and {others} from the left. Each step gives its reason, and"
    " then the name of its technique. A figure draws {other} lying down, with its top on the left."
    " Every few steps the whole board is shown, with the cells that they decided outlined."
)


def worked_solution(
    subject: Puzzle | Explanation,
    *,
    paper: PaperName = "a4",
    font: FontPath | None = None,
    warn: Warn = warnings.warn,
) -> bytes:
    """A PDF of a puzzle, each step that solves it with its figure, and the solution.

    Pass what `explain` returns to set its time limit. `warn` is told of a title or a credit that no
    font can show, which is left out.
    """
    if not isinstance(subject, Puzzle | Explanation):
        raise PuzzleError(f"expected a Puzzle or an Explanation, not {quoted(subject)}")
    sheet, fonts = Paper.checked(paper, None, None), Fonts(font)
    puzzle = subject if isinstance(subject, Puzzle) else subject.puzzle
    check_printable(puzzle, paper, fonts)
    explanation = explain(puzzle) if isinstance(subject, Puzzle) else subject
    size = size_caption(puzzle, english())
    untitled = (
        f"A triddler of {size}" if puzzle.variant is Variant.TRIDDLER else f"A {size} nonogram"
    )
    title, *credits = (
        text_to_print(text, f"The puzzle's {name}", fonts, warn)
        for name, text in {
            "title": puzzle.title,
            "author": puzzle.author and f"by {puzzle.author}",
            "copyright": puzzle.copyright,
            "licence": puzzle.license,
        }.items()
    )
    typesetter = _Typesetter(explanation, sheet, fonts)
    bodies = typesetter.pages(title or untitled, english().joined(*credits))
    pages = (
        _framed(body, number, title or untitled, sheet, fonts)
        for number, body in enumerate(bodies, 1)
    )
    return to_pdf(pages, f"{tidied(puzzle.title or untitled)}: a worked solution", fonts)


def check_printable(puzzle: Puzzle, paper: str, fonts: Fonts) -> None:
    """Refuses what would stop the printing, so that no steps are worked out in vain."""
    require("reportlab.pdfgen.canvas", "print")
    sheet = Paper.checked(paper, None, None)
    (width, height), (beside, above) = grid_sides(puzzle), clue_room(puzzle)
    sides = width + beside / CELL, height + above / CELL
    if min(room / side for room, side in zip(sheet.room, sides, strict=True)) < _UNREADABLE_CELL:
        is_triddler = puzzle.variant is Variant.TRIDDLER
        name = "triddler" if is_triddler else f"{puzzle.width}×{puzzle.height} puzzle"
        raise PuzzleError(
            f"this {name} and its clues are too large to be read on a page; its steps can be"
            " written as text or HTML"
        )
    if puzzle.variant is Variant.TRIANGLES and (reason := fonts.why_unprintable(CAPS + FULL)):
        raise PuzzleError(f"the steps for glued triangles cannot be printed: {reason}")


def _guide(puzzle: Puzzle) -> str:
    guide = _GUIDE.format(others="columns", other="a column")
    if puzzle.variant is Variant.TRIDDLER:
        guide = _GUIDE.format(others="rising (/) and falling (\\) lines", other="a slanting line")
    return " ".join([*rules_for([puzzle], english()).values(), guide])


def _framed(body: Drawing, number: int, title: str, sheet: Paper, fonts: Fonts) -> PdfPage:
    left, top, _, _ = sheet.margins(number)
    heading = first_line(title, _HEADING_SIZE, sheet.room[0]) if number > 1 else ""
    frame = loose_frame(sheet, heading, number, Typesetter(fonts, sheet.room, least_size=0))
    return PdfPage(Drawing(sheet.width, sheet.height, [*frame, *body.placed(left, top)]))


class _Typesetter:
    def __init__(self, explanation: Explanation, sheet: Paper, fonts: Fonts) -> None:
        self.explanation, self.puzzle, self.fonts = explanation, explanation.puzzle, fonts
        self.columns, self.grid = Columns(sheet.room), explanation.start
        self.indent = _TEXT_SIZE * 0.6 * (len(str(len(explanation.steps))) + 2)
        board = board_drawing(self.puzzle, self.grid, Scene(""))
        # A board leaves a part of the page for the words that go with it.
        tallest = 0.8 * sheet.room[1] / board.height
        self.scale = min(
            _LARGEST_CELL / CELL, self._text_width(is_wide=False) / board.width, tallest
        )
        self.is_wide = self.scale < min(_SMALL_CELL / CELL, tallest)
        if self.is_wide:
            self.scale = min(
                _SMALL_CELL / CELL, self._text_width(is_wide=True) / board.width, tallest
            )
        self.board_height = board.height * self.scale + 2 * _HEADING_SIZE
        self.shown = 0
        """The last board showed this many steps."""

    def pages(self, title: str, credits: str) -> Iterator[Drawing]:
        self._add_opening(title, credits)
        for done, step in enumerate(self.explanation.steps):
            if step.facts:
                self._add_line_step(step, done)
            else:
                self._add_argument(step, done)
            yield from self.columns.take_pages()
        self._add_ending()
        yield from self.columns.take_pages(and_last=True)

    def _add_opening(self, title: str, credits: str) -> None:
        explanation, puzzle, width = self.explanation, self.puzzle, self.columns.room[0]
        minutes = explanation.grading.minutes if explanation.grading else None
        summary = english().joined(
            "A worked solution",
            size_caption(puzzle, english()),
            explanation.grade or "",
            "" if minutes is None else minutes_text(minutes, explanation.grade),
            plural(len(explanation.steps), "step"),
        )
        heading = [
            paragraph(title, _TITLE_SIZE, width),
            paragraph(summary, _HEADING_SIZE, width, GREY),
            paragraph(credits, _TEXT_SIZE, width, GREY),
            color_key(named_colors(puzzle, english()), _TEXT_SIZE, width),
        ]
        self.columns.add_wide(stacked(heading))
        self._add_board("The puzzle", self.grid)
        key = key_drawing(bool(puzzle.palette)).scaled(_KEY_SCALE)
        self.columns.add(stacked([self._heading("How to read it"), self._words(_guide(puzzle))]))
        self.columns.add(self._indented(key))
        self.columns.end_columns()

    def _add_line_step(self, step: Step, done: int) -> None:
        words = self._words(f"{step.text} {technique_note(step)}", f"{done + 1}.")
        drawing = stacked([words, self._figure(step)])
        if self._is_time_for_a_board(done, drawing):
            self._add_progress(done)
        self.columns.add(drawing)

    def _is_time_for_a_board(self, done: int, coming: Drawing) -> bool:
        if done - self.shown < _STEPS_FOR_EACH_LINE * max(grid_sides(self.puzzle)):
            return False
        # A wide board waits until it just fills a page, so that it leaves none half empty.
        left, left_after = self.columns.height_left(), self.columns.height_left(coming)
        return not self.is_wide or left >= self.board_height > left_after

    def _add_progress(self, done: int) -> None:
        """Shows the board after so many steps, with the cells that are new since the last."""
        new = self._new_marks(done)
        steps = f"steps {self.shown + 1} to {done}" if done > self.shown + 1 else f"step {done}"
        self._add_board(f"After {steps}", self.grid, new)
        self.grid, self.shown = with_marks(self.grid, new), done

    def _add_argument(self, step: Step, done: int) -> None:
        """Draws each scene. A wide board takes half a page, so it is drawn only for each case."""
        grid = with_marks(self.grid, self._new_marks(done))
        *reasons, conclusion = scenes_of(step)
        conclusion = conclusion._replace(text=f"{conclusion.text} {technique_note(step)}")
        label = f"{done + 1}."
        for scene in *(case_by_case(reasons) if self.is_wide else reasons), conclusion:
            parts = [self._words(scene.text, label, self.is_wide)]
            if scene.supposed or not self.is_wide:
                parts.append(self._board(grid, scene))
            self._add(stacked(parts))
            # On a later page, what is only supposed must not pass for a step of its own.
            label = f"({done + 1})"
        if not self.is_wide:
            self.grid, self.shown = with_marks(grid, step.cells), done + 1

    def _new_marks(self, done: int) -> list[Mark]:
        return [mark for step in self.explanation.steps[self.shown : done] for mark in step.cells]

    def _add_ending(self) -> None:
        explanation = self.explanation
        closing = self._words(explanation.text, is_wide=self.is_wide)
        if explanation.end.complete and explanation.verdict is Verdict.UNIQUE:
            self._add_board("The solution", explanation.end, words=closing)
            return
        self._add_board("Where the steps end", explanation.end, words=closing)
        if explanation.verdict in (Verdict.UNIQUE, Verdict.MULTIPLE):
            # This repeats a search that has already ended within its time limit.
            first, *others = solve(self.puzzle).solutions
            self._add_board(f"{'One' if others else 'The'} solution, found by search", first)
            for other in others:
                differing = [Mark(*cell, other[cell]) for cell in differing_cells(first, other)]
                self._add_board("Another, which differs where outlined", other, differing)

    def _add_board(
        self, heading: str, grid: Grid, new: Sequence[Mark] = (), words: Drawing | None = None
    ) -> None:
        parts = [self._heading(heading), self._board(grid, Scene("", cells=tuple(new)))]
        self._add(stacked([*parts, words] if words else parts))

    def _add(self, drawing: Drawing) -> None:
        if self.is_wide:
            self.columns.add_wide(drawing)
        else:
            self.columns.add(drawing)

    def _board(self, grid: Grid, scene: Scene) -> Drawing:
        return self._indented(board_drawing(self.puzzle, grid, scene).scaled(self.scale))

    def _figure(self, step: Step) -> Drawing:
        figure = figure_drawing(figure_of(step))
        return self._indented(figure.scaled(self._text_width(is_wide=False) / figure.width))

    def _heading(self, text: str) -> Drawing:
        heading = Text(self.indent, _HEADING_SIZE, _HEADING_SIZE, text)
        return Drawing(0, 1.5 * _HEADING_SIZE, [heading])

    def _words(self, text: str, label: str = "", is_wide: bool = False) -> Drawing:
        """Sets a paragraph, with the number of its step hanging beside it."""
        lines = broken_into_lines(text, _TEXT_SIZE, self._text_width(is_wide), self.fonts)
        shapes: list[Shape] = [Text(0, _TEXT_SIZE, _TEXT_SIZE + 1, label)] if label else []
        for i, line in enumerate(lines):
            shapes.append(Text(self.indent, _TEXT_SIZE * (1 + i * _LEADING), _TEXT_SIZE, line))
        return Drawing(0, _TEXT_SIZE * (len(lines) * _LEADING + 0.4), shapes)

    def _indented(self, drawing: Drawing) -> Drawing:
        return Drawing(
            self.indent + drawing.width, drawing.height, [*drawing.placed(self.indent, 0)]
        )

    def _text_width(self, is_wide: bool) -> float:
        return (self.columns.room[0] if is_wide else self.columns.width) - self.indent
