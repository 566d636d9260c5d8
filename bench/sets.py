"""Sets of puzzles. A SET is a file, a folder, several of those joined by commas, or a recipe:

  tournament:COUNT                 25x25, falling evenly from 50% filled to 35%
  dom:N  or  dom:FIRST-LAST        n-Dom, whose one solution is hard to prove unique
  random:SIDE:DENSITY:COUNT        square, with that fraction of the cells filled
  color:SIDE:DENSITY:COLORS:COUNT  the same, each filled cell in a random colour
  swapped:SIDE:DENSITY:COUNT       as random, with two rows' clues exchanged: often impossible
  mixed:FIRST-LAST:LOW-HIGH:COUNT  as random, each with a side and a density from those spans

A recipe and a seed give the same puzzles on every machine and version of Python.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from random import Random

import nonokit
from bench.cases import DIGITS, Case, Clue, four_forms, from_picture
from bench.errors import BenchError


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("puzzles").add_argument
    add("sets", nargs="+", metavar="SET", help="a file, a folder or a recipe: see below")
    add("--seed", type=int, default=1, metavar="N", help="for the recipes (1)")
    add("--forms", action="store_true", help="add each puzzle transposed, mirrored, and both")
    text = "in place of each puzzle, N with two neighbouring rows' clues exchanged"
    add("--slips", type=int, default=0, metavar="N", help=text)


def chosen(arguments: Namespace) -> list[tuple[str, list[Case]]]:
    """Returns the title and the puzzles of each set that the arguments name."""
    found = []
    for spec in arguments.sets:
        cases = load(spec, arguments.seed)
        if arguments.forms:
            cases = [form for case in cases for form in four_forms(case)]
        if arguments.slips:
            random = Random(arguments.seed)
            cases = [slipped(case, random) for case in cases for _ in range(arguments.slips)]
        found.append((title(spec), cases))
    return found


def load(spec: str, seed: int) -> list[Case]:
    if ":" in spec and not Path(spec.split(",")[0]).exists():
        cases = _generate(spec, Random(seed))
    else:
        cases = [case for name in spec.split(",") for case in _read(Path(name))]
    if not cases:
        raise BenchError(f"{spec} has no puzzles")
    return cases


def title(spec: str) -> str:
    """Returns a short name for a set."""
    first, *others = spec.split(",")
    return Path(first).name + (f" and {len(others)} more" if others else "")


def tournament(count: int, random: Random) -> list[Case]:
    """With a count of 1,000 this is the recipe of the TAAI, TCGA and ICGA tournaments."""
    densities = (0.5 - 0.15 * i / max(count - 1, 1) for i in range(count))
    return [
        scattered(f"tournament {number}", 25, density, 1, random)
        for number, density in enumerate(densities, 1)
    ]


def dom(n: int) -> Case:
    if n < 1:
        raise ValueError(n)
    lengths = [[3], [1], *[[3, 1], [1]] * (n - 1), [1]]
    rows = tuple(tuple((length, 1) for length in clue) for clue in lengths)
    return Case(f"{n}-Dom", rows, tuple(clue[::-1] for clue in rows[::-1]))


def scattered(name: str, side: int, density: float, colors: int, random: Random) -> Case:
    """Returns a square with exactly `int(density * side²)` filled cells, placed uniformly."""
    if side < 1 or not 0 <= density <= 1 or not 0 < colors < len(DIGITS):
        raise ValueError(side, density, colors)
    # Of Random's methods, only random() promises the same numbers in every version of Python.
    area = side * side
    cells = [DIGITS[1 + int(random.random() * colors)] for _ in range(int(density * area))]
    cells += "0" * (area - len(cells))
    cells.sort(key=lambda _: random.random())
    return from_picture(name, cells, side, colors)


def mixed(sides: str, densities: str, count: int, random: Random) -> list[Case]:
    (first, last), (low, high) = map(int, sides.split("-")), map(float, densities.split("-"))
    span = range(first, last + 1)
    sizes = [span[int(random.random() * len(span))] for _ in range(count)]
    return [
        scattered(f"{side}x{side} {number}", side, low + (high - low) * random.random(), 1, random)
        for number, side in enumerate(sizes, 1)
    ]


def swapped(case: Case, random: Random) -> Case:
    """The totals still agree, so only reasoning can show that there is no solution."""
    rows = list(case.rows)
    one, other = (int(random.random() * len(rows)) for _ in range(2))
    rows[one], rows[other] = rows[other], rows[one]
    return case._replace(rows=tuple(rows))


def slipped(case: Case, random: Random) -> Case:
    """Exchanges the clues of two neighbouring rows, if any two differ."""
    rows = list(case.rows)
    if places := [i for i in range(len(rows) - 1) if rows[i] != rows[i + 1]]:
        i = places[int(random.random() * len(places))]
        rows[i], rows[i + 1] = rows[i + 1], rows[i]
    return case._replace(rows=tuple(rows))


def _generate(spec: str, random: Random) -> list[Case]:
    def squares(side: str, density: str, colors: str, count: str) -> list[Case]:
        return [
            scattered(f"{side}x{side} {number + 1}", int(side), float(density), int(colors), random)
            for number in range(int(count))
        ]

    try:
        match spec.split(":"):
            case ["tournament", count]:
                return tournament(int(count), random)
            case ["dom", span]:
                first, _, last = span.partition("-")
                return [dom(n) for n in range(int(first), int(last or first) + 1)]
            case ["random", side, density, count]:
                return squares(side, density, "1", count)
            case ["mixed", sides, densities, count]:
                return mixed(sides, densities, int(count), random)
            case ["swapped", side, density, count]:
                return [swapped(case, random) for case in squares(side, density, "1", count)]
            case ["color", side, density, colors, count]:
                return squares(side, density, colors, count)
    except (ValueError, IndexError):
        raise BenchError(f"{spec} has a number that its recipe cannot take") from None
    raise BenchError(f"{spec} is neither a file nor a recipe")


def _read(path: Path) -> list[Case]:
    if path.is_dir():
        inside = sorted(entry for entry in path.iterdir() if not entry.name.startswith("."))
        return [case for entry in inside for case in _read(entry)]
    puzzles = list(nonokit.read_all(path))
    return [
        _case(f"{path.stem} {number}" if len(puzzles) > 1 else path.stem, puzzle)
        for number, puzzle in enumerate(puzzles, 1)
    ]


def _case(name: str, puzzle: nonokit.Puzzle) -> Case:
    def convert(clue: tuple[nonokit.Block, ...] | None) -> Clue:
        if clue is None or puzzle.givens is not None:
            raise BenchError(f"{name} has withheld clues or given cells, which peers cannot take")
        return tuple((length, puzzle.symbols.index(color)) for length, color in clue)

    rows, columns = tuple(map(convert, puzzle.rows)), tuple(map(convert, puzzle.columns))
    return Case(name, rows, columns, len(puzzle.symbols) - 1)
