"""Logic-program facts, one for each block: `row(2, 1, 3).` is row 2's first block, of length 3.

A fourth argument is the block's colour. Lines and blocks may count from 0 or from 1.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nonokit.clues import Axis
from nonokit.errors import ParseError, quoted
from nonokit.formats.arbiter import assumptions as assume
from nonokit.formats.arbiter.assumptions import Assumptions
from nonokit.formats.arbiter.candidates import Candidates, as_candidate
from nonokit.formats.arbiter.scoring import best_reading
from nonokit.formats.base import Format, Found, Reading, TextLine
from nonokit.formats.spelling.blocks import ORDERS, palette_for
from nonokit.formats.spelling.numbers import checked_side, whole_number
from nonokit.formats.spelling.words import Size, heading, says_answer, size_in
from nonokit.grid import FILLED
from nonokit.palette import MAX_COLORS
from nonokit.puzzle import Puzzle

_FACT = r"(\w+)\(([\w\s,\"]*)\)"
_RANGE = r"(\w+)\(([01])\.\.(\d+)\)"


class _Block(NamedTuple):
    axis: Axis
    number: int
    place: int
    rest: list[str]
    """The block's length and any colour, in either order."""
    line: int


def _read(lines: Iterator[TextLine]) -> Found:
    blocks, size = list[_Block](), Size()
    for line, statement in _statements(lines):
        if block := _block_in(statement, line):
            blocks.append(block)
        elif stated := _size_in(statement):
            size = size.merged(stated)
        elif re.fullmatch(r"\w+\([\w\s]*(?:,[\w\s]*)*,\s*\d+\s*(?:,[\w\s]*)*\)", statement):
            if not says_answer(statement):
                raise ParseError(f"{quoted(statement)} is not a block, nor the size", line)
        elif re.match(r"\w+\(\s*\d+\s*,", statement) and ":-" not in statement:
            raise ParseError(f"{quoted(statement)} is not a fact such as row(1, 1, 3)", line)
    for axis in "row", "column":
        if not any(block.axis == axis for block in blocks):
            raise ParseError(f"there is no fact for a {axis}'s block", 1)
    yield best_reading(_candidates(blocks, size))


def _statements(lines: Iterator[TextLine]) -> Iterator[TextLine]:
    code = "\n".join(text for _, text in lines)
    code = re.sub(r"(?s)%\*.*?\*%|/\*.*?\*/|%[^\n]*", lambda m: "\n" * m[0].count("\n"), code)
    line = 1
    for statement in re.split(r"(?<!\.)\.(?!\.)", code):
        start = statement[: len(statement) - len(statement.lstrip())]
        yield line + start.count("\n"), statement.strip()
        line += statement.count("\n")


def _block_in(statement: str, line: int) -> _Block | None:
    if not (found := re.fullmatch(_FACT, statement)):
        return None
    name, words = found[1], [word.strip().strip('"') for word in found[2].split(",")]
    if not heading(name):
        name, *words = words
    if not ((named := heading(name)) and len(words) in (3, 4) and words[0].isdigit()):
        return None
    number, place = (whole_number(word, line) for word in words[:2])
    return _Block(named.axis, number, place, words[2:], line)


def _size_in(statement: str) -> Size | None:
    if found := re.fullmatch(_RANGE, statement):
        return size_in(f"{found[1]} {int(found[3][:7]) + 1 - int(found[2])}")
    if re.fullmatch(r"#const\s+\w+\s*=\s*\d+|\w+\(\d+(?:,\s*\d+)?\)", statement):
        size = size_in(statement.removeprefix("#const").strip().replace("_cnt", ""))
        is_square = size and size.sides and size.sides[0] == size.sides[1]
        return Size(*size.sides) if size and size.sides and is_square else size
    return None


def _candidates(blocks: Sequence[_Block], size: Size) -> Candidates:
    if odd := next((block for block in blocks if len(block.rest) != len(blocks[0].rest)), None):
        raise ParseError("this fact does not have as many arguments as the first", odd.line)
    first_place = min(block.place for block in blocks if block.rest != ["0"] or len(blocks) < 3)
    # A program that counts its blocks from 0 counts its lines so too, unless the size says not.
    starts = {0} if any(block.number == 0 for block in blocks) else {min(first_place, 1), 1}
    places = [at for at in range(len(blocks[0].rest)) if all(b.rest[at].isdigit() for b in blocks)]
    places = [
        at
        for at in places
        if len({block.rest[at - 1] for block in blocks}) <= MAX_COLORS or len(places) == 1
    ]
    for at in places:
        assumed = assume.PAIRS.made(order=ORDERS[at]) if len(places) > 1 else ()
        try:
            yield as_candidate(
                _reading(blocks, size, _start(blocks, size, starts), at, assumed), True
            )
        except ParseError as error:
            yield error
    odd = next((block for block in blocks if not block.rest[-1].isdigit()), blocks[0])
    yield ParseError("this fact has no length for its block", odd.line)


def _start(blocks: Sequence[_Block], size: Size, starts: set[int]) -> int:
    sides = {"row": size.height, "column": size.width}
    reaches_end = any(block.number == sides[block.axis] for block in blocks)
    return max(starts) if reaches_end or not any(sides.values()) else min(starts)


def _reading(
    blocks: Sequence[_Block], size: Size, start: int, at: int, assumed: Assumptions
) -> Reading:
    """`at` is the length's place among the last arguments."""
    colored = [block for block in blocks if len(block.rest) > 1 and block.rest[at] != "0"]
    palette = palette_for([block.rest[1 - at] for block in colored], {})
    lists = []
    for axis, stated in ("row", size.height), ("column", size.width):
        own = [block for block in blocks if block.axis == axis]
        if not stated:
            assumed += assume.SIZE_BY_LAST_CLUE.made(axis=axis)
        count = stated or max(block.number for block in own) + 1 - start
        clues: list[list[tuple[int, str]]] = [
            [] for _ in range(checked_side(count, f"number of {axis}s", own[0].line))
        ]
        for block in _in_turn(own):
            if not 0 <= block.number - start < count:
                raise ParseError(f"there are only {count} {axis}s", block.line)
            if length := whole_number(block.rest[at], block.line):
                letter = palette.letters[block.rest[1 - at]] if len(block.rest) > 1 else FILLED
                clues[block.number - start].append((length, letter))
        lists.append(clues)
    return Reading(Puzzle(*lists, palette=palette.colors), assumed)


def _in_turn(blocks: Sequence[_Block]) -> Iterator[_Block]:
    """Yields the blocks in order, line by line, and refuses any that is repeated or skipped."""
    last = None
    for block in sorted(blocks, key=lambda block: (block.number, block.place)):
        expected = [last.place + 1] if last and last.number == block.number else [0, 1]
        if block.place not in expected:
            cause = f"this is block {block.place} of its line, where {expected[-1]} should be"
            raise ParseError(cause, block.line)
        yield (last := block)


FORMAT = Format(_read)
