"""`nonokit generate`."""

from argparse import ArgumentParser, Namespace
from contextlib import closing

from nonokit.author.generating.series import MAX_COLORS, MAX_SIDE, Recipe, annotations_of
from nonokit.author.options import GRADES
from nonokit.batch.generating import series_of
from nonokit.cli.console import Exit, complain
from nonokit.cli.output import Output, add_output
from nonokit.cli.progress import Progress
from nonokit.cli.workers import add_workers, executor_for
from nonokit.engine.options import check_whole
from nonokit.errors import LimitError


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--size", default="15", metavar="WxH", help=f"up to {MAX_SIDE}x{MAX_SIDE} (15x15)")
    add("--count", type=int, default=1, metavar="N", help="how many different puzzles (1)")
    add(
        "--grade",
        choices=[str(level) for level in GRADES],
        type=str.lower,
        metavar="G",
        help=f"exactly one of {', '.join(GRADES)} (any but lookahead)",
    )
    add(
        "--colors",
        "--colours",
        type=int,
        default=1,
        metavar="N",
        help=f"exactly N colours, up to {MAX_COLORS} (1, which is black and white)",
    )
    add("--seed", type=int, default=0, metavar="N", help="another seed gives other puzzles (0)")
    add("--margins", action="store_true", help="allow an empty row or column at the border")
    add_output(parser)
    add_workers(parser.add_argument_group("how to work"))


def run(arguments: Namespace) -> int:
    recipe = Recipe.checked(
        arguments.size, arguments.grade, arguments.seed, arguments.margins, arguments.colors
    )
    check_whole("--count", count := arguments.count, 1)
    made, shortfall, output = 0, None, Output(arguments, keeps_partial=True)
    try:
        with (
            executor_for(arguments) as executor,
            output.puzzles() as writer,
            Progress("Generating", count) as progress,
            closing(series_of(recipe, count, arguments.jobs, executor)) as series,
        ):
            try:
                for puzzle in recipe.distinct(progress.watching(series), count):
                    annotations = annotations_of(puzzle)
                    with progress.reporting():
                        writer.add(puzzle, annotations=annotations)
                    made += 1
            except LimitError as error:
                if not made:
                    raise
                shortfall, output.failed = error, True  # Those that were made are still kept.
    except LimitError as error:
        shortfall = error
    if shortfall:
        complain(str(shortfall))
    return Exit.GAVE_UP if shortfall else Exit.DONE
