"""A plain checker for steps that use several lines. It reads their JSON, and shares no code.

A grid is a list of rows, and a cell the set of characters that it may take. A line is
`(axis, number)`. Nothing here knows a solution, or that there is only one.
"""

from copy import deepcopy
from itertools import product


def check(puzzle, grid, step):
    """Checks that an argument holds and decides what the step marks, and then makes the step."""
    assert step["level"] == "lookahead"
    argument = step["argument"]
    lines = [named(line) for line in argument["lines"]]
    left = CHECKS[step["technique"]](Sheet(puzzle, deepcopy(grid)), lines, argument, step)
    decided = {(r, c): options for (r, c), options in left.items() if options != grid[r][c]}
    claimed = {(r, c): set(value) for r, c, value in step["cells"]}
    assert claimed
    for (r, c), options in claimed.items():
        assert (r, c) in decided
        assert decided[r, c] <= options < grid[r][c]
        grid[r][c] = options


def named(fields):
    return fields["axis"], fields["line"]


class Sheet:
    def __init__(self, puzzle, grid):
        self.puzzle, self.grid = puzzle, grid

    def clue(self, line):
        return (self.puzzle.rows if line[0] == "row" else self.puzzle.columns)[line[1]]

    def cells(self, line):
        if line[0] == "row":
            return [(line[1], c) for c in range(self.puzzle.width)]
        return [(r, line[1]) for r in range(self.puzzle.height)]

    def crossing(self, line):
        other = "column" if line[0] == "row" else "row"
        return [(other, i) for i in range(len(self.cells(line)))]

    def ways(self, line):
        """Each arrangement, as where its blocks start and as its characters."""
        options = [self.grid[r][c] for r, c in self.cells(line)]
        return list(arranged(self.clue(line), options))

    def agreed(self, line, ways):
        return {cell: {text[i] for _, text in ways} for i, cell in enumerate(self.cells(line))}

    def marked(self, marks):
        other = Sheet(self.puzzle, deepcopy(self.grid))
        for r, c, value in marks:
            other.grid[r][c] &= set(value)
        return other


def arranged(clue, options, starts=(), text=""):
    if not clue:
        if all("." in cell for cell in options[len(text) :]):
            yield starts, text.ljust(len(options), ".")
        return
    (length, color), *rest = clue
    for start in range(len(text) + text.endswith(color), len(options) - length + 1):
        longer = text.ljust(start, ".") + color * length
        if all(longer[i] in options[i] for i in range(len(text), len(longer))):
            yield from arranged(rest, options, (*starts, start), longer)


def followed(sheet, case, keeps=lambda line, starts: True):
    """The sheet at the end of a case, each of whose inferences must hold."""
    sheet = sheet.marked(case["supposed"])
    for inference in case["follows"]:
        line = named(inference)
        left = sheet.agreed(line, [way for way in sheet.ways(line) if keeps(line, way[0])])
        assert all(left[r, c] <= set(value) for r, c, value in inference["cells"])
        sheet = sheet.marked(inference["cells"])
    if case["broken"]:
        assert not sheet.ways(named(case["broken"]))
    return sheet


def tried(sheet, own, block, case):
    """Where a case puts the block, and the sheet at its end."""
    length, color = sheet.clue(own)[block]
    start = sheet.cells(own).index(tuple(case["supposed"][0][:2]))
    assert case["supposed"] == [[*cell, color] for cell in sheet.cells(own)[start:][:length]]
    return start, followed(sheet, case, lambda line, starts: line != own or starts[block] == start)


def edge_logic(sheet, lines, argument, step):
    (own,), block, cases = lines, argument["block"], argument["cases"]
    assert all(case["broken"] and case["broken"]["axis"] == own[0] for case in cases)
    failed = {tried(sheet, own, block, case)[0] for case in cases}
    return sheet.agreed(own, [way for way in sheet.ways(own) if way[0][block] not in failed])


def two_way_logic(sheet, lines, argument, step):
    (own,), block = lines, argument["block"]
    (start, one), (later, other) = (tried(sheet, own, block, case) for case in argument["cases"])
    assert {starts[block] for starts, _ in sheet.ways(own)} == {start, later}
    return {(r, c): one.grid[r][c] | other.grid[r][c] for r, c in sheet.cells(named(step))}


def smile_logic(sheet, lines, argument, step):
    one, other = lines
    pairs = [
        (first, second)
        for first, second in product(sheet.ways(one), sheet.ways(other))
        if all(
            (first[1][i] == ".") != (second[1][i] == ".")
            for i, (r, c) in enumerate(sheet.cells(one))
            if len(sheet.grid[r][c]) > 1
        )
    ]
    for line, (r, c) in zip(sheet.crossing(one), sheet.cells(one), strict=True):
        for _, text in sheet.ways(line) if len(sheet.grid[r][c]) > 1 else ():
            assert (text[one[1]] == ".") != (text[other[1]] == ".")
    # The cases go through every way to finish one of the two lines.
    cases = argument["cases"]
    own = one if tuple(cases[0]["supposed"][0][:2]) in sheet.cells(one) else other
    ways = [text for case in cases for _, text in sheet.marked(case["supposed"]).ways(own)]
    assert sorted(ways) == sorted(text for _, text in sheet.ways(own))
    for case in cases:
        followed(sheet, case)
    assert len(pairs) == sum(not case["broken"] for case in cases)
    firsts, seconds = zip(*pairs, strict=True)
    return sheet.agreed(one, firsts) | sheet.agreed(other, seconds)


def summing(sheet, lines, argument, step):
    color, crossing = argument["color"], sheet.crossing(lines[0])
    total = sum(n for line in lines for n, own in sheet.clue(line) if own == color)

    def share(way):
        return sum(way[1][number] == color for _, number in lines)

    ways = {line: sheet.ways(line) for line in crossing}
    shares = {pick: {line: pick(map(share, ways[line])) for line in ways} for pick in (min, max)}
    exact = next(each for each in shares.values() if sum(each.values()) == total)
    left = {}
    for line in crossing:
        if line_ways := [way for way in ways[line] if share(way) == exact[line]]:
            left |= sheet.agreed(line, line_ways)
    return left


def lookahead(sheet, lines, argument, step):
    (case,) = argument["cases"]
    assert case["broken"]
    followed(sheet, case)
    ((r, c, value),) = case["supposed"]
    return {(r, c): sheet.grid[r][c] - {value}}


CHECKS = {
    "edge logic": edge_logic,
    "internal edge logic": edge_logic,
    "two-way logic": two_way_logic,
    "smile logic": smile_logic,
    "summing": summing,
    "lookahead": lookahead,
}
