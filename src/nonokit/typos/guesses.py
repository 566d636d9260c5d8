"""What a line's clue may have been, when another line is wrong too and the totals cannot say."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import prod
from typing import NamedTuple, TypeAlias

from nonokit.clues import MAX_NUMBER, MAX_SIDE, Block, Clue, Line, clue_of
from nonokit.grid import UNKNOWN
from nonokit.puzzle import lines_of
from nonokit.typos.ranking import Edit
from nonokit.typos.slips import IMPLIED, Slip, likely_clues
from nonokit.typos.suspects import lacking_in
from nonokit.typos.trials import Trials


class Guess(NamedTuple):
    edit: Edit
    odds: float
    """Those of the slip, and of such blocks in this puzzle. They only order the search."""


# Guesses are grouped by what they add to the rows' totals, less what they add to the columns'.
# In each group the likeliest comes first.
Guesses: TypeAlias = dict[int, list[Guess]]


class Guesser:
    def __init__(self, trials: Trials) -> None:
        self._trials, puzzle = trials, trials.puzzle
        self._likely: dict[Line, dict[Clue, Slip]] = {}
        self._listed: dict[Line, Guesses] = {}
        self._blocks = Counter(block for _, clue, _ in lines_of(puzzle) for block in clue or ())
        self._block_count = self._blocks.total()
        # The totals of all the colours are the digits of one number. Unknown totals always agree.
        lacking, base = lacking_in(puzzle, "row"), MAX_NUMBER * MAX_SIDE
        self._worth = {
            c: 0 if lacking is None else base**i for i, c in enumerate(puzzle.symbols[1:])
        }
        self.shortfall = sum(self._worth[color] * n for color, n in (lacking or {}).items())
        """What two guesses must add together."""

    def guesses(self, line: Line, cells: str) -> Guesses:
        """The clues one slip away or, if line logic has left the line no choice, what it reads."""
        puzzle, typed = self._trials.puzzle, self._trials.typed(line) or ()
        if line not in self._likely:
            likely = self._likely[line] = likely_clues(typed, len(cells), puzzle.symbols[1:], None)
            self._listed[line] = self._sorted(line, likely)
            self._trials.limits.spend((10 + len(typed)) * (len(likely) + len(cells)))
        # A withheld row and column always leave open the cell where they cross.
        if cells.count(UNKNOWN) > 1:
            return self._listed[line]
        filled = dict.fromkeys(cells.replace(UNKNOWN, symbol) for symbol in puzzle.symbols)
        self._trials.limits.spend((10 + len(cells) // 4) * len(filled))
        return self._sorted(line, [clue for clue in map(clue_of, filled) if clue != typed])

    def _sorted(self, line: Line, clues: Iterable[Clue]) -> Guesses:
        typed, sign = self._trials.typed(line) or (), 1 if line.axis == "row" else -1
        total, guesses = self._total(typed), []
        for clue in clues:
            slip = self._likely[line].get(clue, IMPLIED)
            guesses.append(Guess(Edit(line, clue, slip), slip.odds * self._commoner(clue, typed)))
        by_gain: Guesses = defaultdict(list)
        for guess in sorted(guesses, key=lambda guess: -guess.odds):
            by_gain[sign * (self._total(guess.edit.clue) - total)].append(guess)
        return dict(by_gain)

    def _total(self, clue: Clue) -> int:
        return sum([self._worth[color] * length for length, color in clue])

    def _commoner(self, clue: Clue, typed: Clue) -> float:
        """How much likelier one clue is than another, if blocks are drawn from the puzzle's."""
        added, lost = list(clue), []
        for block in typed:
            if block in added:
                added.remove(block)
            else:
                lost.append(block)
        return prod(map(self._share, added)) / prod(map(self._share, lost))

    def _share(self, block: Block) -> float:
        return (self._blocks[block] + 1) / (self._block_count + 1)
