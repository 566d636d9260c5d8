"""The values left over once a document's puzzles are found. Each is irrelevant, or else a fault."""

from collections.abc import Sequence

from nonokit.errors import quoted
from nonokit.formats.nested.fragments import Fragment, Location
from nonokit.formats.nested.members import Member, member_of
from nonokit.formats.nested.values import (
    Value,
    heading_of,
    says_colors,
    says_picture,
    says_state,
)
from nonokit.formats.spelling.words import says_answer


def missing_members(
    places: Sequence[Location], values: Sequence[Value], members: Sequence[Member]
) -> list[Member]:
    """Returns a fault for each item of a collection that gave no puzzle, unlike its siblings."""
    if not members:
        return []
    depth = len(places[0].path) - 1
    used = [
        *(one.place for one in members),
        *(fragment.place for one in members for fragment in one.fragments),
    ]
    taken = {place.order[depth] for place in used}
    likes = [value for at, value in enumerate(values) if at in taken]
    keys = {key for one in likes if isinstance(one.value, dict) for key in one.value}
    pictures = [
        one.place for one in members if one.is_picture and one.place.is_directly_under(depth)
    ]
    are_by_name = any(not says_picture(place.name) for place in pictures)
    has_tables = any(isinstance(one.value, list) for one in likes)

    has_texts = bool(likes) and all(isinstance(one.value, str) for one in likes)

    def is_alike(name: str, value: object) -> bool:
        if not name:
            # A list's items are all of one kind, while code has brackets of every sort.
            return depth > 0 and (bool(keys) or has_texts or (has_tables and _is_table(value)))
        if isinstance(value, dict):
            return 2 * len(keys.intersection(value)) > len(value)
        is_role = says_picture(name) or says_colors(name) or heading_of(name)
        return are_by_name and not is_role and bool(value) and _is_table(value)

    return [
        Member(place, fault=place.error(f"{quoted(value)} holds no puzzle"))
        for at, (place, (name, value, _)) in enumerate(zip(places, values, strict=True))
        if at not in taken and is_alike(name, value) and not (says_state(name) or says_answer(name))
    ]


def _is_table(value: object) -> bool:
    """Whether a value is a list of lists, or of strings that may be drawn rows."""
    if not isinstance(value, list):
        return False
    return all(isinstance(row, list) or (isinstance(row, str) and "." in row) for row in value)


def is_irrelevant(
    fragment: Fragment, members: Sequence[Member], depth: int, is_object: bool
) -> bool:
    """Whether a fragment is plainly neither clues nor a puzzle."""
    name, heading = fragment.place.name, fragment.place.heading
    if fragment.is_flat or fragment.is_expression or says_answer(name) or says_state(name):
        return True
    # In a puzzle's own object, another program may keep notes of its own, or a list of cells.
    is_own = is_object and fragment.place.is_directly_under(depth) and not heading
    is_own = is_own and any(len(member.fragments) > 1 for member in members)
    if fragment.fault:
        return is_own
    if says_colors(name):
        return False
    if says_picture(name) and any(fragment.size == member.size for member in members):
        return True
    clues = fragment.clues or ()
    are_cells = is_own and {len(clue) for clue in clues} in ({2}, {3})
    are_words = all(isinstance(clue, str) for clue in clues) and not (heading or fragment.rows)
    return are_cells or are_words or not (fragment.has_blocks or fragment.may_be_picture)


def lone_member(fragment: Fragment) -> Member:
    """A fragment that has no other half is a picture if it can be, and otherwise a fault."""
    place = fragment.place
    if fragment.is_plain_picture:
        return member_of([fragment], True)
    if fragment.fault:
        return Member(place, fault=fragment.fault)
    if says_colors(place.name):
        return Member(place, fault=place.error("these colours do not match a list of clues"))
    if place.heading and not fragment.is_flat:
        missing = "columns" if fragment.axis == "row" else "rows"
        return Member(place, fault=place.error(f"there is no '{missing}' key with a list of clues"))
    cause = "this list could be clues or a picture, but it has no place in any puzzle"
    return Member(place, fault=place.error(cause))
