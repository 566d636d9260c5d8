"""A typed or pasted text: what stands above the clues, the clues, and what stands below."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from nonokit.clues import MAX_SIDE
from nonokit.errors import ParseError, quoted
from nonokit.formats.base import Reading, TextLine
from nonokit.formats.colors import rgb_of
from nonokit.formats.layouts.choosing import Colors, best_reading
from nonokit.formats.layouts.drafts import Body, Guess, guarded
from nonokit.formats.layouts.headings import CREDIT, Found, headings_in, with_clues_apart
from nonokit.formats.layouts.lines import CLUES, Item, Kind, blocks_in, date_in, fault_in, item_of
from nonokit.formats.layouts.margins import bare_numbers, lines_named
from nonokit.formats.layouts.sheets import sheet_bodies
from nonokit.formats.layouts.words import Size, heading, size_in

_COLOR = r"(?i)(?:colou?r\s+)?([^\W\d_])(?:\s*[:=]\s*|\s+)(#\w+|[a-z]{3,})"


def read_typed(part: Sequence[TextLine]) -> Reading:
    # Two lines may be the two lists. Any other is one clue, or one row of a sheet.
    crowded = (n for n, text in part if len(text) > 4 * MAX_SIDE and _count(text) > 2 * MAX_SIDE)
    if third := next(islice(crowded, 2, None), None):
        raise ParseError(f"this line is over the limit of {2 * MAX_SIDE:,} numbers", third)
    typed = [item_of(line) for line in part]
    palette = dict(filter(None, map(_color, typed)))
    typed = [item for item in typed if not _color(item)]
    above: list[Item] = []
    cells = [item for item in typed if not re.match(CREDIT, item.text)]
    bodies = chain(guarded(_list_bodies(typed, above)), guarded(sheet_bodies(cells)))
    reading = best_reading(bodies, palette)
    credits = _credits(above, dict(part))
    return reading._replace(puzzle=reading.puzzle.replace(**credits)) if credits else reading


def _count(text: str) -> int:
    return len(re.findall(r"\d+", text))


def read_lists(rows: Sequence[TextLine], columns: Sequence[TextLine], palette: Colors) -> Reading:
    """The puzzle of two typed lists that are already apart."""
    lists = []
    for name, lines in ("rows", rows), ("columns", columns):
        try:
            items = with_clues_apart([item_of(line) for line in lines])
            items = [item for item in items if item.kind is not Kind.COMMENT]
            start = next((at for at, item in enumerate(items) if item.kind in CLUES), len(items))
            items = [item for at, item in enumerate(items) if at >= start or not heading(item.text)]
            for item in items:
                if item.kind is Kind.PROSE:
                    raise fault_in(item)
                if item.kind is Kind.NUMBERS:
                    blocks_in(item.text, item.line, "".join(palette))
            if not any(item.kind in CLUES for item in items):
                raise ParseError(f"there are no {name}")
        except ParseError as error:
            raise ParseError(error.cause, error.line, f"the {name}" * bool(error.line)) from None
        lists.append(items)
    return best_reading([Body([], "row").of_halves(*lists)], palette)


def _color(item: Item) -> tuple[str, str] | None:
    """What a line such as `r = #ff0000` or `color r red` declares."""
    match = item.kind is Kind.PROSE and re.fullmatch(_COLOR, item.text)
    # "A salmon" is a title, but "color a salmon" and "a: salmon" are not.
    is_sure = match and (re.search("[#:=]", item.text) or len(item.text.split()) == 3)
    return (match[1], rgb) if match and is_sure and (rgb := rgb_of(match[2])) else None


def _list_bodies(typed: Sequence[Item], above: list[Item]) -> Iterator[Body | ParseError]:
    """Fills `above` with the lines that come before the clues."""
    items = with_clues_apart(typed)
    headings = headings_in(items)
    start = next((at for at, item in enumerate(items) if item.kind in CLUES), None)
    if start is None:
        raise ParseError("this is not a puzzle in a known format", typed[0].line if typed else 1)
    if headings and (len(headings) == 2 or headings[0].at < start):
        start = headings[0].at
    above += items[:start]
    body = _framed(items, start, headings)
    if len(headings) == 2 or (headings and headings[0].at > start):
        middle = headings[-1].at
        first = items[start + (len(headings) == 2) : middle]
        for one, guess in _endings(first, body.guess):
            for other, both in _endings(items[middle + 1 :], guess):
                yield body._replace(guess=both, gap=1).of_halves(one, other)
        return
    lines = items[start + len(headings) :]
    for kept, guess in _endings(lines, body.guess):
        yield body._replace(items=kept, guess=guess)
        if headings and any(body.size):  # a lone `columns: 6` may be only the width
            yield body._replace(items=kept, first=None, guess=guess.also())
    yield from _divided_by_words(body._replace(items=lines))
    yield from _titled_below_size(body._replace(items=lines))


def _framed(items: Sequence[Item], start: int, headings: Sequence[Found]) -> Body:
    """What the headings and the lines above the clues say."""
    size, guess = Size(), Guess()
    for item in [*items[:start], *(items[one.at] for one in headings)]:
        if item.kind is Kind.PROSE and (stated := size_in(item.text)):
            size = size.merged(stated)
    if numbers := [item for item in items[:start] if item.kind in CLUES]:
        sides = [number for item in numbers for number in bare_numbers(item)]
        if len(sides) == 2:
            size = size.merged(Size(sides=(sides[1], sides[0])))
        elif len(numbers) > 1:
            objection = ParseError("these clues come before any heading", numbers[0].line)
            guess = guess.also(lines_named(numbers, "no clue", "no clues"), 0, objection)
    elif start and not headings and _may_be_a_clue(items[start - 1]):
        guess = _passed_over(items[start - 1], guess, "a title")
    if not headings:
        return Body([], None, size, guess)
    if not all(one.heading.named for one in headings):
        if size.orients:  # a word such as "horizontal" is used both ways
            return Body([], None, size, guess)
        at, named = headings[0]
        guess = guess.also(f"{quoted(items[at].text.strip(' :=#'))} heads the {named.axis}s", 0)
    axis = headings[0].heading.axis
    if len(headings) == 1 and headings[0].at > start:
        axis = "column" if axis == "row" else "row"
    elif len(headings) == 1:
        missing = "Columns" if axis == "row" else "Rows"
        objection = ParseError(f"there is no list headed '{missing}'", items[-1].line)
        guess = guess.also(
            doubt=0, objection=objection if items[start].kind is Kind.PROSE else None
        )
    return Body([], axis, size, guess)


def _may_be_a_clue(item: Item) -> bool:
    """Whether a line of words may be a clue that was mistyped, or that a spreadsheet changed."""
    if item.kind is not Kind.PROSE or size_in(item.text) or re.match(CREDIT, item.text):
        return False
    numbers, words = (len(re.findall(kind, item.text)) for kind in (r"\d+", r"[^\W\d]+"))
    spoilt = re.search(r"(?i)^\d|^#[a-z/]+[!?]|\bnan\b", item.text)
    return bool(spoilt or len(item.text) == 1 or numbers > words or date_in(item.text) == item.text)


def _passed_over(item: Item, guess: Guess, what: str) -> Guess:
    objection = fault_in(item)
    if not date_in(item.text):
        cause = f"is this {what} or a mistyped clue? Put a blank line between {what} and the clues"
        objection = ParseError(cause, item.line)
    return guess.also(f"line {item.line} is {what}", 0, objection).doubled()


def _endings(items: Sequence[Item], guess: Guess) -> Iterator[tuple[list[Item], Guess]]:
    """The lines of a list, without the note that may follow them."""
    items = [item for item in items if item.kind is not Kind.COMMENT]
    start = next((at for at, item in enumerate(items) if item.kind in CLUES), 0)
    for item in items[:start]:
        if _may_be_a_clue(item):
            guess = _passed_over(item, guess, "a note")
    items = [item for at, item in enumerate(items) if at >= start or item.kind is not Kind.PROSE]
    end = next((at for at, item in enumerate(items) if item.kind is Kind.PROSE), None)
    if end is None:
        yield items, guess
        return
    note = [item for item in items[end:] if item.kind is not Kind.BLANK]
    if any(item.kind in CLUES for item in note):
        guess = guess.also(lines_named(note, "a note"), 2, fault_in(note[0]))
    elif _may_be_a_clue(note[0]) and items[end - 1].kind in CLUES:
        guess = _passed_over(note[0], guess, "a note")
    else:
        guess = guess.also(lines_named(note, "a note"), 0)
    yield items[:end], guess


def _divided_by_words(body: Body) -> Iterator[Body]:
    """A heading in words that say nothing here still divides the lists."""
    items = [item for item in body.items if item.kind is not Kind.COMMENT]
    words = next((at for at, item in enumerate(items) if item.kind is Kind.PROSE), len(items))
    second = next((at for at in range(words, len(items)) if items[at].kind in CLUES), None)
    if second is None:
        return
    line = items[words]
    # A word in place of one clue, as in a file with another divider, is no heading.
    doubtful = any(item.kind is not Kind.NUMBERS for item in items[: words - 1])
    guess = body.guess.also(f"line {line.line} divides the lists", 1, fault_in(line))
    if _may_be_a_clue(line):
        guess = guess.doubled()
    elif not doubtful and re.fullmatch(r"\D*:", line.text):
        guess = guess._replace(objection=body.guess.objection)
    for rest, ended in _endings(items[second:], guess):
        yield body._replace(guess=ended).of_halves(items[:words], rest)


def _titled_below_size(body: Body) -> Iterator[Body]:
    """Words may come between a size and the clues."""
    places = [at for at, item in enumerate(body.items) if item.kind is Kind.NUMBERS]
    end = places[2] if len(places) > 2 else 0
    if words := [item for item in body.items[:end] if item.kind is Kind.PROSE]:
        guess = body.guess.also(lines_named(words, "a note"), 2, fault_in(words[0]))
        for kept, ended in _endings([item for item in body.items if item not in words], guess):
            yield body._replace(items=kept, guess=ended)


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
