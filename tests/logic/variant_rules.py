"""The variants' levels and facts, by brute force and with none of nonokit's rules.

A line is a list of sets of characters, and a *way* is the start and the end of each block, with the
characters that the line then has.
"""

from functools import cache
from itertools import product

from tests.logic.rules import LEVELS
from tests.support.variants import lines_in

# An end that the facts do not lean on is moved out by this many unknown cells.
MARGIN = 2


def spelt(block, length=None):
    """Returns a block's cells. A blot has one, unless it is given a length."""
    length = length or abs(block.length)
    if len(block.color) == 1:
        return block.color * length
    return block.color.replace("#", "#" * (length - len(block.color) + 1))


@cache
def placings(clue, size, stretching=True, start=0):
    """Returns every way to keep the blocks in order and apart, whatever is marked."""
    if not clue:
        return [((), "." * (size - start))] if start <= size else []
    block, rest, found = clue[0], clue[1:], []
    gap = int(bool(rest) and block.color[-1] == rest[0].color[0])
    lengths = range(1, size + 1) if block.length < 0 and stretching else [abs(block.length)]
    for at, length in product(range(start, size), lengths):
        text = "." * (at - start) + spelt(block, length) + "." * gap
        for spans, tail in placings(rest, size, stretching, start + len(text)):
            found.append((((at, at + length), *spans), text + tail))
    return found


def ways_of(clue, line):
    return [way for way in placings(clue, len(line)) if all(map(set.__contains__, line, way[1]))]


def is_clear(text, at, line):
    return all(sign in cell for sign, cell in zip(text, line[at:], strict=False))


def finished(clue, line):
    left, least = [set(cell) for cell in line], "".join(map(spelt, clue))
    colors = set().union(*line) - {"."}
    for some in [colors, *({color} for color in colors)]:
        total = sum(sign in some for sign in least)
        has_blot = any(block.length < 0 and block.color in some for block in clue)
        if sum(cell <= some for cell in line) == total and not has_blot:
            left = [a if b <= some else a - some for a, b in zip(left, line, strict=True)]
        if sum(bool(cell & some) for cell in line) == total:
            left = [a & some if b & some else a for a, b in zip(left, line, strict=True)]
    return left


def pushed(clue, line, level):
    ways, texts = [spans for spans, _ in placings(clue, len(line), False)], [*map(spelt, clue)]
    if level == "easy" and clue:
        start = min(i for i, cell in enumerate(line) if texts[0][0] in cell)
        end = max(i for i, cell in enumerate(line) if texts[-1][-1] in cell) + 1
        ways = [way for way in ways if start <= way[0][0] and way[-1][1] <= end]
    elif level == "medium":
        ways = [
            way
            for way in ways
            if all(is_clear(text, at, line) for text, (at, _) in zip(texts, way, strict=True))
        ]
    elif level == "hard":
        ways = [spans for spans, _ in ways_of(clue, line)]
    left, sure = [set(cell) if level == "easy" else cell & {"."} for cell in line], {}
    for block, text, spans in zip(clue, texts, zip(*ways, strict=True), strict=True):
        starts, ends = zip(*spans, strict=True)
        for at in range(min(starts), max(ends) - len(text) + 1):
            for i, sign in enumerate(text, at) if is_clear(text, at, line) else ():
                left[i].add(sign)
        for i in range(max(starts), min(ends)):
            if block.length < 0:
                sure[i] = {block.color}
            elif text[i - max(starts)] == text[i - min(starts)]:
                sure[i] = {text[i - max(starts)]}
    return [sure.get(i, cell) for i, cell in enumerate(left)]


def once(clue, line, level):
    """Returns what the rules up to a level leave, each applied to the line as it stands."""
    if level == "expert":
        return list(map(set, zip(*(text for _, text in ways_of(clue, line)), strict=True)))
    results = [pushed(clue, line, lower) for lower in LEVELS[: LEVELS.index(level) + 1]]
    return list(map(set.intersection, finished(clue, line), *results))


def check_facts(clue, line, symbols, facts, marked):
    ways = [spans for spans, _ in ways_of(clue, line)]
    for extent in facts["blocks"]:
        j = extent["block"]
        limits = extent["first"], extent["last"] + abs(clue[j].length)
        assert all(limits[0] <= way[j][0] and way[j][1] <= limits[1] for way in ways)
        assert all(cell is None or "." not in line[cell] for cell in extent["held_by"])
    for run in facts["runs"]:
        start, owners = run["start"], run["owners"]
        assert line[start:][: run["length"]] == [{run["color"]}] * run["length"]
        assert not owners or all(any(w[j][0] <= start < w[j][1] for j in owners) for w in ways)
    for j in facts["done"]:
        ((start, end),) = {way[j] for way in ways}
        assert any(all(len(c) == 1 for c in side) for side in (line[:end], line[start:]))
    assert facts["arrangements"] in (None, len(ways))
    # With everything that the facts do not lean on rubbed out, the cells must still follow.
    rubbed = [set(symbols) for _ in line]
    for i in set(facts["walls"]) - {-1, len(line)}:
        rubbed[i] = line[i] | {"."}
    for i in facts["filled"]:
        assert "." not in line[i]
        rubbed[i] = line[i]
    before, after = (0 if end in facts["walls"] else MARGIN for end in (-1, len(line)))
    for _, text in ways_of(clue, [set(symbols)] * before + rubbed + [set(symbols)] * after):
        assert all(text[before + i] not in line[i] - left for i, left in marked.items())


class Sheet:
    """A grid of any shape, in which each cell has the characters that it may still take."""

    def __init__(self, puzzle, grid, marks=()):
        self.puzzle, self.lines = puzzle, lines_in(puzzle)
        self.options = {
            cell: set(grid.narrowed.get(cell, grid[cell].replace("?", puzzle.symbols)))
            for line in self.lines
            for cell in line
        }
        self.mark(marks)

    def mark(self, marks):
        for row, column, value in marks:
            self.options[row, column] = self.options[row, column] & set(value)

    def supposing(self, marks):
        other = object.__new__(Sheet)
        other.puzzle, other.lines, other.options = self.puzzle, self.lines, dict(self.options)
        other.mark(marks)
        return other

    def number(self, axis, line):
        height, sides = self.puzzle.height, getattr(self.puzzle, "sides", None)
        rising = len(sides["top"] + sides["topright"]) if sides else 0
        return line + {"row": 0, "falling": height + rising}.get(axis, height)

    def line(self, number):
        return self.puzzle.clues[number], [self.options[cell] for cell in self.lines[number]]

    def has_move(self, level):
        every = map(self.line, range(len(self.lines)))
        return any(clue is not None and once(clue, line, level) != line for clue, line in every)

    def take(self, step):
        """Checks a step's cells, level and facts, and then makes it."""
        assert step.cells
        assert all(set(value) < self.options[r, c] for r, c, value in step.cells)
        if step.argument:
            self._check_cases(step)
        else:
            self._check_on_one_line(step)
        self.mark(step.cells)

    def _check_on_one_line(self, step):
        number = self.number(step.axis, step.line)
        clue, line = self.line(number)
        marked = {self.lines[number].index((r, c)): set(value) for r, c, value in step.cells}
        results = ((level, once(clue, line, level)) for level in LEVELS)
        deciding = (at for at, left in results if all(left[i] <= marked[i] for i in marked))
        assert next(deciding, None) == step.level, step.text
        check_facts(clue, line, self.puzzle.symbols, step.to_fields()["facts"], marked)

    def _check_cases(self, step):
        """Each inference must follow in its own line, and a broken line must have no way left."""
        assert step.level == "lookahead"
        for case in step.argument.cases:
            trial = self.supposing(case.supposed)
            for at, cells in case.follows:
                # Only the argument knows which block it has put in the line that it tries.
                if step.argument.block is None or at not in step.argument.lines:
                    number = trial.number(*at)
                    left = once(*trial.line(number), "expert")
                    left = dict(zip(self.lines[number], left, strict=True))
                    assert all(left[r, c] <= set(value) for r, c, value in cells)
                trial.mark(cells)
            if case.broken:
                assert not ways_of(*trial.line(trial.number(*case.broken)))
        if step.chain:
            trial = self.supposing([step.assumed])
            for link in step.chain[:-1]:
                trial.take(link)
