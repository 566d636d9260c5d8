"""Which values of a document make each of its puzzles.

Every value that could be clues or a picture ends as one of three things: part of a puzzle, a
puzzle's stored answer, state or trace, or a fault that names it. None is dropped.
"""

from collections.abc import Sequence
from typing import NamedTuple

from nonokit.errors import PuzzleError
from nonokit.formats.base import MAX_DEPTH, TOO_DEEP
from nonokit.formats.nested.fragments import Fragment, Location, fragment_of
from nonokit.formats.nested.json_fields import field_of, triddler_keys
from nonokit.formats.nested.members import Member, member_of
from nonokit.formats.nested.pairing import pairs_among, unnamed_pairs, with_statements_merged
from nonokit.formats.nested.stored_answers import stored_answers_among
from nonokit.formats.nested.unmatched import is_irrelevant, lone_member, missing_members
from nonokit.formats.nested.values import (
    Scope,
    Value,
    says_colors,
    says_givens,
    says_trace,
    size_in_scope,
    size_of,
    values_in,
)
from nonokit.formats.spelling.words import words_of

# Only this many keys of an outer object are kept, since it may be a long collection.
_MOST_KEYS = 40


class _Found(NamedTuple):
    members: list[Member]
    loose: list[Fragment]
    """The fragments that may still find their other half further out in the document."""
    beside: list[Value]


def members_in(values: Sequence[Value], is_object: bool) -> list[Member]:
    """Finds the puzzles among an object's values or a program's variables, in their order."""
    found = _grouped(values, Location(), (), is_object)
    members = found.members or _last_resort(found.loose, found.beside)
    return sorted(members, key=lambda member: member.place.order)


def _grouped(values: Sequence[Value], place: Location, outer: Scope, is_object: bool) -> _Found:
    if len(place.path) >= MAX_DEPTH:
        raise PuzzleError(TOO_DEEP)
    named = [value for value in values if _may_describe(value)]
    scope = [*named[:_MOST_KEYS], *outer]
    width = size_in_scope(scope).width
    members, loose, beside = list[Member](), list[Fragment](), list(named)
    places = [place.of(value, at) for at, value in enumerate(values)]
    if own := triddler_keys([(name, value) for name, value, _ in values]):
        first = next(at for at, value in enumerate(values) if value.name in own)
        members.append(Member(places[first], triddler=[one for one in values if one.name in own]))
    for here, value in zip(places, values, strict=True):
        if value.name in own or (value.name and any(size_of(value))):
            continue
        if fragment := fragment_of(value.value, here, named, outer, width):
            loose.append(fragment)
        elif isinstance(value.value, dict | list) and not says_colors(value.name):
            is_dict = isinstance(value.value, dict)
            inner = _grouped(values_in(value.value, value.line), here, scope, is_dict)
            members += inner.members
            loose += inner.loose
            beside += inner.beside
    depth = len(place.path)
    if not (members or loose):
        return _Found([], [], beside)
    members, loose = _settled(members, with_statements_merged(loose, depth), depth, is_object)
    members, loose = _without_traces(members, loose, depth)
    if members:
        members += [
            lone_member(fragment)
            for fragment in loose
            if not is_irrelevant(fragment, members, depth, is_object)
        ]
        members += missing_members(places, values, members)
    elif missing_members(
        places, values, [Member(fragment.place) for fragment in loose if fragment.rows]
    ):
        members = [lone_member(fragment) for fragment in loose if not fragment.is_flat]
        members += missing_members(places, values, members)
    if len(members) == 1:
        # With only one puzzle here, the values around it describe that puzzle.
        members = [members[0]._replace(beside=[*members[0].beside, *beside])]
    return _Found(members, [], []) if members else _Found([], loose, beside)


def _may_describe(value: Value) -> bool:
    """Whether a value may describe a puzzle.

    The other members of a collection do not, and there may be thousands of them.
    """
    name = value.name
    if not (name and isinstance(value.value, dict | list)):
        return bool(name)
    return bool(field_of(name)) or says_colors(name) or says_givens(name) or any(size_of(value))


def _settled(
    inner: list[Member], loose: list[Fragment], depth: int, is_object: bool
) -> tuple[list[Member], list[Fragment]]:
    """Pairs the fragments at one depth, and returns the puzzles so far and the fragments left."""
    # Beside whole puzzles, half of one is a fault of its own, and no part of its neighbour.
    pairs = pairs_among(
        [fragment for fragment in loose if not inner or not _is_in_list(fragment, depth)]
    )
    if not (pairs or inner):
        pairs = unnamed_pairs(loose, depth)
    paired = {id(fragment) for pair in pairs for fragment in pair}
    own = [member_of(pair, len(pairs) == 1) for pair in pairs]
    loose = [fragment for fragment in loose if id(fragment) not in paired]
    whole = [
        fragment
        for fragment in loose
        if fragment.is_whole and not (fragment.is_text and pairs and is_object)
    ]
    members = [*inner, *own, *(member_of([fragment], True) for fragment in whole)]
    answers = stored_answers_among(members, own if is_object else [], depth)
    rest = [fragment for fragment in loose if not (fragment.is_text or fragment.is_whole)]
    return [member for member in members if id(member) not in answers], rest


def _without_traces(
    members: list[Member], loose: list[Fragment], depth: int
) -> tuple[list[Member], list[Fragment]]:
    """Beside a puzzle, the cells and boards in the steps that solve it are no puzzles."""

    def is_in_trace(place: Location) -> bool:
        return says_trace(str(place.path[depth]))

    def has_named_clues(member: Member) -> bool:
        lists = member.fragments[:2]
        return len(lists) == 2 and all(fragment.place.heading for fragment in lists)

    if all(is_in_trace(member.place) for member in members):
        return members, loose
    return (
        [member for member in members if has_named_clues(member) or not is_in_trace(member.place)],
        [fragment for fragment in loose if not is_in_trace(fragment.place)],
    )


def _is_in_list(fragment: Fragment, depth: int) -> bool:
    return len(fragment.place.path) > depth + 1 and isinstance(fragment.place.path[depth], int)


def _last_resort(loose: Sequence[Fragment], beside: Scope) -> list[Member]:
    """Makes what it can of a document with no plain puzzle.

    One list may hold both axes, and two lists may be flat.
    """
    tables = [
        fragment
        for fragment in loose
        if not fragment.is_flat and (fragment.has_blocks or fragment.fault or fragment.rows)
    ]
    flat = [
        fragment
        for fragment in loose
        if fragment.is_flat and fragment.has_blocks and "id" not in words_of(fragment.place.name)
    ]
    lists = tables or flat
    is_unnamed = all(fragment.clues and not fragment.place.heading for fragment in lists)
    if is_unnamed and 0 < len(lists) <= (1 if tables else 2):
        return [Member(lists[0].place, lists, beside)]
    members = [lone_member(fragment) for fragment in tables if not fragment.is_expression]
    members = members or [lone_member(fragment) for fragment in tables[:1]]
    return [member._replace(beside=beside) for member in members] if len(members) == 1 else members
