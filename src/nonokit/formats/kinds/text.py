"""Clues as people type and paste them: one a line, in two lists."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, pairwise

from nonokit.errors import ParseError
from nonokit.formats.base import (
    PACK,
    Format,
    Found,
    TextLine,
    clue_lines,
    each,
    lengths,
    numbers_in,
    one_line,
    pack,
    puzzle_from,
    trimmed,
    written,
)
from nonokit.formats.unmarked import imbalance, is_sound
from nonokit.puzzle import CREDITS, Puzzle

_HEADING = r"(?i)[\s#*=\[-]*(row|col)(?:umn)?s?(?:[ _]?(?:clue|hint)s?)?(?: *\(\d+\))?[\s:*=\]-]*"
_CREDIT = r"(?i)(title|author|copyright|licen[cs]e) *: *(.*)"
_PADDING = ' \t,;"'
_NUMERIC = "0123456789.-?'" + _PADDING
# Word processors turn a hyphen into a dash, and East Asian keyboards type wide characters.
_PLAIN = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], ord("-")) | {
    code: code - 0xFEE0 for code in range(0xFF0C, 0xFF1C)
}

Lists = tuple[Sequence[TextLine], Sequence[TextLine]]


def _read(lines: Iterator[TextLine]) -> Found:
    return each(_read_one, pack(lines))


def _read_one(part: list[TextLine]) -> Puzzle:
    lines = _single_spaced(trimmed((number, _cells(text)) for number, text in part))
    headings = [i for i, (_, text) in enumerate(lines) if _heading(text)]
    start = next((i for i, (_, text) in enumerate(lines) if not _is_prose(text)), len(lines))
    if headings and (start > headings[0] or len(headings) > 1):
        start = headings[0]
    credits = _credits(lines[:start], dict(part))
    body = [line for line in lines[start:] if _heading(line[1]) or not _is_comment(line[1])]
    if not body:
        raise ParseError("there are no clues", part[0][0])
    puzzle = _headed(body) if headings else _divided(body)
    _refuse_numbering(puzzle, body[0][0])
    _refuse_size(puzzle, body[0][0])
    if start and not headings and not is_sound(puzzle):
        number, text = lines[start - 1]
        if re.search(r"(?i)\d|^#\w|^nan$", text) and not re.match(_CREDIT, text):
            cause = "is this a title or a mistyped clue? Put a blank line below a title"
            raise ParseError(cause, number)
    return puzzle.replace(**credits) if credits else puzzle


def _cells(text: str) -> str:
    """A line without a spreadsheet's padding. A ruled line or a code fence counts as blank."""
    text = (text if text.isascii() else text.translate(_PLAIN)).strip().strip(_PADDING)
    return (
        ""
        if text.startswith(("sep=", "```")) or (len(text) > 1 and not text.strip("-=_"))
        else text
    )


def _single_spaced(lines: list[TextLine]) -> list[TextLine]:
    """Pasting from a page can put a blank line after every line."""
    if len(written(lines)) > 3 and not written(lines[1::2]):
        return lines[::2]
    return lines


def _heading(text: str) -> str | None:
    match = text.strip(_NUMERIC) and re.fullmatch(_HEADING, text)
    return match[1].lower() if match else None


def _is_comment(text: str) -> bool:
    return text.startswith(("# ", "//"))


def _is_prose(text: str) -> bool:
    """Whether a line is surely no clue. A slip such as `1 l` must not pass for a title."""
    if not text.strip(_NUMERIC):
        return not text
    return re.search(r"[^\W\d]{2}|^\d+ ?[x×] ?\d+$|^[#/]+ ?\S", text) is not None


def _credits(lines: list[TextLine], typed: dict[int, str]) -> dict[str, str]:
    lines = written(lines)
    if len(numbers := [line for line in lines if not line[1].strip(_NUMERIC)]) > 1:
        raise ParseError("these clues come before any heading", numbers[0][0])
    found: dict[str, str] = {}
    for number, text in lines:
        if match := re.fullmatch(_CREDIT, typed[number].strip()):
            found[match[1].lower().replace("licence", "license")] = match[2]
        elif not _is_comment(text):
            found.setdefault("title", text)
    return found


def _headed(lines: list[TextLine]) -> Puzzle:
    lists: dict[str | None, list[TextLine]] = {None: []}
    current = None
    for number, text in lines:
        if name := _heading(text):
            if name in lists:
                raise ParseError("this heading comes a second time", number)
            current, lists[name] = name, []
        else:
            lists[current].append((number, text))
    if len(lists) == 2:  # one heading will do, if the other list stands above it
        missing = "col" if current == "row" else "row"
        if not written(lists[None]):
            word = "Columns" if missing == "col" else "Rows"
            raise ParseError(f"there is no list headed '{word}'", lines[-1][0])
        lists[missing] = lists[None]
    return two_lists(lists["row"], lists["col"])


def two_lists(rows: Sequence[TextLine], columns: Sequence[TextLine]) -> Puzzle:
    """The puzzle of two typed lists that are already apart."""
    rows, columns = (
        _single_spaced(trimmed((number, _cells(text)) for number, text in lines))
        for lines in (rows, columns)
    )
    puzzle = _puzzle((rows, columns))
    blanks = [number for number, text in [*rows, *columns] if not text]
    if not blanks:
        return puzzle
    sound = [way for way in (puzzle, _puzzle((written(rows), written(columns)))) if is_sound(way)]
    if len(sound) == 1:
        return sound[0]
    raise ParseError("this blank line may be an empty clue; write 0 there, or remove it", blanks[0])


def _divided(lines: list[TextLine]) -> Puzzle:
    """With no headings, a blank line or a lone `-` divides the lists, and the totals say which."""
    lines = trimmed(lines)
    for line in lines:
        _clue(line)
    runs = [list(run) for used, run in groupby(lines, lambda line: bool(line[1])) if used]
    if len(runs) == 3 and [text for _, text in runs[1]] == ["-"]:
        del runs[1]
    by_blank = _puzzle((runs[0], runs[1])) if len(runs) == 2 else None
    dashes = [i for i in range(1, len(lines) - 1) if lines[i][1] == "-"]
    if by_blank and not dashes:
        return by_blank
    if not dashes:
        if len(runs) > 2:
            cause = "a second blank line hides where the columns start; write an empty clue as 0"
            raise ParseError(cause, runs[2][0][0] - 1)
        cause = "no heading, blank line or lone '-' divides the rows from the columns"
        raise ParseError(cause, lines[-1][0])
    splits = _evenest(lines, dashes)
    by_dash = [_puzzle((lines[:i], lines[i + 1 :])) for i in splits[:8]]
    by_dash = [puzzle for puzzle in by_dash if is_sound(puzzle)] or by_dash
    if by_blank and _doubt(by_blank) <= _doubt(by_dash[0]):
        golfed = len(dashes) == 1 and any("." in text for _, text in lines)
        if golfed and is_sound(by_dash[0]) and len(runs[0] + runs[1]) == len(lines) - 1:
            cause = "'-' may be an empty clue (write 0) or divide the lists (use --from golf)"
            raise ParseError(cause, lines[dashes[0]][0])
        return by_blank
    if len(by_dash) > 1:
        cause = "more than one '-' may divide the rows from the columns; write an empty clue as 0"
        raise ParseError(cause, lines[splits[1]][0])
    return by_dash[0]


def _evenest(lines: list[TextLine], places: list[int]) -> list[int]:
    """The places that split the lines into the most nearly equal totals."""
    sums = [sum(_clue(line) or ()) for line in lines]
    gaps = {i: abs(sum(sums[:i]) - sum(sums[i:])) for i in places}
    least = min(gaps.values())
    return [i for i in places if gaps[i] == least]


def _doubt(puzzle: Puzzle) -> tuple[int, bool]:
    return imbalance(puzzle), not is_sound(puzzle)


def _puzzle(lists: Lists) -> Puzzle:
    rows, columns = lists
    return puzzle_from(rows, columns, min([*rows, *columns], default=(1,))[0], _clue)


def _clue(line: TextLine) -> list[int] | None:
    number, text = line
    if text.endswith("]") and (inner := re.fullmatch(r"(?:- )?\[([^][]*)\]", text)):
        text = inner[1]  # as in YAML, and in picross-solver's files
    text = text.replace('"', " ").removeprefix("'").strip()
    return None if text == "?" else [] if text == "-" else numbers_in((number, text))


def _refuse_numbering(puzzle: Puzzle, line: int) -> None:
    """Lines typed as `1. 3 2`, or a spreadsheet's index, would pass for clues."""
    for clues in puzzle.rows, puzzle.columns:
        firsts = [clue[0].length if clue and len(clue) > 1 else 0 for clue in clues]
        if firsts[0] != 1 or len(firsts) < 3 or any(b != a + 1 for a, b in pairwise(firsts)):
            return
    if not is_sound(puzzle):
        raise ParseError("the lines seem to be numbered 1, 2, 3; remove those numbers", line)


def _refuse_size(puzzle: Puzzle, line: int) -> None:
    """A size above the rows, on one line or on two, would pass for clues too."""
    for count in 1, 2:
        numbers = sorted(chain(*lengths(puzzle.rows[:count])))
        is_size = numbers == sorted([puzzle.width, puzzle.height - count])
        if is_size and not is_sound(puzzle) and is_sound(puzzle.replace(rows=puzzle.rows[count:])):
            raise ParseError("this seems to be the size, and not a clue; remove it", line)


def _write(puzzle: Puzzle) -> str:
    credits = {name: getattr(puzzle, name) for name in CREDITS}
    above = "".join(f"{name.title()}: {one_line(text)}\n" for name, text in credits.items() if text)
    lists = f"Rows\n{clue_lines(puzzle.rows)}\nColumns\n{clue_lines(puzzle.columns)}"
    return f"{above}\n{lists}" if above else lists


FORMAT = Format(_read, _write, ("clues", "withheld", *CREDITS), between=PACK + "\n")
