"""The colours of a typed text: the lines that declare them, and how its blocks name them."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from nonokit.formats.arbiter import assumptions as assume
from nonokit.formats.arbiter.assumptions import Assumption, Assumptions
from nonokit.formats.spelling.blocks import (
    NAME,
    ORDERS,
    comes_first,
    is_letter,
    palette_for,
    respelt,
)
from nonokit.formats.spelling.colors import Palette, rgb_of
from nonokit.formats.spelling.variant_blocks import as_numbers
from nonokit.formats.spelling.words import heading
from nonokit.formats.typed.lines import Item, Kind, count_numbers, item_of
from nonokit.grid import UNKNOWN
from nonokit.palette import MAX_COLORS

_DECLARATION = r"(?i)(?:colou?r\s+)?([^\W\d_]+|\d\d?)(?:\s*[:=]\s*|\s+)(#\w+|[a-z]{3,}|[0-9a-f]{6})"
_LABEL = r"(?:[^\W\d]{3,}[^:=]*|[^\W\d]\d+ *)[:=](?=\s)"
# This matches a letter that does more than end a number, as the `r` of `3r` does.
_NOT_NATIVE = r"(?<![\d?])[^\W\d_]|[^\W\d_]\w"
_HALF = r"(\d{1,3}|\?)"
_PAIR = rf"{_HALF} *: *{_HALF}|[\[(] *{_HALF}[ ,]+{_HALF} *[\])]"
_BARE_PAIR = rf"{_HALF}[ ,\t]+{_HALF}"
_BARE = "0123456789 \t,;."
_NONZERO = frozenset("123456789")
_FEW = 8


class Coloring(NamedTuple):
    """A text's lines, with every block as a length and at most a letter."""

    items: list[Item]
    palette: Mapping[str, str]
    assumed: Assumptions = ()


def colorings(items: Sequence[Item]) -> Iterator[Coloring]:
    """Yields the ways to read a text's blocks. The lines that declare colours are left out."""
    # Most lines are bare numbers, which only a look at all of them can show to be pairs.
    marked = [item for item in items if item.text.strip(_BARE)]
    declared = {item: found for item in marked if (found := _declared_in(item))}
    shades = dict(declared.values())
    items = [item for item in items if item not in declared] if declared else list(items)
    numeric = [item for item in items if item.kind is not Kind.COMMENT and _has_block(item.text)]
    if names := _names_in(numeric):
        yield _by_names(items, numeric, names, shades)
        return
    pairs = [item for item in marked if item not in declared and _is_all(_PAIR, item.text)]
    are_paired = 2 * len(pairs) > len(numeric) > 2 and any(
        count_numbers(item.text) > 2 for item in pairs
    )
    if not (are_paired and ":" in pairs[0].text):
        yield Coloring(items, {name: rgb for name, rgb in shades.items() if is_letter(name)})
    if are_paired:
        yield from _by_numbers(items, pairs, _PAIR, assume.PAIRS, shades)
    elif len(numeric) >= _FEW and all(_is_all(_BARE_PAIR, item.text) for item in numeric[2:]):
        for size_lines in range(3):
            pairs = [item for item in numeric[size_lines:] if _is_all(_BARE_PAIR, item.text)]
            yield from _by_numbers(items, pairs, _BARE_PAIR, assume.DOUBTFUL_PAIRS, shades)


def _declared_in(item: Item) -> tuple[str, str] | None:
    """Returns what a line such as `r = #ff0000` or `color r red` declares."""
    found = item.kind in (Kind.PROSE, Kind.NUMBERS) and re.fullmatch(_DECLARATION, item.text)
    if not found:
        return None
    name, shade = found.groups()
    # "A salmon" and "Title: Gold" declare nothing, but "color a salmon" and "a: salmon" do.
    is_marked = "#" in shade or len(re.split(r"[\s:=]+", item.text)) == 3
    is_sure = is_marked or (is_letter(name) and shade.isalpha() and re.search("[:=]", item.text))
    return (name, rgb) if is_sure and (rgb := rgb_of(shade)) else None


def _has_block(text: str) -> bool:
    return not _NONZERO.isdisjoint(as_numbers(text))


def _is_all(pair: str, text: str) -> bool:
    return not re.sub(pair, "", text).strip(" \t,;[]()") and bool(re.search(pair, text))


def _unlabelled(text: str) -> str:
    """Drops a label such as `Row 2:`."""
    label = re.match(rf"\s*{_LABEL}", text)
    return text[label.end() :] if label and heading(label[0]) else text


def _names_in(numeric: Sequence[Item]) -> list[str]:
    """Returns the words that name colours, unless they are all letters that follow numbers."""
    texts = [_unlabelled(item.text) for item in numeric if item.text.strip(_BARE)]
    if len(texts) < 2:
        return []
    words = [re.findall(NAME, text) for text in texts]
    uses = Counter(word for line in words for word in set(line))
    # A colour is in both lists, so on two lines at least.
    names = {word for word in uses if uses[word] > 1 and (is_letter(word) or not heading(word))}
    lines = [
        (text, line)
        for text, line in zip(texts, words, strict=True)
        if line and names.issuperset(line) and len(line) <= count_numbers(text)
    ]
    are_labels = all(len(line) == 1 and heading(line[0]) for _, line in lines) and any(
        count_numbers(text) > 1 for text, _ in lines
    )
    are_colors = all(map(rgb_of, names)) or 2 * len(lines) > len(numeric)
    is_native = not any(re.search(_NOT_NATIVE, text) for text, _ in lines)
    if are_labels or is_native or not are_colors or len(names) > MAX_COLORS:
        return []
    return [*dict.fromkeys(word for _, line in lines for word in line)]


def _by_names(
    items: Sequence[Item], numeric: Sequence[Item], names: list[str], shades: Mapping[str, str]
) -> Coloring:
    palette = palette_for(names, shades)
    color_first = comes_first([_unlabelled(item.text) for item in numeric], names)
    texts = {}
    for item in numeric:
        clue = _unlabelled(item.raw)
        texts[item] = item.raw.removesuffix(clue) + respelt(clue, palette.letters, color_first)
    assumed = assume.NAMES_ARE_COLORS.made(names=", ".join(names)[:80])
    return Coloring(_with_texts(items, texts), palette.colors, assumed)


def _by_numbers(
    items: Sequence[Item],
    pairs: Sequence[Item],
    pair: str,
    kind: Assumption,
    shades: Mapping[str, str],
) -> Iterator[Coloring]:
    """Where a colour is a number too, only the clues can tell which of the two it is."""

    def numbers(found: re.Match[str]) -> list[str]:
        return [digits for digits in found.groups() if digits]

    for length, order in enumerate(ORDERS):
        blocks = [numbers(found) for item in pairs for found in re.finditer(pair, item.raw)]
        names = {block[1 - length] for block in blocks}
        are_lengths = all(block[length] == UNKNOWN or int(block[length]) for block in blocks)
        if len(names) > MAX_COLORS or UNKNOWN in names or not are_lengths:
            continue
        palette = palette_for(sorted(names), shades)

        def lettered(found: re.Match[str], length: int = length, palette: Palette = palette) -> str:
            return numbers(found)[length] + palette.letters[numbers(found)[1 - length]]

        texts = {item: re.sub(pair, lettered, item.raw) for item in pairs}
        assumed = kind.made(pairs[0].line, order=order)
        yield Coloring(_with_texts(items, texts), palette.colors, assumed)


def _with_texts(items: Sequence[Item], texts: Mapping[Item, str]) -> list[Item]:
    return [item_of((item.line, texts[item])) if item in texts else item for item in items]
