"""Fragments: the values of a document that may be a puzzle or half of one."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from nonokit.clues import Axis, clue_of
from nonokit.errors import ParseError, quoted
from nonokit.formats import signatures
from nonokit.formats.base import MAX_TYPED
from nonokit.formats.nested.clue_lists import RawClue, clue_in, clues_in
from nonokit.formats.nested.grid_values import Rows, is_plain_picture, may_be_picture, rows_in
from nonokit.formats.nested.values import (
    BadLiteral,
    Scope,
    Value,
    heading_of,
    says_colors,
    says_picture,
)
from nonokit.formats.spelling.variant_blocks import as_numbers
from nonokit.formats.spelling.words import Heading, heading
from nonokit.grid import UNKNOWN

_LONGEST_CLUE = 1_000
_START_OF_LINK = 200
_Lengths = tuple[tuple[str, ...], ...]


class Location(NamedTuple):
    """Where a value stands in its document."""

    path: tuple[str | int, ...] = ()
    """The keys that lead to it, and its places in lists."""
    order: tuple[int, ...] = ()
    name: str = ""
    """The value's own name or, inside a value that names a list of clues, the name of that one."""
    heading: Heading | None = None
    line: int = 1

    def of(self, value: Value, at: int) -> "Location":
        """Returns the place of a value that is inside this one."""
        named = heading_of(value.name)
        name = value.name if named or not self.heading else self.name
        path, order = (*self.path, value.name or at), (*self.order, at)
        return Location(path, order, name, named or self.heading, value.line)

    def is_directly_under(self, depth: int) -> bool:
        """Whether the value is directly inside the object or list at this depth."""
        return len(self.path) == depth + 1

    def error(self, cause: str) -> ParseError:
        steps = [quoted(step) if isinstance(step, str) else f"no. {step + 1}" for step in self.path]
        return ParseError(f"{cause} (in {', '.join(steps[-3:])})" if steps else cause, self.line)


class Fragment(NamedTuple):
    place: Location
    value: Any
    beside: Scope
    """The values in the same object as this one."""
    outer: Scope
    clues: list[RawClue] | None = None
    rows: Rows | None = None
    """Its cells, if it is shaped like a picture."""
    is_text: bool = False
    """Whether it is a string with a whole puzzle in it."""
    fault: ParseError | None = None

    @property
    def is_flat(self) -> bool:
        """Whether it is only a string or a list of numbers, as much else in a document is."""
        if self.fault or self.is_text or not isinstance(self.value, str | list):
            return False
        return isinstance(self.value, str) or all(type(one) in (int, float) for one in self.value)

    @property
    def axis(self) -> Axis | None:
        return self.place.heading.axis if self.place.heading else None

    @property
    def is_expression(self) -> bool:
        """Whether it is computed, as in `row = [0] * width`. A program has many such values."""
        return isinstance(self.value, BadLiteral) and not self.value.is_table

    @property
    def is_whole(self) -> bool:
        """Whether it is a puzzle by itself."""
        if self.is_text:
            return True
        if self.place.heading and self.clues:
            # It may be half a puzzle, whose other half is further out in the document.
            return False
        return self.is_plain_picture or (self.may_be_picture and says_picture(self.place.name))

    @property
    def is_plain_picture(self) -> bool:
        return bool(self.rows and is_plain_picture(self.rows))

    @property
    def may_be_picture(self) -> bool:
        return bool(self.rows and may_be_picture(self.rows))

    @property
    def has_blocks(self) -> bool:
        """Whether it has any number that could be a block's length, and none that could not."""
        clues = self.clues or ()
        words = {block.length for clue in clues if not isinstance(clue, str) for block in clue}
        words.update(clue for clue in clues if isinstance(clue, str) and clue != UNKNOWN)
        text = as_numbers(" ".join(words) + " ")
        numbers = [int(digits[:9]) for digits in re.findall("-?[0-9]+", text)]
        return any(numbers) and 0 <= min(numbers) <= max(numbers) <= _LONGEST_CLUE

    @property
    def size(self) -> tuple[int, ...]:
        """A picture's two sides, the shorter first."""
        return tuple(sorted([len(self.rows), len(self.rows[0])])) if self.rows else ()

    @property
    def stated_lengths(self) -> _Lengths:
        """The lengths of its blocks, if it is a list of clues."""
        return tuple(map(_stated_lengths, self.clues or ()))

    @property
    def drawn_lengths(self) -> _Lengths:
        """The lengths of the blocks in its rows, if it is a picture."""
        return tuple(map(_drawn_lengths, self.rows or ()))


def _stated_lengths(clue: RawClue) -> tuple[str, ...]:
    text = clue if isinstance(clue, str) else " ".join(block.length for block in clue)
    return tuple(re.findall("[1-9][0-9]*", text))


def _drawn_lengths(row: Sequence[str]) -> tuple[str, ...]:
    cells = "".join("." if cell in "0.-_ " else cell[-1] for cell in row)
    return tuple(str(block.length) for block in clue_of(cells))


def fragment_of(
    value: object, place: Location, beside: Scope, outer: Scope, width: int | None
) -> Fragment | None:
    """Returns None if the value is neither clues nor a picture, though it may contain some."""
    fragment = Fragment(place, value, beside, outer)
    if isinstance(value, BadLiteral):
        return fragment._replace(fault=value.error) if value.is_table or place.heading else None
    if _holds_puzzle(value):
        return fragment._replace(is_text=True)
    if isinstance(value, list) and any(map(_holds_puzzle, value)):
        return None
    if says_colors(place.name):
        is_apart = place.heading and isinstance(value, list) and _is_table(value)
        return fragment if is_apart else None
    if type(value) in (int, float, bool) or (not place.heading and _are_several(value)):
        return None
    clues, rows = clues_in(value), rows_in(value, width)
    fragment = Fragment(place, value, beside, outer, clues, rows)
    if clues or fragment.is_plain_picture or fragment.may_be_picture:
        return fragment
    if isinstance(value, list) and _is_faulty_list(value, place):
        at, clue = next((at, clue) for at, clue in enumerate(value, 1) if clue_in(clue) is None)
        line = place.heading.axis if place.heading else "member"
        cause = f"{line} {at} is {quoted(clue)}, which is not a clue"
        return fragment._replace(fault=ParseError(cause, place.line))
    return None


def _holds_puzzle(text: object) -> bool:
    """Whether it is a string with a link in it, or with two headed lists."""
    if not isinstance(text, str):
        return False
    if "\n" not in text.strip():
        may_be_link = "=" in text or (":" in text and "/" in text)
        return may_be_link and signatures.format_of(text[:_START_OF_LINK]) in signatures.LINKS
    headings = map(heading, text.splitlines()[:MAX_TYPED])
    axes = {named.axis for named in headings if named and named.bare}
    return len(axes) == 2 and bool(re.search(r"\d", text))


def _is_table(value: list[Any]) -> bool:
    return bool(value) and all(isinstance(row, list) for row in value)


def _are_several(value: object) -> bool:
    """Whether what passes for clues of pairs or objects is more likely a list of other things."""
    if not isinstance(value, dict | list):
        return False
    inside = list(value.values()) if isinstance(value, dict) else value
    if any(isinstance(one, dict) for one in inside):
        return True
    tables = [one for one in inside if isinstance(one, list) and _is_table(one)]
    if not tables or isinstance(value, dict):
        return bool(tables)
    cells = [cell for table in tables for row in table for cell in row]
    are_numbers = all(type(cell) is int for cell in cells)
    return are_numbers and (len(value) <= 2 or all(cell in (0, 1) for cell in cells))


def _is_faulty_list(value: list[Any], place: Location) -> bool:
    """Whether a value that is no list of clues is shaped like one."""
    rows = [row for row in value if isinstance(row, list)]
    scalars = [cell for row in rows for cell in row if not isinstance(cell, list | dict)]
    numbers = [cell for cell in scalars if type(cell) is int]
    if place.heading and place.heading.named:
        are_objects = any(isinstance(one, dict) and clue_in(one) for one in value)
        return are_objects or bool(numbers) or any(isinstance(cell, str) for cell in scalars)
    # Without a name to go by, only a table in which nearly every cell is a number counts.
    return len(rows) == len(value) and len(numbers) > 3 * (len(scalars) - len(numbers)) > 0
