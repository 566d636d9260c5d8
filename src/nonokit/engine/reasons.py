"""The sentences that say why a solve has no solution to give."""

from itertools import combinations

from nonokit.clues import Line, blotted_colors, clue_text, least_room, line_noun, totals
from nonokit.engine.options import Settings
from nonokit.engine.result import Limit
from nonokit.grid import FILLED
from nonokit.puzzle import Puzzle, geometry_of
from nonokit.variants import Variant


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def why_none(puzzle: Puzzle, failed: int | None) -> tuple[str, Line | None]:
    """Why no grid fits, and the line at fault, from the line that an engine could not fit."""
    if failed is None:
        return unequal_totals(puzzle) or "Search ruled out every case.", None
    geometry, clue = geometry_of(puzzle), puzzle.clues[failed]
    line, size = geometry.line(failed), geometry.size(failed)
    text = clue_text(clue)
    name, text = str(line).capitalize(), text if len(text) <= 60 else text[:57] + "..."
    if clue and (room := least_room(clue)) > size:
        needed = f"at least {room:,}" if blotted_colors([clue]) else f"{room:,}"
        return f"{name} reads {text}, which needs {needed} cells, but it has only {size:,}.", line
    others = [lines for lines in geometry.directions if failed not in lines]
    crossing = " and ".join([_name(puzzle, lines) for lines in others])
    cause = f"the {crossing} and the given cells" if puzzle.givens else f"the {crossing}"
    return f"{name} reads {text}, which no longer fits the cells that {cause} force.", line


def why_logic_stopped(limit: Limit, settings: Settings) -> str | None:
    """None for a limit that is not on line logic."""
    if limit is Limit.MAX_SWEEPS:
        return f"Line logic needs more than {plural(settings.max_sweeps or 0, 'sweep')}."
    return "Line logic stalls before the grid is finished." if limit is Limit.LOGIC else None


def unequal_totals(puzzle: Puzzle) -> str | None:
    """Lines with a blot have only a least total, and so can only have too many cells."""
    if None in puzzle.clues:
        return None
    directions = geometry_of(puzzle).directions
    clues = {lines: puzzle.clues[lines.start : lines.stop] for lines in directions}
    least = {lines: totals(clues[lines]) for lines in directions}
    blotted = {lines: blotted_colors(clues[lines]) for lines in directions}
    for color in puzzle.symbols[1:]:
        for one, other in combinations(directions, 2):
            ours, theirs = least[one][color], least[other][color]
            if ours == theirs or color in blotted[one if ours < theirs else other]:
                continue
            first, second = ("at least " * (color in blotted[lines]) for lines in (one, other))
            return (
                f"The {_name(puzzle, one)} add up to {first}{_cells(puzzle, ours, color)},"
                f" but the {_name(puzzle, other)} to {second}{theirs:,}."
            )
    return None


def _name(puzzle: Puzzle, direction: range) -> str:
    return line_noun(geometry_of(puzzle).line(direction.start).axis) + "s"


def _cells(puzzle: Puzzle, count: int, color: str) -> str:
    if puzzle.variant is Variant.TRIANGLES:
        return plural(count, "full cell" if color == FILLED else f"{color} cell")
    return plural(count, "cell") + (f" of colour {color}" if puzzle.palette else "")
