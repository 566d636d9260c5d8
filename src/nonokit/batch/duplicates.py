"""Finding puzzles that repeat an earlier one, even mirrored, transposed or rotated."""

from hashlib import blake2b
from itertools import product
from operator import itemgetter
from typing import Literal, NamedTuple

from nonokit.caps import CAPS
from nonokit.clues import MAX_SIDE
from nonokit.grid import BLANK, FILLED, OUTSIDE, UNKNOWN, Grid
from nonokit.hexagon import Hexagon
from nonokit.packed import END, WITHHELD
from nonokit.palette import BLACK
from nonokit.puzzle import Puzzle, geometry_of, packed_clues
from nonokit.variants import Variant

Symmetry = Literal["identical", "mirrored", "transposed", "rotated"]

# An orientation is a number from 0 to 7, made of these bits.
_TRANSPOSED, _UPSIDE_DOWN, _LEFT_TO_RIGHT = 4, 2, 1
# A triddler cannot be transposed, but it can first be turned by a third, once or twice.
_THIRD, _ORIENTATIONS = 8, 32
_TURNED_CAPS = {
    _TRANSPOSED: str.maketrans("◣◥", "◥◣"),
    _UPSIDE_DOWN: str.maketrans("◢◥◣◤", "◥◢◤◣"),
    _LEFT_TO_RIGHT: str.maketrans("◢◣◤◥", "◣◢◥◤"),
}


class Duplicate(NamedTuple):
    """The earlier puzzle, and what was done to it."""

    source: str | None
    index: int  # type: ignore[assignment]  # It hides the tuple's method, which is of no use here.
    how: Symmetry


class Fingerprint(NamedTuple):
    hash: bytes
    """This is the same for all orientations of a puzzle."""
    orientation: int
    """The orientation of this puzzle that was hashed."""


class Originals:
    """The first puzzle seen with each fingerprint. It is all that grows with a collection."""

    def __init__(self) -> None:
        self._places: dict[bytes, int] = {}  # Each place is packed into one number, to save memory.
        self._sources: list[str | None] = []

    def add(self, fingerprint: Fingerprint, source: str | None, number: int) -> Duplicate | None:
        if (packed := self._places.get(fingerprint.hash)) is not None:
            place, orientation = divmod(packed, _ORIENTATIONS)
            how = _symmetry(orientation ^ fingerprint.orientation)
            return Duplicate(self._sources[place % 2**32], place // 2**32, how)
        if self._sources[-1:] != [source]:
            self._sources.append(source)
        place = number * 2**32 + len(self._sources) - 1
        self._places[fingerprint.hash] = place * _ORIENTATIONS + fingerprint.orientation
        return None


def _symmetry(change: int) -> Symmetry:
    if (change % _THIRD).bit_count() % 2:
        return "transposed" if change & _TRANSPOSED else "mirrored"
    return "rotated" if change else "identical"


def fingerprint_of(puzzle: Puzzle) -> Fingerprint:
    """Clues, colours and given cells count. Titles, goals and the colours' letters do not."""
    colors = {BLANK: "", FILLED: BLACK, **puzzle.palette}
    # Check reports store a digest of this text, so it must stay the same to the letter.
    if has_caps := puzzle.variant is Variant.TRIANGLES:
        colors |= {cap: cap for cap in CAPS}
    forwards, backwards = _capped_clue_texts(puzzle) if has_caps else _clue_texts(puzzle, colors)
    if puzzle.givens and (given := _given(puzzle, puzzle.givens, colors)):
        # Each line carries its own cells, so that they turn with it.
        forwards = [clue + "".join(cells) for clue, cells in zip(forwards, given, strict=True)]
        backwards = [
            clue + "".join(cells[::-1]) for clue, cells in zip(backwards, given, strict=True)
        ]
    if isinstance(geometry := geometry_of(puzzle), Hexagon):
        texts = _hexagon_texts(geometry, forwards, backwards)
    else:
        texts = _rectangle_texts(puzzle.height, forwards, backwards)
    if has_caps:
        texts = [(_with_caps_turned(text, orientation), orientation) for text, orientation in texts]
    text, orientation = min(texts)
    return Fingerprint(blake2b(text.encode(), digest_size=15).digest(), orientation)


def _clue_texts(puzzle: Puzzle, colors: dict[str, str]) -> tuple[list[str], list[str]]:
    """Returns each clue as text, forwards and backwards."""
    lengths, letters = packed_clues(puzzle)
    spelling = {letter: " " if rgb == BLACK else rgb for letter, rgb in colors.items()}
    numbers = itemgetter(*lengths)(_NUMBERS)
    endings = itemgetter(*letters)(spelling | {END: END, WITHHELD: WITHHELD})
    words = [""] * 2 * len(numbers)
    words[::2], words[1::2] = numbers, endings
    forwards = "".join(words)
    words[::2], words[1::2] = numbers[::-1], endings[::-1]
    backwards = "".join(words)
    # When the text is reversed, the sign that ends a line comes before its blocks.
    return (
        forwards.replace(WITHHELD, "withheld" + END).split(END)[:-1],
        backwards.replace(WITHHELD, END + "withheld").split(END)[:0:-1],
    )


def _capped_clue_texts(puzzle: Puzzle) -> tuple[list[str], list[str]]:
    forwards, backwards = (
        [
            WITHHELD
            if clue is None
            else " ".join([f"{n}{shape[::way]}" for n, shape in clue[::way]])
            for clue in puzzle.clues
        ]
        for way in (1, -1)
    )
    return forwards, backwards


def _with_caps_turned(text: str, orientation: int) -> str:
    for change, caps in _TURNED_CAPS.items():
        if orientation & change:
            text = text.translate(caps)
    return text


class _Numbers(dict[int, str]):
    """Lengths as text. The 0 that ends a line has none."""

    def __missing__(self, length: int) -> str:
        return str(length)


_NUMBERS = _Numbers({length: str(length or "") for length in range(MAX_SIDE + 1)})


def _given(puzzle: Puzzle, givens: Grid, colors: dict[str, str]) -> list[list[str]]:
    """Returns each line's cells as text, or nothing if no cell is given."""
    options = list("".join(givens.rows).replace(OUTSIDE, UNKNOWN))
    for (row, column), symbols in givens.narrowed.items():
        if len(symbols) < len(puzzle.symbols):
            options[row * puzzle.width + column] = symbols
    names = {
        symbols: f"={','.join(sorted(colors[symbol] for symbol in symbols))};"
        for symbols in set(options) - {UNKNOWN}
    }
    if not names:
        return []
    cells, geometry = [names.get(symbols, UNKNOWN) for symbols in options], geometry_of(puzzle)
    return [[cells[cell] for cell in geometry.cell_numbers(line)] for line in geometry.numbers]


def _rectangle_texts(
    height: int, forwards: list[str], backwards: list[str]
) -> list[tuple[str, int]]:
    """Returns the puzzle's text in each orientation, from those of its lines."""
    rows, columns = (
        [[("/".join(lines[axis][::order])) for lines in (forwards, backwards)] for order in (1, -1)]
        for axis in (slice(height), slice(height, None))
    )
    return [(_oriented(rows, columns, orientation), orientation) for orientation in range(8)]


def _hexagon_texts(
    hexagon: Hexagon, forwards: list[str], backwards: list[str]
) -> list[tuple[str, int]]:
    # In this order, and read this way, a third of a turn takes each direction to the next.
    directions = [(hexagon.rows, False), (hexagon.falling, True), (hexagon.rising[::-1], False)]
    found = []
    for thirds, down, across in product(range(3), (False, True), (False, True)):
        first, *others = directions[thirds:] + directions[:thirds]
        texts = [
            "/".join(
                f"{hexagon.size(line)}:{(backwards if is_reversed != across else forwards)[line]}"
                for line in lines[:: -1 if down else 1]
            )
            for lines, is_reversed in [first, *others[:: 1 if down == across else -1]]
        ]
        orientation = thirds * _THIRD + down * _UPSIDE_DOWN + across * _LEFT_TO_RIGHT
        found.append(("/by/".join(texts), orientation))
    return found


def _oriented(rows: list[list[str]], columns: list[list[str]], orientation: int) -> str:
    """Returns a puzzle's text in one orientation.

    Each axis comes with a text for each order of its lines, and within that for each direction.
    """
    if orientation & _TRANSPOSED:
        rows, columns = columns, rows
    down, across = bool(orientation & _UPSIDE_DOWN), bool(orientation & _LEFT_TO_RIGHT)
    return f"{rows[down][across]}/by/{columns[across][down]}"
