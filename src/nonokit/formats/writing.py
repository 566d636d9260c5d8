"""One puzzle as a format's text, and what that leaves out."""

from nonokit.engine.options import check_puzzle
from nonokit.errors import PuzzleError
from nonokit.formats import registry
from nonokit.formats.base import FORBID_GOAL, Annotations, Format
from nonokit.formats.signatures import FormatName
from nonokit.puzzle import CREDITS, GRIDS, Puzzle
from nonokit.remedies import Action, Remedy

_WORDS = {
    "license": "licence",
    "givens": "given cells",
    "saved": "saved marks",
    "narrowed": "partly known cells",
}
_SUGGESTED = ("json", "non", "text", "xml", "olsak", "puzzlink", "link")


def to_text(puzzle: Puzzle, format: FormatName = "json", *, forbid_solution: bool = False) -> str:
    """Writes a puzzle as text, in any format but `png`. `forbid_solution` is as for `write`."""
    puzzle, annotations = prepared(puzzle, format, forbid_solution)
    text = whole_text(puzzle, format, annotations)
    if isinstance(text, bytes):
        raise PuzzleError(f"{format} is not text; write it to a file")
    return text


def prepared(
    puzzle: Puzzle, format: str, forbid_solution: bool
) -> tuple[Puzzle, Annotations | None]:
    """Checks a caller's puzzle, and returns it as it is to be written, with its annotations."""
    check_puzzle(puzzle)
    if not forbid_solution:
        return puzzle, None
    if format != "cnf":
        raise PuzzleError("forbid_solution adds a clause to a formula, so it needs the format cnf")
    if not (puzzle.goal and puzzle.is_solution(puzzle.goal)):
        # Most writing solves nothing, and need not load the engine.
        from nonokit.engine.solving import solve

        puzzle = puzzle.replace(goal=solve(puzzle, first=True).solution)
    return puzzle, {FORBID_GOAL: True}


def whole_text(puzzle: Puzzle, format: str, annotations: Annotations | None = None) -> str | bytes:
    text, target = rendered(puzzle, format, 1, annotations), registry.named(format)
    if isinstance(text, bytes):
        return text
    return ("1\n" if target.counted else "") + target.head + text + target.foot


def left_out(puzzle: Puzzle, format: str) -> list[str]:
    """Returns what a format would leave out of a puzzle."""
    return left_out_of(puzzle, registry.named(format))


def left_out_of(puzzle: Puzzle, target: Format) -> list[str]:
    present = {field: getattr(puzzle, field) for field in (*CREDITS, *GRIDS, "palette")}
    grids = [present[name] for name in GRIDS if name in target.holds and present[name]]
    present["narrowed"] = any(grid.narrowed for grid in grids)
    lost = [
        _WORDS.get(name, name) for name in present if present[name] and name not in target.holds
    ]
    return lost + [
        f"some characters of the {_WORDS.get(name, name)}"
        for name in CREDITS
        if name in target.holds
        and (text := present[name])
        and target.credit(text).strip() != text.strip()
    ]


def rendered(
    puzzle: Puzzle, format: str, number: int, annotations: Annotations | None
) -> str | bytes:
    target = registry.named(format)
    if not target.write:
        raise PuzzleError(f"{format} is read, and never written")
    check_writable(puzzle, format, target)
    text = (
        target.write_annotated(puzzle, annotations)
        if annotations and target.write_annotated
        else target.write(puzzle)
    )
    return f"${number}\n{text}" if target.numbered and isinstance(text, str) else text


def check_writable(puzzle: Puzzle, format: str, target: Format) -> None:
    """Refuses to write what would be read back as other clues."""
    needs = _needs_of(puzzle)
    if unheld := [name for need, name in needs.items() if need not in target.holds]:
        suited = [other for other in _SUGGESTED if needs.keys() <= {*registry.named(other).holds}]
        choice = " or ".join(filter(None, [", ".join(suited[:-1]), suited[-1]]))
        raise PuzzleError(f"{format} cannot hold {unheld[0]}; use {choice}")
    if "clues" not in target.holds and not (puzzle.goal and puzzle.is_solution(puzzle.goal)):
        cause = f"{format} holds only a picture, and this puzzle has no goal that meets its clues"
        raise PuzzleError(cause).remedied_by(Remedy(Action.SOLVE_FIRST, format))


def _needs_of(puzzle: Puzzle) -> dict[str, str]:
    """What a format must hold to keep the clues, each as `holds` and as a message names it."""
    needs: dict[str, str] = {puzzle.variant: puzzle.variant.phrase} if puzzle.variant else {}
    if puzzle.palette:
        needs["colour"] = "colour"
    if None in puzzle.clues:
        needs["withheld"] = "a withheld clue"
    return needs


def encoded(text: str | bytes) -> bytes:
    return text if isinstance(text, bytes) else text.encode(errors="backslashreplace")
