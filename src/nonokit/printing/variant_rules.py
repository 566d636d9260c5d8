"""States the rules of the variants that are among some puzzles."""

from collections.abc import Iterable

from nonokit.printing.words import Words
from nonokit.puzzle import Puzzle
from nonokit.variants import Variant

_RULES = {
    Variant.BLOTS: "variants.blots_rule",
    Variant.TRIANGLES: "variants.triangles_rule",
    Variant.TRIDDLER: "variants.triddler_rule",
}


def rules_for(puzzles: Iterable[Puzzle], words: Words) -> dict[Variant, str]:
    present = {puzzle.variant for puzzle in puzzles}
    return {variant: words.say(key) for variant, key in _RULES.items() if variant in present}
