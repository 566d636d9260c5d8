"""Draws the title page, and the page that opens a section."""

import re

from nonokit.drawing.shapes import GREY, Drawing
from nonokit.printing.text_pages.typesetting import Typesetter, space


def title_and_subtitle(title: str) -> tuple[str, str]:
    """A subtitle follows the title's first colon, as in a catalogue."""
    found = re.fullmatch(r"(.+?) ?(?:: |\uff1a ?)(.+)", title)
    return (found[1], found[2]) if found else (title, "")


def title_page(title: str, summary: str, author: str, setter: Typesetter) -> list[Drawing]:
    title, subtitle = title_and_subtitle(title)

    def parts(scale: float) -> list[Drawing]:
        size = scale * setter.usual_size
        return [
            *setter.centred(title, 3.1 * size),
            space(size if subtitle else 0),
            *setter.centred(subtitle, 1.7 * size),
            setter.ornament(0.7 * size),
            *setter.centred(summary, 1.3 * size, GREY),
            space(scale * setter.room[1] / 5),
            *setter.centred(author, 1.7 * size),
        ]

    return setter.fitted(parts, drop=0.4)


def section_page(name: str, summary: str, description: str, setter: Typesetter) -> list[Drawing]:
    def parts(scale: float) -> list[Drawing]:
        size = scale * setter.usual_size
        return [
            *setter.centred(name, 2.8 * size),
            setter.ornament(0.55 * size),
            *setter.centred(summary, 1.3 * size, GREY),
            space(size),
            *setter.centred(description, 1.05 * size, GREY),
        ]

    return setter.fitted(parts, drop=0.35)
