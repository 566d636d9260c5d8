"""Simon Tatham's Pattern: game IDs such as `3x3:2/1/3/1.1/3/1`, links to them, and save files.

Data sets for machine learning leave out an ID's size, and put the answer beside it.
"""

import re
from collections.abc import Iterator

from nonokit.errors import ParseError
from nonokit.formats.arbiter.candidates import Candidates, as_candidate
from nonokit.formats.arbiter.scoring import best_reading
from nonokit.formats.base import Format, Found, Reading, TextLine, deferred
from nonokit.formats.signatures import TASK_ROW
from nonokit.formats.spelling.numbers import checked_side, lengths, puzzle_from, rows_from_cells
from nonokit.grid import BLANK, FILLED, UNKNOWN
from nonokit.puzzle import Puzzle

_LONGEST_SKIP = 25


def _read(lines: Iterator[TextLine]) -> Found:
    return deferred(_read_one, _games(lines))


def _games(lines: Iterator[TextLine]) -> Iterator[list[TextLine]]:
    """Yields the lines of each save file, and each other line that may be an ID."""
    saved: list[TextLine] = []
    for number, text in lines:
        if saved and not re.match(r"(?!SAVEFILE)[A-Z]+ *:", text):
            yield saved
            saved = []
        if saved or text.startswith("SAVEFILE"):
            saved.append((number, text))
        # A line without these signs is a title, or the names of a table's columns.
        elif re.search(r"\d|[:/]\S", text):
            yield [(number, text.strip())]
    if saved:
        yield saved


def _saved_id(part: list[TextLine]) -> str:
    records = {key.strip(): rest for _, text in part for key, _, rest in [text.partition(":")]}
    game, size, clues = (
        records.get(key, "").partition(":")[2].strip() for key in ("GAME", "PARAMS", "DESC")
    )
    if game != "Pattern":
        raise ParseError("this save file is not from the game Pattern", part[0][0])
    return f"{size}:{clues}"


def _sized_by_answer(text: str, cells: int, line: int) -> Candidates:
    """An ID without its size has one clue for each line, and its answer a digit for each cell."""
    clues = [(line, clue) for clue in text.split("/")]
    for width in range(1, len(clues)):
        if width * (len(clues) - width) == cells:
            yield as_candidate(puzzle_from(clues[width:], clues[:width], line))
    yield ParseError(f"no grid has {len(clues)} clues and an answer of {cells} cells", line)


def _read_one(part: list[TextLine]) -> Puzzle | Reading:
    line, text = part[0]
    if text.startswith("SAVEFILE"):
        text = _saved_id(part)
    if row := re.fullmatch(rf"{TASK_ROW}[^/]*", text):
        return best_reading(_sized_by_answer(row[1] or row[4], len(row[2] or row[3]), line))
    if "%" in text:
        from urllib.parse import unquote

        text = unquote(text)
    text = text.rpartition(".html#")[2]
    if re.match(r"\d+(x\d+)?#", text):
        raise ParseError("a random seed holds no clues; copy the game ID, which has a ':'", line)
    if not (match := re.fullmatch(r"(\d+)(?:x(\d+))?:([^,]*)(?:,([a-zA-Z]*))?", text)):
        raise ParseError("this is not a Pattern game ID, such as 3x3:2/1/3/1.1/3/1", line)
    width, height = (
        checked_side(match[1], "width", line),
        checked_side(match[2] or match[1], "height", line),
    )
    if (count := match[3].count("/") + 1) != width + height:
        raise ParseError(f"{width}×{height} calls for {width + height} clues, not {count}", line)
    clues = [(line, clue) for clue in match[3].split("/")]
    givens = _givens(match[4] or "", width, height, line)
    return puzzle_from(clues[width:], clues[:width], line, givens=givens)


def _givens(letters: str, width: int, height: int, line: int) -> list[str] | None:
    size, at = width * height, 0
    cells = {}
    for letter in letters:
        skip = ord(letter.lower()) - ord("a")
        at += skip
        if at > size:
            raise ParseError("the given cells run past the end of the grid", line)
        if skip < _LONGEST_SKIP and at < size:
            cells[at] = FILLED if letter.isupper() else BLANK
            at += 1
    if not cells:
        return None
    return rows_from_cells(
        "".join(cells.get(i, UNKNOWN) for i in range(size)), width, height, "grid", line
    )


def _write(puzzle: Puzzle) -> str:
    clues = "/".join(".".join(map(str, clue)) for clue in lengths(puzzle.columns + puzzle.rows))
    givens = f",{_letters(''.join(puzzle.givens))}" if puzzle.givens else ""
    return f"{puzzle.width}x{puzzle.height}:{clues}{givens}\n"


def _letters(cells: str) -> str:
    letters, skip = [], 0
    for cell in cells:
        if cell != UNKNOWN:
            letters.append(chr(ord("A" if cell == FILLED else "a") + skip))
            skip = 0
        elif (skip := skip + 1) == _LONGEST_SKIP:
            letters.append("z")
            skip = 0
    return "".join(letters) + (chr(ord("a") + skip) if skip else "")


FORMAT = Format(_read, _write, ("clues", "givens"), between="")
