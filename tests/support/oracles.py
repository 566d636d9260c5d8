"""Slow, plain answers that use nothing of nonokit but a puzzle's fields."""

from functools import cache
from itertools import combinations, groupby, product

from pysat.solvers import Solver


def runs(cells):
    """Returns the clue of a complete line, as (length, colour) pairs."""
    return tuple((len(list(run)), color) for color, run in groupby(cells) if color != ".")


def options_of(grid, symbols):
    """Returns the set of characters that each cell of a grid may take."""
    narrowed = grid.narrowed
    return [
        [set(narrowed.get((r, c), symbols) if cell == "?" else cell) for c, cell in enumerate(row)]
        for r, row in enumerate(grid)
    ]


def given_options(puzzle):
    if puzzle.givens:
        return options_of(puzzle.givens, puzzle.symbols)
    return [[set(puzzle.symbols) for _ in puzzle.columns] for _ in puzzle.rows]


def allows(options, rows):
    return all(cell in options[r][c] for r, row in enumerate(rows) for c, cell in enumerate(row))


def fits(puzzle, grid):
    rows = list(grid)
    lines = zip(puzzle.rows + puzzle.columns, [*rows, *zip(*rows, strict=True)], strict=True)
    met = all(clue is None or clue == runs(cells) for clue, cells in lines)
    return met and allows(given_options(puzzle), rows)


@cache
def _lines_by_clue(size, symbols):
    found = {None: []}
    for cells in map("".join, product(symbols, repeat=size)):
        found[None].append(cells)
        found.setdefault(runs(cells), []).append(cells)
    return found


def arrangements(clue, options, symbols):
    """Lists every way to fill a short line."""
    lines = _lines_by_clue(len(options), symbols).get(clue, [])
    return [line for line in lines if allows([options], [line])]


def all_solutions(puzzle):
    """Returns every solution of a tiny puzzle, each a tuple of rows."""
    given = given_options(puzzle)
    choices = [arrangements(*row, puzzle.symbols) for row in zip(puzzle.rows, given, strict=True)]
    return {
        rows
        for rows in product(*choices)
        if all(
            clue is None or clue == runs(cells)
            for clue, cells in zip(puzzle.columns, zip(*rows, strict=True), strict=True)
        )
    }


def line_logic(puzzle):
    """Returns each cell's options after line logic (None if it fails), and how many sweeps ran."""
    options, sweeps = given_options(puzzle), 0
    lines = list(
        zip(puzzle.rows + puzzle.columns, [*options, *zip(*options, strict=True)], strict=True)
    )
    while True:
        changed = False
        for clue, cells in lines:
            if not (ways := arrangements(clue, cells, puzzle.symbols)):
                return None, sweeps
            for cell, used in zip(cells, zip(*ways, strict=True), strict=True):
                changed |= cell != set(used)
                cell.intersection_update(used)
        if not changed:
            return options, sweeps
        sweeps += 1


def settle_long_line(clue, options):
    """Returns what all arrangements of a line agree on, or None, by (cell, block) states."""
    size = len(options)

    def moves(at, block):
        if at < size and "." in options[at]:
            yield ".", block
        if block < len(clue):
            length, color = clue[block]
            gap = block + 1 < len(clue) and clue[block + 1][1] == color
            text = color * length + "." * gap
            if at + len(text) <= size and allows([options[at : at + len(text)]], [text]):
                yield text, block + 1

    reached = [{0}] + [set() for _ in options]
    for at in range(size):
        for block in reached[at]:
            for text, after in moves(at, block):
                reached[at + len(text)].add(after)
    if len(clue) not in reached[size]:
        return None
    finishing, used = {(size, len(clue))}, [set() for _ in options]
    for at in reversed(range(size)):
        for block in reached[at]:
            for text, after in moves(at, block):
                if (at + len(text), after) in finishing:
                    finishing.add((at, block))
                    for i, symbol in enumerate(text, at):
                        used[i].add(symbol)
    return used


def sat_solutions(puzzle, most):
    """Returns up to `most` solutions, from a SAT solver that is told where each block may start."""
    numbers = {}

    def variable(*name):
        return numbers.setdefault(name, len(numbers) + 1)

    cells = [
        [{symbol: variable(r, c, symbol) for symbol in puzzle.symbols} for c in range(puzzle.width)]
        for r in range(puzzle.height)
    ]
    lines = zip(puzzle.rows + puzzle.columns, [*cells, *zip(*cells, strict=True)], strict=True)
    found = set()
    with Solver(name="cadical153") as sat:
        for row, given in zip(cells, given_options(puzzle), strict=True):
            for cell, options in zip(row, given, strict=True):
                sat.add_clause([cell[symbol] for symbol in sorted(options)])
                sat.append_formula([[-a, -b] for a, b in combinations(cell.values(), 2)])
        for number, (clue, line) in enumerate(lines):
            if clue is not None:
                places = [
                    [
                        [variable(number, block, at, kind) for at in range(len(line))]
                        for kind in "<="
                    ]
                    for block in range(len(clue))
                ]
                sat.append_formula(list(_line_clauses(clue, line, places)))
        while len(found) < most and sat.solve():
            true = set(sat.get_model())
            found.add(
                tuple("".join(s for cell in row for s in cell if cell[s] in true) for row in cells)
            )
            sat.add_clause(
                [-v for row in cells for cell in row for v in cell.values() if v in true]
            )
    return found


def _line_clauses(clue, line, places):
    """For each cell, a block has two variables: it has started by there, and it starts there."""
    covering = [{color: [] for color in cell if color != "."} for cell in line]
    for block, (length, color) in enumerate(clue):
        by, starts = places[block]
        if length > len(line):
            yield from ([by[0]], [-by[0]])
            return
        yield [by[len(line) - length]]
        for at, start in enumerate(starts):
            earlier = [by[at - 1]] if at else []
            yield from ([-start, by[at]], [start, -by[at], *earlier])
            yield from ([-v, w] for v in earlier for w in (by[at], -start))
            for i in range(at, min(at + length, len(line))):
                yield [-start, line[i][color]]
                covering[i][color].append(start)
            if block:
                gap = 1 if clue[block - 1][1] == color else 0
                latest = at - clue[block - 1][0] - gap
                yield [-by[at], places[block - 1][0][latest]] if latest >= 0 else [-by[at]]
    for cell, covers in zip(line, covering, strict=True):
        yield from ([-cell[color], *blocks] for color, blocks in covers.items())


def verdict_for(count):
    return ("none", "unique", "multiple")[min(count, 2)]
