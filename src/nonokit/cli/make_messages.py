"""What `make` says about a puzzle. It goes to standard error, as the output holds the puzzle."""

import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import groupby, zip_longest

from nonokit.author.making.result import AS_DRAWN, Made, MakeWarning
from nonokit.cli.console import is_terminal, say, screen_of
from nonokit.cli.remedies import IN_COMMAND
from nonokit.drawing.terminal import Screen, draw, marks_key, width_of
from nonokit.engine.reasons import plural
from nonokit.grid import BLANK, FILLED, Cell, Grid
from nonokit.logic.minutes import minutes_text
from nonokit.puzzle import Puzzle

_LISTED, _GAP = 40, 4


def label_of(source: str) -> str:
    """A picture's file or a text, as it starts a line."""
    return " / ".join(source.splitlines())


def warning_lines(warnings: Iterable[MakeWarning]) -> list[str]:
    lines = []
    for kind, alike in groupby(warnings, lambda warning: warning.kind):
        sentences = [warning.worded(IN_COMMAND) for warning in alike]
        if kind == "reading":
            lines.append(" ".join(sentences))  # Every command puts these on one line.
        elif kind != "many_changes":  # That one is said under the list of the changes.
            lines += sentences
    return lines


def show_candidates(made: Made) -> None:
    screen, styled = _screen(), made.candidates
    panels = {style: _drawn(one, one.goal, screen) for style, one in styled.items() if one.goal}
    sys.stderr.writelines(_side_by_side(panels, screen))
    others = "--style chooses another" if len(styled) > 1 else "the other styles add nothing"
    say(f"The puzzle is made from {made.style or AS_DRAWN}; {others}.")


def show_in_full(made: Made) -> None:
    screen, puzzle, changes = _screen(), made.puzzle, made.changes
    summary = f"{puzzle.width}×{puzzle.height}, graded {_grade_and_time(made)}"
    if made.style:
        summary += f", in the style {made.style}"
    if made.blots:
        summary += f", {_share_blotted(made)}"
    if not changes:
        if is_terminal(sys.stderr):
            sys.stderr.write(_drawn(puzzle, made.after, screen))
        repair = "that needed no repair" if made.style else "with no cell changed"
        say(f"Made a fair puzzle, {summary}, {repair}.")
        return
    stages = {"Before": made.before, "After": made.after}
    panels = {name: _drawn(puzzle, grid, screen, changes) for name, grid in stages.items()}
    sys.stderr.writelines(_side_by_side(panels, screen))
    sys.stderr.write(f"The cells that change are drawn as {marks_key(screen)}.\n")
    say(f"Made a fair puzzle, {summary}, by changing {plural(len(changes), 'cell')}:")
    for r, c in changes[:_LISTED]:
        action = {BLANK: "cleared", FILLED: "filled"}.get(symbol := made.after[r, c])
        say(f"  row {r + 1}, column {c + 1}: {action or f'coloured {symbol}'}")
    if len(changes) > _LISTED:
        say(f"  and {len(changes) - _LISTED:,} more, which --json lists")
    if any(warning.kind == "many_changes" for warning in made.warnings):
        say("That is many. Bolder lines, a smaller --size or a harder --grade would need fewer.")


def show_in_brief(made: Made) -> None:
    """Shows one puzzle of several. Lost colours are mentioned once, after the last of them."""
    puzzle = made.puzzle
    facts = [
        puzzle.title,
        f"{puzzle.width}×{puzzle.height}",
        _grade_and_time(made),
        made.style or (AS_DRAWN if made.candidates else None),
    ]
    if made.blots:
        facts.append(_share_blotted(made))
    if changes := made.changes:
        facts.append(f"{plural(len(changes), 'cell')} repaired")
    say(f"{label_of(made.source or '-')}: {', '.join(filter(None, facts))}")
    for line in warning_lines(one for one in made.warnings if one.kind != "lost_colors"):
        say(f"  {line}")


def _share_blotted(made: Made) -> str:
    numbers = sum(len(clue or ()) for clue in made.puzzle.clues)
    return f"{len(made.blots):,} of {plural(numbers, 'number')} blotted"


def _grade_and_time(made: Made) -> str:
    if made.minutes is None:
        return made.grade or ""
    return f"{made.grade} ({minutes_text(made.minutes, made.grade)})"


def _screen() -> Screen:
    return screen_of(sys.stderr) or Screen(columns=10**6, color=False, unicode=False)


def _side_by_side(panels: Mapping[str, str], screen: Screen) -> Iterator[str]:
    """Yields the lines that show each panel under its name, with as many to a row as fit."""
    columns = [[name, *panel.splitlines()] for name, panel in panels.items()]
    room = max(width_of(line) for lines in columns for line in lines) + _GAP
    abreast = max(1, (screen.columns + _GAP) // room)
    for first in range(0, len(columns), abreast):
        for *parts, last in zip_longest(*columns[first : first + abreast], fillvalue=""):
            yield "".join(part + " " * (room - width_of(part)) for part in parts) + last + "\n"


def _drawn(puzzle: Puzzle, grid: Grid, screen: Screen, marked: Collection[Cell] = ()) -> str:
    no_room_for_clues = screen._replace(columns=min(screen.columns, 2 * grid.width))
    return draw(puzzle, grid, no_room_for_clues, marked)
