"""Phrases for cells, blocks and conclusions. They count from 1."""

from collections.abc import Iterable, Iterator, Sequence

from nonokit.caps import FULL
from nonokit.clues import Axis, Line, crossing_axis, line_noun
from nonokit.logic.line.cell_sets import stretches
from nonokit.logic.line.state import CellsByColor, LineState
from nonokit.puzzle import Puzzle, geometry_of
from nonokit.variants import Variant

Change = tuple[Line, LineState, CellsByColor]
"""A change is a line, its state beforehand, and the options that its cells lose."""

DOWNWARDS: tuple[Axis, ...] = "column", "rising", "falling"
"""These lines are read from the top."""
EDGES = {"row": ("left", "right")} | dict.fromkeys(DOWNWARDS, ("top", "bottom"))
DIRECTIONS = {"row": ("left", "right")} | dict.fromkeys(DOWNWARDS, ("up", "down"))
POSITIONS_NOTE = (
    "Slanting lines are counted from the left, and positions from the left or the top of a line."
)

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class _TriddlerLine(Line):
    """No one set of lines crosses this one, so its cells are named by their positions along it."""

    __slots__ = ()


def spoken_line(puzzle: Puzzle, line: Line) -> Line:
    """Returns an equal line, from which phrases can tell how to name its cells."""
    return _TriddlerLine(*line) if puzzle.variant is Variant.TRIDDLER else line


def cell_noun(line: Line) -> str:
    return "position" if isinstance(line, _TriddlerLine) else crossing_axis(line.axis)


def cell_name(puzzle: Puzzle, row: int, column: int) -> str:
    """Returns a phrase such as "row 2, column 5"."""
    _, position = geometry_of(puzzle).places(row, column)[0]
    return f"row {row + 1}, {cell_noun(spoken_line(puzzle, Line('row', row)))} {position + 1}"


def numbered_lines(axis: Axis, which: int) -> str:
    """Returns a phrase such as "rising lines 2 and 3"."""
    return numbered(line_noun(axis), which)


def has_palette(names: Sequence[str]) -> bool:
    """Tells whether these are the names of colours, and not of black cells or of shapes."""
    return len(names) > 2 and names[1] != FULL


def listed(items: Iterable[str], word: str = "and") -> str:
    *most, last = items
    return f"{', '.join(most)} {word} {last}" if most else last


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def numbered(noun: str, which: int) -> str:
    """Returns a phrase such as "row 4" or "rows 1, 2 and 5 to 9"."""
    if which.bit_count() == 1:
        return f"{noun} {which.bit_length()}"
    return f"{noun}s {listed(_numbers(which))}"


def cells(which: int, line: Line) -> str:
    """Names cells by the lines that cross them, so that in a row they are "columns 2 to 4"."""
    return numbered(cell_noun(line), which)


def the_cells(which: int, line: Line, kind: str = "") -> str:
    """Returns a phrase such as "the red cell in row 4", which cannot be taken for the whole row."""
    noun = f"{kind} {'cell' if which.bit_count() == 1 else 'cells'}".lstrip()
    return f"the {noun} in {cells(which, line)}"


def one_of(which: int, noun: str) -> str:
    """Returns a phrase such as "row 4 or 6"."""
    return f"{noun} {listed(_numbers(which), 'or')}"


def _numbers(which: int) -> Iterator[str]:
    for start, end in stretches(which):
        if end - start > 2:
            yield f"{start + 1} to {end}"
        else:
            yield from map(str, range(start + 1, end + 1))


def spelled(count: int) -> str:
    """Returns a count in words, so that it is not mistaken for a number in the clue."""
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def ordinal(index: int) -> str:
    if index < len(_ORDINALS):
        return _ORDINALS[index]
    number = index + 1
    if 10 < number % 100 < 14:
        return f"{number}th"
    return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


def block_name(line: LineState, j: int, names: Sequence[str]) -> str:
    """Returns a phrase such as "the 4" or "the second red 2"."""
    alike = [i for i, block in enumerate(line.blocks) if block[:2] == line.blocks[j][:2]]
    if not line.is_plain:
        alike = [i for i in alike if line.label(i) == line.label(j)]
    number = clue_number(line.label(j), line.blocks[j].color, names)
    if len(alike) == 1:
        return f"the {number}"
    if j == alike[-1] and (len(alike) > 2 or j == len(line.blocks) - 1):
        return f"the last {number}"
    return f"the {ordinal(alike.index(j))} {number}"


def any_of(line: LineState, blocks: Sequence[int], names: Sequence[str]) -> str:
    """Returns a phrase such as "the 4", or "a 2 or a 3"."""
    if len(blocks) == 1:
        return block_name(line, blocks[0], names)
    kinds = sorted(set(map(line.kind, blocks)))
    return listed([a_block(label, color, names) for _, color, label in kinds], "or")


def a_block(length: int | str, color: int, names: Sequence[str]) -> str:
    """Returns a phrase such as "a 3" or "an orange 2"."""
    number = clue_number(length, color, names)
    return f"{_article(number)} {number}"


def clue_number(length: int | str, color: int, names: Sequence[str]) -> str:
    """Returns a phrase such as "3" or, in a colour puzzle, "red 3". A label may be the length."""
    return f"{names[color]} {length}" if has_palette(names) else str(length)


def _article(words: str) -> str:
    return "an" if words[0] in "8o" or words in ("11", "18") else "a"


def conclusion(line: Line, state: LineState, lost: CellsByColor, names: Sequence[str]) -> str:
    """Says what to write in the grid, as in "In row 2, fill columns 3 and 4.", if anything."""
    after = state.without(lost)
    decisions = list(_decisions(state, after, names, line, "fill", "cross {}"))
    clauses = [listed(decisions)] if decisions else []
    for which, states, are_left in _narrowings(state, after, names):
        can = "can only" if are_left else "cannot"
        clauses.append(f"{cells(which, line)} {can} be {states}")
    return f"In {line}, {'; '.join(clauses)}." if clauses else ""


def conclusions(changes: Iterable[Change], names: Sequence[str]) -> str:
    """Says what to write in each of several lines."""
    return " ".join(filter(None, (conclusion(*change, names) for change in changes)))


def effects(line: LineState, lost: CellsByColor, names: Sequence[str], at: Line) -> str:
    """Says what something does to a line: "fills column 2 and leaves column 3 blank".

    The phrase is empty if the line does not change.
    """
    after = line.without(lost)
    parts = list(_decisions(line, after, names, at, "fills", "leaves {} blank"))
    for which, states, are_left in _narrowings(line, after, names):
        if are_left:
            parts.append(f"makes {cells(which, at)} {states}")
        else:
            parts.append(f"keeps {states} from {cells(which, at)}")
    return listed(parts) if parts else ""


def _decisions(
    line: LineState, after: LineState, names: Sequence[str], at: Line, fill: str, cross: str
) -> Iterator[str]:
    """Yields a phrase for the newly decided cells of each colour, and last for the crosses."""
    verb = f"{fill} "
    for color in range(1, len(names)):
        if decided := after.known(color) & line.open:
            paint = f" with {names[color]}" if len(names) > 2 else ""
            yield f"{verb}{cells(decided, at)}{paint}"
            verb = ""
    if crossed := after.known(0) & line.open:
        yield cross.format(cells(crossed, at))


def _narrowings(
    line: LineState, after: LineState, names: Sequence[str]
) -> Iterator[tuple[int, str, bool]]:
    """Yields the cells that lose options but stay open, with the names of the options.

    These are the ones that are lost or, if that is shorter, the ones that are left. The flag is
    true for those that are left.
    """
    losers: dict[int, list[str]] = {}
    for name, had, has in zip(names, line.possible, after.possible, strict=True):
        if gone := had & ~has & after.open:
            losers.setdefault(gone, []).append(name)
    for which, lost in losers.items():
        left = [name for name, has in zip(names, after.possible, strict=True) if has & which]
        are_left = len(left) < len(lost)
        yield which, listed(left if are_left else lost, "or"), are_left
