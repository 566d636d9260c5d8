"""Words a printed hint from its facts, in the language of a book."""

from collections.abc import Iterable, Iterator

from nonokit.clues import Line
from nonokit.grid import BLANK, FILLED, Cell
from nonokit.logic.line.cell_sets import stretches
from nonokit.logic.steps import LAST_RESORT
from nonokit.printing.captions import named_colors
from nonokit.printing.hints.facts import (
    CellsBySymbol,
    LineHint,
    LookaheadHint,
    NoHint,
    Opening,
    PrintedHint,
    Reveal,
)
from nonokit.printing.words import Words
from nonokit.puzzle import Puzzle
from nonokit.variants import Variant

_MOST_LINES_NAMED = 12
# Many fonts lack these signs, so a hint names each by its corner.
_CORNERS = {
    "◢": "variants.lower_right",
    "◣": "variants.lower_left",
    "◤": "variants.upper_left",
    "◥": "variants.upper_right",
}


def technique_of(hint: PrintedHint) -> str | None:
    if isinstance(hint, LineHint):
        return hint.technique
    return LAST_RESORT if isinstance(hint, LookaheadHint) else None


def technique_name(technique: str, words: Words) -> str:
    return words.say(f"technique_names.{technique.replace(' ', '_')}")


def key_entry(technique: str, words: Words) -> str:
    """Returns a technique's name, with what it means."""
    meaning = words.say(f"techniques.{technique.replace(' ', '_')}")
    return words.say("hints.key_entry", technique=technique_name(technique, words), meaning=meaning)


class Sentences:
    """Words the hints for one puzzle."""

    def __init__(self, puzzle: Puzzle, words: Words) -> None:
        self._words, self._has_colors = words, len(puzzle.palette) > 1
        self._states = {BLANK: self._say("blank"), puzzle.symbols[-1]: self._say("filled")}
        if self._has_colors:
            names = (name for name, _ in named_colors(puzzle, words))
            self._states |= dict(zip(puzzle.palette, names, strict=True))
        self._corners: dict[str, str] = {}
        if puzzle.variant is Variant.TRIANGLES:
            self._corners = {cap: words.say(key) for cap, key in _CORNERS.items()}
            self._states[FILLED] = words.say("variants.wholly_filled")
            for cap, corner in self._corners.items():
                self._states[cap] = words.say("variants.half_filled", corner=corner)

    def text(self, hint: PrintedHint, says_when: bool) -> str:
        if hint is NoHint.TRIDDLER:
            return self._words.say("variants.no_hint")
        if isinstance(hint, NoHint):
            return self._words.say(f"no_hint.{hint}")
        if isinstance(hint, Opening):
            moves = self._clauses(self._moves(hint.decided))
            return self._say("opening", line=self._line(hint.line), moves=moves)
        parts = [self._when(hint.done)] if says_when else []
        if isinstance(hint, LineHint):
            parts += self._on_one_line(hint)
        elif isinstance(hint, LookaheadHint):
            parts += self._lookahead(hint)
        else:
            parts.append(self._reveal(hint))
        return " ".join(parts)

    def _say(self, key: str, **values: object) -> str:
        return self._words.say(f"hint_sentences.{key}", **values)

    def _when(self, done: float) -> str:
        if not (tenths := round(10 * done)):
            return self._say("near_the_start")
        if tenths == 10:
            return self._say("near_the_end")
        return self._say("part_way", percent=10 * tenths)

    def _on_one_line(self, hint: LineHint) -> Iterator[str]:
        line = self._line(hint.line)
        if hint.excluded:
            yield self._say("known", line=line, facts=self._clauses(self._denials(hint.excluded)))
        moves = self._clauses([*self._moves(hint.decided), *self._denials(hint.ruled_out)])
        technique = technique_name(hint.technique, self._words)
        yield self._say("on_one_line", line=line, moves=moves, technique=technique)

    def _lookahead(self, hint: LookaheadHint) -> Iterator[str]:
        supposed, technique = self._states[hint.supposed], technique_name(LAST_RESORT, self._words)
        yield self._say("suppose", cell=self._cell(hint.cell), state=supposed, technique=technique)
        lines = self._say("then").join(map(self._line, hint.lines[:_MOST_LINES_NAMED]))
        key = "follow_far" if len(hint.lines) > _MOST_LINES_NAMED else "follow"
        yield self._say(key, lines=lines, broken=self._line(hint.broken))
        if hint.outcome:
            yield self._say("so_it_is", state=self._states[hint.outcome])
        else:
            yield self._say("so_it_is_not", state=supposed)

    def _reveal(self, hint: Reveal) -> str:
        return self._say("reveal", cell=self._cell(hint.cell), state=self._states[hint.symbol])

    def _moves(self, decided: CellsBySymbol) -> Iterator[str]:
        for symbol in sorted(decided, key=lambda symbol: symbol == BLANK):
            cells = self._cells(decided[symbol])
            if symbol == BLANK:
                yield self._say("cross", cells=cells)
            elif corner := self._corners.get(symbol):
                yield self._words.say("variants.fill_half", corner=corner, cells=cells)
            elif self._has_colors:
                yield self._say("paint", cells=cells, color=self._states[symbol])
            else:
                yield self._say("fill", cells=cells)

    def _denials(self, denied: CellsBySymbol) -> Iterator[str]:
        for symbol, cells in denied.items():
            yield self._say("cannot_be", cells=self._cells(cells), state=self._states[symbol])

    def _cells(self, cells: int) -> str:
        if cells.bit_count() == 1:
            return self._say("one_cell", number=cells.bit_length())
        numbers = (
            self._say("range", first=start + 1, last=end) if end > start + 1 else str(end)
            for start, end in stretches(cells)
        )
        return self._say("cells", numbers=self._say("list_separator").join(numbers))

    def _cell(self, cell: Cell) -> str:
        return self._say("place", row=cell[0] + 1, column=cell[1] + 1)

    def _line(self, line: Line) -> str:
        return self._say(line.axis, number=line.number + 1)

    def _clauses(self, parts: Iterable[str]) -> str:
        return self._say("clause_separator").join(parts)
