"""Seeded random puzzles of each variant, and slow answers that use only their clues."""

import random
import re
from functools import cache
from itertools import groupby, product

from nonokit import Puzzle, Triddler
from tests.support.oracles import runs
from tests.support.puzzles import palette_of, random_picture

KINDS = ("blots", "colored blots", "triangles", "triddler", "colored triddler")
SIDES = ("topleft", "bottomleft", "top", "topright", "bottom", "bottomright")
_BLOCK = {"row": "[◢◥]#*[◣◤]?|#+[◣◤]?|[◣◤]", "column": "[◢◣]#*[◥◤]?|#+[◥◤]?|[◥◤]"}


def capped(cells, axis):
    """Returns a line's blocks as people spell them, such as 3 or "◢2◣"."""
    blocks = re.findall(_BLOCK[axis], "".join(cells))
    spelled = (re.sub("#+", lambda run: str(len(run[0])), block) for block in blocks)
    return [int(block) if block.isdigit() else block for block in spelled]


@cache
def hexagon_lines(topleft, bottomleft, top, topright):
    """Returns the rows, the / lines and the \\ lines, each a list of (row, column).

    It cuts the hexagon out of the plane by where each triangle's centre lies.
    """
    height, rising, falling = topleft + bottomleft, top + topright, topleft + top
    cells = []
    for row, column in product(range(height), range(rising + falling)):
        points_up = (row + column + topleft) % 2
        x, y = (column + 1) / 2, row + (1 + points_up) / 3
        strips = (row, (2 * x + y - topleft) // 2, (2 * x - y + topleft) // 2)
        if 0 <= strips[1] < rising and 0 <= strips[2] < falling:
            cells.append((strips, y, (row, column)))
    lines = []
    for way in range(3):
        ordered = sorted(cells, key=lambda cell, way=way: (cell[0][way], way and cell[1], cell[2]))
        groups = groupby(ordered, key=lambda cell, way=way: cell[0][way])
        lines += [[place for *_, place in line] for _, line in groups]
    return lines


def lines_in(puzzle):
    """Returns each line's cells, as (row, column), in the order of the puzzle's clues."""
    if isinstance(puzzle, Triddler):
        return hexagon_lines(*(len(puzzle.sides[side]) for side in SIDES[:4]))
    rows = [[(r, c) for c in range(puzzle.width)] for r in range(puzzle.height)]
    return rows + [list(column) for column in zip(*rows, strict=True)]


def meets(puzzle, line, cells):
    """Whether complete cells meet the clue of the line with that number."""
    clue = puzzle.clues[line]
    if clue is None:
        return True
    if puzzle.variant == "triangles":
        axis = "row" if line < puzzle.height else "column"
        return list(map(str, capped(cells, axis))) == list(map(str, clue))
    found = runs(cells)
    return len(found) == len(clue) and all(
        color == seen_color and length in (-1, seen)
        for (length, color), (seen, seen_color) in zip(clue, found, strict=True)
    )


def fillings(puzzle, line):
    """Lists every way to fill a short line that meets its clue."""
    clue, size = puzzle.clues[line], len(lines_in(puzzle)[line])
    used = puzzle.symbols if clue is None else {".", *"".join(block.color for block in clue)}
    return [cells for cells in product(sorted(used), repeat=size) if meets(puzzle, line, cells)]


def brute_force(puzzle):
    """Returns every solution of a tiny puzzle of any kind, each a tuple of rows."""
    lines = lines_in(puzzle)
    ways = [fillings(puzzle, line) for line in range(len(lines))]
    given = puzzle.givens
    known = {cell: given[cell] for line in lines for cell in line if given and given[cell] != "?"}

    def fitting(line, cells):
        return (
            way
            for way in ways[line]
            if all(
                cells.get(cell, sign) == sign for cell, sign in zip(lines[line], way, strict=True)
            )
        )

    def finish(row, cells):
        if not all(any(fitting(line, cells)) for line in range(puzzle.height, len(lines))):
            return
        if row == puzzle.height:
            columns = range(puzzle.width)
            yield tuple("".join(cells.get((r, c), " ") for c in columns) for r in range(row))
            return
        for way in fitting(row, cells):
            yield from finish(row + 1, cells | dict(zip(lines[row], way, strict=True)))

    return set(finish(0, known))


def blotted(seed, width, height, share=0.3, letters="#", density=0.55):
    """Returns a random picture's puzzle, with about that share of its numbers blotted."""
    rng, picture = random.Random(seed), random_picture(seed, width, height, density, letters)
    rows, columns = (
        [[("?" if rng.random() < share else n, color) for n, color in runs(line)] for line in lines]
        for lines in (picture, zip(*picture, strict=True))
    )
    return Puzzle(rows, columns, palette=palette_of(letters), goal=picture)


def triangles(seed, width, height, share=0.4, density=0.6):
    """Returns a random picture's puzzle, in which about that share of the ink is half cells."""
    rng = random.Random(seed)
    picture = [
        "".join(rng.choice("◢◣◤◥") if c == "#" and rng.random() < share else c for c in row)
        for row in random_picture(seed, width, height, density)
    ]
    rows = [capped(row, "row") for row in picture]
    columns = [capped(column, "column") for column in zip(*picture, strict=True)]
    return Puzzle(rows, columns, goal=picture)


def triddler(seed, topleft, bottomleft, top, topright, letters="#", density=0.5):
    """Returns a random picture's triddler. Four of its sides decide the other two."""
    lines = hexagon_lines(topleft, bottomleft, top, topright)
    height, bottomright = topleft + bottomleft, topleft + bottomleft - topright
    picture = random_picture(seed, topleft + 2 * top + topright, height, density, letters)
    texts = ["".join(picture[r][c] for r, c in line) for line in lines]
    counts = (topleft, bottomleft, top, topright, topleft + top - bottomright, bottomright)
    rest = map(runs, texts)
    sides = {side: [next(rest) for _ in range(n)] for side, n in zip(SIDES, counts, strict=True)}
    return Triddler(**sides, palette=palette_of(letters), goal=texts[:height])


def random_sides(rng, longest):
    """Returns the first four sides of a hexagon, some of whose sides may have no length."""
    while True:
        topleft, bottomleft, top, topright = sides = [rng.randint(0, longest) for _ in range(4)]
        bottomright = topleft + bottomleft - topright
        is_convex = 0 <= bottomright <= min(longest, topleft + top)
        if is_convex and topleft + bottomleft and top + topright and topleft + top:
            return sides


def small_puzzle(kind, seed):
    """Returns a puzzle of one of KINDS that brute force can solve, with a picture that fits."""
    rng = random.Random(seed)
    letters = "ab" if kind.startswith("colored") else "#"
    while True:
        if kind == "triangles":
            puzzle = triangles(rng.random(), rng.randint(1, 4), rng.randint(1, 4))
        elif kind.endswith("blots"):
            size = (rng.randint(1, 6 - len(letters)) for _ in "wh")
            puzzle = blotted(rng.random(), *size, rng.choice([0.2, 0.5, 0.9]), letters)
        else:
            puzzle = triddler(rng.random(), *random_sides(rng, 2), letters)
        if puzzle.variant and max(map(len, lines_in(puzzle))) <= 10 - 2 * len(letters):
            return puzzle


def damaged(puzzle, seed):
    """Returns the puzzle with no goal, and perhaps with givens, or clues exchanged or withheld."""
    rng = random.Random(seed)
    is_triddler = isinstance(puzzle, Triddler)
    lists = puzzle.sides if is_triddler else {"rows": puzzle.rows, "columns": puzzle.columns}
    lists = {name: list(clues) for name, clues in lists.items()}
    for change in rng.choices(["none", "exchange", "withhold"], k=2):
        clues = rng.choice([clues for clues in lists.values() if clues])
        one, other = rng.randrange(len(clues)), rng.randrange(len(clues))
        if change == "exchange":
            clues[one], clues[other] = clues[other], clues[one]
        elif change == "withhold":
            clues[one] = None
    changed = puzzle.replace(**lists, goal=None)
    if changed.variant != puzzle.variant:
        return puzzle.replace(goal=None)
    if rng.random() < 0.7:
        return changed
    return changed.replace(givens=some_of(puzzle.goal, rng.random(), 0.2))


def some_of(picture, seed, share):
    """Returns a grid that gives away about that share of a picture's cells."""
    rng = random.Random(seed)
    return [[c if c == " " or rng.random() < share else "?" for c in row] for row in picture]
