"""Where one typed puzzle ends and the next begins."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice

from nonokit.errors import ParseError
from nonokit.formats.base import MAX_TYPED, TextLine, pack
from nonokit.formats.decoding import MAX_LINES
from nonokit.formats.layouts.headings import is_count, name_and_rest
from nonokit.formats.layouts.lines import CLUES, Kind, item_of
from nonokit.formats.layouts.words import heading, size_in


def typed_puzzles(lines: Iterable[TextLine]) -> Iterator[list[TextLine]]:
    """The lines of each puzzle."""
    parts = pack(lines, MAX_LINES)
    ahead = list(islice(parts, 3))
    if len(ahead) == 2 and _are_two_lists(*ahead):
        yield [*ahead[0], (ahead[1][0][0] - 1, "====="), *ahead[1]]
        return
    for part in chain(ahead, parts):
        for puzzle in _by_headings(part):
            yield from _by_sizes(puzzle) or _by_pairs(puzzle) or [puzzle]


def _runs(lines: Sequence[TextLine]) -> list[list[TextLine]]:
    """Each stretch of lines that start with a digit."""
    runs = groupby(lines, lambda line: line[1].lstrip()[:1].isdigit())
    return [list(run) for is_numeric, run in runs if is_numeric]


def _numbers(line: TextLine) -> list[int]:
    return [int(digits) for digits in re.findall(r"[0-9]{1,7}", line[1][:MAX_TYPED])]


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


def _by_pairs(lines: list[TextLine]) -> list[list[TextLine]] | None:
    """Unheaded lists that make a puzzle two by two."""
    runs = _runs(lines)
    if len(runs) < 4 or len(runs) % 2 or not all(map(_are_two_lists, runs[::2], runs[1::2])):
        return None
    # With a blank line after every line, each two equal clues would pass for a puzzle.
    return _cut_after(lines, [run[-1] for run in runs[1::2]]) if len(runs[0]) > 1 else None


def _by_sizes(lines: list[TextLine]) -> list[list[TextLine]] | None:
    """Puzzles that each start with their two sides, and have just as many clues."""
    numeric = [line for run in _runs(lines) for line in run]
    ends, at = [], 0
    while at < len(numeric) and len(sides := _numbers(numeric[at])) == 2:
        clues = numeric[at + 1 : at + 1 + sum(sides)]
        if at + 1 + sum(sides) > len(numeric) or len(clues) == len(numeric) - 1:
            return None
        if not any(_are_two_lists(clues[:side], clues[side:]) for side in sides):
            return None
        at += 1 + len(clues)
        ends.append(clues[-1])
    return _cut_after(lines, ends) if at == len(numeric) and ends else None


def _cut_after(lines: list[TextLine], ends: Sequence[TextLine]) -> list[list[TextLine]]:
    places = [number - lines[0][0] + 1 for number, _ in ends[:-1]]
    return [lines[start:end] for start, end in zip([0, *places], [*places, None], strict=True)]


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
