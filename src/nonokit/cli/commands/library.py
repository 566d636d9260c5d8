"""`nonokit library`."""

import json
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Sequence
from difflib import get_close_matches

from nonokit.cli.console import Exit, is_terminal, say, screen_of
from nonokit.cli.output import Output, add_output
from nonokit.cli.remedies import message_of
from nonokit.cli.tables import table
from nonokit.errors import PuzzleError, quoted
from nonokit.formats import registry
from nonokit.formats.writers import is_folder
from nonokit.formats.writing import check_writable, to_text
from nonokit.library.catalog import GRADES, VARIANTS, Picture, pictures
from nonokit.library.contact_sheet import contact_sheet
from nonokit.logic.minutes import minutes_note, minutes_text


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("ids", nargs="*", metavar="ID", help="only these puzzles, such as cat-10")
    add = parser.add_argument_group("which puzzles").add_argument
    add("--size", metavar="WxH", help="only this size; one number means a square")
    add("--grade", choices=GRADES, type=str.lower, metavar="G", help=", ".join(GRADES))
    add("--color", action=BooleanOptionalAction, help="only those in colour, or only the rest")
    add("--mirrors", action="store_true", help="add the mirror images of the asymmetric ones")
    add("--challenges", action="store_true", help="add those that need edge logic")
    add(
        "--variant",
        choices=VARIANTS,
        type=str.lower,
        metavar="V",
        help="only those with blots, or with triangles; any adds both",
    )
    add_output(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add(
        "--json",
        action="store_true",
        help="one JSON object a line, with id, grade, minutes and clues",
    )
    add("--sheet", action="store_true", help="draw the pictures on one contact sheet, as SVG")


def run(arguments: Namespace) -> int:
    _check_output(arguments)
    chosen, output = _chosen(arguments), Output(arguments)
    if arguments.json or arguments.sheet:
        with output.text(is_markup=arguments.sheet) as out:
            output.has_results = True
            out.write(contact_sheet(chosen) if arguments.sheet else "".join(map(_json, chosen)))
    elif arguments.to or arguments.output:
        with output.puzzles() as writer:
            _check_holds(chosen, writer.format)
            for picture in chosen:
                try:
                    writer.add(picture.puzzle, picture.id)
                except PuzzleError as error:
                    raise PuzzleError(f"{picture.id}: {message_of(error)}") from None
    else:
        print(_table(chosen))
        if is_terminal(sys.stdout):
            _say_notes(arguments, chosen)
    return Exit.DONE


def _say_notes(arguments: Namespace, chosen: Sequence[Picture]) -> None:
    if timed := [picture.grade for picture in chosen if not picture.puzzle.variant]:
        say(minutes_note(timed))
    if arguments.ids or arguments.variant:
        return
    if not arguments.grade and not arguments.challenges:
        say("--challenges adds the puzzles that need edge logic.")
    say("--variant blots and --variant triangles list two more shelves.")


def _check_output(arguments: Namespace) -> None:
    if arguments.to and (arguments.json or arguments.sheet):
        raise PuzzleError(f"--to cannot be used with {'--json' if arguments.json else '--sheet'}")
    path = arguments.output
    if arguments.json and path and is_folder(path):
        raise PuzzleError("--json writes one file; for a file for each puzzle, use --to json")
    if arguments.sheet and path not in (None, "-") and not path.lower().endswith(".svg"):
        raise PuzzleError(f"a contact sheet is SVG, so its name must end in .svg: {quoted(path)}")


def _check_holds(chosen: Sequence[Picture], format: str) -> None:
    """Refuses before anything is written, because colour and variants come late in the list."""
    target = registry.named(format)
    for picture in chosen:
        if picture.puzzle.variant:
            check_writable(picture.puzzle, format, target)
    if "colour" not in target.holds and any(picture.puzzle.palette for picture in chosen):
        raise PuzzleError(f"{format} cannot hold colour; add --no-color, or use json or xml")


def _chosen(arguments: Namespace) -> list[Picture]:
    matching = pictures(
        size=arguments.size,
        grade=arguments.grade,
        color=arguments.color,
        mirrors=arguments.mirrors or bool(arguments.ids),
        challenges=arguments.challenges or bool(arguments.ids),
        variant=arguments.variant or ("any" if arguments.ids else None),
    )
    if arguments.ids:
        named = list(dict.fromkeys(map(_known_id, arguments.ids)))
        matching = [
            picture
            for name in named
            for picture in matching
            if picture.id == name
            or (arguments.mirrors and picture.mirror_of == name and picture.id not in named)
        ]
    if not matching:
        raise PuzzleError("no puzzle in the library fits; 'nonokit library' lists them all")
    return matching


def _known_id(typed: str) -> str:
    every, name = pictures(mirrors=True, challenges=True, variant="any"), typed.lower()
    if any(picture.id == name for picture in every):
        return name
    originals = [picture.id for picture in every if not picture.mirror_of]
    close = [other for other in originals if other.startswith(f"{name}-")]
    close = close or get_close_matches(name, originals, 1, cutoff=0.7)
    advice = f"did you mean {' or '.join(close)}?" if close else "'nonokit library' lists them"
    raise PuzzleError(f"the library has no puzzle {quoted(typed)}; {advice}")


def _json(picture: Picture) -> str:
    puzzle = picture.puzzle
    fields = {
        "id": picture.id,
        "title": picture.title,
        "grade": picture.grade,
        "minutes": picture.minutes(),
        "width": puzzle.width,
        "height": puzzle.height,
        "mirror_of": picture.mirror_of,
    }
    return json.dumps(fields | json.loads(to_text(puzzle, "json"))) + "\n"


def _table(chosen: Sequence[Picture]) -> str:
    rows = []
    for picture in chosen:
        puzzle = picture.puzzle
        size, colors = f"{puzzle.width}x{puzzle.height}", str(len(puzzle.palette) or 1)
        minutes = picture.minutes()
        time = "-" if minutes is None else minutes_text(minutes, picture.grade)
        rows.append((picture.id, size, picture.grade, time, colors, picture.title))
    return table(["ID", "Size", "Grade", "Time", "Colours", "Title"], rows, screen_of(sys.stdout))
