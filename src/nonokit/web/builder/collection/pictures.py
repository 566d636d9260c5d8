"""A puzzle as a site's library holds it."""

from hashlib import blake2b
from typing import NamedTuple, Self
from urllib.parse import urlencode

from nonokit.formats.writing import to_text
from nonokit.puzzle import CREDITS, Puzzle

_CLUE_FIELDS = ("rows=", "columns=", "palette=")


class Picture(NamedTuple):
    id: str
    """This comes from the puzzle alone, and not from its title, its file or its place."""
    checksum: str
    """The page finds a saved game's picture by this."""
    grade: str
    minutes: float | None
    fragment: str
    """The puzzle and its credits, as a link has them."""

    @classmethod
    def of(cls, puzzle: Puzzle, grade: str, minutes: float | None) -> Self:
        link = to_text(puzzle.replace(goal=None, saved=None), "link")
        fragment = link.strip().partition("#")[2]
        identity = _identity(puzzle, fragment).encode()
        name = blake2b(identity, digest_size=8).hexdigest()
        return cls(name, _checksum(identity), grade, minutes, fragment)


def _identity(puzzle: Puzzle, fragment: str) -> str:
    """Returns the key of the puzzle's saved games, as `identityOf` in app/js/links.js does."""
    if puzzle.variant:
        bare = puzzle.replace(goal=None, saved=None, **dict.fromkeys(CREDITS))
        return to_text(bare, "link").strip().partition("#")[2]
    fields = ["v=1", *(field for field in fragment.split("&") if field.startswith(_CLUE_FIELDS))]
    if puzzle.givens:
        givens = urlencode({"givens": "".join(puzzle.givens.rows)}, safe="*")
        fields.append(givens.replace("~", "%7E"))
    return "&".join(fields)


def _checksum(identity: bytes) -> str:
    """This is FNV-1a, as in app/js/keeping/checksum.js."""
    total = 0x811C9DC5
    for byte in identity:
        total = (total ^ byte) * 0x01000193 & 0xFFFFFFFF
    return f"{total:08x}"
