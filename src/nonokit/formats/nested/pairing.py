"""Which lists of a document go together, as the rows and the columns of one puzzle."""

from collections.abc import Sequence
from itertools import groupby

from nonokit.formats.nested.clue_lists import clue_in
from nonokit.formats.nested.fragments import Fragment
from nonokit.formats.nested.values import (
    says_colors,
    says_state,
)
from nonokit.formats.spelling.words import says_answer, without_axis


def with_statements_merged(fragments: list[Fragment], depth: int) -> list[Fragment]:
    """A statement for each clue, as in `row([1, 1]).`, makes one list."""
    merged = []
    for _, alike in groupby(
        fragments, lambda fragment: fragment.axis and fragment.place.name.strip(" .(")
    ):
        run = list(alike)
        are_statements = all(
            len(fragment.place.path) == 1 and fragment.place.heading for fragment in run
        )
        if not depth and len(run) > 1 and are_statements:
            values = [
                fragment.value[0] if len(fragment.clues or "") == 1 else fragment.value
                for fragment in run
            ]
            clues = [clue for value in values if (clue := clue_in(value)) is not None]
            if len(clues) == len(run) and all(
                fragment.is_flat or len(fragment.value) == 1 for fragment in run
            ):
                run = [run[0]._replace(value=[[] for _ in run], clues=clues, rows=None)]
        merged += run
    return merged


def pairs_among(fragments: Sequence[Fragment]) -> list[list[Fragment]]:
    """Pairs each list of rows with its list of columns, and with any lists of their colours."""
    lists = [
        fragment
        for fragment in fragments
        if fragment.place.heading and (fragment.clues or fragment.fault)
    ]
    if any(not fragment.is_flat and not fragment.is_expression for fragment in lists):
        lists = [fragment for fragment in lists if not fragment.is_expression]
        tables = [fragment for fragment in lists if not fragment.is_flat]
        lists = [fragment for fragment in lists if _is_needed(fragment, tables)]
    pairs = _matched(
        [fragment for fragment in lists if fragment.has_blocks or fragment.fault] or lists
    )
    if not pairs:
        pairs = _matched(lists)
    pairs = [pair for pair in pairs if _is_puzzle(pair, pairs, fragments)]
    colors = _matched([fragment for fragment in fragments if says_colors(fragment.place.name)])
    if len(colors) == len(pairs):
        return [[*pair, *shades] for pair, shades in zip(pairs, colors, strict=True)]
    return pairs


def _is_needed(fragment: Fragment, tables: Sequence[Fragment]) -> bool:
    """A flat list such as `row_sums` gives way to a table for the same axis."""
    own = without_axis(fragment.place.name)
    return not fragment.is_flat or not any(
        table.axis == fragment.axis and own != without_axis(table.place.name) for table in tables
    )


def _matched(lists: Sequence[Fragment]) -> list[list[Fragment]]:
    """Pairs the lists, with the rows first.

    Lists whose names are alike go together, and then any that are next to each other.
    """
    pairs: list[list[Fragment]] = []
    for by_name in True, False:
        waiting: dict[tuple[str, ...], list[Fragment]] = {}
        for fragment in lists:
            others = waiting.setdefault(without_axis(fragment.place.name) if by_name else (), [])
            if others and others[-1].axis != fragment.axis:
                # Two lists of lists run side by side, while variables come a pair at a time.
                other = others.pop(0 if isinstance(fragment.place.path[-1], int) else -1)
                pairs.append([other, fragment] if other.axis == "row" else [fragment, other])
            else:
                others.append(fragment)
        lists = sorted((fragment for some in waiting.values() for fragment in some), key=_order)
    return sorted(pairs, key=lambda pair: _order(pair[0]))


def _order(fragment: Fragment) -> tuple[int, ...]:
    return fragment.place.order


def _is_puzzle(
    pair: Sequence[Fragment], pairs: Sequence[Sequence[Fragment]], fragments: Sequence[Fragment]
) -> bool:
    """Whether a pair is a puzzle, and not a program's working or the first two of many clues."""
    headings = [fragment.place.heading for fragment in pair if fragment.place.heading]
    are_lists = all(isinstance(fragment.value, list) for fragment in pair)
    is_plain = are_lists and all(heading.named and heading.bare for heading in headings)
    if all(fragment.is_flat or fragment.is_expression for fragment in pair):
        runs_on = any(fragment.is_flat and not fragment.place.name for fragment in fragments)
        is_blank = not any(fragment.has_blocks for fragment in pair)
        return not (
            runs_on
            or any(fragment.is_expression for fragment in pair)
            or (is_blank and not is_plain)
        )
    return len(pairs) == 1 or not (
        says_state(pair[0].place.name) or says_answer(pair[0].place.name)
    )


def unnamed_pairs(fragments: Sequence[Fragment], depth: int) -> list[list[Fragment]]:
    """Pairs tables in their order, if at most one of each pair has a name that says which it is."""
    tables = [
        fragment
        for fragment in fragments
        if (fragment.has_blocks or fragment.fault) and not fragment.is_flat
    ]
    tables = [fragment for fragment in tables if not fragment.is_expression]
    pairs = [tables[at : at + 2] for at in range(0, len(tables), 2)]
    is_drawn = any(
        fragment.is_whole and (fragment.place.name or not _is_padded(fragment))
        for fragment in tables
    )
    are_named = any(all(fragment.place.heading for fragment in pair) for pair in pairs)
    return [] if len(tables) % 2 or is_drawn or are_named or (depth and len(pairs) > 1) else pairs


def _is_padded(fragment: Fragment) -> bool:
    """Whether a table of 0 and 1 has all its zeros on one side, as padded clues do."""
    rows = ["".join(row) for row in fragment.rows or ()]
    return not any("10" in row for row in rows) or not any("01" in row for row in rows)
