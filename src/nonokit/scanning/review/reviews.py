"""Holds a scan together with a person's corrections.

Lines and cells keep the numbers that the scan gave them, so row -1 is one that was added at the
top. A doubt therefore keeps its line, and a line that is removed can be brought back whole.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import product

from nonokit.clues import Axis, Block, Clue, Line, totals
from nonokit.formats.spelling.colors import Palette, initials_for, typed_color
from nonokit.grid import BLANK, FILLED, UNKNOWN, Cell, Grid
from nonokit.puzzle import Puzzle, lines_of
from nonokit.scanning.clues.recoloring import (
    color_distance,
    colored_like,
    lengths_of,
    nearest_letters,
    recolored,
    with_black,
)
from nonokit.scanning.grid.regions import MOST_LINES
from nonokit.scanning.places import resized
from nonokit.scanning.scans import SIDES, Answer, Doubt, Places, Scan, Side

_SPARE_COLORS = [typed_color(letter) for letter in "rbgyopcmnk"]


class Review:
    def __init__(self, scan: Scan) -> None:
        self.scan = scan
        self.clues = {line: clue or () for line, clue, _ in lines_of(scan.puzzle)}
        self.checked_lines: set[Line] = set()
        """The person has confirmed or changed the clues of these lines."""
        self.withheld_lines: set[Line] = set()
        """The person cannot read these clues either, so they constrain nothing."""
        self.checked_marks: dict[Cell, str] = {}
        self.edges: dict[Side, int] = {}
        """For each side that was checked, this is the number of lines that were added there."""
        self.palette = with_black(scan.puzzle.palette)
        self.is_palette_checked = False
        self.letters = {letter: letter for letter in self.palette}
        """This says what each of the scan's colours has become."""
        self.split_colors: set[str] = set()
        """These of the scan's colours have proved to be several, so their marks are in doubt."""

    @property
    def is_colored(self) -> bool:
        return self.palette != with_black({})

    def lines(self, axis: Axis) -> range:
        count = self.scan.puzzle.height if axis == "row" else self.scan.puzzle.width
        before, after = (self.edges.get(side, 0) for side in SIDES[axis])
        return range(-before, count + after)

    def cells(self) -> list[Cell]:
        return list(product(self.lines("row"), self.lines("column")))

    def clue(self, line: Line) -> Clue:
        return self.clues.get(line, ())

    def clue_or_none(self, line: Line) -> Clue | None:
        return None if line in self.withheld_lines else self.clue(line)

    def places(self) -> Places:
        return resized(self.scan._places, self.lines("row"), self.lines("column"))

    def puzzle(self) -> Puzzle:
        """Returns the puzzle as it stands. Marks that are still in doubt are left open."""
        rows, columns = (
            [self.clue_or_none(Line(axis, number)) for number in self.lines(axis)] for axis in SIDES
        )
        doubted = set(self.doubted_cells())
        marks = [
            "".join(
                UNKNOWN if (row, column) in doubted else self.mark((row, column))
                for column in self.lines("column")
            )
            for row in self.lines("row")
        ]
        marked = set("".join(marks)) - {UNKNOWN}
        used = marked | totals(rows + columns).keys()
        palette = {letter: rgb for letter, rgb in self.palette.items() if letter in used}
        return Puzzle(rows, columns, palette=palette, saved=Grid(marks) if marked else None)

    def is_settled(self, doubt: Doubt) -> bool:
        if doubt.kind == "palette":
            return self.is_palette_checked
        if doubt.kind == "edge":
            return doubt.answers[0].edges.keys() <= self.edges.keys()
        is_removed = doubt.line not in self.lines(doubt.axis)
        return is_removed or Line(doubt.axis, doubt.line) in self.checked_lines

    def follows(self, answer: Answer) -> bool:
        """Says whether the puzzle stands as this answer would leave it."""
        if answer.palette is not None:
            return self.palette == with_black(answer.palette)
        if answer.edges:
            return answer.edges.items() <= self.edges.items()
        return all(
            self.clue_or_none(line) == self.in_colors(line, clue)
            for line, clue in answer.clues.items()
        )

    def take(self, answer: Answer) -> None:
        if answer.palette is not None:
            self._take_palette(with_black(answer.palette), answer.clues)
        elif answer.edges:
            for side, count in answer.edges.items():
                self.move_edge(side, count)
            # A line that is added again keeps any clue that was typed for it.
            added = {line: self.in_colors(line, clue) for line, clue in answer.clues.items()}
            self.clues = added | self.clues
        else:
            for line, clue in answer.clues.items():
                self.set_clue(line, self.in_colors(line, clue))

    def in_colors(self, line: Line, clue: Clue) -> Clue:
        """Puts one of the scan's readings of a line into the colours as they now are."""
        if self.split_colors & {block.color for block in clue}:
            return self._colored(line, lengths_of(clue))
        return recolored(clue, self.letters)

    def set_clue(self, line: Line, clue: Clue | None) -> None:
        if clue is None:
            self.withheld_lines.add(line)
        else:
            self.withheld_lines.discard(line)
            self.clues[line] = clue
        self.checked_lines.add(line)

    def set_numbers(self, line: Line, lengths: Sequence[int] | None) -> None:
        self.set_clue(line, None if lengths is None else self._colored(line, lengths))

    def _colored(self, line: Line, lengths: Sequence[int]) -> Clue:
        return colored_like(lengths, self.clue(line), next(iter(self.palette)))

    def paint_block(self, line: Line, place: int, letter: str) -> None:
        blocks = list(self.clue(line))
        length, before = blocks[place]
        if letter not in self.letters.values():
            self.split_colors |= {read for read, now in self.letters.items() if now == before}
        blocks[place] = Block(length, letter)
        self.set_clue(line, tuple(blocks))

    def may_move_edge(self, side: Side, count: int) -> bool:
        axis = next(axis for axis, sides in SIDES.items() if side in sides)
        return 1 <= len(self.lines(axis)) + count - self.edges.get(side, 0) <= MOST_LINES

    def move_edge(self, side: Side, count: int) -> None:
        """Puts a side `count` lines further out than the scan has it, if that leaves a grid."""
        if self.may_move_edge(side, count):
            self.edges[side] = count

    def mark(self, cell: Cell) -> str:
        """Returns the person's mark for a cell, or else the likeliest reading of it."""
        read = self._read_mark(cell)
        return self.checked_marks.get(cell, self.letters.get(read, read))

    def _read_mark(self, cell: Cell) -> str:
        marks, (row, column) = self.scan.marks, cell
        if marks and 0 <= row < marks.height and 0 <= column < marks.width:
            return marks[cell]
        return UNKNOWN

    def questioned_cells(self) -> list[Cell]:
        """Returns the cells whose marks were put in doubt, including those since checked."""
        unclear = set(self.scan.doubtful_marks)
        return [
            cell
            for cell in self.cells()
            if cell in unclear or self._read_mark(cell) in self.split_colors
        ]

    def doubted_cells(self) -> list[Cell]:
        return [cell for cell in self.questioned_cells() if cell not in self.checked_marks]

    def set_marks(self, cells: Iterable[Cell], mark: str | None) -> None:
        """Without a mark, each cell is confirmed as it was read."""
        self.checked_marks |= {cell: mark or self.mark(cell) for cell in cells}

    def set_color(self, letter: str, rgb: str) -> None:
        self.palette[letter] = rgb

    def add_color(self) -> None:
        """Adds a colour that is as unlike the others as may be."""
        rgb = max(
            _SPARE_COLORS,
            key=lambda spare: min(color_distance(spare, used) for used in self.palette.values()),
        )
        palette = Palette()
        palette.colors = self.palette
        palette.add("added", rgb, initials_for(rgb))
        self.is_palette_checked = True

    def merge_colors(self, letter: str, into: str) -> None:
        if len(self.palette) == 2:
            self.drop_colors()
            return
        kept = {other: rgb for other, rgb in self.palette.items() if other != letter}
        self.change_palette(kept, {other: other for other in kept} | {letter: into})

    def drop_colors(self) -> None:
        """Makes the puzzle black and white."""
        self.change_palette(with_black({}), dict.fromkeys(self.palette, FILLED))
        self.split_colors = set()

    def change_palette(self, palette: dict[str, str], letters: dict[str, str]) -> None:
        """`letters` says what each colour of the present palette becomes."""
        self.clues = {line: recolored(clue, letters) for line, clue in self.clues.items()}
        signs = letters | {BLANK: BLANK, UNKNOWN: UNKNOWN}
        self.checked_marks = {cell: signs[mark] for cell, mark in self.checked_marks.items()}
        self.letters = {read: letters[now] for read, now in self.letters.items()}
        self.palette, self.is_palette_checked = palette, True

    def _take_palette(self, palette: dict[str, str], clues: Mapping[Line, Clue]) -> None:
        """Changes to another reading of the colours. Numbers that the person has set are kept."""
        self.is_palette_checked = True
        if palette == self.palette:
            return
        self.change_palette(palette, nearest_letters(self.palette, palette))
        for line, clue in clues.items():
            lengths = lengths_of(self.clue(line) if line in self.checked_lines else clue)
            self.clues[line] = colored_like(lengths, clue, next(iter(palette)))
        read = self.scan.puzzle.palette
        self.letters = nearest_letters(read, palette)
        parts = Counter(nearest_letters(palette, read).values())
        self.split_colors = {letter for letter, count in parts.items() if count > 1}
