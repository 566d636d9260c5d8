"""The values of a document that may be a puzzle or half of one."""

import re
from typing import Any, NamedTuple

from nonokit.clues import clue_of
from nonokit.errors import ParseError, quoted
from nonokit.formats import registry
from nonokit.formats.nested.clue_lists import Clue, clue_in, clues_in
from nonokit.formats.nested.pictures import Rows, is_plain_picture, may_be_picture, rows_in
from nonokit.formats.nested.values import Scope, Spoilt, Value, heading_of, says_colors
from nonokit.formats.spelling.words import Heading, heading

_LONGEST_CLUE = 1_000


class Place(NamedTuple):
    """Where a value stands in its document."""

    path: tuple[str | int, ...] = ()
    """The keys that lead to it, and its places in lists."""
    order: tuple[int, ...] = ()
    name: str = ""
    """Its own or, inside a value that names a list, that one's."""
    heading: Heading | None = None
    line: int = 1

    def of(self, value: Value, at: int) -> "Place":
        """The place of a value that is inside this one."""
        named = heading_of(value.name)
        name = value.name if named or not self.heading else self.name
        path, order = (*self.path, value.name or at), (*self.order, at)
        return Place(path, order, name, named or self.heading, value.line)

    def error(self, cause: str) -> ParseError:
        steps = [quoted(step) if isinstance(step, str) else f"no. {step + 1}" for step in self.path]
        return ParseError(f"{cause} (in {', '.join(steps[-3:])})" if steps else cause, self.line)


class Part(NamedTuple):
    place: Place
    value: Any
    beside: Scope
    """The values of its own object."""
    outer: Scope
    clues: list[Clue] | None = None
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
        words.update(re.findall("-?[0-9]+", " ".join(c for c in clues if isinstance(c, str))))
        numbers = [int(digits[:9]) for digits in words]
        return any(numbers) and 0 <= min(numbers) <= max(numbers) <= _LONGEST_CLUE

    @property
    def size(self) -> list[int]:
        """A picture's two sides, the shorter first."""
        return sorted([len(self.rows), len(self.rows[0])]) if self.rows else []

    def is_answer_to(self, clues: "Part") -> bool:
        """Whether a picture's rows have as many blocks as a list's clues, and as long."""
        drawn = [
            "".join("." if cell in "0.-_ " else cell[-1] for cell in row) for row in self.rows or ()
        ]
        found = [[str(block.length) for block in clue_of(row)] for row in drawn]
        return found == [
            re.findall(
                "[1-9][0-9]*", clue if isinstance(clue, str) else " ".join(b.length for b in clue)
            )
            for clue in clues.clues or ()
        ]


def part_of(
    value: object, place: Place, beside: Scope, outer: Scope, width: int | None
) -> Part | None:
    """None for what is neither, though there may be some inside it."""
    part = Part(place, value, beside, outer)
    if isinstance(value, Spoilt):
        return part._replace(fault=value.error) if value.is_table or place.heading else None
    if isinstance(value, str) and _holds_puzzle(value):
        return part._replace(is_text=True)
    if isinstance(value, list) and any(
        isinstance(one, str) and _holds_puzzle(one) for one in value
    ):
        return None
    if says_colors(place.name):
        is_apart = place.heading and isinstance(value, list) and _is_table(value)
        return part if is_apart else None
    if type(value) in (int, float, bool) or (not place.heading and _are_several(value)):
        return None
    clues, rows = clues_in(value), rows_in(value, width)
    part = Part(place, value, beside, outer, clues, rows)
    if clues or part.is_plain_picture or part.may_be_picture:
        return part
    if isinstance(value, list) and _is_spoilt(value, place):
        at, clue = next((at, clue) for at, clue in enumerate(value, 1) if clue_in(clue) is None)
        line = place.heading.axis if place.heading else "member"
        cause = f"{line} {at} is {quoted(clue)}, which is not a clue"
        return part._replace(fault=ParseError(cause, place.line))
    return None


def _holds_puzzle(text: str) -> bool:
    if "\n" not in text.strip():
        return ("=" in text or (":" in text and "/" in text)) and registry.surely(
            text[:200]
        ) in registry.LINKS
    axes = {
        named.axis for line in text.splitlines()[:3000] if (named := heading(line)) and named.bare
    }
    return len(axes) == 2 and bool(re.search(r"\d", text))


def _is_table(value: list[Any]) -> bool:
    return bool(value) and all(isinstance(row, list) for row in value)


def _are_several(value: object) -> bool:
    """Whether what passes for clues of pairs or objects is more likely a list of other things."""
    if isinstance(value, dict):
        return any(
            isinstance(one, dict) or _is_table(one)
            for one in value.values()
            if isinstance(one, dict | list)
        )
    if not isinstance(value, list):
        return False
    tables = [one for one in value if isinstance(one, list) and _is_table(one)]
    are_numbers = bool(tables) and all(
        type(cell) is int for one in tables for row in one for cell in row
    )
    are_bits = all(cell in (0, 1) for one in tables for row in one for cell in row)
    return (are_numbers and (len(value) <= 2 or are_bits)) or any(
        isinstance(one, dict) for one in value
    )


def _is_spoilt(value: list[Any], place: Place) -> bool:
    """Whether a value that is no list of clues is shaped like one."""
    rows = [row for row in value if isinstance(row, list)]
    scalars = [cell for row in rows for cell in row if not isinstance(cell, list | dict)]
    numbers = [cell for cell in scalars if type(cell) is int]
    if place.heading and place.heading.named:
        are_objects = any(isinstance(one, dict) and clue_in(one) for one in value)
        return are_objects or bool(numbers) or any(isinstance(cell, str) for cell in scalars)
    # With no name to go by, it takes a table in which nearly every cell is a number.
    return len(rows) == len(value) and len(numbers) > 3 * (len(scalars) - len(numbers)) > 0
