"""Where the first list ends, and whether a blank line or a dash is a clue or only spacing."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, product

from nonokit.clues import Axis
from nonokit.errors import ParseError
from nonokit.formats.arbiter import assumptions as assume
from nonokit.formats.arbiter.assumptions import Assumptions, objection_to
from nonokit.formats.spelling.sections import without_ends
from nonokit.formats.spelling.words import Size
from nonokit.formats.typed.intermediate import Body, ClueLine, ListPair, ListPairs, has_blots
from nonokit.formats.typed.lines import CLUES, Kind

_RULED = 5
_MOST_PLACES = 6

Lines = Sequence[ClueLine]


def divisions(lines: Lines, body: Body, only_by_size: bool) -> ListPairs:
    """Yields the ways to divide the lines into two lists.

    `only_by_size` is for a size that is itself a guess, which the lists must bear out.
    """
    is_counted = False
    for counts, axis, assumed in _orders(body.size, body.first):
        if pair := _by_counts(lines, counts, body._replace(first=axis).also(assumed)):
            is_counted = True
            yield pair
    if only_by_size:
        return
    for found in _by_gaps(_trimmed(lines), body.first, body.assumed):
        if isinstance(found, ParseError) or not any(body.size):
            yield found
        elif measured := _measured(found, body.size, is_counted):
            yield measured


def _orders(
    size: Size, first: Axis | None
) -> Iterator[tuple[tuple[int, int], Axis | None, Assumptions]]:
    """Yields the lengths that the two lists may have, each with the axis that then comes first."""
    unusual = assume.SIZE_IN_UNUSUAL_ORDER.made()
    if size.height and size.width:
        is_square = size.height == size.width
        if first != "column" or is_square:
            yield (size.height, size.width), first if is_square else "row", ()
        if first != "row" and not is_square:
            yield (size.width, size.height), "column", () if first else unusual
    elif size.sides:
        yield size.sides, first, ()
        if size.sides[0] != size.sides[1]:
            yield (size.sides[1], size.sides[0]), first, unusual


def _by_counts(lines: Lines, counts: tuple[int, int], body: Body) -> ListPair | None:
    """Returns the likeliest way to find lists of just these lengths, if there is one."""
    with_blanks = [] if _has_zeros(lines) else [(Kind.BLANK, Kind.DASH), (Kind.BLANK,)]
    for empties in (), (Kind.DASH,), *with_blanks:
        kept = [line for line in lines if line.kind in (Kind.NUMBERS, *empties)]
        gaps = range(3) if empties else [0]
        for lead, gap in product(gaps[:2], sorted(gaps, key=lambda gap: gap != body.gap)):
            first, rest = kept[lead : lead + counts[0]], kept[lead + counts[0] :]
            second, spare = rest[gap : gap + counts[1]], [*kept[:lead], *rest[:gap]]
            if (
                len(second) == counts[1] > 0 < counts[0]
                and all(line.kind is not Kind.NUMBERS for line in spare)
                and all(line.kind is Kind.BLANK for line in rest[gap + counts[1] :])
                and (parted := _parts(lines, first, second)) is not None
            ):
                # Below a size on one line, as in `.nin`, nothing is needed to divide the lists.
                is_nin = assume.SIZE_IN_NUMBERS.is_among(body.assumed) and not body.gap
                assumed = body.assumed + _for_counts(lines, first, second, parted, is_nin)
                return ListPair(first, second, body.first, assumed)
    return None


def _for_counts(
    lines: Lines, first: Lines, second: Lines, parted: bool, is_nin: bool
) -> Assumptions:
    """Returns what must be assumed for the lists to have the lengths that were stated."""
    assumed: Assumptions = ()
    if any(line.kind is Kind.BLANK for line in [*first, *second]):
        assumed += assume.BLANKS_ARE_EMPTY.made()
    # A clue that was left out would let the spacing beside its list take its place.
    ends = first[0], first[-1], second[0], second[-1]
    if gap := next((line for line in ends if line.kind is not Kind.NUMBERS), None):
        assumed += assume.BLANK_ENDS_LIST.made(gap.line)
    divider = None if parted else _lone_gap(lines)
    if divider and is_nin and any(line is divider for line in [*first, *second]):
        assumed += assume.DIVIDER_IS_EMPTY.made(divider.line)
    elif divider:
        assumed += assume.SIZE_IGNORES_DIVIDER.made(divider.line)
    return assumed


def _has_zeros(lines: Lines) -> bool:
    """Whoever writes one empty clue as 0 writes them all so."""
    return any(line.kind is Kind.NUMBERS and line.clue == () for line in lines)


def _lone_gap(lines: Lines) -> ClueLine | None:
    """Finds a line that is all but sure to divide the lists."""
    gaps = [
        next(run)
        for kind, run in groupby(_trimmed(lines), lambda line: line.kind)
        if kind is not Kind.NUMBERS
    ]
    rules = [line for line in gaps if line.kind is Kind.RULE]
    return rules[0] if len(rules) == 1 else gaps[0] if len(gaps) == 1 else None


def _parts(lines: Lines, first: Lines, second: Lines) -> bool | None:
    """Whether a line that might divide the lists stands between these two.

    It returns None if a line that must divide them stands elsewhere.
    """
    place = {id(line): at for at, line in enumerate(lines)}
    between = lines[place[id(first[-1])] + 1 : place[id(second[0])]]
    if any(line.kind is Kind.DIVIDER for line in lines):
        return any(line.kind is Kind.DIVIDER for line in between) or None
    return bool(between)


def _measured(pair: ListPair, size: Size, is_counted: bool) -> ListPair | None:
    """Checks a division that was found without the stated size against that size."""
    counts = len(pair.first), len(pair.second)
    if size.sides and not (size.height or size.width):
        fits = {pair.axis} if sorted(size.sides) == sorted(counts) else set()
    else:
        grids: dict[Axis | None, tuple[int, int]] = {"row": counts, "column": counts[::-1]}
        fits = {
            axis
            for axis, (height, width) in grids.items()
            if size.height in (None, height) and size.width in (None, width)
            if pair.axis in (None, axis)
        }
    if is_counted:
        pair = pair.also(assume.SIZE_DECIDES_NOTHING.made())
    if fits:
        return pair._replace(axis=fits.pop()) if len(fits) == 1 else pair
    # A guess that has the text's own size against it is not worth trying.
    return None if objection_to(pair.assumed) else pair.also(assume.SIZE_IS_WRONG.made())


def _trimmed(lines: Lines) -> Lines:
    return without_ends(lines, lambda line: line.kind in (Kind.BLANK, Kind.RULE))


def _by_gaps(lines: Lines, axis: Axis | None, assumed: Assumptions) -> ListPairs:
    if not lines:
        return
    lines = _single_spaced(lines)
    for start, end, divided in _dividers(lines):
        kind = lines[start].kind if end > start else None
        for first, second, spaced in _spacings(lines[:start], lines[end:], kind):
            if first and second:
                yield ListPair(first, second, axis, assumed + divided + spaced)
    yield objection_to(assumed) or ParseError(assume.HALVES_BY_TOTALS.objection, lines[-1].line)


def _single_spaced(lines: Lines) -> Lines:
    """Pasting from a page can put a blank line after every line."""
    odd = lines[1::2]
    return lines[::2] if len(odd) > 2 and all(line.kind is Kind.BLANK for line in odd) else lines


def _dividers(lines: Lines) -> Iterator[tuple[int, int, Assumptions]]:
    """Yields each range of lines that may be the divider, with what that assumes."""
    spans: dict[Kind, list[tuple[int, int]]] = {kind: [] for kind in Kind}
    at = 0
    for kind, run in groupby(lines, lambda line: line.kind):
        end = at + len(list(run))
        spans[kind] += [(i, i + 1) for i in range(at, end)] if kind is Kind.DASH else [(at, end)]
        at = end
    if spans[Kind.DIVIDER]:
        yield *spans[Kind.DIVIDER][0], ()
        return
    sums = [0, *accumulate(line.total for line in lines)]

    def evenest(places: list[tuple[int, int]]) -> list[tuple[int, int]]:
        gaps = {span: abs(sums[-1] - 2 * sums[span[0]]) for span in places}
        if len(places) > 1 and has_blots(lines):
            return sorted(places, key=gaps.__getitem__)[:_MOST_PLACES]
        least = min(gaps.values())
        return [span for span in places if gaps[span] == least][:_MOST_PLACES]

    dashes = [(a, b) for a, b in spans[Kind.DASH] if a > 0 and b < len(lines)]
    rules, blanks = spans[Kind.RULE], spans[Kind.BLANK]
    # A rule is the likeliest divider, as a blank line or a dash has other uses.
    for rank, places in enumerate(filter(None, [rules, blanks, dashes])):
        for start, end in evenest(places):
            assumed = assume.WEAKER_DIVIDER.made() * rank
            parts = _trimmed(lines[:start]), _trimmed(lines[end:])
            if places is blanks and not all(_is_ruled(part, Kind.BLANK) for part in parts):
                assumed += assume.ONE_OF_SEVERAL_BLANKS.made(lines[blanks[1][0]].line)
            elif places is blanks and (dash := _dash_beside(lines, start, end)):
                assumed += assume.DASH_IS_EMPTY.made(at=dash.line)
            elif places is dashes and _is_set_apart(lines, start):
                start, end, assumed = start - 1, end + 1, ()
            yield start, end, assumed
    if not rules and len(blanks) != 1 and not has_blots(lines):
        # With nothing to divide them, the lists part where half of the cells are counted.
        halves = [at for at in range(3, len(lines) - 2) if 2 * sums[at] == sums[-1]]
        for at in halves[:_MOST_PLACES]:
            where = f"the second list starts at line {lines[at].line}"
            if lines[at].line == lines[0].line:
                where = f"the first list has {at} clues"
            assumed = assume.HALVES_BY_TOTALS.made(lines[-1].line, where=where)
            if dashes:
                assumed += assume.DASH_DOES_NOT_DIVIDE.made()
            if 2 * at != len(lines):
                assumed += assume.UNEQUAL_HALVES.made()
            yield at, at, assumed


def _dash_beside(lines: Lines, start: int, end: int) -> ClueLine | None:
    return next((line for line in (lines[start - 1], lines[end]) if line.kind is Kind.DASH), None)


def _is_set_apart(lines: Lines, at: int) -> bool:
    return lines[at - 1].kind is lines[at + 1].kind is Kind.BLANK


def _spacings(
    first: Lines, second: Lines, divider: Kind | None
) -> Iterator[tuple[Lines, Lines, Assumptions]]:
    """Yields the lists, with their blank lines and dashes kept as empty clues or dropped."""
    inner = _trimmed(first), _trimmed(second)
    has_dashes = any(line.kind is Kind.DASH for part in inner for line in part)
    is_ruled = has_dashes and all(_is_ruled(part, Kind.DASH) for part in inner)
    as_clues = (
        assume.DASHES_BESIDE_ZEROS.made() if is_ruled and _has_zeros([*first, *second]) else ()
    )
    for parts, empties, assumed in _blank_meanings(first, second, divider):
        yield *_clues(parts, (Kind.DASH, *empties)), assumed + as_clues
        if is_ruled:
            yield *_clues(parts, empties), assumed + assume.DASHES_ARE_RULERS.made()


def _blank_meanings(
    first: Lines, second: Lines, divider: Kind | None
) -> Iterator[tuple[tuple[Lines, Lines], tuple[Kind, ...], Assumptions]]:
    """Yields the lines of the two lists, and the kinds among them that are empty clues."""
    inner = _trimmed(first), _trimmed(second)
    blanks = [line for part in inner for line in part if line.kind is Kind.BLANK]
    less_usual, usual = assume.LESS_USUAL_SPACING.made(), Assumptions()
    # If a sign divides the lists, a blank line can only be an empty clue.
    is_signed = divider in (Kind.DASH, Kind.RULE)
    trimming = usual
    if is_signed and (first[-1].kind is Kind.BLANK) != (second[0].kind is Kind.BLANK):
        is_likely = divider is Kind.DASH or bool(blanks)
        trimming = less_usual if is_likely else usual
        edged = assume.BLANKS_ARE_EMPTY.made() + (usual if is_likely else less_usual)
        yield (first, second), (Kind.BLANK,), edged
    if not blanks:
        yield inner, (), trimming
        return
    is_ruled = all(_is_ruled(part, Kind.BLANK) for part in inner)
    has_zeros = _has_zeros([*first, *second])
    # A single blank line after the fifth clue is as likely to be spacing as an empty clue.
    is_spaced = (is_ruled and len(blanks) > 1) or (not is_signed and (is_ruled or has_zeros))
    empty = (assume.BLANKS_ARE_EMPTY if is_signed else assume.BLANKS_MAY_BE_EMPTY).made(
        blanks[0].line
    )
    yield inner, (Kind.BLANK,), trimming + empty + (less_usual if is_spaced else usual)
    is_regular = is_ruled and all(_has_every_ruler(part) for part in inner)
    spacing = (assume.BLANKS_ARE_SPACING if is_regular else assume.BLANKS_MAY_BE_SPACING).made(
        blanks[0].line
    )
    yield inner, (), trimming + spacing + (less_usual if is_signed and not is_spaced else usual)


def _clues(parts: tuple[Lines, Lines], empties: tuple[Kind, ...]) -> tuple[Lines, Lines]:
    first, second = (
        [line for line in part if line.kind is Kind.NUMBERS or line.kind in empties]
        for part in parts
    )
    return first, second


def _is_ruled(lines: Lines, ruler: Kind) -> bool:
    """Whether every line of that kind comes after a fifth clue."""
    count = 0
    for line in lines:
        if line.kind is ruler and (not count or count % _RULED):
            return False
        count += line.kind is not ruler and line.kind in CLUES
    return True


def _has_every_ruler(lines: Lines) -> bool:
    """Whether no more than five clues ever stand together."""
    runs = groupby(lines, lambda line: line.kind in CLUES)
    return all(len(list(run)) <= _RULED for are_clues, run in runs if are_clues)
