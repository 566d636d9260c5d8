"""Where one typed puzzle ends and the next begins."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, groupby, islice
from typing import NamedTuple

from nonokit.errors import ParseError
from nonokit.formats.base import MAX_TYPED, TextLine
from nonokit.formats.files.decoding import MAX_LINES
from nonokit.formats.spelling.sections import non_blank, split_at_separators
from nonokit.formats.spelling.variant_blocks import as_numbers, starts_as_clue
from nonokit.formats.spelling.words import heading, size_in
from nonokit.formats.typed.headings import is_count, name_and_rest
from nonokit.formats.typed.lines import CLUES, Kind, item_of

_FEW = 3
_BARE_ID = r"[\d.]*(?:/[\d.]*){3,}\s*"
_DIGITS = re.compile("[0-9]{1,7}")


class _Span(NamedTuple):
    """A stretch of lines that makes a sound puzzle."""

    top: int
    bottom: int
    clues: int


def typed_puzzles(lines: Iterable[TextLine]) -> Iterator[list[TextLine]]:
    """Yields the lines of each puzzle."""
    parts = split_at_separators(lines, MAX_LINES)
    ahead = list(islice(parts, 3))
    if len(ahead) == 2 and _are_two_lists(*ahead):
        yield [*ahead[0], (ahead[1][0][0] - 1, "====="), *ahead[1]]
        return
    for part in chain(ahead, parts):
        for puzzle in _by_headings(part):
            yield from (
                _a_line_each(puzzle)
                or _split_around(_sized(puzzle), puzzle)
                or _split_around(_paired(puzzle), puzzle)
                or [puzzle]
            )


def _runs(lines: Sequence[TextLine]) -> list[list[TextLine]]:
    """Returns each stretch of lines that start as clues do."""
    runs = groupby(lines, lambda line: starts_as_clue(line[1].strip()))
    return [list(run) for is_numeric, run in runs if is_numeric]


def _numbers(line: TextLine) -> list[int]:
    return list(map(int, _DIGITS.findall(as_numbers(line[1][:MAX_TYPED]))))


def _are_two_lists(one: Sequence[TextLine], other: Sequence[TextLine]) -> bool:
    """Whether these make one puzzle as they stand, with equal totals and clues that fit."""
    runs = _runs(one), _runs(other)
    if any(len(found) != 1 for found in runs):
        return False
    across, down = ([_numbers(line) for line in run] for (run,) in runs)
    return sum(map(sum, across)) == sum(map(sum, down)) and all(
        0 not in clue[1:] and sum(clue) + len(clue) - 1 <= len(crossing)
        for clues, crossing in ((across, down), (down, across))
        for clue in clues
    )


def _a_line_each(lines: list[TextLine]) -> list[list[TextLine]]:
    """Splits game IDs that lack their sizes.

    Just two such lines would be one puzzle's two lists.
    """
    filled = non_blank(lines)
    if len(filled) < _FEW or not all(re.fullmatch(_BARE_ID, text) for _, text in filled):
        return []
    totals = ([sum(_numbers((at, clue))) for clue in text.split("/")] for at, text in filled)
    are_even = sum(map(_parts_evenly, totals))
    return [[line] for line in filled] if 2 * are_even > len(filled) else []


def _parts_evenly(totals: Sequence[int]) -> bool:
    """Whether the first few come to as much as the rest, as a puzzle's rows do to its columns."""
    whole = sum(totals)
    return any(2 * half == whole for half in accumulate(totals))


def _paired(lines: list[TextLine]) -> list[_Span]:
    """Finds lists without headings that make puzzles when they are taken two by two."""
    runs = _runs(lines)
    pairs = list(zip(runs[::2], runs[1::2], strict=False))
    if len(pairs) < 2:
        return []
    return [
        _Span(one[0][0], other[-1][0], len(one) + len(other))
        for one, other in pairs
        # With a blank line after every line, each two equal clues would pass for a puzzle.
        if len(runs[0]) > 1 and _are_two_lists(one, other)
    ]


def _sized(lines: list[TextLine]) -> list[_Span]:
    """Finds puzzles that each start with their two sides, and have just as many clues."""
    numeric = [line for run in _runs(lines) for line in run]
    sides = _numbers(numeric[0]) if numeric else []
    if len(sides) != 2 or len(numeric) < sum(sides) + 1 + _FEW:
        return []
    spans, at, is_in_step = list[_Span](), 0, True
    while at < len(numeric) and (spans or at < 2 * sum(_numbers(numeric[0])) + _FEW):
        sides = _numbers(numeric[at])
        # After a faulty puzzle, a clue may pass for the size of a tiny one.
        may_be_size = len(sides) == 2 and (is_in_step or min(sides) >= _FEW)
        clues = numeric[at + 1 : at + 1 + sum(sides)] if may_be_size else []
        is_in_step = len(clues) == sum(sides) > 0 and any(
            _are_two_lists(clues[:side], clues[side:]) for side in sides
        )
        if is_in_step:
            spans.append(_Span(numeric[at][0], clues[-1][0], len(clues)))
            at += len(clues)
        at += 1
    return spans


def _split_around(spans: Sequence[_Span], lines: list[TextLine]) -> list[list[TextLine]]:
    """Cuts after each sound puzzle, and after any clues between two, which are a faulty one."""
    if not spans:
        return []
    first = lines[0][0]
    ends, start = list[int](), 0
    for top, bottom, _ in [*spans, _Span(first + len(lines), first + len(lines), 0)]:
        between = [line for run in _runs(lines[start : top - first]) for line in run]
        if _could_be_puzzle(between):
            ends.append(between[-1][0] - first + 1)
        elif between and bottom < first + len(lines):
            return []
        start = bottom - first + 1
        ends.append(start)
    ends = ends[:-2]
    is_any_faulty = len(ends) >= len(spans)
    if not ends or (is_any_faulty and _may_be_chance(spans, lines)):
        return []
    return [lines[start:end] for start, end in zip([0, *ends], [*ends, None], strict=True)]


def _could_be_puzzle(lines: Sequence[TextLine]) -> bool:
    """Whether lines could be a puzzle, and are not too few, a stored answer or a list of ids."""
    return len(lines) > _FEW and any(1 < max(_numbers(line), default=0) < 100 for line in lines)


def _may_be_chance(spans: Sequence[_Span], lines: list[TextLine]) -> bool:
    """Whether these are tiny, or all the numbers part evenly at a gap, as one puzzle's do."""
    totals = [sum(sum(_numbers(line)) for line in run) for run in _runs(lines)]
    return any(span.clues < 2 * _FEW for span in spans) or _parts_evenly(totals)


def _by_headings(part: Iterable[TextLine]) -> Iterator[list[TextLine]]:
    """A puzzle ends where a heading comes again. A title stays with what follows it."""
    lines: list[TextLine] = []
    axis, filled, end = None, set[str](), 0
    for line in part:
        text = line[1].strip()
        if len(lines) == MAX_TYPED:
            raise ParseError(f"this puzzle is over the limit of {MAX_TYPED:,} lines", lines[0][0])
        item = item_of(line) if text and not text[0].isdigit() and len(text) <= MAX_TYPED else None
        name, rest = name_and_rest(item.text) if item and item.kind is Kind.PROSE else ("", "")
        named = name and heading(name)
        if named and named.bare and (not rest or re.search(r"s\b", name.lower())):
            if len(filled) == 2:
                yield lines[:end]
                lines, filled = lines[end:], set()
            axis = named.axis
            has_clues = bool(rest) and not is_count(rest) and not size_in(text)
        else:
            has_clues = item.kind in CLUES if item else bool(text)
        lines.append(line)
        if has_clues and axis:
            filled.add(axis)
            end = len(lines)
    yield lines
