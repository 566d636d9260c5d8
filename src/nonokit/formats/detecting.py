"""The stream of candidate readings for a text whose format was not named.

Typed clues can pass for several formats, and an extension is only a hint. So the format's own
reader is one candidate, the layouts give others, and the arbiter chooses.
"""

import re
from collections.abc import Iterator
from functools import partial

from nonokit.errors import ParseError, PuzzleError
from nonokit.formats import registry, signatures
from nonokit.formats.arbiter import assumptions as assume
from nonokit.formats.arbiter.candidates import Candidate, Candidates, also, as_candidate, refusal
from nonokit.formats.arbiter.scoring import best_reading, outcome_of
from nonokit.formats.base import (
    Found,
    Outcome,
    Reader,
    Reading,
    TextLine,
    Unparsed,
    at_line,
    deferred,
)
from nonokit.formats.spelling.sections import joined, split_at_separators

_MISCOUNTS = (assume.SIZE_IS_WRONG, assume.HEADING_MISCOUNTS, assume.BLANK_ENDS_LIST)


def read_detected(lines: Iterator[TextLine], head: str, hint: str | None = None) -> Found:
    """`head` is the start of the text, and `hint` the format of the file's extension."""
    signed = signatures.format_of(head)
    if signed in (None, "json", "xml") and not head.startswith("{"):
        from nonokit.formats.foreign import refuse_foreign

        refuse_foreign(head)
    if signed is None and hint and signatures.has_no_sign(hint):
        return deferred(partial(_read_named, hint, None), split_at_separators(lines))
    if signed is None:
        from nonokit.formats.typed.puzzle_boundaries import typed_puzzles

        return _with_code_read(deferred(partial(_read_unnamed, hint), typed_puzzles(lines)))
    format = registry.named(signed)
    if signatures.own_sign(signed) is None:
        return format.read(lines)
    if format.between is None:
        return deferred(partial(_read_named, signed, None), [list(lines)])
    return (
        Unparsed(partial(_read_named, signed, found.reader), found.lines)
        if isinstance(found, Unparsed)
        else found
        for found in format.read(lines)
    )


def _with_code_read(parts: Found) -> Found:
    """Code may come after puzzles that were typed, and hold any number of its own."""
    for found in parts:
        if isinstance(found, Unparsed) and _is_code(found.lines):
            yield from registry.named("json").read(iter(found.lines))
        else:
            yield found


def _is_code(part: list[TextLine]) -> bool:
    text = joined(part)[: signatures.HEAD_SIZE]
    return ("[" in text or "(" in text or "{" in text) and bool(re.search(signatures.ARRAYS, text))


def _read_named(name: str, reader: Reader | None, part: list[TextLine]) -> Reading:
    return best_reading(_named_and_others(name, reader, part))


def _named_and_others(name: str, reader: Reader | None, part: list[TextLine]) -> Candidates:
    outcome = outcome_of(Unparsed(reader, part)) if reader else _read_as(name, part)
    if isinstance(outcome, Reading):
        yield as_candidate(outcome, is_named=True)
    else:
        yield refusal(assume.FORMAT_HAS_A_SLIP.made(), outcome)
    if re.search(signatures.own_sign(name) or "", joined(part)):
        return  # Only that format has such a line, so no other reading is worth trying.
    if _is_code(part):
        from nonokit.formats.nested.readings import candidates_in_code

        yield from also(assume.CLUES_IN_NO_FORMAT.made(), candidates_in_code(part))
    # A layout may overrule a format's spelling, but not the size that the text states.
    for way in also(assume.CLUES_IN_NO_FORMAT.made(), _layout_candidates(part)):
        if isinstance(way, Candidate) and not any(
            kind.is_among(way.assumed) for kind in _MISCOUNTS
        ):
            yield way


def _read_unnamed(hint: str | None, part: list[TextLine]) -> Reading:
    try:
        return best_reading(_layout_candidates(part))
    except ParseError:
        # A format whose sign is missing cannot be the right one, but its complaint may be.
        if hint and hint != "text" and isinstance(fault := _read_as(hint, part), ParseError):
            raise fault from None
        raise


def _layout_candidates(part: list[TextLine]) -> Candidates:
    from nonokit.formats.typed.framing import candidates_in_text

    return candidates_in_text(part)


def _read_as(name: str, part: list[TextLine]) -> Outcome:
    try:
        found = next(registry.named(name).read(iter(part)), ParseError("there is no puzzle"))
    except PuzzleError as error:
        return at_line(error, part[0][0])
    return outcome_of(found)
