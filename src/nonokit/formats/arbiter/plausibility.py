"""What the clues say of a reading before any solving: how many slips it takes to explain them."""

from array import array
from collections import Counter
from collections.abc import Sequence
from itertools import permutations

from nonokit.clues import Clue, Line, blotted_colors, least_room, totals
from nonokit.packed import END, WITHHELD
from nonokit.puzzle import Puzzle, geometry_of, lines_of, packed_clues

# Up to this many lines may be missing, which makes the crossing clues overflow by as many cells.
_MISSING_LINES = 2
# With fewer blocks than this, all of them may be mistyped.
_FEW_BLOCKS = 16


def is_plainly_sound(puzzle: Puzzle) -> bool:
    """Whether the puzzle is so plainly right that no other reading is worth seeking.

    This must be quick, since it is asked of every puzzle.
    """
    if puzzle.variant:
        return not slips_in(puzzle)
    lengths, colors = packed_clues(puzzle)
    middle = len(colors.rsplit(END, puzzle.width + 1)[0]) + 1
    rows, columns = lengths[:middle], lengths[middle:]
    if WITHHELD in colors:
        return True
    return sum(rows) == sum(columns) and not (_is_prefixed(rows) and _is_prefixed(columns))


def _is_prefixed(lengths: "array[int]") -> bool:
    """Whether the first clues start with their counts of blocks, or with 1, 2 and 3."""
    firsts, counts, start = list[int](), list[int](), 0
    while start < len(lengths) and len(firsts) < 3:
        end = lengths.index(0, start)
        if end > start:
            firsts.append(lengths[start])
            counts.append(end - start - 1)
        start = end + 1
    return bool(firsts) and firsts in (counts, [1, 2, 3])


def overflows(puzzle: Puzzle) -> dict[Line, int]:
    """Returns each clue that is too long for its line, and by how many cells."""
    return {
        line: excess
        for line, clue, size in lines_of(puzzle)
        if clue and sum([abs(length) + 1 for length, _ in clue]) - 1 > size
        if (excess := least_room(clue) - size) > 0
    }


def slips_in(puzzle: Puzzle) -> int:
    """Estimates the fewest mistyped, missing or repeated clues that explain the faults."""
    if _is_sound_in_black(puzzle):
        return 0
    excesses = overflows(puzzle)
    far = sum(excess > _MISSING_LINES for excess in excesses.values())
    # One missing line makes several clues a little too long, but all of them in the other list.
    near = Counter(line.axis for line, excess in excesses.items() if excess <= _MISSING_LINES)
    by_room = far + (1 + near.total() - max(near.values()) if near else 0)
    return max(by_room, _slips_by_totals(puzzle, sum(excesses.values())))


def _is_sound_in_black(puzzle: Puzzle) -> bool:
    """Whether a black-and-white puzzle's clues fit and add up.

    This is the usual case, and the packed clues show it several times as quickly.
    """
    lengths, colors = packed_clues(puzzle)
    if puzzle.palette or puzzle.variant or WITHHELD in colors:
        return False
    sums, start = list[int](), 0
    for at, clue in enumerate(colors.split(END)[:-1]):
        sums.append(sum(lengths[start : start + len(clue)]))
        if sums[-1] + len(clue) - 1 > (puzzle.width if at < puzzle.height else puzzle.height):
            return False
        start += len(clue) + 1
    return sum(sums[: puzzle.height]) == sum(sums[puzzle.height :])


def _slips_by_totals(puzzle: Puzzle, overflow: int) -> int:
    if None in puzzle.clues:
        return 0
    lists = [puzzle.clues[lines.start : lines.stop] for lines in geometry_of(puzzle).directions]
    imbalance = max(_surplus(one, other) for one, other in permutations(lists, 2))
    if not imbalance:
        return 0
    # One slip changes the totals by a line's length at most, besides what it overflows by.
    return 1 + max(0, imbalance - overflow - 1) // max(puzzle.width, puzzle.height)


def _surplus(clues: Sequence[Clue | None], others: Sequence[Clue | None]) -> int:
    """How many cells one list calls for that another cannot have. A blot may take up any number."""
    cells = totals(clues) - totals(others)
    for color in blotted_colors(others):
        del cells[color]
    return cells.total()


def far_too_long(puzzle: Puzzle) -> list[Line]:
    """Returns the far too long clues, if there are so many that the layout was misunderstood."""
    far = [line for line, excess in overflows(puzzle).items() if excess > _MISSING_LINES]
    lines = puzzle.width + puzzle.height
    blocks = {line: len(clue or ()) for line, clue, _ in lines_of(puzzle)}
    crowded = [line for line in far if blocks[line] > lines]
    are_many = len(far) >= max(4, lines / 4) or len(crowded) > 1
    return far if are_many and sum(blocks.values()) >= _FEW_BLOCKS else []
