"""The pictures in a document that are a puzzle's answer or state, and so no puzzles themselves."""

import re
from collections.abc import Sequence

from nonokit.formats.nested.members import Member
from nonokit.formats.nested.values import (
    says_only_role,
    says_state,
)
from nonokit.formats.spelling.words import says_answer

_CLUES = r"(?i)clue|hint|constraint|rule|^puzzle$"


def companions_among(members: Sequence[Member], own: Sequence[Member], depth: int) -> set[int]:
    """The pictures that are a puzzle's answer or state. `own` are those of this very object."""
    named = [(key, one) for one in members if isinstance(key := one.place.path[depth], str)]
    clues = [member for _, member in named if member.parts and not member.is_picture]
    pictures = [(name, member) for name, member in named if member.is_picture]
    if clues:
        return {id(one) for name, one in pictures if _belongs(name, one, clues, own, depth)}
    # With no clues, the picture that is called an answer or comes first is the puzzle.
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


def _belongs(
    name: str, picture: Member, clues: Sequence[Member], own: Sequence[Member], depth: int
) -> bool:
    if says_answer(name) or says_state(name):
        return True
    alike = [one for one in clues if one.size == picture.size or one.parts[0].is_text]
    is_attached = says_only_role(name) or any(one.size == picture.size for one in own)
    # Under a name of its own, a picture is a level, even if another level has the same clues.
    unnamed = [
        one
        for one in alike
        if re.search(_CLUES, str(one.place.path[depth])) or one.place.is_directly_under(depth)
    ]
    answers = (picture.parts[0].is_answer_to(part) for one in unnamed for part in one.parts)
    return bool(alike) and (is_attached or any(answers))
