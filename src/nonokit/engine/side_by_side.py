"""Line logic on all the rows at once, and then on all the columns, in plain Python.

Like the reference engine it shares no code with the core. On a small grid it is about three times
as quick, which matters to the gate, since every generated puzzle goes through that.

A clue is an automaton that reads a line one cell at a time. The clue `2 1` has the states `.##.#.`
and each cell moves on by one state, or stays in a blank one. The blank between blocks of different
colours may be jumped, and a cell may also stay in a blot's one state. A set of states has a bit for
each, and the sets of all the lines lie side by side in one integer, each in a field of its own, so
that one operation moves them all.
"""

from collections.abc import Sequence
from functools import lru_cache

from nonokit.bitsets import from_digits, union
from nonokit.clues import Clue, least_room, pieces
from nonokit.engine.limits import Limits
from nonokit.grid import BLANK, UNKNOWN, Grid
from nonokit.puzzle import Puzzle, grid_of, starting_planes

SMALL_SIDE = 100
"""A sweep's time and memory grow with the cube of the side, so larger grids are not for this."""
_NO_STATE = " "
# What a state may do besides moving on by one.
_MOVE_ON, _JUMP, _STAY, _STAY_OR_JUMP = "-jsb"
_MOVES = ((_MOVE_ON, _JUMP), (_STAY, _STAY_OR_JUMP))


def by_line_logic(puzzle: Puzzle, limits: Limits) -> Grid | None:
    """What line logic makes of a puzzle, or None if it meets a contradiction."""
    width, height, symbols = puzzle.width, puzzle.height, puzzle.symbols
    for clues, size in (puzzle.rows, width), (puzzle.columns, height):
        if max(map(least_room, filter(None, clues)), default=0) > size:
            return None
    rows = _Lines(puzzle.rows, width, symbols)
    columns = _Lines(puzzle.columns, height, symbols)
    planes = [_with_stride(cells, puzzle, width, rows.stride) for cells in starting_planes(puzzle)]
    planes = rows.settle(planes)
    while True:
        limits.check()
        before = rows.turned(planes, columns.stride)
        if (after := columns.settle(before)) == before:
            break
        before = columns.turned(after, rows.stride)
        if (planes := rows.settle(before)) == before:
            break
    if union(planes).bit_count() < width * height:
        return None
    whole = [_with_stride(cells, puzzle, rows.stride, width) for cells in planes]
    return grid_of(tuple(whole), puzzle)


class _Lines:
    """All the rows, or all the columns. In their planes too, each line has a field of its own."""

    def __init__(self, clues: Sequence[Clue | None], size: int, symbols: str) -> None:
        self._count, self._size = len(clues), size
        automata, moves = zip(*map(_states_of, clues), strict=True)
        # The top bit of each field is spare, to catch a carry.
        self.stride = stride = max(size, *map(len, automata)) + 1
        states = "".join([automaton.ljust(stride, _NO_STATE) for automaton in automata])
        self._by_color = [_marking(states, symbol + UNKNOWN) for symbol in symbols]
        self._firsts = from_digits("1".ljust(stride, "0") * len(clues))
        # These pick each crossing line from a plane's digits, which are written last cell first.
        self._crossings = [slice(start, None, stride) for start in range(stride - size, stride)]
        every = union(self._by_color)
        self._lasts = every & ~(every >> 1 & every >> 2)
        all_moves = "".join([own.ljust(stride, _NO_STATE) for own in moves])
        self._stays = _marking(all_moves, _STAY + _STAY_OR_JUMP)
        self._jumps = _marking(all_moves, _JUMP + _STAY_OR_JUMP)

    def settle(self, planes: list[int]) -> list[int]:
        """The options that some arrangement of each line uses."""
        firsts, stays, jumps = self._firsts, self._stays, self._jumps
        top = self.stride - 1
        field = (1 << top) - 1
        colors = list(zip(planes, self._by_color, strict=True))

        # From the left: the states that each cell can be in, given the cells before it.
        states, reached = firsts, []
        for position in range(self._size):
            allowed = 0
            for cells, own in colors:
                allowed |= (cells >> position & firsts) * field & own
            states = (states << 1 | states & stays | (states & jumps) << 2) & allowed
            reached.append(states)

        # From the right: those of them from which the cells after it lead to a last state.
        states, used = self._lasts, [0] * len(planes)
        fields, tops = firsts * field, firsts << top
        for position in reversed(range(self._size)):
            states &= reached[position]
            for color, own in enumerate(self._by_color):
                # The sum carries into the top bit of each field that has any state of this colour.
                used[color] |= ((states & own) + fields & tops) >> (top - position)
            states = states >> 1 | states & stays | states >> 2 & jumps
        return [cells & kept for cells, kept in zip(planes, used, strict=True)]

    def turned(self, planes: list[int], stride: int) -> list[int]:
        """The planes as the crossing lines have them, in fields of so many bits."""
        texts = [f"{cells:0{self._count * self.stride}b}" for cells in planes]
        padding = "0" * (stride - self._count)
        return [int(padding.join(map(text.__getitem__, self._crossings)), 2) for text in texts]


@lru_cache(maxsize=4096)  # Small grids have the same few clues again and again.
def _states_of(clue: Clue | None) -> tuple[str, str]:
    """The colour of each state, and its moves. A withheld clue has one, which takes any colour."""
    if clue is None:
        return UNKNOWN, _STAY
    colors, moves, parts = BLANK, _STAY, pieces(clue)
    for count, piece in enumerate(parts, 1):
        jumps = not (piece.gap or piece.glued or count == len(parts))
        colors += piece.color * piece.length
        moves += _MOVE_ON * (piece.length - 1) + _MOVES[piece.blotted][jumps]
        if not piece.glued:
            colors, moves = colors + BLANK, moves + _STAY
    return colors, moves


def _marking(states: str, signs: str) -> int:
    """The set of the states that have one of these signs."""
    return from_digits(states.translate({ord(sign): str(int(sign in signs)) for sign in {*states}}))


def _with_stride(cells: int, puzzle: Puzzle, old: int, new: int) -> int:
    """A plane whose rows begin `new` bits apart, from one in which they are `old` bits apart."""
    whole_row = (1 << puzzle.width) - 1
    return sum([(cells >> row * old & whole_row) << row * new for row in range(puzzle.height)])
