"""Readings in which a line of text is not one clue: a whole list, or a slice of every clue."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby

from nonokit.clues import Axis
from nonokit.formats.arbiter import assumptions as assume
from nonokit.formats.arbiter.assumptions import Assumptions
from nonokit.formats.spelling.sections import without_ends
from nonokit.formats.spelling.variant_blocks import as_numbers
from nonokit.formats.typed.intermediate import Body
from nonokit.formats.typed.lines import PADDING, Item, Kind, count_numbers, item_of
from nonokit.formats.typed.printed_layout import clue_item
from nonokit.formats.typed.tables import table_of

_GROUP = r"[\[({]([^][(){}]*)[\])}]"
# These signs may separate the clues on a line.
_JOINTS = {
    "/": "slashes",
    "|": "bars",
    ";": "semicolons",
    "\t": "tabs",
    "  ": "wide gaps",
    ",": "commas",
    " ": "spaces",
}

Split = Callable[[str], list[str] | None]
"""A function that gives each clue of a line, or None if the line is not written that way."""


def rearrangements(body: Body) -> Iterator[Body]:
    """Yields the body as it stands, and then in each other arrangement that its lines allow."""
    body = _in_brackets(body)
    yield body
    numbers = [item for item in body.items if item.kind is Kind.NUMBERS]
    if len(numbers) == 1 and (parted := _parted(numbers[0])):
        yield from _on_single_lines(body.of_halves(parted[:1], parted[1:]))
    if len(numbers) == 2 and not body.halves():
        yield from _on_single_lines(body.of_halves(numbers[:1], numbers[1:]))
    elif len(numbers) <= 2:
        yield from _on_single_lines(body)
    else:
        yield from _wrapped(body, numbers)
        yield from _running_down(body)


def _in_brackets(body: Body) -> Body:
    """Brackets around each of several clues on a line leave no doubt."""
    bracketed = [item for item in body.items if item.kind is Kind.NUMBERS and item.text[0] in "[({"]
    if not any(len(re.findall(_GROUP, item.text)) > 1 for item in bracketed):
        return body
    numbers = [item for item in body.items if item.kind is Kind.NUMBERS]
    is_a_list_each = len(numbers) == 2 and not body.halves()
    halved = body.of_halves(numbers[:1], numbers[1:]) if is_a_list_each else body
    return _split(halved, _groups) or body


def _groups(text: str) -> list[str] | None:
    """Anything outside the brackets, as in `[[1]] * 2`, means that this is not a plain list."""
    groups = re.findall(_GROUP, text)
    is_stray = groups and re.search(r"[^][(){}\s,;.|/\"']", re.sub(_GROUP, "", text))
    return None if is_stray else groups or [text]


def _parted(item: Item) -> list[Item] | None:
    """Splits a line that holds both lists, at a sign between them that occurs nowhere else."""
    for sign in "|;/#&:":
        if item.text.count(sign) == 1 == as_numbers(item.text).count(sign):
            return [item_of((item.line, part)) for part in item.text.split(sign)]
    return None


def _on_single_lines(body: Body) -> Iterator[Body]:
    lines = [item.text for item in body.items if item.kind is Kind.NUMBERS]
    text = " ".join(lines)
    ways: list[tuple[Assumptions, Split]] = []
    for joint, signs in _JOINTS.items():
        kind = assume.WEAK_SIGNS_DIVIDE_CLUES if joint in ", " else assume.SIGNS_DIVIDE_CLUES
        only_pads = joint == " " and re.search("[,;/|] ", text)
        if any(joint in line for line in lines) and not only_pads:
            ways.append((kind.made(signs=signs), partial(_at, joint)))
    ways.append((assume.COUNTS_DIVIDE_CLUES.made(), _by_counts))
    ways.append((assume.ZEROS_DIVIDE_CLUES.made(), _by_zeros))
    is_game_id = len(lines) == 1 and re.fullmatch(r"[\d.]*(?:/[\d.]*){3,}", text)
    for assumed, split in ways:
        if unfolded := _split(body, split):
            if is_game_id and body.first is None:
                unfolded, assumed = unfolded._replace(first="column"), assume.ID_WITHOUT_SIZE.made()
            yield unfolded.also(assumed)


def _wrapped(body: Body, numbers: Sequence[Item]) -> Iterator[Body]:
    """Reads a list that runs on over several lines, with two kinds of separator."""
    text = "\n".join(as_numbers(item.text) for item in numbers)
    for joint in "/|;,":
        if joint in text and re.search(r"\d[^\d\n]+\d", re.sub(rf"\s*[{joint}]\s*", "\n", text)):
            line = next(item.line for item in numbers if joint in item.text)
            if unfolded := _split(body, partial(_within, joint)):
                yield unfolded.also(assume.LIST_RUNS_ON.made(line, signs=_JOINTS[joint]))


def _split(body: Body, split: Split) -> Body | None:
    items: list[Item] = []
    for item in body.items:
        text = item.raw.strip(" \t,;") if item.raw.startswith('"') else item.text
        parts = split(text) if item.kind is Kind.NUMBERS else []
        if parts is None:
            return None
        texts = [part.strip(PADDING) or "0" for part in parts]
        items += [Item(item.line, Kind.NUMBERS, text, text) for text in texts] or [item]
    return body._replace(items=items)


def _at(joint: str, text: str) -> list[str]:
    if joint.strip(" "):
        return next(csv.reader([text.strip("|")], delimiter=joint, skipinitialspace=True), [])
    return re.split(f"{joint}+", text)


def _within(joint: str, text: str) -> list[str]:
    return text.strip(joint).split(joint)


def _by_counts(text: str) -> list[str] | None:
    words, clues, at = re.split(r"[\s,;]+", text), [], 0
    while at < len(words) and re.fullmatch("[0-9]{1,3}", words[at]):
        end = at + 1 + int(words[at])
        # After a count of blocks, a lone `?` is one of them.
        clues.append(re.sub(r"^\?$", "?#", " ".join(words[at + 1 : end])))
        at = end
    return clues if at == len(words) else None


def _by_zeros(text: str) -> list[str] | None:
    *clues, rest = re.split(r"(?<![^\s,;])0(?![^\s,;])", text)
    return None if rest else clues


def _running_down(body: Body) -> Iterator[Body]:
    """Reads clues that run down the page, where each line has a number from every column."""
    halves = body.halves() or _two_runs(body.items)
    if not halves:
        return
    turned = [_turned(half) for half in halves]
    # Only the columns' clues are ever printed that way, which says which list is which.
    ways: dict[tuple[int, ...], Axis | None] = {(0,): "column", (1,): "row", (0, 1): None}
    for which, axis in ways.items():
        lists = [turned[i] if i in which else halves[i] for i in (0, 1)]
        if lists[0] and lists[1] and (body.first in (None, axis) or axis is None):
            line = lists[which[0]][0].line
            assumed = (assume.COLUMNS_RUN_DOWN if axis else assume.BOTH_RUN_DOWN).made(
                line, at=line
            )
            if any(sum(item.kind is Kind.NUMBERS for item in halves[i]) == 1 for i in which):
                # One line does not show that it is a list, and not a clue.
                assumed += assume.ONE_LINE_IS_A_LIST.made(line)
            if any(_is_packed(halves[i]) for i in which):
                assumed += assume.TALLEST_COLUMNS_FIRST.made()
            numbers = [item for i in which for item in halves[i] if item.kind is Kind.NUMBERS]
            turned_body = body._replace(first=body.first or axis).using(numbers)
            yield turned_body.also(assumed).of_halves(lists[0], lists[1])


def _is_packed(items: Sequence[Item]) -> bool:
    """Whether the lines differ in length, and yet none has an empty cell."""
    texts = [item.raw for item in items if item.kind is Kind.NUMBERS]
    has_gaps = any(re.search(r"^[\s,;]|[,;\t]$|[,;\t] *[,;\t]|  ", text) for text in texts)
    return not has_gaps and len({count_numbers(text) for text in texts}) > 1


def _two_runs(items: Sequence[Item]) -> tuple[list[Item], list[Item]] | None:
    runs = [list(run) for used, run in groupby(items, lambda i: i.kind is Kind.NUMBERS) if used]
    return (runs[0], runs[1]) if len(runs) == 2 else None


def _turned(items: Sequence[Item]) -> list[Item]:
    """Reads a list down its columns.

    It returns nothing unless the list is wider than it is tall.
    """
    lines = [item for item in items if item.kind is Kind.NUMBERS]
    if not lines or max(len(item.raw) for item in lines) < 2 * len(lines) - 1:
        return []
    columns = zip(*(cells for _, cells in table_of(lines)), strict=True)
    clues = [
        clue_item(lines[0].line, cells) if any(cells) else Item(lines[0].line, Kind.BLANK)
        for cells in columns
    ]
    clues = without_ends(clues, lambda item: item.kind is Kind.BLANK)
    if len(clues) < max(3, len(lines)):
        return []
    return [clue_item(item.line, [item.text]) for item in clues]
