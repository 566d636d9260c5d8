"""`nonokit make`."""

import json
import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, NamedTuple

from nonokit.author.making.job import Job, MakeOptions
from nonokit.author.making.loading import MAX_BYTES
from nonokit.author.making.result import Made
from nonokit.author.making.texts import Text, check_options_for_text
from nonokit.author.options import GRADES, STYLES
from nonokit.batch.making import MakeFailure, check_contact_sheet, contact_sheet_at, make_each
from nonokit.batch.tasks import WorkerLostError
from nonokit.cli.console import Exit, complain, say
from nonokit.cli.inputs import add_text_options, is_input
from nonokit.cli.make_messages import (
    label_of,
    show_candidates,
    show_in_brief,
    show_in_full,
    warning_lines,
)
from nonokit.cli.output import Output, add_output
from nonokit.cli.progress import Progress
from nonokit.cli.remedies import message_of
from nonokit.cli.settings import options_as_flags
from nonokit.engine.options import check_whole
from nonokit.engine.reasons import plural
from nonokit.errors import LimitError, NoSolutionError, ParseError, PuzzleError, quoted
from nonokit.formats import registry
from nonokit.formats.files.opening import files_in
from nonokit.formats.writers import Writer, is_folder
from nonokit.puzzle import CREDITS


class _Complaint(NamedTuple):
    source: str
    message: str
    exit: Exit


def add_arguments(parser: ArgumentParser) -> None:
    text = "an image, a text grid or a puzzle to repair, a folder of them, or - for stdin"
    parser.add_argument("inputs", nargs="*", default=SUPPRESS, metavar="PICTURE", help=text)
    text = r"these words in place of a picture, with \n for a new line; repeat it for more puzzles"
    parser.add_argument("--text", action="append", metavar="WORDS", help=text)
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
    add("--exact-grade", action="store_true", help="exactly that grade, and none easier")
    text = "blot as many numbers as the grade allows, or at most N"
    add("--blots", nargs="?", const=True, type=_count_of_blots, metavar="N", help=text)
    text = "a grid in which # marks a cell that must not change"
    add("--lock", dest="locked", metavar="FILE", help=text)
    add("--effort", type=int, default=1, metavar="N", help="seek fewer changes N times as long")
    add("--seed", type=int, default=0, metavar="N", help="another seed gives other changes (0)")
    add("--timeout", type=float, metavar="S", help="give up on a picture after S seconds")
    for name in CREDITS:
        add(f"--{name}", metavar="TEXT", help=f"the puzzle's {name}")
    add_output(parser)
    add = parser.add_argument
    add("--contact-sheet", metavar="PATH", help="a PNG of each picture beside its puzzle")
    add("--json", action="store_true", help="print each puzzle's JSON, with its grade and changes")
    add("--jobs", "-j", type=int, metavar="N", help="processes for several pictures (every core)")


def _count_of_blots(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        problem = f"{quoted(text)} is not a number; if it is a picture, name it before --blots"
        raise ArgumentTypeError(problem) from None


def run(arguments: Namespace) -> int:
    job, output = _job(arguments), Output(arguments)
    _check(arguments, job, output)
    pictures = _texts(arguments) if arguments.text else _pictures(arguments, output)
    exits, tally = {Exit.DONE}, Counter[str]()
    if job.is_one_of_several:
        # The folder is made now, because the contact sheet may be going into it too.
        Path(output.name or "").mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        # The files are opened before any work, so that a bad path fails at once.
        tiles = stack.enter_context(contact_sheet_at(arguments.contact_sheet))
        only_prints = arguments.json and not output.name
        writer = None if only_prints else stack.enter_context(output.puzzles())
        progress = stack.enter_context(Progress("Making", len(pictures)))
        (watched,) = progress.watching([pictures])
        outcomes = stack.enter_context(closing(make_each(job, watched, arguments.jobs)))
        for outcome, tile in outcomes:
            with progress.reporting():
                made = _written(outcome, writer, job, arguments)
                if isinstance(made, _Complaint):
                    complain(made.message)
                    exits.add(made.exit)
                else:
                    tiles.append(tile)
                    tally.update(["made", *(warning.kind for warning in made.warnings)])
                if arguments.json and (job.is_one_of_several or isinstance(made, Made)):
                    print(json.dumps(_fields(made)), flush=True)
    if job.is_one_of_several:
        _sum_up(tally, plural(len(pictures), "text" if arguments.text else "file"), job, output)
    return max(exits)


def _job(arguments: Namespace) -> Job:
    inputs, texts = vars(arguments).get("inputs", []), arguments.text or []
    if not (inputs or texts):
        raise PuzzleError("name a picture, or give words with --text")
    options: Any = {
        name: value
        for name, value in vars(arguments).items()
        if name in MakeOptions.__optional_keys__
    }
    with options_as_flags():
        if arguments.jobs is not None:
            check_whole("jobs", arguments.jobs, 1)
        if texts:
            check_options_for_text(vars(arguments), has_picture=bool(inputs))
        job = Job.checked(arguments.size, options, is_for_text=bool(texts))
    has_folder = any(Path(name or "-").is_dir() for name in inputs)
    return job._replace(
        is_one_of_several=len(inputs or texts) > 1 or has_folder,
        wants_tile=arguments.contact_sheet is not None,
    )


def _check(arguments: Namespace, job: Job, output: Output) -> None:
    if job.is_one_of_several:
        if not (output.name and is_folder(output.name)):
            inputs = "texts" if arguments.text else "pictures"
            raise PuzzleError(f"several {inputs} need a folder for their puzzles: add -o puzzles/")
        for flag, value in ("--title", arguments.title), ("--lock", arguments.locked):
            if value is not None and not arguments.text:
                raise PuzzleError(f"{flag} is for one picture, and would be the same for all")
    if arguments.json and (arguments.to or arguments.output == "-") and not output.name:
        raise PuzzleError("--json prints the puzzle itself, so --to needs a file, named with -o")
    if (name := arguments.contact_sheet) is not None:
        check_contact_sheet(name)
        if Path(name).exists() and is_input(name, arguments):
            raise PuzzleError(f"{name} is one of the inputs, and would be lost; name another file")
        if output.name and Path(name).resolve() == Path(output.name).resolve():
            raise PuzzleError(f"{name} cannot be both the puzzle and the contact sheet")


def _texts(arguments: Namespace) -> list[Text]:
    # A line break is awkward to type in a shell, and the font has no backslash to confuse it with.
    return [Text(words.replace(r"\n", "\n")) for words in arguments.text]


def _pictures(arguments: Namespace, output: Output) -> list[str | bytes]:
    """Returns the files and standard input, but not the puzzles that an earlier run wrote there."""
    names = [*dict.fromkeys(name for given in arguments.inputs for name in files_in(given))]
    if not names:
        raise PuzzleError(f"there is no picture in {', '.join(arguments.inputs)}")
    folder, suffix = Path(output.name or "").resolve(), registry.suffix_of(arguments.to or "json")
    stems = Counter(Path(name).stem for name in names)
    results = {folder / (stem + suffix) for stem in stems if stems[stem] > 1}
    return [
        (sys.stdin.buffer.read(MAX_BYTES) if sys.stdin else b"") if name == "-" else name
        for name in names
        if not results or Path(name).parent.resolve() / Path(name).name not in results
    ]


def _written(
    made: Made | MakeFailure, writer: Writer | None, job: Job, arguments: Namespace
) -> Made | _Complaint:
    if isinstance(made, MakeFailure):
        return _complaint(made)
    source, is_quiet = made.source or "-", arguments.json
    if writer and _would_be_unfair(made, writer):
        problem = f"this needs given cells, which {writer.format} cannot hold"
        advice = "try a harder --grade, --colors or --to json"
        return _Complaint(source, f"{label_of(source)}: {problem}; {advice}", Exit.GAVE_UP)
    if job.candidates > 1:
        show_candidates(made)
    if not job.is_one_of_several:
        if not is_quiet:
            show_in_full(made)
        for line in warning_lines(made.warnings):
            say(f"{label_of(source)}: {line}")
    elif not is_quiet:
        show_in_brief(made)
    try:
        if writer:
            # A file that was named after a text would give its answer away.
            is_named = job.is_one_of_several and made.source and not arguments.text
            writer.add(made.puzzle, Path(source).stem if is_named else None)
    except PuzzleError as error:
        return _Complaint(source, f"{label_of(source)}: {message_of(error)}", Exit.BAD_INPUT)
    return made


def _would_be_unfair(made: Made, writer: Writer) -> bool:
    has_new_givens = any(warning.kind == "given_cells" for warning in made.warnings)
    return has_new_givens and "givens" not in registry.named(writer.format).holds


def _complaint(failure: MakeFailure) -> _Complaint:
    source, error = failure.source or "-", failure.error
    if isinstance(error, ParseError):
        # A reader's error names its own file.
        return _Complaint(source, message_of(error), Exit.BAD_INPUT)
    code = Exit.BAD_INPUT
    if isinstance(error, NoSolutionError):
        code = Exit.FAILED
    elif isinstance(error, LimitError | WorkerLostError):
        code = Exit.GAVE_UP
    return _Complaint(source, f"{label_of(source)}: {message_of(error)}", code)


def _sum_up(tally: Counter[str], inputs: str, job: Job, output: Output) -> None:
    say(f"Made {plural(tally['made'], 'puzzle')} of {inputs}, in {output.name}.")
    if lost_colors := tally["lost_colors"]:
        fate, more = ("merged", "a higher ") if job.tracing.colors else ("dropped", "")
        say(f"Colours were {fate} in {lost_colors:,} of them; {more}--colors N keeps more.")
    if lost_detail := tally["lost_detail"]:
        say(f"Much of the picture was lost in {lost_detail:,} of them.")


def _fields(made: Made | _Complaint) -> dict[str, object]:
    if isinstance(made, _Complaint):
        return {"source": made.source, "index": 0, "error": made.message}
    return made.to_fields() | {
        "source": made.source or "-",
        "warnings": warning_lines(made.warnings),
    }
