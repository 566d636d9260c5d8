"""The pictures in a document that are a puzzle's answer or state, and so no puzzles themselves."""

import re
from collections.abc import Sequence

from nonokit.formats.nested.members import Member
from nonokit.formats.nested.values import says_only_role, says_state
from nonokit.formats.spelling.words import says_answer

_CLUES = r"(?i)clue|hint|constraint|rule|^puzzle$"
_Named = Sequence[tuple[str, Member]]


def stored_answers_among(members: Sequence[Member], own: Sequence[Member], depth: int) -> set[int]:
    """Returns the ids of the pictures that are answers or states.

    `own` are this object's own puzzles.
    """
    named = [(key, one) for one in members if isinstance(key := one.place.path[depth], str)]
    clues = [one for _, one in named if one.triddler or (one.fragments and not one.is_picture)]
    pictures = [(name, member) for name, member in named if member.is_picture]
    if clues:
        return _beside_clues(pictures, clues, own, depth) if pictures else set()
    return _beside_main_picture(pictures, depth)


def _beside_clues(
    pictures: _Named, clues: Sequence[Member], own: Sequence[Member], depth: int
) -> set[int]:
    sizes, own_sizes = {one.size for one in clues}, {one.size for one in own}
    # Neither a text nor a triddler has a size that a picture's could be compared with.
    has_text = any(one.triddler or one.fragments[0].is_text for one in clues)
    # Under a name of its own, a picture is a level, even if another level has the same clues.
    answered = {
        (one.size, fragment.stated_lengths)
        for one in clues
        if re.search(_CLUES, str(one.place.path[depth])) or one.place.is_directly_under(depth)
        for fragment in one.fragments
    }

    def belongs(name: str, picture: Member) -> bool:
        if says_answer(name) or says_state(name):
            return True
        if says_only_role(name) or picture.size in own_sizes:
            return has_text or picture.size in sizes
        return (picture.size, picture.fragments[0].drawn_lengths) in answered

    return {id(one) for name, one in pictures if belongs(name, one)}


def _beside_main_picture(pictures: _Named, depth: int) -> set[int]:
    """With no clues, the picture that is called an answer or comes first is the puzzle."""
    roles = [(name, one) for name, one in pictures if says_only_role(name) and not says_state(name)]
    main = min(roles, key=lambda role: not says_answer(role[0]), default=None)
    if not main or [name for name, _ in roles].count(main[0]) > 1:
        return set()
    return {
        id(one)
        for name, one in pictures
        if one is not main[1] and one.size == main[1].size
        if (says_only_role(name) or says_state(name)) and one.place.is_directly_under(depth)
    }
