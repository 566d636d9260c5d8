"""Where the first list ends, and whether a blank line or a dash is a clue or only spacing."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, product

from nonokit.clues import Axis
from nonokit.errors import ParseError
from nonokit.formats.base import without_ends
from nonokit.formats.layouts.drafts import Body, Draft, Drafts, Guess, Typed
from nonokit.formats.layouts.lines import CLUES, Kind
from nonokit.formats.layouts.words import Size

_RULED = 5
_MOST_PLACES = 6
_UNDIVIDED = "no heading, blank line or lone '-' divides the rows from the columns"

Lines = Sequence[Typed]


def divisions(lines: Lines, body: Body, guess: Guess, only_by_size: bool) -> Drafts:
    """`only_by_size` is for a size that is itself a guess, which the lists must bear out."""
    counted = False
    for counts, axis, doubt in _orders(body.size, body.first):
        for draft in _by_counts(lines, counts, body._replace(first=axis), guess.also(doubt=doubt)):
            counted = True
            yield draft
    if only_by_size:
        return
    for found in _by_gaps(_trimmed(lines), body.first, guess):
        if isinstance(found, Draft) and any(body.size):
            found = _measured(found, body.size, counted)
        yield found


def _orders(size: Size, first: Axis | None) -> Iterator[tuple[tuple[int, int], Axis | None, int]]:
    """How long the two lists may be, which that makes the first, and the doubt that it adds."""
    if size.height and size.width:
        is_square = size.height == size.width
        if first != "column" or is_square:
            yield (size.height, size.width), first if is_square else "row", 0
        if first != "row" and not is_square:
            yield (size.width, size.height), "column", int(first is None)
    elif size.sides:
        yield size.sides, first, 0
        if size.sides[0] != size.sides[1]:
            yield (size.sides[1], size.sides[0]), first, 1


def _by_counts(lines: Lines, counts: tuple[int, int], body: Body, guess: Guess) -> Drafts:
    """The likeliest way to find lists of just these lengths, if there is one."""
    for empties in (), (Kind.DASH,), (Kind.BLANK, Kind.DASH), (Kind.BLANK,):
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
                used = {line.kind for line in [*first, *second]}
                if Kind.BLANK in used:
                    guess = guess.also("blank lines are empty clues", 0)
                # Below a size on one line, as in `.nin`, nothing is needed to divide the lists.
                is_nin = guess.shown and not body.gap
                divider = None if parted else _lone_gap(lines)
                if divider and not (is_nin and divider.kind in used):
                    cause = "by the stated size, the lists do not part here"
                    guess = guess.also(doubt=1, objection=ParseError(cause, divider.line))
                yield Draft(first, second, body.first, guess)
                return


def _lone_gap(lines: Lines) -> Typed | None:
    """A line that is all but sure to divide the lists."""
    gaps = [
        next(run)
        for kind, run in groupby(_trimmed(lines), lambda line: line.kind)
        if kind is not Kind.NUMBERS
    ]
    rules = [line for line in gaps if line.kind is Kind.RULE]
    return rules[0] if len(rules) == 1 else gaps[0] if len(gaps) == 1 else None


def _parts(lines: Lines, first: Lines, second: Lines) -> bool | None:
    """Whether a line that might divide the lists stands between these. None if one that must
    stands elsewhere."""
    place = {id(line): at for at, line in enumerate(lines)}
    between = lines[place[id(first[-1])] + 1 : place[id(second[0])]]
    if any(line.kind is Kind.DIVIDER for line in lines):
        return any(line.kind is Kind.DIVIDER for line in between) or None
    return bool(between)


def _measured(draft: Draft, size: Size, counted: bool) -> Draft:
    """A reading that was found without the size, held against it."""
    counts = len(draft.first), len(draft.second)
    if size.sides and not (size.height or size.width):
        fits = {draft.axis} if sorted(size.sides) == sorted(counts) else set()
    else:
        grids: dict[Axis | None, tuple[int, int]] = {"row": counts, "column": counts[::-1]}
        fits = {
            axis
            for axis, (height, width) in grids.items()
            if size.height in (None, height) and size.width in (None, width)
            if draft.axis in (None, axis)
        }
    if not fits:
        guess = draft.guess.also("the stated size is wrong", 5 if counted else 2)
        return draft._replace(guess=guess._replace(strained=True))
    # It may well be the reading that the size gave, which must not be taken for a rival.
    draft = draft._replace(guess=draft.guess.also(doubt=int(counted)))
    return draft._replace(axis=fits.pop()) if len(fits) == 1 else draft


def _trimmed(lines: Lines) -> Lines:
    return without_ends(lines, lambda line: line.kind in (Kind.BLANK, Kind.RULE))


def _by_gaps(lines: Lines, axis: Axis | None, guess: Guess) -> Drafts:
    if not lines:
        return
    lines = _single_spaced(lines)
    for start, end, way in _dividers(lines, guess):
        kind = lines[start].kind if end > start else None
        for first, second, spaced in _spacings(lines[:start], lines[end:], kind, way):
            if first and second:
                yield Draft(first, second, axis, spaced)
    yield guess.objection or ParseError(_UNDIVIDED, lines[-1].line)


def _single_spaced(lines: Lines) -> Lines:
    """Pasting from a page can put a blank line after every line."""
    odd = lines[1::2]
    return lines[::2] if len(odd) > 2 and all(line.kind is Kind.BLANK for line in odd) else lines


def _dividers(lines: Lines, guess: Guess) -> Iterator[tuple[int, int, Guess]]:
    """Where the lists may part: the lines from one place up to another are the divider."""
    spans: dict[Kind, list[tuple[int, int]]] = {kind: [] for kind in Kind}
    at = 0
    for kind, run in groupby(lines, lambda line: line.kind):
        end = at + len(list(run))
        spans[kind] += [(i, i + 1) for i in range(at, end)] if kind is Kind.DASH else [(at, end)]
        at = end
    if spans[Kind.DIVIDER]:
        yield *spans[Kind.DIVIDER][0], guess
        return
    sums = [0, *accumulate(line.total for line in lines)]

    def evenest(places: list[tuple[int, int]]) -> list[tuple[int, int]]:
        gaps = {span: abs(sums[-1] - 2 * sums[span[0]]) for span in places}
        least = min(gaps.values())
        return [span for span in places if gaps[span] == least][:_MOST_PLACES]

    dashes = [(a, b) for a, b in spans[Kind.DASH] if a > 0 and b < len(lines)]
    rules, blanks = spans[Kind.RULE], spans[Kind.BLANK]
    # A rule is the likeliest divider, as a blank line or a dash has other uses.
    for rank, places in enumerate(filter(None, [rules, blanks, dashes])):
        for start, end in evenest(places):
            way = guess.also(doubt=rank)
            parts = _trimmed(lines[:start]), _trimmed(lines[end:])
            if places is blanks and not all(_is_ruled(part, Kind.BLANK) for part in parts):
                cause = (
                    "a second blank line hides where the columns start; write an empty clue as 0"
                )
                way = way.also(doubt=2, objection=ParseError(cause, lines[blanks[1][0]].line))
            elif places is blanks and (dash := _dash_beside(lines, start, end)):
                way = way.also(f"the dash on line {dash.line} is an empty clue", 0)
            elif places is dashes and _is_set_apart(lines, start):
                start, end, way = start - 1, end + 1, guess.also(doubt=-1)
            yield start, end, way
    if not rules and len(blanks) != 1:
        # With nothing to divide them, the lists part where half of the cells are counted.
        objection = ParseError(_UNDIVIDED, lines[-1].line)
        halves = [at for at in range(3, len(lines) - 2) if 2 * sums[at] == sums[-1]]
        for at in halves[:_MOST_PLACES]:
            words = f"the second list starts at line {lines[at].line}"
            if lines[at].line == lines[0].line:
                words = f"the first list has {at} clues"
            yield at, at, guess.also(words, 4 + (2 * at != len(lines)), objection)


def _dash_beside(lines: Lines, start: int, end: int) -> Typed | None:
    return next((line for line in (lines[start - 1], lines[end]) if line.kind is Kind.DASH), None)


def _is_set_apart(lines: Lines, at: int) -> bool:
    return lines[at - 1].kind is lines[at + 1].kind is Kind.BLANK


def _spacings(
    first: Lines, second: Lines, divider: Kind | None, guess: Guess
) -> Iterator[tuple[Lines, Lines, Guess]]:
    """The lists, with the blank lines and the dashes in them kept as empty clues or dropped."""
    inner = _trimmed(first), _trimmed(second)
    blanks = [line for part in inner for line in part if line.kind is Kind.BLANK]
    # Where a sign divides the lists, a blank line has nothing to be but an empty clue.
    signed = divider in (Kind.DASH, Kind.RULE)
    ways: list[tuple[tuple[Lines, Lines], tuple[Kind, ...], Guess]] = []
    if signed and (first[-1].kind is Kind.BLANK) != (second[0].kind is Kind.BLANK):
        edged = guess.also("blank lines are empty clues", int(divider is Kind.RULE and not blanks))
        ways.append(((first, second), (Kind.BLANK,), edged))
        guess = guess.also(doubt=int(divider is Kind.DASH or bool(blanks)))
    if not blanks:
        ways.append((inner, (), guess))
    else:
        ruled = all(_is_ruled(part, Kind.BLANK) for part in inner)
        cause = "this blank line may be an empty clue; write 0 there, or remove it"
        objection = ParseError(cause, blanks[0].line)
        # A single one after the fifth clue is as likely to be either.
        spaced = ruled and (len(blanks) > 1 or not signed)
        # Whoever writes one empty clue as 0 writes them all so.
        zeros = any(line.kind is Kind.NUMBERS and line.clue == () for line in [*first, *second])
        spaced |= zeros and not signed
        empty = guess.also(
            "blank lines are empty clues", int(spaced), None if signed else objection
        )
        ways.append((inner, (Kind.BLANK,), empty))
        spacing = guess.also(
            "blank lines are only spacing", int(signed and not spaced), None if ruled else objection
        )
        ways.append((inner, (), spacing))
    has_dashes = any(line.kind is Kind.DASH for part in inner for line in part)
    is_ruled = has_dashes and all(_is_ruled(part, Kind.DASH) for part in inner)
    for parts, empties, way in ways:
        yield *_clues(parts, (Kind.DASH, *empties)), way
        if is_ruled:
            yield *_clues(parts, empties), way.also("lone dashes are rulers")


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
