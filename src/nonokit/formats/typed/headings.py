"""Which lines of a text are the headings of its two lists."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from nonokit.caps import CAPS
from nonokit.errors import ParseError
from nonokit.formats.spelling.variant_blocks import as_numbers
from nonokit.formats.spelling.words import Heading, date_in, heading, size_in
from nonokit.formats.typed.lines import CLUES, PADDING, Item, Kind, fault_in, item_of

_WORDED = (Kind.PROSE, Kind.COMMENT)
CREDIT = r"(?i)(title|author|copyright|licen[cs]e)(?: *: *(.*)| *=? *\"(.*?)\"?)"


class HeadingAt(NamedTuple):
    at: int
    heading: Heading


def name_and_rest(text: str) -> tuple[str, str]:
    """Returns the words that start a line, and the numbers that follow them."""
    name = re.match(rf"[\[(]?(?:[^\d\[({{?{CAPS}]|[\[(](?=[^\W\d]))*", text)
    assert name
    return name[0], text[name.end() :]


def with_clues_apart(items: Sequence[Item]) -> list[Item]:
    """Returns the same lines, but with the clues that follow a heading on its line put below it."""
    items = _numbered_apart(_labels_apart(items))
    found: list[Item] = []
    for item in items:
        name, rest = name_and_rest(item.text) if item.kind is Kind.PROSE else ("", "")
        named = rest and heading(name)
        if named and named.bare and not is_count(rest) and not re.match(CREDIT, item.text):
            clues = item_of((item.line, rest))
            if date_in(rest) and re.match(r"\d+\W", rest):
                raise fault_in(clues)
            if clues.kind is Kind.NUMBERS or not size_in(item.text):
                found += [item._replace(text=name.strip(PADDING)), clues]
                continue
        found.append(item)
    return found


def is_count(text: str) -> bool:
    """Whether what follows a heading only says how many clues it has."""
    if as_numbers(text) != text:
        return False
    count = r"(?:1 ?(?:-|to|\.\.) ?)?\d+"
    return bool(re.fullmatch(rf"\({count}\)\W*|{count}[^\w\]]*|\(?\d+ [^\W\d]+\W*", text))


def clue_after(item: Item) -> Item | None:
    """Returns the numbers at the end of a heading's line, if they could be a clue."""
    name, rest = name_and_rest(item.text)
    is_clue = re.fullmatch(r"[\[({]*\d[\d\s,;.\[\](){}]*", as_numbers(rest))
    if item.kind is not Kind.PROSE or not is_clue:
        return None
    is_marked = re.search(r"[:=,;\t]\s*$", name) or ((named := heading(name)) and named.bare)
    is_in_words = rest.isdigit() and not is_marked
    if is_in_words or re.fullmatch(r"\(\d+\)", rest):
        return None
    return item_of((item.line, rest))


def bullets_joined(items: Sequence[Item]) -> Sequence[Item]:
    """Joins each clue of a YAML list of lists, which has a number on each line, into one line."""
    if not any(item.text.startswith("- - ") for item in items):
        return items
    joined: list[Item] = []
    indent = 0
    for item in items:
        depth = len(item.raw) - len(item.raw.lstrip())
        if (
            joined
            and item.text.startswith("- ")
            and joined[-1].kind is Kind.NUMBERS
            and depth > indent
        ):
            joined[-1] = joined[-1]._replace(text=joined[-1].text + item.text[1:])
        else:
            joined.append(item._replace(text=item.text.replace("- - ", "")))
            indent = depth
    return joined


def _labels_apart(items: Sequence[Item]) -> Sequence[Item]:
    """Turns lines that each have a label, as `Row 2: 1 3` does, into two headed lists."""
    lists: dict[str, list[Item]] = {}
    places = []
    for at, item in enumerate(items):
        name, rest = name_and_rest(item.text) if item.kind is Kind.PROSE else ("", "")
        if rest and (named := heading(name)) and named.bare:
            rest = re.sub(r"^(\d+)[\])]\s*[:=]", r"\1:", rest)
            lists.setdefault(named.axis, []).append(Item(item.line, Kind.NUMBERS, rest, rest))
            places.append(at)
    if len(lists) < 2 or len(places) < 5:
        return items
    for item in items[places[0] : places[-1]]:
        if item.kind is Kind.NUMBERS:
            # Unlabelled clues lie between the labels, so those are rulers or repeated headings.
            return items
        if item.kind is Kind.PROSE and not heading(name_and_rest(item.text)[0]):
            raise fault_in(item)
    above = [
        item for item in items[: places[0]] if not (heading(item.text) and item.kind is Kind.PROSE)
    ]
    for axis, clues in lists.items():
        above += [Item(clues[0].line, Kind.PROSE, f"{axis}s", ""), *clues]
    return [*above, *items[places[-1] + 1 :]]


def _numbered_apart(items: Sequence[Item]) -> Sequence[Item]:
    """Drops the `2:` or `2)` before each clue, which is its number or its count of blocks."""
    labels = {
        at: (int(found[1]), found[2].strip(PADDING))
        for at, item in enumerate(items)
        if item.kind is Kind.NUMBERS and (found := re.match(r"([0-9]{1,4}) *[:)=](.*)", item.text))
    }
    if any(
        label != len(re.findall(r"[1-9]\d*", as_numbers(rest))) for label, rest in labels.values()
    ):
        for (_, (last, _)), (at, (label, _)) in pairwise(labels.items()):
            if label not in (last + 1, 0, 1):
                raise ParseError(
                    f"this line is numbered {label}, but follows {last}", items[at].line
                )
    texts = {at: rest or "0" for at, (_, rest) in labels.items()}
    return [
        item._replace(text=texts[at], raw=texts[at]) if at in texts else item
        for at, item in enumerate(items)
    ]


def headings_in(items: Sequence[Item]) -> list[HeadingAt]:
    """Finds the headings. There may be one for each list, just one, or none."""
    found = _possible_headings(items)
    bare = [one for one in found if one.heading.bare]
    uncommented = [one for one in bare if items[one.at].kind is Kind.PROSE]
    # The surest headings are tried first, since a title or a remark may happen to mention rows.
    tiers = [_above_clues(tier, items) for tier in (uncommented, bare, found)]
    for tier in tiers:
        if _is_pair(tier):
            return tier
    named, or_commented = ([one for one in tier if one.heading.named] for tier in tiers[:2])
    axes = [one.heading.axis for one in named]
    if again := next((one for at, one in enumerate(named) if axes[at] in axes[:at]), None):
        raise ParseError("this heading comes a second time", items[again.at].line)
    return named or (or_commented if len(or_commented) == 1 or _is_pair(or_commented) else [])


def _is_pair(found: Sequence[HeadingAt]) -> bool:
    return len(found) == 2 and found[0].heading.axis != found[1].heading.axis


def _possible_headings(items: Sequence[Item]) -> list[HeadingAt]:
    found = [
        HeadingAt(at, named)
        for at, item in enumerate(items)
        if item.kind in _WORDED
        and not re.match(CREDIT, item.text)
        and (named := heading(item.text))
    ]
    sizes = {at: size for at, _ in found if (size := size_in(items[at].text))}
    only_sizes = {at for at, size in sizes.items() if size.height and size.width}
    # In `rows 4` and then `columns 6`, each is a size and neither a heading.
    for (one, _), (other, _) in pairwise(found):
        if one in sizes and other in sizes and not any(i.kind in CLUES for i in items[one:other]):
            only_sizes |= {one, other}
    return [one for one in found if one.at not in only_sizes]


def _above_clues(found: Sequence[HeadingAt], items: Sequence[Item]) -> list[HeadingAt]:
    ends = [one.at for one in found[1:]] + [len(items)]
    return [
        one
        for one, end in zip(found, ends, strict=False)
        if any(item.kind in CLUES for item in items[one.at : end])
    ]
