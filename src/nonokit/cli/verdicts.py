"""A solve's result as words, as JSON fields and as an exit code."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from nonokit.cli.console import Exit
from nonokit.clues import clue_text
from nonokit.engine.reasons import plural
from nonokit.engine.result import Result, Verdict
from nonokit.puzzle import clues_drawn, geometry_of

SOLUTIONS = {
    Verdict.UNIQUE: "one solution",
    Verdict.MULTIPLE: "several solutions",
    Verdict.NONE: "no solution",
    Verdict.SOLVED: "at least one solution",
    Verdict.UNKNOWN: "no solution found yet",
}


@contextmanager
def any_digits() -> Iterator[None]:
    """A count can have more digits than Python otherwise agrees to write."""
    usual = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(usual)


def verdict_text(result: Result) -> str:
    """Returns one or two sentences, starting with the verdict in plain words."""
    match result.verdict:
        case Verdict.UNIQUE if result.line_solvable:
            return "Unique solution. Line logic alone finds it."
        case Verdict.UNIQUE:
            return "Unique solution. Finding it takes more than line logic."
        case Verdict.NONE:
            return f"No solution. {result.reason}"
        case Verdict.UNKNOWN:
            return f"Unknown: no solution was found, but there may be one. {result.reason}"
        case Verdict.SOLVED:
            return f"Solved. There may be other solutions. {result.reason or ''}".rstrip()
        case Verdict.MULTIPLE:
            cells = result.differing
            with any_digits():
                count = f"{'exactly' if result.count_exact else 'at least'} {result.count or 2:,}"
            return (
                f"Multiple solutions{f': {count}' if result.count else ''}."
                f" Two of them differ in {plural(len(cells), 'cell')},"
                f" from row {cells[0][0] + 1}, column {cells[0][1] + 1}. {result.reason or ''}"
            ).rstrip()


def blots_text(result: Result) -> list[str]:
    """Returns a sentence for each clue with a blot, on what it must have been."""
    if not (blots := result.blots):
        return []
    puzzle, geometry = result.puzzle, geometry_of(result.puzzle)
    drawn = clues_drawn(puzzle, result.solution)
    return [
        f"{str(geometry.line(line)).capitalize()} reads {clue_text(puzzle.clues[line])},"
        f" which must be {clue_text(drawn[line])}."
        for line in dict.fromkeys(geometry.number(blot.line) for blot in blots)
    ]


def verdict_exit(result: Result) -> Exit:
    if result.stopped_by:
        return Exit.GAVE_UP
    return Exit.FAILED if result.verdict is Verdict.NONE else Exit.DONE
