"""`nonokit make`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from nonokit.author.pictures import MAX_BYTES
from nonokit.author.requests import GRADES, MAX_SIDE, STYLES, Tracing, level_of, sides_of
from nonokit.batch.running import run_each
from nonokit.cli.console import Exit, complain, say
from nonokit.cli.inputs import add_text_options, is_input, told_by
from nonokit.cli.made import show_candidates, show_in_brief, show_in_full
from nonokit.cli.making import Failure, Made, Order
from nonokit.cli.output import Output, add_output
from nonokit.cli.progress import Progress
from nonokit.cli.remedies import message_of
from nonokit.cli.settings import settings_in
from nonokit.engine.options import check_whole
from nonokit.engine.reasons import plural
from nonokit.errors import EngineError, PuzzleError
from nonokit.extras import require
from nonokit.formats import registry
from nonokit.formats.files.opening import files_in
from nonokit.formats.files.saving import whole_file
from nonokit.formats.writers import Writer, is_folder
from nonokit.formats.writing import to_text
from nonokit.puzzle import CREDITS


def add_arguments(parser: ArgumentParser) -> None:
    text = "an image, a text grid or a puzzle to repair, a folder of them, or - for stdin"
    parser.add_argument("inputs", nargs="+", metavar="PICTURE", help=text)
    add_text_options(parser)
    add = parser.add_argument_group("the picture").add_argument
    add("--size", metavar="WxH", help="the grid, or one number for its longer side")
    add("--stretch", action="store_true", help="fill the grid instead of keeping the proportions")
    add("--no-crop", dest="crop", action="store_false", help="keep the margins")
    add("--colors", "--colours", type=int, metavar="N", help="make a puzzle in up to N colours")
    add("--threshold", type=int, metavar="N", help="fill what is darker than N, from 1 to 255")
    add("--invert", action="store_true", help="fill the light parts instead of the dark")
    text = f"one of {', '.join(STYLES)} (whichever keeps most of the picture)"
    add("--style", choices=STYLES, type=str.lower, metavar="NAME", help=text)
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
    add = parser.add_argument
    add("--contact-sheet", metavar="PATH", help="a PNG of each picture beside its puzzle")
    add("--json", action="store_true", help="print each puzzle's JSON, with its grade and changes")
    add("--jobs", "-j", type=int, metavar="N", help="processes for several pictures (every core)")


def run(arguments: Namespace) -> int:
    order, output = _order(arguments), Output(arguments)
    _check(arguments, order, output)
    pictures, exits, tally = _pictures(arguments, output), {Exit.DONE}, Counter[str]()
    if order.is_for_several:  # as the contact sheet may be bound for it too
        Path(output.name or "").mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:  # The files are opened first, so that a bad path fails at once.
        proofs = stack.enter_context(_contact_sheet(arguments.contact_sheet))
        only_prints = arguments.json and not output.name
        writer = None if only_prints else stack.enter_context(output.puzzles())
        progress = stack.enter_context(Progress("Making", len(pictures)))
        (pictures,) = progress.watching([pictures])
        outcomes = run_each(order.filled, pictures, arguments.jobs, processes=True, lost=_lost)
        for outcome in stack.enter_context(closing(outcomes)):
            with progress.reporting():
                made = _written(outcome, writer, order, arguments.json)
                if isinstance(made, Failure):
                    complain(made.message)
                    exits.add(made.exit)
                else:
                    proofs.append(made.proof)
                    tally.update(made=1, colors=bool(made.colors), losses=bool(made.loss))
                if arguments.json and (order.is_for_several or isinstance(made, Made)):
                    print(json.dumps(_fields(made)), flush=True)
    if order.is_for_several:
        _sum_up(tally, len(pictures), order, output)
    return max(exits)


def _order(arguments: Namespace) -> Order:
    for name in "effort", "candidates", "jobs":
        if (number := getattr(arguments, name)) is not None:
            check_whole(f"--{name}", number, 1)
    sides = () if arguments.size is None else sides_of(arguments.size, MAX_SIDE)
    return Order(
        Tracing(sides, *(getattr(arguments, name) for name in Tracing._fields[1:])).checked(),
        level_of(arguments.grade),
        arguments.effort,
        settings_in(arguments).timeout,
        arguments.candidates,
        {name: text for name in CREDITS if (text := getattr(arguments, name)) is not None},
        told_by(arguments),
        arguments.lock,
        is_for_several=len(arguments.inputs) > 1 or Path(arguments.inputs[0] or "-").is_dir(),
        wants_proof=arguments.contact_sheet is not None,
    )


def _check(arguments: Namespace, order: Order, output: Output) -> None:
    if order.is_for_several:
        if not (output.name and is_folder(output.name)):
            raise PuzzleError("several pictures need a folder for their puzzles: add -o puzzles/")
        for name in "title", "lock":
            if getattr(arguments, name) is not None:
                raise PuzzleError(f"--{name} is for one picture, and would be the same for all")
    if arguments.json and (arguments.to or arguments.output == "-") and not output.name:
        raise PuzzleError("--json prints the puzzle itself, so --to needs a file, named with -o")
    if (name := arguments.contact_sheet) is not None:
        require("numpy", "pictures")
        if Path(name).suffix.lower() != ".png":
            raise PuzzleError(f"the contact sheet's name must end in .png, unlike {name}")
        if Path(name).exists() and is_input(name, arguments):
            raise PuzzleError(f"{name} is one of the inputs, and would be lost; name another file")
        if output.name and Path(name).resolve() == Path(output.name).resolve():
            raise PuzzleError(f"{name} cannot be both the puzzle and the contact sheet")


def _pictures(arguments: Namespace, output: Output) -> list[str | bytes]:
    """The files, but for any that an earlier run made of the others, and standard input."""
    names = [*dict.fromkeys(name for given in arguments.inputs for name in files_in(given))]
    if not names:
        raise PuzzleError(f"there is no picture in {', '.join(arguments.inputs)}")
    folder, suffix = Path(output.name or "").resolve(), registry.suffix_of(arguments.to or "json")
    stems = Counter(Path(name).stem for name in names)
    results = {folder / (stem + suffix) for stem in stems if stems[stem] > 1}
    return [
        (sys.stdin.buffer.read(MAX_BYTES) if sys.stdin else b"") if name == "-" else name
        for name in names
        if not results or Path(name).absolute() not in results
    ]


@contextmanager
def _contact_sheet(path: str | None) -> Iterator[list[bytes]]:
    proofs: list[bytes] = []
    if path is None:
        yield proofs
        return
    from nonokit.author.tracing.proofs import write_contact_sheet

    with whole_file(path, lambda draft: None if proofs else draft.unlink()) as file:
        yield proofs
        if proofs:
            write_contact_sheet(proofs, file)


def _lost(picture: str | bytes, error: EngineError) -> Failure:
    source = picture if isinstance(picture, str) else "-"
    return Failure(source, f"{source}: {error}", Exit.GAVE_UP)


def _written(
    made: Made | Failure, writer: Writer | None, order: Order, is_quiet: bool
) -> Made | Failure:
    if isinstance(made, Failure):
        return made
    if order.candidates > 1:
        show_candidates(made)
    if not is_quiet:
        (show_in_brief if order.is_for_several else show_in_full)(made)
    for warning in () if order.is_for_several else made.warnings:
        say(f"{made.source}: {warning}")
    try:
        if writer:
            is_named = order.is_for_several and made.source != "-"
            writer.add(made.mended.puzzle, Path(made.source).stem if is_named else None)
    except PuzzleError as error:
        return Failure(made.source, f"{made.source}: {message_of(error)}")
    return made


def _sum_up(tally: Counter[str], count: int, order: Order, output: Output) -> None:
    say(f"Made {plural(tally['made'], 'puzzle')} of {plural(count, 'file')}, in {output.name}.")
    if tally["colors"]:
        fate, more = ("merged", "a higher ") if order.options.colors else ("dropped", "")
        say(f"Colours were {fate} in {tally['colors']:,} of them; {more}--colors N keeps more.")
    if tally["losses"]:
        say(f"Much of the picture was lost in {tally['losses']:,} of them.")


def _fields(made: Made | Failure) -> dict[str, object]:
    if isinstance(made, Failure):
        return {"source": made.source, "index": 0, "error": made.message}
    mended = made.mended
    return {
        **json.loads(to_text(mended.puzzle, "json")),
        "grade": made.level,
        "before": mended.before.rows,
        "changes": [[*cell, mended.after[cell]] for cell in mended.changes],
        "source": made.source,
        "style": made.style if made.is_traced else None,
        "warnings": made.warnings,
    }
