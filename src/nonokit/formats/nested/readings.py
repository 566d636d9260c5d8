"""From the members of a document to their readings."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from nonokit.clues import Axis
from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.formats import signatures
from nonokit.formats.arbiter import assumptions as assume
from nonokit.formats.arbiter.candidates import Candidate, Candidates, also, as_candidate, refusal
from nonokit.formats.arbiter.leftovers import leftover_in
from nonokit.formats.arbiter.scoring import best_reading, checked_outcome
from nonokit.formats.base import Outcome, Reading, TextLine, at_line
from nonokit.formats.nested.clue_lists import RawClue, lettered_lists, with_colors
from nonokit.formats.nested.declared_colors import shades_in
from nonokit.formats.nested.fragments import Fragment
from nonokit.formats.nested.grid_values import picture_reading, rows_in
from nonokit.formats.nested.grouping import members_in
from nonokit.formats.nested.json_fields import LISTS, field_of, fields_in, puzzle_of, triddler_of
from nonokit.formats.nested.literals import literals
from nonokit.formats.nested.members import Member
from nonokit.formats.nested.values import BadLiteral, Scope, Value, says_givens, size_in_scope
from nonokit.formats.typed.assembling import Context, candidates_of
from nonokit.formats.typed.framing import candidates_in_text, clue_candidates
from nonokit.formats.typed.intermediate import Body, with_errors_yielded
from nonokit.formats.typed.lines import Item
from nonokit.puzzle import CREDITS, GRIDS, Puzzle

NO_ROWS = "there is no 'rows' key with a list of clues"


def readings_in(values: Sequence[Value]) -> list[Outcome]:
    """Reads each member of a document. The values are those of its outermost object."""
    return list(map(_outcome, members_in(values, is_object=True)))


def readings_in_code(lines: list[TextLine]) -> list[Outcome]:
    """Returns at least one outcome.

    Brackets with no puzzle in them, as in `(1 1) (3)`, may be typed clues.
    """
    code = literals(lines)
    members = members_in(code.values, is_object=False)
    outcomes = list(map(_outcome, members))
    if outcomes and (code.changes_lists or any(isinstance(one, Reading) for one in outcomes)):
        stray = _typed_among(code.unused)
        return [*outcomes, stray] if stray else outcomes
    try:
        faults = [outcome for outcome in outcomes if isinstance(outcome, ParseError)]
        return [best_reading(_typed_or_faulty(lines, faults))]
    except ParseError as error:
        return outcomes if len(outcomes) > 1 else [error]


def candidates_in_code(lines: list[TextLine]) -> Candidates:
    """Yields the candidates for code that is known to be one puzzle."""
    code = literals(lines)
    members = members_in(code.values, is_object=False)
    if len(members) == 1 and not _typed_among(code.unused):
        yield from with_errors_yielded(_candidates(members[0]))
    yield ParseError("these are not two lists of clues", lines[0][0])


def _typed_or_faulty(lines: list[TextLine], faults: Sequence[ParseError]) -> Candidates:
    if faults:
        yield refusal(assume.FORMAT_HAS_A_SLIP.made(), faults[0])
    yield ParseError(NO_ROWS, lines[0][0])
    yield from with_errors_yielded(clue_candidates(lines))


def _typed_among(unused: Sequence[TextLine]) -> ParseError | None:
    """Code has numbers of every sort, so only lines with nothing else can be stray clues."""
    bare = [line for line in unused if not line[1].strip("0123456789 \t,;.-")]
    return leftover_in(bare)


def _outcome(member: Member) -> Outcome:
    try:
        reading = best_reading(_candidates(member))
        return reading._replace(lost=(*reading.lost, *_given_cells(member.beside)))
    except PuzzleError as error:
        fault = at_line(error, member.place.line)
        is_nested = len(member.place.path) > 1 or member.is_picture
        if member.fault or not is_nested:
            return fault
        whole = member.place.path if len(member.fragments) == 1 else member.place.path[:-1]
        return member.place._replace(path=whole, line=fault.line or 1).error(fault.cause)


def _given_cells(scope: Scope) -> Iterator[str]:
    """Names the given cells that are left out, because each program has its own codes for them."""
    for name, value, _ in scope:
        rows = rows_in(value, None) if says_givens(name) else None
        if rows and len({cell for row in rows for cell in row}) > 1:
            yield f"the cells in {quoted(name)}"


def _candidates(member: Member) -> Candidates:
    line = member.place.line
    if member.fault:
        raise member.fault
    if member.triddler:
        yield as_candidate(_triddler(member), is_named=True)
    elif member.is_picture:
        (fragment,) = member.fragments
        _refuse_stray_row(fragment)
        picture = picture_reading(fragment.rows or [], _shades(member), fragment.place.name)
        _refuse_other_size(picture.puzzle, member)
        credits = {name: text for name, text in _details(member.beside).items() if name in CREDITS}
        yield as_candidate(
            picture._replace(puzzle=picture.puzzle.replace(**credits)), is_named=True
        )
    elif member.fragments[0].is_text:
        yield from _in_string(member.fragments[0].value, line)
    elif _has_own_keys(member):
        yield from _with_own_keys(member)
    else:
        yield from _of_lists(member, _details(member.beside))


def _triddler(member: Member) -> Puzzle:
    for _, value, _ in member.triddler:
        if isinstance(value, BadLiteral):
            raise value.error
    own = [(name, value) for name, value, _ in member.triddler]
    return triddler_of(own, _details(member.beside), member.place.line)


def _refuse_stray_row(fragment: Fragment) -> None:
    """Refuses a row that stands outside the picture, as when its XML element is misspelt."""
    rows = (
        fragment.value
        if isinstance(fragment.value, list) and isinstance(fragment.value[0], str)
        else []
    )
    signs = set().union(*rows) if all(isinstance(row, str) for row in rows) else set()
    for name, value, line in fragment.beside if rows else ():
        if isinstance(value, str) and len(value) == len(rows[0]) > 2 and signs.issuperset(value):
            raise ParseError(f"{quoted(name)} could be a row, but it is not among the rows", line)


def _refuse_other_size(picture: Puzzle, member: Member) -> None:
    """Refuses a picture that is one line off its stated size.

    That happens when a row was skipped or repeated. A size that is far off belongs to something
    else.
    """
    size, drawn = size_in_scope(member.beside), (picture.height, picture.width)
    height, width = size.sides or (size.height or picture.height, size.width or picture.width)
    pairs = zip(sorted([height, width]), sorted(drawn), strict=True)
    if sum(abs(stated - side) for stated, side in pairs) == 1:
        cause = f"the stated size is {width}×{height}, but this is {picture.width}×{picture.height}"
        raise ParseError(cause, member.place.line)


def _shades(member: Member) -> dict[str, str]:
    return shades_in([*member.beside, *member.fragments[0].beside, *member.fragments[0].outer])


def _in_string(text: str, line: int) -> Candidates:
    lines = list(enumerate(text.splitlines(), line))
    if (name := signatures.format_of(text[: signatures.HEAD_SIZE])) not in signatures.LINKS:
        yield from candidates_in_text(lines)
        return
    from nonokit.formats.kinds import link, pattern, penpa, puzzlink

    kinds = {"link": link, "pattern": pattern, "penpa": penpa, "puzzlink": puzzlink}
    outcome = checked_outcome(next(kinds[str(name)].FORMAT.read(iter(lines))))
    yield as_candidate(outcome, is_named=True) if isinstance(outcome, Reading) else outcome


def _has_own_keys(member: Member) -> bool:
    """Whether it is nonokit's own JSON, whose other keys must then be as the docs say."""
    names = [field_of(fragment.place.name) for fragment in member.fragments]
    are_plain = all(len(p.place.path) == 1 and isinstance(p.value, list) for p in member.fragments)
    lists = [value for value in member.beside if field_of(value.name) in LISTS]
    is_only = len({id(value.value) for value in lists if isinstance(value.value, list)}) == 2
    return names == [*LISTS] and are_plain and is_only


def _with_own_keys(member: Member) -> Candidates:
    line, own = member.place.line, member.fragments[0].beside
    values = [(name, value) for name, value, _ in own if not isinstance(value, BadLiteral)]
    fields = fields_in(values, line)
    # Other programs keep a list of colours and a grid of numbers under the same names.
    details = {
        name: value
        for name, value in fields.items()
        if name not in ("palette", "goal", "saved") or not _is_foreign(name, value)
    }
    try:
        yield as_candidate(puzzle_of(details, line), is_named=True)
    except ParseError as error:
        yield refusal(assume.FORMAT_HAS_A_SLIP.made(), error)
    yield from also(
        assume.CLUES_IN_NO_FORMAT.made(), with_errors_yielded(_of_lists(member, details))
    )


def _is_foreign(name: str, value: object) -> bool:
    return isinstance(value, list) and (name == "palette" or not _is_of_its_kind(name, value))


def _details(scope: Scope) -> dict[str, Any]:
    """Another program's keys may hold anything, so only values of the right kind are taken."""
    fields: dict[str, Any] = {}
    for key, value, _ in scope:
        name = "title" if key.lower() == "name" else field_of(key) or ""
        # Given cells change the verdict, so they are an error if they cannot be read.
        if _is_of_its_kind(name, value) or (name == "givens" and value):
            fields.setdefault(name, value)
    return fields


def _is_of_its_kind(name: str, value: object) -> bool:
    if name in (*GRIDS, "content"):
        cell = int if name == "content" else str
        return isinstance(value, list) and all(type(item) is cell for item in value)
    if name in CREDITS:
        return isinstance(value, str)
    return name in ("palette", "narrowed") and isinstance(value, dict)


def _of_lists(member: Member, details: dict[str, Any]) -> Candidates:
    line, lists = member.place.line, member.fragments[:2]
    declared = details.get("palette") or {}
    declared = declared if all(len(key) == 1 and not key.isdigit() for key in declared) else {}
    for items, palette, assumed, lost in lettered_lists(_clues(member), _shades(member), line):
        context = Context({**declared, **palette}, lost=lost)
        body = _body(lists, items, member.beside).also(assumed)
        for way in candidates_of([body], context):
            if isinstance(way, Candidate):
                way = way._replace(read=partial(_detailed, way, details, line))
            yield way


def _clues(member: Member) -> list[list[RawClue]]:
    lists, colors = member.fragments[:2], member.fragments[2:]
    if fault := next((fragment.fault for fragment in lists if fragment.fault), None):
        raise fault
    clues = [fragment.clues or [] for fragment in lists]
    for at, fragment in enumerate(colors):
        if not (colored := with_colors(clues[at], fragment.value)):
            cause = f"{quoted(fragment.place.name)} does not have a colour for each block"
            raise ParseError(cause, fragment.place.line)
        clues[at] = colored
    return clues


def _body(lists: Sequence[Fragment], items: Sequence[list[Item]], scope: Scope) -> Body:
    """Makes a body of the lists, using their names and any stated size to tell which is which."""
    body, line = Body(items[0], size=size_in_scope(scope)), lists[0].place.line
    names = [quoted(fragment.place.name) for fragment in lists]
    headings = [fragment.place.heading for fragment in lists if fragment.place.heading]
    if len(headings) == 2:
        is_named = all(heading.named for heading in headings)
        # A key such as "horizontal" is used both ways, so a stated size overrules it.
        first: Axis | None = None if body.size.orients and not is_named else "row"
        if first and not is_named:
            body = body.also(assume.KEYS_HOLD_LISTS.made(rows=names[0], columns=names[1]))
        return body._replace(first=first).of_halves(*items)
    axis = headings[0].axis if headings else None
    if len(lists) == 1 or lists[0].is_flat or any(fragment.place.name for fragment in lists):
        missing = "columns" if axis == "row" else "rows"
        body = body.also(assume.LISTS_HAVE_NO_NAMES.made(line, missing=missing))
    if len(lists) == 1:
        return body
    ordered = items[::-1] if lists[1].place.heading else items
    return body._replace(first=axis).of_halves(*ordered)


def _detailed(way: Candidate, details: dict[str, Any], line: int) -> Reading:
    reading = way.read()
    if reading.order != "stated":
        # If the order of the lists is not known, then neither is which way up a grid is.
        if details.get("givens"):
            raise ParseError("there are given cells, but no key says which list is which", line)
        details = {name: value for name, value in details.items() if name in CREDITS}
    details = {name: value for name, value in details.items() if name not in (*LISTS, "palette")}
    if not details:
        return reading
    return reading._replace(puzzle=puzzle_of(reading.puzzle.to_fields() | details, line))
