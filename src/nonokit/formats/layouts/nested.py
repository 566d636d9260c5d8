"""Lists of clues anywhere in JSON or in source code, under whatever names."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice, product
from typing import Any, NamedTuple

from nonokit.clues import MAX_SIDE, Axis
from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.formats.base import MAX_DEPTH, TOO_DEEP, Reading
from nonokit.formats.layouts.choosing import best_reading
from nonokit.formats.layouts.drafts import Body, Guess
from nonokit.formats.layouts.lines import Item, Kind, item_of
from nonokit.formats.layouts.words import Heading, Size, heading, size_in, words_of

Named = Sequence[tuple[str, Any]]
"""Values with their keys or their variables' names, which may repeat or be empty."""

# In the files of one well-known solver, these mean the opposite of what they seem to.
_REVERSED = {"ver": Heading("row", True, True), "hor": Heading("column", True, True)}
_LENGTH_KEYS = ("length", "len", "count", "size", "value", "number", "num", "n", "run")
_MOST_PAIRS = 6


class Clues(NamedTuple):
    """A value that may be a list of clues."""

    name: str
    heading: Heading | None
    items: list[Item]
    flat: bool
    """Whether it is only a string or a list of numbers, as much else in a file is."""
    fault: ParseError | None = None


class Group(NamedTuple):
    """The lists of one puzzle, and the other values that stand beside them or above."""

    lists: list[Clues]
    beside: Named

    @property
    def is_named(self) -> bool:
        return _has_both(self.lists)


def groups_in(values: Named, line: int) -> list[Group]:
    """One for each puzzle. With no names to go by, it takes every list for the one puzzle's."""
    groups, loose = _gathered(values, ("", None), line, MAX_DEPTH)
    if groups:
        return groups
    return [loose] if loose.lists else []


def reading_of(group: Group, line: int, palette: dict[str, str]) -> Reading:
    size = Size()
    for name, value in group.beside:
        size = size.merged(size_of(name, value))
    return best_reading(_bodies(group.lists, Body([], None, size), line), palette)


def size_of(name: str, value: object) -> Size:
    """What a key such as `width` says."""
    if isinstance(value, list) and len(value) == 2 and all(type(side) is int for side in value):
        value = "{}x{}".format(*value) if re.search("(?i)size|dim", name) else None
    stated = type(value) in (int, str) and len(str(value)) < 20 and size_in(f"{name} {value}")
    return stated if stated and re.match(r"\d", str(value)) else Size()


def _gathered(
    values: Named, outer: tuple[str, Heading | None], line: int, room: int
) -> tuple[list[Group], Group]:
    """The puzzles in some values, and what is left over for those around them."""
    if not room:
        raise PuzzleError(TOO_DEEP)
    groups: list[Group] = []
    lists: list[Clues] = []
    beside: list[tuple[str, Any]] = list(values)
    halves: list[tuple[int, Group]] = []
    for name, value in values:
        named = _REVERSED.get(name) or heading(name)
        label = (name, named) if named else (outer[0] or name, outer[1])
        is_size = any(size_of(name, value))
        if not is_size and (found := _clues(value, line)):
            lists.append(Clues(*label, *found))
        elif isinstance(value, dict | list):
            inner = list(value.items()) if isinstance(value, dict) else [("", v) for v in value]
            inside, loose = _gathered(inner, label, line, room - 1)
            is_empty = not inside and all(one.flat for one in loose.lists)
            if named and named.named and is_empty and _is_spoilt(value):
                loose = Group([Clues(name, named, [], False, _fault(named, value, line))], ())
            if not name and isinstance(value, dict) and any(one.heading for one in loose.lists):
                halves.append((len(groups) + len(halves), loose))
                continue
            groups += inside
            lists += loose.lists
            beside += loose.beside
    # Beside whole puzzles, half of one is a fault of its own, and no part of another.
    is_collection = bool(groups)
    for place, half in halves:
        if is_collection:
            groups.insert(place, half)
        else:
            lists += half.lists
            beside += half.beside
    pairs = _paired(lists)
    if len(groups) + len(pairs) == 1:  # then what stands around it is said of it
        groups = [Group(group.lists, [*group.beside, *beside]) for group in groups]
    groups += [Group(pair, beside if len(pairs) == 1 else ()) for pair in pairs]
    return groups, Group([] if groups else lists, () if groups else beside)


def _is_spoilt(value: object) -> bool:
    """Whether a value that is no list of clues is shaped like one."""
    return isinstance(value, list) and any(isinstance(clue, list) for clue in value)


def _fault(named: Heading, value: Any, line: int) -> ParseError:
    number, clue = next((n, clue) for n, clue in enumerate(value, 1) if _clue_text(clue) is None)
    return ParseError(f"{named.axis} {number} is {quoted(clue)}, which is not a clue", line)


def _paired(lists: Sequence[Clues]) -> list[list[Clues]]:
    """The named lists of each puzzle. A name that comes again starts another."""
    named = _merged([one for one in lists if one.heading])
    if len({one.heading.axis for one in named if one.heading and not one.flat}) == 2:
        named = [one for one in named if not one.flat]
    puzzles: list[list[Clues]] = []
    names, axes = set[tuple[str, ...]](), set[object]()
    for one in named:
        name = tuple(words_of(one.name)[-3:])
        if not puzzles or (name in names and len(axes) == 2):
            puzzles.append([])
            names, axes = set(), set()
        names.add(name)
        axes.add(one.heading and one.heading.axis)
        puzzles[-1].append(one)
    return puzzles if puzzles and _has_both(puzzles[0]) else []


def _merged(lists: Sequence[Clues]) -> list[Clues]:
    """A statement for each clue, as in `row([1, 1]).`, makes one list."""
    merged = []
    for _, alike in groupby(lists, lambda one: words_of(one.name)):
        run = list(alike)
        if len(run) > 1 and all(one.flat or len(one.items) == 1 for one in run):
            texts = [" ".join(item.text for item in one.items) for one in run]
            items = [run[0].items[0]._replace(text=text, raw=text) for text in texts]
            run = [run[0]._replace(items=items, flat=False)]
        merged += run
    return merged


def _has_both(lists: Sequence[Clues]) -> bool:
    return len({one.heading.axis for one in lists if one.heading}) == 2


def _bodies(lists: Sequence[Clues], body: Body, line: int) -> Iterator[Body | ParseError]:
    for one in lists:
        if {"color", "colors", "colour", "colours"} & set(words_of(one.name)) and one.heading:
            cause = f"{quoted(one.name)} holds colours apart from their blocks"
            raise ParseError(f'{cause}; write each block as [3, "r"]', line)
    if _has_both(lists):
        rows, columns = (
            [one for one in lists if one.heading and one.heading.axis == axis]
            for axis in ("row", "column")
        )
        for across, down in islice(product(rows, columns), _MOST_PAIRS):
            if fault := across.fault or down.fault:
                yield fault
                continue
            headings = [one.heading for one in (across, down) if one.heading]
            is_named = all(named.named for named in headings)
            # A key such as "horizontal" is used both ways, so a stated size overrules it.
            first: Axis | None = None if body.size.orients and not is_named else "row"
            words = f"{quoted(across.name)} holds the rows and {quoted(down.name)} the columns"
            is_plain = first is None or (is_named and len(lists) == 2)
            guess = Guess().also("" if is_plain else words, sum(not one.bare for one in headings))
            yield body._replace(first=first, guess=guess).of_halves(across.items, down.items)
        return
    yield from (one.fault for one in lists if one.fault)
    nested = [one for one in lists if not one.flat]
    lone = next((one.heading.axis for one in nested if one.heading), None)
    missing = "rows" if lone == "column" else "columns" if lone else "rows"
    fault = ParseError(f"there is no '{missing}' key with a list of clues", line)
    if len(nested) == 2:
        one, other = nested if nested[0].heading or not lone else nested[::-1]
        guess = Guess().also(doubt=0, objection=fault if one.name or other.name else None)
        yield body._replace(first=lone, guess=guess).of_halves(one.items, other.items)
    elif len(lists) == 2 and not nested:
        guess = Guess().also(doubt=0, objection=fault)
        yield body._replace(guess=guess).of_halves(lists[0].items, lists[1].items)
    elif not lone:
        for one in (nested or lists)[:_MOST_PAIRS]:
            yield body._replace(items=one.items, guess=Guess().also(doubt=0, objection=fault))
    yield fault


def _clues(value: object, line: int) -> tuple[list[Item], bool] | None:
    """A line of text for each clue, and whether the value is flat."""
    if isinstance(value, str):
        items = [item_of((line, text)) for text in value.strip().splitlines()[: MAX_SIDE + 1]]
        kinds = {item.kind for item in items}
        has_numbers = Kind.NUMBERS in kinds and any(map(str.isdigit, value))
        return (items, True) if has_numbers and Kind.PROSE not in kinds else None
    if isinstance(value, dict) and value and all(str(key).isdecimal() for key in value):
        value = [value[key] for key in sorted(value, key=lambda key: (len(key), key))]
    if not isinstance(value, list) or not value:
        return None
    texts = [_clue_text(clue) for clue in value[: MAX_SIDE + 1]]
    if None in texts:
        return None
    flat = not any(isinstance(clue, list | dict | str) for clue in value)
    return [Item(line, Kind.NUMBERS, text, text) for text in texts if text], flat


def _clue_text(clue: object) -> str | None:
    if clue is None:
        return "?"
    if isinstance(clue, dict):
        lists = [value for value in clue.values() if isinstance(value, list)]
        return _clue_text(lists[0]) if len(lists) == 1 else None
    if isinstance(clue, str):
        item = item_of((1, clue))
        is_clue = item.kind is Kind.NUMBERS and (clue == "?" or any(map(str.isdigit, clue)))
        return item.text if is_clue else "0" if item.kind in (Kind.BLANK, Kind.DASH) else None
    blocks = [_block_text(block) for block in (clue if isinstance(clue, list) else [clue])]
    if None in blocks or clue == [None]:
        return None
    return ",".join(map(str, blocks)) or "0"


def _block_text(block: object) -> str | None:
    if isinstance(block, dict):
        fields = {str(key).lower(): value for key, value in block.items()}
        length = next((fields[key] for key in _LENGTH_KEYS if key in fields), False)
        color = fields.get("color", fields.get("colour"))
        block = length if color is None else [length, color]
    if isinstance(block, list):
        length = _block_text(block[0]) if len(block) == 2 else None
        is_letter = length and isinstance(block[1], str) and len(block[1]) == 1
        return f"{length}{block[1]}" if is_letter and not block[1].isdigit() else None
    if block is None or block == "":
        return "0"  # padding, if the other clues have it too
    if isinstance(block, str):
        return block.strip() if re.fullmatch(r"\s*[0-9]+(?:\.0+|[^\W\d])?\s*", block) else None
    is_whole = type(block) is int or (type(block) is float and block.is_integer())
    return (
        str(int(block))
        if isinstance(block, int | float) and is_whole and abs(block) < 10**9
        else None
    )
