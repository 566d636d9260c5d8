"""Bare numbers above or below the clues: a size, a list's length, a title or a note."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from nonokit.errors import ParseError
from nonokit.formats.layouts.drafts import Body
from nonokit.formats.layouts.lines import Item, Kind
from nonokit.formats.layouts.words import Size

_MOST_LINES, _MOST_NUMBERS = 3, 4
_MOST_MISSING = 2  # lines that were skipped or typed twice


def without_margins(body: Body) -> Iterator[tuple[Body | ParseError, bool]]:
    """The body as it stands, and without each such margin.

    With each comes whether its size is a guess, which the lists' lengths must bear out.
    """
    for footless in [body, *_without_foot(body)]:
        is_whole = not footless.halves()
        sized = list(_without_size(footless)) if is_whole else []
        titled = _without_title(footless) if is_whole else ()
        # What is wrong with a size says more than any other fault, and so comes first.
        yield from (way for way in sized if isinstance(way[0], ParseError))
        yield from ((cut, False) for cut in [footless, *_without_lengths(footless), *titled])
        yield from (way for way in sized if isinstance(way[0], Body))


def bare_numbers(item: Item) -> list[int]:
    """Those of a short line that has nothing else, and otherwise none."""
    words = item.text.replace(",", " ").replace(";", " ").split()
    words = [word.removesuffix(".0") for word in words]
    plain = len(words) <= _MOST_NUMBERS and all(
        w.isascii() and w.isdigit() and len(w) < 8 for w in words
    )
    return list(map(int, words)) if plain and item.kind is Kind.NUMBERS else []


def lines_named(items: Sequence[Item], one: str, several: str = "") -> str:
    """Such as "line 1 is a title" or "lines 1 to 2 are a title"."""
    start, end = items[0].line, items[-1].line
    return (
        f"line {start} is {one}" if start == end else f"lines {start} to {end} are {several or one}"
    )


def _places(items: Sequence[Item]) -> list[int]:
    return [at for at, item in enumerate(items) if item.kind is Kind.NUMBERS]


def _without_size(body: Body) -> Iterator[tuple[Body | ParseError, bool]]:
    places, numbers = _places(body.items), list[int]()
    for count, at in enumerate(places[:_MOST_LINES], 1):
        found = bare_numbers(body.items[at])
        numbers += found
        if not found or len(numbers) > _MOST_NUMBERS or at - places[0] >= count:
            return
        rest = body.items[at + 1 :]
        guess = body.guess.also(lines_named([body.items[places[0]], body.items[at]], "the size"))
        # These match the lists too easily.
        if len(numbers) > 2 or numbers in ([1], [2]):
            objection = ParseError("this may be a size or a clue", body.items[at].line)
            guess = guess.also(doubt=2 * (len(numbers) > 2), objection=objection)
        # As in `.mk` and `.cwd` the height comes first, and otherwise, as in `.nin`, the width.
        tall = count > 1 or any(item.text == "#" for item in rest)
        pairs = list(pairwise(numbers)) or [(numbers[0], numbers[0])]
        least, most = len(places) - count, len(rest)
        if len(numbers) == 1 and 2 < numbers[0] < least - 2 and 2 * numbers[0] != least:
            objection = ParseError("this may be a size or a clue", body.items[at].line)
            size = Size(sides=(numbers[0], least - numbers[0]))
            yield body._replace(items=rest, size=size, guess=guess.also("", 1, objection)), True
        for pair in dict.fromkeys(pairs):
            size = body.size.merged(Size(sides=pair if tall else pair[::-1]))
            sized = body._replace(items=rest, size=size, guess=guess, gap=count > 1)
            is_telling = len(numbers) == 2 and (count == 1 or min(pair) > 2)
            if least <= sum(pair) <= most or least <= 2:
                yield sized._replace(guess=guess.borne_out(is_telling)), True
            elif (
                len(numbers) == 2
                and count == 1
                and min(pair) > 2
                and abs(least - sum(pair)) <= _MOST_MISSING
            ):
                cause = f"the size calls for {sum(pair)} clues, but {least} follow"
                yield ParseError(cause, body.items[at].line), True
                yield sized._replace(guess=guess.borne_out()), False


def _without_lengths(body: Body) -> Iterator[Body]:
    """Each list comes after the number of its clues, as programs often want it."""
    places = _places(body.items)
    lengths = bare_numbers(body.items[places[0]]) if places else []
    if len(lengths) == 1 and 0 < lengths[0] < len(places) - 2:
        start, middle = places[0], places[lengths[0] + 1]
        first = [item for item in body.items[start + 1 : middle] if item.kind is not Kind.DIVIDER]
        second = body.items[middle + 1 :]
        divided = all(item.kind is not Kind.DIVIDER for item in second)
        if divided and bare_numbers(body.items[middle]) == [len(places) - lengths[0] - 2]:
            objection = ParseError("this may be a length or a clue", body.items[start].line)
            guess = body.guess.also(
                "each list starts with its length", 2, objection if lengths[0] < 5 else None
            ).borne_out()
            yield body._replace(guess=guess).of_halves(first, second)


def _without_title(body: Body) -> Iterator[Body]:
    places = _places(body.items)
    title = body.items[places[0]] if len(places) > 2 else None
    numbers = bare_numbers(title) if title else []
    if title and len(numbers) == 1 and numbers[0]:
        rest = body.items[places[0] + 1 :]
        objection = ParseError("this may be a title, a size or a clue", title.line)
        guess = body.guess.also(f"line {title.line} is not a clue", 3, objection)
        yield body._replace(items=rest, guess=guess)


def _without_foot(body: Body) -> Iterator[Body]:
    """Numbers that are set apart below the last clue, such as a year or the solution."""
    places = _places(body.items)
    if len(places) < 3:
        return
    start = end = places[-1]
    while start and body.items[start - 1].kind is Kind.NUMBERS:
        start -= 1
    foot = body.items[start : end + 1]
    # If the gap above it is the only one, it more likely divides the lists.
    gaps = any(
        item.kind is not Kind.NUMBERS
        for item in body.items[places[0] : places[-len(foot) - 1 :][0]]
    )
    is_short = len(foot) == 1 or (
        bare_numbers(body.items[places[0]]) and 2 * len(foot) < len(places)
    )
    if start and body.items[start - 1].kind is not Kind.DIVIDER and (gaps or is_short):
        objection = ParseError("this is set apart from the clues above it", foot[0].line)
        guess = body.guess.also(lines_named(foot, "a note"), 3, objection)
        yield body._replace(items=body.items[:start], guess=guess)
