"""`nonokit make`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Collection, Iterator, Mapping
from itertools import zip_longest

from nonokit.author.locks import read_locks
from nonokit.author.pictures import MAX_BYTES, MAX_SIDE, drawings, loaded
from nonokit.author.repairing import LockedOut, Repair, repair_within
from nonokit.author.requests import GRADES, STYLES, Tracing, level_of, sides_of
from nonokit.cli.console import Exit, complain, say, screen_of
from nonokit.cli.inputs import SWAP, add_columns_first
from nonokit.cli.output import Output, add_output
from nonokit.cli.progress import Progress
from nonokit.cli.settings import settings_in
from nonokit.drawing.terminal import Screen, draw, marks_key, width_of
from nonokit.engine.limits import Limits
from nonokit.engine.options import check_whole
from nonokit.engine.reasons import plural
from nonokit.errors import LimitError, NoSolutionError
from nonokit.formats.base import Reading
from nonokit.grid import BLANK, FILLED, Cell, Grid
from nonokit.logic.grading import grade
from nonokit.logic.steps import Level
from nonokit.puzzle import CREDITS, Puzzle

_LISTED, _GAP = 40, 4


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "picture",
        metavar="PICTURE",
        help="an image, a text grid, or a puzzle to repair; - for stdin",
    )
    add_columns_first(parser)
    add = parser.add_argument_group("the picture").add_argument
    add("--size", metavar="WxH", help="the grid, or one number for its longer side")
    add("--stretch", action="store_true", help="fill the grid instead of keeping the proportions")
    add("--no-crop", dest="crop", action="store_false", help="keep the margins")
    add("--colors", "--colours", type=int, metavar="N", help="make a puzzle in up to N colours")
    add("--threshold", type=int, metavar="N", help="fill what is darker than N, from 1 to 255")
    add("--invert", action="store_true", help="fill the light parts instead of the dark")
    text = f"one of {', '.join(STYLES)} (shaded)"
    add("--style", choices=STYLES, type=str.lower, default="shaded", metavar="NAME", help=text)
    add("--candidates", type=int, default=1, metavar="N", help="show up to N styles side by side")
    add = parser.add_argument_group("the puzzle").add_argument
    add(
        "--grade",
        choices=[str(level) for level in GRADES],
        type=str.lower,
        default="expert",
        metavar="G",
        help=f"the hardest allowed: {', '.join(GRADES)} (expert)",
    )
    add("--lock", metavar="FILE", help="a grid in which # marks a cell that must not change")
    add("--effort", type=int, default=1, metavar="N", help="seek fewer changes N times as long")
    add("--timeout", type=float, metavar="S", help="hurry the repair, and give up after S seconds")
    for name in CREDITS:
        add(f"--{name}", metavar="TEXT", help=f"the puzzle's {name}")
    add_output(parser)
    parser.add_argument(
        "--json", action="store_true", help="add the grade and the changes to the puzzle's JSON"
    )


def run(arguments: Namespace) -> int:
    check_whole("--effort", arguments.effort, 1)
    check_whole("--candidates", arguments.candidates, 1)
    if arguments.json and (arguments.to or arguments.output == "-") and not _to_file(arguments):
        complain("--json prints the puzzle itself, so --to needs a file, named with -o")
        return Exit.BAD_INPUT
    try:
        if arguments.json and not _to_file(arguments):
            mended, level = _made(arguments)
        else:
            with Output(arguments).puzzles() as writer:  # first, so that a bad path fails at once
                mended, level = _made(arguments)
                if not arguments.json:
                    _show(mended, level)
                writer.add(mended.puzzle)
    except (NoSolutionError, LimitError) as error:
        complain(f"{arguments.picture}: {error}")
        return Exit.GAVE_UP if isinstance(error, LimitError) else Exit.FAILED
    if arguments.json:
        print(json.dumps(_fields(mended, level)))
    return Exit.DONE


def _to_file(arguments: Namespace) -> bool:
    return arguments.output not in (None, "-")


def _made(arguments: Namespace) -> tuple[Repair, Level | None]:
    settings = settings_in(arguments)
    source = arguments.picture
    if source == "-":
        source = sys.stdin.buffer.read(MAX_BYTES) if sys.stdin else b""
    sides = () if arguments.size is None else sides_of(arguments.size, MAX_SIDE)
    options = Tracing(sides, *(getattr(arguments, name) for name in Tracing._fields[1:])).checked()
    credits = {name: text for name in CREDITS if (text := getattr(arguments, name)) is not None}
    with Progress("Making") as progress:
        (source,) = progress.watching([source])
        limits = settings.within(Limits())
        found = loaded(source, arguments.columns_first)
        if isinstance(found, Reading) and (remark := found.remark(SWAP)):
            with progress.hidden():
                say(f"{arguments.picture}: {remark}")
        found = found.puzzle if isinstance(found, Reading) else found
        styled = drawings(found, options, limits, arguments.candidates)
        drawn = styled[options.style].replace(**credits)
        if arguments.candidates > 1:
            with progress.hidden():
                _show_candidates(styled)
        locked = read_locks(arguments.lock, drawn) if arguments.lock else ()
        level = level_of(arguments.grade)
        try:
            mended = repair_within(drawn, level, arguments.effort, limits, locked)
            return mended, grade(mended.puzzle, timeout=limits.seconds_left).level
        except LimitError as error:
            if settings.timeout is None or isinstance(error, LockedOut):
                raise
            raise LimitError(
                f"no fair puzzle was found in {settings.timeout:g} s;"
                " try a smaller --size or a longer --timeout"
            ) from None


def _fields(mended: Repair, level: Level | None) -> dict[str, object]:
    from nonokit.formats.writing import to_text

    return {
        **json.loads(to_text(mended.puzzle, "json")),
        "grade": level,
        "before": mended.before.rows,
        "changes": [[*cell, mended.after[cell]] for cell in mended.changes],
    }


def _show(mended: Repair, level: Level | None) -> None:
    """On standard error, which leaves standard output to the puzzle."""
    puzzle, changes = mended.puzzle, mended.changes
    screen = _screen()
    summary = f"{puzzle.width}×{puzzle.height}, graded {level}"
    if not changes:
        if sys.stderr.isatty():
            sys.stderr.write(_drawn(puzzle, mended.after, screen))
        say(f"Made a fair puzzle, {summary}, with no cell changed.")
        return
    stages = {"Before": mended.before, "After": mended.after}
    panels = {name: _drawn(puzzle, grid, screen, changes) for name, grid in stages.items()}
    sys.stderr.writelines(_side_by_side(panels, screen))
    sys.stderr.write(f"The cells that change are drawn as {marks_key(screen)}.\n")
    say(f"Made a fair puzzle, {summary}, by changing {plural(len(changes), 'cell')}:")
    for r, c in changes[:_LISTED]:
        action = {BLANK: "cleared", FILLED: "filled"}.get(symbol := mended.after[r, c])
        say(f"  row {r + 1}, column {c + 1}: {action or f'coloured {symbol}'}")
    if len(changes) > _LISTED:
        say(f"  and {len(changes) - _LISTED:,} more, which --json lists")
    drawn = "".join(mended.before)
    if len(changes) > max(8, (len(drawn) - drawn.count(BLANK)) / 5):
        say("That is many. Bolder lines, a smaller --size or a harder --grade would need fewer.")


def _show_candidates(styled: Mapping[str, Puzzle]) -> None:
    screen = _screen()
    panels = {style: _drawn(one, one.goal, screen) for style, one in styled.items() if one.goal}
    sys.stderr.writelines(_side_by_side(panels, screen))
    others = "--style chooses another" if len(styled) > 1 else "the other styles add nothing"
    say(f"The puzzle is made from {next(iter(styled))}; {others}.")


def _screen() -> Screen:
    return screen_of(sys.stderr) or Screen(columns=10**6, color=False, unicode=False)


def _side_by_side(panels: Mapping[str, str], screen: Screen) -> Iterator[str]:
    """Each under its name, with as many to a row as fit."""
    columns = [[name, *panel.splitlines()] for name, panel in panels.items()]
    room = max(width_of(line) for lines in columns for line in lines) + _GAP
    abreast = max(1, (screen.columns + _GAP) // room)
    for first in range(0, len(columns), abreast):
        for *parts, last in zip_longest(*columns[first : first + abreast], fillvalue=""):
            yield "".join(part + " " * (room - width_of(part)) for part in parts) + last + "\n"


def _drawn(puzzle: Puzzle, grid: Grid, screen: Screen, marked: Collection[Cell] = ()) -> str:
    no_room_for_clues = screen._replace(columns=min(screen.columns, 2 * grid.width))
    return draw(puzzle, grid, no_room_for_clues, marked)
