"""Rows and columns that are given separately: in two options, two boxes or two sheets."""

import re
from collections.abc import Mapping, Sequence

from nonokit.errors import ParseError
from nonokit.formats.arbiter.candidates import Candidates, also
from nonokit.formats.arbiter.scoring import best_reading
from nonokit.formats.base import Reading, TextLine
from nonokit.formats.spelling.words import date_in, heading
from nonokit.formats.typed.assembling import Context, candidates_of
from nonokit.formats.typed.coloring import colorings
from nonokit.formats.typed.headings import bullets_joined, clue_after, with_clues_apart
from nonokit.formats.typed.intermediate import Body
from nonokit.formats.typed.lines import CLUES, Item, Kind, blocks_in, fault_in, item_of


def read_lists(
    rows: Sequence[TextLine], columns: Sequence[TextLine], palette: Mapping[str, str]
) -> Reading:
    return best_reading(_candidates(rows, columns, palette))


def lines_of_list(text: str) -> list[TextLine]:
    """Between slashes, as in a Pattern ID, nothing at all is an empty clue."""
    return [
        (number, clue.strip() or "0" if re.search("[/|]", line) else line)
        for number, line in enumerate(text.splitlines(), 1)
        for clue in ([line] if date_in(line) else re.split("[/|]", line))
    ]


def _candidates(
    rows: Sequence[TextLine], columns: Sequence[TextLine], palette: Mapping[str, str]
) -> Candidates:
    both = Body([]).of_halves([*map(item_of, rows)], [*map(item_of, columns)])
    for items, declared, assumed in colorings(both.items):
        colors = {**declared, **palette}
        halves = both._replace(items=items).halves()
        assert halves
        try:
            across, down = (
                _clues(half, name, "".join(colors))
                for half, name in zip(halves, ("rows", "columns"), strict=True)
            )
        except ParseError as error:
            yield error
        else:
            body = Body([], "row").of_halves(across, down)
            yield from also(assumed, candidates_of([body], Context(colors)))


def _clues(typed: Sequence[Item], name: str, letters: str) -> list[Item]:
    """A list may have a heading and comments, and nothing else that is not a clue."""
    try:
        items = [
            item
            for item in with_clues_apart(bullets_joined(typed))
            if item.kind is not Kind.COMMENT
        ]
        start = next((at for at, item in enumerate(items) if item.kind in CLUES), len(items))
        for item in items[:start]:
            if (first := clue_after(item)) and first.text != str(_count(items)):
                raise fault_in(item)
        items = [item for at, item in enumerate(items) if at >= start or not heading(item.text)]
        for item in items:
            if item.kind is Kind.PROSE:
                raise fault_in(item)
            if item.kind is Kind.NUMBERS:
                blocks_in(item.text, item.line, letters)
    except ParseError as error:
        raise error.in_source(f"the {name}") from None
    if not _count(items):
        raise ParseError(f"there are no {name}")
    return items


def _count(items: Sequence[Item]) -> int:
    return sum(item.kind in CLUES for item in items)
