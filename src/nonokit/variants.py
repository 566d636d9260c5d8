"""The kinds of puzzle that change the rules. A puzzle is at most one of them."""

from enum import StrEnum

from nonokit.errors import PuzzleError


class Variant(StrEnum):
    BLOTS = "blots"
    """Some blocks have a known colour, and any length from 1."""
    TRIANGLES = "triangles"
    """Half cells are glued to the ends of blocks."""
    TRIDDLER = "triddler"
    """The cells are triangles in a hexagon, and each lies on three lines."""

    @property
    def phrase(self) -> str:
        """Such a puzzle, as a sentence names it."""
        return _PHRASES[self]


_PHRASES = {
    Variant.BLOTS: "a puzzle with blots",
    Variant.TRIANGLES: "a puzzle with glued triangles",
    Variant.TRIDDLER: "a triddler",
}


def refuse_variant(variant: Variant | None, job: str, *allowed: Variant) -> None:
    """Raises PuzzleError for any variant that is not allowed. `job` is the sentence's subject."""
    if variant and variant not in allowed:
        raise PuzzleError(f"{job} does not apply to {variant.phrase}")
