"""Links among other words, as in a message or a list of bookmarks."""

import re
from collections.abc import Iterable

from nonokit.errors import ParseError, quoted
from nonokit.formats.base import Found, Reader, TextLine, Unparsed

_OTHER_PUZZLE = r"\d[.,/ ]\d+[.,/ ]\d+[.,/ ]\d|\[\s*\[\s*\d|^[\d\s.,]+$"


def links_in(lines: Iterable[TextLine], trace: str, read_one: Reader) -> Found:
    """Each word with the `trace` of a link is read as one. Other words are a title or a note."""
    for number, text in lines:
        words = [word for word in text.split() if re.search(trace, word)]
        # If a line has a puzzle's own link, any other link on it is only being mentioned.
        links = [word for word in words if re.search(r"(?:^|[#?&])[vm](?:=|$)", word)] or words[:1]
        yield from (Unparsed(read_one, [(number, link)]) for link in links)
        if not links and text.strip() and re.search(_OTHER_PUZZLE, text):
            yield ParseError(f"{quoted(text.strip())} could be clues, but it is not a link", number)
