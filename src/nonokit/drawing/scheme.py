"""The colours in which reasons are drawn. Each has one meaning, wherever it is seen."""

from enum import StrEnum, unique


@unique
class Role(StrEnum):
    """A role is a colour on white paper.

    An SVG also gives the role's name, which the site's css/scheme.css colours to suit its theme.
    """

    BACKGROUND = "#fffefb"
    INK = "#000000"
    """Words and numbers on the background have this colour, or the next if they matter less."""
    FAINT = "#5f6a71"
    DONE = "#9aa1a5"
    """The blocks that are done are dimmed."""
    BAND = "#f0ece2"

    PAPER = "#ffffff"
    """Cells have this colour until they are painted."""
    PAINT = "#22303a"
    CROSS = "#6f787d"
    THIN = "#c4c6c2"
    HEAVY = "#6d777d"

    LIT = "#f2b84b"
    """Amber marks what a reason is about: its lines, its blocks and the cells that it leans on."""
    LIT_WASH = "#fbe7c3"
    """A wash lies on cells, and a band on the background."""
    LIT_BAND = "#f9dfaa"
    LIT_EDGE = "#b87400"
    DECIDED = "#0b9683"
    DECIDED_WASH = "#d0eee9"
    DECIDED_BAND = "#e2f4f0"
    SUPPOSED = "#1f7ae0"
    FOLLOWS = "#c7def7"
    BROKEN = "#d92f24"
    BROKEN_WASH = "#fbcfcc"
    BROKEN_BAND = "#fbe3df"
    BROKEN_INK = "#b3332b"
