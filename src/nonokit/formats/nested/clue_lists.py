"""A value as a list of clues: numbers, strings, pairs or objects for its blocks."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from nonokit.caps import CAPS
from nonokit.clues import MAX_SIDE
from nonokit.errors import ParseError, quoted
from nonokit.formats.arbiter import assumptions as assume
from nonokit.formats.arbiter.assumptions import Assumptions
from nonokit.formats.nested.declared_colors import background_in, shade_of
from nonokit.formats.spelling.blocks import (
    NAME,
    ORDERS,
    comes_first,
    is_letter,
    palette_for,
    respelt,
)
from nonokit.formats.spelling.colors import lost_background
from nonokit.formats.spelling.variant_blocks import as_numbers
from nonokit.formats.typed.lines import Item, Kind, item_of
from nonokit.grid import FILLED, UNKNOWN
from nonokit.palette import MAX_COLORS

_LENGTH = r"[0-9]{1,9}|\?"
_LENGTH_KEY = (
    r"(?i)(?:block|run|clue|hint)?_?(?:length|len|count|size|value|val|number|num|run|[nvl])"
)
_COLOR_KEY = r"(?i).*(?:colou?r|palette).*|c|col|ink|shade"
_BLOCKS_KEY = r"(?i)clue|hint|length|number|block|run|count|value"
_ID_KEY = r"(?i).*(?:id|key|index)"
# These tell where a block is or how far a player has got, and are no part of the puzzle.
_IRRELEVANT_KEY = r"(?i).*(?:start|end|pos|position|offset|state|status|done|solved)|[xyi]"


class RawBlock(NamedTuple):
    """A block as a document has it."""

    length: str
    color: str = ""
    doubt: str = ""
    """Why the colour is in doubt, if it is.

    This is `order` if the two numbers may be either way round, `fraction` if they look like one,
    and otherwise `id` or the key that the colour came from.
    """


RawClue = list[RawBlock] | str
"""A list of blocks, or a string that holds a whole clue as it would be typed."""
_Lists = Sequence[Sequence[RawClue]]


class LetteredLists(NamedTuple):
    """Some lists as lines of text, with each colour as a letter."""

    lists: list[list[Item]]
    palette: dict[str, str]
    assumed: Assumptions = ()
    lost: tuple[str, ...] = ()


def clues_in(value: object) -> list[RawClue] | None:
    """Reads a value as a list of clues, or returns None unless every member is a clue."""
    if isinstance(value, str):
        lines = value.strip().splitlines()[: MAX_SIDE + 1]
        kinds = {item_of((1, line)).kind for line in lines}
        is_clues = (
            Kind.NUMBERS in kinds
            and Kind.PROSE not in kinds
            and re.search(r"\d", as_numbers(value))
        )
        return [*lines] if is_clues else None
    if isinstance(value, dict) and value and all(key.isdecimal() for key in value):
        value = [value[key] for key in sorted(value, key=lambda key: (len(key), key))]
    if not isinstance(value, list) or not value:
        return None
    clues = []
    for member in value[: MAX_SIDE + 1]:
        if (clue := clue_in(member)) is None:
            return None
        clues.append(clue)
    return clues


def clue_in(value: object) -> RawClue | None:
    if value is None:
        return UNKNOWN
    if isinstance(value, str):
        return _typed_clue(value)
    if isinstance(value, dict):
        return _object_clue(value)
    if value in ([None], [UNKNOWN]):
        return None
    blocks = [_block(member) for member in (value if isinstance(value, list) else [value])]
    return None if None in blocks else [block for block in blocks if block]


def _object_clue(fields: dict[str, object]) -> RawClue | None:
    """An object for a line has its blocks in a list, or is itself the only block."""
    colors = [value for key, value in fields.items() if re.fullmatch(_COLOR_KEY, key)]
    lists = {
        k: v for k, v in fields.items() if isinstance(v, list) and not re.fullmatch(_COLOR_KEY, k)
    }
    if not lists:
        return [block] if (block := _object_block(fields)) else None
    if len(lists) > 1:
        lists = {key: value for key, value in lists.items() if re.search(_BLOCKS_KEY, key)}
    clue = clue_in(*lists.values()) if len(lists) == 1 else None
    if not (clue and colors):
        return clue
    names = colors[0] if isinstance(colors[0], list) else [colors[0]] * len(clue)
    return next(iter(with_colors([clue], [names]) or ()), None)


def _typed_clue(text: str) -> str | None:
    item = item_of((1, text))
    if item.kind in (Kind.BLANK, Kind.DASH):
        return "0"
    numbers, names = (len(re.findall(kind, as_numbers(item.text))) for kind in (r"\d+", NAME))
    is_clue = item.kind is Kind.NUMBERS or (item.kind is Kind.PROSE and numbers == names)
    return item.text if is_clue and (numbers or text == UNKNOWN) else None


def _block(value: object) -> RawBlock | None:
    if type(value) is int:
        return _plain_block(value)
    if value is None or value == "":
        return RawBlock("0")  # This is padding, if the other clues have it too.
    if isinstance(value, dict):
        return _object_block(value)
    if isinstance(value, list):
        return _pair(*value) if len(value) == 2 else None
    text = str(value).strip() if isinstance(value, str | float) else ""
    if found := re.fullmatch(r"([0-9]{1,9})\.([0-9]+)", text):
        return (
            RawBlock(found[1], found[2], "fraction") if found[2].strip("0") else RawBlock(found[1])
        )
    if re.fullmatch(rf"(?=.*[{CAPS}])[{CAPS}]?[0-9]{{0,9}}[{CAPS}]?", text):
        return RawBlock(text)
    if found := re.fullmatch(rf"({_LENGTH})[ :]?({NAME}|#)?", text):
        return RawBlock(found[1], found[2] or "")
    found = re.fullmatch(rf"({NAME})[ :]?({_LENGTH})|([0-9]{{1,3}}):([0-9]{{1,3}})", text)
    return found and _pair(*filter(None, found.groups()))


@lru_cache(maxsize=2048)
def _plain_block(length: int) -> RawBlock | None:
    return RawBlock(str(length)) if abs(length) < 10**9 else None


def _pair(one: object, other: object) -> RawBlock | None:
    texts = [str(part) for part in (one, other) if type(part) in (int, str)]
    numbers = [text for text in texts if re.fullmatch(_LENGTH, text)]
    if len(numbers) == 2:
        return RawBlock(numbers[0], numbers[1], "order")
    names = [text for text in texts if text and text not in numbers]
    is_named = len(numbers) == len(names) == 1 and not re.match(r"-?\d", names[0])
    return RawBlock(numbers[0], names[0]) if is_named else None


def _object_block(fields: dict[str, object]) -> RawBlock | None:
    try:
        # Most blocks are just like an earlier one. The types keep True apart from 1.
        return _known_block(*fields.items(), types=tuple(map(type, fields.values())))
    except TypeError:
        return _block_of_fields(fields)


@lru_cache(maxsize=2048)
def _known_block(*fields: tuple[str, object], types: object) -> RawBlock | None:
    return _block_of_fields(dict(fields))


def _block_of_fields(fields: dict[str, object]) -> RawBlock | None:
    """Reads an object as a block.

    Any field that is neither its length nor irrelevant may be its colour.
    """
    rest = {
        key: value
        for key, value in fields.items()
        if value is not None and not isinstance(value, bool)
        if re.fullmatch(_COLOR_KEY, key) or not re.fullmatch(_IRRELEVANT_KEY, key)
    }
    key = next((key for key in rest if re.fullmatch(_LENGTH_KEY, key)), None)
    if key is None:
        # The only key may be the colour, as in `{"red": 3}`.
        return _pair(*next(iter(rest.items()))) if len(rest) == len(fields) == 1 else None
    block = _block(rest.pop(key))
    if not (block and rest):
        return block
    if colors := [value for key, value in rest.items() if re.fullmatch(_COLOR_KEY, key)]:
        return RawBlock(block.length, _color_name(colors[0]))
    strange = [key for key in rest if not re.fullmatch(_ID_KEY, key)]
    return RawBlock(
        block.length,
        " ".join(str(rest[key]) for key in strange or rest),
        min(strange, default="id"),
    )


def _color_name(value: object) -> str:
    return (isinstance(value, list | dict) and shade_of(value, {})) or str(value)


def with_colors(clues: Sequence[RawClue], colors: object) -> list[RawClue] | None:
    """Colours the blocks from a separate list, or returns None if that does not match them."""
    if not (isinstance(colors, list) and len(colors) == len(clues)):
        return None
    colored: list[RawClue] = []
    for clue, names in zip(clues, colors, strict=True):
        if isinstance(clue, str) or not isinstance(names, list):
            return None
        blocks = [block for block in clue if block.length != "0"]
        if len(names) not in (len(clue), len(blocks)):
            return None
        named = zip(clue if len(names) == len(clue) else blocks, names, strict=True)
        colored.append([RawBlock(block.length, _color_name(name)) for block, name in named])
    return colored


def lettered_lists(
    lists: Sequence[Sequence[RawClue]], shades: Mapping[str, str], line: int
) -> Iterator[LetteredLists]:
    """Yields the ways to read the blocks of a puzzle's lists."""
    for way, assumed in _colorings(lists, line):
        if len({block.color for block in _blocks_in(way)}) <= MAX_COLORS + 1 or not assumed:
            yield _lettered(way, shades, line, assumed)


def _colorings(lists: _Lists, line: int) -> Iterator[tuple[_Lists, Assumptions]]:
    blocks = _blocks_in(lists)
    doubts = {block.doubt for block in blocks} - {""}
    if not doubts:
        yield lists, ()
    elif "fraction" in doubts:
        first = next(block for block in blocks if block.doubt == "fraction")
        fault = ParseError(f"{first.length}.{first.color} is not a whole number", line)
        paired = _changed(lists, lambda block: RawBlock(block.length, block.color or "0"))
        yield paired, assume.DOUBTFUL_PAIRS.made(line, fault, order=ORDERS[0])
    elif "order" in doubts:
        turned = _changed(lists, lambda one: RawBlock(one.color, one.length) if one.doubt else one)
        for order, way in zip(ORDERS, (lists, turned), strict=True):
            blocks = _blocks_in(way)
            is_sensible = all(block.color != UNKNOWN for block in blocks)
            if is_sensible and any(block.length != "0" for block in blocks):
                yield way, assume.PAIRS.made(order=order)
    else:
        varies = len({block.color for block in blocks}) > 1
        if varies:
            yield lists, assume.FIELD_IS_COLOR.made(line, field=quoted(min(doubts)))
        if not varies or doubts == {"id"}:
            yield (
                _changed(lists, lambda block: RawBlock(block.length)),
                assume.FIELD_IS_IRRELEVANT.made(),
            )


def _blocks_in(lists: _Lists) -> list[RawBlock]:
    return [
        block for clues in lists for clue in clues if not isinstance(clue, str) for block in clue
    ]


def _changed(lists: _Lists, change: Callable[[RawBlock], RawBlock]) -> _Lists:
    return [
        [clue if isinstance(clue, str) else list(map(change, clue)) for clue in clues]
        for clues in lists
    ]


def _lettered(
    lists: Sequence[Sequence[RawClue]], shades: Mapping[str, str], line: int, assumed: Assumptions
) -> LetteredLists:
    clues = [clue for clues in lists for clue in clues]
    typed = [clue for clue in clues if isinstance(clue, str)]
    words = [word for text in typed for word in re.findall(NAME, text)]
    blocks = _blocks_in(lists)
    names = [*dict.fromkeys([*(block.color for block in blocks if block.length != "0"), *words])]
    # An undeclared letter is left to the check that both lists have it.
    are_letters = all(is_letter(name) and name not in shades for name in names if name)
    names = [name for name in names if name not in ("", FILLED)]
    palette = palette_for(names, shades)
    color_first = bool(words) and comes_first(typed, words)

    def item(clue: RawClue) -> Item:
        if isinstance(clue, str):
            return item_of((line, respelt(clue, palette.letters, color_first) if words else clue))
        letters = palette.letters
        text = ",".join([block.length + letters.get(block.color, "") for block in clue]) or "0"
        text = UNKNOWN + FILLED if text.strip("0,") == UNKNOWN else text
        return Item(line, Kind.NUMBERS, text, text)

    items = [list(map(item, clues)) for clues in lists]
    lost = lost_background(background_in(dict(shades), names))
    return LetteredLists(items, {} if are_letters else palette.colors, assumed, lost)
