"""The links of nonokit's own site, which docs/storage.md describes.

app/js/links.js is the other reader and writer. tests/formats/links.json holds both to one result.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from urllib.parse import parse_qsl, urlencode

from nonokit.caps import CAPS, read_spelled
from nonokit.clues import BLOT, Axis, Block, Clue, totals
from nonokit.errors import ParseError, PuzzleError
from nonokit.formats.arbiter import assumptions as assume
from nonokit.formats.base import Format, Found, Reading, TextLine
from nonokit.formats.spelling.links import links_in
from nonokit.formats.spelling.numbers import checked_side, rows_from_cells, whole_number
from nonokit.grid import BLANK, FILLED, UNKNOWN
from nonokit.puzzle import CREDITS, Puzzle
from nonokit.variants import Variant

MAX_SIDE = 150
"""The site opens no larger puzzle than this, and its own code has the same limit."""
_GRIDS = {"givens": "givens", "saved": "marks"}
_CUT = "this link is cut short, so copy the whole of it again"
_COLOR = r"([^\d\s.?])([0-9a-f]{6})"
_NEWER = "this link needs a newer version of nonokit"
_VARIANTS = (Variant.BLOTS, Variant.TRIANGLES)
"""Version 3 is for these alone, and names its own."""
_BLOT, _CAP_CODES = "q", "abcd"
_BLOCK = re.compile(rf"([1-9][0-9]*|{_BLOT})(?:-([0-9]{{1,3}}))?")
_CAPPED = f"[{_CAP_CODES}]?(?:[1-9][0-9]*)?[{_CAP_CODES}]?"
_TO_CAPS, _FROM_CAPS = str.maketrans(_CAP_CODES, CAPS), str.maketrans(CAPS, _CAP_CODES)
_AXES: dict[str, Axis] = {"rows": "row", "columns": "column"}


def _read(lines: Iterator[TextLine]) -> Found:
    return links_in(lines, r"#v|\bv=|://|\.html", _read_one)


def _read_one(part: list[TextLine]) -> Reading:
    line, text = part[0]
    if not (fragment := re.search(r"(?:^|#)(v(?:=\S*)?)(?!\S)", text.strip())):
        raise ParseError("this is not a link such as play.html#v=2&rows=...", line)
    # The last field comes first, and of two with one name the earlier counts, as in a browser.
    fields = dict(reversed(parse_qsl(fragment[1], keep_blank_values=True)))
    version, last = fields["v"], next(iter(fields))
    if version not in ("", "1", "2", "3"):
        raise ParseError(_NEWER, line)
    # A sentence's own punctuation may cling to the end.
    if not ("columns" in fields if version == "1" else re.search(r"&end\b", fragment[1])):
        raise ParseError(_CUT, line)
    variant = fields.get("variant", "") if version == "3" else None
    if variant not in (None, *_VARIANTS):
        raise ParseError(_NEWER, line)

    palette = _palette(fields.get("palette"), line)
    letters = list(palette or FILLED)
    rows, columns = (_clues(fields.get(name, ""), name, letters, variant, line) for name in _AXES)
    if variant == Variant.TRIANGLES:
        if palette:
            raise _damaged("glued triangles cannot be in colour", line)
        letters += CAPS
        fields |= {key: fields[key].translate(_TO_CAPS) for key in _GRIDS.values() if key in fields}
    grids = {
        name: _grid(fields[key], key, letters, len(columns), len(rows), line)
        for name, key in _GRIDS.items()
        if key in fields
    }
    blocks = (block for clue in rows + columns for block in clue or ())
    if variant and not any(block.blotted or block.capped for block in blocks):
        raise _damaged(f"its clues have no {variant}", line)
    fields = {"title": _unveiled(fields.get("veiled", ""), line)} | fields
    credits = {name: fields[name] for name in CREDITS if fields.get(name)}
    puzzle = Puzzle(rows, columns, palette=palette, **grids, **credits)  # type: ignore[arg-type]
    may_be_cut = version == "1" and last == "columns" and None not in columns
    if may_be_cut and totals(puzzle.rows) > totals(puzzle.columns):
        return Reading(puzzle, assume.LINK_IS_WHOLE.made())
    return Reading(puzzle)


def _damaged(cause: str, line: int) -> ParseError:
    return ParseError(f"this link is damaged or cut short: {cause}", line)


def _unveiled(code: str, line: int) -> str:
    if not re.fullmatch("(?:[0-9a-f]{2})*", code):
        raise _damaged("its title cannot be read", line)
    return bytes.fromhex(code).decode(errors="replace")


def _palette(code: str | None, line: int) -> dict[str, str]:
    if code is not None and not re.fullmatch(f"(?:{_COLOR})+", code):
        raise _damaged("its colours cannot be read", line)
    return {letter: f"#{color}" for letter, color in re.findall(_COLOR, code or "")}


def _clues(
    code: str, name: str, letters: list[str], variant: str | None, line: int
) -> list[list[Block] | None]:
    def block_in(word: str) -> Block:
        if found := _BLOCK.fullmatch(word):
            color = colors.get(int(found[2]), "") if found[2] else FILLED
            if color in letters and found[1] != _BLOT:
                return Block(whole_number(found[1], line), color)
            if color in letters and variant == Variant.BLOTS:
                return Block(BLOT, color)
        is_capped = variant == Variant.TRIANGLES and re.fullmatch(_CAPPED, word)
        if is_capped and (capped := read_spelled(word.translate(_TO_CAPS), _AXES[name])):
            return Block(*capped)
        raise _damaged(f"its {name} cannot be read", line)

    checked_side(code.count("_") + 1, f"number of {name}", line)
    colors = dict(enumerate(letters, 1))
    return [
        None if clue == "x" else [] if clue == "0" else list(map(block_in, clue.split(".")))
        for clue in code.split("_")
    ]


def _grid(
    code: str, name: str, letters: list[str], width: int, height: int, line: int
) -> list[str]:
    runs = [(int(count or 1), sign) for count, sign in re.findall(r"(?s)([0-9]{0,7})(.)", code)]
    strange = {sign for _, sign in runs} - {*letters, BLANK, UNKNOWN}
    if strange or sum(count for count, _ in runs) != width * height:
        raise _damaged(f"its {name} do not fit the grid", line)
    return rows_from_cells("".join(sign * count for count, sign in runs), width, height, name, line)


def _write(puzzle: Puzzle) -> str:
    if max(puzzle.width, puzzle.height) > MAX_SIDE:
        raise PuzzleError(f"the site opens links of up to {MAX_SIDE} cells a side")
    endings = {letter: f"-{place}" for place, letter in enumerate(puzzle.palette, 1)} | {FILLED: ""}

    def block_code(block: Block) -> str:
        if block.capped:
            return str(block).translate(_FROM_CAPS)
        return f"{_BLOT if block.blotted else block.length}{endings[block.color]}"

    def code(clue: Clue | None) -> str:
        return "x" if clue is None else ".".join(map(block_code, clue)) or "0"

    signs = _FROM_CAPS if puzzle.variant is Variant.TRIANGLES else {}
    grids = {key: "".join(getattr(puzzle, name) or ()) for name, key in _GRIDS.items()}
    fields = {
        "v": "3" if puzzle.variant else "2",
        "variant": puzzle.variant,
        "rows": "_".join(map(code, puzzle.rows)),
        "columns": "_".join(map(code, puzzle.columns)),
        "palette": "".join(letter + color[1:] for letter, color in puzzle.palette.items()),
        **{key: _runs(cells.translate(signs)) for key, cells in grids.items()},
        **{name: getattr(puzzle, name) for name in CREDITS},
    }
    used = {name: value for name, value in fields.items() if value}
    # Browsers differ from Python on just these two signs.
    query = urlencode(used, safe="*", errors="replace").replace("~", "%7E")
    return f"play.html#{query}&end\n"


def _runs(cells: str) -> str:
    runs = ((len(list(run)), sign) for sign, run in groupby(cells))
    return "".join(f"{count}{sign}" if count > 1 else sign for count, sign in runs)


FORMAT = Format(
    _read,
    _write,
    ("clues", "colour", "palette", "withheld", *_GRIDS, *CREDITS, *_VARIANTS),
    between="",
)
