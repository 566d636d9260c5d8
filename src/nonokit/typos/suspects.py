"""The lines in which a typo could lie, each with the clues that it might have had."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from nonokit.clues import MAX_SIDE, Axis, Clue, Line, least_room, totals
from nonokit.engine.limits import Limits
from nonokit.engine.reference import LineSolver
from nonokit.grid import UNKNOWN, Grid
from nonokit.puzzle import Puzzle, lines_of
from nonokit.typos import slips
from nonokit.typos.fixes import Action, clues_of
from nonokit.typos.slips import Slip, likely_clues


@dataclass
class Suspect:
    action: Action
    line: Line
    untried: dict[Clue, Slip]
    """The clues that are neither ruled out nor known to give a solution."""
    implied: Slip | None
    """The slip to blame for a clue that the other lines imply. None once they have been asked."""

    def cells(self, grid: Grid) -> str:
        return (grid.rows if self.line.axis == "row" else grid.columns)[self.line.number]

    def narrow(self, certain: Grid, symbols: str, limits: Limits) -> None:
        """Drops the clues that clash with what is certain whatever this line's clue is."""
        anything = 2 ** len(symbols) - 1
        masks = [anything if c == UNKNOWN else 1 << symbols.index(c) for c in self.cells(certain)]
        for clue in list(self.untried):
            limits.check_time()
            if not LineSolver(clue, symbols).settle(masks):
                del self.untried[clue]


def suspects_in(puzzle: Puzzle, limits: Limits) -> Iterator[Suspect]:
    """Every line whose change could make the rows and the columns add up to the same totals."""
    overfull = set()
    for line, clue, size in lines_of(puzzle):
        limits.check_time()
        if clue and least_room(clue) > size:
            overfull.add(line)
    axis: Axis
    for axis in "row", "column":
        clues, lacking = clues_of(puzzle, axis), _lacking(puzzle, axis)
        size = puzzle.width if axis == "row" else puzzle.height
        for number, typed in enumerate(clues):
            limits.check_time()
            line, wanted = Line(axis, number), None
            if lacking is not None:
                wanted = totals([typed])
                wanted.update(lacking)
            if overfull - {line} or not _fits(wanted, size):
                continue
            likely = {} if typed is None else likely_clues(typed, size, puzzle.symbols[1:], wanted)
            yield Suspect("replace", line, likely, slips.IMPLIED)
            before, after = clues[max(number - 1, 0) : number], clues[number + 1 : number + 2]
            # Of equal neighbours it does not matter which goes, so only the last is offered.
            spare = not any((wanted or {}).values()) and len(clues) > 1
            if spare and typed is not None and typed not in after:
                slip = slips.LINE_DOUBLED if typed in before else slips.LINE_STRAY
                yield Suspect("remove", line, {typed: slip}, None)
        # A new line lengthens those that cross it, which may make room for their clues.
        roomy = all(line.axis != axis for line in overfull)
        if roomy and _fits(lacking, size) and len(clues) < MAX_SIDE:
            empty = lacking is not None and not any(lacking.values())
            for number in range(len(clues) + 1):
                if empty:
                    yield Suspect("insert", Line(axis, number), {(): slips.LINE_LEFT_OUT}, None)
                else:
                    yield Suspect("insert", Line(axis, number), {}, slips.LINE_LEFT_OUT)


def _lacking(puzzle: Puzzle, axis: Axis) -> Counter[str] | None:
    """By how many cells of each colour one axis falls short of the other, if that is known."""
    if None in puzzle.rows + puzzle.columns:
        return None
    ours, theirs = (puzzle.rows, puzzle.columns)[:: 1 if axis == "row" else -1]
    lacking = totals(theirs)
    lacking.subtract(totals(ours))
    return lacking


def _fits(cells: Counter[str] | None, size: int) -> bool:
    return cells is None or (min(cells.values(), default=0) >= 0 and cells.total() <= size)
