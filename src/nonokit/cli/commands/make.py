"""`nonokit make`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from nonokit.author.pictures import MAX_BYTES, from_picture, loaded
from nonokit.author.repairing import Repair, repair_within
from nonokit.author.requests import GRADES, level_of
from nonokit.cli.console import Exit, complain, say, screen_of
from nonokit.cli.inputs import SWAP, add_columns_first
from nonokit.cli.output import Output, add_output
from nonokit.cli.progress import Progress
from nonokit.cli.settings import settings_in
from nonokit.drawing.terminal import Screen, draw, marks_key
from nonokit.engine.limits import Limits
from nonokit.engine.options import check_whole
from nonokit.engine.reasons import plural
from nonokit.errors import LimitError, NoSolutionError
from nonokit.formats.base import Reading
from nonokit.grid import BLANK, FILLED, Grid
from nonokit.logic.grading import grade
from nonokit.logic.steps import Level
from nonokit.puzzle import CREDITS

_LISTED = 40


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
    add = parser.add_argument_group("the puzzle").add_argument
    add(
        "--grade",
        choices=[str(level) for level in GRADES],
        type=str.lower,
        default="expert",
        metavar="G",
        help=f"the hardest allowed: {', '.join(GRADES)} (expert)",
    )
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
    options = ("colors", "threshold", "invert", "crop", "stretch")
    credits = {name: text for name in CREDITS if (text := getattr(arguments, name)) is not None}
    with Progress("Making") as progress:
        (source,) = progress.watching([source])
        limits = settings.within(Limits())
        found = loaded(source, arguments.columns_first)
        if isinstance(found, Reading) and (remark := found.remark(SWAP)):
            with progress.hidden():
                say(f"{arguments.picture}: {remark}")
        drawn = from_picture(
            found.puzzle if isinstance(found, Reading) else found,
            arguments.size,
            as_drawn=True,
            timeout=settings.timeout,
            **{name: getattr(arguments, name) for name in options},
        )
        try:
            mended = repair_within(
                drawn.replace(**credits), level_of(arguments.grade), arguments.effort, limits
            )
            return mended, grade(mended.puzzle, timeout=limits.seconds_left).level
        except LimitError:
            if settings.timeout is None:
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
    screen = screen_of(sys.stderr) or Screen(columns=10**6, color=False, unicode=False)
    summary = f"{puzzle.width}×{puzzle.height}, graded {level}"
    if not changes:
        if sys.stderr.isatty():
            sys.stderr.write(_drawn(mended, mended.after, screen))
        say(f"Made a fair puzzle, {summary}, with no cell changed.")
        return
    sys.stderr.writelines(f"{line}\n" for line in _before_and_after(mended, screen))
    say(f"Made a fair puzzle, {summary}, by changing {plural(len(changes), 'cell')}:")
    for r, c in changes[:_LISTED]:
        action = {BLANK: "cleared", FILLED: "filled"}.get(symbol := mended.after[r, c])
        say(f"  row {r + 1}, column {c + 1}: {action or f'coloured {symbol}'}")
    if len(changes) > _LISTED:
        say(f"  and {len(changes) - _LISTED:,} more, which --json lists")
    drawn = "".join(mended.before)
    if len(changes) > max(8, (len(drawn) - drawn.count(BLANK)) / 5):
        say("That is many. Bolder lines, a smaller --size or a harder --grade would need fewer.")


def _before_and_after(mended: Repair, screen: Screen) -> Iterator[str]:
    before = _drawn(mended, mended.before, screen).splitlines()
    after = _drawn(mended, mended.after, screen).splitlines()
    room = 2 * mended.puzzle.width
    if room >= len("Before") and 2 * room + 4 <= screen.columns:
        yield f"{'Before':{room}}    After"
        yield from map("    ".join, zip(before, after, strict=True))
    else:
        yield from ("Before", *before, "After", *after)
    yield f"The cells that change are drawn as {marks_key(screen)}."


def _drawn(mended: Repair, grid: Grid, screen: Screen) -> str:
    no_room_for_clues = screen._replace(columns=min(screen.columns, 2 * grid.width))
    return draw(mended.puzzle, grid, no_room_for_clues, mended.changes)
