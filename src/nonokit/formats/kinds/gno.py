"""gnonograms' `.gno`: sections under headings such as `[Row clues]`."""

from collections.abc import Iterator
from typing import Any

from nonokit.errors import ParseError
from nonokit.formats.base import Format, Found, TextLine
from nonokit.formats.spelling.numbers import checked_side, clue_lines, one_line, puzzle_from
from nonokit.formats.spelling.sections import non_blank
from nonokit.grid import BLANK, FILLED, UNKNOWN
from nonokit.puzzle import Puzzle

_CODES = {UNKNOWN: "0", BLANK: "1", FILLED: "2"}
_CELLS = {code: cell for cell, code in _CODES.items()}
_NEEDED = {"dim": "Dimensions", "row": "Row clues", "col": "Column clues"}
_GRIDS = {"goal": "Solution grid", "saved": "Working grid"}


def _read(lines: Iterator[TextLine]) -> Found:
    parts, starts = _sections(lines)
    size, rows, columns = (non_blank(parts[key]) for key in _NEEDED)
    if len(size) != 2:
        raise ParseError("the dimensions are the height and the width, a line each", starts["dim"])
    for (line, text), name, key in zip(size, ("height", "width"), ("row", "col"), strict=True):
        if checked_side(text, name, line) != (count := len(non_blank(parts[key]))):
            raise ParseError(f"the {name} is {text}, but {count} clues follow", starts[key])
    title, author, *_ = [*(text for _, text in parts.get("des", ())), "", ""]
    license = " ".join(text for _, text in non_blank(parts.get("lic", ())))
    details: dict[str, Any] = {"title": title, "author": author, "license": license}
    for name, heading in _GRIDS.items():
        grid = [_row(line) for line in non_blank(parts.get(heading[:3].lower(), ()))]
        cells = "".join(grid)
        if cells.strip(UNKNOWN) and (name == "saved" or UNKNOWN not in cells):
            details[name] = grid
    details = {name: value for name, value in details.items() if value}
    yield puzzle_from(rows, columns, starts["dim"], **details)


def _sections(lines: Iterator[TextLine]) -> tuple[dict[str, list[TextLine]], dict[str, int]]:
    """Returns each section's lines and where it starts, by its heading's first three letters."""
    parts: dict[str, list[TextLine]] = {"": []}
    starts, key = {}, ""
    for number, text in lines:
        text = text.strip()
        if not text.startswith("["):
            parts[key].append((number, text))
        elif (key := text[1:4].lower()) in parts and key in _NEEDED:
            raise ParseError(f"[{_NEEDED[key]}] comes a second time", number)
        else:
            parts[key], starts[key] = [], number
    for key, heading in _NEEDED.items():
        if key not in parts:
            raise ParseError(f"there is no [{heading}] section", 1)
    return parts, starts


def _row(line: TextLine) -> str:
    try:
        return "".join(_CELLS[code] for code in line[1].split())
    except KeyError:
        raise ParseError("a cell must be 0 (unknown), 1 (blank) or 2 (filled)", line[0]) from None


def _credit(text: str) -> str:
    return one_line(text).replace("[", "(").replace("]", ")")  # Any `[` would start a heading.


def _write(puzzle: Puzzle) -> str:
    title, author, license = (
        _credit(t or "") for t in (puzzle.title, puzzle.author, puzzle.license)
    )
    text = f"[Description]\n{title}\n{author}\n" if title or author else ""
    text += f"[License]\n{license}\n" if license else ""
    text += f"[Dimensions]\n{puzzle.height}\n{puzzle.width}\n"
    text += f"[Row clues]\n{clue_lines(puzzle.rows, ',')}"
    text += f"[Column clues]\n{clue_lines(puzzle.columns, ',')}"
    for name, heading in _GRIDS.items():
        if grid := getattr(puzzle, name):
            text += f"[{heading}]\n" + "".join(" ".join(_CODES[c] for c in r) + "\n" for r in grid)
    return text


FORMAT = Format(_read, _write, ("clues", "title", "author", "license", *_GRIDS), credit=_credit)
