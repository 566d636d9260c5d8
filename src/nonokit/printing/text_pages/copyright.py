"""Draws a book's copyright page, which claims for its author only what is theirs to claim."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple, Self

from nonokit.arguments import as_whole
from nonokit.drawing.shapes import Drawing
from nonokit.errors import PuzzleError, quoted
from nonokit.library.catalog import pictures
from nonokit.printing.items import Item
from nonokit.printing.pages.cards import stacked
from nonokit.printing.papers import Paper
from nonokit.printing.text_pages.typesetting import Typesetter, space
from nonokit.printing.words import Words
from nonokit.puzzle import Puzzle
from nonokit.variants import Variant

_SMALL_PRINT = 0.82
# A notice of copyright may have these words beside its holder's name and its years.
_NOTICE_WORDS = {"c", "copy", "copyright", "by", "all", "rights", "reserved"}


class Imprint(NamedTuple):
    """What the copyright page says of the edition."""

    year: int
    isbn: str

    @classmethod
    def checked(cls, year: int | None, isbn: str | None, paper: Paper) -> Self:
        for name, value in {"year": year, "ISBN": isbn}.items():
            if value is not None and not paper.is_bound:
                raise PuzzleError(f"the {name} is for a book's copyright page; give a trim too")
        whole = date.today().year if year is None else as_whole(year)
        if whole is None or not 1000 <= whole <= 9999:
            raise PuzzleError(f"the year must have four digits, not {quoted(year)}")
        return cls(whole, "" if isbn is None else _checked_isbn(isbn))


def copyright_page(
    title: str,
    author: str,
    imprint: Imprint,
    items: Sequence[Item],
    note: str,
    words: Words,
    setter: Typesetter,
) -> list[Drawing]:
    """Lists whose each puzzle is, or only the authors and licences if that would not fit."""
    others = [item for item in items if not _is_own(item.puzzle, author)]
    has_library = _has_library_pictures(items)
    if others or has_library:
        notice, rights = "copyright.collection_notice", "copyright.collection_rights"
    else:
        notice, rights = "copyright.notice", "copyright.rights"
    size = _SMALL_PRINT * setter.body_size

    def parts(credits: list[str]) -> list[Drawing]:
        paragraphs = [
            [title, words.say(notice, year=imprint.year, author=author)],
            [words.say(rights)],
            credits,
            [words.say("copyright.library") if has_library else ""],
            [note],
            [imprint.isbn and words.say("copyright.isbn", isbn=imprint.isbn)],
        ]
        drawings: list[Drawing] = []
        for texts in paragraphs:
            if lines := [line for text in texts for line in setter.paragraph(text, size)]:
                drawings += [space(size), *lines]
        return drawings[1:]

    chosen = parts(_credits_by_puzzle(others, words))
    if stacked(chosen).height > setter.room[1]:
        chosen = parts(_summary_of_credits(others, words))
    return setter.fitted(lambda _: chosen, least_scale=1, drop=1)


def _is_own(puzzle: Puzzle, author: str) -> bool:
    """Whether a puzzle has no licence, and names nobody but the book's author."""
    if puzzle.license:
        return False
    names = filter(None, [puzzle.author, puzzle.copyright])
    return all(_name_in(name) == _name_in(author) for name in names)


def _name_in(credit: str) -> list[str]:
    found = re.findall(r"\w+", unicodedata.normalize("NFC", credit).casefold())
    return [word for word in found if word not in _NOTICE_WORDS and not word.isdigit()]


def _has_library_pictures(items: Iterable[Item]) -> bool:
    """The library's puzzles carry no credits, so they are told by their clues.

    A setter may have blotted some numbers of one, and then its answer tells it.
    """
    library = [each.puzzle for each in pictures(mirrors=True, challenges=True, variant="any")]
    clues = {(puzzle.height, puzzle.clues) for puzzle in library}
    goals = {puzzle.goal for puzzle in library}
    return any(
        (item.puzzle.height, item.puzzle.clues) in clues
        or (item.puzzle.variant is Variant.BLOTS and item.answer in goals)
        for item in items
    )


def _credits_by_puzzle(items: Iterable[Item], words: Words) -> list[str]:
    numbers = defaultdict[str, list[int]](list)
    for item in items:
        if item.credits:
            numbers[item.credits].append(item.number)
    return [
        words.say(
            "copyright.credit_of_puzzles" if len(some) > 1 else "copyright.credit_of_one_puzzle",
            numbers=_in_ranges(some, words),
            credits=credits,
        )
        for credits, some in numbers.items()
    ]


def _in_ranges(numbers: Sequence[int], words: Words) -> str:
    ranges = []
    # A number less its place in the list stays the same along a run of consecutive numbers.
    for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in run)
        if rest:
            ranges.append(words.say("copyright.range", first=first, last=rest[-1]))
        else:
            ranges.append(str(first))
    return words.say("copyright.comma").join(ranges)


def _summary_of_credits(items: Sequence[Item], words: Words) -> list[str]:
    comma, lines = words.say("copyright.comma"), [words.say("copyright.see_captions")]
    if authors := sorted(
        {item.author for item in items if item.author}, key=lambda name: (name.casefold(), name)
    ):
        lines.append(words.say("copyright.authors", authors=comma.join(authors)))
    if licenses := sorted({item.license for item in items if item.license}):
        lines.append(words.say("copyright.licenses", licenses=comma.join(licenses)))
    return lines


def _checked_isbn(given: object) -> str:
    """Returns the ISBN with its hyphens as they were given, since their places vary by country."""
    pattern = r"(?:ISBN(?:-13)?:? *)?(97[89](?:[- ]?[0-9]){10})"
    found = isinstance(given, str) and re.fullmatch(pattern, given.strip(), re.IGNORECASE)
    if not found:
        raise PuzzleError(f"an ISBN has 13 digits and starts with 978 or 979, not {quoted(given)}")
    digits = [int(letter) for letter in found[1] if letter.isdigit()]
    if (sum(digits[::2]) + 3 * sum(digits[1::2])) % 10:
        raise PuzzleError(f"the ISBN {found[1]} is mistyped: its last digit does not fit the rest")
    return found[1]
