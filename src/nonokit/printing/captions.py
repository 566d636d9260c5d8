"""Words grades, times, colours and counts in the language of a book."""

from nonokit.logic.colors import color_shades
from nonokit.logic.levels import Level
from nonokit.logic.minutes import rounded_estimate
from nonokit.printing.words import Words
from nonokit.puzzle import Puzzle, geometry_of
from nonokit.variants import Variant

OWN_GRADES = frozenset(map(str, Level))


def grade_caption(grade: str, words: Words) -> str:
    """A publisher's own grade is printed as it was given."""
    return words.say(f"grades.{grade}") if grade in OWN_GRADES else grade


def cell_count(puzzle: Puzzle) -> int:
    return geometry_of(puzzle).inside.bit_count()


def size_caption(puzzle: Puzzle, words: Words) -> str:
    """A triddler has no columns to count, so its size is the number of its cells."""
    if puzzle.variant is not Variant.TRIDDLER:
        return words.say("caption.size", width=puzzle.width, height=puzzle.height)
    count = cell_count(puzzle)
    return words.say("variants.cells" if count > 1 else "variants.one_cell", count=count)


def time_caption(minutes: float, grade: str | None, words: Words) -> str:
    qualifier, whole_minutes = rounded_estimate(minutes, grade)
    return words.say(f"times.{qualifier}", time=_duration(whole_minutes, words))


def _duration(minutes: int, words: Words) -> str:
    hours, rest = divmod(minutes, 60)
    if not hours:
        return words.say("times.minutes", minutes=rest)
    if not rest:
        return words.say("times.hours", hours=hours)
    return words.say("times.hours_and_minutes", hours=hours, minutes=rest)


def count_of_puzzles(count: int, words: Words) -> str:
    return words.say("book.puzzles" if count > 1 else "book.one_puzzle", count=count)


def named_colors(puzzle: Puzzle, words: Words) -> list[tuple[str, str]]:
    """Returns each colour's name and its code. In a translation, two may have the same name."""
    named = []
    for letter, (color, shade) in color_shades(puzzle).items():
        name = words.say(f"colors.{color}")
        if isinstance(shade, int):
            name = words.say("shades.numbered", number=shade, color=name)
        elif shade:
            name = words.say(f"shades.{shade}", color=name)
        named.append((name, puzzle.palette[letter]))
    return named
