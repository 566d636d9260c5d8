"""The sentences that say why a solve has no solution to give."""

from nonokit.clues import Line, clue_text, least_room, totals
from nonokit.engine.options import Settings
from nonokit.engine.result import Limit
from nonokit.puzzle import Puzzle, geometry_of


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def why_none(puzzle: Puzzle, failed: int | None) -> tuple[str, Line | None]:
    """Why no grid fits, and the line at fault, from the line that an engine could not fit."""
    if failed is None:
        return unequal_totals(puzzle) or "Search ruled out every case.", None
    geometry, clue = geometry_of(puzzle), (puzzle.rows + puzzle.columns)[failed]
    line, size = geometry.line(failed), geometry.size(failed)
    text = clue_text(clue)
    name, text = str(line).capitalize(), text if len(text) <= 60 else text[:57] + "..."
    if clue and (room := least_room(clue)) > size:
        return f"{name} reads {text}, which needs {room:,} cells, but it has only {size:,}.", line
    crossing = "columns" if line.axis == "row" else "rows"
    cause = f"the {crossing} and the given cells" if puzzle.givens else f"the {crossing}"
    return f"{name} reads {text}, which no longer fits the cells that {cause} force.", line


def why_logic_stopped(limit: Limit, settings: Settings) -> str | None:
    """None for a limit that is not on line logic."""
    if limit is Limit.MAX_SWEEPS:
        return f"Line logic needs more than {plural(settings.max_sweeps or 0, 'sweep')}."
    return "Line logic stalls before the grid is finished." if limit is Limit.LOGIC else None


def unequal_totals(puzzle: Puzzle) -> str | None:
    if None in puzzle.rows + puzzle.columns:
        return None
    across, down = totals(puzzle.rows), totals(puzzle.columns)
    for color in puzzle.symbols[1:]:
        if across[color] != down[color]:
            which = f" of colour {color}" if puzzle.palette else ""
            return (
                f"The rows add up to {plural(across[color], 'cell')}{which},"
                f" but the columns to {down[color]:,}."
            )
    return None
