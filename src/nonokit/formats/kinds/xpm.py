"""XPM, a picture as C source, with a pixel for each cell. `None` and white are blank."""

import re
from collections.abc import Iterator

from nonokit.errors import ParseError, quoted
from nonokit.formats.base import Format, Found, TextLine, deferred
from nonokit.formats.spelling.blocks import palette_for
from nonokit.formats.spelling.colors import WHITE, rgb_of
from nonokit.formats.spelling.numbers import checked_side, numbers_in
from nonokit.formats.spelling.sections import sections
from nonokit.grid import BLANK
from nonokit.puzzle import Puzzle


def _read(lines: Iterator[TextLine]) -> Found:
    return deferred(_read_one, sections(lines, lambda text: "/* XPM */" in text))


def _read_one(part: list[TextLine]) -> Puzzle:
    strings = [(number, found) for number, text in part for found in re.findall('"(.*?)"', text)]
    start, header = strings[0] if strings else (part[0][0], "")
    if len(numbers := numbers_in((start, header.removesuffix("XPMEXT")))) < 4 or not numbers[3]:
        raise ParseError("an XPM starts with its width, height, colours and signs a pixel", start)
    width, height = (
        checked_side(numbers[0], "width", start),
        checked_side(numbers[1], "height", start),
    )
    count, step = numbers[2:4]
    shades = {text[:step]: _shade((line, text[step:])) for line, text in strings[1 : 1 + count]}
    rows = strings[1 + count :]
    if len(rows) != height:
        raise ParseError(f"the height is {height}, but {len(rows)} rows follow", start)
    pixels = [_pixels(row, width, step, shades) for row in rows]
    inks = [shade for row in pixels for shade in row if shade != WHITE]
    palette = palette_for(inks, {})
    goal = ["".join(palette.letters.get(shade, BLANK) for shade in row) for row in pixels]
    return Puzzle.from_goal(goal, palette=palette.colors)


def _shade(line: TextLine) -> str:
    found = re.search(r"\b[cg]\s+(\S+)", line[1])
    value = found[1] if found else ""
    if len(value) == 13:
        # This form has four digits for each of red, green and blue.
        value = value[:3] + value[5:7] + value[9:11]
    if not (shade := WHITE if value.lower() == "none" else rgb_of(value)):
        raise ParseError(f"{quoted(line[1].strip())} is not a colour", line[0])
    return shade


def _pixels(row: TextLine, width: int, step: int, shades: dict[str, str]) -> list[str]:
    number, text = row
    signs = [text[at : at + step] for at in range(0, len(text), step)]
    if len(signs) != width:
        raise ParseError(f"this row has {len(signs)} cells, but the width is {width}", number)
    if strange := set(signs) - set(shades):
        raise ParseError(f"{quoted(min(strange))} is no colour's sign", number)
    return [shades[sign] for sign in signs]


FORMAT = Format(_read, between="")
