"""Bare numbers and bare pictures, where only the clues themselves can tell the formats apart."""

from collections.abc import Iterator
from functools import partial

from nonokit.clues import least_room
from nonokit.errors import ParseError
from nonokit.formats import registry
from nonokit.formats.base import Found, TextLine, each, lengths, pack, parsed
from nonokit.puzzle import Puzzle, lines_of


def imbalance(puzzle: Puzzle) -> int:
    """By how many cells the rows' total and the columns' differ."""
    if None in puzzle.rows + puzzle.columns:
        return 0
    return abs(sum(map(sum, lengths(puzzle.rows))) - sum(map(sum, lengths(puzzle.columns))))


def is_sound(puzzle: Puzzle) -> bool:
    """Whether the totals agree and each clue fits, which a wrong reading seldom manages."""
    return not imbalance(puzzle) and all(
        least_room(clue or ()) <= size for _, clue, size in lines_of(puzzle)
    )


def read_unmarked(lines: Iterator[TextLine], hint: str | None) -> Found:
    """`hint` is the format that the file's extension suggests. It never overrules the content."""
    return each(partial(_best_reading, hint=hint), pack(lines))


def _best_reading(part: list[TextLine], hint: str | None) -> Puzzle:
    names = registry.candidates("\n".join(text for _, text in part) + "\n")
    outcomes = {name: _reading(name, part) for name in names}
    readings = {name: found for name, found in outcomes.items() if isinstance(found, Puzzle)}
    if "grid" in readings:
        from nonokit.formats.kinds.grid import is_plainly_a_picture

        if not is_plainly_a_picture(part):
            del readings["grid"], outcomes["grid"]
    if not readings:
        raise _likeliest_fault(part, hint, outcomes)
    if list(readings) == ["text"]:
        fault = outcomes.get(hint or "text")
        if isinstance(fault, ParseError) and not is_sound(readings["text"]):
            raise fault
        return readings["text"]
    sound = {name: puzzle for name, puzzle in readings.items() if is_sound(puzzle)}
    if not sound and "nin" in readings:
        swapped = _reading("mk", part)
        if isinstance(swapped, Puzzle) and is_sound(swapped):
            cause = "the clues fit only if the height comes first; use --from mk, or --from nin"
            raise ParseError(cause, part[0][0])
    best = sound or ({hint: readings[hint]} if hint in readings else readings)
    if len(set(best.values())) > 1:
        ways = " and as ".join(f"{name} ({p.width}×{p.height})" for name, p in best.items())
        raise ParseError(f"this can be read as {ways}; choose one with --from", part[0][0])
    return next(iter(best.values()))


def _reading(name: str, part: list[TextLine]) -> Puzzle | ParseError:
    try:
        return parsed(next(registry.named(name).read(iter(part)), ParseError("there is no puzzle")))
    except ParseError as error:
        return error


def _likeliest_fault(
    part: list[TextLine], hint: str | None, outcomes: dict[str, Puzzle | ParseError]
) -> ParseError:
    words = "".join(text for _, text in part)
    if hint and hint != "text" and isinstance(fault := _reading(hint, part), ParseError):
        return fault
    if "number_of_rows" in words:
        return ParseError("this is in Bosch's format, which nonokit does not read", part[0][0])
    numeric = sum(not text.strip('0123456789.,;-?" \t') for _, text in part if text.strip())
    for name in ("mk", "text") if numeric > 1 else ():
        if isinstance(found := outcomes.get(name), ParseError):
            return found
    if not words.strip("#.? ") and isinstance(found := outcomes.get("grid"), ParseError):
        return found
    if numeric and isinstance(found := outcomes.get("text"), ParseError):
        return found
    return ParseError("this is not a puzzle in a known format", part[0][0])
