"""Bare numbers above or below the clues: a size, a list's length, a title or a note."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, groupby, pairwise, takewhile

from nonokit.errors import ParseError
from nonokit.formats.arbiter import assumptions as assume
from nonokit.formats.arbiter.assumptions import Assumptions
from nonokit.formats.arbiter.candidates import Candidate, refusal
from nonokit.formats.spelling.words import Size
from nonokit.formats.typed.intermediate import Body
from nonokit.formats.typed.lines import Item, Kind

_MOST_LINES, _MOST_NUMBERS = 3, 4
# Up to this many lines may have been skipped or typed twice.
_MOST_MISSING = 2

_Cut = tuple[Body | Candidate, bool]
"""A body or a refusal, and whether its size is a guess that the lists' lengths must bear out."""


def without_outer_numbers(body: Body) -> Iterator[_Cut]:
    """Yields the body as it stands, and then without each group of such numbers."""
    for footless in [body, *_without_foot(body)]:
        is_whole = not footless.halves()
        sized = list(_without_size(footless)) if is_whole else []
        plain = footless.also(_size_as_clues(footless)) if sized else footless
        titled = _without_title(footless) if is_whole else ()
        yield from ((cut, False) for cut in [plain, *_without_lengths(footless), *titled])
        yield from sized
        if assume.SIZE_IS_TWO_CLUES.is_among(plain.assumed):
            line = footless.items[_places(footless.items)[0]].line
            cause = "this line and the next may be the size or clues, and neither gives a solution"
            either = ParseError(f"{cause}; write Rows and Columns above the lists", line)
            yield refusal(footless.assumed + assume.SIZE_OR_TWO_CLUES.made(), either), True


def bare_numbers(item: Item) -> list[int]:
    """Returns the numbers of a short line that has nothing else, and otherwise none."""
    return list(_bare_numbers(item.text)) if item.kind is Kind.NUMBERS else []


@lru_cache(maxsize=2048)
def _bare_numbers(text: str) -> tuple[int, ...]:
    words = text.replace(",", " ").replace(";", " ").split()
    words = [word.removesuffix(".0") for word in words]
    are_numbers = all(word.isascii() and word.isdigit() and len(word) < 8 for word in words)
    return tuple(map(int, words)) if are_numbers and len(words) <= _MOST_NUMBERS else ()


def lines_named(items: Sequence[Item]) -> str:
    """Names some lines in words, such as "line 1 is" or "lines 1 to 2 are"."""
    start, end = items[0].line, items[-1].line
    return f"line {start} is" if start == end else f"lines {start} to {end} are"


def _places(items: Sequence[Item]) -> list[int]:
    return [at for at, item in enumerate(items) if item.kind is Kind.NUMBERS]


def _size_as_clues(body: Body) -> Assumptions:
    """Returns what must be assumed to read the first lines as clues, if they look like a size."""
    places = _places(body.items)
    first, second = ([*map(bare_numbers, body.items[places[0] :][:2]), []])[:2]
    clues, line = len(places) - 1, body.items[places[0]].line
    rest = body.items[places[0] + 1 :]
    # With dashes for empty clues, the lists are longer than their lines of numbers.
    is_exact = sum(first) == clues and sum(item.kind is Kind.DASH for item in rest) < 2
    if len(first) == 2 and (is_exact or _nearly_counts(first, clues)):
        if _is_divided(rest) and not _has_list_of(first, rest):
            return ()
        is_sure = is_exact and _is_divided(rest)
        return (assume.EXACT_SIZE_IS_A_CLUE if is_sure else assume.SIZE_IS_A_CLUE).made(line)
    rest = body.items[places[0] + 2 :]
    if len(first) == len(second) == 1 and _nearly_counts(first + second, len(places) - 2):
        is_size = _is_divided(rest) and _has_list_of(first + second, rest) and not _is_golf(rest)
        return assume.SIZE_IS_TWO_CLUES.made() if is_size else ()
    return ()


def _has_list_of(sides: Sequence[int], items: Sequence[Item]) -> bool:
    """Whether a gap parts the clues as the sides say, but for one line at most."""
    runs = groupby(items, lambda item: item.kind is Kind.NUMBERS)
    above = [*accumulate(len(list(run)) for are_clues, run in runs if are_clues)]
    is_close = abs(above[-1] - sum(sides)) <= 1
    return is_close and any(count in sides or above[-1] - count in sides for count in above[:-1])


def _is_golf(items: Sequence[Item]) -> bool:
    return [item.kind for item in items if item.kind in (Kind.DASH, Kind.RULE)] == [Kind.DASH]


def _nearly_counts(sides: Sequence[int], clues: int) -> bool:
    return min(sides) > 2 and abs(clues - sum(sides)) <= _MOST_MISSING


def _is_divided(items: Sequence[Item]) -> bool:
    places = _places(items)
    return bool(places) and places[-1] - places[0] >= len(places)


def _is_typed_twice(body: Body) -> bool:
    """Whether the first line is like a clue that comes twice running, in lists that are divided."""
    first = body.items[_places(body.items)[0]]
    is_repeated = any(one.text == other.text == first.text for one, other in pairwise(body.items))
    return is_repeated and _is_divided(body.items)


def _without_size(body: Body) -> Iterator[_Cut]:
    places, numbers = _places(body.items), list[int]()
    for count, at in enumerate(places[:_MOST_LINES], 1):
        found = bare_numbers(body.items[at])
        numbers += found
        if not found or len(numbers) > _MOST_NUMBERS or at - places[0] >= count:
            return
        above, rest = body.items[places[0] : at + 1], body.items[at + 1 :]
        cut = body._replace(items=rest, gap=count > 1)
        is_repeated = bool(rest) and rest[0].text == above[-1].text
        if is_repeated and len(numbers) > 2:
            return  # The size is complete, so this is a row that was typed twice.
        # A number that may be the size or a repeated row is left unused, which is an error if it
        # wins.
        is_either = len(numbers) == 1 and is_repeated and _is_divided(rest)
        yield from _sized(cut, above, numbers, [] if is_either else above)


def _sized(
    body: Body, above: Sequence[Item], numbers: Sequence[int], used: Sequence[Item]
) -> Iterator[_Cut]:
    """Yields the ways in which the numbers above a body may be its size."""
    line, lines = above[-1].line, lines_named(above)
    least, most = len(_places(body.items)), len(body.items)
    is_one_side = len(numbers) == 1 and 2 < numbers[0] < least - 2 and 2 * numbers[0] != least
    if is_one_side and not any(body.size):
        one_list = body.using(used)._replace(size=Size(sides=(numbers[0], least - numbers[0])))
        yield one_list.also(assume.SIZE_OF_ONE_LIST.made(line, lines=lines)), True
    kind = assume.SIZE_IN_NUMBERS
    if len(numbers) > 2:
        kind = assume.SIZE_AMONG_NUMBERS
    elif numbers in ([1], [2]):
        kind = assume.SIZE_IS_TINY
    # As in `.mk` and `.cwd` the height comes first, and otherwise, as in `.nin`, the width.
    is_tall = len(above) > 1 or any(item.text == "#" for item in body.items)
    stated = sorted(body.size.sides or filter(None, body.size[:2]))
    lines_of = [item for item in above for _ in bare_numbers(item)]
    pairs = {pair: at for at, pair in reversed([*enumerate(pairwise(numbers))])}
    for pair, at in (pairs or {(numbers[0], numbers[0]): -1}).items():
        if len(stated) == 2 and (stated != sorted(pair) or len(numbers) == 1):
            continue
        size = body.size.merged(Size(sides=pair if is_tall else pair[::-1]))
        # A line of its own below the two sides is no part of the size, and may be a clue.
        sized = body.using(item for item in used if item.line <= lines_of[at + 1].line)
        sized = sized._replace(size=size).also(kind.made(line, lines=lines))
        if len(above) == len(numbers) and _is_golf(body.items):
            sized = sized.also(assume.SIZE_ABOVE_GOLF.made())
        is_near = len(numbers) == 2 and _nearly_counts(pair, least)
        if is_near and _is_divided(body.items):
            yield sized, not _has_list_of(pair, body.items)
        elif least <= sum(pair) <= most or least <= 2:
            yield sized, True
        elif len(numbers) == 2 and not is_near and least < sum(pair):
            yield sized, True  # A list that runs down the page has fewer lines than clues.
        elif is_near:
            miscount = ParseError(f"the size calls for {sum(pair)} clues, but {least} follow", line)
            yield refusal(body.assumed + assume.LAYOUT_HAS_A_SLIP.made(), miscount), True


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
            kind = assume.LENGTH_ABOVE_SHORT_LISTS if lengths[0] < 5 else assume.LENGTH_ABOVE_LISTS
            counted = body.using([body.items[start], body.items[middle]])
            yield counted.also(kind.made(body.items[start].line)).of_halves(first, second)


def _without_title(body: Body) -> Iterator[Body]:
    places = _places(body.items)
    title = body.items[places[0]] if len(places) > 2 else None
    numbers = bare_numbers(title) if title else []
    if title and len(numbers) == 1 and numbers[0] and not _is_typed_twice(body):
        assumed = assume.NUMBER_IS_A_TITLE.made(title.line, at=title.line)
        yield body._replace(items=body.items[places[0] + 1 :]).also(assumed)


def _without_foot(body: Body) -> Iterator[Body]:
    """Drops numbers that are set apart below the last clue, such as a year or the solution."""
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
    is_apart = start > 0 and body.items[start - 1].kind is not Kind.DIVIDER and (gaps or is_short)
    if grid := _grid_at_end(foot):
        start, foot = end + 1 - len(grid), grid
    if is_apart or (grid and start > places[0]):
        assumed = assume.NOTE_WITH_NUMBERS.made(foot[0].line, lines=lines_named(foot))
        yield body._replace(items=body.items[:start]).also(assumed)


def _grid_at_end(items: Sequence[Item]) -> list[Item]:
    """Returns the last lines, if they are digits that run together, as an answer's cells do."""
    grid = list(takewhile(lambda item: _is_cells(item, len(items[-1].text)), reversed(items)))
    return grid[::-1] if len(grid) > 1 else []


def _is_cells(item: Item, width: int) -> bool:
    return len(item.text) == width > 2 and item.text.isdigit()
