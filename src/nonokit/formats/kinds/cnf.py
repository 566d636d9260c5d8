"""DIMACS CNF, for SAT solvers. It is written and never read.

Besides the cells, a variable says that a block lies at most so far from where it would with all the
blocks packed to the start. A blot has another for where it ends, and each cap is a block of one
cell. The cells decide all those, so the models are the solutions one for one.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from nonokit.bitsets import members
from nonokit.clues import Clue, least_room, pieces
from nonokit.errors import ParseError, PuzzleError
from nonokit.formats.base import FORBID_GOAL, Annotations, Format, Found, TextLine
from nonokit.grid import to_planes
from nonokit.puzzle import Puzzle, geometry_of, starting_planes
from nonokit.variants import Variant

MAX_CLAUSES = 5_000_000

_TRUE = 1 << 62
"""A literal that is never written. Its negation is false."""

Clause = Sequence[int]


def _read(lines: Iterator[TextLine]) -> Found:
    raise ParseError("this is a formula for a SAT solver, which nonokit writes but cannot read", 1)


def _write(puzzle: Puzzle, annotations: Annotations | None = None) -> str:
    formula = _Formula(puzzle)
    if formula.most_clauses() > MAX_CLAUSES:
        raise PuzzleError(f"as cnf this puzzle is over the limit of {MAX_CLAUSES:,} clauses")
    place = f"row * {puzzle.width} + column + "
    comments = [f"A nonogram, {puzzle.width} wide and {puzzle.height} high. Places count from 0."]
    if puzzle.variant is Variant.TRIDDLER:
        comments.append("It is a triddler. The places outside its hexagon are blank.")
    comments += [
        f"Variable {place}{formula.cell(0, symbol)} is true when that cell is {symbol}."
        for symbol in puzzle.symbols[1:]
    ]
    clauses = [_text(clause) for clause in formula.clauses() if _TRUE not in clause]
    comments += ["Its goal:", *puzzle.goal.rows] if puzzle.goal else []
    if annotations and annotations.get(FORBID_GOAL) and puzzle.goal:
        comments.append("The last clause forbids that solution.")
        clauses.append(_text(formula.differing_from(to_planes(puzzle.goal, puzzle.symbols))))
    head = [f"c {comment}\n" for comment in comments]
    return "".join([*head, f"p cnf {formula.variables} {len(clauses)}\n", *clauses])


def _text(clause: Clause) -> str:
    return "".join([f"{literal} " for literal in clause if literal != -_TRUE]) + "0\n"


def _slack(clue: Clue, size: int) -> int:
    return size - least_room(clue)


def _edge_count(clue: Clue) -> int:
    """How many places in a line are needed to say how its clue lies."""
    return sum([1 + piece.blotted for piece in pieces(clue)])


class _Formula:
    def __init__(self, puzzle: Puzzle) -> None:
        geometry = geometry_of(puzzle)
        area = geometry.area
        self._puzzle, self._area, self._colors = puzzle, area, puzzle.symbols[1:]
        cells = map(geometry.cell_numbers, geometry.numbers)
        lines = zip(puzzle.clues, cells, strict=True)
        self._lines = [(clue, line) for clue, line in lines if clue is not None]
        self.variables = area * len(self._colors)
        """How many variables there are so far. Making the clauses adds more."""

    def cell(self, cell: int, color: str) -> int:
        return self._colors.index(color) * self._area + cell + 1

    def most_clauses(self) -> int:
        colors = len(self._colors)
        return self._area * colors * (colors + 1) // 2 + sum(
            (4 * _edge_count(clue) + colors) * max(0, _slack(clue, len(line))) + len(line) * colors
            for clue, line in self._lines
        )

    def clauses(self) -> Iterator[Clause]:
        for one, other in combinations(self._colors, 2):
            yield from ([-self.cell(i, one), -self.cell(i, other)] for i in range(self._area))
        blank, *colored = ((1 << self._area) - 1 & ~may for may in starting_planes(self._puzzle))
        yield from ([self.cell(i, color) for color in self._colors] for i in members(blank))
        for color, barred in zip(self._colors, colored, strict=True):
            yield from ([-self.cell(i, color)] for i in members(barred))
        for clue, line in self._lines:
            yield from self._line(clue, line)

    def differing_from(self, solution: Sequence[int]) -> Clause:
        blank, *colored = solution
        clause = [self.cell(i, color) for i in members(blank) for color in self._colors]
        for color, cells in zip(self._colors, colored, strict=True):
            clause += [-self.cell(i, color) for i in members(cells)]
        return clause

    def _line(self, clue: Clue, line: Sequence[int]) -> Iterator[Clause]:
        if (slack := _slack(clue, len(line))) < 0:
            yield []
            return
        first = self.variables + 1
        edges = _edge_count(clue)
        self.variables += edges * slack

        def within(edge: int, shift: int) -> int:
            if not 0 <= edge < edges:
                return _TRUE if edge < 0 else -_TRUE
            return (
                -_TRUE if shift < 0 else _TRUE if shift >= slack else first + edge * slack + shift
            )

        def blanks_before(edge: int, ended: int, packed: int) -> Iterator[Clause]:
            for i in range(ended, min(len(line), packed + slack)):
                covered = [-within(edge - 1, i - ended), within(edge, i - packed)]
                yield from ([*covered, -self.cell(line[i], color)] for color in self._colors)

        start = ended = packed = 0
        for length, color, gap, glued, blotted in pieces(clue):
            end = start + blotted
            yield from blanks_before(start, ended, packed)
            for edge, shift in product(range(start, end + 1), range(slack)):
                yield [-within(edge, shift), within(edge, shift + 1)]
                yield [-within(edge, shift), within(edge - 1, shift)]
                if glued:
                    yield [-within(edge, shift), within(edge + 1, shift)]
            for i in range(slack + length):
                filled = self.cell(line[packed + i], color)
                yield [-within(start, i), within(end, i - length), filled]
            start, ended = end + 1, packed + length
            packed = ended + gap
        yield from blanks_before(edges, ended, packed)


_HOLDS = ("clues", "colour", "withheld", "givens", "narrowed", "goal", *Variant)
FORMAT = Format(_read, _write, holds=_HOLDS, write_annotated=_write)
