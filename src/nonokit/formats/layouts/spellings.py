"""How a clue is spelt: plainly, padded with zeros, after its count, or after its number."""

from collections.abc import Iterator, Sequence

from nonokit.clues import Clue
from nonokit.errors import ParseError
from nonokit.formats.layouts.drafts import Body, Guess, Typed
from nonokit.formats.layouts.lines import Kind, blocks_in

_FEW, _MOST_SLIPS = 4, 0.15


def spellings(body: Body, letters: str) -> Iterator[tuple[list[Typed], Guess]]:
    """Each line's clue, in every spelling that the lines allow. `letters` are known colours."""
    places = [at for at, item in enumerate(body.items) if item.kind is Kind.NUMBERS]
    lines = [body.items[at].line for at in places]
    written = [blocks_in(body.items[at].text, body.items[at].line, letters) for at in places]

    def typed(clues: Sequence[Clue | None]) -> list[Typed]:
        found = [Typed(item.line, item.kind, (), 0) for item in body.items]
        for at, line, clue in zip(places, lines, clues, strict=True):
            clue = clue and _without_padding(clue)
            found[at] = Typed(line, Kind.NUMBERS, clue, sum([length for length, _ in clue or ()]))
        return found

    # So many lines do not follow a pattern by chance, so a few that break it are slips.
    is_telling = len(written) >= 2 * _FEW and _longer_than(2, written) >= _FEW
    plain, prefixed = body.guess, []
    for slips, words, cause in (
        (_miscounted(written), "its count of blocks", "this line's count of blocks is wrong"),
        (_misnumbered(written), "its number", "this line's number is out of turn"),
    ):
        if slips == []:
            prefixed.append(words)
        elif slips and is_telling and len(slips) <= _MOST_SLIPS * len(written):
            plain = plain.also(doubt=0, objection=ParseError(cause, lines[slips[0]]))
    yield typed(written), _with_padding(written, lines, plain)
    for words in prefixed:
        rest = [clue and clue[1:] for clue in written]
        is_chance = _longer_than(1, written) < 2 * _FEW
        objection = ParseError(f"this may start with {words}", lines[0]) if is_chance else None
        guess = body.guess.also(f"each line starts with {words}", 2, objection)
        yield typed(rest), _with_padding(rest, lines, guess.borne_out(is_telling))


def _longer_than(numbers: int, clues: Sequence[Clue | None]) -> int:
    return sum(len(clue or ()) > numbers for clue in clues)


def _without_padding(clue: Clue) -> Clue:
    while clue and not clue[-1].length:
        clue = clue[:-1]
    start = next((at for at, block in enumerate(clue) if block.length), 0)
    return clue[start:]


def _with_padding(clues: Sequence[Clue | None], lines: Sequence[int], guess: Guess) -> Guess:
    padded = [
        line
        for clue, line in zip(clues, lines, strict=True)
        if clue and len(clue) > 1 and not (clue[0].length and clue[-1].length)
    ]
    if not padded:
        return guess
    # One `1 0` among clues of every length is more likely a 10 that came apart.
    ended = all(clue and not clue[-1].length for clue in clues)
    even = len(padded) > 1 and len({len(clue) for clue in clues if clue and len(clue) > 1}) <= 2
    objection = ParseError(
        "this clue has a 0 beside other numbers, but 0 means an empty line", padded[0]
    )
    return guess.also(
        "zeros beside other numbers are padding", 0, None if ended or even else objection
    )


def _miscounted(clues: Sequence[Clue | None]) -> list[int] | None:
    """The clues that do not start with their counts, or None if too few have anything to count."""
    if _longer_than(1, clues) < _FEW:
        return None
    return [
        at
        for at, clue in enumerate(clues)
        if clue and clue[0].length not in (len(clue) - 1, len(_without_padding(clue[1:])))
    ]


def _misnumbered(clues: Sequence[Clue | None]) -> list[int] | None:
    """Likewise. The numbers start at 0 or 1, and may start again once, for the second list."""
    firsts = [clue[0].length if clue else -1 for clue in clues]
    if _longer_than(1, clues) < _FEW or firsts[0] not in (0, 1):
        return None
    breaks = [at for at in range(1, len(firsts)) if firsts[at] != firsts[at - 1] + 1]
    restart = next((at for at in breaks if firsts[at] == firsts[0]), None)
    return [at for at in breaks if at != restart]
