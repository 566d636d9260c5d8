"""What a format is made of, and what reading one gives."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from nonokit.clues import MAX_SIDE, clue_as_lists
from nonokit.errors import ParseError, PuzzleError
from nonokit.formats.arbiter.assumptions import Assumptions
from nonokit.puzzle import Puzzle
from nonokit.remedies import Action, Note, Remedy, Wording

MAX_DEPTH = 32
TOO_DEEP = f"this is nested more than {MAX_DEPTH} deep, which is the limit"
MAX_TYPED = 20 * MAX_SIDE
"""The most lines in a puzzle that has a clue a line, and the most characters in such a clue."""

TextLine = tuple[int, str]
"""A line's number, counted from 1, and its text without the line end."""


class Reading(NamedTuple):
    """A puzzle, with an account of how it was read."""

    puzzle: Puzzle
    assumed: Assumptions = ()
    order: Literal["stated", "customary", "unknown"] = "stated"
    """Whether the text says which list is which. If not, the first was taken for the rows."""
    places: tuple[int, ...] = ()
    """The line of each row's clue and then each column's, where a layout had to be worked out."""
    unused: tuple[TextLine, ...] = ()
    """The lines that this reading has no use for. The arbiter sees that none could be a clue."""
    lost: tuple[str, ...] = ()
    """What the text has that a puzzle cannot hold."""
    notes: tuple[Note, ...] = ()
    as_seen: Puzzle | None = None
    """For a picture, the clues without the corrections that may have mended a typo."""

    @property
    def is_certain(self) -> bool:
        """Whether nothing was guessed, and nothing left out."""
        return not (self.assumed or self.order == "unknown" or self.lost or self.notes)

    def noting(self, *notes: Note) -> "Reading":
        return self._replace(notes=(*self.notes, *notes))

    def columns_first(self) -> "Reading":
        """Swaps the two lists, unless the text says which is which."""
        if self.order == "stated":
            return self
        rows, columns = (
            map(clue_as_lists, some) for some in (self.puzzle.rows, self.puzzle.columns)
        )
        turned = self.puzzle.replace(rows=columns, columns=rows)
        return self._replace(puzzle=turned, order="stated")

    def remark(self, wording: Wording) -> str:
        """Returns all that the user should be told about the reading, in one line.

        It may be empty.
        """
        return " ".join(note.worded(wording) for note in self.all_notes())

    def all_notes(self) -> list[Note]:
        """Returns what was assumed, what was left out, and then the reading's other notes."""
        claims, remedy = [*dict.fromkeys(one.claim for one in self.assumed if one.claim)], None
        if self.order == "unknown":
            claims.append("the rows come first")
            remedy = Remedy(Action.SWAP_LISTS)
        if len(claims) > 1:
            claims[-1] = f"and that {claims[-1]}"
        notes = [Note(f"Assumed that {', '.join(claims)}", remedy)] if claims else []
        if self.lost:
            notes.append(Note(f"Left out, as nonokit cannot hold it: {', '.join(self.lost)}"))
        return [*notes, *self.notes]


def rows_first_by_custom(puzzle: Puzzle, assumed: Assumptions = ()) -> Reading:
    """Makes a reading for a format in which the rows come first, though no file says so."""
    return Reading(puzzle, assumed, "customary")


Outcome = Reading | ParseError
Reader = Callable[[list[TextLine]], Puzzle | Reading]


class Unparsed(NamedTuple):
    """The lines of exactly one puzzle. It pickles, so that a worker can parse it."""

    reader: Reader
    lines: list[TextLine]


Found = Iterator[Puzzle | Reading | ParseError | Unparsed]
"""A reader yields each puzzle, or why it cannot be read. If it raises, the whole input ends."""

Annotations = Mapping[str, object]
"""Facts about a puzzle, such as its grade, that are written with it and passed over in reading."""
FORBID_GOAL = "forbid goal"
"""This annotation asks a formula for one more clause, which every solution but the goal meets."""


class Format(NamedTuple):
    read: Callable[[Iterator[TextLine]], Found]
    write: Callable[[Puzzle], str | bytes] | None = None
    """This raises PuzzleError if the format cannot state the clues.

    It is None if the format is only read.
    """
    holds: tuple[str, ...] = ("clues",)
    """What the format keeps, out of `clues`, `colour`, `withheld` clues, the other fields and
    each Variant.
    """
    between: str | None = None
    """What joins two puzzles, or None if a file holds only one."""
    head: str = ""
    foot: str = ""
    counted: bool = False
    """Whether a file starts with its number of puzzles."""
    numbered: bool = False
    """Whether each puzzle is headed `$1`, `$2` and so on."""
    read_bytes: Callable[[bytes], Found] | None = None
    credit: Callable[[str], str] = str
    """This returns a credit's text as the format would store it."""
    write_annotated: Callable[[Puzzle, Annotations], str] | None = None
    """This takes the place of `write` in a format that has room for annotations."""


def deferred(read_one: Reader, parts: Iterable[list[TextLine]]) -> Found:
    """Puts off parsing each part.

    Each is then read alone, so a bad puzzle does not stop the rest.
    """
    return (Unparsed(read_one, part) for part in parts)


def unsupported_variant(name: str, line: int) -> ParseError:
    return ParseError(f"this puzzle has {name}, a variant that nonokit does not solve", line)


def at_line(error: PuzzleError, line: int | None) -> ParseError:
    return error if isinstance(error, ParseError) else ParseError(str(error), line)
