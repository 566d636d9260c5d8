"""A check's results for people: a table of what needs attention, and a summary by grade."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import TextIO

from nonokit.cli.console import Exit, screen_of
from nonokit.cli.records import Figure, Row
from nonokit.cli.tables import table
from nonokit.cli.undecided import MOST_DRAWN
from nonokit.drawing.terminal import Screen
from nonokit.engine.reasons import plural
from nonokit.logic.levels import Level
from nonokit.logic.minutes import minutes_note, minutes_text

_RED, _AMBER, _GREEN = "31", "33", "32"
_RESULTS = {
    Exit.DONE: ("warning", _AMBER),
    Exit.FAILED: ("FAILED", _RED),
    Exit.BAD_INPUT: ("UNREAD", _RED),
    Exit.GAVE_UP: ("GAVE UP", _RED),
}
_UNGRADED = {"unique": "unique, not graded", "multiple": "several solutions", "none": "no solution"}
_UNSETTLED, _UNREADABLE = "not settled", "unreadable"
_KINDS = [*Level, *_UNGRADED.values(), _UNSETTLED, _UNREADABLE]
_COLUMNS = "{:9}{:10}{:11}"
_INDENT = len(_COLUMNS.format("", "", ""))
_BAR, _BESIDE_BAR = 20, 56


class Summary:
    """It keeps only counts. A row of the table is printed at once, and forgotten."""

    def __init__(self, out: TextIO) -> None:
        self._out, self._terminal = out, screen_of(out)
        self._screen = self._terminal or Screen(columns=80, color=False, unicode=False)
        self._kinds: Counter[str] = Counter()
        self._passed: Counter[str] = Counter()
        self._minutes: defaultdict[str, Counter[float]] = defaultdict(Counter)
        """For each grade, how many puzzles take each number of minutes."""
        self._duplicates = self._listed = self._figures = self._untimed = 0
        self.exits: Counter[Exit] = Counter()

    def count(self, row: Row) -> None:
        kind = row.grade or _UNGRADED.get(row.verdict, _UNSETTLED)
        kind = _UNREADABLE if row.exit is Exit.BAD_INPUT else kind
        self._kinds[kind] += 1
        self._passed[kind] += row.exit is Exit.DONE
        self._duplicates += bool(row.duplicate)
        self.exits[row.exit] += 1
        if row.minutes:
            self._minutes[kind][float(row.minutes)] += 1
        elif row.grade:
            self._untimed += 1  # It is a variant, or was resumed from a report without them.

    def list(self, row: Row, reasons: str, figure: Figure | None) -> None:
        screen, drawn = self._screen, ""
        self._figures += bool(figure)
        if figure and self._figures <= MOST_DRAWN:
            reasons, drawn = reasons.replace(figure.replaces, ""), figure.drawn + "\n"
        if not self._listed:
            heading = _COLUMNS.format("Result", "Verdict", "Grade") + "Puzzle and reason"
            print(screen.bold(heading), file=self._out)
        self._listed += 1
        word, color = _RESULTS[row.exit]
        start = _COLUMNS.format(word, row.verdict or "-", row.grade or "-")
        title = textwrap.shorten(row.title, 40, placeholder="...")
        time = row.minutes and minutes_text(float(row.minutes), row.grade)
        details = ", ".join(filter(None, [title, time]))
        name = f"{row.label} ({details})" if details else row.label
        # A reader's error names its own place.
        text = reasons if row.exit is Exit.BAD_INPUT else f"{name}: {reasons}"
        if self._terminal and screen.columns >= 2 * _INDENT:
            room = screen.columns - _INDENT
            lines = textwrap.wrap(text, room, break_on_hyphens=False, break_long_words=False)
            text = ("\n" + " " * _INDENT).join(lines)
        print(screen.styled(word, color) + start[len(word) :] + text, file=self._out)
        print(drawn, end="", file=self._out, flush=True)

    def show_grades(self) -> None:
        screen, most = self._screen, max(self._kinds.values(), default=1)
        # Bars are for a terminal that has room for them.
        bar = (
            screen.choose("■", "#")
            if self._terminal and screen.columns > _BESIDE_BAR + _BAR
            else ""
        )
        rows = [
            (
                kind,
                count,
                self._passed[kind],
                self._median_time(kind),
                bar * -(-_BAR * count // most),
            )
            for kind in _KINDS
            if (count := self._kinds[kind])
        ]
        headings = ["Grade", "Puzzles", "Passed", "Median time" if self._minutes else "", ""]
        grades = table(headings, rows, self._terminal)
        verdict = screen.styled(self.sentence(), _RED if any(self.exits) else _GREEN)
        if self._figures > MOST_DRAWN:
            note = f"Only the first {MOST_DRAWN} are drawn. Check fewer at a time to see others."
            print(note, file=self._out)
        if self._listed:
            print(file=self._out)
        print(grades, *self._notes_on_times(), "", verdict, sep="\n", file=self._out)

    def _median_time(self, kind: str) -> str:
        counts = self._minutes.get(kind)
        if not counts:
            return ""
        times, half = sorted(counts), counts.total() / 2
        so_far = accumulate(counts[minutes] for minutes in times)
        median = next(minutes for minutes, seen in zip(times, so_far, strict=True) if seen >= half)
        return minutes_text(median, kind)

    def _notes_on_times(self) -> Sequence[str]:
        if not self._minutes:
            return []
        note = minutes_note(self._minutes)
        if self._untimed:
            note += f" They leave out {plural(self._untimed, 'puzzle')} without minutes."
        return ["", *textwrap.wrap(note, self._screen.columns)]

    def sentence(self) -> str:
        words = "passed", "failed", "could not be read", "could not be settled"
        counts = [(self.exits[code], word) for code, word in zip(_RESULTS, words, strict=True)]
        told = ", ".join(f"{count:,} {word}" for count, word in counts if count) or "nothing to do"
        twins = f" Found {plural(self._duplicates, 'duplicate')}." if self._duplicates else ""
        return f"Checked {plural(self.exits.total(), 'puzzle')}: {told}.{twins}"


def reasons_for(row: Row) -> str:
    """Returns why a puzzle belongs in the table, or nothing if it does not."""
    ungraded = row.verdict == "unique" and not row.grade
    reasons = [
        row.error,
        row.problems,
        "The time ran out before it was graded." if ungraded else "",
        row.duplicate and f"It is a duplicate of {row.duplicate}.",
    ]
    return " ".join(filter(None, reasons))
