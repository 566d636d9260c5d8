"""A picture drawn in text, with whatever stands above and below it."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from nonokit.caps import CAPS
from nonokit.clues import MAX_SIDE
from nonokit.errors import ParseError, PuzzleError
from nonokit.formats.arbiter import assumptions as assume
from nonokit.formats.arbiter.assumptions import Assumptions
from nonokit.formats.arbiter.candidates import Candidate, as_candidate, refusal
from nonokit.formats.base import Reading, TextLine
from nonokit.formats.spelling.numbers import checked_side
from nonokit.formats.spelling.sections import trimmed
from nonokit.grid import BLANK, FILLED, UNKNOWN
from nonokit.puzzle import Puzzle

_INK = "#1Xx*@█▉▊▋▌▇▓■▪●⬛◼◾⚫" + CAPS
_PAPER = ".0-_·□░⬜◻◽▫○⚪× "
_SPACING = " \t,;"
_SIZE = r"(\d{1,4})(?:(?: ?[x×] ?|[\s,;]+)(\d{1,4}))?"
_MOST_ABOVE, _MOST_SIGNS = 8, 5 * MAX_SIDE**2


def picture_candidates(part: Sequence[TextLine]) -> Iterator[Candidate]:
    """Yields the picture or its fault, if the text is plainly one.

    Prose and lists of numbers are not.
    """
    numeric = sum(text[:1].isdigit() and bool(text.strip("01." + _SPACING)) for _, text in part)
    if numeric > 2 or sum(len(text) for _, text in part) > _MOST_SIGNS:
        return
    above, lines, below = _framed(part)
    signs = set().union(*(text for _, text in lines)) - set(_SPACING)
    try:
        rows = _rows(lines) if signs else []
        if rows and _is_plain([row for _, row in rows], bool(above or below)):
            yield as_candidate(_reading(rows, above, below), is_named=True)
    except ParseError as error:
        # A row of the wrong length is a fault in a picture, and not a reason to read it as clues.
        is_drawn = signs <= set(_INK + _PAPER + UNKNOWN) - set("01") and bool(signs & set(_INK))
        # The same goes for half cells among the letters of colours.
        if signs.intersection(CAPS) and BLANK in signs and not any(map(str.isdigit, signs)):
            is_drawn = True
        if is_drawn or (signs == set("01") and _is_nearly_even(lines)):
            yield refusal(assume.LAYOUT_HAS_A_SLIP.made(), error)._replace(is_named=is_drawn)


def _is_nearly_even(lines: Sequence[TextLine]) -> bool:
    widths = Counter(len(text) for _, text in trimmed(lines))
    ((width, count),) = widths.most_common(1)
    return width > 1 and count >= max(2, widths.total() - 1)


def read_picture(part: Sequence[TextLine]) -> Reading:
    """Reads a text that is known to be a picture."""
    above, lines, below = _framed(part)
    return _reading(_rows(lines), above, below)


def read_rows(rows: Sequence[str], declared: Collection[str] = ()) -> Reading:
    """Reads rows that are known to be a picture's, and that do not come from a text's lines.

    Half cells are ordinary colours if any of them is among the `declared` ones.
    """
    try:
        return _reading(_rows(list(enumerate(rows, 1))), [], [], declared)
    except ParseError as error:
        raise PuzzleError(error.cause.replace("this row", f"row {error.line}")) from None


def are_signs(rows: Sequence[str]) -> bool:
    """Whether some strings have only the signs that pictures are drawn with."""
    signs = set().union(*rows) - set(_SPACING + "\ufe0f\ufe0e")
    is_drawn = all(sign in _INK + _PAPER + "Oo?" or _color_of(sign) for sign in signs)
    return is_drawn and bool(signs - set(_PAPER + "?"))


def _framed(part: Sequence[TextLine]) -> tuple[list[TextLine], list[TextLine], list[TextLine]]:
    """Returns the written lines above the picture, the picture's own, and those below it."""
    lines = [(number, text.replace("\ufe0f", "").replace("\ufe0e", "")) for number, text in part]
    lines = [(number, re.sub(r"\b([01])\.0\b", r"\1", text)) for number, text in lines]
    texts = [text.strip(_SPACING) for _, text in lines]
    drawn = [text for text in texts if text and not _is_wordy(text)]
    if not drawn:
        return [], lines, []
    width = Counter(map(len, drawn)).most_common(1)[0][0]
    signs = set().union(
        *(
            text
            for text in drawn
            if len(text) == width or set(text) <= set(_INK + _PAPER) - set("01")
        )
    )
    uses = Counter(sign for text in texts if len(text) == width for sign in set(text))

    def is_margin(text: str) -> bool:
        if len(re.findall(r"\d+", text)) > 4:
            return False
        if not _is_wordy(text):
            foreign = sum(sign.isalnum() for sign in text if sign not in signs)
            return len(text) != width and foreign >= len(text) / 2 > 0 and signs.isdisjoint("01")
        if len(text) != width:
            return any(sign.isalpha() or sign == "`" for sign in set(text) - signs)
        # A word as wide as the picture may be a row of colours, but a colour seldom occurs just
        # once.
        could_be_row = width < 3 or (BLANK in text and " " not in text)
        return not could_be_row and sum(uses[sign] == 1 for sign in set(text)) >= 2

    start, end = 0, len(lines)
    for at, text in enumerate(texts[:_MOST_ABOVE]):
        underlines = (
            at == start > 0 and len(set(text)) == 1 and text[0] in "-=" and uses[text[0]] < 2
        )
        if is_margin(text) or underlines or _is_size(text, texts[at + 1 :]):
            start = at + 1
        elif text:
            break
    for at in range(len(lines) - 1, start, -1):
        if is_margin(texts[at]):
            end = at
        elif texts[at]:
            break
    kept = set().union(*texts[start:end]) - set(_SPACING)
    # Among colours' letters with spaces for blanks, a word cannot be told from a row.
    if not _paper(kept) and any(sign.isalpha() and sign not in _INK for sign in kept):
        return [], lines, []
    above, below = (
        [line for line in some if line[1].strip(_SPACING)] for some in (lines[:start], lines[end:])
    )
    return above, trimmed(lines[start:end]) if above or below else lines, below


def _is_wordy(text: str) -> bool:
    letters = re.findall(r"[^\W\d_]{2,}", text)
    return text.startswith("```") or any(
        not word.isascii()
        or (re.search("(?i)[aeiouy]", word) and not re.search(r"(.)\1\1|(?i:^[xo]+$)", word))
        for word in letters
    )


def _is_size(text: str, below: Sequence[str]) -> bool:
    """Whether a line is the picture's size, or a number that is too short to be a row of it."""
    found = re.fullmatch(_SIZE, text)
    rows = [row for row in below if row and not _is_wordy(row) and len(row) > len(text)]
    if not (found and rows):
        return False
    widths = {len(rows[-1]), len(re.sub(r"[\s,;]", "", rows[-1]))}
    sides = {int(digits) for digits in found.groups() if digits}
    return sides <= {len(rows), *widths} or (
        len(sides) == 1 and bool(text.strip("01" + _SPACING)) and not found[2]
    )


def _rows(part: list[TextLine]) -> list[TextLine]:
    if cells := _sheet_rows(part):
        return cells
    if all(text.endswith((",", ";")) for _, text in part):
        # A spreadsheet has padded every line with separators.
        part = trimmed((number, text.rstrip(",;")) for number, text in part) or part
    lines = [(number, text.strip()) for number, text in trimmed(part)]
    if not lines:
        raise ParseError("there is no picture", part[0][0] if part else 1)
    checked_side(max(len(re.sub(r"[\s,;]", "", text)) for _, text in lines), "width", lines[0][0])
    checked_side(len(lines), "height", lines[0][0])
    paper = _paper(set().union(*(text for _, text in lines)) - {" "})
    if paper and not paper.isalpha() and _is_hexagon([text for _, text in trimmed(part)]):
        cause = "this looks like a triddler's grid, but a triddler needs its six lists of clues"
        raise ParseError(cause, lines[0][0])
    is_spaced = all(re.fullmatch(r"\S(?:(?:[\t,;] ?| )\S)*", text) for _, text in lines)
    # Beside spaces that may be blanks, an `o` is a colour.
    has_spaces = any(" " in text.rstrip() for _, text in part)
    if paper and (not (paper.isalpha() and has_spaces) or (is_spaced and len(lines[0][1]) > 3)):
        if is_spaced:
            return [
                (number, re.sub(r"(?<=\S)(?:[\t,;] ?| )(?=\S)", "", text)) for number, text in lines
            ]
        return lines
    # Blank is a space, so rows may have been trimmed, and an empty row is a blank line. At the
    # ends, that is surely so only in what `nonokit solve` prints.
    if not any("X" in text for _, text in part):
        part = trimmed(part)
    width = checked_side(max(len(text) for _, text in part), "width", part[0][0])
    checked_side(len(part), "height", part[0][0])
    return [(number, text.ljust(width)) for number, text in part]


def _is_hexagon(rows: Sequence[str]) -> bool:
    """Whether each row starts and ends one cell away from where the row above does.

    Only at a corner do two rows start alike, or end alike.
    """
    starts, ends = (
        [len(row) - len(row.lstrip()) for row in rows],
        [len(row.rstrip()) for row in rows],
    )
    steps = [[below - above for above, below in pairwise(edge)] for edge in (starts, ends)]
    is_slanted = all(set(edge) <= {-1, 0, 1} and edge.count(0) <= 1 for edge in steps)
    is_convex = steps[0] == sorted(steps[0]) and steps[1] == sorted(steps[1], reverse=True)
    # Of two rows, one may have been indented by accident.
    is_deliberate = len(rows) > 2 or len(set(map(len, rows))) == 1
    return is_slanted and is_convex and is_deliberate and all(map(any, steps))


def _sheet_rows(part: list[TextLine]) -> list[TextLine]:
    """Reads a spreadsheet that has a sign in each filled cell, and nothing in the others."""
    signs = set().union(*(text for _, text in part))
    if len(_as_full(signs)) != 2 or len(signs & set("\t,;")) != 1 or not signs & set(_INK):
        return []
    (joint,) = signs & set("\t,;")
    rows = trimmed((n, "".join(cell or " " for cell in text.split(joint))) for n, text in part)
    if "1" in signs and not (len(rows) > 3 and all(row.strip() for _, row in rows)):
        return []  # So small or gappy a table of 1s may be two lists of clues.
    width = checked_side(max(len(row.rstrip()) for _, row in rows), "width", rows[0][0])
    checked_side(len(rows), "height", rows[0][0])
    return [(number, row.ljust(width)[:width].replace("1", FILLED)) for number, row in rows]


def _as_full(symbols: set[str]) -> set[str]:
    """Returns the signs of a picture as they would be if each half cell were a full one."""
    if symbols.isdisjoint(CAPS):
        return symbols
    rest = symbols - set(CAPS)
    return rest if rest & set(_INK) else rest | {FILLED}


def _paper(symbols: set[str]) -> str | None:
    """Finds the sign for a blank cell. A letter is blank only beside a single sign for filled."""
    symbols = _as_full(symbols)
    others = "Oo" if symbols & set("Xx") else "OoXx" if symbols & set(_INK) else ""
    blanks = _PAPER + others if len(symbols) == 2 else _PAPER
    return next((sign for sign in blanks if sign in symbols), None)


def _is_plain(rows: Sequence[str], has_margins: bool) -> bool:
    symbols = _as_full(set().union(*rows))
    is_large = len(rows) > 1 < len(rows[0])
    if symbols & set("01"):
        return symbols == set("01") and is_large
    inks = symbols - {_paper(symbols)}
    if len(inks) <= 1 and inks <= set(_INK):
        return symbols != {"-"} and (is_large or not has_margins)
    if all(_color_of(sign) for sign in inks):
        return True
    return (
        BLANK in symbols
        and symbols.isdisjoint(_SPACING)
        and len(rows) > 1
        and not any(map(str.isdigit, symbols))
    )


def _color_of(sign: str) -> str | None:
    """Returns the name of an emoji square's or circle's colour."""
    from unicodedata import name

    found = re.match(
        r"(?:LARGE |MEDIUM )*(\w+) (?:LARGE |MEDIUM |SMALL )*(?:SQUARE|CIRCLE)$", name(sign, "")
    )
    return found[1].lower() if found else None


def _reading(
    rows: list[TextLine],
    above: list[TextLine],
    below: list[TextLine],
    declared: Collection[str] = (),
) -> Reading:
    from nonokit.formats.spelling.colors import Palette, typed_color

    for number, row in rows:
        if UNKNOWN in row:
            raise ParseError("a picture cannot have an undecided cell, '?'", number)
        if len(row) != len(rows[0][1]):
            cause = f"this row has {len(row)} cells, but the first has {len(rows[0][1])}"
            raise ParseError(cause, number)
    symbols = set().union(*(row for _, row in rows))
    paper = _paper(symbols) or BLANK
    halves = symbols.intersection(CAPS) if set(declared).isdisjoint(CAPS) else set()
    inks, palette, letters = sorted(symbols - {paper} - halves), Palette(), {paper: BLANK}
    for ink in inks:
        color = None if ink.isascii() else _color_of(ink)
        if (len(inks) == 1 and ink in _INK) or (
            color == "black" and FILLED not in letters.values()
        ):
            letters[ink] = palette.letter(FILLED)
        elif color and color != "white":
            initial = "n" if color == "brown" else color[0]
            letters[ink] = palette.add(ink, typed_color(initial), initial)
        else:
            letters[ink] = palette.letter(ink)
    if halves and (colors := [ink for ink in inks if letters[ink] != FILLED]):
        cause = f"glued triangles cannot be in colour, and this row has {colors[0]!r}"
        raise ParseError(cause, next(number for number, row in rows if colors[0] in row))
    titles = [text.strip(_SPACING + '"#-=*') for _, text in above if re.search(r"[^\W\dx×]", text)]
    title = next((re.sub(r"(?i)^title: *", "", text) for text in titles if text[0] != "`"), None)
    goal = [row.translate(str.maketrans(letters)) for _, row in rows]
    assumed: Assumptions = ()
    if above or below:
        assumed += assume.PICTURE_AMONG_LINES.made(first=rows[0][0], last=rows[-1][0])
    if paper.isalpha():
        assumed += assume.LETTER_IS_BLANK.made(letter=paper)
    puzzle = Puzzle.from_goal(goal, palette=palette.colors, title=title)
    # A line of bare numbers among these was taken for the size.
    unused = [line for line in [*above, *below] if not re.fullmatch(_SIZE, line[1].strip(_SPACING))]
    return Reading(puzzle, assumed, unused=tuple(unused))
