"""Reading a text whose format was not named.

Typed clues can pass for several formats. So where such a format's reader fails, or finds clues
that cannot be right, the text gets a second opinion from `layouts`.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial

from nonokit.clues import least_room, totals
from nonokit.errors import ParseError, PuzzleError
from nonokit.formats import registry
from nonokit.formats.base import (
    Found,
    Reader,
    Reading,
    TextLine,
    Unread,
    each,
    pack,
    parsed,
    placed,
    seems_misread,
)
from nonokit.puzzle import Puzzle, lines_of

Outcome = Reading | ParseError


def read_detected(lines: Iterator[TextLine], signed: str | None, hint: str | None) -> Found:
    """`signed` is the format whose sign the text has, and `hint` that of the file's extension,
    which never overrules the content."""
    if signed is None and hint and registry.has_no_sign(hint):
        return each(partial(_read_twice, hint, None), pack(lines))
    if signed is None:
        from nonokit.formats.layouts.splitting import typed_puzzles

        return each(partial(_read_unsigned, hint), typed_puzzles(lines))
    format = registry.named(signed)
    if registry.own_sign(signed) is None:
        return format.read(lines)
    if format.between is None:
        return each(partial(_read_twice, signed, None), [list(lines)])
    return (
        Unread(partial(_read_twice, signed, found.reader), found.lines)
        if isinstance(found, Unread)
        else found
        for found in format.read(lines)
    )


def better_of(first: Outcome, read_again: Callable[[], Reading]) -> Reading:
    """The first, unless it fails or cannot be right, and another reading does better."""
    if isinstance(first, Reading) and not seems_misread(first.puzzle):
        return first
    try:
        second = read_again()
    except PuzzleError:
        second = None
    if isinstance(first, Reading):
        if not (second and _is_better(second, first.puzzle)):
            return first
    elif not second or second.strained or not (second.order == "stated" or is_sound(second.puzzle)):
        raise first
    return second


def _is_better(second: Reading, first: Puzzle) -> bool:
    """Nearly any numbers can be read as some tiny puzzle, so that shows nothing."""
    found = second.puzzle
    is_telling = min(found.width, found.height) > 2 and found.rows != first.rows
    return is_telling and is_sound(found) and not (second.strained or second.as_typed)


def is_sound(puzzle: Puzzle) -> bool:
    """Whether the totals agree and each clue fits."""
    balanced = None in puzzle.rows + puzzle.columns or totals(puzzle.rows) == totals(puzzle.columns)
    return balanced and all(least_room(clue or ()) <= size for _, clue, size in lines_of(puzzle))


def _read_twice(name: str, reader: Reader | None, part: list[TextLine]) -> Reading:
    first = parsed(Unread(reader, part)) if reader else _read_as(name, part)

    def read_again() -> Reading:
        if re.search(registry.own_sign(name) or "", _joined(part)):
            raise PuzzleError("only that format has such a line")
        return _laid_out(part)

    return better_of(first, read_again)


def _read_as(name: str, part: list[TextLine]) -> Outcome:
    try:
        return parsed(next(registry.named(name).read(iter(part)), ParseError("there is no puzzle")))
    except PuzzleError as error:
        return placed(error, part[0][0])


def _read_unsigned(hint: str | None, part: list[TextLine]) -> Reading:
    try:
        return _laid_out(part)
    except ParseError:
        if hint and hint != "text" and isinstance(fault := _read_as(hint, part), ParseError):
            raise fault from None
        if "number_of_rows" in _joined(part):
            cause = "this is in Bosch's format, which nonokit does not read"
            raise ParseError(cause, part[0][0]) from None
        raise


def _laid_out(part: list[TextLine]) -> Reading:
    text = _joined(part)
    if re.search(r"[\[({]", text) and re.search(registry.ARRAYS, text[: registry.HEAD_SIZE]):
        from nonokit.formats.layouts.code import readings_in_code

        found, *others = readings_in_code(part)
        if isinstance(found, Reading) and not others:
            return found
    from nonokit.formats.layouts.drawn import picture_in
    from nonokit.formats.layouts.typed import read_typed

    return picture_in(part) or read_typed(part)


def _joined(part: list[TextLine]) -> str:
    return "\n".join([text for _, text in part])
