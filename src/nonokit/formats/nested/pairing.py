"""Which lists of a document go together, as the rows and the columns of one puzzle."""

from collections.abc import Sequence
from itertools import groupby

from nonokit.formats.nested.clue_lists import clue_in
from nonokit.formats.nested.parts import Part
from nonokit.formats.nested.values import (
    says_colors,
    says_state,
)
from nonokit.formats.spelling.words import says_answer, without_axis


def with_statements_merged(parts: list[Part], depth: int) -> list[Part]:
    """A statement for each clue, as in `row([1, 1]).`, makes one list."""
    merged = []
    for _, alike in groupby(parts, lambda part: part.axis and part.place.name.strip(" .(")):
        run = list(alike)
        are_statements = all(len(part.place.path) == 1 and part.place.heading for part in run)
        if not depth and len(run) > 1 and are_statements:
            values = [part.value[0] if len(part.clues or "") == 1 else part.value for part in run]
            clues = [clue for value in values if (clue := clue_in(value)) is not None]
            if len(clues) == len(run) and all(part.is_flat or len(part.value) == 1 for part in run):
                run = [run[0]._replace(value=[[] for _ in run], clues=clues, rows=None)]
        merged += run
    return merged


def pairs_among(parts: Sequence[Part]) -> list[list[Part]]:
    """Each list of rows with its list of columns, and with any lists of their colours."""
    lists = [part for part in parts if part.place.heading and (part.clues or part.fault)]
    if any(not part.is_flat and not part.is_expression for part in lists):
        lists = [part for part in lists if not part.is_expression]
        tables = [part for part in lists if not part.is_flat]
        lists = [part for part in lists if _is_needed(part, tables)]
    pairs = _matched([part for part in lists if part.has_blocks or part.fault] or lists)
    if not pairs:
        pairs = _matched(lists)
    pairs = [pair for pair in pairs if _is_puzzle(pair, pairs, parts)]
    colors = _matched([part for part in parts if says_colors(part.place.name)])
    if len(colors) == len(pairs):
        return [[*pair, *shades] for pair, shades in zip(pairs, colors, strict=True)]
    return pairs


def _is_needed(part: Part, tables: Sequence[Part]) -> bool:
    """A flat list such as `row_sums` gives way to a table for the same axis."""
    own = without_axis(part.place.name)
    return not part.is_flat or not any(
        table.axis == part.axis and own != without_axis(table.place.name) for table in tables
    )


def _matched(lists: Sequence[Part]) -> list[list[Part]]:
    """Rows first. Lists whose names are alike go together, and then any that are next in turn."""
    pairs: list[list[Part]] = []
    for by_name in True, False:
        waiting: dict[tuple[str, ...], list[Part]] = {}
        for part in lists:
            others = waiting.setdefault(without_axis(part.place.name) if by_name else (), [])
            if others and others[-1].axis != part.axis:
                # Two lists of lists run side by side, while variables come a pair at a time.
                other = others.pop(0 if isinstance(part.place.path[-1], int) else -1)
                pairs.append([other, part] if other.axis == "row" else [part, other])
            else:
                others.append(part)
        lists = sorted((part for some in waiting.values() for part in some), key=_order)
    return sorted(pairs, key=lambda pair: _order(pair[0]))


def _order(part: Part) -> tuple[int, ...]:
    return part.place.order


def _is_puzzle(
    pair: Sequence[Part], pairs: Sequence[Sequence[Part]], parts: Sequence[Part]
) -> bool:
    """Not if it is a program's working, or the first of many clues that are each in brackets."""
    headings = [part.place.heading for part in pair if part.place.heading]
    are_lists = all(isinstance(part.value, list) for part in pair)
    is_plain = are_lists and all(heading.named and heading.bare for heading in headings)
    if all(part.is_flat or part.is_expression for part in pair):
        runs_on = any(part.is_flat and not part.place.name for part in parts)
        is_blank = not any(part.has_blocks for part in pair)
        return not (
            runs_on or any(part.is_expression for part in pair) or (is_blank and not is_plain)
        )
    return len(pairs) == 1 or not (
        says_state(pair[0].place.name) or says_answer(pair[0].place.name)
    )


def unnamed_pairs(parts: Sequence[Part], depth: int) -> list[list[Part]]:
    """Tables two by two, with no more than one name in a pair to say which is which."""
    tables = [part for part in parts if (part.has_blocks or part.fault) and not part.is_flat]
    tables = [part for part in tables if not part.is_expression]
    pairs = [tables[at : at + 2] for at in range(0, len(tables), 2)]
    is_drawn = any(part.is_whole and (part.place.name or not _is_padded(part)) for part in tables)
    are_named = any(all(part.place.heading for part in pair) for pair in pairs)
    return [] if len(tables) % 2 or is_drawn or are_named or (depth and len(pairs) > 1) else pairs


def _is_padded(part: Part) -> bool:
    """Whether a table of 0 and 1 has all its zeros on one side, as padded clues do."""
    rows = ["".join(row) for row in part.rows or ()]
    return not any("10" in row for row in rows) or not any("01" in row for row in rows)
