"""How a clue is spelt: plainly, padded with zeros, in unary, or after its count or number."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from nonokit.clues import Clue, shared_block
from nonokit.errors import ParseError
from nonokit.formats.arbiter import assumptions as assume
from nonokit.formats.arbiter.assumptions import Assumptions
from nonokit.formats.typed.intermediate import Body, ClueLine
from nonokit.formats.typed.lines import Kind, blocks_in

_FEW, _MOST_SLIPS = 4, 0.15


def notations(body: Body, letters: str) -> Iterator[tuple[list[ClueLine], Assumptions]]:
    """Yields each line's clue, in every spelling that the lines allow.

    `letters` are known colours.
    """
    places = [at for at, item in enumerate(body.items) if item.kind is Kind.NUMBERS]
    lines = [body.items[at].line for at in places]
    written = [blocks_in(body.items[at].text, body.items[at].line, letters) for at in places]
    has_zeros = any(
        "0" in body.items[at].text and len(clue or ()) > 1
        for at, clue in zip(places, written, strict=True)
    )

    def typed(clues: Sequence[Clue | None]) -> list[ClueLine]:
        measured = map(_measured, clues)
        return [
            ClueLine(line, kind, *next(measured))
            if kind is Kind.NUMBERS
            else ClueLine(line, kind, (), 0)
            for line, kind, _, _ in body.items
        ]

    # So many lines do not follow a pattern by chance, so a few that break it are slips.
    is_telling = len(written) >= 2 * _FEW and _longer_than(2, written) >= _FEW
    plain, prefixed = Assumptions(), []
    for slips, words, cause in (
        (_miscounted(written), "its count of blocks", "this line's count of blocks is wrong"),
        (_misnumbered(written), "its number", "this line's number is out of turn"),
    ):
        if slips == []:
            prefixed.append(words)
        elif slips and is_telling and len(slips) <= _MOST_SLIPS * len(written):
            plain += assume.PREFIX_BY_CHANCE.made(lines[slips[0]], cause=cause)
    if line := has_zeros and _padded_both_ways(written, places, lines):
        raise ParseError("this clue has its zeros on the other side from the one above", line)
    yield typed(written), plain + (_padding(written, lines) if has_zeros else ())
    if line := has_zeros and _gap_in_unary(written, lines):
        yield typed([clue and _from_unary(clue) for clue in written]), assume.UNARY.made(line)
    for words in prefixed:
        rest = [clue and clue[1:] for clue in written]
        is_chance = _longer_than(1, written) < 2 * _FEW
        prefix = assume.PREFIX_ON_FEW_LINES if is_chance else assume.PREFIX
        yield typed(rest), prefix.made(lines[0], prefix=words) + _padding(rest, lines)


# Each candidate reading of a text asks for the same clues again.
@lru_cache(maxsize=2048)
def _measured(clue: Clue | None) -> tuple[Clue | None, int]:
    """Returns a clue without its padding, and the least that its total can be."""
    return clue and _without_padding(clue), sum([abs(length) for length, _ in clue or ()])


def _longer_than(numbers: int, clues: Sequence[Clue | None]) -> int:
    return len([clue for clue in clues if clue and len(clue) > numbers])


def _without_padding(clue: Clue) -> Clue:
    while clue and not clue[-1].length:
        clue = clue[:-1]
    start = next((at for at, block in enumerate(clue) if block.length), 0)
    return clue[start:]


def _padding(clues: Sequence[Clue | None], lines: Sequence[int]) -> Assumptions:
    padded = [
        line
        for clue, line in zip(clues, lines, strict=True)
        if clue and len(clue) > 1 and not (clue[0].length and clue[-1].length)
    ]
    if not padded:
        return ()
    # One `1 0` among clues of every length is more likely a 10 that came apart.
    ended = all(clue and not clue[-1].length for clue in clues)
    even = len(padded) > 1 and len({len(clue) for clue in clues if clue and len(clue) > 1}) <= 2
    return (assume.ZEROS_PAD if ended or even else assume.ZEROS_MAY_PAD).made(padded[0])


def _padded_both_ways(
    clues: Sequence[Clue | None], places: Sequence[int], lines: Sequence[int]
) -> int | None:
    """Finds the line where padding changes sides in a list, as when clues run down the page."""
    # Within one unbroken run of clues, `at - count` stays the same, so it tells the runs apart.
    sides = [
        (at - count, not clue[0].length, line)
        for count, (at, clue, line) in enumerate(zip(places, clues, lines, strict=True))
        if clue and bool(clue[0].length) != bool(clue[-1].length)
    ]
    if not sides or places[-1] - places[0] < len(places) or _gap_in_unary(clues, lines):
        return None
    changes = (new[2] for old, new in pairwise(sides) if old[0] == new[0] and old[1] != new[1])
    return next(changes, None)


def _gap_in_unary(clues: Sequence[Clue | None], lines: Sequence[int]) -> int | None:
    """Finds the first line that has a 0 between two 1s, if every number is 0 or 1."""
    if any(block.length not in (0, 1) or block.capped for clue in clues for block in clue or ()):
        return None
    gaps = (
        line
        for clue, line in zip(clues, lines, strict=True)
        if not all(block.length for block in _without_padding(clue or ()))
    )
    return next(gaps, None)


def _from_unary(clue: Clue) -> Clue:
    runs = ((block, len(list(run))) for block, run in groupby(clue))
    return tuple(shared_block(count, block.color) for block, count in runs if block.length)


def _miscounted(clues: Sequence[Clue | None]) -> list[int] | None:
    """Returns the clues that do not start with their counts, or None if too few have blocks."""
    if _longer_than(1, clues) < _FEW:
        return None
    return [
        at
        for at, clue in enumerate(clues)
        if clue and clue[0].length != len(clue) - 1
        if (len(clue) > 1 and clue[1].length and clue[-1].length)
        or clue[0].length != len(_without_padding(clue[1:]))
    ]


def _misnumbered(clues: Sequence[Clue | None]) -> list[int] | None:
    """Returns the clues that do not start with their numbers, or None if these are not numbered.

    The numbers start at 0 or 1, and may start again once, for the second list.
    """
    firsts = [clue[0].length if clue else -1 for clue in clues]
    if _longer_than(1, clues) < _FEW or firsts[0] not in (0, 1):
        return None
    breaks = [at for at in range(1, len(firsts)) if firsts[at] != firsts[at - 1] + 1]
    restart = next((at for at in breaks if firsts[at] == firsts[0]), None)
    return [at for at in breaks if at != restart]
