"""Other programs' colours as a palette of letters, and back."""

import re
from collections.abc import Iterable
from math import dist
from string import ascii_letters

from nonokit.clues import Block, Clue
from nonokit.errors import PuzzleError
from nonokit.grid import FILLED, Grid
from nonokit.palette import BLACK, MAX_COLORS
from nonokit.puzzle import Puzzle, clue_lists

WHITE = "#ffffff"
_LETTERS = ascii_letters + "!$%&*+=@^~_"
_NAMED = {
    "black": "000000", "white": "ffffff", "red": "ff0000", "green": "00ff00", "blue": "0000ff",
    "yellow": "ffff00", "cyan": "00ffff", "magenta": "ff00ff", "orange": "ffa500",
    "pink": "ffc0cb", "brown": "a52a2a", "gray": "bebebe", "grey": "bebebe", "purple": "a020f0",
    "violet": "ee82ee", "gold": "ffd700", "beige": "f5f5dc", "navy": "000080", "tan": "d2b48c",
    "maroon": "b03060", "khaki": "f0e68c", "salmon": "fa8072", "skyblue": "87ceeb",
    "darkgreen": "006400", "darkblue": "00008b", "darkred": "8b0000", "darkgray": "a9a9a9",
    "lime": "00ff00", "olive": "808000", "teal": "008080", "silver": "c0c0c0", "aqua": "00ffff",
    "lightgreen": "90ee90", "lightblue": "add8e6", "lightgray": "d3d3d3",
}  # fmt: skip


# A clue such as `3r` may come with no palette. app/js/solve/clue-parser.js has the same table.
_INITIALS = {
    "r": "#d62828", "g": "#2a9d3f", "b": "#1d5fd1", "y": "#f2c500", "o": "#f77f00",
    "p": "#8e44ad", "c": "#17becf", "m": "#d63fa6", "n": "#8b5a2b", "k": BLACK,
}  # fmt: skip


def typed_color(letter: str) -> str:
    """Returns the colour that a letter suggests, or else one that is always the same for it."""
    return _INITIALS.get(letter) or f"#{ord(letter) * 0x9E3779 & 0xBFBFBF:06x}"


def initials_for(rgb: str) -> str:
    """Returns the letters that suggest colours, starting with the one most like this colour."""
    wanted = bytes.fromhex(rgb[1:])
    return "".join(sorted(_INITIALS, key=lambda c: dist(wanted, bytes.fromhex(_INITIALS[c][1:]))))


def rgb_of(value: str) -> str | None:
    """Converts hex digits or a common X11 name to `#rrggbb`. A triangle's two colours are mixed."""
    halves = []
    for half in re.split(r"[/\\]", value.strip().lower(), maxsplit=1):
        digits = _NAMED.get(half, half.removeprefix("#"))
        if not re.fullmatch("[0-9a-f]{3}|[0-9a-f]{6}", digits):
            return None
        halves.append(bytes.fromhex(digits if len(digits) == 6 else re.sub("(.)", r"\1\1", digits)))
    return "#" + bytes(sum(part) // len(halves) for part in zip(*halves, strict=True)).hex()


class Palette:
    """Gives each of a file's colours a letter of its own."""

    def __init__(self) -> None:
        self.letters: dict[str, str] = {}
        """The letter for each of the file's names for a colour."""
        self.colors: dict[str, str] = {}

    def add(self, name: str, rgb: str | None, preferred: str) -> str:
        """Takes the first of `preferred` that is free. A colour of unknown look gets a stand-in."""
        if name in self.letters:
            raise PuzzleError(f"the colour {name[:40]!r} is declared twice")
        if len(self.colors) == MAX_COLORS:
            raise PuzzleError(f"there are more than {MAX_COLORS} colours, which is the limit")
        letter = next(c for c in preferred + _LETTERS if _can_name(c) and c not in self.colors)
        self.letters[name] = letter
        self.colors[letter] = rgb or (BLACK if letter == FILLED else _stand_in(len(self.colors)))
        return letter

    def letter(self, name: str) -> str:
        """Returns the letter of a colour that need not have been declared."""
        return self.letters.get(name) or self.add(name, None, name)


def lost_background(rgb: str | None) -> tuple[str, ...]:
    """Returns what `Reading.lost` should say of a background, as blank cells are always white."""
    return () if rgb in (None, WHITE) else (f"the background's colour ({rgb})",)


def without_spare_colors(puzzle: Puzzle) -> Puzzle:
    """Some programs declare every colour that they know, even for black and white."""
    palette = puzzle.palette
    if palette.get(FILLED) != BLACK:
        return puzzle
    if any(block.color != FILLED for clue in puzzle.clues for block in clue or ()):
        return puzzle
    try:
        return puzzle.replace(palette=None)
    except PuzzleError:
        # One of its grids uses a colour, so the palette must stay.
        return puzzle


def relettered(puzzle: Puzzle, reserved: str) -> Puzzle:
    """Returns the puzzle with other letters in place of those that mean something in a format."""
    spare = (letter for letter in _LETTERS if letter not in puzzle.symbols + reserved)
    new = {letter: next(spare) for letter in puzzle.palette if letter in reserved}
    if not new:
        return puzzle
    table = str.maketrans(new)

    def clues(old: Iterable[Clue | None]) -> list[Clue | None]:
        return [
            clue and tuple([Block(length, color.translate(table)) for length, color in clue])
            for clue in old
        ]

    def grid(old: Grid | None) -> Grid | None:
        return old and Grid(
            (row.translate(table) for row in old),
            {cell: options.translate(table) for cell, options in old.narrowed.items()},
        )

    return puzzle.replace(
        **{name: clues(old) for name, old in clue_lists(puzzle).items()},
        palette={letter.translate(table): rgb for letter, rgb in puzzle.palette.items()},
        **{name: grid(getattr(puzzle, name)) for name in ("givens", "goal", "saved")},
    )


def _can_name(char: str) -> bool:
    return char.isprintable() and not char.isdigit() and char not in " .?"


def _stand_in(number: int) -> str:
    from colorsys import hsv_to_rgb

    hue = number * 0.382 % 1  # The golden angle keeps successive hues far apart.
    return "#" + bytes(round(255 * part) for part in hsv_to_rgb(hue, 0.75, 0.85)).hex()
