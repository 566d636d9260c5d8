"""A typed or pasted text: what stands above the clues, the clues, and what stands below."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from nonokit.clues import MAX_SIDE
from nonokit.errors import ParseError, quoted
from nonokit.formats.arbiter import assumptions as assume
from nonokit.formats.arbiter.assumptions import Assumptions
from nonokit.formats.arbiter.candidates import Candidates, also
from nonokit.formats.base import TextLine
from nonokit.formats.spelling.sections import without_ends
from nonokit.formats.spelling.variant_blocks import as_numbers
from nonokit.formats.spelling.words import Size, date_in, size_in
from nonokit.formats.typed.assembling import Context, candidates_of
from nonokit.formats.typed.beside_grid import bodies_beside_grid
from nonokit.formats.typed.coloring import colorings
from nonokit.formats.typed.headings import (
    CREDIT,
    HeadingAt,
    bullets_joined,
    clue_after,
    headings_in,
    with_clues_apart,
)
from nonokit.formats.typed.intermediate import Bodies, Body, with_errors_yielded
from nonokit.formats.typed.lines import CLUES, Item, Kind, count_numbers, fault_in, item_of
from nonokit.formats.typed.outer_numbers import bare_numbers, lines_named
from nonokit.formats.typed.printed_layout import sheet_bodies
from nonokit.formats.typed.text_pictures import picture_candidates


def candidates_in_text(part: Sequence[TextLine]) -> Candidates:
    """Yields the ways to read a text as a picture, and then as clues."""
    pictures = list(picture_candidates(part))
    yield from pictures
    # What is plainly a picture has no clues, though its 0s and 1s might be made into some.
    if not any(picture.is_named for picture in pictures):
        yield from with_errors_yielded(clue_candidates(part))


def clue_candidates(part: Sequence[TextLine]) -> Candidates:
    # Two lines may be the two lists. Any other is one clue, or one row of a sheet.
    crowded = (
        n for n, text in part if len(text) > 4 * MAX_SIDE and count_numbers(text) > 2 * MAX_SIDE
    )
    if third := next(islice(crowded, 2, None), None):
        raise ParseError(f"this line is over the limit of {2 * MAX_SIDE:,} numbers", third)
    as_typed = dict(part)
    for items, palette, assumed in colorings(bullets_joined([item_of(line) for line in part])):
        cells = [i for i in items if i.kind is not Kind.PROSE or not re.match(CREDIT, i.text)]
        # The blank lines show that nothing stands beside a number on the first line or the last.
        lines = [(item.line, item.text) for item in cells]
        lines = [(part[0][0] - 1, ""), *lines, (part[-1][0] + 1, "")]
        above: list[Item] = []
        bodies = list(with_errors_yielded(_list_bodies(items, above)))
        grids = chain(
            with_errors_yielded(sheet_bodies(cells)), with_errors_yielded(bodies_beside_grid(cells))
        )
        context = Context(palette, _credits(above, as_typed), lines)
        yield from also(assumed, candidates_of(chain(bodies, grids), context))


def _list_bodies(typed: Sequence[Item], above: list[Item]) -> Bodies:
    """Fills `above` with the lines that come before the clues."""
    items = with_clues_apart(typed)
    headings = headings_in(items)
    start = next((at for at, item in enumerate(items) if item.kind in CLUES), None)
    if start is None:
        raise ParseError("this is not a puzzle in a known format", typed[0].line if typed else 1)
    if headings and (len(headings) == 2 or headings[0].at < start):
        start = headings[0].at
    above += items[:start]
    if len(headings) == 2:
        yield from _under_two_headings(items, headings)
        return
    body = _framed(items, start, headings, headings)
    if headings and headings[0].at > start:
        yield from _halved(body, items[start : headings[0].at], items[headings[0].at + 1 :])
        return
    lines = items[start + len(headings) :]
    for kept, assumed in _endings(lines):
        ended = body._replace(items=kept).also(assumed)
        yield ended
        if headings and any(body.size):
            # A lone `columns: 6` may be only the width.
            yield ended._replace(first=None).also(assume.HEADING_IS_A_SIZE.made())
    yield from _divided_by_words(body._replace(items=lines))
    yield from _titled_below_size(body._replace(items=lines))


def _halved(body: Body, first: Sequence[Item], second: Sequence[Item]) -> Iterator[Body]:
    for one, assumed in _endings(first):
        for other, more in _endings(second):
            yield body._replace(gap=1).also(assumed + more).of_halves(one, other)


def _under_two_headings(items: Sequence[Item], headings: Sequence[HeadingAt]) -> Iterator[Body]:
    """A number at the end of a heading's line is how many clues follow, or else the first."""
    start, middle = (one.at for one in headings)
    lists = items[start + 1 : middle], items[middle + 1 :]
    firsts = [clue_after(items[at]) for at in (start, middle)]
    if not any(firsts):
        yield from _halved(_framed(items, start, headings, headings), *lists)
        return
    counts = [bare_numbers(first) if first else [] for first in firsts]
    # Whoever starts one list on its heading's line starts the other there too.
    are_clues = any(
        (first and (len(count) != 1 or count == [0])) or (clues and clues[0].line == items[at].line)
        for first, count, clues, at in zip(firsts, counts, lists, (start, middle), strict=True)
    )
    counted = [
        (one, count[0], clues)
        for one, count, clues in zip(headings, counts, lists, strict=True)
        if count
    ]
    miscounts = [
        assume.HEADING_MISCOUNTS.made(
            items[at].line, count=count, axis=named.axis, found=sum(i.kind in CLUES for i in clues)
        )
        for (at, named), count, clues in counted
        if not _may_count(count, clues)
    ]
    are_clues = are_clues or len(miscounts) == len(counted)
    if not are_clues:
        body = _framed(items, start, headings, () if miscounts else headings)
        yield from _halved(body.also(miscounts[0] if miscounts else ()), *lists)
    kind = assume.CLUE_FOLLOWS_HEADING if are_clues else assume.LONE_CLUE_FOLLOWS_HEADING
    one, other = (
        [first, *clues] if first else clues for first, clues in zip(firsts, lists, strict=True)
    )
    yield from _halved(
        _framed(items, start, headings, ()).also(kind.made(items[start].line)), one, other
    )


def _may_count(count: int, lines: Sequence[Item]) -> bool:
    """Whether `count` may be the number of clues in these lines.

    Blank lines and dashes may be clues or not, and a note may follow.
    """
    least = sum(item.kind is Kind.NUMBERS for item in lines)
    inner = without_ends(lines, lambda item: item.kind not in CLUES)
    ends_apart = len(inner) > 2 and inner[-2].kind is Kind.BLANK
    is_noted = ends_apart or any(item.kind is Kind.PROSE for item in lines)
    return (is_noted or least <= count) and count <= len(inner)


def _framed(
    items: Sequence[Item], start: int, headings: Sequence[HeadingAt], sizes: Sequence[HeadingAt]
) -> Body:
    """Returns what the headings and the lines above the clues say.

    `sizes` are headings with a count.
    """
    body = Body([])
    for item in [*items[:start], *(items[one.at] for one in sizes)]:
        if item.kind is Kind.PROSE and (stated := size_in(item.text)):
            body = body._replace(size=body.size.merged(stated))
    if numbers := [item for item in items[:start] if item.kind in CLUES]:
        sides = [number for item in numbers for number in bare_numbers(item)]
        if len(sides) == 2:
            size = body.size.merged(Size(sides=(sides[1], sides[0])))
            body = body._replace(size=size).using(numbers)
        elif len(numbers) > 1:
            lines = lines_named(numbers)
            body = body.also(assume.NUMBERS_ABOVE_HEADING.made(numbers[0].line, lines=lines))
    elif start and not headings and _may_be_a_clue(items[start - 1]):
        body = body.also(_passed_over(items[start - 1], "a title"))
    if not headings:
        return body
    at, (axis, _, _) = headings[0]
    if not all(one.heading.named for one in headings):
        if body.size.orients:
            # A word such as "horizontal" is used both ways, so the size decides.
            return body
        words = quoted(items[at].text.strip(" :=#"))
        body = body.also(assume.DIRECTION_HEADS_LIST.made(heading=words, axis=axis))
    if len(headings) == 1 and at > start:
        axis = "column" if axis == "row" else "row"
    elif len(headings) == 1 and items[start].kind is Kind.PROSE:
        missing = "Columns" if axis == "row" else "Rows"
        body = body.also(assume.ONE_HEADING.made(items[-1].line, missing=missing))
    return body._replace(first=axis)


def _passed_over(item: Item, what: str) -> Assumptions:
    date = fault_in(item) if date_in(item.text) else None
    return assume.MISTYPED_CLUE_IS_PROSE.made(item.line, date, at=item.line, what=what)


def _endings(items: Sequence[Item]) -> Iterator[tuple[list[Item], Assumptions]]:
    """Yields the lines of a list, without the note that may follow them."""
    items = [item for item in items if item.kind is not Kind.COMMENT]
    start = next((at for at, item in enumerate(items) if item.kind in CLUES), 0)
    assumed: Assumptions = ()
    for item in filter(_may_be_a_clue, items[:start]):
        assumed += _passed_over(item, "a note")
    items = [item for at, item in enumerate(items) if at >= start or item.kind is not Kind.PROSE]
    end = next((at for at, item in enumerate(items) if item.kind is Kind.PROSE), None)
    if end is None:
        yield items, assumed
        return
    note = [item for item in items[end:] if item.kind is not Kind.BLANK]
    if any(item.kind in CLUES for item in note):
        assumed += assume.NOTE_WITH_NUMBERS.made(None, fault_in(note[0]), lines=lines_named(note))
    elif _may_be_a_clue(note[0]) and items[end - 1].kind in CLUES:
        assumed += _passed_over(note[0], "a note")
    else:
        assumed += assume.NOTE.made(lines=lines_named(note))
    yield items[:end], assumed


def _divided_by_words(body: Body) -> Iterator[Body]:
    """Divides the lists at a line of words, which may be a heading in an unknown language."""
    items = [item for item in body.items if item.kind is not Kind.COMMENT]
    words = next((at for at, item in enumerate(items) if item.kind is Kind.PROSE), len(items))
    second = next((at for at in range(words, len(items)) if items[at].kind in CLUES), None)
    if second is None:
        return
    line = items[words]
    assumed = assume.WORDS_DIVIDE.made(None, fault_in(line), at=line.line)
    # A word in place of one clue, as in a file with another divider, is no heading.
    is_only_divider = all(item.kind is Kind.NUMBERS for item in items[: words - 1])
    if _may_be_a_clue(line):
        assumed += _passed_over(line, "a heading")
    elif is_only_divider and re.fullmatch(r"\D*:", line.text):
        assumed = assume.LABEL_DIVIDES.made(at=line.line)
    for rest, ended in _endings(items[second:]):
        yield body.also(assumed + ended).of_halves(items[:words], rest)


def _titled_below_size(body: Body) -> Iterator[Body]:
    """Words may come between a size and the clues."""
    places = [at for at, item in enumerate(body.items) if item.kind is Kind.NUMBERS]
    end = places[2] if len(places) > 2 else 0
    if words := [item for item in body.items[:end] if item.kind is Kind.PROSE]:
        assumed = assume.NOTE_BELOW_SIZE.made(None, fault_in(words[0]), lines=lines_named(words))
        for kept, ended in _endings([item for item in body.items if item not in words]):
            yield body._replace(items=kept).also(assumed + ended)


def _may_be_a_clue(item: Item) -> bool:
    """Whether a line of words may be a clue that was mistyped, or that a spreadsheet changed."""
    if item.kind is not Kind.PROSE or size_in(item.text) or re.match(CREDIT, item.text):
        return False
    text = as_numbers(item.text)
    numbers, words = (len(re.findall(kind, text)) for kind in (r"\d+", r"[^\W\d]+"))
    spoilt = re.search(r"(?i)^\d|^#[a-z/]+[!?]|\bnan\b", text)
    return bool(spoilt or len(item.text) == 1 or numbers > words or date_in(item.text) == item.text)


def _credits(above: Sequence[Item], typed: dict[int, str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for item in above:
        if match := re.fullmatch(CREDIT, typed[item.line].strip()):
            found[match[1].lower().replace("licence", "license")] = match[2] or match[3]
        elif _is_title(item):
            found.setdefault("title", item.text)
    return found


def _is_title(item: Item) -> bool:
    if item.kind is Kind.NUMBERS:
        return len(bare_numbers(item)) == 1
    is_section = re.fullmatch(r"\[\w+\]|\w+:", item.text)
    return item.kind is Kind.PROSE and not is_section and not size_in(item.text)
