"""The palette of an Olšák `.g` file, which declares its colours and its caps, and their blocks."""

import re
from collections import defaultdict

from nonokit.caps import CLOSING, OPENING
from nonokit.clues import Axis, Block, Clue, shared_block
from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.formats.base import TextLine, at_line
from nonokit.formats.spelling.colors import WHITE, Palette, lost_background, rgb_of
from nonokit.formats.spelling.numbers import whole_number
from nonokit.grid import BLANK, FILLED
from nonokit.palette import BLACK
from nonokit.puzzle import Puzzle
from nonokit.variants import Variant

_PLAIN, _BACKGROUND, _OUTSIDE = "1", "0", "6"
_CAPS = {"<<": "◢", "><": "◣", ">>": "◤", "<>": "◥"}
"""Each cap by its glue. `<` opens a block and `>` closes one, in a row and then in a column."""
_LOOKS = {"◢": "white/black", "◣": "black\\white", "◤": "black/white", "◥": "white\\black"}
_KEYS = {cap: look[len("white")] for cap, look in _LOOKS.items()}
"""A cap is written as its diagonal."""
_IN_COLOR = "glued triangles cannot be in colour"


class Declared:
    """What a file has declared so far."""

    def __init__(self) -> None:
        self.palette = Palette()
        self.is_triddler = False
        self.lost: tuple[str, ...] = ()
        self._caps: dict[str, str] = {}
        """The caps that each key stands for. It may open a block as one and close it as another."""
        self._known: dict[Axis, dict[str, Block]] = defaultdict(dict)

    def add(self, line: TextLine) -> None:
        number, text = line
        if not (match := re.fullmatch(r"\s*(\S):.\s*(\S+)\s*(.*)", text)):
            raise ParseError(f"{quoted(text.strip())} is not a colour, such as 'r:* red'", number)
        key, value, comment = match.groups()
        if cap := _CAPS.get(comment[:2]):
            self._add_cap(key, cap, value, number)
        elif key == _BACKGROUND:
            self.lost += lost_background(rgb_of(value))
        elif key == _OUTSIDE and self.is_triddler:
            self.lost += ("the colour round the hexagon",)
        else:
            try:
                self.palette.add(
                    key, rgb_of(value), FILLED if key == _PLAIN else key.replace(FILLED, "")
                )
            except PuzzleError as error:
                raise at_line(error, number) from None

    def finish(self) -> None:
        if not self.palette.letters:
            self.palette.add(_PLAIN, None, FILLED)

    def _add_cap(self, key: str, cap: str, value: str, line: int) -> None:
        if self.is_triddler:
            raise ParseError("a triddler cannot have glued triangles", line)
        halves = _halves(value)
        if not {BLACK, WHITE, "/", "\\"}.issuperset(halves):
            raise ParseError(f"this cap is {quoted(value)}, but {_IN_COLOR}", line)
        if halves != _halves(_LOOKS[cap]):
            cause = f"a cap that is glued this way must be {_LOOKS[cap]}, and not {value[:40]}"
            raise ParseError(cause, line)
        self._caps[key] = self._caps.get(key, "") + cap

    def clue(self, axis: Axis, line: TextLine) -> Clue:
        number, text = line
        if text.strip() == "0":
            return ()
        # The same few words come again and again.
        words, known = text.split(), self._known[axis]
        for word in words:
            if word not in known:
                known[word] = self._block(word, axis, number)
        return tuple(map(known.__getitem__, words))

    def _block(self, word: str, axis: Axis, line: int) -> Block:
        body, opening, closing = word, "", ""
        if self._caps:
            opening, closing = self._cap(word[0], OPENING[axis]), self._cap(word[-1], CLOSING[axis])
            body = word[len(opening) : len(word) - len(closing)]
        digits, key = (body, _PLAIN) if body[-1:].isdigit() else (body[:-1], body[-1:])
        if key not in self.palette.letters or not digits or (self._caps and not digits.isdigit()):
            parts = "colour or caps" if self._caps else "colour"
            raise ParseError(f"{quoted(word)} is not a number with a declared {parts}", line)
        length, color = whole_number(digits, line), self.palette.letters[key]
        if not (opening or closing):
            return shared_block(length, color)
        if self.palette.colors[color] != BLACK or color != FILLED:
            raise ParseError(f"{quoted(word)} is not plain black, but {_IN_COLOR}", line)
        if length < len(opening + closing):
            raise ParseError(f"{quoted(word)} is too short, as its number counts its caps", line)
        return Block(length, opening + FILLED + closing)

    def _cap(self, key: str, allowed: str) -> str:
        return next((cap for cap in self._caps.get(key, "") if cap in allowed), "")


def _halves(value: str) -> list[str | None]:
    """Returns a triangle's two colours, with its diagonal between them."""
    return [part if part in ("/", "\\") else rgb_of(part) for part in re.split(r"([/\\])", value)]


def declarations(puzzle: Puzzle) -> list[str]:
    """Returns the lines of a puzzle's palette. Black and white needs none."""
    has_caps = puzzle.variant is Variant.TRIANGLES
    if not (puzzle.palette or has_caps):
        return []
    # Nonny needs a sign for the background, and tells colours apart by the names after them.
    lines = ["#d", f"  {_BACKGROUND}:{BLANK} {WHITE} background"]
    for number, (letter, rgb) in enumerate((puzzle.palette or {FILLED: BLACK}).items(), 1):
        key, name = (_PLAIN, "black") if letter == FILLED else (letter, f"colour{number}")
        lines.append(f"  {key}:{letter} {rgb} {name}")
    if has_caps:
        for sign, (glue, cap) in zip("abcd", _CAPS.items(), strict=True):
            lines.append(f"  {_KEYS[cap]}:{sign} {_LOOKS[cap]} {glue} cap")
    return lines


def spelling_of(block: Block) -> str:
    if not block.capped:
        return str(block)
    return "".join([_KEYS.get(part) or str(block.length) for part in block.color])
