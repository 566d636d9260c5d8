"""The levels as docs/techniques.md words them, by brute force and with none of nonokit's rules.

A line is a list of sets of characters. Each rule gives the options that it leaves.
"""

from itertools import product

from nonokit.logic.colors import color_names
from tests.logic import arguments, claims, facts
from tests.support.oracles import arrangements, given_options

LEVELS = ("easy", "medium", "hard", "expert")


def placings(clue, size, start=0):
    """Every tuple of starts that keeps the blocks in order and apart."""
    if not clue:
        return [()]
    (length, color), rest = clue[0], clue[1:]
    gap = bool(rest) and rest[0][1] == color
    return [
        (at, *others)
        for at in range(start, size - length + 1)
        for others in placings(rest, size, at + length + gap)
    ]


def drawn(clue, starts, size):
    line = ["."] * size
    for at, (length, color) in zip(starts, clue, strict=True):
        line[at : at + length] = color * length
    return line


def finished(clue, line):
    left = [set(cell) for cell in line]
    colors = set().union(*line) - {"."}
    for some in [colors, *({color} for color in colors)]:
        total = sum(length for length, color in clue if color in some)
        if sum(cell <= some for cell in line) == total:
            left = [
                kept if cell <= some else kept - some for kept, cell in zip(left, line, strict=True)
            ]
        if sum(bool(cell & some) for cell in line) == total:
            left = [
                kept & some if cell & some else kept for kept, cell in zip(left, line, strict=True)
            ]
    return left


def pushed(clue, line, level):
    size, ways = len(line), placings(clue, len(line))

    def clear(at, length, color):
        return all(color in cell for cell in line[at : at + length])

    if level == "easy" and clue:
        start = min(i for i, cell in enumerate(line) if clue[0][1] in cell)
        end = max(i for i, cell in enumerate(line) if clue[-1][1] in cell) + 1
        ways = [way for way in ways if start <= way[0] and way[-1] + clue[-1][0] <= end]
    elif level == "medium":
        ways = [w for w in ways if all(clear(at, *b) for at, b in zip(w, clue, strict=True))]
    elif level == "hard":
        ways = [w for w in ways if all(map(set.__contains__, line, drawn(clue, w, size)))]
    left = [set(cell) if level == "easy" else cell & {"."} for cell in line]
    extremes = list(zip(clue, min(ways), max(ways), strict=True))
    for (length, color), first, last in extremes:
        for at in range(first, last + 1):
            for i in range(at, at + length) if clear(at, length, color) else ():
                left[i].add(color)
    for (length, color), first, last in extremes:
        for i in range(last, first + length):
            left[i] = {color}
    return left


def agreed(clue, line, symbols):
    """What every arrangement allows, or None if there is none."""
    return list(map(set, zip(*arrangements(clue, line, symbols), strict=True))) or None


def once(clue, line, level, symbols):
    """The rules up to a level, each applied to the line as it stands."""
    if level == "expert":
        return agreed(clue, line, symbols)
    results = [pushed(clue, line, lower) for lower in LEVELS[: LEVELS.index(level) + 1]]
    return list(map(set.intersection, finished(clue, line), *results))


def lines_of(puzzle, options):
    every = zip(puzzle.rows + puzzle.columns, [*options, *zip(*options, strict=True)], strict=True)
    return [(clue, list(line)) for clue, line in every if clue is not None]


def to_fixpoint(puzzle, options, level):
    """Narrows the options in place. False after a contradiction."""
    changed = True
    while changed:
        changed = False
        for clue, line in lines_of(puzzle, options):
            if not agreed(clue, line, puzzle.symbols):
                return False
            for cell, left in zip(line, once(clue, line, level, puzzle.symbols), strict=True):
                changed |= cell != left
                cell.intersection_update(left)
    return True


def refuted(puzzle, options):
    """The assumptions that line logic follows to a contradiction."""
    for r, c in product(range(puzzle.height), range(puzzle.width)):
        for symbol in sorted(options[r][c]) if len(options[r][c]) > 1 else ():
            trial = [[set(cell) for cell in row] for row in options]
            trial[r][c] = {symbol}
            if not to_fixpoint(puzzle, trial, "expert"):
                yield r, c, symbol


def known_at(puzzle, level):
    """Each cell's options when a level has nothing to add, for a puzzle that has a solution."""
    options = given_options(puzzle)
    to_fixpoint(puzzle, options, level if level in LEVELS else "expert")
    while level == "lookahead" and (found := next(refuted(puzzle, options), None)):
        options[found[0]][found[1]].remove(found[2])
        to_fixpoint(puzzle, options, "expert")
    return options


def grade_of(puzzle):
    """For a puzzle with one solution."""
    for level in (*LEVELS, "lookahead"):
        if all(len(cell) == 1 for row in known_at(puzzle, level) for cell in row):
            return level
    return "search"


def check_line_step(puzzle, options, step):
    """Checks a step's cells, level, facts and words, and then makes it."""
    across = step.axis == "row"
    clue = (puzzle.rows if across else puzzle.columns)[step.line]
    line = options[step.line] if across else [row[step.line] for row in options]
    assert step.cells
    assert all((r if across else c) == step.line for r, c, _ in step.cells)
    marked = [(c if across else r, set(value)) for r, c, value in step.cells]
    assert all(value < line[i] for i, value in marked)
    results = {level: once(clue, line, level, puzzle.symbols) for level in LEVELS}
    deciding = [at for at, left in results.items() if all(left[i] <= value for i, value in marked)]
    assert deciding[:1] == [step.level]
    facts.check(clue, line, puzzle.symbols, step.to_fields()["facts"], dict(marked))
    for i, value in marked:
        line[i].intersection_update(value)
    names = {name: letter for letter, name in color_names(puzzle).items()}
    assert claims.unmarked(step.text, clue, line, names) == [], step.text


def check_step(puzzle, options, step):
    """Also checks that no line had a move at a lower level."""
    lower = LEVELS[: LEVELS.index(step.level)] if step.level in LEVELS else LEVELS
    for clue, line in lines_of(puzzle, options) if lower else ():
        assert once(clue, line, lower[-1], puzzle.symbols) == line
    check_sound(puzzle, options, step)


def check_sound(puzzle, options, step):
    if step.level in LEVELS:
        return check_line_step(puzzle, options, step)
    if step.technique == "lookahead":
        check_chain(puzzle, options, step)
    return arguments.check(puzzle, options, step.to_fields())


def check_chain(puzzle, options, step):
    (row, column, symbol), trial = step.assumed, [[set(cell) for cell in row] for row in options]
    assert symbol in options[row][column]
    assert any(mark[:2] == (row, column) and symbol not in mark.value for mark in step.cells)
    trial[row][column] = {symbol}
    *links, end = step.chain
    assert (end.technique, end.cells) == ("contradiction", ())
    for link in links:
        check_line_step(puzzle, trial, link)
    across = end.axis == "row"
    line = trial[end.line] if across else [cells[end.line] for cells in trial]
    assert not agreed((puzzle.rows if across else puzzle.columns)[end.line], line, puzzle.symbols)
