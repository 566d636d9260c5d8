"""A member of a document: one of its puzzles, or one thing in it that should have been."""

from collections.abc import Sequence
from typing import NamedTuple

from nonokit.errors import ParseError
from nonokit.formats.nested.parts import Part, Place
from nonokit.formats.nested.values import Scope


class Member(NamedTuple):
    place: Place
    parts: Sequence[Part] = ()
    """A picture, a text, one list for both axes, or two lists and any two of their colours."""
    beside: Scope = ()
    """The values that are said of this puzzle alone."""
    fault: ParseError | None = None

    @property
    def is_picture(self) -> bool:
        part = self.parts[0] if len(self.parts) == 1 else None
        return bool(part and (part.is_plain_picture or (part.is_whole and not part.is_text)))

    @property
    def size(self) -> tuple[int, ...]:
        """Its two sides, the shorter first."""
        if self.is_picture:
            return self.parts[0].size
        return tuple(sorted(len(part.clues or ()) for part in self.parts[:2]))


def member_of(parts: Sequence[Part], is_alone: bool) -> Member:
    """Of several puzzles in one object, none has the object's title to itself."""
    place = min((part.place for part in parts), key=lambda place: place.order)
    return Member(place, parts, parts[0].beside if is_alone else ())
