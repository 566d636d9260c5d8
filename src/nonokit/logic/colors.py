"""What colours are called in sentences. Each of a puzzle's has a name of its own."""

from collections import defaultdict
from colorsys import rgb_to_hsv

from nonokit.caps import CAPS, FULL
from nonokit.puzzle import Puzzle
from nonokit.variants import Variant

# Each name reaches up to this hue, in degrees.
_HUES = (
    (14, "red"),
    (42, "orange"),
    (68, "yellow"),
    (90, "lime"),
    (165, "green"),
    (188, "turquoise"),
    (258, "blue"),
    (305, "purple"),
    (345, "pink"),
    (360, "red"),
)
_DARK = {"orange": "brown", "yellow": "olive", "lime": "olive", "turquoise": "teal", "pink": "plum"}
_PALE = {"red": "pink", "orange": "tan", "yellow": "cream", "purple": "lilac"}
# These tell apart so many colours of one name, starting with the darkest.
_SHADES = {
    2: ("dark", "light"),
    3: ("dark", "mid", "light"),
    4: ("darkest", "dark", "light", "lightest"),
    5: ("darkest", "dark", "mid", "light", "lightest"),
}
COLOR_WORDS = {"hues": _HUES, "dark": _DARK, "pale": _PALE, "shades": _SHADES}
"""The pages name colours from this table too, in `js/board/color-names.js`."""


def state_names(puzzle: Puzzle) -> tuple[str, ...]:
    """Names each of the puzzle's symbols, starting with blank."""
    if len(puzzle.symbols) == 2:
        return "blank", "filled"
    if puzzle.variant is Variant.TRIANGLES:
        return "blank", FULL, *CAPS
    return "blank", *color_names(puzzle).values()


def color_names(puzzle: Puzzle) -> dict[str, str]:
    """Names each letter of the palette. Colours that look alike are told apart by their shade."""
    names = {}
    for letter, (name, shade) in color_shades(puzzle).items():
        prefix = f"shade-{shade}" if isinstance(shade, int) else shade
        names[letter] = f"{prefix} {name}" if prefix else name
    return names


def color_shades(puzzle: Puzzle) -> dict[str, tuple[str, str | int | None]]:
    """Gives each letter its colour's name and, if others have that name too, its shade.

    A shade is a word such as "dark", or a number if there are too many for words.
    """
    palette, alike = puzzle.palette, defaultdict[str, list[str]](list)
    for letter in sorted(palette, key=lambda letter: _lightness(palette[letter])):
        alike[_name(palette[letter])].append(letter)
    shaded = dict[str, tuple[str, str | int | None]]()
    for name, letters in alike.items():
        shades = _SHADES.get(len(letters))
        for i, letter in enumerate(letters):
            shade = shades[i] if shades else i + 1
            shaded[letter] = name, shade if len(letters) > 1 else None
    return {letter: shaded[letter] for letter in palette}


def _lightness(value: str) -> float:
    red, green, blue = bytes.fromhex(value[1:])
    return 0.3 * red + 0.59 * green + 0.11 * blue


def _name(value: str) -> str:
    hue, saturation, brightness = rgb_to_hsv(*(byte / 255 for byte in bytes.fromhex(value[1:])))
    if saturation * brightness < 0.12:
        return "black" if brightness < 0.25 else "white" if brightness > 0.88 else "grey"
    name = next(name for end, name in _HUES if hue * 360 < end)
    # A dull red or orange looks brown.
    if hue * 360 < 42 and saturation < 0.45 and brightness <= 0.8:
        return "brown"
    # Orange turns to brown sooner than other colours turn dark.
    if brightness < (0.8 if name == "orange" else 0.7):
        return _DARK.get(name, name)
    return _PALE.get(name, name) if saturation < 0.45 and brightness > 0.8 else name
