"""Whether the lines that a reading has no use for may be passed over.

A title, a note, an id and a stored answer may. What could be a clue or another puzzle may not.
"""

import re
from collections.abc import Iterable

from nonokit.clues import MAX_SIDE
from nonokit.errors import ParseError, quoted
from nonokit.formats.base import TextLine
from nonokit.formats.spelling.variant_blocks import as_numbers
from nonokit.formats.spelling.words import is_comment, says_answer, size_in, without_dates
from nonokit.puzzle import Puzzle

_SIGNS = r"[\s,;.|/\[\](){}\"'-]"
_NUMBERS = rf"{_SIGNS}*+(?:\d++[^\W\d]?+{_SIGNS}*+)++"
# Two numbers may be a level or a version, as in "World 1-2", but three or a bracketed list are not.
_LIST_IN_PROSE = r"\d[\s,;./|-]+\d+[\s,;./|-]+\d|\[\s*\[\s*\d|\[\s*\d+\s*,\s*\d"
_DRAWN_ROW = r"[#Xx█■*]*+[._□·-][#Xx█■*._□·-]*+|[#█■]{2,}"


def leftover_in(unused: Iterable[TextLine], puzzle: Puzzle | None = None) -> ParseError | None:
    """Returns an error for the first unused line that may not be passed over, if there is one."""
    lines = {number: text.strip(" \t,;") for number, text in unused}
    sides = sorted(text for text in lines.values() if text.isdigit())
    if puzzle and sides == sorted([str(puzzle.width), str(puzzle.height)]):
        lines = {number: "" if text.isdigit() else text for number, text in lines.items()}
    below_answer = False
    for number, text in lines.items():
        if not text:
            continue
        below_answer = below_answer or says_answer(text)
        if text.isalpha() or is_comment(text) or (puzzle and _is_row_of_answer(text, puzzle)):
            continue
        if _is_drawn(text):
            is_picture = _is_drawn(lines.get(number + 1, "")) and not below_answer
            if is_picture and puzzle:
                return ParseError("this may be another picture, so put ==== above it", number)
        elif _could_be_clues(text, puzzle) and not _is_id(number, lines):
            cause = f"{quoted(text)} could be a clue, but it has no place in the puzzle"
            return ParseError(f"{cause}; remove it, or write # before it", number)
    return None


def _is_drawn(text: str) -> bool:
    return bool(re.fullmatch(_DRAWN_ROW, text)) and bool(text.strip("._□·-"))


def _is_row_of_answer(text: str, puzzle: Puzzle) -> bool:
    """Whether a line is a row of the stored answer. A clue seldom has a digit for every cell."""
    cells = re.sub(_SIGNS.replace(".", "").replace("-", ""), "", text.replace("-1", "0"))
    is_whole_row = len(cells) in (puzzle.width, puzzle.width * puzzle.height)
    return is_whole_row and (puzzle.width > 2 or "0" in cells or not cells.isdigit())


def _could_be_clues(text: str, puzzle: Puzzle | None) -> bool:
    text = "" if size_in(text) else as_numbers(without_dates(text))
    if not re.fullmatch(_NUMBERS, text) and not re.search(_LIST_IN_PROSE, text):
        return False
    numbers = sorted(int(digits[:9]) for digits in re.findall(r"\d+", text))
    sides = sorted([puzzle.width, puzzle.height]) if puzzle else [MAX_SIDE - 1]
    return numbers != sides and numbers[-1] <= sides[-1]


def _is_id(number: int, lines: dict[int, str]) -> bool:
    """Whether a line is one number with no numbers above or below it.

    A line that is not in `lines` was used by the reading, so it has numbers.
    """
    beside = (lines.get(number + step, "0") for step in (-1, 1))
    return lines[number].isdigit() and not any(text[:1].isdigit() for text in beside)
