"""A member of a document: one of its puzzles, or one thing in it that should have been."""

from collections.abc import Sequence
from typing import NamedTuple

from nonokit.errors import ParseError
from nonokit.formats.nested.fragments import Fragment, Location
from nonokit.formats.nested.values import Scope


class Member(NamedTuple):
    place: Location
    fragments: Sequence[Fragment] = ()
    """A picture, a text, one list for both axes, or two lists and any two of their colours."""
    beside: Scope = ()
    """The values that describe this puzzle alone, such as its title."""
    fault: ParseError | None = None
    triddler: Scope = ()
    """A triddler has no fragments, but these values under nonokit's own keys."""

    @property
    def is_picture(self) -> bool:
        fragment = self.fragments[0] if len(self.fragments) == 1 else None
        return bool(
            fragment and (fragment.is_plain_picture or (fragment.is_whole and not fragment.is_text))
        )

    @property
    def size(self) -> tuple[int, ...]:
        """Its two sides, the shorter first."""
        if self.is_picture:
            return self.fragments[0].size
        return tuple(sorted(len(fragment.clues or ()) for fragment in self.fragments[:2]))


def member_of(fragments: Sequence[Fragment], is_alone: bool) -> Member:
    """Makes a member of some fragments. It takes its object's title only if it is alone there."""
    place = min((fragment.place for fragment in fragments), key=lambda place: place.order)
    return Member(place, fragments, fragments[0].beside if is_alone else ())
