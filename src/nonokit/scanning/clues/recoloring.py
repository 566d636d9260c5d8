"""Carries clues from one palette to another, and colours from one clue to another."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from math import dist

from nonokit.clues import Block, Clue
from nonokit.drawing.colors import color_of
from nonokit.grid import FILLED
from nonokit.palette import BLACK


def with_black(palette: Mapping[str, str]) -> dict[str, str]:
    """Returns the palette, with black and white as one of a single colour."""
    return dict(palette) or {FILLED: BLACK}


def color_distance(rgb: str, other: str) -> float:
    return dist(color_of(rgb), color_of(other))


def nearest_letters(old: Mapping[str, str], new: Mapping[str, str]) -> dict[str, str]:
    """Maps each letter of one palette to the letter of the most similar colour in another."""
    colors = with_black(new)
    return {
        letter: min(colors, key=lambda other: color_distance(rgb, colors[other]))
        for letter, rgb in with_black(old).items()
    }


def recolored(clue: Clue, letters: Mapping[str, str]) -> Clue:
    return tuple(Block(length, letters[color]) for length, color in clue)


def lengths_of(clue: Clue) -> list[int]:
    return [block.length for block in clue]


def colored_like(lengths: Sequence[int], clue: Clue, otherwise: str) -> Clue:
    """Gives each number the colour of the block that it stands for in an earlier clue.

    A number that is new takes the colour of a neighbour, or `otherwise` if the clue was empty.
    """
    if not clue:
        return tuple(Block(length, otherwise) for length in lengths)
    places = list(range(len(lengths)))
    if len(lengths) != len(clue):
        changes = SequenceMatcher(None, lengths_of(clue), lengths, autojunk=False).get_opcodes()
        places = [
            min(old_start + step, max(0, old_stop - 1))
            for _, old_start, old_stop, start, stop in changes
            for step in range(stop - start)
        ]
    return tuple(Block(length, clue[n].color) for length, n in zip(lengths, places, strict=True))
