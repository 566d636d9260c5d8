"""`nonokit generate`."""

from argparse import ArgumentParser, Namespace
from contextlib import closing

from nonokit.author.generating.order import MAX_COLORS, MAX_SIDE, STYLES, Order
from nonokit.batch.generating import series_of
from nonokit.cli.console import Exit, complain
from nonokit.cli.output import Output, add_output
from nonokit.cli.progress import Progress
from nonokit.cli.settings import options_as_flags
from nonokit.cli.workers import add_workers, executor_for
from nonokit.engine.options import check_whole
from nonokit.errors import LimitError
from nonokit.logic.levels import Level
from nonokit.logic.technique_names import TECHNIQUES


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--size",
        metavar="WxH",
        help=f"up to {MAX_SIDE}x{MAX_SIDE} (15x15, or what --minutes needs)",
    )
    add("--count", type=int, default=1, metavar="N", help="how many different puzzles (1)")
    add(
        "--grade",
        choices=[str(level) for level in Level],
        type=str.lower,
        metavar="G",
        help=f"exactly one of {', '.join(Level)} (any from easy to expert)",
    )
    add(
        "--colors",
        "--colours",
        type=int,
        default=1,
        metavar="N",
        help=f"exactly N colours, up to {MAX_COLORS} (1, which is black and white)",
    )
    add(
        "--style",
        choices=STYLES,
        type=str.lower,
        default="shapes",
        metavar="S",
        help="shapes for rounded figures, or random for cells filled by chance (shapes)",
    )
    add(
        "--density",
        type=float,
        metavar="F",
        help="exactly this share of the cells is filled, as in 0.45 (what suits the grade)",
    )
    add(
        "--technique",
        metavar="NAME",
        help=f"practise this and need nothing after it in the list: {', '.join(TECHNIQUES)}",
    )
    add("--minutes", metavar="A-B", help="the puzzles' minutes rise evenly, by ratio, from A to B")
    add("--seed", type=int, default=0, metavar="N", help="another seed gives other puzzles (0)")
    add("--margins", action="store_true", help="allow an empty row or column at the border")
    add_output(parser)
    add_workers(parser.add_argument_group("how to work"))


def run(arguments: Namespace) -> int:
    with options_as_flags():
        check_whole("count", arguments.count, 1)
        order = Order.checked(
            arguments.size,
            count=arguments.count,
            grade=arguments.grade,
            seed=arguments.seed,
            margins=arguments.margins,
            colors=arguments.colors,
            style=arguments.style,
            density=arguments.density,
            technique=arguments.technique,
            minutes=arguments.minutes,
        )
    made, shortfall, output = 0, None, Output(arguments, keeps_partial=True)
    try:
        with (
            executor_for(arguments) as executor,
            output.puzzles() as writer,
            Progress("Generating", order.quantity) as progress,
            closing(series_of(order, arguments.jobs, executor)) as series,
        ):
            try:
                for puzzle in progress.watching(series):
                    with progress.reporting():
                        writer.add(puzzle)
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
