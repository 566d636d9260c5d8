"""Which values of a document make each of its puzzles.

Every value that could be clues or a picture ends as one of three things: a part of a puzzle, a
puzzle's stored answer or state, or a fault that names it. None is dropped.
"""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.formats.base import MAX_DEPTH, TOO_DEEP
from nonokit.formats.nested.clue_lists import clue_in
from nonokit.formats.nested.parts import Part, Place, part_of
from nonokit.formats.nested.values import (
    Scope,
    Spoilt,
    Value,
    heading_of,
    says_colors,
    says_only_role,
    says_picture,
    says_state,
    size_in_scope,
    size_of,
    values_in,
)
from nonokit.formats.spelling.words import says_answer, without_axis, words_of

_CLUES = r"(?i)clue|hint|constraint|rule|^puzzle$"
_MOST_KEYS = 40  # of an outer object, which may be a long collection


class Member(NamedTuple):
    """One puzzle of a document, or one thing in it that should have been."""

    place: Place
    parts: Sequence[Part] = ()
    """A picture, a text, one list for both axes, or two lists and any two of their colours."""
    beside: Scope = ()
    """The values that are said of this puzzle alone."""
    fault: ParseError | None = None

    @property
    def is_picture(self) -> bool:
        part = self.parts[0] if len(self.parts) == 1 else None
        return bool(part and (part.is_plain_picture or (_is_whole(part) and not part.is_text)))

    @property
    def size(self) -> list[int]:
        """Its two sides, the shorter first."""
        if self.is_picture:
            return self.parts[0].size
        return sorted(len(part.clues or ()) for part in self.parts[:2])


class _Found(NamedTuple):
    members: list[Member]
    loose: list[Part]
    """What may yet find its other half further out."""
    beside: list[Value]


def members_in(values: Sequence[Value], is_object: bool) -> list[Member]:
    """In the document's order. The values are an object's, or else the variables of some code."""
    found = _gathered(values, Place(), (), is_object)
    members = found.members or _last_resort(found.loose, found.beside)
    return sorted(members, key=lambda member: member.place.order)


def _gathered(values: Sequence[Value], place: Place, outer: Scope, is_object: bool) -> _Found:
    if len(place.path) >= MAX_DEPTH:
        raise PuzzleError(TOO_DEEP)
    named = [value for value in values if value.name]
    scope = [*named[:_MOST_KEYS], *outer]
    width = size_in_scope(scope).width
    members, loose, beside = list[Member](), list[Part](), list(named)
    places = [place.of(value, at) for at, value in enumerate(values)]
    for here, value in zip(places, values, strict=True):
        if value.name and any(size_of(value)):
            continue
        if part := part_of(value.value, here, named, outer, width):
            loose.append(part)
        elif isinstance(value.value, dict | list) and not says_colors(value.name):
            is_dict = isinstance(value.value, dict)
            inner = _gathered(values_in(value.value, value.line), here, scope, is_dict)
            members += inner.members
            loose += inner.loose
            beside += inner.beside
    depth = len(place.path)
    if not (members or loose):
        return _Found([], [], beside)
    members, loose = _settled(members, statements_merged(loose, depth), depth, is_object)
    if members:
        members += [alone(part) for part in loose if not _is_idle(part, members, depth, is_object)]
        members += _missing(places, values, members)
    elif _missing(places, values, [Member(part.place) for part in loose if part.rows]):
        members = [alone(part) for part in loose if not part.is_flat]
        members += _missing(places, values, members)
    if len(members) == 1:  # then what stands around it is said of it
        members = [members[0]._replace(beside=[*members[0].beside, *beside])]
    return _Found(members, [], []) if members else _Found([], loose, beside)


def _settled(
    inner: list[Member], loose: list[Part], depth: int, is_object: bool
) -> tuple[list[Member], list[Part]]:
    """The puzzles at one level of a document, with those further in, and the parts left over."""
    # Beside whole puzzles, half of one is a fault of its own, and no part of its neighbour.
    pairs = _pairs([part for part in loose if not inner or not _is_in_list(part, depth)])
    if not (pairs or inner):
        pairs = _unnamed_pairs(loose, depth)
    paired = {id(part) for pair in pairs for part in pair}
    own = [_member(pair, len(pairs) == 1) for pair in pairs]
    loose = [part for part in loose if id(part) not in paired]
    whole = [
        part for part in loose if _is_whole(part) and not (part.is_text and pairs and is_object)
    ]
    members = [*inner, *own, *(_member([part], True) for part in whole)]
    companions = _companions(members, own if is_object else [], depth)
    rest = [part for part in loose if not (part.is_text or _is_whole(part))]
    return [member for member in members if id(member) not in companions], rest


def _member(parts: Sequence[Part], is_alone: bool) -> Member:
    """Of several puzzles in one object, none has the object's title to itself."""
    place = min((part.place for part in parts), key=lambda place: place.order)
    return Member(place, parts, parts[0].beside if is_alone else ())


def _is_in_list(part: Part, depth: int) -> bool:
    return len(part.place.path) > depth + 1 and isinstance(part.place.path[depth], int)


def _is_whole(part: Part) -> bool:
    """Whether it is a puzzle by itself."""
    if part.is_text:
        return True
    if part.place.heading and part.clues:
        return False  # its other half may be further out
    return part.is_plain_picture or (part.may_be_picture and says_picture(part.place.name))


def statements_merged(parts: list[Part], depth: int) -> list[Part]:
    """A statement for each clue, as in `row([1, 1]).`, makes one list."""
    merged = []
    for _, alike in groupby(
        parts, lambda part: part.place.heading and part.place.name.strip(" .(")
    ):
        run = list(alike)
        are_statements = all(len(part.place.path) == 1 and part.place.heading for part in run)
        if not depth and len(run) > 1 and are_statements:
            values = [part.value[0] if len(part.clues or "") == 1 else part.value for part in run]
            clues = [clue for value in values if (clue := clue_in(value)) is not None]
            if len(clues) == len(run) and all(part.is_flat or len(part.value) == 1 for part in run):
                run = [run[0]._replace(value=[[] for _ in run], clues=clues, rows=None)]
        merged += run
    return merged


def _pairs(parts: Sequence[Part]) -> list[list[Part]]:
    """Each list of rows with its list of columns, and with any lists of their colours."""
    lists = [part for part in parts if part.place.heading and (part.clues or part.fault)]
    if any(not part.is_flat and not _is_expression(part) for part in lists):
        lists = [part for part in lists if not _is_expression(part)]
        tables = [part for part in lists if not part.is_flat]
        lists = [part for part in lists if _is_needed(part, tables)]
    pairs = _matched([part for part in lists if part.has_blocks or part.fault] or lists)
    if not pairs:
        pairs = _matched(lists)
    pairs = [pair for pair in pairs if _is_puzzle(pair, pairs, parts)]
    colors = _matched([part for part in parts if says_colors(part.place.name)])
    if len(colors) == len(pairs):
        return [[*pair, *shades] for pair, shades in zip(pairs, colors, strict=True)]
    return pairs


def _is_expression(part: Part) -> bool:
    """Such as `row = [0] * width`, of which a program has many."""
    return isinstance(part.value, Spoilt) and not part.value.is_table


def _is_needed(part: Part, tables: Sequence[Part]) -> bool:
    """A flat list such as `row_sums` gives way to a table for the same axis."""
    own = without_axis(part.place.name)
    return not part.is_flat or not any(
        _axis(table) == _axis(part) and own != without_axis(table.place.name) for table in tables
    )


def _axis(part: Part) -> str:
    return part.place.heading.axis if part.place.heading else ""


def _matched(lists: Sequence[Part]) -> list[list[Part]]:
    """Rows first. Lists whose names are alike go together, and then any that are next in turn."""
    pairs: list[list[Part]] = []
    for by_name in True, False:
        waiting: dict[tuple[str, ...], list[Part]] = {}
        for part in lists:
            others = waiting.setdefault(without_axis(part.place.name) if by_name else (), [])
            if others and _axis(others[-1]) != _axis(part):
                # Two lists of lists run side by side, while variables come a pair at a time.
                other = others.pop(0 if isinstance(part.place.path[-1], int) else -1)
                pairs.append([other, part] if _axis(other) == "row" else [part, other])
            else:
                others.append(part)
        lists = sorted((part for some in waiting.values() for part in some), key=_order)
    return sorted(pairs, key=lambda pair: _order(pair[0]))


def _order(part: Part) -> tuple[int, ...]:
    return part.place.order


def _is_puzzle(
    pair: Sequence[Part], pairs: Sequence[Sequence[Part]], parts: Sequence[Part]
) -> bool:
    """Not if it is a program's working, or the first of many clues that are each in brackets."""
    headings = [part.place.heading for part in pair if part.place.heading]
    are_lists = all(isinstance(part.value, list) for part in pair)
    is_plain = are_lists and all(heading.named and heading.bare for heading in headings)
    if all(part.is_flat or _is_expression(part) for part in pair):
        runs_on = any(part.is_flat and not part.place.name for part in parts)
        is_blank = not any(part.has_blocks for part in pair)
        return not (runs_on or any(map(_is_expression, pair)) or (is_blank and not is_plain))
    return len(pairs) == 1 or not (
        says_state(pair[0].place.name) or says_answer(pair[0].place.name)
    )


def _unnamed_pairs(parts: Sequence[Part], depth: int) -> list[list[Part]]:
    """Tables two by two, with no more than one name in a pair to say which is which."""
    tables = [part for part in parts if (part.has_blocks or part.fault) and not part.is_flat]
    tables = [part for part in tables if not _is_expression(part)]
    pairs = [tables[at : at + 2] for at in range(0, len(tables), 2)]
    is_drawn = any(_is_whole(part) and (part.place.name or not _is_padded(part)) for part in tables)
    are_named = any(all(part.place.heading for part in pair) for pair in pairs)
    return [] if len(tables) % 2 or is_drawn or are_named or (depth and len(pairs) > 1) else pairs


def _is_padded(part: Part) -> bool:
    """Whether a table of 0 and 1 has all its zeros on one side, as padded clues do."""
    rows = ["".join(row) for row in part.rows or ()]
    return not any("10" in row for row in rows) or not any("01" in row for row in rows)


def _companions(members: Sequence[Member], own: Sequence[Member], depth: int) -> set[int]:
    """The pictures that are a puzzle's answer or state. `own` are those of this very object."""
    named = [(str(m.place.path[depth]), m) for m in members if isinstance(m.place.path[depth], str)]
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
        if (says_only_role(name) or says_state(name)) and _is_direct(one, depth)
    }


def _is_direct(member: Member, depth: int) -> bool:
    return len(member.place.path) == depth + 1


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
        if re.search(_CLUES, str(one.place.path[depth])) or _is_direct(one, depth)
    ]
    answers = (picture.parts[0].is_answer_to(part) for one in unnamed for part in one.parts)
    return bool(alike) and (is_attached or any(answers))


def _missing(
    places: Sequence[Place], values: Sequence[Value], members: Sequence[Member]
) -> list[Member]:
    """The members of a collection that gave no puzzle, though their like did."""
    if not members:
        return []
    depth = len(places[0].path) - 1
    used = [*(one.place for one in members), *(part.place for one in members for part in one.parts)]
    taken = {place.order[depth] for place in used}
    likes = [value for at, value in enumerate(values) if at in taken]
    keys = {key for one in likes if isinstance(one.value, dict) for key in one.value}
    pictures = [one.place for one in members if one.is_picture and _is_direct(one, depth)]
    are_by_name = any(not says_picture(place.name) for place in pictures)
    has_tables = any(isinstance(one.value, list) for one in likes)

    def is_alike(name: str, value: object) -> bool:
        if not name:  # a list's members are all of a kind, while code has brackets of every sort
            return depth > 0 and bool(
                keys or (has_tables and _is_table(value)) or _are_texts(likes)
            )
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
    """A list of lists, or of strings that may be drawn rows."""
    if not isinstance(value, list):
        return False
    return all(isinstance(row, list) or (isinstance(row, str) and "." in row) for row in value)


def _are_texts(values: Sequence[Value]) -> bool:
    return bool(values) and all(isinstance(one.value, str) for one in values)


def _is_idle(part: Part, members: Sequence[Member], depth: int, is_object: bool) -> bool:
    """Whether it plainly is no clue and no puzzle."""
    name = part.place.name
    if part.is_flat or _is_expression(part) or says_answer(name) or says_state(name):
        return True
    if part.fault:
        is_own = is_object and len(part.place.path) == depth + 1
        return is_own and not part.place.heading and any(len(one.parts) > 1 for one in members)
    if says_colors(name):
        return False
    if says_picture(name) and any(part.size == member.size for member in members):
        return True
    widths = {len(clue) for clue in part.clues or ()}
    # In a puzzle's own object, another program may keep a list of cells.
    are_cells = is_object and len(part.place.path) == depth + 1 and widths in ({2}, {3})
    is_own = are_cells and not part.place.heading and any(len(one.parts) > 1 for one in members)
    is_words = all(isinstance(clue, str) for clue in part.clues or ()) and not part.place.heading
    return is_own or not (part.has_blocks or part.may_be_picture) or (is_words and not part.rows)


def alone(part: Part) -> Member:
    """A part that has no other half is a picture if it can be, and otherwise a fault."""
    place = part.place
    if part.is_plain_picture:
        return _member([part], True)
    if part.fault:
        return Member(place, fault=part.fault)
    if says_colors(place.name):
        return Member(place, fault=place.error("these colours do not match a list of clues"))
    if place.heading and not part.is_flat:
        missing = "columns" if _axis(part) == "row" else "rows"
        return Member(place, fault=place.error(f"there is no '{missing}' key with a list of clues"))
    cause = "this list could be clues or a picture, but it has no place in any puzzle"
    return Member(place, fault=place.error(cause))


def _last_resort(loose: Sequence[Part], beside: Scope) -> list[Member]:
    """For a document with no plain puzzle. One list may hold both axes, and two may be flat."""
    tables = [
        part for part in loose if not part.is_flat and (part.has_blocks or part.fault or part.rows)
    ]
    flat = [
        part
        for part in loose
        if part.is_flat and part.has_blocks and "id" not in words_of(part.place.name)
    ]
    lists = tables or flat
    is_unnamed = all(part.clues and not part.place.heading for part in lists)
    if is_unnamed and 0 < len(lists) <= (1 if tables else 2):
        return [Member(lists[0].place, lists, beside)]
    members = [alone(part) for part in tables if not _is_expression(part)]
    members = members or [alone(part) for part in tables[:1]]
    return [member._replace(beside=beside) for member in members] if len(members) == 1 else members
