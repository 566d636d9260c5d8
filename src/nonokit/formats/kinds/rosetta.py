"""Rosetta Code: a line of rows and a line of columns, with a word a clue and A for 1, B for 2."""

from collections.abc import Iterator
from string import ascii_uppercase

from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.formats.base import Format, Found, Reading, TextLine, deferred, rows_first_by_custom
from nonokit.formats.spelling.numbers import lengths
from nonokit.puzzle import Puzzle

_LENGTHS = {letter: length for length, letter in enumerate(ascii_uppercase, 1)}


def _read(lines: Iterator[TextLine]) -> Found:
    return deferred(_read_one, _pairs(lines))


def _pairs(lines: Iterator[TextLine]) -> Iterator[list[TextLine]]:
    pair: list[TextLine] = []
    for line in lines:
        if line[1].strip():
            pair.append(line)
        if len(pair) == 2 or (pair and not line[1].strip()):
            yield pair
            pair = []
    if pair:
        yield pair


def _read_one(pair: list[TextLine]) -> Reading:
    if len(pair) < 2:
        raise ParseError("a line of columns must follow this line of rows", pair[0][0])
    for number, text in pair:
        if strange := set("".join(text.split())) - set(_LENGTHS):
            raise ParseError(f"{quoted(min(strange))} is not a letter from A to Z", number)
    rows, columns = (([_LENGTHS[c] for c in word] for word in text.split()) for _, text in pair)
    return rows_first_by_custom(Puzzle(rows, columns))


def _write(puzzle: Puzzle) -> str:
    lists = lengths(puzzle.rows), lengths(puzzle.columns)
    if any(not clue or max(clue) > len(_LENGTHS) for clues in lists for clue in clues):
        raise PuzzleError("rosetta cannot hold an empty line or a block longer than 26")
    words = [["".join(ascii_uppercase[n - 1] for n in clue) for clue in clues] for clues in lists]
    return "".join(" ".join(line) + "\n" for line in words)


FORMAT = Format(_read, _write, between="\n")
