"""What the download dialog asks of nonokit: a file, and what to say before it is saved."""

from collections.abc import Iterator, Sequence
from typing import Any

from nonokit.drawing.rendering import render
from nonokit.engine.result import Verdict
from nonokit.engine.solving import solve
from nonokit.errors import PuzzleError
from nonokit.formats import registry
from nonokit.formats.base import Format, Reading
from nonokit.formats.contents import ReadOptions
from nonokit.formats.reading import entries_of
from nonokit.formats.signatures import FormatName
from nonokit.formats.writing import check_writable, left_out_of, to_text
from nonokit.grid import Grid
from nonokit.logic.wording import listed
from nonokit.puzzle import Puzzle
from nonokit.variants import Variant

_SOLVING_SECONDS = 2
_EMPTY_SHEET, _SOLVED_SHEET, _PNG = "svg-blank", "svg-solved", "png"
_ON_SHEETS = Variant.BLOTS, Variant.TRIANGLES
# These are no formats of the command's, so this is what each holds. The page draws the PNG itself,
# because Pyodide has no Pillow.
_PICTURES = {
    _EMPTY_SHEET: ("clues", "withheld", "colour", "palette", "givens", *_ON_SHEETS),
    _SOLVED_SHEET: ("clues", "withheld", "colour", "palette", "goal", *_ON_SHEETS),
    _PNG: ("colour", "palette", "goal"),
}
_ON_PAGE = {"palette": "the exact colours", "saved marks": "the marks"}


class DownloadCalls:
    def draw(self, puzzle: Puzzle) -> str:
        return render(puzzle)

    def write(
        self,
        puzzle: Puzzle,
        format: FormatName,
        goal: list[str] | None = None,
        extras: Sequence[str] = (),
    ) -> dict[str, Any]:
        """A file's text and suffix, and sentences on all that opening it would not bring back.

        `extras` names what the page has beside the puzzle, which no format holds.
        """
        puzzle = puzzle.replace(goal=goal)
        target = _format_named(format)
        if not goal and format in (_SOLVED_SHEET, _PNG):
            raise PuzzleError("there is no solution to draw yet")
        check_writable(puzzle, format, target)
        losses = list(_losses(puzzle, target, extras))
        if format in (_EMPTY_SHEET, _SOLVED_SHEET):
            sheet = render(puzzle, goal if format == _SOLVED_SHEET else None)
            unreadable = "A sheet is for printing or showing, and cannot be opened here again."
            return {"text": sheet, "suffix": ".svg", "losses": [unreadable, *losses]}
        text = None if format == _PNG else to_text(puzzle, format)
        suffix = registry.suffix_of(format)
        if text and not _is_recognised(text, suffix):
            losses.insert(0, f"It will not open again unless you name its format, {format}.")
        return {"text": text, "suffix": suffix, "losses": losses}


def _is_recognised(text: str, suffix: str) -> bool:
    """A format with no sign of its own may not be: a small picture in letters passes for words."""
    entries = entries_of(text, f"puzzle{suffix}", ReadOptions())
    return isinstance(next(entries).reading, Reading)


def _format_named(name: str) -> Format:
    if name in _PICTURES:
        return registry.named(_PNG)._replace(holds=_PICTURES[name])
    return registry.named(name)


def _losses(puzzle: Puzzle, target: Format, extras: Sequence[str]) -> Iterator[str]:
    loses_picture = puzzle.goal and "goal" not in target.holds
    givens = puzzle.givens if "givens" in target.holds else None
    if givens and "narrowed" not in target.holds:
        givens = Grid(givens.rows)
    loses_givens = givens != puzzle.givens
    if loses_picture or loses_givens:
        verdict = solve(puzzle.replace(givens=givens), timeout=_SOLVING_SECONDS).verdict
        if verdict not in (Verdict.UNIQUE, Verdict.NONE):
            clues = "without the given cells the clues" if loses_givens else "the clues"
            have = "have" if verdict is Verdict.MULTIPLE else "may have"
            doubt = f"{clues} {have} other solutions"
            if loses_picture:
                danger = "so they may give another picture"
                yield f"It leaves out the picture itself, and {doubt}, {danger}."
            else:
                yield f"It keeps the picture, but {doubt}."
    # The clues bring back a picture that is their only solution, so that is no loss.
    parts = [_on_page(part) for part in left_out_of(puzzle, target) if part != "goal"]
    if parts := [*parts, *extras]:
        yield f"It leaves out {listed(parts)}."


def _on_page(part: str) -> str:
    return part if part.startswith("some ") else _ON_PAGE.get(part, f"the {part}")
