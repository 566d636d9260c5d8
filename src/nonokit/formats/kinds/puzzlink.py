"""puzz.link: links, which hold their clues and are never fetched, and the site's `pzprv3` files."""

import re
from collections.abc import Iterator

from nonokit.clues import BLOT
from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.formats.base import Format, Found, TextLine, deferred, unsupported_variant
from nonokit.formats.spelling.numbers import checked_side, lengths, whole_number
from nonokit.grid import BLANK, FILLED, UNKNOWN
from nonokit.puzzle import Puzzle
from nonokit.variants import Variant

_SKIPS = "ghijklmnopqrstuvwxyz"
_BLOT, _BLOT_IN_FILE = ".", "-2"
# A link has the site and any options, the genre, a variant's flags, the size and the clues.
_LINK = r"(?:[^\s?]*\?)?(?:\w+=\w+&)*([a-z_]+)(?:/v:[^/\s]*)?(?:/[a-z]+)?/(\d+)/(\d+)/(\S*)"
_MARKS = {"#": FILLED, "+": BLANK}


def _read(lines: Iterator[TextLine]) -> Found:
    return deferred(_read_one, _parts(lines))


def _parts(lines: Iterator[TextLine]) -> Iterator[list[TextLine]]:
    """A link has a line to itself, and a file runs on to the next file or link."""
    file: list[TextLine] = []
    for number, text in lines:
        text = text.strip()
        if file and (text.startswith("pzprv3") or re.fullmatch(_LINK, text)):
            yield file
            file = []
        if text and (file or text.startswith("pzprv3")):
            file.append((number, text))
        elif text:
            yield [(number, text)]
    if file:
        yield file


def _read_one(part: list[TextLine]) -> Puzzle:
    return _file(part) if part[0][1].startswith("pzprv3") else _link(part)


def _slots(size: int) -> int:
    return (size + 1) // 2


def _check_genre(genre: str, line: int) -> None:
    if genre not in ("nonogram", "nonogram_edit", "nonogram_play"):
        raise unsupported_variant(f"the rules of {quoted(genre)}", line)


def _link(part: list[TextLine]) -> Puzzle:
    line, text = part[0]
    match = re.fullmatch(_LINK, text)
    if not match:
        raise ParseError("this is not a link such as https://puzz.link/p?nonogram/3/3/...", line)
    _check_genre(match[1], line)
    width, height = checked_side(match[2], "width", line), checked_side(match[3], "height", line)
    sizes = [_slots(height)] * width + [_slots(width)] * height
    values = _values(match[4].partition("&")[0].rstrip("/"), sum(sizes), line)
    clues, at = [], 0
    # Each line's slots run from the grid outwards.
    for size in sizes:
        clues.append([n for n in reversed(values[at : at + size]) if n is not None])
        at += size
    return Puzzle(clues[width:], clues[:width])


def _values(data: str, room: int, line: int) -> list[int | str | None]:
    values: list[int | str | None] = []
    for match in re.finditer(r"-[0-9a-f]{2}|\+[0-9a-f]{3}|.", data):
        code = match[0]
        if len(values) >= room:
            raise ParseError("the link has more clues than its size allows", line)
        if code in _SKIPS:
            values += [None] * (_SKIPS.index(code) + 1)
        elif code == _BLOT:
            values.append(UNKNOWN)
        elif len(code) > 1 or code in "0123456789abcdef":
            values.append(int(code.lstrip("-+"), 16))
        else:
            raise ParseError(f"the link has {quoted(code)}, which stands for no clue", line)
    return values


def _file(part: list[TextLine]) -> Puzzle:
    lines = [(number, piece) for number, text in part for piece in text.split("/")]
    start = lines[0][0]
    if len(lines) < 4:
        raise ParseError("a pzprv3 file needs a genre, a height and a width", start)
    _check_genre(lines[1][1], lines[1][0])
    height, width = (
        checked_side(lines[2][1], "height", start),
        checked_side(lines[3][1], "width", start),
    )
    top, left = _slots(height), _slots(width)
    board = [text.split() for _, text in lines[4 : 4 + top + height]]
    if len(board) < top + height or any(len(row) != left + width for row in board):
        raise ParseError(f"the board must be {top + height} lines of {left + width} items", start)

    def clue(tokens: list[str]) -> list[int | str]:
        words = [token.removeprefix("c") for token in tokens if token != "."]
        return [UNKNOWN if word == _BLOT_IN_FILE else whole_number(word, start) for word in words]

    rows = [clue(row[:left]) for row in board[top:]]
    columns = [clue([row[left + c] for row in board[:top]]) for c in range(width)]
    saved = ["".join(_MARKS.get(token, UNKNOWN) for token in row[left:]) for row in board[top:]]
    return Puzzle(rows, columns, saved=saved if "".join(saved).strip(UNKNOWN) else None)


def _write(puzzle: Puzzle) -> str:
    codes = []
    for clues, size in (puzzle.columns, puzzle.height), (puzzle.rows, puzzle.width):
        for clue in lengths(clues):
            if len(clue) > _slots(size) or max(clue, default=0) > 0xFFF:
                raise PuzzleError("puzzlink has no room for a clue that is so long for its line")
            codes += [_code(length) for length in reversed(clue)]
            codes.append(" " * (_slots(size) - len(clue)))
    data = re.sub(" {1,20}", lambda gap: _SKIPS[len(gap[0]) - 1], "".join(codes))
    return f"https://puzz.link/p?nonogram/{puzzle.width}/{puzzle.height}/{data}\n"


def _code(length: int) -> str:
    if length == BLOT:
        return _BLOT
    return f"{length:x}" if length < 16 else f"-{length:x}" if length < 256 else f"+{length:x}"


FORMAT = Format(_read, _write, ("clues", Variant.BLOTS), between="")
