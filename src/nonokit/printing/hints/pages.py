"""Lays out the pages of hints. Distances are in points.

Every start comes first, and the hardest moments begin on a later page, so that a player who looks
up a puzzle's first hint does not see its second.
"""

from collections.abc import Iterator, Mapping, Sequence

from nonokit.drawing.shapes import GREY, Drawing, Stroke, Text
from nonokit.logic.technique_names import TECHNIQUES
from nonokit.printing.hints.facts import LineHint, PrintedHint, PuzzleHints
from nonokit.printing.hints.sentences import Sentences, key_entry, technique_of
from nonokit.printing.hints.strips import strip_rows
from nonokit.printing.items import Item
from nonokit.printing.kdp import LEAST_LINE_WEIGHT
from nonokit.printing.pages.cards import stacked
from nonokit.printing.pages.columns import Columns
from nonokit.printing.text_pages.typesetting import Typesetter, space
from nonokit.printing.words import Words
from nonokit.variants import Variant

_SIZES, _LETTERS_IN_A_LINE = (8, 10), 52
_LETTERS_IN_TWO_COLUMNS = 40
_RULE_COLOR = "#bfbfbf"
_VARIANTS_TEXTS = {
    "start": {Variant.BLOTS: "variants.blots_start", Variant.TRIANGLES: "variants.triangles_start"},
    "hardest": {Variant.TRIANGLES: "variants.triangles_hardest"},
}


class HintPages:
    def __init__(
        self,
        items: Sequence[Item],
        hints: Mapping[int, PuzzleHints],
        words: Words,
        setter: Typesetter,
    ) -> None:
        """The `hints` go by the items' numbers."""
        self._items, self._hints, self._words, self._setter = items, hints, words, setter
        least, most = _SIZES
        self._size = max(setter.least_size, least, min(setter.room[0] / _LETTERS_IN_A_LINE, most))
        self._indent = max(setter.width_of(item.label, self._size) for item in items) + self._size

    def starts(self) -> list[Drawing]:
        room, introduction = self._setter.room, self._introduction("start")
        columns = Columns(room)
        is_wide = room[0] >= _LETTERS_IN_TWO_COLUMNS * self._size
        width = columns.width if is_wide else room[0]
        entries = [
            self._entry(item, self._hints[item.number].start, width, says_when=False)
            for item in self._items
        ]
        if not is_wide:
            return self._poured(introduction, entries)
        columns.add_wide(stacked(introduction))
        for entry in entries:
            columns.add(stacked(entry))
        return columns.take_pages(and_last=True)

    def hardest_moments(self) -> list[Drawing]:
        entries = [
            self._entry(item, self._hints[item.number].hardest, self._setter.room[0])
            for item in self._items
        ]
        return self._poured([*self._introduction("hardest"), *self._key()], entries)

    def _introduction(self, name: str) -> list[Drawing]:
        setter, words = self._setter, self._words
        heading = setter.heading(words.say(f"hints.{name}_heading"), self._size)
        present = {item.puzzle.variant for item in self._items}
        keys = [key for variant, key in _VARIANTS_TEXTS[name].items() if variant in present]
        text = " ".join(map(words.say, [f"hints.{name}_text", *keys]))
        return [*heading, *setter.paragraph(text, self._size)]

    def _key(self) -> Iterator[Drawing]:
        used = {technique_of(hint) for both in self._hints.values() for hint in both}
        for technique in TECHNIQUES:
            if technique in used:
                yield space(self._size / 3)
                yield from self._setter.paragraph(key_entry(technique, self._words), self._size)

    def _entry(
        self, item: Item, hint: PrintedHint, width: float, says_when: bool = True
    ) -> list[Drawing]:
        """Returns the rows of one hint, which has a rule above it and its number at the left."""
        size, words, setter = self._size, self._words, self._setter
        text = Sentences(item.puzzle, words).text(hint, says_when)
        # A long number on a narrow page has a line of its own.
        indent = self._indent if self._indent < width / 3 else 0
        rows = setter.paragraph(text, size, width=width - indent)
        if isinstance(hint, LineHint):
            rows += strip_rows(hint, item.puzzle, size, width - indent, setter)
        rows = [Drawing(width, row.height, [*row.placed(indent, 0)]) for row in rows]
        if indent and rows:
            rows[0].shapes.append(Text(0, size, size, item.label, GREY))
        else:
            rows[:0] = setter.paragraph(item.label, size, GREY, width)
        rule = Drawing(width, size / 4, [Stroke(0, 0, width, 0, LEAST_LINE_WEIGHT, _RULE_COLOR)])
        return [rule, *rows]

    def _poured(self, opening: list[Drawing], entries: list[list[Drawing]]) -> list[Drawing]:
        """Keeps each hint on one page, unless it is taller than that."""
        parts = [*opening, space(self._size / 2)]
        for rows in entries:
            whole = stacked(rows)
            parts.append(space(self._size / 2))
            parts += [whole] if whole.height <= self._setter.room[1] else rows
        return self._setter.poured(parts)
